//! The hunts that a followed log's kills start.

use std::collections::HashSet;

use crate::catalogue::{self, Entry, Hunts, Kinds, SourceKind};
use crate::import::record::{DatedKill, Import, Victim};
use crate::journal::add_missing;
use crate::model::{Character, State};

/// More fights than one boss has. A source with more stands for a whole mode, such as Timewalking.
const MOST_FIGHTS_OF_A_BOSS: usize = 4;

fn bosses_and_rares() -> impl Iterator<Item = &'static Entry> {
    let kinds = [SourceKind::Raid, SourceKind::Dungeon, SourceKind::WorldBoss, SourceKind::Rare];
    catalogue::entries().iter().filter(move |entry| kinds.contains(&entry.source_kind))
}

/// The creatures whose death can start a hunt.
pub(crate) fn catalogue_npcs() -> HashSet<u32> {
    bosses_and_rares().flat_map(|entry| entry.npc_ids.iter().copied()).collect()
}

impl Import {
    /// The catalogue's items that its kills were for, and that the player collects, lacks and has never hunted.
    pub(crate) fn unhunted_items(&self, state: &State, kinds: Kinds) -> Vec<u32> {
        let mut items: Vec<u32> = Vec::new();
        let mut seen: HashSet<(&Victim, _, _)> = HashSet::new();
        for kill in self.kills.iter().filter(|kill| seen.insert((&kill.victim, kill.difficulty, &kill.character))) {
            let killer: Option<&Character> = self.killer_of(kill, state);
            for entry in bosses_and_rares().filter(|entry| kinds.has(entry.kind) && self.is_kill_of(kill, entry)) {
                if !state.was_ever_hunted(entry.item_id) && killer.is_none_or(|killer| entry.is_for(killer)) {
                    add_missing(&mut items, [entry.item_id]);
                }
            }
        }
        if !items.is_empty() {
            let hunts = Hunts::new(state);
            items.retain(|id| hunts.of(*id).is_empty() && !hunts.is_owned(*id));
        }
        items
    }

    fn is_kill_of(&self, kill: &DatedKill, entry: &Entry) -> bool {
        let is_a_mode: bool = entry.encounter_ids.len() > MOST_FIGHTS_OF_A_BOSS;
        if is_a_mode && !kill.difficulty.is_some_and(|difficulty| entry.difficulties.contains(&difficulty)) {
            return false;
        }
        match &kill.victim {
            Victim::Encounter(id) => entry.encounter_ids.contains(id),
            Victim::Creature(id) => {
                entry.npc_ids.contains(id) && (!self.has_encounters || entry.encounter_ids.is_empty())
            }
            Victim::InFight(_) | Victim::Named(_) => false,
        }
    }
}
