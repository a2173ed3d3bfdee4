//! The overlay, and the files for a stream.

use egui::Ui;

use crate::gui::widgets::copyable;
use crate::gui::{ViewContext, overlay, widgets};

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext) {
    widgets::muted(
        ui,
        "A small bar on top of the game. Drag it to move it, and its corner to resize it. Run the game windowed or borderless: full screen covers it.",
    );
    overlay::switches(ui, view);
    widgets::check_box(ui, &mut view.settings.stream_file, "Keep files of the counted hunt, for OBS");
    if view.settings.stream_file {
        widgets::muted(ui, "For a browser source of 720 by 200, with Local file ticked:");
        copyable(ui, view, view.app.folder().stream_page().display().to_string());
        widgets::muted(ui, "For a text source:");
        copyable(ui, view, view.app.folder().stream_file().display().to_string());
    }
}
