//! A table's column of rates. A cell that could mean two things is settled by its neighbours.

use super::grid::Grid;
use super::row::Row;
use super::titles::RateUnit;
use super::value::Value;
use super::{cells, dates};
use crate::import::DateOrder;
use crate::import::error::{ImportError, excerpt};
use crate::import::meaning::Column;
use crate::odds::{DecimalMark, Rate, RateError, TypedRate, parse_decimal};

const RETYPE: &str = "type it again as 1 in 20, or as 5%";

pub(super) struct RateColumn {
    unit: Option<RateUnit>,
    /// The one that the column's cells agree on.
    mark: Option<DecimalMark>,
    is_from_wiki: bool,
    /// No plain number in it is 1 or more, so they can all be results of formulas such as `=1/100`.
    numbers_are_shares: bool,
}

impl RateColumn {
    pub(super) fn new(grid: &Grid) -> Result<Self, ImportError> {
        let (mut texts, mut numbers_are_shares) = (Vec::new(), true);
        grid.each_row(|row| {
            match row.value(Column::Rate) {
                Value::Text(text) if text.contains(['.', ',']) => texts.push(cells::plain(&text)),
                Value::Number(number) => numbers_are_shares &= number < 1.0,
                _ => {}
            }
            Ok(())
        })?;
        let mark = DecimalMark::shown_by(texts.iter().map(String::as_str));
        Ok(Self { unit: grid.header.rate_unit(), mark, is_from_wiki: grid.header.is_from_wiki, numbers_are_shares })
    }

    /// `None` for an unknown rate.
    pub(super) fn read(&self, row: &Row) -> Result<Option<TypedRate>, String> {
        let exactly = |chance: f64, doubt: Option<String>| {
            Rate::try_from(chance).map(|rate| Some(TypedRate { rate, doubt })).map_err(|error| error.to_string())
        };
        match (row.readable(Column::Rate)?, self.unit) {
            (Value::Date(date), _) => {
                Err(format!("the spreadsheet has turned its rate into a date, {}: {RETYPE}", date.format("%-d %b %Y")))
            }
            (Value::Clock(_), _) => Err(format!("the spreadsheet has turned its rate into a time: {RETYPE}")),
            (Value::Share(share), _) => exactly(share, None),
            (Value::Number(kills), Some(RateUnit::OneIn)) => exactly(1.0 / kills, None),
            (Value::Number(percent), Some(RateUnit::Percent)) => {
                exactly(parse_decimal(&percent.to_string(), -2).unwrap_or(0.0), None)
            }
            (Value::Number(share), None) if self.numbers_are_shares => {
                let (number, read) = (share as f32, Value::Share(share));
                let other = format!("if you mean {number}%, put % in the column's header");
                exactly(share, Some(format!("{number} was read as {read}; {other}")))
            }
            (written, _) => self.written(&written.into_text(), row),
        }
    }

    fn written(&self, cell: &str, row: &Row) -> Result<Option<TypedRate>, String> {
        if cells::is_blank(cell) {
            return Ok(None);
        }
        let read = |text: &str| self.settled(text, row);
        let result = match (read(cell), self.unit) {
            (Err(RateError::Bare { .. }), Some(RateUnit::Percent)) => read(&format!("{cell}%")),
            (Err(RateError::Bare { .. }), Some(RateUnit::OneIn)) => read(&format!("1/{cell}")),
            (result, _) => result,
        };
        result.map_err(|error| match error {
            RateError::Bare { .. } => format!("{error}; or put the unit, % or \"1 in\", in the column's header"),
            RateError::Unreadable(_) if is_date(cell) => {
                format!("a spreadsheet has turned its rate into a date, {}: {RETYPE}", excerpt(cell))
            }
            _ => error.to_string(),
        })
    }

    /// By a percentage in the row, else by the column's decimal mark, else by the way of wikis.
    fn settled(&self, text: &str, row: &Row) -> Result<Option<TypedRate>, RateError> {
        let by_column = TypedRate::read(text, self.mark);
        let [point, comma] = [DecimalMark::Point, DecimalMark::Comma].map(|mark| TypedRate::read(text, Some(mark)));
        if point == comma {
            return by_column;
        }
        let first = text.split(';').next().unwrap_or(text);
        if let Some(rate) =
            row.percentages().find_map(|beside| TypedRate::read(&format!("{first} ({beside})"), None).ok())
        {
            return Ok(rate);
        }
        match (by_column, point) {
            (Ok(Some(TypedRate { doubt: Some(_), .. })), Ok(Some(TypedRate { rate, .. })))
                if self.is_from_wiki && self.mark.is_none() =>
            {
                let doubt =
                    format!("{first} was read with a decimal point; if you mean thousands, leave the point out");
                Ok(Some(TypedRate { rate, doubt: Some(doubt) }))
            }
            (by_column, _) => by_column,
        }
    }
}

/// The player can only mend such a rate by typing it again.
pub(super) fn has_become_a_date(row: &Row) -> bool {
    match row.value(Column::Rate) {
        Value::Text(text) => is_date(&text),
        value => matches!(value, Value::Date(_) | Value::Clock(_)),
    }
}

/// Excel saves the `1/20` that it took for a date as `20-Jan`, `Jan-20` or `1/20/2026`.
fn is_date(cell: &str) -> bool {
    let texts = [cell.to_owned(), format!("{cell} 2000"), format!("1 {cell}")];
    !cell.contains(['%', '<', '>'])
        && parse_decimal(cell, 0).is_none()
        && texts.iter().any(|text| {
            [DateOrder::DayFirst, DateOrder::MonthFirst].iter().any(|order| dates::parse(text, *order).is_some())
        })
}

/// The chance a kill of an item that has several rows in a drop table. Each row is given with its number of rolls.
/// Rows with equal numbers are taken for one table, where they exclude each other, and the rest as independent.
pub(super) fn combined(rows: &[(u32, Rate)]) -> Option<Rate> {
    let mut one_roll = std::collections::BTreeMap::<u32, f64>::new();
    for (rolls, rate) in rows {
        *one_roll.entry(*rolls).or_default() -= ((-rate.get()).ln_1p() / f64::from(*rolls)).exp_m1();
    }
    let log_of_none: f64 = one_roll.iter().map(|(rolls, share)| f64::from(*rolls) * (-share.min(1.0)).ln_1p()).sum();
    Rate::try_from(-log_of_none.exp_m1()).ok()
}

/// The 2 of `2 × 6/101`.
pub(super) fn rolls(cell: &str) -> u32 {
    let before_sign = cell.split_once(['×', 'x', '*']).map(|(before, _)| before.trim());
    before_sign.and_then(|rolls| rolls.parse().ok()).filter(|rolls| *rolls > 0).unwrap_or(1)
}
