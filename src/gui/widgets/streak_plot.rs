//! The chance curve, with its markers, the player's place on it and their past drops.

use egui::{Color32, Mesh, Painter, Pos2, Rect, Role, Shape, Stroke, Ui, Vec2, WidgetInfo, pos2};
use egui_plot::{PlotPoint, PlotTransform};

use super::axes::{fixed_plot, show_read_out, x_ticks};
use super::plot_labels;
use crate::gui::{size, theme};
use crate::model::Item;
use crate::odds::describe;
use crate::report::chart::{self, Chart, Measure};
use crate::text::format;

/// How close the pointer must be to a marker or a dot, in points.
const REACH: f32 = 7.0;
/// The height of the band above the curve that holds the markers' labels.
const BAND: f32 = 20.0;
const HALO: f32 = 10.0;

pub(in crate::gui) struct StreakPlot<'a> {
    chart: Chart<'a>,
    streak: u64,
    past_drops: Vec<u64>,
    kills_per_hour: Option<f64>,
    /// The x axis' units per kill: 1, or the hours that a kill takes.
    per_kill: f64,
    is_in_hours: bool,
}

impl<'a> StreakPlot<'a> {
    /// `None` where the rate is unknown.
    pub(in crate::gui) fn new(item: &'a Item, measure: Measure, pace: Option<f64>, in_hours: bool) -> Option<Self> {
        let past_drops = chart::past_drops(item);
        let furthest = past_drops.iter().copied().fold(item.streak, u64::max);
        let axis_pace = pace.filter(|_| in_hours);
        Some(Self {
            chart: Chart::new(item.curve()?, measure, furthest),
            streak: item.streak,
            past_drops,
            kills_per_hour: pace,
            per_kill: axis_pace.map_or(1.0, f64::recip),
            is_in_hours: axis_pace.is_some(),
        })
    }

    pub(in crate::gui) fn show(&self, ui: &mut Ui, id: &str, height: f32) {
        let sides = self.chart.sides();
        let top = match self.chart.measure {
            Measure::ByThisKill => 1.0,
            Measure::OnExactlyThisKill => sides.iter().flatten().fold(f64::MIN_POSITIVE, |top, [_, y]| top.max(*y)),
        };
        let unit = if self.is_in_hours { " h" } else { "" };
        let x_label = |x: f64| format!("{}{unit}", format::compact(x));
        let y_label = |y: f64| if (0.0..=1.0).contains(&y) { describe::percent(y) } else { String::new() };
        let finest = if self.is_in_hours { 0.0 } else { 1.0 };
        let plot = fixed_plot(id, height, x_label, y_label)
            .show_grid([false, true])
            .x_grid_spacer(move |input| x_ticks(&input, finest));

        let headroom = f64::from((BAND + HALO) / (height - 60.0).max(40.0));
        let shown = plot.show(ui, |plot| {
            let end = self.chart.end as f64 * self.per_kill;
            plot.set_plot_bounds_x(-0.012 * end..=end);
            plot.set_plot_bounds_y(-0.3 * headroom * top..=top * (1.0 + headroom));
        });
        self.paint(ui.painter(), &shown.transform, &sides);
        shown.response.widget_info(|| WidgetInfo::labeled(Role::Image, true, self.description()));
        if let Some(pointer) = shown.response.hover_pos() {
            let text = self.hover(ui, &shown.transform, pointer);
            show_read_out(ui, &shown.response, text);
        }
    }

    fn point(&self, kill: u64) -> PlotPoint {
        PlotPoint::new(kill as f64 * self.per_kill, self.chart.height(kill))
    }

    /// On the plot of single kills, the player's place is the kill to come.
    fn you(&self) -> PlotPoint {
        self.point(self.streak + u64::from(self.chart.measure == Measure::OnExactlyThisKill))
    }

