//! The thread that saves for the window, and watches the folder for other writers.

use std::collections::VecDeque;

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

use super::following::Following;
use super::status::Unsaved;
use super::stream::StreamFiles;
use super::submit::{Job, locked};
use super::{Action, App, Clock, Done, Receipt, Reply, Signal, Status, SubmitError, notice};
use crate::commands::Outcome;
use crate::ledger::Ledger;
use crate::report::overlay::{OverlayContent, Playing};
use crate::store::settings::Settings;
use crate::store::{DataFolder, FileError, SharedLedger, WindowLock};
use crate::time::Time;

/// Polling works on network and synced folders, where change notices may never come.
const POLL: Duration = Duration::from_millis(250);
/// On a full disk each try takes up the room that a kill needs.
const MILLIS_BEFORE_ANOTHER_BACKUP: i64 = 60_000;

pub(super) enum Request {
    Submit(Action, Time, Sender<Reply>),
    Settle(Sender<()>),
    LoadWhole,
    Study(Box<dyn FnOnce(&Ledger) + Send>),
    #[cfg(test)]
    FinishBackup,
    Stop,
}

type Listener = dyn Fn(Signal, &Settings) + Send + Sync;

/// What other threads can see of the app.
pub(super) struct Shared {
    pub ledger: SharedLedger,
    pub settings: Arc<Mutex<Settings>>,
    pub status: Mutex<Status>,
    pub following: Mutex<Following>,
    pub listener: OnceLock<Box<Listener>>,
    pub folder: DataFolder,
    pub clock: Clock,
}

impl Shared {
    pub(super) fn overlay_content(&self) -> Option<OverlayContent> {
        let settings = locked(&self.settings).clone();
        let log_grew: Option<Time> = locked(&self.following).grew;
        let (ledger, now) = (self.ledger.read(), self.clock.now());
        let state = ledger.state();
        let target = settings.active_target(state, now)?;
        let playing = Playing {
            target,
            item: target.farmed_item(settings.active_item),
            character: settings.current_character(state),
            itinerary: settings
                .itinerary
                .as_ref()
                .map(|itinerary| (itinerary.name.as_str(), settings.next_step(state, now))),
            has_a_question: ledger.doubted_presses().iter().any(|press| press.is_due(log_grew, now)),
            is_followed: &|target| settings.follows(target),
        };
        Some(OverlayContent::new(state, &playing, now))
    }
}

struct Queued {
    job: Job,
    reply_to: Sender<Reply>,
}

pub(super) struct Writer {
    app: App,
    pub shared: Arc<Shared>,
    queue: VecDeque<Queued>,
    /// As of the last poll.
    settings: Settings,
    are_settings_saved: bool,
    settings_written: Option<SystemTime>,
    stream: StreamFiles,
    is_backup_wanted: bool,
    /// A long history takes a while to copy, and key presses must not wait for that.
    backup: Option<JoinHandle<Result<(), FileError>>>,
    backup_failed: Option<Time>,
}

impl Writer {
    pub(super) fn new(app: App) -> Self {
        let shared = Arc::new(Shared {
            ledger: app.store.shared_ledger(),
            settings: Arc::clone(&app.settings),
            status: Mutex::default(),
            following: Mutex::default(),
            listener: OnceLock::new(),
            folder: app.store.folder().clone(),
            clock: app.clock.clone(),
        });
        Self {
            settings: app.settings(),
            app,
            shared,
            queue: VecDeque::new(),
            are_settings_saved: true,
            settings_written: None,
            stream: StreamFiles::default(),
            is_backup_wanted: false,
            backup: None,
            backup_failed: None,
        }
    }

    pub(super) fn run(mut self, inbox: &Receiver<Request>) {
        self.app.store.load_quickly();
        let corrected = self.app.correct_hunts();
        self.is_backup_wanted = corrected.is_some();
        locked(&self.shared.status).corrected = corrected;
        self.signal(Signal::Changed);
        let mut next_poll = Instant::now();
        loop {
            match inbox.recv_timeout(next_poll.saturating_duration_since(Instant::now())) {
                Ok(Request::Submit(action, asked, reply_to)) => self.take(self.app.job(action, asked), reply_to),
                Ok(Request::Settle(_done)) => self.poll(),
                Ok(Request::LoadWhole) => {
                    self.app.store.load_whole();
                    self.signal(Signal::Changed);
                }
                Ok(Request::Study(work)) => {
                    self.app.store.load_whole();
                    work(&self.app.ledger());
                }
                #[cfg(test)]
                Ok(Request::FinishBackup) => self.complete_backup(),
                Ok(Request::Stop) | Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {
                    self.poll();
                    self.app.store.update_cache(&self.settings, self.app.now());
                    next_poll = Instant::now() + POLL;
                }
            }
        }
        self.poll();
        self.complete_backup();
        self.app.store.update_cache(&self.settings, self.app.now());
    }

    fn take(&mut self, mut job: Job, reply_to: Sender<Reply>) {
        if !job.is_a_change() {
            let reply = self.app.run(&mut job);
            return self.reply(&reply_to, reply);
        }
        self.queue.push_back(Queued { job, reply_to });
        self.drain();
        if !self.queue.is_empty() {
            self.signal(Signal::Failed);
        }
    }

