//! Reads one journal file, each time from where it left off.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::append::Appended;
use super::listing::Version;
use crate::journal::Transaction;
use crate::store::damage::Line;
use crate::store::files::{describe, read_range};
use crate::store::line::{Checksum, Parsed};
use crate::store::{Damage, Fault, line};

const MOST_FAULTS_LISTED: usize = 20;
const FINGERPRINT_BYTES: usize = 256;
/// Whole lines of about this length are parsed at a time.
const BLOCK_BYTES: u64 = 4 << 20;

/// Gets each action as it is read.
pub(super) type Found<'a> = &'a mut dyn FnMut(Transaction);

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Cursor {
    /// The end of the last line that has its newline, that line's number, and the bytes just before that end.
    pub offset: u64,
    lines: u64,
    fingerprint: Vec<u8>,
    /// The CRC-32 of all before `offset`.
    pub sum: u32,
    #[serde(skip)]
    seen: Option<Version>,
    faults: Vec<(Line, Fault)>,
    unlisted_faults: u64,
    /// Of a last line with no newline.
    tail_fault: Option<(Line, Fault)>,
    pub unreadable: Option<String>,
}

impl Cursor {
    pub(super) fn is_up_to_date(&self, version: &Result<Version, String>) -> bool {
        self.unreadable.is_none() && version.as_ref().is_ok_and(|version| Some(*version) == self.seen)
    }

    /// Reads up to the length that `version` gives. True, with nothing read, if the file was rewritten.
    pub(super) fn read(&mut self, path: &Path, version: &Result<Version, String>, found: Found) -> bool {
        if self.is_up_to_date(version) {
            return false;
        }
        let is_rewritten =
            version.clone().and_then(|version| self.try_read(path, version, found).map_err(|error| describe(&error)));
        self.unreadable = is_rewritten.clone().err();
        is_rewritten == Ok(true)
    }

    /// Skips the lines just written. A failed write changes the file's date but not its length.
    /// If that counted as a rewrite, each retry would read the whole history.
    pub(super) fn skip_own_write(&mut self, path: &Path, appended: Option<&Appended>) {
        let read_up_to = self.seen.take().map_or(self.offset, |seen| seen.length);
        if let Some(appended) = appended.filter(|appended| appended.offset == read_up_to) {
            self.offset = appended.offset;
            for line in appended.bytes.split_inclusive(|byte| *byte == b'\n') {
                // After a torn line, the first is only that line's newline.
                let fault = self.tail_fault.take();
                self.pass_line(line, fault);
            }
            self.note_passed(&appended.bytes);
            self.seen = Version::of(path).ok().filter(|version| version.length == self.offset);
        }
    }

    fn try_read(&mut self, path: &Path, version: Version, found: Found) -> io::Result<bool> {
        let file = File::open(path)?;
        let has_not_grown = self.seen.is_some_and(|seen| version != seen && version.length <= seen.length);
        let last_read = self.offset - self.fingerprint.len() as u64..self.offset;
        if has_not_grown || version.length < self.offset || read_range(&file, last_read)? != self.fingerprint {
            return Ok(true);
        }

        let mut reader = BufReader::with_capacity(64 * 1024, file.take(version.length - self.offset));
        if self.offset == 0 && matches!(reader.fill_buf()?, [0xFF, 0xFE, b'{', 0, ..] | [0xFE, 0xFF, 0, b'{', ..]) {
            return Err(io::Error::other("it was saved as UTF-16: save it as UTF-8"));
        }
        self.tail_fault = None;
        let (mut block, mut next): (Vec<u8>, Vec<u8>) = Default::default();
        read_block(&mut reader, &mut block)?;
        let mut lines: Vec<(usize, Parsed)> = line::parse_all(&block);
        while read_block(&mut reader, &mut next)? {
            // The next block is parsed while this one is taken in, so that no core waits.
            let taken: Vec<(usize, Parsed)> = std::mem::take(&mut lines);
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| lines = line::parse_all(&next));
                self.take_lines(&block, taken, found);
            });
            std::mem::swap(&mut block, &mut next);
        }
        self.take_lines(&block, lines, found);
        self.seen = Some(version);
        Ok(false)
    }

    fn take_lines(&mut self, block: &[u8], lines: Vec<(usize, Parsed)>, found: Found) {
        let (start, mut rest): (u64, &[u8]) = (self.offset, block);
        for (length, parsed) in lines {
            let bytes: &[u8];
            (bytes, rest) = rest.split_at(length);
            let fault = match parsed {
                Ok(Some((transaction, checksum))) => {
                    let id = transaction.id;
                    found(transaction);
                    (checksum == Checksum::Wrong).then_some(Fault::Changed(id))
                }
                other => other.err(),
            };
            let fault = fault.map(|fault| (Line::new(self.lines + 1, self.offset, bytes), fault));
            if bytes.ends_with(b"\n") {
                self.pass_line(bytes, fault);
            } else {
                self.tail_fault = fault;
            }
        }
        self.note_passed(&block[..(self.offset - start) as usize]);
    }

    /// For many lines at once, since a checksum is slow to start.
    fn note_passed(&mut self, lines: &[u8]) {
        if !lines.is_empty() {
            let mut sum = crc32fast::Hasher::new_with_initial(self.sum);
            sum.update(lines);
            self.sum = sum.finalize();
            self.fingerprint = lines[lines.len().saturating_sub(FINGERPRINT_BYTES)..].to_vec();
        }
    }

    fn pass_line(&mut self, bytes: &[u8], fault: Option<(Line, Fault)>) {
        self.offset += bytes.len() as u64;
        self.lines += 1;
        match fault {
            Some((_, newer @ Fault::Newer { .. })) if self.faults.iter().any(|(_, listed)| *listed == newer) => {}
            Some(fault) if self.faults.len() < MOST_FAULTS_LISTED => self.faults.push(fault),
            Some(_) => self.unlisted_faults += 1,
            None => {}
        }
    }

    pub(super) fn damage(&self, path: &Path) -> Vec<Damage> {
        let listed = self.faults.iter().map(|(line, fault)| (Some(*line), fault.clone()));
        let unlisted = (self.unlisted_faults > 0).then_some((None, Fault::MoreBadLines(self.unlisted_faults)));
        let torn = |fault: Fault| if let Fault::BadLine(_) = fault { Fault::Torn } else { fault };
        let tail = self.tail_fault.clone().map(|(line, fault)| (Some(line), torn(fault)));
        let unreadable = self.unreadable.clone().map(|cause| (None, Fault::Unreadable(cause)));
        let faults = listed.chain(unlisted).chain(tail).chain(unreadable);
        faults.map(|(line, fault)| Damage { file: path.to_owned(), line, fault }).collect()
    }
}

/// False at the end of the file.
fn read_block(reader: &mut impl BufRead, block: &mut Vec<u8>) -> io::Result<bool> {
    block.clear();
    reader.take(BLOCK_BYTES).read_to_end(block)?;
    reader.read_until(b'\n', block)?;
    Ok(!block.is_empty())
}
