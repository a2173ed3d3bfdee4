//! A file's totals become readings. Targets and hunts are added if need be.

mod day_logs;
mod drop_logs;
mod misread;
mod planner;
mod shared_counts;
mod tables;

use std::collections::{HashMap, HashSet};

use chrono::NaiveTime;

use self::day_logs::DayLogs;
use self::misread::Misread;
use self::planner::Planner;
use super::counter::identify;
use super::counts::{copied_profiles, summed_over_characters};
use super::destination::{Destinations, keys_of};
use super::listed_drops::{date_what_is_obtained, with_each_drop_apart, with_one_log_a_hunt};
use super::preview::{Choices, Plan};
use super::question::Unsettled;
use crate::commands::Draft;
use crate::import::error::ImportError;
use crate::import::input::Overlap;
use crate::import::record::{Import, MAX_TOTALS};
use crate::import::total::{Source, Total};
use crate::journal::{Holds, Id, NameGroups, Pc, Reading, loose_key, name_key};
use crate::model::State;
use crate::time::{DAY, Time};

/// A file's date can lag a little behind the clock, and some drives round it.
const DATE_SLACK_MILLIS: i64 = 2000;
const YEAR_MILLIS: i64 = 366 * DAY;

pub(super) fn plan(
    plan: &mut Plan,
    state: &State,
    pc: &Pc,
    import: &Import,
    choices: &Choices,
    now: Time,
) -> Result<(), ImportError> {
    let Some((source, totals)) = &import.totals else { return Ok(()) };
    if totals.len() > MAX_TOTALS {
        return Err(ImportError::too_many("items", MAX_TOTALS));
    }
    let totals = if source.written.is_none() {
        with_each_drop_apart(summed_over_characters(totals), state)
    } else {
        totals.clone()
    };
    let mut known = identify(state, pc, import, source, &totals);
    let destinations = Destinations::new(state, &known.readings, &totals, import.links);
    let mut totals: Vec<Total> = with_one_log_a_hunt(totals, &destinations);
    let new_groups: Option<NameGroups>;
    (plan.shared_counts, new_groups) = shared_counts::settle(state, import, &known, &totals)?;
    if totals.iter().any(|total| !total.rows.is_empty()) {
        known.counter.marks.push(day_log_mark(import));
    }
    totals.iter_mut().for_each(|total| date_what_is_obtained(state, &known, &destinations, total));
    let copies = copied_profiles(&totals, |part| known.readings.iter().any(|(_, reading)| reading.part == part));
    let is_read_afresh = |reading: &Reading| reading.is_baseline && import.is_corrected == Some(true);
    let was_separate: bool = known.readings.iter().any(|(_, old)| old.holds == Holds::Nothing && !is_read_afresh(old));
    let holds = match (import.overlap, source.written) {
        (Some(Overlap::Separate), _) => Holds::Nothing,
        // A table's later rows could still be taken for the starting count.
        (None, None) if was_separate => Holds::Nothing,
        // A running total is the game's own count, so it has every kill.
        (None, None) if totals.iter().all(|total| !total.is_a_log) => Holds::Counts,
        _ => Holds::Everything,
    };
    let at = time_of(source, &totals, known.readings.is_empty(), now);
    let (draft, added, readings) = (Draft::new(state), HashMap::new(), Vec::new());
    let day_logs = DayLogs::new(state, &known.counter, &totals, import.is_corrected == Some(true));
    let mut planner = Planner {
        state,
        import,
        draft,
        known,
        at,
        holds,
        added,
        readings,
        in_the_file: HashSet::new(),
        lowered: Vec::new(),
        corrected: Vec::new(),
        has_lost_rows: false,
        has_new_rows: false,
        first_day: totals.iter().flat_map(|total| &total.counts).filter_map(|row| row.until).min(),
        compared: HashSet::new(),
        misread: Misread::default(),
        new_groups,
        day_logs,
    };

    let present: HashSet<[String; 2]> = totals.iter().map(keys_of).collect();
    let mut rows: HashMap<Id, usize> = HashMap::new();
    for total in &totals {
        let existing = destinations.hunt(total);
        if choices.left_out.contains(&name_key(&planner.target_name(total, existing))) {
            continue;
        }
        let (target, item) = match planner.place(total, existing) {
            Ok(hunt) => hunt,
            Err(refusal) => {
                plan.remarks.skip(&total.target, refusal);
                continue;
            }
        };
        let place = *rows.entry(target).or_insert(plan.rows.len());
        if place == plan.rows.len() {
            plan.rows.push(planner.row(total, existing, target));
        }
        let original = copies.get(&*total.part).and_then(|items| items.get(&loose_key(total.item_name())));
        planner.read(&mut plan.rows[place], total, (target, item), original.copied(), &present);
    }
    for total in totals.iter().filter(|_| source.written.is_none()) {
        planner.read_for_other_hunts(plan, total, &rows);
    }
    if totals.iter().any(|total| !total.rows.is_empty()) {
        planner.day_logs.read_absent_hunts(plan, choices);
    }
    if planner.first_day.is_some() {
        planner.read_absent_drop_logs(plan, choices);
    }
    let may_be_corrected: bool = (planner.has_lost_rows && planner.has_new_rows || planner.day_logs.may_be_corrected())
        && import.is_corrected.is_none();
    planner.misread.remove(&mut plan.events);
    planner.remove_corrected(plan);
    planner.finish(plan);
    let shared_count: Option<Unsettled> =
        plan.shared_counts.taken.is_none().then(|| Unsettled::SharedCount(plan.shared_counts.doubt()));
    plan.unsettled = plan.unsettled.take().or(shared_count).or(may_be_corrected.then_some(Unsettled::MovedRows));
    Ok(())
}

/// Whether the table's earlier copies were a log by the day with these titles.
pub(super) fn was_a_day_log(state: &State, pc: &Pc, import: &Import) -> bool {
    let Some((source, totals)) = &import.totals else { return false };
    let counter: Id = identify(state, pc, import, source, totals).counter.id;
    state.counters().iter().any(|known| known.id == counter && known.marks.contains(&day_log_mark(import)))
}

fn day_log_mark(import: &Import) -> Id {
    Id::of(&["day log", import.remarks.columns.as_ref().map_or("", |columns| &columns.key)])
}

/// A save's time is its file's date. A first one whose days all lie a year before that is a copy of an old save.
fn time_of(source: &Source, totals: &[Total], is_first: bool, now: Time) -> Time {
    let Some(written) = source.written else { return now };
    let newest_day = totals.iter().filter_map(|total| total.days.last()).map(|(day, _)| *day).max();
    let last_played =
        newest_day.map(|day| Time::FIRST.plus(day.and_time(NaiveTime::MIN).and_utc().timestamp_millis() + 2 * DAY));
    match last_played {
        Some(played) if is_first && written.since(played) > YEAR_MILLIS => played,
        _ => written.plus(DATE_SLACK_MILLIS).min(now),
    }
}
