//! Answers a page's question on a thread of its own, anew whenever the question changes.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use egui::{ProgressBar, Ui};

use super::parts;
use crate::gui::dialogs::FormError;
use crate::gui::{ViewContext, theme, widgets};
use crate::lab::Progress;
use crate::report::lab::time_left;
use crate::text::format;
use crate::text::table::Table;

/// An answer that comes this soon is shown in the same frame, so that typing doesn't flicker.
const WORTH_WAITING: Duration = Duration::from_millis(25);

pub(super) struct Job<Q, A> {
    question: Option<Result<Q, FormError>>,
    state: State<A>,
    /// The latest one. It stays on show, dimmed, while there is no answer to the present question.
    answer: Option<A>,
}

enum State<A> {
    Answered,
    Running(Run<A>),
    Refused(String),
    Cancelled,
}

struct Run<A> {
    progress: Arc<Progress>,
    result: Receiver<Result<A, String>>,
}

impl<A> Drop for Run<A> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl<Q, A> Default for Job<Q, A> {
    fn default() -> Self {
        Self { question: None, state: State::Answered, answer: None }
    }
}

impl<Q: Clone + PartialEq + Send + 'static, A: Send + 'static> Job<Q, A> {
    /// Call it in every frame. The question is an error while what was typed can't be read.
    pub(super) fn ask<E: ToString + 'static>(
        &mut self,
        ui: &Ui,
        question: Result<Q, FormError>,
        work: fn(Q, &Progress) -> Result<A, E>,
    ) {
        let mut patience = Duration::ZERO;
        if self.question.as_ref() != Some(&question) {
            self.question = Some(question.clone());
            self.state = question.map_err(|error| error.to_string()).map_or_else(State::Refused, |question| {
                let (progress, (sender, result)) = (Arc::<Progress>::default(), mpsc::channel());
                let run = Run { progress: Arc::clone(&progress), result };
                // A failed send means that the question has changed since.
                std::thread::spawn(move || {
                    drop(sender.send(work(question, &progress).map_err(|error| error.to_string())))
                });
                State::Running(run)
            });
            patience = WORTH_WAITING;
        }
        let State::Running(run) = &self.state else { return };
        match run.result.recv_timeout(patience) {
            Ok(Ok(answer)) => (self.state, self.answer) = (State::Answered, Some(answer)),
            Ok(Err(cause)) => self.state = State::Refused(cause),
            Err(RecvTimeoutError::Disconnected) => {
                self.state = State::Refused("the run stopped before it finished".to_owned())
            }
            Err(RecvTimeoutError::Timeout) => widgets::wake_in(ui, 40),
        }
    }

    /// The answer's caption and its export button, or else why there is no answer yet.
    pub(super) fn header(
        &mut self,
        ui: &mut Ui,
        view: &mut ViewContext,
        name: &str,
        caption: impl FnOnce(&A) -> String,
        table: impl FnOnce(&A) -> Table,
    ) {
        match (&self.state, &self.answer) {
            (State::Answered, Some(answer)) => parts::header(ui, view, name, &caption(answer), || table(answer)),
            (State::Refused(cause), _) => drop(ui.horizontal(|ui| widgets::problem(ui, cause))),
            (State::Running(run), _) => {
                let bar = ProgressBar::new(run.progress.fraction()).fill(theme::FRAME).desired_height(12.0);
                let show = |ui: &mut Ui| {
                    if let Some(left) = run.progress.time_left() {
                        widgets::muted(ui, format::sentence(&format!("{} left", time_left(left))));
                    }
                    ui.add(bar).accessible_name("Progress");
                };
                if parts::beside_button(ui, "Cancel", show) {
                    self.state = State::Cancelled;
                }
            }
            _ => {
                if parts::beside_button(ui, "Start again", |ui| drop(widgets::muted(ui, "Cancelled."))) {
                    self.question = None;
                }
            }
        }
    }

    pub(super) fn body(&self, ui: &mut Ui, show: impl FnOnce(&mut Ui, &A)) {
        if let Some(answer) = &self.answer {
            ui.add_enabled_ui(matches!(self.state, State::Answered), |ui| show(ui, answer));
        }
    }

    /// The answer to the present question.
    pub(super) fn outcome(&self) -> Option<Result<&A, &str>> {
        match &self.state {
            State::Answered => self.answer.as_ref().map(Ok),
            State::Refused(cause) => Some(Err(cause)),
            State::Running(_) | State::Cancelled => None,
        }
    }
}
