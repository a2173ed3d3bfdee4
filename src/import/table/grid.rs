//! A header and its rows, from a text file or from a workbook alike.

use super::cells;
use super::delimited::Delimited;
use super::header::{self, Found, HEADER_LINES, Header};
use super::value::Value;
use super::workbook::Sheet;
use crate::import::Options;
use crate::import::error::{ImportError, Remarks, excerpt};
use crate::import::meaning::{self, Column, Columns, ShownColumn};
use crate::import::record::without_quantity;
use crate::text::table::unguarded;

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

pub(super) struct Row<'a> {
    pub number: u64,
    grid: &'a Grid,
    cells: &'a [Value],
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
        let mut visit = |number: u64, cells: &[Value]| {
            // A wiki's rows start with a picture, whose empty title is left out when the selection starts at "Item".
            let has_picture =
                self.header.is_from_wiki && self.separator() == Some(b'\t') && cells.len() == titles.len() + 1;
            let cells = &cells[usize::from(has_picture)..];
            let repeats_title = |(_, place): &(Column, usize)| matches!(cells.get(*place), Some(Value::Text(text)) if *text == titles[*place]);
            if !self.header.columns.is_empty() && self.header.columns.iter().all(repeats_title) {
                Ok(())
            } else {
                visit(&Row { number, grid: self, cells })
            }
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
    let unread = found.header.unread_titles();
    if !unread.is_empty() {
        remarks.notes.push(format!("Columns that were not read: {}.", excerpt(&unread.join(", "))));
    }
}

impl Row<'_> {
    /// Empty if the table has no such column.
    pub(super) fn value(&self, wanted: Column) -> Value {
        self.grid.header.place(wanted).map_or(Value::EMPTY, |place| self.value_at(place))
    }

    pub(super) fn value_at(&self, place: usize) -> Value {
        self.cells.get(place).cloned().unwrap_or(Value::EMPTY)
    }

    /// Fails on a formula with no result.
    pub(super) fn readable(&self, wanted: Column) -> Result<Value, String> {
        self.grid.header.place(wanted).map_or(Ok(Value::EMPTY), |place| self.readable_at(place))
    }

    fn readable_at(&self, place: usize) -> Result<Value, String> {
        match self.value_at(place) {
            Value::Broken(cause) => {
                Err(format!("the formula under \"{}\" {cause}", excerpt(&self.grid.header.titles[place])))
            }
            value => Ok(value),
        }
    }

    /// The sum of its columns of kills. A bad cell is added to `faults`, unless no other has a count: then it fails.
    pub(super) fn kills(&self, faults: &mut Vec<String>) -> Result<Option<u64>, String> {
        let (mut sum, mut bad): (Option<u64>, Vec<String>) = (None, Vec::new());
        for (_, place) in self.grid.header.columns.iter().filter(|(column, _)| *column == Column::Kills) {
            match self.readable_at(*place).and_then(|value| cells::count(&value)) {
                Ok(Some(count)) => sum = Some(sum.unwrap_or(0).saturating_add(count)),
                Ok(None) => {}
                Err(cause) => bad.push(cause),
            }
        }
        if sum.is_none() && !bad.is_empty() {
            return Err(bad.remove(0));
        }
        faults.extend(bad.iter().map(|cause| format!("Row {}: {cause}. That cell is left out.", self.number)));
        Ok(sum)
    }

    pub(super) fn dropped(&self) -> Result<Option<String>, String> {
        let name: Option<String> = self.name("item", Column::Drop)?;
        Ok(name.filter(|name| cells::is_yes(name) != Some(false)).map(|name| without_quantity(&name).to_owned()))
    }

    pub(super) fn get(&self, wanted: Column) -> String {
        self.value(wanted).into_text()
    }

    /// `None` for an empty cell. Takes off the `'` with which our CSV keeps a spreadsheet from running a name. Our
    /// workbooks need none, so there it is part of the name.
    pub(super) fn name(&self, kind: &'static str, column: Column) -> Result<Option<String>, String> {
        let cell = self.readable(column)?.into_text();
        let is_our_workbook = matches!(&self.grid.body, Body::Sheets(sheets, _) if sheets[0].name == EXPORTED_SHEET);
        cells::name(kind, &if is_our_workbook { cell } else { unguarded(&cell) })
    }

    /// Those in the columns that are not read, each with its `%`.
    pub(super) fn percentages(&self) -> impl Iterator<Item = String> {
        self.grid.header.unread().filter_map(|(place, title)| {
            let text = self.cells.get(place)?.to_string();
            if text.ends_with('%') { Some(text) } else { title.contains('%').then(|| text + "%") }
        })
    }

    pub(super) fn place(&self) -> String {
        format!("row {}", self.number)
    }

    /// In a text file it fails on a cell past the last title, since the cells before it may have shifted.
    pub(super) fn check(&self) -> Result<(), String> {
        let titles: &[String] = &self.grid.header.titles;
        if self.grid.separator().is_some() && self.cells.iter().skip(titles.len()).any(|cell| *cell != Value::EMPTY) {
            return Err("it has more cells than the header: put quotes around a value that holds the separator".into());
        }
        Ok(())
    }
}
