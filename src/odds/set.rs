//! The wait for every one of several items that drop independently from the same kills.

use super::{Chance, DropRule};

/// Each stretch of the sum is sampled at this many steps, a power of two.
const STEPS: u64 = 16;
const LONGEST_WAIT: u64 = 1 << 60;

pub(crate) struct SetOdds {
    /// Each item's rule and its present streak.
    hunts: Vec<(DropRule, u64)>,
}

impl SetOdds {
    pub(crate) fn new(hunts: Vec<(DropRule, u64)>) -> Self {
        Self { hunts }
    }

    /// The chance that the next kill drops at least one of them.
    pub(crate) fn any_next_kill(&self) -> f64 {
        let mut any = Chance::NONE;
        for (rule, streak) in &self.hunts {
            any = any.or(Chance::from_probability(rule.chance_on(streak + 1)));
        }
        any.get()
    }

    /// The chance that something is still missing after `kills` more.
    fn unfinished(&self, kills: u64) -> f64 {
        let mut all: f64 = 1.0;
        for (rule, streak) in &self.hunts {
            all *= Chance { ln_dry: rule.ln_dry(*streak, streak + kills) }.get();
            if all < 1e-18 {
                break;
            }
        }
        1.0 - all
    }

    pub(crate) fn chance_within(&self, kills: u64) -> Chance {
        Chance::from_probability(1.0 - self.unfinished(kills))
    }

    /// The further kills that give an even chance of having them all.
    pub(crate) fn median(&self) -> u64 {
        self.kills_for(0.5)
    }

    pub(crate) fn kills_for(&self, confidence: f64) -> u64 {
        let (mut too_few, mut enough): (u64, u64) = (0, LONGEST_WAIT);
        while enough - too_few > 1 {
            let middle: u64 = too_few.midpoint(enough);
            // One kill at 50% is an even chance, however it rounds.
            if self.unfinished(middle) <= 1.0 - confidence + 1e-15 {
                enough = middle;
            } else {
                too_few = middle;
            }
        }
        enough
    }

    /// The further kills that it takes on average: the sum of `unfinished` over every number of kills.
    /// That has millions of terms for rare items, so it is taken in stretches that double in length.
    pub(crate) fn mean(&self) -> f64 {
        let tolerance: f64 = 1e-9 * self.median() as f64;
        // A stretch counts half of each of its ends, which leaves half of the first term.
        let mut sum: f64 = 0.5 * self.unfinished(0) + self.sum_over(0, STEPS, tolerance);
        let mut first: u64 = STEPS;
        while first < LONGEST_WAIT && self.unfinished(first) > 1e-13 {
            sum += self.sum_over(first, first, tolerance);
            first *= 2;
        }
        sum
    }

    /// The trapezoid sum with a step of one kill. Romberg's method finds it from a few wider steps, since such sums
    /// are a series in the square of the step. Where a pity or a steep rise spoils that, the stretch is halved.
    fn sum_over(&self, first: u64, length: u64, tolerance: f64) -> f64 {
        let finest: u64 = length / STEPS;
        let samples: Vec<f64> = (0..=STEPS).map(|index| self.unfinished(first + index * finest)).collect();
        let ends: f64 = samples[0].midpoint(samples[STEPS as usize]);
        let (mut squares, mut sums): (Vec<f64>, Vec<f64>) = (Vec::new(), Vec::new());
        for halvings in 0..=STEPS.ilog2() {
            let stride: u64 = 1 << halvings;
            let step: f64 = (finest * stride) as f64;
            squares.push(step * step);
            sums.push(step * (samples.iter().step_by(stride as usize).sum::<f64>() - ends));
        }
        if finest == 1 {
            return sums[0];
        }
        // Neville's scheme, evaluated at a step of 1.
        let mut previous: f64 = sums[0];
        for order in 1..sums.len() {
            previous = sums[0];
            for index in 0..sums.len() - order {
                let weight: f64 = (squares[index] - 1.0) / (squares[index + order] - squares[index]);
                sums[index] += (sums[index] - sums[index + 1]) * weight;
            }
        }
        // The last correction is the smallest by far, and understates the error at a jump.
        if (sums[0] - previous).abs() * 100.0 <= tolerance {
            return sums[0];
        }
        let half: u64 = length / 2;
        self.sum_over(first, half, tolerance) + self.sum_over(first + half, half, tolerance)
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::odds::Ramp;
    use crate::testing::assert_close;

    fn fixed(rate: &str) -> DropRule {
        DropRule::fixed(rate.parse().unwrap())
    }

    /// A plain rate, a pity 200 kills off, and a rate that starts to rise in 50.
    fn mixed() -> SetOdds {
        let ramp = Some(Ramp { step: "1/10000".parse().unwrap(), from: 81 });
        SetOdds::new(vec![
            (fixed("1/100"), 500),
            (DropRule { pity: Some(300), ..fixed("1/400") }, 100),
            (DropRule { ramp, ..fixed("1/1000") }, 30),
        ])
    }

    fn mixed_chances_on(kill: u32) -> [f64; 3] {
        [0.01, if kill >= 200 { 1.0 } else { 0.0025 }, (0.001 + 0.0001 * f64::from(kill.saturating_sub(50))).min(1.0)]
    }

    #[test]
    fn a_set_agrees_with_a_seeded_simulation() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(18);
        let mut waits: Vec<u32> = Vec::new();
        for _ in 0..20_000 {
            let (mut has, mut kills) = ([false; 3], 0);
            while has.contains(&false) {
                kills += 1;
                for (has, chance) in has.iter_mut().zip(mixed_chances_on(kills)) {
                    *has |= (random.next_u64() as f64) < chance * u64::MAX as f64;
                }
            }
            waits.push(kills);
        }
        waits.sort_unstable();
        assert_close(mixed().mean(), f64::from(waits.iter().sum::<u32>()) / 20_000.0, 0.01);
        assert_close(mixed().median() as f64, waits[10_000].into(), 0.01);
    }

    #[test]
    fn the_mean_equals_the_sum_taken_kill_by_kill() {
        let (mut dry, mut mean) = ([1.0; 3], 0.0);
        for kill in 1..6000 {
            mean += 1.0 - dry.iter().map(|dry| 1.0 - dry).product::<f64>();
            for (dry, chance) in dry.iter_mut().zip(mixed_chances_on(kill)) {
                *dry *= 1.0 - chance;
            }
        }
        assert_close(mixed().mean(), mean, 1e-8);
        assert_close(mixed().any_next_kill(), 1.0 - 0.99 * 0.9975 * 0.999, 1e-12);
    }

    #[test]
    fn fifty_very_rare_items_follow_the_harmonic_sum() {
        for (rate, one_in) in [("1/1000000", 1e6_f64), ("1/1e12", 1e12)] {
            let set = SetOdds::new(vec![(fixed(rate), 0); 50]);
            // The longest of 50 exponential waits, and half a kill for rounding up.
            let scale: f64 = -1.0 / (-1.0 / one_in).ln_1p();
            let harmonic: f64 = (1..=50).map(|count| 1.0 / f64::from(count)).sum();
            assert_close(set.mean(), harmonic * scale + 0.5, 1e-8);
            assert_close(set.median() as f64, (-(1.0 - 0.5_f64.powf(0.02)).ln() * scale).ceil(), 1e-10);
        }
    }

    #[test]
    fn certain_drops_take_one_kill() {
        let set = SetOdds::new(vec![(fixed("100%"), 0), (DropRule { pity: Some(5), ..fixed("1%") }, 9)]);
        assert_eq!((set.any_next_kill(), set.median(), set.mean()), (1.0, 1, 1.0));
    }
}
