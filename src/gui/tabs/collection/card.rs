//! One item's card.

use std::collections::HashSet;

use egui::{Color32, Pos2, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::details::Details;
use crate::gui::dialogs::with_head_start;
use crate::gui::widgets::{LINE_HEIGHT, verdict};
use crate::gui::{ViewContext, space, theme, widgets};

use crate::report::collection::{self, Card, CardId, Status, source_facts, stated_rate};
use crate::report::streak::Verdict;

const CHECK_BOX: f32 = 18.0;
const SHAPE_ROOM: f32 = 12.0;

pub(super) fn select(selected: &mut HashSet<CardId>, id: CardId, is_selected: bool) {
    if is_selected {
        selected.insert(id);
    } else {
        selected.remove(&id);
    }
}

/// A click opens the item, or selects it while the player selects many.
pub(super) fn show(ui: &Ui, view: &mut ViewContext, rect: Rect, card: &Card, selected: Option<&mut HashSet<CardId>>) {
    let Some(look) = card.look(view.state) else { return };
    let (name, (standing, luck)) = (card.name(view.state), card.standing(view.state));
    let (source, timing) = card.origin(view.state, view.now);
    let timing = timing.map(|timing| format!(" · {timing}")).unwrap_or_default();
    let spoken = format!("{name}, {source}{timing}: {}", if standing.is_empty() { "missing" } else { &standing });
    let response = widgets::clickable(ui, rect, card.id, Sense::click(), &spoken);
    let (is_collected, is_selecting) = (card.status == Status::Collected, selected.is_some());
    widgets::paint_tile(ui.painter(), rect, is_collected, response.contains_pointer());

    let mut inside = rect.shrink(9.0);
    if let Some(selected) = selected {
        let is_selected = selected.contains(&card.id) != response.clicked();
        select(selected, card.id, is_selected);
        response.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, is_selected, &spoken));
        let square = Rect::from_center_size(inside.right_center() - vec2(CHECK_BOX / 2.0, 0.0), Vec2::splat(CHECK_BOX));
        widgets::paint_check_box(ui, square, is_selected, response.hovered());
        inside.max.x = square.left() - space::SMALL;
    } else if response.clicked() {
        view.open(Details::new(card));
    }
    let is_greyed = matches!(card.status, Status::Untracked | Status::Archived);
    let lines = widgets::paint_item(ui, inside, name, &look, is_greyed, 2);

    let is_away = card.returns(view.state, view.now).is_some();
    let mut line = Line { ui, at: lines.min, right: lines.right() };
    line.text_leaving(&source, theme::MUTED, &timing);
    line.text(&timing, if is_away { theme::UNLUCKY } else { theme::MUTED });

    let mut line = Line { ui, at: lines.min + vec2(0.0, LINE_HEIGHT), right: lines.right() };
    if card.is_guessed(view.state) && standing != "Owned" {
        line.mark_at_the_end("guess");
    }
    match (card.status, luck) {
        (Status::Untracked, _) if is_selecting => drop(line.text("Missing", theme::MUTED)),
        (Status::Untracked, _) => {
            if line.link("+ Track", theme::GOLD, card.id, &format!("Track {name}")) {
                view.submit(with_head_start(view.state, collection::track(view.state, &[card])));
            }
            line.text(" · ", theme::MUTED);
            if line.link("I own it", theme::MUTED, card.id, &format!("I own {name}")) {
                view.submit(collection::own(view.state, &[card], true));
            }
        }
        (Status::Collected, Some(luck)) => {
            line.shape(luck);
            line.text(&standing, theme::verdict_colour(luck));
        }
        (Status::Collected, None) => drop(line.text(&standing, theme::GOLD)),
        (_, luck) => {
            line.text(&standing, if is_greyed { theme::MUTED } else { theme::TEXT });
            line.at.x += space::SMALL;
            luck.into_iter().for_each(|luck| line.shape(luck));
        }
    }
    response.on_hover_ui(|ui| {
        ui.label(widgets::item_name(&widgets::name(name, 200), &look, theme::size::NAME));
        for entry in card.sources {
            widgets::muted(ui, format!("{}\n{}", source_facts(entry), stated_rate(entry)));
        }
        if let Some(luck) = luck.filter(|luck| !standing.ends_with(luck.word())) {
            ui.label(format!("{standing} · {}", luck.word()));
        }
    });
}

/// A line of small text that is filled from the left, and cut off at `right`.
struct Line<'a> {
    ui: &'a Ui,
    at: Pos2,
    right: f32,
}

impl Line<'_> {
    fn width_of(&self, text: &str) -> f32 {
        widgets::fitted(self.ui, text, theme::small(), theme::MUTED, f32::INFINITY).size().x
    }

    fn text(&mut self, text: &str, colour: Color32) -> Rect {
        self.text_leaving(text, colour, "")
    }

    /// Cuts the text short so that `rest` still fits after it.
    fn text_leaving(&mut self, text: &str, colour: Color32, rest: &str) -> Rect {
        let room = self.right - self.at.x - self.width_of(rest).ceil() + f32::from(rest.is_empty());
        let galley = widgets::fitted(self.ui, text, theme::small(), colour, room);
        let rect = Rect::from_min_size(self.at, galley.size());
        self.ui.painter().galley(self.at, galley, colour);
        self.at.x = rect.right();
        rect
    }

    fn mark_at_the_end(&mut self, word: &str) {
        let left = self.right - self.width_of(word);
        Line { at: egui::pos2(left, self.at.y), ..*self }.text(word, theme::HINT);
        self.right = left - space::SMALL;
    }

    fn shape(&mut self, luck: Verdict) {
        if self.at.x + SHAPE_ROOM <= self.right + space::SMALL {
            verdict::paint_shape(self.ui.painter(), self.at + vec2(4.0, LINE_HEIGHT / 2.0 + 1.5), 4.0, luck);
            self.at.x += SHAPE_ROOM;
        }
    }

    /// Says whether it was pressed.
    fn link(&mut self, text: &str, colour: Color32, card: CardId, spoken: &str) -> bool {
        let rect = self.text(text, colour);
        let response = widgets::clickable(self.ui, rect.expand(3.0), (card, text), Sense::click(), spoken);
        if response.hovered() {
            self.ui.painter().hline(rect.x_range(), rect.bottom() - 1.0, (1.0, theme::BRASS));
        }
        response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
    }
}
