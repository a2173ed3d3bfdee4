//! The thread that saves for the window, and watches the folder for other writers.

use std::collections::VecDeque;
use std::fs::File;
use std::io::Write;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::service::{Shared, Unsaved, locked};
use super::{FileError, Job, Quick, Reply, Settings, Signal, Tracker, TrackerError, WindowLock};
use crate::ledger::{Command, Outcome, Time};
use crate::report::share;
use crate::store::open_in_folder;

/// Polling works on network and synced folders, where change notices may never come.
const POLL: Duration = Duration::from_millis(250);
/// On a full disk each try takes up the room that a kill needs.
const MILLIS_BEFORE_ANOTHER_BACKUP: i64 = 60_000;

pub(super) enum Request {
    Command(Time, Command),
    Quick(Time, Quick),
    Job(Job),
    Restore,
    DismissDamage,
    Settle(Sender<()>),
    #[cfg(test)]
    FinishBackup,
    Stop,
}

struct Queued {
    job: Job,
    kills: u64,
}

pub(super) struct Writer {
    tracker: Tracker,
    shared: Arc<Shared>,
    queue: VecDeque<Queued>,
    /// As of the last poll.
    settings: Settings,
    are_settings_saved: bool,
    stream_text: Option<String>,
    is_backup_wanted: bool,
    /// A long history takes a while to copy, and key presses must not wait for that.
    backup: Option<JoinHandle<Result<(), FileError>>>,
    backup_failed: Option<Time>,
}

impl Writer {
    pub(super) fn new(tracker: Tracker, shared: Arc<Shared>) -> Self {
        let settings = locked(&shared.settings).clone();
        let queue = VecDeque::new();
        Self {
            tracker,
            shared,
            queue,
            settings,
            are_settings_saved: true,
            stream_text: None,
            is_backup_wanted: false,
            backup: None,
            backup_failed: None,
        }
    }

    pub(super) fn run(mut self, inbox: &Receiver<Request>) {
        self.tracker.load();
        self.signal(Signal::Changed);
        let mut next_poll = Instant::now();
        loop {
            match inbox.recv_timeout(next_poll.saturating_duration_since(Instant::now())) {
                Ok(Request::Stop) | Err(RecvTimeoutError::Disconnected) => break,
                Ok(request) => self.handle(request),
                Err(RecvTimeoutError::Timeout) => {
                    self.poll();
                    next_poll = Instant::now() + POLL;
                }
            }
        }
        self.poll();
        self.complete_backup();
    }

    /// A +1 that the combat log may count too.
    fn held_back(&self, request: &Request) -> Option<Command> {
        let mut settings = locked(&self.shared.settings).clone();
        let book = self.tracker.book();
        let (asked, command) = match request {
            Request::Command(asked, command) => (asked, command.clone()),
            Request::Quick(asked, quick) => (asked, quick.resolve(book.ledger(), &mut settings).ok()??),
            _ => return None,
        };
        settings.hold_back(book.ledger(), &command, *asked)
    }

    fn handle(&mut self, request: Request) {
        if let Some(kill) = self.held_back(&request) {
            return self.reply(Reply::HeldBack(kill), Signal::Failed);
        }
        match request {
            Request::Quick(asked, quick) if quick != Quick::NextTarget && self.tracker.check_readable().is_err() => {
                let settings = locked(&self.shared.settings).clone();
                self.enqueue(Queued { kills: quick.kills(&settings), job: quick.job(asked, settings) });
            }
            Request::Command(asked, command) => self.enqueue_command(asked, command),
            Request::Job(job) => self.enqueue(Queued { job, kills: 0 }),
            Request::Quick(asked, quick) => {
                let resolved = quick.resolve(self.tracker.book().ledger(), &mut locked(&self.shared.settings));
                match resolved {
                    Ok(Some(command)) => self.enqueue_command(asked, command),
                    Ok(None) => self.signal(Signal::Switched),
                    Err(refusal) => self.reply(Reply::Refused(refusal), Signal::Failed),
                }
            }
            Request::Restore => {
                let message = self.tracker.restore().map(|restored| {
                    self.is_backup_wanted |= restored.actions > 0;
                    locked(&self.shared.settings).dismissed.extend(restored.mended);
                    restored.message
                });
                self.reply(Reply::Restored(message.map_err(|error| error.to_string())), Signal::Changed);
            }
            Request::DismissDamage => self.tracker.dismiss_damage(&mut locked(&self.shared.settings)),
            Request::Settle(_done) => self.poll(),
            #[cfg(test)]
            Request::FinishBackup => self.complete_backup(),
            Request::Stop => {}
        }
    }

    fn enqueue_command(&mut self, asked: Time, command: Command) {
        let kills = if let Command::Kill { count, .. } = command { count.into() } else { 0 };
        self.enqueue(Queued { job: Job::command(asked, command), kills });
    }

