//! The top bar's menu of characters. A player with none never sees it.

use egui::{Button, RichText, Ui};

use crate::gui::dialogs::CharactersDialog;
use crate::gui::{ViewContext, size, theme, widgets};
use crate::journal::Id;
use crate::model::{Character, State};

/// With less room than this left in the bar, it shows the name alone.
const FITS_THE_VERB: f32 = 170.0;

/// The current character at the last frame. `None` before the first.
#[derive(Default)]
pub(super) struct Playing(Option<Option<Id>>);

impl Playing {
    /// Tells of a switch, whether a key, a menu, a command or the combat log made it.
    pub(super) fn news(&mut self, view: &ViewContext) -> Option<String> {
        let current = view.settings.current_character(view.state);
        let before = self.0.replace(current.map(Character::id))?;
        let switched_to = current.filter(|current| before != Some(current.id()))?;
        Some(format!("Now playing {}.", widgets::name(switched_to.label(), 60)))
    }
}

pub(super) fn menu(ui: &mut Ui, view: &mut ViewContext) {
    if view.state.characters().next().is_none() {
        return;
    }
    let current = view.settings.current_character(view.state);
    let name = current.map_or("anyone", Character::label);
    let muted = |text: &str| RichText::new(text).color(theme::MUTED);
    let shown = current.map_or_else(|| muted(name), |current| widgets::character_name(current, size::NAME));
    let shown = egui::AtomExt::atom_shrink(shown, true);
    let button = match ui.available_width() >= FITS_THE_VERB {
        true => Button::new((muted("Playing"), shown, muted("▾"))),
        false => Button::new((shown, muted("▾"))),
    };
    let entries = |ui: &mut Ui| {
        if let Some(chosen) = characters(ui, view.state, current.map(Character::id)) {
            view.settings.current_character = Some(chosen);
        }
        ui.separator();
        if ui.selectable_label(current.is_none(), "Anyone who is ready").clicked() {
            view.settings.current_character = None;
            ui.close();
        }
        if ui.button("Characters…").clicked() {
            view.open(CharactersDialog);
        }
    };
    widgets::menu(ui, button.truncate(), entries).accessible_name(format!("Playing {}", widgets::name(name, 40)));
}

/// A menu's list of all characters. Gives the one that was clicked.
pub(super) fn characters(ui: &mut Ui, state: &State, marked: Option<Id>) -> Option<Id> {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let height: f32 = (ui.ctx().content_rect().height() - 160.0).min(420.0);
    let mut chosen: Option<Id> = None;
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        for character in state.characters() {
            let name = widgets::character_name(character, size::NAME);
            if widgets::reveal(ui.selectable_label(marked == Some(character.id()), name)).clicked() {
                chosen = Some(character.id());
                ui.close();
            }
        }
    });
    chosen
}
