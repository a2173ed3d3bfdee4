//! The window's handle on the writer thread. Nothing here waits for the disk.

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, RwLockReadGuard, mpsc};
use std::thread::{self, JoinHandle};

use super::door::SharedBook;
use super::writer::{Request, Writer};
use super::{Clock, Damage, DataFolder, Job, Quick, Receipt, Settings, Tracker};
use crate::ledger::{Book, Command, Refusal, Time};
use crate::report::format;

/// Tells the window, from the writer thread, that there is something to show or play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Signal {
    KillSaved,
    DropSaved,
    /// An undo or a redo.
    Stepped,
    Switched,
    Failed,
    Changed,
    /// The player started lootluck a second time.
    Raise,
}

#[derive(Clone, Debug)]
pub(crate) enum Reply {
    Saved(Receipt),
    Refused(Refusal),
    /// A kill that the combat log may count too. Submitting this command saves it after all.
    HeldBack(Command),
    Restored(Result<String, String>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Status {
    pub saved_at: Option<Time>,
    pub unsaved: Option<Unsaved>,
    pub damage: Vec<Damage>,
}

/// What is queued behind a write that keeps failing.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Unsaved {
    pub kills: u64,
    pub other_actions: u64,
    pub cause: String,
    pub file: Option<PathBuf>,
}

/// `3 kills not saved: disk full`
impl fmt::Display for Unsaved {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [(self.kills, "kill"), (self.other_actions, "change")].into_iter().filter(|(count, _)| *count > 0);
        let parts: Vec<String> = parts.map(|(count, noun)| format::counted(count, noun)).collect();
        write!(formatter, "{} not saved: {}", parts.join(" and "), self.cause)
    }
}

type Listener = dyn Fn(Signal, &Settings) + Send + Sync;

pub(super) struct Shared {
    pub book: SharedBook,
    pub settings: Mutex<Settings>,
    pub status: Mutex<Status>,
    pub replies: Mutex<Vec<Reply>>,
    pub listener: OnceLock<Box<Listener>>,
    folder: DataFolder,
    clock: Clock,
}

/// A panic elsewhere is no reason to stop saving kills.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Owns the writer thread. Dropping it saves what is queued and ends the thread.
pub(crate) struct Service {
    remote: Remote,
    thread: Option<JoinHandle<()>>,
}

impl Service {
    /// Returns at once: the history loads on the writer thread, while the window opens.
    pub(crate) fn start(folder: DataFolder, clock: Clock) -> Self {
        Self::serve(Tracker::unread(folder, clock))
    }

    pub(super) fn serve(mut tracker: Tracker) -> Self {
        let (folder, clock) = (tracker.folder.clone(), tracker.clock.clone());
        let shared = Arc::new(Shared {
            book: tracker.book.clone(),
            settings: Mutex::new(tracker.load_settings()),
            status: Mutex::default(),
            replies: Mutex::default(),
            listener: OnceLock::new(),
            folder,
            clock,
        });
        let (requests, inbox) = mpsc::channel();
        let writer = Writer::new(tracker, Arc::clone(&shared));
        Self { remote: Remote { requests, shared }, thread: Some(thread::spawn(move || writer.run(&inbox))) }
    }

    pub(crate) fn remote(&self) -> &Remote {
        &self.remote
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.remote.send(Request::Stop);
        if let Some(thread) = self.thread.take() {
            // A panic there has been printed already.
            let _ = thread.join();
        }
    }
}

#[derive(Clone)]
pub(crate) struct Remote {
    requests: mpsc::Sender<Request>,
    shared: Arc<Shared>,
}

impl Remote {
    /// Only the first listener counts.
    pub(crate) fn listen(&self, listener: impl Fn(Signal, &Settings) + Send + Sync + 'static) {
        self.shared.listener.get_or_init(|| Box::new(listener));
    }

    /// Hold it for a frame at most, and only once: the writer waits for it to show a saved kill.
    pub(crate) fn book(&self) -> RwLockReadGuard<'_, Book> {
        self.shared.book.read()
    }

    pub(crate) fn folder(&self) -> &DataFolder {
        &self.shared.folder
    }

    pub(crate) fn now(&self) -> Time {
        self.shared.clock.now()
    }

    pub(crate) fn status(&self) -> Status {
        locked(&self.shared.status).clone()
    }

    pub(crate) fn take_replies(&self) -> Vec<Reply> {
        std::mem::take(&mut locked(&self.shared.replies))
    }

    pub(crate) fn settings(&self) -> Settings {
        locked(&self.shared.settings).clone()
    }

    /// Takes over what changed from `before` to `edited`. The writer saves it shortly.
    pub(crate) fn update_settings(&self, before: &Settings, mut edited: Settings) {
        if edited == *before {
            return;
        }
        let mut current = locked(&self.shared.settings);
        // The writer thread sets these two, and may have done so in between.
        edited.dismissed.clone_from(&current.dismissed);
        if edited.active_target == before.active_target {
            edited.active_target = current.active_target;
        }
        *current = edited;
    }

    pub(crate) fn submit(&self, command: Command) {
        self.send(Request::Command(self.now(), command));
    }

    pub(crate) fn submit_job(&self, job: Job) {
        self.send(Request::Job(job));
    }

    /// Stamps the time and returns: safe to call from a key handler on any thread.
    pub(crate) fn press(&self, quick: Quick) {
        self.send(Request::Quick(self.now(), quick));
    }

    pub(crate) fn restore(&self) {
        self.send(Request::Restore);
    }

    pub(crate) fn dismiss_damage(&self) {
        self.send(Request::DismissDamage);
    }

    /// Waits until the writer has read the folder and tried everything sent so far. A backup may still be running.
    pub(crate) fn settle(&self) {
        let (done, wait) = mpsc::channel();
        self.send(Request::Settle(done));
        // The writer answers by dropping its end.
        let _: Result<(), _> = wait.recv();
    }

    /// Like [`settle`](Self::settle), and waits for a running backup too.
    #[cfg(test)]
    pub(crate) fn settle_fully(&self) {
        self.settle();
        self.send(Request::FinishBackup);
        self.settle();
    }

    fn send(&self, request: Request) {
        if self.requests.send(request).is_err() {
            let cause = "the writer has stopped; restart lootluck".to_owned();
            locked(&self.shared.status).unsaved = Some(Unsaved { kills: 0, other_actions: 1, cause, file: None });
        }
    }
}
