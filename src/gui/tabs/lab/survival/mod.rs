mod games;
mod hunts;

use egui::Ui;

use super::parts::{self, Tool};
use crate::gui::{ViewContext, widgets};

#[derive(Default)]
pub(super) struct Page {
    shows_hunts: bool,
    games: games::Page,
    hunts: hunts::Page,
}

impl Page {
    fn shown(&mut self) -> &mut dyn Tool {
        if self.shows_hunts { &mut self.hunts } else { &mut self.games }
    }
}

impl Tool for Page {
    fn inputs(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        parts::introduce(ui, "Survival", "It has lasted this long. How is it likely to end?");
        ui.horizontal_wrapped(|ui| {
            widgets::choice(ui, &mut self.shows_hunts, &[(false, "NetHack games"), (true, "My hunts")])
        });
        ui.separator();
        self.shown().inputs(ui, view);
    }

    fn results(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        self.shown().results(ui, view);
    }
}
