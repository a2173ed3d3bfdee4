//! Dated copies of the journal folder.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use chrono::NaiveDateTime;

use super::files::list;
use super::journal::journal_files;
use super::{DataFolder, FileError, Journal};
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
    /// Whatever can be read from it.
    pub(crate) fn actions(&self) -> Vec<Action> {
        Journal::new(self.path.clone()).read_new().actions
    }

    /// Journal files only grow, so one that is shorter than its copy has lost something.
    pub(crate) fn outgrows(&self, folder: &DataFolder) -> bool {
        let length = |file: &Path| file.metadata().map_or(0, |metadata| metadata.len());
        let is_longer =
            |copy: &PathBuf| copy.file_name().is_some_and(|name| length(copy) > length(&folder.journal().join(name)));
        journal_files(&self.path).is_ok_and(|copies| copies.iter().any(is_longer))
    }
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

/// Copies into a draft folder first, so that a backup is whole or absent.
pub(crate) fn make(folder: &DataFolder, now: Time) -> Result<(), FileError> {
    let path = folder.backups().join(format!("{}_{}", now.utc().format(STAMP), folder.pc().name()));
    let make = || {
        let draft = folder.own_file("backups", "draft");
        if draft.exists() {
            fs::remove_dir_all(&draft)?;
        }
        fs::create_dir_all(&draft)?;
        for file in journal_files(&folder.journal())?.iter().filter(|file| file.is_file()) {
            let mut copy = File::create(draft.join(file.file_name().unwrap_or_default()))?;
            io::copy(&mut File::open(file)?, &mut copy)?;
            copy.sync_all()?;
        }
        fs::rename(draft, &path)
    };
    make().map_err(FileError::on("back up to", &path))
}

/// Removes this PC's oldest backups, except any that holds an action which `is_safe` denies.
pub(crate) fn prune(folder: &DataFolder, is_safe: impl Fn(&Action) -> bool) -> Result<(), FileError> {
    for backup in all(folder).iter().filter(|backup| backup.is_own).rev().skip(KEPT) {
        if backup.actions().iter().all(&is_safe) {
            fs::remove_dir_all(&backup.path).map_err(FileError::on("remove", &backup.path))?;
        }
    }
    Ok(())
}
