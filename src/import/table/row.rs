//! One row of a table, read by what its columns mean.

use std::borrow::Cow;

use super::header::{Header, Kind};
use super::value::Value;
use super::{cells, dates};
use crate::import::DateOrder;
use crate::import::error::excerpt;
use crate::import::meaning::Column;
use crate::import::record::without_quantity;
use crate::journal::loose_key;
use crate::odds::DecimalMark;
use crate::text::table::unguarded;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Text,
    Workbook,
    OurWorkbook,
}

pub(super) struct Row<'a> {
    pub number: u64,
    header: &'a Header,
    origin: Origin,
    cells: Cow<'a, [Value]>,
    /// It has taken a cell from the rows above.
    pub is_filled_in: bool,
}

impl<'a> Row<'a> {
    pub(super) fn new(number: u64, header: &'a Header, origin: Origin, cells: &'a [Value]) -> Self {
        Self { number, header, origin, cells: Cow::Borrowed(cells), is_filled_in: false }
    }

    /// People write a day, a boss or a character once, and leave it blank in the rows below.
    pub(super) fn fill_in(&mut self, above: &mut [Value]) {
        let (header, mut has_taken_its_target): (&Header, bool) = (self.header, false);
        for (place, above) in header.repeated.iter().zip(above) {
            let own: Value = self.value_at(*place);
            let is_the_target: bool = header.place(Column::Target) == Some(*place);
            if own != Value::EMPTY || !self.takes_the_cell_above(*place, has_taken_its_target) {
                // In a list, only an unbroken run of rows shares a boss and its kills.
                if own != Value::EMPTY || header.kind == Kind::Targets {
                    *above = own;
                }
            } else if *above != Value::EMPTY {
                has_taken_its_target |= is_the_target;
                let cells: &mut Vec<Value> = self.cells.to_mut();
                cells.resize(cells.len().max(place + 1), Value::EMPTY);
                (cells[*place], self.is_filled_in) = (above.clone(), true);
            }
        }
    }

    /// A row with only numbers is a total, and one with only a date is still to be filled in. An item that has kills
    /// and no boss is a target of its own. An exported kill may have a target and no character.
    fn takes_the_cell_above(&self, place: usize, has_taken_its_target: bool) -> bool {
        let has = |column: Column| self.value(column) != Value::EMPTY;
        let header: &Header = self.header;
        let is_a_list: bool = header.kind == Kind::Targets;
        let has_a_drop: bool = self.get(Column::Drop).contains(char::is_alphabetic);
        match header.columns.iter().find(|(_, at)| *at == place).map(|(column, _)| *column) {
            Some(Column::Date) => has(Column::Target) && header.place(Column::Kills).is_some() || has(Column::Time),
            Some(Column::Character) => {
                has_taken_its_target || header.kind != Kind::Kills && (has(Column::Target) || has(Column::Item))
            }
            Some(Column::Target) if is_a_list => has(Column::Item) && !has(Column::Kills),
            // The boss's kills, for a further item of it.
            Some(Column::Kills) => has_taken_its_target,
            _ => {
                let has_a_count: bool = has(Column::Kills) || has(Column::RunningTotal);
                (has_a_drop || has(Column::Time) || has(Column::Obtained) || has(Column::Date) && has_a_count)
                    && !has(Column::Item)
            }
        }
    }

    /// Whether a cell that names or dates the row calls it a total.
    pub(super) fn is_a_total(&self) -> bool {
        let naming = [Column::Target, Column::Item, Column::Character, Column::Date, Column::Time];
        let named = naming.into_iter().filter_map(|column| self.header.place(column));
        named.chain([0]).any(|place| matches!(self.cells.get(place), Some(Value::Text(text)) if cells::is_total(text)))
    }

    /// Empty if the table has no such column.
    pub(super) fn value(&self, wanted: Column) -> Value {
        self.header.place(wanted).map_or(Value::EMPTY, |place| self.value_at(place))
    }

    pub(super) fn value_at(&self, place: usize) -> Value {
        self.cells.get(place).cloned().unwrap_or(Value::EMPTY)
    }

