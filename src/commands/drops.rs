//! Logging a drop, and putting it on another kill or another hunt.

use serde_json::json;

use super::kills::{self, NewKill};
use super::{Decision, DropPlace, Outcome, Who};
use crate::journal::{ActionKind, DropEvent, Event, EventRef, Id, Kill, Refusal, Subject, Witness};
use crate::model::{Item, State, Streak, Target};
use crate::text::format;
use crate::time::Time;

#[derive(Clone, Copy)]
pub(super) struct NewDrop {
    pub item: Option<Id>,
    pub on: Option<u64>,
    pub at: Option<Time>,
    pub who: Who,
}

pub(super) fn press(now: Time) -> Decision {
    Decision::labelled("the drop".to_owned(), vec![Event::DropKey(now)]).into_press(Outcome::DropKey)
}

pub(super) fn log(state: &State, target: &Target, new: NewDrop, now: Time) -> Result<Decision, Refusal> {
    let item: &Item = item_meant(target, new.item)?;
    let at = new.at.unwrap_or_else(|| state.after_everything_of(item, now));
    let events = match new.on {
        Some(on) => vec![on_kill(target, item, &state.streak(item, at, None), on)?],
        None if streak_at(state, item, at) == 0 => {
            vec![
                its_kill(state, target, new.at, new.who, now)?,
                drop_event(DropEvent::new(target.id(), item.id(), Some(at))),
            ]
        }
        None if has_later_drop_on_earlier_kill(target, item, at) => {
            return Err(Refusal::AlreadyDropped(item.name().to_owned()));
        }
        None => vec![on_latest_kill(target, item, at)],
    };
    let outcome = Outcome::Dropped { target: target.id(), item: item.id() };
    Ok(Decision::labelled(format!("the drop of {}", item.name()), events).into_press(outcome))
}

pub(super) fn on_named_kill(target: &Target, item: Id, kill: EventRef) -> Result<Decision, Refusal> {
    let item: &Item = target.item(item)?;
    let (_, named) = target.dated_kills().rfind(|(event, _)| *event == kill).ok_or(Refusal::Gone("kill"))?;
    if item.drops.iter().any(|drop| drop.kill == Some(kill)) {
        return Err(Refusal::AlreadyDropped(item.name().to_owned()));
    }
    let event = drop_event(DropEvent { kill: Some(kill), ..DropEvent::new(target.id(), item.id(), Some(named.at)) });
    let outcome = Outcome::Dropped { target: target.id(), item: item.id() };
    Ok(Decision::labelled(format!("the drop of {}", item.name()), vec![event]).into_press(outcome))
}

fn item_meant(target: &Target, item: Option<Id>) -> Result<&Item, Refusal> {
    match (item, &target.items[..]) {
        (Some(item), _) => target.item(item),
        (None, [only]) => Ok(only),
        (None, items) => {
            let items = items.iter().map(|item| item.name().to_owned()).collect();
            Err(Refusal::WhichItem { target: target.name().to_owned(), items })
        }
    }
}

/// A past drop, on the kill that brought its target's count to `total`. It splits the streak that it falls in.
pub(super) fn at_total(state: &State, target: &Target, item: Option<Id>, total: u64) -> Result<Decision, Refusal> {
    let item: &Item = item_meant(target, item)?;
    let attempt: u64 = attempt_at_total(target, item, total).map_err(Refusal::Unsettled)?;
    let counts: Vec<(Option<Time>, u64)> = state.running_kills(item);
    let reached = counts.iter().rev().take_while(|(_, kills)| *kills >= attempt).last();
    let (at, kills) = *reached.ok_or(Refusal::Gone("kill"))?;
    let event: Event = drop_event(DropEvent { back: kills - attempt, ..DropEvent::new(target.id(), item.id(), at) });
    let outcome = Outcome::Dropped { target: target.id(), item: item.id() };
    let label: String = format!("the drop of {}", item.name());
    Ok(Decision { outcome, kind: ActionKind::Edit, ..Decision::labelled(label, vec![event]) })
}

/// True if the hunt's attempts are the target's kills and no others, so that the target's count names one.
pub(crate) fn counts_by_total(target: &Target, item: &Item) -> bool {
    let drops_on_all: bool =
        item.spec.difficulties.is_empty() || target.dated_kills().all(|(_, kill)| item.spec.drops_on(kill.difficulty));
    item.targets().len() == 1 && drops_on_all
}

/// Which of the hunt's attempts that kill was. Counted back from the latest, since a hunt can be younger than its target.
fn attempt_at_total(target: &Target, item: &Item, total: u64) -> Result<u64, String> {
    let name: &str = item.name();
    if !counts_by_total(target, item) {
        return Err(format!("the attempts for {name} are not just the kills of {}: use --on or --at", target.name()));
    }
    let first: u64 = target.kills.saturating_sub(item.kills) + 1;
    if first > target.kills {
        return Err(format!("no kill of {} has counted for {name} yet", target.name()));
    }
    if !(first..=target.kills).contains(&total) {
        let [total, first, last] = [total, first, target.kills].map(format::count);
        return Err(format!("kill {total} did not count for {name}: give one from {first} to {last}"));
    }
    let attempt: u64 = item.kills - (target.kills - total);
    let mut dropped_on: u64 = item.kills.saturating_sub(item.streak);
    for drop in item.drops.iter().rev() {
        if dropped_on == attempt && drop.kills > 0 {
            return Err(format!("kill {} has its drop of {name} already", format::count(total)));
        }
        if dropped_on > attempt && drop.event.is_none() {
            return Err(format!("an imported counter holds the drops of {name} up to a later kill"));
        }
        dropped_on = dropped_on.saturating_sub(drop.kills);
    }
    Ok(attempt)
}

