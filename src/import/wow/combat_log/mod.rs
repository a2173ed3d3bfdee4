//! World of Warcraft's combat log. A creature's kill is a GUID, counted once: at its `PARTY_KILL`, or at its
//! `UNIT_DIED` if our side had damaged it. A boss's kill is an `ENCOUNTER_END` that tells of success.

mod line;
mod scanner;
mod stamp;
mod writer;

use std::path::{Path, PathBuf};

use crate::import::input::file_name;
use crate::import::lines::LineFormat;
use crate::import::record::Format;

pub(in crate::import) const FORMAT: Format = Format { key: "combat_log", label: "combat log" };

pub(in crate::import) const COMBAT_LOG: LineFormat = LineFormat {
    format: FORMAT,
    game: "World of Warcraft",
    has_loot: false,
    how_to_start: "Type /combatlog in the game after each login.",
    advice: "The game writes in batches, so a kill can show minutes late, with its own time. Drops you still log \
             yourself.",
    why_silent: "/combatlog may be off",
    folder: "Logs",
    in_home: None,
    recognises,
    files,
    counts: |target, _| !target.npcs.is_empty() || !target.encounters.is_empty(),
    parser: || Box::<scanner::Scanner>::default(),
};

/// `/combatlog` toggles, so it is bad advice where the addon has switched the log on.
pub(crate) const COMBAT_LOG_WITH_ADDON: LineFormat = LineFormat {
    how_to_start: "The addon switches the log on at each login.",
    advice: "The game writes in batches, so a kill can show minutes late, with its own time.",
    why_silent: "the addon may be off",
    ..COMBAT_LOG
};

pub(crate) const COMBAT_LOG_WITH_OLD_ADDON: LineFormat = LineFormat {
    how_to_start: "The addon switches the log on once you have updated it.",
    why_silent: "the addon needs an update",
    ..COMBAT_LOG_WITH_ADDON
};

/// A log that was cut out of another can start in the middle of a line.
fn recognises(head: &[u8]) -> bool {
    head.split(|byte| matches!(byte, b'\n' | b'\r')).take(20).any(|line| {
        let Some((stamp, event)) = line::split(line.trim_ascii()) else { return false };
        let name = event.split(|byte| *byte == b',').next().unwrap_or_default();
        stamp::Stamp::parse(stamp).is_some() && name.iter().all(|byte| byte.is_ascii_uppercase() || *byte == b'_')
    })
}

/// Warcraft Logs' uploader moves a finished log to this folder, and puts `Archive-` before its name.
pub(in crate::import) const ARCHIVE: &str = "warcraftlogsarchive";

/// The archive is listed last, so that a log which moves there meanwhile is not missed in both.
pub(super) fn files(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = crate::store::list(folder).unwrap_or_default();
    files.extend(crate::store::list(&folder.join(ARCHIVE)).unwrap_or_default());
    files.retain(|file| {
        let name: String = file_name(file);
        name.trim_start_matches("Archive-").starts_with("WoWCombatLog") && name.ends_with(".txt") && file.is_file()
    });
    files
}
