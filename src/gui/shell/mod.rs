//! The frame around the tabs: bars, banners, dialogs, keyboard, and the actions sent to the app.

mod banners;
mod keyboard;
mod main_window;
mod news;
mod playing;
mod status_bar;
mod top_bar;

use std::sync::mpsc::{Receiver, Sender};

use egui::{Ui, ViewportCommand, ViewportId};

use self::main_window::MainWindow;
use super::context::Page;
use super::dialogs::UnsavedWarning;
use super::hotkeys::buttons::OpenDevice;
use super::hotkeys::{Keyboard, Keys};
use super::overlay::{self, Overlay};
use super::sound::Cue;
use super::theme::{self, MIN_WINDOW_SIZE};
use super::widgets::{raise, use_pictures};
use super::worker::Worker;
use crate::app::{AppHandle, Follower, Pictures, Reply, Service, Settings, Signal};
use crate::gui::ViewContext;
use crate::journal::Id;

/// What the window needs from the system, so that tests can stand in for it.
pub(super) struct Desktop {
    pub keyboard: Result<Box<dyn Keyboard>, String>,
    pub open_device: OpenDevice,
    pub speaker: Sender<Cue>,
    pub has_file_dialogs: bool,
}

pub(super) struct Shell {
    app: AppHandle,
    /// To the buttons, the keys and the overlay.
    replies: Receiver<Reply>,
    keys: Keys,
    pub(super) worker: Worker,
    _follower: Follower,
    has_file_dialogs: bool,
    overlay: Overlay,
    /// See [`ViewContext::opened`].
    opened: Option<(Id, Id)>,
    page: Page,
    pub(super) main_window: MainWindow,
    /// The text scale that egui was last given.
    text_scale: f32,
    last_zoom: f32,
    /// Last, so that it is dropped after all that submit to it.
    service: Option<Service>,
}

impl Shell {
    pub(super) fn new(ctx: &egui::Context, app: AppHandle, desktop: Desktop) -> Self {
        theme::install(ctx);
        use_pictures(ctx, Pictures::new(app.folder()));
        let (app, replies) = app.with_replies();
        let text_scale = app.settings().text_scale;
        ctx.set_zoom_factor(text_scale);

        let (listener_ctx, speaker) = (ctx.clone(), desktop.speaker);
        app.listen(move |signal, settings| {
            if let Some(cue) = Cue::of(signal).filter(|_| settings.sounds) {
                // The speaker only goes with the window.
                let _ = speaker.send(cue);
            }
            if signal == Signal::Raise {
                raise(&listener_ctx);
            }
            listener_ctx.request_repaint_of(ViewportId::ROOT);
            if settings.overlay.open {
                listener_ctx.request_repaint_of(overlay::id());
            }
        });
        app.settle();

        let keys = Keys::new(desktop.keyboard, desktop.open_device, app.clone(), ctx.clone());

        let follower = Follower::start(app.clone());
        Self {
            worker: Worker::start(app.clone(), ctx.clone()),
            app,
            replies,
            keys,
            _follower: follower,
            has_file_dialogs: desktop.has_file_dialogs,
            overlay: Overlay::default(),
            opened: None,
            page: Page::default(),
            main_window: MainWindow::default(),
            text_scale,
            last_zoom: 1.0,
            service: None,
        }
    }

    /// On macOS, Quit in the Dock or logging out drops the shell and then exits, without returning from eframe.
    pub(super) fn owning(mut self, service: Service) -> Self {
        self.service = Some(service);
        self
    }

    /// egui zooms by itself on Ctrl+Plus and Ctrl+Minus, and the settings can change the scale too.
    fn follow_window(&mut self, ctx: &egui::Context, settings: &mut Settings) {
        let zoom = ctx.zoom_factor();
        if settings.text_scale == self.text_scale {
            settings.text_scale = zoom.clamp(*Settings::TEXT_SCALES.start(), *Settings::TEXT_SCALES.end());
        }
        self.text_scale = settings.text_scale;
        // In points, so that larger text gets a larger window.
        if std::mem::replace(&mut self.last_zoom, zoom) != zoom {
            let screen = ctx.input(|input| input.viewport().monitor_size).unwrap_or(egui::Vec2::INFINITY);
            ctx.send_viewport_cmd(ViewportCommand::MinInnerSize(egui::Vec2::from(MIN_WINDOW_SIZE).min(screen * 0.9)));
        }
        ctx.set_zoom_factor(self.text_scale);
        let fills_screen =
            ctx.input(|input| [input.viewport().maximized, input.viewport().fullscreen].contains(&Some(true)));
        if !fills_screen && ctx.cumulative_frame_nr() > 1 {
            settings.window_size = (ctx.content_rect().size() * zoom).round().into();
        }
    }
}

impl eframe::App for Shell {
    /// egui makes its font atlas as wide as the graphics card allows, and most of that stays empty.
    fn raw_input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        input.max_texture_side = input.max_texture_side.map(|side| side.min(4096));
    }

    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        if ctx.input(|input| input.viewport().close_requested()) && !self.main_window.has_warned_of_unsaved {
            self.app.settle();
            if self.app.status().unsaved.is_some() {
                self.main_window.has_warned_of_unsaved = true;
                self.main_window.open(UnsavedWarning);
                ctx.send_viewport_cmd(ViewportCommand::CancelClose);
                raise(ctx);
            }
        }

        // A key that is being rebound must reach the window, but only while the player is here.
        let is_capturing = self.main_window.dialogs.last().is_some_and(|dialog| dialog.captures_keys());
        // Grabbing takes a while on X11, so it waits for the first frame to be on screen.
        if ctx.cumulative_frame_nr() == 0 {
            ctx.request_repaint();
        } else {
            self.keys.apply(self.app.settings().hotkeys, is_capturing && ctx.input(|input| input.focused));
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let before = self.app.settings();
        let mut settings = before.clone();
        // Replies are taken before the ledger, so that it has what they tell of.
        let replies: Vec<Reply> = self.replies.try_iter().collect();
        let status = self.app.status();
        let ledger = self.app.ledger();
        let mut view = ViewContext {
            ledger: &ledger,
            state: ledger.state(),
            now: self.app.now(),
            settings: &mut settings,
            keys: &mut self.keys,
            app: &self.app,
            worker: &self.worker,
            following: self.app.following(),
            has_file_dialogs: self.has_file_dialogs,
            is_list_shown: false,
            opened: &mut self.opened,
            page: &mut self.page,
            requests: Vec::new(),
        };
        for reply in replies {
            self.main_window.take_reply(reply, &mut view);
        }
        if view.settings.active_target.is_none() {
            view.settings.active_target = view.counted_hunt().map(|(target, _)| target.id());
        }
        self.main_window.show(ui, &mut view, &status);
        let actions = self.main_window.carry_out(ui.ctx(), &mut view);
        drop(ledger);

        self.follow_window(ui.ctx(), &mut settings);
        self.app.update_settings(&before, settings.clone());
        actions.into_iter().for_each(|action| self.app.submit(action));
        self.overlay.show(ui.ctx(), &self.app, &settings);
        if settings != before {
            ui.ctx().request_repaint();
            if settings.overlay.open {
                ui.ctx().request_repaint_of(overlay::id());
            }
        }
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        theme::WINDOW.to_normalized_gamma_f32()
    }
}
