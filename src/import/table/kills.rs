//! A table of kills: one entry a row, with its time.

use std::collections::HashSet;

use chrono::NaiveTime;

use super::dates;
use super::grid::Grid;
use super::row::Row;
use crate::import::DateOrder;
use crate::import::error::{ImportError, Remarks, excerpt};
use crate::import::meaning::Column;
use crate::import::record::{DatedKill, Identity, Victim, names_in};
use crate::journal::Difficulty;
use crate::time::{Time, local};

pub(super) fn read(
    grid: &Grid,
    target: Option<&str>,
    order: Option<DateOrder>,
    remarks: &mut Remarks,
) -> Result<Vec<DatedKill>, ImportError> {
    let times = Times::new(grid, order)?;
    let (mut kills, mut faults) = (Vec::new(), Vec::new());
    let (mut has_named_difficulty, mut obtained): (bool, HashSet<[String; 3]>) = Default::default();
    grid.each_row(|row| {
        has_named_difficulty |= difficulty(row).is_none() && row.get(Column::Difficulty).contains(char::is_alphabetic);
        match kill(row, target, &times, &mut faults) {
            Ok(mut kill) => {
                if has_just_dropped(row, &mut obtained) {
                    kill.drops.push(row.get(Column::Item));
                }
                kills.push(kill);
            }
            Err(reason) => remarks.skip(row.place(), reason),
        }
        Ok(())
    })?;
    remarks.note_rows(faults);
    if has_named_difficulty {
        remarks.notes.push("A difficulty is read only as the game's id. Other kills count for every item.".to_owned());
    }
    // Only an export has offsets, and it had seconds too.
    if grid.header.place(Column::Offset).is_some() && kills.iter().any(|kill| kill.identity == Identity::Minute) {
        remarks.notes.push("The times have lost their seconds, so kills are matched by the minute.".to_owned());
    }
    if kills.iter().all(|kill| is_a_day(kill.at)) {
        kills.iter_mut().for_each(|kill| kill.identity = Identity::Day);
    }
    Ok(kills)
}

/// A column for what is obtained can go on saying yes. `obtained` has those whose last row did.
pub(super) fn has_just_dropped(row: &Row, obtained: &mut HashSet<[String; 3]>) -> bool {
    if row.is_obtained() == Ok(true) {
        return obtained.insert(row.whose());
    }
    if !obtained.is_empty() {
        obtained.remove(&row.whose());
    }
    false
}

/// Whether its rows are days with their numbers of kills. Those are counts, since no kill has a time.
pub(super) fn is_by_the_day(grid: &Grid, order: Option<DateOrder>) -> Result<bool, ImportError> {
    if grid.header.place(Column::Kills).is_none() || grid.header.place(Column::Difficulty).is_some() {
        return Ok(false);
    }
    let times = Times::new(grid, order)?;
    let (mut has_a_clock, mut has_several): (bool, bool) = (false, false);
    grid.each_row(|row| {
        if !has_a_clock && let Ok((at, _)) = times.of(row) {
            has_a_clock = !is_a_day(at);
            has_several |= row.kills(&mut Vec::new()).is_ok_and(|kills| kills > Some(1));
        }
        Ok(())
    })?;
    Ok(has_several && !has_a_clock)
}

/// A name such as Heroic stands for several difficulties, so it gives none.
fn difficulty(row: &Row) -> Option<Difficulty> {
    row.get(Column::Difficulty).parse().ok()
}

fn time_text(row: &Row) -> String {
    let (date, time) = (row.get(Column::Date), row.get(Column::Time));
    let has_own_date =
        || dates::parse(&time, DateOrder::DayFirst).or(dates::parse(&time, DateOrder::MonthFirst)).is_some();
    if date.is_empty() || has_own_date() {
        return time;
    }
    // Some programs write every date with a time of midnight.
    let midnights = [" 00:00:00", "T00:00:00", " 0:00:00", " 00:00", " 0:00", " 12:00:00 AM"];
    let day = midnights.iter().find_map(|midnight| date.strip_suffix(midnight)).filter(|_| !time.is_empty());
    format!("{} {time}", day.unwrap_or(&date)).trim().to_owned()
}

