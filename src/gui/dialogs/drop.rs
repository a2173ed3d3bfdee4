//! Saying which kill dropped which item: for a new drop, or to correct an old one.

use egui::{Response, Ui};

use super::typed::{self, TimeText};
use super::{Confirm, Form, FormError};
use crate::commands::{Command, DropPlace, Who, counts_by_total};
use crate::gui::widgets::{field, field_note};
use crate::gui::{ViewContext, theme, widgets};
use crate::journal::{EventRef, Id};
use crate::model::{DropRecord, Item, Target, UnnamedDrop};
use crate::text::format;
use crate::time::Time;

const TOTAL: &str = "Kill count";

#[derive(Clone, Copy, PartialEq)]
enum By {
    /// Its number within the streak.
    Kill,
    /// The target's count of kills.
    Total,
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
    total: String,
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
            total: String::new(),
            time: TimeText::new(now),
        }
    }

    /// For a drop from before the hunt was added, which a player knows by the target's kill count.
    pub(in crate::gui) fn past(target: &Target, item: &Item, now: Time) -> Self {
        let by: By = if target.kills > 0 && counts_by_total(target, item) { By::Total } else { By::Time };
        Self { by, ..Self::new(item, item.streak, now) }
    }

    /// For a press of the drop key that found no hunt. `item` is a first guess.
    pub(in crate::gui) fn naming(item: &Item, drop: &UnnamedDrop) -> Self {
        Self { drop: Some(drop.event), ..Self::new(item, 0, drop.at) }
    }

    pub(in crate::gui) fn correcting(item: &Item, drop: &DropRecord, now: Time) -> Self {
        Self { drop: drop.event, ..Self::new(item, drop.kills, drop.time().unwrap_or(now)) }
    }

    fn ways(&self, target: &Target) -> Vec<(By, &'static str)> {
        if self.drop.is_some() {
            return vec![(By::Kill, "On a kill"), (By::Time, "At a time"), (By::NewKill, "On a new kill")];
        }
        let mut ways: Vec<(By, &str)> = vec![(By::Kill, "In this streak"), (By::Time, "At a time")];
        if target.kills > 0 && target.item(self.item).is_ok_and(|item| counts_by_total(target, item)) {
            ways.insert(1, (By::Total, "At a kill count"));
        }
        ways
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
        let target: &Target = view.state.target(self.target).ok()?;
        let ways: Vec<(By, &str)> = self.ways(target);
        if ways.iter().all(|(way, _)| *way != self.by) {
            self.by = By::Kill;
        }
        let is_switched: bool = widgets::choice_field(ui, "It dropped", &mut self.by, &ways);
        let (first_field, note): (Option<Response>, String) = match self.by {
            By::Kill => (
                Some(field(ui, "Kill number", &mut self.kill, "")),
                "Counted from the start of the streak. Later kills start the next one.".to_owned(),
            ),
            By::Total => (
                Some(field(ui, TOTAL, &mut self.total, &format!("up to {}", format::count(target.kills)))),
                format!(
                    "Your count at {} when it dropped. Past drops can be added in any order.",
                    widgets::name(target.name(), 40)
                ),
            ),
            By::Time => (
                Some(field(ui, "When", &mut self.time.text, "")),
                "It goes on the last kill before that time.".to_owned(),
            ),
            By::NewKill => (None, "For a kill that you had not counted yet. It is logged now.".to_owned()),
        };
        field_note(ui, &note, theme::MUTED);
        if is_switched && let Some(field) = &first_field {
            widgets::enter_field(ui.ctx(), field.id);
        }
        first_field
    }

    fn command(&self, _: &ViewContext) -> Result<Command, FormError> {
        let (target, item) = (self.target, self.item);
        let place = match self.by {
            By::Total => {
                let total: Option<u64> = typed::optional_count(TOTAL, &self.total)?;
                let total: u64 = total.ok_or_else(|| FormError::at(TOTAL, "type a whole number").on_save())?;
                return Ok(Command::DropAtTotal { target, item: Some(item), total });
            }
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
        Some(Confirm {
            what: "this drop",
            detail: "The kills that led to it stay, and join the next streak.".to_owned(),
            command,
        })
    }
}
