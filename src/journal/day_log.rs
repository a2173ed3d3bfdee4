//! What one copy of a log by the day says of one hunt.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::limits::{check_count, check_farm_time, is_default};
use super::{Id, Refusal};
use crate::time::Time;

/// A day, and the key of a character's name. That is empty if the row names none.
pub(crate) type RowKey = (NaiveDate, String);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct DayLog {
    /// Only those that are new or have changed.
    #[serde(skip_serializing_if = "is_default")]
    pub rows: Vec<DayRow>,
    /// Its rows can lower earlier ones.
    #[serde(skip_serializing_if = "is_default")]
    pub is_corrected: bool,
    /// The characters whose kills it holds. Empty if those could be anyone's.
    #[serde(skip_serializing_if = "is_default")]
    pub holds_for: Vec<Id>,
    /// The copy's first and last day, and the earlier rows between them that it lacks or has lowered. With these the
    /// next import knows what has gone since.
    #[serde(skip_serializing_if = "is_default")]
    pub dates: Option<[NaiveDate; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    pub lacks: Vec<RowKey>,
}

/// One character's play on one day.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct DayRow {
    pub day: NaiveDate,
    #[serde(default, skip_serializing_if = "is_default")]
    pub character: String,
    /// The midnights on either side, where it was imported.
    pub span: (Time, Time),
    pub kills: u64,
    /// On which of those kills each drop fell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drops: Vec<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub farm_millis: u64,
}

impl DayRow {
    pub(crate) fn key(&self) -> RowKey {
        (self.day, self.character.clone())
    }

    pub(super) fn check(&self) -> Result<(), Refusal> {
        self.drops.iter().chain([&self.kills]).try_for_each(|count| check_count(*count))?;
        check_farm_time(self.farm_millis)
    }
}
