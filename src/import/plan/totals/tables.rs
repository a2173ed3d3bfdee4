//! What a table's readings need beyond a save's: it is edited by hand, and names only some of a target's hunts.

use std::collections::HashMap;

use super::drop_logs::{self, Compared};
use super::planner::{Change, Planner, says_more};
use crate::import::plan::preview::{Choices, Plan, Row};
use crate::import::total::{Count, Total};
use crate::journal::{Event, Find, Id, NameGroups, Reading, add_missing, name_key};
use crate::model::RunningTotals;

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
        let trimmed: Option<Vec<Count>> = self.misread.find(self.state, &reading, rows, earlier.is_none());
        let was_summed: bool = trimmed.is_some();
        let with_trimmed: Option<Vec<Count>> = trimmed.map(|drops| [&drops, rows].concat());
        let rows: &[Count] = with_trimmed.as_deref().unwrap_or(rows);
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
        let corrects: bool = has_slips || is_corrected && has_lost || is_regrouped || was_summed;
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
