//! Figures that take every hunt to work out. They are renewed off the window's thread, and the last ones show meanwhile.

use std::ops::Range;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError};

use egui::Ui;

use super::{ViewContext, widgets};
use crate::ledger::Ledger;
use crate::model::State;
use crate::time::Time;

/// Gives the value, and when the clock alone outdates it: [`Time::LAST`] for never.
type Make<Inputs, Value> = fn(&State, &Inputs, Time) -> (Value, Time);

/// A value can be older than the frame's ledger, so it must name things by id and not by position.
pub(super) struct Derived<Inputs, Value> {
    shown: Option<Made<Inputs, Value>>,
    /// One at a time, so that a burst of kills queues no work.
    coming: Option<Receiver<Made<Inputs, Value>>>,
}

#[derive(PartialEq)]
enum Arrival {
    Fine,
    Failed,
}

struct Made<Inputs, Value> {
    revision: u64,
    inputs: Inputs,
    holds: Range<Time>,
    value: Arc<Value>,
}

impl<Inputs, Value> Made<Inputs, Value> {
    fn new(ledger: &Ledger, inputs: Inputs, now: Time, make: Make<Inputs, Value>) -> Self {
        let (value, until): (Value, Time) = make(ledger.state(), &inputs, now);
        Self { revision: ledger.revision(), inputs, holds: now..until, value: Arc::new(value) }
    }
}

impl<Inputs, Value> Default for Derived<Inputs, Value> {
    fn default() -> Self {
        Self { shown: None, coming: None }
    }
}

impl<Inputs: Clone + PartialEq + Send + 'static, Value: Send + Sync + 'static> Derived<Inputs, Value> {
    /// The first value for these inputs is made in place, so that a view is never blank and never answers an older question.
    pub(super) fn get(&mut self, ui: &Ui, view: &ViewContext, inputs: Inputs, make: Make<Inputs, Value>) -> Arc<Value> {
        self.receive();
        if self.shown.as_ref().is_some_and(|shown| shown.inputs != inputs) {
            *self = Self::default();
        }
        let shown: &Made<Inputs, Value> =
            self.shown.get_or_insert_with(|| Made::new(view.ledger, inputs.clone(), view.now, make));
        let value: Arc<Value> = Arc::clone(&shown.value);
        self.renew(ui, view, inputs, make);
        value
    }

    /// For a value that is too slow for a frame. That of the last inputs shows meanwhile, and at first there is none.
    pub(super) fn get_soon(
        &mut self,
        ui: &Ui,
        view: &ViewContext,
        inputs: Inputs,
        make: Make<Inputs, Value>,
    ) -> Option<Arc<Value>> {
        if self.receive() == Arrival::Failed {
            return Some(self.get(ui, view, inputs, make));
        }
        self.renew(ui, view, inputs, make);
        self.shown.as_ref().map(|shown| Arc::clone(&shown.value))
    }

    fn renew(&mut self, ui: &Ui, view: &ViewContext, inputs: Inputs, make: Make<Inputs, Value>) {
        let is_current = |shown: &&Made<Inputs, Value>| {
            shown.inputs == inputs && shown.revision == view.ledger.revision() && shown.holds.contains(&view.now)
        };
        match self.shown.as_ref().filter(is_current) {
            Some(shown) if shown.holds.end != Time::LAST => widgets::wake_in(ui, shown.holds.end.since(view.now)),
            None if self.coming.is_none() => {
                self.coming = Some(view.worker.run(move |ledger, now| Made::new(ledger, inputs, now, make)));
            }
            _ => {}
        }
    }

    /// Whether a newer value than the last one given is on its way.
    pub(super) fn is_behind(&self) -> bool {
        self.coming.is_some()
    }

    fn receive(&mut self) -> Arrival {
        let Some(coming) = &self.coming else { return Arrival::Fine };
        match coming.try_recv() {
            Ok(made) => *self = Self { shown: Some(made), coming: None },
            // It panicked. Made again in place, it fails where the window can tell of it.
            Err(TryRecvError::Disconnected) => {
                *self = Self::default();
                return Arrival::Failed;
            }
            Err(TryRecvError::Empty) => {}
        }
        Arrival::Fine
    }
}
