//! This PC's preferences. Nothing here changes a number.

use std::path::PathBuf;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use serde_json::Value::Object;

use super::files::describe;
use super::{Damage, DataFolder, Fault, FileError, save_json};
use crate::catalogue::Kinds;
use crate::journal::Id;
use crate::migrate;
use crate::model::Itinerary;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    /// These are the defaults, standing in for a file that could not be read.
    #[serde(skip)]
    pub are_unread: bool,
    pub active_target: Option<Id>,
    pub active_item: Option<Id>,
    pub hunt_order: HuntOrder,
    /// Who is being played. A kill that names no character is theirs.
    pub current_character: Option<Id>,
    /// The route or plan that the kill key walks through, in place of the active target.
    pub itinerary: Option<Itinerary>,
    pub window_size: [f32; 2],
    pub text_scale: f32,
    /// The N of the +N button.
    pub batch: u32,
    pub plot_in_hours: bool,
    pub plot_exact_kill: bool,
    pub tonight_hours: f64,
    /// The kinds of item that the list, the collection, the week and the plan show.
    pub collects: Kinds,
    pub was_asked_kinds: bool,
    pub hotkeys: Hotkeys,
    pub sounds: bool,
    pub overlay: Overlay,
    pub stream_file: bool,
    /// Where the player said the game is.
    pub game_folder: Option<PathBuf>,
    /// The folder of a game's logs, while kills are counted from it.
    pub followed_logs: Option<PathBuf>,
    /// The player has answered the offer to link an older history to the catalogue.
    pub was_offered_linking: bool,
    /// Whether the target that the log counted last becomes the active one.
    pub hunt_follows_log: bool,
    /// Whether the first kill of a boss or a rare in the followed log starts the hunts for its items.
    pub log_starts_hunts: bool,
    /// Whether the addons' saves in the followed game are taken in by themselves.
    pub reads_saves: bool,
    /// The damage that the player has taken note of.
    pub dismissed: Vec<String>,
    /// The saves that were imported here, to be watched. Their paths stay out of the journal.
    pub counter_files: Vec<PathBuf>,
}

/// The order within each group of the list of hunts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum HuntOrder {
    Name,
    Kills,
    Chance,
    #[default]
    Recent,
}

/// Each is written as `F7`, `Ctrl+F7` or `Mouse5`. An empty one is unbound.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Hotkeys {
    pub enabled: bool,
    pub kill: String,
    pub kill_batch: String,
    pub drop: String,
    pub undo: String,
    pub next_target: String,
    pub next_character: String,
    pub uncount: String,
    pub end: String,
}

/// Place and size are in the desktop's points, whatever the text scale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Overlay {
    pub open: bool,
    pub click_through: bool,
    pub position: Option<[f32; 2]>,
    /// The pixels to a point on the screen where `position` was saved.
    pub screen_scale: Option<f32>,
    pub size: [f32; 2],
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            are_unread: false,
            active_target: None,
            active_item: None,
            hunt_order: HuntOrder::default(),
            current_character: None,
            itinerary: None,
            window_size: [1080.0, 720.0],
            text_scale: 1.0,
            batch: 5,
            plot_in_hours: false,
            plot_exact_kill: false,
            tonight_hours: 2.0,
            collects: Kinds::default(),
            was_asked_kinds: false,
            hotkeys: Hotkeys::default(),
            sounds: true,
            overlay: Overlay::default(),
            stream_file: false,
            game_folder: None,
            followed_logs: None,
            was_offered_linking: false,
            hunt_follows_log: false,
            log_starts_hunts: true,
            reads_saves: true,
            dismissed: Vec::new(),
            counter_files: Vec::new(),
        }
    }
}

/// For a new player: keys that the game leaves free. It has bags on F8 to F12, and stances on Ctrl+F1 to Ctrl+F10.
impl Default for Hotkeys {
    fn default() -> Self {
        Self {
            enabled: true,
            kill: "F7".to_owned(),
            kill_batch: "F6".to_owned(),
            drop: "Ctrl+F11".to_owned(),
            undo: "Alt+End".to_owned(),
            next_target: "Alt+PageDown".to_owned(),
            next_character: String::new(),
            uncount: "Alt+Delete".to_owned(),
            end: "Alt+Home".to_owned(),
        }
    }
}

