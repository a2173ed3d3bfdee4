//! The things that records refer to: targets, hunts, characters and counters.

use serde::{Deserialize, Serialize};

use super::limits::{check_count, check_rule, check_run_minutes, is_default};
use super::{Difficulty, Faction, Id, Lockout, Refusal, Region, Unit, loose_key};
use crate::odds::DropRule;
use crate::time::Time;

pub(crate) const DEFAULT_IDLE_SECONDS: u32 = 300;
pub(crate) const LEVELS: std::ops::RangeInclusive<u8> = 1..=200;
const MAX_IDLE_SECONDS: u32 = 24 * 3600;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Entity {
    Target(TargetSpec),
    Hunt(ItemSpec),
    Character(CharacterSpec),
    Counter(Counter),
}

impl Entity {
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        match self {
            Self::Target(target) => target.check(),
            Self::Hunt(hunt) => hunt.check(),
            Self::Character(_) | Self::Counter(_) => Ok(()),
        }
    }
}

/// What is killed or opened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TargetSpec {
    pub id: Id,
    pub name: String,
    /// Kills with no date, which come before all others.
    #[serde(default, skip_serializing_if = "is_default")]
    pub start: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub idle_seconds: Option<u32>,
    /// The creatures whose deaths in a combat log count as kills.
    #[serde(default, skip_serializing_if = "is_default")]
    pub npcs: Vec<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lockout: Option<Lockout>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub archived: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deleted: bool,
    /// Other names that find it, such as that of a target merged into it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aliases: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub place: Option<String>,
    /// The catalogue's key for this source. No two targets have the same.
    #[serde(default, skip_serializing_if = "is_default")]
    pub boss: Option<String>,
    /// The boss fights that count as kills in a combat log.
    #[serde(default, skip_serializing_if = "is_default")]
    pub encounters: Vec<u32>,
    /// The holiday outside which it can't be farmed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub holiday: Option<String>,
    /// The player says that it can be farmed whatever the holiday's dates.
    #[serde(default, skip_serializing_if = "is_default")]
    pub any_season: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub route: Option<RouteStop>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pinned: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unit: Unit,
    /// The lowest level that can get to it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: Option<u8>,
    /// The edition of the catalogue that its facts are from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub edition: u32,
}

/// A target's place on a route. A route is the targets that name it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RouteStop {
    pub name: String,
    /// Lower comes first, and equals go in the order added. In an instance it is the boss's order, from 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub position: u32,
    /// The length of a whole run, if the player has set it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub minutes: Option<u32>,
}

impl TargetSpec {
    pub(crate) fn new(id: Id, name: String) -> Self {
        Self {
            id,
            name,
            start: 0,
            idle_seconds: None,
            npcs: Vec::new(),
            lockout: None,
            archived: false,
            deleted: false,
            aliases: Vec::new(),
            place: None,
            boss: None,
            encounters: Vec::new(),
            holiday: None,
            any_season: false,
            route: None,
            pinned: false,
            unit: Unit::KILLS,
            level: None,
            edition: 0,
        }
    }

    pub(crate) fn check(&self) -> Result<(), Refusal> {
        if !(1..=MAX_IDLE_SECONDS).contains(&self.idle_seconds.unwrap_or(1)) {
            return Err(Refusal::IdleCutoff);
        }
        if let Some(minutes) = self.route.as_ref().and_then(|stop| stop.minutes) {
            check_run_minutes(minutes)?;
        }
        check_count(self.start)?;
        self.lockout.as_ref().map_or(Ok(()), Lockout::check)
    }

    /// Takes from `other` whatever this one lacks. Its name and its count stay.
    pub(crate) fn fill_from(&mut self, other: Self) {
        self.idle_seconds = self.idle_seconds.or(other.idle_seconds);
        self.lockout = self.lockout.take().or(other.lockout);
        self.place = self.place.take().or(other.place);
        if self.boss.is_none() {
            (self.level, self.edition) = (self.level.or(other.level), other.edition);
        }
        self.boss = self.boss.take().or(other.boss);
        self.holiday = self.holiday.take().or(other.holiday);
        self.route = self.route.take().or(other.route);
        self.any_season |= other.any_season;
        self.pinned |= other.pinned;
        if self.unit == Unit::KILLS {
            self.unit = other.unit;
        }
        add_missing(&mut self.npcs, other.npcs);
        add_missing(&mut self.encounters, other.encounters);
        add_missing(&mut self.aliases, other.aliases);
    }
}

/// A hunt: one wanted item, with one streak.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ItemSpec {
    pub id: Id,
    pub target: Id,
    pub name: String,
    /// `None` where the rate is unknown.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rule: Option<DropRule>,
    /// `None` for an item that has all its target's kills. An item added later starts from this
    /// count instead, and has only the kills logged after it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub start: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub collected: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deleted: bool,
    /// The catalogue's item that it is linked to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub catalogue_id: Option<u32>,
    /// The only difficulties that it drops on. Empty for all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub difficulties: Vec<Difficulty>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub look: Look,
    /// The other targets whose kills are attempts for it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub further: Vec<Source>,
    /// The only faction that can loot it, and the only class.
    #[serde(default, skip_serializing_if = "is_default")]
    pub faction: Option<Faction>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub class: Option<String>,
    /// Only the account's first kill in each of the target's lockout periods is an attempt.
    #[serde(default, skip_serializing_if = "is_default")]
    pub once_per_account: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub earlier: Option<EarlierRule>,
    /// The edition of the catalogue that its facts are from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub edition: u32,
}

