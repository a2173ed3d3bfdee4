//! Kills by local day.

use chrono::{Days, NaiveDate, NaiveTime};

use super::local;
use crate::ledger::{DAY, Target, Time};

/// The `days` days up to that of the latest kill, oldest first. Empty if no kill has a date.
pub(crate) fn kills_per_day(targets: &[Target], days: u64) -> Vec<(NaiveDate, u64)> {
    let Some(latest) = targets.iter().filter_map(|target| target.sessions.last()).map(|last| last.end).max() else {
        return Vec::new();
    };
    let first_day = day_of(latest) - Days::new(days - 1);
    let mut tally: Vec<(NaiveDate, u64)> = first_day.iter_days().take(days as usize).map(|day| (day, 0)).collect();
    let mut add = |day: NaiveDate, kills: u64| {
        if let Some((_, sum)) =
            usize::try_from((day - first_day).num_days()).ok().and_then(|index| tally.get_mut(index))
        {
            *sum += kills;
        }
    };

    // A day early, to be safe in any zone.
    let since = Time::FIRST.plus(first_day.and_time(NaiveTime::MIN).and_utc().timestamp_millis() - DAY);
    for target in targets {
        for session in target.sessions.iter().rev().take_while(|session| session.end >= since) {
            let day = day_of(session.start);
            if day == day_of(session.end) {
                add(day, session.kills);
            } else {
                let kills = target.kills_between(session.start.max(since), session.end);
                kills.for_each(|(_, kill)| add(day_of(kill.at), kill.count.into()));
            }
        }
    }
    tally
}

fn day_of(time: Time) -> NaiveDate {
    local::zoned(time).date_naive()
}
