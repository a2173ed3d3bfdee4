//! A log by the day states each day's kills. A later copy can raise a day or add one, and says nothing of the others.

use std::collections::BTreeMap;

use chrono::NaiveDate;

use super::drop_logs::in_order;
use crate::import::record::Total;
use crate::journal::{Find, Id, Reading, add_missing, loose_key};
use crate::model::{State, Target};

/// One hunt's days.
#[derive(Default)]
struct Days(BTreeMap<NaiveDate, Day>);

#[derive(Clone, Default)]
struct Day {
    kills: u64,
    /// On which of the day's kills each drop fell.
    drops: Vec<u64>,
}

impl Days {
    fn new(days: impl IntoIterator<Item = (NaiveDate, u64)>, finds: &[Find]) -> Self {
        let (mut all, mut before): (Self, u64) = Default::default();
        for (date, kills) in days {
            let own = finds.iter().filter(|find| find.total > before && find.total - before <= kills);
            all.0.insert(date, Day { kills, drops: own.map(|find| find.total - before).collect() });
            before = before.saturating_add(kills);
        }
        all
    }

    fn kills(&self) -> u64 {
        self.0.values().map(|day| day.kills).fold(0, u64::saturating_add)
    }

    fn finds(&self) -> Vec<Find> {
        let (mut finds, mut before): (Vec<Find>, u64) = Default::default();
        for day in self.0.values() {
            finds.extend(day.drops.iter().map(|kill| Find { kills: 0, total: before + kill, farm_millis: None }));
            before = before.saturating_add(day.kills);
        }
        in_order(finds)
    }
}

/// The most kills that a counter has had for each day of a target.
fn stored_days(target: &Target, counter: Id) -> BTreeMap<NaiveDate, u64> {
    let mut days: BTreeMap<NaiveDate, u64> = BTreeMap::new();
    for (day, kills) in target.readings().filter(|own| own.counter == counter).flat_map(|own| &own.days) {
        days.entry(*day).and_modify(|known| *known = (*known).max(*kills)).or_insert(*kills);
    }
    days
}

/// Whether `days` has all of `known`, with the same kills. The last of them may have gone on since.
pub(super) fn goes_on_from(days: &[(NaiveDate, u64)], known: &BTreeMap<NaiveDate, u64>) -> bool {
    let (days, last): (BTreeMap<NaiveDate, u64>, _) = (days.iter().copied().collect(), known.keys().next_back());
    known.iter().all(|(day, kills)| days.get(day).is_some_and(|own| own == kills || Some(day) == last && own > kills))
}

/// Takes out the other logs that have been pasted into this one, as when each month had a file of its own.
pub(super) fn leave_out_other_logs(total: &mut Total, state: &State, own: Id) {
    let Some(target) = state.find_target(&total.target) else { return };
    let others = state.counters().iter().filter(|other| other.id != own && !other.separate);
    for known in others.map(|other| stored_days(target, other.id)) {
        if known.is_empty() || !goes_on_from(&total.days, &known) {
            continue;
        }
        let mut days = Days::new(total.days.iter().copied(), &total.drops);
        for (date, day) in &mut days.0 {
            let counted: u64 = known.get(date).copied().unwrap_or(0);
            day.kills -= counted;
            day.drops = day.drops.iter().filter(|kill| **kill > counted).map(|kill| kill - counted).collect();
        }
        (total.kills, total.drops) = (days.kills(), days.finds());
        total.days = days.0.into_iter().map(|(date, day)| (date, day.kills)).filter(|(_, kills)| *kills > 0).collect();
    }
}

/// A hunt that this log adds has been tried on the days of its target's other logs too.
pub(super) fn readings_of_other_logs(target: &Target, own: Id, item: Id) -> Vec<Reading> {
    let mut readings: Vec<Reading> = Vec::new();
    for last in target.readings().rev().filter(|other| other.counter != own && other.utc_offset.is_some()) {
        if readings.iter().all(|taken| taken.counter != last.counter) {
            let days: Vec<(NaiveDate, u64)> = stored_days(target, last.counter).into_iter().collect();
            let (attempts, names) = (Days::new(days.clone(), &[]).kills(), [last.names[0].clone(), String::new()]);
            readings.push(Reading { item, names, attempts, streak: attempts, days, finds: Vec::new(), ..last.clone() });
        }
    }
    readings
}

/// Adds the days that the log had before and lacks now to the reading's attempts and finds. Its `days` stay the file's.
pub(super) fn keep_earlier_days(reading: &mut Reading, target: &Target, earlier: &Reading) {
    let mut days = Days::new(stored_days(target, reading.counter), &earlier.finds);
    for (date, own) in Days::new(reading.days.iter().copied(), &reading.finds).0 {
        let known: &mut Day = days.0.entry(date).or_default();
        if own.kills >= known.kills {
            *known = own;
        }
    }
    (reading.attempts, reading.finds) = (days.kills(), days.finds());
    reading.streak = reading.attempts - reading.finds.last().map_or(0, |find| find.total);
}

/// What a log lacks of its previous copy.
#[derive(Default)]
pub(super) struct Missing {
    pub targets: Vec<String>,
    /// As many kills have turned up on another day or target, so their row may have been corrected.
    pub may_have_moved: bool,
}

impl Missing {
    /// `previous` has the counter's last reading of each hunt.
    pub(super) fn of(totals: &[Total], previous: &[(&Target, &Reading)]) -> Self {
        let mut changes: BTreeMap<(String, NaiveDate), (u64, u64)> = BTreeMap::new();
        let mut latest: BTreeMap<String, (&Target, &Reading)> = BTreeMap::new();
        for (target, reading) in previous {
            let kept = latest.entry(loose_key(&reading.names[0])).or_insert((target, reading));
            if reading.attempts > kept.1.attempts {
                *kept = (target, reading);
            }
        }
        for (key, (_, reading)) in &latest {
            changes.extend(reading.days.iter().map(|(day, kills)| ((key.clone(), *day), (*kills, 0))));
        }
        for total in totals {
            for (day, kills) in &total.days {
                changes.entry((loose_key(&total.target), *day)).or_default().1 = *kills;
            }
        }
        let gains: Vec<u64> = changes.values().map(|(before, now)| now.saturating_sub(*before)).collect();
        let mut missing = Self::default();
        for ((key, _), (before, now)) in changes.iter().filter(|(_, (before, now))| before > now) {
            add_missing(&mut missing.targets, [latest[key].0.name().to_owned()]);
            missing.may_have_moved |= gains.contains(&(before - now));
        }
        missing
    }
}
