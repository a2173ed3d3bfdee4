//! The journal: every `*.jsonl` file in one folder, and a sync tool's copies of them. A PC appends only to its own.

mod append;
mod cursor;
mod listing;

use std::collections::BTreeMap;
use std::path::PathBuf;

use self::append::Commit;
pub(super) use self::cursor::Cursor;
use self::cursor::Found;
pub(crate) use self::listing::{JournalListing, Version};
use super::{Damage, DataFolder, Fault, FileError};
use crate::journal::Transaction;

pub(crate) struct Journal {
    folder: PathBuf,
    /// How far each file has been read.
    pub(super) cursors: BTreeMap<PathBuf, Cursor>,
    /// Why the folder can't be listed.
    unlisted: Option<String>,
    pub commit: Commit,
}

impl Journal {
    /// Reads nothing yet.
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self { folder, cursors: BTreeMap::new(), unlisted: None, commit: Box::new(append::write_and_sync) }
    }

    pub(crate) fn listing(&self) -> JournalListing {
        JournalListing::of(&self.folder)
    }

    /// Whether there may be something new to read. Opens no file.
    pub(crate) fn has_changed(&self) -> bool {
        let JournalListing(Ok(files)) = self.listing() else { return true };
        self.unlisted.is_some()
            || !files.keys().eq(self.cursors.keys())
            || !self.cursors.values().zip(files.values()).all(|(cursor, version)| cursor.is_up_to_date(version))
    }

    /// Hands over the actions since the last read, some perhaps for a second time. True if a file
    /// has been rewritten or removed: the next read then starts from the beginning of every file.
    pub(crate) fn read(&mut self, listing: &JournalListing, found: Found) -> bool {
        self.unlisted = listing.0.as_ref().err().cloned();
        let JournalListing(Ok(files)) = listing else { return false };
        let is_rewritten = self.cursors.keys().any(|known| !files.contains_key(known))
            || files
                .iter()
                .any(|(file, version)| self.cursors.entry(file.clone()).or_default().read(file, version, found));
        if is_rewritten {
            self.cursors.clear();
        }
        is_rewritten
    }

    /// The folder, or each file, that can't be read, and why.
    pub(crate) fn unreadable(&self) -> impl Iterator<Item = (&PathBuf, &String)> {
        let files = self.cursors.iter().filter_map(|(file, cursor)| Some((file, cursor.unreadable.as_ref()?)));
        self.unlisted.iter().map(|cause| (&self.folder, cause)).chain(files)
    }

    /// Appends and syncs. The caller holds the lock, and has read the journal to its end.
    pub(crate) fn append(&mut self, folder: &DataFolder, transactions: &[&Transaction]) -> Result<(), FileError> {
        let path = folder.own_journal();
        let appended = append::append(&path, transactions, &self.commit);
        if appended.is_ok() || self.cursors.contains_key(&path) {
            self.cursors.entry(path.clone()).or_default().skip_own_write(&path, appended.as_ref().ok());
        }
        appended.map(drop).map_err(FileError::on("write", &path))
    }

    pub(crate) fn damage(&self) -> Vec<Damage> {
        let of_folder =
            self.unlisted.clone().map(|cause| Damage::in_file(self.folder.clone(), Fault::Unreadable(cause)));
        of_folder.into_iter().chain(self.cursors.iter().flat_map(|(file, cursor)| cursor.damage(file))).collect()
    }
}
