//! One stop of the plan: where, who, for what, and for how long.

use crate::catalogue;
use crate::journal::{Difficulty, Id, add_missing};
use crate::model::{Character, Item, Target};
use crate::odds::Chance;
use crate::report::lengths::{Basis, is_a_rare};
use crate::report::season::Holiday;
use crate::text::format;
use crate::time::Time;

/// A run of a raid, some laps of a route, or a spell at one target.
#[derive(Clone)]
pub(crate) struct Stop<'a> {
    /// The route's, or the boss's.
    pub name: &'a str,
    /// One for each boss. Never empty.
    pub targets: Vec<&'a Target>,
    /// The wanted items, each with the boss that drops it.
    pub prizes: Vec<(&'a Target, &'a Item)>,
    /// Who can make the run. A finished plan's stop has one, or none if it is for any character.
    pub(super) characters: Vec<&'a Character>,
    /// Only where it matters which.
    pub difficulty: Option<Difficulty>,
    /// The difficulty to choose in the game, where a prize needs one.
    pub(super) setting: Option<String>,
    /// The character has killed the raid's other bosses already.
    pub(super) is_rest_of_a_run: bool,
    /// It has a lockout and a holiday, so a day that is missed is lost.
    pub(super) is_urgent: bool,
    /// How often each target is killed.
    pub attempts: u64,
    pub hours: f64,
    /// Of any of the prizes.
    pub chance: Chance,
    pub supply: Supply,
}

/// How fast something can be tried, and how often.
#[derive(Clone, Copy)]
pub(crate) struct Supply {
    pub(super) per_hour: f64,
    /// `None` with no lockout.
    pub(super) most: Option<u64>,
    pub basis: Basis,
}

impl Supply {
    pub(super) fn at_pace(per_hour: f64) -> Self {
        Self { per_hour, most: None, basis: Basis::OwnRuns }
    }

    pub(super) fn attempts_in(self, hours: f64) -> u64 {
        // 0.7 hours at 10 an hour are 7 attempts, though the floats make it 6.999….
        ((hours * self.per_hour + 1e-9) as u64).min(self.most.unwrap_or(u64::MAX))
    }
}

/// Of a drop in so many attempts, after `earlier` dry ones tonight.
pub(super) fn chance_in(target: &Target, item: &Item, earlier: u64, attempts: u64) -> Option<Chance> {
    let chance: Chance = item.curve()?.chance_within(item.streak + earlier, attempts);
    if chance.is_guaranteed() && is_a_rare(target) {
        // A rare's length is its average wait, and it may well not appear in that time.
        return Some(Chance::from_probability(-(-(attempts.min(20) as f64)).exp_m1()));
    }
    Some(chance)
}

/// The kills after which the item has dropped for sure.
fn kills_to_certain(item: &Item) -> u64 {
    let certain: Option<u64> = item.rule().and_then(|rule| rule.certain_from());
    certain.map_or(u64::MAX, |certain| certain.saturating_sub(item.streak).max(1))
}

impl<'a> Stop<'a> {
    /// With no time given to it yet.
    pub(super) fn new(name: &'a str, prizes: Vec<(&'a Target, &'a Item)>, supply: Supply) -> Self {
        let mut targets: Vec<&Target> = prizes.iter().map(|(target, _)| *target).collect();
        targets.dedup_by_key(|target| target.id());
        Self {
            name,
            targets,
            prizes,
            characters: Vec::new(),
            difficulty: None,
            setting: None,
            is_rest_of_a_run: false,
            is_urgent: false,
            attempts: 0,
            hours: 0.0,
            chance: Chance::NONE,
            supply,
        }
    }

