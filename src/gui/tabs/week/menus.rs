//! What the week offers for a character, a route and a boss.

use egui::Ui;

use crate::catalogue;
use crate::commands::{Command, Who};
use crate::gui::dialogs::{CharacterForm, FormDialog, RouteForm, TargetForm};
use crate::gui::{Tab, ViewContext, WindowAction, size, theme, widgets};
use crate::journal::{Id, TargetSpec};
use crate::model::{Character, Itinerary, Target};
use crate::report::look::ItemLook;
use crate::report::streak::StreakSummary;
use crate::report::week::{Row, RowKind, Week};

const MOST_ITEMS_LISTED: usize = 12;

pub(super) fn character(ui: &mut Ui, view: &mut ViewContext, character: &Character, week: &Week) {
    if ui.button(format!("Play {}", widgets::name(character.label(), 24))).clicked() {
        view.settings.current_character = Some(character.id());
    }
    if ui.button("Tick everything listed").clicked() {
        let bosses = week.rows.iter().filter(|row| matches!(row.kind, RowKind::Boss | RowKind::ShortRaid));
        let targets: Vec<Id> = bosses.flat_map(|row| &row.targets).copied().collect();
        let who = Who::Character(character.id());
        view.submit(Command::Run { name: "the week's runs".to_owned(), targets, at: None, who, difficulty: None });
    }
    ui.separator();
    for (label, is_included) in [("Assign to everything", true), ("Assign to nothing", false)] {
        if ui.button(label).clicked() {
            let with_lockouts = view.state.targets().iter().filter(|target| target.spec.lockout.is_some());
            let targets: Vec<Id> = with_lockouts.map(Target::id).collect();
            view.submit(Command::Assign { character: character.id(), targets, is_included });
        }
    }
    ui.separator();
    if ui.button("Edit character…").clicked() {
        view.open(FormDialog::new(CharacterForm::editing(character)));
    }
}

pub(super) fn route(ui: &mut Ui, view: &mut ViewContext, row: &Row) {
    if ui.button("Follow it with the kill key").clicked() {
        follow(view, row);
    }
    if ui.button("Edit route…").clicked()
        && let Ok(route) = view.state.route_named(&row.name)
    {
        view.open(FormDialog::new(RouteForm::editing(route)));
    }
}

pub(super) fn boss(ui: &mut Ui, view: &mut ViewContext, row: &Row) {
    let Ok(boss) = view.state.target(row.targets[0]) else { return };
    if ui.button("Show in Farm").clicked() {
        view.select(boss.id(), boss.lead_item(None).id());
        view.act(WindowAction::Show(Tab::Farm));
    }
    if ui.button("Edit target…").clicked() {
        view.open(FormDialog::new(TargetForm::new(boss)));
    }
    if boss.spec.any_season && ui.button("Farm it only in its season").clicked() {
        set_any_season(view, row, false);
    }
}

/// The whole of a name that may have been cut, and the odds of its items.
pub(super) fn about_row(ui: &mut Ui, view: &ViewContext, row: &Row) {
    theme::use_low_controls(ui);
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.label(widgets::bold(widgets::name(&row.name, 200), size::NAME));
    let detail = row.detail.strip_prefix(&format!("{} · ", row.name)).unwrap_or(&row.detail);
    widgets::muted(ui, widgets::name(detail, 300));
    let bosses = row.targets.iter().filter_map(|id| view.state.target(*id).ok());
    let items = bosses.flat_map(|boss| boss.wanted_items()).filter(|item| view.settings.collects.wants(item));
    for item in items.take(MOST_ITEMS_LISTED) {
        ui.horizontal(|ui| {
            ui.label(widgets::item_name(&widgets::name(item.name(), 36), &ItemLook::of(item), size::COMPACT));
            ui.label(StreakSummary::new(item).headline());
        });
    }
}

pub(super) fn follow(view: &mut ViewContext, row: &Row) {
    let Ok(route) = view.state.route_named(&row.name) else { return };
    view.settings.itinerary = Some(Itinerary::of_route(route, view.now));
    view.act(WindowAction::Show(Tab::Farm));
}

pub(super) fn link_sources(view: &mut ViewContext, row: &Row) {
    let Ok(target) = view.state.target(row.targets[0]) else { return };
    view.submit(catalogue::Linking::new(view.state, [target]).command());
}

pub(super) fn set_any_season(view: &mut ViewContext, row: &Row, any_season: bool) {
    let Ok(boss) = view.state.target(row.targets[0]) else { return };
    let targets = vec![TargetSpec { any_season, ..boss.spec.clone() }];
    let label = format!("farming {} {}", row.name, if any_season { "in any season" } else { "only in its season" });
    view.submit(Command::EditAll { label, targets, items: Vec::new() });
}
