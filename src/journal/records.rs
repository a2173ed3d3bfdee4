//! What was seen or said of a target, each as it came.

use serde::{Deserialize, Serialize};

use super::limits::is_default;
use super::{EventRef, Id};
use crate::odds::DropRule;
use crate::time::{MINUTE, Time};

/// The game's id for a difficulty. The model only compares them.
pub(crate) type Difficulty = std::num::NonZeroU16;

/// One witness's record of a kill, or of a batch of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Kill {
    pub target: Id,
    pub at: Time,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub count: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub witness: Witness,
    #[serde(default, skip_serializing_if = "is_default")]
    pub character: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub certainty: Certainty,
    #[serde(default, skip_serializing_if = "is_default")]
    pub difficulty: Option<Difficulty>,
    /// Records with one origin are one record.
    #[serde(default, skip_serializing_if = "is_default")]
    pub origin: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent: Option<Spent>,
    /// The player insisted on it, as for a bonus roll. It is never the same kill as another record.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra: bool,
    /// A route or a plan chose its target while a log was followed, so the log can move it to another.
    #[serde(default, skip_serializing_if = "is_default")]
    pub guessed_target: bool,
    /// A row that has only a date, and can be any kill of that day.
    #[serde(default, skip_serializing_if = "is_default")]
    pub whole_day: bool,
    /// Such a row lies at midnight, or at that day's reset, since people play in the evening.
    #[serde(default, skip_serializing_if = "is_default")]
    pub minutes_after_midnight: u16,
    /// The clock was behind the target's latest drop, rate change or total. The kill still follows those.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clock_behind: bool,
    /// It was told apart from the other settled records when it was stored, so it matches none of them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub settled: bool,
}

/// Who or what saw a kill. Of two records of one kill, the earlier in this list gives it its time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Witness {
    /// A log's won boss fight.
    Encounter,
    /// A log's dead creature.
    Creature,
    /// lootluck's addon, which saw a fight won or a corpse looted.
    Addon,
    /// The player, just after the kill.
    #[default]
    Key,
    /// The player, at any time within the lockout.
    Tick,
    /// A save's list of lockouts, which has the boss dead. The record's time is the latest that the kill can have.
    Lockout,
    /// A table with times to the second.
    Row,
    /// A table with times to the minute.
    MinuteRow,
}

/// How a record came by its character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Certainty {
    #[default]
    Named,
    /// The character was chosen as the one being played, perhaps long ago.
    Playing,
    /// lootluck took the first who was ready.
    Guessed,
}

/// The lockout that a kill used up. It is stored, so that a later change of the schedule moves no count.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spent {
    /// The reset before the kill.
    pub since: Time,
    #[serde(default, skip_serializing_if = "is_default")]
    pub account: bool,
    /// The kill's difficulty has a lockout of its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_difficulty: bool,
    /// So long after the reset, a save still had the lockout open.
    #[serde(default, skip_serializing_if = "is_default")]
    pub open_seconds: u32,
}

fn one() -> u32 {
    1
}

fn is_one(count: &u32) -> bool {
    *count == 1
}

impl Kill {
    /// A key press.
    pub(crate) fn new(target: Id, at: Time, count: u32) -> Self {
        Self {
            target,
            at,
            count,
            witness: Witness::Key,
            character: None,
            certainty: Certainty::Named,
            difficulty: None,
            origin: None,
            spent: None,
            extra: false,
            guessed_target: false,
            whole_day: false,
            minutes_after_midnight: 0,
            clock_behind: false,
            settled: false,
        }
    }

    /// Where the day of a row with only a date began.
    pub(crate) fn midnight(&self) -> Time {
        self.at.plus(-i64::from(self.minutes_after_midnight) * MINUTE)
    }
}

impl Witness {
    pub(crate) fn is_the_player(self) -> bool {
        matches!(self, Self::Key | Self::Tick)
    }

    /// False where the kill may have been made days before the record's time.
    pub(crate) fn is_timed(self) -> bool {
        !matches!(self, Self::Tick | Self::Lockout)
    }

    pub(crate) fn is_a_log(self) -> bool {
        matches!(self, Self::Encounter | Self::Creature | Self::Addon)
    }
}

/// Follows the kill of a press whose target a route or a plan chose. It counts nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Guess {
    pub target: Id,
    pub at: Time,
    /// What the key would have logged one step further on. The plan may be gone when the press is asked about.
    #[serde(default, skip_serializing_if = "is_default")]
    pub next: Option<Kill>,
}

/// A boss gives a character no loot from `at` to `until`. No attempt is implied.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lock {
    pub target: Id,
    pub at: Time,
    pub until: Time,
    #[serde(default, skip_serializing_if = "is_default")]
    pub character: Option<Id>,
    /// With none, it holds for every difficulty.
    #[serde(default, skip_serializing_if = "is_default")]
    pub difficulty: Option<Difficulty>,
    /// `None` for a lock that the player set.
    #[serde(default, skip_serializing_if = "is_default")]
    pub origin: Option<Id>,
}

/// The item dropped on the named kill, else on the latest kill at time `at`, or `back` attempts before that one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct DropEvent {
    pub target: Id,
    pub item: Id,
    /// `None` for a drop within the starting count.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<Time>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub back: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kill: Option<EventRef>,
    /// Of one that the addon saw, so that its save brings it only once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub origin: Option<Id>,
    /// It was told apart from the other settled drops when it was stored.
    #[serde(default, skip_serializing_if = "is_default")]
    pub settled: bool,
}

impl DropEvent {
    pub(crate) fn new(target: Id, item: Id, at: Option<Time>) -> Self {
        Self { target, item, at, back: 0, kill: None, origin: None, settled: false }
    }
}

/// The player's statement of a target's kills at one time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Total {
    pub target: Id,
    pub at: Time,
    pub kills: u64,
    /// How many of them only a counter knew of.
    #[serde(default, skip_serializing_if = "is_default")]
    pub read: u64,
    /// What the statement makes of the attempts of each hunt that has no other target.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hunts: Vec<(Id, u64)>,
    /// The starting count that each of those had of its own. The statement is about the target, so that can still change.
    #[serde(default, skip_serializing_if = "is_default")]
    pub starts: Vec<(Id, u64)>,
}

/// A new rule for the kills after `at`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RateChange {
    pub target: Id,
    pub item: Id,
    pub at: Time,
    pub rule: DropRule,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Note {
    pub target: Id,
    pub at: Time,
    pub text: String,
}

/// When the player began or stopped farming.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SessionMark {
    pub target: Id,
    pub at: Time,
}
