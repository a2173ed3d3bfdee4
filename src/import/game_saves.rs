//! Reading the game's saves for more than one file's import.

use std::ops::ControlFlow;
use std::path::Path;

use super::file::{ReadError, read_import};
use super::input::Options;
use super::record::{Format, Import};
use super::wow::GameFolder;
use crate::model::NewCharacter;

const FOLDER: Format = Format { key: "game_folder", label: "game folder" };

fn read(path: &Path, options: &Options) -> Result<Import, ReadError> {
    read_import(path, options, &Default::default(), &|_, _| ControlFlow::Continue(()))
}

/// Those that a Rarity or AllTheThings save names, with the region if the save is in the game's folder.
pub(crate) fn characters_in_save(path: &Path) -> Result<Vec<NewCharacter>, ReadError> {
    Ok(read(path, &Options::default())?.characters)
}

/// One import of the game's newest save of attempts, its newest save of a collection, and its characters.
/// Other saves of attempts are left out, because they may be old copies.
pub(crate) fn read_game(game: &GameFolder, options: &Options) -> Result<Import, ReadError> {
    let mut import = match game.attempts_save() {
        Some(save) => read(&save.path, options)?,
        None => Import { name: game.edition(), format: FOLDER, links: options.links, ..Import::default() },
    };
    match game.collection_save().map(|save| read(&save.path, options)) {
        // Its characters come first, since they have classes.
        Some(Ok(collection)) => {
            import.characters.splice(..0, collection.characters);
            import.owned.extend(collection.owned);
        }
        Some(Err(error)) => import.remarks.notes.push(crate::text::format::sentence(&format!("{error}."))),
        None => {}
    }
    import.folder_characters = game.characters();
    Ok(import)
}
