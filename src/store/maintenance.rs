//! Looking after the data folder: damage reports, settings, backups and restoring from them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::backup::{self, Backup};
use super::cache::{self, Cached, Seal};
use super::copies::{Kind, Lost};
use super::files::list;
use super::folder::pc_name;
use super::settings::Settings;
use super::{Damage, Fault, FileError, JournalListing, Lock, Store, changed, loot_tables, pictures, settings};
use crate::ledger::Ledger;
use crate::text::format;
use crate::time::Time;

const FILES: [Kind; 2] = [loot_tables::FILES, pictures::FILES];

#[derive(Debug)]
pub(crate) struct Restored {
    /// Counts tables and pictures too.
    pub transactions: usize,
    pub message: String,
    /// The dismissal keys of the bad lines whose originals are now restored.
    pub mended: Vec<String>,
}

impl Store {
    /// Reads the whole history, and changes nothing in the folder. What can't be read shows up as damage.
    pub(crate) fn load(&mut self) {
        self.refresh();
        self.check_for_loss(&self.backups_that_differ(|_| 0));
        self.check_files(false);
    }

    /// Like [`load`](Self::load), but starts from the cache's short history if that still holds.
    pub(crate) fn load_quickly(&mut self) {
        let Some(Cached { cursors, history, seal }) = cache::load(&self.folder) else { return self.load() };
        let checked: BTreeMap<PathBuf, u64> =
            cursors.iter().map(|(file, cursor)| (file.clone(), cursor.offset)).collect();
        (self.journal.cursors, self.seal) = (cursors, seal);
        self.ledger.replace(Ledger::from_short(self.folder.pc().clone(), history));
        self.refresh();
        self.check_files(false);
        if !self.backups_that_differ(|file| checked.get(file).copied().unwrap_or(0)).is_empty() {
            self.load_whole();
        }
    }

    /// Never while there is damage to tell of, since a start from the cache would not find it again.
    pub(crate) fn update_cache(&mut self, settings: &Settings, now: Time) {
        let ledger = self.ledger.read();
        let is_due = self.lines_not_cached
            >= if self.seal == Seal::default() { cache::LEAST_LINES } else { cache::MOST_LINES_BEHIND };
        if is_due && self.is_undamaged(settings) && self.has_only_what_is_on_disk() {
            self.lines_not_cached = 0;
            match ledger.shortened(now).map(|short| cache::save(&self.folder, &self.journal.cursors, short, &self.seal))
            {
                Some(Ok(seal)) => self.seal = seal,
                Some(Err(error)) => log::warn!("the cache can't be written: {error}"),
                None => log::warn!("the history has no short form"),
            }
        }
        if self.seal != self.saved_seal && self.seal != Seal::default() {
            // Without it the next start only takes a little longer.
            let _ = self.seal.save(&self.folder);
            self.saved_seal = self.seal.clone();
        }
    }

    fn is_undamaged(&self, settings: &Settings) -> bool {
        self.damage(settings).iter().all(|damage| {
            matches!(damage.fault, Fault::NotWritten(_) | Fault::MissingFiles { .. } | Fault::DamagedFile)
        })
    }

    /// Reads every backup, and counts the lines and the files that are missing or have changed.
    pub(crate) fn compare_with_backups(&mut self, settings: &Settings) -> usize {
        self.load_whole();

        self.check_for_loss(&self.backups());
        self.check_files(true)
            + self.loss.lines.len()
            + self.loss.changes.iter().filter(|change| !settings.has_dismissed(&change.damage)).count()
    }

    /// Reports the tables and pictures that only the backups have whole, and counts them.
    fn check_files(&mut self, is_thorough: bool) -> usize {
        self.errors.retain(|error| !matches!(error.fault, Fault::MissingFiles { .. } | Fault::DamagedFile));
        let check = |kind: &Kind| {
            let lost = kind.lost(&self.folder, is_thorough);
            self.errors.extend(kind.damage(&self.folder, &lost));
            lost.len()
        };
        FILES.iter().map(check).sum()
    }

