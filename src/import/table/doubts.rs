//! What only the player can say of a table's columns. A wrong guess here would be a wrong count.

use std::collections::HashMap;

use super::cells;
use super::grid::Grid;
use super::header::Kind;
use crate::import::error::{ImportError, excerpt};
use crate::import::meaning::Column;
use crate::journal::loose_key;

/// So many rows that each have more kills than the last are unlikely to be single sessions.
const RISING_ROWS: usize = 3;

pub(super) fn question(grid: &Grid, is_target_given: bool) -> Result<Option<String>, ImportError> {
    let header = &grid.header;
    match &header.kind {
        Kind::Unclear(cause) => Ok(Some(cause.clone())),
        Kind::Targets if header.may_be_a_drop_log => Ok(Some(
            "its rows could be drops that you got (drop, running total) or items that you hunt (item, kills)"
                .to_owned(),
        )),
        Kind::Targets => {
            // A drop table's numbers are quantities and prices.
            let is_drop_table: bool = header.is_from_wiki
                || is_target_given && header.place(Column::Target).is_none() && header.place(Column::Rate).is_some();
            if is_drop_table || header.place(Column::Kills).is_some() { Ok(None) } else { unread_counts(grid) }
        }
        Kind::Kills | Kind::Running => match unclear_drops(grid, is_target_given)? {
            None => sum_or_running(grid),
            question => Ok(question),
        },
    }
}

/// A log's drops need their target and their item.
fn unclear_drops(grid: &Grid, is_target_given: bool) -> Result<Option<String>, ImportError> {
    let header = &grid.header;
    if let Some(place) = header.place(Column::Item).filter(|place| !header.is_certain(*place))
        && header.kind == Kind::Running
        && !is_target_given
        && header.place(Column::Target).is_none()
        && ["drop", "loot", "reward"].contains(&loose_key(&header.label(place)).as_str())
    {
        return Ok(Some(
            "it looks like a log of drops, but names no target: add a Boss column, or give --target".to_owned(),
        ));
    }
    let Some(place) = header.place(Column::Drop) else { return Ok(None) };
    let mut says_yes: bool = false;
    grid.each_row(|row| {
        says_yes |= cells::is_yes(&row.get(Column::Drop)) == Some(true);
        Ok(())
    })?;
    let title: String = excerpt(&header.label(place));
    Ok(says_yes.then(|| format!("\"{title}\" says yes, but not to what: write the item's name there")))
}

/// A running total can stand still for a day, or dip by a slip. Small counts do both by chance.
fn keeps_rising<'a>(counts: impl Iterator<Item = &'a u64>) -> bool {
    const LEAST_THAT_MAY_STALL: u64 = 20;
    let counts: Vec<u64> = counts.copied().collect();
    let rises = |one: &u64, next: &u64| one < next || *one >= LEAST_THAT_MAY_STALL && one - next <= one / 50;
    counts.is_sorted_by(rises) && (counts.len() < 2 || counts.first() < counts.last())
}

fn unread_counts(grid: &Grid) -> Result<Option<String>, ImportError> {
    // Each column's place, and by how many its counts outnumber its other cells.
    let mut leads: Vec<(usize, Option<i64>)> = grid.header.unexplained().map(|place| (place, None)).collect();
    let mut has_count: Vec<bool> = vec![false; leads.len()];
    grid.each_row(|row| {
        for ((place, lead), has_count) in leads.iter_mut().zip(&mut has_count) {
            match cells::count(&row.value_at(*place)) {
                Ok(None) => {}
                Ok(Some(count)) => (*lead, *has_count) = (Some(lead.unwrap_or(0) + 1), *has_count || count > 0),
                Err(_) => *lead = Some(lead.unwrap_or(0) - 1),
            }
        }
        Ok(())
    })?;
    let mut titles: Vec<String> = Vec::new();
    for ((place, lead), has_count) in leads.into_iter().zip(has_count) {
        if has_count && lead >= Some(0) {
            titles.push(format!("\"{}\"", grid.header.label(place)));
        }
    }
    let titles: String = excerpt(&titles.join(", "));
    Ok((!titles.is_empty()).then(|| format!("no column is known to hold kills, but there are counts under {titles}")))
}

/// Asks where the numbers contradict their title.
fn sum_or_running(grid: &Grid) -> Result<Option<String>, ImportError> {
    let header = &grid.header;
    let is_running: bool = header.kind == Kind::Running;
    let column: Column = if is_running { Column::RunningTotal } else { Column::Kills };
    let Some(place) = header.place(column).filter(|place| !header.is_certain(*place)) else { return Ok(None) };
    let mut series: HashMap<[String; 3], Vec<u64>> = HashMap::new();
    grid.each_row(|row| {
        let whose = [Column::Target, Column::Item, Column::Character].map(|column| loose_key(&row.get(column)));
        series.entry(whose).or_default().extend(cells::count(&row.value_at(place)).ok().flatten());
        Ok(())
    })?;
    let is_in_doubt: bool = if is_running {
        let is_ordered = |counts: &Vec<u64>| counts.is_sorted() || counts.iter().rev().is_sorted();
        let is_flat = |counts: &Vec<u64>| counts.len() > 1 && counts.iter().all(|count| *count == counts[0]);
        !series.values().all(is_ordered) || header.place(Column::Drop).is_none() && series.values().all(is_flat)
    } else {
        let rises = |counts: &Vec<u64>| keeps_rising(counts.iter()) || keeps_rising(counts.iter().rev());
        let fewest: usize = if header.place(Column::Drop).is_some() { 2 } else { RISING_ROWS };
        series.values().all(rises) && series.values().any(|counts| counts.len() >= fewest)
    };
    let title: String = excerpt(&header.label(place));
    Ok(is_in_doubt.then(|| format!("\"{title}\" could be each row's own kills, or a running total")))
}
