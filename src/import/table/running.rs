//! A table that counts up. Each row has all the kills by then, or those of its day, and perhaps what dropped.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::cells;
use super::grid::Grid;
use super::header::Kind;
use super::kills::{Times, has_just_dropped, is_a_day};
use super::rates::RateColumn;
use super::row::Row;
use super::targets::hours_mark;
use crate::import::DateOrder;
use crate::import::error::ImportError;
use crate::import::meaning::Column;
use crate::import::record::{Import, MAX_TOTALS};
use crate::import::total::{Count, Total};
use crate::journal::{DayRow, RowKey, loose_key, name_key};
use crate::odds::Rate;
use crate::time::{DAY, MINUTE, Time, local};

struct Entry {
    target: String,
    /// The hunt that the row is about, or what dropped.
    item: Option<String>,
    is_drop: bool,
    is_obtained: bool,
    is_newly_obtained: bool,
    rate: Option<Rate>,
    character: String,
    count: u64,
    farm_millis: u64,
    /// The end of the row's day or minute.
    until: Option<Time>,
}

pub(super) fn read(
    grid: &Grid,
    target: Option<&str>,
    order: Option<DateOrder>,
    import: &mut Import,
) -> Result<Vec<Total>, ImportError> {
    let Import { remarks, spellings, .. } = import;
    let (times, rates) = (Times::new(grid, order)?, RateColumn::new(grid)?);
    let mut targets: Vec<Vec<Entry>> = Vec::new();
    let mut places: HashMap<String, usize> = HashMap::new();
    let mut obtained: HashSet<[String; 3]> = HashSet::new();
    let is_by_the_day: bool = grid.header.kind == Kind::Kills;
    let (hours_mark, mut faults): (_, Vec<String>) = (hours_mark(grid)?, Vec::new());
    grid.each_row(|row| {
        match entry(row, target, &times, &rates, is_by_the_day) {
            Ok(mut entry) => {
                spellings.entry(entry.character.clone()).or_insert_with(|| row.get(Column::Character).to_string());
                entry.is_newly_obtained = has_just_dropped(row, &mut obtained);
                match row.farm_millis(hours_mark) {
                    Ok(millis) => entry.farm_millis = millis,
                    Err(cause) => faults.push(format!("Row {}: {cause}. The farm time is left unknown.", row.number)),
                }
                let place: usize = *places.entry(loose_key(&entry.target)).or_insert(targets.len());
                targets.resize_with(places.len(), Vec::new);
                targets[place].push(entry);
            }
            Err(reason) => remarks.skip(row.place(), reason),
        }
        if targets.len() > MAX_TOTALS { Err(ImportError::too_many("items", MAX_TOTALS)) } else { Ok(()) }
    })?;
    remarks.note_rows(faults);
    Ok(targets.into_iter().flat_map(|entries| totals_of_target(entries, is_by_the_day)).collect())
}

fn entry(
    row: &Row,
    given_target: Option<&str>,
    times: &Times,
    rates: &RateColumn,
    is_by_the_day: bool,
) -> Result<Entry, String> {
    row.check()?;
    let (drop, mut item) = (row.dropped()?, row.name("item", Column::Item)?);
    let target: Option<String> = row.name("target", Column::Target)?.or(given_target.map(str::to_owned));
    let target: String = target.or_else(|| item.take()).ok_or("it names no target")?;
    let (count, at): (Option<u64>, Option<Time>) = match is_by_the_day {
        true => (row.kills(&mut Vec::new())?.or(drop.as_ref().map(|_| 0)), Some(times.of(row)?.0)),
        false => (cells::count(&row.readable(Column::RunningTotal)?)?, times.of(row).ok().map(|(at, _)| at)),
    };
    Ok(Entry {
        target,
        is_drop: drop.is_some(),
        is_obtained: row.is_obtained() == Ok(true),
        is_newly_obtained: false,
        farm_millis: 0,
        item: drop.or(item),
        rate: rates.read(row).ok().flatten().map(|typed| typed.rate),
        character: name_key(&row.get(Column::Character)),
        count: count.ok_or("it has no count")?,
        until: at.map(|at| at.plus(if is_a_day(at) { DAY } else { MINUTE } - 1)),
    })
}

