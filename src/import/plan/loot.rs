//! What the addon saw in the loot becomes drops. Whether the player logged one too is for the replay to say.

use std::collections::HashSet;

use super::preview::{Choices, Plan, Row};
use crate::catalogue::Hunts;
use crate::import::record::{Import, Victim};
use crate::journal::{DropEvent, Event, Id, name_key};
use crate::model::{Item, State, Target};

pub(super) fn plan(plan: &mut Plan, state: &State, import: &Import, choices: &Choices) {
    if import.loot.is_empty() {
        return;
    }
    let (hunts, mut seen): (Hunts, HashSet<Id>) = (Hunts::new(state), HashSet::new());
    for loot in import.loot.iter().filter(|loot| seen.insert(loot.origin)) {
        let mut places: Vec<(&Target, &Item)> = Vec::new();
        for (_, item) in hunts.of(loot.item_id) {
            places.extend(item.targets().filter_map(|id| Some((state.target(id).ok()?, *item))));
        }
        if places.iter().any(|(target, _)| target.has_origin(loot.origin)) {
            continue;
        }
        let killed = places.iter().find(|(target, _)| loot.from.as_ref().is_some_and(|from| counts(target, from)));
        let Some((target, item)) = killed.or(places.first()) else { continue };
        if choices.left_out.contains(&name_key(target.name())) {
            continue;
        }
        let drop = DropEvent { origin: Some(loot.origin), ..DropEvent::new(target.id(), item.id(), Some(loot.at)) };
        plan.events.push(Event::Drop(Box::new(drop)));
        let row = Row { target: target.name().to_owned(), id: Some(target.id()), has_changes: true, ..Row::default() };
        plan.add_or_join(row);
    }
}

fn counts(target: &Target, victim: &Victim) -> bool {
    match victim {
        Victim::Encounter(id) => target.spec.encounters.contains(id),
        Victim::Creature(id) => target.spec.npcs.contains(id),
        _ => false,
    }
}
