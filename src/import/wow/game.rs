//! Finding World of Warcraft's folder, and what it has to import. Only reads.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{all_the_things, bunnyhunter, combat_log, installs, rarity, wtf};
use crate::import::input::{file_name, modified};
use crate::import::record::Format;
use crate::journal::Region;
use crate::model::NewCharacter;
use crate::store::list;
use crate::time::Time;

/// The folder of one edition of the game, such as `_retail_`: it holds `WTF` and `Logs`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GameFolder {
    pub path: PathBuf,
    /// Saves, then logs, the newest first.
    pub files: Vec<GameFile>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GameFile {
    pub path: PathBuf,
    pub format: Format,
    /// The account or character of a save; the name of a log.
    pub label: String,
    pub modified: Time,
}

impl GameFolder {
    /// The editions in, at or above a folder: the player may choose any of those.
    pub(crate) fn around(folder: &Path) -> Vec<Self> {
        let is_edition = |path: &&Path| path.join("WTF").is_dir() || !combat_log::files(&path.join("Logs")).is_empty();
        let inside = list(folder).unwrap_or_default();
        let mut editions: Vec<&Path> = inside.iter().map(PathBuf::as_path).filter(is_edition).collect();
        if editions.is_empty() {
            editions.extend(folder.ancestors().find(is_edition));
        }
        editions.sort_by_key(|edition| !edition.ends_with("_retail_"));
        editions.into_iter().map(Self::read).collect()
    }

    /// Those around the folder that the player chose, or else all that are installed. A sleeping drive can take
    /// seconds to answer.
    pub(crate) fn find(chosen: Option<&Path>) -> Vec<Self> {
        let games = chosen.map(Self::around).filter(|games| !games.is_empty());
        games.unwrap_or_else(|| Self::among(&installs::candidates()))
    }

    /// All that have a folder, though some may be long gone. Each has the game's region.
    pub(crate) fn characters(&self) -> Vec<NewCharacter> {
        wtf::characters(&self.path.join("WTF"))
    }

    pub(crate) fn region(&self) -> Option<Region> {
        wtf::region(&self.path.join("WTF"))
    }

    /// The newest of Rarity's, or else of BunnyHunter's.
    pub(crate) fn attempts_save(&self) -> Option<&GameFile> {
        self.newest(rarity::FORMAT).or_else(|| self.newest(bunnyhunter::FORMAT))
    }

    pub(crate) fn collection_save(&self) -> Option<&GameFile> {
        self.newest(all_the_things::FORMAT)
    }

    pub(crate) fn logs(&self) -> PathBuf {
        self.path.join("Logs")
    }

    /// `Classic era`, for `_classic_era_`.
    pub(crate) fn edition(&self) -> String {
        crate::text::format::sentence(file_name(&self.path).replace('_', " ").trim())
    }

    fn newest(&self, format: Format) -> Option<&GameFile> {
        self.files.iter().find(|file| file.format == format)
    }

    fn among(places: &[PathBuf]) -> Vec<Self> {
        let mut seen = HashSet::new();
        let games = places.iter().filter(|place| place.is_dir()).flat_map(|place| Self::around(place));
        games.filter(|game| seen.insert(game.path.canonicalize().ok())).collect()
    }

    fn read(edition: &Path) -> Self {
        let mut files = Vec::new();
        for account in wtf::accounts(&edition.join("WTF")) {
            for (name, format) in [("Rarity.lua", rarity::FORMAT), ("AllTheThings.lua", all_the_things::FORMAT)] {
                files.extend(GameFile::new(account.join("SavedVariables").join(name), format, file_name(&account)));
            }
            for character in wtf::character_folders(&account) {
                let label =
                    format!("{}, {}", file_name(&character), character.parent().map(file_name).unwrap_or_default());
                let save = character.join("SavedVariables/BunnyHunter.lua");
                files.extend(GameFile::new(save, bunnyhunter::FORMAT, label));
            }
        }
        let logs = combat_log::files(&edition.join("Logs")).into_iter();
        files.extend(logs.filter_map(|log| GameFile::new(log.clone(), combat_log::FORMAT, file_name(&log))));
        files.sort_by_key(|file| (file.format == combat_log::FORMAT, std::cmp::Reverse(file.modified)));
        Self { path: edition.to_owned(), files }
    }
}

impl GameFile {
    fn new(path: PathBuf, format: Format, label: String) -> Option<Self> {
        let metadata = path.metadata().ok().filter(|metadata| metadata.is_file() && metadata.len() > 0)?;
        Some(Self { path, format, label, modified: modified(&metadata) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_game_is_found_from_its_drive_and_from_any_of_its_folders() {
        let drive = tempfile::tempdir().unwrap();
        let game = drive.path().join("Program Files (x86)/World of Warcraft");
        for file in [
            "_classic_/WTF/Account/1#1/Realm/Main/SavedVariables/BunnyHunter.lua",
            "_retail_/WTF/Account/1#1/SavedVariables/Rarity.lua",
            "_retail_/Logs/WoWCombatLog-030426_201500.txt",
            "_retail_/Logs/Client.log",
        ] {
            std::fs::create_dir_all(game.join(file).parent().unwrap()).unwrap();
            std::fs::write(game.join(file), "x").unwrap();
        }
        let found = GameFolder::among(&[installs::on_drive(drive.path()), vec![game.join("_retail_")]].concat());
        let labels: Vec<Vec<&str>> =
            found.iter().map(|game| game.files.iter().map(|file| &*file.label).collect()).collect();
        assert_eq!(labels, [vec!["1#1", "WoWCombatLog-030426_201500.txt"], vec!["Main, Realm"]]);
        for chosen in ["_retail_", "_retail_/Logs", "_retail_/WTF/Account"] {
            assert_eq!(GameFolder::around(&game.join(chosen)), found[..1]);
        }
        assert_eq!(GameFolder::around(drive.path()), []);
    }
}
