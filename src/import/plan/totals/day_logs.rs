//! Which rows of a log by the day are new for a hunt, and which of its earlier rows have gone.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use chrono::NaiveDate;

use crate::import::plan::known::joined_mark;
use crate::import::plan::preview::{Choices, Plan, Row};
use crate::import::total::Total;
use crate::journal::{Counter, DayLog, DayRow, Id, Reading, RowKey, add_missing, loose_key, name_key};
use crate::model::{State, StoredLog, Target};

type Rows = BTreeMap<RowKey, DayRow>;

/// One of a hunt's logs, as this import leaves it.
struct Log {
    reading: Reading,
    copy: DayLog,
    rows: Rows,
    /// The file has its rows: it is the file's own log, or has been pasted into that.
    is_in_the_file: bool,
}

/// Compares one file with the stored logs, hunt by hunt.
pub(super) struct DayLogs<'a> {
    state: &'a State,
    counter: Id,
    is_separate: bool,
    is_corrected: bool,
    /// A correction leaves the rows before this day, which were only trimmed.
    trimmed_before: NaiveDate,
    /// Each with whether it says anything new.
    pub readings: Vec<(Reading, bool)>,
    /// The counter's new marks, for the logs that have been pasted into it.
    pub marks: Vec<Id>,
    /// The targets for which the file has fewer kills than it had before.
    pub lowered: Vec<String>,
    /// What it has gained and lost since its previous copy, by target and day.
    gains: BTreeMap<(Id, NaiveDate), u64>,
    losses: BTreeMap<(Id, NaiveDate), u64>,
    /// A row has gone, and an older one of its target has stayed.
    has_a_gap: bool,
    /// Each hunt that has been compared, with the file's name for its target.
    compared: HashSet<(Id, String)>,
}

impl Log {
    fn of(stored: &StoredLog) -> Self {
        let rows: Rows = stored.rows.iter().map(|(key, stored)| (key.clone(), stored.row.clone())).collect();
        let (dates, lacks) =
            stored.latest.log.as_ref().map(|last| (last.dates, last.lacks.clone())).unwrap_or_default();
        let copy = DayLog { holds_for: stored.holds_for.clone(), dates, lacks, ..DayLog::default() };
        Self { reading: stored.latest.clone(), copy, rows, is_in_the_file: false }
    }

    /// Another hunt's log, for one that is new to it.
    fn lent(stored: &StoredLog, item: Id) -> Self {
        let mut log = Self::of(stored);
        log.reading.item = item;
        log.reading.names[1].clear();
        log.rows.values_mut().for_each(|row| row.drops.clear());
        log.copy.rows = log.rows.values().cloned().collect();
        log
    }

    fn set(&mut self, row: DayRow) {
        if self.rows.insert(row.key(), row.clone()).as_ref() != Some(&row) {
            self.copy.rows.push(row);
        }
    }

    /// Whether the file has all its rows, and at least half of them unchanged.
    fn is_pasted_into(&self, file: &Rows) -> bool {
        let counted: Vec<(&RowKey, &DayRow)> = self.rows.iter().filter(|(_, row)| row.kills > 0).collect();
        let equal = counted.iter().filter(|(key, row)| file.get(*key).is_some_and(|own| own.kills == row.kills));
        !counted.is_empty()
            && counted.iter().all(|(key, _)| file.contains_key(*key))
            && equal.count() * 2 >= counted.len()
    }

    fn into_reading(self) -> Reading {
        let attempts: u64 = self.rows.values().map(|row| row.kills).fold(0, u64::saturating_add);
        Reading { attempts, streak: 0, log: Some(self.copy), ..self.reading }
    }
}

impl<'a> DayLogs<'a> {
    pub(super) fn new(state: &'a State, counter: &Counter, totals: &[Total], is_corrected: bool) -> Self {
        let trimmed_before: NaiveDate =
            is_corrected.then(|| trimmed_before(state, counter.id, totals)).flatten().unwrap_or(NaiveDate::MIN);
        let (readings, marks, lowered, gains, losses, compared) = Default::default();
        let (counter, is_separate): (Id, bool) = (counter.id, counter.separate);
        Self {
            state,
            counter,
            is_separate,
            is_corrected,
            trimmed_before,
            readings,
            marks,
            lowered,
            gains,
            losses,
            has_a_gap: false,
            compared,
        }
    }

