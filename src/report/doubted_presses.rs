//! Key presses on a route or a plan that a followed log leaves in doubt, each with the command that takes it the other way.

use crate::commands::{Command, KillPick};
use crate::journal::{EventRef, Kill};
use crate::model::{LonePress, State, Target};
use crate::report::week::boss_name;
use crate::time::{HOUR, MINUTE, Time, local};

pub(crate) struct DoubtedPress {
    pub at: Time,
    /// The log may still bring its kill, until it has been written after this time.
    pub settled_after: Option<Time>,
    pub sentence: String,
    pub answer: &'static str,
    pub command: Command,
}

/// Those of the last hour, the newest first.
pub(crate) fn recent(state: &State, now: Time) -> Vec<DoubtedPress> {
    let mut doubts: Vec<DoubtedPress> = Vec::new();
    for (event, kill) in state.set_aside.iter().filter(|(_, kill)| now.since(kill.at) <= HOUR) {
        doubts.extend(taken_for_the_logs(state, *event, kill));
    }
    for press in state.lone_presses(now) {
        doubts.extend(not_in_the_log(state, &press));
    }
    doubts.sort_by_key(|doubt| std::cmp::Reverse(doubt.at));
    doubts
}

/// `None` once that target has been counted after all.
fn taken_for_the_logs(state: &State, event: EventRef, kill: &Kill) -> Option<DoubtedPress> {
    let target: &Target = state.target(kill.target).ok()?;
    let is_theirs = |later: Kill| kill.character.is_none() || later.character == kill.character;
    if target.kills_between(kill.at.plus(-MINUTE), Time::LAST).any(|(_, later)| is_theirs(later)) {
        return None;
    }
    let name: &str = boss_name(target);
    Some(DoubtedPress {
        at: kill.at,
        settled_after: None,
        sentence: format!("Your press at {} was taken for the log's kill before it, and not for {name}.", minute(kill)),
        answer: "Count it too",
        command: Command::CountSetAside(event),
    })
}

fn not_in_the_log(state: &State, press: &LonePress) -> Option<DoubtedPress> {
    let (target, logged) = state.target(press.kill.target).ok().zip(state.target(press.logged.target).ok())?;
    let (time, name): (String, &str) = (minute(&press.kill), boss_name(target));
    Some(DoubtedPress {
        at: press.kill.at,
        settled_after: target.is_in_logs().then(|| press.kill.at.plus(MINUTE / 2)),
        sentence: format!("Your press at {time} counted {name}, but the log's last kill was {}.", boss_name(logged)),
        answer: "Take it back",
        command: Command::DeleteKills { target: target.id(), pick: KillPick::One(press.event) },
    })
}

fn minute(kill: &Kill) -> String {
    local::zoned(kill.at).format("%H:%M").to_string()
}
