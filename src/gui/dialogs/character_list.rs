//! Adding many characters. A save or the game's folders fill the same list that can be pasted, so it can be pruned.

use egui::{Response, TextEdit, Ui};

use super::character::{region_field, usual_region};
use super::character_search::CharacterSearch;
use super::{Form, FormError};
use crate::catalogue::Class;
use crate::commands::Command;
use crate::gui::{ViewContext, size, theme, widgets};
use crate::import::character_list;
use crate::journal::Region;
use crate::model::NewCharacter;
use crate::text::format;

const MOST_SHOWN: usize = 60;

pub(in crate::gui) struct CharacterListForm {
    text: String,
    /// For the lines that name none.
    region: Region,
    search: CharacterSearch,
}

impl CharacterListForm {
    pub(in crate::gui) fn new(view: &ViewContext) -> Self {
        Self { text: String::new(), region: usual_region(view), search: CharacterSearch::default() }
    }
}

impl Form for CharacterListForm {
    fn title(&self) -> String {
        "Add characters".to_owned()
    }

    fn verb(&self) -> &'static str {
        "Add"
    }

    fn starts_empty(&self) -> bool {
        true
    }

    fn is_sent_by_enter(&self) -> bool {
        false
    }

    fn fields(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Option<Response> {
        widgets::muted(ui, "Type or paste one character a line. Realm and class are optional.");
        let edit = TextEdit::multiline(&mut self.text).hint_text("Main-Silvermoon, Paladin\nBankalt").desired_rows(7);
        let list = egui::ScrollArea::vertical()
            .id_salt("list")
            .max_height(164.0)
            .min_scrolled_height(164.0)
            .auto_shrink(false);
        let field =
            list.show(ui, |ui| ui.add(edit.desired_width(f32::INFINITY)).accessible_name("List of characters")).inner;
        for found in self.search.show(ui, view) {
            let line = character_list::line_of(&found);
            if self.text.lines().all(|listed| listed != line) {
                self.text = format!("{}\n{line}", self.text.trim_end()).trim_start().to_owned();
            }
        }
        region_field(ui, &mut self.region);
        if let Ok(characters @ [_, ..]) = character_list::parse(&self.text).as_deref() {
            preview(ui, characters);
        }
        Some(field)
    }

    fn command(&self, _: &ViewContext) -> Result<Command, FormError> {
        let mut characters = character_list::parse(&self.text).map_err(FormError::new)?;
        if characters.is_empty() {
            return Err(FormError::new("type at least one character"));
        }
        characters.iter_mut().for_each(|character| character.region = character.region.or(Some(self.region)));
        Ok(Command::AddCharacters(characters))
    }
}

/// Shows how each line was read.
fn preview(ui: &mut Ui, characters: &[NewCharacter]) {
    theme::inset().show(ui, |ui| {
        ui.set_width(ui.available_width());
        widgets::row(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(format!("{}:", format::counted(characters.len() as u64, "character")));
            for NewCharacter { name, realm, class, .. } in characters.iter().take(MOST_SHOWN) {
                let realm =
                    realm.as_deref().map(|realm| format!(" ({})", widgets::name(realm, 18))).unwrap_or_default();
                let colour = class.as_deref().and_then(Class::named).map(|class| class.colour);
                ui.label(
                    widgets::bold(format!("{}{realm}", widgets::name(name, 14)), size::SMALL)
                        .color(theme::class_colour(colour)),
                );
            }
        });
    });
}
