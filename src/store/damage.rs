//! What can be wrong in the data folder.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::journal::Id;
use crate::text::format::counted;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Damage {
    pub file: PathBuf,
    pub line: Option<Line>,
    pub fault: Fault,
}

/// Where a line is in its file. The hash tells it from another line that later takes its place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Line {
    /// From 1.
    pub number: u64,
    offset: u64,
    length: u64,
    hash: u32,
}

impl Line {
    pub(super) fn new(number: u64, offset: u64, bytes: &[u8]) -> Self {
        // A torn line is still the same once the next write has given it a newline.
        let bytes = bytes.trim_ascii_end();
        let digest = Sha256::digest(bytes);
        let hash = u32::from_be_bytes([digest[0], digest[1], digest[2], digest[3]]);
        Self { number, offset, length: bytes.len() as u64, hash }
    }

    /// With the byte that ends it, which tells a cut line from the whole one.
    pub(super) fn bytes(self) -> Range<u64> {
        self.offset..self.offset + self.length + 1
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Fault {
    /// The file ends in the middle of a line.
    Torn,
    BadLine(String),
    /// The line is an action, but not the one that was saved: its checksum or its backup says so.
    Changed(Id),
    /// So many more bad lines that they are only counted.
    MoreBadLines(u64),
    /// Reported once for each file and version, at the first such line.
    Newer {
        version: u32,
    },
    Unreadable(String),
    /// The backups have this many actions that the journal lacks.
    Missing {
        transactions: usize,
        /// Tells this loss from a later one of the same size.
        lowest_id: Id,
        /// Whether this PC logged any. If not, a sync tool may just have brought another PC's backup before its journal.
        is_own: bool,
        /// As in `31 kills of Foxes`.
        what: String,
    },
    /// The backups have saved loot tables or pictures that their folder lacks.
    MissingFiles {
        count: usize,
        noun: String,
        first: String,
    },
    /// A saved loot table or a picture, of which the backups have a sound copy.
    DamagedFile,
    /// This many actions vanished while the window was open, and it wrote them back.
    WrittenBack(usize),
    BrokenSettings(String),
    NotWritten(String),
    /// The settings may be sound, as in a synced file that is offline.
    UnreadSettings(String),
}

impl Damage {
    pub(crate) fn in_file(file: PathBuf, fault: Fault) -> Self {
        Self { file, line: None, fault }
    }

    /// Whether the player can end the warning.
    pub(crate) fn is_dismissible(&self) -> bool {
        !matches!(self.fault, Fault::Unreadable(_) | Fault::NotWritten(_) | Fault::UnreadSettings(_))
    }

    /// What the settings store once the player dismisses it. `None` if no dismissal is stored.
    pub(crate) fn dismissal_key(&self) -> Option<String> {
        let name = self.file.file_name()?.to_string_lossy();
        match self.fault {
            Fault::Torn | Fault::BadLine(_) | Fault::Changed(_) | Fault::Newer { .. } => {
                self.line.map(|line| format!("{name}:{}:{:08x}", line.number, line.hash))
            }
            Fault::MoreBadLines(lines) => Some(format!("{name}:+{lines}")),
            Fault::Missing { transactions, lowest_id, .. } => Some(format!("{name}:-{transactions}:{lowest_id}")),
            Fault::MissingFiles { count, ref first, .. } => Some(format!("{name}:-{count}:{first}")),
            Fault::DamagedFile => Some(format!("{name}:damaged")),
            _ => None,
        }
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let problem = match &self.fault {
            Fault::Missing { what, is_own, .. } => {
                let from_other_pc = " from another PC: wait for the folder to sync, or restore from the backups";
                let advice = if *is_own { ", which the backups can restore" } else { from_other_pc };
                return write!(formatter, "the history is missing {what}{advice}");
            }
            Fault::MissingFiles { count, noun, .. } => {
format!("the folder is missing {}, which the backups can restore", counted(*count as u64, noun))
}
Fault::DamagedFile => "the file is damaged, and the backups can restore it".to_owned(),
Fault::Torn => "the last line is cut off, and is not counted".to_owned(),
            Fault::BadLine(cause) => {
                format!("the line is damaged ({cause}); it is kept, but any kills in it are not counted")
            }
            Fault::Changed(_) => "the line has changed since it was saved, and counts as it now stands. Restore puts back the original; if you edited it on purpose, dismiss this warning to keep your edit".to_owned(),
            Fault::MoreBadLines(lines) => format!("{lines} more lines are damaged"),
            Fault::Newer { version } => {
                format!("a newer lootluck has written here (format {version}); its lines will count once you update")
            }
            Fault::Unreadable(cause) => format!("can't be read ({cause}); it is left as it is, and not counted"),
            Fault::WrittenBack(lines) => {
                format!("lost lines while lootluck was open; it wrote back {lines}, and no kill is missing")
            }
            Fault::BrokenSettings(cause) => {
                format!("the settings can't be read ({cause}); the defaults are in use, and no kill is affected")
            }
            Fault::UnreadSettings(cause) => {
                format!("the settings can't be opened ({cause}); they are kept, and the defaults are in use until they can")
            }
            Fault::NotWritten(cause) => format!("can't be written ({cause})"),
        };
        let line = self.line.map(|line| format!(", line {}", line.number)).unwrap_or_default();
        write!(formatter, "{}{line}: {problem}", self.file.display())
    }
}
