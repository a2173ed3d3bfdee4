//! Each wanted item, as if all of tonight went to it.

use super::choices::lap_supply;
use super::stop::{Supply, chance_in};
use super::wishes::Wishes;
use crate::catalogue;
use crate::model::{Item, Route, State, Target};
use crate::odds::Chance;
use crate::report::lengths::{Length, Lengths};
use crate::report::projection::kills_per_hour;
use crate::time::Time;

pub(crate) struct Hunt<'a> {
    pub target: &'a Target,
    pub item: &'a Item,
    /// The attempts that fit, and the chance of a drop in them. `None` without a rate, or a pace or a length.
    pub prospect: Option<(u64, Chance)>,
}

/// Best first.
pub(crate) fn ranking<'a>(state: &'a State, wishes: &Wishes, now: Time) -> Vec<Hunt<'a>> {
    let lengths: Lengths = Lengths::learn(state, now);
    let mut hunts: Vec<Hunt> = Vec::new();
    for target in state.targets() {
        for item in wishes.items(state, target, now) {
            let attempts = supply(state, &lengths, target, item, now).map(|supply| supply.attempts_in(wishes.hours));
            let prospect = attempts.and_then(|attempts| Some((attempts, chance_in(target, item, 0, attempts)?)));
            hunts.push(Hunt { target, item, prospect });
        }
    }
    let rank = |hunt: &Hunt| hunt.prospect.map_or(-1.0, |(_, chance)| chance.get());
    hunts.sort_by(|one, other| rank(other).total_cmp(&rank(one)));
    hunts
}

fn supply(state: &State, lengths: &Lengths, target: &Target, item: &Item, now: Time) -> Option<Supply> {
    let route: Option<&Route> = state.route_of(target);
    let Some(locks) = state.item_locks(target, item, now) else {
        let circuit: Option<&Route> = route.filter(|route| route.minutes.is_none());
        return kills_per_hour(target).map(Supply::at_pace).or_else(|| lap_supply(lengths, circuit?, &[target]));
    };
    let Length { minutes, basis } = match route {
        Some(route) => lengths.of_route(route, &[target])?,
        None => lengths.of_target(target)?,
    };
    Some(Supply { per_hour: 60.0 / f64::from(minutes), most: Some(locks.attempts_left), basis })
}

impl Hunt<'_> {
    /// Why the hunt has no attempts or no figures, if so.
    pub(crate) fn obstacle(&self) -> Option<&'static str> {
        match self.prospect {
            None if self.item.curve().is_none() => Some("rate unknown"),
            None if catalogue::missing_sources(self.target).is_some() => Some("not linked to each source"),
            None if self.target.spec.lockout.is_some() => Some("no length yet"),
            None => Some("no pace yet"),
            Some((0, _)) if self.target.spec.lockout.is_some() => Some("locked, or no time"),
            Some(_) => None,
        }
    }
}
