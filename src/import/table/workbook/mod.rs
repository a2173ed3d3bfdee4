//! The sheets of an xlsx, xls or ods file. calamine reads the values. It does not say which numbers of an xls or ods
//! file are shown as percentages, so those files are looked through for that.

mod limits;
mod ods;
mod sheet;
mod xls;
mod xlsx;

use std::io::Cursor;
use std::panic::catch_unwind;

use zip::ZipArchive;

pub(super) use self::sheet::Sheet;

use self::limits::{MAX_UNPACKED_MB, Problem};

const ZIP: &[u8] = b"PK\x03\x04";
/// Microsoft's older container, which holds an xls file or an encrypted xlsx file.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

pub(in crate::import) fn recognises(head: &[u8]) -> bool {
    head.starts_with(ZIP) || head.starts_with(COMPOUND_FILE)
}

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Sheet>, Problem> {
    // calamine panics on some damage.
    catch_unwind(|| sheets(bytes)).unwrap_or_else(|_| Err(Problem::Damaged("its cells can't be read".to_owned())))
}

fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Problem> {
    if bytes.starts_with(COMPOUND_FILE) {
        return xls::read(bytes);
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    // The zip crate stops at a part's stated size, so the stated sizes can be trusted.
    let mut unpacked = 0_u64;
    for index in 0..archive.len() {
        unpacked = unpacked.saturating_add(archive.by_index_raw(index)?.size());
    }
    let has = |part: &str| archive.index_for_name(part).is_some();
    match (has("content.xml"), has("[Content_Types].xml")) {
        (false, false) => Err(Problem::Archive),
        _ if unpacked > MAX_UNPACKED_MB << 20 => Err(Problem::UnpacksTooLarge),
        (true, _) => ods::read(bytes, &mut archive),
        _ if has("xl/workbook.bin") || has("word/document.xml") => Err(Problem::OtherDocument),
        _ => xlsx::read(bytes),
    }
}
