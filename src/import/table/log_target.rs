//! The target of each row of a log. People write a boss once, and leave it blank in the rows below.

use super::grid::Row;
use crate::import::error::Remarks;
use crate::import::meaning::Column;

pub(super) struct LogTarget<'a> {
    /// The one that the player has named for rows with none.
    given: Option<&'a str>,
    above: Option<String>,
    first_blank_row: Option<u64>,
}

impl<'a> LogTarget<'a> {
    pub(super) fn new(given: Option<&'a str>) -> Self {
        Self { given, above: None, first_blank_row: None }
    }

    /// `None` where the row's item, if it has one, is a target of its own.
    pub(super) fn of(&mut self, row: &Row) -> Result<Option<String>, String> {
        if let Some(own) = row.name("target", Column::Target)? {
            self.above = Some(own);
            return Ok(self.above.clone());
        }
        // A row with nothing but a number is the table's total.
        let is_an_entry: bool =
            [Column::Date, Column::Time, Column::Drop].into_iter().any(|column| !row.get(column).is_empty());
        if self.given.is_some() || self.above.is_none() || !is_an_entry || !row.get(Column::Item).is_empty() {
            return Ok(self.given.map(str::to_owned));
        }
        self.first_blank_row.get_or_insert(row.number);
        Ok(self.above.clone())
    }

    pub(super) fn explain(&self, remarks: &mut Remarks) {
        if let Some(row) = self.first_blank_row {
            remarks.notes.push(format!("A row with no target, such as row {row}, goes to the target above it."));
        }
    }
}
