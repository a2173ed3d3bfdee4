//! Characters of a drop log that have one running total between them: one has two names, or the total is the account's.

use std::collections::BTreeMap;

use crate::import::error::{ImportError, excerpt};
use crate::import::input::CharacterTotals;
use crate::import::plan::counter::Identified;
use crate::import::plan::question::SharedCounts;
use crate::import::record::Import;
use crate::import::total::{Count, Total};
use crate::journal::{ByCharacter, CountRange, NameGroups, add_missing, loose_key, name_key};
use crate::model::State;
use crate::time::Time;

/// Every two names are compared, so a table with more than any player has is taken as it is.
const MOST_NAMES: usize = 100;
/// A slip of the pen can make one count fall, but the counts of two alts fall at every other change of name.
const CHANGES_FOR_A_SLIP: u64 = 4;

struct Row {
    /// A place among [`Table::names`].
    name: usize,
    kills: u64,
    until: Option<Time>,
    is_new: bool,
}

#[derive(Default)]
struct Table {
    names: Vec<String>,
    /// Oldest first.
    by_target: BTreeMap<String, Vec<Row>>,
}

/// The places at which the rows go from one group of names to another.
#[derive(Default)]
struct Changes {
    all: u64,
    falls: u64,
    has_a_new_fall: bool,
}

/// The question with the answer that holds, and that answer again if the counter has yet to store it.
pub(super) fn settle(
    state: &State,
    import: &Import,
    known: &Identified,
    totals: &[Total],
) -> Result<(SharedCounts, Option<NameGroups>), ImportError> {
    let mut counts = SharedCounts { spellings: import.spellings.clone(), ..question(state, known, totals) };
    let (given, stored) = (answer(import, &counts.names)?, &known.counter.shared);
    if given.is_some() || !counts.is_open {
        counts.taken = Some(in_order(given.clone().or(stored.clone()).unwrap_or_default()));
    }
    let is_new: bool = counts.is_open || given != *stored;
    Ok((counts, given.filter(|_| is_new)))
}

/// The groups that the player has named in this import, and a group of one for each other name.
fn answer(import: &Import, table: &[String]) -> Result<Option<NameGroups>, ImportError> {
    let groups: &NameGroups = match &import.character_totals {
        Some(CharacterTotals::AllOne) if !table.is_empty() => &vec![table.to_vec()],
        Some(CharacterTotals::Groups(groups)) if !table.is_empty() => groups,
        _ => return Ok(None),
    };
    let mut joined: NameGroups = table.iter().map(|name| vec![name.clone()]).collect();
    for group in groups {
        let keys: Vec<String> = group.iter().map(|name| name_key(name)).collect();
        if let Some(place) = keys.iter().position(|key| !table.contains(key)) {
            return Err(ImportError::whole(format!("it has no character named \"{}\"", excerpt(&group[place]))));
        }
        let is_named = |other: &mut Vec<String>| other.iter().any(|key| keys.contains(key));
        let mut one: Vec<String> = joined.extract_if(.., is_named).flatten().collect();
        one.sort();
        joined.extend((!one.is_empty()).then_some(one));
    }
    joined.sort();
    Ok(Some(joined))
}

/// The groups of several names, in an order that makes equal answers equal.
fn in_order(mut groups: NameGroups) -> NameGroups {
    groups.iter_mut().for_each(|group| group.sort());
    groups.retain(|group| group.len() > 1);
    groups.sort();
    groups
}

/// What there is to ask about a table's characters, or what the player has said of them.
fn question(state: &State, known: &Identified, totals: &[Total]) -> SharedCounts {
    let answered: NameGroups = known.counter.shared.clone().unwrap_or_default();
    let table: Table = Table::of(state, known, totals, &answered).unwrap_or_default();
    let stored: NameGroups = in_order(answered.clone());
    let (joined, kept): (NameGroups, NameGroups) = (table.joined(&answered), table.without_fallen(&stored));
    let mut counts = SharedCounts { names: table.names, is_open: true, ..SharedCounts::default() };
    if kept != stored {
        (counts.yes, counts.no) = (stored, kept);
    } else if joined != stored {
        (counts.yes, counts.no) = (joined, stored);
    } else {
        counts.is_open = false;
        // Among more than two names, the player ticks those of a new group.
        let new_group: Vec<String> = if counts.names.len() == 2 { counts.names.clone() } else { Vec::new() };
        counts.yes = if stored.is_empty() { vec![new_group] } else { stored };
    }
    counts
}

