//! How likely each kill of a streak is to drop the item.

use serde::{Deserialize, Serialize};

use super::{MAX_KILLS, Rate};

/// Below this, `exp` is zero.
const LN_UNDERFLOW: f64 = -800.0;

/// Kill `n` drops with `min(1, rate + step × max(0, n − from + 1))`, and surely from `pity` on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct DropRule {
    pub rate: Rate,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ramp: Option<Ramp>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pity: Option<u64>,
}

/// A rate that rises by `step` on each kill from kill `from` on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ramp {
    pub step: Rate,
    pub from: u64,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum RuleError {
    #[error("the kill that the step starts on must be from 1 to 1,000,000,000,000,000")]
    StepFrom,
    #[error("the pity must be a kill from 1 to 1,000,000,000,000,000")]
    Pity,
}

impl Ramp {
    /// The first kill has the plain rate unless the player says otherwise.
    pub(crate) const DEFAULT_FROM: u64 = 2;
}

impl DropRule {
    pub(crate) fn fixed(rate: Rate) -> Self {
        Self { rate, ramp: None, pity: None }
    }

    pub(crate) fn checked(self) -> Result<Self, RuleError> {
        let is_a_kill = |kill: u64| (1..=MAX_KILLS).contains(&kill);
        if !self.ramp.is_none_or(|ramp| is_a_kill(ramp.from)) {
            Err(RuleError::StepFrom)
        } else if !self.pity.is_none_or(is_a_kill) {
            Err(RuleError::Pity)
        } else {
            Ok(self)
        }
    }

    /// The chance that kill number `kill` drops the item, given that none before it has.
    pub(crate) fn chance_on(&self, kill: u64) -> f64 {
        if self.certain_from().is_some_and(|certain| kill >= certain) {
            1.0
        } else {
            self.rate.get() + self.step() * kill.saturating_sub(self.last_flat_kill()) as f64
        }
    }

    /// The first kill that is sure to drop, through pity or because the rate has climbed to 1.
    pub(crate) fn certain_from(&self) -> Option<u64> {
        if self.rate.get() == 1.0 {
            return Some(1);
        }
        let top_of_ramp = self.ramp.map(|ramp| {
            // 10% + 9 × 10% is meant to be certain, whatever the floats make of it.
            let steps = (1.0 - self.rate.get()) / ramp.step.get() * (1.0 - 1e-14);
            self.last_flat_kill().saturating_add(steps.ceil() as u64)
        });
        top_of_ramp.into_iter().chain(self.pity).min()
    }

    /// The logarithm of the chance that kills `after + 1 ..= upto` all fail.
    pub(super) fn ln_dry(&self, after: u64, upto: u64) -> f64 {
        if upto <= after {
            return 0.0;
        }
        if self.certain_from().is_some_and(|certain| upto >= certain) {
            return f64::NEG_INFINITY;
        }
        let mut kill = self.last_flat_kill().clamp(after, upto);
        let mut sum = (kill - after) as f64 * (-self.rate.get()).ln_1p();
        while kill < upto && sum > LN_UNDERFLOW {
            let (kills, ln_dry) = self.ramp_block(kill, upto - kill);
            sum += ln_dry;
            kill += kills;
        }
        sum
    }

    /// Sums `ln(1 − p)` over a block of the ramp as a series about the block's middle, so that a
    /// tiny step costs no more than a large one. The block is short enough for a relative error
    /// below 1e-14.
    fn ramp_block(&self, after: u64, most: u64) -> (u64, f64) {
        let first = self.chance_on(after + 1);
        let kills = ((0.004 * (1.0 - first) / self.step()) as u64).clamp(1, most);
        let n = kills as f64;
        let middle = first + self.step() * (n - 1.0) / 2.0;
        let slope = (self.step() / (1.0 - middle)).powi(2);
        let curvature = slope * n * (n * n - 1.0) * (1.0 / 24.0 + slope * (3.0 * n * n - 7.0) / 960.0);
        (kills, n * (-middle).ln_1p() - curvature)
    }

    /// How many of kills `after + 1 ..= upto` a player who is dry at `after` expects to make.
    pub(super) fn expected_kills(&self, after: u64, upto: u64) -> f64 {
        let upto = upto.min(self.certain_from().map_or(u64::MAX, |certain| certain.max(after + 1)));
        let uncertain = self.certain_from().map_or(upto, |certain| upto.min(certain - 1)).max(after);
        let flat_end = self.last_flat_kill().clamp(after, uncertain);
        let ln_dry = self.ln_dry(after, flat_end);
        let mut sum = -ln_dry.exp_m1() / self.rate.get();
        let mut dry = ln_dry.exp();
        for made in flat_end..upto {
            if dry < 1e-18 {
                break;
            }
            sum += dry;
            dry *= 1.0 - self.chance_on(made + 1);
        }
        sum
    }

    /// The sum of the own chances of kills `after + 1 ..= upto`.
    pub(crate) fn expected_drops(&self, after: u64, upto: u64) -> f64 {
        let uncertain = self.certain_from().map_or(upto, |certain| (certain - 1).clamp(after, upto));
        let steps_up_to = |kill: u64| {
            let steps = kill.saturating_sub(self.last_flat_kill()) as f64;
            steps * (steps + 1.0) / 2.0
        };
        (uncertain - after) as f64 * self.rate.get()
            + self.step() * (steps_up_to(uncertain) - steps_up_to(after))
            + (upto - uncertain) as f64
    }

    fn step(&self) -> f64 {
        self.ramp.map_or(0.0, |ramp| ramp.step.get())
    }

    fn last_flat_kill(&self) -> u64 {
        self.ramp.map_or(u64::MAX, |ramp| ramp.from.saturating_sub(1))
    }
}
