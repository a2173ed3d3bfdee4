//! The list of characters.

use egui::{Label, Ui};

use super::{CharacterForm, CharacterListForm, FormDialog, ResetForm, is_narrow};

use crate::commands::Command;
use crate::gui::widgets::Table;
use crate::gui::{Dialog, Flow, ViewContext, size, theme, widgets};
use crate::journal::CharacterSpec;
use crate::model::Character;
use crate::report::week;

pub(in crate::gui) struct CharactersDialog;

impl Dialog for CharactersDialog {
    fn title(&self) -> String {
        "Characters".to_owned()
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn ui(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Flow {
        let characters: Vec<&Character> = view.state.characters().collect();
        if characters.is_empty() {
            widgets::muted(ui, "No characters yet. Add yours, and the Week tab shows who can still loot which boss.");
        } else {
            let mut table = Table::new(&characters)
                .column("Name", 90.0, |ui, character| {
                    let name = widgets::character_name(character, size::NAME);
                    ui.add(Label::new(name).truncate());
                })
                .wide();
            if !is_narrow(ui) {
                table = table
                    .column("Realm, class and region", 160.0, |ui, character| {
                        widgets::cell(ui, &week::about_character(character), theme::MUTED)
                    })
                    .wide();
            }
            let table = table.column("", 116.0, |ui, character| {
                let button = ui.button("Edit").accessible_name(format!("Edit {}", character.label()));
                if widgets::reveal(button).clicked() {
                    view.open(FormDialog::new(CharacterForm::editing(character)));
                }
                // A save brings bank alts by the dozen, so this asks no question.
                let button = ui.button("Delete").accessible_name(format!("Delete {}", character.label()));
                if widgets::reveal(button).on_hover_text("Its kills stay. Undo brings it back.").clicked() {
                    view.submit(Command::EditCharacter(CharacterSpec { deleted: true, ..character.spec.clone() }));
                }
            });
            // The buttons below stay in view.
            let room = egui::vec2(ui.available_width(), ui.available_height() - 50.0);
            ui.allocate_ui(room, |ui| table.show(ui, "characters"));
        }
        widgets::row(ui, |ui| {
            if widgets::button(ui, "Add one…") {
                view.open(FormDialog::new(CharacterForm::new(view)));
            }
            if widgets::button(ui, "Add many…") {
                view.open(FormDialog::new(CharacterListForm::new(view)));
            }
            if widgets::button(ui, "Reset times…") {
                view.open(FormDialog::new(ResetForm::new(view.state)));
            }
            Flow::close_if(widgets::button(ui, "Close"))
        })
    }
}
