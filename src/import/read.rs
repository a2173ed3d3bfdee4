//! The list of formats, and telling a file's format from its first bytes.

use std::io::{self, Read};
use std::path::Path;

use super::error::ImportError;
use super::input::Input;
use super::lines::{self, LineFormat};
use super::record::Import;
use super::{export, runelite, table, wow};
use crate::text::decode;

/// These are streamed, and can be followed.
pub(super) const LINE_FORMATS: [&LineFormat; 2] = [&runelite::LOOT_LOGGER, &wow::COMBAT_LOG];
/// Enough to tell any format by.
const HEAD_BYTES: u64 = 64 << 10;

/// Fills the import from a file that is read whole.
type Parse = fn(&[u8], &Input, &mut Import) -> Result<(), ImportError>;

/// The format of the logs in a followed folder. The combat log's folder can have any name.
pub(crate) fn format_in(folder: &Path) -> &'static LineFormat {
    let named = |folder: &Path| LINE_FORMATS.into_iter().find(|format| folder.ends_with(format.folder));
    folder.ancestors().find_map(named).unwrap_or(&wow::COMBAT_LOG)
}

/// `size` is 0 if unknown, as for a pipe.
pub(super) fn read(mut file: impl Read, size: u64, input: &Input) -> Result<Import, ImportError> {
    let (mut raw_head, mut head) = (Vec::new(), Vec::new());
    file.by_ref().take(HEAD_BYTES).read_to_end(&mut raw_head)?;
    decode::stream(&raw_head, io::empty()).read_to_end(&mut head)?;
    let (options, is_workbook) = (input.options, table::is_workbook(&raw_head));
    let text: Box<dyn Read> =
        if is_workbook { Box::new(raw_head.chain(file)) } else { Box::new(decode::stream(&raw_head, file)) };
    let head = head.trim_ascii_start();
    let mut is_table = is_workbook;
    let mut import = if is_workbook {
        read_whole(text, size, 128, table::read_workbook, input)?
    } else if head.is_empty() {
        return Err(ImportError::whole("it is empty"));
    } else if let Some(format) = LINE_FORMATS.iter().find(|format| (format.recognises)(head)) {
        lines::read(format, head, text, input)?
    } else if export::recognises(head) && head.starts_with(b"[") {
        read_whole(text, size, 256, table::read_json, input)?
    } else if export::recognises(head) {
        read_whole(text, size, 512, export::read, input)?
    } else if wow::is_saved_variables(head) {
        read_whole(text, size, 32, wow::read_save, input)?
    } else {
        is_table = true;
        table::check_header(head, input)?;
        read_whole(text, size, 128, table::read, input)?
    };
    if options.target.is_some() && !is_table {
        return Err(ImportError::whole("only a table can be given a target"));
    } else if !options.items.is_empty() && (!is_table || import.totals.is_none()) {
        return Err(ImportError::whole("items can be chosen only from a table of items and rates"));
    } else if !options.columns.is_empty() && import.remarks.columns.is_none() {
        return Err(ImportError::whole("it is no table, and so has no columns"));
    } else if options.sheet.is_some() && !is_workbook {
        return Err(ImportError::whole("it is no workbook, and so has no sheets"));
    } else if options.source.is_some() && import.totals.is_none() {
        import.remarks.notes.push("The source's name is not used: only totals have a source.".to_owned());
    }
    Ok(import)
}

fn read_whole(text: impl Read, size: u64, max_mb: u64, parse: Parse, input: &Input) -> Result<Import, ImportError> {
    let (mut bytes, limit) = (Vec::new(), max_mb << 20);
    if size > limit || text.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(ImportError::whole(format!("it is larger than the limit of {max_mb} MB for its format")));
    } else if bytes.ends_with("\u{fffd}".as_bytes()) {
        let line = memchr::memchr_iter(b'\n', &bytes).count() as u64 + 1;
        return Err(ImportError::at(line, "the file is cut off in the middle of a character"));
    }
    let mut import = Import::of(input);
    parse(&bytes, input, &mut import).map(|()| import)
}