    pub(crate) fn character(&self) -> Option<&'a Character> {
        self.characters.first().copied()
    }

    pub(crate) fn holiday(&self, now: Time) -> Option<Holiday<'a>> {
        self.targets.iter().find_map(|target| Holiday::of(target, now))
    }

    pub(super) fn fit_into(&mut self, hours: f64) {
        // Kills beyond the one that guarantees every item would be wasted.
        let enough: u64 = self.prizes.iter().map(|(_, item)| kills_to_certain(item)).max().unwrap_or(0);
        self.make(0, self.supply.attempts_in(hours).min(enough));
    }

    pub(super) fn make(&mut self, earlier: u64, attempts: u64) {
        self.prizes.retain(|(_, item)| kills_to_certain(item) > earlier);
        let chances = self.prizes.iter().filter_map(|(target, item)| chance_in(target, item, earlier, attempts));
        self.chance = chances.fold(Chance::NONE, Chance::or);
        (self.attempts, self.hours) = (attempts, attempts as f64 / self.supply.per_hour);
    }

    pub(super) fn certain_prizes(&self) -> impl Iterator<Item = Id> {
        self.prizes.iter().filter(|(_, item)| kills_to_certain(item) <= self.attempts).map(|(_, item)| item.id())
    }

    /// A stop for each character's run.
    pub(super) fn by_character(&self) -> Vec<Self> {
        if self.characters.is_empty() {
            return vec![self.clone()];
        }
        let mut stops: Vec<Self> = Vec::new();
        for (earlier, character) in (0..self.attempts).zip(&self.characters) {
            stops.push_mut(Self { characters: vec![character], ..self.clone() }).make(earlier, 1);
        }
        stops
    }

    /// `Tempest Keep`, or `The Stonecore × 4`
    pub(crate) fn title(&self) -> String {
        match self.attempts {
            runs @ 2.. if !self.is_a_grind() => format!("{} × {runs}", self.name),
            _ => self.name.to_owned(),
        }
    }

    fn is_a_grind(&self) -> bool {
        self.supply.most.is_none() && self.supply.basis == Basis::OwnRuns
    }

    /// `Blazing Drake, Experiment 12-B`
    pub(crate) fn prize_names(&self) -> String {
        let mut names: Vec<&str> = Vec::new();
        add_missing(&mut names, self.prizes.iter().map(|(_, item)| item.name()));
        names.join(", ")
    }

    /// `Heroic · about 20 min`, or `136 kills · 25 min`
    pub(crate) fn detail(&self) -> String {
        let mut parts: Vec<String> = Vec::from_iter(self.setting.clone());
        if self.is_a_grind() {
            parts.push(match self.targets[..] {
                [only] => only.spec.unit.counted(self.attempts),
                _ => format::counted(self.attempts, "lap"),
            });
        }
        let conditions = self.prizes.iter().filter_map(|(target, item)| condition(target, item));
        add_missing(&mut parts, conditions.map(str::to_owned));
        if self.prizes.iter().any(|(_, item)| has_a_guessed_rate(item)) {
            parts.push("guessed rate".to_owned());
        }
        if self.is_rest_of_a_run {
            parts.push("the rest of a run".to_owned());
        }
        let about: &str = if self.supply.basis == Basis::Estimate { "about " } else { "" };
        parts.push(format!("{about}{}", format::hours(self.hours)));
        parts.join(" · ")
    }
}

/// False once the player has corrected it.
fn has_a_guessed_rate(item: &Item) -> bool {
    let source = item.spec.catalogue_id.and_then(|id| catalogue::sources_of(id).first());
    source.is_some_and(|source| source.rate_is_guess && source.rate() == item.rule().map(|rule| rule.rate))
}

/// What the catalogue says that the drop needs, such as `timed run`. The plan has seen to the faction.
fn condition(target: &Target, item: &Item) -> Option<&'static str> {
    let sources = catalogue::sources_of(item.spec.catalogue_id?);
    let source = sources.iter().find(|source| target.spec.boss.as_ref() == Some(&source.source_key))?;
    source.requires.as_deref().filter(|needs| !["alliance", "horde"].contains(&needs.to_lowercase().as_str()))
}
