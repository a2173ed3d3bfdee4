//! The data folder: journal, locks, backups, settings and loot tables.

pub(crate) mod backup;
mod damage;
mod files;
mod folder;
mod journal;
mod line;
mod lock;
mod loot_tables;
pub(crate) mod settings;

pub(crate) use damage::{Damage, Fault};
pub(crate) use files::{FileError, check_folder_writable, open_in_folder, replace_file, save_json};
pub(crate) use folder::DataFolder;
pub(crate) use journal::{Journal, Progress, Survey};
pub(crate) use lock::{BackupLock, JournalLock, WindowLock};
pub(crate) use loot_tables::Shelf;
