//! Flags' values, read as people type them.

use clap::Args;

use super::Failure;
use crate::odds::{DropRule, Ramp, Rate, parse_count, parse_decimal};

pub(super) fn count(text: &str) -> Result<u64, String> {
    parse_count(text).ok_or_else(|| "expected a whole number from 0 to 1,000,000,000,000,000".to_owned())
}

pub(super) fn small_count(text: &str) -> Result<u32, String> {
    let count = parse_count(text).and_then(|count| u32::try_from(count).ok());
    count.ok_or_else(|| "expected a whole number from 1 to 1,000,000,000".to_owned())
}

pub(super) fn above_zero(text: &str) -> Result<f64, String> {
    parse_decimal(text, 0).filter(|number| *number > 0.0).ok_or_else(|| "expected a number above 0".to_owned())
}

/// The flags that turn a rate into a progressive one, or give it a pity.
#[derive(Args)]
pub(super) struct RuleFlags {
    /// What the rate rises by with each kill, as for quest items: 6%
    #[arg(long, value_name = "RATE")]
    step: Option<Rate>,
    /// The first kill that has the step added [default: 2]
    #[arg(long, value_name = "N", requires = "step", value_parser = count, allow_negative_numbers = true)]
    step_from: Option<u64>,
    /// The kill on which the drop is guaranteed
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    pity: Option<u64>,
}

impl RuleFlags {
    pub(super) fn are_given(&self) -> bool {
        self.step.is_some() || self.pity.is_some()
    }

    pub(super) fn rule(&self, rate: Rate) -> Result<DropRule, Failure> {
        let ramp = self.step.map(|step| Ramp { step, from: self.step_from.unwrap_or(Ramp::DEFAULT_FROM) });
        DropRule { rate, ramp, pity: self.pity }.checked().map_err(Failure::bad_input)
    }
}
