//! Trouble with the data folder, across the top of every tab.

use egui::{RichText, Ui};

use crate::gui::scene::Scene;
use crate::gui::{theme, widgets};
use crate::tracker::{Damage, Status};

const MOST_DAMAGE_SHOWN: usize = 2;

pub(super) fn show(ui: &mut Ui, scene: &mut Scene, status: &Status) {
    if status.unsaved.is_none() && status.damage.is_empty() {
        return;
    }
    egui::Panel::top("banners").frame(theme::bar().fill(theme::RAISED)).show(ui, |ui| {
        if let Some(unsaved) = &status.unsaved {
            ui.label(RichText::new(unsaved.to_string()).font(theme::bold(17.0)).color(theme::DANGER));
            widgets::muted(
                ui,
                "Keep playing and leave lootluck open: it keeps trying, and saves everything with its own time.",
            );
        }
        if !status.damage.is_empty() {
            damage(ui, scene, &status.damage);
        }
    });
}

fn damage(ui: &mut Ui, scene: &mut Scene, damage: &[Damage]) {
    let root = scene.remote.folder().root();
    for damage in damage.iter().take(MOST_DAMAGE_SHOWN) {
        let file = damage.file.strip_prefix(root).unwrap_or(&damage.file).to_owned();
        ui.label(RichText::new(format!("{}.", Damage { file, ..damage.clone() })).color(theme::UNLUCKY));
    }
    ui.horizontal_wrapped(|ui| {
        if damage.len() > MOST_DAMAGE_SHOWN {
            widgets::muted(ui, format!("And {} more: `lootluck doctor` lists them.", damage.len() - MOST_DAMAGE_SHOWN));
        }
        if ui
            .button("Restore from backups")
            .on_hover_text("Adds back what only the backups have. Removes nothing.")
            .clicked()
        {
            scene.remote.restore();
        }
        if ui.button("Open the data folder").clicked() {
            scene.open_data_folder();
        }
        if ui.button("Dismiss").on_hover_text("Damaged lines stay in their files.").clicked() {
            scene.remote.dismiss_damage();
        }
    });
}
