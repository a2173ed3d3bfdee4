//! The session timer. Nothing ticks: it is worked out from the kills and the time of asking.

use crate::model::{Route, Session, Target};
use crate::text::format;
use crate::time::{HOUR, MINUTE, Time};

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TimerState {
    Running,
    /// The milliseconds until the cutoff.
    IdleSoon(i64),
    Idle,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(crate) struct SessionTimer {
    /// Since the live session began; when idle, the length of the last one.
    pub millis: i64,
    pub kills: u64,
    pub kills_per_hour: Option<f64>,
    pub state: TimerState,
}

impl SessionTimer {
    pub(crate) fn new(target: &Target, now: Time) -> Self {
        match target.running_session(now) {
            Some(session) => Self::live(&session, target.idle_millis(), now),
            None => Self::of(target.sessions.last(), TimerState::Idle),
        }
    }

    pub(crate) fn of_route(route: &Route, now: Time) -> Self {
        match route.running_session(now) {
            Some(session) => Self::live(&session, route.idle_millis(), now),
            None => Self::of(route.last_session(), TimerState::Idle),
        }
    }

    pub(super) fn live(session: &Session, idle_millis: i64, now: Time) -> Self {
        let left = idle_millis - now.since(session.end);
        let is_soon = left <= (2 * MINUTE).min(idle_millis / 2);
        let state = if is_soon { TimerState::IdleSoon(left) } else { TimerState::Running };
        Self { millis: now.max(session.end).since(session.start), ..Self::of(Some(session), state) }
    }

    fn of(session: Option<&Session>, state: TimerState) -> Self {
        Self {
            millis: session.map_or(0, Session::farm_millis),
            kills: session.map_or(0, |session| session.kills),
            kills_per_hour: session.and_then(|session| session.pace().per_hour()),
            state,
        }
    }

    pub(crate) fn state_text(&self) -> String {
        match self.state {
            TimerState::Running => "running".to_owned(),
            TimerState::IdleSoon(left) => format!("idle in {}", format::countdown(left)),
            TimerState::Idle => "idle".to_owned(),
        }
    }
}

/// The time that a streak took. A starting count or an import can bring kills with no time. So a time that is under
/// two thirds of what the streak takes at the target's pace is left out, since it would pass for the whole.
pub(crate) fn farm_time(target: &Target, kills: u64, millis: i64) -> Option<String> {
    let at_pace = kills.saturating_sub(1) as f64 * target.pace.millis as f64 / target.pace.kills.max(1) as f64;
    (millis > 0 && millis as f64 >= at_pace * 2.0 / 3.0).then(|| format::hours(millis as f64 / HOUR as f64))
}

/// `327 an hour · 11.0 h in all`
pub(crate) fn totals(target: &Target) -> String {
    let pace = match target.pace.per_hour() {
        Some(pace) => format!("{} an hour", format::significant(pace, 2)),
        None => "no pace yet".to_owned(),
    };
    match target.farm_millis {
        ..=0 => pace,
        millis => format!("{pace} · {} in all", format::hours(millis as f64 / HOUR as f64)),
    }
}
