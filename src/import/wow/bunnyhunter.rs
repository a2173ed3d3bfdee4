//! A BunnyHunter save. It counts corpses; which of them are attempts at an item is in our own table.

use serde::Deserialize;

use super::lua::{Table, Value};
use crate::import::error::Remarks;
use crate::import::record::{Format, millis, whole_kills};
use crate::import::total::Total;
use crate::journal::Find;
use crate::odds::Rate;

pub(super) const FORMAT: Format = Format { key: "bunnyhunter", label: "BunnyHunter save" };

#[derive(Deserialize)]
struct Known {
    item_id: String,
    name: String,
    probability: Rate,
    /// The one difficulty that it drops in.
    mode: String,
    npc_ids: String,
    zone_ids: String,
    /// Counted until the item became a zone-wide drop.
    former_npc_ids: String,
}

fn known_items() -> Vec<Known> {
    // A test checks that no row is lost here.
    csv::Reader::from_reader(include_str!("../../../assets/bunnyhunter.csv").as_bytes())
        .deserialize()
        .flatten()
        .collect()
}

pub(super) fn read(save: &Table, remarks: &mut Remarks) -> Vec<Total> {
    let known = known_items();
    let mut totals = Vec::new();
    for item in &known {
        match total(save, item, &known) {
            Ok(total) => totals.extend(Some(total).filter(|total| total.kills > 0)),
            Err(reason) => remarks.skip(&item.name, reason),
        }
    }
    for (id, finds) in save.table("loots").into_iter().flat_map(Table::tables) {
        if !finds.is_empty() && known.iter().all(|item| item.item_id != id) {
            remarks.skip(format!("item {id}"), "it is not one of BunnyHunter's known items");
        }
    }
    if save.table("kills").is_some_and(|by_name| !by_name.is_empty())
        && save.table("kills_by_id").is_none_or(Table::is_empty)
    {
        remarks.skip("kills", "counts by creature name, from before July 2010, can't be matched to items");
    }
    totals
}

fn total(save: &Table, item: &Known, known: &[Known]) -> Result<Total, String> {
    let creatures = item.npc_ids.split_whitespace().chain(item.former_npc_ids.split_whitespace());
    let zones = item.zone_ids.split_whitespace().map(|zone| format!("{zone}-ZONE"));
    let number =
        |table: &str, key: &str, convert| save.table(table).map_or(Ok(None), |table| table.field(key, convert));

    let mut kills = 0;
    for key in creatures.flat_map(|id| creature_keys(save, item, id, known)).chain(zones) {
        kills += number("kills_by_id", &key, whole_kills)?.unwrap_or(0);
    }
    let finds = finds(save.table("loots").and_then(|loots| loots.table(&item.item_id)))?;
    Ok(Total {
        target: item.name.clone(),
        rate: Some(item.probability),
        // A combat log's kill doesn't tell its difficulty.
        npcs: item.npc_ids.split_whitespace().filter(|_| item.mode.is_empty()).flat_map(str::parse).collect(),
        kills,
        streak: kills.saturating_sub(finds.last().map_or(0, |find| find.total)),
        drops: finds,
        farm_millis: number("times", &item.item_id, millis)?.unwrap_or(0),
        paced: true,
        ..Total::default()
    })
}

/// Version 1.6 stored a kill in the item's mode under the bare id, and later ones under `id-mode`.
fn creature_keys(save: &Table, item: &Known, id: &str, known: &[Known]) -> Vec<String> {
    let (bare, in_mode) = (id.to_owned(), format!("{id}-{}", item.mode));
    let has = |table: &str, key: &str| save.table(table).is_some_and(|table| table.get(key).is_some());
    // Later versions raise such a bare id in every mode, as Kael'thas's for the Phoenix Hatchling.
    let is_shared =
        || known.iter().any(|other| other.mode.is_empty() && other.npc_ids.split_whitespace().any(|npc| npc == id));
    let is_from_old_version = has("times", &item.item_id) && !has("kills_by_id", &in_mode);
    match (item.mode.is_empty(), is_shared()) {
        (true, _) => vec![bare],
        (false, false) => vec![bare, in_mode],
        (false, true) => vec![if is_from_old_version { bare } else { in_mode }],
    }
}

/// The save has running totals, and in old files no times.
fn finds(loots: Option<&Table>) -> Result<Vec<Find>, String> {
    let mut finds = Vec::new();
    let (mut kills_before, mut millis_before) = (0, Some(0));
    for loot in loots.into_iter().flat_map(Table::list) {
        let (total, total_millis) = match loot {
            Value::Table(loot) => (loot.field("loots", whole_kills)?, loot.field("time", millis)?),
            bare => (bare.number().and_then(whole_kills), None),
        };
        let total = total.ok_or("one of its finds has no count")?;
        let farm_millis = total_millis.zip(millis_before).map(|(total, before)| total.saturating_sub(before));
        finds.push(Find {
            span: None,
            kills: total.saturating_sub(kills_before),
            total,
            farm_millis: farm_millis.filter(|millis| *millis > 0),
        });
        (kills_before, millis_before) = (total, total_millis);
    }
    Ok(finds)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_known_item_is_read() {
        assert_eq!(super::known_items().len(), include_str!("../../../assets/bunnyhunter.csv").lines().count() - 1);
    }
}
