//! What a table's readings need beyond a save's: it is edited by hand, and names only some of a target's hunts.

use std::collections::HashMap;

use super::planner::{Planner, says_more};
use crate::import::plan::drop_logs::{count_at, go_on_from, keep_earlier_finds};
use crate::import::plan::preview::Plan;
use crate::import::record::Total;
use crate::journal::{DayRow, Event, Id, Reading, add_missing};

impl Planner<'_> {
    /// Rows that have been deleted from a table still count.
    pub(super) fn keep_what_a_table_had(&mut self, reading: &mut Reading, total: &Total, earlier: &Reading) {
        let has_alts: bool = earlier.characters.len().max(reading.characters.len()) > 1;
        if !has_alts || earlier.characters.is_empty() || reading.characters.is_empty() || self.is_corrected() {
            return keep_earlier_finds(reading, total.first_count, earlier);
        }
        let is_lower =
            |(name, kills): &(String, u64)| earlier.characters.iter().any(|old| old.0 == *name && old.1 > *kills);
        let has_a_lower_one: bool = reading.characters.iter().any(is_lower);
        let may_be_renamed: bool = go_on_from(reading, total, earlier);
        if let (true, Ok(target)) = (has_a_lower_one || may_be_renamed, self.state.target(reading.target)) {
            add_missing(&mut self.lowered, [target.name().to_owned()]);
            self.may_be_corrected |= reading.attempts > earlier.attempts;
        }
    }

    fn is_corrected(&self) -> bool {
        self.import.is_corrected == Some(true)
    }

    /// A lower count is an older copy, unless the player says that it corrects the higher ones.
    pub(super) fn lowers(&mut self, reading: &Reading, total: &Total, earlier: &Reading) -> bool {
        let then: Option<u64> = count_at(total, earlier.at).filter(|_| reading.characters.len() <= 1);
        let most: u64 = then.unwrap_or(u64::MAX).min(reading.attempts);
        let Some(target) = self.state.target(reading.target).ok().filter(|_| most < earlier.attempts) else {
            return false;
        };
        self.may_be_corrected |= reading.attempts > earlier.attempts;
        add_missing(&mut self.lowered, [target.name().to_owned()]);
        let is_corrected: bool = self.is_corrected();
        for (event, marker) in target.markers().filter(|_| is_corrected) {
            if matches!(marker, Event::Reading(other) if other.continues(reading) && other.attempts > most) {
                self.replaced.push(event);
            }
        }
        is_corrected
    }

    /// A table's kills of a target are attempts for its hunts that the table leaves out, too.
    pub(super) fn read_for_other_hunts(&mut self, plan: &mut Plan, total: &Total, rows: &HashMap<Id, usize>) {
        let Some(target) = self.state.find_target(&total.target).filter(|target| rows.contains_key(&target.id()))
        else {
            return;
        };
        let names_the_target =
            total.item.is_some() || target.item_named(&total.target).is_err() || target.spec.boss.is_none();
        for item in target.items.iter().filter(|item| names_the_target && item.targets().len() == 1) {
            let mut reading = self.reading(total, (target.id(), item.id()));
            reading.names[1].clear();
            (reading.finds, reading.streak) = (Vec::new(), reading.attempts);
            let earlier = self.earlier(&reading).next();
            let is_in_the_file: bool = self.in_the_file.contains(&item.id());
            // A running total is the game's count, whenever the hunt began.
            let has_no_count_of_its_own: bool =
                earlier.map_or(item.spec.start.is_none(), |earlier| earlier.names[1].is_empty());
            if is_in_the_file || !(total.first_count.is_some() || has_no_count_of_its_own) {
                continue;
            }
            if let Some(earlier) = earlier {
                (reading.item, reading.names[0]) = (earlier.item, earlier.names[0].clone());
            }
            if !total.rows.is_empty() {
                let days = Vec::from_iter(total.rows.iter().map(|row| DayRow { drops: Vec::new(), ..row.clone() }));
                self.in_the_file.insert(item.id());
                let (_, is_new) = self.day_logs.read(reading, &days);
                plan.rows[rows[&target.id()]].has_changes |= is_new;
                continue;
            }
            if let Some(earlier) = earlier {
                self.keep_what_a_table_had(&mut reading, total, earlier);
            }
            if earlier.is_some_and(|earlier| self.lowers(&reading, total, earlier)) || says_more(&reading, earlier) {
                self.readings.push((reading, true));
            }
        }
    }
}
