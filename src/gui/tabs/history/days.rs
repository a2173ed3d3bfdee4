//! A month's days, each of which unfolds into its runs, sessions, drops and notes.

use std::collections::HashMap;

use chrono::NaiveDate;
use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Color32, FontId, Label, Layout, Rect, Sense, Ui, UiBuilder, pos2, vec2};

use super::summary::played;
use super::{drops, kills};
use crate::gui::dialogs::{EditKillsForm, FormDialog, NoteForm};
use crate::gui::{ViewContext, size, space, theme, widgets};
use crate::journal::{Event, EventRef, Id};
use crate::model::{Item, State};
use crate::report::look::ItemLook;
use crate::report::month::{Day, Entry, Month, Visit};
use crate::report::outcome;
use crate::report::outings::Kind;
use crate::report::streak::Verdict;
use crate::text::format;
use crate::time::{Time, local};

const DAY_HEIGHT: f32 = 50.0;
const LINE: f32 = 20.0;
const INDENT: f32 = 26.0;
const CLOCK_WIDTH: f32 = 46.0;
/// In a narrower list, an entry's figures stand under its name.
const WIDE_ENOUGH_FOR_ONE_LINE: f32 = 620.0;
/// A day with more characters or drops, or with more places, gives only their number.
const MOST_NAMED: usize = 4;
const MOST_PLACES: usize = 6;

#[derive(Default)]
pub(super) struct Days {
    /// The days that the player has folded or unfolded. Otherwise only a month's last day is open.
    is_open: HashMap<NaiveDate, bool>,
}

impl Days {
    /// Draws the rows in view. Returns the run or session whose kills the player wants to see.
    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext, month: &Month, of_all: bool) -> Option<Visit> {
        let names_targets: bool = of_all && view.state.targets().len() > 1;
        let room: Rect = ui.available_rect_before_wrap();
        let entry_height: f32 = if room.width() < WIDE_ENOUGH_FOR_ONE_LINE { 44.0 } else { 28.0 };
        // A row to spare at each end, so that the Tab key can reach it and scroll on.
        let in_view: Rect = ui.clip_rect().expand2(vec2(0.0, DAY_HEIGHT));
        let (mut top, mut opened): (f32, Option<Visit>) = (room.top(), None);
        for (index, (date, day)) in month.days.iter().rev().enumerate() {
            let is_open: bool = self.is_open.get(date).copied().unwrap_or(index == 0 && !is_only_an_import(day));
            let rect = Rect::from_min_size(pos2(room.left(), top), vec2(room.width(), DAY_HEIGHT - space::SMALL));
            if in_view.intersects(rect) && day_row(ui, view.state, rect, (*date, day), is_open, names_targets) {
                self.is_open.insert(*date, !is_open);
                ui.ctx().request_repaint();
            }
            top += DAY_HEIGHT;
            if !is_open {
                continue;
            }
            for (number, (time, entry)) in day.entries.iter().enumerate() {
                let rect = Rect::from_min_size(pos2(room.left(), top), vec2(room.width(), entry_height));
                top += entry_height;
                if !in_view.intersects(rect) {
                    continue;
                }
                if number % 2 == 1 {
                    ui.painter().rect_filled(rect, theme::CORNER, ui.visuals().faint_bg_color);
                }
                let builder = UiBuilder::new().id_salt((date, number)).max_rect(rect.shrink2(vec2(space::GAP, 0.0)));
                let mut row: Ui = ui.new_child(builder.layout(Layout::right_to_left(Align::Center)));
                opened = entry_row(&mut row, view, *time, entry, names_targets).or(opened);
            }
            top += space::GAP;
        }
        ui.allocate_space(vec2(room.width(), top - room.top()));
        opened
    }
}

/// An import has a row for each of its hunts, which would fill the page with Delete buttons.
fn is_only_an_import(day: &Day) -> bool {
    day.entries.len() > 1 && day.entries.iter().all(|(_, entry)| is_imported(entry))
}

fn is_imported(entry: &Entry) -> bool {
    match entry {
        Entry::Marker { event: Event::Amount(amount), .. } => amount.counter.is_some(),
        Entry::Marker { event, .. } => matches!(event, Event::Reading(_)),
        Entry::Visit(_) | Entry::Drop { .. } | Entry::Counted { .. } => false,
    }
}

/// One line in several colours.
#[derive(Default)]
struct Line(LayoutJob);

impl Line {
    fn add(&mut self, before: &str, text: &str, font: FontId, colour: Color32) {
        if !self.0.text.is_empty() {
            self.0.append(before, 0.0, TextFormat::simple(font.clone(), theme::MUTED));
        }
        self.0.append(&format::one_line(text), 0.0, TextFormat::simple(font, colour));
    }

