//! How far off the median and the mean are: in hours, or in resets for a boss with a lockout.

use super::season::{self, Holiday};
use crate::catalogue;
use crate::model::{Item, Locks, State, Target};
use crate::odds::{Curve, describe};
use crate::text::format;
use crate::time::{MINUTE, Time, local};

/// The pace that projections use: its own, or else its route's. A lockout, not the clock, limits a boss.
pub(crate) fn kills_per_hour(target: &Target) -> Option<f64> {
    target.pace.per_hour().or(target.laps_per_hour).filter(|_| target.spec.lockout.is_none())
}

#[derive(Clone, Copy, serde::Serialize)]
pub(crate) struct Hours {
    pub to_median: f64,
    pub to_median_left: f64,
    pub to_mean: f64,
}

impl Hours {
    pub(crate) fn new(target: &Target, item: &Item) -> Option<Self> {
        let (pace, curve) = kills_per_hour(target).zip(item.curve())?;
        Some(Self {
            to_median: curve.median() as f64 / pace,
            to_median_left: curve.median().saturating_sub(item.streak) as f64 / pace,
            to_mean: curve.mean() / pace,
        })
    }
}

/// When a streak can reach a number of kills, if every character runs at every reset on which it can be farmed.
pub(crate) struct ResetGoal {
    /// 0 if it can before the next one.
    pub resets: u64,
    pub date: Time,
}

impl ResetGoal {
    pub(crate) fn new(target: &Target, locks: &Locks, streak: u64, goal: u64, now: Time) -> Self {
        let missing: u64 = goal.saturating_sub(streak + locks.attempts_left);
        if missing == 0 {
            return Self { resets: 0, date: locks.next_reset };
        }
        let resets: u64 = missing.div_ceil(locks.attempts_per_reset.max(1));
        let last_of =
            |first: Time, resets: u64| first.plus((resets as i64 - 1).saturating_mul(locks.lockout.period_millis()));
        if Holiday::of(target, now).is_none() {
            return Self { resets, date: last_of(locks.next_reset, resets) };
        }
        let mut left: u64 = resets;
        for season in catalogue::seasons_of(target, now) {
            let (first, count) = season::resets_in(locks, season);
            if left <= count {
                return Self { resets, date: last_of(first, left) };
            }
            left -= count;
        }
        Self { resets, date: Time::LAST }
    }

    fn text(&self) -> String {
        match self.resets {
            0 => "before the next reset".to_owned(),
            resets if self.date == Time::LAST => format!("in {}", format::counted(resets, "reset")),
            resets => format!("in {} ({})", format::counted(resets, "reset"), local::date(self.date)),
        }
    }
}

/// `None` where the rate is unknown, or the drop already guaranteed.
pub(crate) fn sentence(state: &State, target: &Target, item: &Item, now: Time) -> Option<String> {
    let curve = item.curve().filter(|curve| !curve.chance(item.streak).is_guaranteed())?;
    Some(match (season::item_locks(state, target, item, now), kills_per_hour(target)) {
        (Some(locks), _) => {
            let holiday: Option<String> =
                Holiday::of(target, now).map(|holiday| in_a_season(&holiday, &locks, curve, item));
            holiday.unwrap_or_default() + &in_resets(target, &locks, curve, item.streak, now)
        }
        (None, Some(pace)) => in_units(curve, item.streak, |kills| format::hours(kills / pace)),
        (None, None) => in_units(curve, item.streak, |kills| match format::significant(kills, 3).as_str() {
            "1" => "1 kill".to_owned(),
            kills => format!("{kills} kills"),
        }),
    })
}

