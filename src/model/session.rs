//! Sessions and pace, from the times of kills.

use serde::{Deserialize, Serialize};

use crate::time::{HOUR, MINUTE, Time};

/// Kills that have farm time behind them, and that time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pace {
    pub kills: u64,
    pub millis: i64,
}

impl Pace {
    /// Unknown below a minute of farm time.
    pub(crate) fn per_hour(self) -> Option<f64> {
        (self.millis >= MINUTE && self.kills > 0).then(|| self.kills as f64 * HOUR as f64 / self.millis as f64)
    }

    pub(super) fn add(&mut self, kills: u64, millis: i64) {
        self.kills = self.kills.saturating_add(kills);
        self.millis = self.millis.saturating_add(millis);
    }
}

/// A run of one target's kills with no gap over its idle cutoff.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Session {
    pub start: Time,
    pub end: Time,
    pub kills: u64,
    pub drops: u64,
    /// When the player ended it, if that was before the cutoff did.
    pub ended: Option<Time>,
    /// The first entry has no time behind it, so its kills are no part of the pace.
    opening_kills: u64,
}

impl Session {
    pub(crate) fn farm_millis(&self) -> i64 {
        self.end.since(self.start)
    }

    pub(crate) fn pace(&self) -> Pace {
        Pace { kills: self.kills - self.opening_kills, millis: self.farm_millis() }
    }
}

/// Adds the latest kills. Returns the gap that they ended, if it is farm time.
pub(super) fn add_kills(sessions: &mut Vec<Session>, at: Time, kills: u64, idle_millis: i64) -> Option<i64> {
    match sessions.last_mut() {
        Some(session) if session.ended.is_none() && at.since(session.end) <= idle_millis => {
            session.kills += kills;
            Some(at.since(std::mem::replace(&mut session.end, at)))
        }
        _ => {
            sessions.push(Session { start: at, end: at, kills, drops: 0, ended: None, opening_kills: kills });
            None
        }
    }
}

/// The index of the last session that had begun by `at`.
pub(super) fn begun_by(sessions: &[Session], at: Time) -> Option<usize> {
    sessions.partition_point(|session| session.start <= at).checked_sub(1)
}

pub(super) fn end_last(sessions: &mut [Session], at: Time) {
    if let Some(last) = sessions.last_mut() {
        last.ended.get_or_insert(at);
    }
}

/// The session that is running at `now`: not ended, and with the cutoff not yet past.
pub(super) fn live(sessions: &[Session], now: Time, idle_millis: i64) -> Option<&Session> {
    let session = &sessions[begun_by(sessions, now)?];
    (now.since(session.end) <= idle_millis && session.ended.is_none_or(|ended| now < ended)).then_some(session)
}

/// The sessions before `since`, in sum. A state made from the cache has only this of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct EarlierSessions {
    pub since: Time,
    pub count: usize,
    pub kills: u64,
    pub pace: Pace,
}

impl Default for EarlierSessions {
    fn default() -> Self {
        Self { since: Time::FIRST, count: 0, kills: 0, pace: Pace::default() }
    }
}

impl EarlierSessions {
    /// Takes in the sessions that end before `until`, but for the last `kept`.
    pub(super) fn grown(mut self, sessions: &[Session], until: Time, kept: usize) -> Self {
        let ended = sessions.partition_point(|session| session.end < until);
        let (old, rest) = sessions.split_at(ended.min(sessions.len().saturating_sub(kept)));
        for session in old {
            self.count += 1;
            self.kills += session.kills;
            self.pace.add(session.pace().kills, session.farm_millis());
        }
        if !old.is_empty() {
            self.since = rest.first().map_or(until, |next| next.start.min(until));
        }
        self
    }
}
