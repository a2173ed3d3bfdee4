//! Writing a note into a target's history.

use egui::{Response, Ui};

use super::typed::TimeText;
use super::{Confirm, Form, FormError};
use crate::commands::Command;
use crate::gui::ViewContext;
use crate::gui::widgets::field;
use crate::journal::{EventRef, Id, Note};
use crate::time::Time;

pub(in crate::gui) struct NoteForm {
    target: Id,
    replacing: Option<EventRef>,
    text: String,
    time: TimeText,
}

impl NoteForm {
    pub(in crate::gui) fn new(target: Id, at: Time) -> Self {
        Self { target, replacing: None, text: String::new(), time: TimeText::new(at) }
    }

    pub(in crate::gui) fn editing(event: EventRef, note: &Note) -> Self {
        Self { replacing: Some(event), text: note.text.clone(), ..Self::new(note.target, note.at) }
    }
}

impl Form for NoteForm {
    fn title(&self) -> String {
        if self.replacing.is_some() { "Edit note" } else { "Add a note" }.to_owned()
    }

    fn starts_empty(&self) -> bool {
        true
    }

    fn fields(&mut self, ui: &mut Ui, _: &mut ViewContext) -> Option<Response> {
        let text = field(ui, "Note", &mut self.text, "The camp by the river respawns faster");
        field(ui, "When", &mut self.time.text, "2026-03-04 20:15");
        Some(text)
    }

    fn command(&self, _: &ViewContext) -> Result<Command, FormError> {
        Ok(Command::Note {
            target: self.target,
            at: self.time.read("When")?,
            text: self.text.clone(),
            replacing: self.replacing,
        })
    }

    fn deletion(&self, _: &ViewContext) -> Option<Confirm> {
        let command = Command::DeleteMarker(self.replacing?);
        Some(Confirm { what: "this note", detail: "This deletes the note.".to_owned(), command })
    }
}
