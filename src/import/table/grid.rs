//! A header and its rows, from a text file or from a workbook alike.

use super::delimited::Delimited;
use super::header::{self, Found, HEADER_LINES, Header};
use super::row::{Origin, Row};
use super::value::Value;
use super::workbook::Sheet;
use crate::import::Options;
use crate::import::error::{ImportError, Remarks, excerpt};
use crate::import::meaning::{self, Column, Columns, ShownColumn};

/// More lines of text than this above the header may be another table.
const TITLE_LINES: usize = 1;
const ROWS_SHOWN: usize = 3;
/// Of the workbook that `export` writes. A long table goes on in `Kills 2`, `Kills 3` and so on.
pub(super) const EXPORTED_SHEET: &str = "Kills";

pub(super) struct Grid {
    pub header: Header,
    body: Body,
}

enum Body {
    Text(Delimited),
    /// Each has the header in that line.
    Sheets(Vec<Sheet>, u64),
}

impl Grid {
    pub(super) fn of_text(bytes: &[u8], options: &Options, remarks: &mut Remarks) -> Result<Self, ImportError> {
        let found = Delimited::read(bytes, options, remarks)?;
        remark_on(&found, remarks);
        Ok(Self { header: found.header, body: Body::Text(found.of) })
    }

    /// Of the sheet that the player names, or else of the visible one with the most known columns.
    pub(super) fn of_sheets(
        mut sheets: Vec<Sheet>,
        options: &Options,
        remarks: &mut Remarks,
    ) -> Result<Self, ImportError> {
        let (mut tables, mut near_miss) = (Vec::new(), None);
        let is_asked_for =
            |sheet: &Sheet| options.sheet.as_ref().map(|name| name.to_lowercase() == sheet.name.to_lowercase());
        if let Some(name) =
            options.sheet.as_ref().filter(|_| sheets.iter().all(|sheet| is_asked_for(sheet) == Some(false)))
        {
            let names = excerpt(&Vec::from_iter(sheets.iter().map(|sheet| &*sheet.name)).join(", "));
            return Err(ImportError::whole(format!("it has no sheet named \"{name}\", only {names}")));
        }
        let may_be_read = |sheet: &Sheet| is_asked_for(sheet).unwrap_or(sheet.is_visible);
        for (place, sheet) in sheets.iter().enumerate() {
            let rows = sheet.rows.iter().take(HEADER_LINES);
            let candidates = rows.map(|(line, cells)| (*line, place, cells.iter().map(Value::to_string).collect()));
            match header::find(candidates, options) {
                Ok(found) => tables.extend(found),
                Err(_) if !may_be_read(sheet) => {}
                Err(cause) => drop(near_miss.get_or_insert_with(|| format!("sheet \"{}\", {cause}", sheet.name))),
            }
        }
        let has_rows = |found: &Found<usize>| sheets[found.of].rows.range(found.line + 1..).next().is_some();
        let offered =
            tables.iter().filter(|found| found.header.is_clear() && has_rows(found) && sheets[found.of].is_visible);
        let mut others: Vec<String> = offered.map(|found| sheets[found.of].name.clone()).collect();
        tables.retain(|found| may_be_read(&sheets[found.of]));
        // Of equal ones, `max_by_key` takes the last.
        let best = tables
            .into_iter()
            .rev()
            .max_by_key(|found| (found.header.is_clear(), has_rows(found), found.header.rank()));
        let best = best.ok_or_else(|| {
            let no_table = "no sheet has a table with a header such as Boss, Mount, Drop chance, Attempts";
            ImportError::whole(near_miss.as_deref().unwrap_or(no_table))
        })?;

        let has_several = sheets.len() > 1;
        let mut chosen = vec![sheets.remove(best.of)];
        while let Some(next) = sheets.iter().position(|next| continues(&chosen, next)) {
            chosen.push(sheets.remove(next));
        }
        others.retain(|name| chosen.iter().all(|sheet| sheet.name != *name));
        remarks.other_sheets = others;
        if has_several {
            remarks.notes.extend(chosen.iter().map(|sheet| format!("The sheet \"{}\" was read.", sheet.name)));
        }
        remark_on(&best, remarks);
        Ok(Self { header: best.header, body: Body::Sheets(chosen, best.line) })
    }

