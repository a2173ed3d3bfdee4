//! The Kaplan–Meier estimate of how long the player's streaks last, beside what their rates predict.

use super::Z_95;
use crate::odds::Curve;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Streak {
    pub kills: u64,
    /// An open streak says only that the drop takes longer than this.
    pub dropped: bool,
    /// `None` where the rate is unknown.
    pub curve: Option<Curve>,
}

/// The estimate from one length on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Step {
    pub length: f64,
    /// The streaks that got this far.
    pub at_risk: u64,
    pub drops: u64,
    /// The streaks that are open at this length.
    pub open: u64,
    pub still_dry: f64,
    /// 95%, by Greenwood's formula on the log-log scale. There is none at 0% or 100%.
    pub band: Option<(f64, f64)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StreakSurvival {
    pub steps: Vec<Step>,
    /// Each known curve, with the kills in one unit of length and the streaks that follow it.
    curves: Vec<(Curve, f64, u64)>,
}

impl StreakSurvival {
    /// For the streaks of one item.
    pub(crate) fn in_kills(streaks: &[Streak]) -> Self {
        Self::new(streaks.iter().map(|streak| (streak, 1.0)))
    }

    /// Measures each streak in its own mean, so that hunts with different rates share one axis.
    /// Streaks without a rate are left out.
    pub(crate) fn in_means(streaks: &[Streak]) -> Self {
        Self::new(streaks.iter().filter_map(|streak| Some((streak, streak.curve.as_ref()?.mean()))))
    }

    fn new<'a>(streaks: impl Iterator<Item = (&'a Streak, f64)>) -> Self {
        let (mut lengths, mut curves) = (Vec::new(), Vec::<(Curve, f64, u64)>::new());
        for (streak, unit) in streaks.filter(|(streak, _)| streak.kills > 0) {
            lengths.push((streak.kills as f64 / unit, streak.dropped));
            match (&streak.curve, curves.last_mut()) {
                (Some(curve), Some((last, _, streaks))) if curve == last => *streaks += 1,
                (curve, _) => curves.extend(curve.clone().map(|curve| (curve, unit, 1))),
            }
        }
        lengths.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut at_risk, mut still_dry, mut variance) = (lengths.len() as u64, 1.0, 0.0);
        let step = |equal: &[(f64, bool)]| {
            let drops = equal.iter().filter(|(_, dropped)| *dropped).count() as u64;
            still_dry *= (at_risk - drops) as f64 / at_risk as f64;
            variance += drops as f64 / (at_risk as f64 * (at_risk - drops) as f64);
            let band = (still_dry > 0.0 && still_dry < 1.0).then(|| {
                let power = (Z_95 * f64::sqrt(variance) / -f64::ln(still_dry)).exp();
                (still_dry.powf(power), still_dry.powf(1.0 / power))
            });
            let step = Step { length: equal[0].0, at_risk, drops, open: equal.len() as u64 - drops, still_dry, band };
            at_risk -= equal.len() as u64;
            step
        };
        Self { steps: lengths.chunk_by(|a, b| a.0 == b.0).map(step).collect(), curves }
    }

    /// The first length that half of the streaks are estimated to end by.
    pub(crate) fn median(&self) -> Option<f64> {
        self.steps.iter().find(|step| step.still_dry <= 0.5 + 1e-12).map(|step| step.length)
    }

    /// The share of these streaks that their rates expect to be dry at `length`.
    pub(crate) fn predicted(&self, length: f64) -> Option<f64> {
        let streaks: u64 = self.curves.iter().map(|(.., streaks)| streaks).sum();
        // The nudge keeps a whole number of kills whole after dividing and multiplying by the unit.
        let dry = |(curve, unit, streaks): &(Curve, f64, u64)| {
            *streaks as f64 * curve.chance((length * unit * (1.0 + 1e-15)) as u64).dry()
        };
        (streaks > 0).then(|| self.curves.iter().map(dry).sum::<f64>() / streaks as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::odds::DropRule;
    use crate::testing::assert_close;

    fn streak(kills: u64, dropped: bool, rate: &str) -> Streak {
        Streak { kills, dropped, curve: rate.parse().ok().map(|rate| Curve::new(DropRule::fixed(rate))) }
    }

    #[test]
    fn the_textbook_remission_data_gives_the_textbook_curve() {
        let ended = [6, 6, 6, 7, 10, 13, 16, 22, 23].map(|kills| streak(kills, true, "unknown"));
        let open = [6, 9, 10, 11, 17, 19, 20, 25, 32, 32, 34, 35].map(|kills| streak(kills, false, "unknown"));
        let survival = StreakSurvival::in_kills(&[&ended[..], &open].concat());
        let drops: Vec<_> = survival.steps.iter().filter(|step| step.drops > 0).collect();
        let per_mille = |share: f64| (share * 1000.0).round();
        let curve: Vec<_> = drops.iter().map(|step| per_mille(step.still_dry)).collect();
        assert_eq!(curve, [857.0, 807.0, 753.0, 690.0, 627.0, 538.0, 448.0]);
        assert_eq!(drops[0].band.map(|(low, high)| (per_mille(low), per_mille(high))), Some((620.0, 952.0)));
        assert_eq!((survival.median(), survival.predicted(5.0)), (Some(23.0), None));
    }

    #[test]
    fn different_rates_share_an_axis_of_means() {
        let streaks =
            [streak(1, true, "1/2"), streak(200, false, "1%"), streak(9, true, "unknown"), streak(0, false, "1%")];
        let survival = StreakSurvival::in_means(&streaks);
        assert_eq!(
            survival.steps.iter().map(|step| (step.length, step.still_dry)).collect::<Vec<_>>(),
            [(0.5, 0.5), (2.0, 0.5)]
        );
        assert_close(survival.predicted(1.0).unwrap(), f64::midpoint(0.25, 0.99_f64.powi(100)), 1e-12);
    }
}
