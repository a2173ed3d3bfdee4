//! Matches what counters have read against all else that is known of a hunt, and adds steps for the rest.
//!
//! A reading adds its increase over the same counter's previous one. Its latest attempts are matched first, each
//! with the latest kill that fits, so that those with no time lie as early as the evidence allows.

mod day_logs;
mod days;
mod lagging;
mod lockouts;
mod matching;
mod placing;

use std::collections::BTreeMap;
use std::ops::Range;

use chrono::NaiveDate;
use rustc_hash::FxHashMap;

pub(crate) use days::CountedDays;

use crate::journal::{Amount, Change, Counter, Event, EventRef, Holds, Id, Reading};
use crate::model::attempts::{Attempts, Place, Step, What};
use crate::model::day_log::StoredLog;
use crate::model::drop_log::whole_readings;
use crate::model::finds;
use crate::model::item::ReadFigures;
use crate::model::pieces::{End, Piece, Shown, Stretch};
use crate::model::target::Marker;
use crate::time::Time;

/// Attempts or a find that are in the steps with no time of their own. Another tool's reading takes them over.
struct Undated<'a> {
    step: usize,
    /// `None` for what the player typed.
    counter: Option<&'a Counter>,
    from: Time,
    to: Time,
    /// For an addon's attempts: the earliest time that they can have, less the doubt about the time zone.
    earliest: Option<Time>,
    free: u64,
    /// Where [`Readings::held`] lists the dated attempts that its piece matched.
    held: Range<usize>,
    has_a_day: bool,
}

/// What one tool's counters have matched. They share it, since no two of them count the same kill.
#[derive(Default)]
struct Claims {
    /// Of each dated attempt, of the starting count, and of each deleted kill.
    dated: Vec<Claimed>,
    start: u64,
    deleted: FxHashMap<EventRef, u64>,
    drops: Vec<EventRef>,
}

/// Some kills of one batch.
#[derive(Clone, Copy, Default)]
struct Claimed {
    all: u32,
    /// How many of them are the batch's first. The others are its last.
    first: u32,
}

/// How one piece was matched.
#[derive(Clone, Copy)]
struct Match {
    piece: Piece,
    /// Attempts that nothing else knew of, and those taken over from other steps.
    new: u64,
    taken: u64,
    /// Just after the last dated or starting attempt that it matched.
    last: Option<Place>,
    /// It lies before this many of the dated and starting attempts.
    limit: u64,
    /// The start and end of its part of [`Readings::held`].
    held: (usize, usize),
}

pub(super) struct Readings<'a, 'b> {
    attempts: &'b Attempts<'a>,
    counters: &'a [Counter],
    pub steps: Vec<Step<'a>>,
    /// How many of the steps are the player's own. They come first.
    stated: usize,
    /// How much of the starting count the reading at hand can hold.
    start_held: u64,
    /// The characters whose kills it can hold. Empty for all.
    holds_for: Vec<Id>,
    pub figures: Option<ReadFigures>,
    pub ticks: Vec<EventRef>,
    undated: Vec<Undated<'a>>,
    /// The indexes of the matched dated attempts, piece after piece.
    held: Vec<usize>,
    /// The attempts that the counters have a day for, and how many of those are kills with a record.
    days: BTreeMap<NaiveDate, u64>,
    recorded_in_days: u64,
}

