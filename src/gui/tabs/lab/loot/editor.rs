//! A table's items and its way with repeats, as they are typed.

use egui::{Button, TextEdit, Ui};

use crate::commands::{Command, NewHunt};
use crate::gui::dialogs::with_head_start;
use crate::gui::tabs::lab::parts;
use crate::gui::{ViewContext, space, widgets};
use crate::lab::table::{LootItem, LootTable, MAX_ITEMS, Prevention, parse_weight};
use crate::odds::{DropRule, Rate};
use crate::report::lab::loot::item_name;
use crate::text::format;

pub(super) struct Editor {
    pub name: String,
    /// A weight that can't be read is NaN here, which the table's own check refuses.
    pub table: LootTable,
    weights: Vec<String>,
    /// As it was last opened or saved.
    unedited: (String, LootTable),
}

impl Editor {
    pub(super) fn new(name: &str, table: LootTable) -> Self {
        let weights = table.items.iter().map(|item| item.weight.to_string()).collect();
        Self { name: name.to_owned(), weights, unedited: (name.to_owned(), table.clone()), table }
    }

    /// Rolling is not editing.
    pub(super) fn has_unsaved_edits(&self) -> bool {
        let (name, table) = &self.unedited;
        self.name != *name || self.table != LootTable { history: self.table.history.clone(), ..table.clone() }
    }

    pub(super) fn mark_saved(&mut self) {
        self.unedited = (self.name.clone(), self.table.clone());
    }

    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        parts::small_print(ui, "Items and their weights");
        let mut removed = None;
        for index in 0..self.table.items.len() {
            if ui.push_id(index, |ui| ui.horizontal(|ui| self.row(ui, view, index)).inner).inner {
                removed = Some(index);
            }
        }
        if let Some(index) = removed {
            self.table.remove(index);
            self.weights.remove(index);
        }
        if ui.add_enabled(self.table.items.len() < MAX_ITEMS, Button::new("Add an item")).clicked() {
            self.table.items.push(LootItem::new("", 10.0));
            self.weights.push("10".to_owned());
        }
        ui.separator();
        let names = Prevention::ALL.map(|way| format::sentence(way.name()));
        let ways: Vec<_> = Prevention::ALL.into_iter().zip(names.iter().map(String::as_str)).collect();
        widgets::drop_down(ui, "On a repeat", &mut self.table.prevention, &ways);
        if self.table.prevention == Prevention::Shuffle {
            let passes = [(1, "1"), (2, "2"), (3, "3"), (4, "4"), (5, "5")];
            widgets::choice_field(ui, "Passes", &mut self.table.passes, &passes);
        }
        parts::small_print(ui, self.table.prevention.explanation());
    }

    /// Says whether the item is to be removed.
    fn row(&mut self, ui: &mut Ui, view: &mut ViewContext, index: usize) -> bool {
        let (item, number) = (&mut self.table.items[index], index + 1);
        ui.spacing_mut().item_spacing.x = space::SMALL;
        widgets::check_box(ui, &mut item.enabled, "").accessible_name(format!("Enable item {number}"));
        let name = TextEdit::singleline(&mut item.name).hint_text(format!("Item {number}")).char_limit(200);
        let name = name.text_color(parts::series_colour(index)).desired_width(ui.available_width() - 112.0);
        widgets::reveal(ui.add(name).accessible_name(format!("Name of item {number}")));
        let weight = TextEdit::singleline(&mut self.weights[index]).hint_text("weight").desired_width(68.0);
        if widgets::reveal(ui.add(weight).accessible_name(format!("Weight of item {number}"))).changed() {
            item.weight = parse_weight(&self.weights[index]).unwrap_or(f64::NAN);
        }
        let mut is_removed = false;
        let menu = widgets::menu(ui, Button::new("…"), |ui| {
            if ui
                .button("Track this item")
                .on_hover_text("Starts a hunt, with the item's long-run share as its drop rate.")
                .clicked()
            {
                match self.hunt(index) {
                    Ok(hunt) => view.submit(with_head_start(view.state, Command::AddAll(vec![hunt]))),
                    Err(cause) => view.show_error(format!("Not tracked: {cause}")),
                }
                ui.close();
            }
            if ui.button("Remove").clicked() {
                is_removed = true;
                ui.close();
            }
        });
        menu.accessible_name(format!("More for item {number}"));
        is_removed
    }

    fn hunt(&self, index: usize) -> Result<NewHunt, String> {
        let share = self.table.shares().map_err(|error| error.to_string())?.expected[index];
        if share == 0.0 {
            return Err("this item is never picked".to_owned());
        }
        let rate = Rate::try_from(share.min(1.0)).map_err(|error| error.to_string())?;
        let item = item_name(&self.table, index);
        let target = if self.name.trim().is_empty() { &item } else { &self.name }.clone();
        Ok(NewHunt { target, item: Some(item), rule: Some(DropRule::fixed(rate)), ..NewHunt::default() })
    }
}
