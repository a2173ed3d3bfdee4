//! The totals that a save or a table holds, and whose they are.

use chrono::NaiveDate;
use sha2::{Digest, Sha256};

use super::error::ImportError;
use super::input::Input;
use crate::journal::{DayRow, Find, Id, name_key};
use crate::odds::Rate;
use crate::time::{DAY, Time};

/// Whose totals a file holds.
#[derive(Clone, Debug)]
pub(super) struct Source {
    /// As the player gave it.
    pub name: Option<String>,
    pub path: String,
    /// The hash of the account or character whose folder in the game holds it.
    pub owner: Option<Id>,
    pub hash: String,
    /// A workbook's sheet that was read, and its other tables.
    pub sheet: Option<String>,
    pub other_sheets: Vec<String>,
    /// When the game wrote it. `None` for a table, whose date says nothing of the kills that it holds.
    pub written: Option<Time>,
}

impl Source {
    /// The format of a table of totals.
    pub(super) const TABLE: &str = "target_table";

    pub(super) fn new(content: &[u8], input: &Input) -> Result<Self, ImportError> {
        let mut path = input.real_path();
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bak")) {
            path.set_extension("");
        }
        let name = input.options.source.as_deref().map(|name| name.trim().to_owned());
        if name.as_ref().is_some_and(String::is_empty) {
            return Err(ImportError::whole("the source needs a name"));
        }
        let hash = Sha256::digest(content).iter().take(12).map(|byte| format!("{byte:02x}")).collect();
        // Windows puts this before a resolved path.
        let (owner, path) = (owner_of(&path), path.to_string_lossy().trim_start_matches(r"\\?\").to_owned());
        Ok(Self { name, path, owner, hash, sheet: None, other_sheets: Vec::new(), written: Some(input.modified) })
    }
}

/// From `Account/<account>/SavedVariables` or `Account/<account>/<realm>/<character>/SavedVariables`.
fn owner_of(save: &std::path::Path) -> Option<Id> {
    let folders: Vec<String> = save.iter().map(|name| name_key(&name.to_string_lossy())).collect();
    let account = folders.iter().rposition(|name| name == "account")?;
    let [owner @ .., saves, _] = &folders[account + 1..] else { return None };
    (saves == "savedvariables").then(|| Id::of(&["owner", &owner.join("/")]))
}

/// One item's lifetime figures, as another tool has them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Total {
    pub target: String,
    /// `None` where the file has one name for both.
    pub item: Option<String>,
    /// The profile or character, where the file keeps several counts of one item.
    pub part: String,
    pub rate: Option<Rate>,
    pub npcs: Vec<u32>,
    pub kills: u64,
    pub streak: u64,
    /// The attempts that it has a day for, oldest first.
    pub days: Vec<(NaiveDate, u64)>,
    /// Those of a log by the day, oldest first. They have its drops and its time.
    pub rows: Vec<DayRow>,
    /// Those of a table of running totals, oldest first.
    pub counts: Vec<Count>,
    pub drops: Vec<Find>,
    pub farm_millis: u64,
    pub paced: bool,
    pub collected: bool,
    /// The place in `rows` or `counts` of the item's first row, if that says "obtained". It may have dropped long before.
    pub first_obtained: Option<usize>,
    /// The time of a dated running total, which holds every kill up to then.
    pub at: Option<Time>,
    /// It is of a drop log or a log by the day, whose kills count for all the target's hunts.
    pub is_a_log: bool,
}

/// A row of a table of running totals.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Count {
    /// The key of its name, which is empty if the row has none.
    pub character: String,
    pub kills: u64,
    /// The end of its day or minute.
    pub until: Option<Time>,
    /// Whether the total's item dropped on it.
    pub is_drop: bool,
}

impl Count {
    /// Whether it is of that day or an earlier one, or has no date.
    pub(super) fn is_by(&self, time: Time) -> bool {
        self.until.is_none_or(|until| until.since(time) < DAY)
    }
}

impl Total {
    /// The same kills, for another hunt.
    pub(super) fn without_drops(&self) -> Self {
        let mut total = Self { streak: self.kills, ..self.clone() };
        total.rows.iter_mut().for_each(|row| row.drops.clear());
        total.counts.iter_mut().for_each(|count| count.is_drop = false);
        total
    }

    pub(super) fn item_name(&self) -> &str {
        self.item.as_ref().unwrap_or(&self.target)
    }
}
