//! Loot tables: weighted items, and five ways to treat a pick that repeats the last one.

mod alias;
mod chain;
mod roll;
mod shuffle;

use serde::{Deserialize, Serialize};

use super::{Cancelled, Progress};
use crate::odds::{parse_count, parse_decimal};
use chain::Chain;
pub(crate) use roll::Rolled;

pub(crate) const MAX_ITEMS: usize = 1000;
pub(crate) const MAX_PICKS: u64 = 1_000_000_000;
pub(crate) const MAX_LISTED_PICKS: u64 = 10_000_000;
pub(crate) const MAX_PASSES: u8 = 5;
pub(crate) const DEFAULT_PASSES: u8 = 3;
/// Older picks are forgotten.
pub(crate) const MAX_HISTORY: usize = 1000;

/// An item's place in its table, from 0.
pub(crate) type Pick = u16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LootTable {
    pub items: Vec<LootItem>,
    pub prevention: Prevention,
    /// Of `Prevention::Shuffle`.
    pub passes: u8,
    /// Oldest first.
    pub history: Vec<Pick>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LootItem {
    pub name: String,
    pub weight: f64,
    pub enabled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Prevention {
    None,
    Spread,
    Repick,
    Shuffle,
    Balanced,
}

impl Prevention {
    pub(crate) const ALL: [Self; 5] = [Self::None, Self::Spread, Self::Repick, Self::Shuffle, Self::Balanced];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Spread => "spread",
            Self::Repick => "repick",
            Self::Shuffle => "shuffle",
            Self::Balanced => "balanced",
        }
    }

    pub(crate) fn explanation(self) -> &'static str {
        match self {
            Self::None => "A repeat stands. No bias.",
            Self::Spread => "A repeat becomes the nearest enabled item in the list. The bias can be large.",
            Self::Repick => "A repeat is picked again until it differs. Favours rare items.",
            Self::Shuffle => "Repeats are swapped elsewhere in the batch. No bias, but some repeats stay.",
            Self::Balanced => "A repeat is picked again, from weights that keep the designed shares.",
        }
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum TableError {
    #[error("a table can have at most 1,000 items")]
    TooManyItems,
    #[error("the weight of item {0} must be 0, or from 0.000000000001 to 1,000,000,000,000,000")]
    Weight(usize),
    #[error("there is nothing to pick: enable an item with a weight above 0")]
    NothingEnabled,
    #[error(
        "item {0} outweighs all the others together, but without repeats it can take at most every second \
         pick: lower its weight, or use another method than balanced"
    )]
    Outweighs(usize),
    #[error("the number of shuffle passes must be from 1 to 5")]
    Passes,
    #[error("the history has a pick that is not one of the items")]
    History,
    #[error("the number of picks must be from 1 to 1,000,000,000")]
    Picks,
    #[error("at most 10,000,000 picks can be listed")]
    ListedPicks,
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// By item, adding up to 1.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shares {
    pub designed: Vec<f64>,
    /// What the table's way with repeats makes of them in the long run.
    pub expected: Vec<f64>,
}

impl LootItem {
    pub(crate) fn new(name: &str, weight: f64) -> Self {
        Self { name: name.to_owned(), weight, enabled: true }
    }
}

impl LootTable {
    pub(crate) fn new(items: impl IntoIterator<Item = LootItem>) -> Self {
        Self {
            items: items.into_iter().collect(),
            prevention: Prevention::None,
            passes: DEFAULT_PASSES,
            history: Vec::new(),
        }
    }

    pub(crate) fn shares(&self) -> Result<Shares, TableError> {
        let designed = self.designed()?;
        let expected =
            Chain::new(&designed, self.prevention)?.map_or_else(|| designed.clone(), |chain| chain.long_run());
        Ok(Shares { designed, expected })
    }

    /// Picks on from the history, without adding to it.
    pub(crate) fn test_run(
        &self,
        picks: u64,
        seed: u64,
        list: bool,
        progress: &Progress,
    ) -> Result<Rolled, TableError> {
        if !(1..=MAX_PICKS).contains(&picks) {
            return Err(TableError::Picks);
        }
        if list && picks > MAX_LISTED_PICKS {
            return Err(TableError::ListedPicks);
        }
        let designed = self.designed()?;
        let batch = roll::Batch { designed: &designed, picks, seed, list, progress };
        Ok(match Chain::new(&designed, self.prevention)? {
            Some(chain) => batch.chained(&chain, self.history.last().copied())?,
            None if self.prevention == Prevention::Shuffle => batch.independent(self.passes)?,
            None => batch.independent(0)?,
        })
    }

    /// Adds a batch of picks to the history.
    pub(crate) fn roll(&mut self, picks: u64, seed: u64) -> Result<(), TableError> {
        let rolled = self.test_run(picks, seed, true, &Progress::default())?;
        self.history.extend(rolled.picks);
        self.history.drain(..self.history.len().saturating_sub(MAX_HISTORY));
        Ok(())
    }

    /// Takes the item's picks out of the history too.
    pub(crate) fn remove(&mut self, index: usize) {
        self.items.remove(index);
        self.history.retain(|pick| usize::from(*pick) != index);
        self.history.iter_mut().filter(|pick| usize::from(**pick) > index).for_each(|pick| *pick -= 1);
    }

    /// Whether every figure is within the limits. A table that passes may still have nothing to pick.
    pub(crate) fn check(&self) -> Result<(), TableError> {
        let is_weight = |weight: f64| weight == 0.0 || (1e-12..=1e15).contains(&weight);
        if self.items.len() > MAX_ITEMS {
            Err(TableError::TooManyItems)
        } else if let Some(index) = self.items.iter().position(|item| !is_weight(item.weight)) {
            Err(TableError::Weight(index + 1))
        } else if !(1..=MAX_PASSES).contains(&self.passes) {
            Err(TableError::Passes)
        } else if self.history.iter().any(|pick| usize::from(*pick) >= self.items.len()) {
            Err(TableError::History)
        } else {
            Ok(())
        }
    }

    fn designed(&self) -> Result<Vec<f64>, TableError> {
        self.check()?;
        let weights: Vec<f64> = self.items.iter().map(|item| if item.enabled { item.weight } else { 0.0 }).collect();
        if weights.iter().all(|weight| *weight == 0.0) {
            Err(TableError::NothingEnabled)
        } else {
            Ok(normalised(weights))
        }
    }
}

/// `2.5`, `2,5`, `1,000` or `30%`. A point is always the decimal mark.
pub(crate) fn parse_weight(text: &str) -> Option<f64> {
    let text = text.trim().trim_end_matches('%');
    let grouped = parse_count(text).filter(|_| !text.contains('.'));
    grouped.map(|weight| weight as f64).or_else(|| parse_decimal(text, 0))
}

fn normalised(mut weights: Vec<f64>) -> Vec<f64> {
    let total: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
    weights
}

#[cfg(test)]
mod tests;
