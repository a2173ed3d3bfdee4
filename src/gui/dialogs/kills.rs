//! Forms that add and edit kills, one entry or one session at a time.

use egui::{Response, Ui};

use super::typed::{self, TimeText};
use super::{Confirm, Form, FormDialog, FormError, NoteForm};
use crate::commands::{Command, KillChange, KillPick, Who};
use crate::gui::widgets::{field, field_note};
use crate::gui::{ViewContext, theme, widgets};
use crate::journal::{EventRef, Id, Kill};
use crate::model::{Session, Target};
use crate::time::{HOUR, Time, local};

fn character_field(ui: &mut Ui, view: &ViewContext, character: &mut Option<Id>) {
    let named = view.state.characters().map(|character| (Some(character.spec.id), character.spec.name.as_str()));
    let options: Vec<(Option<Id>, &str)> = std::iter::once((None, "No one in particular")).chain(named).collect();
    if options.len() > 1 {
        widgets::drop_down(ui, "Character", character, &options);
    }
}

pub(in crate::gui) struct TotalForm {
    target: Id,
    total: String,
}

impl TotalForm {
    pub(in crate::gui) fn new(target: &Target) -> Self {
        Self { target: target.id(), total: target.kills.to_string() }
    }
}

impl Form for TotalForm {
    fn title(&self) -> String {
        "Set the total".to_owned()
    }

    fn fields(&mut self, ui: &mut Ui, _: &mut ViewContext) -> Option<Response> {
        let total = field(ui, "Kills in all", &mut self.total, "");
        field_note(ui, "Your current streak goes up or down to match. Farm time and pace don't change.", theme::MUTED);
        Some(total)
    }

    fn command(&self, _: &ViewContext) -> Result<Command, FormError> {
        Ok(Command::SetTotal { target: self.target, total: typed::count("Kills in all", &self.total)? })
    }
}

pub(in crate::gui) struct AddKillsForm {
    target: Id,

    count: String,
    time: TimeText,
    character: Option<Id>,
    is_bonus_roll: bool,
}

impl AddKillsForm {
    pub(in crate::gui) fn new(target: &Target, now: Time) -> Self {
        Self {
            target: target.id(),
            count: "1".to_owned(),
            time: TimeText::new(now),
            character: None,
            is_bonus_roll: false,
        }
    }
}

impl Form for AddKillsForm {
    fn title(&self) -> String {
        "Add kills".to_owned()
    }

    fn fields(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Option<Response> {
        let count = field(ui, "Kills", &mut self.count, "");
        field(ui, "When", &mut self.time.text, "2026-03-04 20:15");
        character_field(ui, view, &mut self.character);
        if view.state.target(self.target).is_ok_and(|target| target.spec.lockout.is_some()) {
            widgets::labelled(ui, "", |ui| {
                widgets::check_box(ui, &mut self.is_bonus_roll, "A bonus roll: count it even if locked")
            });
        }
        Some(count)
    }

    fn command(&self, _: &ViewContext) -> Result<Command, FormError> {
        Ok(Command::Kill {
            target: self.target,
            count: typed::count("Kills", &self.count)?,
            at: self.time.edited("When")?,
            who: self.character.map_or(Who::Unnamed, Who::Character),
            difficulty: None,
            force: self.is_bonus_roll,
        })
    }
}

pub(in crate::gui) struct AddSessionForm {
    target: Id,
    kills: String,
    start: TimeText,
    end: TimeText,
}

impl AddSessionForm {
    pub(in crate::gui) fn new(target: &Target, now: Time) -> Self {
        Self {
            target: target.id(),
            kills: "100".to_owned(),
            start: TimeText::new(now.plus(-HOUR)),
            end: TimeText::new(now),
        }
    }
}

impl Form for AddSessionForm {
    fn title(&self) -> String {
        "Add a session".to_owned()
    }

    fn fields(&mut self, ui: &mut Ui, _: &mut ViewContext) -> Option<Response> {
        let kills = field(ui, "Kills", &mut self.kills, "");
        field(ui, "From", &mut self.start.text, "2026-03-04 20:15");
        field(ui, "To", &mut self.end.text, "2026-03-04 21:15");
        field_note(ui, "The kills are spread evenly over that time.", theme::MUTED);
        Some(kills)
    }

    fn command(&self, _: &ViewContext) -> Result<Command, FormError> {
        let kills = typed::count("Kills", &self.kills)?;
        Ok(Command::AddSession {
            target: self.target,
            start: self.start.read("From")?,
            end: self.end.read("To")?,
            kills,
        })
    }
}

pub(in crate::gui) struct EditKillsForm {
    target: Id,
    pick: KillPick,
    at: Time,
    destination: Id,
    start: TimeText,
    /// The count and the character, which only a single entry has.
    entry: Option<(String, Option<Id>)>,
}

impl EditKillsForm {
    pub(in crate::gui) fn of_kill(target: Id, event: EventRef, kill: &Kill) -> Self {
        Self {
            entry: Some((kill.count.to_string(), kill.character)),
            ..Self::new(target, KillPick::One(event), kill.at)
        }
    }

    pub(in crate::gui) fn of_session(target: Id, session: &Session) -> Self {
        Self::new(target, KillPick::Session(session.start), session.start)
    }

    fn new(target: Id, pick: KillPick, at: Time) -> Self {
        Self { target, pick, at, destination: target, start: TimeText::new(at), entry: None }
    }

    fn time_label(&self) -> &'static str {
        if self.entry.is_some() { "When" } else { "Starts" }
    }
}

impl Form for EditKillsForm {
    fn title(&self) -> String {
        if self.entry.is_some() { "Edit kill" } else { "Edit session" }.to_owned()
    }

    fn fields(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Option<Response> {
        let time = field(ui, self.time_label(), &mut self.start.text, "2026-03-04 20:15");
        let targets: Vec<(Id, &str)> = view.state.targets().iter().map(|target| (target.id(), target.name())).collect();
        widgets::drop_down(ui, "Target", &mut self.destination, &targets);
        if let Some((count, character)) = &mut self.entry {
            field(ui, "Kills", count, "");
            character_field(ui, view, character);
        }
        if widgets::labelled(ui, "", |ui| ui.button("Add a note…")).clicked() {
            view.open(FormDialog::new(NoteForm::new(self.target, self.at)));
        }
        Some(time)
    }

    fn command(&self, _: &ViewContext) -> Result<Command, FormError> {
        let change = KillChange {
            target: Some(self.destination),
            start: self.start.edited(self.time_label())?,
            count: self.entry.as_ref().map(|(count, _)| typed::count("Kills", count)).transpose()?,
            character: self.entry.as_ref().map(|(_, character)| *character),
            difficulty: None,
        };
        Ok(Command::EditKills { target: self.target, pick: self.pick, change })
    }

    fn deletion(&self, _: &ViewContext) -> Option<Confirm> {
        let when = local::date_and_time(self.at);
        let (what, detail) = match self.pick {
            KillPick::One(_) => ("this kill", format!("This deletes what you logged on {when}.")),
            KillPick::Session(_) => {
                ("this session", format!("This deletes the session of {when}, with its kills and drops."))
            }
        };
        Some(Confirm { what, detail, command: Command::DeleteKills { target: self.target, pick: self.pick } })
    }
}
