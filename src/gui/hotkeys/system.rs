//! The real desktop's global keys and buttons, and the commands to bind where it has none.

use global_hotkey::hotkey::HotKey;
use global_hotkey::{GlobalHotKeyEvent, GlobalHotKeyManager, HotKeyState};

use super::buttons::{self, Poll};
use super::keyboard::{Grabber, Grabbing, Keyboard};
use super::router::Router;
use crate::app::{DataFolder, Device, HotkeyAction};

/// Call it on the main thread.
pub(in crate::gui) fn keyboard() -> Result<Box<dyn Keyboard>, String> {
    // global-hotkey knows only X11, and under Wayland it would report success and never fire.
    #[cfg(not(any(windows, target_os = "macos")))]
    if is_wayland() {
        return Ok(Box::new(super::portal::Portal::on(None)));
    }
    Ok(Box::new(Grabbing::new(GlobalHotKeyManager::new().map_err(|error| error.to_string())?)))
}

pub(in crate::gui) fn open_device(device: Device) -> Result<Poll, String> {
    match device {
        Device::Mouse if is_wayland() => Err("Wayland lets no program listen to the mouse".to_owned()),
        Device::Mouse => buttons::mouse(),
        Device::Gamepad => buttons::gamepads(),
    }
}

fn is_wayland() -> bool {
    let variable = |name: &str| std::env::var(name).unwrap_or_default();
    !cfg!(any(windows, target_os = "macos"))
        && (!variable("WAYLAND_DISPLAY").is_empty() || variable("XDG_SESSION_TYPE") == "wayland")
}

impl Grabber for GlobalHotKeyManager {
    fn route_to(&mut self, router: Router) {
        GlobalHotKeyEvent::set_event_handler(Some(move |event: GlobalHotKeyEvent| {
            if event.state == HotKeyState::Pressed {
                router.key_pressed(event.id);
            }
        }));
    }

    fn grab(&mut self, keys: &[HotKey]) -> Result<(), String> {
        self.register_all(keys).map_err(|error| match error {
            global_hotkey::Error::AlreadyRegistered(_) => "another program has that key".to_owned(),
            global_hotkey::Error::FailedToRegister(cause) if cause.starts_with("Unable to find keycode") => {
                "your keyboard layout lacks that key".to_owned()
            }
            other => other.to_string(),
        })
    }

    /// Releasing a key that was never grabbed is an error on Windows, and ends a batch there.
    fn release(&mut self, keys: &[HotKey]) {
        if self.unregister_all(keys).is_err() {
            keys.iter().for_each(|key| drop(self.unregister(*key)));
        }
    }
}

/// What to bind in the desktop's own keyboard settings in place of a hotkey.
pub(in crate::gui) fn command_for(hotkey: HotkeyAction, batch: u32, folder: &DataFolder) -> Option<String> {
    let verb = match hotkey {
        HotkeyAction::Kill => "kill".to_owned(),
        HotkeyAction::KillBatch => format!("kill --count {batch}"),
        HotkeyAction::Drop => "drop".to_owned(),
        HotkeyAction::Undo => "undo --press".to_owned(),
        HotkeyAction::Uncount => "uncount".to_owned(),
        HotkeyAction::End => "end".to_owned(),
        HotkeyAction::NextTarget | HotkeyAction::NextCharacter => return None,
    };
    let program = std::env::current_exe().map_or_else(|_| "lootluck".to_owned(), |path| quoted(&path));
    let is_usual_folder = crate::app::ThisPc::from_system().uses(folder);
    let data_dir = if is_usual_folder { String::new() } else { format!(" --data-dir {}", quoted(folder.root())) };
    Some(format!("{program} {verb}{data_dir}"))
}

fn quoted(path: &std::path::Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) {
        format!("\"{text}\"")
    } else if text.chars().all(|letter| letter.is_alphanumeric() || "/._-".contains(letter)) {
        text.into_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
