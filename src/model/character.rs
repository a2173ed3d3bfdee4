//! The player's characters.

use sha2::{Digest, Sha256};

use crate::journal::{CharacterSpec, Faction, Id, ItemSpec, Lockout, Region, TargetSpec, loose_key, name_key};
use crate::time::Time;

impl CharacterSpec {
    /// They have one name, and no two realms to tell them apart.
    pub(crate) fn may_be(&self, other: &Self) -> bool {
        let without_realm = |spec: &Self| Self { realm: None, ..spec.clone() };
        self.is_namesake_of(other)
            || self.realm.is_some() != other.realm.is_some()
                && without_realm(self).is_namesake_of(&without_realm(other))
    }

    pub(crate) fn is_namesake_of(&self, other: &Self) -> bool {
        let key = |spec: &Self| (name_key(&spec.name), spec.realm.as_deref().map(realm_key));
        !self.deleted && !other.deleted && key(self) == key(other)
    }
}

/// A character to add, or what more is known of one. With no region it gets that of the others.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct NewCharacter {
    pub name: String,
    pub realm: Option<String>,
    pub class: Option<String>,
    pub region: Option<Region>,
    pub faction: Option<Faction>,
    pub level: Option<u8>,
    /// As a save tells it. It is not stored.
    pub last_played: Option<Time>,
}

impl NewCharacter {
    /// The id that it gets when it is added. A log's kills carry that id beforehand, and so become its
    /// own then. Stored in the journal, so it must never change.
    pub(crate) fn future_id(&self) -> Id {
        let Identity { name, realm } = Identity::new(&self.name, self.realm.as_deref());
        Id::from_digest(&Sha256::digest(format!("{name}-{}", realm.unwrap_or_default())))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Character {
    pub spec: CharacterSpec,
    /// More than one where two PCs each added this name.
    pub ids: Vec<Id>,
    pub(super) label: String,
}

impl Character {
    pub(crate) fn id(&self) -> Id {
        self.spec.id
    }

    /// Its name, with its realm where another character has that name too.
    pub(crate) fn label(&self) -> &str {
        &self.label
    }

    pub(crate) fn has_id(&self, id: Id) -> bool {
        self.ids.contains(&id)
    }

    /// A level that is not known bars nothing.
    pub(crate) fn can_enter(&self, target: &TargetSpec) -> bool {
        self.spec.level.zip(target.level).is_none_or(|(own, needed)| own >= needed)
    }

    pub(crate) fn can_loot(&self, item: &ItemSpec) -> bool {
        self.fits(item.faction, item.class.as_deref())
    }

    /// A faction or a class that is not known bars nothing.
    pub(crate) fn fits(&self, faction: Option<Faction>, class: Option<&str>) -> bool {
        self.spec.faction.zip(faction).is_none_or(|(own, needed)| own == needed)
            && self.spec.class.as_deref().zip(class).is_none_or(|(own, needed)| own.eq_ignore_ascii_case(needed))
    }

    pub(super) fn identity(&self) -> Identity {
        Identity::new(&self.spec.name, self.spec.realm.as_deref())
    }
}

/// A name and a realm, however they were spelled: `Main-FarRealm` is `Main - Far Realm`.
#[derive(PartialEq)]
pub(super) struct Identity {
    name: String,
    realm: Option<String>,
}

impl Identity {
    pub(super) fn new(name: &str, realm: Option<&str>) -> Self {
        let (name, realm) = match (realm, name.split_once('-')) {
            (None, Some((name, realm))) => (name, Some(realm)),
            _ => (name, realm),
        };
        Self { name: loose_key(name), realm: realm.map(realm_key) }
    }

    /// A missing realm fits any.
    pub(super) fn fits(&self, other: &Self) -> bool {
        self.name == other.name && (self.realm.is_none() || other.realm.is_none() || self.realm == other.realm)
    }
}

/// The combat log leaves out a realm's spaces and hyphens.
fn realm_key(realm: &str) -> String {
    name_key(realm).replace(|letter: char| !letter.is_alphanumeric(), "")
}

impl Lockout {
    pub(crate) fn includes(&self, character: &Character) -> bool {
        !character.ids.iter().any(|id| self.excluded.contains(id))
    }

    pub(crate) fn set_included(&mut self, character: &Character, is_included: bool) {
        self.excluded.retain(|id| !character.ids.contains(id));
        if !is_included {
            self.excluded.push(character.spec.id);
        }
    }
}
