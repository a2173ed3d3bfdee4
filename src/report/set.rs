//! How far a target with several hunts is from having them all.

use serde::Serialize;

use super::chart;
use crate::journal::Unit;
use crate::model::{Item, Target};
use crate::odds::{Chance, DropRule, SetOdds, describe};
use crate::text::format;

/// The figures are for the items still wanted. They are `None` if there is none, if one's rate is unknown, or if
/// no kill can drop them all.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct SetForecast {
    have: usize,
    of: usize,
    any_next_kill: Option<f64>,
    median_kills: Option<u64>,
    mean_kills: Option<f64>,
}

impl SetForecast {
    /// `None` with fewer than two hunts.
    pub(crate) fn new(target: &Target) -> Option<Self> {
        let of: usize = target.items.len();
        if of < 2 {
            return None;
        }
        let odds: Option<SetOdds> = odds_of(target);
        Some(Self {
            have: of - target.wanted_items().count(),
            of,
            any_next_kill: odds.as_ref().map(SetOdds::any_next_kill),
            median_kills: odds.as_ref().map(SetOdds::median),
            mean_kills: odds.as_ref().map(SetOdds::mean),
        })
    }

    /// `1 of 4 collected · any of the rest: 1 in 241 · all of the rest: median 2,806 more`
    pub(crate) fn sentence(&self) -> String {
        let collected: String = format!("{} of {} collected", self.have, self.of);
        let Some((any, median)) = self.any_next_kill.zip(self.median_kills) else { return collected };
        let (any, median) = (describe::one_in(any), format::count(median));
        format!("{collected} · any of the rest: {any} · all of the rest: median {median} more")
    }
}

/// Whether one kill is an attempt for all that is wanted. It is not if each faction has an item of its own, or if
/// no difficulty drops them all.
fn is_one_kill_for_all(target: &Target) -> bool {
    let mut listed = target.wanted_items().flat_map(|item| &item.spec.difficulties).peekable();
    let has_a_difficulty: bool =
        listed.peek().is_none() || listed.any(|one| target.wanted_items().all(|item| item.spec.drops_on(Some(*one))));
    let mut factions = target.wanted_items().filter_map(|item| item.spec.faction);
    has_a_difficulty && factions.next().is_none_or(|first| factions.all(|other| other == first))
}

fn odds_of(target: &Target) -> Option<SetOdds> {
    if !is_one_kill_for_all(target) {
        return None;
    }
    let hunts: Option<Vec<(DropRule, u64)>> =
        target.wanted_items().map(|item| Some((item.rule()?, item.streak))).collect();
    hunts.filter(|hunts| !hunts.is_empty()).map(SetOdds::new)
}

/// The chance to have all that is still wanted, by further kills.
pub(crate) struct SetCurve {
    odds: SetOdds,
    pub any_next_kill: f64,
    pub median: u64,
    pub mean: f64,
    /// The last kill in view.
    pub end: u64,
    /// The line up to the median, and past it.
    pub sides: [Vec<[f64; 2]>; 2],
}

impl SetCurve {
    /// `None` if nothing is wanted, or a rate is unknown.
    pub(crate) fn new(target: &Target) -> Option<Self> {
        let odds: SetOdds = odds_of(target)?;
        let (median, mean) = (odds.median(), odds.mean());
        let end: u64 = odds.kills_for(0.95).max((mean * 1.2).ceil() as u64).max(4);
        let sides = [(0, median), (median, end)]
            .map(|(first, last)| chart::line(first, last, end, |kills| odds.chance_within(kills).get()));
        Some(Self { any_next_kill: odds.any_next_kill(), median, mean, end, sides, odds })
    }

    pub(crate) fn chance_within(&self, kills: u64) -> Chance {
        self.odds.chance_within(kills)
    }
}

/// `got on kill 312 · 1,640`, counted from the hunt's first attempt.
pub(crate) fn got_on(item: &Item, unit: &Unit) -> String {
    let (mut total, mut totals): (u64, Vec<String>) = (0, Vec::new());
    for drop in item.drops.iter().filter(|drop| drop.kills > 0) {
        total = total.saturating_add(drop.kills);
        totals.push(format::count(total));
    }
    if totals.is_empty() { "owned".to_owned() } else { format!("got on {} {}", unit.one, totals.join(" · ")) }
}
