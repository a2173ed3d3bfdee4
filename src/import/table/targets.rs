//! A table of targets: one item a row, with its rate and its totals. A drop table is one whose items all come from
//! the target that the player names.

use std::collections::hash_map::{Entry, HashMap};

use super::cells;
use super::grid::Grid;
use super::rates::{self, RateColumn};
use super::row::Row;
use super::value::Value;
use crate::import::Options;
use crate::import::error::{ImportError, Remarks, excerpt};
use crate::import::meaning::Column;
use crate::import::record::MAX_TOTALS;
use crate::import::total::Total;
use crate::journal::{loose_key, name_key};
use crate::odds::{DecimalMark, Rate};

struct Reader<'a> {
    /// Of the rows that name none.
    target: Option<&'a str>,
    is_drop_table: bool,
    rates: RateColumn,
    hours_mark: Option<DecimalMark>,
    /// How the ambiguous and the bad cells were read.
    doubts: Vec<String>,
    /// The items whose cell for the target is blank.
    without_target: Vec<String>,
}

/// An item, and the rolls and rate of each of its rows.
struct Listed {
    total: Total,
    rates: Vec<(u32, Rate)>,
}

pub(super) fn read(
    grid: &Grid,
    target: Option<&str>,
    options: &Options,
    remarks: &mut Remarks,
) -> Result<Vec<Total>, ImportError> {
    if grid.header.is_from_wiki && target.is_none() {
        return Err(ImportError::NoTarget);
    }
    let is_drop_table = target.is_some() && grid.header.place(Column::Kills).is_none();
    let (rates, hours_mark) = (RateColumn::new(grid)?, hours_mark(grid)?);
    let mut reader =
        Reader { target, is_drop_table, rates, hours_mark, doubts: Vec::new(), without_target: Vec::new() };
    let (mut items, mut places) = (Vec::<Listed>::new(), HashMap::new());
    grid.each_row(|row| {
        let total = match reader.total(row) {
            Ok(total) => total,
            Err(reason) => {
                remarks.skip(row.place(), reason);
                return Ok(());
            }
        };
        let rate = total.rate.map(|rate| (rates::rolls(&row.get(Column::Rate)), rate));
        match places.entry((loose_key(&total.target), loose_key(total.item_name()), total.part.clone())) {
            Entry::Vacant(place) => {
                place.insert(items.len());
                items.push(Listed { total, rates: Vec::from_iter(rate) });
            }
            Entry::Occupied(place) if is_drop_table => items[*place.get()].rates.extend(rate),
            Entry::Occupied(place) => add_row(&mut items[*place.get()].total, &total),
        }
        if items.len() > MAX_TOTALS { Err(ImportError::too_many("items", MAX_TOTALS)) } else { Ok(()) }
    })?;

    remarks.note_rows(reader.doubts);
    if let Some(place) = grid.header.place(Column::Target).filter(|_| !reader.without_target.is_empty()) {
        let (title, names) = (grid.header.label(place), excerpt(&reader.without_target.join(", ")));
        remarks.notes.push(format!("Where \"{title}\" is blank, the item is a target of its own: {names}."));
    }
    keep_wanted(&mut items, &options.items)?;
    let repeated = Vec::from_iter(items.iter().filter(|item| item.rates.len() > 1).map(|item| item.total.item_name()));
    if !repeated.is_empty() {
        let names = excerpt(&repeated.join(", "));
        remarks.notes.push(format!("An item with several rows gets the chance that any of them drops: {names}."));
    }
    let total = |Listed { total, rates }| match rates[..] {
        [] => total,
        [(_, rate)] => Total { rate: Some(rate), ..total },
        _ => Total { rate: rates::combined(&rates), ..total },
    };
    Ok(items.into_iter().map(total).collect())
}

/// The player has said that each row has kills of its own.
fn add_row(sum: &mut Total, row: &Total) {
    sum.kills = sum.kills.saturating_add(row.kills);
    sum.farm_millis = sum.farm_millis.saturating_add(row.farm_millis);
    (sum.streak, sum.rate, sum.collected) = (sum.kills, sum.rate.or(row.rate), sum.collected || row.collected);
}

