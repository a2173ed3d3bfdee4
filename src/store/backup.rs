//! Dated copies of the journal folder.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use chrono::NaiveDateTime;

use super::files::{list, sync, sync_folder};
use super::{DataFolder, Fault, FileError, Journal, JournalLock, Survey};
use crate::ledger::{Action, Time};

const KEPT: usize = 14;
const STAMP: &str = "%Y-%m-%dT%H%M%SZ";

#[derive(Clone, Debug)]
pub(crate) struct Backup {
    pub path: PathBuf,
    pub made: Time,
    is_own: bool,
}

impl Backup {
    /// Hands over whatever can be read from it, and gives the faults of the rest.
    pub(crate) fn read(&self, found: &mut dyn FnMut(Action)) -> Vec<Fault> {
        let mut journal = Journal::new(self.path.clone());
        journal.read(&journal.survey(), found);
        journal.damage().into_iter().map(|damage| damage.fault).collect()
    }

    /// Journal files only grow, so one that lacks its copy's last bytes in their place has been
    /// cut or rewritten.
    pub(crate) fn differs_from(&self, folder: &DataFolder) -> bool {
        let Survey(Ok(copies)) = Survey::of(&self.path) else { return false };
        copies.iter().filter_map(|(copy, version)| Some((copy, version.as_ref().ok()?.length))).any(|(copy, length)| {
            let original = folder.journal().join(copy.file_name().unwrap_or_default());
            bytes_before(copy, length).is_ok_and(|end| end != bytes_before(&original, length).unwrap_or_default())
        })
    }

    fn holds_only(&self, folder: &DataFolder, is_safe: impl Fn(&Action) -> bool) -> bool {
        let mut is_all_safe = true;
        let faults = self.read(&mut |action| is_all_safe &= is_safe(&action));
        let may_hide_more = |fault: &Fault| match fault {
            Fault::Unreadable(_) => true,
            Fault::Newer { .. } => self.differs_from(folder),
            _ => false,
        };
        is_all_safe && !faults.iter().any(may_hide_more)
    }
}

fn bytes_before(path: &Path, end: u64) -> io::Result<Vec<u8>> {
    let start = end.saturating_sub(256);
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(start))?;
    file.take(end - start).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Of every PC, oldest first.
pub(crate) fn all(folder: &DataFolder) -> Vec<Backup> {
    let backup = |path: PathBuf| {
        let (stamp, pc) = path.file_name()?.to_str()?.split_once('_')?;
        let made = Time::from_date(&NaiveDateTime::parse_from_str(stamp, STAMP).ok()?.and_utc()).ok()?;
        let is_own = pc == folder.pc().name();
        Some(Backup { path, made, is_own })
    };
    list(&folder.backups()).unwrap_or_default().into_iter().filter_map(backup).collect()
}

/// Whether this PC has made none within `interval` of now, either way: the clock may have jumped.
pub(crate) fn is_due(folder: &DataFolder, now: Time, interval: i64) -> bool {
    !all(folder).iter().any(|backup| backup.is_own && now.since(backup.made).abs() < interval)
}

/// Copies into a draft folder first, so that a backup is whole or absent. The caller holds the
/// backup lock; kills are saved meanwhile.
pub(crate) fn make(folder: &DataFolder, now: Time) -> Result<(), FileError> {
    let (draft, path) = (folder.own_file("backups", "draft"), path_of(folder, now));
    let made = copy_journal(folder, &draft).and_then(|()| fs::rename(&draft, &path));
    if made.is_err() {
        // On a full disk the draft has taken the room that the next kill needs.
        let _ = fs::remove_dir_all(&draft);
    }
    sync_folder(&folder.backups());
    made.map_err(FileError::on("back up to", &path))
}

fn path_of(folder: &DataFolder, made: Time) -> PathBuf {
    folder.backups().join(format!("{}_{}", made.utc().format(STAMP), folder.pc().name()))
}

fn copy_journal(folder: &DataFolder, draft: &Path) -> io::Result<()> {
    if draft.exists() {
        fs::remove_dir_all(draft)?;
    }
    fs::create_dir_all(draft)?;
    let lock = JournalLock::for_reading(folder);
    let Survey(files) = Survey::of(&folder.journal());
    drop(lock);
    for (file, version) in files.map_err(io::Error::other)? {
        // A file that can't be read is reported as damage, and is no reason to leave out the others.
        if let (Ok(original), Ok(version)) = (File::open(&file), version) {
            let mut copy = File::create(draft.join(file.file_name().unwrap_or_default()))?;
            io::copy(&mut original.take(version.length), &mut copy)?;
            sync(&copy)?;
        }
    }
    sync_folder(draft);
    Ok(())
}

/// Removes this PC's oldest backups, except any that holds an action which `is_safe` denies.
/// The one made at `now` is the newest, whatever the clock says.
pub(crate) fn prune(folder: &DataFolder, now: Time, is_safe: impl Fn(&Action) -> bool) -> Result<(), FileError> {
    let newest = path_of(folder, now);
    for backup in all(folder).iter().filter(|backup| backup.is_own && backup.path != newest).rev().skip(KEPT - 1) {
        if backup.holds_only(folder, &is_safe) {
            fs::remove_dir_all(&backup.path).map_err(FileError::on("remove", &backup.path))?;
        }
    }
    Ok(())
}
