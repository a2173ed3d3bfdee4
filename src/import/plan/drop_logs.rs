//! A drop log is kept by hand, so a cell can list several drops, and a later copy can add, move or remove earlier ones.

use crate::catalogue;
use crate::import::record::{Total, names_in};
use crate::journal::{Find, Reading, loose_key};
use crate::model::State;

/// `Pup, Blade` is two drops, unless it is a hunt's whole name, as `Sulfuras, Hand of Ragnaros` may be.
pub(super) fn with_each_drop_apart(totals: Vec<Total>, state: &State) -> Vec<Total> {
    let is_a_list = |total: &Total| {
        let name: &str = total.item_name();
        !total.drops.is_empty()
            && total.item.is_some()
            && names_in(name).count() > 1
            && state.hunt_named(name).is_none()
            && catalogue::sources_named(&total.target, name).is_none()
    };
    let (lists, mut single): (Vec<Total>, Vec<Total>) = totals.into_iter().partition(is_a_list);
    for list in &lists {
        for name in names_in(list.item_name()) {
            match single.iter_mut().find(|other| is_of(other, list, name)) {
                Some(known) => known.drops = in_order([&known.drops[..], &list.drops].concat()),
                None => single.push(Total { item: Some(name.to_owned()), ..list.clone() }),
            }
        }
    }
    single
}

fn is_of(total: &Total, sibling: &Total, item: &str) -> bool {
    total.target == sibling.target && loose_key(total.item_name()) == loose_key(item)
}

/// Gives a table's reading the earlier finds that the table says nothing of, as when its old rows were deleted.
pub(super) fn keep_earlier_finds(reading: &mut Reading, first_count: Option<u64>, earlier: &Reading) {
    let restated: usize = reading.finds.iter().filter(|find| find.total <= earlier.attempts).count();
    if restated < earlier.finds.len() {
        let is_untold = |find: &&Find| find.total < first_count.unwrap_or(u64::MAX) && find.total <= reading.attempts;
        reading.finds = in_order(earlier.finds.iter().filter(is_untold).chain(&reading.finds).copied().collect());
    }
    reading.streak = reading.attempts.saturating_sub(reading.finds.last().map_or(0, |find| find.total));
}

/// Each with the streak that it ended.
pub(super) fn in_order(mut finds: Vec<Find>) -> Vec<Find> {
    finds.sort_by_key(|find| find.total);
    finds.dedup_by_key(|find| find.total);
    let mut previous: u64 = 0;
    for find in &mut finds {
        (find.kills, previous) = (find.total - previous, find.total);
    }
    finds
}
