//! What the kill key walks through: a route, or tonight's plan.
//!
//! The place in it follows from the kills, so an undo steps back and a command agrees with the window.

use serde::{Deserialize, Serialize};

use super::{Character, Route, State, Target};
use crate::journal::{Difficulty, Id, Kill};
use crate::time::Time;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Itinerary {
    pub name: String,
    pub began: Time,
    legs: Vec<Leg>,
    /// The target that the player last passed over, and when.
    passed: Option<(Time, Id)>,
}

/// One character's run, or some laps, or a spell at one target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Leg {
    pub targets: Vec<Id>,
    pub character: Option<Id>,
    pub difficulty: Option<Difficulty>,
    /// How often each target is killed. `None` goes round for as long as any is ready.
    pub laps: Option<u64>,
}

/// What the kill key logs next.
#[derive(Clone, Copy)]
pub(crate) struct Step<'a> {
    pub target: &'a Target,
    pub character: Option<&'a Character>,
    pub difficulty: Option<Difficulty>,
    /// Counting from 0.
    pub leg: usize,
}

impl Leg {
    pub(crate) fn is_for(&self, character: Option<&Character>) -> bool {
        self.character.zip(character).is_some_and(|(id, character)| character.has_id(id))
    }

    fn is_on(&self, difficulty: Option<Difficulty>) -> bool {
        self.difficulty.is_none() || difficulty.is_none() || difficulty == self.difficulty
    }
}

impl Itinerary {
    pub(crate) fn new(name: String, legs: Vec<Leg>, now: Time) -> Self {
        Self { name, began: now, legs, passed: None }
    }

    pub(crate) fn of_route(route: &Route, now: Time) -> Self {
        let leg = Leg { targets: route.targets.clone(), character: None, difficulty: None, laps: None };
        Self::new(route.name.clone(), vec![leg], now)
    }

