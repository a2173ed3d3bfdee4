//! A field for choosing difficulties by name.

use egui::Ui;

use crate::catalogue::difficulty;
use crate::gui::widgets;
use crate::journal::Difficulty;

/// A raid and a dungeon both have a "Heroic".
fn full_name(id: Difficulty) -> String {
    match difficulty::all().iter().find(|named| named.id == id && named.kind != "other") {
        Some(named) => format!("{} {}", named.name, named.kind),
        None => difficulty::name(id),
    }
}

/// Each chosen one is a chip that removes it. They stay in the order chosen. `none` says what no choice means.
pub(super) fn field(ui: &mut Ui, label: &str, chosen: &mut Vec<Difficulty>, none: &str) {
    widgets::labelled(ui, label, |ui| {
        if chosen.is_empty() {
            ui.label(none);
        }
        chosen.retain(|id| {
            let name = full_name(*id);
            !widgets::chip(ui, true, format!("{name} ×")).accessible_name(format!("Remove {name}")).clicked()
        });
        let mut others: Vec<&difficulty::Named> =
            difficulty::offered().filter(|named| !chosen.contains(&named.id)).collect();
        others.sort_by_key(|named| (named.kind != "raid", named.kind != "dungeon"));
        let list = egui::ComboBox::from_id_salt(label).width(70.0).height(260.0).selected_text("Add");
        let list = list.show_ui(ui, |ui| {
            for named in others {
                if widgets::reveal(ui.selectable_label(false, full_name(named.id))).clicked() {
                    chosen.push(named.id);
                    ui.close();
                }
            }
        });
        widgets::reveal(list.response.accessible_name(format!("{label}: add")));
    });
}
