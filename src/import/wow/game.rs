//! Finding World of Warcraft's folder, and what it has to import. Only reads.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::addons::{ADDONS, Addon, Holds};
use super::{combat_log, installs, wtf};
use crate::import::input::{file_name, modified};
use crate::journal::Region;
use crate::model::NewCharacter;
use crate::store::list;
use crate::time::Time;

/// The folder of one edition of the game, such as `_retail_`: it holds `WTF` and `Logs`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GameFolder {
    pub path: PathBuf,
    /// Saves in the order of [`ADDONS`], then logs. Of each kind the newest comes first.
    pub files: Vec<GameFile>,
    pub last_played: Option<Time>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GameFile {
    pub path: PathBuf,
    /// `None` for a log.
    pub addon: Option<&'static Addon>,
    /// The account or character of a save; the name of a log.
    pub label: String,
    pub modified: Time,
    pub length: u64,
}

impl GameFolder {
    /// The editions in, at or above a folder: the player may choose any of those. The one played last comes first.
    pub(crate) fn around(folder: &Path) -> Vec<Self> {
        let is_edition = |path: &&Path| path.join("WTF").is_dir() || !combat_log::files(&path.join("Logs")).is_empty();
        let inside = list(folder).unwrap_or_default();
        let mut editions: Vec<&Path> = inside.iter().map(PathBuf::as_path).filter(is_edition).collect();
        if editions.is_empty() {
            editions.extend(folder.ancestors().find(is_edition));
        }
        editions.sort_by_key(|edition| !edition.ends_with("_retail_"));
        let mut games: Vec<Self> = editions.into_iter().map(Self::read).collect();
        games.sort_by_key(|game| Reverse(game.last_played));
        games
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

    /// The newest of each addon, and only one of attempts. The others may be old copies.
    pub(crate) fn current_saves(files: &[GameFile]) -> Vec<&GameFile> {
        let mut current: Vec<&GameFile> = Vec::new();
        for file in files.iter().filter(|file| file.addon.is_some()) {
            let is_rival = |other: &&GameFile| {
                other.addon == file.addon || other.holds(Holds::Attempts) && file.holds(Holds::Attempts)
            };
            if !current.iter().any(is_rival) {
                current.push(file);
            }
        }
        current
    }

    /// Those of every account and character of an edition.
    pub(crate) fn saves_in(edition: &Path) -> Vec<GameFile> {
        let accounts: Vec<PathBuf> = wtf::accounts(&edition.join("WTF"));
        let mut saves: Vec<GameFile> = Vec::new();
        for addon in &ADDONS {
            let (first, name) = (saves.len(), format!("SavedVariables/{}.lua", addon.name));
            for account in &accounts {
                if !addon.is_per_character {
                    saves.extend(GameFile::new(account.join(&name), Some(addon), file_name(account)));
                    continue;
                }
                for character in wtf::character_folders(account) {
                    let realm: String = character.parent().map(file_name).unwrap_or_default();
                    let label: String = format!("{}, {realm}", file_name(&character));
                    saves.extend(GameFile::new(character.join(&name), Some(addon), label));
                }
            }
            saves[first..].sort_by_key(|save| Reverse(save.modified));
        }
        saves
    }

    pub(crate) fn logs(&self) -> PathBuf {
        self.path.join("Logs")
    }

    /// `Classic era`, for `_classic_era_`.
    pub(crate) fn edition(&self) -> String {
        crate::text::format::sentence(file_name(&self.path).replace('_', " ").trim())
    }

    fn among(places: &[PathBuf]) -> Vec<Self> {
        let mut seen = HashSet::new();
        let games = places.iter().filter(|place| place.is_dir()).flat_map(|place| Self::around(place));
        let mut games: Vec<Self> = games.filter(|game| seen.insert(game.path.canonicalize().ok())).collect();
        games.sort_by_key(|game| Reverse(game.last_played));
        games
    }

    fn read(edition: &Path) -> Self {
        let logs = combat_log::files(&edition.join("Logs")).into_iter();
        let mut logs: Vec<GameFile> =
            logs.filter_map(|log| GameFile::new(log.clone(), None, file_name(&log))).collect();
        logs.sort_by_key(|log| Reverse(log.modified));
        let files: Vec<GameFile> = [Self::saves_in(edition), logs].concat();
        let last_played = files.iter().map(|file| file.modified).max().max(wtf::last_played(&edition.join("WTF")));
        Self { path: edition.to_owned(), files, last_played }
    }
}

impl GameFile {
    /// `None` if it is not there, or is empty.
    pub(crate) fn new(path: PathBuf, addon: Option<&'static Addon>, label: String) -> Option<Self> {
        let metadata = path.metadata().ok().filter(|metadata| metadata.is_file() && metadata.len() > 0)?;
        Some(Self { path, addon, label, modified: modified(&metadata), length: metadata.len() })
    }

    pub(crate) fn holds(&self, what: Holds) -> bool {
        self.addon.is_some_and(|addon| addon.holds == what)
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

    #[test]
    fn the_edition_that_was_played_last_comes_first() {
        let game = tempfile::tempdir().unwrap();
        for (file, day) in [
            ("_retail_/WTF/Config.wtf", 1),
            ("_forever_/WTF/Config.wtf", 2),
            ("_classic_/Logs/warcraftlogsarchive/Archive-WoWCombatLog-030426_201500.txt", 3),
            ("_classic_era_/WTF/Account/1/SavedVariables/Other.lua", 4),
        ] {
            let path: PathBuf = game.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(&path, "x").unwrap();
            let written = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_700_000_000 + day * 86_400);
            std::fs::File::options().write(true).open(path).unwrap().set_modified(written).unwrap();
        }
        let editions: Vec<String> = GameFolder::around(game.path()).iter().map(GameFolder::edition).collect();
        assert_eq!(editions, ["Classic era", "Classic", "Forever", "Retail"]);
    }
}