    /// Saves in order. A job that the disk refuses stays at the head, to be tried again.
    fn drain(&mut self) {
        while let Some(mut head) = self.queue.pop_front() {
            let reply = self.app.run(&mut head.job);
            if let Err(SubmitError::NotSaved(error)) = &reply {
                self.queue.push_front(head);
                return self.report_unsaved(error);
            }
            // A save with nothing new is no failure, and the player has pressed nothing.
            if matches!((&head.job.action, &reply), (Action::TakeSave(..), Err(_))) {
                let _ = head.reply_to.send(reply);
                continue;
            }
            let notice: Option<String> = notice::of(&head.job.action, &reply, &self.app.ledger());
            let refused_kill = self.app.refused_kill(&head.job, &reply);
            let mut status = locked(&self.shared.status);
            status.refused_kill = refused_kill;
            status.notice = notice.map(|text| (self.app.now(), text));
            status.unsaved = None;
            status.saved_at = reply.is_ok().then(|| self.app.now()).or(status.saved_at);
            drop(status);
            self.reply(&head.reply_to, reply);
        }
    }

    fn report_unsaved(&self, error: &FileError) {
        if locked(&self.shared.status).unsaved.is_none() {
            log::warn!("not saved: {error}");
        }
        locked(&self.shared.status).unsaved = Some(Unsaved {
            kills: self.queue.iter().map(|queued| queued.job.action.kills()).sum(),
            other_actions: self.queue.iter().filter(|queued| queued.job.action.kills() == 0).count() as u64,
            cause: error.cause(),
            file: Some(error.path().to_owned()),
        });
    }

    /// Everything that need not happen between a key press and its tick.
    fn poll(&mut self) {
        let revision = self.app.ledger().revision();
        self.app.store.refresh();
        self.drain();
        self.read_settings();
        self.save_settings();
        self.tend_backups();
        self.write_stream_files();

        let damage = self.app.damage();
        let damage_before = std::mem::replace(&mut locked(&self.shared.status).damage, damage.clone());
        if damage != damage_before || revision != self.app.ledger().revision() {
            self.signal(Signal::Changed);
        }
        if WindowLock::raise_requested(self.app.store.folder()) {
            self.signal(Signal::Raise);
        }
    }

    /// A command may have changed them, such as `character use`.
    fn read_settings(&mut self) {
        if self.settings.are_unread {
            return self.retry_settings();
        }
        let changed = self.app.store.changed_settings(&mut self.settings_written);
        if let Some(stored) = changed.filter(|stored| self.are_settings_saved && *stored != self.settings) {
            locked(&self.app.settings).take_changes(&self.settings, stored.clone());
            self.settings = stored;
            self.signal(Signal::Changed);
        }
    }

    /// The stored settings win over what was changed meanwhile, wherever they are not the defaults.
    fn retry_settings(&mut self) {
        let Some(stored) = self.app.store.retry_settings() else { return };
        let mut in_use = locked(&self.app.settings);
        in_use.take_changes(&self.settings, stored.clone());
        in_use.are_unread = false;
        drop(in_use);
        self.settings = stored;
        self.signal(Signal::Changed);
    }

    fn save_settings(&mut self) {
        if self.settings.are_unread {
            return;
        }
        let settings = self.app.settings();
        if settings != self.settings || !self.are_settings_saved {
            let outcome = self.app.store.save_settings(&settings);
            (self.settings, self.are_settings_saved) = (settings, outcome.is_ok());
            self.app.store.note_failure(self.shared.folder.root().join("settings"), outcome);
        }
    }

    fn tend_backups(&mut self) {
        if self.backup.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish_backup();
        }
        let is_recent = |failed: Time| self.app.now().since(failed).abs() < MILLIS_BEFORE_ANOTHER_BACKUP;
        if self.backup.is_none() && !self.backup_failed.is_some_and(is_recent) {
            self.start_backup();
        }
    }

    fn start_backup(&mut self) {
        if std::mem::take(&mut self.is_backup_wanted) {
            self.backup = Some(thread::spawn(self.app.store.backup_work(&self.settings, self.app.now())));
        }
    }

    fn finish_backup(&mut self) {
        if let Some(Ok(outcome)) = self.backup.take().map(JoinHandle::join) {
            self.is_backup_wanted |= outcome.is_err();
            self.backup_failed = outcome.is_err().then(|| self.app.now());
            self.app.store.note_failure(self.shared.folder.backups(), outcome);
        }
    }

    /// Waits until the backup has everything that was saved.
    fn complete_backup(&mut self) {
        self.finish_backup();
        self.start_backup();
        self.finish_backup();
    }

    fn write_stream_files(&mut self) {
        if self.settings.stream_file {
            self.stream.update(&mut self.app.store, self.shared.overlay_content().as_ref());
        } else {
            self.stream = StreamFiles::default();
        }
    }

    fn reply(&mut self, reply_to: &Sender<Reply>, reply: Reply) {
        self.is_backup_wanted |= matches!(reply, Ok(Done::Saved(_) | Done::Restored(_)));
        let signal = signal_for(&reply);
        // Whoever asked may have stopped listening.
        let _ = reply_to.send(reply);
        self.signal(signal);
    }

    fn signal(&self, signal: Signal) {
        if let Some(listener) = self.shared.listener.get() {
            let settings = self.app.settings();
            listener(signal, &settings);
        }
    }
}

fn signal_for(reply: &Reply) -> Signal {
    match reply {
        Ok(Done::Saved(Receipt { outcome, .. })) => match outcome {
            Outcome::Killed { .. } | Outcome::Ran(_) => Signal::KillSaved,
            Outcome::Dropped { .. } | Outcome::DropKey => Signal::DropSaved,
            Outcome::Undone(_) | Outcome::Redone(_) | Outcome::Uncounted { .. } => Signal::Stepped,
            Outcome::Added { .. } | Outcome::Changed(_) | Outcome::SessionEnded { .. } => Signal::Changed,
        },
        Ok(Done::Switched) => Signal::Switched,
        Ok(Done::Restored(_) | Done::Dismissed) => Signal::Changed,
        Err(_) => Signal::Failed,
    }
}
