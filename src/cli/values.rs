//! Flags' values, read as people type them.

use std::str::FromStr;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Failure;
use super::failure::tell;
use crate::journal::Region;
use crate::odds::{DropRule, Ramp, Rate, RateError, TypedRate, parse_count, parse_decimal};

pub(super) fn rate(text: &str) -> Result<Rate, RateError> {
    text.parse().map(with_doubt_told)
}

pub(super) fn rate_or_unknown(text: &str) -> Result<Option<Rate>, Failure> {
    Ok(TypedRate::read(text, None).map_err(Failure::bad_input)?.map(with_doubt_told))
}

fn with_doubt_told(typed: TypedRate) -> Rate {
    if let Some(doubt) = &typed.doubt {
        tell("note", doubt);
    }
    typed.rate
}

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

pub(super) fn region() -> impl TypedValueParser<Value = Region> {
    PossibleValuesParser::new(["us", "eu", "kr", "tw", "cn"]).try_map(|name| Region::named(&name).ok_or("no region"))
}

/// A value, or the word `none`, which clears what was there.
#[derive(Clone, PartialEq)]
pub(super) struct OrNone<T>(pub Option<T>);

pub(super) fn or_none<T, E>(parse: fn(&str) -> Result<T, E>) -> impl Fn(&str) -> Result<OrNone<T>, E> + Clone {
    move |text| (!text.trim().eq_ignore_ascii_case("none")).then(|| parse(text)).transpose().map(OrNone)
}

impl<T: FromStr> FromStr for OrNone<T> {
    type Err = T::Err;

    fn from_str(text: &str) -> Result<Self, T::Err> {
        or_none(T::from_str)(text)
    }
}

impl<T> From<OrNone<T>> for Option<T> {
    fn from(value: OrNone<T>) -> Self {
        value.0
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct YesNo(bool);

impl FromStr for YesNo {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().to_lowercase().as_str() {
            "yes" | "on" | "true" => Ok(Self(true)),
            "no" | "off" | "false" => Ok(Self(false)),
            _ => Err("expected yes or no"),
        }
    }
}

impl From<YesNo> for bool {
    fn from(value: YesNo) -> Self {
        value.0
    }
}

/// An `edit` leaves alone whatever it has no flag for.
pub(super) fn set<T>(field: &mut T, flag: Option<impl Into<T>>) {
    if let Some(value) = flag {
        *field = value.into();
    }
}

/// A repeated flag gives the whole list.
pub(super) fn set_list<T: PartialEq>(list: &mut Vec<T>, flags: Vec<OrNone<T>>) {
    if !flags.is_empty() {
        list.clear();
    }
    for value in flags.into_iter().filter_map(|flag| flag.0) {
        if !list.contains(&value) {
            list.push(value);
        }
    }
}

/// The flags that turn a rate into a progressive one, or give it a pity.
#[derive(Args)]
pub(super) struct RuleFlags {
    /// What the rate rises by with each kill, as for quest items: 6%
    #[arg(long, value_name = "RATE", value_parser = rate)]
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
