//! What each old reading and each old correction added, worked out as formats 1 and 2 defined it.

use rustc_hash::FxHashMap;

use super::entities::{OldItem, OldTarget};
use super::paths::counter_id;
use super::shapes::{Adjust, OldItemReading, OldReading};
use crate::journal::{Amount, Change, Counter, DropEvent, Holds, Id, Kill, Reading, add_missing, name_key};
use crate::odds::MAX_KILLS;
use crate::time::Time;

/// One old target's counts, as its timeline runs. A `place` is one in the list of facts.
pub(super) struct Timeline<'a> {
    target: &'a OldTarget,
    tallies: Vec<Tally<'a>>,
    /// By the counter, the part, and the source's name for the target.
    credits: FxHashMap<(Id, String, String), Credit>,
    /// Two PCs could each know one file by a path of their own.
    counter_of_source: FxHashMap<Id, Id>,
    counter_of_hash: FxHashMap<String, Id>,
}

struct Tally<'a> {
    item: &'a OldItem,
    kills: u64,
    streak: u64,
    /// For each drop, whether the player logged it.
    drops: Vec<bool>,
    changes: Vec<Change>,
}

#[derive(Default)]
struct Credit {
    kills: u64,
    farm_millis: u64,
    /// The kills of the last reading that added time.
    paced_kills: u64,
    until: Option<Time>,
    /// By the item's index.
    items: FxHashMap<usize, ItemCredit>,
}

#[derive(Clone, Copy, Default)]
struct ItemCredit {
    kills: u64,
    finds: usize,
    /// How many drops the item had by then, from anywhere.
    drops: usize,
}

impl<'a> Timeline<'a> {
    pub(super) fn new(target: &'a OldTarget) -> Self {
        let mut tallies: Vec<Tally> = Vec::new();
        for item in target.items.iter().filter(|item| !item.spec.deleted) {
            let kills = item.spec.start.unwrap_or(target.spec.start);
            tallies.push(Tally { item, kills, streak: kills, drops: Vec::new(), changes: Vec::new() });
        }
        let (credits, counter_of_source, counter_of_hash) = Default::default();
        Self { target, tallies, credits, counter_of_source, counter_of_hash }
    }

    pub(super) fn kill(&mut self, kill: &Kill, place: usize) {
        for tally in
            self.tallies.iter_mut().filter(|tally| tally.counts(place) && tally.item.spec.drops_on(kill.difficulty))
        {
            tally.add(kill.count.into());
        }
    }

    pub(super) fn drop(&mut self, drop: &DropEvent) {
        if let Some(tally) = self.tallies.iter_mut().find(|tally| tally.item.ids.contains(&drop.item)) {
            tally.streak = tally.streak.min(drop.back);
            tally.drops.push(true);
        }
    }

    pub(super) fn adjust(&mut self, adjust: Adjust, place: usize) -> Amount {
        let kills = adjust.kills.unsigned_abs();
        for tally in self.tallies.iter_mut().filter(|tally| tally.counts(place)) {
            tally.change(if adjust.kills < 0 { Change::Lose(kills) } else { Change::Gain { kills, millis: 0 } });
        }
        // What a total added may be kills that a file brings later.
        Amount { holds: Holds::Everything, ..self.amount(adjust.at, adjust.kills) }
    }

    fn amount(&mut self, at: Time, kills: i64) -> Amount {
        let hunts = self.tallies.iter_mut().map(|tally| (tally.item.spec.id, std::mem::take(&mut tally.changes)));
        Amount {
            target: self.target.spec.id,
            at,
            kills,
            farm_millis: 0,
            paced: (0, 0),
            hunts: hunts.filter(|(_, changes)| !changes.is_empty()).collect(),
            counter: None,
            span: (Time::FIRST, at),
            holds: Holds::Nothing,
        }
    }

