//! Making routes, and logging and taking back whole runs.

use rustc_hash::{FxHashMap, FxHashSet};

use super::kill_edits::removals;
use super::kills::{self, NewKill};
use super::roster::{edit_all, refuse_namesake};
use super::{Decision, Outcome, Who};
use crate::journal::{
    Difficulty, Event, EventRef, Id, Kill, Lock, Refusal, RouteStop, TargetSpec, Witness, clean_name,
};
use crate::model::{Character, State, Target};
use crate::time::Time;

/// A target that is on another route leaves that one.
pub(super) fn set(
    state: &State,
    replacing: Option<&str>,
    name: &str,
    targets: &[Id],
    minutes: Option<u32>,
) -> Result<Decision, Refusal> {
    let name = clean_name("route", name)?;
    let old = replacing.map(|name| state.route_named(name)).transpose()?;
    let namesake = state.route_named(&name).ok().filter(|other| old.is_none_or(|old| old.name != other.name));
    refuse_namesake("route", namesake.map(|route| route.name.as_str()))?;
    let was_on_it = |target: &Target| old.zip(state.route_of(target)).is_some_and(|(old, own)| old.name == own.name);
    let mut positions: Vec<Option<u32>> = Vec::new();
    for id in targets {
        let target: &Target = state.target(*id)?;
        positions.push(target.spec.route.as_ref().filter(|_| was_on_it(target)).map(|stop| stop.position));
    }
    let mut stops: FxHashMap<Id, RouteStop> = FxHashMap::default();
    for (position, id) in rising(positions).into_iter().zip(targets) {
        stops.entry(state.target(*id)?.id()).or_insert_with(|| RouteStop { name: name.clone(), position, minutes });
    }
    let touched = state.targets().iter().filter(|target| stops.contains_key(&target.id()) || was_on_it(target));
    let specs: Vec<TargetSpec> =
        touched.map(|target| TargetSpec { route: stops.get(&target.id()).cloned(), ..target.spec.clone() }).collect();
    let verb = match (old, targets) {
        (None, []) => return Err(Refusal::EmptyRoute),
        (None, _) => "adding",
        (Some(_), []) => "deleting",
        (Some(_), _) => "editing",
    };
    edit_all(state, &format!("{verb} the route {}", old.map_or(&name, |old| &old.name)), &specs, &[])
}

/// Rising positions for stops in a new order. They reuse those that the stops had, which tell how deep into an
/// instance a run goes.
pub(super) fn rising(had: Vec<Option<u32>>) -> Vec<u32> {
    let mut unused: Vec<u32> = had.iter().flatten().copied().collect();
    unused.sort_unstable_by(|one, other| other.cmp(one));
    let mut positions: Vec<u32> = Vec::new();
    for own in had {
        let next: u32 = positions.last().map_or(1, |last| last.saturating_add(1));
        positions.push(own.and_then(|_| unused.pop()).map_or(next, |reused| reused.max(next)));
    }
    positions
}

pub(super) fn run(state: &State, name: &str, targets: &[Id], new: NewKill, now: Time) -> Result<Decision, Refusal> {
    let at = new.at.unwrap_or(now);
    let bosses = open_bosses(state, targets)?;
    let ready_for = |character: Option<&Character>| -> Vec<&Target> {
        let is_ready = |target: &&Target| {
            let lockout = target.spec.lockout.as_ref();
            let is_assigned = lockout.zip(character).is_none_or(|(lockout, character)| lockout.includes(character));
            is_assigned && state.next_difficulty(target, character, new.difficulty, at).is_some()
        };
        let ready: Vec<&Target> = bosses.iter().copied().filter(is_ready).collect();
        // What has no lockout comes with a run, but makes none where the rest is locked.
        let has_lockout = |targets: &[&Target]| targets.iter().any(|target| target.spec.lockout.is_some());
        if has_lockout(&ready) == has_lockout(&bosses) { ready } else { Vec::new() }
    };
    let character = runner(state, &bosses, new.who, |character| !ready_for(Some(character)).is_empty())?;
    let who = match (new.who, character) {
        (Who::Character(_), _) => new.who,
        (_, Some(character)) => Who::Playing(character.id()),
        (_, None) => Who::Unnamed,
    };
    let mut events: Vec<Event> = Vec::new();
    for (target, difficulty) in one_visit(state, &ready_for(character), character, new.difficulty, at) {
        events.push(Event::Kill(kills::make(state, target, NewKill { who, difficulty, ..new }, now)?));
    }
    if events.is_empty() {
        return Err(Refusal::NothingToRun {
            who: character.map_or("the player", Character::label).to_owned(),
            run: name.to_owned(),
        });
    }
    let label = format!("{name}{}", by(character));
    Ok(Decision::labelled(label.clone(), events).into_press(Outcome::Ran(label)))
}

