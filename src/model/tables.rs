//! Which rows are one witness.
//!
//! Two tables that cover the same time are two witnesses, such as one export of the keys and one of the log. A table
//! that goes on where another ends is the same witness. Only the player knows whether its first row is the other's last.

use super::matching::agree;
use super::record::{PRESS_REACH_MILLIS, REACTION_MILLIS, Record};
use super::target::Target;
use crate::journal::{Id, Kill, Stamp, Witness};
use crate::time::Time;

/// The rows of one import that no break divides.
struct Stretch<'a> {
    /// The counter and the id of the import.
    import: (u64, Id),
    from: Time,
    to: Time,
    /// How long after its kill a row of this table may be written.
    reach: i64,
    rows: &'a [usize],
}

/// For each record, how many earlier tables cover the time of its row. Empty if no record is a row.
pub(super) fn earlier_tables(records: &[Record]) -> Vec<u32> {
    let rows: Vec<usize> = rows_by_table(records);
    if rows.is_empty() {
        return Vec::new();
    }
    let mut numbers: Vec<u32> = vec![0; records.len()];
    for mut overlapping in overlapping_stretches(&rows, records) {
        overlapping.sort_unstable_by_key(|stretch| stretch.import);
        for (number, table) in (0..).zip(overlapping.chunk_by(|one, next| one.import == next.import)) {
            for row in table.iter().flat_map(|stretch| stretch.rows) {
                numbers[*row] = number;
            }
        }
    }
    numbers
}

impl Target {
    pub(crate) fn has_rows(&self) -> bool {
        self.latest[Witness::Row as usize..].iter().any(Option::is_some)
    }

    /// Where a table of this action and another meet with no break: the rows that count apart and may be one kill,
    /// the earlier of each pair first.
    pub(crate) fn rows_where_tables_meet(&self, action: Id) -> Vec<(Kill, Kill)> {
        let rows: Vec<usize> = rows_by_table(&self.records);
        let mut pairs: Vec<(Kill, Kill)> = Vec::new();
        for groups in overlapping_stretches(&rows, &self.records).windows(2) {
            let Some(earlier) = groups[0].iter().max_by_key(|stretch| stretch.to) else { continue };
            let later: &Stretch = &groups[1][0];
            let first: Kill = self.records[later.rows[0]].kill;
            if first.at.since(earlier.to) > earlier.reach.min(later.reach) {
                continue;
            }
            // A batch stands for as many of the latest kills.
            let mut left: u32 = first.count;
            for last in earlier.rows.iter().rev() {
                if left == 0 || !self.may_be_one_new_kill([*last, later.rows[0]], action) {
                    break;
                }
                left = left.saturating_sub(self.records[*last].kill.count);
                pairs.push((self.records[*last].kill, first));
            }
        }
        pairs
    }

    pub(crate) fn is_one_by_the_players_word(&self, one: Kill, other: Kill) -> bool {
        let is_either = |origin: Id| one.origin == Some(origin) || other.origin == Some(origin);
        self.same_rows.iter().any(|same| is_either(same.earlier) && is_either(same.later))
    }

    /// Rows of a boss are told apart by their lockouts.
    fn may_be_one_new_kill(&self, rows: [usize; 2], action: Id) -> bool {
        let adds_a_kill = |row: usize| {
            self.records[row].stamp.event.transaction == action
                && self.matched.joined.iter().all(|joined| joined.record as usize != row)
        };
        let is_plain = |record: &Record| !record.is_deleted && !record.kill.extra && record.kill.spent.is_none();
        let [one, other] = rows.map(|row| &self.records[row]);
        is_plain(one)
            && is_plain(other)
            && agree(one.kill.character, other.kill.character)
            && agree(one.kill.difficulty, other.kill.difficulty)
            && rows.into_iter().any(adds_a_kill)
    }
}

fn rows_by_table(records: &[Record]) -> Vec<usize> {
    let mut rows: Vec<usize> = (0..records.len()).filter(|row| records[*row].kill.witness >= Witness::Row).collect();
    rows.sort_unstable_by_key(|row| (import_of(&records[*row]), records[*row].kill.at));
    rows
}

/// In time order. The stretches of a group overlap, directly or through each other.
fn overlapping_stretches<'a>(rows: &'a [usize], records: &[Record]) -> Vec<Vec<Stretch<'a>>> {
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
        Self { import: import_of(first), from, to: last.kill.at, reach, rows }
    }
}