    /// Gives what it adds, and the baselines from which later readings of its counter go on.
    pub(super) fn read(
        &mut self,
        old: &OldReading,
        place: usize,
        counters: &mut Vec<Counter>,
    ) -> (Amount, Vec<Reading>) {
        let counter = self.counter_of(old, counters);
        let credit = self.credits.entry((counter, old.part.clone(), name_key(&old.name))).or_default();
        let (all, all_millis) =
            (old.kills.saturating_sub(credit.kills), old.farm_millis.saturating_sub(credit.farm_millis));
        // Dated kills have their own farm time.
        let dated = old.dated.min(all);
        let millis = all_millis as i64 - (u128::from(all_millis) * u128::from(dated) / u128::from(all.max(1))) as i64;
        (credit.kills, credit.farm_millis) = (credit.kills + all, credit.farm_millis + all_millis);
        credit.paced_kills += dated;

        let until = old.written.unwrap_or(old.at);
        let mut baselines: Vec<Reading> = Vec::new();
        for (index, tally) in self.tallies.iter_mut().enumerate() {
            let read = old.items.iter().find(|read| tally.item.ids.contains(&read.item));
            // An item that was added later has not counted them all.
            let own_dated = dated.min(tally.kills);
            let credited = match (read, credit.items.get(&index).copied()) {
                (Some(read), before) if own_dated > 0 => tally.credit_around_dated(read, before, own_dated, millis),
                (Some(read), None) => tally.credit_first(read, millis),
                (Some(read), Some(before)) => tally.credit_increase(read, before, millis),
                (None, before) if tally.counts(place) => {
                    tally.gain(all - dated, millis);
                    let before = before.unwrap_or_default();
                    ItemCredit { kills: before.kills + all - dated + own_dated, ..before }
                }
                (None, _) => continue,
            };
            credit.items.insert(index, ItemCredit { drops: tally.drops.len(), ..credited });
            baselines.push(Reading {
                counter,
                target: self.target.spec.id,
                item: tally.item.spec.id,
                at: until,
                part: old.part.clone(),
                names: [old.name.clone(), read.map(|read| read.name.clone()).unwrap_or_default()],
                attempts: if read.is_some() { credited.kills } else { credit.kills }.min(MAX_KILLS),
                streak: 0,
                days: Vec::new(),
                finds: read.map(|read| read.finds.clone()).unwrap_or_default(),
                farm_millis: credit.farm_millis,
                paced: old.paced,
                holds: Holds::Nothing,
                lags: false,
                is_baseline: true,
                log: None,
                drop_log: None,
            });
        }

        // A time that is filled in later covers the kills that were read without it.
        let mut paced = (0, 0);
        if old.paced && millis > 0 {
            paced = (credit.kills - std::mem::replace(&mut credit.paced_kills, credit.kills), millis);
        }
        let span = (credit.until.replace(until).unwrap_or(Time::FIRST), until);
        let holds = if tool_of(old) == "target_table" { Holds::Counts } else { Holds::Everything };
        let amount = self.amount(old.at, (all - dated) as i64);
        (Amount { farm_millis: millis, paced, counter: Some((counter, old.kills)), span, holds, ..amount }, baselines)
    }

    fn counter_of(&mut self, old: &OldReading, counters: &mut Vec<Counter>) -> Id {
        let (source, name) = counter_id(&old.source);
        let by_content = self.counter_of_hash.get(&old.hash).filter(|_| !old.named);
        let id = by_content.or(self.counter_of_source.get(&source)).copied().unwrap_or(source);
        self.counter_of_source.entry(source).or_insert(id);
        self.counter_of_hash.entry(old.hash.clone()).or_insert(id);
        if counters.iter().all(|counter| counter.id != id) {
            let (name, tool) = (name.to_owned(), tool_of(old).to_owned());
            counters.push(Counter::new(id, name, tool));
        }
        for counter in counters.iter_mut().filter(|counter| counter.id == id) {
            add_missing(&mut counter.marks, [source, Id::of(&["content", &old.hash])]);
        }
        id
    }
}

/// An old reading does not name its format. Only Rarity's has a part and no pace, and only a table's has no date.
fn tool_of(old: &OldReading) -> &'static str {
    if !old.paced {
        "rarity"
    } else if old.written.is_some() || counter_id(&old.source).1.ends_with(".lua") {
        "bunnyhunter"
    } else {
        "target_table"
    }
}

