//! What the player did in one month: in all, by character, by place, and day by day.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use chrono::{Datelike, Months, NaiveDate};
use rustc_hash::FxHashMap;

use super::counted_days::kills_by_day;
use super::daily::{day_of, start_of};
use super::outings::{self, Kind, Outing, place_of};
use super::overall;
use crate::journal::{Event, EventRef, Id, Kill, add_missing};
use crate::model::{DropRecord, State, Target};
use crate::time::{DAY, Time};

#[derive(Default)]
pub(crate) struct Figures {
    pub kills: u64,
    pub drops: u64,
    /// From the kills whose rate is known.
    pub expected: f64,
    pub millis: i64,
    /// The times played, until `add_up_time` has made `millis` of them.
    spans: Vec<(Time, Time)>,
}

/// As much of an outing as lies in one day.
#[derive(Clone, PartialEq)]
pub(crate) struct Visit {
    pub kind: Kind,
    pub name: String,
    pub targets: Vec<Id>,
    pub characters: Vec<Id>,
    pub first_kill: Time,
    pub last_kill: Time,
    pub kills: u64,
    pub millis: i64,
}

pub(crate) enum Entry {
    Visit(Visit),
    Drop {
        item: Id,
        drop: DropRecord,
    },
    /// Kills that only a counter knows of. They have a day and no time.
    Counted {
        target: Id,
        kills: u64,
    },
    /// A note, a lock, a correction, a rate change or an imported count.
    Marker {
        target: Id,
        id: EventRef,
        event: Event,
    },
}

#[derive(Default)]
pub(crate) struct Day {
    pub figures: Figures,
    pub places: BTreeSet<String>,
    pub characters: Vec<Id>,
    /// Each as its target and its item.
    pub drops: Vec<(Id, Id)>,
    /// Newest first.
    pub entries: Vec<(Time, Entry)>,
}

/// A month goes by its first day.
#[derive(Default)]
pub(crate) struct Month {
    pub first_day: NaiveDate,
    /// The nearest months in which anything was logged, and the outermost.
    pub earlier: Option<NaiveDate>,
    pub later: Option<NaiveDate>,
    pub oldest: NaiveDate,
    pub newest: NaiveDate,
    pub total: Figures,
    pub untimed_runs: u64,
    /// Most kills first. `None` has the kills that name no character.
    pub by_character: Vec<(Option<Id>, Figures)>,
    pub by_place: Vec<(String, Figures)>,
    pub days: BTreeMap<NaiveDate, Day>,
}

impl Figures {
    /// Time in which two targets were farmed counts once.
    fn add_up_time(&mut self) {
        self.spans.sort();
        let mut counted_until: Time = Time::FIRST;
        for (start, end) in std::mem::take(&mut self.spans) {
            self.millis += end.since(start.max(counted_until)).max(0);
            counted_until = counted_until.max(end);
        }
    }
}

impl Month {
    /// The chosen month, or else the newest, of one target or of all. `None` if nothing has a date.
    pub(crate) fn new(state: &State, only: Option<&Target>, chosen: Option<NaiveDate>) -> Option<Self> {
        let targets: &[Target] = only.map_or(state.targets(), std::slice::from_ref);
        let mut counted: BTreeMap<(NaiveDate, Id), u64> = kills_by_day(state);
        counted.retain(|(_, target), _| only.is_none_or(|only| only.id() == *target));
        let months = |first: Time, last: Time| months_with_records(targets, &counted, first, last);
        let (oldest, newest) = months(Time::FIRST, Time::LAST)?;
        let first_day: NaiveDate = chosen.unwrap_or(newest).clamp(oldest, newest);
        let next_month: NaiveDate = first_day + Months::new(1);
        let dates = first_day.iter_days().take_while(|date| *date <= next_month);
        let midnights: Vec<(NaiveDate, Time)> = dates.map(|date| (date, start_of(date))).collect();
        let (first, last) = (start_of(first_day), start_of(next_month).plus(-1));

        let earlier = months(Time::FIRST, first.plus(-1)).map(|(_, nearest)| nearest);
        let later = months(last.plus(1), Time::LAST).map(|(nearest, _)| nearest);
        let month = Self { first_day, earlier, later, oldest, newest, ..Self::default() };
        let mut sums = Sums { state, month, by_character: FxHashMap::default(), by_place: FxHashMap::default() };
        for outing in outings_of(state, only, first, last) {
            let (start, end): (Time, Time) = outing.extent();
            let first_day: usize = midnights.partition_point(|(_, midnight)| *midnight <= start).saturating_sub(1);
            for day in midnights[first_day..].windows(2).take_while(|day| day[0].1 <= end) {
                sums.add_outing(&outing, day[0].0, day[0].1, day[1].1);
            }
        }
        for target in targets {
            sums.add_drops_and_markers(target, first, last);
        }
        for ((date, target), kills) in counted.iter().filter(|((date, _), _)| (first_day..next_month).contains(date)) {
            sums.add_counted(*date, *target, *kills);
        }
        sums.add_expected_drops(only, first, last);
        Some(sums.finish())
    }
}

