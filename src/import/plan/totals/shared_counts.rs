//! Characters of a drop log that have one running total between them: one has two names, or the total is the account's.

use std::collections::{BTreeMap, BTreeSet};

use crate::import::error::{ImportError, excerpt};
use crate::import::input::CharacterTotals;
use crate::import::plan::counter::Identified;
use crate::import::plan::question::SharedCounts;
use crate::import::record::Import;
use crate::import::total::Total;
use crate::journal::{ByCharacter, CountRange, NameGroups, add_missing, loose_key, name_key};
use crate::model::State;
use crate::time::Time;

/// Every two names are compared, so a table with more than any player has is taken as it is.
const MOST_NAMES: usize = 100;
/// A slip of the pen can make one count fall, but the counts of two alts fall as often as they rise.
const RISES_FOR_A_FALL: i64 = 3;

struct Row {
    /// A place among [`Table::names`].
    name: usize,
    kills: u64,
    until: Option<Time>,
    is_new: bool,
}

/// One target's rows, oldest first.
#[derive(Default)]
struct Series {
    rows: Vec<Row>,
    /// The names that earlier copies had.
    stored: BTreeSet<usize>,
}

#[derive(Default)]
struct Table {
    names: Vec<String>,
    by_target: BTreeMap<String, Series>,
}

/// How the count changes where the rows go from one group of names to another.
#[derive(Default)]
struct Changes {
    rises: i64,
    falls: i64,
    /// The same count on one day, as alts have who run a raid each week.
    ties: i64,
    has_a_new_fall: bool,
    /// The player has been asked, if there was any doubt.
    are_both_stored: bool,
}

/// The groups that the player has named in this import.
pub(super) fn answer(import: &Import, table: &[String]) -> Result<Option<NameGroups>, ImportError> {
    let groups: &NameGroups = match &import.character_totals {
        None => return Ok(None),
        Some(CharacterTotals::AllOne) => &vec![table.to_vec()],
        Some(CharacterTotals::Groups(groups)) => groups,
    };
    let mut joined: NameGroups = Vec::new();
    for group in groups {
        let mut keys: Vec<String> = group.iter().map(|name| name_key(name)).collect();
        if let Some(place) = keys.iter().position(|key| !table.contains(key)) {
            return Err(ImportError::whole(format!("it has no character named \"{}\"", excerpt(&group[place]))));
        }
        let overlapping: NameGroups =
            joined.extract_if(.., |other| other.iter().any(|key| keys.contains(key))).collect();
        add_missing(&mut keys, overlapping.into_iter().flatten());
        joined.push(keys);
    }
    Ok(Some(in_order(joined)))
}

/// So that equal answers are equal.
fn in_order(mut groups: NameGroups) -> NameGroups {
    for group in &mut groups {
        group.sort();
        group.dedup();
    }
    groups.retain(|group| group.len() > 1);
    groups.sort();
    groups
}

/// What there is to ask about a table's characters, or what the player has said of them.
pub(super) fn question(state: &State, known: &Identified, totals: &[Total]) -> SharedCounts {
    let stored: NameGroups = known.counter.shared.clone().unwrap_or_default();
    let table: Table = Table::of(state, known, totals, &stored).unwrap_or_default();
    let (joined, kept): (NameGroups, NameGroups) = (table.joined(&stored, false), table.without_fallen(&stored));
    let (yes, no, is_open): (NameGroups, NameGroups, bool) = if table.names.is_empty() {
        Default::default()
    } else if kept != stored {
        (stored, kept, true)
    } else if joined != stored {
        (joined, stored, true)
    } else if stored.is_empty() {
        (table.joined(&stored, true), Vec::new(), false)
    } else {
        (stored, Vec::new(), false)
    };
    SharedCounts { names: table.names, yes, no, is_open, ..SharedCounts::default() }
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
                let series: Series = table.series(total, &stored)?;
                table.by_target.insert(key, series);
            }
        }
        if !table.names.is_empty() {
            add_missing(&mut table.names, groups.iter().flatten().cloned());
        }
        Some(table)
    }

    fn series(&mut self, total: &Total, stored: &ByCharacter<(Time, CountRange)>) -> Option<Series> {
        let mut series = Series::default();
        for (character, (_, range)) in stored.iter().filter(|(character, _)| !character.is_empty()) {
            let name: usize = self.number(character)?;
            series.stored.insert(name);
            if total.counts.iter().all(|row| row.character != *character) {
                series.rows.push(Row { name, kills: range.last, until: range.until, is_new: false });
            }
        }
        for row in total.counts.iter().filter(|row| !row.character.is_empty() && row.kills > 0) {
            let is_new: bool = stored.get(&row.character).is_none_or(|(_, range)| row.kills > range.last);
            series.rows.push(Row { name: self.number(&row.character)?, kills: row.kills, until: row.until, is_new });
        }
        if series.rows.iter().all(|row| row.until.is_some()) {
            series.rows.sort_by_key(|row| row.until);
        } else {
            series.rows.iter_mut().for_each(|row| row.until = None);
        }
        Some(series)
    }

    fn number(&mut self, name: &str) -> Option<usize> {
        add_missing(&mut self.names, [name.to_owned()]);
        self.names.iter().position(|known| known == name).filter(|number| *number < MOST_NAMES)
    }

    /// Each name joins the group whose count it may go on from. Of several, that with the most kills is the nearest.
    fn joined(&self, stored: &NameGroups, also_if_answered: bool) -> NameGroups {
        let mut groups: NameGroups = stored.clone();
        for name in self.names.iter().filter(|name| !stored.iter().any(|group| group.contains(name))) {
            let own: Vec<String> = vec![name.clone()];
            let fits = |group: &&mut Vec<String>| {
                let changes: Changes = self.changes(group, &own);
                (also_if_answered || !changes.are_both_stored)
                    && changes.rises > changes.ties + RISES_FOR_A_FALL * changes.falls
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
        let rows = self.by_target.values().flat_map(|series| &series.rows);
        rows.filter(|row| group.contains(&self.names[row.name])).map(|row| row.kills).max()
    }

    /// A name that is in both is the second's.
    fn changes(&self, first: &[String], second: &[String]) -> Changes {
        let side_of = |name: &String| [second, first].iter().position(|group| group.contains(name));
        let sides: Vec<Option<usize>> = self.names.iter().map(side_of).collect();
        let mut changes = Changes::default();
        for series in self.by_target.values() {
            let is_stored = |side: usize| series.stored.iter().any(|name| sides[*name] == Some(side));
            changes.are_both_stored |= is_stored(0) && is_stored(1);
            let mut previous: Option<&Row> = None;
            // A day's rows can be in any order, so only each side's count on an earlier day shows a fall.
            let mut before: [u64; 2] = [0; 2];
            for day in series.rows.chunk_by(|one, next| one.until == next.until) {
                let mut after: [u64; 2] = before;
                for row in day {
                    let Some(side) = sides[row.name] else { continue };
                    let has_fallen: bool = row.kills < before[1 - side];
                    changes.has_a_new_fall |= has_fallen && row.is_new && side == 0;
                    match previous.replace(row).filter(|last| sides[last.name] != Some(side)) {
                        Some(_) if has_fallen => changes.falls += 1,
                        Some(last) if last.until != row.until || last.kills < row.kills => changes.rises += 1,
                        Some(last) if last.kills == row.kills => changes.ties += 1,
                        _ => {}
                    }
                    after[side] = row.kills;
                }
                before = after;
            }
        }
        changes
    }
}
