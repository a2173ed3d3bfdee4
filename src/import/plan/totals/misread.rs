//! What a drop log left in the history when its running totals were once read as each row's own kills.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::import::total::Count;
use crate::journal::{DayRow, Event, EventRef, Kill, Reading, Subject, Witness};
use crate::model::{State, StoredLog, Target};
use crate::time::{DAY, Time};

#[derive(Default)]
pub(super) struct Misread {
    /// From when it was read as a table of kills.
    rows: HashMap<EventRef, Kill>,
    /// The readings from when it was read as a log by the day.
    days: BTreeSet<EventRef>,
}

impl Misread {
    /// Notes what one hunt's rows were taken for. If that was a log by the day, gives the drops that only it has.
    pub(super) fn find(
        &mut self,
        state: &State,
        reading: &Reading,
        rows: &[Count],
        is_first: bool,
    ) -> Option<Vec<Count>> {
        let target: &Target = state.target(reading.target).ok()?;
        if is_first {
            self.rows.extend(misread_rows(target, rows));
        }
        let days: Vec<EventRef> = misread_days(target, reading, rows);
        self.days.extend(&days);
        (!days.is_empty()).then(|| trimmed_drops(target, reading, rows))
    }

    /// A deleted row would go on hiding its kills from the log, so each is made a press, which goes for good.
    pub(super) fn remove(&self, events: &mut Vec<Event>) {
        events.extend(self.days.iter().copied().map(Event::Remove));
        for (record, row) in &self.rows {
            events.extend(Event::set(Subject::Record(*record), row, &Kill { witness: Witness::Key, ..*row }));
            events.push(Event::Remove(*record));
        }
    }
}

/// The batches that have the day and the count of a drop log's rows. One could be chance, and is not too many anyway.
fn misread_rows(target: &Target, rows: &[Count]) -> Vec<(EventRef, Kill)> {
    let stated: BTreeSet<(u64, Time)> = rows.iter().filter_map(|row| Some((row.kills, row.until?))).collect();
    let mut batches: Vec<(EventRef, Kill)> = Vec::new();
    for (record, kill) in target.dated_kills().filter(|(_, kill)| kill.witness >= Witness::Row && kill.count > 1) {
        let kills: u64 = kill.count.into();
        batches.extend(stated.range((kills, kill.at)..(kills, kill.at.plus(DAY))).next().map(|_| (record, kill)));
    }
    if batches.len() > 1 { batches } else { Vec::new() }
}

/// The readings in which the same table was a log by the day, if that added up the counts of these very rows.
fn misread_days(target: &Target, reading: &Reading, rows: &[Count]) -> Vec<EventRef> {
    let is_own = |log: &Reading| log.counter == reading.counter && log.names[0] == reading.names[0];
    let mut logs: Vec<StoredLog> = target.day_logs();
    logs.retain(|log| is_own(log.latest));
    if logs.is_empty() {
        return Vec::new();
    }
    let mut by_day: BTreeMap<(&str, Time), u64> = BTreeMap::new();
    for row in rows {
        let sum: &mut u64 = by_day.entry((&row.character, row.until.unwrap_or(Time::FIRST))).or_default();
        *sum = sum.saturating_add(row.kills);
    }
    let is_summed = |day: &DayRow| {
        by_day.range((&*day.character, day.span.0)..(&*day.character, day.span.1)).any(|(_, sum)| *sum == day.kills)
    };
    // The first day's own kills are a running total too.
    let was_summed = |log: &StoredLog| log.rows.values().skip(1).any(|stored| is_summed(stored.row));
    let mut readings: Vec<EventRef> = Vec::new();
    if logs.iter().any(was_summed) {
        for (event, marker) in target.markers() {
            readings.extend(matches!(marker, Event::Reading(old) if old.log.is_some() && is_own(old)).then_some(event));
        }
    }
    readings
}

/// The drops that such a log has for the hunt, from before the table's present rows.
fn trimmed_drops(target: &Target, reading: &Reading, rows: &[Count]) -> Vec<Count> {
    let logs: Vec<StoredLog> = target.item(reading.item).map(|hunt| target.day_logs_of(hunt)).unwrap_or_default();
    let own = logs.iter().filter(|log| log.latest.counter == reading.counter).flat_map(|log| log.rows.values());
    let mut drops: Vec<Count> = Vec::new();
    for day in own.map(|stored| stored.row).filter(|day| rows.iter().all(|row| row.until >= Some(day.span.1))) {
        let lowest: Option<u64> = rows.iter().filter(|row| row.character == day.character).map(|row| row.kills).min();
        for kills in day.drops.iter().map(|kills| lowest.unwrap_or(u64::MAX).min(*kills)) {
            drops.push(Count {
                character: day.character.clone(),
                kills,
                until: Some(day.span.1.plus(-1)),
                is_drop: true,
            });
        }
    }
    drops
}
