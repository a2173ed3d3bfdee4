//! Why a file, or a part of it, can't be imported.

use std::io;

use super::meaning::Columns;
use crate::text::format;

pub(super) const MAX_LINE_BYTES: usize = 1 << 20;
const MOST_ROWS_NOTED: usize = 5;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ImportError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}")]
    Whole(String),
    #[error("line {line}: {cause}")]
    Line { line: u64, cause: String },
    /// The player can settle this with [`Options::dates`](super::Options::dates).
    #[error("row {row}: the date in \"{text}\" could have the day or the month first")]
    DateOrder { row: u64, text: String },
    /// The player can settle this with [`Options::target`](super::Options::target).
    #[error("it is a drop table, and does not say what drops these items")]
    NoTarget,
    /// The player can settle this with [`Options::columns`](super::Options::columns).
    #[error("{cause}")]
    Columns { cause: String, columns: Box<Columns> },
}

impl ImportError {
    pub(super) fn whole(cause: impl ToString) -> Self {
        Self::Whole(cause.to_string())
    }

    pub(super) fn at(line: u64, cause: impl ToString) -> Self {
        Self::Line { line, cause: cause.to_string() }
    }

    pub(super) fn long_line(line: u64) -> Self {
        Self::at(line, "it is longer than the limit of 1 MB")
    }

    pub(super) fn too_many(things: &str, limit: usize) -> Self {
        Self::whole(format!("it has more than the limit of {} {things}", format::count(limit as u64)))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Remarks {
    /// The first 1,000 of `skipped_count`.
    pub skipped: Vec<Skipped>,
    pub skipped_count: u64,
    pub notes: Vec<String>,
    /// Of a workbook: those that hold a table too, and were not read.
    pub other_sheets: Vec<String>,
    /// Of a combat log that names none: only the date of its file tells it.
    pub guessed_year: Option<i32>,
    pub columns: Option<Columns>,
    /// Of a log whose kill count starts again: the kills before it last did.
    pub earlier_kills: u64,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Skipped {
    pub place: String,
    pub reason: String,
}

impl Remarks {
    /// Takes notes on single rows, of which only the first few are shown.
    pub(super) fn note_rows(&mut self, notes: Vec<String>) {
        let unlisted: u64 = notes.len().saturating_sub(MOST_ROWS_NOTED) as u64;
        self.notes.extend(notes.into_iter().take(MOST_ROWS_NOTED));
        if unlisted > 0 {
            self.notes.push(format!("And {} like these.", format::counted(unlisted, "more cell")));
        }
    }

    pub(super) fn skip(&mut self, place: impl ToString, reason: impl ToString) {
        self.skipped_count += 1;
        if self.skipped.len() < 1000 {
            self.skipped.push(Skipped { place: place.to_string(), reason: reason.to_string() });
        }
    }
}

/// Short enough to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    text.char_indices().nth(60).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
