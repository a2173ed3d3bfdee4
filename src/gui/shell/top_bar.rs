//! The tabs, and the overlay's switch.

use egui::{Align, Layout, RichText, Ui};

use crate::gui::action::{Action, Tab};
use crate::gui::scene::Scene;
use crate::gui::{theme, views, widgets};

/// Below this the bar drops the name, and wraps.
const ROOMY: f32 = 800.0;

pub(super) fn show(ui: &mut Ui, scene: &mut Scene, current: Tab) {
    egui::Panel::top("top bar").frame(theme::bar()).show(ui, |ui| {
        let is_roomy = ui.available_width() >= ROOMY;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = if is_roomy { 4.0 } else { 0.0 };
            if is_roomy {
                ui.label(RichText::new("LOOTLUCK").font(theme::display(19.0)).color(theme::GOLD));
                ui.add_space(16.0);
            } else {
                ui.spacing_mut().button_padding.x = 7.0;
            }
            for tab in Tab::MAIN {
                tab_button(ui, scene, tab, current);
            }
            if is_roomy {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    tab_button(ui, scene, Tab::Settings, current);
                    overlay_menu(ui, scene);
                });
            } else {
                overlay_menu(ui, scene);
                tab_button(ui, scene, Tab::Settings, current);
            }
        });
    });
}

fn tab_button(ui: &mut Ui, scene: &mut Scene, tab: Tab, current: Tab) {
    let action = Action::Show(tab);
    if ui.selectable_label(tab == current, action.label()).on_hover_text(action.shortcut_text(ui.ctx())).clicked() {
        scene.act(action);
    }
}

fn overlay_menu(ui: &mut Ui, scene: &mut Scene) {
    let button = egui::Button::selectable(scene.settings.overlay.open, "Overlay");
    widgets::menu(ui, button, |ui| views::overlay_switches(ui, scene));
}
