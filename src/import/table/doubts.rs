//! What only the player can say of a table's columns. A wrong guess here would be a wrong count.

use std::collections::HashMap;

use super::cells;
use super::grid::Grid;
use super::header::Kind;
use super::kills::{Times, is_a_day};
use crate::import::DateOrder;
use crate::import::error::{ImportError, excerpt};
use crate::import::input::Input;
use crate::import::meaning::Column;
use crate::journal::loose_key;
use crate::time::Time;

/// So many rows that each have more kills than the last are unlikely to be single sessions.
const RISING_ROWS: usize = 3;

pub(super) fn question(grid: &Grid, input: &Input) -> Result<Option<String>, ImportError> {
    let (header, is_target_given) = (&grid.header, input.options.target.is_some());
    if let Kind::Unclear(cause) = &header.kind {
        return Ok(Some(cause.clone()));
    }
    if let Some(place) = header.hunts_or_drops() {
        let title: String = excerpt(&header.label(place));
        return Ok(Some(if is_target_given || header.place(Column::Target).is_some() {
            format!("\"{title}\" could list drops that you got (drop), or items that you hunt (item)")
        } else {
            format!("\"{title}\" could list items that you hunt (item), or drops, which need a Boss column or --target")
        }));
    }
    // A drop table's numbers are quantities and prices.
    let is_drop_table: bool = header.is_from_wiki
        || is_target_given && header.place(Column::Target).is_none() && header.place(Column::Rate).is_some();
    if header.kind == Kind::Targets && header.place(Column::Kills).is_none() {
        return if is_drop_table { Ok(None) } else { unread_counts(grid) };
    }
    match unnamed_drops(grid)? {
        None => sum_or_running(grid, input.options.dates),
        question => Ok(question),
    }
}

fn unnamed_drops(grid: &Grid) -> Result<Option<String>, ImportError> {
    let Some(place) = grid.header.place(Column::Drop) else { return Ok(None) };
    let mut says_yes: bool = false;
    grid.each_row(|row| {
        says_yes |= cells::is_yes(&row.get(Column::Drop)) == Some(true);
        Ok(())
    })?;
    let title: String = excerpt(&grid.header.label(place));
    Ok(says_yes.then(|| format!("\"{title}\" says yes, but not to what: write the item's name there")))
}

/// A running total can stand still for a day, or dip by a slip. Small counts do both by chance.
fn keeps_rising(counts: &[u64]) -> bool {
    const LEAST_THAT_MAY_STALL: u64 = 20;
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

/// Asks where the numbers contradict their title, or fit both readings.
fn sum_or_running(grid: &Grid, order: Option<DateOrder>) -> Result<Option<String>, ImportError> {
    let header = &grid.header;
    let column: Column = if header.kind == Kind::Running { Column::RunningTotal } else { Column::Kills };
    let Some(place) = header.place(column).filter(|place| !header.is_certain(*place)) else { return Ok(None) };
    let times = Times::new(grid, order)?;
    let mut dated: HashMap<[String; 3], Vec<(Option<Time>, u64)>> = HashMap::new();
    let mut has_a_clock: bool = false;
    grid.each_row(|row| {
        let whose = [Column::Target, Column::Item, Column::Character].map(|column| loose_key(&row.get(column)));
        if let Ok(Some(count)) = cells::count(&row.value_at(place)) {
            let at: Option<Time> = times.of(row).ok().map(|(at, _)| at);
            has_a_clock |= at.is_some_and(|at| !is_a_day(at));
            dated.entry(whose).or_default().push((at, count));
        }
        Ok(())
    })?;
    let mut series: Vec<Vec<u64>> = Vec::new();
    for (whose, mut counts) in dated {
        // A list's rows with no name are skipped.
        if header.kind != Kind::Targets || !whose[0].is_empty() || !whose[1].is_empty() {
            if header.kind == Kind::Kills {
                counts.sort_unstable();
            }
            series.push(counts.into_iter().map(|(_, count)| count).collect());
        }
    }
    let longest: usize = series.iter().map(Vec::len).max().unwrap_or(0);
    let is_in_doubt: bool = match header.kind {
        Kind::Running => {
            let is_ordered = |counts: &Vec<u64>| counts.is_sorted() || counts.iter().rev().is_sorted();
            let is_flat = |counts: &Vec<u64>| counts.len() > 1 && counts.iter().all(|count| *count == counts[0]);
            !series.iter().all(is_ordered) || header.place(Column::Drop).is_none() && series.iter().all(is_flat)
        }
        Kind::Kills => {
            // A list of totals can have the day of each one's last run, but hardly its time.
            let fewest: usize = match (has_a_clock, header.place(Column::Drop)) {
                (false, _) => 1,
                (true, Some(_)) => 2,
                (true, None) => RISING_ROWS,
            };
            longest >= fewest
                && series.iter().all(|counts| keeps_rising(counts))
                && series.iter().flatten().any(|count| *count > 1)
        }
        _ => longest > 1,
    };
    let title: String = excerpt(&header.label(place));
    Ok(is_in_doubt.then(|| format!("\"{title}\" could be each row's own kills, or a running total")))
}
