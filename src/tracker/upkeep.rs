//! Backups, damage reports and restoring.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::{Settings, Tracker};
use crate::ledger::{Action, DAY, Id};
use crate::store::backup::{self, Backup};
use crate::store::{BackupLock, Damage, Fault, FileError, JournalLock, settings};

impl Tracker {
    /// Everything that is wrong, less what the player has dismissed.
    pub(crate) fn damage(&self, settings: &Settings) -> Vec<Damage> {
        let mut damage = self.journal.damage();
        damage.extend(self.mishaps.iter().cloned());
        let missing = self.missing.first().map(|one| Fault::Missing { actions: self.missing.len(), one: *one });
        damage.extend(missing.map(|fault| Damage::in_file(self.folder.backups(), fault)));
        damage.retain(|damage| damage.dismissal_key().is_none_or(|key| !settings.dismissed.contains(&key)));
        damage
    }

    /// Stops reporting the present damage. The damaged lines stay in their files.
    pub(crate) fn dismiss_damage(&mut self, settings: &mut Settings) {
        let keys: Vec<String> = self.damage(settings).iter().filter_map(Damage::dismissal_key).collect();
        settings.dismissed.extend(keys);
        self.mishaps.clear();
    }

    /// The defaults if the file is broken, which is then reported as damage.
    pub(crate) fn load_settings(&mut self) -> Settings {
        settings::load(&self.folder).unwrap_or_else(|damage| {
            self.mishaps.push(damage);
            Settings::default()
        })
    }

    pub(crate) fn save_settings(&self, settings: &Settings) -> Result<(), FileError> {
        settings::save(&self.folder, settings)
    }

    pub(crate) fn backups(&self) -> Vec<Backup> {
        backup::all(&self.folder)
    }

    /// Makes the day's backup. A failure is reported as damage, since the kill itself is safe.
    pub(crate) fn back_up_daily(&mut self, settings: &Settings) {
        if let Some(back_up) = self.backup_if_due(DAY, settings) {
            self.note_failure(self.folder.backups(), back_up());
        }
    }

    /// The work of a backup, for any thread to do, unless one was made within `interval`.
    pub(super) fn backup_if_due(
        &self,
        interval: i64,
        settings: &Settings,
    ) -> Option<impl FnOnce() -> Result<(), FileError> + Send + use<>> {
        let (folder, book, now) = (self.folder.clone(), self.book.clone(), self.now());
        let is_sound = self.damage(settings).iter().all(|damage| matches!(damage.fault, Fault::NotWritten(_)));
        backup::is_due(&folder, now, interval).then_some(move || {
            // Another program may be making it, or may just have done so.
            let Some(_lock) = BackupLock::take(&folder).filter(|_| backup::is_due(&folder, now, interval)) else {
                return Ok(());
            };
            backup::make(&folder, now)?;
            if is_sound {
                backup::prune(&folder, now, |action| book.read().history().contains(action.id))
            } else {
                Ok(())
            }
        })
    }

    /// Reports a failed write of `path` until one succeeds.
    pub(super) fn note_failure(&mut self, path: PathBuf, outcome: Result<(), FileError>) {
        self.mishaps.retain(|mishap| mishap.file != path || !matches!(mishap.fault, Fault::NotWritten(_)));
        if let Err(error) = outcome {
            self.mishaps.push(Damage::in_file(path, Fault::NotWritten(error.cause())));
        }
    }

    /// A journal cut at the end of a line looks sound, so it is held against the backups.
    pub(super) fn check_for_loss(&mut self) {
        let suspect = self.backups().into_iter().rfind(|backup| backup.differs_from(&self.folder));
        self.note_missing(suspect.as_slice());
    }

    /// Reads every backup, and reports as damage what they have and the journal lacks.
    pub(crate) fn compare_with_backups(&mut self) -> usize {
        self.note_missing(&self.backups());
        self.missing.len()
    }

    fn note_missing(&mut self, backups: &[Backup]) {
        self.missing = self.missing_from(backups).iter().map(|action| action.id).collect();
        if !self.missing.is_empty() {
            // The backup may be newer than the last read.
            self.refresh();
        }
    }

    /// Appends the actions that only the backups have, and says how many. Removes nothing, so
    /// kills logged since the backup stay.
    pub(crate) fn restore(&mut self) -> Result<usize, FileError> {
        let mut missing = self.missing_from(&self.backups());
        let lock = JournalLock::for_writing(&self.folder)?;
        self.catch_up();
        missing.retain(|action| !self.book().history().contains(action.id));
        if !missing.is_empty() {
            self.journal.append(&self.folder, &missing.iter().collect::<Vec<_>>())?;
        }
        drop(lock);
        let restored = missing.len();
        self.book.add(missing);
        self.missing.clear();
        Ok(restored)
    }

    fn missing_from(&self, backups: &[Backup]) -> Vec<Action> {
        let book = self.book();
        let mut found: BTreeSet<Id> = BTreeSet::new();
        let mut missing = Vec::new();
        for backup in backups {
            backup.read(&mut |action| {
                if !book.history().contains(action.id) && found.insert(action.id) {
                    missing.push(action);
                }
            });
        }
        missing
    }
}
