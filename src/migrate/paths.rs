//! An old reading names its source by the file's path, which can hold the player's user and account names.

use std::borrow::Cow;
use std::path::PathBuf;

use super::shapes::OldEvent;
use crate::journal::{Event, Id, Transaction, name_key};

/// Between a file's name and its counter's id, in a source whose path has been taken out.
const HIDDEN: &str = " #";

/// The id of the counter that a name or an old path stands for, and the name to show for it.
pub(crate) fn counter_id(source: &str) -> (Id, &str) {
    if let Some((name, digits)) = source.rsplit_once(HIDDEN)
        && let (16, Ok(bits)) = (digits.len(), u64::from_str_radix(digits, 16))
    {
        return (Id::from_bits(bits), name);
    }
    let name = source.rsplit(['/', '\\']).find(|name| !name.is_empty()).unwrap_or(source);
    (Id::of(&["counter", &name_key(source)]), name)
}

/// The action as an export may hold it. It replays to the same figures.
pub(crate) fn without_paths(action: &Transaction) -> Cow<'_, Transaction> {
    let mut action = Cow::Borrowed(action);
    for index in 0..action.events.len() {
        if let Some(mut old) = OldEvent::inside(&action.events[index])
            && let Some(source) = source_in(&mut old).filter(|source| source.contains(['/', '\\']))
        {
            let (id, name) = counter_id(source);
            *source = format!("{name}{HIDDEN}{id}");
            action.to_mut().events[index] = Event::from(&old);
        }
    }
    action
}

/// The game's saves that these actions imported.
pub(crate) fn counter_files<'a>(actions: impl Iterator<Item = &'a Transaction>) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = Vec::new();
    for mut old in actions.flat_map(|action| &action.events).filter_map(OldEvent::inside) {
        let path = source_in(&mut old).filter(|source| source.ends_with(".lua")).map(|source| PathBuf::from(&*source));
        crate::journal::add_missing(&mut files, path.filter(|path| path.is_absolute()));
    }
    files
}

fn source_in(old: &mut OldEvent) -> Option<&mut String> {
    match old {
        OldEvent::Reading(reading) => Some(&mut reading.source),
        OldEvent::Replace { with, .. } => source_in(with),
        _ => None,
    }
}
