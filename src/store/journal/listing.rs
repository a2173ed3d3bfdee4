//! Which journal files there are at one moment, and how long each is.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::store::files::{describe, list};
use crate::store::{DataFolder, Lock};

/// The endings of a file that is still arriving, is packed, or was set aside by the player or an editor.
const NOT_COPIES: [&str; 13] =
    [".tmp", ".part", ".partial", ".!sync", ".identifier", ".zip", ".gz", ".7z", ".lnk", ".bak", ".old", ".orig", "~"];

/// If taken under the lock, each length is the end of a whole, synced line. So the long read that
/// follows needs no lock, and never holds up a key press in another program. Errors are kept as text.
pub(crate) struct JournalListing(pub(super) Result<BTreeMap<PathBuf, Result<Version, String>>, String>);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Version {
    pub length: u64,
    modified: Option<SystemTime>,
}

impl JournalListing {
    /// Of the journal, for a caller that holds no lock.
    pub(crate) fn between_writes(folder: &DataFolder) -> Self {
        let _lock = Lock::for_reading(folder);
        Self::of(&folder.journal())
    }

    /// Opens no file.
    pub(crate) fn of(folder: &Path) -> Self {
        let with_version = |file: PathBuf| {
            let version = Version::of(&file).map_err(|error| describe(&error));
            (file, version)
        };
        let files = list(folder).map_err(|error| describe(&error));
        Self(files.map(|files| files.into_iter().filter(|file| Self::is_journal(file)).map(with_version).collect()))
    }

    /// A sync tool may put its mark for a conflict after the extension, as in `desktop.jsonl.conflict1`.
    pub(crate) fn is_journal(file: &Path) -> bool {
        let name: String = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if name.ends_with(".jsonl") {
            // macOS keeps a file's attributes in "._name" on disks that have no place for them.
            return !name.starts_with("._");
        }
        name.contains(".jsonl") && !name.starts_with(['.', '~']) && !NOT_COPIES.iter().any(|end| name.ends_with(end))
    }

    /// Leaves out any file whose length can't be found.
    pub(crate) fn lengths(self) -> io::Result<Vec<(PathBuf, u64)>> {
        let files = self.0.map_err(io::Error::other)?;
        Ok(files.into_iter().filter_map(|(file, version)| Some((file, version.ok()?.length))).collect())
    }
}

impl Version {
    /// Asks the file, since on Windows a folder's listing can lag behind.
    pub(crate) fn of(path: &Path) -> io::Result<Self> {
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        Ok(Self { length: metadata.len(), modified: metadata.modified().ok() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conflicted_copies_are_read_and_files_on_their_way_are_not() {
        for name in ["a.JSONL", "a.sync-conflict-1.jsonl", "a.jsonl.conflict1", "a.jsonl..path2", "a.jsonl (2)"] {
            assert!(JournalListing::is_journal(Path::new(name)), "{name}");
        }
        for name in ["._a.jsonl", "~syncthing~a.jsonl.tmp", ".a.jsonl.Xy12", "a.jsonl.1f.partial", "a.jsonl.old", "a"] {
            assert!(!JournalListing::is_journal(Path::new(name)), "{name}");
        }
    }
}