    /// The route that is followed, as it is now: it may have been edited or renamed since. `None` for a plan.
    pub(crate) fn route<'a>(&self, state: &'a State) -> Option<&'a Route> {
        let [Leg { targets, laps: None, .. }] = &self.legs[..] else { return None };
        let renamed = || targets.iter().find_map(|id| state.route_of(state.target(*id).ok()?));
        state.routes().iter().find(|route| route.name == self.name).or_else(renamed)
    }

    /// After the route `old` became `new`: takes the followed route's present name and targets, and keeps the
    /// place in it. `false` if that route is gone.
    pub(crate) fn update_route(&mut self, state: &State, old: Option<&str>, new: &str) -> bool {
        let [Leg { laps: None, .. }] = &self.legs[..] else { return true };
        let route = if old == Some(&self.name) { state.route_named(new).ok() } else { self.route(state) };
        let Some(route) = route else { return false };
        (self.name, self.legs[0].targets) = (route.name.clone(), route.targets.clone());
        true
    }

    pub(crate) fn legs(&self) -> &[Leg] {
        &self.legs
    }

    pub(crate) fn is_a_plan(&self) -> bool {
        self.legs.iter().all(|leg| leg.laps.is_some())
    }

    /// A plan's legs, less the kills that have been made or can't be any more.
    pub(crate) fn legs_left(&self, state: &State, now: Time) -> Vec<Leg> {
        let mut legs: Vec<Leg> = Vec::new();
        for leg in &self.legs {
            let character: Option<&Character> = leg.character.and_then(|id| state.character(id));
            let (mut targets, mut most_laps): (Vec<Id>, u64) = (Vec::new(), 0);
            for target in self.bosses(state, leg).filter(|target| target.is_open()) {
                let kills = self.kills(target, character).filter(|kill| leg.is_on(kill.difficulty));
                let laps: u64 = leg.laps.unwrap_or(0).saturating_sub(kills.map(|kill| u64::from(kill.count)).sum());
                if laps > 0 && state.next_difficulty(target, character, leg.difficulty, now).is_some() {
                    targets.push(target.id());
                    most_laps = most_laps.max(laps);
                }
            }
            if !targets.is_empty() {
                legs.push(Leg { targets, laps: Some(most_laps), ..*leg });
            }
        }
        legs
    }

    /// `None` once all is done. `current` plays their own legs first, and those that name no character.
    pub(crate) fn next<'a>(
        &self,
        state: &'a State,
        current: Option<&'a Character>,
        is_in_season: impl Fn(&Target) -> bool,
        now: Time,
    ) -> Option<Step<'a>> {
        let next_of = |(index, leg): (usize, &Leg)| {
            let targets: Vec<&Target> = self.bosses(state, leg).filter(|target| is_in_season(target)).collect();
            let has_lockout = targets.iter().any(|target| target.spec.lockout.is_some());
            match leg.character.and_then(|id| state.character(id)).or(current) {
                None if has_lockout && state.characters().next().is_some() => {
                    state.characters().find_map(|character| self.next_in(state, index, &targets, Some(character), now))
                }
                character => self.next_in(state, index, &targets, character, now),
            }
        };
        let legs = || self.legs.iter().enumerate();
        legs().filter(|(_, leg)| leg.is_for(current)).find_map(next_of).or_else(|| legs().find_map(next_of))
    }

    /// The target that a drop would have come from.
    pub(crate) fn last_killed<'a>(&self, state: &'a State) -> Option<&'a Target> {
        let targets = self.legs.iter().flat_map(|leg| self.bosses(state, leg));
        targets
            .filter_map(|target| Some((self.kills(target, None).next_back()?.at, target)))
            .max_by_key(|(at, _)| *at)
            .map(|(_, target)| target)
    }

    /// Moves on without a kill. A rare that is not up comes round again; a plan's boss or grind does not.
    pub(crate) fn skip(&mut self, state: &State, step: Step, now: Time) {
        let leg = &mut self.legs[step.leg];
        if leg.laps == Some(1) || leg.laps.is_some() && leg.targets.len() == 1 {
            leg.targets.retain(|id| !state.target(*id).is_ok_and(|target| target.id() == step.target.id()));
        } else {
            self.passed = Some((now, step.target.id()));
        }
    }

    fn next_in<'a>(
        &self,
        state: &'a State,
        index: usize,
        targets: &[&'a Target],
        character: Option<&'a Character>,
        now: Time,
    ) -> Option<Step<'a>> {
        let leg = &self.legs[index];

        let has_lockout = targets.iter().any(|target| target.spec.lockout.is_some());
        let whose = character.filter(|_| has_lockout);
        let kills = |target: &'a Target| self.kills(target, whose).filter(move |kill| leg.is_on(kill.difficulty));
        let step = |target: &'a Target| {
            let is_assigned = character.is_none_or(|character| target.is_farmed_by(character));
            let laps = leg.laps.or((has_lockout && target.spec.lockout.is_none()).then_some(1));
            let is_done = laps.is_some_and(|laps| kills(target).map(|kill| u64::from(kill.count)).sum::<u64>() >= laps);
            let difficulty = state.next_difficulty(target, character, leg.difficulty, now)?;
            (is_assigned && !is_done && target.is_open()).then_some(Step { target, character, difficulty, leg: index })
        };
        let visited = |target: &'a Target| {
            let passed = self.passed.filter(|(_, id)| *id == target.id()).map(|(at, _)| at);
            kills(target).next_back().map(|kill| kill.at).max(passed)
        };
        let latest = targets.iter().enumerate().filter_map(|(place, target)| Some((visited(target)?, place))).max();
        let (before, after) = targets.split_at(latest.map_or(0, |(_, place)| place + 1));
        after.iter().chain(before).find_map(|target| step(target))
    }

    fn kills<'a>(
        &self,
        target: &'a Target,
        character: Option<&'a Character>,
    ) -> impl DoubleEndedIterator<Item = Kill> + use<'a> {
        let is_theirs =
            move |kill: &Kill| character.is_none_or(|character| kill.character.is_some_and(|id| character.has_id(id)));
        target.kills_between(self.began, Time::LAST).map(|(_, kill)| kill).filter(is_theirs)
    }

    /// A boss that has just been collected keeps its place, so that the walk goes on from there.
    fn bosses<'a>(&self, state: &'a State, leg: &Leg) -> impl Iterator<Item = &'a Target> + use<'a> {
        let ids = self.route(state).map_or(&leg.targets, |route| &route.targets).clone();
        ids.into_iter().filter_map(|id| state.target(id).ok())
    }
}