    /// Fails on a formula with no result.
    pub(super) fn readable(&self, wanted: Column) -> Result<Value, String> {
        self.header.place(wanted).map_or(Ok(Value::EMPTY), |place| self.readable_at(place))
    }

    fn readable_at(&self, place: usize) -> Result<Value, String> {
        match self.value_at(place) {
            Value::Broken(cause) => {
                Err(format!("the formula under \"{}\" {cause}", excerpt(&self.header.titles[place])))
            }
            value => Ok(value),
        }
    }

    /// The sum of its columns of kills. A bad cell is added to `faults`, unless no other has a count: then it fails.
    pub(super) fn kills(&self, faults: &mut Vec<String>) -> Result<Option<u64>, String> {
        let (mut sum, mut bad): (Option<u64>, Vec<String>) = (None, Vec::new());
        for (_, place) in self.header.columns.iter().filter(|(column, _)| *column == Column::Kills) {
            match self.readable_at(*place).and_then(|value| cells::count(&value)) {
                Ok(Some(count)) => sum = Some(sum.unwrap_or(0).saturating_add(count)),
                Ok(None) => {}
                Err(cause) => bad.push(cause),
            }
        }
        if sum.is_none() && !bad.is_empty() {
            return Err(bad.remove(0));
        }
        faults.extend(bad.iter().map(|cause| format!("Row {}: {cause}. That cell is left out.", self.number)));
        Ok(sum)
    }

    pub(super) fn farm_millis(&self, mark: Option<DecimalMark>) -> Result<u64, String> {
        cells::farm_millis(&self.readable(Column::Hours)?, self.header.says_hours(), mark)
    }

    /// `yes`, `x` or a date.
    pub(super) fn is_obtained(&self) -> Result<bool, String> {
        let cell: String = self.readable(Column::Obtained)?.into_text();
        let is_date =
            [DateOrder::DayFirst, DateOrder::MonthFirst].iter().any(|order| dates::parse(&cell, *order).is_some());
        cells::is_yes(&cell)
            .or(is_date.then_some(true))
            .ok_or_else(|| format!("\"{}\" is no yes or no", excerpt(&cell)))
    }

    /// Its target, item and character, as keys.
    pub(super) fn whose(&self) -> [String; 3] {
        [Column::Target, Column::Item, Column::Character].map(|column| loose_key(&self.get(column)))
    }

    pub(super) fn dropped(&self) -> Result<Option<String>, String> {
        let name: Option<String> = self.name("item", Column::Drop)?;
        Ok(name.filter(|name| cells::is_yes(name) != Some(false)).map(|name| without_quantity(&name).to_owned()))
    }

    pub(super) fn get(&self, wanted: Column) -> String {
        self.value(wanted).into_text()
    }

    /// `None` for an empty cell. Takes off the `'` with which our CSV keeps a spreadsheet from running a name. Our
    /// workbooks need none, so there it is part of the name.
    pub(super) fn name(&self, kind: &'static str, column: Column) -> Result<Option<String>, String> {
        let cell = self.readable(column)?.into_text();
        cells::name(kind, &if self.origin == Origin::OurWorkbook { cell } else { unguarded(&cell) })
    }

    /// Those in the columns that are not read, each with its `%`.
    pub(super) fn percentages(&self) -> impl Iterator<Item = String> {
        self.header.unread().filter_map(|(place, title)| {
            let text = self.cells.get(place)?.to_string();
            if text.ends_with('%') { Some(text) } else { title.contains('%').then(|| text + "%") }
        })
    }

    pub(super) fn place(&self) -> String {
        format!("row {}", self.number)
    }

    /// Fails on a total. In a text file it fails on a cell past the last title, since the cells before it may have shifted.
    pub(super) fn check(&self) -> Result<(), String> {
        if self.is_a_total() {
            return Err("it is the table's total".to_owned());
        }
        let titles: &[String] = &self.header.titles;
        if self.origin == Origin::Text && self.cells.iter().skip(titles.len()).any(|cell| *cell != Value::EMPTY) {
            return Err("it has more cells than the header: put quotes around a value that holds the separator".into());
        }
        Ok(())
    }
}
