//! The player's answer about a key press that a log leaves in doubt.

use super::{Decision, PressWas};
use crate::journal::{Certainty, Event, EventRef, Fields, Id, Kill, Refusal, Set, Subject};
use crate::model::{Doubt, DoubtedPress, State, Target};

pub(super) fn settle(state: &State, press: EventRef, answer: PressWas) -> Result<Decision, Refusal> {
    let all: Vec<DoubtedPress> = state.doubted_presses();
    let doubted: &DoubtedPress = all.iter().find(|own| own.event == press).ok_or(Refusal::Gone("question"))?;
    let (name, kill) = (state.target(doubted.kill.target)?.name(), Kill { guessed_target: false, ..doubted.kill });
    let events: Vec<Event> = match (answer, doubted.doubt) {
        (PressWas::AKillBy(character), _) if doubted.may_be_anothers() => {
            return give_to(state, doubted, Some(character));
        }
        (PressWas::AKill, Doubt::Mistimed(_)) => return give_to(state, doubted, None),
        (PressWas::NoKill, Doubt::Mistimed(_)) => {
            let label: String = format!("taking a press for the log's kill of {name}");
            return Ok(Decision::labelled(label, confirm_character(state, doubted, &all)));
        }
        (PressWas::AKillBy(_), _) => return Err(Refusal::Unsettled("that press is not counted: say yes or no".into())),
        (PressWas::AKill, Doubt::NotInTheLog) | (PressWas::NoKill, Doubt::Slow(_)) => vec![no_longer_a_guess(press)],
        (PressWas::NoKill, _) => vec![Event::Remove(press)],
        // The log's kill has then had no press, which shows the player's habit.
        (PressWas::AKill, Doubt::TakenFor(record, _)) => {
            let mut events: Vec<Event> = vec![Event::Remove(record), Event::Remove(press), Event::Kill(kill)];
            // The presses that were one target behind were kills, then.
            let behind =
                all.iter().filter(|own| own.doubt == Doubt::NotInTheLog && (doubted.at..=kill.at).contains(&own.at));
            events.extend(behind.map(|own| no_longer_a_guess(own.event)));
            events
        }
        (PressWas::AKill, Doubt::Slow(_) | Doubt::Repeated) => vec![Event::Remove(press), Event::Kill(kill)],
    };
    let verb: &str = if answer == PressWas::NoKill { "discarding" } else { "counting" };
    Ok(Decision::labelled(format!("{verb} a press for {name}"), events))
}

fn no_longer_a_guess(press: EventRef) -> Event {
    Event::Set(Box::new(Set { of: Subject::Record(press), fields: Fields::one("guessed_target", false) }))
}

/// For it and the mistimed presses that follow it, which then stay one with the log's kills.
fn confirm_character(state: &State, first: &DoubtedPress, all: &[DoubtedPress]) -> Vec<Event> {
    let mut events: Vec<Event> = Vec::new();
    for (record, old) in state.unlogged_presses_from(first) {
        if all.iter().any(|own| own.event == record && matches!(own.doubt, Doubt::Mistimed(_))) {
            events.extend(Event::set(Subject::Record(record), &old, &Kill { certainty: Certainty::Named, ..old }));
        }
    }
    events
}

/// The presses that follow it with no log are that character's too.
fn give_to(state: &State, first: &DoubtedPress, character: Option<Id>) -> Result<Decision, Refusal> {
    let name: &str = match character {
        Some(id) => state.character(id).ok_or(Refusal::Gone("character"))?.label(),
        None => "no character",
    };
    let mut events: Vec<Event> = Vec::new();
    for (record, old) in state.unlogged_presses_from(first) {
        let target: &Target = state.target(old.target)?;
        let mut new = Kill { character, certainty: Certainty::Named, guessed_target: false, ..old };
        new.spent = state.spent_by(target, &new, None);
        if character.is_some() {
            state.check_unlocked(target, &new, Some(record))?;
        }
        events.extend(Event::set(Subject::Record(record), &old, &new));
    }
    Ok(Decision::labelled(format!("moving the presses with no log to {name}"), events))
}
