//! Editing and deleting kills, one by one or a session at a time. Every record of a kill follows.

use std::collections::HashSet;

use super::roster::target_events;
use super::{Decision, KillChange, KillPick, Outcome, kills};
use crate::journal::{Certainty, DropEvent, Event, EventRef, Kill, Refusal, Subject, TargetSpec, Witness};
use crate::model::{Item, State, Target};
use crate::time::Time;

type Kills = [(EventRef, Kill)];

/// A session takes its drops with it. A single kill leaves its drop to the kill before.
pub(super) fn delete(target: &Target, pick: KillPick) -> Result<Decision, Refusal> {
    let kills = picked(target, pick)?;
    let mut events = removals(target, &kills);
    if let KillPick::Session(_) = pick {
        events.extend(drops_on(target, &kills).into_iter().map(|(event, ..)| Event::Remove(event)));
    }
    Ok(Decision::labelled(format!("deleting a {} of {}", noun(pick), target.name()), events))
}

/// A batch that stands for other kills too only gets smaller.
pub(super) fn removals(target: &Target, kills: &Kills) -> Vec<Event> {
    let mut events: Vec<Event> = Vec::new();
    for (event, record, share) in target.records_of(kills) {
        events.extend(reduction(event, record, share));
    }
    events
}

fn reduction(event: EventRef, record: Kill, by: u32) -> Option<Event> {
    match record.count - by {
        0 => Some(Event::Remove(event)),
        count => Event::set(Subject::Record(event), &record, &Kill { count, ..record }),
    }
}

/// Takes back the newest kill. Where a starting count, a total or a save has the last word, it lowers the total.
pub(super) fn uncount(target: &Target, now: Time) -> Result<Decision, Refusal> {
    if target.kills == 0 {
        return Err(Refusal::Unsettled(format!("{} has no kill to take back", target.name())));
    }
    let newest = target.dated_kills().next_back().filter(|(_, kill)| !is_restated(target, kill));
    let mut dropped: Vec<&Item> = match newest {
        Some(newest) => drops_on(target, &[newest]).into_iter().map(|(_, _, item, _)| item).collect(),
        None => target.items.iter().filter(|item| item.drops.last().is_some_and(|drop| drop.kills > 0)).collect(),
    };
    dropped.retain(|item| item.streak == 0);
    if let Some(item) = dropped.first() {
        let cause = format!("{} dropped on the newest kill: undo or move that drop first", item.name());
        return Err(Refusal::Unsettled(cause));
    }
    let is_stated =
        |(_, marker): (EventRef, &Event)| matches!(marker, Event::Total(_) | Event::Reading(_) | Event::Amount(_));
    let events: Vec<Event> = match newest {
        Some(newest) => [one_fewer(target, newest), keep_drops_in_place(target, Some(newest.1))].concat(),
        // A total would also take in the earlier kills that a file brings later.
        None if target.spec.start == target.kills && !target.markers().any(is_stated) => {
            let spec = TargetSpec { start: target.spec.start - 1, ..target.spec.clone() };
            [target_events(target, &spec), keep_drops_in_place(target, None)].concat()
        }
        None => kills::set_total(target, target.kills - 1, now)?.events_without_label(),
    };
    let label = format!("taking back a kill of {}", target.name());
    Ok(Decision::labelled(label, events).into_press(Outcome::Uncounted { target: target.id() }))
}

/// A drop that counts back over the kill that goes has one fewer to count. `None` is a kill of the starting count.
fn keep_drops_in_place(target: &Target, gone: Option<Kill>) -> Vec<Event> {
    let mut events: Vec<Event> = Vec::new();
    for (event, marker) in target.markers() {
        if let Event::Drop(drop) = marker
            && drop.back > 0
            && drop.at >= gone.map(|kill| kill.at)
            && let Ok(item) = target.item(drop.item)
            && gone.map_or(item.spec.start.is_none(), |kill| item.spec.drops_on(kill.difficulty))
        {
            events.extend(Event::set(Subject::Record(event), &**drop, &DropEvent { back: drop.back - 1, ..**drop }));
        }
    }
    events
}

/// Whether a later total stands for this kill, so that deleting it would change no count.
fn is_restated(target: &Target, kill: &Kill) -> bool {
    let mut totals = target.markers().filter(|(_, marker)| matches!(marker, Event::Total(_) | Event::Reading(_)));
    totals.any(|(_, total)| total.time().is_some_and(|at| at >= kill.at))
}

/// Each source that tells of the whole batch loses a kill too, or it would bring that kill back.
fn one_fewer(target: &Target, newest: (EventRef, Kill)) -> Vec<Event> {
    let (shown, batch) = newest;
    if batch.count == 1 {
        return removals(target, &[newest]);
    }
    let mut events: Vec<Event> = Vec::new();
    let mut single_kills: Vec<(EventRef, Kill)> = Vec::new();
    let mut told_singly: u32 = 0;
    for (event, record, share) in target.records_of(&[newest]) {
        if event == shown || share >= batch.count {
            events.extend(reduction(event, record, 1));
        } else if share > 0 {
            single_kills.push((event, record));
            told_singly += share;
        }
    }
    if let Some((event, record)) = single_kills.pop().filter(|_| told_singly >= batch.count) {
        events.extend(reduction(event, record, 1));
    }
    events
}

