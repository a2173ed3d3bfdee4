//! Which of the catalogue's items a player hunts or owns, and the commands that change that.

use rustc_hash::FxHashMap;

use super::entry::{Entry, sources_of};
use super::search::item_named;
use crate::commands::Command;
use crate::model::{Item, State, Target};
use crate::text::format;

/// The player's hunts by the catalogue's item: those that are linked, and those that only have its name.
pub(crate) struct Hunts<'a> {
    state: &'a State,
    by_item: FxHashMap<u32, Vec<(&'a Target, &'a Item)>>,
}

impl<'a> Hunts<'a> {
    pub(crate) fn new(state: &'a State) -> Self {
        let mut by_item: FxHashMap<u32, Vec<(&Target, &Item)>> = FxHashMap::default();
        for target in state.targets() {
            for (item, id) in target.items.iter().filter_map(|item| Some((item, Self::item_id(item)?))) {
                by_item.entry(id).or_default().push((target, item));
            }
        }
        Self { state, by_item }
    }

    /// `None` for the player's own item.
    pub(crate) fn item_id(item: &Item) -> Option<u32> {
        item.spec.catalogue_id.or_else(|| Some(item_named(item.name())?[0].item_id))
    }

    pub(crate) fn of(&self, item_id: u32) -> &[(&'a Target, &'a Item)] {
        self.by_item.get(&item_id).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn is_owned(&self, item_id: u32) -> bool {
        self.state.is_owned(item_id) || self.of(item_id).iter().any(|(_, item)| item.spec.collected)
    }
}

/// Starts a hunt for each item that has none yet.
pub(crate) fn track(state: &State, item_ids: &[u32]) -> Command {
    let hunts = Hunts::new(state);
    let untracked = item_ids.iter().filter(|id| hunts.of(**id).is_empty());
    Command::AddAll(untracked.flat_map(|id| sources_of(*id)).map(Entry::hunt).collect())
}

pub(crate) fn own(state: &State, item_ids: &[u32], is_owned: bool) -> Command {
    let what = match item_ids {
        [only] if let Some(entry) = sources_of(*only).first() => entry.item_name.clone(),
        several => format::counted(several.len() as u64, "item"),
    };
    let all = Hunts::new(state);
    let hunts = item_ids.iter().flat_map(|id| all.of(*id)).map(|(target, item)| (target.id(), item.id())).collect();
    Command::Own { what, catalogue_ids: item_ids.to_vec(), hunts, is_owned }
}
