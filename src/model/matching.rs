//! The one rule for a kill that is known in two ways.
//!
//! Every record has a span in which its kill happened. Two records are one kill if their spans overlap, their
//! witnesses differ, and they don't disagree on character or difficulty. So are two that spend one lockout.
//! The witnesses take turns, the most exact first, and each record joins the earliest kill that fits.

use rustc_hash::{FxHashMap, FxHashSet};

use super::record::{PRESS_REACH_MILLIS, REACTION_MILLIS, Record};
use super::tables::earlier_tables;
use crate::journal::{Certainty, Difficulty, Id, Kill, Spent, Witness};
use crate::time::{MINUTE, Time};

/// Between the death of a boss's creature and the end of its fight, either way.
pub(super) const FIGHT_MILLIS: i64 = 2 * MINUTE;
/// Presses this close together count up kills that were made before the first of them.
const TAP_MILLIS: i64 = 3000;
/// A typed time has no fraction, so a press at 20:15:00 can follow a kill at 20:15:00.9.
const SECOND_MILLIS: i64 = 1000;

/// A kill or a batch, however many records tell of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Counted {
    /// The indexes of its most exact record, and of the one logged first.
    pub record: u32,
    pub first: u32,
    pub at: Time,
    pub count: u32,
    pub sides: u64,
    pub character: Option<Id>,
    pub difficulty: Option<Difficulty>,
    /// Whether the player logged it too.
    pub is_keyed: bool,
    /// Whether only ticked boxes tell of it, so that its time is no evidence.
    pub is_a_tick: bool,
    /// Whether a save lists it among a character's lockouts.
    pub is_in_a_lockout: bool,
    pub is_deleted: bool,
    /// The farm time that it ended. `None` for the first of a session.
    pub gap_millis: Option<u32>,
}

/// So many of one record's kills are those of another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Joined {
    pub record: u32,
    pub into: u32,
    pub count: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Matched {
    /// In time order, ties in the order logged.
    pub kills: Vec<Counted>,
    pub deleted: Vec<Counted>,
    pub joined: Vec<Joined>,
}

pub(super) struct Rules {
    /// When the player ended a session, oldest first.
    pub ends: Vec<Time>,
    /// Whether two settled records can be one kill.
    pub reopens_settled: bool,
}

impl Counted {
    pub(super) fn of(index: u32, record: &Record) -> Self {
        let Kill { at, count, character, difficulty, witness, .. } = record.kill;
        Self {
            record: index,
            first: index,
            at,
            count,
            sides: record.sides,
            character,
            difficulty,
            is_keyed: witness.is_the_player(),
            is_a_tick: witness == Witness::Tick,
            is_in_a_lockout: witness == Witness::Lockout,
            is_deleted: record.is_deleted,
            gap_millis: record.summed_millis,
        }
    }
}

/// A key and a tick are both the player.
pub(super) fn turn_of(witness: Witness) -> Witness {
    if witness == Witness::Tick { Witness::Key } else { witness }
}

/// `records` are in the order logged.
pub(super) fn kills_of(records: &[Record], rules: &Rules) -> Matched {
    let mut matcher = Matcher {
        records,
        rules,
        kills: Vec::new(),
        free: Vec::new(),
        by_lockout: FxHashMap::default(),
        joined: Vec::new(),
    };
    let mut apart: Vec<Counted> = Vec::new();
    for mut turn in matcher.turns() {
        apart.extend(turn.records.extract_if(.., |kill| {
            let record = &records[kill.record as usize];
            record.kill.extra || record.summed_millis.is_some()
        }));
        matcher.take_turn(turn);
        // A table that was exported from here has a row for an extra press too.
        let extra_presses =
            apart.extract_if(.., |kill| kill.is_keyed && records[kill.record as usize].summed_millis.is_none());
        let before = matcher.kills.len();
        matcher.kills.extend(extra_presses);
        if matcher.kills.len() > before {
            sort(&mut matcher.kills, records);
        }
    }
    let Matcher { mut kills, joined, .. } = matcher;
    if !apart.is_empty() {
        kills.append(&mut apart);
        sort(&mut kills, records);
    }
    let deleted = kills.extract_if(.., |kill| kill.is_deleted).collect();
    Matched { kills, deleted, joined }
}

fn sort(kills: &mut [Counted], records: &[Record]) {
    kills.sort_unstable_by(|one, other| {
        let stamp = |kill: &Counted| records[kill.record as usize].stamp;
        one.at.cmp(&other.at).then_with(|| stamp(one).cmp(&stamp(other)))
    });
}

/// Whose lockout, with `None` for the account's, and the reset at which it began.
type LockoutKey = (Option<Id>, Time);

/// The records of one witness.
#[derive(Default)]
struct Turn {
    records: Vec<Counted>,
    /// The records of earlier turns that it has too, so that none of its own can be their kills.
    repeated: FxHashSet<u32>,
}

