//! A log by the day, as all its copies together state it. A copy says nothing of the rows that it lacks.

use std::collections::BTreeMap;

use super::item::Item;
use super::target::{Marker, Target};
use crate::journal::{Counter, DayRow, Event, Holds, Id, Reading, RowKey, Stamp, add_missing};
use crate::time::Time;

/// One log's rows for one hunt.
pub(crate) struct StoredLog<'a> {
    pub latest: &'a Reading,
    pub stamp: Stamp,
    pub rows: BTreeMap<RowKey, StoredRow<'a>>,
    /// Empty if its kills could be anyone's.
    pub holds_for: Vec<Id>,
}

#[derive(Clone, Copy)]
pub(crate) struct StoredRow<'a> {
    pub row: &'a DayRow,
    /// When it first had that many kills. It holds no later one.
    pub(super) at: Time,
    pub holds: Holds,
}

impl<'a> StoredLog<'a> {
    /// One PC gives each counter its own name. So two of `counters` with one name are a file that two PCs imported.
    pub(super) fn all(markers: impl Iterator<Item = &'a Marker>, counters: &[Counter]) -> Vec<Self> {
        let name =
            |reading: &Reading| counters.iter().find(|known| known.id == reading.counter).map(|known| &known.name);
        let is_one_file = |one: &Reading, other: &Reading| {
            one.continues(other) || one.names[0] == other.names[0] && name(one).is_some() && name(one) == name(other)
        };
        let mut copies: Vec<(Stamp, &Reading)> = Vec::new();
        for marker in markers {
            match &marker.event {
                Event::Reading(reading) if reading.log.is_some() => copies.push((marker.stamp, reading)),
                _ => {}
            }
        }
        copies.sort_by_key(|(stamp, _)| *stamp);
        let mut logs: Vec<Self> = Vec::new();
        for (stamp, copy) in copies {
            let log: &mut Self = match logs.iter().position(|log| is_one_file(log.latest, copy)) {
                Some(known) => &mut logs[known],
                None => logs.push_mut(Self { latest: copy, stamp, rows: BTreeMap::new(), holds_for: Vec::new() }),
            };
            log.take_in(copy, stamp);
        }
        logs
    }

    fn take_in(&mut self, reading: &'a Reading, stamp: Stamp) {
        let Some(copy) = &reading.log else { return };
        let is_anyones: bool = copy.holds_for.is_empty() || self.holds_for.is_empty() && !self.rows.is_empty();
        match is_anyones {
            true => self.holds_for.clear(),
            false => add_missing(&mut self.holds_for, copy.holds_for.iter().copied()),
        }
        for row in &copy.rows {
            let new = StoredRow { row, at: reading.at, holds: reading.holds };
            let known: &mut StoredRow = self.rows.entry(row.key()).or_insert(new);
            // Two PCs can each import another copy, in either order.
            if row.kills >= known.row.kills || copy.is_corrected {
                known.at = if row.kills > known.row.kills { reading.at } else { known.at };
                known.row = row;
            }
        }
        (self.latest, self.stamp) = (reading, stamp);
    }
}

impl Target {
    /// Those of all its hunts.
    pub(crate) fn day_logs(&self) -> Vec<StoredLog<'_>> {
        StoredLog::all(self.markers.iter(), &[])
    }

    pub(crate) fn day_logs_of(&self, hunt: &Item) -> Vec<StoredLog<'_>> {
        StoredLog::all(self.markers.iter().filter(|marker| marker.event.item().is_some_and(|id| hunt.has_id(id))), &[])
    }
}
