//! The data folder: journal, locks, backups and settings.

pub(crate) mod backup;
mod damage;
mod files;
mod folder;
mod journal;
mod line;
mod lock;
pub(crate) mod settings;

pub(crate) use damage::{Damage, Fault};
pub(crate) use files::{FileError, replace_file};
pub(crate) use folder::DataFolder;
pub(crate) use journal::{Journal, Progress, Survey};
pub(crate) use lock::{BackupLock, JournalLock, WindowLock};
