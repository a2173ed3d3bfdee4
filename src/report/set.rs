//! How far a target with several hunts is from having them all.

use serde::Serialize;

use crate::model::Target;
use crate::odds::{DropRule, SetOdds, describe};
use crate::text::format;

/// The figures are for the items still wanted. They are `None` if there is none, or if one's rate is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct SetForecast {
    have: usize,
    of: usize,
    any_next_kill: Option<f64>,
    median_kills: Option<u64>,
    mean_kills: Option<f64>,
}

impl SetForecast {
    /// `None` with fewer than two hunts.
    pub(crate) fn new(target: &Target) -> Option<Self> {
        let of: usize = target.items.len();
        if of < 2 {
            return None;
        }
        let hunts: Option<Vec<(DropRule, u64)>> =
            target.wanted_items().map(|item| Some((item.rule()?, item.streak))).collect();
        let odds: Option<SetOdds> = hunts.filter(|hunts| !hunts.is_empty()).map(SetOdds::new);
        Some(Self {
            have: of - target.wanted_items().count(),
            of,
            any_next_kill: odds.as_ref().map(SetOdds::any_next_kill),
            median_kills: odds.as_ref().map(SetOdds::median),
            mean_kills: odds.as_ref().map(SetOdds::mean),
        })
    }

    /// `1 of 4 collected · any of the rest: 1 in 241 · all of the rest: median 2,806 more`
    pub(crate) fn sentence(&self) -> String {
        let collected: String = format!("{} of {} collected", self.have, self.of);
        let Some((any, median)) = self.any_next_kill.zip(self.median_kills) else { return collected };
        let (any, median) = (describe::one_in(any), format::count(median));
        format!("{collected} · any of the rest: {any} · all of the rest: median {median} more")
    }
}
