//! A table of running totals, as all its copies together state it. For each character, a copy has the last word from
//! its first row on, and says nothing of the rows before that.

use super::item::Item;
use super::state::State;
use super::target::Marker;
use crate::journal::{ByCharacter, CountRange, DropLog, DropRow, Event, Find, Reading, Slip, Stamp};
use crate::odds::MAX_KILLS;
use crate::time::Time;

/// One table's counts and drops for one hunt.
#[derive(Clone, Default)]
pub(crate) struct RunningTotals {
    /// The time and the counts of each copy, in the order imported.
    pub copies: Vec<(Time, ByCharacter<CountRange>)>,
    pub drops: Vec<DropRow>,
}

/// A copy's reading, and whether that is the hunt's own.
type Copy<'a> = (&'a Marker, &'a Reading, bool);

impl RunningTotals {
    fn of(copies: &[Copy]) -> Self {
        let mut totals = Self::default();
        for (_, reading, is_own) in copies {
            if let Some(copy) = &reading.drop_log {
                totals.take_in(reading.at, copy, if *is_own { &copy.drops } else { &[] });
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
        let totals = self.drops.iter().map(|row| sum(row.counts.values().copied()));
        Find::in_order(totals.map(|total| Find { kills: 0, total, farm_millis: None }).collect())
    }

    /// Of the counts that it knows a character to have had, the highest below this one.
    pub(crate) fn highest_below(&self, character: &str, limit: u64) -> u64 {
        let ranges = self.copies.iter().filter_map(|(_, counts)| counts.get(character));
        let at_drops = self.drops.iter().filter_map(|row| row.counts.get(character).copied());
        let known = ranges.flat_map(|range| [range.first, range.last]).chain(at_drops);
        known.filter(|count| *count < limit).max().unwrap_or(0)
    }

    pub(crate) fn take_in(&mut self, at: Time, copy: &DropLog, drops: &[DropRow]) {
        for [old, new] in &copy.renamed {
            self.rename(old, new);
        }
        if !copy.slips.is_empty() {
            self.correct(&copy.slips);
        }
        let highest: ByCharacter<(Time, CountRange)> = self.highest();
        let last_of = |character: &str| highest.get(character).map_or(0, |(_, range)| range.last);
        // An older copy may still have what a later one has mended.
        let restates = |character: &str| copy.counts.get(character).filter(|range| range.last >= last_of(character));
        let mut rows: Vec<DropRow> = Vec::new();
        for known in &self.drops {
            let is_restated: bool = restates(&known.character)
                .is_some_and(|range| known.kills() >= range.first || self.has_moved_up(known, range.first, drops));
            if !is_restated {
                rows.push(known.clone());
            }
        }
        for row in drops {
            let is_known: bool = rows.iter().any(|known| is_the_same(known, row));
            let is_before_the_known: bool = self.highest_below(&row.character, row.kills() + 1) == 0;
            if restates(&row.character).is_some() || is_before_the_known && !is_known {
                rows.push(self.with_other_characters(row, copy, &highest));
            }
        }
        self.drops = rows;
        self.copies.push((at, copy.counts.clone()));
    }

    /// Whether a drop below a copy's first row is that row, whose count has been raised.
    fn has_moved_up(&self, known: &DropRow, first: u64, drops: &[DropRow]) -> bool {
        let is_first = |row: &&DropRow| row.character == known.character && row.kills() == first;
        let Some(row) = drops.iter().find(is_first) else { return false };
        let previous: Option<&CountRange> = self.copies.iter().rev().find_map(|(_, own)| own.get(&row.character));
        previous.is_some_and(|previous| {
            previous.first == known.kills()
                && if row.until.is_some() { row.until == known.until } else { first < previous.last }
        }) && !self.drops.iter().any(|other| is_the_same(other, row))
    }

    /// Fills in the counts of the characters whose earlier rows the copy lacks.
    fn with_other_characters(
        &self,
        row: &DropRow,
        copy: &DropLog,
        highest: &ByCharacter<(Time, CountRange)>,
    ) -> DropRow {
        let known: Option<&DropRow> = self.drops.iter().find(|known| is_the_same(known, row));
        // With no dates, only the order of the imports says who played first.
        if let (Some(known), None) = (known, row.until) {
            return known.clone();
        }
        let is_new: bool = highest.get(&row.character).is_none_or(|(_, own)| own.last < row.kills());
        let mut row: DropRow = row.clone();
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
        for row in &mut self.drops {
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
                if let Some(range) = counts.get_mut(&slip.character).filter(|range| range.last > slip.kills) {
                    *range = CountRange { first: range.first.min(slip.kills), last: slip.kills, until: None };
                }
            }
        }
        for (at, _) in &mut self.copies {
            *at = slips.iter().filter(|slip| slip.at == *at).map(|slip| slip.until).fold(*at, Time::max);
        }
        let highest: ByCharacter<(Time, CountRange)> = self.highest();
        let last_of = |character: &str| highest.get(character).map_or(0, |(_, range)| range.last);
        self.drops.retain(|row| row.kills() <= last_of(&row.character));
        for (character, count) in self.drops.iter_mut().flat_map(|row| &mut row.counts) {
            *count = last_of(character).min(*count);
        }
    }
}

fn is_the_same(one: &DropRow, other: &DropRow) -> bool {
    one.character == other.character && one.kills() == other.kills()
}

fn sum(counts: impl IntoIterator<Item = u64>) -> u64 {
    counts.into_iter().fold(0, u64::saturating_add).min(MAX_KILLS)
}

/// The copies that a reading goes on from, in the order imported. A table tells of an item only once it drops, so
/// those from before the hunt's first are another hunt's.
fn copies_of<'a>(reading: &Reading, markers: impl Iterator<Item = &'a Marker>) -> Vec<Copy<'a>> {
    let mut copies: Vec<Copy> = Vec::new();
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
) -> Vec<(&'a Marker, Reading)> {
    let copies: Vec<Copy> = copies_of(reading, markers);
    let totals = RunningTotals::of(&copies);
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
    pub(crate) fn running_totals(&self, reading: &Reading) -> RunningTotals {
        let Ok(target) = self.target(reading.target) else { return RunningTotals::default() };
        let hunt: Option<&Item> = target.item(reading.item).ok();
        let others = hunt.iter().flat_map(|hunt| &hunt.links).filter(|link| link.target != target.id());
        let markers = others.flat_map(|link| &self.targets[link.index].markers);
        RunningTotals::of(&copies_of(reading, target.markers.iter().chain(markers)))
    }
}
