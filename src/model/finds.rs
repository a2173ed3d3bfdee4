//! Which of a counter's finds are drops that the player logged too. The counter says on which of its attempts such a
//! drop was, and the player says when.

use super::attempts::{Attempts, Place, Step, What};
use super::pieces::{End, Piece, Stretch};
use crate::journal::{EventRef, Holds, Reading, Stamp};
use crate::time::{DAY, Time};

/// After a logged drop, a save may count this many attempts at once, and then one more every so often.
const ATTEMPTS_AT_ONCE: u64 = 10;
const FASTEST_ATTEMPT_MILLIS: u64 = 2000;
/// A logged drop is compared with at most this many finds, so that a save with thousands stays quick.
const MOST_FINDS_COMPARED: usize = 8;

/// How well a find fits a drop. The earlier fields count first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    leaves_a_find_for_each_earlier_drop: bool,
    /// How many logged kills the reading can then match.
    matches: u64,
    ends_the_same_streak: bool,
    /// Of the stretch that it ends: the latest find is the likeliest.
    index: usize,
    total: u64,
}

/// What decides between finds that match equally many logged kills.
#[derive(Clone, Copy, PartialEq)]
enum Tie {
    SameStreak,
    Latest,
}

/// One way to pair all the logged drops.
struct Pairing {
    /// Narrowed to either side of each paired drop.
    stretches: Vec<Stretch>,
    places: Vec<Option<Place>>,
    drops: Vec<EventRef>,
    /// How many logged kills the reading can then match.
    matches: u64,
}

/// Gives each stretch the place of the logged drop that is its find, and narrows the pieces to either side of it.
/// `claimed` are the drops that other readings have paired.
pub(super) fn pair_with_drops(
    attempts: &Attempts,
    steps: &[Step],
    reading: &Reading,
    stretches: &mut Vec<Stretch>,
    claimed: &mut Vec<EventRef>,
) -> Vec<Option<Place>> {
    let from = pieces_of(stretches).map(|piece| piece.from).min().unwrap_or(reading.at);
    let mut drops: Vec<(Place, EventRef)> = Vec::new();
    for step in steps.iter().filter(|_| reading.holds == Holds::Everything) {
        if let What::Drop(marker, drop) = step.what
            && drop.at.map_or(from == Time::FIRST, |at| from < at && at <= reading.at)
            && !claimed.contains(&marker.stamp.event)
        {
            drops.push((step.place, marker.stamp.event));
        }
    }
    if drops.is_empty() {
        return vec![None; stretches.len()];
    }
    drops.sort();
    // Two streaks can be equally long by chance. That shows only once the earlier drops are paired too.
    let same = pair(attempts, reading, stretches.clone(), &drops, from, Tie::SameStreak);
    let latest = pair(attempts, reading, stretches.clone(), &drops, from, Tie::Latest);
    let best = if latest.drops.len() >= same.drops.len() && latest.matches > same.matches { latest } else { same };
    *stretches = best.stretches;
    claimed.extend(best.drops);
    best.places
}

/// Pairs the latest drop first. `from` is the earliest time of the reading's attempts.
fn pair(
    attempts: &Attempts,
    reading: &Reading,
    stretches: Vec<Stretch>,
    mut drops: &[(Place, EventRef)],
    from: Time,
    tie: Tie,
) -> Pairing {
    let mut pairing = Pairing { places: vec![None; stretches.len()], stretches, drops: Vec::new(), matches: 0 };
    let stretches: &mut [Stretch] = &mut pairing.stretches;
    // The nearest later place at which the counter's attempts are known, those attempts, and the stretches before it.
    let mut next = Place { after: attempts.made_by(reading.at), time: Some(reading.at), stamp: Stamp::FIRST };
    let (mut next_total, mut open) = (reading.attempts, stretches.len());
    while let Some(&(drop, event)) = drops.split_off_last() {
        let at = drop.time.unwrap_or(Time::FIRST);
        let millis = next.time.map_or(0, |next| next.since(at)).max(0) as u64;
        let most_later = next.after.saturating_sub(drop.after) + ATTEMPTS_AT_ONCE + millis / FASTEST_ATTEMPT_MILLIS;
        let mut fits: Vec<Fit> = Vec::new();
        for (index, stretch) in stretches[..open].iter().enumerate().rev() {
            if let End::Find(find) = stretch.end
                && fits.len() < MOST_FINDS_COMPARED
                && next_total.saturating_sub(find.total) <= most_later
                && find.span.is_none_or(|(first, last)| drop.time.is_none() || (first..=last).contains(&at))
                && can_end_at(stretches, index, at)
            {
                fits.push(Fit {
                    leaves_a_find_for_each_earlier_drop: index >= drops.len(),
                    matches: matches(attempts, stretches, index, [from, at, reading.at]),
                    ends_the_same_streak: tie == Tie::SameStreak
                        && drops.last().is_some_and(|(earlier, _)| drop.after - earlier.after == find.kills),
                    index,
                    total: find.total,
                });
            }
        }
        let Some(Fit { index, total, matches, .. }) = fits.into_iter().max() else { continue };
        (next, next_total, open) = (drop, total, index);
        (pairing.places[index], pairing.matches) = (Some(drop), matches);
        pairing.drops.push(event);
        for (other, stretch) in stretches.iter_mut().enumerate() {
            stretch
                .pieces
                .iter_mut()
                .for_each(|piece| *piece = narrowed(*piece, other <= index, [from, at, reading.at]));
        }
    }
    pairing
}

fn pieces_of(stretches: &[Stretch]) -> impl Iterator<Item = &Piece> {
    stretches.iter().flat_map(|stretch| &stretch.pieces)
}

/// A total can put a find after the drop. Where every attempt has a day, a find has one too, though the key may be
/// pressed a while after it.
fn can_end_at(stretches: &[Stretch], index: usize, at: Time) -> bool {
    let Some(last) = stretches[index].pieces.last() else { return true };
    if !last.has_a_day {
        return last.from <= at;
    }
    last.from <= at && at <= last.to.plus(DAY) || pieces_of(stretches).any(|piece| !piece.has_a_day && piece.count > 0)
}

fn narrowed(piece: Piece, is_before_the_drop: bool, [from, drop, to]: [Time; 3]) -> Piece {
    if is_before_the_drop { piece.within(from, drop) } else { piece.within(drop, to) }
}

/// How many dated attempts the pieces match if the stretch at `index` ends in the drop.
fn matches(attempts: &Attempts, stretches: &[Stretch], index: usize, times: [Time; 3]) -> u64 {
    let (mut unmatched_until, mut matches) = (u64::MAX, 0);
    for (other, stretch) in stretches.iter().enumerate().rev() {
        for piece in stretch.pieces.iter().rev().map(|piece| narrowed(*piece, other <= index, times)) {
            let last = unmatched_until.min(attempts.made_by(piece.to));
            let count = last.saturating_sub(attempts.made_by(piece.from)).min(piece.count);
            (unmatched_until, matches) = (last - count, matches + count);
        }
    }
    matches
}
