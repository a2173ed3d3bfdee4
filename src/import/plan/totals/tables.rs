//! What a table's readings need beyond a save's: it is edited by hand, and names only some of a target's hunts.

use std::collections::HashMap;

use super::planner::{Planner, says_more};
use crate::import::plan::drop_logs::{contradicts, go_on_from, keep_earlier_finds, lacks_a_character, lowers_its_row};
use crate::import::plan::preview::Plan;
use crate::import::total::Total;
use crate::journal::{Event, EventRef, Id, Reading, add_missing};
use crate::model::Target;

impl Planner<'_> {
    /// Rows that have been deleted or lowered still count, unless the player says that the table is corrected.
    /// Gives whether that takes back an earlier reading.
    pub(super) fn go_on_or_correct(&mut self, reading: &mut Reading, total: &Total, earlier: &Reading) -> bool {
        let Ok(target) = self.state.target(reading.target) else { return false };
        let wrong: Vec<EventRef> = match self.import.is_corrected {
            Some(true) => wrong_readings(target, reading, total),
            _ => Vec::new(),
        };
        let right = stored_readings(target, reading).filter(|(event, _)| !wrong.contains(event));
        let last_right: Option<&Reading> = right.map(|(_, stored)| stored).max_by_key(|stored| stored.attempts);
        let mut may_be_renamed: bool = false;
        if earlier.characters.len().max(reading.characters.len()) < 2 && !lacks_a_character(total, earlier) {
            keep_earlier_finds(reading, total.first_count, earlier);
        } else if let Some(last) = last_right {
            may_be_renamed = go_on_from(reading, total, last, self.import.is_corrected == Some(true));
        }
        if reading.attempts < earlier.attempts || may_be_renamed || lowers_its_row(total, earlier) || !wrong.is_empty()
        {
            add_missing(&mut self.lowered, [target.name().to_owned()]);
            self.may_be_corrected |= reading.attempts > earlier.attempts;
        }
        self.replaced.extend(&wrong);
        !wrong.is_empty()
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
            if !(total.first_count.is_some() || has_no_count_of_its_own) || self.in_the_file.contains(&item.id()) {
                continue;
            }
            if total.first_count.is_some() {
                self.in_the_file.insert(item.id());
            }
            if let Some(earlier) = earlier {
                reading.go_on_as(earlier);
            }
            if !total.rows.is_empty() {
                let (_, is_new) = self.day_logs.read(reading, &total.rows);
                plan.rows[rows[&target.id()]].has_changes |= is_new;
                continue;
            }
            let is_corrected: bool = earlier.is_some_and(|earlier| self.go_on_or_correct(&mut reading, total, earlier));
            if is_corrected || says_more(&reading, earlier) {
                self.readings.push((reading, true));
            }
        }
    }
}

fn stored_readings<'a>(target: &'a Target, new: &Reading) -> impl Iterator<Item = (EventRef, &'a Reading)> {
    target.markers().filter_map(move |(event, marker)| match marker {
        Event::Reading(stored) if stored.continues(new) => Some((event, &**stored)),
        _ => None,
    })
}

/// Those that a corrected table takes back. If it has lowered a row, the rows that it lacks were only trimmed.
fn wrong_readings(target: &Target, new: &Reading, total: &Total) -> Vec<EventRef> {
    let has_lowered: bool = stored_readings(target, new).any(|(_, stored)| contradicts(total, stored));
    let is_wrong = |stored: &Reading| match has_lowered {
        true => contradicts(total, stored),
        false => stored.attempts > new.attempts || lacks_a_character(total, stored),
    };
    stored_readings(target, new).filter(|(_, stored)| is_wrong(stored)).map(|(event, _)| event).collect()
}
