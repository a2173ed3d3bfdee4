//! Which key or button each action has, and which keys to ask the system for.

use global_hotkey::hotkey::{Code, HotKey, Modifiers};

use crate::app::{HotkeyAction, Hotkeys, InputButton, Trigger};

pub(in crate::gui) fn text_of(hotkeys: &Hotkeys, hotkey: HotkeyAction) -> &str {
    match hotkey {
        HotkeyAction::Kill => &hotkeys.kill,
        HotkeyAction::KillBatch => &hotkeys.kill_batch,
        HotkeyAction::Drop => &hotkeys.drop,
        HotkeyAction::Undo => &hotkeys.undo,
        HotkeyAction::NextTarget => &hotkeys.next_target,
        HotkeyAction::NextCharacter => &hotkeys.next_character,
        HotkeyAction::Uncount => &hotkeys.uncount,
        HotkeyAction::End => &hotkeys.end,
    }
}

/// Takes the key from any other action that has it. An empty text unbinds.
pub(in crate::gui) fn bind(hotkeys: &mut Hotkeys, hotkey: HotkeyAction, text: &str) {
    let Hotkeys { kill, kill_batch, drop, undo, next_target, next_character, uncount, end, .. } = hotkeys;
    let slots = [kill, kill_batch, drop, undo, next_target, next_character, uncount, end];
    for (owner, slot) in HotkeyAction::ALL.into_iter().zip(slots) {
        if owner == hotkey {
            text.clone_into(slot);
        } else if Trigger::parse(slot).is_some() && Trigger::parse(slot) == Trigger::parse(text) {
            slot.clear();
        }
    }
}

pub(super) fn key(text: &str) -> Option<HotKey> {
    text.parse().ok()
}

pub(super) fn buttons(hotkeys: &Hotkeys) -> Vec<(InputButton, HotkeyAction)> {
    let button = |hotkey| match Trigger::parse(text_of(hotkeys, hotkey))? {
        Trigger::Button(button) => Some((button, hotkey)),
        Trigger::Key(_) => None,
    };
    HotkeyAction::ALL.into_iter().filter_map(button).collect()
}

/// A key combination to ask the system for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::gui) struct Grab {
    pub key: HotKey,
    pub hotkey: HotkeyAction,
    /// Not bound itself: it is a bound key with a modifier held for the game, or a key that is being recorded.
    pub is_spare: bool,
}

/// The system matches modifiers exactly, so each key is also taken with Shift, and the kill key with Ctrl or
/// Alt, unless that is bound.
pub(super) fn grabs(hotkeys: &Hotkeys) -> Vec<Grab> {
    let bound =
        HotkeyAction::ALL.map(|hotkey| Some(Grab { key: key(text_of(hotkeys, hotkey))?, hotkey, is_spare: false }));
    let bound = || bound.into_iter().flatten();
    let with_shift = |key: HotKey| HotKey::new(Some(key.mods | Modifiers::SHIFT), key.key);
    let shifted = bound().map(|grab| Grab { key: with_shift(grab.key), is_spare: true, ..grab });
    each_key_once(bound().chain(shifted).chain(kill_chords(hotkeys)))
}

fn kill_chords(hotkeys: &Hotkeys) -> Vec<Grab> {
    // Ctrl with Alt switches Linux's consoles, and is AltGr on Windows.
    let is_plain = |key: &HotKey| !key.mods.intersects(Modifiers::CONTROL | Modifiers::ALT);
    let Some(kill) = key(&hotkeys.kill).filter(is_plain) else { return Vec::new() };
    let mut chords: Vec<Grab> = Vec::new();
    for held in [Modifiers::CONTROL, Modifiers::ALT] {
        // Windows would hand over the chord that closes a window.
        if (held, kill.key) == (Modifiers::ALT, Code::F4) {
            continue;
        }
        for shift in [Modifiers::empty(), Modifiers::SHIFT] {
            let key = HotKey::new(Some(kill.mods | held | shift), kill.key);
            chords.push(Grab { key, hotkey: HotkeyAction::Kill, is_spare: true });
        }
    }
    chords
}

pub(super) fn each_key_once(all: impl Iterator<Item = Grab>) -> Vec<Grab> {
    let mut grabs: Vec<Grab> = Vec::new();
    for grab in all {
        if grabs.iter().all(|earlier| earlier.key != grab.key) {
            grabs.push(grab);
        }
    }
    grabs
}

/// The action that a key is bound to. It works in the window even where it can't be global.
pub(in crate::gui) fn bound_to(hotkeys: &Hotkeys, text: &str) -> Option<HotkeyAction> {
    grabs(hotkeys).into_iter().find(|grab| Some(grab.key) == key(text)).map(|grab| grab.hotkey)
}
