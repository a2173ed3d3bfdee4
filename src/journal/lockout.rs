//! How often a boss can be looted, and by whom.

use serde::{Deserialize, Serialize};

use super::limits::{check_run_minutes, is_default};
use super::{Difficulty, Id, Refusal};
use crate::time::{DAY, Time};

const USUAL_RUN_MINUTES: u32 = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lockout {
    /// From one reset to the next.
    pub days: u16,
    /// Any one reset, for a boss that keeps a schedule of its own rather than its region's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reset: Option<Time>,
    /// One kill locks every character.
    #[serde(default, skip_serializing_if = "is_default")]
    pub account: bool,
    /// The characters that don't farm this boss.
    #[serde(default, skip_serializing_if = "is_default")]
    pub excluded: Vec<Id>,
    pub run_minutes: u32,
    /// The player gave `run_minutes`, though it is the usual length.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_usual_minutes_set: bool,
    /// Each difficulty has a lockout of its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub per_difficulty: bool,
    /// With `per_difficulty`, those that the player runs, the first choice first. Without, those that
    /// share the lockout, while any other has its own. Empty if not known: then all share it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub difficulties: Vec<Difficulty>,
}

impl Lockout {
    pub(crate) fn daily() -> Self {
        Self {
            days: 1,
            reset: None,
            account: false,
            excluded: Vec::new(),
            run_minutes: USUAL_RUN_MINUTES,
            has_usual_minutes_set: false,
            per_difficulty: false,
            difficulties: Vec::new(),
        }
    }

    pub(crate) fn weekly() -> Self {
        Self { days: 7, ..Self::daily() }
    }

    /// The length of a run, if the player has set it.
    pub(crate) fn set_minutes(&self) -> Option<u32> {
        (self.has_usual_minutes_set || self.run_minutes != USUAL_RUN_MINUTES).then_some(self.run_minutes)
    }

    /// `None` leaves the length to be learned or estimated.
    pub(crate) fn with_minutes(self, minutes: Option<u32>) -> Self {
        let has_usual_minutes_set: bool = minutes == Some(USUAL_RUN_MINUTES);
        Self { run_minutes: minutes.unwrap_or(USUAL_RUN_MINUTES), has_usual_minutes_set, ..self }
    }

    /// Whether a kill on one difficulty locks the other. A kill with none locks them all.
    pub(crate) fn joins(&self, one: Option<Difficulty>, other: Option<Difficulty>) -> bool {
        one.zip(other).is_none_or(|(one, other)| one == other || self.is_shared_by(one) && self.is_shared_by(other))
    }

    /// False for a difficulty that has a lockout of its own.
    pub(crate) fn is_shared_by(&self, difficulty: Difficulty) -> bool {
        !self.per_difficulty && (self.difficulties.is_empty() || self.difficulties.contains(&difficulty))
    }

    pub(crate) fn period_millis(&self) -> i64 {
        i64::from(self.days) * DAY
    }

    pub(crate) fn check(&self) -> Result<(), Refusal> {
        Refusal::unless_within("a lockout's length in days", self.days, 1, 366)?;
        check_run_minutes(self.run_minutes)?;
        if self.reset.is_none() && ![1, 7].contains(&self.days) { Err(Refusal::ResetNeeded) } else { Ok(()) }
    }
}
