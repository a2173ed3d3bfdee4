//! Dates and times in the spellings that spreadsheets write.

use chrono::{DateTime, FixedOffset, Month, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};

use super::cells;
use crate::import::DateOrder;
use crate::odds::parse_decimal;

/// A date and time as a cell gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Moment {
    pub clock: NaiveDateTime,
    pub offset: Option<FixedOffset>,
    /// It has hours and minutes only.
    pub lacks_seconds: bool,
}

/// `order` matters only for a date such as `03/04/2026`.
pub(super) fn parse(cell: &str, order: DateOrder) -> Option<Moment> {
    let text = cells::plain(cell).to_lowercase();
    let Some(colon) = text.find(':') else {
        let midnight = || Some(Moment { clock: date(&text, order)?.into(), offset: None, lacks_seconds: false });
        return from_number(&text).or_else(midnight);
    };
    let day = text[..colon].trim_end_matches(|digit: char| digit.is_ascii_digit());
    let rest = &text[day.len()..];
    let (clock, rest) = rest
        .split_at(rest.find(|letter: char| !letter.is_ascii_digit() && !":.,".contains(letter)).unwrap_or(rest.len()));
    let rest = rest.trim().replace('.', "");
    let (half, zone) = match rest.split_at_checked(2) {
        Some((half @ ("am" | "pm"), zone)) => (half, zone.trim()),
        _ => ("", rest.as_str()),
    };
    let lacks_seconds = clock.matches(':').count() == 1;
    let seconds = if lacks_seconds { ":00" } else { "" };
    let pattern = if half.is_empty() { "%H:%M:%S%.f" } else { "%I:%M:%S%.f%p" };
    let time = NaiveTime::parse_from_str(&format!("{}{seconds}{half}", clock.replace(',', ".")), pattern).ok()?;
    let offset = if zone.is_empty() { None } else { Some(offset(zone)?) };
    Some(Moment { clock: date(day, order)?.and_time(time), offset, lacks_seconds })
}

/// `UTC+01:00`, `GMT-5`, `+0530`, `Z`, or a bare number of hours, as a spreadsheet leaves of `+1`.
pub(super) fn offset(cell: &str) -> Option<FixedOffset> {
    let text = cells::plain(cell).to_lowercase().replace('−', "-").replace(' ', "");
    let text = ["utc", "gmt", "z", "'"].iter().find_map(|name| text.strip_prefix(name)).unwrap_or(&text);
    let (sign, digits) = text.strip_prefix('-').map_or((1, text.trim_start_matches('+')), |digits| (-1, digits));
    let (hours, minutes) = match digits.split_once(':') {
        Some((hours, minutes)) => (hours, minutes.strip_suffix(":00").unwrap_or(minutes)),
        None if digits.len() == 4 => digits.split_at_checked(2)?,
        None => (if text.is_empty() { "0" } else { digits }, "0"),
    };
    let (hours, minutes) = (hours.parse::<u8>().ok()?, minutes.parse::<u8>().ok()?);
    let seconds = i32::from(hours) * 3600 + i32::from(minutes) * 60;
    FixedOffset::east_opt(sign * seconds).filter(|_| hours <= 14 && minutes < 60)
}

/// A spreadsheet's days since 1899, or Unix seconds or milliseconds, from 1995 to 2100 or so.
fn from_number(text: &str) -> Option<Moment> {
    let number = parse_decimal(text, 0)?;
    let (clock, offset) = if (35_000.0..75_000.0).contains(&number) {
        let epoch = NaiveDateTime::from(NaiveDate::from_ymd_opt(1899, 12, 30)?);
        (epoch + TimeDelta::seconds((number * 86_400.0).round() as i64), None)
    } else {
        let millis = [number * 1e3, number].into_iter().find(|millis| (8e11..4.2e12).contains(millis))?;
        (DateTime::from_timestamp_millis(millis.round() as i64)?.naive_utc(), FixedOffset::east_opt(0))
    };
    Some(Moment { clock, offset, lacks_seconds: false })
}

fn date(text: &str, order: DateOrder) -> Option<NaiveDate> {
    let words = text.split(|letter: char| !letter.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    let mut month_name = None;
    for word in words.filter(|word| !matches!(*word, "t" | "at" | "st" | "nd" | "rd" | "th")) {
        match if word == "sept" { Ok(Month::September) } else { word.parse::<Month>() } {
            Ok(month) => month_name = Some(month.number_from_month()),
            Err(_) => drop(word.parse::<chrono::Weekday>().ok()?),
        }
    }
    let parts: Vec<&str> =
        text.split(|letter: char| !letter.is_ascii_digit()).filter(|part| !part.is_empty()).collect();
    let number = |part: &str| part.parse::<u32>().ok();
    let (year, month, day) = match (parts.as_slice(), month_name) {
        ([year, day], Some(month)) if year.len() == 4 => (year, month, day),
        ([day, year], Some(month)) => (year, month, day),
        ([year, month, day], None) if year.len() == 4 => (year, number(month)?, day),
        ([day, month, year], None) if order == DateOrder::DayFirst => (year, number(month)?, day),
        ([month, day, year], None) => (year, number(month)?, day),
        _ => return None,
    };
    let year = match (year.len(), year.parse::<i32>().ok()?) {
        (2, year @ 70..) => 1900 + year,
        (2, year) => 2000 + year,
        (4, year) => year,
        _ => return None,
    };
    NaiveDate::from_ymd_opt(year, month, number(day)?)
}
