//! What only the player can say of a table's columns. A wrong guess here would be a wrong count.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::cells;
use super::grid::Grid;
use super::header::Kind;
use super::kills::{Times, is_a_day};
use crate::import::DateOrder;
use crate::import::error::{ImportError, excerpt};
use crate::import::input::Input;
use crate::import::meaning::Column;
use crate::time::Time;

pub(super) fn question(grid: &Grid, input: &Input) -> Result<Option<String>, ImportError> {
    let (header, is_target_given) = (&grid.header, input.options.target.is_some());
    if let Kind::Unclear(cause) = &header.kind {
        return Ok(Some(cause.clone()));
    }
    if let Some(place) = header.hunts_or_drops().or(items_on_some_days(grid)?) {
        let title: String = excerpt(&header.label(place));
        return Ok(Some(if is_target_given || header.place(Column::Target).is_some() {
            format!("\"{title}\" could list drops that you got (drop), or items that you hunt (item)")
        } else {
            format!("\"{title}\" could list items that you hunt (item), or drops from one boss, which you then name")
        }));
    }
    // A drop table's numbers are quantities and prices.
    let is_drop_table: bool = header.is_from_wiki
        || is_target_given && header.place(Column::Target).is_none() && header.place(Column::Rate).is_some();
    let mut question: Option<String> = unnamed_drops(grid)?;
    if question.is_none() && !is_drop_table && header.kind != Kind::Running {
        question = unread_counts(grid)?;
    }
    match header.place(Column::RunningTotal).or(header.place(Column::Kills)) {
        Some(place) if question.is_none() => sum_or_running(grid, place, input.options.dates),
        _ => Ok(question),
    }
}

/// The place of a log's column of items, if a target has rows with an item and rows without.
fn items_on_some_days(grid: &Grid) -> Result<Option<usize>, ImportError> {
    let header = &grid.header;
    let is_a_log: bool = header.kind == Kind::Kills && header.place(Column::Target).is_some();
    let has_drops: bool = header.place(Column::Drop).or(header.place(Column::Obtained)).is_some();
    let place = header.place(Column::Item).filter(|place| is_a_log && !has_drops && !header.is_answered(*place));
    let (mut has_an_item, mut is_mixed): (HashMap<String, bool>, bool) = Default::default();
    if place.is_some() {
        grid.each_row(|row| {
            let [target, item, _] = row.whose();
            if !target.is_empty() {
                is_mixed |= *has_an_item.entry(target).or_insert(!item.is_empty()) == item.is_empty();
            }
            Ok(())
        })?;
    }
    Ok(place.filter(|_| is_mixed))
}

fn unnamed_drops(grid: &Grid) -> Result<Option<String>, ImportError> {
    let Some(place) = grid.header.place(Column::Drop) else { return Ok(None) };
    let mut says_yes: bool = false;
    grid.each_row(|row| {
        says_yes |= !row.is_a_total() && cells::is_yes(&row.get(Column::Drop)) == Some(true);
        Ok(())
    })?;
    let title: String = excerpt(&grid.header.label(place));
    Ok(says_yes.then(|| format!("\"{title}\" says yes, but not to what: write the item's name there")))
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
    Ok((!titles.is_empty()).then(|| format!("there are counts under {titles}, which may be kills")))
}

/// How a table's counts change from one of a hunt's rows to its next.
#[derive(Default)]
struct Steps {
    rises: usize,
    falls: usize,
    stays: usize,
    has_several_kills: bool,
    has_a_clock: bool,
    lacks_a_date: bool,
}

impl Steps {
    fn of(grid: &Grid, place: usize, times: &Times) -> Result<Self, ImportError> {
        let mut steps = Self::default();
        let mut series: HashMap<[String; 3], Vec<(Option<Time>, u64)>> = HashMap::new();
        grid.each_row(|row| {
            let is_named: bool =
                grid.header.kind != Kind::Targets || row.whose()[..2].iter().any(|name| !name.is_empty());
            if let (Ok(Some(count)), true) = (cells::count(&row.value_at(place)), is_named && !row.is_a_total()) {
                let at: Option<Time> = times.of(row).ok().map(|(at, _)| at);
                steps.has_several_kills |= count > 1;
                steps.has_a_clock |= at.is_some_and(|at| !is_a_day(at));
                steps.lacks_a_date |= at.is_none();
                series.entry(row.whose()).or_default().push((at, count));
            }
            Ok(())
        })?;
        for mut counts in series.into_values() {
            if !steps.lacks_a_date {
                counts.sort_unstable();
            }
            for pair in counts.windows(2) {
                match pair[1].1.cmp(&pair[0].1) {
                    Ordering::Greater => steps.rises += 1,
                    Ordering::Less => steps.falls += 1,
                    Ordering::Equal => steps.stays += 1,
                }
            }
        }
        Ok(steps)
    }
}

/// A title is believed only where the numbers bear it out.
fn sum_or_running(grid: &Grid, place: usize, order: Option<DateOrder>) -> Result<Option<String>, ImportError> {
    let header = &grid.header;
    if header.is_answered(place) {
        return Ok(None);
    }
    let steps: Steps = Steps::of(grid, place, &Times::new(grid, order)?)?;
    let has_drops: bool = header.place(Column::Drop).is_some();
    let has_one_row_each: bool = steps.rises + steps.falls + steps.stays == 0;
    let is_borne_out: bool = match header.kind {
        Kind::Running => {
            // With no dates, the newest row may come first.
            let goes_one_way: bool = steps.falls == 0 || steps.lacks_a_date && steps.rises == 0;
            goes_one_way && (has_drops || has_one_row_each || steps.rises + steps.falls > 0)
        }
        Kind::Kills => {
            // A list of totals can have the day of each one's last run, but hardly its time.
            let is_like_an_export: bool = has_one_row_each || header.titles[place].eq_ignore_ascii_case("count");
            !steps.has_several_kills
                || steps.falls > steps.rises
                || steps.has_a_clock && !has_drops && is_like_an_export
        }
        _ => has_one_row_each,
    };
    let title: String = excerpt(&header.label(place));
    Ok((!is_borne_out).then(|| format!("\"{title}\" could be each row's own kills, or a running total")))
}
