//! A log is kept by hand, so one cell can list several drops.

use crate::catalogue;
use crate::import::record::names_in;
use crate::import::total::Total;
use crate::journal::{Find, loose_key};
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
    total.drops = Find::in_order([&total.drops[..], &other.drops].concat());
    for (row, other) in total.rows.iter_mut().zip(&other.rows) {
        row.drops.extend(&other.drops);
        row.drops.sort_unstable();
    }
    for (count, other) in total.counts.iter_mut().zip(&other.counts) {
        count.is_drop |= other.is_drop;
    }
}

fn is_of(total: &Total, sibling: &Total, item: &str) -> bool {
    total.target == sibling.target && loose_key(total.item_name()) == loose_key(item)
}
