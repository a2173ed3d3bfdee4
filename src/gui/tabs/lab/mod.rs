//! The Lab tab: one page a tool. A page works nothing out until it is on show.

mod dice;
mod hit_points;
mod job;
mod loot;
mod odds;
mod parts;
mod plot;
mod survival;
mod trials;

use egui::Ui;

use crate::gui::{ViewContext, space, widgets};
use crate::journal::Id;
use crate::odds::DropRule;

#[derive(Default)]
pub(in crate::gui) struct Lab {
    /// A place in the row of tools.
    shown: usize,
    odds: odds::Page,
    trials: trials::Page,
    loot: loot::Page,
    dice: dice::Page,
    hit_points: hit_points::Page,
    survival: survival::Page,
}

impl Lab {
    const TRIALS: usize = 1;

    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        let tools: [(&str, &mut dyn parts::Tool); 6] = [
            ("Odds", &mut self.odds),
            ("Drop trials", &mut self.trials),
            ("Loot tables", &mut self.loot),
            ("Dice", &mut self.dice),
            ("Hit points", &mut self.hit_points),
            ("Survival", &mut self.survival),
        ];
        let names: Vec<(usize, &str)> = tools.iter().map(|(name, _)| *name).enumerate().collect();
        widgets::row(ui, |ui| widgets::choice(ui, &mut self.shown, &names));
        ui.add_space(space::SMALL);
        let (name, tool) = (tools[self.shown].0, &mut *tools[self.shown].1);
        widgets::page(ui, name, |ui| ui.push_id(name, |ui| parts::lay_out(ui, view, tool)));
    }

    /// Turns to the drop trials, set up for one of the player's hunts.
    pub(in crate::gui) fn simulate(&mut self, target: Id, item: Id, rule: DropRule) {
        self.shown = Self::TRIALS;
        self.trials.follow(target, item, rule);
    }
}
