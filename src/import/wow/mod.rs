//! World of Warcraft's files: its combat log, and what its addons save.

mod addons;
mod all_the_things;
mod bunnyhunter;
mod combat_log;
mod game;
mod installs;
mod lua;
mod own_addon;
mod rarity;
mod rarity_addon;
mod saved_instances;
mod wtf;

pub(crate) use addons::{ADDONS, Addon, Holds};
pub(super) use combat_log::{ARCHIVE, COMBAT_LOG};
pub(crate) use combat_log::{COMBAT_LOG_WITH_ADDON, COMBAT_LOG_WITH_OLD_ADDON};
pub(crate) use game::{GameFile, GameFolder};
pub(super) use lua::is_saved_variables;
pub(crate) use own_addon::{AddonFolder, AddonReport, Installed, OWN_ADDON};

use super::error::ImportError;
use super::input::Input;
use super::record::Import;
use super::total::Source;

/// In one save.
const MAX_CHARACTERS: usize = 1000;

pub(super) fn read_save(bytes: &[u8], input: &Input, import: &mut Import) -> Result<(), ImportError> {
    let globals = lua::saved_variables(bytes)?;
    let (format, totals) = if let Some(save) = globals.table("RarityDB") {
        (import.characters, import.owned) = (rarity::characters(save), rarity::owned(save));
        (rarity::FORMAT, Some(rarity::read(save, input, &mut import.remarks)))
    } else if let Some(save) = globals.table("BunnyHunterDB") {
        (bunnyhunter::FORMAT, Some(bunnyhunter::read(save, &mut import.remarks)))
    } else if let Some(save) = globals.table("SavedInstancesDB") {
        import.characters = saved_instances::characters(save);
        import.dead_bosses = saved_instances::dead_bosses(save, &mut import.remarks)?;
        (saved_instances::FORMAT, None)
    } else if let Some(save) = globals.table(own_addon::GLOBAL) {
        own_addon::read(save, import)?;
        (own_addon::FORMAT, None)
    } else if all_the_things::is_in(&globals) {
        (import.characters, import.owned) = (all_the_things::characters(&globals), all_the_things::owned(&globals));
        (all_the_things::FORMAT, None)
    } else {
        return Err(ImportError::whole(
            "it is an addon's save, but holds no RarityDB or BunnyHunterDB table, no SavedInstancesDB or LootluckDB, and no collection of AllTheThings",
        ));
    };
    if import.characters.len() > MAX_CHARACTERS {
        return Err(ImportError::too_many("characters", MAX_CHARACTERS));
    }
    let real = input.real_path();
    if let Some(folder) = input.path.ancestors().chain(real.ancestors()).find(|folder| folder.ends_with("WTF")) {
        let region = wtf::region(folder);
        import.characters.iter_mut().for_each(|character| character.region = region.or(character.region));
        import.folder_characters = wtf::characters(folder);
    }
    (import.format, import.totals) = (format, Some(Source::new(bytes, input)?).zip(totals));
    Ok(())
}
