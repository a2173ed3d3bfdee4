//! The box beside the buttons: the session's time, kills and pace, or for a boss its attempts and reset.

use egui::text::LayoutJob;
use egui::{Align, Color32, Label, Layout, RichText, Sense, Ui, UiBuilder, Vec2, vec2};

use crate::commands::Command;
use crate::gui::{ViewContext, size, space, theme, widgets};
use crate::model::{Item, Target};
use crate::report::farming;
use crate::report::snapshot::LockoutSummary;
use crate::report::timer::{SessionTimer, TimerState};
use crate::text::format;

pub(super) const WIDTH: f32 = 284.0;

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext, target: &Target, hunt: Option<&Item>, size: Vec2) {
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter().add(theme::card().inner_margin(0).paint(rect.shrink(1.0)));
    let inside = UiBuilder::new().max_rect(rect.shrink2(vec2(space::PADDING, 0.0)));
    let ui = &mut ui.new_child(inside.layout(Layout::left_to_right(Align::Center)));
    ui.spacing_mut().item_spacing.x = space::WIDE;

    if let Some(lockout) = LockoutSummary::new(view.state, target, hunt, view.now) {
        widgets::wake_for_countdown(ui, lockout.millis_to_reset);
        let colour = if lockout.attempts_left > 0 { theme::LUCKY } else { theme::TEXT };
        let caption = if lockout.attempts_left == 1 { "attempt left" } else { "attempts left" };
        figure(ui, &format::count(lockout.attempts_left), caption, colour);
        let awaited = if lockout.is_in_season { "to the reset" } else { "to the holiday" };
        return figure(ui, &format::countdown(lockout.millis_to_reset), awaited, theme::TEXT);
    }
    let timer = SessionTimer::new(target, view.now);
    widgets::wake_for_timer(ui, timer);
    let (caption, colour) = match timer.state {
        TimerState::Running => ("this session".to_owned(), theme::LUCKY),
        TimerState::IdleSoon(_) => (timer.state_text(), theme::UNLUCKY),
        TimerState::Idle => return between_sessions(ui, view, target),
    };
    figure(ui, &format::timer(timer.millis), &caption, colour);
    figure(ui, &format::count(timer.kills), &widgets::name(target.spec.unit.word(timer.kills), 8), theme::TEXT);
    let pace: String = timer.kills_per_hour.map_or("–".to_owned(), |pace| format::significant(pace, 2));
    figure(ui, &pace, "an hour", theme::TEXT);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| end_button(ui, view, target));
}

fn between_sessions(ui: &mut Ui, view: &mut ViewContext, target: &Target) {
    let text: String = match target.sessions.last() {
        Some(last) => format!("Last session: {}", farming::session_line(target, last)),
        None => target.spec.unit.say("A session begins with your first kill, or with Start."),
    };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = space::GAP;
        let hint: String = target.spec.unit.say("Start the timer now, so that the first kill is timed too");
        if widgets::chip_button(ui, "Start").on_hover_text(hint).clicked() {
            view.count_shown();
            view.submit(Command::Start { target: target.id(), at: None });
        }
        let mut job = LayoutJob::simple(text, theme::small(), theme::MUTED, ui.available_width());
        job.wrap.max_rows = 2;
        let galley = ui.painter().layout_job(job);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.label(galley));
    });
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