impl Hotkeys {
    /// A file from before these two keys existed gets their defaults, which the player may have given to another.
    fn unbind_doubles(&mut self) {
        let older = [&self.kill, &self.kill_batch, &self.drop, &self.undo, &self.next_target, &self.next_character];
        for newer in [&mut self.uncount, &mut self.end] {
            if older.iter().any(|key| key.eq_ignore_ascii_case(newer)) {
                newer.clear();
            }
        }
    }
}

impl Default for Overlay {
    fn default() -> Self {
        Self { open: false, click_through: false, position: None, screen_scale: None, size: [360.0, 84.0] }
    }
}

impl Settings {
    pub(crate) const TEXT_SCALES: std::ops::RangeInclusive<f32> = 0.75..=2.0;
    pub(crate) const BATCHES: std::ops::RangeInclusive<u32> = 2..=9999;

    pub(super) fn has_dismissed(&self, damage: &Damage) -> bool {
        damage.dismissal_key().is_some_and(|key| self.dismissed.contains(&key))
    }

    /// Takes over the fields that differ between `before` and `after`, and keeps what else has changed meanwhile.
    pub(crate) fn take_changes(&mut self, before: &Self, after: Self) {
        let merged = || {
            let [Object(mut own), Object(before), Object(after)] =
                [&*self, before, &after].map(|one| serde_json::to_value(one).unwrap_or_default())
            else {
                return None;
            };
            own.extend(after.into_iter().filter(|(field, value)| before.get(field) != Some(value)));
            serde_json::from_value(Object(own)).ok()
        };
        *self = Self { are_unread: self.are_unread, ..merged().unwrap_or(after) };
    }

    /// A file edited by hand must not make the window unusable.
    pub(crate) fn within_limits(mut self) -> Self {
        self.text_scale = self.text_scale.clamp(*Self::TEXT_SCALES.start(), *Self::TEXT_SCALES.end());
        self.batch = self.batch.clamp(*Self::BATCHES.start(), *Self::BATCHES.end());
        self.window_size = self.window_size.map(|side| side.clamp(320.0, 8000.0));
        self.overlay.size = self.overlay.size.map(|side| side.clamp(50.0, 2000.0));
        self.tonight_hours = self.tonight_hours.clamp(0.1, 24.0);
        self.hotkeys.unbind_doubles();
        self
    }
}

#[derive(Serialize)]
struct Stored<'a> {
    v: u32,
    #[serde(flatten)]
    settings: &'a Settings,
}

fn parse(text: &str) -> serde_json::Result<Settings> {
    let mut fields = serde_json::from_str(text)?;
    migrate::update_settings(&mut fields);
    serde_json::from_value(Object(fields)).map(Settings::within_limits)
}

/// Only a file that was read and can't be parsed is broken.
pub(crate) fn load(folder: &DataFolder) -> Result<Settings, Damage> {
    let damage = |fault: Fault| Damage::in_file(folder.settings(), fault);
    let broken = |cause: String| damage(Fault::BrokenSettings(cause));
    let bytes: Vec<u8> = match fs::read(folder.settings()) {
        Ok(bytes) => bytes,
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            return Ok(Settings::default());
        }
        Err(error) => return Err(damage(Fault::UnreadSettings(describe(&error)))),
    };
    let text: &str = str::from_utf8(&bytes).map_err(|_| broken("they are not UTF-8 text".to_owned()))?;
    parse(text.trim_start_matches('\u{feff}')).map_err(|error| {
        broken(match error.line() {
            0 => format!("a value is wrong: {error}"),
            line => format!("they are damaged at line {line}"),
        })
    })
}

pub(super) fn unread(folder: &DataFolder, cause: &str) -> FileError {
    FileError::on("read", &folder.settings())(io::Error::other(cause))
}

/// A broken file is set aside as `.broken`, and one that can't be read is left alone.
pub(crate) fn save(folder: &DataFolder, settings: &Settings) -> Result<(), FileError> {
    let path = folder.settings();
    match load(folder).map_err(|damage| damage.fault) {
        Ok(_) => {}
        Err(Fault::UnreadSettings(cause)) => return Err(unread(folder, &cause)),
        Err(_) => fs::rename(&path, path.with_extension("broken")).map_err(FileError::on("set aside", &path))?,
    }
    save_json(&path, &Stored { v: migrate::SETTINGS_VERSION, settings })
}
