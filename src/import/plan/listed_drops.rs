//! A log is kept by hand, so one cell can list several drops, one item can have two names, and a drop can be a mere "yes".

use std::collections::HashMap;

use super::counter::Identified;
use super::destination::Destinations;
use crate::catalogue;
use crate::import::record::names_in;
use crate::import::total::Total;
use crate::journal::{Id, loose_key};
use crate::model::{State, StoredLog};

/// `Pup, Blade` is two drops, unless it is a hunt's whole name, as `Sulfuras, Hand of Ragnaros` may be.
pub(super) fn with_each_drop_apart(totals: Vec<Total>, state: &State) -> Vec<Total> {
    let is_a_list = |total: &Total| {
        let name: &str = total.item_name();
        (total.counts.iter().any(|row| row.is_drop) || total.rows.iter().any(|row| !row.drops.is_empty()))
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

/// After a rename, the old rows have one name and the new ones another. The old one goes on finding the hunt.
pub(super) fn with_one_log_a_hunt(totals: Vec<Total>, destinations: &Destinations) -> Vec<Total> {
    let mut joined: Vec<Total> = Vec::new();
    let mut places: HashMap<(Id, String), usize> = HashMap::new();
    for total in totals {
        let Some((_, hunt)) = total.is_a_log.then(|| destinations.hunt(&total)).flatten() else {
            joined.push(total);
            continue;
        };
        let place: usize = *places.entry((hunt.id(), total.target.clone())).or_insert(joined.len());
        match joined.get_mut(place) {
            Some(first) => {
                add_drops(first, &total);
                if loose_key(first.item_name()) == loose_key(hunt.name()) {
                    first.item = total.item;
                }
            }
            None => joined.push(total),
        }
    }
    joined
}

/// A log that begins with "obtained" has its drop on that row if an earlier copy had it there, or was still dry.
pub(super) fn date_what_is_obtained(state: &State, known: &Identified, destinations: &Destinations, total: &mut Total) {
    let Some((place, (target, hunt))) = total.first_obtained.zip(destinations.hunt(total)) else { return };
    let earlier = known.readings.iter().map(|(_, reading)| *reading).find(|reading| hunt.has_id(reading.item));
    let is_dry: bool = !hunt.spec.collected && hunt.drops.is_empty();
    if let Some(row) = total.rows.get_mut(place) {
        let logs: Vec<StoredLog> = target.day_logs_of(hunt);
        let stored = logs.iter().filter_map(|log| log.rows.get(&row.key())).find(|old| !old.row.drops.is_empty());
        match stored {
            Some(old) => row.drops = old.row.drops.iter().map(|kill| row.kills.min(*kill)).collect(),
            None if is_dry && (earlier.is_some() || !logs.is_empty()) => row.drops.push(row.kills),
            None => {}
        }
    } else if let Some((row, earlier)) = total.counts.get_mut(place).zip(earlier) {
        let key: (String, u64) = (row.character.clone(), row.kills);
        row.is_drop = is_dry || state.running_totals(earlier, &Vec::new()).drops.iter().any(|old| old.key() == key);
    }
}

/// Both are of one target, so they have the same rows.
fn add_drops(total: &mut Total, other: &Total) {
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
