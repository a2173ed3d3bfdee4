//! What a view can see during one frame, and how it asks for things.

use super::action::Action;
use super::dialogs::Dialog;
use super::hotkeys::Keys;
use crate::ledger::{Book, Command, Id, Item, Ledger, Target, Time};
use crate::odds::DropRule;
use crate::tracker::{Following, Remote, Settings};

pub(super) struct Scene<'a> {
    pub book: &'a Book,
    pub ledger: &'a Ledger,
    pub now: Time,
    pub settings: &'a mut Settings,
    pub keys: &'a mut Keys,
    /// The frame holds the book already: taking it again through this could deadlock.
    pub remote: &'a Remote,
    pub following: Following,
    pub has_file_dialogs: bool,
    pub requests: Vec<Request>,
}

/// Carried out by the shell once the frame is drawn.
pub(super) enum Request {
    Command(Command),
    Action(Action),
    Open(Box<dyn Dialog>),
    Say(Message),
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
    News(String),
    Trouble(String),
}

impl<'a> Scene<'a> {
    pub(super) fn active_target(&self) -> Option<&'a Target> {
        self.ledger.active_target(self.settings.active_target)
    }

    pub(super) fn active_hunt(&self) -> Option<(&'a Target, &'a Item)> {
        self.active_target().map(|target| (target, target.lead_item(self.settings.active_item)))
    }

    pub(super) fn select(&mut self, target: Id, item: Id) {
        self.settings.active_target = Some(target);
        self.settings.active_item = Some(item);
    }

    pub(super) fn submit(&mut self, command: Command) {
        self.requests.push(Request::Command(command));
    }

    pub(super) fn act(&mut self, action: Action) {
        self.requests.push(Request::Action(action));
    }

    pub(super) fn open(&mut self, dialog: impl Dialog + 'static) {
        self.requests.push(Request::Open(Box::new(dialog)));
    }

    pub(super) fn say(&mut self, news: String) {
        self.requests.push(Request::Say(Message::News(news)));
    }

    pub(super) fn complain(&mut self, trouble: String) {
        self.requests.push(Request::Say(Message::Trouble(trouble)));
    }

    pub(super) fn open_data_folder(&mut self) {
        let folder = self.remote.folder().root();
        if let Err(error) = open::that_detached(folder) {
            self.complain(format!("No file manager could open {}: {error}", folder.display()));
        }
    }
}
