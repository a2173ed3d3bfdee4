//! The one rule for a kill that is known in two ways.
//!
//! Every record has a span in which its kill happened. Two records are one kill if their spans overlap, their
//! witnesses differ, and they don't disagree on character or difficulty. So are two that spend one lockout.
//! The witnesses take turns, the most exact first, and each record joins the earliest kill that fits.

mod spans;

use rustc_hash::{FxHashMap, FxHashSet};

use super::record::{PRESS_REACH_MILLIS, Record, agree};
use super::tables::{RowPlace, row_places};
use crate::journal::{Certainty, Difficulty, Id, Kill, SameRows, Spent, Witness};
use crate::time::{MINUTE, Time};

/// Between the death of a boss's creature and the end of its fight, either way.
pub(super) const FIGHT_MILLIS: i64 = 2 * MINUTE;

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
    /// See [`Spent::open_seconds`].
    pub open_seconds: u32,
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

pub(super) struct Rules<'a> {
    /// When the player ended a session, oldest first.
    pub ends: Vec<Time>,
    /// Whether two settled records can be one kill.
    pub reopens_settled: bool,
    pub same_rows: &'a [SameRows],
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
            open_seconds: record.kill.spent.map_or(0, |spent| spent.open_seconds),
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
        rows: row_places(records),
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
    rules: &'a Rules<'a>,
    rows: Vec<RowPlace>,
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
        // Each further table has a turn for rows and one for minute rows.
        let place = |index: usize| {
            turn_of(self.records[index].kill.witness) as usize
                + self.rows.get(index).map_or(0, |row| 2 * row.earlier_tables as usize)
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
            same.open_seconds = same.open_seconds.max(record.kill.spent.map_or(0, |spent| spent.open_seconds));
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
        self.join_same_rows(&mut turns, &by_origin);
        // A save's lockouts know the time least of all.
        if let Some(from_the_lockouts) = turns.get_mut(Witness::Lockout as usize..).filter(|rest| !rest.is_empty()) {
            from_the_lockouts.rotate_left(1);
        }
        turns
    }

    /// The player's word comes before the rule. `by_origin` has each row's turn, and its place in that.
    fn join_same_rows(&mut self, turns: &mut [Turn], by_origin: &FxHashMap<Id, (usize, usize)>) {
        if self.rules.same_rows.is_empty() {
            return;
        }
        for (index, same) in self.rules.same_rows.iter().enumerate() {
            let Some((earlier, later)) = by_origin.get(&same.earlier).zip(by_origin.get(&same.later)) else { continue };
            // Two PCs may both have said so.
            if self.rules.same_rows[..index].contains(same) {
                continue;
            }
            let kept: Counted = turns[earlier.0].records[earlier.1];
            let row: &mut Counted = &mut turns[later.0].records[later.1];
            let count: u32 = row.count.min(kept.count);
            row.count -= count;
            self.joined.push(Joined { record: row.record, into: kept.record, count });
        }
        for turn in turns {
            turn.records.retain(|row| row.count > 0);
        }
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
            self.join_by_days(&mut records);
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
                && !self.records[kill.record as usize].is_before_the_reset_by(stored)
                && !self.records[record.record as usize].is_before_the_reset_by(other)
            {
                return self.join(record, index, 1);
            }
        }
    }

    fn may_match(&self, one: &Kill, other: &Kill) -> bool {
        !(one.settled && other.settled) || self.rules.reopens_settled && one.witness != other.witness
    }

    fn fits(&self, record: &Counted, index: usize) -> bool {
        let kill = &self.kills[index];
        let (stored, other) = (self.stored(record), self.stored(kill));
        let is_unsure = stored.certainty != Certainty::Named || other.certainty != Certainty::Named;
        let is_near = record.at.since(kill.at).abs() <= PRESS_REACH_MILLIS;
        let is_a_lockout: bool = stored.witness == Witness::Lockout;
        let are_rows_apart: bool = stored.witness.min(other.witness) >= Witness::Row
            && self.rows[record.record as usize].group != self.rows[kill.record as usize].group;
        if is_a_lockout && other.extra || are_rows_apart {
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
        kill.open_seconds = kill.open_seconds.max(record.open_seconds);
        kill.difficulty = kill.difficulty.or(record.difficulty);
        kill.is_keyed |= record.is_keyed;
        kill.is_a_tick &= record.is_a_tick;
        kill.is_deleted |= record.is_deleted;
        self.joined.push(Joined { record: record.record, into: kill.record, count });
    }
}
