//! One thing that the player did: one journal line, and one step of undo.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::limits::is_default;
use super::{Event, EventRef, Id, Pc, Refusal, Seen, Stamp};
use crate::time::Time;

/// Goes up whenever a line could hold something that an earlier release would misread.
pub(crate) const FORMAT_VERSION: u32 = 3;
/// The highest whole number that every JSON reader holds exactly.
pub(crate) const MAX_COUNTER: u64 = (1 << 53) - 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Transaction {
    #[serde(rename = "v")]
    pub version: u32,
    pub id: Id,
    pub pc: Pc,
    /// Above the highest that its PC had seen, so unlike a clock it never runs backwards. It keeps up with the clock,
    /// which orders the actions of two PCs that had not synced.
    #[serde(rename = "n")]
    pub counter: u64,
    #[serde(rename = "t")]
    pub logged: Time,
    #[serde(rename = "k", default, skip_serializing_if = "is_default")]
    pub kind: ActionKind,
    /// Nearly every transaction is one kill, which is held with no allocation of its own.
    #[serde(rename = "e")]
    pub events: SmallVec<[Event; 1]>,
    /// Only on a drop or a deletion, which can clash with what another PC did meanwhile.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seen: Option<Box<Seen>>,
    /// Actions from another data folder, under their own ids, so that none counts twice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[expect(clippy::box_collection, reason = "one word, since nearly every line has none")]
    pub brought: Option<Box<Vec<Transaction>>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ActionKind {
    /// Kills or a drop, logged by the player.
    #[default]
    Press,
    Edit,
    Import,
    /// A followed file brought it, so the player did not ask for it.
    Followed,
}

/// What an action did, in short.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Summary {
    Kills { target: Id, count: u32, at: Time },
    Label(String),
}

impl Transaction {
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        Refusal::unless_within("the format version", self.version, FORMAT_VERSION, FORMAT_VERSION)?;
        Refusal::unless_within("the counter", self.counter, 1, MAX_COUNTER)?;
        for action in self.brought() {
            if action.brought.is_some() {
                return Err(Refusal::Misplaced);
            }
            action.check()?;
        }
        self.events.iter().try_for_each(Event::check)
    }

    pub(crate) fn summary(&self) -> Summary {
        match &*self.events {
            [.., Event::Label(label)] => Summary::Label(label.to_string()),
            [Event::Kill(kill), ..] => Summary::Kills { target: kill.target, count: kill.count, at: kill.at },
            _ => Summary::Label("a change".to_owned()),
        }
    }

    /// See [`Event::Corrected`].
    pub(crate) fn corrected_edition(&self) -> Option<u32> {
        if let Some(Event::Corrected(edition)) = self.events.first() { Some(*edition) } else { None }
    }

    /// A copy that says who did it and when, and holds nothing.
    pub(crate) fn heading(&self) -> Self {
        Self { pc: self.pc.clone(), seen: self.seen.clone(), events: SmallVec::new(), brought: None, ..*self }
    }

    /// Whether its PC had the other action by then. Where the line does not say, the clocks do.
    pub(crate) fn had_seen(&self, other: &Self) -> bool {
        let by_the_clocks = other.logged <= self.logged;
        let is_listed = self.seen.as_ref().map_or(by_the_clocks, |seen| seen.has(&other.pc, other.counter));
        self.pc == other.pc || other.counter < self.counter && is_listed
    }

    pub(crate) fn order(&self) -> (u64, Id) {
        (self.counter, self.id)
    }

    pub(crate) fn facts(&self) -> impl Iterator<Item = Fact<'_>> {
        (0..).zip(&self.events).map(|(index, event)| Fact::new(self, index, event))
    }

    pub(crate) fn brought(&self) -> &[Self] {
        self.brought.as_deref().map_or(&[], Vec::as_slice)
    }
}

/// An event, with the action that it is part of. A replay reads a list of these.
pub(crate) struct Fact<'a> {
    pub action: &'a Transaction,
    pub index: u32,
    event: FactEvent<'a>,
}

/// Smaller than a `Cow`, which matters for a million of them.
enum FactEvent<'a> {
    Stored(&'a Event),
    Made(Box<Event>),
}

impl<'a> Fact<'a> {
    pub(crate) fn new(action: &'a Transaction, index: u32, event: &'a Event) -> Self {
        Self { action, index, event: FactEvent::Stored(event) }
    }

    /// Another event in the same place.
    pub(crate) fn with(&self, event: Event) -> Self {
        Self { action: self.action, index: self.index, event: FactEvent::Made(Box::new(event)) }
    }

    pub(crate) fn event(&self) -> &Event {
        match &self.event {
            FactEvent::Stored(event) => event,
            FactEvent::Made(event) => event,
        }
    }

    pub(crate) fn address(&self) -> EventRef {
        EventRef { transaction: self.action.id, index: self.index }
    }

    pub(crate) fn stamp(&self) -> Stamp {
        Stamp { counter: self.action.counter, event: self.address() }
    }
}
