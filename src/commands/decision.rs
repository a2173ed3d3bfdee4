//! What comes of a command.

use crate::journal::{ActionKind, Event, Id, Summary, Transaction};
use crate::time::Time;

/// The events that carry out a command.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Decision {
    pub events: Vec<Event>,
    pub outcome: Outcome,
    pub kind: ActionKind,
    /// The actions of another data folder.
    pub brought: Vec<Transaction>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outcome {
    Added {
        target: Id,
        item: Id,
    },
    Killed {
        target: Id,
        count: u32,
        character: Option<Id>,
    },
    SessionEnded {
        target: Id,
        at: Time,
    },
    Uncounted {
        target: Id,
    },
    Dropped {
        target: Id,
        item: Id,
    },
    /// The drop key was pressed, and the state says what became of it.
    DropKey,
    /// Holds the action's label.
    Ran(String),
    Undone(Summary),
    Redone(Summary),
    /// Holds the action's label.
    Changed(String),
}

impl Decision {
    pub(crate) fn new(kind: ActionKind, events: Vec<Event>, outcome: Outcome) -> Self {
        Self { events, outcome, kind, brought: Vec::new() }
    }

    /// An edit. `label` completes "Undo …".
    pub(crate) fn labelled(label: String, mut events: Vec<Event>) -> Self {
        events.push(Event::Label(label.as_str().into()));
        Self::new(ActionKind::Edit, events, Outcome::Changed(label))
    }

    /// For a decision that becomes a part of another.
    pub(crate) fn events_without_label(mut self) -> Vec<Event> {
        self.events.pop_if(|event| matches!(event, Event::Label(_)));
        self.events
    }

    pub(super) fn into_press(self, outcome: Outcome) -> Self {
        Self { outcome, kind: ActionKind::Press, ..self }
    }
}
