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

/// A log that was cut out of another can start in the middle of a line.
fn recognises(head: &[u8]) -> bool {
    head.split(|byte| matches!(byte, b'\n' | b'\r')).take(20).any(|line| {
        let Some((stamp, event)) = line::split(line.trim_ascii()) else { return false };
        let name = event.split(|byte| *byte == b',').next().unwrap_or_default();
        stamp::Stamp::parse(stamp).is_some() && name.iter().all(|byte| byte.is_ascii_uppercase() || *byte == b'_')
    })
}

pub(super) fn files(folder: &Path) -> Vec<PathBuf> {
    let mut files = crate::store::list(folder).unwrap_or_default();
    files.retain(|file| {
        file_name(file).starts_with("WoWCombatLog") && file_name(file).ends_with(".txt") && file.is_file()
    });
    files
}
