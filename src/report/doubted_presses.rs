//! Key presses on a route or a plan that a followed log leaves in doubt.

use crate::journal::{EventRef, Kill};
use crate::model::{LonePress, PRESS_REACH_MILLIS, State, Target};
use crate::report::week::boss_name;
use crate::time::{HOUR, MINUTE, Time, local};

pub(crate) struct DoubtedPress {
    pub event: EventRef,
    pub at: Time,
    /// Whether it is a kill of its own as things are.
    pub is_counted: bool,
    pub sentence: String,
}

impl DoubtedPress {
    /// The log may still bring a counted press's kill, until it has gone on or been silent for a while.
    pub(crate) fn is_due(&self, log_grew: Option<Time>, now: Time) -> bool {
        !self.is_counted || log_grew >= Some(self.at.plus(MINUTE / 2)) || now >= self.due_at_the_latest()
    }

    pub(crate) fn due_at_the_latest(&self) -> Time {
        self.at.plus(PRESS_REACH_MILLIS)
    }
}

/// Those of the last hour, the newest first.
pub(crate) fn recent(state: &State, now: Time) -> Vec<DoubtedPress> {
    let mut doubts: Vec<DoubtedPress> = Vec::new();
    for (event, kill) in &state.set_aside {
        if now.since(kill.at) <= HOUR && !is_counted_since(state, kill) {
            doubts.extend(doubt(state, *event, kill, false));
        }
    }
    for LonePress { event, kill } in state.lone_presses(now) {
        doubts.extend(doubt(state, event, &kill, true));
    }
    doubts.sort_by_key(|doubt| std::cmp::Reverse(doubt.at));
    doubts
}

fn is_counted_since(state: &State, kill: &Kill) -> bool {
    let mut later = state.target(kill.target).into_iter().flat_map(|own| own.kills_between(kill.at, Time::LAST));
    later.any(|(_, later)| kill.character.is_none() || later.character == kill.character)
}

fn doubt(state: &State, event: EventRef, kill: &Kill, is_counted: bool) -> Option<DoubtedPress> {
    let target: &Target = state.target(kill.target).ok()?;
    let by: String = state.character_name(kill.character).map(|name| format!(" by {name}")).unwrap_or_default();
    let (time, boss) = (local::zoned(kill.at).format("%H:%M"), boss_name(target));
    let taken: &str =
        if is_counted { "is counted, but the log has no such kill" } else { "was taken for the log's last kill" };
    Some(DoubtedPress {
        event,
        at: kill.at,
        is_counted,
        sentence: format!("Your press at {time} {taken}. Was it a kill of {boss}{by}?"),
    })
}
