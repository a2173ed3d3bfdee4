//! What every stored value keeps to.

use super::Refusal;
use crate::odds::{DropRule, MAX_KILLS};

/// Keeps journal lines short: a field at its default is left out.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(crate) fn check_count(kills: u64) -> Result<(), Refusal> {
    Refusal::unless_within("a number of kills", kills, 0, MAX_KILLS)
}

pub(crate) fn check_run_minutes(minutes: u32) -> Result<(), Refusal> {
    Refusal::unless_within("a run's length in minutes", minutes, 1, 1440)
}

pub(crate) fn check_rule(rule: Option<DropRule>) -> Result<(), Refusal> {
    Ok(rule.map(DropRule::checked).transpose().map(drop)?)
}

/// About 30,000 years.
const MAX_FARM_MILLIS: u64 = 1_000_000_000_000_000;

pub(crate) fn check_farm_time(millis: u64) -> Result<(), Refusal> {
    Refusal::unless_within("a farm time in milliseconds", millis, 0, MAX_FARM_MILLIS)
}
