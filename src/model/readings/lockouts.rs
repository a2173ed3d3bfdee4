//! Matches a counter's attempts with the kills that a save's lockouts tell of.
//!
//! Such a kill was made at any time since the reset, so an earlier reading than the one at its own time may hold it.
//! If it has taken an attempt that another kill needs, it moves on. This is a bipartite matching by augmenting paths.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Readings, Undated};
use crate::journal::{Change, Stamp};
use crate::model::attempts::{Attempt, Place, Step, What};
use crate::time::Time;

/// One piece of a reading.
struct Slot {
    undated: usize,
    /// The dated attempts that it stands for.
    held: Vec<usize>,
    /// A search has found no room by way of it, and so no later one will.
    is_a_dead_end: bool,
}

/// A dated attempt goes to a slot.
type Move = (usize, usize);

impl Readings<'_, '_> {
    pub(super) fn match_lockouts(&mut self, is_matched: &mut [bool]) {
        let dated: &[Attempt] = &self.attempts.dated;
        if !dated.iter().any(|attempt| attempt.kill.is_in_a_lockout) {
            return;
        }
        let mut slots: Vec<Slot> = self.slots();
        let last_read = slots.iter().map(|slot| self.undated[slot.undated].to).max();
        let mut is_cancelled: Vec<bool> = vec![false; dated.len()];
        for (index, attempt) in dated.iter().enumerate() {
            if is_matched[index] || !can_move(attempt) || Some(attempt.earliest()) > last_read {
                continue;
            }
            let Some(moves) = self.way_to_room(index, &mut slots) else { continue };
            for pair in moves.windows(2) {
                slots[pair[1].1].held.retain(|held| *held != pair[0].0);
            }
            for (moved, slot) in &moves {
                slots[*slot].held.push(*moved);
            }
            let (last, slot) = moves[0];
            let room = &mut self.undated[slots[slot].undated];
            room.free -= 1;
            self.recorded_in_days += u64::from(room.has_a_day);
            is_matched[index] = true;

            // The counter's attempt stays, since it knows its place among the finds. The dated one is taken off.
            let cancelled: usize = if is_cancelled[last] { index } else { last };
            is_cancelled[cancelled] = true;
            let place =
                Place { after: dated[cancelled].through, time: dated[cancelled].order().0, stamp: Stamp::FIRST };
            self.steps.push(Step { place, what: What::Change(Change::Lose(1)) });
        }
    }

    /// Those of the addon that was read last, the latest first. Another addon has the same kills again.
    fn slots(&self) -> Vec<Slot> {
        let mut slots: Vec<Slot> = Vec::new();
        let mut first_tool: Option<&str> = None;
        for (undated, piece) in self.undated.iter().enumerate().rev().filter(|(_, piece)| piece.earliest.is_some()) {
            let tool: &str = piece.counter.map_or("", |counter| &counter.tool);
            if *first_tool.get_or_insert(tool) == tool {
                slots.push(Slot { undated, held: self.held[piece.held.clone()].to_vec(), is_a_dead_end: false });
            }
        }
        slots
    }

    /// The fewest moves that give an attempt a slot. The move into the slot with room comes first.
    fn way_to_room(&self, first: usize, slots: &mut [Slot]) -> Option<Vec<Move>> {
        let dated: &[Attempt] = &self.attempts.dated;
        // For each attempt that would have to leave its slot, the move that takes its place.
        let mut pushed_by: FxHashMap<usize, Move> = FxHashMap::default();
        let mut is_seen: Vec<bool> = slots.iter().map(|slot| slot.is_a_dead_end).collect();
        let mut waiting: VecDeque<usize> = VecDeque::from([first]);
        while let Some(attempt) = waiting.pop_front() {
            for (index, slot) in slots.iter().enumerate() {
                let piece = &self.undated[slot.undated];
                if is_seen[index] || !can_be_in(&dated[attempt], piece) {
                    continue;
                }
                if piece.free > 0 {
                    let moves =
                        std::iter::successors(Some((attempt, index)), |(moved, _)| pushed_by.get(moved).copied());
                    return Some(moves.collect());
                }
                is_seen[index] = true;
                for held in slot.held.iter().filter(|held| can_move(&dated[**held])) {
                    pushed_by.insert(*held, (attempt, index));
                    waiting.push_back(*held);
                }
            }
        }
        for (slot, is_seen) in slots.iter_mut().zip(is_seen) {
            slot.is_a_dead_end = is_seen;
        }
        None
    }
}

/// A box that only the player ticked has a stricter rule of its own.
fn can_move(attempt: &Attempt) -> bool {
    attempt.kill.count == 1 && !attempt.kill.is_a_tick && !attempt.target.record_of(attempt.kill).kill.extra
}

/// A first reading has room for any kill, which is no sign that it holds this one. A later reading's spare attempt is
/// a surer sign than an open lockout, since the server can be slow to list a lock.
fn can_be_in(attempt: &Attempt, piece: &Undated) -> bool {
    let is_first_reading: bool = piece.from == Time::FIRST;
    let open_millis: i64 = if is_first_reading { i64::from(attempt.kill.open_seconds) * 1000 } else { 0 };
    attempt.earliest().plus(open_millis) <= piece.to && piece.from < attempt.kill.at && attempt.may_be_in(piece.counter)
}
