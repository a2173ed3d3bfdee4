//! What the main window shows, and how requests and replies change that.

use egui::Ui;

use super::{banners, keyboard, status_bar, top_bar};
use crate::gui::action::{Action, Tab};
use crate::gui::dialogs::{self, Dialog, FormDialog, HuntForm, TargetForm};
use crate::gui::hotkeys::Trial;
use crate::gui::import::{self, ByHandDialog, StartDialog};
use crate::gui::scene::{Message, Request, Scene};
use crate::gui::views::{TargetPicker, Views};
use crate::ledger::{Command, Outcome};
use crate::report::{format, outcome};
use crate::tracker::{Receipt, Reply, Status};

#[derive(Default)]
pub(super) struct Room {
    tab: Tab,
    views: Views,
    /// Only the last is shown.
    pub dialogs: Vec<Box<dyn Dialog>>,
    message: Option<Message>,
    pub has_warned_of_unsaved: bool,
}

impl Room {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene, status: &Status) {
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

    pub(super) fn take_reply(&mut self, reply: Reply, scene: &mut Scene) {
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
            Reply::Restored(Ok(message)) => Some(Message::News(message)),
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
            Outcome::Killed { character: None, .. } if self.tab == Tab::Farm => return None,
            _ => {}
        }
        Some(Message::News(outcome::sentence(scene.ledger, receipt.action, &receipt.outcome)))
    }

    /// Returns the requests that are the writer's. They go once it has this frame's settings.
    pub(super) fn carry_out(&mut self, ctx: &egui::Context, scene: &mut Scene) -> Vec<Request> {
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
