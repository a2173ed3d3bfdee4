//! Items as the game shows them: an icon in a frame of the quality's colour, and the name in that colour.

use egui::epaint::RectShape;
use egui::{Color32, CornerRadius, Label, Painter, Rect, Response, RichText, Sense, StrokeKind, Ui, Vec2, pos2, vec2};

use super::icons::{WHOLE, on_pixels, paint_icon, picture_texture};
use super::text::{bold, fitted, with_its_ending};
use crate::gui::{size, space, theme};
use crate::report::look::ItemLook;
use crate::text::format;

pub(in crate::gui) fn item_icon(ui: &mut Ui, look: &ItemLook, side: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
    if ui.is_rect_visible(rect) {
        paint_item_icon(ui.painter(), rect, look, false);
    }
    response
}

/// Greyed, it is an item that the player neither has nor hunts.
pub(in crate::gui) fn paint_item_icon(painter: &Painter, rect: Rect, look: &ItemLook, is_greyed: bool) {
    let (rect, _) = on_pixels(painter, rect);
    let (border, corners) =
        if rect.width() < 26.0 { (1.0, CornerRadius::same(3)) } else { (2.0, CornerRadius::same(5)) };
    let frame = if is_greyed {
        theme::GREYED.lerp_to_gamma(theme::WELL, 0.35)
    } else {
        theme::quality_frame_colour(look.quality)
    };
    let ground = [0.3, 0.07].map(|share| theme::WELL.lerp_to_gamma(frame, share));
    painter.add(theme::glow(rect.shrink(1.0), corners, rect.center(), ground));

    let (inside, side) = on_pixels(painter, rect.shrink(border));
    match look.picture.as_ref().and_then(|name| picture_texture(painter.ctx(), name, side)) {
        Some(picture) => {
            let tint = if is_greyed { theme::GREYED } else { Color32::WHITE };
            painter.add(RectShape::filled(inside, corners - 2, tint).with_texture(picture.id(), WHOLE));
        }
        None => {
            let colour = if is_greyed { theme::GREYED } else { theme::TEXT };
            paint_icon(painter, rect.shrink((rect.width() * 0.15).round()), look.icon, colour);
        }
    }
    painter.rect_stroke(rect, corners, (1.0, theme::SHADOW), StrokeKind::Outside);
    painter.rect_stroke(rect, corners, (border, frame), StrokeKind::Inside);
}

pub(in crate::gui) fn item_name(name: &str, look: &ItemLook, size: f32) -> RichText {
    bold(format::one_line(name), size).color(theme::quality_colour(look.quality))
}

/// A small icon and the name, for a table's cell or any other row.
pub(in crate::gui) fn item_label(ui: &mut Ui, name: &str, look: &ItemLook) -> Response {
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, space::ROW);
    item_icon(ui, look, 20.0);
    ui.spacing_mut().item_spacing.x = spacing;
    let name: String = with_its_ending(ui, name, theme::bold(size::NAME), ui.available_width());
    ui.add(Label::new(item_name(&name, look, size::NAME)).truncate())
}

/// The icon, as high as `rect`, and beside it the name over `lines` lines of small text.
/// Returns the room for those lines, each `LINE_HEIGHT` high.
pub(in crate::gui) fn paint_item(ui: &Ui, rect: Rect, name: &str, look: &ItemLook, is_greyed: bool, lines: u8) -> Rect {
    paint_item_icon(ui.painter(), Rect::from_min_size(rect.min, Vec2::splat(rect.height())), look, is_greyed);
    let text = rect.with_min_x(rect.left() + rect.height() + space::GAP);
    let colour = if is_greyed { theme::MUTED } else { theme::quality_colour(look.quality) };
    let name: String = with_its_ending(ui, name, theme::bold(size::NAME), text.width());
    let name = fitted(ui, &name, theme::bold(size::NAME), colour, text.width());
    let below = f32::from(lines) * LINE_HEIGHT;
    let top = (text.center().y - (name.size().y - 2.0 + below) / 2.0 - 1.5).round();
    let lines = Rect::from_min_size(pos2(text.left(), top + name.size().y - 2.0), vec2(text.width(), below));
    ui.painter().galley(pos2(text.left(), top), name, colour);
    lines
}

pub(in crate::gui) const LINE_HEIGHT: f32 = 16.0;

/// The ground of an entry in a list or a grid. Lit, it is the chosen one, or an item that the player has.
pub(in crate::gui) fn paint_tile(painter: &Painter, rect: Rect, is_lit: bool, is_hovered: bool) {
    let (fill, border) = match (is_lit, is_hovered) {
        (true, _) => (theme::SELECTED, theme::FRAME),
        (false, true) => (theme::RAISED, theme::OUTLINE),
        (false, false) => (theme::WINDOW.gamma_multiply(0.6), theme::HAIRLINE),
    };
    painter.rect(rect, theme::CORNER, fill, (1.0, border), StrokeKind::Inside);
}
