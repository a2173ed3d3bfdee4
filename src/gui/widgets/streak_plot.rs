//! The chance curve, with its markers, the player's place on it and their past drops.

use egui::{Painter, Pos2, Rect, Role, Stroke, Ui, Vec2, WidgetInfo};
use egui_plot::{PlotPoint, PlotTransform};

use super::axes::{fixed_plot, show_read_out, x_ticks};
use super::curve::{self, BAND, Marker};
use super::plot_labels;
use crate::gui::{size, theme};
use crate::journal::Unit;
use crate::model::Item;
use crate::odds::describe;
use crate::report::chart::{self, Chart, Measure};
use crate::text::format;

/// How close the pointer must be to a marker or a dot, in points.
const REACH: f32 = 7.0;
const HALO: f32 = 10.0;

pub(in crate::gui) struct StreakPlot<'a> {
    chart: Chart<'a>,
    streak: u64,
    past_drops: Vec<u64>,
    kills_per_hour: Option<f64>,
    /// The x axis' units per kill: 1, or the hours that a kill takes.
    per_kill: f64,
    is_in_hours: bool,
    is_of_a_drop: bool,
    unit: Unit,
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
            is_of_a_drop: false,
            unit: Unit::KILLS,
        })
    }

    pub(in crate::gui) fn counted_in(self, unit: &Unit) -> Self {
        Self { unit: unit.clone(), ..self }
    }

    /// Marks the drop that ended a streak of so many kills, and not the present streak.
    pub(in crate::gui) fn of_drop(self, kills: u64) -> Self {
        Self { streak: kills, is_of_a_drop: true, ..self }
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

    fn markers(&self) -> [Marker; 2] {
        let curve = self.chart.curve;
        let markers = [("Median", curve.median() as f64, theme::GOLD), ("Mean", curve.mean(), theme::AVERAGE)];
        markers.map(|(name, kills, colour)| Marker {
            x: kills * self.per_kill,
            texts: [true, false].map(|is_long| self.marker_text(name, kills, is_long)),
            colour,
        })
    }

    fn paint(&self, painter: &Painter, transform: &PlotTransform, sides: &[Vec<[f64; 2]>; 2]) {
        let line: Vec<Pos2> = curve::paint_sides(painter, transform, sides, self.per_kill);
        let mut taken: Vec<Rect> = curve::paint_markers(painter, transform, self.markers());
        for kills in &self.past_drops {
            let dot = transform.position_from_point(&self.point(*kills));
            painter.circle(dot, 4.5, theme::EPIC, (1.0, theme::WELL));
            taken.push(Rect::from_center_size(dot, Vec2::splat(9.0)));
        }
        let (word, colour) = if self.is_of_a_drop { ("It dropped", theme::GOLD) } else { ("You", theme::TEXT) };
        let you = transform.position_from_point(&self.you());
        painter.circle_filled(you, HALO, colour.gamma_multiply(0.2));
        painter.circle(you, 5.5, colour, (1.5, theme::WELL));
        taken.push(Rect::from_center_size(you, Vec2::splat(2.0 * HALO)));
        let text = painter.layout_no_wrap(word.to_owned(), theme::bold(size::SMALL), colour);
        if let Some(place) = plot_labels::near_point(curve::room(transform), you, text.size(), &line, &taken) {
            painter.galley(place.min, text, colour);
        }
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
        let markers = self.markers().map(|Marker { texts: [long, _], .. }| long);
        let place: &str = if self.is_of_a_drop { "It dropped on" } else { "You are at" };
        format!("Chance curve. {}. {place} {} {}.", markers.join(". "), self.unit.one, format::count(self.streak))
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
        self.unit.say(&notes.into_iter().flatten().collect::<Vec<String>>().join("\n"))
    }
}