/// Which kills were attempts before a correction. It is kept so that the correction moves no count.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct EarlierRule {
    /// It holds for the kills that had been logged by this time, whenever they were made.
    pub until: Time,
    /// Empty for all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub difficulties: Vec<Difficulty>,
}

impl EarlierRule {
    /// The player's edit of an item's difficulties holds for the earlier kills too. One that only adds some takes
    /// no attempt away.
    pub(crate) fn follow_edit(&mut self, before: &[Difficulty], after: &[Difficulty]) {
        let only_adds: bool = !before.is_empty() && before.iter().all(|difficulty| after.contains(difficulty));
        if !only_adds && before != after {
            self.difficulties = after.to_vec();
        } else if !self.difficulties.is_empty() {
            add_missing(&mut self.difficulties, after.iter().copied().filter(|added| !before.contains(added)));
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Source {
    pub target: Id,
    /// The only difficulties that the item drops on there. Empty for all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub difficulties: Vec<Difficulty>,
}

/// How the player wants an item drawn. What is `None` is chosen by its kind and name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Look {
    #[serde(default, skip_serializing_if = "is_default")]
    pub icon: Option<String>,
    /// The name of a quality, which gives the colour: `epic`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub quality: Option<String>,
    /// The name of a file among the data folder's pictures, drawn in place of the icon.
    #[serde(default, skip_serializing_if = "is_default")]
    pub picture: Option<String>,
}

impl ItemSpec {
    pub(crate) fn new(id: Id, target: Id, name: String, rule: Option<DropRule>) -> Self {
        Self {
            id,
            target,
            name,
            rule,
            start: None,
            collected: false,
            deleted: false,
            catalogue_id: None,
            difficulties: Vec::new(),
            look: Look::default(),
            further: Vec::new(),
            faction: None,
            class: None,
            once_per_account: false,
            earlier: None,
            edition: 0,
        }
    }

    pub(crate) fn check(&self) -> Result<(), Refusal> {
        check_count(self.start.unwrap_or(0))?;
        check_rule(self.rule)
    }

    /// Each of its targets, with the difficulties that it drops on there.
    pub(crate) fn sources(&self) -> impl Iterator<Item = (Id, &Vec<Difficulty>)> {
        let further = self.further.iter().map(|source| (source.target, &source.difficulties));
        std::iter::once((self.target, &self.difficulties)).chain(further)
    }

    /// Takes from `other` whatever this one lacks. Its name and its count stay.
    pub(crate) fn fill_from(&mut self, other: Self) {
        self.rule = self.rule.or(other.rule);
        self.collected |= other.collected;
        self.catalogue_id = self.catalogue_id.or(other.catalogue_id);
        if self.difficulties.is_empty() {
            self.difficulties = other.difficulties;
        }
        if self.look == Look::default() {
            self.look = other.look;
        }
    }

    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let links = self.catalogue_id.zip(other.catalogue_id);
        links.is_some_and(|(one, other)| one == other) || loose_key(&self.name) == loose_key(&other.name)
    }

    /// A kill with no difficulty counts for every item.
    pub(crate) fn drops_on(&self, difficulty: Option<Difficulty>) -> bool {
        is_among(&self.difficulties, difficulty)
    }

    /// The same for a kill that was logged at this time, which may be before a correction.
    pub(crate) fn dropped_on(&self, difficulty: Option<Difficulty>, logged: Time) -> bool {
        is_among(self.earlier_rule(logged).map_or(&self.difficulties, |rule| &rule.difficulties), difficulty)
    }

    pub(crate) fn earlier_rule(&self, logged: Time) -> Option<&EarlierRule> {
        self.earlier.as_ref().filter(|rule| logged <= rule.until)
    }
}

fn is_among(difficulties: &[Difficulty], difficulty: Option<Difficulty>) -> bool {
    difficulties.is_empty() || difficulty.is_none_or(|difficulty| difficulties.contains(&difficulty))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CharacterSpec {
    pub id: Id,
    pub name: String,
    pub region: Region,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deleted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub realm: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub class: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub faction: Option<Faction>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: Option<u8>,
    /// It is offered for nothing. Its kills still count.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
}

/// One outside tally, such as a save or a sheet. It holds no path, since a path can name the player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Counter {
    pub id: Id,
    pub name: String,
    /// The format of its file. Counters of one tool never count the same kill, and those of two tools may.
    pub tool: String,
    /// It counts play that no other counter has seen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub separate: bool,
    /// Hashes that tell its file again: of the place, the content and the characters. Each `add` brings more.
    #[serde(default, skip_serializing_if = "is_default")]
    pub marks: Vec<Id>,
    /// The hash of the account or character whose folder in the game holds it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub owner: Option<Id>,
    /// What the player has said of a drop log's characters. The last `add` that has it holds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shared: Option<super::NameGroups>,
    /// The player's characters that its save does not list. The replay works them out.
    #[serde(skip)]
    pub strangers: Vec<Id>,
}

impl Counter {
    pub(crate) fn new(id: Id, name: String, tool: String) -> Self {
        Self { id, name, tool, separate: false, marks: Vec::new(), owner: None, shared: None, strangers: Vec::new() }
    }
}

pub(crate) fn add_missing<T: PartialEq>(list: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
    for one in more {
        if !list.contains(&one) {
            list.push(one);
        }
    }
}
