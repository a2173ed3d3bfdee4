//! One witness's record of a kill, as the replay holds it.

use serde::{Deserialize, Serialize};

use crate::journal::{Kill, Stamp};
use crate::time::{DAY, HOUR, MINUTE, Time};

/// An evening that goes on past midnight is written under its first day, for up to this long.
pub(super) const NIGHT_MILLIS: i64 = 6 * HOUR;
/// A press, or a row that is typed by hand or exported from one, usually follows its kill this soon.
pub(super) const REACTION_MILLIS: i64 = 30_000;
/// A late press follows it this soon. It is not the target's cutoff, since an edit of that must move no count.
pub(crate) const PRESS_REACH_MILLIS: i64 = 5 * MINUTE;

/// A stored kill, after any edits.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Record {
    pub stamp: Stamp,
    pub logged: Time,
    pub kill: Kill,
    /// See [`Part::side`](super::target::Part::side).
    pub sides: u64,
    /// A deleted import still matches, so that importing again brings nothing back.
    pub is_deleted: bool,
    /// For the cache's sum of many kills: their farm time.
    pub summed_millis: Option<u32>,
}

/// What one record does not know fits anything.
pub(super) fn agree<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
    one.is_none() || other.is_none() || one == other
}

impl Record {
    /// A row with only the date of a reset may be from before it. A kill too late to be that row shows that it was.
    pub(super) fn is_before_the_reset_by(&self, kill: &Kill) -> bool {
        let latest: Time = self.kill.midnight().plus(DAY + NIGHT_MILLIS).min(self.logged);
        self.kill.minutes_after_midnight > 0 && kill.witness.is_timed() && kill.at > latest
    }
}
