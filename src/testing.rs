//! Helpers that the unit tests share.

use proptest::test_runner::{Config, RngSeed};

/// Property tests draw the same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8494), failure_persistence: None, ..Config::default() }
}

#[track_caller]
pub(crate) fn assert_close(actual: f64, expected: f64, relative: f64) {
    assert!((actual - expected).abs() <= relative * expected.abs(), "{actual} should be {expected}");
}