    /// Each column that holds anything, with its meaning and its first cells.
    pub(super) fn columns(&self) -> Columns {
        let header: &Header = &self.header;
        let mut shown: Vec<ShownColumn> = Vec::new();
        for place in 0..header.titles.len() {
            let meaning = header.columns.iter().find(|(_, at)| *at == place).map_or(Column::Nothing, |read| read.0);
            shown.push(ShownColumn { title: header.label(place), meaning, cells: Vec::new() });
        }
        let mut rows: usize = 0;
        // The error only ends the visit. A fault in the file is reported when its rows are read.
        let _ = self.each_row(|row| {
            for (place, column) in shown.iter_mut().enumerate() {
                column.cells.push(excerpt(&row.value_at(place).into_text()));
            }
            rows += 1;
            if rows < ROWS_SHOWN { Ok(()) } else { Err(ImportError::whole("enough rows")) }
        });
        let mut titles = header.titles.iter();
        shown.retain(|column| {
            titles.next().is_some_and(|title| !title.is_empty()) || column.cells.iter().any(|cell| !cell.is_empty())
        });
        Columns { shown, answers: header.answers(), key: meaning::key_of(&header.titles) }
    }

    pub(super) fn sheet_name(&self) -> Option<&str> {
        match &self.body {
            Body::Text(_) => None,
            Body::Sheets(sheets, _) => Some(&sheets[0].name),
        }
    }

    /// `None` for a workbook.
    pub(super) fn separator(&self) -> Option<u8> {
        match &self.body {
            Body::Text(text) => Some(text.separator),
            Body::Sheets(..) => None,
        }
    }

    /// Visits each row that holds anything. The header of a further section, as wikis have them, is no row.
    pub(super) fn each_row(&self, mut visit: impl FnMut(&Row) -> Result<(), ImportError>) -> Result<(), ImportError> {
        let titles = &self.header.titles;
        let origin: Origin = match &self.body {
            Body::Text(_) => Origin::Text,
            Body::Sheets(sheets, _) if sheets[0].name == EXPORTED_SHEET => Origin::OurWorkbook,
            Body::Sheets(..) => Origin::Workbook,
        };
        let mut above: Vec<Value> = vec![Value::EMPTY; self.header.repeated.len()];
        let mut visit = |number: u64, cells: &[Value]| {
            // A wiki's rows start with a picture, whose empty title is left out when the selection starts at "Item".
            let has_picture =
                self.header.is_from_wiki && self.separator() == Some(b'\t') && cells.len() == titles.len() + 1;
            let cells = &cells[usize::from(has_picture)..];
            let repeats_title = |(_, place): &(Column, usize)| matches!(cells.get(*place), Some(Value::Text(text)) if *text == titles[*place]);
            if !self.header.columns.is_empty() && self.header.columns.iter().all(repeats_title) {
                return Ok(());
            }
            let mut row = Row::new(number, &self.header, origin, cells);
            row.fill_in(&mut above);
            visit(&row)
        };
        match &self.body {
            Body::Text(text) => text.each_row(visit),
            Body::Sheets(sheets, line) => {
                let mut rows = sheets.iter().flat_map(|sheet| sheet.rows.range(line + 1..));
                rows.try_for_each(|(number, cells)| visit(*number, cells))
            }
        }
    }
}

fn continues(sheets: &[Sheet], next: &Sheet) -> bool {
    sheets[0].name == EXPORTED_SHEET
        && next.name == format!("{EXPORTED_SHEET} {}", sheets.len() + 1)
        && next.rows.first_key_value() == sheets[0].rows.first_key_value()
}

fn remark_on<T>(found: &Found<T>, remarks: &mut Remarks) {
    if found.lines_above > TITLE_LINES {
        remarks.notes.push(format!("The header is in line {}. The lines above it were not read.", found.line));
    }
}