impl<'a, 'b> Readings<'a, 'b> {
    pub(super) fn count(attempts: &'b Attempts<'a>, counters: &'a [Counter]) -> Self {
        let steps = attempts.steps();
        let mut this = Self {
            attempts,
            counters,
            stated: steps.len(),
            start_held: 0,
            holds_for: Vec::new(),
            steps,
            figures: None,
            ticks: Vec::new(),
            undated: Vec::new(),
            held: Vec::new(),
            days: BTreeMap::new(),
            recorded_in_days: 0,
        };
        let mut readings: Vec<(&Marker, &Reading)> = Vec::new();
        for (target, link, marker) in attempts.markers() {
            match &marker.event {
                Event::Reading(reading) if attempts.owns(target, marker) => readings.push((marker, reading)),
                Event::Amount(amount) => this.add_amount(marker, amount),
                Event::Total(_)
                    if link.counts(marker.stamp, marker.sides)
                        && attempts.stated_by(target, link, marker).is_none() =>
                {
                    this.add_difference(marker)
                }
                _ => {}
            }
        }
        let logs: Vec<StoredLog> = StoredLog::all(readings.iter().map(|(marker, _)| *marker), counters);
        let mut restated: Vec<(&Marker, Reading)> = Vec::new();
        for (_, reading) in readings.iter().filter(|(_, reading)| reading.drop_log.is_some()) {
            if !restated.iter().any(|(_, known)| known.continues(reading)) {
                restated.extend(whole_readings(reading, attempts.markers().map(|(.., marker)| marker), counters));
            }
        }
        readings.retain(|(_, reading)| !reading.is_of_a_log());
        readings.extend(restated.iter().map(|(marker, reading)| (*marker, reading)));
        readings.sort_by_key(|(marker, reading)| (reading.at, reading.attempts, marker.stamp));
        let mut counts: Vec<Shown> = Vec::new();
        // A baseline is counted already, so not even an earlier reading adds any of it.
        let (baselines, readings): (Vec<_>, Vec<_>) = readings.into_iter().partition(|(_, read)| read.is_baseline);
        let mut claims: FxHashMap<&str, Claims> = FxHashMap::default();
        for (marker, reading) in baselines.into_iter().chain(readings) {
            let shown = match counts.iter().position(|shown| shown.reading.continues(reading)) {
                Some(known) => &mut counts[known],
                None => counts.push_mut(Shown::nothing(reading)),
            };
            if !reading.is_baseline {
                let tool = this.counter(reading.counter).map_or("", |counter| &counter.tool);
                this.start_held = attempts.item.start_known_to(reading.item, marker.stamp);
                this.add_stretches(reading, shown, shown.stretches(reading), claims.entry(tool).or_default());
            }
            shown.note(reading);
        }
        for log in &logs {
            let as_a_list = counts.iter().position(|shown| shown.reading.continues(log.latest));
            let mut shown: Option<Shown> = as_a_list.map(|known| counts.swap_remove(known));
            let tool = this.counter(log.latest.counter).map_or("", |counter| &counter.tool);
            this.start_held = attempts.item.start_known_to(log.latest.item, log.stamp);
            for holds in [Holds::Everything, Holds::Counts, Holds::Nothing] {
                if log.rows.values().any(|row| row.holds == holds) {
                    let shown: Shown = shown.take().unwrap_or_else(|| Shown::nothing(log.latest));
                    this.add_day_log(log, holds, shown, claims.entry(tool).or_default());
                }
            }
        }
        if !claims.is_empty() {
            let mut is_matched: Vec<bool> = vec![false; attempts.dated.len()];
            this.held.iter().for_each(|index| is_matched[*index] = true);
            this.match_lockouts(&mut is_matched);
            this.match_ticks(&is_matched);
        }
        this
    }

