//! Small labelled figures in a grid.

use egui::{Align, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};

use crate::gui::{size, space, theme, widgets};
use crate::report::farming::Stat;

const NARROWEST: f32 = 106.0;

/// The size of a figure, and the height of a row.
fn sizes(ui: &Ui) -> (f32, f32) {
    if widgets::is_large_window(ui) { (size::BIG, 72.0) } else { (size::LARGE, 44.0) }
}

/// As many in each row, where they take several.
fn columns(ui: &Ui, stats: &[Stat]) -> usize {
    let most: usize = ((ui.available_width() / NARROWEST) as usize).max(1);
    stats.len().div_ceil(stats.len().div_ceil(most).max(1)).max(1)
}

fn height(ui: &Ui, stats: &[Stat]) -> f32 {
    stats.len().div_ceil(columns(ui, stats)) as f32 * sizes(ui).1
}

/// A page's last card, with the figures at its foot. `content` is told the room to leave for them. In a large window
/// they have a card of their own.
pub(super) fn with_card(ui: &mut Ui, stats: &[Stat], content: impl FnOnce(&mut Ui, f32)) {
    if widgets::is_large_window(ui) {
        widgets::card(ui, |ui| show(ui, stats));
        return widgets::last_card(ui, |ui| content(ui, 0.0));
    }
    widgets::last_card(ui, |ui| {
        // A third row would push the others out of view, and the last figure is in History too.
        let stats: &[Stat] = &stats[..stats.len().min(2 * (ui.available_width() / NARROWEST) as usize)];
        content(ui, height(ui, stats));
        ui.painter().hline(ui.max_rect().x_range(), ui.cursor().top(), (1.0, theme::HAIRLINE));
        show(ui, stats);
    });
}

fn show(ui: &mut Ui, stats: &[Stat]) {
    let (columns, (font, row_height)) = (columns(ui, stats), sizes(ui));
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height(ui, stats)), Sense::hover());
    let cell = vec2(rect.width() / columns as f32, row_height);
    for (index, stat) in stats.iter().enumerate() {
        let corner = rect.min + vec2((index % columns) as f32, (index / columns) as f32) * cell + vec2(0.0, space::ROW);
        let room = UiBuilder::new().max_rect(Rect::from_min_size(corner.round(), cell - vec2(space::SMALL, 0.0)));
        let mut ui: Ui = ui.new_child(room.layout(Layout::top_down(Align::Min)));
        ui.spacing_mut().item_spacing.y = -2.0;
        let is_long: bool = stat.value.chars().count() as f32 * font * 0.48 > cell.x;
        ui.add(Label::new(widgets::bold(&stat.value, if is_long { font * 0.8 } else { font })).truncate());
        ui.add(
            Label::new(RichText::new(&stat.caption).size((font / 2.2).round().max(size::SMALL)).color(theme::MUTED))
                .truncate(),
        );
    }
}
