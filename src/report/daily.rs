//! Kills by local day.

use std::collections::{BTreeMap, BTreeSet};

use chrono::{Days, NaiveDate, NaiveTime};

use crate::model::{Session, State, Target};
use crate::time::{DAY, Time, local};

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
            let (mut start, mut kills_left) = (session.start, session.kills);
            while start < session.end && day_of(start) != day_of(session.end) {
                let midnight = next_midnight(start);
                let kills = target.kills_between(start, midnight.plus(-1)).map(|(_, kill)| u64::from(kill.count)).sum();
                add(day_of(start), kills);
                (start, kills_left) = (midnight, kills_left - kills);
            }
            add(day_of(start), kills_left);
        }
    }
    tally
}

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

fn day_of(time: Time) -> NaiveDate {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::{Command, NewHunt};
    use crate::journal::Pc;
    use crate::ledger::Ledger;

    #[test]
    fn a_session_over_midnight_is_split_between_its_days_and_counts_once_for_its_boss() {
        let time = |text| local::parse(text).unwrap();
        let mut ledger = Ledger::new(Pc::new("desktop"));
        let mut run = |command| {
            let decision = ledger.decide(&command, Time::FIRST).unwrap();
            let _ = ledger.absorb(vec![ledger.next_transaction(decision, Time::FIRST)]);
            ledger.install(ledger.replay());
            ledger.state().targets().to_vec()
        };
        let hunt = |name: &str| {
            Command::Add(NewHunt { target: name.to_owned(), boss: Some("Fox".to_owned()), ..NewHunt::default() })
        };
        let target = run(hunt("Foxes"))[0].id();
        run(hunt("The same foxes, for another item"));
        // One a minute: 23:50 to 23:59, and 00:00 to 00:20.
        let targets = run(Command::AddSession {
            target,
            start: time("2026-01-14 23:50"),
            end: time("2026-01-15 00:20"),
            kills: 31,
        });
        let days: Vec<String> =
            kills_per_day(&targets, 3).iter().map(|(day, kills)| format!("{day} {kills}")).collect();
        assert_eq!(days, ["2026-01-13 0", "2026-01-14 10", "2026-01-15 21"]);
    }
}
