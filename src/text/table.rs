//! A table of typed values, and its JSON form for programs.

use std::io::{self, Write};

use chrono::NaiveDate;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::format;
use crate::time::Time;

/// Without it, Excel reads a CSV file in the system's code page and garbles accents.
pub(crate) const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cell {
    Unknown,
    /// May be the player's own, so it is never left for a spreadsheet to run.
    Text(String),
    Count(u64),
    Number(f64),
    /// From 0 to 1. A workbook shows it as a percentage.
    Chance(f64),
    /// In milliseconds. CSV and JSON give it in seconds.
    Duration(u64),
    Time(Time),
    /// A local day.
    Date(NaiveDate),
    /// The local zone's offset at that time. JSON, whose times are UTC, leaves it out.
    Offset(Option<Time>),
}

impl Cell {
    pub(crate) fn text(text: &str) -> Self {
        Self::Text(text.to_owned())
    }

    pub(crate) fn seconds(millis: i64) -> Self {
        Self::Duration(millis.unsigned_abs())
    }
}

/// A spreadsheet that expects another separator ignores the quotes, and starts a new cell after any of these.
const CELL_BREAKS: [char; 5] = [',', ';', '\t', '\n', '\r'];

/// Whether text gets a leading `'`: if a spreadsheet would run it, or if it looks guarded already.
/// So taking one `'` off such text always gives the original.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches(['\'', '"']).starts_with(['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'])
}

/// With a `'` wherever a spreadsheet could begin a formula.
pub(super) fn guarded(text: &str) -> String {
    let mut safe: String = String::with_capacity(text.len());
    for piece in text.split_inclusive(CELL_BREAKS) {
        if needs_guard(piece) {
            safe.push('\'');
        }
        safe.push_str(piece);
    }
    safe
}

/// The text that [`guarded`] was given.
pub(crate) fn unguarded(text: &str) -> String {
    let mut original: String = String::with_capacity(text.len());
    for piece in text.split_inclusive(CELL_BREAKS) {
        original.push_str(piece.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(piece));
    }
    original
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Unknown | Self::Offset(_) => serializer.serialize_none(),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Count(count) => serializer.serialize_u64(*count),
            Self::Number(number) | Self::Chance(number) => serializer.serialize_f64(*number),
            // Whole where it can be, so that `240` is not written as `240.0`.
            Self::Duration(millis) if millis % 1000 == 0 => serializer.serialize_u64(millis / 1000),
            Self::Duration(millis) => serializer.serialize_f64(*millis as f64 / 1e3),
            Self::Date(date) => serializer.collect_str(date),
            Self::Time(time) => serializer.serialize_str(&time.rfc3339()),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Table {
    pub(super) columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    pub(crate) fn new(columns: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        Self { columns: columns.iter().map(|&column| column.to_owned()).collect(), rows: rows.into_iter().collect() }
    }

    /// For a terminal, which would act on the control characters in a name.
    pub(crate) fn remove_control_characters(&mut self) {
        for cell in self.rows.iter_mut().flatten() {
            if let Cell::Text(text) = cell {
                *text = format::one_line(text);
            }
        }
    }

    /// An array of objects.
    pub(crate) fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let rows = self.rows.iter().map(|cells| JsonRow { columns: &self.columns, cells });
        serde_json::Serializer::pretty(&mut *out).collect_seq(rows)?;
        writeln!(out)
    }
}

struct JsonRow<'a> {
    columns: &'a [String],
    cells: &'a [Cell],
}

impl Serialize for JsonRow<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        for (column, cell) in self.columns.iter().zip(self.cells).filter(|(_, cell)| !matches!(cell, Cell::Offset(_))) {
            object.serialize_entry(column, cell)?;
        }
        object.end()
    }
}