/// With a day to spare at each end, for the runs that cross midnight.
fn outings_of<'a>(state: &'a State, only: Option<&'a Target>, first: Time, last: Time) -> Vec<Outing<'a>> {
    let (first, last) = (first.plus(-DAY), last.plus(DAY));
    let Some(target) = only else { return outings::outings(state, first, last) };
    if target.spec.lockout.is_none() {
        return outings::sessions(target, first, last);
    }
    let mut runs: Vec<Outing> = outings::outings(state, first, last);
    for run in &mut runs {
        run.kills.retain(|kill| kill.target == target.id());
    }
    runs.retain(|run| !run.kills.is_empty());
    runs
}

/// The first and the last month with a record from `first` to `last`.
fn months_with_records(
    targets: &[Target],
    counted: &BTreeMap<(NaiveDate, Id), u64>,
    first: Time,
    last: Time,
) -> Option<(NaiveDate, NaiveDate)> {
    let mut times: Vec<Time> = Vec::new();
    for target in targets {
        let mut kills = target.kills_between(first, last).map(|(_, kill)| kill.at);
        times.extend([kills.next(), kills.next_back()].into_iter().flatten());
        times.extend(target.drops().filter_map(|(_, drop)| drop.time()));
        times.extend(listed_markers(target).map(|(time, ..)| time));
    }
    let days = day_of(first)..=day_of(last);
    let mut counted_days = counted.keys().map(|(date, _)| *date).filter(|date| days.contains(date));
    times.extend([counted_days.next(), counted_days.next_back()].into_iter().flatten().map(start_of));
    times.retain(|time| (first..=last).contains(time));
    let month_of = |time: &Time| day_of(*time).with_day(1);
    times.iter().min().and_then(month_of).zip(times.iter().max().and_then(month_of))
}

/// Drops are listed with their figures, and a session's start and end with its kills.
fn listed_markers(target: &Target) -> impl Iterator<Item = (Time, EventRef, &Event)> {
    let listed =
        target.markers().filter(|(_, event)| !matches!(event, Event::Drop(_) | Event::Start(_) | Event::End(_)));
    listed.filter_map(|(id, event)| Some((event.time()?, id, event)))
}

/// A month while it is added up.
struct Sums<'a> {
    state: &'a State,
    month: Month,
    by_character: FxHashMap<Option<Id>, Figures>,
    by_place: FxHashMap<&'a str, Figures>,
}

impl<'a> Sums<'a> {
    /// The figures that a kill of this target by this character belongs to.
    fn figures_of(&mut self, target: &'a Target, character: Option<Id>) -> [&mut Figures; 3] {
        let place: &mut Figures = self.by_place.entry(place_of(self.state, target)).or_default();
        [&mut self.month.total, place, self.by_character.entry(character).or_default()]
    }

    /// Adds what lies from one midnight to the next.
    fn add_outing(&mut self, outing: &Outing, date: NaiveDate, midnight: Time, next_midnight: Time) {
        let before = |time: Time| outing.kills.partition_point(|kill| kill.at < time);
        let kills: &[Kill] = &outing.kills[before(midnight)..before(next_midnight)];
        let (start, end) = outing.span.unwrap_or((midnight, midnight));
        let (start, end) = (start.clamp(midnight, next_midnight), end.clamp(midnight, next_midnight));
        if kills.is_empty() && start == end {
            return;
        }
        let Ok(target) = self.state.target(outing.kills[0].target) else { return };

        // The time up to a kill is that of the character who made it.
        let mut since: Time = start;
        let mut characters: Vec<Id> = Vec::new();
        for turn in kills.chunk_by(|one, next| one.character == next.character) {
            let until: Time = turn[turn.len() - 1].at.clamp(start, end);
            for figures in self.figures_of(target, turn[0].character) {
                figures.kills += count(turn);
                figures.spans.push((since, until));
            }
            since = until;
            add_missing(&mut characters, turn[0].character);
        }
        let next_to_kill: &Kill = &outing.kills[before(next_midnight).min(outing.kills.len() - 1)];
        if since < end {
            for figures in self.figures_of(target, next_to_kill.character) {
                figures.spans.push((since, end));
            }
        }

        let day: &mut Day = self.month.days.entry(date).or_default();
        day.figures.kills += count(kills);
        day.figures.spans.push((start, end));
        day.places.insert(place_of(self.state, target).to_owned());
        add_missing(&mut day.characters, characters.iter().copied());
        let (Some(first), Some(last)) = (kills.first(), kills.last()) else { return };
        let turns = kills.chunk_by(|one, next| one.target == next.target);
        let targets: BTreeSet<Id> = turns.map(|turn| turn[0].target).collect();
        let visit = Visit {
            kind: outing.kind,
            name: outing.name.to_owned(),
            targets: targets.into_iter().collect(),
            characters,
            first_kill: first.at,
            last_kill: last.at,
            kills: count(kills),
            millis: end.since(start),
        };
        self.month.untimed_runs += u64::from(visit.kind == Kind::Run && visit.millis == 0);
        day.entries.push((if start < end { start.min(first.at) } else { first.at }, Entry::Visit(visit)));
    }

