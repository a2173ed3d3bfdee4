//! What a table's cells show of its columns, where the titles mislead.

use std::collections::HashSet;

use super::cells;
use super::grid::Grid;
use super::header::{Kind, Signs};
use crate::import::error::ImportError;
use crate::import::meaning::Column;

pub(super) fn of(grid: &Grid) -> Result<Signs, ImportError> {
    Ok(Signs { yes_or_no: yes_or_no(grid)?, has_runs: has_runs(grid)? })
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
    if header.kind != Kind::Targets || !header.has_dates || header.place(Column::Kills).is_some() {
        return Ok(false);
    }
    let (mut seen, mut has_runs): (HashSet<[String; 3]>, bool) = Default::default();
    grid.each_row(|row| {
        let whose: [String; 3] = row.whose();
        has_runs = has_runs || whose[..2].iter().any(|name| !name.is_empty()) && !seen.insert(whose);
        Ok(())
    })?;
    Ok(has_runs)
}
