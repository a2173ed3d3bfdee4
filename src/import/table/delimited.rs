//! A table in a text file: the separator, the encoding, quotes and cut-off ends.

use csv::ByteRecord;
use encoding_rs::UTF_8;

use super::header::{self, Found, HEADER_LINES};
use super::value::Value;
use crate::import::Options;
use crate::import::error::{ImportError, MAX_LINE_BYTES, Remarks};
use crate::text::{decode, format};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
const MAX_LINES: usize = 2_000_000;
/// Put after the last line. If it does not come back as a row, a quote has swallowed it.
const END_MARK: &[u8] = b"\0end";

/// What follows the header.
pub(super) struct Delimited {
    pub separator: u8,
    body: Vec<u8>,
    first_line: u64,
    header_width: usize,
}

pub(super) fn with_plain_line_ends(bytes: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(bytes.len());
    for (index, piece) in bytes.split(|byte| *byte == b'\r').enumerate() {
        if index > 0 && !piece.starts_with(b"\n") {
            plain.push(b'\n');
        }
        plain.extend_from_slice(piece);
    }
    plain
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|byte| *byte == b'\n')
}

fn reader(bytes: &[u8], separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(bytes)
}

/// The header, with the separator that gives it the most known columns.
pub(super) fn find_header(bytes: &[u8], options: &Options) -> Result<Found<u8>, ImportError> {
    let candidates = (1..).zip(lines(bytes)).take(HEADER_LINES).flat_map(|(line, text)| {
        // A table of one column has no separator.
        let separators = SEPARATORS.into_iter().filter(|separator| *separator == b',' || text.contains(separator));
        separators.filter_map(move |separator| {
            let record = reader(text, separator).byte_records().next()?.ok()?;
            let title = |bytes| Value::text(&String::from_utf8_lossy(bytes)).into_text().trim_matches('"').to_owned();
            Some((line, separator, record.iter().map(title).collect()))
        })
    });
    header::find(candidates, options)?.ok_or_else(|| ImportError::at(1, header::NO_TABLE))
}

impl Delimited {
    pub(super) fn read(bytes: &[u8], options: &Options, remarks: &mut Remarks) -> Result<Found<Self>, ImportError> {
        let (text, encoding) = decode::text(bytes);
        if encoding != UTF_8 {
            remarks
                .notes
                .push(format!("The file is not UTF-8, and was read as {}.", format::sentence(encoding.name())));
        }
        let mut body = with_plain_line_ends(text.as_bytes());
        for (number, line) in (1..).zip(lines(&body)) {
            if line.len() > MAX_LINE_BYTES {
                return Err(ImportError::long_line(number));
            } else if number > MAX_LINES as u64 {
                return Err(ImportError::too_many("lines", MAX_LINES));
            }
        }
        let Found { header, line, lines_above, of: separator } = find_header(&body, options)?;
        let is_spaced = lines(&body)
            .nth(line as usize - 1)
            .is_some_and(|text| text.windows(2).any(|pair| pair == [separator, b' ']));
        body.drain(..lines(&body).take(line as usize).map(<[u8]>::len).sum::<usize>());
        if is_spaced {
            body = without_space_before_quotes(&body, separator);
        }
        body.extend_from_slice(&[b"\n", END_MARK].concat());
        let of = Self { separator, body, first_line: line + 1, header_width: header.titles.len() };
        Ok(Found { header, line, lines_above, of })
    }

    /// Visits each row that holds anything, with the number of its line.
    pub(super) fn each_row(
        &self,
        mut visit: impl FnMut(u64, &[Value]) -> Result<(), ImportError>,
    ) -> Result<(), ImportError> {
        let mut reader = reader(&self.body, self.separator);
        let (mut record, mut cells) = (ByteRecord::new(), Vec::new());
        let (mut number, mut counted) = (self.first_line, 0);
        let mut narrowest = usize::MAX;
        loop {
            let from = reader.position().byte() as usize;
            let start = from + self.body[from..].iter().take_while(|byte| **byte == b'\n').count();
            number += memchr::memchr_iter(b'\n', &self.body[counted..start]).count() as u64;
            counted = start;
            reader.read_byte_record(&mut record).map_err(|error| ImportError::at(number, error))?;
            match &self.body[reader.position().byte() as usize..] {
                [] if &self.body[start..] == END_MARK => return Ok(()),
                [] => return Err(ImportError::at(number, "a quote is never closed: the file may be cut off")),
                // A last row with no line end, and shorter than all the others.
                END_MARK if record.len() < narrowest && narrowest == self.header_width && record.len() > 1 => {
                    return Err(ImportError::at(
                        number,
                        "the file is cut off in this row; if it is whole, end it with a line break",
                    ));
                }
                _ if record.as_slice().len() > MAX_LINE_BYTES => return Err(ImportError::long_line(number)),
                _ => {}
            }
            cells.clear();
            cells.extend(record.iter().map(|bytes| Value::text(&String::from_utf8_lossy(bytes))));
            if cells.iter().any(|cell| *cell != Value::EMPTY) {
                narrowest = narrowest.min(record.len());
                visit(number, &cells)?;
            }
        }
    }
}

/// A quote only opens a cell as its first character.
fn without_space_before_quotes(bytes: &[u8], separator: u8) -> Vec<u8> {
    let is_that_space = |index: usize| index > 0 && bytes[index - 1..].starts_with(&[separator, b' ', b'"']);
    (0..bytes.len()).filter(|index| !is_that_space(*index)).map(|index| bytes[index]).collect()
}
