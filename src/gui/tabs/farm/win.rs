//! The page of a drop. It stays until the player goes on, and for good once the item is collected.

use egui::{Pos2, Rect, Role, Shape, Ui, WidgetInfo};

use super::{following, header, outlook};
use crate::gui::toast::{Toast, Win, shine};
use crate::gui::widgets::streak_plot::StreakPlot;
use crate::gui::{ViewContext, space, theme, widgets};
use crate::report::chart::Measure;
use crate::report::projection::kills_per_hour;
use crate::report::trophy::{self, Trophy};

/// Kept free under the card for the buttons, and in a narrow window for their second row.
const ANSWERS: f32 = 46.0;

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext, toast: &mut Toast, win: Win) {
    let Win { target, item, drop } = win;
    let trophy = Trophy::new(target, item, drop, view.settings.follows(target));
    // Counting its sessions takes the old ones too.
    if !view.ledger.is_whole() {
        view.app.load_whole();
    }
    // In a low window the buttons come first, where the card can't push them out of view.
    let is_low: bool = widgets::is_low_window(ui);
    if is_low {
        toast.answers_on_page(ui, view, win);
    }
    following::show(ui, view);
    outlook::question_drop(ui, view, item);
    let progress: f32 = toast.shine_on_page(ui, view);
    let card = theme::card().stroke((1.0, theme::BRASS)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        let light = ui.painter().add(Shape::Noop);
        let subtitle: String = trophy::occasion(view.state, target, item, drop);
        let icon: Pos2 = header::of_win(ui, view, win, &subtitle, !toast.is_copying());
        let sessions = view.ledger.is_whole().then(|| trophy::sessions(view.state, item, drop)).flatten();
        widgets::trophy_figures(ui, &trophy, sessions, widgets::figure_size(ui));
        let plot = StreakPlot::new(item, Measure::ByThisKill, kills_per_hour(target), view.settings.plot_in_hours);
        if let Some(plot) = plot.filter(|_| drop.kills > 0) {
            ui.add_space(space::SMALL);
            let height: f32 = widgets::plot_height(ui, if is_low { 0.0 } else { toast.answers_height().max(ANSWERS) });
            plot.counted_in(&target.spec.unit).of_drop(drop.kills).show(ui, "drop", height);
        }
        (light, icon)
    });
    card.response.widget_info(|| WidgetInfo::labeled(Role::Alert, true, trophy.spoken()));
    let (rect, (light, icon)): (Rect, _) = (card.response.rect, card.inner);
    ui.painter().with_clip_rect(rect.shrink(1.0)).set(light, shine::light(rect, icon, progress));
    toast.take_picture(ui, rect);
    if !is_low {
        ui.add_space(space::ROW);
        toast.answers_on_page(ui, view, win);
    }
}
