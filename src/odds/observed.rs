//! What a player's own record says about a rate.

use statrs::function::beta::checked_beta_reg;

/// Drops over kills, with a 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ObservedRate {
    pub rate: f64,
    pub low: f64,
    pub high: f64,
}

impl ObservedRate {
    /// The exact (Clopper–Pearson) interval, since rare drops are too few for an approximation.
    /// `None` without kills.
    pub(crate) fn new(drops: u64, kills: u64) -> Option<Self> {
        if kills == 0 {
            return None;
        }
        let hits = drops.min(kills) as f64;
        let misses = kills as f64 - hits;
        Some(Self {
            rate: hits / kills as f64,
            low: if hits == 0.0 { 0.0 } else { beta_quantile(0.025, hits, misses + 1.0) },
            high: if misses == 0.0 { 1.0 } else { beta_quantile(0.975, hits + 1.0, misses) },
        })
    }

    /// Whether a rate lies within the interval of this record. Far quicker than finding its ends.
    pub(crate) fn allows(drops: u64, kills: u64, rate: f64) -> bool {
        let hits = drops.min(kills) as f64;
        let misses = kills as f64 - hits;
        let below = |a: f64, b: f64| checked_beta_reg(a, b, rate).ok();
        below(hits, misses + 1.0).is_none_or(|below| below >= 0.025)
            && below(hits + 1.0, misses).is_none_or(|below| below <= 0.975)
    }
}

/// Bisects on the logarithm, because the answer can be as small as 1e-17.
fn beta_quantile(share: f64, a: f64, b: f64) -> f64 {
    let (mut low, mut high) = (-45.0_f64, 0.0_f64);
    for _ in 0..40 {
        let middle = low.midpoint(high);
        if checked_beta_reg(a, b, middle.exp()).is_ok_and(|below| below < share) {
            low = middle;
        } else {
            high = middle;
        }
    }
    high.exp()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_close;

    fn binomial_at_most(drops: u64, kills: u64, rate: f64) -> f64 {
        let mut ln_term = kills as f64 * (-rate).ln_1p();
        let mut sum = 0.0;
        for hits in 0..=drops {
            sum += ln_term.exp();
            ln_term += ((kills - hits) as f64 / (hits + 1) as f64 * rate / (1.0 - rate)).ln();
        }
        sum
    }

    #[test]
    fn each_bound_leaves_two_and_a_half_percent_in_its_tail() {
        for (drops, kills) in [(1, 10), (3, 1000), (2, 1_000_000), (10_000, 1_000_000)] {
            let observed = ObservedRate::new(drops, kills).unwrap();
            let around_the_ends =
                [observed.low * 0.99, observed.low * 1.001, observed.high * 0.999, observed.high * 1.01];
            assert_eq!(
                around_the_ends.map(|rate| ObservedRate::allows(drops, kills, rate)),
                [false, true, true, false]
            );
            assert_close(binomial_at_most(drops, kills, observed.high), 0.025, 1e-4);
            assert_close(binomial_at_most(drops - 1, kills, observed.low), 0.975, 1e-4);
        }
    }

    #[test]
    fn no_drops_give_only_an_upper_bound() {
        let observed = ObservedRate::new(0, 500).unwrap();
        assert_eq!(observed.low, 0.0);
        assert_close(observed.high, 1.0 - 0.025_f64.powf(1.0 / 500.0), 1e-8);
        assert_eq!(ObservedRate::new(0, 0), None);
    }
}
