//! Tonight: where the hours that a player has are most likely to bring a drop.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::projection::kills_per_hour;
use super::week::boss_name;
use crate::catalogue::{self, Entry, Hunts, Kind, difficulty};
use crate::journal::{Difficulty, Id};
use crate::model::{Character, Item, Itinerary, Leg, Run, State, Target};
use crate::odds::Chance;
use crate::text::format;
use crate::time::Time;

/// A month, which is more than anyone plans as one evening.
pub(crate) const MAX_HOURS: f64 = 720.0;

pub(crate) struct Plan<'a> {
    /// Each wanted item, as if all the time went to it. Best first.
    pub hunts: Vec<Hunt<'a>>,
    /// One way to share the time out among the targets and routes.
    pub stops: Vec<Stop<'a>>,
    /// Of at least one drop from those stops.
    pub chance: Chance,
    /// The plan holds until then.
    pub next_reset: Option<Time>,
}

pub(crate) struct Hunt<'a> {
    pub target: &'a Target,
    pub item: &'a Item,
    /// The attempts that fit, and the chance of a drop in them. `None` without a pace or a rate.
    pub prospect: Option<(u64, Chance)>,
}

/// Some runs of a raid, some laps of a route, or a spell at one target.
#[derive(Clone)]
pub(crate) struct Stop<'a> {
    /// The route's, or the boss's.
    pub name: &'a str,
    /// One for each boss. Never empty.
    pub targets: Vec<&'a Target>,
    /// Who makes each run. Empty with no lockout, or no characters.
    pub characters: Vec<&'a Character>,
    pub difficulty: Option<Difficulty>,
    /// The characters have killed the raid's other bosses already.
    pub is_rest_of_a_run: bool,
    /// How often each target is killed.
    pub attempts: u64,
    pub hours: f64,
    /// Of any of their wanted items.
    pub chance: Chance,
    supply: Supply,
    items: Vec<&'a Item>,
}

/// How fast something can be tried, and how often.
#[derive(Clone, Copy)]
struct Supply {
    per_hour: f64,
    most: u64,
}

impl Supply {
    fn of_item(state: &State, target: &Target, item: &Item, now: Time) -> Option<Self> {
        let Some(locks) = state.item_locks(target, item, now) else { return kills_per_hour(target).map(Self::endless) };
        let minutes = state.route_of(target).and_then(|route| route.minutes).unwrap_or(locks.lockout.run_minutes);
        Some(Self { per_hour: 60.0 / f64::from(minutes), most: locks.attempts_left })
    }

    fn endless(per_hour: f64) -> Self {
        Self { per_hour, most: u64::MAX }
    }

    fn attempts_in(self, hours: f64) -> u64 {
        // 0.7 hours at 10 an hour are 7 attempts, though the floats make it 6.999….
        ((hours * self.per_hour + 1e-9) as u64).min(self.most)
    }
}

fn chance_in(item: &Item, attempts: u64) -> Option<Chance> {
    item.curve().map(|curve| curve.chance_within(item.streak, attempts))
}

/// Where each faction has its own item, a character can only get one of the two.
fn keep_one_faction(items: &mut Vec<&Item>) {
    let mut kept: HashMap<&str, &str> = HashMap::new();
    items.retain(|item| {
        let entry = item.spec.catalogue_id.and_then(|id| catalogue::sources_of(id).first());
        entry.and_then(Entry::faction).is_none_or(|(name, faction)| *kept.entry(name).or_insert(faction) == faction)
    });
}

pub(crate) fn is_a_mount(item: &Item) -> bool {
    Hunts::item_id(item).and_then(|id| catalogue::sources_of(id).first()).is_some_and(|entry| entry.kind == Kind::Mount)
}

fn is_farmable(target: &Target, now: Time) -> bool {
    target.is_open() && catalogue::returns(target, now).is_none()
}

