//! Which kills a record can reach by its time: a log's instant or fight, a press, a batch, a table's row.

use super::{Counted, FIGHT_MILLIS, Matcher};
use crate::journal::{Kill, Witness};
use crate::model::record::{PRESS_REACH_MILLIS, REACTION_MILLIS};
use crate::time::{DAY, MINUTE, Time};

/// Presses this close together count up kills that were made before the first of them.
const TAP_MILLIS: i64 = 3000;
/// A typed time has no fraction, so a press at 20:15:00 can follow a kill at 20:15:00.9.
const SECOND_MILLIS: i64 = 1000;

impl Matcher<'_> {
    /// A row with only a date is the earliest free kill of its day, up to the import.
    pub(super) fn join_by_days(&mut self, rows: &mut [Counted]) {
        for row in rows.iter_mut().filter(|row| self.records[row.record as usize].kill.whole_day) {
            let midnight: Time = self.stored(row).midnight();
            let last: Time = midnight.plus(DAY - 1).min(self.records[row.record as usize].logged);
            let start: usize = self.kills.partition_point(|kill| kill.at < midnight);
            for index in start..self.kills.partition_point(|kill| kill.at <= last) {
                if row.count > 0 && self.free[index] > 0 && self.fits(row, index) {
                    self.join(row, index, self.free[index]);
                }
            }
        }
    }

    pub(super) fn join_by_spans(&mut self, records: &mut [Counted]) {
        let (mut first_free, mut previous, mut has_joined) = (0, Time::FIRST, false);
        // A press or a fight can be later than the record of its kill that is being matched.
        let reach = PRESS_REACH_MILLIS;
        let session_ends = session_ends(records);
        for (place, session_end) in session_ends.into_iter().enumerate() {
            let next: Time = records.get(place + 1).map_or(Time::LAST, |next| next.at);
            let record: &mut Counted = &mut records[place];
            let stored = *self.stored(record);
            let (from, to) = self.span(&stored);
            while self.free.get(first_free) == Some(&0) {
                first_free += 1;
            }
            let end = self.kills.partition_point(|kill| kill.at <= to.plus(reach));
            if stored.count > 1 {
                self.join_batch(record, previous, to);
            } else if stored.witness.is_the_player() && stored.spent.is_none() {
                self.join_press(record, has_joined && record.at.since(previous) <= TAP_MILLIS);
            } else {
                let start = self.kills.partition_point(|kill| kill.at < from.plus(-FIGHT_MILLIS)).max(first_free);
                for index in start..end {
                    if record.count == 0 {
                        break;
                    }
                    if self.free[index] > 0
                        && self.overlaps(index, from, to)
                        && self.fits(record, index)
                        && !self.is_a_later_press(index, record, to, next)
                    {
                        self.join(record, index, self.free[index]);
                    }
                }
            }
            if stored.witness >= Witness::Row {
                self.join_next_batch(record, to, session_end);
            }
            (previous, has_joined) = (record.at, record.count == 0);
        }
    }

    /// A row may be an exported press, and as late as one. It is then the kill next to it, with nothing between them.
    pub(super) fn join_late_rows(&mut self, rows: &mut [Counted]) {
        for place in 0..rows.len() {
            if rows[place].count != 1 || self.stored(&rows[place]).witness < Witness::Row {
                continue;
            }
            let (at, later) = (rows[place].at, self.kills.partition_point(|kill| kill.at <= rows[place].at));
            let previous: Time = rows[..place].last().map_or(Time::FIRST, |row| row.at);
            let next: Time = rows.get(place + 1).map_or(Time::LAST, |row| row.at);
            for index in later.saturating_sub(1)..self.kills.len().min(later + 1) {
                let kill: &Counted = &self.kills[index];
                let witness: Witness = self.stored(kill).witness;
                if (witness >= Witness::Row || witness.is_a_log() && kill.at < at)
                    && self.free[index] > 0
                    && (previous.plus(1)..next).contains(&kill.at)
                    && kill.at.since(at).abs() <= PRESS_REACH_MILLIS
                    && self.fits(&rows[place], index)
                {
                    self.join(&mut rows[place], index, 1);
                    break;
                }
            }
        }
    }

    /// A press is the earliest kill of the last moments. Later than that it can only be the very last kill, unless it
    /// is one of several quick ones. So presses that go on after a log has stopped are kills of their own.
    fn join_press(&mut self, record: &mut Counted, is_a_further_tap: bool) {
        let end = self.kills.partition_point(|kill| kill.at <= record.at.plus(FIGHT_MILLIS));
        let before = self.kills.partition_point(|kill| kill.at < record.at.plus(SECOND_MILLIS));
        let since = |millis: i64| self.kills.partition_point(|kill| kill.at < self.earliest_for(record.at, millis));
        let (prompt, late) = (since(REACTION_MILLIS), since(PRESS_REACH_MILLIS));
        let late = (late..prompt).rev().take_while(|index| is_a_further_tap || index + 1 == before);
        // A press can come before the end of its fight is logged, or before its corpse is looted.
        let in_a_fight = (before..end)
            .filter(|index| matches!(self.stored(&self.kills[*index]).witness, Witness::Encounter | Witness::Addon));
        let mut candidates = (prompt..before).chain(late).chain(in_a_fight);
        if let Some(index) =
            candidates.find(|index| record.count > 0 && self.free[*index] > 0 && self.fits(record, *index))
        {
            self.join(record, index, 1);
        }
    }

    /// Whether this kill is a press that goes on after a table's row, and so is not that row. It is the rule of
    /// [`join_press`](Self::join_press), seen from the row. `next` is the time of the table's next row.
    fn is_a_later_press(&self, index: usize, row: &Counted, to: Time, next: Time) -> bool {
        let (press, stored) = (&self.kills[index], self.stored(&self.kills[index]));
        if self.stored(row).witness < Witness::Row || !stored.witness.is_the_player() || stored.spent.is_some() {
            return false;
        }
        // Nobody presses the key for a kill of a table that they have imported already.
        let (imported, is_late) = (self.records[row.record as usize].logged, press.at.since(to) > REACTION_MILLIS);
        let is_entered_later: bool = imported < self.records[press.record as usize].logged;
        if (row.at..press.at).contains(&imported) || is_late && is_entered_later && press.count == 1 {
            return true;
        }
        let previous: Option<&Counted> = self.kills[..index].last();
        let is_a_tap = |other: &Counted| other.is_keyed && other.at.since(press.at).abs() <= TAP_MILLIS;
        let is_for_the_last_row: bool = next > press.at && previous.is_none_or(|previous| previous.at < row.at);
        press.count == 1
            && is_late
            && !is_for_the_last_row
            && !previous.into_iter().chain(self.kills.get(index + 1)).any(is_a_tap)
    }

    /// So long before a press, but not before the end of a session.
    fn earliest_for(&self, press: Time, millis: i64) -> Time {
        let ends = &self.rules.ends[..self.rules.ends.partition_point(|end| *end < press)];
        ends.last().map_or(Time::FIRST, |end| *end).max(press.plus(-millis))
    }

    /// A batch stands for the latest kills of its session since the previous press.
    fn join_batch(&mut self, record: &mut Counted, previous: Time, to: Time) {
        let (mut next, earliest) = (record.at, self.earliest_for(record.at, i64::MAX));
        for index in (0..self.kills.partition_point(|kill| kill.at <= to)).rev() {
            let at = self.kills[index].at;
            let is_recent = at > previous || record.at.since(at) <= REACTION_MILLIS;
            if record.count == 0 || next.since(at) > PRESS_REACH_MILLIS || !is_recent || at < earliest {
                return;
            }
            if self.free[index] > 0 && self.fits(record, index) {
                self.join(record, index, self.free[index]);
            }
            next = at;
        }
    }

    /// A batch reaches further back than a single press, for as long as the table shows its session going on.
    fn join_next_batch(&mut self, record: &mut Counted, to: Time, session_end: Time) {
        let index = self.kills.partition_point(|kill| kill.at <= to);
        let is_a_batch = |kill: &Counted| kill.count > 1 && kill.at <= session_end;
        if record.count > 0
            && self.kills.get(index).is_some_and(is_a_batch)
            && self.free[index] > 0
            && self.fits(record, index)
        {
            self.join(record, index, self.free[index]);
        }
    }

    fn span(&self, kill: &Kill) -> (Time, Time) {
        let (before, after) = match kill.witness {
            Witness::Creature => (0, 0),
            Witness::Encounter => (FIGHT_MILLIS, 0),
            Witness::Addon => (PRESS_REACH_MILLIS, SECOND_MILLIS - 1),
            Witness::Key | Witness::Tick | Witness::Lockout => match kill.spent {
                Some(spent) => (kill.at.since(spent.since), SECOND_MILLIS - 1),
                None => (PRESS_REACH_MILLIS, SECOND_MILLIS - 1),
            },
            Witness::Row => (REACTION_MILLIS, SECOND_MILLIS - 1),
            Witness::MinuteRow => (REACTION_MILLIS, MINUTE - 1),
        };
        (kill.at.plus(-before), kill.at.plus(after))
    }

    fn overlaps(&self, index: usize, from: Time, to: Time) -> bool {
        let stored = self.stored(&self.kills[index]);
        let (own_from, own_to) = self.span(stored);
        // Only a creature's record is one instant, and a boss's last add can die after its fight.
        let is_an_add = from == to && stored.witness == Witness::Encounter;
        own_from <= to && from <= own_to.plus(if is_an_add { FIGHT_MILLIS } else { 0 })
    }
}

/// For each of these records, the last moment at which a press can still reach its session.
fn session_ends(records: &[Counted]) -> Vec<Time> {
    let mut ends: Vec<Time> = Vec::with_capacity(records.len());
    for session in records.chunk_by(|one, next| next.at.since(one.at) <= PRESS_REACH_MILLIS) {
        ends.resize(ends.len() + session.len(), session[session.len() - 1].at.plus(PRESS_REACH_MILLIS));
    }
    ends
}
