//! An AllTheThings save: the account's characters and what it has collected. It counts no attempts.

use std::collections::HashSet;

use super::lua::{Table, Value};
use crate::catalogue::{self, Class, Kind};
use crate::import::record::{Format, OwnedItem};
use crate::journal::{Faction, LEVELS};
use crate::model::NewCharacter;
use crate::time::Time;

pub(super) const FORMAT: Format = Format { key: "all_the_things", label: "save of AllTheThings" };

const CHARACTERS: &str = "ATTCharacterData";
const COLLECTION: &str = "ATTAccountWideData";
/// Older saves have only this global.
const OLD_COLLECTION: &str = "AllTheThingsAD";
/// Each with the global that has it. Older versions keep mounts among the other spells.
const LISTS: [(&str, &str, Kind); 6] = [
    (COLLECTION, "Spells", Kind::Mount),
    (COLLECTION, "Mounts", Kind::Mount),
    (COLLECTION, "BattlePets", Kind::Pet),
    (COLLECTION, "Toys", Kind::Toy),
    (OLD_COLLECTION, "CollectedSpells", Kind::Mount),
    (OLD_COLLECTION, "CollectedToys", Kind::Toy),
];

pub(super) fn is_in(globals: &Table) -> bool {
    globals.table(CHARACTERS).or(globals.table(COLLECTION)).is_some()
        || LISTS.iter().any(|(global, name, _)| list(globals, global, name).is_some())
}

fn list<'a>(globals: &'a Table, global: &str, name: &str) -> Option<&'a Table> {
    globals.table(global)?.table(name)
}

/// The one played last comes first, so it stands for any deleted character that had its name.
pub(super) fn characters(globals: &Table) -> Vec<NewCharacter> {
    let mut all: Vec<&Table> =
        globals.table(CHARACTERS).into_iter().flat_map(Table::tables).map(|(_, character)| character).collect();
    all.sort_by_key(|character| {
        std::cmp::Reverse(character.get("lastPlayed").and_then(Value::number).map(|at| at as i64))
    });
    let read = |character: &Table| {
        let number = |field: &str| character.get(field).and_then(Value::number).map(|number| number as i64);
        Some(NewCharacter {
            name: character.text("name")?.to_owned(),
            realm: character.text("realm").map(str::to_owned),
            class: character.text("class").and_then(Class::named).map(|class| class.name.to_owned()),
            region: None,
            faction: number("factionID").and_then(faction),
            level: number("lvl").and_then(|level| u8::try_from(level).ok()).filter(|level| LEVELS.contains(level)),
            last_played: number("lastPlayed").map(|seconds| Time::FIRST.plus(seconds.saturating_mul(1000))),
        })
    };
    all.into_iter().filter_map(read).collect()
}

/// The game's numbers for the factions of flight paths.
fn faction(id: i64) -> Option<Faction> {
    match id {
        1 => Some(Faction::Horde),
        2 => Some(Faction::Alliance),
        _ => None,
    }
}

pub(super) fn owned(globals: &Table) -> Vec<OwnedItem> {
    let mut ids: HashSet<(Kind, i64)> = HashSet::new();
    for (global, name, kind) in LISTS {
        let marks = list(globals, global, name).into_iter().flat_map(Table::numbered);
        let is_set = |mark: &Value| *mark == Value::Bool(true) || mark.number().is_some_and(|mark| mark > 0.0);
        ids.extend(marks.filter(|(_, mark)| is_set(mark)).map(|(id, _)| (kind, id)));
    }
    let items = catalogue::items().map(|sources| &sources[0]);
    let owned = items.filter(|item| item.owned_id.is_some_and(|id| ids.contains(&(item.kind, id.into()))));
    owned.map(|item| OwnedItem::Catalogue(item.item_id)).collect()
}
