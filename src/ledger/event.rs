//! The facts that the journal records. Their serde form is the stored format.

use serde::{Deserialize, Serialize};

use super::reading::Reading;
use super::spec::{MAX_IDLE_SECONDS, is_default};
use super::{Action, CharacterSpec, EventRef, Id, ItemSpec, Lockout, Refusal, RegionReset, TargetSpec, Time};
use crate::odds::{DropRule, MAX_KILLS};

pub(super) const MAX_KILLS_AT_ONCE: u32 = 1_000_000_000;

/// Rare events are boxed, so that a million kills take little memory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Kill(Kill),
    Drop(Box<Drop>),
    Adjust(Box<Adjust>),
    RateChange(Box<RateChange>),
    Reading(Box<Reading>),
    Note(Box<Note>),

    Target(Box<TargetSpec>),
    Item(Box<ItemSpec>),
    Character(Box<CharacterSpec>),
    Reset(RegionReset),

    /// Stands in for an earlier event, in that event's place in the order logged.
    Replace {
        event: EventRef,
        with: Box<Event>,
    },
    Remove(EventRef),
    Undo(Id),
    Redo(Id),
    /// Actions from another data folder, under their own ids, so that none counts twice.
    Merge(Box<[Action]>),
    /// What the action did, in words, for the undo button.
    Label(Box<str>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Kill {
    pub target: Id,
    pub at: Time,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub count: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub character: Option<Id>,
    /// Identifies a kill read from a combat log or a table. A target counts each origin once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub origin: Option<Id>,
    /// The origin is a table's row, and no creature.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_table: bool,
    /// The clock was behind the target's latest drop, rate change or correction. The kill still
    /// follows those that were logged before it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clock_behind: bool,
}

fn one() -> u32 {
    1
}

fn is_one(count: &u32) -> bool {
    *count == 1
}

impl Kill {
    pub(crate) fn new(target: Id, at: Time, count: u32) -> Self {
        Self { target, at, count, character: None, origin: None, from_table: false, clock_behind: false }
    }
}

/// The item dropped on the latest kill at time `at`, or `back` kills before that one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Drop {
    pub target: Id,
    pub item: Id,
    /// `None` for a drop within the starting count.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<Time>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub back: u64,
}

/// Kills added or taken away by hand, with no farm time behind them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Adjust {
    pub target: Id,
    pub at: Time,
    pub kills: i64,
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

impl Event {
    /// The target whose timeline this event is on, and its time there. No time comes first.
    pub(super) fn place(&self) -> Option<(Id, Option<Time>)> {
        match self {
            Self::Kill(kill) => Some((kill.target, Some(kill.at))),
            Self::Drop(drop) => Some((drop.target, drop.at)),
            Self::Adjust(adjust) => Some((adjust.target, Some(adjust.at))),
            Self::RateChange(change) => Some((change.target, Some(change.at))),
            Self::Reading(reading) => Some((reading.target, Some(reading.at))),
            Self::Note(note) => Some((note.target, Some(note.at))),
            _ => None,
        }
    }

    /// Its time on a target's timeline, if it has one.
    pub(crate) fn time(&self) -> Option<Time> {
        self.place()?.1
    }

    /// The items that a timeline event names.
    pub(super) fn items(&self) -> Vec<Id> {
        match self {
            Self::Drop(drop) => vec![drop.item],
            Self::RateChange(change) => vec![change.item],
            Self::Reading(reading) => reading.items.iter().map(|item| item.item).collect(),
            _ => Vec::new(),
        }
    }

    /// The limits on values. They hold for commands and for lines read from disk alike.
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        match self {
            Self::Kill(kill) => Refusal::unless_within("a kill count", kill.count, 1, MAX_KILLS_AT_ONCE),
            Self::Drop(drop) => check_count(drop.back),
            Self::Adjust(adjust) => check_count(adjust.kills.unsigned_abs()),
            Self::RateChange(change) => check_rule(Some(change.rule)),
            Self::Reading(reading) => reading.check(),
            Self::Target(target) => {
                let idle = target.idle_seconds.unwrap_or(1);
                if !(1..=MAX_IDLE_SECONDS).contains(&idle) {
                    return Err(Refusal::IdleCutoff);
                }
                check_count(target.start).and(target.lockout.as_ref().map_or(Ok(()), Lockout::check))
            }
            Self::Item(item) => check_count(item.start.unwrap_or(0)).and(check_rule(item.rule)),
            Self::Reset(reset) => reset.check(),
            Self::Replace { with, .. } if with.place().is_none() => Err(Refusal::Misplaced),
            Self::Replace { with, .. } => with.check(),
            Self::Merge(actions) if actions.iter().any(|action| action.merged().next().is_some()) => {
                Err(Refusal::Misplaced)
            }
            Self::Merge(actions) => actions.iter().try_for_each(Action::check),
            Self::Note(_) | Self::Character(_) | Self::Remove(_) | Self::Undo(_) | Self::Redo(_) | Self::Label(_) => {
                Ok(())
            }
        }
    }
}

pub(super) fn check_count(kills: u64) -> Result<(), Refusal> {
    Refusal::unless_within("a number of kills", kills, 0, MAX_KILLS)
}

fn check_rule(rule: Option<DropRule>) -> Result<(), Refusal> {
    Ok(rule.map(DropRule::checked).transpose().map(drop)?)
}
