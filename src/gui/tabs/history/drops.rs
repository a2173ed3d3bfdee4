//! Every drop, with a date or without.

use std::cmp::Reverse;

use egui::Ui;

use crate::gui::dialogs::{DropForm, FormDialog};
use crate::gui::widgets::{Table, verdict};
use crate::gui::{Derived, ViewContext, size, widgets};
use crate::journal::Id;
use crate::model::{DropRecord, Item, State, Target};
use crate::report::streak::Verdict;
use crate::text::format;
use crate::time::{Time, local};

#[derive(Default)]
pub(super) struct Drops {
    /// Each with its item, newest first.
    rows: Derived<Option<Id>, Vec<(Id, DropRecord)>>,
}

fn list(state: &State, only: &Option<Id>, _: Time) -> (Vec<(Id, DropRecord)>, Time) {
    let mut rows: Vec<(Id, DropRecord)> = Vec::new();
    for target in state.targets().iter().filter(|target| only.is_none_or(|only| only == target.id())) {
        rows.extend(target.drops().map(|(item, drop)| (item.id(), *drop)));
    }
    rows.reverse();
    rows.sort_by_key(|(_, drop)| Reverse(drop.time()));
    (rows, Time::LAST)
}

impl Drops {
    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext, only: Option<Id>) {
        let rows = self.rows.get(ui, view, only, list);
        if rows.is_empty() {
            widgets::muted(ui, "No drops yet.");
            return;
        }
        let state: &State = view.state;
        let item = move |(item, drop): &(Id, DropRecord)| state.target(drop.target).ok()?.item(*item).ok();
        let mut table = Table::new(&rows)
            .text("When", 82.0, |(_, drop)| Some(drop.time().map_or("no date".to_owned(), local::date)))
            .optional(4)
            .item(140.0, item);
        if only.is_none() && state.targets().len() > 1 {
            table = table.name("Target", 70.0, |(_, drop)| state.target(drop.target).map_or("", Target::name));
            table = table.optional(2);
        }
        table
            .count("On kill", 54.0, |(_, drop)| drop.kills)
            .number("Farm time", 70.0, |(_, drop)| drop.farm_millis.map(format::timer))
            .optional(1)
            .column("Luck", 146.0, |ui, (_, drop)| {
                if let Some(luck) = Verdict::of_drop(drop) {
                    verdict::badge(ui, luck, size::NAME);
                }
            })
            .optional(3)
            .column("", 108.0, |ui, row| {
                if let Some(item) = item(row) {
                    buttons(ui, view, item, &row.1);
                }
            })
            .right()
            .show(ui, "drops");
    }
}

/// From right to left.
pub(super) fn buttons(ui: &mut Ui, view: &mut ViewContext, item: &Item, drop: &DropRecord) {
    let edit = ui.add_enabled(drop.event.is_some(), egui::Button::new(widgets::bold("Edit", size::NAME)));
    if widgets::reveal(edit).on_disabled_hover_text("This drop comes from an imported count.").clicked() {
        view.open(FormDialog::new(DropForm::correcting(item, drop, view.now)));
    }
    if widgets::reveal(ui.button("Card")).clicked() {
        view.show_drop(item, drop);
    }
}
