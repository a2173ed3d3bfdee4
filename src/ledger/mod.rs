//! A history and its state, kept in step. Knows no files and no clock.

mod current;
#[cfg(test)]
mod properties;
mod short;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use current::{Freshness, Ledger};
pub(crate) use short::ShortHistory;