    fn counter(&self, id: Id) -> Option<&'a Counter> {
        self.counters.iter().find(|counter| counter.id == id)
    }

    fn push(&mut self, place: Place, what: What<'a>, counter: Option<&'a Counter>, span: (Time, Time), free: u64) {
        let (step, (from, to)) = (self.steps.len(), span);
        self.undated.push(Undated { step, counter, from, to, earliest: None, free, held: 0..0, has_a_day: false });
        self.steps.push(Step { place, what });
    }

    /// A total that speaks of a part of the hunt changes it by as much as it changes its target.
    fn add_difference(&mut self, total: &Marker) {
        let (place, kills) = (self.attempts.place(total.event.time(), total.stamp), total.added.unsigned_abs());
        if total.added < 0 {
            return self.steps.push(Step { place, what: What::Change(Change::Lose(kills)) });
        }
        let span = (Time::FIRST, total.event.time().unwrap_or(Time::FIRST));
        self.push(place, What::Change(Change::Gain { kills, millis: 0 }), None, span, kills);
    }

    fn add_amount(&mut self, marker: &Marker, amount: &Amount) {
        let place = self.attempts.place(Some(amount.at), marker.stamp);
        let counter = amount.counter.and_then(|(id, _)| self.counter(id));
        for (_, changes) in amount.hunts.iter().filter(|(id, _)| self.attempts.item.has_id(*id)) {
            let mut changes = changes.clone();
            let mut dated = (amount.kills - marker.added).max(0) as u64;
            for change in changes.iter_mut().rev() {
                if let Change::Gain { kills, .. } | Change::Past(kills) = change {
                    let matched = dated.min(*kills);
                    (*kills, dated) = (*kills - matched, dated - matched);
                }
            }
            for change in changes {
                let free = match change {
                    Change::Gain { kills, .. } | Change::Past(kills) => kills,
                    Change::PastDrop { .. } | Change::Drop { .. } => 1,
                    Change::Lose(_) => 0,
                };
                self.push(place, What::Change(change), counter, amount.span, free);
            }
        }
    }

    fn add_stretches(
        &mut self,
        reading: &Reading,
        shown: &mut Shown,
        mut stretches: Vec<Stretch>,
        claims: &mut Claims,
    ) {
        let mut set_aside = Vec::new();
        if reading.holds == Holds::Everything {
            self.divide_at_totals(reading, shown, &mut stretches);
            if reading.lags && reading.log.is_none() {
                set_aside = self.keep_to_earliest(reading, shown, &mut stretches, claims);
            }
        }
        let keyed_drops = finds::pair_with_drops(
            self.attempts,
            &self.steps[..self.stated],
            reading,
            &mut stretches,
            &mut claims.drops,
        );
        let mut limit = u64::MAX;
        let mut matches: Vec<Vec<Match>> = Vec::new();
        for stretch in stretches.iter().rev() {
            let mut own: Vec<Match> = Vec::new();
            for piece in stretch.pieces.iter().rev() {
                own.push(self.match_piece(*piece, reading, claims, &mut limit));
            }
            own.reverse();
            matches.push(own);
        }
        if reading.lags && reading.log.is_none() && keyed_drops.iter().any(Option::is_some) {
            self.match_across_drops(reading, shown, &keyed_drops, &mut matches, claims);
        }
        claims.release(set_aside);

        let increase: u64 = stretches.iter().map(Stretch::count).sum();
        let all_millis = reading.farm_millis.saturating_sub(shown.farm_millis);
        let (mut millis_left, mut added_millis, mut earliest) = (all_millis, 0, Place::FIRST);
        for ((stretch, matches), keyed_drop) in stretches.iter().zip(matches.iter().rev()).zip(keyed_drops) {
            let millis = match stretch.end {
                End::Open => millis_left,
                End::Find(find) if shown.is_first => find.farm_millis.unwrap_or(0).min(millis_left),
                End::Forgotten => 0,
                End::Find(_) => share(all_millis, stretch.count(), increase),
            };
            millis_left -= millis;
            let new: u64 = matches.iter().map(|matched| matched.new).sum();
            let millis = if stretch.count() == 0 { millis } else { share(millis, new, stretch.count()) };
            (shown.unpaced, added_millis) = (shown.unpaced + new, added_millis + millis as i64);
            let placing = Placing { reading, is_first: shown.is_first, end: stretch.end, keyed_drop, millis };
            earliest = self.place_stretch(placing, matches, earliest);
        }

        let figures = self.figures.get_or_insert_default();
        figures.farm_millis = figures.farm_millis.saturating_add(added_millis);
        if reading.paced && added_millis > 0 {
            figures.pace.add(std::mem::take(&mut shown.unpaced), added_millis);
        }
    }
}

/// What is known of a stretch as its steps are placed.
#[derive(Clone, Copy)]
struct Placing<'a> {
    reading: &'a Reading,
    is_first: bool,
    end: End,
    keyed_drop: Option<Place>,
    millis: u64,
}

/// `part` in `whole` of an amount.
fn share(amount: u64, part: u64, whole: u64) -> u64 {
    (u128::from(amount) * u128::from(part) / u128::from(whole.max(1))) as u64
}