fn in_units(curve: &Curve, streak: u64, amount: impl Fn(f64) -> String) -> String {
    let (median, mean) = (amount(curve.median() as f64), amount(curve.mean()));
    if streak == 0 {
        return format!("Median at {median} · mean at {mean}");
    }
    if streak < curve.median() {
        let left = amount((curve.median() - streak) as f64);
        let mean_is = if streak as f64 > curve.mean() { "past the mean" } else { "mean at" };
        return format!("Median in {left} ({median} in all) · {mean_is} {mean}");
    }
    let even_chance = amount(curve.kills_for_from(streak, 0.5) as f64);
    if streak as f64 > curve.mean() {
        let average = amount(curve.mean_from(streak));
        format!(
            "Past the median ({median}) and the mean ({mean}) · from here: an even chance in {even_chance}, {average} on average"
        )
    } else {
        format!(
            "{} the median ({median}) · an even chance from here in {even_chance} · mean at {mean}",
            reached(curve, streak)
        )
    }
}

fn in_a_season(holiday: &Holiday, locks: &Locks, curve: &Curve, item: &Item) -> String {
    let attempts: u64 = holiday.attempts(locks);
    let chance: String = describe::chance(curve.chance_within(item.streak, attempts));
    let (attempts, headline) = (format::counted(attempts, "attempt"), holiday.headline());
    match holiday.is_on {
        true => format!("{chance} in the {attempts} before {headline} · "),
        false => format!("{headline}, with {chance} in its {attempts} · "),
    }
}

fn in_resets(target: &Target, locks: &Locks, curve: &Curve, streak: u64, now: Time) -> String {
    let when = |goal: u64| ResetGoal::new(target, locks, streak, goal, now).text();
    let (median, nine_in_ten) = (curve.median(), curve.kills_for(0.9));
    if streak < median {
        let (median_kill, far_kill) = (format::count(median), format::count(nine_in_ten));
        return format!("Median (kill {median_kill}) {} · 90% (kill {far_kill}) {}", when(median), when(nine_in_ten));
    }
    let from_here = |confidence: f64| when(streak + curve.kills_for_from(streak, confidence));
    format!(
        "{} the median · from here: an even chance {}, 90% {}",
        reached(curve, streak),
        from_here(0.5),
        from_here(0.9)
    )
}

fn reached(curve: &Curve, streak: u64) -> &'static str {
    if streak == curve.median() { "At" } else { "Past" }
}

/// `5 of 9 attempts left · 9 a week · resets in 3 d 4 h (Tue 10 Mar, 16:00)`
pub(crate) fn lockout_sentence(locks: &Locks, now: Time) -> String {
    let period = match locks.lockout.days {
        1 => "a day".to_owned(),
        7 => "a week".to_owned(),
        days => format!("every {days} days"),
    };
    format!(
        "{} left, of {} {period} · resets in {} ({})",
        format::counted(locks.attempts_left, "attempt"),
        locks.attempts_per_reset,
        format::countdown(locks.next_reset.since(now)),
        local::upcoming(locks.next_reset)
    )
}

/// Runs that each take longer than the cutoff, so that every one of them looks like a break.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CutoffAdvice {
    gap_minutes: i64,
    cutoff_minutes: f64,
    pub suggested_minutes: u32,
}

impl CutoffAdvice {
    pub(crate) fn new(target: &Target) -> Option<Self> {
        const LONGEST_RUN: i64 = 90 * MINUTE;
        if kills_per_hour(target).is_some() || target.spec.lockout.is_some() {
            return None;
        }
        let gaps = target.sessions.windows(2).rev().take(5).map(|pair| pair[1].start.since(pair[0].end));
        let gap_minutes = (gaps.filter(|gap| *gap <= LONGEST_RUN).max()? + MINUTE - 1) / MINUTE;
        Some(Self {
            gap_minutes,
            cutoff_minutes: target.idle_millis() as f64 / MINUTE as f64,
            suggested_minutes: (gap_minutes as u32 * 5).div_ceil(4).next_multiple_of(5),
        })
    }

    pub(crate) fn sentence(&self) -> String {
        format!(
            "No pace yet: your kills are up to {} minutes apart, and a gap over {} minutes counts as a break.",
            self.gap_minutes,
            format::decimal(self.cutoff_minutes, 1)
        )
    }
}
