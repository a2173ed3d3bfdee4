//! One sheet's cells, from calamine's values.

use std::collections::{BTreeMap, HashMap};

use calamine::{Data, DataType, Dimensions, Range, SheetVisible};
use chrono::SubsecRound;

use super::limits::{Problem, Usage};
use crate::import::table::value::Value;
use crate::odds::parse_decimal;

/// A row and a column, counted from 0.
pub(super) type Position = (u32, u32);

/// A cell that is shown as a date and holds fewer days than this is a time with no date: `12:30`.
const LONGEST_CLOCK_DAYS: f64 = 3650.0;

pub(in crate::import::table) struct Sheet {
    pub name: String,
    pub is_visible: bool,
    /// Those that hold anything, by their numbers from 1. Each starts at column A.
    pub rows: BTreeMap<u64, Vec<Value>>,
}

impl Sheet {
    pub(super) fn new(listed: &calamine::Sheet, usage: &mut Usage) -> Self {
        usage.next_sheet();
        Self { name: listed.name.clone(), is_visible: listed.visible == SheetVisible::Visible, rows: BTreeMap::new() }
    }

    pub(super) fn put(&mut self, (row, column): Position, value: Value, usage: &mut Usage) -> Result<(), Problem> {
        let text_bytes = match &value {
            Value::Text(text) if text.is_empty() => return Ok(()),
            Value::Text(text) => text.len() as u64,
            _ => 0,
        };
        usage.add(&self.name, u64::from(row) + 1, u64::from(column) + 1, text_bytes)?;
        let (cells, column) = (self.rows.entry(u64::from(row) + 1).or_default(), column as usize);
        cells.resize(cells.len().max(column + 1), Value::EMPTY);
        cells[column] = value;
        Ok(())
    }

    pub(super) fn put_all(
        &mut self,
        cells: &Range<Data>,
        shares: &HashMap<Position, ShareFormat>,
        usage: &mut Usage,
    ) -> Result<(), Problem> {
        let (top, left) = cells.start().unwrap_or_default();
        cells.used_cells().try_for_each(|(row, column, data)| {
            let position = (top + row as u32, left + column as u32);
            self.put(position, value(data, shares.get(&position).copied()), usage)
        })
    }

    /// A cell that is merged over several rows, such as a boss beside its items, stands in each of them.
    pub(super) fn fill_merged(&mut self, merged: &[Dimensions], usage: &mut Usage) -> Result<(), Problem> {
        for Dimensions { start: (top, column), end: (bottom, _) } in
            merged.iter().filter(|area| area.start.0 < area.end.0)
        {
            let (first, last) = (u64::from(*top) + 1, u64::from(*bottom) + 1);
            let Some(value) = self.rows.get(&first).and_then(|cells| cells.get(*column as usize)).cloned() else {
                continue;
            };
            let below: Vec<u64> = self.rows.range(first + 1..=last).map(|(number, _)| *number).collect();
            below.into_iter().try_for_each(|number| self.put((number as u32 - 1, *column), value.clone(), usage))?;
        }
        Ok(())
    }
}

pub(super) fn value(data: &Data, format: Option<ShareFormat>) -> Value {
    let number = |number: f64| format.map_or(Value::Number(number), |format| Value::Share(format.share(number)));
    let clock = |seconds: f64| (seconds >= 0.0).then(|| Value::Clock((seconds * 1e3).round() as u64));
    let known = match data {
        Data::String(text) => Some(Value::text(text)),
        Data::Int(whole) => Some(number(*whole as f64)),
        Data::Float(float) => Some(number(*float)),
        Data::DateTime(days) if days.is_duration() || days.as_f64() < LONGEST_CLOCK_DAYS => {
            clock(days.as_f64() * 86_400.0)
        }
        Data::DateTime(_) => data.as_datetime().map(Value::Date),
        Data::DateTimeIso(_) => {
            let date = data.as_datetime().or_else(|| data.as_date().map(Into::into));
            date.map(|date| Value::Date(date.round_subsecs(3)))
        }
        Data::DurationIso(text) => iso_seconds(text).and_then(clock),
        Data::Error(error) => Some(Value::Broken(format!("gives {error}"))),
        _ => None,
    };
    known.unwrap_or_else(|| Value::text(&data.to_string()))
}

/// `PT36H30M00S`. calamine reads such a duration only below 24 hours.
fn iso_seconds(text: &str) -> Option<f64> {
    let parts = text.strip_prefix('P')?.split_inclusive(['D', 'H', 'M', 'S']).map(|part| {
        let units = [('D', 86_400.0), ('H', 3600.0), ('M', 60.0), ('S', 1.0)];
        let (number, seconds) = units.iter().find_map(|(unit, seconds)| Some((part.strip_suffix(*unit)?, seconds)))?;
        Some(number.trim_start_matches('T').parse::<f64>().ok()? * seconds)
    });
    parts.sum()
}

/// A number format that makes a cell show a chance.
#[derive(Clone, Copy)]
pub(super) enum ShareFormat {
    /// `0.0%` or `?/?`: the cell holds the share itself.
    Share,
    /// `0.0"%"`: the sign is mere text, and 1.5 shows as 1.5%.
    Percent,
    /// `"1 in "0` or `"1/"0`.
    OneIn,
}

impl ShareFormat {
    /// From one of Excel's format codes, in which text stands in quotes or after `\`.
    pub(super) fn of(code: &str) -> Option<Self> {
        let shown = code.replace(['"', '\\', ' '], "").to_lowercase();
        if code.split('"').step_by(2).any(|part| part.replace("\\%", "").contains('%') || part.contains("?/")) {
            Some(Self::Share)
        } else if shown.contains('%') {
            Some(Self::Percent)
        } else {
            ["1in", "1/"].iter().any(|start| shown.starts_with(start)).then_some(Self::OneIn)
        }
    }

    fn share(self, number: f64) -> f64 {
        match self {
            Self::Share => number,
            Self::Percent => parse_decimal(&number.to_string(), -2).unwrap_or(0.0),
            Self::OneIn => 1.0 / number,
        }
    }
}
