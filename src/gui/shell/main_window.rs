//! What the main window shows, and how requests and replies change that.

use std::panic::{AssertUnwindSafe, catch_unwind};

use egui::Ui;

use super::news::News;
use super::playing::Playing;
use super::{banners, keyboard, status_bar, top_bar};
use crate::app::{Action, Done, HotkeyAction, Receipt, Reply, Status, SubmitError};
use crate::commands::{Command, Outcome};
use crate::gui::dialogs::import::{self, Notices, StartDialog};
use crate::gui::dialogs::{self, FormDialog, HuntForm, TargetForm};
use crate::gui::hotkeys::Trial;
use crate::gui::tabs::{HuntList, SettingsTab, Tabs};
use crate::gui::toast::Toast;
use crate::gui::{Dialog, Message, Request, Tab, ViewContext, WindowAction};
use crate::journal::{ActionKind, Id};
use crate::report::outcome;

#[derive(Default)]
pub(in crate::gui) struct MainWindow {
    tab: Tab,
    tabs: Tabs,
    notices: Notices,
    toast: Toast,
    /// Only the last is shown.
    pub(super) dialogs: Vec<Box<dyn Dialog>>,
    news: News,
    /// The target and the route or plan that the keys were given, at the last frame.
    chosen: (Option<Id>, Option<String>),
    import_summary: Option<String>,
    playing: Playing,
    /// The tab that panicked, or whose dialog did. It is not drawn again until the player asks.
    failed_tab: Option<Tab>,
    pub has_warned_of_unsaved: bool,
}

