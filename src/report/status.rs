//! A target's figures for programs. Field names are fixed: scripts rely on them.

use serde::Serialize;

use super::landmark::Landmark;
use super::lengths::{Basis, Length, Lengths};
use super::projection::{Hours, ResetGoal};
use super::season::{self, Holiday, HolidayStatus};
use super::set::SetForecast;
use super::streak::StreakSummary;
use crate::model::{Item, Locks, Route, State, Target};
use crate::odds::{Curve, Luck, ObservedRate};
use crate::text::table::Cell;
use crate::time::Time;

#[derive(Serialize)]
pub(crate) struct TargetStatus<'a> {
    name: &'a str,
    kills: u64,
    farm_seconds: Cell,
    sessions: usize,
    kills_per_hour: Option<f64>,
    live_session: Option<LiveSession>,
    lockout: Option<LockoutStatus<'a>>,
    holiday: Option<HolidayStatus<'a>>,
    archived: bool,
    set: Option<SetForecast>,
    items: Vec<ItemStatus<'a>>,
}

#[derive(Serialize)]
struct LiveSession {
    kills: u64,
    farm_seconds: Cell,
}

#[derive(Serialize)]
struct LockoutStatus<'a> {
    ready: Vec<&'a str>,
    locked: Vec<LockStatus<'a>>,
    next_reset: String,
    attempts_per_reset: u64,
}

#[derive(Serialize)]
struct LockStatus<'a> {
    name: &'a str,
    until: String,
}

#[derive(Serialize)]
struct ItemStatus<'a> {
    name: &'a str,
    rate: Option<f64>,
    drops: usize,
    streak: u64,
    chance: Option<f64>,
    next_kill_chance: Option<f64>,
    luck: Option<Luck>,
    median_kills: Option<u64>,
    mean_kills: Option<f64>,
    hours_to_median: Option<f64>,
    hours_to_median_left: Option<f64>,
    hours_to_mean: Option<f64>,
    resets_to_median: Option<u64>,
    season_chance: Option<f64>,
    next_landmark: Option<Landmark>,
    observed_rate: Option<Observed>,
    collected: bool,
}

#[derive(Serialize)]
struct Observed {
    rate: f64,
    low: f64,
    high: f64,
}

impl<'a> TargetStatus<'a> {
    pub(crate) fn new(state: &'a State, target: &'a Target, now: Time) -> Self {
        let locks = season::locks(state, target, now);
        Self {
            name: target.name(),
            kills: target.kills,
            farm_seconds: Cell::seconds(target.farm_millis),
            sessions: target.session_count(),
            kills_per_hour: target.pace.per_hour(),
            live_session: target.live_session(now).map(|session| LiveSession {
                kills: session.kills,
                farm_seconds: Cell::seconds(session.farm_millis()),
            }),
            lockout: locks.as_ref().map(LockoutStatus::new),
            holiday: Holiday::of(target, now).map(|holiday| holiday.status()),
            archived: target.spec.archived,
            set: SetForecast::new(target),
            items: target
                .items
                .iter()
                .map(|item| ItemStatus::new(target, item, season::item_locks(state, target, item, now).as_ref(), now))
                .collect(),
        }
    }
}

impl<'a> LockoutStatus<'a> {
    fn new(locks: &Locks<'a>) -> Self {
        let locked = locks.locked.iter();
        Self {
            ready: locks.ready.iter().map(|character| character.label()).collect(),
            locked: locked
                .map(|lock| LockStatus { name: lock.character.label(), until: lock.until.rfc3339() })
                .collect(),
            next_reset: locks.next_reset.rfc3339(),
            attempts_per_reset: locks.attempts_per_reset,
        }
    }
}

impl<'a> ItemStatus<'a> {
    fn new(target: &Target, item: &'a Item, locks: Option<&Locks>, now: Time) -> Self {
        let summary = StreakSummary::new(item);
        let curve = item.curve();
        let hours = Hours::new(target, item);
        let to_median =
            locks.zip(curve).map(|(locks, curve)| ResetGoal::new(target, locks, item.streak, curve.median(), now));
        let season_chance =
            Holiday::of(target, now).zip(locks).and_then(|(holiday, locks)| holiday.chance(locks, item));
        Self {
            name: item.name(),
            rate: item.rule().map(|rule| rule.rate.get()),
            drops: item.drops.len(),
            streak: item.streak,
            chance: summary.chance.map(|chance| chance.get()),
            next_kill_chance: summary.next_kill,
            luck: summary.verdict.map(|verdict| verdict.luck),
            median_kills: curve.map(Curve::median),
            mean_kills: curve.map(Curve::mean),
            hours_to_median: hours.map(|hours| hours.to_median),
            hours_to_median_left: hours.map(|hours| hours.to_median_left),
            hours_to_mean: hours.map(|hours| hours.to_mean),
            resets_to_median: to_median.map(|goal| goal.resets),
            season_chance: season_chance.map(|chance| chance.get()),
            next_landmark: Landmark::next(target, item),
            observed_rate: ObservedRate::new(item.looted_drops(), item.attempts())
                .map(|ObservedRate { rate, low, high }| Observed { rate, low, high }),
            collected: item.spec.collected,
        }
    }
}

#[derive(Serialize)]
pub(crate) struct RouteStatus<'a> {
    pub name: &'a str,
    pub targets: Vec<&'a str>,
    kills: u64,
    farm_seconds: Cell,
    sessions: usize,
    laps_per_hour: Option<f64>,
    pub minutes: Option<u32>,
    pub minutes_from: Option<Basis>,
}

impl<'a> RouteStatus<'a> {
    pub(crate) fn new(state: &'a State, route: &'a Route, lengths: &Lengths) -> Self {
        let length: Option<Length> = lengths.of_whole_route(state, route);
        Self {
            name: &route.name,
            targets: route.targets.iter().filter_map(|id| state.target(*id).ok()).map(Target::name).collect(),
            kills: route.kills,
            farm_seconds: Cell::seconds(route.farm_millis()),
            sessions: route.session_count(),
            laps_per_hour: route.laps_per_hour(),
            minutes: length.map(|length| length.minutes),
            minutes_from: length.map(|length| length.basis),
        }
    }
}
