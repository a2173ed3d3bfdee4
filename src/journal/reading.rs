//! Counts with no times of their own: what an outside tally said, and amounts that are already worked out.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::limits::{check_count, check_farm_time, is_default};
use super::{DayLog, DayRow, DropLog, Id, Refusal};
use crate::time::Time;

/// A counter's lifetime figures for one hunt, at one time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reading {
    pub counter: Id,
    pub target: Id,
    pub item: Id,
    /// The counter holds no later kill.
    pub at: Time,
    /// Tells apart the counts that one file keeps of one item: a save's profiles.
    #[serde(default, skip_serializing_if = "is_default")]
    pub part: String,
    /// What the file calls the target and the item, so that a later import finds the hunt after a rename.
    pub names: [String; 2],
    pub attempts: u64,
    /// The attempts since the last find.
    pub streak: u64,
    /// The attempts that the counter has a day for, oldest first. A save leaves out those of earlier readings.
    #[serde(default, skip_serializing_if = "is_default")]
    pub days: Vec<(NaiveDate, u64)>,
    /// For a log by the day. Its rows have all its figures, and `attempts` is only shown.
    #[serde(default, skip_serializing_if = "is_default")]
    pub log: Option<DayLog>,
    /// The same for a table of running totals.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drop_log: Option<DropLog>,
    /// Oldest first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub finds: Vec<Find>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub farm_millis: u64,
    /// Whether the time covers all the attempts, and so tells the pace.
    #[serde(default, skip_serializing_if = "is_default")]
    pub paced: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub holds: Holds,
    /// The counter is kept by hand, so what it adds may have been made long before its previous reading.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lags: bool,
    /// All of it is counted elsewhere, as for a profile that began as a copy. Only later increases count.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_baseline: bool,
}

/// Which of the attempts that lootluck knows in other ways a reading has counted too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Holds {
    /// An addon counts every kill while it is on.
    #[default]
    Everything,
    /// Starting counts, totals and other counters, but no kill that was logged with a time.
    Counts,
    Nothing,
}

/// A drop that a counter recorded.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Find {
    /// The streak that it ended.
    pub kills: u64,
    /// The counter's attempts at that moment.
    pub total: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub farm_millis: Option<u64>,
    /// When a dated table's find can have been. It is worked out from the rows.
    #[serde(skip)]
    pub span: Option<(Time, Time)>,
}

impl Reading {
    pub(crate) fn is_of_a_log(&self) -> bool {
        self.log.is_some() || self.drop_log.is_some()
    }

    /// Whether both are figures of one running count.
    pub(crate) fn continues(&self, other: &Self) -> bool {
        (self.counter, self.item, &self.part, &self.names[0])
            == (other.counter, other.item, &other.part, &other.names[0])
    }

    pub(crate) fn go_on_as(&mut self, earlier: &Self) {
        (self.counter, self.item, self.names[0]) = (earlier.counter, earlier.item, earlier.names[0].clone());
    }

    pub(crate) fn check(&self) -> Result<(), Refusal> {
        check_count(self.attempts.max(self.streak))?;
        self.days.iter().try_for_each(|(_, attempts)| check_count(*attempts))?;
        self.log.iter().flat_map(|log| &log.rows).try_for_each(DayRow::check)?;
        self.drop_log.iter().try_for_each(DropLog::check)?;
        self.finds.iter().try_for_each(Find::check)?;
        check_farm_time(self.farm_millis)
    }
}

impl Find {
    /// Each with the streak that it ended.
    pub(crate) fn in_order(mut finds: Vec<Self>) -> Vec<Self> {
        finds.sort_by_key(|find| find.total);
        finds.dedup_by_key(|find| find.total);
        let mut previous: u64 = 0;
        for find in &mut finds {
            (find.kills, previous) = (find.total - previous, find.total);
        }
        finds
    }

    pub(crate) fn check(&self) -> Result<(), Refusal> {
        check_count(self.kills.max(self.total))?;
        check_farm_time(self.farm_millis.unwrap_or(0))
    }
}

/// Kills with no time, and what they do to each hunt. No journal line holds one: the migration makes them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Amount {
    pub target: Id,
    pub at: Time,
    pub kills: i64,
    pub farm_millis: i64,
    /// The kills and the time that it adds to the pace.
    pub paced: (u64, i64),
    pub hunts: Vec<(Id, Vec<Change>)>,
    /// The counter that brought it, and all the kills that this had. `None` if the player typed it.
    pub counter: Option<(Id, u64)>,
    /// When its kills were made, and whether they can be ones that were logged with a time.
    pub span: (Time, Time),
    pub holds: Holds,
}

/// One step in a hunt's streak.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Change {
    Gain {
        kills: u64,
        millis: i64,
    },
    Lose(u64),
    /// Attempts of streaks that are over.
    Past(u64),
    /// The end of such a streak. The present one stays as it is.
    PastDrop {
        kills: u64,
        millis: Option<i64>,
    },
    /// Ends the present streak, all but its last `carried` attempts.
    Drop {
        carried: u64,
    },
}
