//! The hunt's name, its other items, and everything that can be done to it.

use egui::{Align, Button, Label, Layout, RichText, Sense, Ui, vec2};

use crate::commands::Command;
use crate::gui::dialogs::{AddKillsForm, FormDialog, HuntForm, ItemForm, LookForm, ShareDialog, TargetForm, TotalForm};
use crate::gui::{Request, ViewContext, WindowAction, size, space, theme, widgets};
use crate::journal::TargetSpec;
use crate::model::{Item, Target};
use crate::report::look::ItemLook;
use crate::report::snapshot::Snapshot;
use crate::text::format;

/// In a narrower card the icon and the name are smaller.
const ROOMY: f32 = 520.0;
const LOOK: &str = "Icon and colour…";

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext, target: &Target, item: &Item, hunt: &Snapshot) {
    let (side, font) = if ui.available_width() >= ROOMY { (56.0, size::FIGURE) } else { (42.0, size::LARGE) };
    let mut is_icon_clicked = false;
    let title = |ui: &mut Ui| {
        let icon = widgets::item_icon(ui, &hunt.look, side).rect;
        is_icon_clicked = widgets::clickable(ui, icon, "icon", Sense::click(), LOOK).on_hover_text(LOOK).clicked();
        ui.add_space(side / 14.0);
        let lines = vec2(ui.available_width(), font * 1.35 + size::NAME * 1.42);
        ui.allocate_ui_with_layout(lines, Layout::top_down(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(Label::new(widgets::item_name(&hunt.item, &hunt.look, font).font(theme::display(font))).truncate());
            widgets::hunt_subtitle(ui, hunt);
        });
    };
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = space::SMALL;
        more_menu(ui, view, target, item, side < 56.0);
        if !view.is_list_shown && widgets::button(ui, "Hunts") {
            view.act(WindowAction::Search);
        }
    };
    egui::Sides::new().height(side).shrink_left().truncate().show(ui, title, buttons);
    if is_icon_clicked {
        view.open(FormDialog::new(LookForm::new(item)));
    }
    if target.items.len() > 1 {
        ui.horizontal_wrapped(|ui| item_switch(ui, view, target, item));
    }
    ui.add_space(space::SMALL);
}

fn more_menu(ui: &mut Ui, view: &mut ViewContext, target: &Target, item: &Item, is_narrow: bool) {
    let button = Button::new(widgets::bold(if is_narrow { "▾" } else { "More ▾" }, size::NAME));
    let entries = |ui: &mut Ui| {
        if entry(ui, "Share…") {
            view.open(ShareDialog::default());
        }
        if let Some(rule) = item.rule()
            && entry(ui, "Simulate this hunt")
        {
            view.requests.push(Request::Simulate { target: target.id(), item: item.id(), rule });
        }
        if !view.is_list_shown && entry(ui, WindowAction::Import.label()) {
            view.act(WindowAction::Import);
        }
        ui.separator();
        target_menu(ui, view, target, item);
    };
    let room = ui.ctx().content_rect().bottom() - ui.max_rect().bottom() - space::WIDE;
    let list = egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room);
    widgets::menu(ui, button, |ui| list.show(ui, entries).inner).accessible_name("More");
}

fn item_switch(ui: &mut Ui, view: &mut ViewContext, target: &Target, shown: &Item) {
    for item in &target.items {
        let state = if item.spec.collected { "collected".to_owned() } else { format::counted(item.streak, "kill") };
        let label = RichText::new(format!("{} · {state}", widgets::name(item.name(), 32)));
        if widgets::chip(ui, item.id() == shown.id(), label.color(theme::quality_colour(ItemLook::of(item).quality)))
            .clicked()
        {
            view.select(target.id(), item.id());
        }
    }
}

pub(in crate::gui::tabs) fn toggle_pin(view: &mut ViewContext, target: &Target) {
    view.submit(Command::EditTarget(TargetSpec { pinned: !target.spec.pinned, ..target.spec.clone() }));
}

pub(in crate::gui::tabs) fn target_menu(ui: &mut Ui, view: &mut ViewContext, target: &Target, item: &Item) {
    if entry(ui, if target.spec.pinned { "Unpin" } else { "Pin to the top" }) {
        toggle_pin(view, target);
    }
    if entry(ui, LOOK) {
        view.open(FormDialog::new(LookForm::new(item)));
    }
    if entry(ui, "Edit item and rate…") {
        view.open(FormDialog::new(ItemForm::new(item)));
    }
    if ui.add(Button::new("Edit target…").shortcut_text(WindowAction::EditTarget.shortcut_text(ui.ctx()))).clicked() {
        view.open(FormDialog::new(TargetForm::new(target)));
    }
    if entry(ui, "Add another item…") {
        view.open(FormDialog::new(HuntForm::for_another_item(target)));
    }
    ui.separator();
    if entry(ui, "Set the total…") {
        view.open(FormDialog::new(TotalForm::new(target)));
    }
    let add_kills = if target.spec.lockout.is_some() { "Add a past kill or a bonus roll…" } else { "Add kills…" };
    if entry(ui, add_kills) {
        view.open(FormDialog::new(AddKillsForm::new(target, view.now)));
    }
    ui.separator();
    if entry(ui, if item.spec.collected { "Farm it again" } else { "Mark as collected" }) {
        view.set_collected(item, !item.spec.collected);
    }
    if entry(ui, if target.spec.archived { "Bring back from the archive" } else { "Archive target" }) {
        view.submit(Command::EditTarget(TargetSpec { archived: !target.spec.archived, ..target.spec.clone() }));
    }
    if entry(ui, "Delete target…") {
        view.open(FormDialog::new(TargetForm::deletion_of(target)));
    }
}

/// The menu scrolls in a low window, and follows the keyboard.
fn entry(ui: &mut Ui, label: &str) -> bool {
    widgets::reveal(ui.button(label)).clicked()
}
