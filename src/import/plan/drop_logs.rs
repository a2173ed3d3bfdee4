//! A drop log is kept by hand, so a cell can list several drops, and a later copy can add, move or remove earlier ones.

use crate::catalogue;
use crate::import::record::{Total, names_in};
use crate::journal::{Find, Reading, loose_key};
use crate::model::State;

/// `Pup, Blade` is two drops, unless it is a hunt's whole name, as `Sulfuras, Hand of Ragnaros` may be.
pub(super) fn with_each_drop_apart(totals: Vec<Total>, state: &State) -> Vec<Total> {
    let is_a_list = |total: &Total| {
        let name: &str = total.item_name();
        (!total.drops.is_empty() || total.rows.iter().any(|row| !row.drops.is_empty()))
            && total.item.is_some()
            && names_in(name).count() > 1
            && state.hunt_named(name).is_none()
            && catalogue::sources_named(&total.target, name).is_none()
    };
    let (lists, mut single): (Vec<Total>, Vec<Total>) = totals.into_iter().partition(is_a_list);
    for list in &lists {
        for name in names_in(list.item_name()) {
            match single.iter_mut().find(|other| is_of(other, list, name)) {
                Some(known) => add_drops(known, list),
                None => single.push(Total { item: Some(name.to_owned()), ..list.clone() }),
            }
        }
    }
    single
}

/// Both are of one target, so they have the same rows.
fn add_drops(total: &mut Total, other: &Total) {
    total.drops = in_order([&total.drops[..], &other.drops].concat());
    for (row, other) in total.rows.iter_mut().zip(&other.rows) {
        row.drops.extend(&other.drops);
        row.drops.sort_unstable();
    }
}

/// A character whose rows have all been deleted keeps its count, unless a new name with as many has taken its place.
/// Gives the kills that this puts before the table's own.
pub(super) fn keep_absent_characters(reading: &mut Reading, earlier: &Reading) -> u64 {
    let count_in = |reading: &Reading, name: &str| {
        reading.characters.iter().find(|(other, _)| other == name).map(|(_, count)| *count)
    };
    let is_a_later_copy: bool = reading.characters.iter().any(|(name, count)| Some(*count) > count_in(earlier, name));
    let new = reading.characters.iter().filter(|(name, _)| count_in(earlier, name).is_none());
    let most_of_a_new_one: Option<u64> = new.map(|(_, count)| *count).max();
    let mut kept: u64 = 0;
    for (name, count) in earlier.characters.iter().filter(|_| is_a_later_copy) {
        if count_in(reading, name).is_none() && most_of_a_new_one < Some(*count) {
            reading.characters.push((name.clone(), *count));
            kept = kept.saturating_add(*count);
        }
    }
    reading.attempts = reading.attempts.saturating_add(kept);
    reading.finds.iter_mut().for_each(|find| find.total = find.total.saturating_add(kept));
    reading.finds = in_order(std::mem::take(&mut reading.finds));
    kept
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
fn in_order(mut finds: Vec<Find>) -> Vec<Find> {
    finds.sort_by_key(|find| find.total);
    finds.dedup_by_key(|find| find.total);
    let mut previous: u64 = 0;
    for find in &mut finds {
        (find.kills, previous) = (find.total - previous, find.total);
    }
    finds
}
