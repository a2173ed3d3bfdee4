//! Totals from another tool: "this source said 4,200". Only increases count.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::event::check_count;
use super::id::Stamp;
use super::spec::is_default;
use super::{Event, Id, Item, Refusal, Target, Time, name_key};
use crate::odds::MAX_KILLS;

/// About 30,000 years.
const MAX_FARM_MILLIS: u64 = 1_000_000_000_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reading {
    pub target: Id,
    /// When it was imported.
    pub at: Time,
    pub source: String,
    /// Of the file's content. Readings with one hash are of one source, whatever they call it.
    pub hash: String,
    /// The player named the source, which overrules the hash.
    #[serde(default, skip_serializing_if = "is_default")]
    pub named: bool,
    /// Tells apart the counts that one file keeps of one target: a save's profiles.
    #[serde(default, skip_serializing_if = "is_default")]
    pub part: String,
    /// What the source calls the target, so that a later reading finds it after a rename.
    pub name: String,
    pub kills: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub farm_millis: u64,
    /// Whether the time covers all the kills, and so tells the pace.
    #[serde(default, skip_serializing_if = "is_default")]
    pub paced: bool,
    /// The target's other items gain what the target gains.
    #[serde(default, skip_serializing_if = "is_default")]
    pub items: Vec<ItemReading>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ItemReading {
    pub item: Id,
    /// What the source calls the item.
    pub name: String,
    pub kills: u64,
    pub streak: u64,
    /// Oldest first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub finds: Vec<Find>,
}

/// A drop that another tool recorded.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Find {
    /// The streak that it ended.
    pub kills: u64,
    /// The source's lifetime count at that moment.
    pub total: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub farm_millis: Option<u64>,
}

impl Reading {
    pub(super) fn check(&self) -> Result<(), Refusal> {
        let finds = || self.items.iter().flat_map(|item| &item.finds);
        let of_items = self.items.iter().flat_map(|item| [item.kills, item.streak]);
        of_items
            .chain(finds().flat_map(|find| [find.kills, find.total]))
            .chain([self.kills])
            .try_for_each(check_count)?;
        let mut times = finds().filter_map(|find| find.farm_millis).chain([self.farm_millis]);
        times.try_for_each(|millis| Refusal::unless_within("a farm time in milliseconds", millis, 0, MAX_FARM_MILLIS))
    }
}

/// What each source has been credited with so far, on one target.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Sources {
    /// By the source's first name, the part, and the source's name for the target.
    credits: HashMap<[String; 3], Credit>,
    /// Two PCs can each know one file by a path of their own.
    first_names: HashMap<String, String>,
    name_of_hash: HashMap<String, String>,
    kills_added: HashMap<Stamp, u64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Credit {
    kills: u64,
    farm_millis: u64,
    /// The kills of the last reading that added time.
    paced_kills: u64,
    /// By the item's index.
    items: HashMap<usize, ItemCredit>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct ItemCredit {
    kills: u64,
    finds: usize,
}

impl Sources {
    pub(super) fn kills_added_by(&self, reading: Stamp) -> u64 {
        self.kills_added.get(&reading).copied().unwrap_or(0)
    }

    fn first_name<'a>(&'a self, reading: &'a Reading) -> &'a String {
        let by_content = self.name_of_hash.get(&reading.hash).filter(|_| !reading.named);
        by_content.or_else(|| self.first_names.get(&reading.source)).unwrap_or(&reading.source)
    }

    fn key(&self, reading: &Reading) -> [String; 3] {
        [self.first_name(reading).clone(), reading.part.clone(), name_key(&reading.name)]
    }

    fn credit_of(&mut self, reading: &Reading) -> &mut Credit {
        let name = self.first_name(reading).clone();
        self.first_names.entry(reading.source.clone()).or_insert_with(|| name.clone());
        self.name_of_hash.entry(reading.hash.clone()).or_insert(name);
        self.credits.entry(self.key(reading)).or_default()
    }
}

/// What a reading holds beyond the earlier ones of its source.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Increase {
    /// The target's, or the item's that gains most.
    pub kills: u64,
    pub farm_millis: u64,
    pub drops: u64,
}

