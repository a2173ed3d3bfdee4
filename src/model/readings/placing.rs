//! Where the attempts and finds that a reading adds lie among a hunt's totals and drops.

use super::{Match, Placing, Readings};
use crate::journal::{Change, Counter, Holds, Reading, Stamp};
use crate::model::attempts::{Place, Step, What};
use crate::model::pieces::{self, End, Piece, Shown, Stretch, zone_doubt};
use crate::time::Time;

impl<'a> Readings<'a, '_> {
    /// A total says how many attempts lie before it. The reading's others, its latest, lie after it.
    pub(super) fn divide_at_totals(&self, reading: &Reading, shown: &Shown, stretches: &mut [Stretch]) {
        let increase: u64 = stretches.iter().map(Stretch::count).sum();
        let mut place = self.place_after(shown.at);
        let (first, mut added) = (place.after, 0_u64);
        while let Some((total, more)) = self.next_total(place, reading.at) {
            (place, added) = (total, added.saturating_add(more));
            let later = increase.saturating_sub(total.after - first).saturating_sub(added);
            pieces::put_last_after(stretches, later, total.time.unwrap_or(Time::FIRST));
        }
    }

    pub(super) fn place_after(&self, time: Time) -> Place {
        if time == Time::FIRST { Place::FIRST } else { self.attempts.place(Some(time.plus(1)), Stamp::FIRST) }
    }

    /// A counter that lags can still be catching up with what a total added before its previous reading.
    pub(super) fn fill_earlier_totals(&mut self, matched: &mut Match) {
        let mut place = Place::FIRST;
        while let Some((total, added)) = self.next_total(place, matched.piece.from) {
            let kills = added.min(matched.new);
            self.steps.push(Step {
                place: Place { stamp: Stamp::FIRST, ..total },
                what: What::Change(Change::Gain { kills, millis: 0 }),
            });
            (place, matched.new) = (total, matched.new - kills);
        }
    }

    /// Adds the steps of one stretch, none before `earliest`. Gives the earliest place for the next.
    pub(super) fn place_stretch(&mut self, placing: Placing, matches: &[Match], earliest: Place) -> Place {
        let counter = self.counter(placing.reading.counter);
        let first_step = self.steps.len();
        let (mut place, mut millis) = (earliest, placing.millis as i64);
        for matched in matches {
            let Piece { from, to, .. } = matched.piece;
            let before_start = Place { after: matched.limit, ..Place::FIRST };
            place = place.max(self.place_after(from).min(before_start));
            self.steps.push(Step { place, what: What::Change(Change::Gain { kills: matched.taken, millis: 0 }) });
            let mut left = matched.new;
            // Only as many as a total added lie before it.
            while left > 0
                && let Some((total, added)) = self.next_total(place, to)
            {
                let kills = if placing.reading.holds == Holds::Nothing { 0 } else { left.min(added) };
                self.steps.push(Step { place, what: What::Change(Change::Gain { kills, millis: 0 }) });
                left -= kills;
                if left > 0 {
                    place = total;
                }
            }
            let gain = Change::Gain { kills: left, millis: std::mem::take(&mut millis) };
            self.push(place, What::Change(gain), counter, (from, to), left);
            if let (Some(pushed), Holds::Everything) = (self.undated.last_mut(), placing.reading.holds) {
                pushed.earliest =
                    Some(from.plus(if matched.piece.has_a_day { zone_doubt(placing.reading) } else { 0 }).min(to));
                (pushed.held, pushed.has_a_day) = (matched.held.0..matched.held.1, matched.piece.day.is_some());
            }
        }

        let last_matched = matches.iter().filter_map(|matched| matched.last).max();
        let is_undated = last_matched.is_none() && placing.keyed_drop.is_none();
        let is_over = placing.end == End::Forgotten || placing.is_first && is_undated && place.after == 0;
        if is_over && placing.end != End::Open {
            for step in &mut self.steps[first_step..] {
                if let What::Change(Change::Gain { kills, .. }) = step.what {
                    step.what = What::Change(Change::Past(kills));
                }
            }
        }
        let (End::Find(find), Some(last)) = (placing.end, matches.last()) else { return place };
        if let Some(drop) = placing.keyed_drop {
            return place.max(drop);
        }
        self.drop_other_tools_find(last.piece, counter);
        place = place.max(last_matched.unwrap_or(place));
        let what = if is_over || find.kills == 0 && last.piece.count == 0 {
            What::Change(Change::PastDrop { kills: find.kills, millis: find.farm_millis.map(|millis| millis as i64) })
        } else {
            What::Find
        };
        self.push(place, what, counter, (last.piece.from, last.piece.to), 1);
        place
    }

    fn drop_other_tools_find(&mut self, piece: Piece, counter: Option<&Counter>) {
        for other in self.undated.iter_mut().filter(|other| other.may_be(piece, counter)) {
            let what = &mut self.steps[other.step].what;
            if matches!(what, What::Find | What::Change(Change::PastDrop { .. } | Change::Drop { .. })) {
                (*what, other.free) = (What::Change(Change::Past(0)), 0);
                return;
            }
        }
    }

    /// The first total after `place` that was stated by `until`.
    pub(super) fn next_total_step(&self, place: Place, until: Time) -> Option<&Step<'a>> {
        let totals = self.steps[..self.stated].iter().filter(|step| matches!(step.what, What::Total(..)));
        totals.filter(|step| step.place > place && step.place.time <= Some(until)).min_by_key(|step| step.place)
    }

    /// The place of that total, and how many attempts it adds as things stand.
    fn next_total(&self, place: Place, until: Time) -> Option<(Place, u64)> {
        let total = self.next_total_step(place, until)?;
        let mut before: Vec<&Step> = self.steps.iter().filter(|step| step.place < total.place).collect();
        before.sort_by_key(|step| step.place);
        let mut undated: i64 = 0;
        for step in before {
            undated = match step.what {
                What::Total(_, attempts) => attempts as i64 - step.place.after as i64,
                What::Change(Change::Gain { kills, .. } | Change::Past(kills)) => undated.saturating_add(kills as i64),
                What::Change(Change::Lose(kills)) => undated.saturating_sub(kills as i64),
                _ => undated,
            };
        }
        let What::Total(_, stated) = total.what else { return None };
        Some((total.place, (stated as i64 - total.place.after as i64).saturating_sub(undated).max(0) as u64))
    }
}
