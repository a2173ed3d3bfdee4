//! A drop rate, and the ways that people write one.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::number::{parse_amount, parse_decimal};

/// A probability from 1 in a trillion to 1.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Rate(f64);

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum RateError {
    #[error("the rate is empty: write it as 1/100, 1 in 100 or 1%")]
    Empty,
    #[error("\"{typed}\" alone is ambiguous as a rate: write {spellings}")]
    Bare { typed: String, spellings: String },
    #[error("\"{0}\" is not a rate: write it as 1/100, 1 in 100 or 1%")]
    Unreadable(String),
    #[error("a rate must be at least 1 in 1,000,000,000,000")]
    TooSmall,
    #[error("a rate can't be above 100%")]
    TooLarge,
    #[error("a rate can't be \"in 0\": the second number must be above zero")]
    InZero,
}

impl Rate {
    const SMALLEST: f64 = 1e-12;

    pub(crate) fn get(self) -> f64 {
        self.0
    }

    /// Like `parse`, but the word `unknown` gives `None`.
    pub(crate) fn parse_or_unknown(text: &str) -> Result<Option<Self>, RateError> {
        match text.trim().to_lowercase().as_str() {
            "unknown" | "?" => Ok(None),
            _ => text.parse().map(Some),
        }
    }
}

impl TryFrom<f64> for Rate {
    type Error = RateError;

    fn try_from(probability: f64) -> Result<Self, RateError> {
        if probability > 1.0 {
            Err(RateError::TooLarge)
        } else if probability >= Self::SMALLEST {
            Ok(Self(probability))
        } else {
            Err(RateError::TooSmall)
        }
    }
}

impl FromStr for Rate {
    type Err = RateError;

    fn from_str(typed: &str) -> Result<Self, RateError> {
        let typed = typed.trim();
        let lowered = typed.to_lowercase();
        let text = lowered.trim_start_matches(['~', '≈']);
        let unreadable = || RateError::Unreadable(typed.to_owned());
        if typed.is_empty() {
            return Err(RateError::Empty);
        }
        if let Some(percent) = text.strip_suffix(['%', '％']) {
            return parse_decimal(percent, -2).ok_or_else(unreadable)?.try_into();
        }
        let mut separators = ["/", ":", "out of", "in"].iter();
        if let Some((drops, kills)) = separators.find_map(|separator| text.split_once(separator)) {
            let (drops, kills) = parse_amount(drops).zip(parse_amount(kills)).ok_or_else(unreadable)?;
            return if kills == 0.0 { Err(RateError::InZero) } else { (drops / kills).try_into() };
        }
        let number = parse_amount(text).ok_or_else(unreadable)?;
        Err(RateError::Bare { typed: typed.to_owned(), spellings: spellings(typed, number) })
    }
}

fn spellings(typed: &str, number: f64) -> String {
    if number > 100.0 {
        format!("1/{typed} or \"1 in {typed}\"")
    } else if number >= 1.0 {
        format!("1/{typed} or {typed}%")
    } else if let Some(percent) = parse_decimal(typed, 2).filter(|percent| *percent > 0.0) {
        format!("{typed}% or {percent}%")
    } else {
        "it as 1/100, 1 in 100 or 1%".to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_float() {
        for text in [
            "1/10000",
            "1/10,000",
            "1/10.000",
            "1/10 000",
            "1 in 10k",
            "1 IN 10K",
            "1:10000",
            "0.01%",
            "0,01 %",
            ".01%",
            "~1 out of 10\u{a0}000",
            "100/1m",
            "1/1e4",
        ] {
            assert_eq!(text.parse(), Ok(Rate(0.0001)), "{text}");
        }
    }

    #[test]
    fn decimals_are_told_from_groups() {
        for (text, rate) in [
            ("3/128", 0.0234375),
            ("1/25.6", 0.0390625),
            ("1/25,6", 0.0390625),
            ("1 in 2.5k", 0.0004),
            ("1/1,562.5", 0.00064),
            ("1.500%", 0.015),
            ("0.125/1", 0.125),
            ("100%", 1.0),
        ] {
            assert_eq!(text.parse(), Ok(Rate(rate)), "{text}");
        }
    }

    #[test]
    fn a_bare_number_gets_both_readings() {
        let message = |text: &str| text.parse::<Rate>().unwrap_err().to_string();
        assert!(message("0.5").ends_with("0.5% or 50%"));
        assert!(message("100").ends_with("1/100 or 100%"));
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "0%", "150%", "1/0", "0/0", "NaN%", "inf%", "-1%", "1/2/3", "1/1,00,0", "1/1e13", "2/1"] {
            assert!(text.parse::<Rate>().is_err(), "{text}");
        }
    }
}
