//! The data folder and its backups.

use egui::Ui;

use crate::app::Action;
use crate::gui::dialogs::FolderDialog;
use crate::gui::widgets::copyable;
use crate::gui::{ViewContext, WindowAction, widgets};

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext) {
    widgets::muted(ui, "Each kill is saved at once. This folder keeps dated backups, and can be synced between PCs.");
    copyable(ui, view, view.app.folder().root().display().to_string());
    widgets::row(ui, |ui| {
        if widgets::button(ui, "Open the folder") {
            view.open_data_folder();
        }
        if widgets::button(ui, "Change the folder…") {
            view.open(FolderDialog::new(view.app.folder()));
        }
        if widgets::button(ui, "Import…") {
            view.act(WindowAction::Import);
        }
        if widgets::button(ui, "Restore from backups") {
            view.submit(Action::Restore);
        }
    });
    widgets::muted(ui, "Restoring brings back anything that has gone missing. Your newer kills stay.");
}
