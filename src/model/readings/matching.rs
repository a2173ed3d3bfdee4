//! Which known attempts one piece of a reading is: dated kills, ticks, deleted kills, other steps and the start.

use super::{Claimed, Claims, Match, Readings, Undated};
use crate::journal::{Change, Counter, Holds, Id, Reading};
use crate::model::attempts::{Place, Step, What};
use crate::model::pieces::Piece;
use crate::time::Time;

impl Readings<'_, '_> {
    pub(super) fn match_piece(
        &mut self,
        piece: Piece,
        reading: &Reading,
        claims: &mut Claims,
        limit: &mut u64,
    ) -> Match {
        let first_held: usize = self.held.len();
        let mut matched = Match { piece, new: piece.count, taken: 0, last: None, limit: *limit, held: (0, 0) };
        if reading.holds == Holds::Everything {
            self.match_dated(&mut matched, self.counter(reading.counter), claims);
            self.match_deleted(&mut matched, claims);
        }
        matched.held = (first_held, self.held.len());
        if let Some(day) = piece.day {
            let attempts: &mut u64 = self.days.entry(day).or_default();
            *attempts = attempts.saturating_add(piece.count);
            self.recorded_in_days += piece.count - matched.new;
        }
        if reading.holds != Holds::Nothing {
            let lags: bool = reading.lags && !piece.has_a_day;
            let span = if lags { Piece { from: Time::FIRST, ..piece } } else { piece };
            self.take_over(&mut matched, span, self.counter(reading.counter));
            if lags {
                self.fill_earlier_totals(&mut matched);
            }
            let (start, typed) = self.attempts.item.start;
            let count =
                if span.from < typed { matched.new.min(self.start_held.saturating_sub(claims.start)) } else { 0 };
            if count > 0 {
                matched.last = matched.last.or(Some(Place { after: start - claims.start, ..Place::FIRST }));
                (claims.start, matched.new) = (claims.start + count, matched.new - count);
                matched.limit = start - claims.start;
            }
        }
        *limit = matched.limit;
        matched
    }

    pub(super) fn match_dated(&mut self, matched: &mut Match, counter: Option<&Counter>, claims: &mut Claims) {
        let attempts = self.attempts;
        claims.dated.resize(attempts.dated.len(), Claimed::default());
        for index in (attempts.index_after(matched.piece.from)..attempts.index_after(matched.piece.to)).rev() {
            let attempt = &attempts.dated[index];
            let claimed: &mut Claimed = &mut claims.dated[index];
            let count = u64::from(attempt.kill.count - claimed.all).min(matched.new);
            let is_anothers = |id: Id| !self.holds_for.is_empty() && !self.holds_for.contains(&id);
            if matched.new == 0 {
                break;
            } else if count > 0 && attempt.may_be_in(counter) && !attempt.kill.character.is_some_and(is_anothers) {
                let ((time, stamp), after) =
                    (attempt.order(), attempt.through - u64::from(claimed.all - claimed.first));
                matched.last = matched.last.max(Some(Place { after, time, stamp }));
                (claimed.all, matched.new) = (claimed.all + count as u32, matched.new - count);
                self.held.push(index);
            }
        }
    }

    /// A ticked box may be a kill made earlier. It takes an attempt that a save places in its lockout, and that
    /// nothing else has matched.
    pub(super) fn match_ticks(&mut self, is_matched: &[bool]) {
        for (index, attempt) in self.attempts.dated.iter().enumerate().filter(|(_, attempt)| attempt.kill.is_a_tick) {
            let kill = attempt.target.record_of(attempt.kill).kill;
            let Some(spent) = kill.spent.filter(|_| !is_matched[index] && !kill.extra) else { continue };
            let fits = |other: &Undated| {
                // What is logged after a total adds to it.
                let is_before_a_total = || self.next_total_step(self.steps[other.step].place, kill.at).is_some();
                other.free > 0 && other.earliest >= Some(spent.since) && other.to < kill.at && !is_before_a_total()
            };
            if let Some(other) = self.undated.iter().position(fits) {
                self.undated[other].free -= 1;
                self.recorded_in_days += u64::from(self.undated[other].has_a_day);
                let (time, stamp) = attempt.order();
                let place = Place { after: attempt.through, time, stamp };
                self.steps.push(Step { place, what: What::Change(Change::Lose(1)) });
                self.ticks.push(attempt.event());
            }
        }
    }

    fn match_deleted(&self, matched: &mut Match, claims: &mut Claims) {
        for link in &self.attempts.item.links {
            let target = &self.attempts.targets[link.index];
            for kill in &target.matched.deleted {
                if matched.piece.from < kill.at
                    && kill.at <= matched.piece.to
                    && link.why_no_attempt(self.attempts.item, target, kill).is_none()
                {
                    let claimed = claims.deleted.entry(target.record_of(kill).stamp.event).or_default();
                    let count = (u64::from(kill.count) - *claimed).min(matched.new);
                    (*claimed, matched.new) = (*claimed + count, matched.new - count);
                }
            }
        }
    }

    /// Moves attempts from other steps to this piece, which knows better where they lie among the finds.
    fn take_over(&mut self, matched: &mut Match, span: Piece, counter: Option<&Counter>) {
        for other in self.undated.iter_mut().rev().filter(|other| other.may_be(span, counter)) {
            if let What::Change(Change::Gain { kills, .. } | Change::Past(kills)) = &mut self.steps[other.step].what {
                let count = other.free.min(matched.new);
                (*kills, other.free) = (*kills - count, other.free - count);
                (matched.new, matched.taken) = (matched.new - count, matched.taken + count);
            }
        }
    }
}

impl Undated<'_> {
    /// Whether it can be the same play as this piece of a counter's reading.
    pub(super) fn may_be(&self, piece: Piece, counter: Option<&Counter>) -> bool {
        let is_another_view = match (self.counter, counter) {
            (Some(own), Some(other)) => own.tool != other.tool && !own.separate && !other.separate,
            (own, _) => own.is_none(),
        };
        is_another_view && self.free > 0 && self.from < piece.to && piece.from < self.to
    }
}
