//! The old kills of a long history, summed up. With the facts that are left, the sums replay to the same figures.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::doubted_presses::DoubtedPress;
use super::guessed_presses::PAIRED_MILLIS;
use super::matching::{Counted, turn_of};
use super::pieces::span_of_day;
use super::record::{NIGHT_MILLIS, Record};
use super::session::{EarlierSessions, Session};
use super::state::State;
use super::target::Target;
use crate::journal::{Difficulty, Event, EventRef, Id, Kill, Region, Stamp, Witness};
use crate::time::{DAY, Time};

/// Enough to tell whether a grind's cutoff is too short.
const GRIND_SESSIONS_KEPT: usize = 6;
const MOST_KILLS_IN_A_SUM: u32 = 1_000_000_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Earlier {
    targets: Vec<(Id, EarlierSessions, Vec<Record>)>,
    /// By the route's name, each with the last of those sessions.
    routes: BTreeMap<String, (EarlierSessions, Option<Session>)>,
    /// See [`State::presses_since`].
    presses_since: Option<Time>,
}

/// Kills are summed only if they agree in all of this.
#[derive(PartialEq, Eq, Hash)]
struct Kind {
    /// Between which two markers it lies, and between which two changes to the hunts it was logged.
    stretch: usize,
    era: usize,
    corrections_before: usize,
    totals_before: usize,
    difficulty: Option<Difficulty>,
    sides: u64,
    flags: [bool; 3],
}

impl Earlier {
    /// Sums up what is older than a day, every open lockout and every doubted press, apart from the kills of the
    /// `spared` targets. Also gives the records that the sums stand for.
    pub(crate) fn of(state: &State, now: Time, spared: &FxHashSet<Id>) -> (Self, FxHashSet<EventRef>) {
        let (mut earlier, mut summed) = (Self::default(), FxHashSet::default());
        let doubted: Time = state.doubted_presses().iter().map(DoubtedPress::since).min().unwrap_or(Time::LAST);
        let paired: Time = now.plus(-DAY).min(doubted.plus(-PAIRED_MILLIS));
        earlier.presses_since = state.presses_since.max(Some(paired.plus(PAIRED_MILLIS)));
        let mut untils: Vec<Time> = state.targets.iter().map(|target| open_since(state, target, now, paired)).collect();
        for route in &state.routes {
            let until = route.indexes.iter().map(|index| untils[*index]).min().unwrap_or(Time::FIRST);
            let sessions = route.earlier.grown(&route.sessions, until, 0);
            let last = route.sessions[..sessions.count - route.earlier.count].last().copied().or(route.last_earlier);
            route.indexes.iter().for_each(|index| untils[*index] = sessions.since);
            earlier.routes.insert(route.name.clone(), (sessions, last));
        }
        for (index, (target, until)) in state.targets.iter().zip(untils).enumerate() {
            let is_spared = spared.contains(&target.id()) || target.is_kept_by_records || target.settled_doubles > 0;
            let kept = if target.spec.lockout.is_some() { 1 } else { GRIND_SESSIONS_KEPT };
            let sessions = if is_spared { target.earlier } else { target.earlier.grown(&target.sessions, until, kept) };
            let old = &target.matched.kills[..target.matched.kills.partition_point(|kill| kill.at < sessions.since)];
            if !old.is_empty() {
                summed.extend(records_of(target, old));
                earlier.targets.push((target.id(), sessions, sums(state, index, old)));
            }
        }
        (earlier, summed)
    }

    pub(super) fn give_to(&self, state: &mut State) {
        state.presses_since = self.presses_since;
        for (id, sessions, sums) in &self.targets {
            if let Some(target) = state.index_of(*id).map(|index| &mut state.targets[index]) {
                target.earlier = *sessions;
                target.records.extend_from_slice(sums);
            }
        }
    }

    pub(super) fn of_route(&self, name: &str) -> (EarlierSessions, Option<Session>) {
        self.routes.get(name).copied().unwrap_or_default()
    }

    /// The replay relies on the limits of a journal line.
    pub(crate) fn is_within_limits(&self) -> bool {
        self.targets.iter().flat_map(|(.., sums)| sums).all(|sum| Event::Kill(sum.kill).check().is_ok())
    }
}

fn open_since(state: &State, target: &Target, now: Time, latest: Time) -> Time {
    let Some(lockout) = &target.spec.lockout else { return latest };
    let mut regions: Vec<Region> = vec![state.usual_region()];
    crate::journal::add_missing(&mut regions, state.all_characters().map(|character| character.spec.region));
    regions.into_iter().map(|region| state.period(lockout, region, now).0).fold(latest, Time::min)
}

fn records_of(target: &Target, kills: &[Counted]) -> Vec<EventRef> {
    let mut is_among: Vec<bool> = vec![false; target.records.len()];
    kills.iter().for_each(|kill| is_among[kill.record as usize] = true);
    for joined in target.matched.joined.iter().rev() {
        is_among[joined.record as usize] |= is_among[joined.into as usize];
    }
    target
        .records
        .iter()
        .zip(is_among)
        .filter(|(_, is_among)| *is_among)
        .map(|(record, _)| record.stamp.event)
        .collect()
}

