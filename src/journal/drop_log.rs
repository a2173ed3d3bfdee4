//! What one copy of a table of running totals says of one hunt. Each character has a count of its own.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Refusal;
use super::limits::{check_count, is_default};
use crate::time::Time;

/// By the key of a character's name, which is empty if the rows name none.
pub(crate) type ByCharacter<T> = BTreeMap<String, T>;

/// The characters of each group have one count between them, which goes by the first one's name.
pub(crate) type NameGroups = Vec<Vec<String>>;

pub(crate) fn name_of_count(character: &str, shared: &NameGroups) -> String {
    let group = shared.iter().find(|group| group.iter().any(|name| name == character));
    group.map_or(character, |group| &group[0]).to_owned()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct DropLog {
    pub counts: ByCharacter<CountRange>,
    /// Oldest first.
    #[serde(skip_serializing_if = "is_default")]
    pub drops: Vec<DropRow>,
    /// The earlier drops that have moved or were a mistake, each by its character and count.
    #[serde(skip_serializing_if = "is_default")]
    pub gone: Vec<(String, u64)>,
    /// A character's name in the earlier copies, and in this one.
    #[serde(skip_serializing_if = "is_default")]
    pub renamed: Vec<[String; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    pub slips: Vec<Slip>,
}

/// A character's lowest and highest count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct CountRange {
    pub first: u64,
    pub last: u64,
    /// The end of the highest row's day or minute.
    #[serde(default, skip_serializing_if = "is_default")]
    pub until: Option<Time>,
}

/// A row on which the hunt's item dropped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct DropRow {
    #[serde(default, skip_serializing_if = "is_default")]
    pub character: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub until: Option<Time>,
    /// The same for its character's row before it. A row can be written days after its drop, but not before it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub previous: Option<Time>,
    /// The count of each character that has a row up to here.
    pub counts: ByCharacter<u64>,
}

/// What a corrected table says that the copy of this time should have had.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Slip {
    pub at: Time,
    #[serde(default, skip_serializing_if = "is_default")]
    pub character: String,
    pub kills: u64,
    /// That copy then holds up to this time.
    pub until: Time,
}

impl DropLog {
    /// With one name for each count.
    pub(crate) fn with_shared_counts(&self, shared: &NameGroups) -> Self {
        let mut log = Self { counts: ByCharacter::new(), ..self.clone() };
        for (character, range) in &self.counts {
            let own: &mut CountRange = log.counts.entry(name_of_count(character, shared)).or_insert(*range);
            *own =
                CountRange { first: own.first.min(range.first), ..if range.last > own.last { *range } else { *own } };
        }
        for row in &mut log.drops {
            let kills: u64 = row.kills();
            for (character, count) in std::mem::take(&mut row.counts) {
                let own: &mut u64 = row.counts.entry(name_of_count(&character, shared)).or_default();
                *own = count.max(*own);
            }
            row.character = name_of_count(&row.character, shared);
            row.counts.insert(row.character.clone(), kills);
        }
        let (gone, slips) = (log.gone.iter_mut().map(|(name, _)| name), log.slips.iter_mut());
        for name in gone.chain(slips.map(|slip| &mut slip.character)).chain(log.renamed.iter_mut().flatten()) {
            *name = name_of_count(name, shared);
        }
        log
    }

    pub(super) fn check(&self) -> Result<(), Refusal> {
        self.counts.values().try_for_each(|range| check_count(range.first.max(range.last)))?;
        self.drops.iter().flat_map(|row| row.counts.values()).try_for_each(|count| check_count(*count))
    }
}

impl DropRow {
    /// Its own character's count.
    pub(crate) fn kills(&self) -> u64 {
        self.counts.get(&self.character).copied().unwrap_or(0)
    }

    /// What tells it from the hunt's other drops.
    pub(crate) fn key(&self) -> (String, u64) {
        (self.character.clone(), self.kills())
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.character == other.character && self.kills() == other.kills()
    }
}
