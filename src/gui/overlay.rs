//! A small bar that stays on top of the game.

use egui::{Align2, Pos2, Rect, Sense, Stroke, Ui, ViewportBuilder, ViewportCommand, ViewportId, pos2, vec2};

use super::widgets::{self, verdict};
use super::{shell, theme};
use crate::ledger::{Item, Target};
use crate::report::format;
use crate::report::glance::Glance;
use crate::report::timer::{SessionTimer, TimerState};
use crate::tracker::{Quick, Remote, Settings};

/// Everything is laid out for this size, then scaled.
const DESIGN_SIZE: egui::Vec2 = vec2(280.0, 80.0);

pub(super) fn id() -> ViewportId {
    ViewportId::from_hash_of("overlay")
}

#[derive(Default)]
pub(super) struct Overlay {
    /// As it was opened. Feeding its present place back in would fight the player's dragging.
    builder: Option<ViewportBuilder>,
    opened_at: Option<f64>,
}

impl Overlay {
    /// Call it with the book released: the overlay takes it for itself.
    pub(super) fn show(&mut self, ctx: &egui::Context, remote: &Remote, settings: &Settings) {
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
            .with_inner_size(egui::Vec2::from(wanted.size) / zoom)
            .with_min_inner_size(DESIGN_SIZE * 0.7 / zoom)
            .with_decorations(false)
            .with_always_on_top()
            .with_taskbar(false)
            .with_active(false)
        });
        // An X11 window manager forgets click-through that was set before it framed the window.
        let now = ctx.input(|input| input.time);
        let is_framed = now - *self.opened_at.get_or_insert(now) > 0.5;
        if wanted.click_through && !is_framed {
            ctx.request_repaint_after_secs(0.55);
        }
        let builder = builder.clone().with_mouse_passthrough(wanted.click_through && is_framed);
        let remote = remote.clone();
        // Deferred, so that it goes on painting while the main window is minimised.
        ctx.show_viewport_deferred(id(), builder, move |ui, _| frame(ui, &remote));
    }
}

fn frame(ui: &mut Ui, remote: &Remote) {
    let before = remote.settings();
    let mut settings = before.clone();
    let rect = ui.max_rect();
    let scale = (rect.size() / DESIGN_SIZE).min_elem().clamp(0.3, 8.0);
    let unsaved = remote.status().unsaved;
    let border = if unsaved.is_some() { theme::DANGER } else { theme::FRAME };
    ui.painter().rect(rect, 0, theme::PANEL, Stroke::new(1.0, border), egui::StrokeKind::Inside);

    let canvas = Canvas { ui, rect: rect.shrink2(vec2(9.0, 5.0) * scale), scale };
    let book = remote.book();
    let spoken = match book.ledger().active_target(settings.active_target) {
        Some(target) => {
            let item = target.lead_item(settings.active_item);
            let corner = match (&unsaved, book.ledger().locks(target, remote.now())) {
                (Some(_), _) => ("Not saved!".to_owned(), theme::DANGER),
                (None, Some(locks)) => {
                    widgets::wake_for_countdown(ui, locks.next_reset.since(remote.now()));
                    (format!("{} left", locks.attempts_left), theme::TEXT)
                }
                (None, None) => timer_text(ui, target, remote),
            };
            canvas.hunt(item, corner);
            format!("Overlay: {}, {}", item.name(), Glance::new(item).headline())
        }
        None => {
            canvas.text(Align2::CENTER_CENTER, 0.5, "No target yet", 15.0, theme::MUTED);
            "Overlay".to_owned()
        }
    };
    drop(book);

    handle_pointer(ui, rect, scale, spoken, &mut settings);
    if ui.ctx().viewport_id() == id() {
        follow_window(ui, remote, &mut settings);
    }
    if settings.overlay.open != before.overlay.open {
        // Only a pass of the main window can close this one, and it may be minimised.
        ui.ctx().send_viewport_cmd_to(ViewportId::ROOT, ViewportCommand::RequestPaintWhileHidden);
    }
    remote.update_settings(&before, settings);
}

fn timer_text(ui: &Ui, target: &Target, remote: &Remote) -> (String, egui::Color32) {
    let timer = SessionTimer::new(target, remote.now());
    widgets::wake_for_timer(ui, timer);
    match timer.state {
        TimerState::Running => (format::timer(timer.millis), theme::TEXT),
        TimerState::IdleSoon(_) => (timer.state_text(), theme::UNLUCKY),
        TimerState::Idle => (timer.state_text(), theme::MUTED),
    }
}

struct Canvas<'a> {
    ui: &'a Ui,
    rect: Rect,
    scale: f32,
}

