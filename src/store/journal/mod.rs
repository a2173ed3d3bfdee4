//! The journal: every `*.jsonl` file in one folder. A PC appends only to its own.

mod append;
mod cursor;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use self::cursor::{Cursor, Progress};
use super::files::{describe, list};
use super::{Damage, DataFolder, Fault, FileError};
use crate::ledger::Action;

pub(crate) struct Journal {
    folder: PathBuf,
    cursors: BTreeMap<PathBuf, Cursor>,
    folder_fault: Option<Fault>,
}

pub(crate) struct Update {
    /// May repeat actions that were read before.
    pub actions: Vec<Action>,
    /// A file was replaced or removed, so everything was read again: `actions` is all there is.
    pub is_everything: bool,
}

impl Journal {
    /// Reads nothing yet.
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self { folder, cursors: BTreeMap::new(), folder_fault: None }
    }

    /// Whether there may be something new to read. Opens no file.
    pub(crate) fn has_changed(&self) -> bool {
        let Ok(files) = journal_files(&self.folder) else { return true };
        let is_unchanged = |file: &PathBuf| self.cursors.get(file).is_some_and(|cursor| cursor.is_at_rest(file));
        self.folder_fault.is_some() || files.len() != self.cursors.len() || !files.iter().all(is_unchanged)
    }

    pub(crate) fn read_new(&mut self) -> Update {
        let mut update = Update { actions: Vec::new(), is_everything: false };
        let files = journal_files(&self.folder);
        self.folder_fault = files.as_ref().err().map(|error| Fault::Unreadable(describe(error)));
        let Ok(files) = files else { return update };

        let is_one_gone = self.cursors.keys().any(|known| !files.contains(known));
        if is_one_gone || self.read_files(&files, &mut update.actions) == Progress::Rewritten {
            self.cursors.clear();
            update.actions.clear();
            self.read_files(&files, &mut update.actions);
            update.is_everything = true;
        }
        update
    }

    fn read_files(&mut self, files: &[PathBuf], actions: &mut Vec<Action>) -> Progress {
        let progress = files.iter().map(|file| self.cursors.entry(file.clone()).or_default().read(file, actions));
        progress.max().unwrap_or(Progress::CaughtUp)
    }

    /// Appends and syncs. The caller holds the lock, and has just read what was new.
    pub(crate) fn append(&self, folder: &DataFolder, actions: &[&Action]) -> Result<(), FileError> {
        let path = folder.own_journal();
        // What can't be read can't be shown, so it would look lost.
        let unreadable = self.folder_fault.as_ref().or_else(|| self.cursors.get(&path)?.unreadable());
        if let Some(Fault::Unreadable(cause)) = unreadable {
            return Err(FileError::on("read", &path)(io::Error::other(cause.clone())));
        }
        append::append(&path, actions).map_err(FileError::on("write", &path))
    }

    pub(crate) fn is_all_readable(&self) -> bool {
        self.folder_fault.is_none() && self.cursors.values().all(|cursor| cursor.unreadable().is_none())
    }

    pub(crate) fn damage(&self) -> Vec<Damage> {
        let of_folder = self.folder_fault.iter().map(|fault| Damage::in_file(self.folder.clone(), fault.clone()));
        of_folder.chain(self.cursors.iter().flat_map(|(file, cursor)| cursor.damage(file))).collect()
    }
}

pub(super) fn journal_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = list(folder)?;
    // macOS keeps a file's attributes in "._name" on disks that have no place for them.
    files.retain(|file| {
        file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("jsonl"))
            && !file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
    });
    Ok(files)
}
