//! When the game's holidays are on. Days are those of UTC, and both the first and the last count.

use chrono::{Datelike, Days, NaiveDate, NaiveTime, Weekday};

use crate::model::Target;
use crate::time::Time;

/// One time that a holiday is on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Season {
    pub start: Time,
    /// The midnight after its last day.
    pub end: Time,
}

/// When a holiday's target can be farmed again. `None` if it can be now.
pub(crate) fn returns(target: &Target, now: Time) -> Option<Time> {
    seasons_of(target, now).next().map(|season| season.start).filter(|start| *start > now)
}

/// `None` while it is on.
pub(crate) fn holiday_returns(holiday: &str, now: Time) -> Option<Time> {
    coming_seasons(holiday, now).next().map(|season| season.start).filter(|start| *start > now)
}

/// The season that is on, if any, and all later ones. None for a target that can be farmed at any time.
pub(crate) fn seasons_of(target: &Target, now: Time) -> impl Iterator<Item = Season> {
    let holiday: Option<&str> = target.spec.holiday.as_deref().filter(|_| !target.spec.any_season);
    holiday.into_iter().flat_map(move |holiday| coming_seasons(holiday, now))
}

fn coming_seasons(holiday: &str, now: Time) -> impl Iterator<Item = Season> {
    let years = (now.utc().year() - 1..=Time::LAST.utc().year()).map(move |year| seasons(holiday, year));
    let days = years.take_while(|days| !days.is_empty()).flatten();
    days.filter_map(|(first, last)| Some(Season { start: midnight(first)?, end: midnight(last.succ_opt()?)? }))
        .filter(move |season| season.end > now)
}

fn midnight(day: NaiveDate) -> Option<Time> {
    Time::from_date(&day.and_time(NaiveTime::MIN).and_utc()).ok()
}

/// The first and last day of each time that it begins in a year. None for a name that is no holiday.
pub(super) fn seasons(holiday: &str, year: i32) -> Vec<(NaiveDate, NaiveDate)> {
    let date = |month: u32, day: u32| NaiveDate::from_ymd_opt(year, month, day);
    let weekday =
        |month: u32, weekday: Weekday, nth: u8| NaiveDate::from_weekday_of_month_opt(year, month, weekday, nth);
    let (firsts, days): (Vec<Option<NaiveDate>>, u64) = match holiday {
        // Its two weeks move from year to year, so this takes in all that they have covered.
        "Love is in the Air" => (vec![date(2, 2)], 23),
        "Noblegarden" => (vec![easter(year).and_then(|sunday| sunday.succ_opt())], 8),
        "Midsummer Fire Festival" => (vec![date(6, 21)], 15),
        "Brewfest" => (vec![date(9, 20)], 17),
        "Hallow's End" => (vec![date(10, 18)], 15),
        "Pilgrim's Bounty" => (vec![weekday(11, Weekday::Thu, 4).map(|thanksgiving| thanksgiving - Days::new(3))], 8),
        "Feast of Winter Veil" => (vec![date(12, 16)], 18),
        "Darkmoon Faire" => ((1..=12).map(|month| weekday(month, Weekday::Sun, 1)).collect(), 7),
        _ => (Vec::new(), 1),
    };
    firsts.into_iter().flatten().map(|first| (first, first + Days::new(days - 1))).collect()
}

/// The Sunday after the church's first full moon of spring, in the Gregorian calendar.
fn easter(year: i32) -> Option<NaiveDate> {
    let (cycle, century) = (year % 19, year / 100);
    let days = (19 * cycle + 15 + century - century / 4 - (8 * century + 13) / 25) % 30;
    let days = days - i32::from(days == 29 || days == 28 && cycle > 10);
    let full_moon = NaiveDate::from_ymd_opt(year, 3, 21)? + Days::new(days as u64);
    full_moon.iter_days().skip(1).find(|day| day.weekday() == Weekday::Sun)
}
