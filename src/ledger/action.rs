//! One thing that the player did: one journal line, and one step of undo.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::id::Stamp;
use super::{Event, EventRef, Id, Refusal, Time};

/// Goes up whenever a line could hold something that an earlier release would misread.
pub(crate) const FORMAT_VERSION: u32 = 1;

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
    pub events: Box<[Event]>,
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
        Refusal::unless_within("the counter", self.counter, 1, u64::MAX / 2)?;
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

/// The name of the PC that logged an action. Cloning shares the text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pc(Arc<str>);

impl Pc {
    pub(crate) fn new(name: &str) -> Self {
        Self(name.into())
    }

    pub(crate) fn name(&self) -> &str {
        &self.0
    }
}

impl Serialize for Pc {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Pc {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|name| Self(name.into()))
    }
}
