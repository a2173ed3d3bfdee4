//! The player's answer about a key press that a followed log leaves in doubt.

use super::{Decision, PressWas};
use crate::journal::{Event, EventRef, Kill, Refusal, Subject};
use crate::model::{Press, State};
use crate::time::Time;

/// `press` is one that a route or a plan guessed, or that was set aside.
pub(super) fn settle(state: &State, press: EventRef, answer: PressWas, now: Time) -> Result<Decision, Refusal> {
    let set_aside: Option<Kill> = state.set_aside.iter().find(|(event, _)| *event == press).map(|(_, kill)| *kill);
    let find = |presses: Vec<Press>| presses.into_iter().find(|own| own.event == press).map(|own| own.kill);
    let slow: Option<Kill> = find(state.slow_presses(now));
    let guess: Kill = set_aside.or(slow).or_else(|| find(state.lone_presses(now))).ok_or(Refusal::Gone("kill"))?;
    let mut kill = Kill { guessed_target: false, ..guess };
    if let PressWas::AKillThatLeaves(target, difficulty) = answer {
        (kill.target, kill.difficulty, kill.at) = (target, difficulty, slow.map_or(now, |slow| slow.at));
        kill.spent = state.spent_by(state.target(target)?, &kill, None);
    }
    let name: &str = state.target(kill.target)?.name();
    if answer == PressWas::NoKillOfItsOwn && slow.is_none() {
        return Ok(Decision::labelled(format!("discarding a press for {name}"), vec![Event::Remove(press)]));
    }
    let mut events: Vec<Event> = Vec::new();
    if set_aside.is_some() || matches!(answer, PressWas::AKillThatLeaves(..)) {
        // The log's kill has then had no press, which shows the player's habit.
        events.extend(state.press_in_place_of(press, now).map(|(record, _)| Event::Remove(record)));
        events.extend([Event::Remove(press), Event::Kill(kill)]);
    } else {
        events.extend(Event::set(Subject::Record(press), &guess, &kill));
    }
    Ok(Decision::labelled(format!("counting a press for {name}"), events))
}