/// With none named, all are wanted.
fn keep_wanted(items: &mut Vec<Listed>, wanted: &[String]) -> Result<(), ImportError> {
    let mut is_found: HashMap<String, bool> = wanted.iter().map(|name| (loose_key(name), false)).collect();
    items.retain(|item| {
        let found = is_found.get_mut(&loose_key(item.total.item_name()));
        found.map(|found| *found = true).is_some() || wanted.is_empty()
    });
    match wanted.iter().find(|name| !is_found[&loose_key(name)]) {
        Some(name) => Err(ImportError::whole(format!("it has no usable row for an item named \"{name}\""))),
        None => Ok(()),
    }
}

/// The one that the hours and percentages agree on. Commas between cells suggest a point.
pub(super) fn hours_mark(grid: &Grid) -> Result<Option<DecimalMark>, ImportError> {
    let (mut numbers, mut has_comma) = (Vec::new(), false);
    grid.each_row(|row| {
        if let Value::Text(hours) = row.value(Column::Hours) {
            has_comma |= hours.contains(',');
            numbers.extend(hours.contains(['.', ',']).then(|| cells::plain(&hours)));
        }
        numbers.extend(Some(row.get(Column::Rate)).filter(|rate| rate.ends_with('%') && grid.separator().is_some()));
        Ok(())
    })?;
    let by_separator = (grid.separator() == Some(b',') && !has_comma).then_some(DecimalMark::Point);
    Ok(DecimalMark::shown_by(numbers.iter().map(String::as_str)).or(by_separator))
}

impl Reader<'_> {
    fn names(&mut self, row: &Row) -> Result<(String, Option<String>), String> {
        let name = |kind, column| row.name(kind, column).map(|name| name.map(|name| name.replace('\u{a0}', " ")));
        let mut item = name("item", Column::Item)?;
        if let Some(name) = item.as_mut().filter(|_| self.is_drop_table) {
            *name = without_footnotes(name).to_owned();
            if name_key(name) == "nothing" {
                return Err("\"Nothing\" is no item".to_owned());
            }
        }
        let target = name("target", Column::Target)?;
        match (target, item) {
            (None, None) => Err("it names no target or item".to_owned()),
            (Some(target), item) => Ok((target, item)),
            (None, Some(item)) => Ok(match self.target {
                Some(target) => (target.to_owned(), Some(item)),
                None => {
                    self.without_target.push(item.clone());
                    (item, None)
                }
            }),
        }
    }

    fn total(&mut self, row: &Row) -> Result<Total, String> {
        row.check()?;
        let (target, item) = self.names(row)?;
        let kills: Option<u64> = row.kills(&mut self.doubts)?;
        let is_empty = |column: Column| row.value(column) == Value::EMPTY;
        if kills.is_none() && [Column::Rate, Column::Kills, Column::Obtained].into_iter().all(is_empty) {
            return Err("it has no rate and no kills".to_owned());
        }
        let rate = match self.rates.read(row) {
            Err(cause) if kills.is_none() || rates::has_become_a_date(row) => return Err(cause),
            rate => self.or_unknown(rate, row, "The rate is left unknown"),
        };
        let kills: u64 = kills.unwrap_or(0);
        let farm_millis: u64 = self.or_unknown(row.farm_millis(self.hours_mark), row, "The farm time is left unknown");
        let collected: bool = self.or_unknown(row.is_obtained(), row, "It is taken as not obtained");
        let doubt = rate.as_ref().and_then(|rate| rate.doubt.as_ref());
        self.doubts.extend(doubt.map(|doubt| format!("Row {}: {doubt}.", row.number)));
        Ok(Total {
            target,
            item,
            part: name_key(&row.get(Column::Character)),
            rate: rate.map(|typed| typed.rate),
            kills,
            streak: kills,
            farm_millis,
            paced: true,
            collected,
            ..Total::default()
        })
    }

    /// One bad cell costs only its own field.
    fn or_unknown<T: Default>(&mut self, read: Result<T, String>, row: &Row, outcome: &str) -> T {
        read.unwrap_or_else(|cause| {
            self.doubts.push(format!("Row {}: {cause}. {outcome}.", row.number));
            T::default()
        })
    }
}

/// `Beast pup[d 2][5]`. A name that is all in brackets, as games write links, stays.
fn without_footnotes(name: &str) -> &str {
    match name.split_once('[') {
        Some((before, _)) if name.ends_with(']') && !before.is_empty() => before.trim_end(),
        _ => name,
    }
}