impl Canvas<'_> {
    fn hunt(&self, item: &Item, (corner, corner_colour): (String, egui::Color32)) {
        let glance = Glance::new(item);
        // The close button appears in that corner.
        let inset = if self.ui.rect_contains_pointer(self.ui.max_rect()) { 16.0 * self.scale } else { 0.0 };
        let top_row = Canvas { rect: self.rect.with_max_x(self.rect.right() - inset), ..*self };
        let corner = top_row.text(Align2::RIGHT_CENTER, 0.14, &corner, 14.0, corner_colour);
        let room = corner.left() - self.rect.left() - 8.0 * self.scale;
        let name = widgets::fitted(self.ui, item.name(), theme::display(14.0 * self.scale), theme::GOLD, room);
        self.ui.painter().galley(pos2(self.rect.left(), corner.center().y - name.size().y / 2.0), name, theme::GOLD);
        self.text(Align2::LEFT_CENTER, 0.5, &format::count(item.streak), 26.0, theme::TEXT);

        let (Some(chance), Some(verdict)) = (glance.chance, glance.verdict) else {
            self.text(Align2::LEFT_CENTER, 0.86, "rate unknown", 13.0, theme::MUTED);
            return;
        };
        let word = self.text(Align2::RIGHT_CENTER, 0.5, verdict.word(), 17.0, theme::verdict_colour(verdict));
        verdict::paint_shape(
            self.ui.painter(),
            word.left_center() - vec2(11.0, 0.0) * self.scale,
            6.0 * self.scale,
            verdict,
        );
        let figure = self.text(Align2::RIGHT_CENTER, 0.86, &format::chance(chance), 16.0, theme::TEXT);
        let rise = 4.0 * self.scale;
        let bar = Rect::from_min_max(
            pos2(self.rect.left(), figure.center().y - rise),
            pos2(figure.left() - 8.0 * self.scale, figure.center().y + rise),
        );
        verdict::paint_bar(self.ui.painter(), bar, item);
    }

    /// `height` is a share of the bar's.
    fn text(&self, anchor: Align2, height: f32, text: &str, size: f32, colour: egui::Color32) -> Rect {
        let position = pos2(anchor.pos_in_rect(&self.rect).x, egui::lerp(self.rect.y_range(), height));
        self.ui.painter().text(position, anchor, text, theme::bold(size * self.scale), colour)
    }
}

/// Drag anywhere to move it, at the corner to resize it; double-click to bring the window back.
fn handle_pointer(ui: &Ui, rect: Rect, scale: f32, spoken: String, settings: &mut Settings) {
    let body = widgets::clickable(ui, rect, "body", Sense::click_and_drag(), &spoken);
    let grip_rect = Rect::from_min_max(rect.max - vec2(14.0, 14.0), rect.max);
    let grip = widgets::clickable(ui, grip_rect, "grip", Sense::drag(), "Resize the overlay");
    let close_rect = Rect::from_min_size(rect.right_top() - vec2(22.0 * scale, 0.0), vec2(22.0, 22.0) * scale);
    let close = widgets::clickable(ui, close_rect, "close", Sense::click(), "Close the overlay");
    if ui.rect_contains_pointer(rect) {
        let (painter, stroke, cross) = (ui.painter(), Stroke::new(1.5, theme::GOLD), close_rect.shrink(7.0 * scale));
        painter.rect_filled(close_rect.shrink(1.0), 0, theme::RAISED);
        painter.line_segment([cross.left_top(), cross.right_bottom()], stroke);
        painter.line_segment([cross.right_top(), cross.left_bottom()], stroke);
        painter.line_segment([rect.max - vec2(10.0, 2.0), rect.max - vec2(2.0, 10.0)], stroke);
    }
    if grip.on_hover_cursor(egui::CursorIcon::ResizeSouthEast).dragged()
        && let Some(pointer) = ui.input(|input| input.pointer.latest_pos())
    {
        // By hand, because macOS has no system resize for a frameless window to start.
        let smallest = DESIGN_SIZE * 0.7 / ui.ctx().zoom_factor();
        ui.ctx().send_viewport_cmd(ViewportCommand::InnerSize((pointer - rect.min + vec2(5.0, 5.0)).max(smallest)));
    } else if body.drag_started() {
        ui.ctx().send_viewport_cmd(ViewportCommand::StartDrag);
        // The system takes over and keeps the release to itself, which would spoil the next drag.
        ui.ctx().stop_dragging();
        ui.input_mut(|input| input.pointer = egui::PointerState::default());
    } else if body.double_clicked() {
        shell::raise(ui.ctx());
    }
    settings.overlay.open &= !close.clicked();
}

fn follow_window(ui: &Ui, remote: &Remote, settings: &mut Settings) {
    let zoom = ui.ctx().zoom_factor();
    ui.input(|input| {
        let window = input.viewport();
        settings.overlay.open &= !window.close_requested();
        settings.overlay.size = (input.content_rect().size() * zoom).round().into();
        if let Some(outer) = window.outer_rect {
            settings.overlay.position = Some((outer.min * zoom).round().into());
        }
        // Opening or dragging the overlay gives it the keyboard, and Space must still count.
        for event in &input.events {
            if let egui::Event::Key { key: egui::Key::Space, pressed: true, repeat: false, .. } = event {
                remote.press(Quick::Kill);
            }
        }
    });
}
