//! Everything that tonight's time could go to.

use rustc_hash::FxHashMap;

use super::stop::{Stop, Supply};
use super::wishes::Wishes;
use crate::catalogue::{self, Entry, difficulty};
use crate::journal::{Difficulty, Id};
use crate::model::{Character, Item, Leg, Locks, Route, Run, State, Target};
use crate::report::lengths::{Length, Lengths, share_left};
use crate::report::week::{boss_name, difficulty_to_run};
use crate::time::Time;

/// The game lets an account enter this many instances an hour.
const INSTANCES_AN_HOUR: f64 = 10.0;

pub(super) struct Choices<'a, 'b> {
    pub state: &'a State,
    pub wishes: &'b Wishes,
    pub lengths: &'b Lengths,
    pub now: Time,
    /// This character goes first, and so gets what the account can loot only once.
    pub first: Option<Id>,
}

/// A wanted item of one boss.
struct Prize<'a> {
    boss: &'a Target,
    item: &'a Item,
    /// Those who can loot it, locked or not. `None` with no lockout.
    looters: Option<Vec<Id>>,
}

impl<'a> Choices<'a, '_> {
    pub(super) fn all(&self) -> Vec<Stop<'a>> {
        let mut choices: Vec<Stop> = Vec::new();
        for route in self.state.routes() {
            let prizes: Vec<Prize> = self.prizes(self.state.open_targets_on(route));
            match route.minutes {
                Some(_) => choices.extend(self.runs(Some(route), &prizes)),
                None => choices.extend(self.laps(route, &prizes)),
            }
        }
        for target in self.state.targets() {
            let route: Option<&Route> = self.state.route_of(target);
            if target.spec.lockout.is_some() && route.is_none() {
                choices.extend(self.runs(None, &self.prizes([target])));
            } else if route.is_none_or(|route| route.minutes.is_some() || route.laps_per_hour().is_none()) {
                choices.extend(self.grind(target));
            }
        }
        choices
    }

    /// The stop that a followed plan's leg stands for. `None` if nothing there is wanted any more.
    pub(super) fn of_leg(&self, leg: &Leg) -> Option<Stop<'a>> {
        let targets: Vec<&Target> = leg.targets.iter().filter_map(|id| self.state.target(*id).ok()).collect();
        let route: Option<&Route> = self.state.route_of(targets.first()?);
        let prizes: Vec<Prize> = match route {
            Some(route) => self.prizes(self.state.open_targets_on(route)),
            None => self.prizes(targets.iter().copied()),
        };
        let mut stop: Stop = if targets.iter().any(|target| target.spec.lockout.is_some()) {
            let character: Option<&Character> = leg.character.and_then(|id| self.state.character(id));
            self.run(route, &prizes, &Run { character, difficulty: leg.difficulty, targets, done: 0 })?
        } else {
            let circuit: Option<&Route> = route.filter(|route| route.minutes.is_none());
            circuit.and_then(|route| self.laps(route, &prizes)).or_else(|| self.grind(targets[0]))?
        };
        stop.make(0, leg.laps?);
        Some(stop)
    }

    fn prizes(&self, bosses: impl IntoIterator<Item = &'a Target>) -> Vec<Prize<'a>> {
        let mut prizes: Vec<Prize> = Vec::new();
        for boss in bosses {
            for item in self.wishes.items(self.state, boss, self.now) {
                let can_loot =
                    |character: &Character| character.can_enter(&boss.spec) && character.can_loot(&item.spec);
                if self.state.characters().next().is_none() || self.state.characters().any(can_loot) {
                    let looters = self.state.item_locks(boss, item, self.now).map(|locks| self.looters(item, &locks));
                    prizes.push(Prize { boss, item, looters });
                }
            }
        }
        prizes
    }

    fn looters(&self, item: &Item, locks: &Locks) -> Vec<Id> {
        if item.spec.once_per_account || locks.lockout.account {
            let first = locks.ready.iter().find(|character| self.first.is_some_and(|id| character.has_id(id)));
            return Vec::from_iter(first.or(locks.ready.first()).map(|character| character.id()));
        }
        let locked = locks.locked.iter().map(|lock| lock.character);
        locks.ready.iter().copied().chain(locked).map(Character::id).collect()
    }

    fn grind(&self, target: &'a Target) -> Option<Stop<'a>> {
        let pace: f64 = target.pace.per_hour().filter(|_| target.spec.lockout.is_none())?;
        let prizes: Vec<(&Target, &Item)> = within_reach(&self.prizes([target]), None, None);
        (!prizes.is_empty()).then(|| Stop::new(boss_name(target), prizes, Supply::at_pace(pace)))
    }

    /// Of a route with no lockout: a circuit at its pace, or a dungeon that can be run again and again.
    fn laps(&self, route: &'a Route, prizes: &[Prize<'a>]) -> Option<Stop<'a>> {
        let prizes: Vec<(&Target, &Item)> = within_reach(prizes, None, None);
        let supply: Supply = lap_supply(self.lengths, route, &bosses_of(&prizes))?;
        (!prizes.is_empty()).then(|| Stop::new(&route.name, prizes, supply))
    }

    /// Characters who have the same prizes left make one choice.
    fn runs(&self, route: Option<&'a Route>, prizes: &[Prize<'a>]) -> Vec<Stop<'a>> {
        let mut bosses: Vec<&Target> = prizes.iter().map(|prize| prize.boss).collect();
        bosses.dedup_by_key(|boss| boss.id());
        let playing: Option<&Character> = self.first.and_then(|id| self.state.character(id));
        let mut choices: Vec<Stop> = Vec::new();
        for mut run in self.state.runs(&bosses, self.now) {
            // A boss that no character can farm is not run.
            if run.character.is_none() && self.state.characters().next().is_some() {
                continue;
            }
            if playing.is_some_and(|playing| is_once_for_the_account(&run, prizes, playing)) {
                run.character = playing;
            }
            let is_a_prize = |item: &Item| prizes.iter().any(|prize| prize.item.id() == item.id());
            run.difficulty = self.state.difficulty_to_choose(&run.targets, is_a_prize).or(run.difficulty);
            let Some(stop) = self.run(route, prizes, &run) else { continue };
            match choices.iter_mut().find(|choice| is_alike(choice, &stop)) {
                Some(choice) => {
                    choice.supply.most = choice.supply.most.map(|most| most + 1);
                    choice.characters.extend(run.character);
                }
                None => choices.push(stop),
            }
        }
        for choice in &mut choices {
            choice.characters.sort_by_key(|character| playing.is_none_or(|playing| playing.id() != character.id()));
        }
        choices
    }

    /// `None` if it has no prize, or no believable length.
    fn run(&self, route: Option<&'a Route>, prizes: &[Prize<'a>], run: &Run<'a>) -> Option<Stop<'a>> {
        let mut prizes: Vec<(&Target, &Item)> = within_reach(prizes, run.character, run.difficulty);
        let whole: Vec<&Target> = bosses_of(&prizes);
        prizes.retain(|(boss, _)| run.targets.iter().any(|left| left.id() == boss.id()));
        let left: Vec<&Target> = bosses_of(&prizes);
        let first: &Target = left.first()?;
        let (name, length): (&str, Length) = match route {
            Some(route) => (&route.name, self.lengths.of_route(route, &whole)?),
            None => (boss_name(first), self.lengths.of_target(first)?),
        };
        let is_rest_of_a_run: bool = left.len() < whole.len();
        let minutes: f64 = f64::from(length.minutes) * if is_rest_of_a_run { share_left(&whole, &left) } else { 1.0 };
        Some(Stop {
            characters: Vec::from_iter(run.character),
            difficulty: run.difficulty,
            setting: run.difficulty.map(difficulty::name).or_else(|| self.setting(&prizes)),
            is_rest_of_a_run,
            is_urgent: left.iter().any(|boss| catalogue::seasons_of(boss, self.now).next().is_some()),
            ..Stop::new(name, prizes, Supply { per_hour: 60.0 / minutes, most: Some(1), basis: length.basis })
        })
    }

    fn setting(&self, prizes: &[(&Target, &Item)]) -> Option<String> {
        prizes.iter().find_map(|(boss, item)| {
            difficulty_to_run(boss.spec.lockout.as_ref()?, &self.state.difficulties(boss), &[item])
        })
    }
}

