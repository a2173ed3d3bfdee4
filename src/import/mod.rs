//! Where outside kills come from. Each format turns its bytes into the records of an [`Import`], and `plan` makes
//! an action of those, for a file that is imported and for a log that is followed. `read` lists the formats.

pub(crate) mod character_list;
mod drop_table;
mod error;
mod export;
mod file;
mod follow;
mod game_saves;
mod input;
mod lines;
mod log_folder;
mod meaning;
mod plan;
mod read;
mod record;
mod runelite;
mod table;
#[cfg(test)]
pub(crate) mod tests;
mod total;
mod wow;

pub(crate) use drop_table::DropTable;
pub(crate) use error::{ImportError, Skipped};
pub(crate) use file::{ReadError, read_import, wanted_npcs};
pub(crate) use follow::{Bookmarks, Log, Tail, logs_in};
pub(crate) use game_saves::{Intake, Logout, NewHunts, Offered, characters_in_save, read_game};
pub(crate) use input::{CharacterTotals, DateOrder, Options, Overlap};

pub(crate) use lines::LineFormat;
pub(crate) use log_folder::{LogFolder, Monster, Profile};
pub(crate) use meaning::{Column, Columns, Remembered, ShownColumn};
pub(crate) use plan::{
    Choices, OfferedCharacter, Plan, Player, Question, Repeats, Row, SharedCounts, UnknownSource, Unsettled,
    catalogue_npcs,
};
pub(crate) use read::format_in;
pub(crate) use record::{Creature, Import};
pub(crate) use wow::{
    ADDONS, Addon, AddonFolder, AddonReport, COMBAT_LOG_WITH_ADDON, COMBAT_LOG_WITH_OLD_ADDON, GameFile, GameFolder,
    Holds, Installed, OWN_ADDON,
};
