//! A line's timestamp, and the year that older logs leave out.

use chrono::{Datelike, FixedOffset, NaiveDate, NaiveTime, TimeDelta, Timelike};

use crate::time::{Time, local};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stamp {
    /// In a leap year if the line names none, so that every day exists.
    date: NaiveDate,
    pub has_year: bool,
    time: NaiveTime,
    offset: Option<FixedOffset>,
}

impl Stamp {
    /// `1/21 11:51:59.423`, `7/28/2024 14:36:49.528-4`, or `9/13/2024 13:31:52.3078`, which is UTC+8.
    pub(super) fn parse(text: &[u8]) -> Option<Self> {
        const A_LEAP_YEAR: i32 = 2000;
        let (date, clock) = str::from_utf8(text).ok()?.split_once(' ')?;
        let mut date = date.splitn(3, '/');
        let (month, day) = (date.next()?.parse().ok()?, date.next()?.parse().ok()?);
        let year = date.next().map(str::parse::<u16>).transpose().ok()?;
        let (clock, rest) = clock.split_once('.')?;
        let (millis, zone) = rest.split_at_checked(3)?;
        let mut clock = clock.splitn(3, ':').map(|part| part.parse().ok());
        Some(Self {
            date: NaiveDate::from_ymd_opt(year.map_or(A_LEAP_YEAR, i32::from), month, day)?,
            has_year: year.is_some(),
            time: NaiveTime::from_hms_milli_opt(clock.next()??, clock.next()??, clock.next()??, millis.parse().ok()?)?,
            offset: if zone.is_empty() { None } else { Some(offset(zone)?) },
        })
    }

    pub(super) fn is_near_midnight(self) -> bool {
        matches!((self.time.hour(), self.time.minute()), (23, 55..) | (0, ..30))
    }

    pub(super) fn is_within(self, millis: i64, other: Self) -> bool {
        (self.date.and_time(self.time) - other.date.and_time(other.time)).num_milliseconds().abs() <= millis
    }

    pub(super) fn day_of_year(self) -> u32 {
        self.date.ordinal()
    }

    /// `year` is used if the line has none. `previous` is the time of the kill before.
    pub(super) fn instant(self, year: i32, previous: Option<Time>) -> Option<Time> {
        let clock = if self.has_year { self.date } else { self.date.with_year(year)? }.and_time(self.time);
        if let Some(offset) = self.offset {
            return Time::from_date(&(clock - offset).and_utc()).ok();
        }
        local::in_sequence(clock, previous)
    }
}

/// Whole hours, as far as files show. A half hour is read whether written `5.5` or `5:30`.
fn offset(zone: &str) -> Option<FixedOffset> {
    let (hours, minutes) = zone.split_once(':').unwrap_or((zone, "0"));
    let hours: f64 = hours.parse().ok().filter(|hours: &f64| hours.abs() <= 14.0)?;
    let minutes = f64::from(minutes.parse::<u8>().ok()?).copysign(hours);
    FixedOffset::east_opt((hours * 3600.0 + minutes * 60.0) as i32)
}

/// Where a log's year can come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum YearHint {
    OfFirstLine(i32),
    Started(NaiveDate),
    LastWritten(Time),
}

impl YearHint {
    /// The game names a log `WoWCombatLog-MMDDYY_HHMMSS.txt`.
    pub(super) fn of_file(name: &str, modified: Time) -> Self {
        let digits = name.split_once("WoWCombatLog-").and_then(|(_, rest)| rest.get(..7));
        let started = digits.and_then(|digits| NaiveDate::parse_from_str(digits, "%m%d%y_").ok());
        started.map_or(Self::LastWritten(modified), Self::Started)
    }
}

/// Follows the dates of lines that have no year, to count the New Years among them.
#[derive(Default)]
pub(super) struct Calendar {
    first: Option<NaiveDate>,
    last: Option<NaiveDate>,
    pub years_passed: i32,
    /// `years_passed` on a 29 February.
    leap_year: Option<i32>,
}

impl Calendar {
    pub(super) fn see(&mut self, stamp: Stamp) {
        if stamp.has_year {
            return;
        }
        self.first.get_or_insert(stamp.date);
        // A clock can step back over midnight, even at New Year. A longer step is a year's turn.
        match self.last.replace(stamp.date).map(|last| (stamp.date - last).num_days()) {
            Some(..-1) => self.years_passed += 1,
            Some(365) => self.years_passed -= 1,
            _ => {}
        }
        if (stamp.date.month(), stamp.date.day()) == (2, 29) {
            self.leap_year = Some(self.years_passed);
        }
    }

    /// The year of the first line; `None` if every line has its own.
    pub(super) fn first_year(&self, hint: YearHint) -> Option<i32> {
        let (first, last) = self.first.zip(self.last)?;
        Some(match hint {
            YearHint::OfFirstLine(year) => year,
            YearHint::Started(day) => day.year() + i32::from(day.month() == 12 && first.month() == 1),
            YearHint::LastWritten(time) => {
                // A day's leeway, for a log from another time zone.
                let limit = local::zoned(time).date_naive() + TimeDelta::days(1);
                let is_later_in_the_year = (last.month(), last.day()) > (limit.month(), limit.day());
                let latest = limit.year() - i32::from(is_later_in_the_year) - self.years_passed;
                let fits = |year: &i32| {
                    self.leap_year.is_none_or(|leap| NaiveDate::from_ymd_opt(year + leap, 2, 29).is_some())
                };
                (latest - 4..=latest).rfind(fits).unwrap_or(latest)
            }
        })
    }
}
