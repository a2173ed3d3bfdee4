//! LibreOffice's format. One element can stand for a million rows, and calamine spells them all out as it opens the
//! file, so the sheets are measured first.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Cursor};
use std::ops::Range;

use calamine::{Dimensions, Ods, OdsError, Reader};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::limits::{Problem, Usage};
use super::sheet::{Position, ShareFormat, Sheet};

/// What calamine does not tell of a sheet.
#[derive(Default)]
struct Layout {
    name: String,
    percentages: HashMap<Position, ShareFormat>,
    merged: Vec<Dimensions>,
}

impl Layout {
    fn mark(&mut self, rows: &Range<u64>, columns: &Range<u64>, format: ShareFormat) {
        for row in rows.clone() {
            self.percentages.extend(columns.clone().map(|column| ((row as u32, column as u32), format)));
        }
    }
}

/// A cell that shows 0.5% holds 0.005, or 0.5 if the sign is mere text in its format.
fn format_shown(number: f64, shown: &str) -> Option<ShareFormat> {
    let shown: String = shown.replace(char::is_whitespace, "").replace(',', ".").to_lowercase();
    if shown.contains('%') {
        let percent: f64 = shown.replace('%', "").parse().ok()?;
        let is_as_shown: bool = percent > 0.0 && (percent / number) < 10.0;
        return Some(if is_as_shown { ShareFormat::Percent } else { ShareFormat::Share });
    }
    (number > 1.0 && (shown.starts_with("1in") || shown.starts_with("1/"))).then_some(ShareFormat::OneIn)
}

pub(super) fn read(bytes: &[u8], archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<Vec<Sheet>, Problem> {
    let measured = layouts(BufReader::new(archive.by_name("content.xml")?));
    let layouts = match measured {
        Err(Problem::Damaged(_)) if is_encrypted(archive) => return Err(Problem::Password),
        layouts => layouts?,
    };
    let mut book = Ods::new(Cursor::new(bytes)).map_err(|error| match error {
        OdsError::Password => Problem::Password,
        OdsError::InvalidMime(_) | OdsError::Io(_) => Problem::OtherDocument,
        error => error.into(),
    })?;
    let (mut sheets, mut usage) = (Vec::new(), Usage::default());
    for (listed, layout) in book.sheets_metadata().to_vec().iter().zip(layouts) {
        let mut sheet = Sheet::new(listed, &mut usage);
        sheet.put_all(&book.worksheet_range(&listed.name)?, &layout.percentages, &mut usage)?;
        sheet.fill_merged(&layout.merged, &mut usage)?;
        sheets.push(sheet);
    }
    Ok(sheets)
}

fn is_encrypted(archive: &mut ZipArchive<Cursor<&[u8]>>) -> bool {
    let manifest = archive.by_name("META-INF/manifest.xml").ok().and_then(|part| std::io::read_to_string(part).ok());
    manifest.is_some_and(|manifest| manifest.contains("encryption-data"))
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.value.into_owned())
}

fn repeats(element: &BytesStart, name: &str) -> u64 {
    attribute(element, name).and_then(|count| count.parse::<u64>().ok()).unwrap_or(1).clamp(1, u32::MAX.into())
}

fn layouts(content: impl BufRead) -> Result<Vec<Layout>, Problem> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
    let (mut layouts, mut usage) = (Vec::<Layout>::new(), Usage::default());
    // What the current elements stand for, counted from 0.
    let (mut rows, mut columns, mut is_filled) = (0..0_u64, 0..0_u64, false);
    // The current cell's number, and the text that it shows.
    let (mut number, mut shown): (Option<f64>, String) = (None, String::new());
    loop {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer)?;
        let (mut bytes, mut cell) = (event.len() as u64, None);
        match &event {
            Event::Start(element) | Event::Empty(element) => match element.name().0 {
                "table:table" => {
                    layouts.push(Layout {
                        name: attribute(element, "table:name").unwrap_or_default(),
                        ..Layout::default()
                    });
                    usage.next_sheet();
                    (rows, is_filled) = (0..0, false);
                }
                "table:table-row" => {
                    rows = rows.end..rows.end + repeats(element, "table:number-rows-repeated");
                    (columns, is_filled) = (0..0, false);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    columns = columns.end..columns.end + repeats(element, "table:number-columns-repeated");
                    is_filled = element.contains("value") || element.contains("table:formula");
                    cell = Some(element);
                    number = attribute(element, "office:value").and_then(|value| value.parse().ok());
                }
                "text:p" => shown.clear(),
                "text:s" => bytes += repeats(element, "text:c"),
                _ => {}
            },
            Event::Text(text) if number.is_some() => shown.push_str(text),
            Event::End(element) if element.name().0 == "table:table-cell" => {
                let format = number.take().and_then(|number| format_shown(number, &std::mem::take(&mut shown)));
                if let Some((layout, format)) = layouts.last_mut().zip(format) {
                    layout.mark(&rows, &columns, format);
                }
            }
            Event::Eof => return Ok(layouts),
            _ => {}
        }
        let Some(layout) = layouts.last_mut().filter(|_| is_filled) else { continue };
        let copies = (rows.end - rows.start).saturating_mul(columns.end - columns.start);
        usage.add(&layout.name, rows.end, columns.end, bytes.saturating_mul(copies))?;
        let Some(cell) = cell else { continue };
        // Within the limit, every position fits.
        let (top, left) = (rows.start as u32, columns.start as u32);
        if attribute(cell, "office:value-type").is_some_and(|kind| kind == "percentage") {
            layout.mark(&rows, &columns, ShareFormat::Share);
        }
        let bottom = top.saturating_add(repeats(cell, "table:number-rows-spanned") as u32 - 1);
        layout.merged.extend((bottom > top).then(|| Dimensions::new((top, left), (bottom, left))));
    }
}
