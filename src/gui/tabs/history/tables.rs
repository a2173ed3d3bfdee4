//! The history tables. Each row opens its own edit form.

use egui::Ui;

use super::records::{Record, Records};
use crate::commands::Command;
use crate::gui::dialogs::{Confirm, DropForm, EditKillsForm, FormDialog, NoteForm};
use crate::gui::widgets::{Table, verdict};
use crate::gui::{ViewContext, size, theme, widgets};
use crate::journal::{Event, EventRef, Id, Kill};
use crate::model::{DropRecord, Session, State};

use crate::report::outcome;
use crate::report::streak::Verdict;
use crate::text::format;
use crate::time::{Time, local};

type Of<'a, T> = Table<'a, Record<T>>;
/// Its width, and how it writes a time.
type TimeColumn = (f32, fn(Time) -> String);

const MINUTES: TimeColumn = (132.0, local::date_and_time);
const SECONDS: TimeColumn = (146.0, |at| format!("{}, {}", local::date(at), local::clock(at)));
const NO_KILLS: &str = "Nothing here yet. Kills appear as you log them; a starting count has no date.";
const NO_NOTES: &str = "No notes yet. Corrections of the total and rate changes are listed here too.";

/// Returns the session whose kills the player wants to see.
pub(super) fn show(ui: &mut Ui, view: &mut ViewContext, records: &Records, of_all: bool) -> Option<(Id, Session)> {
    let (state, mut opened) = (view.state, None);
    let id = format!("{:?} {of_all}", std::mem::discriminant(records));
    match records {
        Records::Sessions(rows) if rows.is_empty() => drop(widgets::muted(ui, NO_KILLS)),
        Records::Kills(rows) if rows.is_empty() => drop(widgets::muted(ui, NO_KILLS)),
        Records::Drops(rows) if rows.is_empty() => drop(widgets::muted(ui, "No drops yet.")),
        Records::Notes(rows) if rows.is_empty() => drop(widgets::muted(ui, NO_NOTES)),
        Records::Sessions(rows) => sessions(dated(rows, state, of_all, MINUTES), view, &mut opened).show(ui, &id),
        Records::Kills(rows) => kills(dated(rows, state, of_all, SECONDS), view).right().show(ui, &id),
        Records::Drops(rows) => drops(dated(rows, state, of_all, MINUTES), view).right().show(ui, &id),
        Records::Notes(rows) => notes(dated(rows, state, of_all, MINUTES), view).right().show(ui, &id),
        Records::Luck => super::luck::show(ui, view),
    }
    opened
}

/// The columns that every table starts with.
fn dated<'a, T>(rows: &'a [Record<T>], state: &'a State, of_all: bool, (width, when): TimeColumn) -> Of<'a, T> {
    let table = Table::new(rows).text("When", width, move |row| Some(row.time.map_or("no date".to_owned(), when)));
    if of_all { table.name("Target", 90.0, |row| state.target(row.target).map_or("", |it| it.name())) } else { table }
}

fn sessions<'a>(
    table: Of<'a, Session>,
    view: &'a mut ViewContext,
    opened: &'a mut Option<(Id, Session)>,
) -> Of<'a, Session> {
    let state = view.state;
    table
        .number("Length", 62.0, |row| Some(format::timer(row.what.farm_millis())))
        .count("Kills", 52.0, |row| row.what.kills)
        .number("An hour", 58.0, |row| row.what.pace().per_hour().map(|pace| format::significant(pace, 2)))
        .number("Drops", 44.0, |row| (row.what.drops > 0).then(|| format::count(row.what.drops)))
        .text("Note", 50.0, move |row| {
            let target = state.target(row.target).ok()?;
            let during = row.what.start..=row.what.end.plus(target.idle_millis());
            target.notes().find(|(_, note)| during.contains(&note.at)).map(|(_, note)| note.text.clone())
        })
        .wide()
        .column("", 106.0, move |ui, row| {
            if widgets::button(ui, "Edit") {
                view.open(FormDialog::new(EditKillsForm::of_session(row.target, &row.what)));
            }
            if ui.button("Kills").accessible_name("List the session's kills").clicked() {
                *opened = Some((row.target, row.what));
            }
        })
        .right()
}

fn kills<'a>(table: Of<'a, (EventRef, Kill)>, view: &'a mut ViewContext) -> Of<'a, (EventRef, Kill)> {
    let state = view.state;
    table
        .count("Kills", 60.0, |row| row.what.1.count.into())
        .column("Character", 90.0, move |ui, row| {
            if let Some(character) = row.what.1.character.and_then(|id| state.character(id)) {
                widgets::cell(ui, character.label(), widgets::character_colour(character));
            }
        })
        .wide()
        .column("", 66.0, move |ui, Record { target, what: (event, kill), .. }| {
            if widgets::button(ui, "Edit") {
                view.open(FormDialog::new(EditKillsForm::of_kill(*target, *event, kill)));
            }
        })
}

fn drops<'a>(table: Of<'a, (Id, DropRecord)>, view: &'a mut ViewContext) -> Of<'a, (Id, DropRecord)> {
    let state = view.state;
    let item = move |row: &Record<(Id, DropRecord)>| state.target(row.target).ok()?.item(row.what.0).ok();
    table
        .item(130.0, item)
        .count("On kill", 58.0, |row| row.what.1.kills)
        .number("Farm time", 72.0, |row| row.what.1.farm_millis.map(format::timer))
        .column("Luck", 146.0, |ui, row| {
            Verdict::of_drop(&row.what.1).into_iter().for_each(|luck| verdict::badge(ui, luck, size::NAME));
        })
        .column("", 122.0, move |ui, row| {
            let Some(item) = item(row) else { return };
            if row.what.1.event.is_none() {
                widgets::cell(ui, "imported", theme::MUTED);
            } else if widgets::button(ui, "Edit") {
                view.open(FormDialog::new(DropForm::correcting(item, &row.what.1, view.now)));
            }
            if widgets::button(ui, "Card") {
                view.show_drop(item, &row.what.1);
            }
        })
}

fn notes<'a>(table: Of<'a, (EventRef, Event)>, view: &'a mut ViewContext) -> Of<'a, (EventRef, Event)> {
    let state = view.state;
    let text =
        move |row: &Record<(EventRef, Event)>| outcome::marker(state, state.target(row.target).ok()?, &row.what.1);
    table.text("What", 200.0, text).wide().column("", 66.0, move |ui, row| {
        if let (event, Event::Note(note)) = &row.what {
            if widgets::button(ui, "Edit") {
                view.open(FormDialog::new(NoteForm::editing(*event, note)));
            }
        } else if widgets::button(ui, "Delete") {
            let detail = format!("{}.", text(row).unwrap_or_default());
            let command = Command::DeleteMarker(row.what.0);
            view.open(FormDialog::new(Confirm { what: "this entry", detail, command }));
        }
    })
}
