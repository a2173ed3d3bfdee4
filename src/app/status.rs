//! What the writer thread tells the window.

use std::fmt;
use std::path::PathBuf;

use crate::journal::{Id, Kill};
use crate::store::Damage;
use crate::text::format;
use crate::time::Time;

/// Tells the window, from the writer thread, that there is something to show or play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Signal {
    KillSaved,
    DropSaved,
    /// An undo or a redo.
    Stepped,
    Switched,
    Failed,
    Changed,
    /// The player started lootluck a second time.
    Raise,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Status {
    pub saved_at: Option<Time>,
    pub unsaved: Option<Unsaved>,
    pub damage: Vec<Damage>,
    /// What the newest action took back or ended, and when, for the overlay.
    pub notice: Option<(Time, String)>,
    pub corrected: Option<Corrected>,
    /// The kill of the newest action, if a lockout refused it.
    pub refused_kill: Option<Kill>,
}

/// The correction of linked hunts that this start has made.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Corrected {
    pub action: Id,
    pub notice: String,
}

/// What is queued behind a write that keeps failing.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Unsaved {
    pub kills: u64,
    pub other_actions: u64,
    pub cause: String,
    pub file: Option<PathBuf>,
}

/// `3 kills not saved: disk full`
impl fmt::Display for Unsaved {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [(self.kills, "kill"), (self.other_actions, "change")].into_iter().filter(|(count, _)| *count > 0);
        let parts: Vec<String> = parts.map(|(count, noun)| format::counted(count, noun)).collect();
        write!(formatter, "{} not saved: {}", parts.join(" and "), self.cause)
    }
}
