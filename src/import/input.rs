//! What is known of a file besides its content.

use std::collections::HashSet;
use std::fs::Metadata;
use std::path::{Path, PathBuf};

use super::meaning::{Answers, Remembered};
use crate::time::Time;

/// What the player has said about a file.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Options {
    pub source: Option<String>,
    pub dates: Option<DateOrder>,
    /// Of a table's rows that name none.
    pub target: Option<String>,
    /// The only items to take from a table of targets, unless it is empty.
    pub items: Vec<String>,
    pub sheet: Option<String>,
    /// Of a combat log's first line.
    pub year: Option<i32>,
    /// Link its hunts to the catalogue, and mark what it says is owned.
    pub links: bool,
    pub overlap: Option<Overlap>,
    /// Where this table and another meet: whether one's last row is the other's first.
    pub boundary: Option<Overlap>,
    pub character_totals: Option<CharacterTotals>,
    /// Where a table lacks kills that it had before: whether they were a mistake, and no longer count.
    pub is_corrected: Option<bool>,
    /// What a table's columns mean. These overrule what is remembered.
    pub columns: Answers,
    pub remembered: Remembered,
    /// Where a log's kill count starts again, take what came before too.
    pub all_histories: bool,
}

/// The answer to a preview's questions: whether kills in the file are ones that the history has already.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Overlap {
    Same,
    Separate,
}

/// Which characters of a drop log have one running total between them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum CharacterTotals {
    AllOne,
    /// Each of the others has a count of its own.
    Groups(Vec<Vec<String>>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum DateOrder {
    DayFirst,
    MonthFirst,
}

pub(super) struct Input<'a> {
    pub path: &'a Path,
    pub modified: Time,
    pub options: &'a Options,
    /// The creatures whose kills are worth keeping.
    pub npcs: &'a HashSet<u32>,
    pub is_followed: bool,
}

impl Input<'_> {
    /// With links resolved, unless it is a pipe.
    pub(super) fn real_path(&self) -> PathBuf {
        self.path.canonicalize().ok().filter(|real| real.is_file()).unwrap_or_else(|| self.path.to_owned())
    }
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn modified(metadata: &Metadata) -> Time {
    let since_1970 = metadata.modified().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
    Time::FIRST.plus(since_1970.map_or(0, |since| since.as_millis() as i64))
}
