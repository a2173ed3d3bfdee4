//! The game's facts: its mounts, pets and toys with their bosses, and its difficulties, holidays and classes.

mod class;
mod corrections;
mod data;
pub(crate) mod difficulty;
mod doubts;
mod entry;
mod game_ids;
mod holiday;
mod hunts;
mod kinds;
mod link;
mod lock_bits;
mod place;
mod search;

#[cfg(test)]
mod tests;

pub(crate) use class::Class;
pub(crate) use corrections::corrections;
pub(crate) use doubts::{Doubt, doubts, refused_kill};
pub(crate) use entry::{EDITION, Entry, Kind, SourceKind, entries, is_token_item, items, sources_of};
pub(crate) use game_ids::{encounters_by_map, lockout_quests};
pub(crate) use holiday::{Season, holiday_returns, returns, seasons_of};
pub(crate) use hunts::{Hunts, own, track};
pub(crate) use kinds::Kinds;
pub(crate) use link::{Linking, missing_sources, sources_named, unlink};
pub(crate) use lock_bits::dead_encounters;
pub(crate) use place::{Place, place, places};
pub(crate) use search::{Found, item_named, look_up, search};

pub(crate) const CREDIT: &str = "Catalogue rates are community estimates, from the Rarity addon (March 2026).";