    /// Gives how many, and a sentence for each kind.
    fn restore_files(&mut self) -> Result<(usize, Vec<String>), FileError> {
        let (mut count, mut sentences) = (0, Vec::new());
        for kind in &FILES {
            let lost = kind.lost(&self.folder, true);
            lost.iter().try_for_each(Lost::restore)?;
            count += lost.len();
            sentences.extend(
                (!lost.is_empty()).then(|| format!("Restored {}.", format::counted(lost.len() as u64, kind.noun))),
            );
        }
        self.check_files(false);
        Ok((count, sentences))
    }

    fn check_for_loss(&mut self, backups: &[Backup]) {
        self.find_loss(backups);
        if self.loss.fault.is_some() {
            // The backup may be newer than the last read.
            self.refresh();
        }
    }

    /// Appends the lines that only the backups have, so later kills stay. Puts back the originals of changed
    /// lines, except those that the player has kept by dismissing their warning.
    pub(crate) fn restore(&mut self, settings: &Settings) -> Result<Restored, FileError> {
        self.load_whole();
        self.check_readable()?;
        let backups = self.backups();
        self.check_for_loss(&backups);
        let (lock, mut damage) = (self.lock_and_read()?, Vec::new());
        self.loss.changes.retain(|change| !settings.has_dismissed(&change.damage));
        let (transactions, message) =
            (self.loss.lines.len() + self.loss.changes.len(), self.loss.restored_message(&self.ledger()));
        if !self.loss.lines.is_empty() {
            self.journal.append(&self.folder, &Vec::from_iter(&self.loss.lines))?;
            self.ledger.add(std::mem::take(&mut self.loss.lines));
            self.loss.fault = None;
            damage = self.journal.damage();
        }
        damage.retain(|damage| {
            !matches!(damage.fault, Fault::Changed(_)) && backups.iter().any(|backup| backup.has_original_of(damage))
        });
        if !self.loss.changes.is_empty() {
            changed::put_back(
                &self.folder,
                &Vec::from_iter(backups.into_iter().map(|backup| backup.path)),
                &self.loss.changes,
            )?;
            self.read_afresh(&self.journal.listing());
        }
        drop(lock);
        let (files, sentences) = self.restore_files()?;
        let message =
            Vec::from_iter((transactions > 0 || files == 0).then_some(message).into_iter().chain(sentences)).join(" ");
        Ok(Restored {
            transactions: transactions + files,
            message,
            mended: damage.iter().filter_map(Damage::dismissal_key).collect(),
        })
    }

    /// Everything that is wrong, less what the player has dismissed. Lost kills come first.
    pub(crate) fn damage(&self, settings: &Settings) -> Vec<Damage> {
        let loss = self.loss.fault.clone().map(|fault| Damage::in_file(self.folder.backups(), fault));
        let mut damage: Vec<Damage> =
            loss.into_iter().chain(self.journal.damage()).chain(self.errors.clone()).collect();
        for change in &self.loss.changes {
            damage.extend((!damage.contains(&change.damage)).then(|| change.damage.clone()));
        }
        damage.retain(|damage| !settings.has_dismissed(damage));
        damage
    }

    /// Stops reporting the present damage. The damaged lines stay in their files.
    pub(crate) fn dismiss_damage(&mut self, settings: &mut Settings) {
        let keys = self.damage(settings).into_iter().filter_map(|damage| damage.dismissal_key());
        settings.dismissed = Vec::from_iter(BTreeSet::from_iter(keys.chain(settings.dismissed.clone())));
        self.errors.retain(|error| matches!(error.fault, Fault::UnreadSettings(_)));
    }

    /// The defaults if the file is broken or can't be read, which is then reported as damage.
    pub(crate) fn load_settings(&mut self) -> Settings {
        settings::load(&self.folder).unwrap_or_else(|damage| {
            let are_unread: bool = matches!(damage.fault, Fault::UnreadSettings(_));
            self.errors.push(damage);
            Settings { are_unread, ..Settings::default() }
        })
    }

