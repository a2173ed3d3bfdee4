//! Lays out the week. The names stay in place while the boxes scroll, and only what is in view is drawn.

use egui::{Rangef, Rect, Sense, Ui, pos2, vec2};

use super::{boxes, names};
use crate::gui::{ViewContext, size, space, theme, widgets};
use crate::journal::Id;
use crate::model::Character;
use crate::report::week::{self, Progress, Row, RowKind, Week};

const SCROLL_BAR: f32 = 10.0;
const NARROWEST_COLUMN: f32 = 48.0;
const WIDEST_NAME: f32 = 86.0;
/// Rows and columns this far out of view are still there, for the keyboard to move on to.
const OVERSCAN: f32 = 12.0;

#[derive(Default)]
pub(super) struct Grid {
    /// The current character at the last frame. A new one is scrolled into view.
    current: Option<Id>,
}

struct Column<'a> {
    character: Option<&'a Character>,
    /// From the right edge of the names.
    span: Rangef,
}

fn height(row: &Row) -> f32 {
    match row.kind {
        RowKind::Heading | RowKind::Fold => 34.0,
        RowKind::Raid | RowKind::Zone => 37.0,
        RowKind::Boss | RowKind::ShortRaid | RowKind::Circuit | RowKind::Unlinked | RowKind::OutOfSeason => 44.0,
    }
}

/// Each is about as wide as its name.
fn columns<'a>(ui: &Ui, view: &ViewContext<'a>) -> Vec<Column<'a>> {
    let mut right: f32 = 0.0;
    let column = |character: Option<&'a Character>| {
        let name = character.map_or("", |character| &character.spec.name);
        let width = widgets::fitted(ui, name, theme::bold(size::SMALL), theme::TEXT, WIDEST_NAME).size().x;
        let left = right;
        right += (width.ceil() + space::GAP).max(NARROWEST_COLUMN);
        Column { character, span: Rangef::new(left, right) }
    };
    week::columns(view.state).into_iter().map(column).collect()
}

impl Grid {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        view: &mut ViewContext,
        week: &Week,
        is_behind: bool,
        opened: &mut Vec<String>,
    ) {
        let columns = if week.resets.is_empty() { Vec::new() } else { columns(ui, view) };
        let (room, boxes_width) = (ui.available_width() - SCROLL_BAR, columns.last().map_or(0.0, |last| last.span.max));
        let names_width = (room - boxes_width).clamp((room * 0.5).min(270.0), 440.0).floor();
        let has_realms = view.state.characters().any(|character| character.label() != character.spec.name);
        let header = if columns.is_empty() {
            0.0
        } else if has_realms {
            40.0
        } else {
            28.0
        };
        let size = vec2(room.max(names_width + boxes_width), header + week.rows.iter().map(height).sum::<f32>());

        let current = view.settings.current_character(view.state).map(Character::id);
        let has_switched = std::mem::replace(&mut self.current, current) != current;
        let current =
            columns.iter().position(|column| current.is_some() && column.character.map(Character::id) == current);
        // A click that closes a menu must not tick the box under it.
        let takes_clicks = !egui::Popup::is_any_open(ui.ctx());

        egui::ScrollArea::both().id_salt("grid").auto_shrink(false).show_viewport(ui, |ui, visible| {
            let (whole, _) = ui.allocate_exact_size(size, Sense::hover());
            let shown = visible.translate(whole.min.to_vec2()).intersect(ui.clip_rect());
            let (top, left) = (shown.top() + header, shown.left() + names_width);
            let x_range = |column: &Column| {
                Rangef::new(whole.left() + names_width + column.span.min, whole.left() + names_width + column.span.max)
            };
            let reveal = |ui: &Ui, rect: Rect| {
                ui.scroll_to_rect(Rect::from_min_max(rect.min - vec2(names_width, header), rect.max), None)
            };
            let near = Rangef::new(left, shown.right()).expand(OVERSCAN);
            let in_view = || columns.iter().enumerate().filter(|(_, column)| x_range(column).intersects(near));

            ui.set_clip_rect(shown.with_min_x(left));
            for (index, column) in in_view() {
                let rect = Rect::from_x_y_ranges(x_range(column), shown.top()..=top);
                if Some(index) == current {
                    mark_current(ui, rect, column.character);
                }
                names::character(ui, view, rect, column.character, week);
            }
            if let Some(index) = current.filter(|_| has_switched) {
                reveal(
                    ui,
                    Rect::from_x_y_ranges(x_range(&columns[index]), top + space::WIDE..=top + 2.0 * space::WIDE),
                );
            }

            let mut bottom = whole.top() + header;
            for (number, row) in week.rows.iter().enumerate() {
                let band = Rect::from_min_size(pos2(shown.left(), bottom), vec2(shown.width(), height(row)));
                bottom = band.bottom();
                if !band.y_range().intersects(Rangef::new(top, shown.bottom()).expand(OVERSCAN)) {
                    continue;
                }
                ui.set_clip_rect(shown.with_min_y(top));
                if row.is_a_run() {
                    ui.painter().rect_filled(band, 0, theme::BRASS.gamma_multiply(0.07));
                    ui.painter().hline(band.x_range(), band.top() + 0.5, (1.0, theme::HAIRLINE));
                }
                let name: Rect = if row.cells.is_empty() { band } else { band.with_max_x(left) };
                if matches!(row.kind, RowKind::Zone | RowKind::Fold) {
                    names::fold(ui, name, row, opened);
                } else if row.is_open.is_some() {
                    let (arrow, name) = name.split_left_right_at_x(name.left() + names::ARROW);
                    names::fold_arrow(ui, arrow, row, opened);
                    names::row(ui, view, name.with_min_x(name.left() - space::SMALL), row, number);
                } else {
                    names::row(ui, view, name, row, number);
                }
                // A box must follow its click at once, with no wait for the worker.
                let cells: Vec<Progress> =
                    if is_behind { row.cells_now(view.state, view.now) } else { row.cells.clone() };
                if cells.is_empty() {
                    continue;
                }
                ui.set_clip_rect(shown.with_min_y(top).with_min_x(left));
                let mut assigned = current.into_iter().chain(0..columns.len()).filter(|index| cells[*index].total > 0);
                let for_the_account = assigned.next().filter(|_| row.is_account_wide);
                let mut show_box = |ui: &Ui, index: usize, rect: Rect| {
                    let cell = boxes::Cell { row, character: columns[index].character, progress: cells[index] };
                    if cell.show(ui, view, rect, takes_clicks).gained_focus() {
                        reveal(ui, rect);
                    }
                };
                if let Some(index) = for_the_account {
                    let rect = band.with_min_x(left).with_max_x(left + columns[0].span.span());
                    show_box(ui, index, rect);
                    boxes::account_note(ui, band.with_min_x(rect.right()));
                    continue;
                }
                for (index, column) in in_view() {
                    let rect = Rect::from_x_y_ranges(x_range(column), band.y_range());
                    if Some(index) == current {
                        mark_current(ui, rect, column.character);
                    }
                    show_box(ui, index, rect);
                }
            }
        });
    }
}

fn mark_current(ui: &Ui, rect: Rect, character: Option<&Character>) {
    ui.painter().rect_filled(rect, 0, names::colour_of(character).gamma_multiply(0.11));
}
