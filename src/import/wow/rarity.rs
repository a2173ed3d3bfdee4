//! A Rarity save: one total for each item that has attempts, the characters, and what is owned.

use std::collections::BTreeMap;

use chrono::NaiveDate;

use super::lua::{Table, Value};
use super::rarity_addon::{Addon, Facts};
use crate::catalogue;
use crate::import::error::{Remarks, excerpt};
use crate::import::input::Input;
use crate::import::record::{self, Format, OwnedItem, millis, whole_kills};
use crate::import::total::Total;
use crate::journal::{Find, name_key};
use crate::model::NewCharacter;
use crate::text::format;

pub(super) const FORMAT: Format = Format { key: "rarity", label: "Rarity save" };

pub(super) fn read(save: &Table, input: &Input, remarks: &mut Remarks) -> Vec<Total> {
    let addon = &Addon::beside(input, remarks);
    let mut totals: BTreeMap<(String, &str), Total> = BTreeMap::new();
    for (profile, key, item) in items(save) {
        match total(key, item, addon) {
            Ok(None) => {}
            Ok(Some(total)) => {
                let total = Total { part: profile.to_owned(), ..total };
                // A custom item that copies a built-in one has counted the same kills.
                if let Some(other) = totals.insert((name_key(key), profile), total.clone()) {
                    remarks.skip(key, "it is in two groups, and only the higher count is taken");
                    if other.kills > total.kills {
                        totals.insert((name_key(key), profile), other);
                    }
                }
            }
            Err(reason) => remarks.skip(excerpt(key), reason),
        }
    }
    let totals: Vec<Total> = totals.into_values().collect();
    if totals.iter().any(|total| total.part != totals[0].part) {
        remarks.notes.push("The save has several profiles. Their attempts add up, unless one is a copy.".to_owned());
    }
    let unknown = totals.iter().filter(|total| total.rate.is_none()).count() as u64;
    if unknown > 0 && addon.0.is_empty() {
        remarks.notes.push(format!(
            "No rate is known for {}: Rarity keeps its rates in the addon, which was not found beside this save.",
            format::counted(unknown, "item")
        ));
    }
    totals
}

/// Each is written `Name - Realm`, and a realm can hold a hyphen.
pub(super) fn characters(save: &Table) -> Vec<NewCharacter> {
    let read = |(key, _): (&str, &Value)| {
        let (name, realm) = key.split_once(" - ").map_or((key, None), |(name, realm)| (name, Some(realm.to_owned())));
        NewCharacter { name: name.to_owned(), realm, ..NewCharacter::default() }
    };
    save.table("profileKeys").into_iter().flat_map(Table::named).map(read).collect()
}

/// With or without attempts. An item that the player has switched on again is still being farmed.
pub(super) fn owned(save: &Table) -> Vec<OwnedItem> {
    let is = |item: &Table, field: &str| item.get(field) == Some(&Value::Bool(true));
    let owned = items(save).filter(|(_, _, item)| (is(item, "found") || is(item, "known")) && !is(item, "enabled"));
    let record = |key: &str| match catalogue::item_named(key) {
        Some(sources) => OwnedItem::Catalogue(sources[0].item_id),
        None => OwnedItem::Named(key.to_owned()),
    };
    owned.map(|(_, key, _)| record(key)).collect()
}

/// Each with its profile and its name.
fn items(save: &Table) -> impl Iterator<Item = (&str, &str, &Table)> {
    save.table("profiles").into_iter().flat_map(Table::tables).flat_map(|(profile, settings)| {
        let groups = settings.table("groups").into_iter().flat_map(Table::tables);
        groups.flat_map(|(_, group)| group.tables()).map(move |(key, item)| (profile, key, item))
    })
}

fn total(key: &str, item: &Table, addon: &Addon) -> Result<Option<Total>, String> {
    let Some(kills) = item.field("attempts", whole_kills)?.filter(|kills| *kills > 0) else { return Ok(None) };
    let facts = Facts::of(item).or(addon.0.get(key).cloned().unwrap_or_default()).or(from_catalogue(key));
    if facts.is_collection {
        return Err("Rarity counts tokens toward a goal for it, not attempts".to_owned());
    }
    let finds = finds(item)?;
    let at_last_find = item.field("lastAttempts", whole_kills)?.or(finds.last().map(|find| find.total));
    let is = |field: &str, wanted: bool| item.get(field) == Some(&Value::Bool(wanted));
    Ok(Some(Total {
        target: record::name("item", key)?,
        rate: facts.rate,
        npcs: facts.npcs,
        kills,
        streak: kills.saturating_sub(at_last_find.unwrap_or(0)),
        days: days(item),
        drops: finds,
        farm_millis: item.field("time", any_time)?.unwrap_or(0),
        collected: is("found", true) && is("enabled", false),
        ..Total::default()
    }))
}

/// Rarity takes differences of the client's uptime, which can come out negative.
fn any_time(seconds: f64) -> Option<u64> {
    millis(if seconds < 0.0 { 0.0 } else { seconds })
}

/// Each key is a date as one number, such as 20240105. A day that can't be read only goes undated.
fn days(item: &Table) -> Vec<(NaiveDate, u64)> {
    let mut days: BTreeMap<NaiveDate, u64> = BTreeMap::new();
    for (number, day) in item.table("dates").into_iter().flat_map(Table::numbered) {
        let date = NaiveDate::parse_from_str(&number.to_string(), "%Y%m%d").ok();
        let attempts = day.table().and_then(|day| day.field("attempts", whole_kills).ok()?);
        days.extend(date.zip(attempts.filter(|attempts| *attempts > 0)));
    }
    days.into_iter().collect()
}

fn finds(item: &Table) -> Result<Vec<Find>, String> {
    let mut finds: Vec<Find> = Vec::new();
    for find in item.table("finds").into_iter().flat_map(Table::list).filter_map(Value::table) {
        // Negative once the player has lowered the count.
        let kills = find.field("attempts", |attempts| whole_kills(attempts.max(0.0)))?.unwrap_or(0);
        let running_total = finds.last().map_or(0, |last| last.total).saturating_add(kills);
        let total = find.field("totalAttempts", whole_kills)?.unwrap_or(running_total);
        finds.push(Find {
            kills,
            total,
            span: None,
            farm_millis: find.field("time", any_time)?.filter(|millis| *millis > 0),
        });
    }
    Ok(finds)
}

fn from_catalogue(key: &str) -> Facts {
    let sources = catalogue::item_named(key).filter(|sources| sources[0].rarity_key == key).unwrap_or_default();
    Facts {
        rate: sources.first().and_then(catalogue::Entry::rate),
        npcs: sources.iter().flat_map(|source| source.npc_ids.clone()).collect(),
        is_collection: catalogue::is_token_item(key),
    }
}
