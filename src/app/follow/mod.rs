//! The thread that watches a game's files: its log, and its addons' saves.

mod log;
mod save_memory;
mod saves;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

use self::log::Watch;
use self::saves::SaveWatch;
use super::AppHandle;
use super::following::Following;

const GLANCE: Duration = Duration::from_millis(500);
/// A game's folder can hold hundreds of logs and characters, so they are listed this seldom unless a glance finds news.
const LISTING: Duration = Duration::from_secs(4);

/// Owns the following thread. Drop it before the service, which saves its last kills.
pub(crate) struct Follower {
    running: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

impl Follower {
    /// What it sees is [`AppHandle::following`].
    pub(crate) fn start(app: AppHandle) -> Self {
        let (stop, stopped) = mpsc::channel();
        let thread = thread::spawn(move || follow(&app, &stopped));
        Self { running: Some((stop, thread)) }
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

fn follow(app: &AppHandle, stopped: &Receiver<()>) {
    let (mut log, mut saves) = (Watch::new(app), SaveWatch::new(app));
    let mut last: Option<(Instant, Glance)> = None;
    loop {
        let glance = Glance::new(app, log.newest.iter().chain(saves.paths()));
        let mut is_behind: bool = false;
        let is_due: bool = last.as_ref().is_none_or(|(at, seen)| *seen != glance || at.elapsed() >= LISTING);
        // The defaults say that following is off, which would forget the place reached in each log.
        if is_due && !app.settings().are_unread {
            is_behind = log.poll();
            // The log goes first, so that a save adds only what no log has.
            let is_waiting: bool = is_behind || saves.poll();
            last = (!is_waiting).then(|| (Instant::now(), glance));
            let (taken, unlogged) = (saves.taken(), saves.unlogged());
            app.set_following(&Following { saves: saves.watched(), taken, unlogged, ..log.status.clone() });
        }
        if stopped.recv_timeout(if is_behind { Duration::ZERO } else { GLANCE }) != Err(RecvTimeoutError::Timeout) {
            return log.save_bookmarks();
        }
    }
}

/// The few things that change when there is news, and cost next to nothing to look at.
#[derive(PartialEq)]
struct Glance {
    followed: Option<PathBuf>,
    reads_saves: bool,
    revision: u64,
    /// The followed folder, whose date tells of a new log, and the files in use.
    files: Vec<Option<(SystemTime, u64)>>,
}

impl Glance {
    fn new<'a>(app: &AppHandle, in_use: impl Iterator<Item = &'a PathBuf>) -> Self {
        let (settings, revision) = (app.settings(), app.ledger().revision());
        let mut files = vec![settings.followed_logs.as_deref().and_then(date_and_length)];
        files.extend(in_use.map(|file| date_and_length(file)));
        Self { followed: settings.followed_logs, reads_saves: settings.reads_saves, revision, files }
    }
}

fn date_and_length(path: &Path) -> Option<(SystemTime, u64)> {
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
}
