//! Every write goes through here: lock, catch up, decide, append, sync, and only then show.

use std::collections::HashSet;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use super::Clock;
use super::loss::Loss;
use crate::ledger::{Action, Book, Command, Decision, Freshness, Id, Outcome, Refusal, Time};
use crate::store::{Damage, DataFolder, Fault, FileError, Journal, JournalLock, Progress, Survey};

#[derive(Debug, thiserror::Error)]
pub(crate) enum TrackerError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    NotSaved(#[from] FileError),
}

/// Proof that an action is on disk.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Receipt {
    pub action: Id,
    pub outcome: Outcome,
}

type Decide = dyn Fn(&Book, Time) -> Result<Decision, Refusal> + Send;

/// Something to save. It can be tried again after a failed write, and still counts once.
pub(crate) struct Job {
    decide: Box<Decide>,
    /// When the player asked, which may be long before the disk agrees.
    asked: Time,
    decided: Option<(Action, Outcome)>,
}

impl Job {
    /// `decide` runs under the lock, on the book as it then is.
    pub(crate) fn new(asked: Time, decide: impl Fn(&Book, Time) -> Result<Decision, Refusal> + Send + 'static) -> Self {
        Self { decide: Box::new(decide), asked, decided: None }
    }

    pub(crate) fn command(asked: Time, command: Command) -> Self {
        Self::new(asked, move |book, now| book.decide(&command, now))
    }
}

/// The book, for any thread to read.
#[derive(Clone)]
pub(super) struct SharedBook(Arc<RwLock<Book>>);

impl SharedBook {
    pub(super) fn read(&self) -> RwLockReadGuard<'_, Book> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn add(&self, actions: Vec<Action>) {
        let write = || self.0.write().unwrap_or_else(PoisonError::into_inner);
        if !actions.is_empty() && write().absorb(actions) == Freshness::NeedsReplay {
            let derived = self.read().replay();
            write().install(derived);
        }
    }
}

pub(crate) struct Tracker {
    pub(super) folder: DataFolder,
    pub(super) clock: Clock,
    pub(super) journal: Journal,
    pub(super) book: SharedBook,
    /// Troubles that reading the journal would not show.
    pub(super) mishaps: Vec<Damage>,
    /// Actions in memory whose lines have gone from the disk.
    vanished: HashSet<Id>,
    pub(super) loss: Loss,
}

impl Tracker {
    /// Reads the folder and changes nothing in it. What can't be read shows up as damage.
    pub(crate) fn open(folder: DataFolder, clock: Clock) -> Self {
        let mut tracker = Self::unread(folder, clock);
        tracker.load();
        tracker
    }

    pub(super) fn unread(folder: DataFolder, clock: Clock) -> Self {
        Self {
            journal: Journal::new(folder.journal()),
            book: SharedBook(Arc::new(RwLock::new(Book::new(folder.pc().clone())))),
            mishaps: Vec::new(),
            vanished: HashSet::new(),
            loss: Loss::default(),
            folder,
            clock,
        }
    }

    pub(super) fn load(&mut self) {
        self.refresh();
        self.check_for_loss();
    }

    pub(crate) fn book(&self) -> RwLockReadGuard<'_, Book> {
        self.book.read()
    }

    pub(crate) fn folder(&self) -> &DataFolder {
        &self.folder
    }

    pub(crate) fn now(&self) -> Time {
        self.clock.now()
    }

    /// Fails if this PC's own history can't be read, so that what the book holds is not the truth.
    pub(crate) fn check_readable(&self) -> Result<(), FileError> {
        self.journal.check_readable(&self.folder)
    }

    pub(crate) fn execute(&mut self, command: Command) -> Result<Receipt, TrackerError> {
        self.run(&mut Job::command(self.now(), command))
    }

    pub(crate) fn run(&mut self, job: &mut Job) -> Result<Receipt, TrackerError> {
        let lock = JournalLock::for_writing(&self.folder)?;
        self.catch_up();
        self.check_readable()?;
        let (action, outcome) = match job.decided.take() {
            Some(decided) => decided,
            None => {
                let book = self.book();
                let decision = (job.decide)(&book, job.asked)?;
                let action = book.next_action(decision.events, job.asked);
                // A line that would be read as damaged must never be acknowledged.
                action.check()?;
                (action, decision.outcome)
            }
        };
        if let Err(error) = self.journal.append(&self.folder, &[&action]) {
            job.decided = Some((action, outcome));
            return Err(error.into());
        }
        drop(lock);
        let receipt = Receipt { action: action.id, outcome };
        self.book.add(vec![action]);
        Ok(receipt)
    }

    /// Takes in what other programs and PCs have written.
    pub(crate) fn refresh(&mut self) {
        if self.journal.has_changed() {
            self.read(&Survey::between_writes(&self.folder));
        }
        if !self.vanished.is_empty() && self.journal.is_all_readable() {
            let outcome = self.write_back();
            self.note_failure(self.folder.journal(), outcome);
        }
    }

    /// The caller holds the lock.
    pub(super) fn catch_up(&mut self) {
        self.read(&self.journal.survey());
    }

    fn read(&mut self, survey: &Survey) {
        let book = self.book.read();
        let mut new = Vec::new();
        while self.journal.read(survey, &mut |action| {
            if !book.history().contains(action.id) {
                new.push(action);
            } else {
                self.vanished.remove(&action.id);
            }
        }) == Progress::Rewritten
        {
            self.vanished = book.history().lines().iter().map(|action| action.id).collect();
        }
        drop(book);
        self.vanished.shrink_to_fit();
        if !new.is_empty() {
            self.book.add(new);
            self.loss.catch_up(&self.book.read());
        }
    }

    /// A sync tool can put an older file in place of a newer one. Memory then has the only copy.
    fn write_back(&mut self) -> Result<(), FileError> {
        let _lock = JournalLock::for_writing(&self.folder)?;
        self.catch_up();
        let book = self.book.read();
        let lost: Vec<&Action> =
            book.history().lines().iter().filter(|line| self.vanished.contains(&line.id)).collect();
        if !lost.is_empty() {
            self.journal.append(&self.folder, &lost)?;
            self.mishaps.push(Damage::in_file(self.folder.journal(), Fault::WrittenBack(lost.len())));
        }
        self.vanished.clear();
        Ok(())
    }
}
