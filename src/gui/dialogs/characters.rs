//! The list of characters.

use egui::{Checkbox, Label, Ui};

use super::{CharacterForm, CharacterListForm, FormDialog, ResetForm, is_narrow};

use crate::app::AppHandle;
use crate::commands::Command;
use crate::gui::widgets::Table;
use crate::gui::{Dialog, Flow, ViewContext, size, theme, widgets};
use crate::journal::{CharacterSpec, Faction, Id};
use crate::model::Character;

pub(in crate::gui) struct CharactersDialog;

impl Dialog for CharactersDialog {
    fn title(&self) -> String {
        "Characters".to_owned()
    }

    fn width(&self) -> f32 {
        640.0
    }

    fn ui(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Flow {
        let characters: Vec<&Character> = view.state.all_characters().collect();
        if characters.is_empty() {
            widgets::muted(ui, "No characters yet. Add yours, and the Week tab shows who can still loot which boss.");
        } else {
            hiding(ui, view, &characters);
            let app: &AppHandle = view.app;
            let mut table = Table::new(&characters)
                .column("Name", 110.0, |ui, character| {
                    let mut is_shown: bool = !character.spec.hidden;
                    let tick = ui.add(Checkbox::without_text(&mut is_shown));
                    if widgets::reveal(tick.accessible_name(format!("Farm with {}", character.label()))).changed() {
                        app.submit(Command::HideCharacters { characters: vec![character.id()], is_hidden: !is_shown });
                    }
                    let name = widgets::character_name(character, size::NAME);
                    let name = if is_shown { name } else { name.color(theme::MUTED) };
                    ui.add(Label::new(name).truncate());
                })
                .wide();
            if !is_narrow(ui) {
                table = table
                    .column("About", 160.0, |ui, character| widgets::cell(ui, &about(&character.spec), theme::MUTED))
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

/// `level 80 · Horde · Draenor · Mage · EU`
fn about(spec: &CharacterSpec) -> String {
    let level: Option<String> = spec.level.map(|level| format!("level {level}"));
    let faction: Option<&str> = spec.faction.map(Faction::label);
    let parts = [level.as_deref(), faction, spec.realm.as_deref(), spec.class.as_deref(), Some(spec.region.label())];
    parts.into_iter().flatten().collect::<Vec<&str>>().join(" · ")
}

/// Hides or shows all at once, so that a player with many need only tick the few that they farm with.
fn hiding(ui: &mut Ui, view: &mut ViewContext, characters: &[&Character]) {
    widgets::row(ui, |ui| {
        widgets::muted(ui, "Unticked characters are hidden. Their kills still count.");
        let is_hidden: bool = characters.iter().all(|character| !character.spec.hidden);
        if characters.len() > 1 && widgets::chip_button(ui, if is_hidden { "Untick all" } else { "Tick all" }).clicked()
        {
            let characters: Vec<Id> = characters.iter().map(|character| character.id()).collect();
            view.submit(Command::HideCharacters { characters, is_hidden });
        }
    });
}