pub(super) fn edit(state: &State, target: &Target, pick: KillPick, change: KillChange) -> Result<Decision, Refusal> {
    let kills = picked(target, pick)?;
    let destination = change.target.map_or(Ok(target), |id| state.target(id))?;
    let stays = destination.id() == target.id();
    let shift = change.start.map_or(0, |start| start.since(kills[0].1.at));
    let mut events: Vec<Event> = if stays { Vec::new() } else { removals(target, &kills) };
    for (event, old) in &kills {
        let new = Kill { count: change.count.unwrap_or(old.count), ..changed(state, destination, *old, change, shift) };
        Event::Kill(new).check()?;
        check_lockout(state, [target, destination], *event, [old, &new])?;
        if !stays {
            // It is logged anew, so that it counts for every item there. The target that it leaves keeps its origin.
            let (target, witness) = (destination.id(), Witness::Key);
            events.push(Event::Kill(Kill {
                target,
                witness,
                origin: None,
                clock_behind: false,
                settled: false,
                ..new
            }));
        }
    }
    let counts_before: Vec<u32> = kills.iter().map(|(_, kill)| kill.count).collect();
    for (event, record, share) in target.records_of(&kills).into_iter().filter(|_| stays) {
        let mut new = changed(state, target, record, change, shift);
        if let Some(count) = change.count.filter(|count| counts_before != [*count]) {
            new.count = record.count - share + count;
        }
        if share < record.count && new != (Kill { count: new.count, ..record }) {
            // The rest of a batch is other kills, and stays as it is.
            let is_shown = kills.iter().any(|(shown, _)| *shown == event);
            events.extend(is_shown.then_some(Event::Kill(Kill {
                count: new.count + share - record.count,
                origin: None,
                ..new
            })));
            new = Kill { count: record.count - share, ..record };
        }
        events.extend(Event::set(Subject::Record(event), &record, &new));
    }
    if events.is_empty() {
        return Err(Refusal::NoChange);
    }
    if shift != 0 || !stays {
        events.extend(move_drops(target, destination, &kills, shift)?);
    }
    Ok(Decision::labelled(format!("editing a {} of {}", noun(pick), target.name()), events))
}

fn changed(state: &State, destination: &Target, old: Kill, change: KillChange, shift: i64) -> Kill {
    let mut new = Kill {
        at: old.at.plus(shift),
        character: change.character.unwrap_or(old.character),
        certainty: if change.character.is_some() { Certainty::Named } else { old.certainty },
        difficulty: change.difficulty.unwrap_or(old.difficulty),
        clock_behind: old.clock_behind && shift == 0,
        guessed_target: false,
        whole_day: old.whole_day && shift == 0,
        minutes_after_midnight: if shift == 0 { old.minutes_after_midnight } else { 0 },
        ..old
    };
    if new != old || change.target.is_some() {
        new.spent = state.spent_by(destination, &new, None);
    }
    new
}

fn move_drops(from: &Target, destination: &Target, kills: &Kills, shift: i64) -> Result<Vec<Event>, Refusal> {
    let mut events: Vec<Event> = Vec::new();
    for (event, drop, item, kill_time) in drops_on(from, kills) {
        let item = match destination.items.as_slice() {
            [only] => only,
            _ => destination.item_named(item.name()).map_err(|_| Refusal::DropLeftBehind {
                item: item.name().to_owned(),
                target: destination.name().to_owned(),
            })?,
        };
        let at = if drop.back == 0 { Some(kill_time) } else { drop.at }.map(|at| at.plus(shift));
        // Logged anew, it follows its kill even if that was logged after it.
        let moved = DropEvent { back: drop.back, ..DropEvent::new(destination.id(), item.id(), at) };
        events.extend([Event::Remove(event), Event::Drop(Box::new(moved))]);
    }
    Ok(events)
}

/// An edit may leave a bonus roll as it is, but may not make a new one.
fn check_lockout(
    state: &State,
    [from, to]: [&Target; 2],
    event: EventRef,
    [old, new]: [&Kill; 2],
) -> Result<(), Refusal> {
    if new.count > old.count && state.looter(to, new).is_some() {
        return Err(Refusal::OneKillPerLockout(new.count));
    }
    let is_the_same_roll =
        (from.id(), old.character) == (to.id(), new.character) && state.check_unlocked(from, old, Some(event)).is_err();
    if is_the_same_roll { Ok(()) } else { state.check_unlocked(to, new, Some(event)) }
}

fn noun(pick: KillPick) -> &'static str {
    match pick {
        KillPick::One(_) => "kill",
        KillPick::Session(_) => "session",
    }
}

/// At least one kill, oldest first.
fn picked(target: &Target, pick: KillPick) -> Result<Vec<(EventRef, Kill)>, Refusal> {
    let kills: Vec<(EventRef, Kill)> = match pick {
        KillPick::One(wanted) => target.dated_kills().rfind(|(event, _)| *event == wanted).into_iter().collect(),
        KillPick::Session(start) => {
            let session = target.sessions.iter().filter(|session| session.start == start);
            session.flat_map(|session| target.kills_between(session.start, session.end)).collect()
        }
    };
    if kills.is_empty() { Err(Refusal::Gone(noun(pick))) } else { Ok(kills) }
}

/// The drops that fell on these kills, each with its item and its kill's time.
fn drops_on<'a>(target: &'a Target, kills: &Kills) -> Vec<(EventRef, DropEvent, &'a Item, Time)> {
    let kills: HashSet<EventRef> = kills.iter().map(|(event, _)| *event).collect();
    let mut drops = Vec::new();
    for (event, marker) in target.markers() {
        if let Event::Drop(drop) = marker
            && let Ok(item) = target.item(drop.item)
            && let Some(record) = item.drops.iter().find(|record| record.event == Some(event))
            && let Some(time) = record.time().filter(|_| record.kill.is_some_and(|kill| kills.contains(&kill)))
        {
            drops.push((event, **drop, item, time));
        }
    }
    drops
}
