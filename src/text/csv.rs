//! A table as CSV.

use std::borrow::Cow;
use std::io::{self, Write};

use super::table::{Cell, Table, guarded};
use crate::time::local;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Separator {
    #[default]
    Comma,
    /// With decimal commas, as the spreadsheets that expect semicolons have them.
    Semicolon,
    Tab,
}

impl Table {
    /// With commas. For a file, write the byte-order mark first.
    pub(crate) fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_separated(Separator::Comma, out)
    }

    pub(crate) fn write_separated(&self, separator: Separator, out: &mut dyn Write) -> io::Result<()> {
        let between = match separator {
            Separator::Comma => ",",
            Separator::Semicolon => ";",
            Separator::Tab => "\t",
        };
        let header: Vec<Cell> = self.columns.iter().map(|column| Cell::text(column)).collect();
        for row in std::iter::once(&header).chain(&self.rows) {
            let cells: Vec<Cow<str>> = row.iter().map(|cell| quoted(text(cell, separator))).collect();
            out.write_all((cells.join(between) + "\n").as_bytes())?;
        }
        Ok(())
    }
}

fn text(cell: &Cell, separator: Separator) -> Cow<'_, str> {
    let number = |number: f64| {
        let digits = if number != 0.0 && number.abs() < 1e-15 { format!("{number:e}") } else { number.to_string() };
        if separator == Separator::Semicolon { digits.replace('.', ",") } else { digits }
    };
    match cell {
        Cell::Unknown | Cell::Offset(None) => "".into(),
        Cell::Text(text) => guarded(text).into(),
        Cell::Count(count) => count.to_string().into(),
        Cell::Number(value) | Cell::Chance(value) => number(*value).into(),
        Cell::Duration(millis) => number(*millis as f64 / 1e3).into(),
        Cell::Date(date) => date.to_string().into(),
        Cell::Time(time) => local::exact(*time).into(),
        Cell::Offset(Some(time)) => local::offset(*time).into(),
    }
}

/// Any separator counts, not only the one in use, which is all that the csv crate would quote: a spreadsheet that
/// expects semicolons would split `a;=1+1` and run its second half.
fn quoted(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.contains([',', ';', '\t', '"', '\n', '\r']) {
        format!("\"{}\"", text.replace('"', "\"\"")).into()
    } else {
        text
    }
}
