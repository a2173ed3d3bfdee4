//! The warning shown when the window is closed while some kills are not saved.

use egui::Ui;

use crate::gui::{Dialog, Flow, ViewContext, widgets};

pub(in crate::gui) struct UnsavedWarning;

impl Dialog for UnsavedWarning {
    fn title(&self) -> String {
        "Not everything is saved".to_owned()
    }

    fn ui(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Flow {
        let Some(unsaved) = view.app.status().unsaved else { return Flow::Close };
        widgets::problem(ui, &unsaved.to_string());
        ui.label("If you close lootluck now, you lose that. Fix the problem, and lootluck saves it by itself.");
        widgets::row(ui, |ui| {
            let stays = widgets::primary_button(ui, true, egui::Button::new("Keep lootluck open")).clicked();
            if ui.button("Close and lose it").clicked() {
                ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
            }
            Flow::close_if(stays)
        })
    }
}
