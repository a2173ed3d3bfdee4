//! One die with weighted faces, and the sum of many like it.

use num_bigint::BigUint;

use super::Distribution;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reroll {
    Never,
    /// Once, at this face or below.
    Once(u64),
    /// Until above this face, which is not the highest.
    UntilAbove(u64),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Die {
    pub(super) lowest: i64,
    /// Of each face from the lowest up. None is 0.
    pub(super) weights: Vec<u64>,
}

impl Die {
    pub(crate) fn new(sides: u64, reroll: Reroll) -> Self {
        match reroll {
            Reroll::Never | Reroll::Once(0) => Self { lowest: 1, weights: vec![1; sides as usize] },
            Reroll::Once(limit) => {
                let weight = |face| if face <= limit { limit } else { limit + sides };
                Self { lowest: 1, weights: (1..=sides).map(weight).collect() }
            }
            Reroll::UntilAbove(limit) => Self { lowest: limit as i64 + 1, weights: vec![1; (sides - limit) as usize] },
        }
    }

    pub(crate) fn showing(face: i64) -> Self {
        Self { lowest: face, weights: vec![1] }
    }

    /// With `bonus` on every face, and faces that then fall below `floor` raised to it.
    pub(crate) fn plus_at_least(&self, bonus: i64, floor: i64) -> Self {
        let lowest = self.lowest + bonus;
        let merged = (floor - lowest + 1).clamp(1, self.weights.len() as i64) as usize;
        let (low, high) = self.weights.split_at(merged);
        Self { lowest: lowest.max(floor), weights: [&[low.iter().sum()], high].concat() }
    }

    pub(super) fn total_weight(&self) -> u64 {
        self.weights.iter().sum()
    }

    /// The sum of `count` such dice.
    ///
    /// Its ways are the coefficients of `Q = Pⁿ`, which obeys `P Q′ = n P′ Q`. The weights seldom
    /// change from face to face, so `A = (1 − x) P` has few terms, and in terms of `A` that equation
    /// gives each coefficient from a handful of earlier ones.
    pub(crate) fn sum_of(&self, count: u64) -> Distribution {
        let weight = |face: i64| {
            usize::try_from(face).ok().and_then(|face| self.weights.get(face)).map_or(0, |weight| *weight as i64)
        };
        let change = |face: i64| weight(face) - weight(face - 1);
        let terms: Vec<(i64, i64, i64)> = (1..=self.weights.len() as i64 + 1)
            .map(|lag| (lag, change(lag), change(lag - 1)))
            .filter(|(_, now, before)| *now != 0 || *before != 0)
            .map(|(lag, now, before)| (lag, count as i64 * (lag * now - (lag - 2) * before), now - before))
            .collect();

        let last = count as usize * (self.weights.len() - 1);
        let is_symmetric = self.weights.iter().eq(self.weights.iter().rev());
        let mut ways = vec![BigUint::from(self.weights[0]).pow(count as u32)];
        let (mut term, mut lost) = (BigUint::ZERO, BigUint::ZERO);
        for sum in 1..=last {
            if is_symmetric && sum > last / 2 {
                ways.push(ways[last - sum].clone());
                continue;
            }
            let mut gained = BigUint::ZERO;
            lost.clone_from(&gained);
            for (lag, constant, slope) in terms.iter().take_while(|(lag, ..)| *lag <= sum as i64) {
                let earlier = sum as i64 - lag;
                let factor = constant - slope * earlier;
                term.clone_from(&ways[earlier as usize]);
                term *= factor.unsigned_abs();
                *(if factor < 0 { &mut lost } else { &mut gained }) += &term;
            }
            ways.push((gained - &lost) / (self.weights[0] * sum as u64));
        }
        Distribution::consecutive(
            self.lowest * count as i64,
            ways,
            BigUint::from(self.total_weight()).pow(count as u32),
        )
    }
}
