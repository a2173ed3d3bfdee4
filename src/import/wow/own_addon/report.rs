//! What the addon says of itself, so that a player can tell what went wrong in the game.

use std::path::Path;

use super::save::GLOBAL;
use crate::import::wow::lua::{self, Table, Value};
use crate::text::format;

const MAX_BYTES: u64 = 32 << 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct AddonReport {
    /// The game's version and build: `12.1.0.65000`.
    pub client: Option<String>,
    /// `GetLootSourceInfo: gave a secret value`
    pub problems: Vec<String>,
}

impl AddonReport {
    /// `None` for a save that can't be read. Taking it in names the cause.
    pub(crate) fn in_save(path: &Path) -> Option<Self> {
        path.metadata().ok().filter(|file| file.len() <= MAX_BYTES)?;
        let globals: Table = lua::saved_variables(&std::fs::read(path).ok()?).ok()?;
        let save: &Table = globals.table(GLOBAL)?;
        let mut problems: Vec<String> = Vec::new();
        for (name, problem) in save.table("problems").into_iter().flat_map(Table::named) {
            if let Value::Text(problem) = problem {
                problems.push(format::one_line(&format!("{name}: {problem}")));
            }
        }
        Some(Self { client: save.text("client").map(format::one_line), problems })
    }
}
