//! One source of one item, and the hunt that it makes.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::data::{ids, rows, yes_or_no};
use super::difficulty::raids;
use crate::commands::NewHunt;
use crate::journal::{Difficulty, Lockout, RouteStop, Unit};
use crate::odds::{DropRule, Rate};

/// It is open only in event weeks, so a week's attempts leave it out.
const TIMEWALKING: u16 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Mount,
    Pet,
    Toy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SourceKind {
    Raid,
    Dungeon,
    WorldBoss,
    Rare,
    Mobs,
    Zone,
    Container,
    Fishing,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Period {
    None,
    Daily,
    Weekly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Scope {
    Character,
    Account,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Entry {
    pub item_id: u32,
    pub item_name: String,
    pub kind: Kind,
    pub expansion: String,
    pub source_name: String,
    pub source_kind: SourceKind,
    /// Empty for a container that belongs to no place.
    pub place: String,
    #[serde(deserialize_with = "ids")]
    pub npc_ids: Vec<u32>,
    #[serde(deserialize_with = "ids")]
    pub encounter_ids: Vec<u32>,
    #[serde(deserialize_with = "ids")]
    pub difficulties: Vec<Difficulty>,
    lockout: Period,
    lockout_scope: Scope,
    pub holiday: Option<String>,
    one_in: f64,
    #[serde(deserialize_with = "yes_or_no")]
    pub rate_is_guess: bool,
    /// The item's name in a Rarity save.
    pub rarity_key: String,
    /// What AllTheThings stores for it: a mount's spell, a pet's species or a toy's item.
    pub owned_id: Option<u32>,
    /// A name that no other source has. Targets store it as the source's key, so it must never change.
    #[serde(skip)]
    pub target_name: String,
}

pub(crate) fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let mut entries: Vec<Entry> = rows(include_str!("../../assets/catalogue/items.csv"));
        let names = target_names(&entries);
        entries.iter_mut().zip(names).for_each(|(entry, name)| entry.target_name = name);
        entries
    });
    &ENTRIES
}

/// Each item, as the entries of its sources. None is empty.
pub(crate) fn items() -> impl Iterator<Item = &'static [Entry]> + Clone {
    entries().chunk_by(|one, other| one.item_id == other.item_id)
}

/// Empty for an id that the catalogue lacks.
pub(crate) fn sources_of(item_id: u32) -> &'static [Entry] {
    static PLACES: LazyLock<FxHashMap<u32, Range<usize>>> = LazyLock::new(|| {
        let mut places: FxHashMap<u32, Range<usize>> = FxHashMap::default();
        for (index, entry) in entries().iter().enumerate() {
            places.entry(entry.item_id).or_insert(index..index).end = index + 1;
        }
        places
    });
    &entries()[PLACES.get(&item_id).cloned().unwrap_or_default()]
}

/// Rarity counts the tokens toward these, and not attempts.
pub(crate) fn is_token_item(rarity_key: &str) -> bool {
    include_str!("../../assets/catalogue/token-items.txt").lines().any(|key| key == rarity_key)
}

/// A source's name, with its place if there are several, or its first item if the place has several.
fn target_names(entries: &[Entry]) -> Vec<String> {
    let mut by_name: FxHashMap<&str, Vec<&Entry>> = FxHashMap::default();
    for entry in entries {
        by_name.entry(&entry.source_name).or_default().push(entry);
    }
    let name = |entry: &Entry| {
        let namesakes = &by_name[entry.source_name.as_str()];
        let mut here = namesakes.iter().filter(|other| other.place == entry.place);
        let name = match entry.source_name.as_str() {
            "Any mob in zone" => format!("{} mobs", entry.place),
            source if here.clone().count() < namesakes.len() => format!("{source} ({})", entry.place),
            source => source.to_owned(),
        };
        match here.clone().position(|other| other.is_farmed_like(entry)) {
            Some(first @ 1..) => format!("{name}, for {}", here.nth(first).map_or("", |first| &first.item_name)),
            _ => name,
        }
    };
    entries.iter().map(name).collect()
}

impl Entry {
    pub(crate) fn rate(&self) -> Option<Rate> {
        Rate::try_from(1.0 / self.one_in).ok()
    }

    /// `Blazing Drake` for `Reins of the Blazing Drake`, as players say it.
    pub(crate) fn short_name(&self) -> &str {
        let name = self.item_name.as_str();
        let shorter =
            ["Reins of the ", "Reins of a ", "Reins of "].into_iter().find_map(|start| name.strip_prefix(start));
        shorter.or_else(|| name.strip_suffix("'s Reins")).unwrap_or(name)
    }

    /// `("Hearthstation", "Horde")` for an item of which each faction has its own.
    pub(crate) fn faction(&self) -> Option<(&str, &str)> {
        let parts = self.item_name.strip_suffix(')')?.rsplit_once(" (");
        parts.filter(|(_, faction)| ["Alliance", "Horde"].contains(faction))
    }

    /// `none`, `daily` or `weekly`.
    pub(crate) fn lockout_word(&self) -> &'static str {
        match self.lockout {
            Period::None => "none",
            Period::Daily => "daily",
            Period::Weekly => "weekly",
        }
    }

    pub(crate) fn hunt(&self) -> NewHunt {
        let is_in_an_instance = matches!(self.source_kind, SourceKind::Raid | SourceKind::Dungeon);
        // Encounter ids mostly rise from a raid's first boss to its last.
        let position = self.encounter_ids.first().copied().unwrap_or(0);
        NewHunt {
            target: self.target_name.clone(),
            item: Some(self.item_name.clone()),
            rule: self.rate().map(DropRule::fixed),
            npcs: self.npc_ids.clone(),
            lockout: self.lockout(),
            encounters: self.encounter_ids.clone(),
            place: Some(self.place.clone()).filter(|place| !place.is_empty()),
            boss: Some(self.target_name.clone()),
            holiday: self.holiday.clone(),
            route: is_in_an_instance.then(|| RouteStop { name: self.place.clone(), position, minutes: None }),
            unit: match self.source_kind {
                SourceKind::Fishing => Unit::CASTS,
                SourceKind::Container => Unit::BOXES,
                _ => Unit::KILLS,
            },
            catalogue_id: Some(self.item_id),
            difficulties: self.difficulties.clone(),
            ..NewHunt::default()
        }
    }

    pub(crate) fn lockout(&self) -> Option<Lockout> {
        let plain = match self.lockout {
            Period::None => return None,
            Period::Daily => Lockout::daily(),
            Period::Weekly => Lockout::weekly(),
        };
        let (per_difficulty, difficulties) =
            match (self.source_kind, raids().iter().find(|raid| raid.place == self.place)) {
                (SourceKind::Raid, Some(raid)) => (raid.per_difficulty, raid.difficulties.clone()),
                (SourceKind::Dungeon, _) => {
                    (true, self.difficulties.iter().copied().filter(|id| id.get() != TIMEWALKING).collect())
                }
                _ => (false, Vec::new()),
            };
        Some(Lockout { account: self.lockout_scope == Scope::Account, per_difficulty, difficulties, ..plain })
    }

    /// Whether one kill is an attempt for both.
    fn is_farmed_like(&self, other: &Self) -> bool {
        let has_all_of = |one: &Self, other: &Self| other.npc_ids.iter().all(|id| one.npc_ids.contains(id));
        (self.lockout, self.lockout_scope, &self.holiday) == (other.lockout, other.lockout_scope, &other.holiday)
            && has_all_of(self, other)
            && has_all_of(other, self)
    }
}
