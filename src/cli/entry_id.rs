//! How `entry` and `session` name a line of a target's history, and the flags that both have for kills.

use std::fmt;
use std::str::FromStr;

use clap::Args;
use serde::{Serialize, Serializer};

use super::values::OrNone;
use super::{Failure, names};
use crate::commands::KillChange;
use crate::journal::{Difficulty, Event, EventRef, Id};
use crate::model::{State, Target};

/// An event's address, as `c2ce6f447ed4d57b-0`. Unlike a row's number, it means the same after other edits.
#[derive(Clone, Copy)]
pub(super) struct EntryId(pub EventRef);

impl EntryId {
    pub(super) fn find(self, state: &State) -> Result<(&Target, Event), Failure> {
        let marker = state.marker(self.0).map(|(target, event)| (target, event.clone()));
        let kill = || {
            state.targets().iter().find_map(|target| {
                target.dated_kills().rfind(|(event, _)| *event == self.0).map(|(_, kill)| (target, Event::Kill(kill)))
            })
        };
        marker
            .or_else(kill)
            .ok_or_else(|| Failure::BadInput(format!("there is no entry {self}: `entry list` shows the ids")))
    }
}

impl fmt::Display for EntryId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}-{}", self.0.transaction, self.0.index)
    }
}

impl Serialize for EntryId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl FromStr for EntryId {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = |(action, index): (&str, &str)| {
            Some(EventRef {
                transaction: Id::from_bits(u64::from_str_radix(action, 16).ok()?),
                index: index.parse().ok()?,
            })
        };
        text.trim()
            .split_once('-')
            .and_then(read)
            .map(Self)
            .ok_or("expected an id that `list` shows, such as c2ce6f447ed4d57b-0")
    }
}

#[derive(Args, Default, PartialEq)]
pub(super) struct KillFlags {
    /// Move it to this target
    #[arg(long)]
    pub target: Option<String>,
    /// Who made the kills, or none
    #[arg(long, value_name = "NAME")]
    character: Option<OrNone<String>>,
    /// The game's id of the kills' difficulty, or none
    #[arg(long, value_name = "ID")]
    difficulty: Option<OrNone<Difficulty>>,
}

impl KillFlags {
    pub(super) fn has_more_than_a_target(&self) -> bool {
        self.character.is_some() || self.difficulty.is_some()
    }

    pub(super) fn change(&self, state: &State) -> Result<KillChange, Failure> {
        let character = self.character.as_ref().map(|name| names::character_id(state, name.0.as_deref()));
        Ok(KillChange {
            target: self.target.as_ref().map(|name| state.target_named(name)).transpose()?.map(Target::id),
            character: character.transpose()?,
            difficulty: self.difficulty.clone().map(Option::from),
            ..KillChange::default()
        })
    }
}
