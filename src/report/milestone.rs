//! The third large figure: how far off the median is, or the most useful thing to say in its place.

use super::projection::{ResetGoal, kills_per_hour};
use super::unknown_rate;
use crate::model::{Item, Locks, State, Target};
use crate::odds::Curve;
use crate::text::format;
use crate::time::{Time, local};

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Milestone {
    /// `10.2 h`
    pub value: String,
    /// `to the median, of 21.2 h`
    pub caption: String,
    /// Both in a few words: `median in 10.2 h`.
    pub short: String,
}

impl Milestone {
    pub(crate) fn new(state: &State, target: &Target, item: &Item, now: Time) -> Self {
        let Some(curve) = item.curve() else {
            let (value, caption) = unknown_rate::figure(item);
            return Self { value, caption, short: "rate unknown".to_owned() };
        };
        if let Some(certain) = curve.rule().certain_from().filter(|certain| item.streak >= *certain) {
            let kill = format::count(certain);
            let short = format!("certain by kill {kill}");
            return Self { value: format!("Kill {kill}"), caption: "was certain to drop it".to_owned(), short };
        }
        Self::ahead(curve, item.streak, state.locks(target, now), kills_per_hour(target))
    }

    /// Past the median nothing is due, so the figure starts afresh: the wait for an even chance from here.
    fn ahead(curve: &Curve, streak: u64, locks: Option<Locks>, pace: Option<f64>) -> Self {
        let is_past = streak >= curve.median();
        let kills = if is_past { curve.kills_for_from(streak, 0.5) } else { curve.median() - streak };
        let amount =
            |kills: u64| pace.map_or_else(|| format::counted(kills, "kill"), |pace| format::hours(kills as f64 / pace));
        let (value, detail) = match locks.map(|locks| ResetGoal::new(&locks, streak, streak + kills)) {
            Some(ResetGoal { resets: 0, .. }) => (amount(kills), Some("before the reset".to_owned())),
            Some(ResetGoal { resets, date }) => {
                (format::counted(resets, "reset"), (date != Time::LAST).then(|| local::date(date)))
            }
            None => (amount(kills), (streak > 0).then(|| format!("of {}", amount(curve.median())))),
        };
        let (caption, goal) = match detail {
            _ if is_past => ("for a 50% chance from here".to_owned(), "even chance"),
            Some(detail) => (format!("to the median, {detail}"), "median"),
            None => ("to the median".to_owned(), "median"),
        };
        Self { short: format!("{goal} in {value}"), value, caption }
    }
}
