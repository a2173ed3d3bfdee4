//! The one kind of plot that every tool draws: layers under a legend, with a read-out on hover.

use std::ops::RangeInclusive;

use egui::{Color32, Role, Sense, Stroke, Ui, WidgetInfo, vec2};
use egui_plot::{Bar, BarChart, FilledArea, LineStyle, PlotUi, Points, VLine};

use crate::gui::widgets::axes::{fixed_plot, line, round_ticks, show_read_out};
use crate::gui::{size, space, theme, widgets};
use crate::report::lab::share;
use crate::text::format;

/// Up to this many points, a line shows each as a dot.
const MOST_DOTS: usize = 64;

pub(super) enum Shape {
    Line(Vec<[f64; 2]>),
    /// A line whose points are all that there is.
    Joined(Vec<[f64; 2]>),
    Dots(Vec<[f64; 2]>),
    Bars {
        tops: Vec<[f64; 2]>,
        width: f64,
    },
    /// From low to high at each x, with the fill's opacity.
    Area(Vec<[f64; 3]>, f32),
    Marker(f64),
}

pub(super) struct Layer {
    /// Empty for a layer that the legend leaves out.
    pub name: String,
    pub colour: Color32,
    pub shape: Shape,
}

pub(super) struct Plot<'a> {
    /// What the y axis measures, and by what.
    pub title: &'a str,
    pub x: RangeInclusive<f64>,
    pub x_label: &'a dyn Fn(f64) -> String,
    /// The least distance between ticks on the x axis.
    pub finest: f64,
    /// `None` fits the y axis to the layers.
    pub top: Option<f64>,
    pub y_label: fn(f64) -> String,
    /// The window's height that the rest of the page takes.
    pub reserved: f32,
    pub layers: Vec<Layer>,
}

impl<'a> Plot<'a> {
    /// Of probabilities over whole numbers.
    pub(super) fn new(title: &'a str, x: RangeInclusive<f64>, reserved: f32) -> Self {
        let y_label = |y: f64| if y <= 1.0 { share(y) } else { String::new() };
        Self { title, x, x_label: &format::compact, finest: 1.0, top: None, y_label, reserved, layers: Vec::new() }
    }

    pub(super) fn add(&mut self, name: &str, colour: Color32, shape: Shape) {
        self.layers.push(Layer { name: name.to_owned(), colour, shape });
    }

    pub(super) fn show(self, ui: &mut Ui, read_out: impl FnOnce(f64) -> Option<String>) {
        self.legend(ui);
        let top = self.top.unwrap_or_else(|| self.layers.iter().map(Layer::top).fold(0.0, f64::max));
        let top = if top > 0.0 { top } else { 1.0 };
        let height =
            (ui.ctx().content_rect().height() - self.reserved).min(0.7 * ui.available_width()).clamp(190.0, 560.0);
        let (finest, margin) = (self.finest, 0.015 * (self.x.end() - self.x.start()));
        // Short labels can stand closer.
        let label_length =
            |share: f64| (self.x_label)((self.x.start() + share * (self.x.end() - self.x.start())).round()).len();
        let spread = 2.5 + 1.1 * [0.1, 0.5, 0.9].map(label_length).into_iter().fold(2, usize::max) as f64;
        let plot = fixed_plot(self.title, height, self.x_label, self.y_label)
            .x_grid_spacer(move |input| round_ticks(&input, spread, finest));
        let shown = plot.show(ui, |plot| {
            plot.set_plot_bounds_x(self.x.start() - margin..=self.x.end() + margin);
            plot.set_plot_bounds_y(-0.04 * top..=1.06 * top);
            self.layers.into_iter().for_each(|layer| layer.draw(plot));
        });
        shown.response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Plot: {}", self.title)));
        let Some(pointer) = shown.response.hover_pos() else { return };
        if let Some(text) = read_out(shown.transform.value_from_position(pointer).x) {
            ui.painter().vline(pointer.x, shown.transform.frame().y_range(), Stroke::new(1.0, theme::FRAME));
            show_read_out(ui, &shown.response, text);
        }
    }

    fn legend(&self, ui: &mut Ui) {
        ui.add_space(space::SMALL);
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = space::WIDE;
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(space::WIDE, space::TIGHT);
                ui.label(widgets::bold(self.title, size::COMPACT));
                self.layers.iter().filter(|layer| !layer.name.is_empty()).for_each(|layer| layer.legend_entry(ui));
            });
        });
    }
}

impl Layer {
    fn top(&self) -> f64 {
        match &self.shape {
            Shape::Line(points) | Shape::Joined(points) | Shape::Dots(points) | Shape::Bars { tops: points, .. } => {
                points.iter().fold(0.0, |top, [_, y]| y.max(top))
            }
            Shape::Area(points, _) => points.iter().fold(0.0, |top, [.., high]| high.max(top)),
            Shape::Marker(_) => 0.0,
        }
    }

    fn legend_entry(&self, ui: &mut Ui) {
        let text = widgets::fitted(ui, &self.name, theme::small(), theme::MUTED, 170.0);
        let (rect, _) = ui.allocate_exact_size(text.size() + vec2(18.0, 0.0), Sense::hover());
        let (size, opacity) = match self.shape {
            Shape::Line(_) | Shape::Joined(_) => (vec2(14.0, 3.0), 1.0),
            Shape::Marker(_) => (vec2(2.0, 13.0), 1.0),
            Shape::Dots(_) => (vec2(7.0, 7.0), 1.0),
            Shape::Bars { .. } => (vec2(11.0, 11.0), 1.0),
            Shape::Area(_, opacity) => (vec2(11.0, 11.0), opacity.max(0.3)),
        };
        let swatch = egui::Rect::from_center_size(rect.left_center() + vec2(7.0, 0.0), size);
        ui.painter().rect_filled(swatch, 2, self.colour.gamma_multiply(opacity));
        ui.painter().galley(rect.min + vec2(18.0, 0.0), text, theme::MUTED);
    }

    fn draw(self, plot: &mut PlotUi) {
        let Self { name, colour, shape } = self;
        match shape {
            Shape::Joined(points) if points.len() <= MOST_DOTS => {
                plot.line(line(&name, points.clone(), colour).width(1.5));
                plot.points(Points::new(name, points).color(colour).radius(3.0));
            }
            Shape::Line(points) | Shape::Joined(points) => plot.line(line(&name, points, colour)),
            Shape::Dots(points) => plot.points(Points::new(name, points).color(colour).radius(4.5)),
            Shape::Bars { tops, width } => {
                let bars = tops.into_iter().map(|[x, y]| Bar::new(x, y).width(width).fill(colour).stroke(Stroke::NONE));
                plot.bar_chart(BarChart::new(name, bars.collect()).allow_hover(false));
            }
            Shape::Area(points, opacity) if points.len() > 1 => {
                let [xs, lows, highs] =
                    [0, 1, 2].map(|part| points.iter().map(|point| point[part]).collect::<Vec<f64>>());
                plot.add(FilledArea::new(name, &xs, &lows, &highs).fill_color(colour.gamma_multiply(opacity)));
            }
            Shape::Area(..) => {}
            Shape::Marker(x) => {
                plot.vline(VLine::new(name, x).color(colour).width(1.5).style(LineStyle::dashed_loose()))
            }
        }
    }
}
