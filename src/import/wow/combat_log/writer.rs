//! Which character is writing the log. One file can hold several, one after another.

use rustc_hash::FxHashMap;

use super::line;
use crate::import::error::excerpt;

/// More characters than an account can have.
const MAX_KNOWN: usize = 1000;

#[derive(Default)]
pub(super) struct Writer {
    pub name: Option<String>,
    /// Whether a line has flagged them as the log's own. Until then every line is searched.
    pub is_certain: bool,
    /// The earlier writers, by GUID.
    known: FxHashMap<Vec<u8>, String>,
}

impl Writer {
    pub(super) fn forget(&mut self) {
        (self.name, self.is_certain) = (None, false);
    }

    /// Returns whether the event named the writer.
    pub(super) fn search(&mut self, event: &[u8]) -> bool {
        if let Some(fields) = event.strip_prefix(b"COMBATANT_INFO,") {
            let guid = fields.split(|byte| *byte == b',').next().unwrap_or_default();
            let Some(name) = self.known.get(guid) else { return false };
            self.name = Some(name.clone());
            return true;
        }
        // The game says "Unknown" until it has loaded a name.
        let Some((guid, name)) = line::own_player(event).filter(|(_, name)| !matches!(*name, b"" | b"Unknown")) else {
            return false;
        };
        let name = excerpt(&String::from_utf8_lossy(name));
        if self.known.len() < MAX_KNOWN {
            self.known.insert(guid.to_owned(), name.clone());
        }
        (self.name, self.is_certain) = (Some(name), true);
        true
    }
}