/// Of a route with no lockout. The player's pace goes before an estimate.
pub(super) fn lap_supply(lengths: &Lengths, route: &Route, bosses: &[&Target]) -> Option<Supply> {
    let pace: Option<f64> = route.laps_per_hour().filter(|_| route.set_minutes.is_none());
    match (pace, lengths.of_route(route, bosses)) {
        (None, Some(Length { minutes, basis })) => {
            Some(Supply { per_hour: (60.0 / f64::from(minutes)).min(INSTANCES_AN_HOUR), most: None, basis })
        }
        _ => route.laps_per_hour().map(Supply::at_pace),
    }
}

/// The prizes that a character can get on a difficulty. Of an item of which each faction has its own, that is one.
fn within_reach<'a>(
    prizes: &[Prize<'a>],
    character: Option<&Character>,
    difficulty: Option<Difficulty>,
) -> Vec<(&'a Target, &'a Item)> {
    let mut factions: FxHashMap<&str, &str> = FxHashMap::default();
    let mut reached: Vec<(&Target, &Item)> = Vec::new();
    for prize in prizes {
        if !prize.is_for(character) || !prize.item.spec.drops_on(difficulty) {
            continue;
        }
        let entry: Option<&Entry> = prize.item.spec.catalogue_id.and_then(|id| catalogue::sources_of(id).first());
        if entry.and_then(Entry::faction).is_none_or(|(name, own)| *factions.entry(name).or_insert(own) == own) {
            reached.push((prize.boss, prize.item));
        }
    }
    reached
}

impl Prize<'_> {
    fn is_for(&self, character: Option<&Character>) -> bool {
        self.looters.as_ref().zip(character).is_none_or(|(looters, character)| looters.contains(&character.id()))
    }
}

fn bosses_of<'a>(prizes: &[(&'a Target, &'a Item)]) -> Vec<&'a Target> {
    let mut bosses: Vec<&Target> = prizes.iter().map(|(boss, _)| *boss).collect();
    bosses.dedup_by_key(|boss| boss.id());
    bosses
}

/// The account's one kill needs no change of character.
fn is_once_for_the_account(run: &Run, prizes: &[Prize], playing: &Character) -> bool {
    let is_once = |boss: &&Target| {
        boss.spec.lockout.as_ref().is_none_or(|lockout| lockout.account)
            || boss.wanted_items().all(|item| item.spec.once_per_account)
    };
    run.targets.iter().all(is_once) && prizes.iter().all(|prize| prize.is_for(Some(playing)))
}

fn is_alike(one: &Stop, other: &Stop) -> bool {
    let ids = |(boss, item): &(&Target, &Item)| (boss.id(), item.id());
    (one.difficulty, one.is_rest_of_a_run) == (other.difficulty, other.is_rest_of_a_run)
        && one.prizes.iter().map(ids).eq(other.prizes.iter().map(ids))
}
