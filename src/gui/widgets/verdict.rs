//! A verdict is a word and a shape, so that it never rests on colour alone.

use egui::{Painter, Pos2, Rect, RichText, Sense, Shape, Stroke, Ui, pos2, vec2};

use crate::gui::theme;
use crate::odds::Luck;
use crate::report::snapshot::Snapshot;
use crate::report::streak::Verdict;

pub(in crate::gui) fn paint_shape(painter: &Painter, centre: Pos2, radius: f32, verdict: Verdict) {
    let colour = theme::verdict_colour(verdict);
    let polygon = |corners: &[(f32, f32)]| {
        let corners = corners.iter().map(|(x, y)| centre + vec2(*x, *y) * radius).collect();
        painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
    };
    match verdict.luck {
        Luck::Early => drop(painter.circle_stroke(centre, radius * 0.8, Stroke::new(radius * 0.35, colour))),
        Luck::Lucky => polygon(&[(0.0, -0.9), (1.0, 0.8), (-1.0, 0.8)]),
        Luck::Average => polygon(&[(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)]),
        Luck::Unlucky if verdict.is_dire => {
            polygon(&[(-1.0, -1.1), (1.0, -1.1), (0.0, 0.1)]);
            polygon(&[(-1.0, 0.0), (1.0, 0.0), (0.0, 1.2)]);
        }
        Luck::Unlucky => polygon(&[(-1.0, -0.8), (1.0, -0.8), (0.0, 0.9)]),
    }
}

/// The shape and the word, left to right.
pub(in crate::gui) fn badge(ui: &mut Ui, verdict: Verdict, size: f32) {
    let (room, _) = ui.allocate_exact_size(vec2(size * 0.7, size), Sense::hover());
    let word = RichText::new(verdict.word()).font(theme::bold(size)).color(theme::verdict_colour(verdict));
    let word = ui.add(egui::Label::new(word).extend()).rect;
    paint_shape(ui.painter(), pos2(room.center().x, word.center().y + size * 0.04), size * 0.34, verdict);
}

/// A scale of all players, from the luckiest to the unluckiest, filled up to this one. It marks the median.
pub(in crate::gui) fn paint_bar(painter: &Painter, rect: Rect, hunt: &Snapshot) {
    let (Some(chance), Some(verdict), Some(median)) = (hunt.chance, hunt.verdict, hunt.median_chance) else { return };
    let inside = rect.shrink(1.0);
    let x_of = |share: f32| egui::lerp(inside.x_range(), share);
    let colour = theme::verdict_colour(verdict);
    painter.rect_filled(rect, 3, theme::WELL);
    let shades = [colour.lerp_to_gamma(theme::TEXT, 0.25), colour.lerp_to_gamma(theme::WELL, 0.45)];
    painter.add(theme::gradient(inside.with_max_x(x_of(chance.get() as f32)), 1.into(), shades));
    painter.rect_stroke(rect, 3, (1.0, theme::FRAME), egui::StrokeKind::Inside);
    painter.vline(x_of(median as f32), rect.y_range().expand(2.0), (4.0, theme::WELL));
    painter.vline(x_of(median as f32), rect.y_range().expand(2.0), (2.0, theme::GOLD));
}
