//! What a button, a key, a command or a followed log can ask for, and what comes of it.

use std::sync::Arc;

use crate::commands::{Command, Outcome};
use crate::import::{Choices, Import};
use crate::journal::{ActionKind, Difficulty, Id, Refusal};
use crate::ledger::Ledger;
use crate::store::settings::Settings;
use crate::store::{FileError, Restored};
use crate::time::Time;

/// What is `None` is left for the app to choose: the time is now, the character is the current one
/// or else the first who is ready, and the item is the one being farmed.
#[derive(Clone, Debug)]
pub(crate) enum Action {
    /// On the active target.
    Kill {
        count: u32,
        at: Option<Time>,
        character: Option<Id>,
        difficulty: Option<Difficulty>,
        force: bool,
    },
    /// On the active target or, while a log or a route is followed, on what was killed last.
    Drop {
        item: Option<String>,
        on: Option<u64>,
        at: Option<Time>,
        character: Option<Id>,
    },
    /// Takes back the newest kill of the active target or, on a route, of what was killed last.
    Uncount,
    /// An undo for a player who can't see the window: it refuses an edit or an import.
    UndoPress,
    /// Starts a session of the active target.
    Start {
        at: Option<Time>,
    },
    /// Ends the session of the target that was killed last.
    End {
        at: Option<Time>,
    },
    /// Makes the next target that is being farmed the active one. On a route or a plan, passes over one.
    NextTarget,
    /// Makes the next character the current one.
    NextCharacter,
    /// A change that names what it means.
    Command(Command),
    Import(Arc<Import>, Choices),
    /// A save that the game has written, and that the player has not asked for.
    TakeSave(Arc<Import>, Choices),
    /// Adds back what only the backups have.
    Restore,
    /// Ends the warnings about the damage that is there now.
    DismissDamage,
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl Action {
    /// How many kills it logs by hand.
    pub(super) fn kills(&self) -> u64 {
        match *self {
            Self::Kill { count, .. } | Self::Command(Command::Kill { count, .. }) => count.into(),
            _ => 0,
        }
    }

    /// The catalogue's items that it starts hunts for.
    pub(super) fn added_items(&self) -> Vec<u32> {
        match self {
            Self::Command(Command::Add(hunt)) => Vec::from_iter(hunt.catalogue_id),
            Self::Command(Command::AddAll(hunts)) => hunts.iter().filter_map(|hunt| hunt.catalogue_id).collect(),
            _ => Vec::new(),
        }
    }

    /// False if it looks at single old kills, and the ledger has only the short history.
    pub(super) fn can_be_decided_on(&self, ledger: &Ledger) -> bool {
        ledger.is_whole()
            || match self {
                Self::Kill { .. } | Self::Drop { on: None, .. } | Self::Start { .. } | Self::End { .. } => true,
                Self::Import(import, _) => import.is_followed(),
                Self::UndoPress | Self::Command(Command::Undo) => ledger.next_to_undo().is_some(),
                Self::Command(Command::Redo) => ledger.next_to_redo().is_some(),
                Self::Command(command) => !command.looks_at_old_kills(),
                _ => false,
            }
    }

    /// The latest time that the player gave for it.
    pub(crate) fn typed_time(&self) -> Option<Time> {
        match self {
            Self::Kill { at, .. } | Self::Drop { at, .. } | Self::Start { at } | Self::End { at } => *at,
            Self::Command(command) => command.typed_time(),
            _ => None,
        }
    }
}

/// The actions that can be bound to a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum HotkeyAction {
    Kill,
    KillBatch,
    Drop,
    Undo,
    NextTarget,
    NextCharacter,
    Uncount,
    End,
}

impl HotkeyAction {
    pub(crate) const ALL: [Self; 8] = [
        Self::Kill,
        Self::KillBatch,
        Self::Drop,
        Self::Undo,
        Self::NextTarget,
        Self::NextCharacter,
        Self::Uncount,
        Self::End,
    ];

    pub(crate) fn action(self, settings: &Settings) -> Action {
        let kill = |count: u32| Action::Kill { count, at: None, character: None, difficulty: None, force: false };
        match self {
            Self::Kill => kill(1),
            Self::KillBatch => kill(settings.batch),
            Self::Drop => Action::Drop { item: None, on: None, at: None, character: None },
            Self::Undo => Action::UndoPress,
            Self::Uncount => Action::Uncount,
            Self::End => Action::End { at: None },
            Self::NextTarget => Action::NextTarget,
            Self::NextCharacter => Action::NextCharacter,
        }
    }
}

pub(crate) type Reply = Result<Done, SubmitError>;

#[derive(Debug)]
pub(crate) enum Done {
    Saved(Receipt),
    Switched,
    Restored(Restored),
    Dismissed,
}

/// Proof that a change is on disk.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Receipt {
    pub transaction: Id,
    pub kind: ActionKind,
    pub outcome: Outcome,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SubmitError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// A drop that names its target is saved all the same.
    #[error("the drop of {name} was logged a moment ago")]
    RepeatedDrop { name: String, target: Id, item: Id },
    #[error(transparent)]
    NotSaved(#[from] FileError),
}
