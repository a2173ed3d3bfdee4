//! Whether a game's log and its addons' saves are counting, as every part of the window says it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::import::{Addon, Monster};
use crate::journal::{Difficulty, Id};
use crate::model::NewCharacter;
use crate::time::{MINUTE, Time, local};

/// A log that has not grown for this long is silent.
pub(super) const SILENT_MILLIS: i64 = 5 * MINUTE;

/// It changes only when the log grows or the player acts, so a window at rest has nothing to draw.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Following {
    pub is_on: bool,
    pub how_to_start: &'static str,
    pub advice: &'static str,
    /// The game has had a patch since the addon was installed.
    pub has_an_old_addon: bool,
    /// The log written last, and when it last grew.
    pub log: Option<String>,
    pub grew: Option<Time>,
    pub playing: Option<String>,
    /// The instance's map and the difficulty of the last boss fight, until the player leaves.
    pub fight: Option<(u32, Difficulty)>,
    /// Those who have not been added, and are playing or have made a kill since the window opened.
    pub unknown_players: Vec<NewCharacter>,
    /// What was killed last, if it has no target and the log goes by names.
    pub untracked: Option<Monster>,
    /// Set while the player logs by hand what the log should be counting: why it may be silent.
    pub silent: Option<&'static str>,
    pub trouble: Option<String>,
    /// Sentences on the last hour's kills that were no attempt, the newest first.
    pub no_attempts: Vec<String>,
    /// The time of the earliest kill that the log has told of in the last hour. It may have been made long before.
    pub told_since: Option<Time>,
    /// The items whose hunts the log has started in the last hour, the newest first.
    pub started: Vec<u32>,
    /// The kills since the window opened, and how many of them had been logged by hand too.
    pub counted: u64,
    pub logged_by_hand: u64,
    /// Those that have been read, or tried.
    pub saves: Vec<WatchedSave>,
    /// The last 12 hours', the oldest first.
    pub taken: Vec<TakenSave>,
    /// When the game last wrote a save with kills that no log had.
    pub unlogged: Option<Time>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WatchedSave {
    pub path: PathBuf,
    /// `None` for one outside the game's folder.
    pub addon: Option<&'static Addon>,
    /// Its account or character.
    pub label: String,
    pub written: Time,
    pub state: SaveState,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SaveState {
    Read(Time),
    /// It waits for the player, for the reason in this sentence.
    Asks(String),
    /// With the cause. It is tried again.
    Unreadable(String),
}

/// A save that was taken in by itself, as one action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TakenSave {
    pub path: PathBuf,
    pub action: Id,
    pub at: Time,
    /// `Rarity: 12 new attempts, 1 drop`
    pub text: String,
    pub is_undone: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Health {
    Good,
    Doubtful,
    Broken,
}

impl Following {
    pub(crate) fn health(&self) -> Health {
        match (&self.trouble, self.silent, self.grew) {
            (Some(_), ..) => Health::Broken,
            (None, None, Some(_)) if self.unknown_players.is_empty() => Health::Good,
            _ => Health::Doubtful,
        }
    }

    /// A few words: `Following Main · 21:04`.
    pub(crate) fn headline(&self, now: Time) -> String {
        match (&self.trouble, self.silent, self.grew) {
            (Some(_), ..) => "Can't follow the log".to_owned(),
            (None, Some(why), _) => format!("Log silent: {why}"),
            (None, None, None) => "No log yet".to_owned(),
            (None, None, Some(grew)) => {
                let offer = if self.unknown_players.is_empty() { "" } else { " · new character" };
                format!("Following {} · {}{offer}", self.playing.as_deref().unwrap_or("the log"), moment(grew, now))
            }
        }
    }

    /// Where there is little room. It leaves the character out.
    pub(crate) fn brief(&self, now: Time) -> String {
        match (&self.trouble, self.silent, self.grew) {
            (Some(_), ..) => "can't read the log".to_owned(),
            (None, Some(_), _) => "log silent".to_owned(),
            (None, None, None) => "no log yet".to_owned(),
            (None, None, Some(grew)) => format!("log {}", moment(grew, now)),
        }
    }

    /// Said until the log grows again. The game ends its log and writes its saves at the same logout.
    pub(crate) fn logging_was_off(&self, now: Time) -> Option<String> {
        let saved: Time = self.unlogged.filter(|saved| self.grew.is_none_or(|grew| saved.since(grew) > MINUTE))?;
        let when: String = format!("{} {}", if is_today(saved, now) { "at" } else { "on" }, moment(saved, now));
        Some(format!("Logging was off: the game saved kills {when} that no log has. They count, with no exact time."))
    }

    /// The headline in full sentences.
    pub(crate) fn sentence(&self, now: Time) -> String {
        let grew = self
            .grew
            .map(|grew| format!("last grew {} {}", if is_today(grew, now) { "at" } else { "on" }, moment(grew, now)));
        match (&self.trouble, self.silent, grew) {
            (Some(trouble), ..) => format!("Can't follow the log: {trouble}."),
            (None, Some(why), Some(grew)) => format!("The log {grew}, so {why}."),
            (None, Some(why), None) => format!("There is no log yet, so {why}."),
            (None, None, None) => format!("The game has written no log yet. {}", self.how_to_start),
            (None, None, Some(grew)) if self.grew.is_some_and(|grew| !is_today(grew, now)) => {
                format!("The log {grew}. {}", self.how_to_start)
            }
            (None, None, Some(grew)) => match &self.playing {
                Some(name) => format!("Following {name}'s log, which {grew}."),
                None => format!("Following the log, which {grew}."),
            },
        }
    }
}

fn is_today(time: Time, now: Time) -> bool {
    local::date(time) == local::date(now)
}

/// `21:04`, or the date of an earlier day. "3 minutes ago" would need a frame every minute.
pub(crate) fn moment(time: Time, now: Time) -> String {
    if is_today(time, now) { local::zoned(time).format("%H:%M").to_string() } else { local::date(time) }
}
