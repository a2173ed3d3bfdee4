//! The next point of the curve that a dry streak will pass.

use serde::Serialize;

use super::projection::kills_per_hour;
use crate::model::{Item, Target};
use crate::odds::Curve;

const SHARES: [(&str, f64); 4] = [("75%", 0.75), ("90%", 0.9), ("99%", 0.99), ("99.9%", 0.999)];

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Landmark {
    /// `median`, `mean` or `75%`
    pub name: &'static str,
    /// The streak that reaches it.
    pub kills: u64,
    pub hours_left: Option<f64>,
}

impl Landmark {
    /// `None` past the last one, with an unknown rate, and once the item is collected.
    pub(crate) fn next(target: &Target, item: &Item) -> Option<Self> {
        let curve: &Curve = item.curve().filter(|_| !item.spec.collected)?;
        let (name, kills) = after(curve, item.streak)?;
        let hours_left: Option<f64> = kills_per_hour(target).map(|pace| (kills - item.streak) as f64 / pace);
        Some(Self { name, kills, hours_left })
    }

    /// `the mean` or `the 75% mark`
    pub(super) fn phrase(&self) -> String {
        if self.name.ends_with('%') { format!("the {} mark", self.name) } else { format!("the {}", self.name) }
    }
}

fn after(curve: &Curve, streak: u64) -> Option<(&'static str, u64)> {
    if streak < curve.median() {
        return Some(("median", curve.median()));
    }
    // A mean of 10,000 can come out a hair above that.
    let mean: u64 = (curve.mean() * (1.0 - 1e-14)).ceil() as u64;
    let chance: f64 = curve.chance(streak).get();
    for (name, share) in SHARES.into_iter().filter(|(_, share)| chance < *share) {
        let kills: u64 = curve.kills_for(share);
        if streak < mean && mean <= kills {
            break;
        }
        if streak < kills {
            return Some((name, kills));
        }
    }
    (streak < mean).then_some(("mean", mean))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::odds::DropRule;

    #[test]
    fn each_landmark_gives_way_to_the_next_on_its_own_kill() {
        let curve = Curve::new(DropRule::fixed("1/10000".parse().unwrap()));
        // ⌈ln(1 − share) / ln 0.9999⌉
        let landmarks =
            [("median", 6932), ("mean", 10_000), ("75%", 13_863), ("90%", 23_025), ("99%", 46_050), ("99.9%", 69_075)];
        let mut reached: u64 = 0;
        for (name, kills) in landmarks {
            assert_eq!([after(&curve, reached), after(&curve, kills - 1)], [Some((name, kills)); 2]);
            reached = kills;
        }
        assert_eq!(after(&curve, reached), None);
    }

    #[test]
    fn a_pity_can_put_the_mean_behind_the_median() {
        // The mean is (1 − 0.99^80) / 0.01 = 55.2, the median 69, and the chance at kill 79 is 54.8%.
        let curve = Curve::new(DropRule { pity: Some(80), ..DropRule::fixed("1%".parse().unwrap()) });
        assert_eq!([50, 69, 80].map(|streak| after(&curve, streak)), [Some(("median", 69)), Some(("75%", 80)), None]);
    }
}
