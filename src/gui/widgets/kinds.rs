//! The three switches for what the player collects.

use egui::Ui;

use super::reveal;
use crate::catalogue::Kinds;

/// Says whether one was switched. The last that is on stays on.
pub(in crate::gui) fn kind_switches(ui: &mut Ui, kinds: &mut Kinds) -> bool {
    let before: Kinds = *kinds;
    reveal(ui.checkbox(&mut kinds.mounts, "Mounts"));
    reveal(ui.checkbox(&mut kinds.pets, "Pets"));
    reveal(ui.checkbox(&mut kinds.toys, "Toys"));
    if !(kinds.mounts || kinds.pets || kinds.toys) {
        *kinds = before;
    }
    *kinds != before
}
