//! What this PC knows of the saves that it watches. Stored between runs, so that an undone save stays undone.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::app::TakenSave;
use crate::import::{GameFile, Offered};
use crate::journal::{Event, Id};
use crate::ledger::Ledger;
use crate::store::{DataFolder, save_json};
use crate::time::{HOUR, Time};

const LISTED_MILLIS: i64 = 12 * HOUR;
/// An undo is seen within a moment of being made, unless a command made it while the window was closed.
const LINES_SEARCHED: usize = 2000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SaveMemory {
    /// The edition whose saves were listed last.
    pub game: Option<PathBuf>,
    pub saves: BTreeMap<PathBuf, Known>,
    /// The oldest first.
    pub taken: Vec<TakenSave>,
    pub unlogged: Option<Time>,
}

/// When a file was written, and its length.
pub(super) type Version = (Time, u64);

pub(super) fn version(file: &GameFile) -> Version {
    (file.modified, file.length)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Known {
    pub version: Version,
    /// `None` for one that is left alone until the game writes it.
    pub read: Option<LastRead>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LastRead {
    pub at: Time,
    /// The hash of its bytes.
    pub content: Id,
    pub offered: Offered,
    /// How many targets and characters there were by then.
    pub roster: usize,
    pub is_undone: bool,
}

impl SaveMemory {
    /// Without it every save is read once more, which counts nothing twice.
    pub(super) fn load(folder: &DataFolder) -> Self {
        fs::read(path(folder)).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    pub(super) fn store(&self, folder: &DataFolder) {
        if let Err(error) = save_json(&path(folder), self) {
            log::warn!("{error}");
        }
    }

    pub(super) fn last_read(&self, file: &GameFile) -> Option<&LastRead> {
        self.saves.get(&file.path)?.read.as_ref()
    }

    pub(super) fn pass_over(&mut self, file: &GameFile) {
        if !self.saves.contains_key(&file.path) {
            self.saves.insert(file.path.clone(), Known { version: version(file), read: None });
        }
    }

    pub(super) fn note_undos(&mut self, ledger: &Ledger, now: Time) {
        for taken in &mut self.taken {
            let Some(is_undone) = is_undone(taken.action, ledger) else { continue };
            if std::mem::replace(&mut taken.is_undone, is_undone) != is_undone
                && let Some(Known { read: Some(read), .. }) = self.saves.get_mut(&taken.path)
            {
                read.is_undone = is_undone;
                self.unlogged = self.unlogged.filter(|_| !is_undone);
            }
        }
        self.taken.retain(|taken| now.since(taken.at) < LISTED_MILLIS);
    }
}

fn path(folder: &DataFolder) -> PathBuf {
    folder.bookmarks().with_extension("saves.json")
}

/// `None` if the latest lines don't say.
fn is_undone(action: Id, ledger: &Ledger) -> Option<bool> {
    let latest = ledger.history().lines().iter().rev().take(LINES_SEARCHED);
    latest.take_while(|line| line.id != action).find_map(|line| match *line.events {
        [Event::Undo(id)] if id == action => Some(true),
        [Event::Redo(id)] if id == action => Some(false),
        _ => None,
    })
}