fn is_pointed(text: &str) -> bool {
    text.split(':').next().is_some_and(|date| date.contains('.'))
}

/// The first row, and its text, with each kind of date.
#[derive(Default)]
struct Evidence {
    day_first: Option<(u64, String)>,
    month_first: Option<(u64, String)>,
    doubt: Option<(u64, String)>,
}

impl Evidence {
    /// A date such as 14/03 settles it, unless another date contradicts it.
    fn order(self) -> Result<DateOrder, ImportError> {
        match (self.day_first, self.month_first, self.doubt) {
            (None, Some(_), _) => Ok(DateOrder::MonthFirst),
            (Some(_), None, _) | (None, None, None) => Ok(DateOrder::DayFirst),
            (_, _, Some((row, text))) | (Some(_), Some((row, text)), None) => Err(ImportError::DateOrder { row, text }),
        }
    }
}

/// The order of the dates that are written with points, and of the others.
fn date_orders(grid: &Grid) -> Result<(DateOrder, DateOrder), ImportError> {
    let (mut pointed, mut other) = (Evidence::default(), Evidence::default());
    grid.each_row(|row| {
        let text = time_text(row);
        let evidence = if is_pointed(&text) { &mut pointed } else { &mut other };
        let seen = match [DateOrder::DayFirst, DateOrder::MonthFirst].map(|order| dates::parse(&text, order)) {
            [Some(_), None] => &mut evidence.day_first,
            [None, Some(_)] => &mut evidence.month_first,
            [one, other] if one != other => &mut evidence.doubt,
            _ => return Ok(()),
        };
        seen.get_or_insert_with(|| (row.number, excerpt(&text)));
        Ok(())
    })?;
    // With points the day comes first, unless a date shows otherwise.
    let pointed = if pointed.month_first.is_some() { pointed.order()? } else { DateOrder::DayFirst };
    Ok((pointed, other.order()?))
}

/// A date with no time of day is read as its midnight.
pub(super) fn is_a_day(at: Time) -> bool {
    local::zoned(at).time() == NaiveTime::MIN
}

/// Reads the times of a table's rows.
pub(super) struct Times {
    /// The order of the dates that are written with points, and of the others.
    pointed: DateOrder,
    other: DateOrder,
}

impl Times {
    pub(super) fn new(grid: &Grid, order: Option<DateOrder>) -> Result<Self, ImportError> {
        let (pointed, other) = order.map_or_else(|| date_orders(grid), |order| Ok((order, order)))?;
        Ok(Self { pointed, other })
    }

    /// The row's time, and how exact it is.
    pub(super) fn of(&self, row: &Row) -> Result<(Time, Identity), String> {
        for column in [Column::Date, Column::Time, Column::Offset] {
            row.readable(column)?;
        }
        let time: String = time_text(row);
        let order: DateOrder = if is_pointed(&time) { self.pointed } else { self.other };
        let moment = dates::parse(&time, order).ok_or_else(|| match time.as_str() {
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
        Ok((at, if moment.lacks_seconds { Identity::Minute } else { Identity::Second }))
    }
}

fn kill(row: &Row, given_target: Option<&str>, times: &Times, faults: &mut Vec<String>) -> Result<DatedKill, String> {
    row.check()?;
    let target = match row.name("target", Column::Target)?.or(given_target.map(str::to_owned)) {
        Some(target) => target,
        None => row.name("target", Column::Item)?.ok_or("it names no target")?,
    };
    let (at, identity) = times.of(row)?;
    let count: u64 = row.kills(faults)?.unwrap_or(1);
    let dropped: Option<String> = row.dropped().ok().flatten();
    Ok(DatedKill {
        line: row.number,
        victim: Victim::Named(target),
        at,
        identity,
        former_origin: None,
        difficulty: difficulty(row),
        drops: dropped.iter().flat_map(|cell| names_in(cell).chain([&**cell])).map(str::to_owned).collect(),
        count: u32::try_from(count).map_err(|_| format!("{count} is too many kills for one row"))?,
        character: row.name("character", Column::Character)?,
    })
}
