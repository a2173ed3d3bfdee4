//! What a column can mean, and the player's answers for the tables that were imported before.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::journal::name_key;
use crate::store::{DataFolder, FileError, save_json};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Column {
    Item,
    Target,
    Rate,
    /// Several such columns add up.
    Kills,
    /// All the kills up to that row.
    RunningTotal,
    /// What dropped on that row's kill.
    Drop,
    Obtained,
    Character,
    Time,
    /// The day, where the time of day has a column of its own.
    Date,
    Hours,
    Offset,
    Difficulty,
    Nothing,
}

impl Column {
    /// Each with its name in the window and on the command line.
    pub(crate) const ALL: [(Self, &str); 14] = [
        (Self::Item, "item"),
        (Self::Target, "target"),
        (Self::Rate, "rate"),
        (Self::Kills, "kills"),
        (Self::RunningTotal, "running total"),
        (Self::Drop, "drop"),
        (Self::Obtained, "obtained"),
        (Self::Character, "character"),
        (Self::Time, "time"),
        (Self::Date, "date"),
        (Self::Hours, "hours"),
        (Self::Offset, "offset"),
        (Self::Difficulty, "difficulty"),
        (Self::Nothing, "nothing"),
    ];

    pub(crate) fn name(self) -> &'static str {
        Self::ALL.iter().find(|(column, _)| *column == self).map_or("", |(_, name)| name)
    }
}

/// What the player says of some columns, each by its title.
pub(crate) type Answers = Vec<(String, Column)>;

/// How a table was read, for the player to check.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Columns {
    pub shown: Vec<ShownColumn>,
    /// Those given now, and those remembered.
    pub answers: Answers,
    /// Of its titles, in [`Remembered`].
    pub(super) key: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ShownColumn {
    pub title: String,
    pub meaning: Column,
    /// Of the first rows.
    pub cells: Vec<String>,
}

/// The answers for each row of titles.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Remembered(BTreeMap<String, Answers>);

pub(super) fn key_of(titles: &[String]) -> String {
    let keys: Vec<String> = titles.iter().map(|title| name_key(title)).collect();
    keys.join("|").trim_end_matches('|').to_owned()
}

impl Remembered {
    /// Empty if the file can't be read: the player is then asked again.
    pub(crate) fn load(folder: &DataFolder) -> Self {
        let bytes: Vec<u8> = std::fs::read(folder.column_answers()).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    pub(super) fn answers(&self, titles: &[String]) -> Answers {
        self.0.get(&key_of(titles)).cloned().unwrap_or_default()
    }
}

impl Columns {
    pub(crate) fn remember(&self, folder: &DataFolder) -> Result<(), FileError> {
        let mut remembered = Remembered::load(folder);
        if self.answers.is_empty() || remembered.0.get(&self.key) == Some(&self.answers) {
            return Ok(());
        }
        remembered.0.insert(self.key.clone(), self.answers.clone());
        save_json(&folder.column_answers(), &remembered)
    }
}
