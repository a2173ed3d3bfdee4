//! The History tab: what the player did month by month, every drop, and luck overall.

mod days;
mod drops;
mod kills;
mod luck;
mod summary;

use chrono::{Datelike, Months, NaiveDate};
use egui::{Button, Rect, Ui, UiBuilder};

use crate::gui::dialogs::{AddKillsForm, AddSessionForm, DropForm, ExportDialog, FormDialog, NoteForm, TotalForm};
use crate::gui::tabs::farm::offer_to_count;
use crate::gui::{Derived, Tab, ViewContext, WindowAction, size, space, widgets};
use crate::journal::Id;
use crate::model::{State, Target};
use crate::report::export::Subject;
use crate::report::month::{Month, Visit};
use crate::time::Time;

/// In a wider list, a row's buttons would be far from its text.
const WIDEST_LIST: f32 = 800.0;
const NARROWEST_SUMMARY: f32 = 460.0;
const WIDEST_SUMMARY: f32 = 620.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    Days,
    Summary,
    Drops,
    Luck,
}

#[derive(Default)]
pub(super) struct History {
    section: Section,
    is_of_one_target: bool,
    /// The frame that last drew the tab, and the hunt that was open in it.
    last_seen: (u64, Option<(Id, Id)>),
    /// `None` for the newest.
    chosen_month: Option<NaiveDate>,
    /// The run or session whose kills are listed, in place of the days.
    visit: Option<Visit>,
    month: Derived<(Option<Id>, Option<NaiveDate>), Option<Month>>,
    days: days::Days,
    kills: kills::Kills,
    drops: drops::Drops,
    luck: luck::Luck,
}

fn make_month(state: &State, (only, chosen): &(Option<Id>, Option<NaiveDate>), _: Time) -> (Option<Month>, Time) {
    (Month::new(state, only.and_then(|id| state.target(id).ok()), *chosen), Time::LAST)
}

/// For a player with no hunt.
pub(super) fn show_empty(ui: &mut Ui, view: &mut ViewContext) {
    widgets::full_card(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() * 0.3);
            widgets::heading(ui, "No history yet");
            widgets::muted(ui, "Each day that you farm will be listed here.");
            ui.add_space(space::GAP);
            if widgets::button(ui, "Start a hunt") {
                view.act(WindowAction::Show(Tab::Farm));
            }
        });
    });
}

impl History {
    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext, target: &Target) {
        self.follow_the_list(ui, view);
        let only: Option<Id> = self.is_of_one_target.then(|| target.id());
        widgets::full_card(ui, |ui| {
            let room: Rect = ui.available_rect_before_wrap();
            let list: Rect = room.with_max_x(room.right().min(room.left() + WIDEST_LIST));
            let side: Rect = room.with_min_x(list.right() + space::FIGURES);
            let side: Option<Rect> = (has_summary(view.state) && side.width() >= NARROWEST_SUMMARY)
                .then(|| side.with_max_x(side.right().min(side.left() + WIDEST_SUMMARY)));
            let has_summary_chip: bool = has_summary(view.state) && side.is_none();
            if self.section == Section::Summary && !has_summary_chip {
                self.section = Section::Days;
            }
            let ui: &mut Ui = &mut ui.new_child(UiBuilder::new().max_rect(list));
            self.header(ui, view, target, has_summary_chip);
            match self.section {
                Section::Days | Section::Summary => self.show_month(ui, view, only, side),
                Section::Drops => widgets::page(ui, "drops", |ui| self.drops.show(ui, view, only)),
                Section::Luck => widgets::page(ui, "luck", |ui| self.luck.show(ui, view)),
            }
        });
    }

    /// A click in the list of hunts narrows the history to that hunt. One made on another tab does not.
    fn follow_the_list(&mut self, ui: &Ui, view: &ViewContext) {
        let frame: u64 = ui.ctx().cumulative_frame_nr();
        let (last_frame, last_opened) = std::mem::replace(&mut self.last_seen, (frame, *view.opened));
        if last_opened != *view.opened {
            self.is_of_one_target |= frame <= last_frame + 1 && view.opened.is_some();
            self.visit = None;
        }
    }

    fn header(&mut self, ui: &mut Ui, view: &mut ViewContext, target: &Target, has_summary_chip: bool) {
        let is_luck: bool = self.section == Section::Luck;
        let is_of_one: bool = self.is_of_one_target && !is_luck;
        let has_several: bool = view.state.targets().len() > 1;
        let title: &str = if is_of_one || !has_several { target.name() } else { "All hunts" };
        widgets::title(ui, view, title, |ui, view| {
            if widgets::button(ui, "Export…") {
                let subject: Subject = match self.section {
                    Section::Drops | Section::Luck => Subject::Drops,
                    _ if self.visit.is_some() => Subject::Kills,
                    Section::Days | Section::Summary => Subject::Sessions,
                };
                view.open(ExportDialog::new(subject, has_several && !is_of_one));
            }
            widgets::menu(ui, Button::new(widgets::bold("Add ▾", size::NAME)), |ui| add_menu(ui, view, target))
                .accessible_name("Add");
        });
        widgets::row(ui, |ui| {
            let mut sections: Vec<(Section, &str)> =
                vec![(Section::Days, "Days"), (Section::Drops, "Drops"), (Section::Luck, "Luck")];
            if has_summary_chip {
                sections.insert(1, (Section::Summary, "Summary"));
            }
            let mut has_changed: bool = widgets::choice(ui, &mut self.section, &sections);
            if has_several && !is_luck {
                let label: String = format!(
                    "Only {}",
                    widgets::name(target.name(), if ui.available_width() > 360.0 { 40 } else { 20 })
                );
                has_changed |= widgets::check_box(ui, &mut self.is_of_one_target, &label).changed();
            }
            if has_changed {
                self.visit = None;
                ui.ctx().request_repaint();
            }
        });
        if is_of_one {
            offer_to_count(ui, view);
        }
    }

    fn show_month(&mut self, ui: &mut Ui, view: &mut ViewContext, only: Option<Id>, side: Option<Rect>) {
        let month = self.month.get(ui, view, (only, self.chosen_month), make_month);
        let Some(month) = &*month else {
            self.visit = None;
            widgets::muted(ui, "No days yet. Kills appear here as you log them. A starting count has no date.");
            return;
        };
        if let Some(side) = side {
            let mut ui: Ui = ui.new_child(UiBuilder::new().max_rect(side.with_min_y(ui.cursor().top())));
            summary::tables(&mut ui, view.state, month);
        }
        if let Some(visit) = &self.visit {
            if !widgets::page(ui, "kills", |ui| self.kills.show(ui, view, visit)) {
                self.visit = None;
                ui.ctx().request_repaint();
            }
            return;
        }
        if let Some(chosen) = choose_month(ui, month) {
            self.chosen_month = (chosen != month.newest).then_some(chosen);
            ui.ctx().request_repaint();
        }
        widgets::page(ui, &format!("{} {only:?}", month.first_day), |ui| {
            summary::figures(ui, month);
            if self.section == Section::Summary {
                summary::tables(ui, view.state, month);
            } else if let Some(visit) = self.days.show(ui, view, month, only.is_none()) {
                self.visit = Some(visit);
                ui.ctx().request_repaint();
            }
        });
    }
}

