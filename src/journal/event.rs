//! The steps that an action is made of.

use serde::{Deserialize, Serialize};

use super::limits::{check_count, check_rule, is_default};
use super::{
    Amount, DropEvent, Entity, EventRef, Fields, Guess, Id, Kill, Lock, Note, RateChange, Reading, Refusal,
    RegionReset, SessionMark, Total,
};
use crate::time::Time;

const MAX_KILLS_AT_ONCE: u32 = 1_000_000_000;

/// Rare events are boxed, so that a million kills take little memory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Add(Box<Entity>),
    Set(Box<Set>),
    Merge(Merge),
    Kill(Kill),
    /// What a key press would have logged, had it not been taken for a log's kill of another target. It counts nothing.
    SetAside(Box<Kill>),
    Guess(Box<Guess>),
    Lock(Box<Lock>),
    Drop(Box<DropEvent>),
    /// The drop key was pressed at this time with no hunt named. The replay finds the hunt, if it can.
    DropKey(Time),
    Total(Box<Total>),
    Reading(Box<Reading>),
    Amount(Box<Amount>),
    RateChange(Box<RateChange>),
    Note(Box<Note>),
    /// The time from here to the next kill is farm time, if it is within the cutoff.
    Start(SessionMark),
    /// The gap to the next kill adds no time.
    End(SessionMark),
    /// The player says that this target's settled records may be the same kills.
    Same(Id),
    SameRows(SameRows),
    Reset(RegionReset),
    /// The player has this item of the catalogue, tracked or not.
    Owned(u32),
    NotOwned(u32),
    /// Begins an action in which lootluck, unasked, corrected hunts to this edition of the catalogue.
    Corrected(u32),
    Remove(EventRef),
    Undo(Id),
    Redo(Id),
    /// What the action did, in words, for the undo button.
    Label(Box<str>),
    /// An event of an earlier format. Only `migrate` looks inside.
    Old(Box<serde_json::Value>),
}

/// An edit. The last value of each field wins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Set {
    pub of: Subject,
    pub fields: Fields,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Subject {
    Entity(Id),
    Record(EventRef),
}

/// Makes one of two targets, or of two hunts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Merge {
    pub from: Id,
    pub into: Id,
    /// Both targets counted the same boss for different hunts, so nothing adds up: each hunt keeps the kills that it
    /// had, and they share those to come.
    #[serde(default, skip_serializing_if = "is_default")]
    pub same_boss: bool,
}

/// The player says that two tables' rows, given by their origins, are one kill.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SameRows {
    pub target: Id,
    pub earlier: Id,
    pub later: Id,
}

impl Event {
    /// `None` if nothing has changed.
    pub(crate) fn set<T: Serialize>(of: Subject, before: &T, after: &T) -> Option<Self> {
        let fields = Fields::between(before, after);
        (!fields.is_empty()).then(|| Self::Set(Box::new(Set { of, fields })))
    }

    /// The target that a record is about.
    pub(crate) fn target(&self) -> Option<Id> {
        match self {
            Self::Kill(kill) => Some(kill.target),
            Self::Lock(lock) => Some(lock.target),
            Self::Drop(drop) => Some(drop.target),
            Self::Total(total) => Some(total.target),
            Self::Reading(reading) => Some(reading.target),
            Self::Amount(amount) => Some(amount.target),
            Self::RateChange(change) => Some(change.target),
            Self::Note(note) => Some(note.target),
            Self::Start(mark) | Self::End(mark) => Some(mark.target),
            _ => None,
        }
    }

    /// The one hunt that a record is about.
    pub(crate) fn item(&self) -> Option<Id> {
        match self {
            Self::Drop(drop) => Some(drop.item),
            Self::Reading(reading) => Some(reading.item),
            Self::RateChange(change) => Some(change.item),
            _ => None,
        }
    }

    pub(crate) fn time(&self) -> Option<Time> {
        match self {
            Self::Kill(kill) => Some(kill.at),
            Self::Lock(lock) => Some(lock.at),
            Self::Drop(drop) => drop.at,
            Self::DropKey(at) => Some(*at),
            Self::Total(total) => Some(total.at),
            Self::Reading(reading) => Some(reading.at),
            Self::Amount(amount) => Some(amount.at),
            Self::RateChange(change) => Some(change.at),
            Self::Note(note) => Some(note.at),
            Self::Start(mark) | Self::End(mark) => Some(mark.at),
            _ => None,
        }
    }

    /// Applies an edit to a record.
    pub(crate) fn edit(&mut self, fields: &Fields) {
        match self {
            Self::Kill(kill) => fields.apply(kill, |kill| Self::Kill(*kill).check().is_ok()),
            Self::Drop(drop) => fields.apply(drop, |drop| check_count(drop.back).is_ok()),
            Self::Note(note) => fields.apply(note, |_| true),
            Self::DropKey(at) => {
                let id = |name: &str| Id::deserialize(fields.get(name)?).ok();
                if let Some((target, item)) = id("target").zip(id("item")) {
                    *self = Self::Drop(Box::new(DropEvent::new(target, item, Some(*at))));
                }
            }
            _ => {}
        }
    }

    /// Whether it can clash with what another PC did meanwhile.
    pub(crate) fn can_clash(&self) -> bool {
        match self {
            Self::Set(set) => set.fields.get("deleted").is_some(),
            other => matches!(other, Self::Drop(_) | Self::DropKey(_)),
        }
    }

    /// The limits on values. They hold for commands and for lines read from disk alike.
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        match self {
            Self::Add(entity) => entity.check(),
            Self::Kill(kill) => Refusal::unless_within("a kill count", kill.count, 1, MAX_KILLS_AT_ONCE),
            Self::SetAside(kill) => Self::Kill(**kill).check(),
            Self::Guess(guess) => guess.next.map_or(Ok(()), |kill| Self::Kill(kill).check()),
            Self::Drop(drop) => check_count(drop.back),
            Self::Total(total) => {
                total.hunts.iter().try_for_each(|(_, attempts)| check_count(*attempts))?;
                check_count(total.kills.max(total.read))
            }
            Self::Reading(reading) => reading.check(),
            Self::Amount(_) => Err(Refusal::Misplaced),
            Self::RateChange(change) => check_rule(Some(change.rule)),
            Self::Reset(reset) => reset.check(),
            _ => Ok(()),
        }
    }
}