    /// Left to right.
    fn markers(&self) -> [(&'static str, f64, Color32); 2] {
        let curve = self.chart.curve;
        let mut markers = [("Median", curve.median() as f64, theme::GOLD), ("Mean", curve.mean(), theme::AVERAGE)];
        markers.sort_by(|one, other| one.1.total_cmp(&other.1));
        markers
    }

    /// egui_plot gives the axes only, since it can't shade the area under a curve.
    fn paint(&self, painter: &Painter, transform: &PlotTransform, sides: &[Vec<[f64; 2]>; 2]) {
        let on_screen = |[kill, y]: &[f64; 2]| transform.position_from_point(&PlotPoint::new(kill * self.per_kill, *y));
        let frame = *transform.frame();
        let room = frame.with_min_y(frame.top() + BAND).with_max_y(transform.position_from_point_y(0.0));
        let sides = sides.each_ref().map(|side| side.iter().map(on_screen).collect::<Vec<Pos2>>());
        for (side, colour) in sides.iter().zip([theme::LUCKY, theme::UNLUCKY]) {
            painter.add(area_under(side, room, colour));
            painter.line(side.clone(), (2.5, colour));
        }
        let mut taken = self.paint_markers(painter, transform, room);
        for kills in &self.past_drops {
            let dot = transform.position_from_point(&self.point(*kills));
            painter.circle(dot, 4.5, theme::EPIC, (1.0, theme::WELL));
            taken.push(Rect::from_center_size(dot, Vec2::splat(9.0)));
        }
        let you = transform.position_from_point(&self.you());
        painter.circle_filled(you, HALO, theme::TEXT.gamma_multiply(0.16));
        painter.circle(you, 5.5, Color32::WHITE, (1.5, theme::WELL));
        taken.push(Rect::from_center_size(you, Vec2::splat(2.0 * HALO)));
        let text = painter.layout_no_wrap("You".to_owned(), theme::bold(size::SMALL), theme::TEXT);
        if let Some(place) = plot_labels::near_point(room, you, text.size(), &sides.concat(), &taken) {
            painter.galley(place.min, text, theme::TEXT);
        }
    }

    /// Returns the room that their lines take.
    fn paint_markers(&self, painter: &Painter, transform: &PlotTransform, room: Rect) -> Vec<Rect> {
        let markers = self.markers();
        let xs = markers.map(|(_, kills, _)| transform.position_from_point_x(kills * self.per_kill));
        let labels = [true, false].into_iter().find_map(|is_long| {
            let texts = markers.map(|(name, kills, colour)| {
                painter.layout_no_wrap(self.marker_text(name, kills, is_long), theme::bold(size::SMALL), colour)
            });
            let lefts = plot_labels::beside_markers(room.x_range(), [0, 1].map(|one| (xs[one], texts[one].size().x)))?;
            Some(lefts.into_iter().zip(texts))
        });
        let mut places = Vec::new();
        for (left, text) in labels.into_iter().flatten() {
            places.push(Rect::from_min_size(pos2(left, room.top() - BAND), text.size()));
            painter.galley(pos2(left, room.top() - BAND), text, theme::TEXT);
        }
        let line = |(x, (_, _, colour)): (f32, (&str, f64, Color32))| {
            let x = painter.round_to_pixel_center(x);
            let is_under_label = places.iter().any(|place| place.x_range().expand(2.0).contains(x));
            let ends = [pos2(x, room.top() - if is_under_label { 0.0 } else { BAND - 3.0 }), pos2(x, room.bottom())];
            painter.extend(Shape::dashed_line(&ends, (1.0, colour), 5.0, 4.0));
            Rect::from_two_pos(ends[0], ends[1]).expand(2.0)
        };
        xs.into_iter().zip(markers).map(line).collect()
    }

    fn marker_text(&self, name: &str, kills: f64, is_long: bool) -> String {
        let count = format::significant(kills, 3);
        match self.kills_per_hour.map(|pace| format::hours(kills / pace)) {
            Some(hours) if is_long => format!("{name} {count} · {hours}"),
            Some(hours) if self.is_in_hours => format!("{name} {hours}"),
            _ => format!("{name} {count}"),
        }
    }

    fn description(&self) -> String {
        let markers = self.markers().map(|(name, kills, _)| self.marker_text(name, kills, true));
        format!("Chance curve. {}. You are at kill {}.", markers.join(". "), format::count(self.streak))
    }

    fn hover(&self, ui: &Ui, transform: &PlotTransform, pointer: Pos2) -> String {
        let is_near = |kills: f64| (transform.position_from_point_x(kills * self.per_kill) - pointer.x).abs() < REACH;
        let curve = self.chart.curve;
        let past_drop = self.past_drops.iter().copied().find(|kills| is_near(*kills as f64));
        let pointed = (transform.value_from_position(pointer).x / self.per_kill).round().max(1.0) as u64;
        let kill = past_drop.or(is_near(curve.median() as f64).then_some(curve.median())).unwrap_or(pointed);
        ui.painter().circle_stroke(
            transform.position_from_point(&self.point(kill)),
            5.0,
            Stroke::new(1.5, theme::GOLD),
        );

        let notes = [
            Some(self.chart.read_out(kill, self.kills_per_hour)),
            past_drop.map(|_| "One of your drops came here.".to_owned()),
            is_near(curve.median() as f64).then(|| self.chart.median_note()),
            is_near(curve.mean()).then(|| self.chart.mean_note()),
        ];
        notes.into_iter().flatten().collect::<Vec<String>>().join("\n")
    }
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