    /// An older copy gains nothing, and trimming takes the oldest rows. Other changes may be corrections.
    pub(super) fn may_be_corrected(&self) -> bool {
        let has_moved = |(place, lost): (&(Id, NaiveDate), &u64)| {
            self.gains.contains_key(place) || self.gains.values().any(|gained| gained == lost)
        };
        self.has_a_gap && !self.gains.is_empty() || self.losses.iter().any(has_moved)
    }

    /// `reading` names the hunt. Gives the kills that the file adds, and whether it changes anything.
    pub(super) fn read(&mut self, reading: Reading, file: &[DayRow]) -> (u64, bool) {
        let characters: Option<Vec<Id>> = (!file.is_empty()).then(|| characters_in(file, self.state));
        let file: Rows = file.iter().map(|row| (row.key(), row.clone())).collect();
        let mut logs: Vec<Log> = self.logs_of(&reading);
        let own: usize = logs.iter().position(|log| log.reading.continues(&reading)).unwrap_or(logs.len());
        if own == logs.len() {
            logs.push(Log {
                reading: reading.clone(),
                copy: DayLog::default(),
                rows: Rows::new(),
                is_in_the_file: true,
            });
        }
        for (place, log) in logs.iter_mut().enumerate() {
            log.is_in_the_file = place == own || self.is_joined(log, &file);
        }
        self.note_losses(&mut logs[own], &file);
        logs[own].reading = reading.clone();
        if let Some(characters) = characters {
            logs[own].copy.holds_for = characters;
        }
        self.compared.insert((reading.item, reading.names[0].clone()));

        let last_stored = logs[own].rows.values().filter(|row| row.kills > 0).map(|row| row.day).max();
        let is_an_older_copy: bool = last_stored > file.values().map(|row| row.day).max();
        let mut gains: BTreeMap<NaiveDate, u64> = BTreeMap::new();
        for (key, mut row) in file {
            let has_it = |log: &Log| log.is_in_the_file && log.rows.contains_key(&key);
            let place: usize = if has_it(&logs[own]) { own } else { logs.iter().position(has_it).unwrap_or(own) };
            let log: &mut Log = &mut logs[place];
            if let Some(known) = log.rows.get(&key) {
                // A PC in another time zone must not move a day.
                row.span = known.span;
                log.copy.is_corrected |= self.is_corrected && row.kills < known.kills;
                let is_behind: bool = row.kills < known.kills || row.kills == known.kills && is_an_older_copy;
                if is_behind && !self.is_corrected && row.drops.len() <= known.drops.len() {
                    continue;
                }
            }
            let known: u64 = log.rows.get(&key).map_or(0, |known| known.kills);
            if row.kills > known {
                let gained: &mut u64 = gains.entry(row.day).or_default();
                *gained = gained.saturating_add(row.kills - known);
            } else if !self.is_corrected {
                row.kills = known;
            }
            log.reading.at = log.reading.at.max(reading.at.min(row.span.1));
            log.set(row);
        }
        self.gains.extend(gains.iter().map(|(day, kills)| ((reading.target, *day), *kills)));
        let is_new: bool = logs.iter().any(|log| !log.copy.rows.is_empty());
        for (place, log) in logs.into_iter().enumerate() {
            let has_rows: bool = !log.copy.rows.is_empty();
            if has_rows || place == own {
                self.readings.push((log.into_reading(), has_rows));
            }
        }
        (gains.into_values().fold(0, u64::saturating_add), is_new)
    }

    /// A hunt that has no log yet has been tried on the days that its target's other hunts have.
    fn logs_of(&self, reading: &Reading) -> Vec<Log> {
        let Ok(target) = self.state.target(reading.target) else { return Vec::new() };
        let own: Vec<StoredLog> = target.item(reading.item).map(|hunt| target.day_logs_of(hunt)).unwrap_or_default();
        if !own.is_empty() {
            return own.iter().map(Log::of).collect();
        }
        let mut others: Vec<StoredLog> = target.day_logs();
        others.retain(|other| loose_key(&other.latest.names[0]) == loose_key(&reading.names[0]));
        others.sort_by_key(|other| Reverse(other.latest.attempts));
        let mut logs: Vec<Log> = Vec::new();
        for other in &others {
            if logs.iter().all(|log| log.reading.counter != other.latest.counter) {
                logs.push_mut(Log::lent(other, reading.item)).reading.names[0].clone_from(&reading.names[0]);
            }
        }
        logs
    }

