//! How long a run takes: as the player set it, else as their own runs took, else by an estimate.

use rustc_hash::FxHashMap;

use super::outings::{self, Outing};
use crate::catalogue::{self, Entry, SourceKind};
use crate::journal::Id;
use crate::model::{Route, State, Target};
use crate::time::{DAY, MINUTE, Time};

const MINUTES_TO_ENTER: u32 = 3;
const MINUTES_PER_BOSS: u32 = 2;
/// The group finder takes the player straight to a holiday's boss.
const HOLIDAY_MINUTES: u32 = 5;
/// Older runs were made with other gear.
const LEARNS_FROM_MILLIS: i64 = 56 * DAY;
/// One quick kill of a rare is luck.
const RUNS_TO_TRUST_A_RARE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Basis {
    Set,
    OwnRuns,
    Estimate,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Length {
    pub minutes: u32,
    pub basis: Basis,
}

/// A kill in a timed run.
struct Timed {
    run: usize,
    /// When the play before the run ended. `None` for an evening's first run, whose start nothing shows.
    run_began: Option<Time>,
    /// The run's kill before this one, or else its start.
    previous: Option<Time>,
    at: Time,
}

/// The player's recent runs, by target. The default knows of none.
#[derive(Default)]
pub(crate) struct Lengths(FxHashMap<Id, Vec<Timed>>);

impl Lengths {
    pub(crate) fn learn(state: &State, now: Time) -> Self {
        let mut lengths = Self::default();
        if state.targets().iter().all(|target| target.spec.lockout.is_none()) {
            return lengths;
        }
        for (number, outing) in outings::outings(state, now.plus(-LEARNS_FROM_MILLIS), now).iter().enumerate() {
            if outing.kind == outings::Kind::Run {
                lengths.add(state, number, outing);
            }
        }
        lengths
    }

    fn add(&mut self, state: &State, run: usize, outing: &Outing) {
        let Some((start, _)) = outing.span else { return };
        let run_began: Option<Time> = (start < outing.kills[0].at).then_some(start);
        let mut previous: Option<Time> = run_began;
        for kill in &outing.kills {
            // A ticked box or a save's lockout has no time of its own, and nor has a sum of old kills.
            let is_timed: bool =
                kill.witness.is_timed() && state.target(kill.target).is_ok_and(|target| target.is_whole_from(kill.at));
            if is_timed {
                self.0.entry(kill.target).or_default().push(Timed { run, run_began, previous, at: kill.at });
            }
            previous = is_timed.then_some(kill.at);
        }
    }

    /// Of a run for all that is open on the route.
    pub(crate) fn of_whole_route(&self, state: &State, route: &Route) -> Option<Length> {
        let mut bosses: Vec<&Target> = state.open_targets_on(route).collect();
        if bosses.is_empty() {
            bosses.extend(route.targets.iter().filter_map(|id| state.target(*id).ok()));
        }
        self.of_route(route, &bosses)
    }

    /// Of a run for these bosses, which are in the route's order. `None` where no length is believable.
    pub(crate) fn of_route(&self, route: &Route, bosses: &[&Target]) -> Option<Length> {
        let is_in_one_instance: bool = instance_position(bosses).is_some();
        if route.minutes.is_none() && !is_in_one_instance {
            return None;
        }
        let has_a_timed_boss: bool = bosses.iter().any(|boss| set_minutes(boss).is_some());
        if let Some(minutes) = route.set_minutes.or(route.minutes.filter(|_| has_a_timed_boss)) {
            return Some(Length { minutes, basis: Basis::Set });
        }
        let estimate: Option<u32> = match (instance_position(bosses), bosses) {
            (Some(position), _) => Some(MINUTES_TO_ENTER + MINUTES_PER_BOSS * position),
            (None, [only]) => estimate_alone(only),
            _ if bosses.iter().any(|boss| boss.spec.lockout.is_some() && estimate_alone(boss).is_none()) => None,
            _ => route.minutes,
        };
        let (first, last): (&[Timed], &[Timed]) = (self.kills(bosses.first()?), self.kills(bosses.last()?));
        let mut millis: Vec<i64> = Vec::new();
        for kill in last {
            if first.binary_search_by_key(&kill.run, |timed| timed.run).is_ok() {
                millis.extend(kill.run_began.map(|began| kill.at.since(began)));
            }
        }
        learned_or(millis, estimate)
    }

    /// Of a visit to a target that has a lockout and is on no route.
    pub(crate) fn of_target(&self, target: &Target) -> Option<Length> {
        if let Some(minutes) = set_minutes(target) {
            return Some(Length { minutes, basis: Basis::Set });
        }
        let millis = self.kills(target).iter().filter_map(|kill| Some(kill.at.since(kill.previous?)));
        learned_or(millis.collect(), estimate_alone(target))
    }

    fn kills(&self, target: &Target) -> &[Timed] {
        self.0.get(&target.id()).map_or(&[], Vec::as_slice)
    }
}

/// The median of the runs, in whole minutes.
fn learned_or(mut millis: Vec<i64>, estimate: Option<u32>) -> Option<Length> {
    // Kills that are seconds apart were logged afterwards.
    millis.retain(|millis| *millis >= MINUTE);
    if millis.len() < if estimate.is_some() { 1 } else { RUNS_TO_TRUST_A_RARE } {
        return estimate.map(|minutes| Length { minutes, basis: Basis::Estimate });
    }
    millis.sort_unstable();
    let median: i64 = millis[(millis.len() - 1) / 2].midpoint(millis[millis.len() / 2]);
    Some(Length { minutes: ((median + MINUTE / 2) / MINUTE) as u32, basis: Basis::OwnRuns })
}

fn set_minutes(target: &Target) -> Option<u32> {
    target.spec.lockout.as_ref()?.set_minutes()
}

fn estimate_alone(target: &Target) -> Option<u32> {
    let usual: Option<u32> = target.spec.lockout.as_ref().map(|lockout| lockout.run_minutes);
    let Some(source) = source_of(target) else { return usual };
    match source.source_kind {
        SourceKind::Raid | SourceKind::Dungeon => Some(MINUTES_TO_ENTER + MINUTES_PER_BOSS * source.position()?),
        SourceKind::WorldBoss => usual,
        SourceKind::Container if source.holiday.is_some() => Some(HOLIDAY_MINUTES),
        _ => None,
    }
}

/// How far into their instance the last of them is. `None` unless all are bosses of one instance.
fn instance_position(bosses: &[&Target]) -> Option<u32> {
    let place: &str = &source_of(bosses.first()?)?.place;
    // "Timewalking dungeons" is no one place that a player could go to.
    catalogue::place(place)?.instance_map_id?;
    let mut furthest: u32 = 0;
    for boss in bosses {
        furthest = furthest.max(source_of(boss).filter(|source| source.place == place)?.position()?);
    }
    Some(furthest)
}

/// The share of a whole run's time that the bosses who are left take.
pub(super) fn share_left(whole: &[&Target], left: &[&Target]) -> f64 {
    let dead: Vec<&Target> =
        whole.iter().copied().filter(|boss| left.iter().all(|one| one.id() != boss.id())).collect();
    let minutes = |bosses: u32| f64::from(MINUTES_TO_ENTER + MINUTES_PER_BOSS * bosses);
    match (instance_position(whole), instance_position(&dead), instance_position(left)) {
        (Some(all), Some(reached), Some(last)) if reached < last => minutes(last - reached) / minutes(all),
        (Some(all), _, Some(last)) => minutes(last) / minutes(all),
        _ => left.len() as f64 / whole.len() as f64,
    }
}

/// The catalogue's row for a target. `None` for the player's own.
pub(super) fn source_of(target: &Target) -> Option<&'static Entry> {
    let sources: &[Entry] = catalogue::sources_of(target.items.iter().find_map(|item| item.spec.catalogue_id)?);
    sources.iter().find(|source| target.spec.boss.as_ref() == Some(&source.source_key)).or(sources.first())
}

pub(super) fn is_a_rare(target: &Target) -> bool {
    source_of(target).is_some_and(|source| source.source_kind == SourceKind::Rare)
}
