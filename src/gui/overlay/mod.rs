//! A small bar that stays on top of the game.

mod face;
mod place;
mod switches;

pub(super) use switches::switches;

use std::sync::{Arc, Mutex, PoisonError};

use egui::{Event, Pos2, Rect, Sense, Stroke, Ui, ViewportBuilder, ViewportCommand, ViewportId, vec2};

use self::place::Placement;
use crate::app::{AppHandle, Settings};
use crate::commands::Command;
use crate::gui::{WindowAction, theme, widgets};

pub(super) fn id() -> ViewportId {
    ViewportId::from_hash_of("overlay")
}

#[derive(Default)]
pub(super) struct Overlay {
    /// As it was opened. Feeding its present place back in would fight the player's dragging.
    builder: Option<ViewportBuilder>,
    opened_at: Option<f64>,
    has_settled: bool,
    placement: Arc<Mutex<Placement>>,
}

impl Overlay {
    /// Don't call it while holding the ledger, which the overlay reads itself.
    pub(super) fn show(&mut self, ctx: &egui::Context, app: &AppHandle, settings: &Settings) {
        let wanted = &settings.overlay;
        if !wanted.open {
            *self = Self::default();
            return;
        }
        let builder = self.builder.get_or_insert_with(|| {
            let zoom = ctx.zoom_factor();
            ViewportBuilder {
                position: wanted.position.map(|position| Pos2::from(position) / zoom),
                ..Default::default()
            }
            .with_title("lootluck overlay")
            .with_inner_size(place::size(wanted) / zoom)
            // Windows snaps any window that the system may resize or maximise to a screen's edge.
            .with_resizable(false)
            .with_maximize_button(false)
            .with_decorations(false)
            .with_always_on_top()
            .with_taskbar(false)
            .with_active(false)
        });
        // An X11 window manager forgets click-through that was set before it framed the window.
        let now = ctx.input(|input| input.time);
        let is_framed = now - *self.opened_at.get_or_insert(now) > 0.5;
        if !is_framed {
            ctx.request_repaint_after_secs(0.55);
        } else if !std::mem::replace(&mut self.has_settled, true) && ctx.input_for(id(), |input| input.focused) {
            // It also gives the new window the keyboard, whatever that asks for.
            ctx.send_viewport_cmd(ViewportCommand::Focus);
        }
        let builder = builder.clone().with_mouse_passthrough(wanted.click_through && is_framed);
        let (app, placement) = (app.clone(), Arc::clone(&self.placement));
        // Deferred, so that it goes on painting while the main window is minimised.
        ctx.show_viewport_deferred(id(), builder, move |ui, _| {
            frame(ui, &app, &mut placement.lock().unwrap_or_else(PoisonError::into_inner));
        });
    }
}

fn frame(ui: &mut Ui, app: &AppHandle, placement: &mut Placement) {
    let before = app.settings();
    let mut settings = before.clone();
    handle_pointer(ui, &face::paint(ui, app), &mut settings);
    if ui.ctx().viewport_id() == id() {
        settings.overlay.open &= !ui.input(|input| input.viewport().close_requested());
        placement.follow(ui, &mut settings.overlay);
        read_shortcuts(ui, app, &mut settings);
    }
    if settings.overlay.open != before.overlay.open {
        // Only a pass of the main window can close this one, and it may be minimised.
        ui.ctx().send_viewport_cmd_to(ViewportId::ROOT, ViewportCommand::RequestPaintWhileHidden);
    }
    app.update_settings(&before, settings);
}

/// Drag anywhere to move it, at the corner to resize it; double-click to bring the window back.
fn handle_pointer(ui: &Ui, spoken: &str, settings: &mut Settings) {
    let rect = ui.max_rect();
    let body = widgets::clickable(ui, rect, "body", Sense::click_and_drag(), spoken);
    let grip_rect = Rect::from_min_max(rect.max - vec2(14.0, 14.0), rect.max);
    let grip = widgets::clickable(ui, grip_rect, "grip", Sense::drag(), "Resize the overlay");
    let close_rect = Rect::from_min_size(rect.right_top() - vec2(24.0, -2.0), vec2(22.0, 22.0));
    let close = widgets::clickable(ui, close_rect, "close", Sense::click(), "Close the overlay");
    if ui.rect_contains_pointer(rect) {
        let (painter, stroke, cross) = (ui.painter(), Stroke::new(1.5, theme::GOLD), close_rect.shrink(7.0));
        painter.rect_filled(close_rect.shrink(1.0), 0, theme::RAISED);
        painter.line_segment([cross.left_top(), cross.right_bottom()], stroke);
        painter.line_segment([cross.right_top(), cross.left_bottom()], stroke);
        painter.line_segment([rect.max - vec2(10.0, 2.0), rect.max - vec2(2.0, 10.0)], stroke);
    }
    if grip.on_hover_cursor(egui::CursorIcon::ResizeSouthEast).dragged()
        && let Some(pointer) = ui.input(|input| input.pointer.latest_pos())
    {
        // By hand, since the system may not resize it. No other change of size is saved.
        let zoom = ui.ctx().zoom_factor();
        let size = ((pointer - rect.min + vec2(5.0, 5.0)) * zoom).round().clamp(place::SMALLEST, place::LARGEST);
        settings.overlay.size = size.into();
        ui.ctx().send_viewport_cmd(ViewportCommand::InnerSize(size / zoom));
    } else if body.drag_started() {
        ui.ctx().send_viewport_cmd(ViewportCommand::StartDrag);
        // The system takes over and keeps the release to itself, which would spoil the next drag.
        ui.ctx().stop_dragging();
        ui.input_mut(|input| input.pointer = egui::PointerState::default());
    } else if body.double_clicked() {
        widgets::raise(ui.ctx());
    }
    settings.overlay.open &= !close.clicked();
}

/// Dragging the overlay gives it the keyboard, and the keys that log must still count.
fn read_shortcuts(ui: &Ui, app: &AppHandle, settings: &mut Settings) {
    for event in ui.input(|input| input.events.clone()) {
        let Event::Key { key, modifiers, pressed: true, repeat: false, .. } = event else { continue };
        match WindowAction::of_shortcut(key, modifiers) {
            Some(WindowAction::Hotkey(hotkey)) => app.press(hotkey),
            Some(WindowAction::Redo) => app.submit(Command::Redo),
            Some(WindowAction::ToggleOverlay) => settings.overlay.open = false,
            _ => {}
        }
    }
}
