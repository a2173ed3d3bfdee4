//! Excel's format before 2007: a stream of records, each with a type and a length.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use calamine::{Reader, Xls, XlsError, XlsOptions};

use super::limits::{MAX_CELLS, Problem, Usage};
use super::sheet::{Position, ShareFormat, Sheet};

const FORMULA: u16 = 0x0006;
const END: u16 = 0x000A;
const SHEET: u16 = 0x0085;
const NUMBERS: u16 = 0x00BD;
const STYLE: u16 = 0x00E0;
const NUMBER: u16 = 0x0203;
const SHORT_NUMBER: u16 = 0x027E;
const FORMAT: u16 = 0x041E;
/// The ids of the built-in formats `0%`, `0.00%`, `# ?/?` and `# ??/??`.
const SHARE_FORMATS: [u16; 4] = [9, 10, 12, 13];

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Sheet>, Problem> {
    let mut container = cfb::CompoundFile::open(Cursor::new(bytes))?;
    let Some(name) = ["Workbook", "Book"].into_iter().find(|name| container.is_stream(name)) else {
        return Err(if container.is_stream("EncryptedPackage") { Problem::Password } else { Problem::OtherDocument });
    };
    let mut options = XlsOptions::default();
    options.max_cells = MAX_CELLS as usize;
    let mut book = Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
        XlsError::Password => Problem::Password,
        XlsError::CellLimitExceeded { .. } => Problem::TooManyCells(String::new()),
        error => error.into(),
    })?;
    let mut stream = Vec::new();
    container.open_stream(name)?.read_to_end(&mut stream)?;

    let (mut sheets, mut usage) = (Vec::new(), Usage::default());
    for (listed, shares) in book.sheets_metadata().to_vec().iter().zip(shares_by_sheet(&stream)) {
        let mut sheet = Sheet::new(listed, &mut usage);
        sheet.put_all(&book.worksheet_range(&listed.name)?, &shares, &mut usage)?;
        sheet.fill_merged(&book.merge_cells_by_sheet_name(&listed.name)?, &mut usage)?;
        sheets.push(sheet);
    }
    Ok(sheets)
}

fn word(bytes: &[u8], at: usize) -> u16 {
    bytes.get(at..at + 2).map_or(0, |pair| u16::from_le_bytes([pair[0], pair[1]]))
}

/// Up to the end of the part that starts there: the workbook's own, or a sheet's.
fn records(stream: &[u8], mut at: usize) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, body) = (word(stream, at), stream.get(at + 4..at + 4 + usize::from(word(stream, at + 2)))?);
        at += 4 + body.len();
        (kind != END).then_some((kind, body))
    })
}

/// The cells that are shown as percentages or fractions.
fn shares_by_sheet(stream: &[u8]) -> impl Iterator<Item = HashMap<Position, ShareFormat>> {
    let mut share_formats = HashMap::from(SHARE_FORMATS.map(|id| (id, ShareFormat::Share)));
    let (mut styles, mut starts) = (Vec::new(), Vec::new());
    for (kind, body) in records(stream, 0) {
        match kind {
            FORMAT => {
                // After its id and length, in one or two bytes a letter. Only ASCII matters here.
                let code: String =
                    body.iter().skip(4).filter(|byte| **byte > 1).map(|byte| char::from(*byte)).collect();
                share_formats.extend(ShareFormat::of(&code).map(|format| (word(body, 0), format)));
            }
            STYLE => styles.push(word(body, 2)),
            SHEET => starts.push(usize::from(word(body, 0)) | usize::from(word(body, 2)) << 16),
            _ => {}
        }
    }
    starts.into_iter().map(move |start| {
        let mut shares = HashMap::new();
        for (kind, body) in records(stream, start) {
            // A row and a column, and then a style and a value for each cell.
            let count = match kind {
                FORMULA | NUMBER | SHORT_NUMBER => 1,
                NUMBERS => body.len().saturating_sub(6) / 6,
                _ => 0,
            };
            shares.extend((0..count).filter_map(|index| {
                let format = share_formats.get(styles.get(usize::from(word(body, 4 + 6 * index)))?)?;
                Some(((u32::from(word(body, 0)), u32::from(word(body, 2)) + index as u32), *format))
            }));
        }
        shares
    })
}
