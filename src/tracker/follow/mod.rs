//! Counts kills from the combat log as the game writes it, while the settings say so.

mod tail;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{fs, io};

use self::tail::{Bookmarks, Tail};
use super::service::locked;
use super::{Job, Remote, Settings, wanted_npcs};
use crate::import::{LogKill, new_log_kills};
use crate::ledger::{Book, Command, Decision, Event, Id, Ledger, Outcome, Refusal, Target, Time};
use crate::report::format;
use crate::store::save_json;

const POLL: Duration = Duration::from_millis(500);

/// What the follower has seen since it started.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Following {
    /// The log written last, and when.
    pub log: Option<(Time, String)>,
    pub counted: u64,
    /// Kills that fell inside a session logged by hand.
    pub left_out: u64,
    pub trouble: Option<String>,
}

impl Settings {
    /// Whether the combat log is counting this target's kills.
    pub(crate) fn follows(&self, target: &Target) -> bool {
        self.followed_logs.is_some() && is_followable(target)
    }

    /// A +1 on a followed target needs the player's word. Gives the same kill with its time, which
    /// needs none.
    pub(crate) fn hold_back(&self, ledger: &Ledger, command: &Command, asked: Time) -> Option<Command> {
        let Command::Kill { target, count, at: None, who, force: false } = *command else { return None };
        let timed = Command::Kill { target, count, at: Some(asked), who, force: false };
        self.follows(ledger.target(target).ok()?).then_some(timed)
    }
}

fn is_followable(target: &Target) -> bool {
    !target.spec.npcs.is_empty() && !target.spec.archived
}

/// Owns the following thread. Drop it before the service, which saves its last kills.
pub(crate) struct Follower {
    status: Arc<Mutex<Following>>,
    running: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

impl Follower {
    /// `on_change` is called, from the thread, when the status has changed.
    pub(crate) fn start(remote: Remote, on_change: impl Fn() + Send + 'static) -> Self {
        let status = Arc::new(Mutex::new(Following::default()));
        let shown = Arc::clone(&status);
        let (stop, stopped) = mpsc::channel();
        let thread = thread::spawn(move || {
            let mut watch = Watch::new(remote);
            loop {
                let pause = if watch.poll() { Duration::ZERO } else { POLL };
                if std::mem::replace(&mut *locked(&shown), watch.status.clone()) != watch.status {
                    on_change();
                }
                if stopped.recv_timeout(pause) != Err(RecvTimeoutError::Timeout) {
                    return watch.save_bookmarks();
                }
            }
        });
        Self { status, running: Some((stop, thread)) }
    }

    pub(crate) fn status(&self) -> Following {
        locked(&self.status).clone()
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            // A panic there has been printed already.
            let _ = thread.join();
        }
    }
}

struct Watch {
    remote: Remote,
    file: PathBuf,
    tail: Option<Tail>,
    is_off: bool,
    status: Following,
}

impl Watch {
    fn new(remote: Remote) -> Self {
        Self { file: remote.folder().bookmarks(), remote, tail: None, is_off: false, status: Following::default() }
    }

    /// Returns whether there is more to read at once.
    fn poll(&mut self) -> bool {
        let Some(folder) = self.remote.settings().followed_logs else {
            self.switch_off();
            return false;
        };
        self.is_off = false;
        if self.tail.as_ref().is_none_or(|tail| tail.bookmarks.folder != folder) {
            self.open(&folder);
        }
        let Some(tail) = &mut self.tail else { return false };
        let wanted = wanted_npcs(self.remote.book().ledger());
        let news = tail.poll(&wanted);
        let is_gone = !folder.parent().is_some_and(Path::is_dir);
        self.status.log = news.newest;
        self.status.trouble = news.trouble.map(|error| error.to_string());
        if is_gone {
            self.status.trouble = Some(format!("the folder {} is not there", folder.display()));
        }
        if !news.kills.is_empty() {
            self.count(news.kills.into());
            self.save_bookmarks();
        }
        news.is_behind
    }

    /// Goes on from the stored bookmarks, so that kills made while the window was closed count too.
    fn open(&mut self, folder: &Path) {
        // The targets must have loaded before their creatures are looked for.
        self.remote.settle();
        let stored = fs::read(&self.file).ok().and_then(|bytes| Bookmarks::parse(&bytes));
        match stored.filter(|stored| stored.folder == folder).map_or_else(|| Bookmarks::at_the_ends(folder), Ok) {
            Ok(bookmarks) => self.tail = Some(Tail::new(bookmarks)),
            Err(error) => (self.tail, self.status.trouble) = (None, Some(error.to_string())),
        }
        self.save_bookmarks();
    }

    /// Kills made while following is off must not count when it comes on again.
    fn switch_off(&mut self) {
        if !self.is_off {
            self.is_off = fs::remove_file(&self.file).err().is_none_or(|error| error.kind() == io::ErrorKind::NotFound);
            (self.tail, self.status) = (None, Following::default());
        }
    }

    fn count(&mut self, kills: Arc<[LogKill]>) {
        let book = self.remote.book();
        for target in book.ledger().targets().iter().filter(|target| is_followable(target)) {
            let sorted = new_log_kills(target, &kills);
            self.status.counted += sorted.new.len() as u64;
            self.status.left_out += sorted.by_hand.len() as u64;
            if !sorted.new.is_empty() {
                let (target, kills) = (target.id(), Arc::clone(&kills));
                self.remote.submit_job(Job::new(self.remote.now(), move |book, _| decide(book, target, &kills)));
            }
        }
    }

    /// Only once the kills before them are on disk. Old bookmarks are safe: no kill counts twice.
    fn save_bookmarks(&mut self) {
        let Some(tail) = &self.tail else { return };
        self.remote.settle();
        if self.remote.status().unsaved.is_some() {
            return;
        }
        if let Err(error) = save_json(&self.file, &tail.bookmarks) {
            self.status.trouble = Some(error.to_string());
        }
    }
}

fn decide(book: &Book, target: Id, kills: &[LogKill]) -> Result<Decision, Refusal> {
    let target = book.ledger().target(target)?;
    let events: Vec<Event> = new_log_kills(target, kills).new.into_iter().map(Event::Kill).collect();
    if events.is_empty() {
        return Err(Refusal::NoChange);
    }
    let outcome = Outcome::Killed { target: target.id(), count: events.len() as u32, character: None };
    let label = format!("{} of {} from the combat log", format::counted(events.len() as u64, "kill"), target.name());
    Ok(Decision { outcome, ..Decision::labelled(label, events) })
}
