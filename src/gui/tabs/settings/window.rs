//! The text size, and the list of shortcuts.

use egui::{RichText, Ui};

use crate::gui::{Tab, ViewContext, WindowAction, space, theme, widgets};

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext) {
    let scales = [(0.85, "85%"), (1.0, "100%"), (1.25, "125%"), (1.5, "150%"), (2.0, "200%")];
    widgets::choice_field(ui, "Text size", &mut view.settings.text_scale, &scales);
    if !Tab::Week.is_of_use(view.state) {
        widgets::labelled(ui, "Week tab", |ui| {
            if widgets::button(ui, "Plan raids and routes") {
                view.act(WindowAction::Show(Tab::Week));
            }
        });
        widgets::field_note(ui, "It joins the tabs once you have a character, a lockout or a route.", theme::MUTED);
    }
    ui.add_space(space::GAP);
    widgets::section(ui, "Keys in this window");
    egui::Grid::new("shortcuts").min_row_height(0.0).show(ui, |ui| {
        for action in WindowAction::all() {
            ui.label(action.shortcut_text(ui.ctx()));
            ui.label(RichText::new(action.label()).color(theme::MUTED));
            ui.end_row();
        }
    });
    widgets::muted(ui, "Tab moves between controls, Enter presses one, and Escape closes a dialog.");
}