impl Tally<'_> {
    fn counts(&self, place: usize) -> bool {
        self.item.spec.start.is_none() || place > self.item.added
    }

    fn add(&mut self, kills: u64) {
        (self.kills, self.streak) = ((self.kills + kills).min(MAX_KILLS), (self.streak + kills).min(MAX_KILLS));
    }

    fn gain(&mut self, kills: u64, millis: i64) {
        self.change(Change::Gain { kills, millis });
    }

    fn change(&mut self, change: Change) {
        match change {
            Change::Gain { kills, .. } => self.add(kills),
            Change::Lose(kills) => {
                (self.kills, self.streak) = (self.kills.saturating_sub(kills), self.streak.saturating_sub(kills))
            }
            Change::Past(kills) => self.kills = (self.kills + kills).min(MAX_KILLS),
            Change::PastDrop { .. } => self.drops.push(false),
            Change::Drop { carried } => {
                self.streak = self.streak.min(carried);
                self.drops.push(false);
            }
        }
        self.changes.push(change);
    }

    /// A source's past drops keep their own streaks; only its open streak joins the item's.
    fn credit_first(&mut self, read: &OldItemReading, mut millis: i64) -> ItemCredit {
        for find in &read.finds {
            let find_millis = find.farm_millis.map(|millis| millis as i64);
            self.change(Change::PastDrop { kills: find.kills, millis: find_millis });
            millis = (millis - find_millis.unwrap_or(0)).max(0);
        }
        self.change(Change::Past(read.kills.saturating_sub(read.streak)));
        self.gain(read.streak, millis);
        ItemCredit { kills: read.kills, finds: read.finds.len(), drops: 0 }
    }

    /// Plays out what the source has seen since: kills up to each new drop, then the rest.
    fn credit_increase(&mut self, read: &OldItemReading, before: ItemCredit, millis: i64) -> ItemCredit {
        let total = read.kills.max(before.kills);
        let millis_per_kill = millis as f64 / (total - before.kills).max(1) as f64;
        let mut credited = before.kills;
        for find in read.finds.iter().skip(before.finds).map(Some).chain([None]) {
            let gained = find.map_or(total, |find| find.total).clamp(credited, total) - credited;
            self.gain(gained, (gained as f64 * millis_per_kill) as i64);
            credited += gained;
            let is_logged_by_hand = self.streak == 0 && self.drops.last() == Some(&true);
            if find.is_some_and(|find| !is_logged_by_hand || find.kills == 0) {
                self.change(Change::Drop { carried: 0 });
            }
        }
        ItemCredit { kills: total, finds: read.finds.len().max(before.finds), drops: 0 }
    }

    /// The item has `dated` of the source's new kills already, and perhaps their drops. They are taken to be the
    /// source's latest, except that a drop logged by hand stands for the source's next one.
    fn credit_around_dated(
        &mut self,
        read: &OldItemReading,
        before: Option<ItemCredit>,
        dated: u64,
        millis: i64,
    ) -> ItemCredit {
        let earlier = before.unwrap_or_default();
        let total = read.kills.max(earlier.kills);
        let undated = total.saturating_sub(dated).max(earlier.kills);
        let by_hand = self.drops.iter().skip(earlier.drops).filter(|is_by_hand| **is_by_hand).count();
        // Of a first reading, the finds before the dated kills are streaks of their own.
        let past = if before.is_none() { read.finds.partition_point(|find| find.total <= undated) } else { 0 };
        for find in &read.finds[..past] {
            self.change(Change::PastDrop { kills: find.kills, millis: find.farm_millis.map(|millis| millis as i64) });
        }
        let finds = &read.finds[past.max(earlier.finds).min(read.finds.len())..];
        let spent = read.finds[..past].last().map_or(earlier.kills, |find| find.total);
        let mut open = if before.is_none() && finds.is_empty() {
            read.streak.saturating_sub(dated)
        } else {
            undated.saturating_sub(spent)
        };
        // Where a drop logged by hand has ended the streak, the source knows how long the present one is.
        if by_hand > 0 && !finds.is_empty() {
            open = open.min(read.streak.saturating_sub(self.streak));
        }
        self.change(Change::Past((undated - earlier.kills).saturating_sub(open)));
        self.gain(open, millis);
        for find in finds.iter().skip(by_hand) {
            self.change(Change::Drop { carried: total.saturating_sub(find.total) });
        }
        ItemCredit { kills: total, finds: read.finds.len().max(earlier.finds), drops: 0 }
    }
}
