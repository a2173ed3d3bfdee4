//! How a page makes use of a low or a large window.

use egui::Ui;

use crate::gui::{size, space, theme};

const LOW_WINDOW: f32 = 560.0;
const LARGE_WINDOW: egui::Vec2 = egui::vec2(1500.0, 900.0);
const LARGEST_FIGURE: f32 = 72.0;
const LOWEST_PLOT: f32 = 130.0;
/// A curve says no more for being higher than this.
const HIGHEST_PLOT: f32 = 660.0;

/// Then the figures are smaller, and the Farm tab's buttons stand above them.
pub(in crate::gui) fn is_low_window(ui: &Ui) -> bool {
    ui.ctx().content_rect().height() < LOW_WINDOW
}

pub(in crate::gui) fn is_large_window(ui: &Ui) -> bool {
    ui.ctx().content_rect().size().min(LARGE_WINDOW) == LARGE_WINDOW
}

/// Of a page's large figures.
pub(in crate::gui) fn figure_size(ui: &Ui) -> f32 {
    if is_low_window(ui) {
        size::FIGURE
    } else if is_large_window(ui) {
        LARGEST_FIGURE
    } else if ui.ctx().content_rect().width() < 760.0 {
        size::BIG
    } else {
        size::HUGE
    }
}

/// Fills the page, but for what is to stand below the plot.
pub(in crate::gui) fn plot_height(ui: &Ui, below: f32) -> f32 {
    (ui.available_height() - below - space::ROW - 1.0).clamp(LOWEST_PLOT, HIGHEST_PLOT).floor()
}

/// A card across the whole width, with no gap after it.
pub(in crate::gui) fn last_card(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    theme::card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        content(ui);
    });
}
