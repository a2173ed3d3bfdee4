//! Adds lines to a journal file: all of them, synced, or none.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use crate::journal::Transaction;
use crate::store::files::{open_in_folder, read_range, sync, sync_folder};
use crate::store::line;

/// Puts bytes on the disk. Tests put a failing disk in its place.
pub(super) type Commit = Box<dyn Fn(&mut File, &[u8]) -> io::Result<()> + Send>;

pub(super) fn write_and_sync(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    sync(file)
}

pub(super) struct Appended {
    pub offset: u64,
    pub bytes: Vec<u8>,
}

/// The file is opened afresh each time, because a sync tool may have replaced it.
pub(super) fn append(path: &Path, transactions: &[&Transaction], commit: &Commit) -> io::Result<Appended> {
    let mut file = open_in_folder(File::options().read(true).append(true).create(true), path)?;
    let length = file.seek(SeekFrom::End(0))?;

    let mut bytes = Vec::new();
    if length > 0 && read_range(&file, length - 1..length)? != b"\n" {
        bytes.push(b'\n');
    }
    for transaction in transactions {
        line::write(transaction, &mut bytes)?;
    }

    if let Err(error) = commit(&mut file, &bytes) {
        // Windows can't shorten a file through a handle that appends. If this fails as well, a
        // torn line is reported and a whole one is told from its retry by its id.
        let _ = File::options().write(true).open(path).and_then(|file| file.set_len(length));
        return Err(error);
    }
    if length == 0 {
        path.ancestors().skip(1).take(3).for_each(sync_folder);
    }
    Ok(Appended { offset: length, bytes })
}
