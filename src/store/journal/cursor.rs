//! Reads one journal file, each time from where it left off.

use std::fs::{File, Metadata};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::time::SystemTime;

use crate::ledger::Action;
use crate::store::files::describe;
use crate::store::{Damage, Fault, line};

const MOST_FAULTS_LISTED: usize = 20;
const FINGERPRINT_BYTES: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Progress {
    CaughtUp,
    /// What was read before is no longer how the file begins.
    Rewritten,
}

#[derive(Default)]
pub(super) struct Cursor {
    /// The end of the last line that has its newline, that line's number, and its last bytes.
    offset: u64,
    lines: u64,
    fingerprint: Vec<u8>,
    seen: Option<Version>,
    faults: Vec<(u64, Fault)>,
    unlisted_faults: u64,
    /// Of a last line with no newline.
    tail_fault: Option<Fault>,
    unreadable: Option<Fault>,
}

#[derive(Clone, Copy, PartialEq)]
struct Version {
    length: u64,
    modified: Option<SystemTime>,
}

impl From<Metadata> for Version {
    fn from(metadata: Metadata) -> Self {
        Self { length: metadata.len(), modified: metadata.modified().ok() }
    }
}

impl Cursor {
    pub(super) fn is_at_rest(&self, path: &Path) -> bool {
        self.unreadable.is_none() && path.metadata().is_ok_and(|metadata| Some(metadata.into()) == self.seen)
    }

    pub(super) fn unreadable(&self) -> Option<&Fault> {
        self.unreadable.as_ref()
    }

    pub(super) fn read(&mut self, path: &Path, actions: &mut Vec<Action>) -> Progress {
        if self.is_at_rest(path) {
            return Progress::CaughtUp;
        }
        let progress = self.try_read(path, actions);
        self.unreadable = progress.as_ref().err().map(|error| Fault::Unreadable(describe(error)));
        progress.unwrap_or(Progress::CaughtUp)
    }

    fn try_read(&mut self, path: &Path, actions: &mut Vec<Action>) -> io::Result<Progress> {
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        let version = Version::from(metadata);
        let mut file = File::open(path)?;
        let has_not_grown = self.seen.is_some_and(|seen| version != seen && version.length <= seen.length);
        if has_not_grown || !self.seek_past_fingerprint(&mut file)? {
            return Ok(Progress::Rewritten);
        }

        let mut reader = BufReader::with_capacity(64 * 1024, file);
        if self.offset == 0 && matches!(reader.fill_buf()?, [0xFF, 0xFE, b'{', 0, ..] | [0xFE, 0xFF, 0, b'{', ..]) {
            return Err(io::Error::other("it was saved as UTF-16: save it as UTF-8"));
        }
        self.tail_fault = None;
        let mut bytes = Vec::new();
        while reader.read_until(b'\n', &mut bytes)? > 0 {
            let fault = line::parse(&bytes).map(|action| actions.extend(action)).err();
            if !bytes.ends_with(b"\n") {
                self.tail_fault = fault.map(|fault| if let Fault::BadLine(_) = fault { Fault::Torn } else { fault });
                break;
            }
            self.pass_line(&bytes, fault);
            bytes.clear();
        }
        self.seen = Some(version);
        Ok(Progress::CaughtUp)
    }

    fn seek_past_fingerprint(&self, file: &mut File) -> io::Result<bool> {
        let mut found = Vec::with_capacity(self.fingerprint.len());
        file.seek(SeekFrom::Start(self.offset - self.fingerprint.len() as u64))?;
        file.take(self.fingerprint.len() as u64).read_to_end(&mut found)?;
        Ok(found == self.fingerprint)
    }

    fn pass_line(&mut self, bytes: &[u8], fault: Option<Fault>) {
        self.offset += bytes.len() as u64;
        self.lines += 1;
        self.fingerprint.clear();
        self.fingerprint.extend_from_slice(&bytes[bytes.len().saturating_sub(FINGERPRINT_BYTES)..]);
        match fault {
            Some(fault) if self.faults.len() < MOST_FAULTS_LISTED => self.faults.push((self.lines, fault)),
            Some(_) => self.unlisted_faults += 1,
            None => {}
        }
    }

    pub(super) fn damage(&self, path: &Path) -> Vec<Damage> {
        let listed = self.faults.iter().map(|(line, fault)| (Some(*line), fault.clone()));
        let unlisted = (self.unlisted_faults > 0).then_some((None, Fault::MoreBadLines(self.unlisted_faults)));
        let tail = self.tail_fault.clone().map(|fault| (Some(self.lines + 1), fault));
        let unreadable = self.unreadable.clone().map(|fault| (None, fault));
        let faults = listed.chain(unlisted).chain(tail).chain(unreadable);
        faults.map(|(line, fault)| Damage { file: path.to_owned(), line, fault }).collect()
    }
}
