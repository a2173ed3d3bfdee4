//! The chance questions around a hunt. Imports only `odds`.

pub(crate) mod copies;
pub(crate) mod dice;
pub(crate) mod hit_points;
mod progress;
mod random;
pub(crate) mod survival;
pub(crate) mod table;
pub(crate) mod trials;

pub(crate) use progress::{Cancelled, Progress};
pub(crate) use random::fresh_seed;

/// The least of 1, 2, 5, 10, 20, 50… that cuts `span` into at most `parts`.
pub(crate) fn round_step(span: u64, parts: u64) -> u64 {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    steps.find(|step| span.div_ceil(*step) <= parts).unwrap_or(span)
}
