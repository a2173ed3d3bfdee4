//! The cards under their headings. Only the rows in view are drawn.

use std::collections::HashSet;
use std::sync::Arc;

use egui::{Align, Layout, Rect, Ui, UiBuilder, vec2};

use super::card;
use crate::gui::{ViewContext, space, widgets};
use crate::report::collection::{CardId, Collection, Filter};

const NARROWEST_CARD: f32 = 236.0;
const CARD_HEIGHT: f32 = 68.0;
const HEADING_HEIGHT: f32 = 24.0;

enum Row {
    /// With the cards of its group.
    Heading(String, Vec<usize>),
    Cards(Vec<usize>),
}

pub(super) struct Grid {
    /// The rows hold places in its cards.
    pub collection: Arc<Collection>,
    pub filter: Filter,
    pub columns: usize,
    /// Each with its top.
    rows: Vec<(f32, Row)>,
    height: f32,
}

pub(super) fn columns(width: f32) -> usize {
    // A wide window gives its room to whole names first, and then to more columns.
    let card: f32 = NARROWEST_CARD.max(width / 6.5);
    ((width / (card + space::GAP)) as usize).max(1)
}

impl Grid {
    pub(super) fn new(collection: &Arc<Collection>, view: &ViewContext, filter: Filter, columns: usize) -> Self {
        let (mut rows, mut height) = (Vec::new(), 0.0);
        for group in collection.groups(view.state, &filter) {
            rows.push((height, Row::Heading(group.heading, group.cards.clone())));
            height += HEADING_HEIGHT;
            for cards in group.cards.chunks(columns) {
                rows.push((height, Row::Cards(cards.to_vec())));
                height += CARD_HEIGHT + space::GAP;
            }
        }
        Self { collection: Arc::clone(collection), filter, columns, rows, height }
    }

    pub(super) fn cards(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().flat_map(|(_, row)| if let Row::Cards(cards) = row { &cards[..] } else { &[] }).copied()
    }

    pub(super) fn show(
        &self,
        ui: &mut Ui,
        view: &mut ViewContext,
        mut selected: Option<&mut HashSet<CardId>>,
        starts_at_the_top: bool,
    ) {
        let area = egui::ScrollArea::vertical().id_salt("collection").auto_shrink(false);
        let area = if starts_at_the_top { area.vertical_scroll_offset(0.0) } else { area };
        area.show_viewport(ui, |ui, in_view| {
            let (corner, width) = (ui.max_rect().min, ui.available_width() - space::TIGHT);
            let step = (width + space::GAP) / self.columns as f32;
            ui.set_min_height(self.height - space::GAP);
            // A row of cards more each way, for the keyboard to move on to.
            let first = self.rows.partition_point(|(top, _)| *top <= in_view.top()).saturating_sub(3);
            let last = self.rows.partition_point(|(top, _)| *top < in_view.bottom()) + 2;
            for (top, row) in self.rows.iter().take(last).skip(first) {
                match row {
                    Row::Heading(title, cards) => {
                        let rect =
                            Rect::from_min_size(corner + vec2(0.0, *top), vec2(width, HEADING_HEIGHT - space::TIGHT));
                        let room =
                            UiBuilder::new().id_salt(title).max_rect(rect).layout(Layout::left_to_right(Align::Center));
                        let ids = cards.iter().map(|index| self.collection.cards[*index].id);
                        heading(&mut ui.new_child(room), title, ids, selected.as_deref_mut());
                    }
                    Row::Cards(cards) => {
                        for (column, index) in cards.iter().enumerate() {
                            let place = corner + vec2((column as f32 * step).round(), *top);
                            let rect = Rect::from_min_size(place, vec2((step - space::GAP).round(), CARD_HEIGHT));
                            card::show(ui, view, rect, &self.collection.cards[*index], selected.as_deref_mut());
                        }
                    }
                }
            }
        });
    }
}

/// While the player selects, its box stands for the whole group.
fn heading(
    ui: &mut Ui,
    title: &str,
    ids: impl Iterator<Item = CardId> + Clone,
    selected: Option<&mut HashSet<CardId>>,
) {
    if let Some(selected) = selected {
        let mut has_all = ids.clone().all(|id| selected.contains(&id));
        if widgets::check_box(ui, &mut has_all, "").accessible_name(format!("Select {title}")).changed() {
            ids.for_each(|id| card::select(selected, id, has_all));
        }
    }
    widgets::section(ui, title);
}