    fn plain(&mut self, text: &str, colour: Color32) {
        self.add(" · ", text, FontId::proportional(size::COMPACT), colour);
    }

    fn item(&mut self, before: &str, item: &Item) {
        self.add(before, item.name(), theme::bold(size::COMPACT), theme::quality_colour(ItemLook::of(item).quality));
    }

    fn characters(&mut self, state: &State, ids: &[Id]) {
        if ids.len() > MOST_NAMED {
            return self.plain(&format!("{} characters", ids.len()), theme::MUTED);
        }
        for (index, character) in ids.iter().filter_map(|id| state.character(*id)).enumerate() {
            let font = FontId::proportional(size::COMPACT);
            self.add(
                if index == 0 { " · " } else { ", " },
                character.label(),
                font,
                widgets::character_colour(character),
            );
        }
    }

    fn paint(mut self, ui: &Ui, place: Rect) {
        self.0.wrap = egui::text::TextWrapping::truncate_at_width(place.width().max(1.0));
        let galley = ui.painter().layout_job(self.0);
        ui.painter().galley(pos2(place.left(), place.center().y - galley.size().y / 2.0), galley, theme::TEXT);
    }

    /// As a label, which gives its whole text on hover if it is cut.
    fn show(self, ui: &mut Ui, place: Rect) {
        let builder = UiBuilder::new().max_rect(place).layout(Layout::left_to_right(Align::Center));
        ui.new_child(builder).add(Label::new(self.0).truncate());
    }
}

fn item_of(state: &State, target: Id, item: Id) -> Option<&Item> {
    state.target(target).ok()?.item(item).ok()
}

/// Says whether it was clicked.
fn day_row(ui: &Ui, state: &State, rect: Rect, (date, day): (NaiveDate, &Day), is_open: bool, names: bool) -> bool {
    let mut first = Line::default();
    first.add("", &date.format("%a %-d %b").to_string(), theme::bold(size::NAME), theme::GOLD);
    let figures: Vec<String> =
        [played(day.figures.millis), (day.figures.kills > 0).then(|| format::counted(day.figures.kills, "kill"))]
            .into_iter()
            .flatten()
            .collect();
    if !figures.is_empty() {
        first.add("    ", &figures.join(" · "), FontId::proportional(size::NAME), theme::TEXT);
    }
    if day.drops.len() > MOST_NAMED {
        first.plain(&format::counted(day.drops.len() as u64, "drop"), theme::GOLD);
    } else {
        for item in day.drops.iter().filter_map(|(target, item)| item_of(state, *target, *item)) {
            first.item(" · ", item);
        }
    }

    let width: f32 = rect.width() - INDENT - space::GAP;
    let mut second: Line = where_and_who(state, day, names, MOST_PLACES);
    if ui.painter().layout_job(second.0.clone()).size().x > width {
        second = where_and_who(state, day, names, 1);
    }

    let spoken: String = format!("{}. {}", first.0.text.replace("    ", ": "), second.0.text);
    let response = widgets::clickable(ui, rect, date, Sense::click(), &spoken);
    widgets::paint_tile(ui.painter(), rect, is_open, response.hovered() || response.has_focus());
    widgets::paint_fold_arrow(ui.painter(), rect.left_center() + vec2(INDENT / 2.0, 0.0), is_open);
    let line = Rect::from_min_size(rect.min + vec2(INDENT, 3.0), vec2(width, LINE));
    first.paint(ui, line);
    second.paint(ui, line.translate(vec2(0.0, LINE)));
    response.clicked()
}

fn where_and_who(state: &State, day: &Day, names_places: bool, most_places: usize) -> Line {
    let mut line = Line::default();
    if day.places.len() > most_places {
        line.plain(&format!("{} places", day.places.len()), theme::MUTED);
    } else if names_places && !day.places.is_empty() {
        line.plain(&Vec::from_iter(day.places.iter().map(String::as_str)).join(", "), theme::MUTED);
    }
    line.characters(state, &day.characters);
    for count in entry_counts(day, line.0.text.is_empty()) {
        line.plain(&count, theme::MUTED);
    }
    line
}

/// What a folded day holds beside its kills and drops: `2 notes`.
fn entry_counts(day: &Day, with_sessions: bool) -> Vec<String> {
    let mut counts: [(u64, &str); 6] =
        [(0, "session"), (0, "run"), (0, "note"), (0, "imported count"), (0, "correction"), (0, "lock")];
    for (_, entry) in &day.entries {
        let index: usize = match entry {
            Entry::Visit(visit) if with_sessions => usize::from(visit.kind == Kind::Run),
            Entry::Visit(_) | Entry::Drop { .. } | Entry::Counted { .. } => continue,
            Entry::Marker { event: Event::Lock(_), .. } => 5,
            Entry::Marker { event: Event::Note(_), .. } => 2,
            Entry::Marker { .. } if is_imported(entry) => 3,
            Entry::Marker { .. } => 4,
        };
        counts[index].0 += 1;
    }
    counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| format::counted(count, noun)).collect()
}