struct Matcher<'a> {
    records: &'a [Record],
    rules: &'a Rules,
    /// Those of the earlier turns in time order, then those of this turn.
    kills: Vec<Counted>,
    /// How many kills of each, from the earlier turns, this turn's witness has not claimed.
    free: Vec<u32>,
    by_lockout: FxHashMap<LockoutKey, smallvec::SmallVec<[u32; 2]>>,
    joined: Vec<Joined>,
}

impl Matcher<'_> {
    fn stored(&self, kill: &Counted) -> &Kill {
        &self.records[kill.record as usize].kill
    }

    /// Deals the records out to their witnesses, the most exact first. A copy is joined to its original.
    fn turns(&mut self) -> Vec<Turn> {
        let tables: Vec<u32> = earlier_tables(self.records);
        // Each further table has a turn for rows and one for minute rows.
        let place = |index: usize| {
            turn_of(self.records[index].kill.witness) as usize
                + tables.get(index).map_or(0, |table| 2 * *table as usize)
        };
        let mut sizes: Vec<usize> = Vec::new();
        for turn in (0..self.records.len()).map(place) {
            sizes.resize(sizes.len().max(turn + 1), 0);
            sizes[turn] += 1;
        }
        // With room for kills to come, since the usual target's one list becomes its list of kills.
        let with_room = |size: usize| Turn { records: Vec::with_capacity(size + size / 8), ..Turn::default() };
        let mut turns: Vec<Turn> = sizes.into_iter().map(with_room).collect();
        let mut by_origin: FxHashMap<Id, (usize, usize)> = FxHashMap::default();
        for (index, record) in (0..).zip(self.records) {
            let turn: usize = place(index as usize);
            let own: (usize, usize) = (turn, turns[turn].records.len());
            let (first_turn, first) = record.kill.origin.map_or(own, |origin| *by_origin.entry(origin).or_insert(own));
            if (first_turn, first) == own {
                turns[turn].records.push(Counted::of(index, record));
                continue;
            }
            let same: &mut Counted = &mut turns[first_turn].records[first];
            same.sides |= record.sides;
            same.character = same.character.or(record.kill.character);
            same.is_deleted |= record.is_deleted;
            let mut copy: u32 = index;
            // Every save of the week lists the kill, and the earliest is nearest to it.
            if record.kill.witness == Witness::Lockout && record.kill.at < same.at {
                (copy, same.record, same.at) = (same.record, index, record.kill.at);
            }
            let into: u32 = same.record;
            self.joined.push(Joined { record: copy, into, count: record.kill.count });
            if first_turn < turn {
                turns[turn].repeated.insert(into);
            }
        }
        // A save's lockouts know the time least of all.
        if let Some(from_the_lockouts) = turns.get_mut(Witness::Lockout as usize..).filter(|rest| !rest.is_empty()) {
            from_the_lockouts.rotate_left(1);
        }
        turns
    }

    /// Matches the records of one witness against the kills so far, and adds what is left of them.
    fn take_turn(&mut self, Turn { mut records, repeated }: Turn) {
        if records.is_empty() {
            return;
        }
        sort(&mut records, self.records);
        if self.kills.is_empty() && !self.has_a_lockout_twice(&records) {
            self.kills = records;
            return;
        }
        self.free = self.kills.iter().map(|kill| kill.count).collect();
        self.claim(&repeated);
        self.by_lockout.clear();
        for index in 0..self.kills.len() {
            self.note_lockout(index);
        }
        if !self.kills.is_empty() {
            // A lockout is the surer sign, so it comes before any span.
            for record in &mut records {
                if self.stored(record).certainty == Certainty::Named {
                    self.join_by_lockout(record);
                }
            }
            self.join_by_spans(&mut records);
            self.join_late_rows(&mut records);
        }
        self.kills.reserve(records.len());
        for mut record in records {
            self.join_by_lockout(&mut record);
            if record.count > 0 {
                self.kills.push(record);
                self.note_lockout(self.kills.len() - 1);
            }
        }
        if !self.free.is_empty() {
            sort(&mut self.kills, self.records);
        }
    }

    /// Takes the kills of these records out of this turn's reach.
    fn claim(&mut self, records: &FxHashSet<u32>) {
        if records.is_empty() {
            return;
        }
        let mut claimed: FxHashMap<u32, u32> = records.iter().map(|record| (*record, u32::MAX)).collect();
        for joined in self.joined.iter().filter(|joined| records.contains(&joined.record)) {
            let count: &mut u32 = claimed.entry(joined.into).or_default();
            *count = count.saturating_add(joined.count);
        }
        for (kill, free) in self.kills.iter().zip(&mut self.free) {
            *free = free.saturating_sub(claimed.get(&kill.record).copied().unwrap_or(0));
        }
    }

    /// Nearly every history has no lockout twice, and this is quicker than matching.
    fn has_a_lockout_twice(&self, kills: &[Counted]) -> bool {
        let mut keys: Vec<(Time, Option<Id>)> =
            kills.iter().filter_map(|kill| self.lockout_of(kill)).map(|((whose, since), _)| (since, whose)).collect();
        keys.sort_unstable();
        keys.windows(2).any(|pair| pair[0] == pair[1])
    }

    fn lockout_of(&self, kill: &Counted) -> Option<(LockoutKey, Spent)> {
        let spent = self.stored(kill).spent.filter(|_| !kill.is_deleted && !self.stored(kill).extra)?;
        let whose = if spent.account { None } else { Some(kill.character?) };
        Some(((whose, spent.since), spent))
    }

    fn note_lockout(&mut self, index: usize) {
        if let Some((key, _)) = self.lockout_of(&self.kills[index]) {
            self.by_lockout.entry(key).or_default().push(index as u32);
        }
    }

    fn join_by_lockout(&mut self, record: &mut Counted) {
        let Some((key, spent)) = self.lockout_of(record).filter(|_| record.count > 0) else { return };
        let Some(candidates) = self.by_lockout.get(&key) else { return };
        let stored = self.stored(record);
        let is_a_row = stored.witness >= Witness::Row;
        for index in candidates.iter().map(|index| *index as usize) {
            let (kill, other) = (&self.kills[index], self.stored(&self.kills[index]));
            let is_shared = !spent.by_difficulty && other.spent.is_some_and(|other| !other.by_difficulty);
            let is_unclaimed = self.free.get(index).is_some_and(|free| *free > 0);
            let has_a_guess = [stored, other].iter().any(|one| one.certainty == Certainty::Guessed) && !spent.account;
            // A table's second row in one lockout may be a bonus roll, and two guesses may be two characters.
            if (is_shared
                || kill.difficulty == record.difficulty
                || is_unclaimed && agree(kill.difficulty, record.difficulty))
                && (is_unclaimed || !is_a_row && !has_a_guess)
                && self.may_match(stored, other)
            {
                return self.join(record, index, 1);
            }
        }
    }

    fn may_match(&self, one: &Kill, other: &Kill) -> bool {
        !(one.settled && other.settled) || self.rules.reopens_settled && one.witness != other.witness
    }

    fn join_by_spans(&mut self, records: &mut [Counted]) {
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
    fn join_late_rows(&mut self, rows: &mut [Counted]) {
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
        if (row.at..press.at).contains(&self.records[row.record as usize].logged) {
            return true;
        }
        let previous: Option<&Counted> = self.kills[..index].last();
        let is_a_tap = |other: &Counted| other.is_keyed && other.at.since(press.at).abs() <= TAP_MILLIS;
        let is_for_the_last_row: bool = next > press.at && previous.is_none_or(|previous| previous.at < row.at);
        press.count == 1
            && press.at.since(to) > REACTION_MILLIS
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

    fn fits(&self, record: &Counted, index: usize) -> bool {
        let kill = &self.kills[index];
        let (stored, other) = (self.stored(record), self.stored(kill));
        let is_unsure = stored.certainty != Certainty::Named || other.certainty != Certainty::Named;
        let is_near = record.at.since(kill.at).abs() <= PRESS_REACH_MILLIS;
        let is_a_lockout: bool = stored.witness == Witness::Lockout;
        if is_a_lockout && other.extra {
            return false;
        }
        let corrects_a_guess: bool = is_a_lockout && other.certainty == Certainty::Guessed;
        // No press is lost to a kill that the player has deleted.
        !(kill.is_deleted && record.is_keyed || record.is_deleted && kill.is_keyed)
            && (agree(record.character, kill.character) || is_unsure && is_near || corrects_a_guess)
            && (agree(record.difficulty, kill.difficulty) || is_unsure && is_near)
            && self.may_match(stored, other)
    }

    fn join(&mut self, record: &mut Counted, index: usize, most: u32) {
        let count = record.count.min(most);
        let is_first = self.records[record.first as usize].stamp < self.records[self.kills[index].first as usize].stamp;
        let kill = &mut self.kills[index];
        record.count -= count;
        if let Some(free) = self.free.get_mut(index) {
            *free = free.saturating_sub(count);
        }
        if is_first {
            kill.first = record.first;
        }
        kill.sides |= record.sides;
        kill.character = kill.character.or(record.character);
        if record.is_in_a_lockout && self.records[kill.record as usize].kill.certainty != Certainty::Named {
            kill.character = record.character;
        }
        kill.is_in_a_lockout |= record.is_in_a_lockout;
        kill.difficulty = kill.difficulty.or(record.difficulty);
        kill.is_keyed |= record.is_keyed;
        kill.is_a_tick &= record.is_a_tick;
        kill.is_deleted |= record.is_deleted;
        self.joined.push(Joined { record: record.record, into: kill.record, count });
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

fn agree<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
    one.is_none() || other.is_none() || one == other
}