fn streak_at(state: &State, item: &Item, at: Time) -> u64 {
    if at == state.after_everything_of(item, at) { item.streak } else { state.streak(item, at, None).kills }
}

/// A drop is dated when it was logged, which can be well after its kill.
fn has_later_drop_on_earlier_kill(target: &Target, item: &Item, at: Time) -> bool {
    let mut later = target.markers().rev().take_while(|(_, marker)| marker.time() > Some(at));
    later.any(|(event, _)| {
        item.drops.iter().any(|drop| drop.event == Some(event) && drop.kill.is_some() && drop.time() <= Some(at))
    })
}

/// The drop is logged anew rather than edited, which puts it after every kill of its time.
pub(super) fn relocate(
    state: &State,
    target: &Target,
    moved: EventRef,
    item: Id,
    place: DropPlace,
    now: Time,
) -> Result<Decision, Refusal> {
    let item = target.item(item)?;
    let old = match (state.marker(moved), state.unnamed_drops().iter().find(|drop| drop.event == moved)) {
        (Some((from, Event::Drop(old))), _) if from.id() == target.id() => {
            DropEvent { item: item.id(), settled: false, ..**old }
        }
        (Some((_, Event::Drop(old))), _) => DropEvent::new(target.id(), item.id(), old.at),
        (_, Some(unnamed)) => DropEvent::new(target.id(), item.id(), Some(unnamed.at)),
        _ => return Err(Refusal::Gone("drop")),
    };
    let mut events = vec![Event::Remove(moved)];
    let is_from_another_hunt = item.drops.iter().all(|drop| drop.event != Some(moved));
    let drop = match (place, old.at) {
        (DropPlace::Kill(on), _) => on_kill(target, item, &state.streak(item, Time::LAST, Some(moved)), on)?,
        (DropPlace::Time(at), _) => on_latest_kill(target, item, at),
        (DropPlace::Same, Some(at)) if is_from_another_hunt && streak_at(state, item, at) == 0 => {
            events.push(its_kill(state, target, Some(at), Who::NextReady, now)?);
            drop_event(old)
        }
        (DropPlace::Same, _) => drop_event(old),
        (DropPlace::NewKill, _) => {
            events.push(its_kill(state, target, None, Who::NextReady, now)?);
            drop_event(DropEvent::new(target.id(), item.id(), Some(state.after_everything_of(item, now))))
        }
    };
    events.push(drop);
    let outcome = Outcome::Dropped { target: target.id(), item: item.id() };
    let label = format!("moving the drop of {}", item.name());
    Ok(Decision { outcome, kind: ActionKind::Edit, ..Decision::labelled(label, events) })
}

/// A drop proves that its kill gave loot, so inside a lockout that kill is an extra one.
fn its_kill(state: &State, target: &Target, at: Option<Time>, who: Who, now: Time) -> Result<Event, Refusal> {
    let new = NewKill { count: 1, at, who, difficulty: None, force: false, witness: Witness::Key };
    let kill: Kill = match kills::make(state, target, new, now) {
        Err(refusal) if refusal.yields_to_force() => kills::make(state, target, NewKill { force: true, ..new }, now)?,
        other => other?,
    };
    Ok(Event::Kill(kill))
}

/// A boss's press can turn out to be a kill of days before. A drop just after it names it, and so moves with it.
fn on_latest_kill(target: &Target, item: &Item, at: Time) -> Event {
    let latest = target.kills_between(at.plus(-target.idle_millis()), at).next_back();
    let named = latest.filter(|(_, kill)| {
        kill.spent.is_some() && kill.witness.is_the_player() && item.spec.drops_on(kill.difficulty)
    });
    let is_the_only_target = item.targets().len() == 1;
    // A kill that was logged with the clock behind may count after the one with the latest time.
    let is_overtaken = |kill: &Kill| {
        target.is_behind_a_marker(kill.at.plus(-1)) && target.dated_kills().any(|(_, other)| other.clock_behind)
    };
    let kill = named.filter(|(_, kill)| is_the_only_target && !is_overtaken(kill)).map(|(event, _)| event);
    drop_event(DropEvent { kill, ..DropEvent::new(target.id(), item.id(), Some(at)) })
}

/// A drop on kill `on` of a streak.
fn on_kill(target: &Target, item: &Item, streak: &Streak, on: u64) -> Result<Event, Refusal> {
    let reached = streak.lengths.iter().rev().take_while(|(_, length)| *length >= on).last();
    match reached.filter(|_| (1..=streak.kills).contains(&on)) {
        Some((at, length)) => {
            Ok(drop_event(DropEvent { back: length - on, ..DropEvent::new(target.id(), item.id(), *at) }))
        }
        None => Err(Refusal::NotInStreak { on, streak: streak.kills }),
    }
}

fn drop_event(drop: DropEvent) -> Event {
    Event::Drop(Box::new(drop))
}

/// The drop key's hunt follows from the kills and the hunts. Before an edit of those, it is written down, so that the
/// edit moves no drop.
pub(super) fn keep_found_drops(state: &State, decision: &mut Decision) {
    let could_move_a_drop = |event: &Event| match event {
        Event::Set(set) => !set.fields.names().all(|name| ["pinned", "archived", "collected", "look"].contains(&name)),
        other => matches!(other, Event::Merge(_) | Event::Remove(_)),
    };
    if decision.events.iter().any(could_move_a_drop) {
        let label = decision.events.pop_if(|event| matches!(event, Event::Label(_)));
        for (press, target, item) in &state.found_drops {
            decision.events.extend(Event::set(
                Subject::Record(*press),
                &json!({}),
                &json!({"target": target, "item": item}),
            ));
        }
        decision.events.extend(label);
    }
}
