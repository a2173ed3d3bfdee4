//! The names along the week's top and left. Each opens a menu.

use egui::{Atom, Button, Color32, Popup, Rect, Response, Sense, Ui, UiBuilder, Vec2, pos2, vec2};

use super::menus;

use crate::gui::{ViewContext, size, space, theme, widgets};
use crate::model::Character;
use crate::report::week::{self, Row, RowKind, Week};

pub(super) const ARROW: f32 = 24.0;
const ICON: f32 = 30.0;
const BUTTON_WIDTH: f32 = 96.0;

pub(super) fn colour_of(character: Option<&Character>) -> Color32 {
    character.map_or(theme::TEXT, widgets::character_colour)
}

pub(super) fn character(ui: &Ui, view: &mut ViewContext, rect: Rect, character: Option<&Character>, week: &Week) {
    let name = character.map_or("You", |character| &character.spec.name);
    let realm = character.filter(|character| character.label() != name).and_then(|one| one.spec.realm.as_deref());
    let lines = [
        (Some(name), theme::bold(size::SMALL), colour_of(character)),
        (realm, egui::FontId::proportional(size::TINY), theme::MUTED),
    ];
    for (top, (text, font, colour)) in [5.0, 21.0].into_iter().zip(lines) {
        let Some(text) = text else { continue };
        let text = widgets::fitted(ui, text, font, colour, rect.width() - space::TIGHT);
        ui.painter().galley(rect.center_top() + vec2(-text.size().x / 2.0, top), text, colour);
    }
    let Some(character) = character else { return };
    let spoken = format!("Menu of {}", widgets::name(character.label(), 40));
    let response = widgets::clickable(ui, rect, character.id(), Sense::click(), &spoken);
    with_menu(ui, &response, |ui| menus::character(ui, view, character, week));
    response.on_hover_ui(|ui| {
        ui.label(widgets::character_name(character, size::NAME));
        widgets::muted(ui, week::about_character(character));
    });
}

pub(super) fn row(ui: &mut Ui, view: &mut ViewContext, rect: Rect, row: &Row, number: usize) {
    let mut text = rect.shrink2(vec2(space::GAP, 0.0));
    if row.kind == RowKind::Heading {
        let place = text.with_min_y(rect.top() + space::PADDING);
        widgets::section(&mut ui.new_child(UiBuilder::new().id_salt(number).max_rect(place)), &row.title);
        return;
    }
    let has_button = matches!(row.kind, RowKind::Circuit | RowKind::Unlinked | RowKind::OutOfSeason);
    let button = Rect::from_center_size(text.right_center() - vec2(BUTTON_WIDTH / 2.0, 0.0), vec2(BUTTON_WIDTH, 28.0));
    if has_button {
        text.max.x = button.left() - space::GAP;
    }
    let spoken = format!("{}: {}", widgets::name(&row.title, 120), widgets::name(&row.detail, 120));
    let is_route = matches!(row.kind, RowKind::Raid | RowKind::Circuit);
    let response =
        widgets::clickable(ui, rect.with_max_x(text.right()), (is_route, row.targets[0]), Sense::click(), &spoken);
    with_menu(ui, &response, |ui| {
        if !is_route {
            menus::boss(ui, view, row);
        }
        if is_route || row.kind == RowKind::ShortRaid {
            menus::route(ui, view, row);
        }
    });
    if row.kind == RowKind::Raid {
        paint_raid(ui, text, row);
    } else {
        paint_items(ui, text, row);
    }
    response.on_hover_ui(|ui| menus::about_row(ui, view, row));
    if has_button {
        row_button(&mut ui.new_child(UiBuilder::new().id_salt(number).max_rect(button)), view, row);
    }
}

/// The name of a zone or a fold, which a click opens or closes.
pub(super) fn fold(ui: &Ui, rect: Rect, row: &Row, opened: &mut Vec<String>) {
    fold_arrow(ui, rect, row, opened);
    paint_raid(ui, rect.with_min_x(rect.left() + ARROW), row);
}

/// At the left of `rect`. A click anywhere in that opens or closes the row.
pub(super) fn fold_arrow(ui: &Ui, rect: Rect, row: &Row, opened: &mut Vec<String>) {
    let is_open: bool = row.is_open == Some(true);
    let spoken = format!("{} {}", if is_open { "Hide" } else { "Show" }, widgets::name(&row.title, 120));
    let response = widgets::clickable(ui, rect, (row.kind as u8, &row.name), Sense::click(), &spoken);
    if response.hovered() {
        ui.painter().rect_filled(rect, theme::CORNER, theme::TEXT.gamma_multiply(0.05));
    }
    if response.clicked() && opened.extract_if(.., |name| *name == row.name).count() == 0 {
        opened.push(row.name.clone());
    }
    widgets::paint_fold_arrow(ui.painter(), rect.left_center() + vec2(ARROW / 2.0, 0.0), is_open);
}

