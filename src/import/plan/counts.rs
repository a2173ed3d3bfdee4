//! The running counts in a file: a table's characters add up, and a save's copied profile counts once.

use std::collections::{BTreeMap, HashMap};

use crate::import::total::Total;
use crate::journal::loose_key;

/// So many attempts at one item, with the same days and time, are no coincidence.
const ATTEMPTS_THAT_SHOW_A_COPY: u64 = 5;

/// One total for each item, so that naming or renaming characters changes nothing. If a character has no row for one
/// of a target's items, that character's kills of the target are attempts at it too.
pub(super) fn summed_over_characters(totals: &[Total]) -> Vec<Total> {
    let mut busiest: HashMap<String, BTreeMap<&str, &Total>> = HashMap::new();
    let mut rows: HashMap<([String; 2], &str), &Total> = HashMap::new();
    let mut sums: Vec<Total> = Vec::new();
    let mut places: HashMap<[String; 2], usize> = HashMap::new();
    for total in totals {
        let keys = super::destination::keys_of(total);
        let most = busiest.entry(keys[0].clone()).or_default().entry(&total.part).or_insert(total);
        if total.kills > most.kills {
            *most = total;
        }
        rows.entry((keys.clone(), &total.part)).or_insert(total);
        let place = *places.entry(keys).or_insert(sums.len());
        match sums.get_mut(place) {
            Some(sum) => (sum.rate, sum.collected) = (sum.rate.or(total.rate), sum.collected || total.collected),
            None => sums.push(Total { part: String::new(), kills: 0, farm_millis: 0, ..total.clone() }),
        }
    }
    for sum in &mut sums {
        let keys = super::destination::keys_of(sum);
        for (character, most) in &busiest[&keys[0]] {
            let row = rows.get(&(keys.clone(), character)).unwrap_or(most);
            sum.kills = sum.kills.saturating_add(row.kills);
            sum.farm_millis =
                sum.farm_millis.saturating_add(if row.farm_millis > 0 { row.farm_millis } else { most.farm_millis });
        }
        sum.streak = sum.kills;
    }
    sums
}

/// For each profile that began as a copy, the profile that it was copied from. `is_known` profiles are no copies.
pub(super) fn copied_profiles(
    totals: &[Total],
    is_known: impl Fn(&str) -> bool,
) -> HashMap<&str, HashMap<String, &Total>> {
    let mut by_name: BTreeMap<&str, HashMap<String, &Total>> = BTreeMap::new();
    for total in totals {
        by_name.entry(&total.part).or_default().insert(loose_key(total.item_name()), total);
    }
    let mut profiles = Vec::from_iter(by_name);
    profiles.sort_by_key(|(name, _)| !is_known(name));
    let mut copies = HashMap::new();
    for (place, (name, items)) in profiles.iter().enumerate().filter(|(_, (name, _))| !is_known(name)) {
        let original = profiles[..place].iter().find(|(_, other)| {
            items.iter().any(|(key, own)| other.get(key).is_some_and(|other| shows_a_copy(own, other)))
        });
        copies.extend(original.map(|(_, items)| (*name, items.clone())));
    }
    copies
}

fn shows_a_copy(one: &Total, other: &Total) -> bool {
    let is_equal = (one.kills, one.farm_millis, &one.days) == (other.kills, other.farm_millis, &other.days);
    let same_days = one.days.iter().zip(&other.days).take_while(|(one, other)| one == other);
    let shared = if is_equal { one.kills } else { same_days.map(|((_, attempts), _)| attempts).sum() };
    shared >= ATTEMPTS_THAT_SHOW_A_COPY
}

/// What a copied profile's total had when it was copied from this one.
pub(super) fn when_copied(copy: &Total, original: &Total) -> Total {
    let original_days: BTreeMap<_, _> = original.days.iter().copied().collect();
    let mut shared =
        Total { days: Vec::new(), farm_millis: copy.farm_millis.min(original.farm_millis), ..copy.clone() };
    for (day, attempts) in &copy.days {
        let both = original_days.get(day).map_or(0, |other| *other.min(attempts));
        shared.kills = shared.kills.saturating_sub(attempts - both);
        shared.days.push((*day, both));
    }
    shared.kills = shared.kills.min(original.kills);
    shared.drops.retain(|find| original.drops.contains(find));
    shared
}
