//! Kills as the player made them: in runs of a raid, and in sessions.

use rustc_hash::FxHashMap;

use crate::journal::{Event, Id, Kill};
use crate::model::{Session, State, Target};
use crate::time::{MINUTE, Time};

/// A longer wait for the next boss is a break. The idle cutoff is for grinds, and is shorter than the way to a boss.
const LONGEST_WAIT_MILLIS: i64 = 45 * MINUTE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// One character's visit to bosses with a lockout.
    Run,
    /// A session of a route that has no lockout.
    Circuit,
    /// A session of one target.
    Session(Session),
}

pub(crate) struct Outing<'a> {
    pub kind: Kind,
    /// The place of a run, the route of a circuit, or the target of a session.
    pub name: &'a str,
    /// Oldest first, and never empty.
    pub kills: Vec<Kill>,
    /// From when to when it was played. `None` if only ticked boxes or saves tell of it.
    pub span: Option<(Time, Time)>,
}

impl Outing<'_> {
    /// Its span, widened to take in any ticked boxes.
    pub(super) fn extent(&self) -> (Time, Time) {
        let (first, last): (Time, Time) = (self.kills[0].at, self.kills[self.kills.len() - 1].at);
        self.span.map_or((first, last), |(start, end)| (start.min(first), end.max(last)))
    }
}

/// Its route, or else its place, or else the target itself.
pub(crate) fn place_of<'a>(state: &'a State, target: &'a Target) -> &'a str {
    match state.route_of(target) {
        Some(route) => &route.name,
        None => target.spec.place.as_deref().unwrap_or(target.name()),
    }
}

/// The kills from `first` to `last`, each in one outing. Oldest first.
pub(crate) fn outings(state: &State, first: Time, last: Time) -> Vec<Outing<'_>> {
    let mut outings: Vec<Outing> = Vec::new();
    let mut boss_kills: Vec<(&Target, Kill)> = Vec::new();
    for target in state.targets() {
        let route = state.route_of(target);
        if target.spec.lockout.is_some() {
            boss_kills.extend(kills_of(target, first, last).map(|kill| (target, kill)));
        } else if route.is_some_and(|route| route.minutes.is_some()) {
            // In a raid, a lone kill with no lockout is part of the run. A grind there is a session of its own.
            for session in sessions(target, first, last) {
                match session.kills[..] {
                    [only] => boss_kills.push((target, only)),
                    _ => outings.push(session),
                }
            }
        } else if route.is_none_or(|route| route.targets.len() == 1) {
            outings.extend(sessions(target, first, last));
        }
    }
    for route in state.routes().iter().filter(|route| route.minutes.is_none() && route.targets.len() > 1) {
        let targets = route.targets.iter().filter_map(|id| state.target(*id).ok());
        let mut kills: Vec<Kill> = targets.flat_map(|target| kills_of(target, first, last)).collect();
        kills.sort_by_key(|kill| kill.at);
        for mut circuit in cut_into_sessions(&route.name, kills.into_iter(), &route.sessions) {
            circuit.kind = Kind::Circuit;
            outings.push(circuit);
        }
    }
    outings.extend(runs(state, boss_kills));
    outings.sort_by_key(|outing| outing.span.map_or(outing.kills[0].at, |(start, _)| start));
    add_the_way_there(state, &mut outings);
    outings
}

/// One target's own sessions, whatever route it is on. Oldest first.
pub(crate) fn sessions(target: &Target, first: Time, last: Time) -> Vec<Outing<'_>> {
    cut_into_sessions(target.name(), kills_of(target, first, last), &target.sessions)
}

fn kills_of(target: &Target, first: Time, last: Time) -> impl Iterator<Item = Kill> {
    target.kills_between(first, last).map(|(_, kill)| kill)
}

fn cut_into_sessions<'a>(name: &'a str, kills: impl Iterator<Item = Kill>, sessions: &[Session]) -> Vec<Outing<'a>> {
    let mut outings: Vec<Outing> = Vec::new();
    let mut next_start: Option<Time> = Some(Time::FIRST);
    for kill in kills {
        if next_start.is_some_and(|start| start <= kill.at) {
            let begun: usize = sessions.partition_point(|session| session.start <= kill.at);
            let Some(session) = sessions[..begun].last() else { continue };
            next_start = sessions.get(begun).map(|next| next.start);
            let span = Some((session.start, session.end));
            outings.push(Outing { kind: Kind::Session(*session), name, kills: Vec::new(), span });
        }
        if let Some(outing) = outings.last_mut() {
            outing.kills.push(kill);
        }
    }
    outings
}

/// A character's run ends when they go elsewhere, take a break, or kill one of its bosses again.
fn runs<'a>(state: &'a State, mut kills: Vec<(&'a Target, Kill)>) -> Vec<Outing<'a>> {
    kills.sort_by_cached_key(|(target, kill)| (kill.at, place_of(state, target)));
    let mut runs: Vec<Outing> = Vec::new();
    let mut latest_run: FxHashMap<Option<Id>, usize> = FxHashMap::default();
    for (target, kill) in kills {
        let name: &str = place_of(state, target);
        let run: &mut Outing = match latest_run.get(&kill.character) {
            Some(&index) if runs[index].name == name && goes_on(&runs[index], target, &kill) => &mut runs[index],
            _ => {
                latest_run.insert(kill.character, runs.len());
                runs.push_mut(Outing { kind: Kind::Run, name, kills: Vec::new(), span: None })
            }
        };
        run.kills.push(kill);
        // A box can be ticked, or a save written, days after its kill.
        if kill.witness.is_timed() {
            run.span = Some((run.span.map_or(kill.at, |(start, _)| start), kill.at));
        }
    }
    runs
}

fn goes_on(run: &Outing, target: &Target, kill: &Kill) -> bool {
    let is_soon: bool = run.kills.last().is_some_and(|last| kill.at.since(last.at) <= LONGEST_WAIT_MILLIS);
    let can_repeat: bool = kill.extra || target.spec.lockout.is_none();
    is_soon && (can_repeat || run.kills.iter().all(|earlier| earlier.target != kill.target))
}

/// A run begins when the player pressed Start, or else where the play before it ended. So a raid of one boss has a
/// time too.
fn add_the_way_there(state: &State, outings: &mut [Outing]) {
    let mut played_until: Option<Time> = None;
    for outing in outings {
        let Some((start, end)) = &mut outing.span else { continue };
        if outing.kind == Kind::Run
            && let Some(before) = last_start(state, &outing.kills[0]).max(played_until)
            && (0..=LONGEST_WAIT_MILLIS).contains(&start.since(before))
        {
            *start = before;
        }
        played_until = played_until.max(Some(*end));
    }
}

/// When the player last pressed Start on a kill's target, before that kill.
fn last_start(state: &State, kill: &Kill) -> Option<Time> {
    state.target(kill.target).ok()?.markers().rev().find_map(|(_, event)| match event {
        Event::Start(start) if start.at <= kill.at => Some(start.at),
        _ => None,
    })
}