impl Reading {
    /// `target` is `None` if it is yet to be added.
    pub(crate) fn increase(&self, target: Option<&Target>) -> Increase {
        let credit = target.and_then(|target| target.sources.credits.get(&target.sources.key(self)));
        let mut increase = Increase {
            kills: self.kills.saturating_sub(credit.map_or(0, |credit| credit.kills)),
            farm_millis: self.farm_millis.saturating_sub(credit.map_or(0, |credit| credit.farm_millis)),
            drops: 0,
        };
        for read in &self.items {
            let before = target.and_then(|target| credit?.items.get(&target.item_index(read.item)?));
            increase.kills = increase.kills.max(read.kills.saturating_sub(before.map_or(0, |before| before.kills)));
            increase.drops += read.finds.len().saturating_sub(before.map_or(0, |before| before.finds)) as u64;
        }
        increase
    }
}

impl Target {
    /// Whether an imported kill has been counted, even if it was deleted since.
    pub(crate) fn has_origin(&self, origin: Id) -> bool {
        self.origins.contains(&origin)
    }

    /// Oldest first.
    pub(crate) fn readings(&self) -> impl DoubleEndedIterator<Item = &Reading> {
        self.markers().filter_map(|(_, marker)| match marker {
            Event::Reading(reading) => Some(&**reading),
            _ => None,
        })
    }

    pub(super) fn count_reading(&mut self, stamp: Stamp, reading: &Reading) {
        let credit = self.sources.credit_of(reading);
        let kills = reading.kills.saturating_sub(credit.kills);
        let millis = reading.farm_millis.saturating_sub(credit.farm_millis);
        credit.kills += kills;
        credit.farm_millis += millis;
        let millis = millis as i64;

        for (index, item) in self.items.iter_mut().enumerate() {
            let read = reading.items.iter().find(|read| item.ids.contains(&read.item));
            let credited = match (read, credit.items.get(&index).copied()) {
                (Some(read), None) => credit_first(item, read, millis),
                (Some(read), Some(before)) => credit_increase(item, read, before, millis),
                (None, before) if item.counts(stamp) => {
                    item.gain(kills, millis);
                    let before = before.unwrap_or(ItemCredit { kills: 0, finds: 0 });
                    ItemCredit { kills: before.kills + kills, ..before }
                }
                (None, _) => continue,
            };
            credit.items.insert(index, credited);
        }

        // A time that is filled in later covers the kills that were read without it.
        if reading.paced && millis > 0 {
            self.pace.add(credit.kills - credit.paced_kills, millis);
            credit.paced_kills = credit.kills;
        }
        self.sources.kills_added.insert(stamp, kills);
        self.gain(kills, millis);
    }
}

/// A source's past drops keep their own streaks; only its open streak joins the item's.
fn credit_first(item: &mut Item, read: &ItemReading, mut millis: i64) -> ItemCredit {
    for find in &read.finds {
        let find_millis = find.farm_millis.map(|millis| millis as i64);
        item.add_past_drop(find.kills, find_millis);
        millis = (millis - find_millis.unwrap_or(0)).max(0);
    }
    item.kills = (item.kills + read.kills.saturating_sub(read.streak)).min(MAX_KILLS);
    item.gain(read.streak, millis);
    ItemCredit { kills: read.kills, finds: read.finds.len() }
}

/// Plays out what the source has seen since: kills up to each new drop, then the rest.
fn credit_increase(item: &mut Item, read: &ItemReading, before: ItemCredit, millis: i64) -> ItemCredit {
    let total = read.kills.max(before.kills);
    let millis_per_kill = millis as f64 / (total - before.kills).max(1) as f64;
    let mut credited = before.kills;
    let mut advance_to = |item: &mut Item, kills: u64| {
        let gained = kills.clamp(credited, total) - credited;
        item.gain(gained, (gained as f64 * millis_per_kill) as i64);
        credited += gained;
    };
    for find in read.finds.iter().skip(before.finds) {
        advance_to(item, find.total);
        let is_logged_by_hand = item.streak == 0 && item.drops.last().is_some_and(|drop| drop.event.is_some());
        if !is_logged_by_hand || find.kills == 0 {
            item.end_streak(0, 0);
        }
    }
    advance_to(item, total);
    ItemCredit { kills: total, finds: read.finds.len().max(before.finds) }
}
