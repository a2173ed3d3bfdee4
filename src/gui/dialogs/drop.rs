//! Saying which kill dropped which item: for a new drop, or to correct an old one.

use egui::{Response, Ui};

use super::typed::{self, TimeText};
use super::{Confirm, Form, FormError};
use crate::commands::{Command, DropPlace, Who};
use crate::gui::widgets::{field, field_note};
use crate::gui::{ViewContext, theme, widgets};
use crate::journal::{EventRef, Id};
use crate::model::{DropRecord, Item, UnnamedDrop};
use crate::time::Time;

#[derive(Clone, Copy, PartialEq)]
enum By {
    Kill,
    Time,
    NewKill,
}

pub(in crate::gui) struct DropForm {
    target: Id,
    item: Id,
    /// The drop being corrected.
    drop: Option<EventRef>,
    by: By,
    kill: String,
    time: TimeText,
}

impl DropForm {
    pub(in crate::gui) fn new(item: &Item, kill: u64, now: Time) -> Self {
        let by = if kill == 0 { By::Time } else { By::Kill };
        Self {
            target: item.spec.target,
            item: item.id(),
            drop: None,
            by,
            kill: kill.to_string(),
            time: TimeText::new(now),
        }
    }

    /// For a press of the drop key that found no hunt. `item` is a first guess.
    pub(in crate::gui) fn naming(item: &Item, drop: &UnnamedDrop) -> Self {
        Self { drop: Some(drop.event), ..Self::new(item, 0, drop.at) }
    }

    pub(in crate::gui) fn correcting(item: &Item, drop: &DropRecord, now: Time) -> Self {
        Self { drop: drop.event, ..Self::new(item, drop.kills, drop.time().unwrap_or(now)) }
    }
}

impl Form for DropForm {
    fn title(&self) -> String {
        if self.drop.is_some() { "Edit drop" } else { "Add a drop" }.to_owned()
    }

    fn fields(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Option<Response> {
        if self.drop.is_some() && view.state.targets().len() > 1 {
            let (before, targets) =
                (self.target, view.state.targets().iter().map(|target| (target.id(), target.name())));
            widgets::drop_down(ui, "Target", &mut self.target, &Vec::from_iter(targets));
            // A kill's number means nothing in another streak.
            if let Ok(target) = view.state.target(self.target)
                && self.target != before
            {
                (self.item, self.by) = (target.lead_item(Some(self.item)).id(), By::Time);
            }
        }
        let items = view.state.target(self.target).map_or(&[][..], |target| &target.items);
        if items.len() > 1 {
            let options: Vec<(Id, &str)> = items.iter().map(|item| (item.id(), item.name())).collect();
            widgets::drop_down(ui, "Item", &mut self.item, &options);
        }
        let ways = [(By::Kill, "On a kill"), (By::Time, "At a time"), (By::NewKill, "On a new kill")];
        widgets::choice_field(ui, "It dropped", &mut self.by, &ways[..2 + usize::from(self.drop.is_some())]);
        let (first_field, note) = match self.by {
            By::Kill => (
                Some(field(ui, "Kill number", &mut self.kill, "")),
                "Counted within its streak. Later kills start the next one.",
            ),
            By::Time => {
                (Some(field(ui, "When", &mut self.time.text, "")), "It belongs to the latest kill before that time.")
            }
            By::NewKill => (None, "For a kill that you had not counted yet. It is logged now."),
        };
        field_note(ui, note, theme::MUTED);
        first_field
    }

    fn command(&self, _: &ViewContext) -> Result<Command, FormError> {
        let (target, item) = (self.target, self.item);
        let place = match self.by {
            By::Kill => DropPlace::Kill(typed::count("Kill number", &self.kill)?),
            By::Time => DropPlace::Time(self.time.read("When")?),
            By::NewKill => DropPlace::NewKill,
        };
        let new =
            |on: Option<u64>, at: Option<Time>| Command::Drop { target, item: Some(item), on, at, who: Who::NextReady };
        Ok(match (self.drop, place) {
            (Some(drop), place) => Command::MoveDrop { target, drop, item, place },
            (None, DropPlace::Kill(on)) => new(Some(on), None),
            (None, DropPlace::Time(at)) => new(None, Some(at)),
            (None, DropPlace::NewKill | DropPlace::Same) => new(None, None),
        })
    }

    fn deletion(&self, _: &ViewContext) -> Option<Confirm> {
        let command = Command::DeleteMarker(self.drop?);
        Some(Confirm { what: "this drop", detail: "Its kills stay, and join the streak after it.".to_owned(), command })
    }
}
