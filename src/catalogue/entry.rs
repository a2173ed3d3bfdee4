//! One source of one item, and the hunt that it makes.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::class::Class;
use super::data::{ids, rows, yes_or_no};
use super::difficulty::raids;
use super::place::place;
use crate::commands::NewHunt;
use crate::journal::{Difficulty, Faction, Lockout, RouteStop, Unit};
use crate::model::Character;
use crate::odds::{DropRule, Rate};

/// Goes up with each correction that linked hunts should get. The first edition stored no number.
pub(crate) const EDITION: u32 = 2;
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
    /// Targets store it to find their source, so it never changes.
    pub source_key: String,
    /// A name that no other source has.
    #[serde(skip)]
    pub target_name: String,
    /// The mount's own name, where it differs from its item's.
    #[serde(skip)]
    pub mount_name: Option<String>,
    /// The boss's place in its instance, from 1.
    #[serde(skip)]
    pub boss_order: Option<u32>,
    /// A faction, a class, a covenant or a condition.
    #[serde(skip)]
    pub requires: Option<String>,
    /// Its lockout is the account's, while each character can get the source's other items.
    #[serde(skip)]
    pub once_per_account: bool,
}

/// A row of `game-ids.csv`, which has one for each row of `items.csv`.
#[derive(Deserialize)]
pub(super) struct GameIds {
    mount_name: Option<String>,
    boss_order: Option<u32>,
    requires: Option<String>,
}

pub(crate) fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let mut entries: Vec<Entry> = rows(include_str!("../../assets/catalogue/items.csv"));
        let game_ids: Vec<GameIds> = rows(include_str!("../../assets/catalogue/game-ids.csv"));
        let names: Vec<String> = target_names(&entries);
        let of_characters = entries.iter().filter(|entry| entry.lockout_scope == Scope::Character);
        let shared: FxHashSet<String> = of_characters
            .filter(|entry| entry.source_kind == SourceKind::Container)
            .map(|entry| entry.source_key.clone())
            .collect();
        for ((entry, ids), name) in entries.iter_mut().zip(game_ids).zip(names) {
            entry.target_name = name;
            entry.once_per_account = entry.lockout_scope == Scope::Account && shared.contains(&entry.source_key);
            (entry.mount_name, entry.boss_order, entry.requires) = (ids.mount_name, ids.boss_order, ids.requires);
        }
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

/// A source's name, with its place if there are several, and with the item that its key ends in.
fn target_names(entries: &[Entry]) -> Vec<String> {
    let mut first_places: FxHashMap<&str, &str> = FxHashMap::default();
    let mut in_several_places: FxHashSet<&str> = FxHashSet::default();
    for entry in entries {
        if *first_places.entry(&entry.source_name).or_insert(&entry.place) != entry.place {
            in_several_places.insert(&entry.source_name);
        }
    }
    let name = |entry: &Entry| {
        let ending: &str = entry.source_key.find(", for ").map_or("", |start| &entry.source_key[start..]);
        match entry.source_name.as_str() {
            "Any mob in zone" => format!("{} mobs{ending}", entry.place),
            source if in_several_places.contains(source) => format!("{source} ({}){ending}", entry.place),
            source => format!("{source}{ending}"),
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

    fn only_faction(&self) -> Option<Faction> {
        Faction::named(self.requires.as_deref()?)
    }

    fn only_class(&self) -> Option<&'static str> {
        Class::named(self.requires.as_deref()?).map(|class| class.name)
    }

    /// What it requires, unless that is a faction or a class.
    pub(crate) fn condition(&self) -> Option<&str> {
        self.requires.as_deref().filter(|_| self.only_faction().is_none() && self.only_class().is_none())
    }

    pub(crate) fn is_for(&self, character: &Character) -> bool {
        character.fits(self.only_faction(), self.only_class())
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
        NewHunt {
            target: self.target_name.clone(),
            item: Some(self.item_name.clone()),
            rule: self.rate().map(DropRule::fixed),
            npcs: self.npc_ids.clone(),
            lockout: self.lockout(),
            encounters: self.encounter_ids.clone(),
            place: Some(self.place.clone()).filter(|place| !place.is_empty()),
            boss: Some(self.source_key.clone()),
            holiday: self.holiday.clone(),
            route: self.position().map(|position| RouteStop { name: self.place.clone(), position, minutes: None }),
            unit: match self.source_kind {
                SourceKind::Fishing => Unit::CASTS,
                SourceKind::Container => Unit::BOXES,
                _ => Unit::KILLS,
            },
            catalogue_id: Some(self.item_id),
            difficulties: self.difficulties.clone(),
            edition: EDITION,
            level: place(&self.place).and_then(|place| place.level),
            faction: self.only_faction(),
            class: self.only_class().map(str::to_owned),
            once_per_account: self.once_per_account,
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
        Some(Lockout {
            account: self.lockout_scope == Scope::Account && !self.once_per_account,
            per_difficulty,
            difficulties,
            ..plain
        })
    }

    /// Its place on its instance's route. A boss whose order is not known is taken to be the last.
    pub(crate) fn position(&self) -> Option<u32> {
        let usual_bosses: u32 = match self.source_kind {
            SourceKind::Raid => 8,
            SourceKind::Dungeon => 4,
            _ => return None,
        };
        Some(self.boss_order.or_else(|| place(&self.place)?.bosses).unwrap_or(usual_bosses))
    }
}