/// The kills that one visit makes. A run that is begun is finished first, on the difficulty that it was begun on.
fn one_visit<'a>(
    state: &State,
    ready: &[&'a Target],
    character: Option<&Character>,
    wanted: Option<Difficulty>,
    at: Time,
) -> Vec<(&'a Target, Option<Difficulty>)> {
    let open = |target: &Target, wanted: Option<Difficulty>| state.open_difficulties(target, character, wanted, at);
    // For each route, the next difficulty of the boss with the fewest done.
    let mut next: FxHashMap<&str, (usize, Difficulty)> = FxHashMap::default();
    for target in ready {
        let left = open(target, None);
        if let (Some(route), Some(Some(difficulty))) = (state.route_of(target), left.first()) {
            let own = (state.difficulties(target).len() - left.len(), *difficulty);
            let best = next.entry(&route.name).or_insert(own);
            if own.0 < best.0 {
                *best = own;
            }
        }
    }
    // Only a player with no characters is ready with nothing left, and then runs it all again.
    let is_any_left = ready.iter().any(|target| target.spec.lockout.is_some() && !open(target, wanted).is_empty());
    let visit = |target: &'a Target| {
        let all = state.difficulties(target);
        let of_route = state.route_of(target).and_then(|route| next.get(route.name.as_str())).map(|(_, next)| *next);
        let wanted = wanted.or(of_route.filter(|_| all.len() > 1 && all.contains(&of_route)));
        let difficulty = state.next_difficulty(target, character, wanted, at)?;
        (!is_any_left || !open(target, wanted).is_empty()).then_some((target, difficulty))
    };
    ready.iter().copied().filter_map(visit).collect()
}

/// The runs go whole: with their kills on targets that have no lockout.
pub(super) fn unlock(
    state: &State,
    name: &str,
    targets: &[Id],
    character: Option<Id>,
    at: Time,
) -> Result<Decision, Refusal> {
    let character = character.map(|id| state.character(id).ok_or(Refusal::Gone("character"))).transpose()?;
    let bosses = open_bosses(state, targets)?;
    let (mut events, mut runs): (Vec<Event>, FxHashSet<(Id, Time)>) = Default::default();
    for target in &bosses {
        let kills: Vec<(EventRef, Kill)> = match (character, &target.spec.lockout) {
            (None, Some(lockout)) if state.characters().next().is_none() => {
                target.kills_between(state.period(lockout, Default::default(), at).0, at).collect()
            }
            _ => state.locking_kills(target, character, None, at),
        };
        runs.extend(kills.iter().map(|(event, kill)| (event.transaction, kill.at)));
        events.extend(removals(target, &kills));
        events.extend(state.plain_locks(target, character, None, at).into_iter().map(Event::Remove));
    }
    for target in bosses.iter().filter(|target| target.spec.lockout.is_none()) {
        for (action, at) in &runs {
            let kills = target.kills_between(*at, *at).filter(|(event, _)| event.transaction == *action);
            events.extend(removals(target, &Vec::from_iter(kills)));
        }
    }
    if events.is_empty() {
        return Err(Refusal::NoChange);
    }
    Ok(Decision::labelled(format!("unticking {name}{}", by(character)), events))
}

/// A boss whose kill the player or a log has told of keeps it. One that only a save has dead no longer counts.
pub(super) fn lock(
    state: &State,
    name: &str,
    targets: &[Id],
    character: Option<Id>,
    now: Time,
) -> Result<Decision, Refusal> {
    let character = character.map(|id| state.character(id).ok_or(Refusal::Gone("character"))).transpose()?;
    let region = character.map_or_else(|| state.usual_region(), |character| character.spec.region);
    let mut events: Vec<Event> = Vec::new();
    for target in open_bosses(state, targets)? {
        let Some(lockout) = &target.spec.lockout else { continue };
        let is_open: bool = !state.open_difficulties(target, character, None, now).is_empty();
        let kills: Vec<(EventRef, Kill)> = state.locking_kills(target, character, None, now);
        let is_assigned: bool = character.is_none_or(|character| lockout.includes(character));
        if is_assigned && (is_open || kills.iter().any(|(_, kill)| kill.witness == Witness::Lockout)) {
            let (until, character) = (state.period(lockout, region, now).1, character.map(Character::id));
            let lock = Lock { target: target.id(), at: now, until, character, difficulty: None, origin: None };
            events.push(Event::Lock(Box::new(lock)));
        }
    }
    if events.is_empty() {
        return Err(Refusal::NoChange);
    }
    Ok(Decision::labelled(format!("locking {name}{}, with no attempt", by(character)), events))
}

fn by(character: Option<&Character>) -> String {
    character.map(|character| format!(" on {}", character.label())).unwrap_or_default()
}

/// Those that are still being farmed, each once.
fn open_bosses<'a>(state: &'a State, targets: &[Id]) -> Result<Vec<&'a Target>, Refusal> {
    let (mut bosses, mut seen): (Vec<&Target>, FxHashSet<Id>) = Default::default();
    for id in targets {
        bosses.extend(Some(state.target(*id)?).filter(|boss| boss.is_open() && seen.insert(boss.id())));
    }
    Ok(bosses)
}

fn runner<'a>(
    state: &'a State,
    bosses: &[&Target],
    who: Who,
    is_ready: impl Fn(&Character) -> bool,
) -> Result<Option<&'a Character>, Refusal> {
    let lockouts = || bosses.iter().filter_map(|target| target.spec.lockout.as_ref());
    let farmers: Vec<&Character> = kills::likely_killers(state, bosses);
    match (who, &farmers[..]) {
        (Who::Character(id) | Who::Playing(id), _) => state.character(id).map(Some).ok_or(Refusal::Gone("character")),
        (_, [] | [_]) => Ok(farmers.first().copied()),
        (Who::NextReady, [first, ..]) => Ok(farmers.iter().copied().find(|farmer| is_ready(farmer)).or(Some(first))),
        _ if lockouts().all(|lockout| lockout.account) => Ok(None),
        _ => Err(Refusal::WhichCharacter(farmers.iter().map(|farmer| farmer.label().to_owned()).collect())),
    }
}
