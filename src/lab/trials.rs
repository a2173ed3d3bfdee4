//! Many players who each farm until the item drops.
//!
//! A player is one exponential draw, their bad luck: the item drops on the first kill at which
//! `−ln(share still dry)` passes it. So a trial costs the same at any rate, and the order of the
//! draws is the order of the streaks.

use std::f64::consts::LN_2;

use rand::RngExt;
use rand_distr::Exp1;
use rayon::prelude::*;

use super::copies::flat_kills;
use super::random::generator;
use super::{Cancelled, Progress, round_step};
use crate::odds::{Curve, DropRule};

pub(crate) const MAX_TRIALS: u64 = 100_000_000;
const BLOCK: u64 = 1 << 16;
const GROUP: usize = 512;
const MAX_BINS: usize = 100;
/// One player in 10¹⁹ draws more.
const WORST_LUCK: f64 = 44.0;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum TrialsError {
    #[error("the number of trials must be from 1 to 100,000,000")]
    Count,
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trials {
    pub curve: Curve,
    pub trials: u64,
    pub seed: u64,
    pub mean: f64,
    /// The least streak that half of the players stayed within.
    pub median: u64,
    pub luckiest: u64,
    pub unluckiest: u64,
    /// Of equal width, but for a last one that takes the unluckiest thousandth or less.
    pub bins: Vec<Bin>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bin {
    pub first_kill: u64,
    /// `None` for the open last bin.
    pub last_kill: Option<u64>,
    pub players: u64,
    pub exact_share: f64,
}

impl Trials {
    pub(crate) fn share(&self, bin: &Bin) -> f64 {
        bin.players as f64 / self.trials as f64
    }
}

pub(crate) fn simulate(rule: DropRule, trials: u64, seed: u64, progress: &Progress) -> Result<Trials, TrialsError> {
    if !(1..=MAX_TRIALS).contains(&trials) {
        return Err(TrialsError::Count);
    }
    // The median draw has a standard deviation of 1 / √trials.
    Ok(simulate_within(rule, trials, seed, 8.0 / (trials as f64).sqrt(), progress)?)
}

/// Keeps only the draws within `margin` of the true median, and runs again if that was too narrow.
fn simulate_within(
    rule: DropRule,
    trials: u64,
    seed: u64,
    margin: f64,
    progress: &Progress,
) -> Result<Trials, Cancelled> {
    let curve = Curve::new(rule);
    let span = curve.kills_for(0.999);
    let bin_width = round_step(span, MAX_BINS as u64);
    let run = Run { streaks: Streaks::new(rule), bin_width, margin, seed };
    progress.begin(trials);
    let mut tally = (0..trials.div_ceil(BLOCK))
        .into_par_iter()
        .map(|block| {
            let players = BLOCK.min(trials - block * BLOCK);
            progress.advance(players).map(|()| run.block(block, players))
        })
        .try_reduce(Tally::default, |left, right| Ok(left.merged(right)))?;

    let rank = ((trials - 1) / 2).checked_sub(tally.below_middle).filter(|rank| *rank < tally.middle.len() as u64);
    let Some(rank) = rank else {
        return simulate_within(rule, trials, seed, margin * 4.0, progress);
    };
    let median_draw = *tally.middle.select_nth_unstable_by(rank as usize, f64::total_cmp).1;
    Ok(Trials {
        trials,
        seed,
        mean: tally.kills as f64 / trials as f64,
        median: run.streaks.length(median_draw) as u64,
        luckiest: tally.luckiest as u64,
        unluckiest: tally.unluckiest as u64,
        bins: bins(&curve, &tally.bins, bin_width, span.div_ceil(bin_width) as usize),
        curve,
    })
}

fn bins(curve: &Curve, players: &[u64], width: u64, closed: usize) -> Vec<Bin> {
    let bin = |(index, players): (u64, &u64)| Bin {
        first_kill: index * width + 1,
        last_kill: Some((index + 1) * width),
        players: *players,
        exact_share: curve.chance(index * width).dry() * curve.chance_within(index * width, width).get(),
    };
    let end = closed as u64 * width;
    let rest = Bin {
        first_kill: end + 1,
        last_kill: None,
        players: players[closed..].iter().sum(),
        exact_share: curve.chance(end).dry(),
    };
    (0..).zip(&players[..closed]).map(bin).chain((rest.exact_share > 0.0).then_some(rest)).collect()
}

/// Turns a draw into a streak. Streaks are signed because floats convert to those faster.
struct Streaks {
    kills_per_luck: f64,
    flat_kills: i64,
    flat_luck: f64,
    /// The bad luck that each kill after the flat ones overcomes.
    rising: Vec<f64>,
    /// For equal slices of luck, how many of `rising` lie in earlier ones. It narrows the search.
    guide: Vec<u32>,
    slices_per_luck: f64,
}

impl Streaks {
    fn new(rule: DropRule) -> Self {
        let luck_per_kill = |chance: f64| -(-chance).ln_1p();
        let flat_kills = flat_kills(rule).min(i64::MAX as u64);
        let flat_luck = if flat_kills == 0 { 0.0 } else { flat_kills as f64 * luck_per_kill(rule.rate.get()) };
        let (mut rising, mut luck) = (Vec::new(), flat_luck);
        while luck <= WORST_LUCK {
            luck += luck_per_kill(rule.chance_on(flat_kills + rising.len() as u64 + 1));
            rising.push(luck);
        }
        let slices = rising.len().max(4096);
        let slices_per_luck = slices as f64 / WORST_LUCK;
        let mut guide = vec![0; slices + 2];
        for luck in rising.iter().filter(|luck| **luck <= WORST_LUCK) {
            guide[(luck * slices_per_luck) as usize + 1] += 1;
        }
        (1..guide.len()).for_each(|slice| guide[slice] += guide[slice - 1]);
        let kills_per_luck = 1.0 / luck_per_kill(rule.rate.get());
        Self { kills_per_luck, flat_kills: flat_kills as i64, flat_luck, rising, guide, slices_per_luck }
    }

    #[inline]
    fn length(&self, draw: f64) -> i64 {
        let draw = draw.min(WORST_LUCK);
        if draw < self.flat_luck {
            return (draw * self.kills_per_luck) as i64 + 1;
        }
        let slice = (draw * self.slices_per_luck) as usize;
        let (first, last) = (self.guide[slice] as usize, self.guide[slice + 1] as usize);
        self.flat_kills + 1 + (first + self.rising[first..last].partition_point(|luck| *luck <= draw)) as i64
    }
}

struct Run {
    streaks: Streaks,
    bin_width: u64,
    margin: f64,
    seed: u64,
}

impl Run {
    /// Goes over the players in short loops, which a processor overlaps far better than one long one.
    fn block(&self, block: u64, players: u64) -> Tally {
        let mut draws = generator(self.seed, block).sample_iter::<f64, _>(Exp1);
        let mut tally = Tally::default();
        let bins_per_kill = 1.0 / self.bin_width as f64;
        let (mut luck, mut streaks, mut bins) = ([0.0; GROUP], [0; GROUP], [0_u8; GROUP]);
        for first in (0..players as usize).step_by(GROUP) {
            let luck = &mut luck[..GROUP.min(players as usize - first)];
            let streaks = &mut streaks[..luck.len()];
            luck.iter_mut().zip(&mut draws).for_each(|(luck, draw)| *luck = draw);
            streaks.iter_mut().zip(&*luck).for_each(|(streak, luck)| *streak = self.streaks.length(*luck));

            let (mut kills, mut luckiest, mut unluckiest) = (0, tally.luckiest, tally.unluckiest);
            for (bin, streak) in bins.iter_mut().zip(&*streaks) {
                kills += streak;
                (luckiest, unluckiest) = (luckiest.min(*streak), unluckiest.max(*streak));
                *bin = (((*streak as f64 - 0.5) * bins_per_kill) as i32).min(MAX_BINS as i32) as u8;
            }
            (tally.kills, tally.luckiest, tally.unluckiest) = (tally.kills + i128::from(kills), luckiest, unluckiest);
            bins[..luck.len()].iter().for_each(|bin| tally.bins[usize::from(*bin)] += 1);

            let is_middling = |luck: &f64| (luck - LN_2).abs() < self.margin;
            tally.below_middle += luck.iter().filter(|luck| *luck - LN_2 <= -self.margin).count() as u64;
            tally.middle.extend(luck.iter().copied().filter(is_middling));
        }
        tally
    }
}

struct Tally {
    kills: i128,
    luckiest: i64,
    unluckiest: i64,
    bins: [u64; MAX_BINS + 1],
    below_middle: u64,
    middle: Vec<f64>,
}

impl Default for Tally {
    fn default() -> Self {
        Self { kills: 0, luckiest: i64::MAX, unluckiest: 0, bins: [0; _], below_middle: 0, middle: Vec::new() }
    }
}

impl Tally {
    fn merged(mut self, other: Self) -> Self {
        self.kills += other.kills;
        self.luckiest = self.luckiest.min(other.luckiest);
        self.unluckiest = self.unluckiest.max(other.unluckiest);
        self.bins.iter_mut().zip(other.bins).for_each(|(sum, players)| *sum += players);
        self.below_middle += other.below_middle;
        self.middle.extend(other.middle);
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::odds::Ramp;
    use crate::testing::assert_close;

    fn fixed(rate: &str) -> DropRule {
        DropRule::fixed(rate.parse().unwrap())
    }

    fn run(rule: DropRule, trials: u64) -> Trials {
        simulate(rule, trials, 1, &Progress::default()).unwrap()
    }

    #[test]
    fn every_kind_of_rule_follows_its_exact_curve() {
        let ramp = |step: &str, from| Some(Ramp { step: step.parse().unwrap(), from });
        for rule in [
            fixed("1/3"),
            fixed("1/10000"),
            fixed("1/1e12"),
            DropRule { pity: Some(50), ..fixed("1%") },
            DropRule { ramp: ramp("6%", 74), pity: Some(90), ..fixed("0.6%") },
            DropRule { ramp: ramp("0.01%", 1), ..fixed("0.1%") },
        ] {
            let result = run(rule, 100_000);
            assert_eq!(result.bins.iter().map(|bin| bin.players).sum::<u64>(), 100_000);
            for bin in &result.bins {
                let expected = bin.exact_share * 1e5;
                assert!((bin.players as f64 - expected).abs() < 4.5 * expected.sqrt() + 1.0, "{rule:?} {bin:?}");
            }
            assert_close(result.mean, result.curve.mean(), 0.015);
            assert_close(result.median as f64, result.curve.median() as f64, 0.02);
            assert!(result.unluckiest <= rule.pity.unwrap_or(u64::MAX));
        }
    }

    #[test]
    fn the_figures_are_those_of_the_sorted_streaks() {
        for trials in [1, 2, 7, 1000] {
            let draws = generator(1, 0).sample_iter::<f64, _>(Exp1).take(trials);
            let mut streaks: Vec<u64> = draws.map(|draw| (draw / -(0.9999_f64.ln())).ceil() as u64).collect();
            streaks.sort_unstable();
            let result = run(fixed("1/10000"), trials as u64);
            assert_eq!(result.median, streaks[(trials - 1) / 2]);
            assert_eq!((result.luckiest, result.unluckiest), (streaks[0], streaks[trials - 1]));
            assert_eq!(result.mean, streaks.iter().sum::<u64>() as f64 / trials as f64);
            let too_narrow = simulate_within(fixed("1/10000"), trials as u64, 1, 1e-6, &Progress::default());
            assert_eq!(too_narrow, Ok(result));
        }
    }

    #[test]
    fn a_certain_drop_takes_one_kill() {
        let result = run(fixed("100%"), 10);
        assert_eq!((result.mean, result.unluckiest, result.bins.len()), (1.0, 1, 1));
    }

    #[test]
    fn a_run_can_be_refused_or_cancelled() {
        let progress = Progress::default();
        assert_eq!(simulate(fixed("1%"), MAX_TRIALS + 1, 1, &progress), Err(TrialsError::Count));
        progress.cancel();
        assert_eq!(simulate(fixed("1%"), MAX_TRIALS, 1, &progress), Err(Cancelled.into()));
    }
}