fn with_menu(ui: &Ui, response: &Response, entries: impl FnOnce(&mut Ui)) {
    if response.hovered() {
        ui.painter().rect_filled(response.rect, theme::CORNER, theme::TEXT.gamma_multiply(0.05));
    }
    let is_pressed = response.clicked() || response.secondary_clicked();
    if is_pressed || Popup::is_id_open(ui.ctx(), Popup::default_response_id(response)) {
        Popup::menu(response).open_memory(is_pressed.then_some(egui::SetOpenCommand::Toggle)).show(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            entries(ui);
        });
    }
}

fn row_button(ui: &mut Ui, view: &mut ViewContext, row: &Row) {
    let followed = view.settings.itinerary.as_ref().and_then(|itinerary| itinerary.route(view.state));
    let is_followed = followed.is_some_and(|route| route.name == row.name);
    let verb = match row.kind {
        RowKind::OutOfSeason => "Farm it now",
        RowKind::Unlinked => "Link",
        _ if is_followed => "Stop",
        _ => "Start",
    };
    let button = Button::new((Atom::grow(), widgets::bold(verb, size::COMPACT), Atom::grow()))
        .gap(0.0)
        .min_size(ui.max_rect().size());
    if widgets::reveal(ui.add(button).accessible_name(format!("{verb}: {}", widgets::name(&row.name, 40)))).clicked() {
        match row.kind {
            RowKind::OutOfSeason => menus::set_any_season(view, row, true),
            RowKind::Unlinked => menus::link_sources(view, row),
            _ if is_followed => view.settings.stop_following(view.state, view.now),
            _ => menus::follow(view, row),
        }
    }
}

/// The length of a run gives way to the name.
fn paint_raid(ui: &Ui, rect: Rect, row: &Row) {
    let font = theme::display(if rect.width() < 200.0 { size::SMALL } else { size::NAME });
    let name = widgets::fitted(ui, &row.title, font, theme::GOLD, rect.width());
    let after = rect.left() + name.size().x + space::ROW;
    ui.painter().galley(pos2(rect.left(), rect.center().y - name.size().y / 2.0), name, theme::GOLD);
    if rect.right() - after >= 42.0 {
        let detail = widgets::fitted(ui, &row.detail, theme::small(), theme::MUTED, rect.right() - after);
        ui.painter().galley(pos2(after, rect.center().y - detail.size().y / 2.0), detail, theme::MUTED);
    }
}

/// Where the icons would crowd the names out, they overlap, with the first on top.
fn paint_items(ui: &Ui, rect: Rect, row: &Row) {
    const MOST_ICONS: usize = 8;
    let looks = &row.looks[..row.looks.len().min(MOST_ICONS)];
    let further = looks.len().saturating_sub(1) as f32;
    let room = ((rect.width() - 130.0) * 0.35).max(8.0);
    let step = (room / further.max(1.0)).min(ICON + space::SMALL).floor();
    let corner = pos2(rect.left(), rect.center().y - ICON / 2.0);
    for (index, look) in looks.iter().enumerate().rev() {
        let place = Rect::from_min_size(corner + vec2(step * index as f32, 0.0), Vec2::splat(ICON));
        widgets::paint_item_icon(ui.painter(), place, look, row.kind == RowKind::OutOfSeason);
    }
    let left = rect.left() + step * further + ICON + space::GAP;
    let (font, colour) = match (row.kind, looks.first()) {
        (RowKind::Boss | RowKind::Unlinked, Some(look)) => {
            (theme::bold(size::NAME), theme::quality_colour(look.quality))
        }
        (RowKind::Circuit | RowKind::ShortRaid, _) => (theme::display(size::NAME), theme::GOLD),
        _ => (theme::bold(size::NAME), theme::MUTED),
    };
    for (text, font, colour, rise) in
        [(&row.title, font, colour, 8.0), (&row.detail, theme::small(), theme::MUTED, -9.0)]
    {
        let text = widgets::fitted(ui, text, font, colour, rect.right() - left);
        ui.painter().galley(pos2(left, rect.center().y - rise - text.size().y / 2.0), text, colour);
    }
}
