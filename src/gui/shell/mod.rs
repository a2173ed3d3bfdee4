//! The frame around the views: bars, banners, dialogs, keyboard, and the traffic with the writer.

mod banners;
mod keyboard;
mod status_bar;
mod top_bar;

use std::sync::mpsc::Sender;

use egui::{Ui, ViewportCommand, ViewportId};

use super::action::{Action, Tab};
use super::dialogs::{self, Dialog, FormDialog, HuntForm, TargetForm, UnsavedWarning};
use super::hotkeys::{self, Grabber, Keys, Trial};
use super::import::{self, ByHandDialog, StartDialog};
use super::overlay::{self, Overlay};
use super::scene::{Message, Request, Scene};
use super::sound::{self, Cue};
use super::theme;
use super::views::{TargetPicker, Views};
use crate::ledger::{Command, Outcome};
use crate::report::{format, outcome};
use crate::tracker::{Follower, Hotkeys, Receipt, Remote, Reply, Settings, Signal, Status};

/// What the window needs from the system, so that tests can stand in for it.
pub(super) struct Desktop {
    pub grabber: Result<Box<dyn Grabber>, String>,
    pub speaker: Sender<Cue>,
    pub has_file_dialogs: bool,
}

impl Desktop {
    pub(super) fn real() -> Self {
        Self { grabber: hotkeys::system::grabber(), speaker: sound::speaker(), has_file_dialogs: true }
    }
}

pub(super) struct App {
    remote: Remote,
    keys: Keys,
    follower: Follower,
    has_file_dialogs: bool,
    overlay: Overlay,
    room: Room,
    /// The text scale that egui was last given.
    text_scale: f32,
}

/// What is on show.
#[derive(Default)]
struct Room {
    tab: Tab,
    views: Views,
    /// Only the last is shown.
    dialogs: Vec<Box<dyn Dialog>>,
    message: Option<Message>,
    has_warned_of_unsaved: bool,
}

/// Brings the main window to the front.
pub(super) fn raise(ctx: &egui::Context) {
    ctx.send_viewport_cmd_to(ViewportId::ROOT, ViewportCommand::Minimized(false));
    ctx.send_viewport_cmd_to(ViewportId::ROOT, ViewportCommand::Focus);
}

