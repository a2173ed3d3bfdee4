//! Writing notes, and deleting whatever on a timeline is not a kill.

use super::roster::target_events;
use super::{Decision, SecondKill};
use crate::journal::{Event, EventRef, Fields, Kill, Lockout, Note, Refusal, Set, Subject, TargetSpec};
use crate::model::{State, Target};
use crate::time::Time;

const MAX_NOTE_CHARS: u64 = 2000;

pub(super) fn write(target: &Target, at: Time, text: &str, replacing: Option<EventRef>) -> Result<Decision, Refusal> {
    let text = text.trim();
    if text.is_empty() {
        return Err(Refusal::EmptyNote);
    }
    Refusal::unless_within("a note's length", text.chars().count() as u64, 1, MAX_NOTE_CHARS)?;
    let note = Note { target: target.id(), at, text: text.to_owned() };
    let event = match replacing {
        Some(replaced) => {
            let (_, old) = target.notes().find(|(event, _)| *event == replaced).ok_or(Refusal::Gone("note"))?;
            Event::set(Subject::Record(replaced), old, &note).ok_or(Refusal::NoChange)?
        }
        None => Event::Note(Box::new(note)),
    };
    Ok(Decision::labelled(format!("the note on {}", target.name()), vec![event]))
}

pub(super) fn delete_marker(state: &State, marker: EventRef) -> Result<Decision, Refusal> {
    let mut removed: Vec<EventRef> = vec![marker];
    let label = match state.marker(marker) {
        Some((target, event)) => {
            // One copy of a log is stored once for each of the target's hunts.
            let is_of_a_log = |event: &Event| matches!(event, Event::Reading(reading) if reading.is_of_a_log());
            for (other, _) in target.markers().filter(|(_, other)| is_of_a_log(event) && is_of_a_log(other)) {
                removed.extend((other.transaction == marker.transaction && other != marker).then_some(other));
            }
            let noun = match event {
                Event::Drop(_) => "a drop",
                Event::Lock(_) => "a lock",
                Event::Note(_) => "a note",
                Event::Start(_) => "a session's start",
                Event::End(_) => "a session's end",
                Event::RateChange(_) => "a rate change",
                Event::Reading(_) => "an imported total",
                Event::Amount(amount) if amount.counter.is_some() => "an imported total",
                _ => "a correction",
            };
            format!("deleting {noun} of {}", target.name())
        }
        None if state.unnamed_drops().iter().any(|drop| drop.event == marker) => "deleting a drop".to_owned(),
        None => return Err(Refusal::Gone("entry")),
    };
    Ok(Decision::labelled(label, removed.into_iter().map(Event::Remove).collect()))
}

pub(super) fn count_anyway(state: &State, tick: EventRef) -> Result<Decision, Refusal> {
    let (_, item) = state.hunts().find(|(_, item)| item.ticks_in_saves.contains(&tick)).ok_or(Refusal::Gone("kill"))?;
    let extra = Event::Set(Box::new(Set { of: Subject::Record(tick), fields: Fields::one("extra", true) }));
    Ok(Decision::labelled(format!("counting one more attempt for {}", item.name()), vec![extra]))
}

pub(super) fn count_second_kill(
    target: &Target,
    kill: SecondKill,
    lockout: Option<Lockout>,
) -> Result<Decision, Refusal> {
    let mut events: Vec<Event> = target_events(target, &TargetSpec { lockout, ..target.spec.clone() });
    match kill {
        SecondKill::Refused(kill) => events.push(Event::Kill(Kill { spent: None, extra: false, ..kill })),
        SecondKill::Logged(record) => {
            let second_kills = target.second_kills_since(Time::FIRST);
            let (_, kill, _) = second_kills.iter().find(|(own, ..)| *own == record).ok_or(Refusal::Gone("kill"))?;
            events.extend(Event::set(Subject::Record(record), kill, &Kill { spent: None, ..*kill }));
        }
    }
    Ok(Decision::labelled(format!("correcting the lockout of {}, so that its kill counts", target.name()), events))
}
