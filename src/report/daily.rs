//! Kills by local day.

use std::collections::{BTreeMap, BTreeSet};

use chrono::{NaiveDate, NaiveTime};

use super::counted_days::kills_by_day;
use crate::model::{Session, State, Target};
use crate::time::{DAY, Time, local};

/// What the player did on one local day.
#[derive(Default)]
pub(super) struct Day<'a> {
    pub kills: u64,
    pub farm_millis: i64,
    pub targets: BTreeSet<&'a str>,
    pub characters: BTreeSet<&'a str>,
    pub drops: u64,
}

/// Every day with a kill or a drop of these targets.
pub(super) fn days_played<'a>(state: &'a State, targets: &'a [Target]) -> BTreeMap<NaiveDate, Day<'a>> {
    let mut days: BTreeMap<NaiveDate, Day> = BTreeMap::new();
    let mut sessions: Vec<&Session> = Vec::new();
    for target in targets {
        for (_, kill) in target.dated_kills() {
            let day: &mut Day = days.entry(day_of(kill.at)).or_default();
            day.kills += u64::from(kill.count);
            day.targets.insert(target.name());
            day.characters.extend(state.character_name(kill.character));
        }
        for time in target.drops().filter_map(|(_, drop)| drop.time()) {
            let day: &mut Day = days.entry(day_of(time)).or_default();
            day.drops += 1;
            day.targets.insert(target.name());
        }
        sessions.extend(&target.sessions);
    }
    for ((date, id), kills) in kills_by_day(state) {
        if let Some(target) = targets.iter().find(|target| target.id() == id) {
            let day: &mut Day = days.entry(date).or_default();
            day.kills = day.kills.saturating_add(kills);
            day.targets.insert(target.name());
        }
    }
    // The way from one target of a route to the next is farm time too, but no single target's.
    if targets.len() == state.targets().len() {
        sessions.extend(state.routes().iter().flat_map(|route| &route.sessions));
    }
    sessions.sort_by_key(|session| session.start);
    // Time in which two targets were farmed counts once.
    let mut counted_until: Time = Time::FIRST;
    for session in sessions {
        counted_until = counted_until.max(session.start);
        while counted_until < session.end {
            let date: NaiveDate = day_of(counted_until);
            let end: Time = if date == day_of(session.end) { session.end } else { next_midnight(counted_until) };
            days.entry(date).or_default().farm_millis += end.since(counted_until);
            counted_until = end;
        }
    }
    days
}

pub(super) fn day_of(time: Time) -> NaiveDate {
    local::zoned(time).date_naive()
}

/// Found by search, since in some zones the clocks change at midnight and there is no 00:00.
fn next_midnight(time: Time) -> Time {
    let (day, mut before, mut after) = (day_of(time), time, time.plus(2 * DAY));
    while after.since(before) > 1 {
        let middle = before.plus(after.since(before) / 2);
        *(if day_of(middle) == day { &mut before } else { &mut after }) = middle;
    }
    after
}

/// The first instant of a local day.
pub(super) fn start_of(day: NaiveDate) -> Time {
    // A day before its midnight in UTC, it has begun in no zone.
    let mut time: Time = Time::FIRST.plus(day.and_time(NaiveTime::MIN).and_utc().timestamp_millis() - DAY);
    while day_of(time) < day && time < Time::LAST {
        time = next_midnight(time);
    }
    time
}
