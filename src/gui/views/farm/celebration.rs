//! The card that greets a drop. It is no dialog, so that kills go on counting under it.

use egui::{Button, RichText, Stroke, Ui, vec2};

use super::header::set_collected;
use crate::gui::dialogs::{DropForm, FormDialog};
use crate::gui::scene::Scene;
use crate::gui::{theme, widgets};
use crate::ledger::{Command, DropPlace, Id, Target};
use crate::report::glance::drop_story;
use crate::report::{format, outcome};

pub(super) struct Celebration {
    pub item: Id,
    /// The action that logged the drop.
    pub action: Id,
}

impl Celebration {
    /// False once it is answered, or its drop undone. It waits while another target is shown.
    pub(super) fn show(&self, ui: &mut Ui, scene: &mut Scene, target: &Target) -> bool {
        let Ok(item) = target.item(self.item) else { return true };
        let Some(drop) = outcome::drop_of(item, self.action) else { return false };
        let rarity = theme::rarity_colour(item.rule().map(|rule| rule.rate.get()));
        let card = theme::card().fill(theme::RAISED).stroke(Stroke::new(2.0, rarity)).show(ui, |ui| {
            ui.set_width(ui.available_width());
            paint_sparkles(ui, rarity);
            let title =
                RichText::new(format!("{}!", widgets::name(item.name(), 60))).font(theme::display(20.0)).color(rarity);
            ui.add(egui::Label::new(title).truncate());
            ui.label(RichText::new(format::sentence(&format!("{}.", drop_story(drop)))).font(theme::bold(17.0)));
            let row = ui.horizontal_wrapped(|ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                let is_collected = ui.add(Button::new(RichText::new("Mark it collected").color(theme::GOLD))).clicked();
                if is_collected {
                    set_collected(scene, item, true);
                }
                let keeps_farming = ui.button("Keep farming").clicked();
                if ui.button("Correct the kill…").clicked() {
                    scene.open(FormDialog::new(DropForm::correcting(item, drop, scene.now)));
                }
                // After a break, the latest kill is an old one, and probably not the one meant.
                let is_stale = item.streak == 0 && target.live_session(scene.now).is_none();
                if let Some(drop) = drop.event.filter(|_| is_stale && ui.button("It was a new kill").clicked()) {
                    scene.submit(Command::MoveDrop {
                        target: target.id(),
                        drop,
                        item: item.id(),
                        place: DropPlace::NewKill,
                    });
                }
                !(is_collected || keeps_farming)
            });
            row.inner
        });
        card.inner
    }
}

fn paint_sparkles(ui: &Ui, colour: egui::Color32) {
    if ui.available_width() < 640.0 {
        return;
    }
    let corner = ui.max_rect().right_top();
    for (left, down, radius, colour) in [
        (46.0, 44.0, 30.0, theme::GOLD),
        (92.0, 18.0, 13.0, colour),
        (12.0, 12.0, 10.0, colour),
        (88.0, 68.0, 9.0, theme::GOLD),
    ] {
        for arm in [vec2(radius, radius / 5.0), vec2(radius / 5.0, radius)] {
            let tips = [vec2(0.0, -arm.y), vec2(arm.x, 0.0), vec2(0.0, arm.y), vec2(-arm.x, 0.0)];
            let tips = tips.map(|tip| corner + vec2(-left, down) + tip);
            ui.painter().add(egui::Shape::convex_polygon(tips.into(), colour, Stroke::NONE));
        }
    }
}
