//! The window's handle on the writer thread. Nothing here waits for the disk.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, RwLockReadGuard};
use std::thread::{self, JoinHandle};

use super::following::Following;
use super::status::Unsaved;
use super::submit::locked;
use super::writer::{Request, Shared, Writer};
use super::{Action, App, Clock, HotkeyAction, Reply, Signal, Status};
use crate::ledger::Ledger;
use crate::report::overlay::OverlayContent;
use crate::store::DataFolder;
use crate::store::settings::Settings;
use crate::time::Time;

/// Owns the writer thread. Dropping it saves what is queued and ends the thread.
pub(crate) struct Service {
    handle: AppHandle,
    thread: Option<JoinHandle<()>>,
}

impl Service {
    /// Returns at once: the history loads on the writer thread, while the window opens.
    pub(crate) fn start(folder: DataFolder, clock: Clock) -> Self {
        Self::serve(App::without_history(folder, clock))
    }

    pub(super) fn serve(app: App) -> Self {
        let (requests, inbox) = mpsc::channel();
        let writer = Writer::new(app);
        let handle = AppHandle { requests, replies: mpsc::channel().0, shared: Arc::clone(&writer.shared) };
        Self { handle, thread: Some(thread::spawn(move || writer.run(&inbox))) }
    }

    pub(crate) fn handle(&self) -> &AppHandle {
        &self.handle
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.handle.send(Request::Stop);
        if let Some(thread) = self.thread.take() {
            // The panic hook has told of a panic there.
            let _ = thread.join();
        }
    }
}

#[derive(Clone)]
pub(crate) struct AppHandle {
    requests: Sender<Request>,
    replies: Sender<Reply>,
    shared: Arc<Shared>,
}

impl AppHandle {
    /// A new handle, and the replies to what is submitted through it or its clones: one each, and no other.
    pub(crate) fn with_replies(&self) -> (Self, Receiver<Reply>) {
        let (replies, receiver) = mpsc::channel();
        (Self { replies, ..self.clone() }, receiver)
    }

    /// Stamps the time and returns: safe to call from a key handler on any thread.
    pub(crate) fn submit(&self, action: impl Into<Action>) {
        self.send(Request::Submit(action.into(), self.now(), self.replies.clone()));
    }

    pub(crate) fn press(&self, hotkey: HotkeyAction) {
        let action = hotkey.action(&locked(&self.shared.settings));
        self.submit(action);
    }

    /// Asks for the whole history, where the ledger has only the short one. A signal follows.
    pub(crate) fn load_whole(&self) {
        self.send(Request::LoadWhole);
    }

    /// Waits for long work on the whole history. The writer does it, because a long read on any other thread would
    /// keep the writer waiting to add a kill, and the window waiting behind the writer.
    pub(super) fn study<T: Send + 'static>(&self, work: impl FnOnce(&Ledger) -> T + Send + 'static) -> Option<T> {
        let (sender, result) = mpsc::channel();
        self.send(Request::Study(Box::new(move |ledger| drop(sender.send(work(ledger))))));
        result.recv().ok()
    }

    /// Only the first listener counts.
    pub(crate) fn listen(&self, listener: impl Fn(Signal, &Settings) + Send + Sync + 'static) {
        self.shared.listener.get_or_init(|| Box::new(listener));
    }

    /// Hold it for a frame at most, and only once: the writer waits for it to show a saved kill.
    pub(crate) fn ledger(&self) -> RwLockReadGuard<'_, Ledger> {
        self.shared.ledger.read()
    }

    /// The hunt that the hotkeys act on, now. It reads the ledger, so don't call it while holding that.
    pub(crate) fn overlay_content(&self) -> Option<OverlayContent> {
        self.shared.overlay_content()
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

    pub(crate) fn following(&self) -> Following {
        locked(&self.shared.following).clone()
    }

    /// Tells the listener, if it has changed.
    pub(super) fn set_following(&self, following: &Following) {
        let has_changed = std::mem::replace(&mut *locked(&self.shared.following), following.clone()) != *following;
        if has_changed {
            self.tell_of_change();
        }
    }

    pub(super) fn tell_of_change(&self) {
        if let Some(listener) = self.shared.listener.get() {
            listener(Signal::Changed, &self.settings());
        }
    }

    pub(crate) fn settings(&self) -> Settings {
        locked(&self.shared.settings).clone()
    }

    /// Takes over what changed from `before` to `edited`. The writer saves it shortly.
    pub(crate) fn update_settings(&self, before: &Settings, edited: Settings) {
        if edited != *before {
            locked(&self.shared.settings).take_changes(before, edited);
        }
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