/// `ui` runs from right to left, so that the text gets what the buttons leave.
fn entry_row(ui: &mut Ui, view: &mut ViewContext, time: Time, entry: &Entry, names_target: bool) -> Option<Visit> {
    theme::use_low_controls(ui);
    let (state, row): (&State, Rect) = (view.state, ui.max_rect());
    let (mut name, mut details) = (Line::default(), Line::default());
    let mut opened: Option<Visit> = None;
    match entry {
        Entry::Visit(visit) => {
            opened = visit_buttons(ui, view, visit).then(|| visit.clone());
            name.add("", &visit.name, FontId::proportional(size::NAME), theme::TEXT);
            name.characters(state, &visit.characters);
            details.plain(&visit_figures(state, visit), theme::TEXT);
        }
        Entry::Drop { item, drop } => {
            let item: &Item = item_of(state, drop.target, *item)?;
            drops::buttons(ui, view, item, drop);
            name.item("", item);
            details.plain(&format!("On kill {}", format::count(drop.kills)), theme::TEXT);
            if let Some(verdict) = Verdict::of_drop(drop) {
                details.plain(verdict.word(), theme::verdict_colour(verdict));
            }
        }
        Entry::Counted { target, kills } => {
            let target = state.target(*target).ok()?;
            name.add("", target.name(), FontId::proportional(size::NAME), theme::TEXT);
            details.plain(&target.spec.unit.counted(*kills), theme::TEXT);
            details.plain("from a save", theme::MUTED);
        }
        Entry::Marker { target, id, event } => {
            let target = state.target(*target).ok()?;
            let text: String = outcome::marker(state, target, event).unwrap_or_default();
            marker_button(ui, view, *id, event, &text);
            name.plain(&text, theme::MUTED);
            if names_target {
                details.plain(target.name(), theme::MUTED);
            }
        }
    }

    let is_one_line: bool = row.height() < 2.0 * LINE;
    let left: f32 = row.left() + if is_one_line { INDENT - space::GAP } else { 0.0 };
    let mut clock = Line::default();
    if !matches!(entry, Entry::Counted { .. }) {
        clock.plain(&local::zoned(time).format("%H:%M").to_string(), theme::MUTED);
        clock.show(ui, row.with_min_x(left));
    }
    let text: Rect = row.with_min_x(left + CLOCK_WIDTH).with_max_x(ui.available_rect_before_wrap().right());
    if details.0.text.is_empty() {
        name.show(ui, text);
        return opened;
    }
    let (name_place, details_place): (Rect, Rect) = if is_one_line {
        let (name, details) = text.split_left_right_at_x(row.right() - 350.0);
        (name.with_max_x(name.right() - space::GAP), details)
    } else {
        text.shrink2(vec2(0.0, space::TIGHT)).split_top_bottom_at_fraction(0.5)
    };
    name.show(ui, name_place);
    details.show(ui, details_place);
    opened
}

/// `181 kills · 42 min · 256 an hour`
fn visit_figures(state: &State, visit: &Visit) -> String {
    let mut figures: Vec<String> = vec![match state.target(visit.targets[0]) {
        Ok(target) if visit.targets.len() == 1 => target.spec.unit.counted(visit.kills),
        _ => format::counted(visit.kills, "kill"),
    }];
    figures.extend(played(visit.millis));
    if let Kind::Session(session) = visit.kind
        && let Some(pace) = session.pace().per_hour()
    {
        figures.push(format!("{} an hour", format::significant(pace, 2)));
    }
    figures.join(" · ")
}

/// Says whether to list its kills. A run has no form of its own: it is edited kill by kill.
fn visit_buttons(ui: &mut Ui, view: &mut ViewContext, visit: &Visit) -> bool {
    let is_edited: bool = widgets::button(ui, "Edit");
    let Kind::Session(session) = &visit.kind else { return is_edited && !kills::edit_only_kill(view, visit) };
    if is_edited {
        view.open(FormDialog::new(EditKillsForm::of_session(visit.targets[0], session)));
    }
    widgets::reveal(ui.button("Kills").accessible_name("List the session's kills")).clicked()
}

fn marker_button(ui: &mut Ui, view: &mut ViewContext, id: EventRef, event: &Event, text: &str) {
    let Event::Note(note) = event else { return kills::delete_button(ui, view, id, text) };
    if widgets::button(ui, "Edit") {
        view.open(FormDialog::new(NoteForm::editing(id, note)));
    }
}
