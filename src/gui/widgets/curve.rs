//! Paints a chance curve and its two markers. egui_plot gives the axes only, since it can't shade an area.

use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, pos2};
use egui_plot::{PlotPoint, PlotTransform};

use super::plot_labels;
use crate::gui::{size, theme};

/// The height of the band above the curve that holds the markers' labels.
pub(super) const BAND: f32 = 20.0;

pub(super) struct Marker {
    pub x: f64,
    /// The second is for where the first has no room.
    pub texts: [String; 2],
    pub colour: Color32,
}

/// The room under the band.
pub(super) fn room(transform: &PlotTransform) -> Rect {
    let frame: Rect = *transform.frame();
    frame.with_min_y(frame.top() + BAND).with_max_y(transform.position_from_point_y(0.0))
}

/// `sides` are the points up to the median, and those past it. Returns them all, as they are on screen.
pub(super) fn paint_sides(
    painter: &Painter,
    transform: &PlotTransform,
    sides: &[Vec<[f64; 2]>; 2],
    per_kill: f64,
) -> Vec<Pos2> {
    let mut all: Vec<Pos2> = Vec::new();
    for (side, colour) in sides.iter().zip([theme::LUCKY, theme::UNLUCKY]) {
        let on_screen = |[kill, y]: &[f64; 2]| transform.position_from_point(&PlotPoint::new(kill * per_kill, *y));
        let line: Vec<Pos2> = side.iter().map(on_screen).collect();
        all.extend(&line);
        painter.add(area_under(&line, room(transform), colour));
        painter.line(line, (2.5, colour));
    }
    all
}

/// Returns the room that their lines take.
pub(super) fn paint_markers(painter: &Painter, transform: &PlotTransform, mut markers: [Marker; 2]) -> Vec<Rect> {
    markers.sort_by(|one, other| one.x.total_cmp(&other.x));
    let room: Rect = room(transform);
    let xs: [f32; 2] = markers.each_ref().map(|marker| transform.position_from_point_x(marker.x));
    let mut places: Vec<Rect> = Vec::new();
    for length in 0..2 {
        let font = theme::bold(size::SMALL);
        let texts =
            markers.each_ref().map(|one| painter.layout_no_wrap(one.texts[length].clone(), font.clone(), one.colour));
        if let Some(lefts) =
            plot_labels::beside_markers(room.x_range(), [0, 1].map(|one| (xs[one], texts[one].size().x)))
        {
            for (left, text) in lefts.into_iter().zip(texts) {
                places.push(Rect::from_min_size(pos2(left, room.top() - BAND), text.size()));
                painter.galley(pos2(left, room.top() - BAND), text, theme::TEXT);
            }
            break;
        }
    }
    let mut lines: Vec<Rect> = Vec::new();
    for (x, marker) in xs.into_iter().zip(&markers) {
        let x: f32 = painter.round_to_pixel_center(x);
        let is_under_label: bool = places.iter().any(|place| place.x_range().expand(2.0).contains(x));
        let ends = [pos2(x, room.top() - if is_under_label { 0.0 } else { BAND - 3.0 }), pos2(x, room.bottom())];
        painter.extend(Shape::dashed_line(&ends, (1.0, marker.colour), 5.0, 4.0));
        lines.push(Rect::from_two_pos(ends[0], ends[1]).expand(2.0));
    }
    lines
}

/// Strongest at the top of the plot, and all but gone at its floor.
fn area_under(line: &[Pos2], room: Rect, colour: Color32) -> Mesh {
    let shade = |y: f32| colour.gamma_multiply(egui::remap_clamp(y, room.y_range(), 0.38..=0.06));
    let mut mesh = Mesh::default();
    for (index, point) in (0_u32..).zip(line) {
        mesh.colored_vertex(*point, shade(point.y));
        mesh.colored_vertex(pos2(point.x, room.bottom()), shade(room.bottom()));
        if let Some(before) = (2 * index).checked_sub(2) {
            mesh.add_triangle(before, before + 1, before + 2);
            mesh.add_triangle(before + 1, before + 2, before + 3);
        }
    }
    mesh
}