fn sums(state: &State, index: usize, kills: &[Counted]) -> Vec<Record> {
    let target = &state.targets[index];
    let borders = borders(state, index);
    let mut eras: Vec<Stamp> = Vec::new();
    for item in &target.items {
        eras.extend(item.links.iter().map(|link| link.since).chain(item.collected));
    }
    let totals: Vec<_> = target.markers.iter().filter(|marker| matches!(marker.event, Event::Total(_))).collect();

    let mut sums: Vec<Record> = Vec::new();
    let mut open: FxHashMap<Kind, usize> = FxHashMap::default();
    for kill in kills {
        let (record, first, order) = (target.record_of(kill), target.first_record_of(kill), target.place_of(kill));
        let is_alone = borders.binary_search(&order).is_ok();
        let kind = Kind {
            stretch: borders.partition_point(|border| *border < order),
            era: eras.iter().filter(|era| **era <= first.stamp).count(),
            corrections_before: target
                .items
                .iter()
                .filter(|item| item.spec.earlier_rule(first.logged).is_none())
                .count(),
            totals_before: totals.iter().filter(|total| target.is_logged_after(kill, total)).count(),
            difficulty: kill.difficulty,
            sides: kill.sides,
            flags: [record.kill.extra, first.kill.settled, is_alone],
        };
        let (count, difficulty, millis) = (kill.count, kill.difficulty, kill.gap_millis.unwrap_or(0));
        let witness: Witness = match turn_of(record.kill.witness) {
            _ if is_alone && kill.is_a_tick => Witness::Tick,
            exact if exact.is_a_log() || !kill.is_in_a_lockout => exact,
            _ => Witness::Lockout,
        };
        let summed = Kill {
            witness,
            count,
            difficulty,
            origin: None,
            character: None,
            settled: first.kill.settled,
            ..record.kill
        };
        let mut sum =
            Record { kill: summed, logged: first.logged, sides: kill.sides, summed_millis: Some(millis), ..*record };
        let place = open.entry(kind).or_insert(sums.len());
        match sums
            .get(*place)
            .and_then(|so_far| Some((so_far.kill.count + count, so_far.summed_millis?.checked_add(millis)?)))
        {
            Some((count, millis)) if count <= MOST_KILLS_IN_A_SUM => {
                (sum.kill.count, sum.summed_millis) = (count, Some(millis));
                sums[*place] = sum;
            }
            _ => {
                *place = sums.len();
                sums.push(sum);
            }
        }
    }
    sums
}

/// Every place in the target's hunts at which it matters how many kills lie before. A kill that is one stays alone.
fn borders(state: &State, index: usize) -> Vec<(Option<Time>, Stamp)> {
    let mut borders: Vec<(Option<Time>, Stamp)> = Vec::new();
    // A drop that has no hunt yet must still find the kill before its press.
    let mut times: Vec<Time> = state.unnamed_drops.iter().map(|drop| drop.at).collect();
    for target in state.with_related(vec![index]).into_iter().map(|index| &state.targets[index]) {
        for marker in target
            .markers
            .iter()
            .filter(|marker| !matches!(marker.event, Event::Note(_) | Event::Lock(_) | Event::Start(_) | Event::End(_)))
        {
            borders.push(marker.order());
            match &marker.event {
                Event::Reading(reading) => {
                    times.push(reading.at);
                    times.extend(reading.days.iter().flat_map(|(day, _)| <[Time; 2]>::from(span_of_day(*day))));
                    for (start, end) in reading.log.iter().flat_map(|log| &log.rows).map(|row| row.span) {
                        times.extend([start, end, end.plus(NIGHT_MILLIS)].map(|time| time.plus(-1)));
                    }
                }
                Event::Amount(amount) => times.extend([amount.span.0, amount.span.1]),
                _ => {}
            }
        }
        let dropped_on = target.drops().filter_map(|(_, drop)| drop.kill);
        let named: FxHashSet<EventRef> =
            dropped_on.chain(target.items.iter().flat_map(|item| item.ticks_in_saves.clone())).collect();
        for kill in target.matched.kills.iter().filter(|_| !named.is_empty()) {
            if named.contains(&target.record_of(kill).stamp.event) {
                borders.push(target.place_of(kill));
            }
        }
    }
    borders.extend(times.into_iter().map(|time| (Some(time.plus(1)), Stamp::FIRST)));
    borders.sort_unstable();
    borders
}

impl State {
    /// The targets whose figures are not the same in the other state. All of them, if anything else differs.
    pub(crate) fn targets_that_differ(&self, other: &Self) -> FxHashSet<Id> {
        let route_figures =
            |route: &super::Route| (route.kills, route.pace, route.session_count(), route.last_session().copied());
        let is_rest_the_same = self.routes.iter().map(route_figures).eq(other.routes.iter().map(route_figures))
            && (&self.clashes, &self.unnamed_drops) == (&other.clashes, &other.unnamed_drops);
        let differing: FxHashSet<Id> = self
            .targets
            .iter()
            .filter(|target| !other.target(target.id()).is_ok_and(|same| has_same_figures(target, same)))
            .map(Target::id)
            .collect();
        if differing.is_empty() && !is_rest_the_same {
            self.targets.iter().map(Target::id).collect()
        } else {
            differing
        }
    }
}

fn has_same_figures(one: &Target, other: &Target) -> bool {
    let figures = |target: &Target| {
        (
            target.kills,
            target.kills_read,
            target.farm_millis,
            target.pace,
            target.session_count(),
            target.best_session_kills(),
        )
    };
    let shared = one.sessions.iter().rev().zip(other.sessions.iter().rev());
    (&one.spec, &one.items) == (&other.spec, &other.items)
        && figures(one) == figures(other)
        && shared.into_iter().all(|(one, other)| one == other)
}