    /// Two logs stay joined once one has been pasted into the other, as when each month had a file of its own.
    fn is_joined(&mut self, other: &Log, file: &Rows) -> bool {
        let stored = |id: Id| self.state.counters().iter().find(|counter| counter.id == id);
        let (own, other_id): (Id, Id) = (self.counter, other.reading.counter);
        let has =
            |counter: Id, pasted: Id| stored(counter).is_some_and(|known| known.marks.contains(&joined_mark(pasted)));
        if has(own, other_id) || has(other_id, own) {
            return true;
        }
        let is_apart: bool = self.is_separate || stored(other_id).is_some_and(|known| known.separate);
        let is_pasted: bool = own != other_id && !is_apart && other.is_pasted_into(file);
        add_missing(&mut self.marks, is_pasted.then(|| joined_mark(other_id)));
        is_pasted
    }

    /// Rows that have gone still count, unless the player says that the log is corrected.
    fn note_losses(&mut self, log: &mut Log, file: &Rows) {
        let (previous, lacked) = (log.copy.dates, HashSet::<RowKey>::from_iter(std::mem::take(&mut log.copy.lacks)));
        log.copy.dates = file.keys().next().zip(file.keys().next_back()).map(|(first, last)| [first.0, last.0]);
        let is_between = |day: NaiveDate, dates: Option<[NaiveDate; 2]>| {
            dates.is_some_and(|[first, last]| (first..=last).contains(&day))
        };
        let mut losses: BTreeMap<NaiveDate, u64> = BTreeMap::new();
        for (key, known) in log.rows.clone() {
            let lost: u64 = known.kills.saturating_sub(file.get(&key).map_or(0, |row| row.kills));
            let is_fresh: bool = is_between(known.day, previous) && !lacked.contains(&key);
            if lost == 0 {
                continue;
            } else if is_fresh {
                let sum: &mut u64 = losses.entry(known.day).or_default();
                *sum = sum.saturating_add(lost);
                self.has_a_gap |= log.copy.dates.is_some_and(|[first, _]| first < known.day);
            }
            let is_correctable: bool = is_fresh || file.contains_key(&key);
            if let (true, Ok(target)) = (is_correctable, self.state.target(log.reading.target)) {
                add_missing(&mut self.lowered, [target.name().to_owned()]);
            }
            if is_correctable && self.is_corrected && known.day >= self.trimmed_before {
                log.copy.is_corrected = true;
                if !file.contains_key(&key) {
                    log.set(DayRow { kills: 0, drops: Vec::new(), farm_millis: 0, ..known });
                }
            } else if is_between(known.day, log.copy.dates) {
                log.copy.lacks.push(key);
            }
        }
        self.losses.extend(losses.into_iter().map(|(day, kills)| ((log.reading.target, day), kills)));
    }

    /// The hunts of the previous copy that the file has no row for.
    pub(super) fn read_absent_hunts(&mut self, plan: &mut Plan, choices: &Choices) {
        let state: &State = self.state;
        for target in state.targets().iter().filter(|target| !choices.left_out.contains(&name_key(target.name()))) {
            for StoredLog { latest, .. } in target.day_logs() {
                let was_there: bool =
                    latest.counter == self.counter && latest.log.as_ref().is_some_and(|copy| copy.dates.is_some());
                if !was_there || self.compared.contains(&(latest.item, latest.names[0].clone())) {
                    continue;
                }
                if let (_, true) = self.read(latest.clone(), &[]) {
                    plan.add_or_join(Row::corrected(target));
                }
            }
        }
    }
}

/// The file's first day, if it has lowered a row. That is then the correction.
fn trimmed_before(state: &State, counter: Id, totals: &[Total]) -> Option<NaiveDate> {
    let mut has_lowered: bool = false;
    for total in totals.iter().filter(|total| !total.rows.is_empty()) {
        let logs: Vec<StoredLog> = state.find_target(&total.target).map(Target::day_logs).unwrap_or_default();
        for log in logs.iter().filter(|log| log.latest.counter == counter) {
            let is_lower = |row: &DayRow| log.rows.get(&row.key()).is_some_and(|known| known.row.kills > row.kills);
            has_lowered |= total.rows.iter().any(is_lower);
        }
    }
    totals.iter().filter_map(|total| Some(total.rows.first()?.day)).min().filter(|_| has_lowered)
}

/// The characters that a log names. Empty unless lootluck knows them all.
fn characters_in(rows: &[DayRow], state: &State) -> Vec<Id> {
    let names: BTreeSet<&str> = rows.iter().map(|row| &*row.character).collect();
    let ids = names.into_iter().map(|name| state.character_named(name).ok().map(|character| character.spec.id));
    ids.collect::<Option<Vec<Id>>>().unwrap_or_default()
}
