//! Tables as the sheets of an Excel workbook.

use std::io::{self, Write};

use chrono::SubsecRound;
use rust_xlsxwriter::{Color, Format, Workbook, Worksheet, XlsxError};

use super::table::{Cell, Table};
use crate::time::{DAY, local};

/// Excel's limit, less the header.
const ROWS_IN_A_SHEET: usize = 1_048_575;
/// In characters.
const WIDEST_COLUMN: usize = 50;

/// Each table gets a sheet of its name. One that is too long for Excel goes on in `Kills 2`, `Kills 3` and so on.
pub(crate) fn write(tables: &[(&str, Table)], out: &mut dyn Write) -> io::Result<()> {
    out.write_all(&workbook(tables, ROWS_IN_A_SHEET).map_err(io::Error::other)?)
}

fn workbook(tables: &[(&str, Table)], rows_in_a_sheet: usize) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    for (name, table) in tables {
        let mut parts = table.rows.chunks(rows_in_a_sheet);
        fill(workbook.add_worksheet().set_name(*name)?, &table.columns, parts.next().unwrap_or_default())?;
        for (number, rows) in (2..).zip(parts) {
            fill(workbook.add_worksheet().set_name(format!("{name} {number}"))?, &table.columns, rows)?;
        }
    }
    workbook.save_to_buffer()
}

fn fill(sheet: &mut Worksheet, titles: &[String], rows: &[Vec<Cell>]) -> Result<(), XlsxError> {
    let header = Format::new().set_bold().set_background_color(Color::RGB(0xEADFC8));
    let formats = Formats::new();
    for (column, title) in (0..).zip(titles) {
        sheet.write_string_with_format(0, column, title, &header)?;
        // The filter's button covers the end of the title.
        let mut widest = title.len() + 3;
        for (row, cell) in (1..).zip(rows.iter().map(|cells| &cells[usize::from(column)])) {
            formats.write(sheet, row, column, cell)?;
            widest = widest.max(width(cell));
        }
        sheet.set_column_width(column, (widest.min(WIDEST_COLUMN) + 2) as f64)?;
    }
    sheet.set_freeze_panes(1, 0)?.autofilter(0, 0, rows.len() as u32, titles.len() as u16 - 1).map(drop)
}

struct Formats {
    /// Keeps a name as text even when the player edits its cell.
    text: Format,
    count: Format,
    number: Format,
    duration: Format,
    time: Format,
    date: Format,
}

impl Formats {
    fn new() -> Self {
        let [text, count, number, duration, time, date] =
            ["@", "#,##0", "#,##0.0", "[h]:mm:ss", "yyyy-mm-dd hh:mm:ss", "yyyy-mm-dd"]
                .map(|code| Format::new().set_num_format(code));
        Self { text, count, number, duration, time, date }
    }

    fn write(&self, sheet: &mut Worksheet, row: u32, column: u16, cell: &Cell) -> Result<(), XlsxError> {
        match cell {
            Cell::Unknown | Cell::Offset(None) => return Ok(()),
            Cell::Text(text) => sheet.write_string_with_format(row, column, text, &self.text),
            Cell::Offset(Some(time)) => sheet.write_string_with_format(row, column, local::offset(*time), &self.text),
            Cell::Count(count) => sheet.write_number_with_format(row, column, *count as f64, &self.count),
            Cell::Number(number) => sheet.write_number_with_format(row, column, *number, &self.number),
            Cell::Chance(chance) => {
                let code = format!("0.{}%", "0".repeat(percent_decimals(*chance)));
                sheet.write_number_with_format(row, column, *chance, &Format::new().set_num_format(code))
            }
            Cell::Duration(millis) => {
                sheet.write_number_with_format(row, column, *millis as f64 / DAY as f64, &self.duration)
            }
            Cell::Date(date) => sheet.write_datetime_with_format(row, column, date, &self.date),
            // Cut to the second as in CSV: a spreadsheet would round, and so name another second.
            Cell::Time(time) => {
                let clock = local::zoned(*time).naive_local().trunc_subsecs(0);
                sheet.write_datetime_with_format(row, column, clock, &self.time)
            }
        }
        .map(drop)
    }
}

/// Enough that a chance does not show as 0% or 100% unless it is, as far as Excel's 15 digits go.
fn percent_decimals(chance: f64) -> usize {
    let percent_from_an_end = chance.min(1.0 - chance) * 100.0;
    if percent_from_an_end > 0.0 { (-percent_from_an_end.log10()).ceil().clamp(2.0, 13.0) as usize } else { 2 }
}

/// In characters. A number that does not fit would show as `###`.
fn width(cell: &Cell) -> usize {
    let grouped = |number: f64| (number.max(1.0).log10() as usize + 1) * 4 / 3;
    match cell {
        Cell::Unknown | Cell::Offset(_) => 0,
        // From here on come the wide letters of East Asia.
        Cell::Text(text) => text.chars().map(|letter| if letter < '\u{2e80}' { 1 } else { 2 }).sum(),
        Cell::Count(count) => grouped(*count as f64),
        Cell::Number(number) => grouped(*number) + 2,
        Cell::Chance(chance) => percent_decimals(*chance) + 5,
        Cell::Duration(millis) => grouped(*millis as f64 / 3.6e6) + 6,
        Cell::Time(_) => 19,
        Cell::Date(_) => 10,
    }
}

#[cfg(test)]
mod tests {
    use calamine::{Reader, Xlsx};

    use super::*;

    #[test]
    fn a_table_past_the_row_limit_goes_on_in_further_sheets() {
        let kills = Table::new(&["count"], (1..=5).map(|count| vec![Cell::Count(count)]));
        let bytes = workbook(&[("Drops", Table::new(&["item"], [])), ("Kills", kills)], 2).unwrap();
        let sheets = Xlsx::new(io::Cursor::new(bytes)).unwrap().worksheets();
        let listed = sheets
            .iter()
            .map(|(name, cells)| cells.cells().fold(format!("{name}:"), |line, (_, _, cell)| format!("{line} {cell}")));
        assert_eq!(
            Vec::from_iter(listed),
            ["Drops: item", "Kills: count 1 2", "Kills 2: count 3 4", "Kills 3: count 5"]
        );
    }

    #[test]
    fn a_chance_near_an_end_gains_decimals() {
        assert_eq!([0.5, 1.0, 0.000_04, 0.999_999_6].map(percent_decimals), [2, 2, 3, 5]);
    }
}
