//! Where one table ends and another begins, a kill may be in both.

use super::record::{Record, agree};
use super::tables::{Stretch, overlapping_stretches, rows_by_table};
use super::target::Target;
use crate::journal::{Id, Kill, Witness};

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
