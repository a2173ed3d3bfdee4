//! Tables, as people and spreadsheets save them: in text files and in workbooks.

mod cells;
mod dates;
mod delimited;
mod doubts;
mod grid;
mod header;
mod json;
mod kills;
mod rates;
mod row;
mod running;
mod signs;
mod targets;
mod titles;
mod value;
mod workbook;

pub(super) use self::workbook::recognises as is_workbook;

use self::grid::Grid;
use self::header::{Kind, Signs};
use super::error::{ImportError, Remarks, excerpt};
use super::input::Input;
use super::meaning::{Column, Columns};
use super::record::{self, Format, Import};
use super::total::Source;
use crate::text::decode;

/// Succeeds if a file's first bytes hold the header of a table that can be imported.
pub(super) fn check_header(head: &[u8], input: &Input) -> Result<(), ImportError> {
    let (text, _) = decode::text(head);
    delimited::find_header(&delimited::with_plain_line_ends(text.as_bytes()), input.options).map(drop)
}

pub(super) fn read(bytes: &[u8], input: &Input, import: &mut Import) -> Result<(), ImportError> {
    read_grid(Grid::of_text(bytes, input.options, &mut import.remarks)?, bytes, input, import)
}

pub(super) fn read_workbook(bytes: &[u8], input: &Input, import: &mut Import) -> Result<(), ImportError> {
    let sheets = workbook::read(bytes).map_err(ImportError::whole)?;
    read_grid(Grid::of_sheets(sheets, input.options, &mut import.remarks)?, bytes, input, import)
}

pub(super) fn read_json(bytes: &[u8], input: &Input, import: &mut Import) -> Result<(), ImportError> {
    let other = "it is JSON, but not what `lootluck export all` or `export kills` writes, or it is cut off";
    let sheet = json::sheet(bytes).ok_or_else(|| ImportError::whole(other))?;
    read_grid(Grid::of_sheets(vec![sheet], input.options, &mut import.remarks)?, bytes, input, import)
}

fn read_grid(mut grid: Grid, bytes: &[u8], input: &Input, import: &mut Import) -> Result<(), ImportError> {
    let (signs, remarks): (Signs, Remarks) = (signs::of(&grid)?, import.remarks.clone());
    let is_by_the_day: bool = take_signs(&mut grid, signs, input);
    let columns: Columns = check_columns(&grid, input, &mut import.remarks)?;
    let ask = |cause: String| ImportError::Columns { cause, columns: Box::new(columns.clone()) };
    if let Some(question) = doubts::question(&grid, input)? {
        return Err(ask(question));
    }
    let is_empty: bool = read_rows(&grid, is_by_the_day, bytes, input, import)?;
    if let Some(first) = import.remarks.skipped.first().filter(|_| is_empty) {
        return Err(ask(format!("none of its rows can be read; {}: {}", first.place, first.reason)));
    }
    // A log that has begun again has one row for each hunt, as a list has.
    if grid.header.kind == Kind::Targets && grid.header.dates.is_some() && grid.header.place(Column::Kills).is_some() {
        let is_by_the_day: bool = take_signs(&mut grid, Signs { has_runs: true, ..signs }, input);
        let mut log = Import { remarks, ..Import::of(input) };
        check_columns(&grid, input, &mut log.remarks)?;
        import.as_a_log = (read_rows(&grid, is_by_the_day, bytes, input, &mut log).is_ok_and(|is_empty| !is_empty))
            .then(|| Box::new(log));
    }
    Ok(())
}

/// Gives whether the rows are days with their numbers of kills.
fn take_signs(grid: &mut Grid, mut signs: Signs, input: &Input) -> bool {
    if signs != Signs::default() {
        grid.header = grid.header.with_signs(input.options, &signs);
    }
    // A fault in the dates is reported once the columns are settled.
    if grid.header.kind == Kind::Kills && kills::is_by_the_day(grid, input.options.dates).unwrap_or(false) {
        signs.is_by_the_day = true;
        grid.header = grid.header.with_signs(input.options, &signs);
    }
    signs.is_by_the_day
}

fn check_columns(grid: &Grid, input: &Input, remarks: &mut Remarks) -> Result<Columns, ImportError> {
    explain(grid, remarks)?;
    let columns: Columns = grid.columns();
    if let Some((title, _)) = input.options.columns.iter().find(|(title, _)| grid.header.place_titled(title).is_none())
    {
        let titles: Vec<&str> = columns.shown.iter().map(|column| column.title.as_str()).collect();
        let titles: String = excerpt(&titles.join(", "));
        return Err(ImportError::whole(format!("it has no column titled \"{title}\", only {titles}")));
    }
    if input.options.columns.is_empty() && !columns.answers.is_empty() {
        remarks.notes.push("The columns are read as you named them before.".to_owned());
    }
    remarks.columns = Some(columns.clone());
    Ok(columns)
}

/// Gives whether no row could be read.
fn read_rows(
    grid: &Grid,
    is_by_the_day: bool,
    bytes: &[u8],
    input: &Input,
    import: &mut Import,
) -> Result<bool, ImportError> {
    let target = input.options.target.as_deref().map(|name| record::name("target", name));
    let target = target.transpose().map_err(ImportError::Whole)?;
    if let Some(target) = target.as_ref().filter(|_| grid.header.place(Column::Target).is_some()) {
        import.remarks.notes.push(format!("The table names its targets, so only rows with none go to {target}."));
    }
    let (sheet, other_sheets) = (grid.sheet_name().map(str::to_owned), import.remarks.other_sheets.clone());
    let source = || Source::new(bytes, input).map(|file| Source { written: None, sheet, other_sheets, ..file });
    let is_empty = if grid.header.kind == Kind::Targets {
        let label = if grid.header.is_from_wiki { "drop table" } else { "table of targets" };
        import.format = Format { key: Source::TABLE, label };
        let totals = targets::read(grid, target.as_deref(), input.options, &mut import.remarks)?;
        import.totals.insert((source()?, totals)).1.is_empty()
    } else if grid.header.kind == Kind::Running || is_by_the_day {
        let label: &str = match (&grid.header.kind, grid.header.place(Column::Drop)) {
            (Kind::Kills, _) => "table of kills by the day",
            (_, Some(_)) => "drop log",
            (_, None) => "table of running totals",
        };
        import.format = Format { key: Source::TABLE, label };
        let totals = running::read(grid, target.as_deref(), input.options.dates, import)?;
        import.totals.insert((source()?, totals)).1.is_empty()
    } else {
        import.format = Format { key: "kill_table", label: "table of kills" };
        import.kills = kills::read(grid, target.as_deref(), input.options.dates, &mut import.remarks)?;
        import.kills.is_empty()
    };
    Ok(is_empty)
}

fn explain(grid: &Grid, remarks: &mut Remarks) -> Result<(), ImportError> {
    let unread: Vec<&str> = grid.header.unread_titles();
    if !unread.is_empty() {
        remarks.notes.push(format!("Columns that were not read: {}.", excerpt(&unread.join(", "))));
    }
    if grid.header.repeated.is_empty() {
        return Ok(());
    }
    let mut first: Option<u64> = None;
    grid.each_row(|row| {
        first = first.or((row.is_filled_in && !row.is_a_total()).then_some(row.number));
        Ok(())
    })?;
    remarks
        .notes
        .extend(first.map(|row| format!("A blank day, boss or character, as in row {row}, means the one above.")));
    Ok(())
}
