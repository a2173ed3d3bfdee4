//! The kills of one run or session, each of which opens its form.

use std::cmp::Reverse;

use egui::{Label, Ui};

use crate::commands::Command;
use crate::gui::dialogs::{Confirm, EditKillsForm, FormDialog};
use crate::gui::widgets::Table;
use crate::gui::{Derived, ViewContext, size, widgets};
use crate::journal::{Event, EventRef, Id, Kill};
use crate::model::{State, Target};
use crate::report::month::Visit;
use crate::report::outings::Kind;
use crate::text::format;
use crate::time::{Time, local};

#[derive(Default)]
pub(super) struct Kills {
    rows: Derived<Visit, Vec<KillRow>>,
}

struct KillRow {
    target: Id,
    id: EventRef,
    at: Time,
    /// `None` where the player started or ended the session.
    kill: Option<Kill>,
    /// Which of those two.
    mark: &'static str,
}

/// Newest first.
fn list(state: &State, visit: &Visit, _: Time) -> (Vec<KillRow>, Time) {
    let mut rows: Vec<KillRow> = Vec::new();
    for target in visit.targets.iter().filter_map(|id| state.target(*id).ok()) {
        let (first, last): (Time, Time) = stretch(target, visit);
        for (id, event) in target.markers() {
            let (at, mark): (Time, &str) = match event {
                Event::Start(start) if (first.plus(-visit.millis)..=last).contains(&start.at) => {
                    (start.at, "Session started")
                }
                Event::End(end) if (first..=last.plus(target.idle_millis())).contains(&end.at) => {
                    (end.at, "Session ended")
                }
                _ => continue,
            };
            rows.push(KillRow { target: target.id(), id, at, kill: None, mark });
        }
        for (id, kill) in target.kills_between(first, last).rev() {
            if visit.kind != Kind::Run || kill.character == visit.characters.first().copied() {
                rows.push(KillRow { target: target.id(), id, at: kill.at, kill: Some(kill), mark: "" });
            }
        }
    }
    rows.sort_by_key(|row| Reverse(row.at));
    (rows, Time::LAST)
}

/// A session is listed whole and as it is now: it may run past midnight, or still be growing.
fn stretch(target: &Target, visit: &Visit) -> (Time, Time) {
    let begun: usize = target.sessions.partition_point(|session| session.start <= visit.last_kill);
    match (visit.kind, target.sessions[..begun].last()) {
        (Kind::Session(_), Some(session)) if session.end >= visit.first_kill => {
            (session.start.min(visit.first_kill), session.end)
        }
        _ => (visit.first_kill, visit.last_kill),
    }
}

/// Opens the form of its kill, if it has just one. Says whether it did.
pub(super) fn edit_only_kill(view: &mut ViewContext, visit: &Visit) -> bool {
    let (rows, _) = list(view.state, visit, view.now);
    let [KillRow { target, id, kill: Some(kill), .. }] = &rows[..] else { return false };
    view.open(FormDialog::new(EditKillsForm::of_kill(*target, *id, kill)));
    true
}

impl Kills {
    /// Says whether it stays open.
    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext, visit: &Visit) -> bool {
        let rows = self.rows.get(ui, view, visit.clone(), list);
        let mut stays_open: bool = !rows.is_empty();
        ui.horizontal(|ui| {
            stays_open &= !widgets::button(ui, "‹ Back");
            let title: String = format!("{} · {}", local::date(visit.first_kill), format::one_line(&visit.name));
            ui.add(Label::new(widgets::bold(title, size::NAME)).truncate());
        });

        let state: &State = view.state;
        let mut table = Table::new(&rows).text("When", 58.0, |row| Some(local::clock(row.at)));
        table = table.name("Target", 90.0, move |row| match row.kill {
            Some(_) => state.target(row.target).map_or("", Target::name),
            None => row.mark,
        });
        if !visit.characters.is_empty() {
            table = table.column("Character", 110.0, move |ui, row| {
                if let Some(character) = row.kill.and_then(|kill| state.character(kill.character?)) {
                    widgets::cell(ui, character.label(), widgets::character_colour(character));
                }
            });
            table = table.optional(1);
        }
        table
            .number("Kills", 56.0, |row| row.kill.map(|kill| format::count(kill.count.into())))
            .column("", 66.0, |ui, row| match &row.kill {
                Some(kill) => {
                    if widgets::button(ui, "Edit") {
                        view.open(FormDialog::new(EditKillsForm::of_kill(row.target, row.id, kill)));
                    }
                }
                None => delete_button(ui, view, row.id, row.mark),
            })
            .right()
            .show(ui, "kills");
        stays_open
    }
}

/// For a record that has no form.
pub(super) fn delete_button(ui: &mut Ui, view: &mut ViewContext, id: EventRef, text: &str) {
    if widgets::button(ui, "Delete") {
        let command = Command::DeleteMarker(id);
        view.open(FormDialog::new(Confirm { what: "this entry", detail: format!("{text}."), command }));
    }
}
