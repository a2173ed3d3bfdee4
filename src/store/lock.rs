//! Locks, each on a file of its own: on Windows a lock on the journal itself would shut readers out.
//!
//! The system lets go of a lock when its process ends, so a crash leaves none behind.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::{DataFolder, FileError};

/// Held until dropped.
pub(crate) struct JournalLock {
    _file: File,
}

impl JournalLock {
    /// Waits for other writers and readers.
    pub(crate) fn for_writing(folder: &DataFolder) -> Result<Self, FileError> {
        let path = Self::path(folder);
        let file = open(&path).and_then(|file| file.lock().map(|()| file));
        Ok(Self { _file: file.map_err(FileError::on("lock", &path))? })
    }

    /// Keeps a half-written line out of sight. Reading goes on without it where it can't be had.
    pub(crate) fn for_reading(folder: &DataFolder) -> Option<Self> {
        let file = File::open(Self::path(folder)).ok()?;
        file.lock_shared().ok().map(|()| Self { _file: file })
    }

    fn path(folder: &DataFolder) -> PathBuf {
        folder.root().join("locks").join("journal.lock")
    }
}

/// Keeps a second window, which would count every key twice, from starting. Held until dropped.
pub(crate) struct WindowLock {
    _file: Option<File>,
}

impl WindowLock {
    /// `None` if a window is open already, which is then asked to come to the front.
    pub(crate) fn take(folder: &DataFolder) -> Option<Self> {
        // In a folder that can't be written there is no lock, but nothing can be counted either.
        let file = open(&folder.own_file("locks", "window")).ok();
        if let Some(Err(TryLockError::WouldBlock)) = file.as_ref().map(File::try_lock) {
            let _ = File::create(folder.own_file("locks", "raise"));
            return None;
        }
        Some(Self { _file: file })
    }

    /// Whether a second start has asked for this window since the last call.
    pub(crate) fn was_knocked(folder: &DataFolder) -> bool {
        fs::remove_file(folder.own_file("locks", "raise")).is_ok()
    }
}

fn open(path: &Path) -> io::Result<File> {
    let open = || File::options().read(true).write(true).create(true).truncate(false).open(path);
    open().or_else(|_| path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| open()))
}
