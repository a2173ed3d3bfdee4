//! Which linked hunts took their facts from an earlier edition of the catalogue, and what those facts were.

use std::sync::LazyLock;

use super::data::rows;
use super::entry::{EDITION, Entry, sources_of};
use crate::commands::{Command, Correction, NewHunt};
use crate::journal::Unit;
use crate::model::{Item, State};

/// The first edition's rows of each item that has changed since.
pub(super) fn former_entries() -> &'static [Entry] {
    static FORMER: LazyLock<Vec<Entry>> = LazyLock::new(|| rows(include_str!("../../assets/catalogue/former.csv")));
    &FORMER
}

/// What the first edition stored for each source of an item.
pub(super) fn former_hunts(item_id: u32) -> Vec<NewHunt> {
    let mut entries: Vec<&Entry> = former_entries().iter().filter(|entry| entry.item_id == item_id).collect();
    if entries.is_empty() {
        entries.extend(sources_of(item_id));
    }
    entries.into_iter().map(former_hunt).collect()
}

/// The first edition named a target by its key, ordered a route by encounter id, and let anyone loot anything.
fn former_hunt(entry: &Entry) -> NewHunt {
    let mut hunt = NewHunt {
        target: entry.source_key.clone(),
        unit: Unit::KILLS,
        level: None,
        faction: None,
        class: None,
        edition: 0,
        ..entry.hunt()
    };
    if let Some(stop) = &mut hunt.route {
        stop.position = entry.encounter_ids.first().copied().unwrap_or(0);
    }
    hunt
}

/// `None` if every linked hunt is of this edition.
pub(crate) fn corrections(state: &State, is_automatic: bool) -> Option<Command> {
    let mut hunts: Vec<Correction> = Vec::new();
    for (target, item) in state.hunts().filter(|(_, item)| is_outdated(state, item)) {
        let Some(item_id) = item.spec.catalogue_id.filter(|id| !sources_of(*id).is_empty()) else { continue };
        let sources: Vec<NewHunt> = sources_of(item_id).iter().map(Entry::hunt).collect();
        hunts.push(Correction { target: target.id(), item: item.id(), former: former_hunts(item_id), sources });
    }
    (!hunts.is_empty()).then_some(Command::Correct { edition: EDITION, is_automatic, hunts })
}

fn is_outdated(state: &State, item: &Item) -> bool {
    let mut targets = item.targets().filter_map(|id| state.target(id).ok());
    item.spec.catalogue_id.is_some()
        && (item.spec.edition < EDITION
            || targets.any(|target| target.spec.boss.is_some() && target.spec.edition < EDITION))
}
