//! The points of a streak's plot, in kills.

use crate::model::Item;
use crate::odds::{Curve, describe};
use crate::text::format;

/// Up to this many kills the plot shows each one as a step. Beyond it, this many samples.
const MOST_STEPS: u64 = 160;
const MOST_DOTS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Measure {
    ByThisKill,
    OnExactlyThisKill,
}

#[derive(Clone, Copy)]
pub(crate) struct Chart<'a> {
    pub curve: &'a Curve,
    pub measure: Measure,
    /// The last kill in view.
    pub end: u64,
}

impl<'a> Chart<'a> {
    /// Wide enough for 95% of players, both markers, and `must_show` with some room to spare.
    pub(crate) fn new(curve: &'a Curve, measure: Measure, must_show: u64) -> Self {
        let usual = curve.kills_for(0.95).max((curve.mean() * 1.2).ceil() as u64);
        // Where pity ends the curve soon after, that end belongs in the picture.
        let certain = curve.rule().certain_from().filter(|certain| *certain <= usual + usual / 2);
        let usual = usual.max(certain.map_or(0, |certain| certain + certain.div_ceil(30)));
        Self { curve, measure, end: usual.max(must_show + must_show.div_ceil(8)).max(4) }
    }

    /// A probability.
    pub(crate) fn height(&self, kill: u64) -> f64 {
        match self.measure {
            Measure::ByThisKill => self.curve.chance(kill).get(),
            Measure::OnExactlyThisKill => self.curve.chance_on_exactly(kill),
        }
    }

    /// The line over the lucky side, up to the median, and over the unlucky side.
    pub(crate) fn sides(&self) -> [Vec<[f64; 2]>; 2] {
        let first = u64::from(self.measure == Measure::OnExactlyThisKill);
        let median = self.curve.median();
        // Far out the curve is flat, so a long streak must not thin the samples where it bends.
        let bend = self.curve.kills_for(0.999).clamp(median, self.end);
        let mut unlucky = self.line(median, bend);
        unlucky.extend(self.line(bend, self.end));
        [self.line(first, median), unlucky]
    }

    fn line(&self, first: u64, last: u64) -> Vec<[f64; 2]> {
        line(first, last, self.end, |kill| self.height(kill))
    }

    /// What hovering over a kill says.
    pub(crate) fn read_out(&self, kill: u64, kills_per_hour: Option<f64>) -> String {
        let time = kills_per_hour.map(|pace| format!(" · {}", format::hours(kill as f64 / pace))).unwrap_or_default();
        format!(
            "Kill {}{time}\n{} have it by then\n{} get it on exactly this kill",
            format::count(kill),
            describe::chance(self.curve.chance(kill)),
            describe::percent(self.curve.chance_on_exactly(kill))
        )
    }

    pub(crate) fn median_note(&self) -> String {
        let crossing = format::decimal(self.curve.unrounded_median(), 1);
        format!(
            "Median: half of all players have it by kill {} ({crossing} unrounded).",
            format::count(self.curve.median())
        )
    }

    pub(crate) fn mean_note(&self) -> String {
        format!("Mean: the average streak is {} kills. It is no promise.", format::decimal(self.curve.mean(), 1))
    }
}

/// The points from `first` to `last`, in a plot that shows `end` kills.
pub(super) fn line(first: u64, last: u64, end: u64, height: impl Fn(u64) -> f64) -> Vec<[f64; 2]> {
    let point = |kill: u64| [kill as f64, height(kill)];
    if end <= MOST_STEPS {
        let steps = (first..last).flat_map(|kill| [point(kill), [kill as f64 + 1.0, height(kill)]]);
        return steps.chain([point(last)]).collect();
    }
    let samples = (last - first).clamp(1, MOST_STEPS);
    (0..=samples).map(|sample| point(first + (last - first) * sample / samples)).collect()
}

/// The streaks of an item's latest drops.
pub(crate) fn past_drops(item: &Item) -> Vec<u64> {
    item.drops.iter().rev().map(|drop| drop.kills).filter(|kills| *kills > 0).take(MOST_DOTS).collect()
}
