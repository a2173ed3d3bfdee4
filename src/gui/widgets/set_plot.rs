//! The curve of finishing a set, from its present streaks.

use egui::{Role, Ui, WidgetInfo};

use super::axes::{fixed_plot, show_read_out, x_ticks};
use super::curve::{self, BAND, Marker};
use crate::gui::theme;
use crate::journal::Unit;
use crate::odds::describe;
use crate::report::set::SetCurve;
use crate::text::format;

pub(in crate::gui) fn show(ui: &mut Ui, set: &SetCurve, unit: &Unit, height: f32) {
    let x_label = |x: f64| format!("+{}", format::compact(x));
    let y_label = |y: f64| if (0.0..=1.0).contains(&y) { describe::percent(y) } else { String::new() };
    let plot = fixed_plot("set", height, x_label, y_label).show_grid([false, true]);
    let headroom = f64::from((BAND + 4.0) / (height - 60.0).max(40.0));
    let shown = plot.x_grid_spacer(|input| x_ticks(&input, 1.0)).show(ui, |plot| {
        plot.set_plot_bounds_x(-0.012 * set.end as f64..=set.end as f64);
        plot.set_plot_bounds_y(-0.3 * headroom..=1.0 + headroom);
    });
    curve::paint_sides(ui.painter(), &shown.transform, &set.sides, 1.0);
    let marker = |name: &str, x: f64, colour: egui::Color32| {
        let text: String = format!("{name} +{}", format::significant(x, 3));
        Marker { x, texts: [format!("{text} {}", unit.many), text], colour }
    };
    let markers = [marker("Median", set.median as f64, theme::GOLD), marker("Mean", set.mean, theme::AVERAGE)];
    let spoken: String = format!("Chance to have them all. {}. {}.", markers[0].texts[0], markers[1].texts[0]);
    curve::paint_markers(ui.painter(), &shown.transform, markers);
    shown.response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &spoken));
    if let Some(pointer) = shown.response.hover_pos() {
        let kills: u64 = shown.transform.value_from_position(pointer).x.round().max(1.0) as u64;
        let chance: String = describe::chance(set.chance_within(kills));
        show_read_out(ui, &shown.response, format!("{chance} have them all after {} more", unit.counted(kills)));
    }
}