/// With one target and no characters, it would only repeat the month's figures.
fn has_summary(state: &State) -> bool {
    state.targets().len() > 1 || state.characters().next().is_some()
}

fn choose_month(ui: &mut Ui, month: &Month) -> Option<NaiveDate> {
    let mut chosen: Option<NaiveDate> = None;
    ui.horizontal(|ui| {
        for (arrow, name, other) in [("‹", "Earlier month", month.earlier), ("›", "Later month", month.later)] {
            let button = Button::new(widgets::bold(arrow, size::NAME)).min_size(egui::vec2(28.0, 0.0));
            if ui.add_enabled(other.is_some(), button).accessible_name(name).clicked() {
                chosen = other;
            }
        }
        let name = widgets::bold(format!("{} ▾", month.first_day.format("%B %Y")), size::NAME);
        widgets::menu(ui, Button::new(name), |ui| chosen = month_menu(ui, month));
    });
    chosen
}

/// Every month from the newest to the oldest.
fn month_menu(ui: &mut Ui, month: &Month) -> Option<NaiveDate> {
    let number = |day: NaiveDate| day.year().unsigned_abs() * 12 + day.month();
    let months: usize = (number(month.newest) - number(month.oldest) + 1) as usize;
    let mut chosen: Option<NaiveDate> = None;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    egui::ScrollArea::vertical().max_height(300.0).show_rows(ui, ui.spacing().interact_size.y, months, |ui, rows| {
        for back in rows {
            let other: NaiveDate = month.newest - Months::new(back as u32);
            if ui.selectable_label(other == month.first_day, other.format("%B %Y").to_string()).clicked() {
                chosen = Some(other);
            }
        }
    });
    chosen
}

fn add_menu(ui: &mut Ui, view: &mut ViewContext, target: &Target) {
    widgets::muted(ui, format!("To {}", widgets::name(target.name(), 30)));
    if ui.button("Kills…").clicked() {
        view.open(FormDialog::new(AddKillsForm::new(target, view.now)));
    }
    if ui.button("A session…").clicked() {
        view.open(FormDialog::new(AddSessionForm::new(target, view.now)));
    }
    if ui.button("A drop…").clicked() {
        let item = target.lead_item(view.active_hunt().map(|(_, shown)| shown.id()));
        view.open(FormDialog::new(DropForm::new(item, item.streak, view.now)));
    }
    if ui.button("A note…").clicked() {
        view.open(FormDialog::new(NoteForm::new(target.id(), view.now)));
    }
    ui.separator();
    if ui.button("Set the total…").clicked() {
        view.open(FormDialog::new(TotalForm::new(target)));
    }
}
