//! The Week tab: who has run what since the reset, and tonight's plan.

mod boxes;
mod evening;
mod grid;
mod menus;
mod names;
mod ranking;
mod tonight;

use std::sync::Arc;

use egui::{Button, Label, RichText, Ui, UiBuilder};

use self::grid::Grid;
use self::tonight::Tonight;
use crate::gui::dialogs::{CharacterListForm, CharactersDialog, FormDialog, RaidsDialog};
use crate::gui::{Derived, ViewContext, WindowAction, size, space, theme, widgets};
use crate::model::State;
use crate::report::week::{Query, Week};
use crate::time::{MINUTE, Time, local};

const TONIGHT_WIDTH: f32 = 270.0;
/// In a narrower window the week and tonight take turns.
const FITS_BOTH: f32 = 820.0;
const FITS_ONE_LINE: f32 = 700.0;
const ROWS_WORTH_A_SEARCH: usize = 25;

#[derive(Default)]
pub(in crate::gui) struct WeekTab {
    week: Derived<Query, Week>,
    query: Query,
    grid: Grid,
    tonight: Tonight,
    is_tonight_chosen: bool,
}

impl WeekTab {
    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        self.query.kinds = view.settings.collects;
        let week: Option<Arc<Week>> = self.week.get_soon(ui, view, self.query.clone(), week);
        let fits_both = ui.available_width() >= FITS_BOTH;
        if !fits_both {
            evening::show(ui, view, week.as_deref());
            widgets::row(ui, |ui| {
                widgets::choice(ui, &mut self.is_tonight_chosen, &[(false, "This week"), (true, "Tonight")])
            });
        }
        let whole = ui.available_rect_before_wrap();
        let split = whole.right() - TONIGHT_WIDTH;
        let (grid, tonight) = match (fits_both, self.is_tonight_chosen) {
            (true, _) => (Some(whole.with_max_x(split - space::CARDS)), Some(whole.with_min_x(split))),
            (false, is_tonight) => ((!is_tonight).then_some(whole), is_tonight.then_some(whole)),
        };
        if let Some(rect) = grid {
            let ui = &mut ui.new_child(UiBuilder::new().id_salt("week").max_rect(rect));
            if fits_both {
                evening::show(ui, view, week.as_deref());
            }
            widgets::full_card(ui, |ui| {
                if let Some(week) = &week {
                    self.show_week(ui, view, week);
                }
            });
        }
        if let Some(rect) = tonight {
            widgets::full_card(&mut ui.new_child(UiBuilder::new().id_salt("tonight").max_rect(rect)), |ui| {
                self.tonight.show(ui, view)
            });
        }
    }

    fn show_week(&mut self, ui: &mut Ui, view: &mut ViewContext, week: &Week) {
        header(ui, view, week, &mut self.query.search);
        if week.all_rows == 0 {
            return no_lockouts(ui, view);
        }
        if view.state.characters().next().is_none() && !week.resets.is_empty() {
            no_characters(ui, view);
        }
        if week.rows.is_empty() {
            widgets::muted(ui, "Nothing this week fits that search.");
        } else {
            self.grid.show(ui, view, week, self.week.is_behind(), &mut self.query.opened);
        }
    }
}

fn week(state: &State, query: &Query, now: Time) -> (Week, Time) {
    let week: Week = Week::new(state, query, now);
    // Seasons and sessions pass too, so nothing holds for over a minute.
    let until: Time = week.resets.values().copied().fold(now.plus(MINUTE), Time::min);
    (week, until)
}

fn header(ui: &mut Ui, view: &mut ViewContext, week: &Week, search: &mut String) {
    let has_search = week.all_rows >= ROWS_WORTH_A_SEARCH || !search.is_empty();
    let fits_one_line = ui.available_width() >= FITS_ONE_LINE && !has_search && week.resets.len() < 2;
    let is_narrow = ui.available_width() < 420.0;
    let now = view.now;
    let summary = |ui: &mut Ui| {
        week.resets.values().for_each(|reset| widgets::wake_for_countdown(ui, reset.since(now)));
        if !week.resets.is_empty() {
            let label = Label::new(RichText::new(week.summary(now)).size(size::COMPACT).color(theme::MUTED));
            ui.add(label).on_hover_ui(|ui| {
                for reset in week.resets.values().rev() {
                    ui.label(format!("Resets {}", local::upcoming(*reset)));
                }
            });
        }
    };
    let title = |ui: &mut Ui| {
        widgets::heading(ui, if is_narrow { "Week" } else { "This week" });
        if fits_one_line {
            summary(ui);
        }
    };
    egui::Sides::new().shrink_left().truncate().show(ui, title, |ui| {
        if widgets::button(ui, "+ Raid or route") {
            view.open(RaidsDialog::default());
        }
        if widgets::button(ui, "Characters") {
            view.open(CharactersDialog);
        }
        if has_search && !is_narrow {
            widgets::search_field(
                ui,
                search,
                "Search",
                "Search the week",
                (ui.available_width() - 150.0).clamp(40.0, 170.0),
            );
        }
    });
    if !fits_one_line {
        summary(ui);
    }
    if has_search && is_narrow {
        widgets::search_field(ui, search, "Search", "Search the week", f32::INFINITY);
    }
}

fn no_lockouts(ui: &mut Ui, view: &mut ViewContext) {
    ui.add_space(space::WIDE);
    ui.label(widgets::bold("Nothing with a lockout yet", size::LEAD));
    widgets::muted(
        ui,
        "Raids, dungeons and daily rares stand here with a box for each of your characters. One click ticks a run, \
         and the boxes clear at the reset.",
    );
    ui.add_space(space::GAP);
    widgets::row(ui, |ui| {
        if widgets::primary_button(ui, true, Button::new(widgets::bold("Track a raid…", size::NAME))).clicked() {
            view.open(RaidsDialog::default());
        }
        if widgets::button(ui, "Add a boss of your own…") {
            view.act(WindowAction::NewTarget);
        }
        if widgets::button(ui, "Import a save…") {
            view.act(WindowAction::Import);
        }
    });
}

fn no_characters(ui: &mut Ui, view: &mut ViewContext) {
    theme::inset().show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_wrapped(|ui| {
            if widgets::button(ui, "Add characters…") {
                view.open(FormDialog::new(CharacterListForm::new(view)));
            }
            widgets::muted(ui, "Each has lockouts of its own, so each is another try.");
        });
    });
}
