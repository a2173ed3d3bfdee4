//! Brings a settings file up to date.

use serde_json::{Map, Value, json};

pub(crate) const SETTINGS_VERSION: u32 = 2;

pub(crate) fn update_settings(settings: &mut Map<String, Value>) {
    if settings.get("v").and_then(Value::as_u64) >= Some(SETTINGS_VERSION.into()) {
        return;
    }
    // In version 1, a key that is left out has its earliest default, which the player's fingers know.
    let earliest = [("kill_batch", "F8"), ("drop", "Ctrl+F10"), ("undo", "Ctrl+F9"), ("next_target", "Ctrl+F6")];
    if let Value::Object(hotkeys) = settings.entry("hotkeys").or_insert_with(|| json!({})) {
        for (action, key) in earliest {
            hotkeys.entry(action).or_insert_with(|| key.into());
        }
        // A hotkey is taken from every other program, so an upgrade binds none that the player has not seen.
        for action in ["uncount", "end"] {
            hotkeys.entry(action).or_insert_with(|| "".into());
        }
    }
}
