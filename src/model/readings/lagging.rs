//! A table's count is written down at some moment before its reading. So where more kills are logged than it adds, it
//! holds the earliest, and a later reading holds the rest.

use super::{Claims, Readings};
use crate::journal::Reading;
use crate::model::pieces::{self, Shown, Stretch};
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
}

impl Claims {
    pub(super) fn release(&mut self, set_aside: SetAside) {
        for (index, kills) in set_aside {
            self.dated[index].all -= kills;
            self.dated[index].first = self.dated[index].all;
        }
    }
}
