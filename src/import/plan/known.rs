//! What the stored counters have read so far.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;

use crate::journal::{Counter, Id, Reading, loose_key};
use crate::model::{Item, State, Target};

/// An item's name, and a day on which it has attempts.
pub(super) type Days = BTreeSet<(String, NaiveDate)>;

/// A counter with the last reading of each of its running counts.
pub(super) struct Known<'a> {
    pub counter: &'a Counter,
    pub readings: Vec<(&'a Target, &'a Reading)>,
    /// The attempts of each item on each day, in each part. A reading holds only the days that have grown.
    pub attempts_by_day: BTreeMap<(&'a str, NaiveDate, &'a str), u64>,
}

pub(super) fn known_counters(state: &State) -> Vec<Known<'_>> {
    let mut last: BTreeMap<(Id, Id, &str, &str), (&Target, &Reading)> = BTreeMap::new();
    let mut days: BTreeMap<Id, BTreeMap<(&str, NaiveDate, &str), u64>> = BTreeMap::new();
    for target in state.targets() {
        // A table's days are its target's, whichever items it names.
        for log in target.day_logs() {
            let rows = log.rows.values().map(|stored| stored.row).filter(|row| row.kills > 0);
            let by_day = rows.map(|row| ((&*log.latest.names[0], row.day, &*row.character), row.kills));
            days.entry(log.latest.counter).or_default().extend(by_day);
        }
        for reading in target.readings() {
            for (day, attempts) in &reading.days {
                let known = days.entry(reading.counter).or_default().entry((&reading.names[1], *day, &reading.part));
                known.and_modify(|known| *known = (*known).max(*attempts)).or_insert(*attempts);
            }
            let kept = last
                .entry((reading.counter, reading.item, &reading.part, &reading.names[0]))
                .or_insert((target, reading));
            if reading.attempts >= kept.1.attempts {
                *kept = (target, reading);
            }
        }
    }
    let mut known: Vec<Known> = Vec::new();
    for counter in state.counters() {
        known.push(Known {
            counter,
            readings: Vec::new(),
            attempts_by_day: days.remove(&counter.id).unwrap_or_default(),
        });
    }
    for (target, reading) in last.into_values() {
        if let Some(known) = known.iter_mut().find(|known| known.counter.id == reading.counter) {
            known.readings.push((target, reading));
        }
    }
    known
}

/// What another table has among its marks once it is one with this counter.
pub(super) fn joined_mark(counter: Id) -> Id {
    Id::of(&["joined", &counter.to_string()])
}

impl<'a> Known<'a> {
    pub(super) fn joined_mark(&self) -> Id {
        joined_mark(self.counter.id)
    }

    pub(super) fn counts(&self, hunt: &Item) -> bool {
        self.readings.iter().any(|(_, reading)| hunt.has_id(reading.item) && reading.attempts > 0)
    }

    /// Tables that the player has said are one go on with each other's hunts.
    pub(super) fn take_in_joined(&mut self, others: &[Known<'a>], new_marks: &[Id]) {
        for other in others {
            let mark: Id = other.joined_mark();
            if new_marks.contains(&mark) || self.has_mark(mark) || other.has_mark(self.joined_mark()) {
                let mut readings = other.readings.clone();
                readings.retain(|(target, reading)| target.item(reading.item).is_ok_and(|hunt| !self.counts(hunt)));
                self.readings.extend(readings);
            }
        }
    }

    pub(super) fn has_mark(&self, mark: Id) -> bool {
        self.counter.id == mark || self.counter.marks.contains(&mark)
    }

    pub(super) fn days(&self) -> Days {
        self.attempts_by_day.keys().map(|(item, day, _)| (loose_key(item), *day)).collect()
    }
}
