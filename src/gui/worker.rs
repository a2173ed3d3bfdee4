//! The thread that reads the ledger for the views, so that a frame need not wait.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};

use egui::ViewportId;

use crate::app::AppHandle;
use crate::ledger::Ledger;
use crate::time::Time;

type Job = Box<dyn FnOnce(&AppHandle) + Send>;

/// One thread for all views, which leaves the game its other cores. It ends when this is dropped.
pub(super) struct Worker {
    jobs: Sender<Job>,
    #[cfg(test)]
    was_asked: std::cell::Cell<bool>,
}

impl Worker {
    pub(super) fn start(app: AppHandle, ctx: egui::Context) -> Self {
        let (jobs, inbox) = mpsc::channel::<Job>();
        std::thread::spawn(move || {
            for job in inbox {
                // The panic hook has told of it, and the other views still need this thread.
                let _ = catch_unwind(AssertUnwindSafe(|| job(&app)));
                ctx.request_repaint_of(ViewportId::ROOT);
            }
        });
        Self {
            jobs,
            #[cfg(test)]
            was_asked: false.into(),
        }
    }

    /// Draws a frame when the result is there. If `work` panics, the channel closes with none.
    pub(super) fn run<T: Send + 'static>(&self, work: impl FnOnce(&Ledger, Time) -> T + Send + 'static) -> Receiver<T> {
        #[cfg(test)]
        self.was_asked.set(true);
        let (sender, receiver) = mpsc::channel::<T>();
        let _ = self.jobs.send(Box::new(move |app: &AppHandle| {
            // Held for one job only, so that a key press never waits for the whole queue.
            let ledger = app.ledger();
            // The clock is read after the ledger, or the newest kill could lie in the future.
            let result: T = work(&ledger, app.now());
            drop(ledger);
            // The view may have closed, or changed its inputs.
            let _ = sender.send(result);
        }));
        receiver
    }

    /// Waits for every value asked for so far. Says whether there were any since the last call.
    #[cfg(test)]
    pub(super) fn settle(&self) -> bool {
        if !self.was_asked.take() {
            return false;
        }
        let (done, wait) = mpsc::channel::<()>();
        let _ = self.jobs.send(Box::new(move |_| drop(done)));
        let _ = wait.recv();
        true
    }

    /// Later jobs wait until the result is dropped.
    #[cfg(test)]
    pub(super) fn pause(&self) -> Sender<()> {
        let (paused, wait) = mpsc::channel::<()>();
        let _ = self.jobs.send(Box::new(move |_| wait.recv().unwrap_or_default()));
        paused
    }
}
