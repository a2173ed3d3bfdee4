//! What one cell holds. In a text file it is always text; a workbook knows more.

use std::fmt;

use chrono::NaiveDateTime;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    /// With no padding. Empty for an empty cell.
    Text(String),
    Number(f64),
    /// A number that is shown as a percentage or a fraction: 0.015 for 1.5%.
    Share(f64),
    Date(NaiveDateTime),
    /// A duration or a time of day, in milliseconds.
    Clock(u64),
    /// Why a formula has no result.
    Broken(String),
}

impl Value {
    pub(super) const EMPTY: Self = Self::Text(String::new());

    /// Without the padding, visible or not, that comes with pasted text.
    pub(super) fn text(cell: &str) -> Self {
        let is_padding = |letter: char| letter.is_whitespace() || matches!(letter, '\0' | '\u{feff}' | '\u{200b}');
        Self::Text(cell.trim_matches(is_padding).to_owned())
    }

    pub(super) fn into_text(self) -> String {
        match self {
            Self::Text(text) => text,
            other => other.to_string(),
        }
    }
}

/// In the spellings that the readers of text cells know.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(text) | Self::Broken(text) => out.write_str(text),
            Self::Number(number) => write!(out, "{number}"),
            Self::Share(share) => write!(out, "{}%", (share * 100.0) as f32),
            Self::Date(date) => write!(out, "{date}"),
            Self::Clock(millis) => {
                let seconds = millis / 1000;
                write!(out, "{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
            }
        }
    }
}
