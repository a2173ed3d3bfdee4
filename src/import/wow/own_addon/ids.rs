//! The addon's `Ids.lua`. The game runs it, so it is made of nothing but the catalogue's numbers.

use std::collections::BTreeSet;

use crate::catalogue::{self, Entry, Kind, SourceKind};
use crate::import::wow::saved_instances::HOLIDAY_BOSSES;

const IDS_IN_A_LINE: usize = 8;

pub(super) fn file() -> String {
    let entries = || catalogue::entries().iter();
    let owned = |kind: Kind| set(entries().filter(|entry| entry.kind == kind).filter_map(|entry| entry.owned_id));
    let rares = entries().filter(|entry| matches!(entry.source_kind, SourceKind::Rare | SourceKind::WorldBoss));
    let mut maps = String::new();
    for (map, encounters) in catalogue::encounters_by_map() {
        maps += &format!("[{map}] = {},\n", set(encounters));
    }
    let tables: [(&str, String); 9] = [
        ("items", set(entries().filter(|entry| is_looted(entry)).map(|entry| entry.item_id))),
        ("mounts", owned(Kind::Mount)),
        ("pets", owned(Kind::Pet)),
        ("toys", owned(Kind::Toy)),
        ("rares", set(rares.flat_map(|entry| entry.npc_ids.iter().copied()))),
        ("dailyQuests", quests("daily")),
        ("weeklyQuests", quests("weekly")),
        ("holidays", set(HOLIDAY_BOSSES.map(|(id, _)| id as u32))),
        ("encounters", format!("{{\n{maps}}}")),
    ];
    let mut text = "-- Written by lootluck from its catalogue.\nlocal _, ids = ...\n".to_owned();
    for (name, table) in tables {
        text += &format!("ids.{name} = {table}\n");
    }
    text
}

/// Containers and fishing are left to Rarity.
pub(super) fn is_looted(entry: &Entry) -> bool {
    !matches!(entry.source_kind, SourceKind::Container | SourceKind::Fishing | SourceKind::Other)
}

fn quests(period: &str) -> String {
    let of_the_period = catalogue::lockout_quests().iter().filter(|(_, sources)| sources[0].lockout_word() == period);
    set(of_the_period.map(|(quest, _)| *quest))
}

fn set(ids: impl IntoIterator<Item = u32>) -> String {
    let fields: Vec<String> = BTreeSet::from_iter(ids).iter().map(|id| format!("[{id}] = true,")).collect();
    let lines: Vec<String> = fields.chunks(IDS_IN_A_LINE).map(|line| format!("    {}\n", line.join(" "))).collect();
    format!("{{\n{}}}", lines.concat())
}
