//! Which rows are one witness.
//!
//! Two tables that cover the same time are two witnesses, such as one export of the keys and one of the log. A table
//! that goes on where another ends is the same witness. Only the player knows whether its first row is the other's last.

use super::record::{PRESS_REACH_MILLIS, REACTION_MILLIS, Record};
use crate::journal::{Id, Stamp, Witness};
use crate::time::{MINUTE, Time};

/// The rows of one import that no break divides.
pub(super) struct Stretch<'a> {
    /// The counter and the id of the import.
    import: (u64, Id),
    from: Time,
    pub to: Time,
    /// How long after its kill a row of this table may be written.
    pub reach: i64,
    pub rows: &'a [usize],
}

/// Where a row stands among the tables.
#[derive(Clone, Copy, Default)]
pub(super) struct RowPlace {
    /// Rows of different groups are different kills.
    pub group: u32,
    /// How many earlier tables cover its time.
    pub earlier_tables: u32,
}

/// One for each record. Empty if no record is a row.
pub(super) fn row_places(records: &[Record]) -> Vec<RowPlace> {
    let rows: Vec<usize> = rows_by_table(records);
    if rows.is_empty() {
        return Vec::new();
    }
    let mut places: Vec<RowPlace> = vec![RowPlace::default(); records.len()];
    for (group, mut overlapping) in (0..).zip(overlapping_stretches(&rows, records)) {
        overlapping.sort_unstable_by_key(|stretch| stretch.import);
        for (earlier_tables, table) in (0..).zip(overlapping.chunk_by(|one, next| one.import == next.import)) {
            for row in table.iter().flat_map(|stretch| stretch.rows) {
                places[*row] = RowPlace { group, earlier_tables };
            }
        }
    }
    places
}

pub(super) fn rows_by_table(records: &[Record]) -> Vec<usize> {
    let mut rows: Vec<usize> = (0..records.len()).filter(|row| records[*row].kill.witness >= Witness::Row).collect();
    rows.sort_unstable_by_key(|row| (import_of(&records[*row]), records[*row].kill.at));
    rows
}

/// In time order. The stretches of a group overlap, directly or through each other.
pub(super) fn overlapping_stretches<'a>(rows: &'a [usize], records: &[Record]) -> Vec<Vec<Stretch<'a>>> {
    let mut stretches: Vec<Stretch> = Vec::new();
    for table in rows.chunk_by(|one, next| import_of(&records[*one]) == import_of(&records[*next])) {
        // A file of one row may be one of many, written kill by kill.
        let reach: i64 = if table.len() == 1 { REACTION_MILLIS } else { PRESS_REACH_MILLIS };
        let is_unbroken =
            |one: &usize, next: &usize| records[*next].kill.at.since(records[*one].kill.at) <= PRESS_REACH_MILLIS;
        stretches.extend(table.chunk_by(is_unbroken).map(|rows| Stretch::of(rows, records, reach)));
    }
    stretches.sort_unstable_by_key(|stretch| stretch.from);

    let (mut groups, mut end): (Vec<Vec<Stretch>>, Time) = (Vec::new(), Time::FIRST);
    for stretch in stretches {
        let overlaps: bool = stretch.from <= end;
        end = end.max(stretch.to);
        match groups.last_mut() {
            Some(group) if overlaps => group.push(stretch),
            _ => groups.push(vec![stretch]),
        }
    }
    groups
}

/// Settled rows were told apart when they were stored, so they stand as one table.
fn import_of(record: &Record) -> (u64, Id) {
    let stamp = if record.kill.settled { Stamp::FIRST } else { record.stamp };
    (stamp.counter, stamp.event.transaction)
}

impl<'a> Stretch<'a> {
    /// A lone row covers `reach` before it.
    fn of(rows: &'a [usize], records: &[Record], reach: i64) -> Self {
        let (first, last) = (&records[rows[0]], &records[rows[rows.len() - 1]]);
        let from: Time = match first.kill.spent {
            Some(spent) => spent.since,
            None if rows.len() == 1 => first.kill.at.plus(-reach),
            None => first.kill.at,
        };
        let to: Time = last.kill.at.plus(if last.kill.witness == Witness::MinuteRow { MINUTE - 1 } else { 0 });
        Self { import: import_of(first), from, to, reach, rows }
    }
}