    /// For settings that could not be read. A file that has gone is waited for: a sync tool may be replacing it.
    pub(crate) fn retry_settings(&mut self) -> Option<Settings> {
        if !self.folder.settings().is_file() {
            return None;
        }
        self.errors.retain(|error| !matches!(error.fault, Fault::UnreadSettings(_)));
        Some(self.load_settings()).filter(|settings| !settings.are_unread)
    }

    /// The settings on disk, if their file has been written since `seen`, which this brings up to date.
    pub(crate) fn changed_settings(&self, seen: &mut Option<SystemTime>) -> Option<Settings> {
        let written = self.folder.settings().metadata().and_then(|file| file.modified()).ok()?;
        if *seen == Some(written) {
            return None;
        }
        let stored = settings::load(&self.folder);
        if !matches!(stored, Err(Damage { fault: Fault::UnreadSettings(_), .. })) {
            *seen = Some(written);
        }
        stored.ok()
    }

    /// Fails if the file could not be read at the start, since the defaults would then replace it.
    pub(crate) fn save_settings(&self, settings: &Settings) -> Result<(), FileError> {
        for error in &self.errors {
            if let Fault::UnreadSettings(cause) = &error.fault {
                return Err(settings::unread(&self.folder, cause));
            }
        }
        settings::save(&self.folder, settings)
    }

    /// The names in the journal's folder that no PC would give its file: those that count, and those that don't.
    pub(crate) fn other_files(&self) -> (Vec<String>, Vec<String>) {
        let (mut copies, mut ignored): (Vec<String>, Vec<String>) = (Vec::new(), Vec::new());
        for file in list(&self.folder.journal()).unwrap_or_default() {
            let name: String = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if name.starts_with('.') || name.strip_suffix(".jsonl").is_some_and(|stem| pc_name(stem) == stem) {
                continue;
            }
            if JournalListing::is_journal(&file) { copies.push(name) } else { ignored.push(name) }
        }
        (copies, ignored)
    }

    /// Brings the backup and the cache up to date. A failure is reported as damage, since the kill itself is safe.
    pub(crate) fn back_up(&mut self, settings: &Settings, now: Time) {
        let outcome = self.backup_work(settings, now)();
        self.note_failure(self.folder.backups(), outcome);
        self.update_cache(settings, now);
    }

    /// The backup as a job, which can run on another thread.
    pub(crate) fn backup_work(
        &mut self,
        settings: &Settings,
        now: Time,
    ) -> impl FnOnce() -> Result<(), FileError> + Send + use<> {
        let (folder, ledger) = (self.folder.clone(), self.ledger.clone());
        // It reads the backups, so once is enough.
        let may_prune =
            self.is_undamaged(settings) && self.ledger().is_whole() && !std::mem::replace(&mut self.has_pruned, true);
        move || {
            let _lock = Lock::for_backup(&folder);
            let current = backup::update(&folder, now)?;
            FILES.iter().try_for_each(|kind| kind.back_up(&folder))?;
            if may_prune { backup::prune(&folder, &current, |id| ledger.read().history().contains(id)) } else { Ok(()) }
        }
    }

    /// Reports as damage a journal or a backup folder that can't be written. Leaves both as they are.
    pub(crate) fn try_writing(&mut self) {
        if self.folder.root().exists() && self.check_readable().is_ok() {
            let (own, folder) = (self.folder.own_journal(), &self.folder);
            let journal = Lock::for_writing(folder).and_then(|_lock| match own.exists() {
                true => File::options().append(true).open(&own).map(drop).map_err(FileError::on("write", &own)),
                false => try_new_file(&folder.journal()),
            });
            for error in [journal, try_new_file(&folder.backups())].into_iter().filter_map(Result::err) {
                self.note_failure(error.path().to_owned(), Err(error));
            }
        }
    }
}

fn try_new_file(folder: &Path) -> Result<(), FileError> {
    folder.exists().then(|| tempfile::tempfile_in(folder)).transpose().map(drop).map_err(FileError::on("write", folder))
}
