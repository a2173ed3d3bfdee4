//! The third large figure: how far off the next landmark is, or the most useful thing to say in its place.

use super::landmark::Landmark;
use super::projection::{ResetGoal, kills_per_hour};
use super::season::{self, Holiday};
use super::unknown_rate;
use crate::model::{Item, Locks, State, Target};
use crate::odds::{Curve, describe};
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
        let (unit, Self { value, caption, short }) = (&target.spec.unit, Self::in_kills(state, target, item, now));
        Self { value: unit.say(&value), caption: unit.say(&caption), short: unit.say(&short) }
    }

    fn in_kills(state: &State, target: &Target, item: &Item, now: Time) -> Self {
        let locks: Option<Locks> = season::item_locks(state, target, item, now);
        if let Some(figure) =
            Holiday::of(target, now).and_then(|holiday| Self::of_holiday(&holiday, locks.as_ref(), item))
        {
            return figure;
        }
        let Some(curve) = item.curve() else {
            let (value, caption) = unknown_rate::figure(item);
            return Self { value, caption, short: "rate unknown".to_owned() };
        };
        if let Some(certain) = curve.rule().certain_from().filter(|certain| item.streak >= *certain) {
            let kill = format::count(certain);
            let short = format!("certain by kill {kill}");
            return Self { value: format!("Kill {kill}"), caption: "was certain to drop it".to_owned(), short };
        }
        let landmark: Option<Landmark> = Landmark::next(target, item);
        Self::ahead(target, curve, item.streak, landmark, locks, now)
    }

    /// `None` while it is on, unless a lockout and a rate give the chance before it ends.
    fn of_holiday(holiday: &Holiday, locks: Option<&Locks>, item: &Item) -> Option<Self> {
        let day: String = holiday.day();
        if !holiday.is_on {
            return Some(Self {
                caption: format!("{} returns", holiday.name),
                short: format!("returns {day}"),
                value: day,
            });
        }
        let value: String = describe::chance(holiday.chance(locks?, item)?);
        Some(Self { caption: format!("before {}", holiday.headline()), short: format!("{value} by {day}"), value })
    }

    /// Past the last landmark the figure starts afresh: the wait for an even chance from here.
    fn ahead(
        target: &Target,
        curve: &Curve,
        streak: u64,
        landmark: Option<Landmark>,
        locks: Option<Locks>,
        now: Time,
    ) -> Self {
        let pace: Option<f64> = kills_per_hour(target);
        let kills: u64 = landmark.map_or_else(|| curve.kills_for_from(streak, 0.5), |next| next.kills - streak);
        let amount =
            |kills: u64| pace.map_or_else(|| format::counted(kills, "kill"), |pace| format::hours(kills as f64 / pace));
        let (value, detail) = match locks.map(|locks| ResetGoal::new(target, &locks, streak, streak + kills, now)) {
            Some(ResetGoal { resets: 0, .. }) => (amount(kills), Some("before the reset".to_owned())),
            Some(ResetGoal { resets, date }) => {
                (format::counted(resets, "reset"), (date != Time::LAST).then(|| local::date(date)))
            }
            None => (amount(kills), (streak > 0).then(|| format!("of {}", amount(streak + kills)))),
        };
        let (caption, goal) = match (landmark, detail) {
            (None, _) => ("for a 50% chance from here".to_owned(), "even chance"),
            (Some(next), Some(detail)) => (format!("to {}, {detail}", next.phrase()), next.name),
            (Some(next), None) => (format!("to {}", next.phrase()), next.name),
        };
        // "90% in 3 h" would promise that chance from here.
        let mark: &str = if goal.ends_with('%') { " mark" } else { "" };
        Self { short: format!("{goal}{mark} in {value}"), value, caption }
    }
}
