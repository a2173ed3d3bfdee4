//! What a table's cells show of its columns, where the titles mislead.

use std::collections::HashMap;

use super::cells;
use super::grid::Grid;
use super::header::{Kind, Signs};
use crate::import::error::ImportError;
use crate::import::meaning::Column;

pub(super) fn of(grid: &Grid) -> Result<Signs, ImportError> {
    Ok(Signs { yes_or_no: yes_or_no(grid)?, has_runs: has_runs(grid)?, is_by_the_day: false })
}

/// Under a title such as Pet or Drop.
fn yes_or_no(grid: &Grid) -> Result<Option<usize>, ImportError> {
    let header = &grid.header;
    let place: Option<usize> = header.place(Column::Drop).or(header.place(Column::Item));
    let Some(place) = place.filter(|_| header.place(Column::Obtained).is_none()) else { return Ok(None) };
    let (mut has_an_answer, mut has_a_name): (bool, bool) = (false, false);
    grid.each_row(|row| {
        let cell: String = row.value_at(place).into_text();
        if !row.is_a_total() && !cell.is_empty() {
            has_an_answer = true;
            has_a_name |= cells::is_yes(&cell).is_none();
        }
        Ok(())
    })?;
    Ok((has_an_answer && !has_a_name).then_some(place))
}

fn has_runs(grid: &Grid) -> Result<bool, ImportError> {
    let header = &grid.header;
    let Some(dates) = header.dates.filter(|_| header.kind == Kind::Targets) else { return Ok(false) };
    let has_counts: bool = header.place(Column::Kills).is_some();
    let (mut first_dates, mut has_runs): (HashMap<[String; 3], String>, bool) = Default::default();
    grid.each_row(|row| {
        let (whose, date): ([String; 3], String) = (row.whose(), row.value_at(dates).into_text());
        if has_runs || whose[..2].iter().all(String::is_empty) || has_counts && date.is_empty() {
            return Ok(());
        }
        // In a list, a date says when an item was obtained, so all its rows have the same one.
        has_runs = first_dates.get(&whose).is_some_and(|first| !has_counts || *first != date);
        first_dates.entry(whose).or_insert(date);
        Ok(())
    })?;
    Ok(has_runs)
}
