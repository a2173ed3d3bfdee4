//! What a view can see during one frame, and how it asks for things.

use egui::Ui;

use super::action::WindowAction;
use super::hotkeys::Keys;
use super::worker::Worker;
use crate::app::{Action, AppHandle, Following, Settings};
use crate::commands::{Command, RateEdit};
use crate::journal::{Id, ItemSpec};
use crate::ledger::Ledger;
use crate::model::{DropRecord, Item, State, Target};
use crate::odds::DropRule;
use crate::time::Time;

pub(super) struct ViewContext<'a> {
    pub ledger: &'a Ledger,
    pub state: &'a State,
    pub now: Time,
    pub settings: &'a mut Settings,
    pub keys: &'a mut Keys,
    /// The frame holds the ledger already: reading it again through this could deadlock.
    pub app: &'a AppHandle,
    pub worker: &'a Worker,
    pub following: Following,
    pub has_file_dialogs: bool,
    /// Whether the list of targets stands beside the tab.
    pub is_list_shown: bool,
    /// The target and item that the player has opened, while the keys count another hunt.
    pub opened: &'a mut Option<(Id, Id)>,
    pub page: &'a mut Page,
    pub requests: Vec<Request>,
}

/// The page that the player last opened on the Farm tab. It matters for a target with several hunts.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Page {
    #[default]
    Usual,
    Set(Id),
    Hunt(Id),
}

/// Carried out by the shell once the frame is drawn.
pub(super) enum Request {
    Submit(Action),
    Window(WindowAction),
    Open(Box<dyn Dialog>),
    ShowMessage(Message),
    /// What the import that has just been submitted brings, to be told once it is saved.
    DescribeImport(String),
    ShowDrop {
        target: Id,
        item: Id,
        drop: DropRecord,
    },
    ShowHotkeySettings,
    ShowGame,
    /// Opens the Lab's drop trials on one hunt.
    Simulate {
        target: Id,
        item: Id,
        rule: DropRule,
    },
}

/// A line for the status bar.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Message {
    Info(String),
    Error(String),
}

impl<'a> ViewContext<'a> {
    pub(super) fn active_target(&self) -> Option<&'a Target> {
        self.active_hunt().map(|(target, _)| target)
    }

    /// The hunt that the window shows.
    pub(super) fn active_hunt(&self) -> Option<(&'a Target, &'a Item)> {
        self.opened_hunt().or_else(|| self.counted_hunt())
    }

    /// The hunt that the keys count.
    pub(super) fn counted_hunt(&self) -> Option<(&'a Target, &'a Item)> {
        let target: &Target = self.settings.active_target(self.state, self.now)?;
        Some((target, target.farmed_item(self.settings.active_item)))
    }

    /// The hunt that the window shows, if the keys count another.
    pub(super) fn opened_hunt(&self) -> Option<(&'a Target, &'a Item)> {
        let (target, item) = (*self.opened)?;
        let target: &Target = self.state.target(target).ok()?;
        let item: &Item = target.lead_item(Some(item));
        let (counted_target, counted_item) = self.counted_hunt()?;
        ((target.id(), item.id()) != (counted_target.id(), counted_item.id())).then_some((target, item))
    }

    /// With one hunt there is no need to say which is counted.
    pub(super) fn has_several_hunts(&self) -> bool {
        self.state.hunts().nth(1).is_some()
    }

    /// Shows a hunt, and leaves the keys where they are.
    pub(super) fn select(&mut self, target: Id, item: Id) {
        (*self.opened, *self.page) = (Some((target, item)), Page::Hunt(item));
        if self.opened_hunt().is_none() {
            *self.opened = None;
        }
    }

    /// Shows all of a target's hunts, and leaves the keys where they are.
    pub(super) fn select_set(&mut self, target: &Target) {
        self.select(target.id(), target.farmed_item(self.settings.active_item).id());
        *self.page = Page::Set(target.id());
    }

    /// Whether the Farm tab shows all of this target's hunts, and not the one.
    pub(super) fn shows_set(&self, target: &Target, item: &Item) -> bool {
        match *self.page {
            Page::Hunt(hunt) if hunt == item.id() => false,
            Page::Set(set) if set == target.id() => target.items.len() > 1,
            _ => target.wanted_items().nth(1).is_some(),
        }
    }

    /// Moves the keys to a hunt, and shows it. Another item of the counted target is no reason to leave a route.
    pub(super) fn count(&mut self, target: Id, item: Id) {
        if self.counted_hunt().is_some_and(|(counted, _)| counted.id() == target) {
            self.settings.active_item = Some(item);
        } else {
            self.settings.activate(target, Some(item));
        }
        *self.opened = None;
    }

    /// Moves the keys to the hunt that the window shows.
    pub(super) fn count_shown(&mut self) {
        if let Some((target, item)) = self.opened_hunt() {
            self.count(target.id(), item.id());
        }
    }

    pub(super) fn submit(&mut self, action: impl Into<Action>) {
        self.requests.push(Request::Submit(action.into()));
    }

    pub(super) fn act(&mut self, action: WindowAction) {
        self.requests.push(Request::Window(action));
    }

    pub(super) fn open(&mut self, dialog: impl Dialog + 'static) {
        self.requests.push(Request::Open(Box::new(dialog)));
    }

    /// The keys go on to the target's next item, if this was the one that they counted.
    pub(super) fn set_collected(&mut self, item: &Item, collected: bool) {
        self.submit(Command::EditItem(ItemSpec { collected, ..item.spec.clone() }, RateEdit::Keep));
        let counted = self.counted_hunt().filter(|(_, counted)| collected && counted.id() == item.id());
        if let Some(next) = counted.and_then(|(target, _)| target.wanted_items().find(|other| other.id() != item.id()))
        {
            self.settings.active_item = Some(next.id());
        }
    }

    /// Shows the card of a past drop again, over the tab and under any dialog.
    pub(super) fn show_drop(&mut self, item: &Item, drop: &DropRecord) {
        self.requests.push(Request::ShowDrop { target: item.spec.target, item: item.id(), drop: *drop });
    }

    pub(super) fn show_info(&mut self, text: String) {
        self.requests.push(Request::ShowMessage(Message::Info(text)));
    }

    pub(super) fn show_error(&mut self, text: String) {
        self.requests.push(Request::ShowMessage(Message::Error(text)));
    }

    pub(super) fn open_data_folder(&mut self) {
        let folder = self.app.folder().root();
        if let Err(error) = open::that_detached(folder) {
            self.show_error(format!("No file manager could open {}: {error}", folder.display()));
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flow {
    Stay,
    Close,
}

impl Flow {
    pub(super) fn close_if(is_done: bool) -> Self {
        if is_done { Self::Close } else { Self::Stay }
    }
}

pub(super) trait Dialog: 'static {
    fn title(&self) -> String;

    fn ui(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Flow;

    /// Where the window has the room.
    fn width(&self) -> f32 {
        480.0
    }

    /// While true, the global hotkeys are let go, so that their keys reach the window.
    fn captures_keys(&self) -> bool {
        false
    }
}
