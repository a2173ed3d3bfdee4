//! One hunt at one moment: what the Farm tab, the overlay, the stream file and the share card draw.

use serde::Serialize;

use super::look::ItemLook;
use super::milestone::Milestone;
use super::projection::{self, Hours};
use super::season;
use super::streak::{StreakSummary, Verdict, drop_rank, drop_story, ended_hunt};
use super::timer;
use super::unknown_rate;
use crate::catalogue;
use crate::journal::Unit;
use crate::model::{Item, State, Target};
use crate::odds::{Chance, describe};
use crate::time::Time;

/// What needs the rate is `None` where that is unknown. An item that is owned without a drop has no luck to show.
#[derive(Clone, Serialize)]
pub(crate) struct Snapshot {
    pub item: String,
    pub target: String,
    pub place: Option<String>,
    pub look: ItemLook,
    /// The drop rule in words.
    pub rule: String,
    pub is_archived: bool,
    pub is_collected: bool,
    pub has_dropped: bool,
    pub streak: u64,
    pub unit: Unit,
    /// Of the streak: `1.4 h`.
    pub farm_time: Option<String>,
    pub chance: Option<Chance>,
    pub next_kill: Option<f64>,
    pub verdict: Option<Verdict>,
    /// The chance at the median kill.
    pub median_chance: Option<f64>,
    pub verdict_caption: Option<String>,
    pub milestone: Milestone,
    pub kills_per_hour: Option<f64>,
    pub hours: Option<Hours>,
    /// `3,600 kills · 30.2% · Early`
    pub headline: String,
    /// What the kills so far say of a rate that is unknown.
    pub rate_so_far: Option<String>,
    /// How far off the median is, in a sentence.
    pub projection: Option<String>,
    /// The drop to show in place of the streak: until the next kill, or for good once collected.
    pub ended_by: Option<DropSummary>,
    pub lockout: Option<LockoutSummary>,
}

#[derive(Clone, Serialize)]
pub(crate) struct DropSummary {
    pub kills: u64,
    pub time: Option<Time>,
    pub chance: Option<Chance>,
    pub verdict: Option<Verdict>,
    /// `dropped on kill 412. A little lucky: 66 in 100 need more`
    pub story: String,
    /// `66 in 100 need more`
    pub rank: String,
}

#[derive(Clone, Serialize)]
pub(crate) struct LockoutSummary {
    pub attempts_left: u64,
    /// Out of season, to the holiday's return.
    pub millis_to_reset: i64,
    pub is_in_season: bool,
}

impl Snapshot {
    pub(crate) fn new(state: &State, target: &Target, item: &Item, now: Time) -> Self {
        let summary = StreakSummary::new(item);
        let unit: &Unit = &target.spec.unit;
        let is_owned = item.spec.collected && item.drops.is_empty();
        Self {
            item: item.name().to_owned(),
            target: target.name().to_owned(),
            place: target.spec.place.clone(),
            look: ItemLook::of(item),
            rule: describe::rule(item.rule()),
            is_archived: target.spec.archived,
            is_collected: item.spec.collected,
            has_dropped: !item.drops.is_empty(),
            streak: item.streak,
            unit: unit.clone(),
            farm_time: timer::farm_time(target, item.streak, item.streak_farm_millis),
            chance: summary.chance.filter(|_| !is_owned),
            next_kill: summary.next_kill,
            verdict: summary.verdict.filter(|_| !is_owned),
            verdict_caption: summary.verdict_caption(),
            milestone: Milestone::new(state, target, item, now),
            median_chance: item.curve().map(|curve| curve.chance(curve.median()).get()),
            kills_per_hour: projection::kills_per_hour(target),
            hours: Hours::new(target, item),
            headline: if is_owned { "Owned".to_owned() } else { unit.say(&summary.headline()) },
            rate_so_far: item.rule().is_none().then(|| unit.say(&unknown_rate::sentence(item))),
            projection: projection::sentence(state, target, item, now).map(|sentence| unit.say(&sentence)),
            ended_by: ended_hunt(item).map(|drop| DropSummary {
                kills: drop.kills,
                time: drop.time(),
                chance: drop.odds.map(|odds| odds.chance),
                verdict: Verdict::of_drop(drop),
                story: unit.say(&drop_story(drop)),
                rank: drop.odds.map(|odds| drop_rank(odds.chance)).unwrap_or_default(),
            }),
            lockout: LockoutSummary::new(state, target, Some(item), now),
        }
    }
}

impl LockoutSummary {
    /// Of one hunt, or with none of all that is wanted.
    pub(crate) fn new(state: &State, target: &Target, hunt: Option<&Item>, now: Time) -> Option<Self> {
        let locks = match hunt {
            Some(item) => season::item_locks(state, target, item, now)?,
            None => season::locks(state, target, now)?,
        };
        let returns: Option<Time> = catalogue::returns(target, now);
        let millis_to_reset: i64 = returns.unwrap_or(locks.next_reset).since(now);
        Some(Self { attempts_left: locks.attempts_left, millis_to_reset, is_in_season: returns.is_none() })
    }
}
