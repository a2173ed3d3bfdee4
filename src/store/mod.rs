//! The data folder: journal, locks, backups, settings and loot tables.

mod backup;
mod cache;
mod changed;
mod chosen_file;
mod copies;
mod damage;
mod files;
mod folder;
mod journal;
pub(crate) mod line;
mod lock;
mod loot_tables;
mod loss;
mod maintenance;
mod open;
mod pictures;
pub(crate) mod settings;
mod switch;
mod this_pc;

pub(crate) use chosen_file::save_file;
pub(crate) use damage::{Damage, Fault};
pub(crate) use files::{FileError, list, open_in_folder, replace_file, save_json};
pub(crate) use folder::DataFolder;
pub(crate) use journal::{Journal, JournalListing};
pub(crate) use lock::{Lock, WindowLock};
pub(crate) use loot_tables::{LootTableStore, NamedTable, SaveTableError, SavedTable};
pub(crate) use maintenance::Restored;
pub(crate) use open::{SharedLedger, Store};
pub(crate) use pictures::{PictureError, Pictures};
pub(crate) use switch::Switch;
pub(crate) use this_pc::ThisPc;
