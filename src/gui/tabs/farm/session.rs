//! The box beside the buttons: the session's time, kills and pace, or for a boss its attempts and reset.

use egui::{Align, Color32, Label, Layout, RichText, Sense, Ui, UiBuilder, Vec2, vec2};

use crate::commands::Command;
use crate::gui::{ViewContext, size, space, theme, widgets};
use crate::model::Target;
use crate::report::snapshot::Snapshot;
use crate::report::timer::TimerState;
use crate::text::format;

pub(super) const WIDTH: f32 = 284.0;

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext, target: &Target, hunt: &Snapshot, size: Vec2) {
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter().add(theme::card().inner_margin(0).paint(rect.shrink(1.0)));
    let inside = UiBuilder::new().max_rect(rect.shrink2(vec2(space::PADDING, 0.0)));
    let ui = &mut ui.new_child(inside.layout(Layout::left_to_right(Align::Center)));
    ui.spacing_mut().item_spacing.x = space::WIDE;

    if let Some(lockout) = &hunt.lockout {
        widgets::wake_for_countdown(ui, lockout.millis_to_reset);
        let colour = if lockout.attempts_left > 0 { theme::LUCKY } else { theme::TEXT };
        let caption = if lockout.attempts_left == 1 { "attempt left" } else { "attempts left" };
        figure(ui, &format::count(lockout.attempts_left), caption, colour);
        return figure(ui, &format::countdown(lockout.millis_to_reset), "to the reset", theme::TEXT);
    }
    let timer = hunt.session;
    widgets::wake_for_timer(ui, timer);
    let (caption, colour) = match timer.state {
        TimerState::Running => ("this session".to_owned(), theme::LUCKY),
        TimerState::IdleSoon(_) => (timer.state_text(), theme::UNLUCKY),
        TimerState::Idle if hunt.has_sessions => ("last session".to_owned(), theme::MUTED),
        TimerState::Idle => ("no session yet".to_owned(), theme::MUTED),
    };
    figure(ui, &format::timer(timer.millis), &caption, colour);
    let colour = if timer.state == TimerState::Idle { theme::MUTED } else { theme::TEXT };
    figure(ui, &format::count(timer.kills), if timer.kills == 1 { "kill" } else { "kills" }, colour);
    figure(ui, &timer.kills_per_hour.map_or("–".to_owned(), |pace| format::significant(pace, 2)), "an hour", colour);
    if timer.state != TimerState::Idle {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| end_button(ui, view, target));
    }
}

fn end_button(ui: &mut Ui, view: &mut ViewContext, target: &Target) {
    let button = widgets::chip_button(ui, "End");
    if button.on_hover_text("End the session, so that the time until your next kill is not counted").clicked() {
        view.submit(Command::End { target: target.id(), at: None });
    }
}

fn figure(ui: &mut Ui, value: &str, caption: &str, colour: Color32) {
    let font = if value.len() > 5 && !value.contains([':', ' ']) { size::COMPACT } else { size::LEAD };
    let value = widgets::bold(value, font).color(colour).line_height(Some(22.0));
    let caption = RichText::new(caption).font(theme::small()).color(theme::MUTED).line_height(Some(16.0));
    ui.allocate_ui_with_layout(vec2(0.0, 39.0), Layout::top_down(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        [value, caption].into_iter().for_each(|text| drop(ui.add(Label::new(text).extend())));
    });
}
