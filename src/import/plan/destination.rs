//! Which hunt each total of a file is about.

use std::collections::{HashMap, HashSet};

use crate::catalogue::{self, Hunts};
use crate::import::total::Total;
use crate::journal::{Reading, loose_key};
use crate::model::{Item, State, Target};

/// How alike two spellings of one name are at least, from 0 to 1.
const SIMILAR: f64 = 0.85;

type Read<'a> = (&'a Target, &'a Reading);

pub(super) struct Destinations<'a> {
    state: &'a State,
    /// Where the counter's totals went before, by its names for the target and the item.
    earlier: HashMap<[String; 2], Read<'a>>,
    /// Those whose names the file no longer has.
    gone: Vec<Read<'a>>,
    hunts: Hunts<'a>,
    /// The import links, so a hunt that only has an item's name is as good as linked.
    links: bool,
}

pub(super) fn keys_of(total: &Total) -> [String; 2] {
    [&*total.target, total.item_name()].map(loose_key)
}

pub(super) fn keys_in(reading: &Reading) -> [String; 2] {
    reading.names.each_ref().map(|name| loose_key(name))
}

impl<'a> Destinations<'a> {
    pub(super) fn new(state: &'a State, readings: &[Read<'a>], totals: &[Total], links: bool) -> Self {
        let present: HashSet<[String; 2]> = totals.iter().map(keys_of).collect();
        let earlier = readings.iter().map(|read| (keys_in(read.1), *read)).collect();
        let gone = readings.iter().copied().filter(|(_, reading)| !present.contains(&keys_in(reading))).collect();
        Self { state, earlier, gone, hunts: Hunts::new(state), links }
    }

    /// `None` for a new hunt.
    pub(super) fn hunt(&self, total: &Total) -> Option<(&'a Target, &'a Item)> {
        let hunt_in = |(target, reading): Read<'a>| Some((target, target.item(reading.item).ok()?));
        let named = self.state.find_target(&total.target);
        let by_its_names = || {
            let key = loose_key(total.item_name());
            Some((named?, named?.items.iter().find(|item| loose_key(item.name()) == key)?))
        };
        let as_a_target = || named.filter(|_| total.item.is_none()).map(|target| (target, target.lead_item(None)));
        let is_a_row: bool = total.paced || total.is_a_log;
        let by_its_item_alone = || self.state.hunt_named(&total.target).filter(|_| is_a_row && total.item.is_none());
        (self.earlier.get(&keys_of(total)).copied().and_then(hunt_in))
            .or_else(by_its_names)
            .or_else(|| self.under_another_target(total).and_then(hunt_in))
            .or_else(|| self.in_the_catalogue(total))
            .or_else(as_a_target)
            .or_else(by_its_item_alone)
            .or_else(|| self.renamed(total).and_then(hunt_in))
    }

    /// A table that listed "Drake" alone may later list it under "Onyxia", or under a boss that it has renamed.
    fn under_another_target(&self, total: &Total) -> Option<Read<'a>> {
        let key = loose_key(total.item_name());
        let mut same_item = self.gone.iter().filter(|(_, reading)| loose_key(&reading.names[1]) == key);
        let first = *same_item.next()?;
        let is_the_only = same_item.all(|(_, other)| other.item == first.1.item);
        let is_regrouped = total.item.is_none() || loose_key(&first.1.names[0]) == key;
        // A boss that the table had already is no new name for another.
        let is_a_new_boss: bool =
            !total.is_a_log || self.earlier.keys().all(|[boss, _]| *boss != loose_key(&total.target));
        (is_the_only && (is_regrouped || is_a_new_boss && total.kills >= first.1.attempts)).then_some(first)
    }

    fn in_the_catalogue(&self, total: &Total) -> Option<(&'a Target, &'a Item)> {
        let hunts = self.hunts.of(catalogue::item_named(total.item_name())?[0].item_id);
        hunts.iter().copied().find(|(_, item)| self.links || item.spec.catalogue_id.is_some())
    }

    /// A row that has gone, with a name like this one's and no more kills.
    fn renamed(&self, total: &Total) -> Option<Read<'a>> {
        let new = loose_key(&total.target);
        self.gone.iter().copied().find(|(_, reading)| {
            let [old, old_item] = keys_in(reading);
            let is_similar = new.contains(&old) || old.contains(&new) || strsim::jaro_winkler(&old, &new) >= SIMILAR;
            total.item.is_none() && total.paced && old == old_item && total.kills >= reading.attempts && is_similar
        })
    }
}
