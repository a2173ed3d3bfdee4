//! Swaps repeats elsewhere in a block of picks, which leaves every item's count as it was.

use std::hint::select_unpredictable;

use rand::Rng;

use super::Pick;
use super::roll::BLOCK;
use crate::lab::random::Generator;

/// Room for a block between two places that match no item, in whole groups of 64.
const ROOM: usize = BLOCK as usize + 66;

/// Each pass offers every repeat one random place, and swaps unless that makes more repeats.
pub(super) fn shuffle(picks: &mut [Pick], passes: u8, mut random: Generator) {
    if picks.len() < 3 || passes == 0 {
        return;
    }
    let length = picks.len();
    let mut row: [Pick; ROOM] = std::array::from_fn(|place| Pick::MAX - place as Pick % 2);
    row[1..=length].copy_from_slice(picks);
    for _ in 0..passes {
        for start in (0..length).step_by(64) {
            let mut repeats = repeat_mask(&row[start..start + 65]);
            while repeats != 0 {
                let here = (start + repeats.trailing_zeros() as usize) % BLOCK as usize + 1;
                let there = (((random.next_u64() >> 32) * length as u64) >> 32) as usize % BLOCK as usize + 1;
                swap_unless_worse(&mut row, here, there);
                repeats &= repeats - 1;
            }
        }
    }
    picks.copy_from_slice(&row[1..=length]);
}

/// Bit `n` is set where pick `n + 1` of these 65 repeats pick `n`.
#[inline]
fn repeat_mask(picks: &[Pick]) -> u64 {
    let flags: [u8; 64] = std::array::from_fn(|place| u8::from(picks[place] == picks[place + 1]));
    // The product gathers the low bits of eight bytes in its top byte.
    let gather = |flags: &[u8; 8]| u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rfold(0, |mask, flags| mask << 8 | gather(flags))
}

/// Has no branch, since the outcome is a coin toss to the processor.
#[inline]
fn swap_unless_worse(row: &mut [Pick; ROOM], here: usize, there: usize) {
    let (ours, theirs) = (row[here], row[there]);
    let matches = |place: usize, pick: Pick| u8::from(row[place - 1] == pick) + u8::from(row[place + 1] == pick);
    let before = matches(here, ours) + matches(there, theirs);
    let after = matches(here, theirs) + matches(there, ours);
    // Next-door picks were each counted as a match with the place that they leave.
    let swap = after <= before + 2 * u8::from(here.abs_diff(there) == 1);
    row[here] = select_unpredictable(swap, theirs, ours);
    row[there] = select_unpredictable(swap, ours, theirs);
}
