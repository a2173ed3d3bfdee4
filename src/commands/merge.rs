//! Making one target of two.

use super::Decision;
use super::roster::{item_events, target_events, with_facts_of};
use crate::journal::{DropEvent, Event, Merge, Refusal, Subject};
use crate::model::{Item, Target};

pub(super) fn merge(from: &Target, into: &Target) -> Result<Decision, Refusal> {
    if from.id() == into.id() {
        return Err(Refusal::NoChange);
    }
    let mut events = target_events(into, &with_facts_of(into.spec.clone(), &from.spec));
    let mut has_a_pair = false;
    for item in &from.items {
        let Some(other) = counterpart(item, from, into).filter(|other| other.id() != item.id()) else { continue };
        let mut spec = other.spec.clone();
        spec.fill_from(item.spec.clone());
        events.extend(item_events(into, other, &spec));
        events.push(Event::Merge(Merge { from: item.id(), into: other.id(), same_boss: false }));
        has_a_pair = true;
    }
    let same_boss = !has_a_pair && from.spec.boss.is_some() && from.spec.boss == into.spec.boss;
    events.push(Event::Merge(Merge { from: from.id(), into: into.id(), same_boss }));
    if !same_boss {
        events.extend(undated_drops(from, into));
    }
    Ok(Decision::labelled(format!("merging {} into {}", from.name(), into.name()), events))
}

/// These count back from the end of the starting count, which now has `into`'s kills and then `from`'s.
fn undated_drops(from: &Target, into: &Target) -> Vec<Event> {
    let mut events: Vec<Event> = Vec::new();
    for (event, marker) in into.markers() {
        if let Event::Drop(drop) = marker
            && drop.at.is_none()
            && into.item(drop.item).is_ok_and(|item| item.spec.start.is_none())
        {
            events.extend(Event::set(
                Subject::Record(event),
                &**drop,
                &DropEvent { back: drop.back + from.spec.start, ..**drop },
            ));
        }
    }
    events
}

/// Two targets of one item each are for the same item, unless the catalogue says otherwise.
fn counterpart<'a>(item: &Item, from: &Target, into: &'a Target) -> Option<&'a Item> {
    match (&from.items[..], &into.items[..]) {
        ([_], [only]) if item.spec.catalogue_id.zip(only.spec.catalogue_id).is_none() => Some(only),
        (_, items) => items.iter().find(|other| item.spec.is_same_as(&other.spec)),
    }
}
