//! Excel's format since 2007, which Google Sheets also writes. It is read cell by cell.

use std::collections::HashSet;
use std::io::Cursor;

use calamine::{Data, DataRef, Reader, SheetType, Xlsx};

use super::limits::{Problem, Usage};
use super::sheet::{self, ShareFormat, Sheet};
use crate::import::table::value::Value;

/// Finding merged cells takes another pass, which a long table of kills is spared.
const MOST_ROWS_WITH_MERGES: usize = 10_000;

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Sheet>, Problem> {
    let mut book = Xlsx::new(Cursor::new(bytes))?;
    let (mut sheets, mut usage) = (Vec::new(), Usage::default());
    for listed in book.sheets_metadata().to_vec().iter().filter(|listed| listed.typ == SheetType::WorkSheet) {
        let (mut sheet, mut empty) = (Sheet::new(listed, &mut usage), HashSet::new());
        {
            let mut cells = book.worksheet_cells_reader(&listed.name)?;
            let formats = cells.styles().iter().map(|style| style.number_format.as_ref());
            let shares: Vec<Option<ShareFormat>> =
                formats.map(|format| ShareFormat::of(&format?.format_code)).collect();
            while let Some((cell, style)) = cells.next_cell_with_style_id()? {
                if *cell.get_value() == DataRef::Empty {
                    empty.insert(cell.get_position().0);
                }
                let value = sheet::value(&Data::from(cell.get_value().clone()), shares.get(style).copied().flatten());
                sheet.put(cell.get_position(), value, &mut usage)?;
            }
        }
        // A script can write a formula and leave its result to the next spreadsheet that opens the file.
        if empty.iter().any(|row| sheet.rows.contains_key(&(u64::from(*row) + 1))) {
            let mut cells = book.worksheet_cells_reader(&listed.name)?;
            while let Some(cell) = cells.next_cell_with_formula_metadata()? {
                if cell.formula.is_some() && cell.value == DataRef::Empty {
                    let cause = "has no stored result: open the workbook in a spreadsheet and save it";
                    sheet.put(cell.pos, Value::Broken(cause.to_owned()), &mut usage)?;
                }
            }
        }
        if sheet.rows.len() <= MOST_ROWS_WITH_MERGES {
            sheet.fill_merged(&book.merge_cells_by_sheet_name(&listed.name)?, &mut usage)?;
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}
