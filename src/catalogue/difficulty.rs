//! The game's difficulties, and which of them share a lockout.

use std::sync::LazyLock;

use serde::Deserialize;

use super::data::{ids, rows, yes_or_no};
use crate::journal::{Difficulty, Lockout};
use crate::model::{Item, Target};

#[derive(Deserialize)]
pub(crate) struct Named {
    pub id: Difficulty,
    pub name: String,
    /// `raid`, `dungeon` or `other`.
    pub kind: String,
}

#[derive(Deserialize)]
pub(super) struct Raid {
    pub place: String,
    #[serde(deserialize_with = "yes_or_no")]
    pub per_difficulty: bool,
    #[serde(deserialize_with = "ids")]
    pub difficulties: Vec<Difficulty>,
}

/// The Classic clients' own ids, each with the id that the catalogue has for that difficulty.
const CLASSIC_IDS: [(u16, u16); 6] = [(173, 1), (174, 2), (175, 3), (176, 4), (193, 5), (194, 6)];

/// The difficulty that an id in a log of any edition means.
pub(crate) fn logged(id: u16) -> Option<Difficulty> {
    let usual: u16 = CLASSIC_IDS.iter().find(|(classic, _)| *classic == id).map_or(id, |(_, usual)| *usual);
    Difficulty::new(usual)
}

/// All but id 0, the open world, which is no difficulty.
pub(crate) fn all() -> &'static [Named] {
    static ALL: LazyLock<Vec<Named>> = LazyLock::new(|| rows(include_str!("../../assets/catalogue/difficulties.csv")));
    &ALL
}

/// Those to choose from. No kill from a log has a Classic id.
pub(crate) fn offered() -> impl Iterator<Item = &'static Named> {
    all().iter().filter(|named| CLASSIC_IDS.iter().all(|(classic, _)| Difficulty::new(*classic) != Some(named.id)))
}

pub(super) fn raids() -> &'static [Raid] {
    static RAIDS: LazyLock<Vec<Raid>> = LazyLock::new(|| rows(include_str!("../../assets/catalogue/raids.csv")));
    &RAIDS
}

/// `Mythic`
pub(crate) fn name(id: Difficulty) -> String {
    all().iter().find(|named| named.id == id).map_or_else(|| format!("difficulty {id}"), |named| named.name.clone())
}

/// `Heroic or Mythic`
pub(crate) fn names(ids: &[Difficulty]) -> String {
    ids.iter().copied().map(name).collect::<Vec<String>>().join(" or ")
}

/// Why a kill on that difficulty was no attempt, for each wanted item that can't drop on it.
pub(crate) fn no_attempt(target: &Target, difficulty: Difficulty) -> impl Iterator<Item = String> {
    let missed = target.wanted_items().filter(move |item| !item.spec.drops_on(Some(difficulty)));
    missed.map(move |item| no_attempt_for(target, item, difficulty))
}

pub(super) fn no_attempt_for(target: &Target, item: &Item, difficulty: Difficulty) -> String {
    let (kill, only) = (name(difficulty), names(&item.spec.difficulties));
    let is_shared =
        |lockout: &Lockout| item.spec.difficulties.iter().any(|own| lockout.joins(Some(*own), Some(difficulty)));
    let lock =
        if target.spec.lockout.as_ref().is_some_and(is_shared) { " It still counts for the lockout." } else { "" };
    format!("The kill on {kill} was no attempt for {}, which drops only on {only}.{lock}", item.name())
}