/// One total for each item, all with the target's last count. Characters' counts add up.
fn totals_of_target(mut entries: Vec<Entry>, is_by_the_day: bool) -> Vec<Total> {
    let is_dated: bool = entries.iter().all(|entry| entry.until.is_some());
    if is_by_the_day {
        entries.sort_by_key(|entry| entry.until);
        share_kills_between_items(&mut entries);
    } else {
        put_in_order(&mut entries, is_dated);
        name_first_rows(&mut entries);
    }
    let blank = Total {
        target: entries[0].target.clone(),
        at: entries.iter().filter_map(|entry| entry.until).max().filter(|_| is_dated),
        is_a_log: true,
        ..Total::default()
    };

    let mut counts: HashMap<&str, u64> = HashMap::new();
    let mut days: BTreeMap<RowKey, DayRow> = BTreeMap::new();
    // Each drop's item and row, and on which of the row's kills it fell.
    let mut dropped: HashMap<(String, RowKey), Vec<u64>> = HashMap::new();
    let mut items: BTreeMap<String, Total> = BTreeMap::new();
    let mut kills: u64 = 0;
    let has_items: bool = entries.iter().any(|entry| entry.item.is_some());
    let mut dropped_in: HashSet<(String, usize)> = HashSet::new();
    let mut last_drops: HashMap<String, u64> = HashMap::new();
    let mut first_obtained: HashMap<String, (usize, Option<RowKey>)> = HashMap::new();
    for (place, entry) in entries.iter().enumerate() {
        let count: &mut u64 = counts.entry(&entry.character).or_default();
        kills = kills.saturating_add(if is_by_the_day { entry.count } else { entry.count.saturating_sub(*count) });
        *count = entry.count.max(*count);
        let day: Option<&DayRow> =
            entry.until.filter(|_| is_by_the_day).map(|until| add_to_day(&mut days, entry, until));
        if has_items && entry.item.is_none() {
            continue;
        }
        let key: String = entry.item.as_deref().map(loose_key).unwrap_or_default();
        // In an item's first row, "obtained" may be long past. After a row without it, it is a drop.
        let is_drop: bool = entry.is_drop || entry.is_newly_obtained && items.contains_key(&key);
        if entry.is_obtained && !is_drop && !items.contains_key(&key) {
            first_obtained.insert(key.clone(), (place, day.map(DayRow::key)));
        }
        let total: &mut Total =
            items.entry(key.clone()).or_insert_with(|| Total { item: entry.item.clone(), ..blank.clone() });
        (total.rate, total.collected) = (total.rate.or(entry.rate), entry.is_obtained);
        match day {
            Some(day) if is_drop => dropped.entry((key, day.key())).or_default().push(day.kills),
            None if is_drop && kills > last_drops.get(&key).copied().unwrap_or(0) => {
                last_drops.insert(key.clone(), kills);
                dropped_in.insert((key, place));
            }
            _ => {}
        }
    }
    for (key, total) in &mut items {
        total.kills = kills;
        if let Some((place, day)) = first_obtained.remove(key) {
            total.first_obtained = Some(day.map_or(place, |day| days.range(..day).count()));
        }
        for (row_key, row) in &days {
            let drops: Vec<u64> = dropped.remove(&(key.clone(), row_key.clone())).unwrap_or_default();
            total.rows.push(DayRow { drops, ..row.clone() });
        }
        for (place, entry) in entries.iter().enumerate().filter(|_| !is_by_the_day) {
            let (character, is_drop) = (entry.character.clone(), dropped_in.contains(&(key.clone(), place)));
            total.counts.push(Count { character, kills: entry.count, until: entry.until, is_drop });
        }
    }
    items.into_values().collect()
}

/// Oldest first. Without dates, and within a day, only the rows' order says which character played first.
fn put_in_order(entries: &mut [Entry], is_dated: bool) {
    if entries.iter().all(|entry| entry.character == entries[0].character) {
        return entries.sort_by_key(|entry| entry.count);
    }
    let is_in_order =
        |rows: &[Entry]| if is_dated { rows.is_sorted_by_key(|row| row.until) } else { each_count_rises(rows) };
    if !is_in_order(entries) {
        entries.reverse();
    }
    if !is_in_order(entries) {
        entries.sort_by_key(|entry| (entry.until.filter(|_| is_dated), entry.count));
    }
}

fn each_count_rises(entries: &[Entry]) -> bool {
    let mut counts: HashMap<&str, u64> = HashMap::new();
    entries.iter().all(|entry| counts.insert(&entry.character, entry.count) <= Some(entry.count))
}

/// Rows from before the table had characters are those of the first one whose count goes on from theirs.
fn name_first_rows(entries: &mut [Entry]) {
    let (nameless, named) = entries.split_at_mut(entries.iter().take_while(|entry| entry.character.is_empty()).count());
    let Some(last) = nameless.iter().map(|entry| entry.count).max() else { return };
    let mut seen: HashSet<&str> = HashSet::new();
    if let Some(next) = named.iter().find(|entry| seen.insert(&entry.character) && entry.count >= last) {
        nameless.iter_mut().for_each(|entry| entry.character.clone_from(&next.character));
    }
}

/// A day's rows for different items of one boss tell of the same kills.
fn share_kills_between_items(entries: &mut [Entry]) {
    for day in entries.chunk_by_mut(|one, next| one.until == next.until) {
        let mut by_item: HashMap<[String; 2], u64> = HashMap::new();
        let mut most: HashMap<String, u64> = HashMap::new();
        for entry in day.iter_mut().filter(|entry| !entry.is_drop) {
            let Some(item) = &entry.item else { continue };
            let own: &mut u64 = by_item.entry([entry.character.clone(), loose_key(item)]).or_default();
            *own = own.saturating_add(entry.count);
            let counted: &mut u64 = most.entry(entry.character.clone()).or_default();
            (entry.count, *counted) = (own.saturating_sub(*counted), (*counted).max(*own));
        }
    }
}

fn add_to_day<'a>(days: &'a mut BTreeMap<RowKey, DayRow>, entry: &Entry, until: Time) -> &'a DayRow {
    // Noon, since a day on which the clocks change is an hour short or long.
    let day = local::zoned(until.plus(-DAY / 2)).date_naive();
    let row: &mut DayRow = days.entry((day, entry.character.clone())).or_insert_with(|| {
        let start: Time = until.plus(1 - DAY);
        let next_day = day.succ_opt().and_then(|next| local::in_sequence(next.into(), None));
        let span: (Time, Time) = (start, next_day.unwrap_or(start.plus(DAY)));
        DayRow { day, character: entry.character.clone(), span, kills: 0, drops: Vec::new(), farm_millis: 0 }
    });
    row.kills = row.kills.saturating_add(entry.count);
    // Further items of the same kills repeat their hours too.
    row.farm_millis = row.farm_millis.saturating_add(if entry.count > 0 { entry.farm_millis } else { 0 });
    row
}
