//! Runs a target's timeline. A new kill and a full replay take the very same step.

use super::{Entry, Target};
use crate::ledger::event::Drop;
use crate::ledger::id::Stamp;
use crate::ledger::reading::Sources;
use crate::ledger::{Event, EventRef, Kill, Pace, Time, session};
use crate::odds::MAX_KILLS;

/// An item's streak once everything at one time has happened.
#[derive(Clone, Copy)]
pub(in crate::ledger) struct StreakStep {
    pub at: Option<Time>,
    pub streak: u64,
}

impl Target {
    /// Starts afresh on these entries.
    pub(in crate::ledger) fn walk(&mut self, mut entries: Vec<Entry>) {
        entries.sort_by_key(Entry::order);
        self.rewind();
        self.entries = entries;
        for index in 0..self.entries.len() {
            self.step(index);
        }
    }

    pub(in crate::ledger) fn add_entries(&mut self, mut arrivals: Vec<Entry>) {
        arrivals.sort_by_key(Entry::order);
        if arrivals.first().map(Entry::order) >= self.entries.last().map(Entry::order) {
            arrivals.into_iter().for_each(|entry| self.push(entry));
        } else {
            let mut entries = std::mem::take(&mut self.entries);
            entries.append(&mut arrivals);
            self.walk(entries);
        }
    }

    /// How one streak of an item grew: the streak that is running at `until` or, if a drop is to
    /// be left out, the streak around that drop.
    pub(in crate::ledger) fn streak_steps(
        &self,
        item: usize,
        until: Time,
        without: Option<EventRef>,
    ) -> Vec<StreakStep> {
        let mut rerun = Self { items: self.items.clone(), ..Self::new(self.spec.clone()) };
        rerun.rewind();
        let mut steps = vec![StreakStep { at: None, streak: rerun.items[item].streak }];
        let mut is_past_the_drop = false;
        for entry in self.entries.iter().take_while(|entry| entry.at() <= Some(until)) {
            if Some(entry.stamp.event) == without {
                is_past_the_drop = true;
                continue;
            }
            let drops_before = rerun.items[item].drops.len();
            rerun.push(entry.clone());
            if rerun.items[item].drops.len() > drops_before {
                if is_past_the_drop {
                    break;
                }
                steps.clear();
            }
            steps.pop_if(|step| step.at == entry.at());
            steps.push(StreakStep { at: entry.at(), streak: rerun.items[item].streak });
        }
        steps
    }

    fn rewind(&mut self) {
        self.kills = self.spec.start;
        self.farm_millis = 0;
        self.pace = Pace::default();
        self.sources = Sources::default();
        self.sessions.clear();
        self.markers.clear();
        self.kills_behind.clear();
        self.items.iter_mut().for_each(|item| item.rewind(self.spec.start));
    }

    fn push(&mut self, entry: Entry) {
        self.entries.push(entry);
        self.step(self.entries.len() - 1);
    }

    fn step(&mut self, index: usize) {
        let Entry { stamp, ref event, .. } = self.entries[index];
        if let Event::Kill(kill) = *event {
            return self.count_kill(index, stamp, kill);
        }
        self.markers.push(index);
        match event.clone() {
            Event::Drop(drop) => self.count_drop(index, stamp, *drop),
            Event::Adjust(adjust) => self.adjust(stamp, adjust.kills),
            Event::Reading(reading) => self.count_reading(stamp, &reading),
            Event::RateChange(change) => {
                if let Some(item) = self.item_index(change.item) {
                    let kills_since = self.kills_logged_after(item, stamp);
                    self.items[item].change_rule(change.rule, kills_since);
                }
            }
            _ => {}
        }
    }

    fn count_kill(&mut self, index: usize, stamp: Stamp, kill: Kill) {
        let kills = u64::from(kill.count);
        let idle_millis = self.idle_millis();
        let gap = session::add_kills(&mut self.sessions, kill.at, kills, idle_millis);
        if let Some(gap) = gap {
            self.pace.add(kills, gap);
        }
        let gap = gap.unwrap_or(0);
        // A gap is at most the cutoff, and that is at most a day.
        self.entries[index].gap_millis = gap as u32;
        self.gain(kills, gap);
        self.items.iter_mut().filter(|item| item.counts(stamp)).for_each(|item| item.gain(kills, gap));
        if kill.clock_behind {
            self.kills_behind.push(index);
        }
    }

    pub(in crate::ledger) fn gain(&mut self, kills: u64, farm_millis: i64) {
        self.kills = (self.kills + kills).min(MAX_KILLS);
        self.farm_millis = self.farm_millis.saturating_add(farm_millis);
    }

    fn adjust(&mut self, stamp: Stamp, change: i64) {
        self.kills = self.kills.saturating_add_signed(change).min(MAX_KILLS);
        for item in self.items.iter_mut().filter(|item| item.counts(stamp)) {
            match u64::try_from(change) {
                Ok(kills) => item.gain(kills, 0),
                Err(_) => item.lose(change.unsigned_abs()),
            }
        }
    }

    fn count_drop(&mut self, index: usize, stamp: Stamp, drop: Drop) {
        let Some(item) = self.item_index(drop.item) else { return };
        let carried = drop.back.saturating_add(self.kills_logged_after(item, stamp));
        let (kill, carried_millis) = self.kill_before(index, item, carried);
        let record = self.items[item].end_streak(carried, carried_millis);
        record.event = Some(stamp.event);
        record.kill = kill.filter(|_| record.kills > 0);
        if let Some(time) = record.time() {
            record.farm_millis.get_or_insert(0);
            if let Some(session) = session::begun_by(&self.sessions, time) {
                self.sessions[session].drops += 1;
            }
        }
    }

    /// Goes back over `skipped` of an item's kills from an entry. Gives the kill reached, if it
    /// has a date, and the farm time of those skipped.
    fn kill_before(&self, index: usize, item: usize, mut skipped: u64) -> (Option<(EventRef, Time)>, i64) {
        let mut skipped_millis: i64 = 0;
        for entry in self.entries[..index].iter().rev().filter(|entry| self.items[item].counts(entry.stamp)) {
            let kills = match &entry.event {
                Event::Kill(kill) => u64::from(kill.count),
                Event::Adjust(adjust) if adjust.kills < 0 => {
                    skipped = skipped.saturating_add(adjust.kills.unsigned_abs() * u64::from(skipped > 0));
                    0
                }
                Event::Adjust(adjust) => adjust.kills.unsigned_abs(),
                Event::Reading(_) => self.sources.kills_added_by(entry.stamp),
                _ => 0,
            };
            if skipped < kills {
                return (entry.kill().map(|(event, kill)| (event, kill.at)), skipped_millis);
            }
            skipped -= kills;
            skipped_millis += i64::from(entry.gap_millis);
        }
        (None, skipped_millis)
    }

    /// The kills so far that only a wrong clock has put ahead of the event with this stamp.
    fn kills_logged_after(&self, item: usize, stamp: Stamp) -> u64 {
        let behind = self.kills_behind.iter().map(|index| &self.entries[*index]);
        let later = behind.filter(|entry| entry.stamp > stamp && self.items[item].counts(entry.stamp));
        later.filter_map(Entry::kill).map(|(_, kill)| u64::from(kill.count)).sum()
    }
}
