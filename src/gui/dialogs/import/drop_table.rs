//! A wiki's drop table, pasted or from a file. The player ticks the items that they want, and names their target.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use egui::{Button, ScrollArea, TextEdit, Ui, vec2};

use crate::app::Action;
use crate::commands::{Command, NewHunt};
use crate::gui::widgets::{self, Table, cell, reveal};
use crate::gui::{Dialog, Flow, ViewContext, theme};
use crate::import::{Choices, DropTable};
use crate::journal::{clean_name, loose_key};
use crate::model::Target;
use crate::odds::{DropRule, Rate, describe};
use crate::text::format;

const HINT: &str = "Item\tQuantity\tRarity\nDragon claw\t1\t1/512";

#[derive(Default)]
pub(super) struct DropTableDialog {
    is_from_file: bool,
    pasted: String,
    /// `None` while nothing is pasted.
    table: Option<Result<DropTable, String>>,
    target: String,
    wanted: HashSet<String>,
    was_focused: bool,
}

struct Offer<'a> {
    name: &'a str,
    rate: Option<Rate>,
    is_tracked: bool,
}

impl DropTableDialog {
    pub(super) fn of_file(path: &Path) -> Self {
        let table = DropTable::of_file(path).map_err(|error| error.to_string());
        Self { is_from_file: true, table: Some(table), ..Self::default() }
    }

    fn paste_box(&mut self, ui: &mut Ui) {
        widgets::muted(ui, "Copy a drop table from a wiki or a spreadsheet, with its headings, and paste it here.");
        let edit = TextEdit::multiline(&mut self.pasted).hint_text(HINT).desired_rows(3).desired_width(f32::INFINITY);
        let area = ScrollArea::vertical()
            .id_salt("pasted table")
            .max_height(72.0)
            .min_scrolled_height(72.0)
            .auto_shrink(false);
        let field = reveal(area.show(ui, |ui| ui.add(edit)).inner.accessible_name("Table"));
        if !self.was_focused && !ui.is_sizing_pass() {
            field.request_focus();
            self.was_focused = true;
        }
        if field.changed() {
            let read = || DropTable::pasted(&self.pasted).map_err(|cause| format!("can't read the table: {cause}"));
            self.table = (!self.pasted.trim().is_empty()).then(read);
        }
    }
}

/// An item that the target has is offered only if the table can give it its rate.
fn offers<'a>(table: &'a DropTable, target: Option<&Target>) -> Vec<Offer<'a>> {
    let items = target.into_iter().flat_map(|target| &target.items);
    let tracked: HashSet<String> =
        items.filter(|item| item.rule().is_some()).map(|item| loose_key(item.name())).collect();
    table.items().map(|(name, rate)| Offer { name, rate, is_tracked: tracked.contains(&loose_key(name)) }).collect()
}

fn list(ui: &mut Ui, offers: &[Offer], wanted: &mut HashSet<String>) {
    let table = Table::new(offers)
        .column("Item", 140.0, |ui, offer| {
            let mut is_ticked = offer.is_tracked || wanted.contains(offer.name);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            let tick = egui::Checkbox::new(&mut is_ticked, format::one_line(offer.name));
            if reveal(ui.add_enabled(!offer.is_tracked, tick)).changed() && !wanted.remove(offer.name) {
                wanted.insert(offer.name.to_owned());
            }
        })
        .wide()
        .column("Drop rate", 110.0, |ui, offer| match offer.is_tracked {
            true => cell(ui, "already tracked", theme::MUTED),
            false => cell(ui, &describe::rule(offer.rate.map(DropRule::fixed)), theme::TEXT),
        });
    // The buttons need their room too.
    let room = vec2(ui.available_width(), (ui.available_height() - 30.0).clamp(170.0, 380.0));
    ui.allocate_ui(room, |ui| table.show(ui, "drop table"));
}

/// An item that is new to a target with kills starts from those. An import would start it from nothing.
fn add(view: &mut ViewContext, table: &DropTable, target_name: &str, mut wanted: HashSet<String>) {
    let mut hunts: Vec<NewHunt> = Vec::new();
    if let Some(target) = view.state.find_target(target_name).filter(|target| target.kills > 0) {
        for (name, rate) in table.items() {
            if target.item_named(name).is_err() && wanted.remove(name) {
                hunts.push(NewHunt {
                    target: target.name().to_owned(),
                    item: Some(name.to_owned()),
                    rule: rate.map(DropRule::fixed),
                    kills: target.kills,
                    ..NewHunt::default()
                });
            }
        }
    }
    if !hunts.is_empty() {
        view.submit(Command::AddAll(hunts));
    }
    if !wanted.is_empty() {
        view.submit(Action::Import(Arc::new(table.import(target_name, &wanted)), Choices::default()));
    }
}

fn remarks(ui: &mut Ui, table: &DropTable) {
    let remarks = table.remarks();
    for note in &remarks.notes {
        widgets::muted(ui, note);
    }
    if remarks.skipped_count > 0 {
        ui.collapsing(format!("{} skipped", format::counted(remarks.skipped_count, "row")), |ui| {
            for skipped in &remarks.skipped {
                widgets::muted(ui, format::sentence(&format!("{}: {}", skipped.place, skipped.reason)));
            }
        });
    }
}

impl Dialog for DropTableDialog {
    fn title(&self) -> String {
        "Items from a drop table".to_owned()
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn ui(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Flow {
        if !self.is_from_file {
            self.paste_box(ui);
        }
        let table = match &self.table {
            Some(Ok(table)) => table,
            unread => {
                if let Some(Err(cause)) = unread {
                    widgets::problem(ui, cause);
                }
                return Flow::close_if(widgets::button(ui, "Cancel"));
            }
        };
        widgets::field(ui, "Dropped by", &mut self.target, "The boss, mob or chest");
        let (name, target) = (clean_name("target", &self.target), view.state.find_target(self.target.trim()));
        let (note, colour): (String, egui::Color32) = match (&name, target) {
            (_, Some(target)) => (format!("The items join {}.", widgets::name(target.name(), 40)), theme::MUTED),
            (Ok(_), None) => ("This makes a new target.".to_owned(), theme::MUTED),
            (Err(_), None) if self.wanted.is_empty() => ("Name what drops these items.".to_owned(), theme::MUTED),
            (Err(refusal), None) => (format::sentence(&refusal.to_string()), theme::DANGER),
        };
        widgets::steady_note(ui, &note, colour);
        let offers = offers(table, target);
        remarks(ui, table);
        list(ui, &offers, &mut self.wanted);

        let open = || offers.iter().filter(|offer| !offer.is_tracked).map(|offer| offer.name);
        let ticked = open().filter(|name| self.wanted.contains(*name)).count();
        widgets::row(ui, |ui| {
            let verb =
                if ticked == 0 { "Add".to_owned() } else { format!("Add {}", format::counted(ticked as u64, "item")) };
            let is_sent = widgets::primary_button(ui, ticked > 0 && name.is_ok(), Button::new(verb)).clicked();
            if let (true, Ok(name)) = (is_sent, &name) {
                add(view, table, name, self.wanted.clone());
            }
            let is_cancelled = widgets::button(ui, "Cancel");
            if widgets::button(ui, if ticked == 0 { "Tick all" } else { "Untick all" }) {
                self.wanted = open().filter(|_| ticked == 0).map(str::to_owned).collect();
            }
            Flow::close_if(is_sent || is_cancelled)
        })
    }
}
