//! A table of running totals, as all its copies together state it. A copy says nothing of the rows that it lacks.

use super::item::Item;
use super::state::State;
use super::target::Marker;
use crate::journal::{
    ByCharacter, CountRange, Counter, DropLog, DropRow, Event, Find, NameGroups, Reading, Slip, Stamp,
};
use crate::odds::MAX_KILLS;
use crate::time::{DAY, Time};

/// One table's counts and drops for one hunt.
#[derive(Clone, Default)]
pub(crate) struct RunningTotals {
    /// The time and the counts of each copy, in the order imported.
    pub copies: Vec<(Time, ByCharacter<CountRange>)>,
    pub drops: Vec<DropRow>,
    /// The drops that the latest copy has.
    pub listed: Vec<DropRow>,
    gone: Vec<(String, u64)>,
    /// Each character's two names, both ways round.
    other_names: Vec<[String; 2]>,
    pub shared: NameGroups,
}

/// A copy's reading, and whether that is the hunt's own.
type StoredCopy<'a> = (&'a Marker, &'a Reading, bool);

impl RunningTotals {
    fn of(copies: &[StoredCopy], shared: &NameGroups) -> Self {
        let mut totals = Self { shared: shared.clone(), ..Self::default() };
        for (_, reading, is_own) in copies {
            if let Some(copy) = &reading.drop_log {
                totals.take_in(reading.at, copy, *is_own);
            }
        }
        totals
    }

    /// Each character's highest count, with the time of the copy that first had it.
    pub(crate) fn highest(&self) -> ByCharacter<(Time, CountRange)> {
        let mut highest: ByCharacter<(Time, CountRange)> = ByCharacter::new();
        for (at, counts) in &self.copies {
            for (character, range) in counts {
                if highest.get(character).map_or(0, |(_, known)| known.last) < range.last {
                    highest.insert(character.clone(), (*at, *range));
                }
            }
        }
        highest
    }

    pub(crate) fn attempts(&self) -> u64 {
        sum(self.highest().values().map(|(_, range)| range.last))
    }

    pub(crate) fn finds(&self) -> Vec<Find> {
        let mut finds: Vec<Find> = Vec::new();
        for row in &self.drops {
            // The day after allows for late nights and time zones.
            let first: Time = row.previous.map_or(Time::FIRST, |previous| previous.plus(-DAY));
            let span: Option<(Time, Time)> = row.until.map(|until| (first, until.plus(DAY)));
            finds.push(Find { kills: 0, total: sum(row.counts.values().copied()), farm_millis: None, span });
        }
        Find::in_order(finds)
    }

    /// Of the counts that it knows a character to have had, the highest below this one.
    pub(crate) fn highest_below(&self, character: &str, limit: u64) -> u64 {
        let ranges = self.copies.iter().filter_map(|(_, counts)| counts.get(character));
        let at_drops = self.drops.iter().filter_map(|row| row.counts.get(character).copied());
        let known = ranges.flat_map(|range| [range.first, range.last]).chain(at_drops);
        known.filter(|count| *count < limit).max().unwrap_or(0)
    }

    /// Another hunt's copy gives only its counts.
    pub(crate) fn take_in(&mut self, at: Time, copy: &DropLog, is_own: bool) {
        let copy: &DropLog = &copy.with_shared_counts(&self.shared);
        let drops: &[DropRow] = if is_own { &copy.drops } else { &[] };
        for [old, new] in &copy.renamed {
            self.rename(old, new);
            if !old.is_empty() && !new.is_empty() {
                self.other_names.extend([[old.clone(), new.clone()], [new.clone(), old.clone()]]);
            }
        }
        // A PC that had not synced can import a copy from before a rename.
        for [other, own] in self.other_names.clone() {
            if copy.counts.contains_key(&own) && !copy.counts.contains_key(&other) {
                self.rename(&other, &own);
            }
        }
        if !copy.slips.is_empty() {
            self.correct(&copy.slips);
        }
        let highest: ByCharacter<(Time, CountRange)> = self.highest();
        let mut rows: Vec<DropRow> = Vec::new();
        for row in drops {
            // An older copy may still have what a later one has mended.
            let own_last: u64 = copy.counts.get(&row.character).map_or(0, |range| range.last);
            let is_older: bool = highest.get(&row.character).is_some_and(|(_, range)| range.last > own_last);
            if !is_older || !self.gone.contains(&row.key()) && !self.drops.iter().any(|known| known.is_same(row)) {
                rows.push(self.with_other_characters(row, copy, &highest));
            }
        }
        self.drops.retain(|known| !copy.gone.contains(&known.key()) && !rows.iter().any(|row| row.is_same(known)));
        self.drops.append(&mut rows);
        self.gone.extend_from_slice(&copy.gone);
        self.listed = drops.to_vec();
        self.copies.push((at, copy.counts.clone()));
    }

    /// Fills in the counts of the characters whose earlier rows the copy lacks.
    fn with_other_characters(
        &self,
        row: &DropRow,
        copy: &DropLog,
        highest: &ByCharacter<(Time, CountRange)>,
    ) -> DropRow {
        let known: Option<&DropRow> = self.drops.iter().find(|known| known.is_same(row));
        // With no dates, only the order of the imports says who played first.
        if let (Some(known), None) = (known, row.until) {
            return known.clone();
        }
        let is_new: bool = highest.get(&row.character).is_none_or(|(_, own)| own.last < row.kills());
        let mut row = DropRow { previous: row.previous.or(known.and_then(|known| known.previous)), ..row.clone() };
        for (character, (_, range)) in highest {
            let count: u64 = match (row.counts.get(character), known) {
                (count, _) if row.until.is_none() && is_new => count.map_or(range.last, |own| range.last.max(*own)),
                (Some(count), _) => *count,
                (None, Some(known)) => known.counts.get(character).copied().unwrap_or(0),
                (None, None) => {
                    self.highest_below(character, copy.counts.get(character).map_or(u64::MAX, |own| own.first))
                }
            };
            row.counts.insert(character.clone(), count);
        }
        row
    }