impl<'a> Plan<'a> {
    /// The `current` character goes first wherever it is ready. Pets drop far more often, and can crowd out every mount.
    pub(crate) fn new(state: &'a State, hours: f64, is_for_mounts: bool, current: Option<Id>, now: Time) -> Self {
        let is_meant = |item: &&Item| !is_for_mounts || is_a_mount(item);
        let farmable = || state.targets().iter().filter(|target| is_farmable(target, now));
        let mut hunts: Vec<Hunt> = Vec::new();
        for target in farmable() {
            hunts.extend(target.wanted_items().filter(is_meant).map(|item| {
                let attempts = Supply::of_item(state, target, item, now).map(|supply| supply.attempts_in(hours));
                Hunt {
                    target,
                    item,
                    prospect: attempts.and_then(|attempts| Some((attempts, chance_in(item, attempts)?))),
                }
            }));
        }
        let rank = |hunt: &Hunt| hunt.prospect.map_or(-1.0, |(_, chance)| chance.get());
        hunts.sort_by(|one, other| rank(other).total_cmp(&rank(one)));

        let mut choices = choices(state, now);
        let playing = state.characters().find(|character| current.is_some_and(|id| character.has_id(id)));
        for choice in &mut choices {
            choice.items.retain(is_meant);
            // The account's one kill needs no change of character.
            if let Some(playing) = playing.filter(|playing| choice.is_once_for_the_account_of(playing)) {
                choice.characters.fill(playing);
            }
            choice.characters.sort_by_key(|character| current.is_none_or(|id| !character.has_id(id)));
        }
        let stops = share_out(choices, hours);
        let chance = stops.iter().fold(Chance::NONE, |chance, stop| chance.or(stop.chance));
        let next_reset = farmable().filter_map(|target| state.locks(target, now)).map(|locks| locks.next_reset).min();
        Self { hunts, stops, chance, next_reset }
    }

    /// For the kill key to walk through.
    pub(crate) fn itinerary(&self, now: Time) -> Itinerary {
        let mut legs: Vec<Leg> = Vec::new();
        for stop in &self.stops {
            let targets: Vec<Id> = stop.targets.iter().map(|target| target.id()).collect();
            let leg = |character: Option<Id>, laps: u64| Leg {
                targets: targets.clone(),
                character,
                difficulty: stop.difficulty,
                laps: Some(laps),
            };
            legs.extend(stop.characters.iter().map(|character| leg(Some(character.id()), 1)));
            legs.extend(stop.characters.is_empty().then(|| leg(None, stop.attempts)));
        }
        Itinerary::new("Tonight's plan".to_owned(), legs, now)
    }
}

/// Everything that the time could go to, with none given to it yet.
fn choices(state: &State, now: Time) -> Vec<Stop<'_>> {
    let mut choices: Vec<Stop> = Vec::new();
    for route in state.routes() {
        let bosses: Vec<&Target> = state.open_targets_on(route).filter(|boss| is_farmable(boss, now)).collect();
        match (route.minutes, route.laps_per_hour()) {
            (Some(minutes), _) => choices.extend(run_choices(state, &route.name, &bosses, minutes, now)),
            (None, Some(pace)) if !bosses.is_empty() => {
                choices.push(Stop::new(&route.name, bosses, None, Supply::endless(pace)))
            }
            _ => {}
        }
    }
    let is_open = |target: &&Target| target.is_open();
    for target in state.targets().iter().filter(is_open).filter(|target| is_farmable(target, now)) {
        match (&target.spec.lockout, state.route_of(target)) {
            (Some(lockout), None) => {
                choices.extend(run_choices(state, boss_name(target), &[target], lockout.run_minutes, now))
            }
            (None, route) if route.is_none_or(|route| route.minutes.is_some() || route.laps_per_hour().is_none()) => {
                let pace = target.pace.per_hour();
                choices
                    .extend(pace.map(|pace| Stop::new(boss_name(target), vec![target], None, Supply::endless(pace))));
            }
            _ => {}
        }
    }
    choices
}

/// Characters who have the same bosses left make one choice. The rest of a run takes its share of the time.
fn run_choices<'a>(state: &'a State, name: &'a str, bosses: &[&'a Target], minutes: u32, now: Time) -> Vec<Stop<'a>> {
    let mut choices: Vec<Stop> = Vec::new();
    // A boss that every character has been taken off is not run.
    let is_played = |run: &Run| run.character.is_some() || state.characters().next().is_none();
    for Run { character, difficulty, targets, done } in state.runs(bosses, now).into_iter().filter(is_played) {
        let is_alike = |choice: &Stop| {
            (choice.difficulty, choice.is_rest_of_a_run) == (difficulty, done > 0)
                && choice.targets.iter().map(|one| one.id()).eq(targets.iter().map(|one| one.id()))
        };
        let index = choices.iter().position(is_alike).unwrap_or_else(|| {
            let share = targets.len() as f64 / (targets.len() + done) as f64;
            let supply = Supply { per_hour: 60.0 / (f64::from(minutes) * share), most: 0 };
            let name = if done > 0 && targets.len() == 1 { boss_name(targets[0]) } else { name };
            choices.push(Stop { is_rest_of_a_run: done > 0, ..Stop::new(name, targets, difficulty, supply) });
            choices.len() - 1
        });
        choices[index].supply.most += 1;
        choices[index].characters.extend(character);
    }
    choices
}

