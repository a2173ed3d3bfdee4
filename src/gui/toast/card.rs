//! A drop's card, and its picture for the clipboard.

use egui::{Label, Layout, Pos2, Rect, RichText, Shape, Stroke, Ui, UiBuilder};

use super::shine;
use crate::gui::{size, space, theme, widgets};
use crate::report::trophy::{Trophy, dotted};
use crate::text::format;

pub(super) const WIDTH: f32 = 600.0;
/// In a smaller window the card is compact, to leave the kill button in view.
const ROOMY_WINDOW: egui::Vec2 = egui::vec2(500.0, 680.0);
const NAME_SIZES: [f32; 4] = [32.0, 26.0, 21.0, 17.0];

/// Across the whole width, with `footer` under its figures. Returns its place.
pub(super) fn show(ui: &mut Ui, trophy: &Trophy, progress: f32, footer: impl FnOnce(&mut Ui)) -> Rect {
    let is_compact = ui.ctx().content_rect().size().min(ROOMY_WINDOW) != ROOMY_WINDOW;
    let margin = if is_compact { space::PADDING } else { space::WIDE + space::SMALL };
    let shadow = egui::Shadow { offset: [0, 4], blur: 36, spread: 10, color: theme::SHADOW.gamma_multiply(0.8) };
    let card =
        theme::card().stroke(Stroke::new(1.0, theme::BRASS)).shadow(shadow).inner_margin(margin).show(ui, |ui| {
            ui.set_width(ui.available_width());
            let light = ui.painter().add(Shape::Noop);
            let icon = header(ui, trophy, if is_compact { 64.0 } else { 92.0 });
            ui.add_space(space::TIGHT);
            widgets::trophy_figures(ui, trophy, None, if is_compact { 30.0 } else { size::HUGE });
            ui.add_space(space::SMALL);
            footer(ui);
            (light, icon)
        });
    let (rect, (light, icon)) = (card.response.rect, card.inner);
    ui.painter().with_clip_rect(rect.shrink(1.0)).set(light, shine::light(rect, icon, progress));
    rect
}

/// Paints the card with no buttons over the one `shown`. Returns the part of the window to copy.
pub(super) fn paint_for_picture(ui: &mut Ui, trophy: &Trophy, shown: Rect) -> Rect {
    // Room for the studs.
    let margin = space::ROW;
    ui.painter().rect_filled(shown.expand(margin), 0, theme::WINDOW);
    let card = show(&mut ui.new_child(UiBuilder::new().max_rect(shown)), trophy, 1.0, |ui| {
        let signature = RichText::new("lootluck").font(theme::display(size::SMALL)).color(theme::BRASS);
        ui.with_layout(Layout::top_down(egui::Align::Max), |ui| ui.label(signature));
    });
    card.expand(margin)
}

/// Returns the icon's centre.
fn header(ui: &mut Ui, trophy: &Trophy, side: f32) -> Pos2 {
    let row = ui.horizontal_top(|ui| {
        let icon = widgets::item_icon(ui, &trophy.look, side).rect;
        ui.add_space(side / 10.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add_space(side / 30.0);
            let title = RichText::new("It dropped!").font(theme::display(size::COMPACT)).color(theme::GOLD);
            ui.label(title.extra_letter_spacing(1.5));
            name(ui, trophy);

            let target = trophy.target.as_ref().map(|target| widgets::name(target, 60));
            let source = dotted([target, Some(trophy.rate_and_date.clone())]);
            ui.add(Label::new(RichText::new(source).size(size::NAME).color(theme::MUTED)).wrap());
        });
        icon.center()
    });
    row.inner
}

/// In the largest size that fits one line, or else in the smallest, on two.
fn name(ui: &mut Ui, trophy: &Trophy) {
    let (text, colour) = (format::one_line(&trophy.item), theme::quality_colour(trophy.look.quality));
    let fits = |size: &f32| {
        ui.painter().layout_no_wrap(text.clone(), theme::display(*size), colour).size().x <= ui.available_width()
    };
    let font = theme::display(NAME_SIZES.into_iter().find(fits).unwrap_or(size::LARGE));
    let mut job = egui::text::LayoutJob::simple(text, font, colour, ui.available_width());
    job.wrap.max_rows = 2;
    let galley = ui.painter().layout_job(job);
    ui.label(galley);
}
