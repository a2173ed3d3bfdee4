//! When the game's holidays are on. Days are those of UTC, and both the first and the last count.

use chrono::{Datelike, Days, NaiveDate, NaiveTime, Weekday};

use crate::model::Target;
use crate::time::Time;

/// When a holiday's target can be farmed again. `None` if it can be now.
pub(crate) fn returns(target: &Target, now: Time) -> Option<Time> {
    holiday_returns(target.spec.holiday.as_deref().filter(|_| !target.spec.any_season)?, now)
}

/// `None` while it is on.
pub(crate) fn holiday_returns(holiday: &str, now: Time) -> Option<Time> {
    let today = now.utc().date_naive();
    let mut all = (today.year() - 1..=today.year() + 1).flat_map(|year| seasons(holiday, year));
    let (first, _) = all.find(|(_, last)| *last >= today).filter(|(first, _)| *first > today)?;
    Time::from_date(&first.and_time(NaiveTime::MIN).and_utc()).ok()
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
