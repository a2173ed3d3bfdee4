//! The History tab: sessions, kills, drops and notes to read and edit, and luck overall.

mod daily_chart;
mod luck;
mod records;
mod tables;

use chrono::NaiveDate;
use egui::{Button, Ui};

use self::records::{Records, Section};
use crate::gui::dialogs::{AddKillsForm, AddSessionForm, DropForm, ExportDialog, FormDialog, NoteForm, TotalForm};
use crate::gui::tabs::farm::offer_to_count;
use crate::gui::{Derived, ViewContext, size, widgets};
use crate::journal::Id;
use crate::model::{Session, State, Target};
use crate::report::daily;
use crate::report::export::Subject;
use crate::time::{Time, local};

const CHART_DAYS: u64 = 30;

#[derive(Default)]
pub(super) struct History {
    section: Section,
    is_of_all_targets: bool,
    /// The session whose kills are listed, in place of the latest ones.
    session: Option<(Id, Session)>,
    listing: Derived<Query, Listing>,
}

#[derive(Clone, PartialEq)]
struct Query {
    /// `None` for all targets.
    only: Option<Id>,
    section: Section,
    session: Option<(Id, Session)>,
}

struct Listing {
    records: Records,
    days: Vec<(NaiveDate, u64)>,
}

fn list(state: &State, query: &Query, _: Time) -> (Listing, Time) {
    let targets: &[Target] = match query.only {
        Some(id) => state.target(id).map_or(&[], std::slice::from_ref),
        None => state.targets(),
    };
    let days: Vec<(NaiveDate, u64)> =
        if query.section == Section::Sessions { daily::kills_per_day(targets, CHART_DAYS) } else { Vec::new() };
    (Listing { records: records::gather(targets, query.section, query.session), days }, Time::LAST)
}

impl History {
    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext, target: &Target) {
        widgets::full_card(ui, |ui| {
            widgets::page(ui, "history", |ui| {
                self.header(ui, view, target);
                offer_to_count(ui, view);
                let section = self.section;
                let only = (!self.is_of_all_targets).then(|| target.id());
                self.session.take_if(|(owner, _)| section != Section::Kills || only.is_some_and(|only| only != *owner));

                let listing: &Listing =
                    &self.listing.get(ui, view, Query { only, section, session: self.session }, list);
                daily_chart::show(ui, &listing.days);
                if let Some((_, session)) = self.session {
                    widgets::muted(ui, format!("The kills of the session of {}.", local::date_and_time(session.start)));
                } else if matches!(&listing.records, Records::Kills(kills) if kills.len() >= records::MOST_KILLS) {
                    widgets::muted(ui, "The latest kills. For older ones, open their session.");
                }
                if let Some(opened) = tables::show(ui, view, &listing.records, self.is_of_all_targets) {
                    (self.section, self.session) = (Section::Kills, Some(opened));
                    ui.ctx().request_repaint();
                }
            })
        });
    }

    fn header(&mut self, ui: &mut Ui, view: &mut ViewContext, target: &Target) {
        let is_luck = self.section == Section::Luck;
        let title = match self.is_of_all_targets {
            _ if is_luck => "Your luck overall",
            true => "All targets",
            false => target.name(),
        };
        widgets::title(ui, view, title, |ui, view| {
            if widgets::button(ui, "Export…") {
                let subject = match self.section {
                    Section::Drops | Section::Luck => Subject::Drops,
                    Section::Kills => Subject::Kills,
                    Section::Sessions | Section::Notes => Subject::Sessions,
                };
                view.open(ExportDialog::new(subject, self.is_of_all_targets || is_luck));
            }
            if !self.is_of_all_targets && !is_luck {
                widgets::menu(ui, Button::new(widgets::bold("Add ▾", size::NAME)), |ui| add_menu(ui, view, target))
                    .accessible_name("Add");
            }
        });
        ui.horizontal_wrapped(|ui| {
            let sections = [
                (Section::Sessions, "Sessions"),
                (Section::Kills, "Kills"),
                (Section::Drops, "Drops"),
                (Section::Notes, "Notes"),
                (Section::Luck, "Luck"),
            ];
            widgets::choice(ui, &mut self.section, &sections);
            if !is_luck {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                widgets::check_box(ui, &mut self.is_of_all_targets, "Show all targets");
            }
        });
    }
}

fn add_menu(ui: &mut Ui, view: &mut ViewContext, target: &Target) {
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
