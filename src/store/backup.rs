//! Copies of the journal's files. A PC's copy grows with every action, and what it holds is never written over.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use chrono::NaiveDateTime;
use rayon::prelude::*;

use super::files::{list, read_range, sync, sync_folder};
use super::line::{self, Checksum};
use super::{Damage, DataFolder, Fault, FileError, JournalListing};
use crate::journal::{Id, Transaction};
use crate::time::Time;

const STAMP: &str = "%Y-%m-%dT%H%M%SZ";
const END_BYTES: u64 = 256;
const BYTES_COMPARED_AT_ONCE: u64 = 1 << 18;

pub(crate) struct Backup {
    pub path: PathBuf,
    pub made: Time,
    pc: String,
}

impl Backup {
    /// Gives each action with its line. Returns the faults that may hide others.
    pub(super) fn read(&self, mut take: impl FnMut(Transaction, Checksum, &[u8])) -> Vec<Fault> {
        let mut faults: Vec<Fault> = Vec::new();
        let files = list(&self.path).unwrap_or_else(|_| vec![self.path.clone()]);
        for file in files.iter().filter(|file| **file == self.path || JournalListing::is_journal(file)) {
            let read = line::for_each(file, |_, _, bytes| {
                match line::parse(bytes) {
                    Ok(Some((transaction, checksum))) => take(transaction, checksum, line::content(bytes)),
                    Err(newer @ Fault::Newer { .. }) if !faults.contains(&newer) => faults.push(newer),
                    _ => {}
                }
                Ok(())
            });
            faults.extend(read.err().map(|error| Fault::Unreadable(error.to_string())));
        }
        faults
    }

    /// Whether `folder`, the journal or another backup, lacks any of its bytes. `checked` says how much of a file is known to be sound.
    pub(super) fn differs_from(&self, folder: &Path, checked: impl Fn(&Path) -> u64) -> bool {
        JournalListing::of(&self.path).lengths().unwrap_or_default().iter().any(|(copy, length)| {
            let original = same_name_in(folder, copy);
            let starts: Vec<u64> = (checked(&original)..*length).step_by(BYTES_COMPARED_AT_ONCE as usize).collect();
            let is_changed = |start: &u64| {
                differs(copy, &original, *start..(start + BYTES_COMPARED_AT_ONCE).min(*length)).unwrap_or(false)
            };
            // A start from the cache has little to compare, and must not start the threads.
            if starts.len() > 1 { starts.par_iter().any(is_changed) } else { starts.iter().any(is_changed) }
        })
    }

    fn is_own(&self, folder: &DataFolder) -> bool {
        self.pc == folder.pc().name()
    }

    /// Whether it has all that was in the place of a bad line before the damage.
    pub(super) fn has_original_of(&self, damage: &Damage) -> bool {
        let (copy, Some(line)) = (same_name_in(&self.path, &damage.file), damage.line) else { return false };
        copy.metadata().is_ok_and(|copy| copy.len() >= line.bytes().end - 1)
            && differs(&copy, &damage.file, line.bytes()).unwrap_or(false)
    }
}

/// Whether the copy has bytes in that place which the original does not.
fn differs(copy: &Path, original: &Path, place: Range<u64>) -> io::Result<bool> {
    let read = |path: &Path| read_range(&File::open(path)?, place.clone());
    Ok(!read(original).unwrap_or_default().starts_with(&read(copy)?))
}

fn end_of(length: u64) -> Range<u64> {
    length.saturating_sub(END_BYTES)..length
}

fn same_name_in(folder: &Path, file: &Path) -> PathBuf {
    folder.join(file.file_name().unwrap_or_default())
}

/// Of every PC, oldest first.
pub(crate) fn all(folder: &DataFolder) -> Vec<Backup> {
    let backup = |path: PathBuf| {
        let (stamp, pc) = path.file_name()?.to_str()?.split_once('_')?;
        let made = Time::from_date(&NaiveDateTime::parse_from_str(stamp, STAMP).ok()?.and_utc()).ok()?;
        Some(Backup { pc: pc.to_owned(), made, path })
    };
    list(&folder.backups()).unwrap_or_default().into_iter().filter_map(backup).collect()
}

