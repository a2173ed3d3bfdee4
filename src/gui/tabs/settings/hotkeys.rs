//! The global keys, the batch and the sounds.

use egui::{Button, RichText, Ui};

use crate::app::{HotkeyAction, Settings};
use crate::gui::dialogs::{RebindDialog, desktop_command, windows_notes};
use crate::gui::hotkeys::binding;
use crate::gui::widgets::reveal;
use crate::gui::{ViewContext, WindowAction, theme, widgets};

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext) {
    widgets::check_box(ui, &mut view.settings.hotkeys.enabled, "Hotkeys work while the game has focus");
    if let Some(cause) = view.keys.unavailable() {
        let advice =
            "so these keys work only in this window. Bind the commands below in your desktop's keyboard settings.";
        ui.label(RichText::new(format!("{cause}, {advice}")).color(theme::UNLUCKY));
    }
    for hotkey in HotkeyAction::ALL {
        let label = WindowAction::Hotkey(hotkey).label();
        widgets::labelled(ui, label, |ui| {
            let key = Some(binding::text_of(&view.settings.hotkeys, hotkey))
                .filter(|key| !key.is_empty())
                .unwrap_or("No key");
            let key = key.to_owned();
            let button =
                ui.add(Button::new(&key).min_size(egui::vec2(130.0, 0.0))).accessible_name(format!("{label}: {key}"));
            if reveal(button).on_hover_text("Change or try this key").clicked() {
                view.open(RebindDialog::new(hotkey));
            }
            if hotkey == HotkeyAction::KillBatch {
                let batch = egui::DragValue::new(&mut view.settings.batch).range(Settings::BATCHES).suffix(" a press");
                reveal(ui.add(batch).accessible_name("Kills per batch"));
            }
            if let Some(cause) = view.keys.error(hotkey) {
                widgets::problem(ui, &format!("{cause}. Choose another, or bind this command:"));
            } else if let Some(chosen) = view.keys.global_key(hotkey).filter(|chosen| *chosen != key) {
                widgets::muted(ui, format!("In your desktop's settings: {chosen}"));
            }
        });
        if view.keys.obstacle(hotkey).is_some() {
            desktop_command(ui, view, hotkey);
        }
    }
    windows_notes(ui, &HotkeyAction::ALL.map(|hotkey| binding::text_of(&view.settings.hotkeys, hotkey)));
    widgets::check_box(ui, &mut view.settings.sounds, "Play sounds for kills, drops and failures");
}