    fn enqueue(&mut self, queued: Queued) {
        self.queue.push_back(queued);
        self.drain();
        if !self.queue.is_empty() {
            self.signal(Signal::Failed);
        }
    }

    /// Saves in order. A job that the disk refuses stays at the head, to be tried again.
    fn drain(&mut self) {
        while let Some(head) = self.queue.front_mut() {
            let (reply, signal) = match self.tracker.run(&mut head.job) {
                Ok(receipt) => {
                    self.is_backup_wanted = true;
                    locked(&self.shared.status).saved_at = Some(self.tracker.now());
                    let signal = signal_for(&receipt.outcome);
                    (Reply::Saved(receipt), signal)
                }
                Err(TrackerError::Refused(refusal)) => (Reply::Refused(refusal), Signal::Failed),
                Err(TrackerError::NotSaved(error)) => return self.report_unsaved(&error),
            };
            self.queue.pop_front();
            locked(&self.shared.status).unsaved = None;
            self.reply(reply, signal);
        }
    }

    fn report_unsaved(&self, error: &FileError) {
        locked(&self.shared.status).unsaved = Some(Unsaved {
            kills: self.queue.iter().map(|queued| queued.kills).sum(),
            other_actions: self.queue.iter().filter(|queued| queued.kills == 0).count() as u64,
            cause: error.cause(),
            file: Some(error.path().to_owned()),
        });
    }

    /// Everything that need not happen between a key press and its tick.
    fn poll(&mut self) {
        let revision = self.tracker.book().revision();
        self.tracker.refresh();
        self.drain();

        self.save_settings();
        self.tend_backups();
        self.write_stream_file();

        let damage = self.tracker.damage(&self.settings);
        let damage_before = std::mem::replace(&mut locked(&self.shared.status).damage, damage.clone());
        if damage != damage_before || revision != self.tracker.book().revision() {
            self.signal(Signal::Changed);
        }
        if WindowLock::was_knocked(&self.tracker.folder) {
            self.signal(Signal::Raise);
        }
    }

    fn save_settings(&mut self) {
        let settings = locked(&self.shared.settings).clone();
        if settings != self.settings || !self.are_settings_saved {
            let outcome = self.tracker.save_settings(&settings);
            (self.settings, self.are_settings_saved) = (settings, outcome.is_ok());
            self.tracker.note_failure(self.tracker.folder.root().join("settings"), outcome);
        }
    }

    fn tend_backups(&mut self) {
        if self.backup.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish_backup();
        }
        let is_recent = |failed: Time| self.tracker.now().since(failed).abs() < MILLIS_BEFORE_ANOTHER_BACKUP;
        if self.backup.is_none() && !self.backup_failed.is_some_and(is_recent) {
            self.start_backup();
        }
    }

    fn start_backup(&mut self) {
        if std::mem::take(&mut self.is_backup_wanted) {
            self.backup = Some(thread::spawn(self.tracker.backup_work(&self.settings)));
        }
    }

    fn finish_backup(&mut self) {
        if let Some(Ok(outcome)) = self.backup.take().map(JoinHandle::join) {
            self.is_backup_wanted |= outcome.is_err();
            self.backup_failed = outcome.is_err().then(|| self.tracker.now());
            self.tracker.note_failure(self.tracker.folder.backups(), outcome);
        }
    }

    /// Waits until the backup has everything that was saved.
    fn complete_backup(&mut self) {
        self.finish_backup();
        self.start_backup();
        self.finish_backup();
    }

    /// Written in place, since OBS may hold the file open.
    fn write_stream_file(&mut self) {
        let settings = &self.settings;
        let text = settings.stream_file.then(|| {
            let book = self.tracker.book();
            let target = book.ledger().active_target(settings.active_target);
            target.map(|target| share::stream_text(target.farmed_item(settings.active_item))).unwrap_or_default()
        });
        if let Some(text) = text.as_ref().filter(|_| text != self.stream_text) {
            let path = self.tracker.folder.stream_file();
            let written = open_in_folder(File::options().write(true).create(true).truncate(true), &path)
                .and_then(|mut file| file.write_all(text.as_bytes()));
            let outcome = written.map_err(FileError::on("write", &path));
            self.tracker.note_failure(path, outcome);
        }
        self.stream_text = text;
    }

    fn reply(&self, reply: Reply, signal: Signal) {
        locked(&self.shared.replies).push(reply);
        self.signal(signal);
    }

    fn signal(&self, signal: Signal) {
        if let Some(listener) = self.shared.listener.get() {
            let settings = locked(&self.shared.settings).clone();
            listener(signal, &settings);
        }
    }
}

fn signal_for(outcome: &Outcome) -> Signal {
    match outcome {
        Outcome::Killed { .. } => Signal::KillSaved,
        Outcome::Dropped { .. } => Signal::DropSaved,
        Outcome::Undone(_) | Outcome::Redone(_) => Signal::Stepped,
        Outcome::Added { .. } | Outcome::Changed(_) => Signal::Changed,
    }
}