impl App {
    pub(super) fn new(ctx: &egui::Context, remote: Remote, desktop: Desktop) -> Self {
        theme::install(ctx);
        let text_scale = remote.settings().text_scale;
        ctx.set_zoom_factor(text_scale);

        let (listener_ctx, speaker) = (ctx.clone(), desktop.speaker);
        remote.listen(move |signal, settings| {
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
        remote.settle();

        let keys = Keys::new(desktop.grabber, remote.clone(), ctx.clone());
        let has_file_dialogs = desktop.has_file_dialogs;
        let follower_ctx = ctx.clone();
        let follower = Follower::start(remote.clone(), move || follower_ctx.request_repaint_of(ViewportId::ROOT));
        Self {
            remote,
            keys,
            follower,
            has_file_dialogs,
            overlay: Overlay::default(),
            room: Room::default(),
            text_scale,
        }
    }

    /// egui zooms by itself on Ctrl+Plus and Ctrl+Minus, and the settings can change the scale too.
    fn follow_window(&mut self, ctx: &egui::Context, settings: &mut Settings) {
        let zoom = ctx.zoom_factor();
        if settings.text_scale == self.text_scale {
            settings.text_scale = zoom.clamp(*Settings::TEXT_SCALES.start(), *Settings::TEXT_SCALES.end());
        }
        self.text_scale = settings.text_scale;
        ctx.set_zoom_factor(self.text_scale);
        let fills_screen =
            ctx.input(|input| [input.viewport().maximized, input.viewport().fullscreen].contains(&Some(true)));
        if !fills_screen && ctx.cumulative_frame_nr() > 1 {
            settings.window_size = (ctx.content_rect().size() * zoom).round().into();
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        if ctx.input(|input| input.viewport().close_requested()) && !self.room.has_warned_of_unsaved {
            self.remote.settle();
            if self.remote.status().unsaved.is_some() {
                self.room.has_warned_of_unsaved = true;
                self.room.dialogs.push(Box::new(UnsavedWarning));
                ctx.send_viewport_cmd(ViewportCommand::CancelClose);
                raise(ctx);
            }
        }

        // A key that is being rebound must reach the window, but only while the player is here.
        let is_capturing = self.room.dialogs.last().is_some_and(|dialog| dialog.captures_keys());
        let hotkeys = self.remote.settings().hotkeys;
        let enabled = hotkeys.enabled && !(is_capturing && ctx.input(|input| input.focused));
        // Grabbing takes a while on X11, so it waits for the first frame to be on screen.
        if ctx.cumulative_frame_nr() == 0 || self.keys.apply(&Hotkeys { enabled, ..hotkeys }) {
            ctx.request_repaint();
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let before = self.remote.settings();
        let mut settings = before.clone();
        // Replies are taken before the book, so that the book has what they tell of.
        let (replies, status) = (self.remote.take_replies(), self.remote.status());
        let book = self.remote.book();
        let mut scene = Scene {
            book: &book,
            ledger: book.ledger(),
            now: self.remote.now(),
            settings: &mut settings,
            keys: &mut self.keys,
            remote: &self.remote,
            following: self.follower.status(),
            has_file_dialogs: self.has_file_dialogs,
            requests: Vec::new(),
        };
        for reply in replies {
            self.room.take_reply(reply, &mut scene);
        }
        if scene.settings.active_target.is_none() {
            scene.settings.active_target = scene.active_target().map(|target| target.id());
        }
        self.room.show(ui, &mut scene, &status);
        let for_writer = self.room.carry_out(ui.ctx(), &mut scene);
        drop(book);

        self.follow_window(ui.ctx(), &mut settings);
        self.remote.update_settings(&before, settings.clone());
        for request in for_writer {
            match request {
                Request::Command(command) => self.remote.submit(command),
                Request::Action(Action::Quick(quick)) => self.remote.press(quick),
                _ => {}
            }
        }
        self.overlay.show(ui.ctx(), &self.remote, &settings);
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

impl Room {
    fn show(&mut self, ui: &mut Ui, scene: &mut Scene, status: &Status) {
        if self.dialogs.is_empty() {
            self.has_warned_of_unsaved &= ui.input(|input| input.viewport().close_requested());
            scene.keys.set_trial(Trial::Off);
            keyboard::read_shortcuts(ui.ctx(), scene, self.tab);
        }
        top_bar::show(ui, scene, self.tab);
        let has_own_undo = self.tab == Tab::Farm && scene.active_target().is_some();
        status_bar::show(ui, scene, status, self.message.as_ref(), !has_own_undo);
        banners::show(ui, scene, status);
        self.views.show(ui, scene, self.tab);
        dialogs::show_top(ui.ctx(), scene, &mut self.dialogs);
        import::take_dropped_files(ui.ctx(), scene);
        keyboard::paint_focus_ring(ui.ctx());
    }

    fn take_reply(&mut self, reply: Reply, scene: &mut Scene) {
        self.message = match reply {
            Reply::Saved(receipt) => self.take_receipt(&receipt, scene),
            Reply::Refused(refusal) => Some(Message::Trouble(format::sentence(&format!("not done: {refusal}")))),
            Reply::HeldBack(kill) => {
                // A hotkey pressed out of habit must not pile up questions.
                let question = ByHandDialog(kill);
                self.dialogs.retain(|dialog| dialog.title() != question.title());
                self.dialogs.push(Box::new(question));
                None
            }
            Reply::Restored(Ok(0)) => {
                Some(Message::News("The backups have nothing that the journal lacks.".to_owned()))
            }
            Reply::Restored(Ok(actions)) => {
                Some(Message::News(format!("Restored {}.", format::counted(actions as u64, "action"))))
            }
            Reply::Restored(Err(cause)) => Some(Message::Trouble(format!("Not restored: {cause}"))),
        };
    }

    fn take_receipt(&mut self, receipt: &Receipt, scene: &mut Scene) -> Option<Message> {
        match receipt.outcome {
            Outcome::Added { target, item } => {
                scene.select(target, item);
                if self.tab != Tab::Lockouts {
                    self.tab = Tab::Farm;
                }
            }
            Outcome::Dropped { item, .. } => self.views.farm.celebrate(item, receipt.action),
            Outcome::Killed { .. } if self.tab == Tab::Farm => return None,
            _ => {}
        }
        Some(Message::News(outcome::sentence(scene.ledger, receipt.action, &receipt.outcome)))
    }

    /// Returns the requests that are the writer's. They go once it has this frame's settings.
    fn carry_out(&mut self, ctx: &egui::Context, scene: &mut Scene) -> Vec<Request> {
        let mut for_writer = Vec::new();
        for request in std::mem::take(&mut scene.requests) {
            // egui closes a menu on a click, but not when the keyboard picks an entry.
            egui::Popup::close_all(ctx);
            ctx.request_repaint();
            match request {
                Request::Command(_) | Request::Action(Action::Quick(_)) => for_writer.push(request),
                Request::Action(Action::Redo) => for_writer.push(Request::Command(Command::Redo)),
                Request::Action(Action::NewTarget) => self.dialogs.push(Box::new(FormDialog::new(HuntForm::default()))),
                Request::Action(Action::EditTarget) => {
                    if let Some(target) = scene.active_target() {
                        self.dialogs.push(Box::new(FormDialog::new(TargetForm::new(target))));
                    }
                }
                Request::Action(Action::Search) => {
                    if !self.views.focus_search() {
                        self.dialogs.push(Box::new(TargetPicker::new()));
                    }
                }
                Request::Action(Action::Import) => self.dialogs.push(Box::new(StartDialog::default())),
                Request::Action(Action::ToggleOverlay) => scene.settings.overlay.open ^= true,
                Request::Action(Action::Show(tab)) => self.tab = tab,
                Request::Open(dialog) => self.dialogs.push(dialog),
                Request::Simulate { target, item, rule } => {
                    self.views.lab.simulate(target, item, rule);
                    self.tab = Tab::Lab;
                }
                Request::Say(message) => self.message = Some(message),
            }
        }
        for_writer
    }
}
