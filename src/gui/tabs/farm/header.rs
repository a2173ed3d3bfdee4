//! A page's name, and everything that can be done to it.

use egui::{Align, Button, Label, Layout, Pos2, Rect, RichText, Sense, Ui, vec2};

use crate::commands::Command;
use crate::gui::dialogs::{
    AddKillsForm, DropForm, FormDialog, HuntForm, ItemForm, LookForm, ShareDialog, TargetForm, TotalForm,
};
use crate::gui::toast::Win;
use crate::gui::{Request, ViewContext, WindowAction, size, space, theme, widgets};
use crate::journal::TargetSpec;
use crate::model::{Item, Target};
use crate::report::look::ItemLook;
use crate::report::snapshot::Snapshot;
use crate::report::trophy::dotted;
use crate::text::format;

/// In a narrower card the icon and the name are smaller.
const ROOMY: f32 = 520.0;
const LOOK: &str = "Icon and colour…";

pub(super) fn of_hunt(ui: &mut Ui, view: &mut ViewContext, target: &Target, item: &Item, hunt: &Snapshot) {
    show(ui, view, target, Some(item), true, |ui| widgets::hunt_subtitle(ui, hunt));
}

/// Returns the icon's centre.
pub(super) fn of_win(ui: &mut Ui, view: &mut ViewContext, win: Win, subtitle: &str, has_buttons: bool) -> Pos2 {
    show(ui, view, win.target, Some(win.item), has_buttons, |ui| subtitle_line(ui, subtitle))
}

pub(super) fn of_set(ui: &mut Ui, view: &mut ViewContext, target: &Target) {
    let hunts: Option<String> = target.spec.place.is_none().then(|| format::counted(target.items.len() as u64, "hunt"));
    let subtitle: String =
        dotted([target.spec.place.clone(), hunts, target.spec.archived.then(|| "archived".to_owned())]);
    show(ui, view, target, None, true, |ui| subtitle_line(ui, &subtitle));
}

fn subtitle_line(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(format::one_line(text)).size(size::NAME).color(theme::MUTED)).truncate());
}

/// With no item, it is the target's own header. Returns the icon's centre.
fn show(
    ui: &mut Ui,
    view: &mut ViewContext,
    target: &Target,
    item: Option<&Item>,
    has_buttons: bool,
    subtitle: impl FnOnce(&mut Ui),
) -> Pos2 {
    let is_narrow: bool = ui.available_width() < ROOMY;
    let (side, font): (f32, f32) = match (is_narrow, widgets::is_large_window(ui)) {
        (true, _) => (42.0, size::LARGE),
        (false, false) => (56.0, size::FIGURE),
        (false, true) => (80.0, size::BIG),
    };
    let look = ItemLook::of(item.unwrap_or_else(|| target.lead_item(None)));
    let name: RichText = match item {
        Some(item) => widgets::item_name(item.name(), &look, font),
        None => RichText::new(format::one_line(target.name())).color(theme::GOLD),
    };
    let title = |ui: &mut Ui| {
        let icon: Rect = widgets::item_icon(ui, &look, side).rect;
        ui.add_space(side / 14.0);
        let lines = vec2(ui.available_width(), font * 1.35 + size::NAME * 1.42);
        ui.allocate_ui_with_layout(lines, Layout::top_down(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(Label::new(name.font(theme::display(font))).truncate());
            subtitle(ui);
        });
        icon
    };
    let buttons = |ui: &mut Ui| {
        if has_buttons {
            buttons(ui, view, target, item, is_narrow);
        }
    };
    let (icon, ()) = egui::Sides::new().height(side).shrink_left().truncate().show(ui, title, buttons);
    if let Some(item) = item
        && widgets::clickable(ui, icon, "icon", Sense::click(), LOOK).on_hover_text(LOOK).clicked()
    {
        view.open(FormDialog::new(LookForm::new(item)));
    }
    ui.add_space(space::SMALL);
    icon.center()
}

/// From right to left.
fn buttons(ui: &mut Ui, view: &mut ViewContext, target: &Target, item: Option<&Item>, is_narrow: bool) {
    ui.spacing_mut().item_spacing.x = space::SMALL;
    more_menu(ui, view, target, item, is_narrow);
    let all: String = format!("All {}", target.items.len());
    if item.is_some() && target.items.len() > 1 {
        let button = widgets::reveal(ui.button(widgets::bold(all, size::NAME)));
        if button.on_hover_text(format!("All hunts of {}", widgets::name(target.name(), 60))).clicked() {
            view.select_set(target);
        }
    }
    if !view.is_list_shown && widgets::button(ui, "Hunts") {
        view.act(WindowAction::Search);
    }
}

fn more_menu(ui: &mut Ui, view: &mut ViewContext, target: &Target, item: Option<&Item>, is_narrow: bool) {
    let button = Button::new(widgets::bold(if is_narrow { "▾" } else { "More ▾" }, size::NAME));
    let entries = |ui: &mut Ui| {
        if item.is_some() && entry(ui, "Share…") {
            view.open(ShareDialog::default());
        }
        if let Some(item) = item
            && let Some(rule) = item.rule()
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

pub(in crate::gui::tabs) fn toggle_pin(view: &mut ViewContext, target: &Target) {
    view.submit(Command::EditTarget(TargetSpec { pinned: !target.spec.pinned, ..target.spec.clone() }));
}

/// With no item, it has only what concerns the target.
pub(in crate::gui::tabs) fn target_menu(ui: &mut Ui, view: &mut ViewContext, target: &Target, item: Option<&Item>) {
    if entry(ui, if target.spec.pinned { "Unpin" } else { "Pin to the top" }) {
        toggle_pin(view, target);
    }
    if let Some(item) = item
        && entry(ui, LOOK)
    {
        view.open(FormDialog::new(LookForm::new(item)));
    }
    if let Some(item) = item
        && entry(ui, "Edit item and rate…")
    {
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
    if entry(ui, &target.spec.unit.say(add_kills)) {
        view.open(FormDialog::new(AddKillsForm::new(target, view.now)));
    }
    if entry(ui, "Add a past drop…") {
        view.open(FormDialog::new(DropForm::past(target, item.unwrap_or_else(|| target.lead_item(None)), view.now)));
    }
    ui.separator();
    if let Some(item) = item
        && entry(ui, if item.spec.collected { "Farm it again" } else { "Mark as collected" })
    {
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
