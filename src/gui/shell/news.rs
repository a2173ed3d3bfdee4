//! The status bar's message, for as long as it is news.

use egui::Ui;

use crate::gui::{Message, Tab, ViewContext, widgets};
use crate::journal::Id;
use crate::time::Time;

const INFO_MILLIS: i64 = 10_000;
/// An error takes longer to read, and to act on.
const ERROR_MILLIS: i64 = 20_000;

/// What the player was looking at. A message is about that, and goes when it changes.
#[derive(Clone, Copy, PartialEq)]
struct Scene {
    tab: Tab,
    opened: Option<(Id, Id)>,
    counted: Option<Id>,
    revision: u64,
}

#[derive(Default)]
pub(super) struct News {
    message: Option<Message>,
    /// When and where it was first shown. The action that it tells of may itself have turned the page.
    shown: Option<(Time, Scene)>,
}

impl News {
    pub(super) fn set(&mut self, message: Option<Message>) {
        *self = Self { message, shown: None };
    }

    /// The message for this frame.
    pub(super) fn current(&mut self, ui: &Ui, view: &ViewContext, tab: Tab) -> Option<&Message> {
        let lasts: i64 = match self.message.as_ref()? {
            Message::Info(_) => INFO_MILLIS,
            Message::Error(_) => ERROR_MILLIS,
        };
        let scene =
            Scene { tab, opened: *view.opened, counted: view.settings.active_target, revision: view.ledger.revision() };
        let (since, first_scene) = self.shown.get_or_insert((view.now, scene));
        let millis_left: i64 = lasts - view.now.since(*since);
        if millis_left <= 0 || *first_scene != scene {
            self.set(None);
        } else {
            widgets::wake_in(ui, millis_left);
        }
        self.message.as_ref()
    }
}
