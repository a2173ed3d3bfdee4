//! Sessions and pace, from the times of kills.

use serde::{Deserialize, Serialize};

use crate::journal::Event;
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
    /// Unless the player started the session, its first entry has no time behind it, so its kills are no part of the pace.
    opening_kills: u64,
}

impl Session {
    /// One that has no kill yet.
    fn starting(at: Time) -> Self {
        Self { start: at, end: at, kills: 0, drops: 0, ended: None, opening_kills: 0 }
    }

    pub(crate) fn farm_millis(&self) -> i64 {
        self.end.since(self.start)
    }

    pub(crate) fn pace(&self) -> Pace {
        Pace { kills: self.kills - self.opening_kills, millis: self.farm_millis() }
    }
}

/// Adds the latest kills. Returns the gap that they ended, if it is farm time. `started` is when the player pressed
/// Start, if that was after the last kill.
pub(super) fn add_kills(
    sessions: &mut Vec<Session>,
    started: Option<Time>,
    at: Time,
    kills: u64,
    idle_millis: i64,
) -> Option<i64> {
    if let Some(session) = sessions.last_mut()
        && session.ended.is_none()
        && at.since(session.end) <= idle_millis
    {
        session.kills += kills;
        return Some(at.since(std::mem::replace(&mut session.end, at)));
    }
    let started: Option<Time> = started.filter(|started| at.since(*started) <= idle_millis);
    let opening_kills: u64 = if started.is_some() { 0 } else { kills };
    sessions.push(Session { end: at, kills, opening_kills, ..Session::starting(started.unwrap_or(at)) });
    started.map(|started| at.since(started))
}

/// Takes the player's start or end of a session.
pub(super) fn take_mark(sessions: &mut [Session], started: &mut Option<Time>, mark: &Event) {
    match mark {
        Event::Start(start) => *started = Some(start.at),
        Event::End(end) => {
            *started = None;
            if let Some(last) = sessions.last_mut() {
                last.ended.get_or_insert(end.at);
            }
        }
        _ => {}
    }
}

/// The index of the last session that had begun by `at`.
pub(super) fn begun_by(sessions: &[Session], at: Time) -> Option<usize> {
    sessions.partition_point(|session| session.start <= at).checked_sub(1)
}

/// The session that is running at `now`: not ended, and with the cutoff not yet past.
pub(super) fn live(sessions: &[Session], now: Time, idle_millis: i64) -> Option<&Session> {
    let session = &sessions[begun_by(sessions, now)?];
    (now.since(session.end) <= idle_millis && session.ended.is_none_or(|ended| now < ended)).then_some(session)
}

/// The live session, or else one that the player has started and that waits for its first kill.
pub(super) fn running(sessions: &[Session], started: Option<Time>, now: Time, idle_millis: i64) -> Option<Session> {
    let waiting: Option<Time> = started.filter(|started| (0..=idle_millis).contains(&now.since(*started)));
    live(sessions, now, idle_millis).copied().or(waiting.map(Session::starting))
}

/// The sessions before `since`, in sum. A state made from the cache has only this of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct EarlierSessions {
    pub since: Time,
    pub count: usize,
    /// Of the session that had the most.
    pub most_kills: u64,
    pub kills: u64,
    pub pace: Pace,
}

impl Default for EarlierSessions {
    fn default() -> Self {
        Self { since: Time::FIRST, count: 0, most_kills: 0, kills: 0, pace: Pace::default() }
    }
}

impl EarlierSessions {
    /// Takes in the sessions that end before `until`, but for the last `kept`.
    pub(super) fn grown(mut self, sessions: &[Session], until: Time, kept: usize) -> Self {
        let ended = sessions.partition_point(|session| session.end < until);
        let (old, rest) = sessions.split_at(ended.min(sessions.len().saturating_sub(kept)));
        for session in old {
            self.count += 1;
            self.most_kills = self.most_kills.max(session.kills);
            self.kills += session.kills;
            self.pace.add(session.pace().kills, session.farm_millis());
        }
        if !old.is_empty() {
            self.since = rest.first().map_or(until, |next| next.start.min(until));
        }
        self
    }
}
