//! Backups, damage reports and restoring.

use std::collections::HashSet;
use std::path::PathBuf;

use super::{Settings, Tracker};
use crate::ledger::{Action, DAY, Id};
use crate::store::backup::{self, Backup};
use crate::store::{Damage, Fault, FileError, JournalLock, settings};

impl Tracker {
    /// Everything that is wrong, less what the player has dismissed.
    pub(crate) fn damage(&self, settings: &Settings) -> Vec<Damage> {
        let mut damage = self.journal.damage();
        damage.extend(self.mishaps.iter().cloned());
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
        self.back_up_unless_within(DAY, settings);
    }

    pub(super) fn back_up_unless_within(&mut self, interval: i64, settings: &Settings) {
        let now = self.now();
        if !backup::is_due(&self.folder, now, interval) {
            return;
        }
        let is_sound = self.damage(settings).is_empty();
        let back_up = || {
            let lock = JournalLock::for_writing(&self.folder)?;
            // Another program may have made it while this one waited.
            if !backup::is_due(&self.folder, now, interval) {
                return Ok(());
            }
            backup::make(&self.folder, now)?;
            drop(lock);
            if is_sound {
                backup::prune(&self.folder, |action| self.book().history().contains(action.id))
            } else {
                Ok(())
            }
        };
        let outcome = back_up();
        self.note_failure(self.folder.backups(), outcome);
    }

    /// Reports a failed write of `path` until one succeeds.
    pub(super) fn note_failure(&mut self, path: PathBuf, outcome: Result<(), FileError>) {
        self.mishaps.retain(|mishap| mishap.file != path || !matches!(mishap.fault, Fault::NotWritten(_)));
        if let Err(error) = outcome {
            self.mishaps.push(Damage::in_file(path, Fault::NotWritten(error.cause())));
        }
    }

    /// A journal cut at the end of a line looks sound, so its size is held against the backups'.
    pub(super) fn check_for_loss(&mut self) {
        let has_damage = !self.journal.damage().is_empty();
        let backups = self.backups();
        let suspect = backups.iter().rfind(|backup| backup.outgrows(&self.folder));
        let suspects: Vec<Backup> = suspect.or(backups.last().filter(|_| has_damage)).into_iter().cloned().collect();
        self.note_missing(&suspects);
    }

    /// Reads every backup, and reports as damage what they have and the journal lacks.
    pub(crate) fn compare_with_backups(&mut self) -> usize {
        self.note_missing(&self.backups())
    }

    fn note_missing(&mut self, backups: &[Backup]) -> usize {
        let missing = self.missing_from(backups).len();
        self.mishaps.retain(|mishap| !matches!(mishap.fault, Fault::Missing(_)));
        if missing > 0 {
            self.mishaps.push(Damage::in_file(self.folder.backups(), Fault::Missing(missing)));
        }
        missing
    }

    /// Appends the actions that only the backups have, and says how many. Removes nothing, so
    /// kills logged since the backup stay.
    pub(crate) fn restore(&mut self) -> Result<usize, FileError> {
        let _lock = JournalLock::for_writing(&self.folder)?;
        self.catch_up();
        let missing = self.missing_from(&self.backups());
        if !missing.is_empty() {
            self.journal.append(&self.folder, &missing.iter().collect::<Vec<_>>())?;
            self.catch_up();
        }
        self.note_missing(&[]);
        Ok(missing.len())
    }

    fn missing_from(&self, backups: &[Backup]) -> Vec<Action> {
        let book = self.book();
        let mut found: HashSet<Id> = HashSet::new();
        let actions = backups.iter().flat_map(Backup::actions);
        actions.filter(|action| !book.history().contains(action.id) && found.insert(action.id)).collect()
    }
}
