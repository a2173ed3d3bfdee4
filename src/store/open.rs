//! An open data folder. Every write goes: lock, read what is new, decide, append, sync, and only then show.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use super::backup::{self, Backup};
use super::cache::Seal;
use super::changed::drop_renamed;
use super::journal::Version;
use super::loss::Loss;
use super::{Damage, DataFolder, Fault, FileError, Journal, JournalListing, Lock};
use crate::journal::{Id, Refusal, Transaction};
use crate::ledger::{Freshness, Ledger};

/// The ledger, for any thread to read.
#[derive(Clone)]
pub(crate) struct SharedLedger(Arc<RwLock<Ledger>>);

impl SharedLedger {
    pub(crate) fn read(&self) -> RwLockReadGuard<'_, Ledger> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn replace(&self, ledger: Ledger) {
        let old = self.0.write().unwrap_or_else(PoisonError::into_inner).replace(ledger);
        drop(old);
    }

    pub(super) fn add(&self, transactions: Vec<Transaction>) {
        let write = || self.0.write().unwrap_or_else(PoisonError::into_inner);
        if !transactions.is_empty() && write().absorb(transactions) == Freshness::NeedsReplay {
            let derived = self.read().replay();
            write().install(derived);
        }
    }
}

pub(crate) struct Store {
    pub(super) folder: DataFolder,
    pub journal: Journal,
    pub(super) ledger: SharedLedger,
    /// Failures that reading the journal would not show.
    pub(super) errors: Vec<Damage>,
    /// Actions in memory whose lines have gone from the disk.
    vanished: HashSet<Id>,
    pub(super) loss: Loss,
    pub(super) seal: Seal,
    pub(super) saved_seal: Seal,
    /// How many of the history's lines the cache on disk is not known to have.
    pub(super) lines_not_cached: usize,
    pub(super) has_pruned: bool,
}

impl Store {
    /// Reads nothing yet.
    pub(crate) fn new(folder: DataFolder) -> Self {
        Self {
            journal: Journal::new(folder.journal()),
            ledger: SharedLedger(Arc::new(RwLock::new(Ledger::new(folder.pc().clone())))),
            errors: Vec::new(),
            vanished: HashSet::new(),
            loss: Loss::default(),
            seal: Seal::default(),
            saved_seal: Seal::default(),
            lines_not_cached: 0,
            has_pruned: false,
            folder,
        }
    }

