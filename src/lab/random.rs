//! Random runs that a seed repeats on any number of threads.
//!
//! A run is cut into blocks of a fixed size, and each block draws from a generator of its own.

use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

pub(super) type Generator = Xoshiro256PlusPlus;

/// Short enough to type again.
pub(crate) fn fresh_seed() -> u64 {
    rand::random::<u32>().into()
}

pub(super) fn generator(seed: u64, block: u64) -> Generator {
    // Scrambled first, or neighbouring seeds would share all but one of their blocks.
    Generator::seed_from_u64(SplitMix64::seed_from_u64(seed).next_u64().wrapping_add(block))
}
