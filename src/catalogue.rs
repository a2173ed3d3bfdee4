//! Well-known mounts and pets, with their community-estimated rates.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::ledger::{Lockout, NewHunt, name_key};
use crate::odds::{DropRule, Rate};

pub(crate) const CREDIT: &str = "Catalogue rates are community estimates, from the Rarity addon (March 2026).";

#[derive(Debug, Deserialize)]
pub(crate) struct Entry {
    pub item_name: String,
    source_name: String,
    npc_ids: String,
    pub zone: String,
    one_in: f64,
    lockout: String,
    /// The item's name in a Rarity save.
    pub rarity_key: String,
}

pub(crate) fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        // A test checks that no row is lost here.
        csv::Reader::from_reader(include_str!("../assets/catalogue.csv").as_bytes()).deserialize().flatten().collect()
    });
    &ENTRIES
}

/// The entries that match, best first: by the start of a word of the item, then anywhere in the
/// item, its source or its zone.
pub(crate) fn search(typed: &str) -> Vec<&'static Entry> {
    let typed = search_key(typed);
    let mut found: Vec<&Entry> = entries().iter().filter(|entry| !typed.is_empty() && entry.mentions(&typed)).collect();
    found.sort_by_key(|entry| !entry.has_item_word(&typed));
    found
}

/// The entries with that very item or source name.
pub(crate) fn named(name: &str) -> Vec<&'static Entry> {
    let key = search_key(name);
    let is_named = |entry: &&Entry| {
        [&entry.item_name, &entry.rarity_key, &entry.target_name()].into_iter().any(|name| search_key(name) == key)
    };
    entries().iter().filter(is_named).collect()
}

/// The entries of that name or, failing that, those with an item word that starts so.
pub(crate) fn look_up(name: &str) -> Vec<&'static Entry> {
    let (named, key) = (named(name), search_key(name));
    if named.is_empty() { search(name).into_iter().filter(|entry| entry.has_item_word(&key)).collect() } else { named }
}

/// "alar" and "Al’ar" both find "Al'ar".
fn search_key(text: &str) -> String {
    name_key(text).replace(['\'', '’'], "")
}

impl Entry {
    /// A zone-wide drop is farmed in its zone, so that is the target.
    pub(crate) fn target_name(&self) -> String {
        match self.source_name.as_str() {
            "Any mob in zone" => format!("{} mobs", self.zone),
            source => source.to_owned(),
        }
    }

    pub(crate) fn rate(&self) -> Option<Rate> {
        Rate::try_from(1.0 / self.one_in).ok()
    }

    pub(crate) fn hunt(&self) -> NewHunt {
        NewHunt {
            target: self.target_name(),
            item: Some(self.item_name.clone()),
            rule: self.rate().map(DropRule::fixed),
            npcs: self.npc_ids.split_whitespace().flat_map(str::parse).collect(),
            lockout: match self.lockout.as_str() {
                "daily" => Some(Lockout::daily()),
                "weekly" => Some(Lockout::weekly()),
                _ => None,
            },
            ..NewHunt::default()
        }
    }

    fn has_item_word(&self, key: &str) -> bool {
        format!(" {}", search_key(&self.item_name)).contains(&format!(" {key}"))
    }

    fn mentions(&self, key: &str) -> bool {
        [&self.item_name, &self.source_name, &self.zone].into_iter().any(|text| search_key(text).contains(key))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_of_the_file_is_read_whole() {
        assert_eq!(entries().len(), include_str!("../assets/catalogue.csv").lines().count() - 1);
        for entry in entries() {
            let hunt = entry.hunt();
            assert!(hunt.rule.is_some(), "{entry:?}");
            assert_eq!(hunt.npcs.len(), entry.npc_ids.split_whitespace().count(), "{entry:?}");
            assert_eq!(hunt.lockout.is_none(), entry.lockout == "none", "{entry:?}");
        }
    }

    #[test]
    fn ash_finds_the_ashes_before_razzashi() {
        let hunt = search("ash")[0].hunt();
        assert_eq!(hunt.item.as_deref(), Some("Ashes of Al'ar"));
        assert_eq!(
            (hunt.rule.unwrap().rate.get(), hunt.npcs, hunt.lockout),
            (0.01, vec![19622], Some(Lockout::weekly()))
        );
    }
}
