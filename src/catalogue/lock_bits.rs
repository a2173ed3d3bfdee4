//! Which bit of an instance's lockout stands for which boss. The bits are not in the bosses' order.

use std::sync::LazyLock;

use serde::Deserialize;

use super::data::rows;

#[derive(Deserialize)]
struct LockBit {
    encounter_id: u32,
    map_id: u32,
    bit: u32,
}

/// The encounters of an instance whose bits are set.
pub(crate) fn dead_encounters(map_id: u32, bits: u64) -> impl Iterator<Item = u32> {
    static ALL: LazyLock<Vec<LockBit>> =
        LazyLock::new(|| rows(include_str!("../../assets/catalogue/encounter-bits.csv")));
    ALL.iter().filter(move |row| row.map_id == map_id && bits >> row.bit & 1 == 1).map(|row| row.encounter_id)
}
