//! Key presses on a route or a plan that a followed log leaves in doubt.

use crate::commands::PressWas;
use crate::journal::{EventRef, Kill};
use crate::model::{Itinerary, PRESS_REACH_MILLIS, Press, State, Step, Target};
use crate::report::week::boss_name;
use crate::time::{HOUR, MINUTE, Time, local};

pub(crate) struct DoubtedPress {
    pub event: EventRef,
    pub at: Time,
    /// Whether it is a kill of its own as things are.
    pub is_counted: bool,
    pub question: String,
    pub yes: PressWas,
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
pub(crate) fn recent(state: &State, itinerary: Option<&Itinerary>, now: Time) -> Vec<DoubtedPress> {
    let mut doubts: Vec<DoubtedPress> = Vec::new();
    for (event, kill) in state.set_aside.iter().filter(|(_, kill)| now.since(kill.at) <= HOUR) {
        doubts.extend(set_aside(state, *event, kill, itinerary, now));
    }
    for Press { event, kill } in state.lone_presses(now) {
        let Ok(target) = state.target(kill.target) else { continue };
        let question: String = ask(state, &kill, "is counted, but the log lacks it", target);
        doubts.push(DoubtedPress { event, at: kill.at, is_counted: true, question, yes: PressWas::AKill });
    }
    for Press { event, kill } in state.slow_presses(now) {
        let next: Option<&Target> = itinerary.and_then(|itinerary| itinerary.unkilled_after(state, &kill));
        let Some((own, next)) = state.target(kill.target).ok().zip(next) else { continue };
        let question: String = ask(state, &kill, &format!("was taken for {}", boss_name(own)), next);
        let difficulty = kill.difficulty.filter(|_| own.spec.place == next.spec.place);
        let yes = PressWas::AKillThatLeaves(next.id(), difficulty);
        doubts.push(DoubtedPress { event, at: kill.at, is_counted: false, question, yes });
    }
    doubts.sort_by_key(|doubt| std::cmp::Reverse(doubt.at));
    doubts
}

/// `None` once it is plain that its target has not been missed.
fn set_aside(
    state: &State,
    event: EventRef,
    press: &Kill,
    itinerary: Option<&Itinerary>,
    now: Time,
) -> Option<DoubtedPress> {
    let mut target: &Target = state.target(press.target).ok()?;
    let logged: Option<Kill> = state.press_in_place_of(event, now).map(|(_, logged)| logged);
    let mut later = target.kills_between(press.at, Time::LAST).map(|(_, kill)| kill);
    let mut yes = PressWas::AKill;
    if let Some(counted) = later.find(|kill| press.character.is_none() || kill.character == press.character) {
        // If the log has stopped, each later press is one boss behind.
        if counted.witness.is_a_log() || !target.is_in_logs() || logged.is_none() {
            return None;
        }
        let next: Step = itinerary?.next(state, press.character.and_then(|id| state.character(id)), |_| true, now)?;
        if next.character.map(|character| character.id()) != press.character {
            return None;
        }
        (target, yes) = (next.target, PressWas::AKillThatLeaves(next.target.id(), next.difficulty));
    }
    let taken: String = match logged.and_then(|logged| state.target(logged.target).ok()) {
        Some(logged) => format!("was taken for {}", boss_name(logged)),
        None => "came right after another".to_owned(),
    };
    Some(DoubtedPress { event, at: press.at, is_counted: false, question: ask(state, press, &taken, target), yes })
}

fn ask(state: &State, press: &Kill, what: &str, target: &Target) -> String {
    let who: &str = state.character_name(press.character).unwrap_or("you");
    let time = local::zoned(press.at).format("%H:%M");
    format!("Your press at {time} {what}. Did {who} kill {}?", boss_name(target))
}