    pub(crate) fn ledger(&self) -> RwLockReadGuard<'_, Ledger> {
        self.ledger.read()
    }

    pub(crate) fn folder(&self) -> &DataFolder {
        &self.folder
    }

    pub(crate) fn shared_ledger(&self) -> SharedLedger {
        self.ledger.clone()
    }

    /// Fails if this PC's own history can't be read, since the ledger's counts are then wrong.
    pub(crate) fn check_readable(&self) -> Result<(), FileError> {
        let needed = [self.folder.journal(), self.folder.own_journal()];
        let failure = self.journal.unreadable().find(|(path, _)| needed.contains(path));
        failure.map_or(Ok(()), |(path, cause)| Err(FileError::on("read", path)(io::Error::other(cause.as_str()))))
    }

    /// `decide` runs under the journal's lock, on the ledger as it then is. It gives `None` if it needs the
    /// whole history, and runs again once that is loaded.
    pub(crate) fn append<T, E: From<FileError> + From<Refusal>>(
        &mut self,
        mut decide: impl FnMut(&Ledger) -> Result<Option<(Transaction, T)>, E>,
    ) -> Result<T, E> {
        let (lock, transaction, result) = loop {
            let lock = self.lock_and_read()?;
            if let Some((transaction, result)) = decide(&self.ledger())? {
                break (lock, transaction, result);
            }
            drop(lock);
            self.load_whole();
        };
        // A line that would be read as damaged must never be acknowledged.
        transaction.check()?;
        let own = self.folder.own_journal();
        let before = (self.seal != Seal::default()).then(|| Version::of(&own).ok()).flatten();
        self.journal.append(&self.folder, &[&transaction])?;
        self.seal.follow_append(&own, before);
        drop(lock);
        self.lines_not_cached += 1;
        self.ledger.add(vec![transaction]);
        Ok(result)
    }

    /// Puts the whole history in the place of a short one.
    pub(crate) fn load_whole(&mut self) {
        if !self.ledger().is_whole() {
            self.read_afresh(&JournalListing::between_writes(&self.folder));
        }
    }

    /// Takes in what other programs and PCs have written.
    pub(crate) fn refresh(&mut self) {
        if self.journal.has_changed() {
            self.read(&JournalListing::between_writes(&self.folder));
        }
        if !self.vanished.is_empty() && self.journal.unreadable().next().is_none() {
            let outcome = self.write_back();
            self.note_failure(self.folder.journal(), outcome);
        }
    }

    /// The start of every write. Fails unless the ledger then has this PC's whole history.
    pub(super) fn lock_and_read(&mut self) -> Result<Lock, FileError> {
        let lock = Lock::for_writing(&self.folder)?;
        self.read(&self.journal.listing());
        self.check_readable().map(|()| lock)
    }

    fn read(&mut self, listing: &JournalListing) {
        let changed = self.changed_ids();
        let ledger = self.ledger.read();
        let mut new = Vec::new();
        let is_rewritten = self.journal.read(listing, &mut |transaction| {
            if ledger.history().contains(transaction.id) {
                self.vanished.remove(&transaction.id);
            } else {
                new.push(transaction);
            }
        });
        let can_go_on = !is_rewritten && ledger.can_take(&new);
        drop(ledger);
        if !can_go_on {
            drop(new);
            self.read_afresh_without(listing, &changed);
        } else if !new.is_empty() {
            self.lines_not_cached += new.len();
            self.ledger.add(new);
            self.loss.catch_up(&self.ledger.read());
        }
    }

    /// The lines that count only until a restore puts their originals back.
    fn changed_ids(&self) -> Vec<Id> {
        let damage =
            self.journal.damage().into_iter().chain(self.loss.changes.iter().map(|change| change.damage.clone()));
        damage.filter_map(|damage| if let Fault::Changed(id) = damage.fault { Some(id) } else { None }).collect()
    }

    pub(super) fn read_afresh(&mut self, listing: &JournalListing) {
        self.read_afresh_without(listing, &self.changed_ids());
    }

    /// Reads every file from its start. Lines that only memory has stay, to be written back, unless they were `changed`.
    fn read_afresh_without(&mut self, listing: &JournalListing, changed: &[Id]) {
        let mut lines: Vec<Transaction> = Vec::new();
        self.journal.cursors.clear();
        self.journal.read(listing, &mut |transaction| lines.push(transaction));
        let (mut whole, old) = (Ledger::with_lines(self.folder.pc().clone(), lines), self.ledger.read());
        let is_lost = |line: &&Transaction| !whole.history().contains(line.id) && !changed.contains(&line.id);
        let mut lost: Vec<Transaction> = old.history().lines().iter().filter(is_lost).cloned().collect();
        drop(old);
        drop_renamed(&mut lost, whole.history().lines());
        self.vanished = lost.iter().map(|line| line.id).collect();
        if !lost.is_empty() && whole.absorb(lost) == Freshness::NeedsReplay {
            whole.install(whole.replay());
        }
        (self.lines_not_cached, self.seal) = (whole.history().lines().len(), Seal::default());
        self.ledger.replace(whole);
        // Only a backup can tell of a changed line with no checksum, or of lost lines that a short history lacks.
        self.find_loss(&self.backups_that_differ(|_| 0));
        self.loss.catch_up(&self.ledger.read());
    }

    pub(crate) fn backups(&self) -> Vec<Backup> {
        backup::all(&self.folder)
    }

    /// Reading every backup would be slow. One that matches the journal, or a newer one, adds nothing.
    pub(super) fn backups_that_differ(&self, checked: impl Fn(&Path) -> u64) -> Vec<Backup> {
        let mut to_read: Vec<Backup> = Vec::new();
        for backup in self.backups().into_iter().rev() {
            if backup.differs_from(&self.folder.journal(), &checked)
                && to_read.iter().all(|newer| backup.differs_from(&newer.path, |_| 0))
            {
                to_read.insert(0, backup);
            }
        }
        to_read
    }

    pub(super) fn find_loss(&mut self, backups: &[Backup]) {
        // Lines that can't be read are not known to be lost.
        if self.check_readable().is_ok() {
            let loss = Loss::find(&self.folder, &self.ledger.read(), backups, &self.changed_ids());
            self.loss = loss;
        }
    }

    pub(super) fn has_only_what_is_on_disk(&self) -> bool {
        self.vanished.is_empty()
    }

    /// A sync tool can put an older file in place of a newer one. Memory then has the only copy.
    fn write_back(&mut self) -> Result<(), FileError> {
        let _lock = self.lock_and_read()?;
        let ledger = self.ledger.read();
        let lost: Vec<&Transaction> =
            ledger.history().lines().iter().filter(|line| self.vanished.contains(&line.id)).collect();
        if !lost.is_empty() {
            self.journal.append(&self.folder, &lost)?;
            self.errors.push(Damage::in_file(self.folder.journal(), Fault::WrittenBack(lost.len())));
        }
        self.vanished.clear();
        Ok(())
    }

    /// Reports a failed write of `path` until one succeeds.
    pub(crate) fn note_failure(&mut self, path: PathBuf, outcome: Result<(), FileError>) {
        self.errors.retain(|error| error.file != path || !matches!(error.fault, Fault::NotWritten(_)));
        if let Err(error) = outcome {
            self.errors.push(Damage::in_file(path, Fault::NotWritten(error.cause())));
        }
    }
}
