//! Finding items by what players type.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::entry::{Entry, entries, items, sources_of};
use crate::journal::loose_key;

/// "alar" and "Al’ar" both find "Al'ar".
fn search_key(text: &str) -> String {
    loose_key(text).replace('\'', "")
}

/// The item's name, and the mount's own.
fn names(entry: &Entry) -> String {
    format!("{} {}", entry.item_name, entry.mount_name.as_deref().unwrap_or_default())
}

/// The entries that have every typed word in their item, its mount, its Rarity key, its source or its place.
/// Those with an item word that starts so come first. No words find all.
pub(crate) fn search(typed: &str) -> Vec<&'static Entry> {
    static TEXTS: LazyLock<Vec<[String; 2]>> = LazyLock::new(|| {
        let all =
            |entry: &Entry| format!("{} {} {} {}", names(entry), entry.rarity_key, entry.source_name, entry.place);
        entries()
            .iter()
            .map(|entry| [format!(" {}", search_key(&names(entry))), format!(" {}", search_key(&all(entry)))])
            .collect()
    });
    let typed = format!(" {}", search_key(typed));
    let has_words = |text: &str| typed.split_whitespace().all(|word| text.contains(word));
    let mut found: Vec<(&Entry, &[String; 2])> =
        entries().iter().zip(&*TEXTS).filter(|(_, [_, all])| has_words(all)).collect();
    found.sort_by_cached_key(|(_, [item, all])| (!item.contains(&typed), !all.contains(&typed)));
    found.into_iter().map(|(entry, _)| entry).collect()
}

/// The sources of the item with that very name, Rarity key, short name or mount's name.
pub(crate) fn item_named(name: &str) -> Option<&'static [Entry]> {
    static NAMES: LazyLock<FxHashMap<String, &'static [Entry]>> = LazyLock::new(|| {
        // Where two items answer to one text, the later of these holds.
        let names: [fn(&Entry) -> &str; 4] = [
            |entry| entry.mount_name.as_deref().unwrap_or(&entry.item_name),
            Entry::short_name,
            |entry| &entry.rarity_key,
            |entry| &entry.item_name,
        ];
        names
            .into_iter()
            .flat_map(|name| items().map(move |sources| (search_key(name(&sources[0])), sources)))
            .collect()
    });
    NAMES.get(&search_key(name)).copied()
}

/// An item that a typed name may mean.
pub(crate) struct Found {
    /// Those that the name allows.
    pub sources: &'static [Entry],
    /// False where the text is only a part of a name, which makes no name for a target.
    pub is_whole_name: bool,
}

/// The items of that name or source, else those with a word that starts so, else any that [`search`] finds.
pub(crate) fn look_up(name: &str) -> Vec<Found> {
    let key = search_key(name);

    let found = |sources: &'static [Entry], is_whole_name: bool| Found { sources, is_whole_name };
    if let Some(sources) = item_named(name) {
        return vec![found(sources, true)];
    }
    let is_source =
        |entry: &&Entry| [&entry.source_name, &entry.target_name].into_iter().any(|source| search_key(source) == key);
    let of_source: Vec<Found> =
        entries().iter().filter(is_source).map(|entry| found(std::slice::from_ref(entry), true)).collect();
    if !of_source.is_empty() {
        return of_source;
    }
    let mut matches = search(name);
    if matches.first().is_some_and(|best| has_item_word(best, &key)) {
        matches.retain(|entry| has_item_word(entry, &key));
    }
    matches.dedup_by_key(|entry| entry.item_id);
    matches.into_iter().map(|entry| found(sources_of(entry.item_id), false)).collect()
}

fn has_item_word(entry: &Entry, key: &str) -> bool {
    format!(" {}", search_key(&names(entry))).contains(&format!(" {key}"))
}
