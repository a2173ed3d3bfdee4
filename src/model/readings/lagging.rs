//! A table's count is written down at some moment before its reading. So where more kills are logged than it adds, it
//! holds the earliest, and a later reading holds the rest.

use super::{Claims, Match, Readings};
use crate::journal::Reading;
use crate::model::attempts::Place;
use crate::model::pieces::{self, Piece, Shown, Stretch};
use crate::time::Time;

/// The index of a dated attempt, and how many of its kills are not for this reading.
pub(super) type SetAside = Vec<(usize, u32)>;

impl Readings<'_, '_> {
    /// Gives the reading's first attempts to the kills that earlier ones left over, and claims those beyond its count.
    pub(super) fn keep_to_earliest(
        &self,
        reading: &Reading,
        shown: &Shown,
        stretches: &mut [Stretch],
        claims: &mut Claims,
    ) -> SetAside {
        let attempts = self.attempts;
        claims.dated.resize(attempts.dated.len(), Default::default());
        let mut left: u64 = stretches.iter().map(Stretch::count).sum();
        let (mut set_aside, mut left_over, mut from): (SetAside, u64, Time) = (Vec::new(), 0, shown.at);
        for index in attempts.index_after(shown.holds_since)..attempts.index_after(reading.at) {
            let attempt = &attempts.dated[index];
            let free: u32 = attempt.kill.count - claims.dated[index].all;
            if free == 0 || !attempt.may_be_in(self.counter(reading.counter)) {
                continue;
            }
            let held: u64 = left.min(free.into());
            left -= held;
            if let Some(at) = attempt.order().0.filter(|at| *at <= shown.at) {
                (left_over, from) = (left_over + held, from.min(at.plus(-1)));
            }
            if held < free.into() {
                claims.dated[index].all += free - held as u32;
                set_aside.push((index, free - held as u32));
            }
        }
        pieces::put_first_within(stretches, left_over, from, shown.at);
        set_aside
    }

    /// A table and the key can put one drop some kills apart. What is then left on one side of it is on the other.
    /// `matches` has each stretch's, the latest stretch first.
    pub(super) fn match_across_drops(
        &mut self,
        reading: &Reading,
        shown: &Shown,
        keyed_drops: &[Option<Place>],
        matches: &mut [Vec<Match>],
        claims: &mut Claims,
    ) {
        // One character's count that ends on a drop holds nothing after it.
        let ends_on_a_drop: bool = reading.streak == 0 && reading.drop_log.iter().all(|log| log.counts.len() <= 1);
        let last_drop: Option<Time> = keyed_drops.iter().rev().nth(1).and_then(|drop| (*drop)?.time);
        let to: Time = last_drop.filter(|_| ends_on_a_drop).unwrap_or(reading.at);
        for matched in matches.iter_mut().flatten().filter(|matched| matched.new > 0) {
            let mut anywhere = Match { piece: Piece { from: shown.holds_since, to, ..matched.piece }, ..*matched };
            self.match_dated(&mut anywhere, self.counter(reading.counter), claims);
            matched.new = anywhere.new;
        }
    }
}

impl Claims {
    pub(super) fn release(&mut self, set_aside: SetAside) {
        for (index, kills) in set_aside {
            self.dated[index].all -= kills;
            self.dated[index].first = self.dated[index].all;
        }
    }
}
