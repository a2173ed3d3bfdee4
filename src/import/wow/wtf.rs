//! What the game's `WTF` folder tells: the region, and who has been played.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::import::input::{file_name, modified};
use crate::journal::Region;
use crate::model::NewCharacter;
use crate::store::list;
use crate::text::decode;
use crate::time::Time;

/// From the line `SET portal "EU"`, if there is one.
pub(super) fn region(wtf: &Path) -> Option<Region> {
    let mut config = Vec::new();
    decode::stream(&std::fs::read(wtf.join("Config.wtf")).ok()?, io::empty()).read_to_end(&mut config).ok()?;
    String::from_utf8_lossy(&config).lines().find_map(|line| match line.split_whitespace().collect::<Vec<&str>>()[..] {
        [_, name, value] if name.eq_ignore_ascii_case("portal") => Region::named(value.trim_matches('"')),
        _ => None,
    })
}

pub(super) fn accounts(wtf: &Path) -> Vec<PathBuf> {
    folders(&wtf.join("Account"))
}

/// Each `<realm>/<character>` of an account.
pub(super) fn character_folders(account: &Path) -> Vec<PathBuf> {
    folders(account).iter().flat_map(|realm| folders(realm)).collect()
}

/// A folder outlives its character, so these are only to be offered.
pub(super) fn characters(wtf: &Path) -> Vec<NewCharacter> {
    let region = region(wtf);
    let character = |folder: PathBuf| NewCharacter {
        name: file_name(&folder),
        realm: folder.parent().map(file_name).filter(|realm| is_a_realm(realm)),
        region,
        last_played: last_written(&folder),
        ..NewCharacter::default()
    };
    accounts(wtf).iter().flat_map(|account| character_folders(account)).map(character).collect()
}

/// WoW: Forever has no realms. It keeps its characters, as `First-Last`, in a folder that is named by a number.
fn is_a_realm(folder: &str) -> bool {
    !folder.bytes().all(|letter| letter.is_ascii_digit())
}

/// The game rewrites its settings at each exit, and an account's files at each logout.
pub(super) fn last_played(wtf: &Path) -> Option<Time> {
    let config: Option<Time> = wtf.join("Config.wtf").metadata().ok().map(|file| modified(&file));
    accounts(wtf).iter().filter_map(|account| last_written(&account.join("SavedVariables"))).max().max(config)
}

/// The game rewrites a character's files at each logout.
fn last_written(folder: &Path) -> Option<Time> {
    let files: Vec<PathBuf> = list(folder).unwrap_or_default();
    files.iter().filter_map(|file| file.metadata().ok()).map(|file| modified(&file)).max()
}

fn folders(parent: &Path) -> Vec<PathBuf> {
    let mut folders = list(parent).unwrap_or_default();
    folders.retain(|folder| folder.is_dir() && !folder.ends_with("SavedVariables"));
    folders.sort();
    folders
}
