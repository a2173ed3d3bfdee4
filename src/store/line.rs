//! One journal line, to and from an action.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use rayon::prelude::*;
use serde::Deserialize;

use super::Fault;
use crate::journal::{FORMAT_VERSION, Refusal, Transaction};
use crate::migrate;

#[derive(Deserialize)]
struct VersionOnly {
    v: u32,
}

/// What a line's checksum says of it. Format 1 has none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Checksum {
    Absent,
    Right,
    Wrong,
}

const SUM_KEY: &[u8] = b",\"sum\":\"";
/// The key, eight hex digits, and `"}`.
const SUM_BYTES: usize = SUM_KEY.len() + 10;

/// Notepad adds a byte-order mark and carriage returns.
pub(super) fn content(line: &[u8]) -> &[u8] {
    line.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(line).trim_ascii()
}

fn checksum(line: &[u8]) -> Checksum {
    let (covered, end) = line.split_at(line.len().saturating_sub(SUM_BYTES));
    let Some(digits) = end.strip_prefix(SUM_KEY).and_then(|rest| rest.strip_suffix(b"\"}")) else {
        return Checksum::Absent;
    };
    let stored = str::from_utf8(digits).ok().and_then(|digits| u32::from_str_radix(digits, 16).ok());
    if stored == Some(crc32fast::hash(covered)) { Checksum::Right } else { Checksum::Wrong }
}

/// `None` for a blank line.
pub(super) type Parsed = Result<Option<(Transaction, Checksum)>, Fault>;

/// Each line of the block in order, with its length up to and with its newline. Parsing is half of a long history's load, so it uses every core.
pub(super) fn parse_all(block: &[u8]) -> Vec<(usize, Parsed)> {
    const LINES_WORTH_THREADS: usize = 1000;
    let (mut lines, mut start): (Vec<&[u8]>, usize) = (Vec::new(), 0);
    for end in memchr::memchr_iter(b'\n', block) {
        lines.push(&block[start..=end]);
        start = end + 1;
    }
    lines.extend(Some(&block[start..]).filter(|rest| !rest.is_empty()));
    if lines.len() < LINES_WORTH_THREADS {
        // A key press must not wait for the threads, which the Lab may be using.
        return lines.into_iter().map(|line| (line.len(), parse(line))).collect();
    }
    lines.into_par_iter().map(|line| (line.len(), parse(line))).collect()
}

pub(super) fn parse(line: &[u8]) -> Parsed {
    let line = content(line);
    if line.is_empty() {
        return Ok(None);
    }
    let text = str::from_utf8(line).map_err(|_| Fault::BadLine("it is not UTF-8 text".to_owned()))?;
    let cause = match action_in(text) {
        Ok(Ok(transaction)) => return Ok(Some((transaction, checksum(line)))),
        Ok(Err(refusal)) => refusal.to_string(),
        Err(error) if error.is_eof() => "it is cut off".to_owned(),
        Err(error) if error.is_syntax() => format!("it is not JSON, from column {}", error.column()),
        Err(error) => format!("it is not an action, from column {}", error.column()),
    };
    match serde_json::from_str(text) {
        Ok(VersionOnly { v: version }) if version > FORMAT_VERSION && checksum(line) != Checksum::Wrong => {
            Err(Fault::Newer { version })
        }
        _ => Err(Fault::BadLine(cause)),
    }
}

fn action_in(text: &str) -> serde_json::Result<Result<Transaction, Refusal>> {
    // A line starts with its version, unless an editor has been at it.
    let version = match text.as_bytes() {
        [b'{', b'"', b'v', b'"', b':', digit @ b'0'..=b'9', b',', ..] => u32::from(digit - b'0'),
        _ => serde_json::from_str::<VersionOnly>(text).map_or(FORMAT_VERSION, |only| only.v),
    };
    let action = match version {
        1 | 2 => serde_json::from_str::<migrate::Line>(text)?.into_action(),
        _ => Ok(serde_json::from_str::<Transaction>(text)?),
    };
    Ok(action.and_then(|action| migrate::check(&action).map(|()| action)))
}

/// The checksum is the CRC-32 of all that comes before its comma.
pub(crate) fn write(transaction: &Transaction, bytes: &mut Vec<u8>) -> io::Result<()> {
    let start = bytes.len();
    serde_json::to_writer(&mut *bytes, transaction)?;
    bytes.pop();
    let sum = crc32fast::hash(&bytes[start..]);
    bytes.extend_from_slice(SUM_KEY);
    writeln!(bytes, "{sum:08x}\"}}")
}

/// Gives each line of a file: its number from 1, its offset, and its bytes with the newline.
pub(super) fn for_each(path: &Path, mut take: impl FnMut(u64, u64, &[u8]) -> io::Result<()>) -> io::Result<()> {
    let (mut reader, mut bytes, mut number, mut offset) = (BufReader::new(File::open(path)?), Vec::new(), 0, 0);
    while reader.read_until(b'\n', &mut bytes)? > 0 {
        number += 1;
        take(number, offset, &bytes)?;
        offset += bytes.len() as u64;
        bytes.clear();
    }
    Ok(())
}
