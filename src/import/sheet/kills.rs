//! A table of kills: one entry a row, with its time.

use super::cells;
use super::dates::{self, DateOrder};
use super::grid::{Grid, Row};
use super::header::Column;
use crate::import::text::excerpt;
use crate::import::{ImportError, Remarks};
use crate::ledger::{MINUTE, Time};
use crate::report::local;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::import) struct KillRow {
    pub row: u64,
    pub target: String,
    pub at: Time,
    /// The second or minute around `at` in which a kill on record is this very one.
    pub precision_millis: i64,
    pub count: u32,
    pub character: Option<String>,
}

pub(super) fn read(grid: &Grid, order: Option<DateOrder>, remarks: &mut Remarks) -> Result<Vec<KillRow>, ImportError> {
    let order = order.map_or_else(|| date_order(grid), Ok)?;
    let mut kills = Vec::new();
    grid.each_row(|row| {
        match kill(row, order) {
            Ok(kill) => kills.push(kill),
            Err(reason) => remarks.skip(row.place(), reason),
        }
        Ok(())
    })?;
    if kills.iter().any(|kill| kill.precision_millis == MINUTE) {
        remarks.notes.push("The times have lost their seconds, so kills are matched by the minute.".to_owned());
    }
    Ok(kills)
}

fn time_text(row: &Row) -> String {
    let (date, time) = (row.get(Column::Date), row.get(Column::Time));
    let has_own_date =
        || dates::parse(&time, DateOrder::DayFirst).or(dates::parse(&time, DateOrder::MonthFirst)).is_some();
    if date.is_empty() || has_own_date() { time } else { format!("{date} {time}").trim().to_owned() }
}

/// A date such as 14/03 settles it for the whole table, unless another date contradicts it.
fn date_order(grid: &Grid) -> Result<DateOrder, ImportError> {
    let (mut day_first, mut month_first) = (None, None);
    let mut doubt = None;
    grid.each_row(|row| {
        let text = time_text(row);
        let seen = match [DateOrder::DayFirst, DateOrder::MonthFirst].map(|order| dates::parse(&text, order)) {
            [Some(_), None] => &mut day_first,
            [None, Some(_)] => &mut month_first,
            [one, other] if one != other => &mut doubt,
            _ => return Ok(()),
        };
        seen.get_or_insert_with(|| (row.number, excerpt(&text)));
        Ok(())
    })?;
    match (day_first, month_first, doubt) {
        (None, Some(_), _) => Ok(DateOrder::MonthFirst),
        (Some(_), None, _) | (None, None, None) => Ok(DateOrder::DayFirst),
        (_, _, Some((row, text))) | (Some(_), Some((row, text)), None) => Err(ImportError::DateOrder { row, text }),
    }
}

fn kill(row: &Row, order: DateOrder) -> Result<KillRow, String> {
    row.check_width()?;
    let target = Some(row.get(Column::Target)).filter(|name| !name.is_empty()).unwrap_or_else(|| row.get(Column::Item));
    let target = cells::name("target", &target)?.ok_or("it names no target")?;
    let text = time_text(row);
    let moment = dates::parse(&text, order).ok_or_else(|| match text.as_str() {
        "" => "it has no time".to_owned(),
        text => format!("\"{}\" is not a date and time, such as 2026-03-04 20:15", excerpt(text)),
    })?;
    let zone = row.get(Column::Offset);
    let unreadable_zone = || format!("\"{}\" is not an offset, such as UTC+01:00", excerpt(&zone));
    let of_column = (!zone.is_empty()).then(|| dates::offset(&zone).ok_or_else(unreadable_zone)).transpose()?;
    let at = match moment.offset.or(of_column) {
        Some(offset) => Time::from_date(&(moment.clock - offset).and_utc()).map_err(|error| error.to_string())?,
        None => local::resolve(moment.clock).map_err(|error| error.to_string())?,
    };
    let count = cells::count(&row.get(Column::Kills))?.unwrap_or(1);
    Ok(KillRow {
        row: row.number,
        target,
        at,
        // An export has offsets and seconds. Excel drops the seconds when it saves one again.
        precision_millis: if moment.lacks_seconds && of_column.is_some() { MINUTE } else { 1000 },
        count: u32::try_from(count).map_err(|_| format!("{count} is too many kills for one row"))?,
        character: cells::name("character", &row.get(Column::Character))?,
    })
}