    /// Several characters can become one, as when their column is deleted.
    pub(crate) fn rename(&mut self, old: &str, new: &str) {
        for (_, counts) in &mut self.copies {
            if let Some(range) = counts.remove(old) {
                let own: &mut CountRange = counts.entry(new.to_owned()).or_default();
                *own = CountRange { first: sum([own.first, range.first]), last: sum([own.last, range.last]), ..range };
            }
        }
        for row in self.drops.iter_mut().chain(&mut self.listed) {
            if let Some(count) = row.counts.remove(old) {
                let own: &mut u64 = row.counts.entry(new.to_owned()).or_default();
                *own = sum([*own, count]);
            }
            if row.character == old {
                new.clone_into(&mut row.character);
            }
        }
    }

    fn correct(&mut self, slips: &[Slip]) {
        for slip in slips {
            for (_, counts) in self.copies.iter_mut().filter(|(at, _)| *at == slip.at) {
                let first: u64 = counts.get(&slip.character).map_or(slip.kills, |range| range.first.min(slip.kills));
                let until: Option<Time> =
                    counts.get(&slip.character).filter(|range| range.last == slip.kills).and_then(|range| range.until);
                counts.insert(slip.character.clone(), CountRange { first, last: slip.kills, until });
            }
        }
        for (at, _) in &mut self.copies {
            *at = slips.iter().filter(|slip| slip.at == *at).map(|slip| slip.until).fold(*at, Time::max);
        }
        let highest: ByCharacter<(Time, CountRange)> = self.highest();
        let last_of = |character: &str| highest.get(character).map_or(0, |(_, range)| range.last);
        self.gone.extend(self.drops.extract_if(.., |row| row.kills() > last_of(&row.character)).map(|row| row.key()));
        for (character, count) in self.drops.iter_mut().flat_map(|row| &mut row.counts) {
            *count = last_of(character).min(*count);
        }
    }
}

fn sum(counts: impl IntoIterator<Item = u64>) -> u64 {
    counts.into_iter().fold(0, u64::saturating_add).min(MAX_KILLS)
}

/// The copies that a reading goes on from, in the order imported. A table tells of an item only once it drops, so
/// those from before the hunt's first are another hunt's.
fn copies_of<'a>(reading: &Reading, markers: impl Iterator<Item = &'a Marker>) -> Vec<StoredCopy<'a>> {
    let mut copies: Vec<StoredCopy> = Vec::new();
    for marker in markers {
        if let Event::Reading(other) = &marker.event
            && other.drop_log.is_some()
            && (other.counter, &other.names[0]) == (reading.counter, &reading.names[0])
        {
            copies.push((marker, other, other.continues(reading)));
        }
    }
    copies.sort_by_key(|(marker, ..)| marker.stamp);
    let first: Option<Stamp> = copies.iter().find(|(.., is_own)| *is_own).map(|(marker, ..)| marker.stamp);
    let is_earlier =
        |stamp: Stamp| first.is_none_or(|own| stamp < own && stamp.event.transaction != own.event.transaction);
    copies.retain(|(marker, _, is_own)| *is_own || is_earlier(marker.stamp));
    copies.dedup_by_key(|(marker, ..)| marker.stamp.event.transaction);
    copies
}

/// What each copy of a reading's table would have said, had it been whole and right.
pub(super) fn whole_readings<'a>(
    reading: &Reading,
    markers: impl Iterator<Item = &'a Marker>,
    counters: &[Counter],
) -> Vec<(&'a Marker, Reading)> {
    let copies: Vec<StoredCopy> = copies_of(reading, markers);
    let counter: Option<&Counter> = counters.iter().find(|counter| counter.id == reading.counter);
    let totals = RunningTotals::of(&copies, &counter.and_then(|own| own.shared.clone()).unwrap_or_default());
    let all_finds: Vec<Find> = totals.finds();
    let mut by_time: Vec<_> = copies.iter().zip(&totals.copies).collect();
    by_time.sort_by_key(|(_, (at, _))| *at);
    let mut whole = DropLog::default();
    let mut readings: Vec<(&Marker, Reading)> = Vec::new();
    for ((marker, copy, _), (at, counts)) in by_time {
        for (character, range) in counts {
            let known: &mut CountRange = whole.counts.entry(character.clone()).or_default();
            known.last = known.last.max(range.last);
        }
        let attempts: u64 = sum(whole.counts.values().map(|range| range.last));
        let finds: Vec<Find> = all_finds.iter().copied().filter(|find| find.total <= attempts).collect();
        let streak: u64 = attempts - finds.last().map_or(0, |find| find.total);
        let drop_log: Option<DropLog> = Some(whole.clone());
        let restated = Reading { at: *at, attempts, streak, finds, drop_log, holds: copy.holds, ..reading.clone() };
        readings.push((marker, restated));
    }
    readings
}

impl State {
    /// What the earlier copies of a new reading's table say. Its hunt and its target may be new too.
    pub(crate) fn running_totals(&self, reading: &Reading, shared: &NameGroups) -> RunningTotals {
        let Ok(target) = self.target(reading.target) else { return RunningTotals::of(&[], shared) };
        let hunt: Option<&Item> = target.item(reading.item).ok();
        let others = hunt.iter().flat_map(|hunt| &hunt.links).filter(|link| link.target != target.id());
        let markers = others.flat_map(|link| &self.targets[link.index].markers);
        RunningTotals::of(&copies_of(reading, target.markers.iter().chain(markers)), shared)
    }
}
