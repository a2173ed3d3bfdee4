//! Where the game may be installed: what the system and Battle.net say, and the usual folders.

use std::path::{Path, PathBuf};

use crate::store::list;

/// Battle.net's list of games is a few kilobytes.
const MAX_LIST_BYTES: u64 = 4 << 20;

/// Some may not exist, and some may be the same.
pub(super) fn candidates() -> Vec<PathBuf> {
    let home = directories::BaseDirs::new().map(|folders| folders.home_dir().to_owned());
    let drives = drives(home.as_deref());
    in_registry().into_iter().chain(drives.iter().flat_map(|drive| on_drive(drive))).collect()
}

pub(super) fn on_drive(drive: &Path) -> Vec<PathBuf> {
    let lists = ["ProgramData", "Users/Shared"].map(|data| drive.join(data).join("Battle.net/Agent/product.db"));
    let lists = lists.iter().filter(|list| list.metadata().is_ok_and(|file| file.len() <= MAX_LIST_BYTES));
    let listed = lists.filter_map(|list| std::fs::read(list).ok()).flat_map(|list| in_battle_net(&list));
    let parents = ["Program Files (x86)", "Program Files", "Applications", "Games", "Battle.net", ""];
    let usual = parents.map(|parent| drive.join(parent).join("World of Warcraft"));
    listed.map(|path| outside_wine(&path, drive)).chain(usual).collect()
}

#[cfg(windows)]
fn in_registry() -> Vec<PathBuf> {
    let values = [
        (r"Microsoft\Windows\CurrentVersion\Uninstall\World of Warcraft", "InstallLocation"),
        (r"Blizzard Entertainment\World of Warcraft", "InstallPath"),
    ];
    let read = |(key, value): (&str, &str)| {
        windows_registry::LOCAL_MACHINE.open(format!(r"SOFTWARE\WOW6432Node\{key}")).ok()?.get_string(value).ok()
    };
    values.into_iter().filter_map(read).map(PathBuf::from).collect()
}

#[cfg(not(windows))]
fn in_registry() -> Vec<PathBuf> {
    Vec::new()
}

/// On Linux the game runs under Wine, in a prefix of Lutris, Steam, Bottles or Wine's own.
fn drives(home: Option<&Path>) -> Vec<PathBuf> {
    if cfg!(windows) {
        return ('C'..='H').map(|letter| PathBuf::from(format!("{letter}:\\"))).collect();
    }
    let mut drives = vec![PathBuf::from("/")];
    if let Some(home) = home {
        let parents = [
            "Games",
            ".steam/steam/steamapps/compatdata",
            ".var/app/com.valvesoftware.Steam/.steam/steam/steamapps/compatdata",
            ".var/app/com.usebottles.bottles/data/bottles/bottles",
        ];
        let prefixes = parents.into_iter().flat_map(|parent| list(&home.join(parent)).unwrap_or_default());
        let prefixes = prefixes.chain([home.join(".wine")]).chain(std::env::var_os("WINEPREFIX").map(PathBuf::from));
        drives.extend(prefixes.flat_map(|prefix| [prefix.join("drive_c"), prefix.join("pfx/drive_c")]));
        drives.push(home.to_owned());
    }
    drives
}

/// A Wine prefix keeps a link to each drive in `dosdevices`, beside `drive_c`.
fn outside_wine(path: &str, drive_c: &Path) -> PathBuf {
    match path.replace('\\', "/").split_once(":/") {
        Some((letter, rest)) if !cfg!(windows) => {
            drive_c.with_file_name("dosdevices").join(format!("{}:", letter.to_lowercase())).join(rest)
        }
        _ => PathBuf::from(path),
    }
}

/// The list is a protocol buffer. Field 1 is a game, whose 2 is its code and whose 3 has its path in 1.
fn in_battle_net(list: &[u8]) -> Vec<String> {
    let games = fields(list, 1).filter(|game| fields(game, 2).any(|code| code.starts_with(b"wow")));
    let paths = games.flat_map(|game| fields(game, 3)).flat_map(|settings| fields(settings, 1));
    paths.map(|path| String::from_utf8_lossy(path).into_owned()).collect()
}

/// The texts and messages with one number. It stops at anything that it can't read.
fn fields(mut message: &[u8], wanted: u64) -> impl Iterator<Item = &[u8]> {
    let all = std::iter::from_fn(move || {
        let tag = varint(&mut message)?;
        let length = match tag & 7 {
            0 => varint(&mut message).map(|_| 0)?,
            1 => 8,
            2 => usize::try_from(varint(&mut message)?).ok()?,
            5 => 4,
            _ => return None,
        };
        Some((tag, message.split_off(..length)?))
    });
    all.filter(move |(tag, _)| *tag == (wanted << 3) + 2).map(|(_, content)| content)
}

/// Seven bits a byte, the lowest first. The last byte has no top bit.
fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let last = bytes.iter().position(|byte| *byte < 0x80)?;
    Some(bytes.split_off(..=last)?.iter().rev().fold(0, |number, byte| number << 7 | u64::from(byte & 0x7f)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn battle_nets_list_gives_this_games_path_however_it_is_cut() {
        let path = format!("D:/{}", "x".repeat(127));
        let other: &[u8] = b"\x0a\x0d\x12\x02s2\x1a\x07\x0a\x05C:/s2";
        // The lengths 143, 135 and 130 take two bytes each.
        let list =
            [other, b"\x30\x96\x01\x0a\x8f\x01\x12\x03wow\x1a\x87\x01\x18\x02\x0a\x82\x01", path.as_bytes()].concat();
        assert_eq!(in_battle_net(&list), [path]);
        assert!((0..list.len()).all(|length| in_battle_net(&list[..length]).is_empty()));
        assert!(in_battle_net(&[[0xff; 20], [0x01; 20]].concat()).is_empty());
    }

    #[cfg(unix)]
    #[test]
    fn a_path_under_wine_goes_through_the_prefixs_drives() {
        let drive = Path::new("/prefix/drive_c");
        assert_eq!(outside_wine(r"D:\Games\WoW", drive), Path::new("/prefix/dosdevices/d:/Games/WoW"));
        assert_eq!(outside_wine("/Applications/WoW", drive), Path::new("/Applications/WoW"));
    }
}