/// Takes the choice with the best odds per hour, for as long as it lasts, then the next best.
fn share_out(mut choices: Vec<Stop<'_>>, mut hours_left: f64) -> Vec<Stop<'_>> {
    let mut stops = Vec::new();
    let mut queue: BinaryHeap<(u64, Reverse<usize>)> =
        (0..choices.len()).map(|index| (u64::MAX, Reverse(index))).collect();
    // Less time never makes a choice better, so only the best so far needs another look.
    while let Some((_, Reverse(index))) = queue.pop() {
        let choice = &mut choices[index];
        choice.fit_into(hours_left);
        // Positive floats sort as their bits do.
        let worth = (-choice.chance.dry().ln() / choice.hours).abs().to_bits();
        if choice.chance.get() <= 0.0 {
            continue;
        } else if queue.peek().is_some_and(|next| *next > (worth, Reverse(index))) {
            queue.push((worth, Reverse(index)));
        } else {
            choice.characters.truncate(choice.attempts as usize);
            hours_left -= choice.hours;
            stops.push(choice.clone());
        }
    }
    stops
}

impl<'a> Stop<'a> {
    fn new(name: &'a str, targets: Vec<&'a Target>, difficulty: Option<Difficulty>, supply: Supply) -> Self {
        let open = targets.iter().copied().filter(|target| target.is_open());
        let mut items: Vec<&Item> =
            open.flat_map(Target::wanted_items).filter(|item| item.spec.drops_on(difficulty)).collect();
        keep_one_faction(&mut items);
        Self {
            name,
            targets,
            characters: Vec::new(),
            difficulty,
            is_rest_of_a_run: false,
            attempts: 0,
            hours: 0.0,
            chance: Chance::NONE,
            supply,
            items,
        }
    }

    fn fit_into(&mut self, hours: f64) {
        // Kills beyond the one that guarantees every item would be wasted.
        let kills_to_certain = |item: &Item| Some(item.rule()?.certain_from()?.saturating_sub(item.streak).max(1));
        let enough = self.items.iter().map(|item| kills_to_certain(item).unwrap_or(u64::MAX)).max();
        self.attempts = self.supply.attempts_in(hours).min(enough.unwrap_or(0));
        self.hours = self.attempts as f64 / self.supply.per_hour;
        self.chance =
            self.items.iter().filter_map(|item| chance_in(item, self.attempts)).fold(Chance::NONE, Chance::or);
    }

    fn is_once_for_the_account_of(&self, character: &Character) -> bool {
        let mut lockouts = self.targets.iter().filter_map(|target| target.spec.lockout.as_ref());
        lockouts.all(|lockout| lockout.account && lockout.includes(character))
    }

    fn has_lockout(&self) -> bool {
        self.supply.most != u64::MAX
    }

    /// `Tempest Keep × 4`, or `Pirates, 25 min`
    pub(crate) fn title(&self) -> String {
        match self.attempts {
            _ if !self.has_lockout() => format!("{}, {}", self.name, format::hours(self.hours)),
            1 => self.name.to_owned(),
            runs => format!("{} × {runs}", self.name),
        }
    }

    /// `Main, Priest · Heroic · 20 min`, or `136 kills`
    pub(crate) fn detail(&self) -> String {
        if !self.has_lockout() {
            return format::counted(self.attempts, if self.targets.len() > 1 { "lap" } else { "kill" });
        }
        let names: Vec<&str> = self.characters.iter().map(|character| character.label()).collect();
        let length = if self.is_rest_of_a_run { "the rest of a run".to_owned() } else { format::hours(self.hours) };
        let parts =
            [(!names.is_empty()).then(|| names.join(", ")), self.difficulty.map(difficulty::name), Some(length)];
        parts.into_iter().flatten().collect::<Vec<String>>().join(" · ")
    }
}

impl Hunt<'_> {
    /// Why the hunt has no attempts or no figures, if so.
    pub(crate) fn obstacle(&self) -> Option<&'static str> {
        match self.prospect {
            None if self.item.curve().is_none() => Some("rate unknown"),
            None if catalogue::missing_sources(self.target).is_some() => Some("not linked to each source"),
            None => Some("no pace yet"),
            Some((0, _)) if self.target.spec.lockout.is_some() => Some("locked, or no time"),
            Some(_) => None,
        }
    }
}
