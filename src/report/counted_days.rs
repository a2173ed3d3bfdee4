//! The kills that only a counter knows of, by the day that it gives for them.

use std::collections::BTreeMap;

use chrono::{Days, NaiveDate};

use crate::journal::Id;
use crate::model::{CountedDays, Item, State};
use crate::time::local;

/// By day and target. One kill that was an attempt for several hunts is there once. A counter does not say which of a
/// hunt's targets was killed, so those kills go under its first.
pub(super) fn kills_by_day(state: &State) -> BTreeMap<(NaiveDate, Id), u64> {
    let all = state.targets().iter().flat_map(|target| &target.items);
    let mut hunts: Vec<&Item> = all.filter(|item| item.is_first_listing()).collect();
    hunts.sort_by_key(|item| item.targets().len());
    let mut kills: BTreeMap<(NaiveDate, Id), u64> = BTreeMap::new();
    for item in hunts {
        for (day, attempts) in without_records(state.counted_days(item)) {
            let known = item.targets().filter_map(|target| kills.get(&(day, target)));
            let more: u64 = known.fold(attempts, |left, known| left.saturating_sub(*known));
            if more > 0 {
                *kills.entry((day, item.spec.target)).or_default() += more;
            }
        }
    }
    kills
}

/// Takes the recorded kills off their own days. Any that are left were made earlier in their lockout, or counted on
/// the other side of midnight, or have lost their day to another kill.
fn without_records(CountedDays { mut attempts, mut recorded, mut kills }: CountedDays) -> BTreeMap<NaiveDate, u64> {
    // Those with a time of their own choose first.
    kills.sort_by_key(|(earliest, at, _)| earliest < at);
    for days_to_spare in [None, Some(0), Some(1), Some(7)] {
        for (earliest, at, count) in kills.iter_mut().filter(|(.., count)| *count > 0) {
            // An attempt within a kill's lockout is that kill, even where one with no day could be it too.
            let is_sure: bool = earliest < at && days_to_spare <= Some(0);
            if recorded == 0 && !is_sure {
                continue;
            }
            let day: NaiveDate = local::zoned(*at).date_naive();
            let reach = match days_to_spare.map(Days::new) {
                Some(spare) => local::zoned(*earliest).date_naive() - spare..=day + spare,
                None => day..=day,
            };
            let mut days: Vec<(&NaiveDate, &mut u64)> = attempts.range_mut(reach).collect();
            days.sort_by_key(|(other, _)| (**other > day, day.signed_duration_since(**other).abs()));
            for (_, left) in days {
                let same: u64 = (*count).min(*left).min(if is_sure { u64::MAX } else { recorded });
                (*count, *left, recorded) = (*count - same, *left - same, recorded.saturating_sub(same));
            }
        }
    }
    attempts
}
