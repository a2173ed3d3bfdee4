//! What the window's buttons and shortcuts do: one enum gives the label and the keys.

use egui::{Key, KeyboardShortcut, Modifiers};

use crate::app::HotkeyAction;
use crate::model::State;
use crate::report::look::Icon;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Tab {
    #[default]
    Farm,
    Collection,
    Week,
    History,
    Lab,
    Settings,
}

impl Tab {
    /// Those on the left of the top bar.
    pub(super) const MAIN: [Self; 5] = [Self::Farm, Self::Collection, Self::Week, Self::History, Self::Lab];

    /// The week would be empty for a player with no character, lockout, route or item of the catalogue.
    pub(super) fn is_of_use(self, state: &State) -> bool {
        self != Self::Week
            || state.has_use_for_characters()
            || !state.routes().is_empty()
            || !state.owned.is_empty()
            || state.hunts().any(|(_, item)| item.spec.catalogue_id.is_some())
    }

    pub(super) fn icon(self) -> Icon {
        match self {
            Self::Farm => Icon::SWORDS,
            Self::Collection => Icon::CHEST,
            Self::History => Icon::SCROLL,
            Self::Week => Icon::HOURGLASS,
            Self::Lab => Icon::DICE,
            Self::Settings => Icon::COG,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum WindowAction {
    Hotkey(HotkeyAction),
    Redo,
    NewTarget,
    Search,
    EditTarget,
    Import,
    ToggleOverlay,
    Show(Tab),
}

impl WindowAction {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let others = [Self::Redo, Self::NewTarget, Self::Search, Self::EditTarget, Self::Import, Self::ToggleOverlay];
        let tabs = Tab::MAIN.into_iter().chain([Tab::Settings]).map(Self::Show);
        HotkeyAction::ALL.into_iter().map(Self::Hotkey).chain(others).chain(tabs)
    }

    pub(super) fn label(self) -> &'static str {
        self.describe().0
    }

    /// The first is the one shown.
    pub(super) fn shortcuts(self) -> Vec<KeyboardShortcut> {
        let with_shift = |key: Key| KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, key);
        match self.describe().1 {
            // A Shift still held for the game must not cost a kill.
            Key::Space => {
                [Modifiers::NONE, Modifiers::SHIFT].map(|held| KeyboardShortcut::new(held, Key::Space)).into()
            }
            Key::Y => vec![KeyboardShortcut::new(Modifiers::COMMAND, Key::Y), with_shift(Key::Z)],
            key => vec![KeyboardShortcut::new(Modifiers::COMMAND, key)],
        }
    }

    pub(super) fn of_shortcut(key: Key, held: Modifiers) -> Option<Self> {
        let is_pressed =
            |shortcut: &KeyboardShortcut| shortcut.logical_key == key && held.matches_exact(shortcut.modifiers);
        Self::all().find(|action| action.shortcuts().iter().any(is_pressed))
    }

    pub(super) fn shortcut_text(self, ctx: &egui::Context) -> String {
        self.shortcuts()[0].format(&egui::ModifierNames::NAMES, ctx.os().is_mac())
    }

    fn describe(self) -> (&'static str, Key) {
        match self {
            Self::Hotkey(HotkeyAction::Kill) => ("Log a kill", Key::Space),
            Self::Hotkey(HotkeyAction::KillBatch) => ("Log several kills", Key::B),
            Self::Hotkey(HotkeyAction::Drop) => ("Log a drop", Key::D),
            Self::Hotkey(HotkeyAction::Undo) => ("Undo", Key::Z),
            Self::Hotkey(HotkeyAction::NextTarget) => ("Next target", Key::T),
            Self::Hotkey(HotkeyAction::NextCharacter) => ("Next character", Key::P),
            Self::Hotkey(HotkeyAction::Uncount) => ("Take back a kill", Key::U),
            Self::Hotkey(HotkeyAction::End) => ("End the session", Key::L),
            Self::Redo => ("Redo", Key::Y),
            Self::NewTarget => ("New hunt", Key::N),
            Self::Search => ("Search hunts", Key::F),
            Self::EditTarget => ("Edit target", Key::E),
            Self::Import => ("Import…", Key::I),
            Self::ToggleOverlay => ("Show the overlay", Key::O),
            Self::Show(Tab::Farm) => ("Farm", Key::Num1),
            Self::Show(Tab::Collection) => ("Collection", Key::Num2),
            Self::Show(Tab::Week) => ("Week", Key::Num3),
            Self::Show(Tab::History) => ("History", Key::Num4),
            Self::Show(Tab::Lab) => ("Lab", Key::Num5),
            Self::Show(Tab::Settings) => ("Settings", Key::Comma),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_actions_share_a_shortcut() {
        let shortcuts: Vec<_> = WindowAction::all().flat_map(WindowAction::shortcuts).collect();
        for (index, shortcut) in shortcuts.iter().enumerate() {
            assert!(!shortcuts[..index].contains(shortcut), "{shortcut:?}");
        }
    }
}
