//! What a table's readings need beyond a save's: it is edited by hand, and names only some of a target's hunts.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::drop_logs::{self, Compared};
use super::planner::{Change, Planner, says_more};
use crate::import::plan::preview::{Choices, Plan, Row};
use crate::import::total::{Count, Total};
use crate::journal::{
    DayRow, Event, EventRef, Find, Id, Kill, NameGroups, Reading, Subject, Witness, add_missing, name_key,
};
use crate::model::{RunningTotals, StoredLog, Target};
use crate::time::{DAY, Time};

impl Planner<'_> {
    /// `None` for a save, and for a list that corrects nothing. Those are plain readings.
    pub(super) fn read_table(&mut self, reading: &Reading, total: &Total, earlier: Option<&Reading>) -> Option<Change> {
        let as_a_list: Option<&Reading> = earlier.filter(|earlier| !earlier.is_of_a_log());
        if !total.rows.is_empty() {
            let (increase, is_new) = self.day_logs.read(reading.clone(), &total.rows);
            return Some(Change::of(increase.saturating_sub(as_a_list.map_or(0, |list| list.attempts)), is_new));
        } else if !total.counts.is_empty() {
            return Some(self.read_drop_log(reading.clone(), &total.counts, earlier, as_a_list));
        }
        let is_corrected: bool = reading.lags && self.take_back_higher(reading, earlier);
        self.readings.extend(is_corrected.then(|| (reading.clone(), true)));
        is_corrected.then_some(Change::Corrects)
    }

    fn read_drop_log(
        &mut self,
        mut reading: Reading,
        rows: &[Count],
        earlier: Option<&Reading>,
        as_a_list: Option<&Reading>,
    ) -> Change {
        // Tables that the player has said are one can each have been the first to count a target.
        let same_target = |other: &&Reading| other.drop_log.is_some() && other.names[0] == reading.names[0];
        if let (None, Some(other)) = (earlier, self.known.readings.iter().map(|(_, other)| *other).find(same_target)) {
            reading.counter = other.counter;
        }
        self.compared.insert((reading.item, reading.names[0].clone()));
        let target: Option<&Target> = self.state.target(reading.target).ok();
        self.misread
            .extend(target.filter(|_| earlier.is_none()).map(|own| misread_rows(own, rows)).unwrap_or_default());
        let misread_days: Vec<EventRef> = target.map(|own| misread_days(own, &reading, rows)).unwrap_or_default();
        let rows: &[Count] = &match target.filter(|_| !misread_days.is_empty()) {
            Some(target) => [trimmed_drops(target, &reading, rows), rows.to_vec()].concat(),
            None => rows.to_vec(),
        };
        let stored: NameGroups = self.known.counter.shared.clone().unwrap_or_default();
        let mut totals: RunningTotals =
            self.state.running_totals(&reading, self.new_groups.as_ref().unwrap_or(&stored));
        let (attempts, finds): (u64, Vec<Find>) = (totals.attempts(), totals.finds());
        let is_answered: bool = self.new_groups.is_some();
        let is_regrouped: bool = is_answered && self.state.running_totals(&reading, &stored).attempts() != attempts;
        let is_corrected: bool = self.import.is_corrected == Some(true);
        let Compared { copy, has_lost } = drop_logs::compare(rows, self.first_day, &totals, is_corrected, reading.at);
        totals.take_in(reading.at, &copy, true);
        let (has_slips, has_renames): (bool, bool) = (!copy.slips.is_empty(), !copy.renamed.is_empty());
        let reading =
            Reading { attempts: totals.attempts(), streak: 0, finds: Vec::new(), drop_log: Some(copy), ..reading };
        let has_other_finds: bool =
            totals.finds().iter().map(|find| find.total).ne(finds.iter().map(|find| find.total));
        if has_lost {
            self.note_lowered(reading.target);
        }
        self.has_lost_rows |= has_lost;
        self.has_new_rows |= reading.attempts > attempts || has_other_finds;
        let corrects: bool = has_slips || is_corrected && has_lost || is_regrouped || !misread_days.is_empty();
        self.misread_days.extend(misread_days);
        let change: Change = if self.take_back_higher(&reading, as_a_list) || corrects {
            Change::Corrects
        } else {
            let known: u64 = earlier.map_or(0, |_| as_a_list.map_or(attempts, |list| list.attempts.max(attempts)));
            Change::of(
                reading.attempts.saturating_sub(known),
                reading.attempts > known || has_other_finds || is_answered,
            )
        };
        if change != Change::Nothing || has_renames || has_lost || !rows.is_empty() && self.has_kills_since(earlier) {
            self.readings.push((reading, change != Change::Nothing));
        }
        change
    }

    /// The drop logs of the table's previous copy that it has no row for, as when a row had the wrong boss.
    pub(super) fn read_absent_drop_logs(&mut self, plan: &mut Plan, choices: &Choices) {
        for (target, earlier) in self.known.readings.clone() {
            if earlier.drop_log.is_none()
                || earlier.counter != self.known.counter.id
                || self.compared.contains(&(earlier.item, earlier.names[0].clone()))
                || choices.left_out.contains(&name_key(target.name()))
            {
                continue;
            }
            if self.read_drop_log(earlier.clone(), &[], Some(earlier), None) == Change::Corrects {
                plan.add_or_join(Row::corrected(target));
            }
        }
    }

    fn note_lowered(&mut self, target: Id) {
        add_missing(&mut self.lowered, self.state.target(target).ok().map(|target| target.name().to_owned()));
    }

    /// A list's higher counts still hold, unless the player says that it is corrected. Gives whether they are gone.
    fn take_back_higher(&mut self, reading: &Reading, earlier: Option<&Reading>) -> bool {
        if earlier.is_none_or(|earlier| reading.attempts >= earlier.attempts) {
            return false;
        }
        self.note_lowered(reading.target);
        let is_corrected: bool = self.import.is_corrected == Some(true);
        self.corrected.extend(is_corrected.then(|| reading.clone()));
        is_corrected
    }

    /// A deleted row would go on hiding its kills from the log, so each is made a press, which goes for good.
    pub(super) fn remove_misread(&self, plan: &mut Plan) {
        plan.events.extend(self.misread_days.iter().copied().map(Event::Remove));
        for (record, row) in &self.misread {
            plan.events.extend(Event::set(Subject::Record(*record), row, &Kill { witness: Witness::Key, ..*row }));
            plan.events.push(Event::Remove(*record));
        }
    }

    /// Removes the readings that a corrected list is below. Formats 1 and 2 stored one amount for all of a target's
    /// hunts, with their readings as baselines. So those amounts go, and the baselines that were right now count.
    pub(super) fn remove_corrected(&mut self, plan: &mut Plan) {
        let excess = |stored: &Reading| {
            let right = self.corrected.iter().find(|right| stored.continues(right) && stored.attempts > right.attempts);
            right.map(|right| stored.attempts - right.attempts)
        };
        let is_wrong = |stored: &Reading| excess(stored).is_some();
        for target in self.state.targets().iter().filter(|target| target.readings().any(is_wrong)) {
            let mut counters: Vec<Id> = Vec::new();
            add_missing(
                &mut counters,
                target.readings().filter(|old| old.is_baseline && is_wrong(old)).map(|old| old.counter),
            );
            let baselines = target.readings().filter(|old| old.is_baseline);
            let slip: Option<u64> = baselines.filter_map(excess).max();
            for (event, marker) in target.markers() {
                let is_taken_back: bool = match marker {
                    Event::Reading(stored) => is_wrong(stored),
                    Event::Amount(amount) => match amount.counter {
                        Some((id, _)) => counters.contains(&id),
                        // The player took the slip off by hand.
                        None => amount.kills < 0 && slip.is_some_and(|kills| amount.kills.unsigned_abs() * 2 >= kills),
                    },
                    _ => false,
                };
                plan.events.extend(is_taken_back.then_some(Event::Remove(event)));
            }
            for old in target.readings().filter(|old| old.is_baseline && counters.contains(&old.counter)) {
                let counting = Reading { is_baseline: false, lags: true, streak: old.attempts, ..old.clone() };
                self.readings.extend((!is_wrong(old)).then_some((counting, false)));
            }
        }
    }

    /// A table's kills of a target are attempts for its hunts that the table leaves out, too.
    pub(super) fn read_for_other_hunts(&mut self, plan: &mut Plan, total: &Total, rows: &HashMap<Id, usize>) {
        let Some(target) = self.state.find_target(&total.target).filter(|target| rows.contains_key(&target.id()))
        else {
            return;
        };
        let names_the_target =
            total.item.is_some() || target.item_named(&total.target).is_err() || target.spec.boss.is_none();
        let total: &Total = &total.without_drops();
        for item in target.items.iter().filter(|item| names_the_target && item.targets().len() == 1) {
            let mut reading = self.reading(total, (target.id(), item.id()));
            reading.names[1].clear();
            let earlier = self.earlier(&reading).next();
            // A running total is the game's count, whenever the hunt began.
            let has_no_count_of_its_own: bool =
                earlier.map_or(item.spec.start.is_none(), |earlier| earlier.names[1].is_empty());
            if !(total.is_a_log || has_no_count_of_its_own) || self.in_the_file.contains(&item.id()) {
                continue;
            }
            if total.is_a_log {
                self.in_the_file.insert(item.id());
            }
            if let Some(earlier) = earlier {
                reading.go_on_as(earlier);
            }
            match self.read_table(&reading, total, earlier) {
                Some(change) => plan.rows[rows[&target.id()]].has_changes |= change != Change::Nothing,
                None if says_more(&reading, earlier) => self.readings.push((reading, true)),
                None => {}
            }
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
    if target.day_logs().iter().any(|log| is_own(log.latest) && was_summed(log)) {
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
