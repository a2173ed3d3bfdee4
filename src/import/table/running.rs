//! A table of running totals: each row says how many kills there were by then, and perhaps what dropped.

use std::collections::{BTreeMap, HashMap};

use super::cells;
use super::grid::{Grid, Row};
use super::kills::{Times, is_a_day};
use super::log_target::LogTarget;
use super::rates::RateColumn;
use super::targets::is_obtained;
use crate::import::DateOrder;
use crate::import::error::{ImportError, Remarks};
use crate::import::meaning::Column;
use crate::import::record::{MAX_TOTALS, Total};
use crate::journal::{Find, loose_key, name_key};
use crate::odds::Rate;
use crate::time::{DAY, MINUTE, Time};

struct Entry {
    target: String,
    /// The hunt that the row is about, or what dropped.
    item: Option<String>,
    is_drop: bool,
    is_obtained: bool,
    rate: Option<Rate>,
    character: String,
    count: u64,
    /// The end of the row's day or minute.
    until: Option<Time>,
}

pub(super) fn read(
    grid: &Grid,
    target: Option<&str>,
    order: Option<DateOrder>,
    remarks: &mut Remarks,
) -> Result<Vec<Total>, ImportError> {
    let (times, rates) = (Times::new(grid, order)?, RateColumn::new(grid)?);
    let mut targets: Vec<Vec<Entry>> = Vec::new();
    let mut places: HashMap<String, usize> = HashMap::new();
    let mut target = LogTarget::new(target);
    grid.each_row(|row| {
        match entry(row, &mut target, &times, &rates) {
            Ok(entry) => {
                let place: usize = *places.entry(loose_key(&entry.target)).or_insert(targets.len());
                targets.resize_with(places.len(), Vec::new);
                targets[place].push(entry);
            }
            Err(reason) => remarks.skip(row.place(), reason),
        }
        if targets.len() > MAX_TOTALS { Err(ImportError::too_many("items", MAX_TOTALS)) } else { Ok(()) }
    })?;
    target.explain(remarks);
    Ok(targets.into_iter().flat_map(totals_of_target).collect())
}

fn entry(row: &Row, target: &mut LogTarget, times: &Times, rates: &RateColumn) -> Result<Entry, String> {
    row.check()?;
    let (drop, mut item) = (row.dropped()?, row.name("item", Column::Item)?);
    let target: String = target.of(row)?.or_else(|| item.take()).ok_or("it names no target")?;
    if cells::is_total(&target) {
        return Err("it is the table's total".to_owned());
    }
    let until = |at: Time| at.plus(if is_a_day(at) { DAY } else { MINUTE } - 1);
    Ok(Entry {
        target,
        is_drop: drop.is_some(),
        is_obtained: is_obtained(row).unwrap_or(false),
        item: drop.or(item),
        rate: rates.read(row).ok().flatten().map(|typed| typed.rate),
        character: name_key(&row.get(Column::Character)),
        count: cells::count(&row.readable(Column::RunningTotal)?)?.ok_or("it has no count")?,
        until: times.of(row).ok().map(|(at, _)| until(at)),
    })
}

/// One total for each item, all with the target's last count. Characters' counts add up.
fn totals_of_target(mut entries: Vec<Entry>) -> Vec<Total> {
    let is_dated: bool = entries.iter().all(|entry| entry.until.is_some());
    let has_alts: bool = entries.iter().any(|entry| entry.character != entries[0].character);
    entries.sort_by_key(|entry| (entry.until.filter(|_| is_dated && has_alts), entry.count));
    let at: Option<Time> = entries.iter().filter_map(|entry| entry.until).max().filter(|_| is_dated);
    let first_count: Option<u64> = Some(entries[0].count);
    let blank = Total { target: entries[0].target.clone(), at, first_count, ..Total::default() };

    let mut counts: HashMap<&str, u64> = HashMap::new();
    let mut items: BTreeMap<String, Total> = BTreeMap::new();
    let mut kills: u64 = 0;
    for entry in &entries {
        let count: &mut u64 = counts.entry(&entry.character).or_default();
        kills = kills.saturating_add(entry.count.saturating_sub(*count));
        *count = entry.count.max(*count);
        let Some(item) = &entry.item else { continue };
        let total = items.entry(loose_key(item)).or_insert_with(|| Total { item: Some(item.clone()), ..blank.clone() });
        (total.rate, total.collected) = (total.rate.or(entry.rate), total.collected || entry.is_obtained);
        let last_find: u64 = total.drops.last().map_or(0, |find| find.total);
        if entry.is_drop && kills > last_find {
            total.drops.push(Find { kills: kills - last_find, total: kills, farm_millis: None });
        }
    }
    if items.is_empty() {
        let collected: bool = entries.iter().any(|entry| entry.is_obtained);
        items.insert(String::new(), Total { rate: entries.iter().find_map(|entry| entry.rate), collected, ..blank });
    }
    items.into_values().map(|total| Total { kills, ..total }).collect()
}