/// Adds the newest lines to this PC's backup, and gives its path. If it has none, or the journal has been
/// cut or rewritten since, makes a new one. Kills can be saved meanwhile.
pub(super) fn update(folder: &DataFolder, now: Time) -> Result<PathBuf, FileError> {
    let mut files =
        JournalListing::between_writes(folder).lengths().map_err(FileError::on("read", &folder.journal()))?;
    let (own, others): (Vec<Backup>, Vec<Backup>) = all(folder).into_iter().partition(|backup| backup.is_own(folder));
    // Another PC's own backup has its file, and a copy here too would double the room taken.
    files.retain(|(file, _)| others.iter().all(|other| file.file_stem().is_none_or(|stem| *stem != *other.pc)));
    for backup in own.into_iter().rev() {
        if extend(&backup.path, &files).map_err(FileError::on("back up to", &backup.path))? {
            return Ok(backup.path);
        }
    }
    make(folder, &files, now)
}

/// Brings the backup's copies of these files up to these lengths, wherever the last call stopped.
/// False if a file no longer starts with its copy.
fn extend(backup: &Path, files: &[(PathBuf, u64)]) -> io::Result<bool> {
    for (file, _) in files.iter().filter(|(file, _)| File::open(file).is_ok()) {
        let path = same_name_in(backup, file);
        if let Ok(copy) = path.metadata()
            && differs(&path, file, end_of(copy.len()))?
        {
            return Ok(false);
        }
    }
    for (file, length) in files {
        // A file that can't be read is reported as damage, and is no reason to leave out the others.
        let Ok(mut original) = File::open(file) else { continue };
        let path = same_name_in(backup, file);
        let mut copy = File::options().write(true).create(true).truncate(false).open(&path)?;
        let copied = copy.seek(SeekFrom::End(0))?;
        if copied >= *length {
            continue;
        }
        original.seek(SeekFrom::Start(copied))?;
        io::copy(&mut original.take(length.saturating_sub(copied)), &mut copy)?;
        sync(&copy)?;
    }
    Ok(true)
}

/// Copies in place, since Windows can't rename a folder while a virus scanner holds a file in it. After a crash
/// the next update goes on where this stopped.
fn make(folder: &DataFolder, files: &[(PathBuf, u64)], mut now: Time) -> Result<PathBuf, FileError> {
    let path_at = |made: Time| folder.backups().join(format!("{}_{}", made.utc().format(STAMP), folder.pc().name()));
    while path_at(now).exists() {
        now = now.plus(1000);
    }
    let path: PathBuf = path_at(now);
    let made = fs::create_dir_all(&path).and_then(|()| extend(&path, files));
    if made.is_err() {
        // On a full disk the copy has taken the room that the next kill needs.
        let _ = fs::remove_dir_all(&path);
    }
    sync_folder(&path);
    sync_folder(&folder.backups());
    made.map_err(FileError::on("back up to", &path))?;
    Ok(path)
}

/// Removes this PC's other backups, except any that may have a line which is not `known`.
pub(super) fn prune(folder: &DataFolder, current: &Path, known: impl Fn(Id) -> bool) -> Result<(), FileError> {
    for backup in all(folder).iter().filter(|backup| backup.is_own(folder) && backup.path != current) {
        let mut has_more = false;
        let faults = backup.read(|line, _, _| has_more |= !known(line.id));
        let may_hide_more =
            |fault: &Fault| matches!(fault, Fault::Unreadable(_)) || backup.differs_from(&folder.journal(), |_| 0);
        if !has_more && !faults.iter().any(may_hide_more) {
            fs::remove_dir_all(&backup.path).map_err(FileError::on("remove", &backup.path))?;
        }
    }
    Ok(())
}
