//! Cuts what a reading adds into pieces: at each of its days and at each of its finds.

use std::collections::BTreeMap;

use chrono::{NaiveDate, NaiveTime};

use crate::journal::{Find, Holds, Reading};
use crate::time::{DAY, HOUR, Time};

/// A save's day is the player's or the realm's, in any time zone.
const ZONE_MILLIS: i64 = 14 * HOUR;

/// The highest figures that one running count has shown so far.
pub(super) struct Shown<'a> {
    pub reading: &'a Reading,
    pub is_first: bool,
    pub farm_millis: u64,
    /// Attempts that it has added with no time behind them. A time that is filled in later covers them too.
    pub unpaced: u64,
    attempts: u64,
    finds: usize,
    days: BTreeMap<NaiveDate, u64>,
    pub at: Time,
    /// Since when its readings have held the kills with a time.
    pub holds_since: Time,
}

/// Some of the attempts that a reading adds, which were made after `from` and by `to`.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub count: u64,
    pub from: Time,
    pub to: Time,
    /// Whether the span is that of its day.
    pub has_a_day: bool,
    pub day: Option<NaiveDate>,
}

/// The pieces of one streak, or of the part of it that the reading adds.
#[derive(Clone)]
pub(super) struct Stretch {
    pub pieces: Vec<Piece>,
    pub end: End,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Find(Find),
    /// The counter began a new streak, and kept no find.
    Forgotten,
    Open,
}

impl<'a> Shown<'a> {
    pub(super) fn nothing(reading: &'a Reading) -> Self {
        let (days, at) = (BTreeMap::new(), Time::FIRST);
        Self { reading, is_first: true, farm_millis: 0, unpaced: 0, attempts: 0, finds: 0, days, at, holds_since: at }
    }

    pub(super) fn note(&mut self, reading: &Reading) {
        // A lower count is an old copy, which says nothing of the time since.
        if reading.attempts >= self.attempts {
            (self.attempts, self.at) = (reading.attempts, reading.at);
        }
        if reading.holds != Holds::Everything || reading.is_baseline {
            self.holds_since = self.at;
        }
        self.is_first = false;
        self.farm_millis = self.farm_millis.max(reading.farm_millis);
        self.finds = self.finds.max(reading.finds.len());
        for (day, attempts) in &reading.days {
            let known = self.days.entry(*day).or_default();
            *known = (*known).max(*attempts);
        }
    }

    /// What the reading adds, oldest first. Only the last stretch is open.
    pub(super) fn stretches(&self, reading: &Reading) -> Vec<Stretch> {
        self.cut_at_finds(reading, self.pieces(reading, reading.attempts.saturating_sub(self.attempts)))
    }

    /// The same, for a reading whose attempts are all in these pieces, oldest first.
    pub(super) fn stretches_of(&self, reading: &Reading, mut pieces: Vec<Piece>) -> Vec<Stretch> {
        let mut left: u64 = reading.attempts.saturating_sub(self.attempts);
        pieces.reverse();
        for piece in &mut pieces {
            piece.count = piece.count.min(left);
            left -= piece.count;
        }
        pieces.retain(|piece| piece.count > 0);
        self.cut_at_finds(reading, pieces)
    }

    fn cut_at_finds(&self, reading: &Reading, mut latest_first: Vec<Piece>) -> Vec<Stretch> {
        let increase = reading.attempts.saturating_sub(self.attempts);
        let mut ends: Vec<(u64, End)> = Vec::new();
        for find in reading.finds.iter().skip(self.finds) {
            ends.push((find.total.saturating_sub(self.attempts), End::Find(*find)));
        }
        let past = reading.attempts.saturating_sub(reading.streak);
        if self.is_first && ends.iter().all(|(position, _)| *position < past) && past > 0 {
            ends.push((past, End::Forgotten));
        }
        ends.push((increase, End::Open));

        let mut reached: u64 = 0;
        let mut stretches: Vec<Stretch> = Vec::new();
        for (position, end) in ends {
            let mut pieces: Vec<Piece> = Vec::new();
            while reached < position
                && let Some(next) = latest_first.last_mut()
            {
                let count = next.count.min(position - reached);
                pieces.push(Piece { count, ..*next });
                (next.count, reached) = (next.count - count, reached + count);
                latest_first.pop_if(|next| next.count == 0);
            }
            if pieces.is_empty() {
                pieces.push(Piece { count: 0, from: self.at, to: reading.at, has_a_day: false, day: None });
            }
            stretches.push(Stretch { pieces, end });
        }
        stretches
    }

    /// The latest first. Attempts with no day are taken to be the earliest.
    fn pieces(&self, reading: &Reading, mut left: u64) -> Vec<Piece> {
        let whole = Piece { count: 0, from: self.at, to: reading.at, has_a_day: false, day: None };
        let mut pieces: Vec<Piece> = Vec::new();
        for (day, attempts) in reading.days.iter().rev() {
            let count = attempts.saturating_sub(self.days.get(day).copied().unwrap_or(0)).min(left);
            let (from, to) = span_of_day(*day);
            pieces.push(Piece { count, from, to, has_a_day: true, day: Some(*day) }.within(whole.from, whole.to));
            left -= count;
        }
        pieces.push(Piece { count: left, ..whole });
        pieces.retain(|piece| piece.count > 0);
        pieces
    }
}

impl Piece {
    /// Where the piece lies wholly outside the span, the span is right.
    pub(super) fn within(self, from: Time, to: Time) -> Self {
        let narrowed = Self { from: self.from.max(from), to: self.to.min(to), ..self };
        if narrowed.from < narrowed.to { narrowed } else { Self { from, to, has_a_day: false, ..self } }
    }
}

impl Stretch {
    pub(super) fn count(&self) -> u64 {
        self.pieces.iter().map(|piece| piece.count).sum()
    }
}

/// By how much a reading's days may lie earlier or later.
pub(super) fn zone_doubt(reading: &Reading) -> i64 {
    if reading.log.is_some() { 0 } else { ZONE_MILLIS }
}

pub(super) fn span_of_day(day: NaiveDate) -> (Time, Time) {
    let midnight = Time::FIRST.plus(day.and_time(NaiveTime::MIN).and_utc().timestamp_millis());
    (midnight.plus(-ZONE_MILLIS), midnight.plus(DAY + ZONE_MILLIS))
}

/// Moves the first `count` attempts to this span.
pub(super) fn put_first_within(stretches: &mut [Stretch], mut count: u64, from: Time, to: Time) {
    for pieces in stretches.iter_mut().map(|stretch| &mut stretch.pieces) {
        let mut moved: u64 = 0;
        for piece in pieces.iter_mut() {
            let part: u64 = piece.count.min(count);
            (piece.count, count, moved) = (piece.count - part, count - part, moved + part);
        }
        if moved > 0 {
            pieces.retain(|piece| piece.count > 0);
            pieces.insert(0, Piece { count: moved, from, to, has_a_day: false, day: None });
        }
    }
}

/// Narrows the last `count` attempts to after `time`, unless their day is before it.
pub(super) fn put_last_after(stretches: &mut [Stretch], mut count: u64, time: Time) {
    for pieces in stretches.iter_mut().rev().map(|stretch| &mut stretch.pieces) {
        for index in (0..pieces.len()).rev() {
            let piece = pieces[index];
            if count == 0 || piece.to <= time {
                return;
            }
            pieces[index] = Piece { count: piece.count.min(count), from: piece.from.max(time), ..piece };
            if piece.count > count {
                pieces.insert(index, Piece { count: piece.count - count, ..piece });
            }
            count = count.saturating_sub(piece.count);
        }
    }
}
