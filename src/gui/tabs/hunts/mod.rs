//! The list of hunts, to search and switch. A frame costs the same however many there are.

mod entry;
mod rows;

use egui::{Align, Button, Key, Layout, Rect, Ui, UiBuilder, vec2};

use self::rows::{Query, Row, Rows};
use crate::app::HuntOrder;
use crate::gui::{Derived, Dialog, Flow, ViewContext, WindowAction, size, space, widgets};
use crate::journal::Id;
use crate::model::Character;

const BUTTON_HEIGHT: f32 = 32.0;
const ORDERS: [(HuntOrder, &str); 4] = [
    (HuntOrder::Recent, "Recent"),
    (HuntOrder::Name, "Name"),
    (HuntOrder::Kills, "Kills"),
    (HuntOrder::Chance, "Chance"),
];

#[derive(Default)]
pub(in crate::gui) struct HuntList {
    pub wants_focus: bool,
    search: String,
    /// The active target, its item and its kills at the last frame.
    shown: Option<(Id, Id, u64)>,
    unfolded: Option<Id>,
    rows: Derived<Query, Rows>,
}

impl HuntList {
    pub(in crate::gui) fn searching() -> Self {
        Self { wants_focus: true, ..Self::default() }
    }

    /// Says whether the player has made a choice.
    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext) -> bool {
        let is_entered = self.search_row(ui, view);
        let query = Query {
            search: self.search.clone(),
            order: view.settings.hunt_order,
            character: view.settings.current_character(view.state).map(Character::id),
            unfolded: self.unfolded,
            collects: view.settings.collects,
        };
        let rows: &Rows = &self.rows.get(ui, view, query, Rows::new);

        // Scrolls to the active hunt when that changes, when a kill may have moved it, or when the search is cleared.
        let active = view.active_hunt().map(|(target, item)| (target.id(), item.id(), target.kills));
        let active = active.filter(|_| self.search.is_empty());
        // Older rows may have it in its old place.
        let active = if self.rows.is_behind() { self.shown } else { active };
        let wanted = active.filter(|_| self.shown != active).map(|(target, item, _)| (target, item));
        self.shown = active;
        let height = ui.available_height() - BUTTON_HEIGHT - ui.spacing().item_spacing.y;
        let list = egui::ScrollArea::vertical().id_salt("hunts").max_height(height).auto_shrink(false);
        let clicked =
            list.show_viewport(ui, |ui, in_view| show_rows(ui, view, rows, in_view, wanted, self.unfolded)).inner;

        let entered = rows.rows.iter().take_while(|_| is_entered).find(|row| !matches!(row, Row::Heading(_)));
        let chosen: Option<&Row> = clicked.or(entered);
        if let Some(row) = chosen {
            self.open(view, row);
            self.search.clear();
        }
        buttons(ui, view) || chosen.is_some()
    }

    /// A set unfolds as it opens, and a second click folds it.
    fn open(&mut self, view: &mut ViewContext, row: &Row) {
        if let Some((target, item)) = row.hunt(view.state) {
            view.select(target.id(), item.id());
        } else if let Row::Set(id) = *row
            && let Ok(target) = view.state.target(id)
        {
            let is_shown: bool =
                view.active_hunt().is_some_and(|(shown, item)| shown.id() == id && view.shows_set(shown, item));
            self.unfolded = (!is_shown || self.unfolded != Some(id)).then_some(id);
            view.select_set(target);
        }
    }

    /// Says whether Enter was pressed in it.
    fn search_row(&mut self, ui: &mut Ui, view: &mut ViewContext) -> bool {
        let field = |ui: &mut Ui| {
            widgets::search_field(ui, &mut self.search, "Search", WindowAction::Search.label(), f32::INFINITY)
        };
        let order = |ui: &mut Ui| widgets::chip_menu(ui, "Order", &mut view.settings.hunt_order, &ORDERS);
        let (search, _) = egui::Sides::new().height(30.0).shrink_left().show(ui, field, order);
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            search.request_focus();
        }
        search.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }
}

/// Returns the row that was clicked.
fn show_rows<'a>(
    ui: &mut Ui,
    view: &mut ViewContext,
    rows: &'a Rows,
    in_view: Rect,
    wanted: Option<(Id, Id)>,
    unfolded: Option<Id>,
) -> Option<&'a Row> {
    if rows.rows.is_empty() {
        widgets::muted(ui, "No hunt matches.");
    }
    let (corner, width) = (ui.max_rect().min, ui.available_width());
    let place = |row: usize| {
        Rect::from_min_max(corner + vec2(0.0, rows.tops[row]), corner + vec2(width, rows.tops[row + 1] - 1.0))
    };
    ui.set_min_height(rows.tops[rows.rows.len()]);
    let position = |(target, item): (Id, Id)| rows.rows.iter().position(|row| row.stands_for(target, item));
    if let Some(row) = wanted.and_then(position) {
        ui.scroll_to_rect(place(row).union(place(row - 1)), None);
    }
    let mut clicked = None;
    for index in rows.between(in_view.top(), in_view.bottom()) {
        let row = &rows.rows[index];
        let is_clicked: bool = match row {
            Row::Heading(title) => {
                let room = UiBuilder::new().id_salt(title).max_rect(place(index).shrink2(vec2(0.0, space::SMALL)));
                widgets::section(&mut ui.new_child(room.layout(Layout::bottom_up(Align::Min))), title);
                false
            }
            Row::Set(id) => match view.state.target(*id) {
                Ok(target) if target.id() == *id => {
                    entry::show_set(ui, view, place(index), target, unfolded == Some(*id))
                }
                _ => false,
            },
            Row::Hunt { is_in_a_set, .. } => match row.hunt(view.state) {
                Some((target, item)) => entry::show_hunt(ui, view, place(index), target, item, *is_in_a_set),
                None => false,
            },
        };
        if is_clicked {
            clicked = Some(row);
        }
    }
    clicked
}

/// Says whether one was pressed.
fn buttons(ui: &mut Ui, view: &mut ViewContext) -> bool {
    let width = ui.available_width() - space::ROW;
    let mut is_pressed = false;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = space::ROW;
        for (action, label, share) in
            [(WindowAction::NewTarget, "+ New hunt", 0.58), (WindowAction::Import, "Import…", 0.42)]
        {
            let button =
                ui.add_sized([(width * share).floor(), BUTTON_HEIGHT], Button::new(widgets::bold(label, size::NAME)));
            if button.on_hover_text(action.shortcut_text(ui.ctx())).clicked() {
                view.act(action);
                is_pressed = true;
            }
        }
    });
    is_pressed
}

/// For a window too narrow to keep the list at the side.
impl Dialog for HuntList {
    fn title(&self) -> String {
        "Your hunts".to_owned()
    }

    fn width(&self) -> f32 {
        340.0
    }

    fn ui(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Flow {
        ui.set_max_height((ui.ctx().content_rect().height() - 150.0).min(480.0));
        let is_chosen = self.show(ui, view);
        Flow::close_if(ui.button("Close").clicked() || is_chosen)
    }
}
