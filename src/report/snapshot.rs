//! One hunt at one moment: what the Farm tab, the overlay, the stream file and the share card draw.

use serde::Serialize;

use super::chart;
use super::look::ItemLook;
use super::milestone::Milestone;
use super::projection::{self, Hours};
use super::streak::{StreakSummary, Verdict, drop_rank, drop_story, ended_hunt};
use super::timer::{self, SessionTimer};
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
    /// Of the streak: `1.4 h`.
    pub farm_time: Option<String>,
    pub chance: Option<Chance>,
    pub next_kill: Option<f64>,
    pub verdict: Option<Verdict>,
    /// The chances at the median and at the mean.
    pub marker_chances: Option<[f64; 2]>,
    pub verdict_caption: Option<String>,
    pub milestone: Milestone,
    pub kills_per_hour: Option<f64>,
    pub hours: Option<Hours>,
    /// `3,600 kills · 30.2% · Early`
    pub headline: String,
    /// Sentences: what the chance means, how far off the median is, and the pace and time in all.
    pub meaning: [String; 2],
    pub projection: Option<String>,
    pub totals: String,
    /// The drop to show in place of the streak: until the next kill, or for good once collected.
    pub ended_by: Option<DropSummary>,
    pub session: SessionTimer,
    pub has_sessions: bool,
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
    pub millis_to_reset: i64,
    pub sentence: String,
}

impl Snapshot {
    pub(crate) fn new(state: &State, target: &Target, item: &Item, now: Time) -> Self {
        let summary = StreakSummary::new(item);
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
            farm_time: timer::farm_time(target, item.streak, item.streak_farm_millis),
            chance: summary.chance.filter(|_| !is_owned),
            next_kill: summary.next_kill,
            verdict: summary.verdict.filter(|_| !is_owned),
            verdict_caption: summary.verdict_caption(),
            milestone: Milestone::new(state, target, item, now),
            marker_chances: item.curve().map(chart::marker_chances),
            kills_per_hour: projection::kills_per_hour(target),
            hours: Hours::new(target, item),
            headline: if is_owned { "Owned".to_owned() } else { summary.headline() },
            meaning: summary.meaning_sentences(),
            projection: projection::sentence(state, target, item, now),
            totals: timer::totals(target, item.streak),
            ended_by: ended_hunt(item).map(|drop| DropSummary {
                kills: drop.kills,
                time: drop.time(),
                chance: drop.odds.map(|odds| odds.chance),
                verdict: Verdict::of_drop(drop),
                story: drop_story(drop),
                rank: drop.odds.map(|odds| drop_rank(odds.chance)).unwrap_or_default(),
            }),
            session: SessionTimer::new(target, now),
            has_sessions: !target.sessions.is_empty(),
            lockout: state.locks(target, now).map(|locks| LockoutSummary {
                attempts_left: locks.attempts_left,
                millis_to_reset: locks.next_reset.since(now),
                sentence: projection::lockout_sentence(&locks, now),
            }),
        }
    }
}
