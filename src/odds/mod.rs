//! The probability of a drop. Imports nothing else of ours.

mod chance;
mod curve;
pub(crate) mod describe;
mod number;
mod observed;
mod plain;
mod rate;
mod rule;
mod set;
mod typed_rate;

pub(crate) use chance::{Chance, Luck};
pub(crate) use curve::Curve;
pub(crate) use number::{DecimalMark, parse_count, parse_decimal};
pub(crate) use observed::ObservedRate;
pub(crate) use rate::{Rate, RateError};
pub(crate) use rule::{DropRule, Ramp, RuleError};
pub(crate) use set::SetOdds;
pub(crate) use typed_rate::TypedRate;

/// The largest count of kills. Whole numbers up to here are exact as `f64` and in JSON.
pub(crate) const MAX_KILLS: u64 = 1_000_000_000_000_000;
