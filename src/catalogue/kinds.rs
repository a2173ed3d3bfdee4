//! Which kinds of item the player collects.

use serde::{Deserialize, Serialize};

use super::entry::{Kind, sources_of};
use crate::model::{Item, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Kinds {
    pub mounts: bool,
    pub pets: bool,
    pub toys: bool,
}

/// Nothing is hidden from a player who has not been asked.
impl Default for Kinds {
    fn default() -> Self {
        Self::ALL
    }
}

impl Kinds {
    pub(crate) const ALL: Self = Self { mounts: true, pets: true, toys: true };
    pub(crate) const MOUNTS: Self = Self { mounts: true, pets: false, toys: false };

    pub(crate) fn has(&self, kind: Kind) -> bool {
        match kind {
            Kind::Mount => self.mounts,
            Kind::Pet => self.pets,
            Kind::Toy => self.toys,
        }
    }

    /// With the kind of that item of the catalogue too.
    pub(crate) fn with_item(mut self, item_id: u32) -> Self {
        match sources_of(item_id).first().map(|entry| entry.kind) {
            Some(Kind::Mount) => self.mounts = true,
            Some(Kind::Pet) => self.pets = true,
            Some(Kind::Toy) => self.toys = true,
            None => {}
        }
        self
    }

    /// What setting up proposes: mounts, and whatever is hunted already.
    pub(crate) fn proposed(state: &State) -> Self {
        state.hunts().filter_map(|(_, item)| item.spec.catalogue_id).fold(Self::MOUNTS, Self::with_item)
    }

    /// A hunt that is not linked to the catalogue is always wanted.
    pub(crate) fn wants(&self, item: &Item) -> bool {
        let entry = item.spec.catalogue_id.and_then(|id| sources_of(id).first());
        entry.is_none_or(|entry| self.has(entry.kind))
    }
}