impl MainWindow {
    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext, status: &Status) {
        if self.dialogs.is_empty() {
            self.has_warned_of_unsaved &= ui.input(|input| input.viewport().close_requested());
            view.keys.set_trial(Trial::Off);
            keyboard::read_shortcuts(ui.ctx(), view, self.tab);
        }
        self.follow_the_keys(view);
        if let Some(switch) = self.playing.news(view) {
            self.news.set(Some(Message::Info(switch)));
        }
        top_bar::show(ui, view, self.tab);
        let has_own_undo = self.tab == Tab::Farm && view.active_target().is_some() && self.tabs.farm.has_undo();
        let shows_rates: bool = self.tab == Tab::Collection && self.tabs.collection.shows_catalogue;
        let note = shows_rates.then(|| Message::Info("Rates are community estimates".to_owned()));
        let message: Option<&Message> = self.news.current(ui, view, self.tab);
        status_bar::show(ui, view, status, message.or(note.as_ref()), !has_own_undo);
        banners::show(ui, view, status);
        self.notices.show(ui, view, self.tab);
        // A view changes the history only through requests, so a panic can leave none of it half done.
        if catch_unwind(AssertUnwindSafe(|| self.show_page(ui, view))).is_err() {
            self.failed_tab = Some(self.tab);
            self.dialogs.clear();
            ui.ctx().request_repaint();
        }
        import::take_dropped_files(ui.ctx(), view);
        keyboard::paint_focus_ring(ui.ctx());
    }

    /// When the player moves the keys, in whatever way, the window goes with them.
    fn follow_the_keys(&mut self, view: &mut ViewContext) {
        let chosen = (view.settings.active_target, view.settings.itinerary.as_ref().map(|way| way.name.clone()));
        if chosen != self.chosen {
            (self.chosen, *view.opened) = (chosen, None);
        }
    }

    /// A button or a shortcut. On the Farm tab it acts on the hunt in view, and elsewhere on the counted one.
    fn action_of(&self, hotkey: HotkeyAction, view: &mut ViewContext) -> Action {
        let opened: Option<Id> = view.opened_hunt().filter(|_| self.tab == Tab::Farm).map(|(target, _)| target.id());
        match (hotkey, opened) {
            // Here the player can see what it will take back.
            (HotkeyAction::Undo, _) => return Command::Undo.into(),
            (HotkeyAction::Uncount, Some(target)) => return Command::Uncount { target }.into(),
            (HotkeyAction::End, Some(target)) => return Command::End { target, at: None }.into(),
            (HotkeyAction::Kill | HotkeyAction::KillBatch | HotkeyAction::Drop, Some(_)) => view.count_shown(),
            _ => {}
        }
        hotkey.action(view.settings)
    }

    pub(in crate::gui) fn open(&mut self, dialog: impl Dialog) {
        self.dialogs.push(Box::new(dialog));
    }

    fn show_page(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        let has_keyboard = self.dialogs.is_empty() && !ui.ctx().any_popup_open();
        self.failed_tab.take_if(|failed| *failed != self.tab);
        // History and the dialogs list, preview and export single old kills.
        let is_waiting = !view.ledger.is_whole() && (self.tab == Tab::History || !self.dialogs.is_empty());
        if is_waiting {
            view.app.load_whole();
        }
        if is_waiting && self.tab == Tab::History {
            egui::CentralPanel::default().show(ui, |ui| ui.label("Reading the whole history…"));
        } else if self.failed_tab.is_none() {
            let page = ui.available_rect_before_wrap();
            self.tabs.show(ui, view, &mut self.toast, self.tab);
            self.toast.show(ui.ctx(), view, page, has_keyboard);
        } else if banners::show_failed_page(ui, view) {
            self.failed_tab = None;
        }
        if !is_waiting {
            dialogs::show_top(ui.ctx(), view, &mut self.dialogs);
        }
    }

    pub(super) fn take_reply(&mut self, reply: Reply, view: &mut ViewContext) {
        let message: Option<Message> = match reply {
            Ok(Done::Saved(receipt)) => self.take_receipt(&receipt, view),
            Ok(Done::Restored(restored)) => Some(Message::Info(restored.message)),
            Ok(Done::Switched | Done::Dismissed) => return,
            Err(error @ SubmitError::RepeatedDrop { target, item, .. }) => {
                self.toast.ask_about_repeat(view, target, item);
                Some(Message::Error(format!("Not done: {error}")))
            }
            Err(error) => Some(Message::Error(format!("Not done: {error}"))),
        };
        self.news.set(message);
    }

    fn take_receipt(&mut self, receipt: &Receipt, view: &mut ViewContext) -> Option<Message> {
        match receipt.outcome {
            // Tracking an item there must not change what the kill key logs.
            Outcome::Added { .. } if self.tab == Tab::Collection => {}
            Outcome::Added { target, item } => {
                view.count(target, item);
                if self.tab != Tab::Week {
                    self.tab = Tab::Farm;
                }
            }
            Outcome::Killed { character: None, .. } if self.tab == Tab::Farm && view.opened_hunt().is_none() => {
                return None;
            }
            _ => {}
        }
        let sentence = outcome::sentence(view.state, receipt.transaction, &receipt.outcome);
        let is_an_import = receipt.kind == ActionKind::Import;
        Some(Message::Info(match self.import_summary.take_if(|_| is_an_import) {
            Some(summary) => format!("{sentence} {summary}."),
            None => sentence,
        }))
    }

    /// Returns the actions to submit, once the app has this frame's settings.
    pub(super) fn carry_out(&mut self, ctx: &egui::Context, view: &mut ViewContext) -> Vec<Action> {
        let mut actions = Vec::new();
        for request in std::mem::take(&mut view.requests) {
            // egui closes a menu on a click, but not when the keyboard picks an entry.
            egui::Popup::close_all(ctx);
            ctx.request_repaint();
            match request {
                Request::Submit(action) => actions.push(action),
                Request::Window(WindowAction::Hotkey(hotkey)) => actions.push(self.action_of(hotkey, view)),
                Request::Window(WindowAction::Redo) => actions.push(Command::Redo.into()),
                Request::Window(WindowAction::NewTarget) => self.open(FormDialog::new(HuntForm::default())),
                Request::Window(WindowAction::EditTarget) => {
                    if let Some(target) = view.active_target() {
                        self.open(FormDialog::new(TargetForm::new(target)));
                    }
                }
                Request::Window(WindowAction::Search) if self.tab == Tab::Collection => {
                    self.tabs.collection.wants_focus = true
                }
                Request::Window(WindowAction::Search) if view.is_list_shown => self.tabs.list.wants_focus = true,
                Request::Window(WindowAction::Search) => self.open(HuntList::searching()),
                Request::Window(WindowAction::Import) => self.open(StartDialog::default()),
                Request::Window(WindowAction::ToggleOverlay) => view.settings.overlay.open ^= true,
                Request::Window(WindowAction::Show(tab)) => self.tab = tab,
                Request::Open(dialog) => self.dialogs.push(dialog),
                Request::Simulate { target, item, rule } => {
                    self.tabs.lab.simulate(target, item, rule);
                    self.tab = Tab::Lab;
                }
                Request::ShowHotkeySettings => (self.tab, self.tabs.settings) = (Tab::Settings, Default::default()),
                Request::ShowGame => (self.tab, self.tabs.settings) = (Tab::Settings, SettingsTab::on_the_game()),
                Request::ShowDrop { target, item, drop } => self.toast.show_past(view, target, item, &drop),
                Request::ShowMessage(message) => self.news.set(Some(message)),
                Request::DescribeImport(summary) => self.import_summary = Some(summary),
            }
        }
        actions
    }
}
