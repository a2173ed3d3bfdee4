//! One thing that the player did: one journal line, and one step of undo.

use serde::{Deserialize, Serialize};

use super::id::Stamp;
use super::{Event, EventRef, Events, Id, Pc, Refusal, Time};

/// Goes up whenever a line could hold something that an earlier release would misread.
pub(crate) const FORMAT_VERSION: u32 = 1;
/// The highest whole number that every JSON reader holds exactly.
pub(super) const MAX_COUNTER: u64 = (1 << 53) - 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Action {
    #[serde(rename = "v")]
    pub version: u32,
    pub id: Id,
    pub pc: Pc,
    /// One above the highest that its PC had seen. Unlike a clock, it never runs backwards.
    #[serde(rename = "n")]
    pub counter: u64,
    #[serde(rename = "t")]
    pub logged: Time,
    #[serde(rename = "e")]
    pub events: Events,
}

/// What an action did, in short.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Summary {
    Kills { target: Id, count: u32, at: Time },
    Label(String),
}

impl Action {
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        Refusal::unless_within("the format version", self.version, 1, FORMAT_VERSION)?;
        Refusal::unless_within("the counter", self.counter, 1, MAX_COUNTER)?;
        self.events.iter().try_for_each(Event::check)
    }

    pub(crate) fn summary(&self) -> Summary {
        match &*self.events {
            [Event::Kill(kill)] => Summary::Kills { target: kill.target, count: kill.count, at: kill.at },
            [.., Event::Label(label)] => Summary::Label(label.to_string()),
            _ => Summary::Label("a change".to_owned()),
        }
    }

    pub(super) fn order(&self) -> (u64, Id) {
        (self.counter, self.id)
    }

    pub(super) fn stamped_events(&self) -> impl Iterator<Item = (Stamp, &Event)> {
        (0..)
            .zip(&self.events)
            .map(|(index, event)| (Stamp { counter: self.counter, event: EventRef { action: self.id, index } }, event))
    }

    /// The actions that this one brought in from another data folder.
    pub(super) fn merged(&self) -> impl Iterator<Item = &Action> {
        self.events.iter().flat_map(|event| match event {
            Event::Merge(actions) => &**actions,
            _ => &[],
        })
    }
}