impl Table {
    /// `None` with too many names.
    fn of(state: &State, known: &Identified, totals: &[Total], groups: &NameGroups) -> Option<Self> {
        let mut table = Self::default();
        for total in totals.iter().filter(|total| total.counts.iter().any(|row| !row.character.is_empty())) {
            let key: String = loose_key(&total.target);
            if !table.by_target.contains_key(&key) {
                let mut readings = known.readings.iter().map(|(_, reading)| *reading);
                let earlier = readings.find(|old| old.drop_log.is_some() && loose_key(&old.names[0]) == key);
                let stored = earlier.map(|old| state.running_totals(old, &Vec::new()).highest()).unwrap_or_default();
                let rows: Vec<Row> = table.rows(total, &stored)?;
                table.by_target.insert(key, rows);
            }
        }
        if !table.names.is_empty() {
            add_missing(&mut table.names, groups.iter().flatten().cloned());
        }
        Some(table)
    }

    fn rows(&mut self, total: &Total, stored: &ByCharacter<(Time, CountRange)>) -> Option<Vec<Row>> {
        let mut rows: Vec<Row> = Vec::new();
        for (character, (_, range)) in stored.iter().filter(|(character, _)| !character.is_empty()) {
            let name: usize = self.number(character)?;
            // A name that has been replaced throughout is a plain rename.
            let is_renamed = |row: &Count| row.kills == range.last && !stored.contains_key(&row.character);
            if !total
                .counts
                .iter()
                .any(|row| row.character == *character || is_renamed(row) && row.until == range.until)
            {
                rows.push(Row { name, kills: range.last, until: range.until, is_new: false });
            }
        }
        for row in total.counts.iter().filter(|row| !row.character.is_empty() && row.kills > 0) {
            let is_new: bool = stored.get(&row.character).is_none_or(|(_, range)| row.kills > range.last);
            rows.push(Row { name: self.number(&row.character)?, kills: row.kills, until: row.until, is_new });
        }
        if rows.iter().all(|row| row.until.is_some()) {
            rows.sort_by_key(|row| row.until);
        } else {
            rows.iter_mut().for_each(|row| row.until = None);
        }
        Some(rows)
    }

    fn number(&mut self, name: &str) -> Option<usize> {
        add_missing(&mut self.names, [name.to_owned()]);
        self.names.iter().position(|known| known == name).filter(|number| *number < MOST_NAMES)
    }

    /// Each name joins the group whose count it may go on from. Of several, that with the most kills is the nearest.
    fn joined(&self, answered: &NameGroups) -> NameGroups {
        let mut groups: NameGroups = answered.clone();
        for name in self.names.iter().filter(|name| !answered.iter().any(|group| group.contains(name))) {
            let own: Vec<String> = vec![name.clone()];
            let fits = |group: &&mut Vec<String>| {
                let changes: Changes = self.changes(group, &own);
                changes.all > CHANGES_FOR_A_SLIP * changes.falls
            };
            match groups.iter_mut().filter(fits).max_by_key(|group| self.most_kills(group)) {
                Some(group) => group.extend(own),
                None => groups.push(own),
            }
        }
        in_order(groups)
    }

    /// The groups less each name whose new row is below the count that it shares.
    fn without_fallen(&self, stored: &NameGroups) -> NameGroups {
        let mut kept: NameGroups = stored.clone();
        for (group, all) in kept.iter_mut().zip(stored) {
            group.retain(|name| !self.changes(all, std::slice::from_ref(name)).has_a_new_fall);
        }
        in_order(kept)
    }

    fn most_kills(&self, group: &[String]) -> Option<u64> {
        let rows = self.by_target.values().flatten();
        rows.filter(|row| group.contains(&self.names[row.name])).map(|row| row.kills).max()
    }

    /// A name that is in both is the second's.
    fn changes(&self, first: &[String], second: &[String]) -> Changes {
        let side_of = |name: &String| [second, first].iter().position(|group| group.contains(name));
        let sides: Vec<Option<usize>> = self.names.iter().map(side_of).collect();
        let mut changes = Changes::default();
        for rows in self.by_target.values() {
            let mut previous: Option<usize> = None;
            // A day's rows can be in any order, so only each side's count on an earlier day shows a fall.
            let mut before: [u64; 2] = [0; 2];
            for day in rows.chunk_by(|one, next| one.until == next.until) {
                let mut after: [u64; 2] = before;
                for row in day {
                    let Some(side) = sides[row.name] else { continue };
                    let has_fallen: bool = row.kills < before[1 - side];
                    changes.has_a_new_fall |= has_fallen && row.is_new && side == 0;
                    if previous.replace(side).is_some_and(|last| last != side) {
                        changes.all += 1;
                        changes.falls += u64::from(has_fallen);
                    }
                    after[side] = row.kills;
                }
                before = after;
            }
        }
        changes
    }
}