    fn add_counted(&mut self, date: NaiveDate, id: Id, kills: u64) {
        let Ok(target) = self.state.target(id) else { return };
        for figures in self.figures_of(target, None) {
            figures.kills = figures.kills.saturating_add(kills);
        }
        let day: &mut Day = self.month.days.entry(date).or_default();
        day.figures.kills = day.figures.kills.saturating_add(kills);
        day.places.insert(place_of(self.state, target).to_owned());
        day.entries.push((start_of(date), Entry::Counted { target: id, kills }));
    }

    fn add_drops_and_markers(&mut self, target: &'a Target, first: Time, last: Time) {
        for (item, drop) in target.drops() {
            let Some(time) = drop.time().filter(|time| (first..=last).contains(time)) else { continue };
            let character: Option<Id> = target.kill_of(drop).and_then(|kill| kill.character);
            for figures in self.figures_of(target, character) {
                figures.drops += 1;
            }
            let day: &mut Day = self.month.days.entry(day_of(time)).or_default();
            day.drops.push((target.id(), item.id()));
            day.entries.push((time, Entry::Drop { item: item.id(), drop: *drop }));
        }
        for (time, id, event) in listed_markers(target).filter(|(time, ..)| (first..=last).contains(time)) {
            let entry = Entry::Marker { target: target.id(), id, event: event.clone() };
            self.month.days.entry(day_of(time)).or_default().entries.push((time, entry));
        }
    }

    fn add_expected_drops(&mut self, only: Option<&Target>, first: Time, last: Time) {
        let state: &State = self.state;
        for item in overall::hunts_that_count(state) {
            if only.is_some_and(|only| item.targets().all(|id| id != only.id())) {
                continue;
            }
            let mut worths = state.worth_between(item, first, last);
            if let Some(twin) = overall::alliance_twin(state, item) {
                let counted = state.worth_between(twin, first, last);
                worths.retain(|own| {
                    !counted.iter().any(|one| (one.target, one.character) == (own.target, own.character))
                });
            }
            for worth in worths {
                if let Ok(target) = state.target(worth.target)
                    && only.is_none_or(|only| only.id() == worth.target)
                {
                    for figures in self.figures_of(target, worth.character) {
                        figures.expected += worth.drops;
                    }
                }
            }
        }
    }

    fn finish(self) -> Month {
        let Self { mut month, by_character, by_place, .. } = self;
        month.total.add_up_time();
        month.by_character = most_kills_first(by_character);
        month.by_place = most_kills_first(by_place.into_iter().map(|(place, figures)| (place.to_owned(), figures)));
        for day in month.days.values_mut() {
            day.figures.add_up_time();
            day.entries.sort_by_key(order);
            day.entries.reverse();
        }
        month
    }
}

/// A run goes by its first kill, so that the drop which ended the run before stands below it.
fn order((time, entry): &(Time, Entry)) -> Time {
    match entry {
        Entry::Visit(visit) => visit.first_kill,
        _ => *time,
    }
}

fn count(kills: &[Kill]) -> u64 {
    kills.iter().map(|kill| u64::from(kill.count)).sum()
}

fn most_kills_first<Key: Ord>(rows: impl IntoIterator<Item = (Key, Figures)>) -> Vec<(Key, Figures)> {
    let mut rows: Vec<(Key, Figures)> = rows.into_iter().collect();
    for (_, figures) in &mut rows {
        figures.add_up_time();
    }
    rows.sort_by(|one, other| (Reverse(one.1.kills), &one.0).cmp(&(Reverse(other.1.kills), &other.0)));
    rows
}
