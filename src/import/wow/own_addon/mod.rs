//! lootluck's own addon: its files in the game's folder, and its save.

mod ids;
mod install;
mod report;
mod save;
mod version;

pub(crate) use install::{AddonFolder, Installed, OWN_ADDON};
pub(crate) use report::AddonReport;
pub(super) use save::{FORMAT, GLOBAL, read};
