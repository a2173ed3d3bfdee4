//! A link to a web page.

use egui::Ui;

use super::link;
use crate::gui::{ViewContext, theme};

/// Opens a page in the player's browser.
pub(in crate::gui) fn web_link(ui: &mut Ui, view: &mut ViewContext, label: &str, address: &str) {
    let text = egui::RichText::new(label).font(theme::small()).color(theme::BRASS);
    if link(ui, text).on_hover_text(address).clicked()
        && let Err(error) = open::that_detached(address)
    {
        view.show_error(format!("No browser could open {address}: {error}"));
    }
}
