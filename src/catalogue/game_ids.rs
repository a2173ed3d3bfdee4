//! The ids by which the game says that a source is locked.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use serde::Deserialize;

use super::data::rows;
use super::entry::{Entry, SourceKind, entries};

#[derive(Deserialize)]
struct Quests {
    quest_ids: String,
}

#[derive(Deserialize)]
struct MapOfEncounter {
    encounter_id: u32,
    map_id: u32,
}

/// Each hidden quest, with an entry for every rare or world boss that it locks.
pub(crate) fn lockout_quests() -> &'static BTreeMap<u32, Vec<&'static Entry>> {
    static ALL: LazyLock<BTreeMap<u32, Vec<&Entry>>> = LazyLock::new(|| {
        let cells: Vec<Quests> = rows(include_str!("../../assets/catalogue/game-ids.csv"));
        let mut all: BTreeMap<u32, Vec<&Entry>> = BTreeMap::new();
        for (entry, cell) in entries().iter().zip(cells) {
            if !matches!(entry.source_kind, SourceKind::Rare | SourceKind::WorldBoss) || entry.lockout().is_none() {
                continue;
            }
            for quest in cell.quest_ids.split_whitespace().filter_map(|id| id.parse().ok()) {
                let sources: &mut Vec<&Entry> = all.entry(quest).or_default();
                if sources.iter().all(|other| other.source_key != entry.source_key) {
                    sources.push(entry);
                }
            }
        }
        all
    });
    &ALL
}

pub(crate) fn encounters_by_map() -> BTreeMap<u32, BTreeSet<u32>> {
    let mut maps: BTreeMap<u32, BTreeSet<u32>> = BTreeMap::new();
    for row in rows::<MapOfEncounter>(include_str!("../../assets/catalogue/encounter-bits.csv")) {
        maps.entry(row.map_id).or_default().insert(row.encounter_id);
    }
    maps
}
