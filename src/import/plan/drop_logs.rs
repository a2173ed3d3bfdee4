//! A drop log is kept by hand, so a later copy can add, move or remove earlier rows.

use std::collections::BTreeMap;

use crate::import::total::{Count, Total};
use crate::journal::{Find, Reading, add_missing};
use crate::time::DAY;

/// With several characters, a row's place in their sum depends on rows that may have been deleted since. So the sum
/// goes on from the earlier reading, with the rows that are beyond it. Gives whether a character has gone and another
/// is new, which may be a rename.
pub(super) fn go_on_from(reading: &mut Reading, total: &Total, earlier: &Reading, is_corrected: bool) -> bool {
    if earlier.characters.is_empty() || reading.characters.is_empty() {
        keep_earlier_finds(reading, total.first_count, earlier);
        return false;
    }
    let mut last: BTreeMap<&str, u64> = earlier.characters.iter().map(|(name, kills)| (&**name, *kills)).collect();
    let mut gone: Vec<&str> = last.keys().copied().collect();
    gone.retain(|name| total.counts.iter().all(|count| count.character != *name));
    let (mut kills, mut new_finds, mut has_a_new_one): (u64, Vec<Find>, bool) = (earlier.attempts, Vec::new(), false);
    for Count { character, .. } in &total.counts {
        let old_rows = || total.counts.iter().filter(|own| own.character == *character && own.is_by(earlier.at));
        let repeats = |name: &&str| old_rows().any(|own| own.kills == last[name]);
        if !last.contains_key(&**character)
            && let Some(renamed) = gone.iter().position(repeats).map(|place| gone.swap_remove(place))
        {
            let count: u64 = last.remove(renamed).unwrap_or(0);
            last.insert(character, count);
        }
    }
    let mut risen: Vec<&str> = Vec::new();
    for count in &total.counts {
        has_a_new_one |= !last.contains_key(&*count.character);
        let known: &mut u64 = last.entry(&count.character).or_default();
        if count.kills > *known {
            (kills, *known) = (kills.saturating_add(count.kills - *known), count.kills);
            add_missing(&mut risen, [&*count.character]);
        } else if count.kills < *known || !risen.contains(&&*count.character) {
            continue;
        }
        new_finds.extend(count.is_drop.then_some(Find { kills: 0, total: kills, farm_millis: None }));
    }
    // Only a correction, or a drop that has been added among the earlier rows, makes the table's own places count.
    let restated: &[Find] = &reading.finds[..reading.finds.len().saturating_sub(new_finds.len())];
    let is_whole: bool = is_corrected && gone.is_empty() && restated.len() == earlier.finds.len();
    let old_finds: &[Find] = if is_whole || restated.len() > earlier.finds.len() { restated } else { &earlier.finds };
    reading.finds = Find::in_order([old_finds, &new_finds].concat());
    reading.attempts = kills;
    reading.streak = kills.saturating_sub(reading.finds.last().map_or(0, |find| find.total));
    reading.characters = last.into_iter().map(|(name, kills)| (name.to_owned(), kills)).collect();
    has_a_new_one && !gone.is_empty()
}

/// Each character's count in a reading, with the rows that the table has for that character.
fn rows_by_character<'a>(total: &'a Total, stored: &Reading) -> Vec<(u64, Vec<&'a Count>)> {
    if stored.characters.is_empty() {
        return Vec::from_iter(
            (total.characters().len() < 2).then(|| (stored.attempts, total.counts.iter().collect())),
        );
    }
    let rows_of = |name: &str| total.counts.iter().filter(|count| count.character == name).collect();
    stored.characters.iter().map(|(name, kills)| (*kills, rows_of(name))).collect()
}

/// Whether the table has a lower count by the time of an earlier reading, and no longer that reading's.
pub(super) fn contradicts(total: &Total, stored: &Reading) -> bool {
    rows_by_character(total, stored).iter().any(|(kills, rows)| {
        let by_then = || rows.iter().filter(|count| count.is_by(stored.at)).map(|count| count.kills);
        by_then().any(|own| own < *kills) && by_then().all(|own| own != *kills)
    })
}

/// Whether it has a lower count in a character's last row, or on the very day of an earlier reading.
pub(super) fn lowers_its_row(total: &Total, stored: &Reading) -> bool {
    let is_of_that_day = |count: &&&Count| count.until.is_some_and(|until| (0..DAY).contains(&until.since(stored.at)));
    rows_by_character(total, stored).iter().any(|(kills, rows)| {
        let then: Option<u64> = rows.iter().filter(is_of_that_day).map(|count| count.kills).max();
        then.or(rows.iter().map(|count| count.kills).max()).is_some_and(|most| most < *kills)
    })
}

pub(super) fn lacks_a_character(total: &Total, stored: &Reading) -> bool {
    !stored.characters.is_empty() && rows_by_character(total, stored).iter().any(|(_, rows)| rows.is_empty())
}

/// Gives a table's reading the earlier finds that the table says nothing of, as when its old rows were deleted.
pub(super) fn keep_earlier_finds(reading: &mut Reading, first_count: Option<u64>, earlier: &Reading) {
    let restated: usize = reading.finds.iter().filter(|find| find.total <= earlier.attempts).count();
    if restated < earlier.finds.len() {
        let is_untold = |find: &&Find| find.total < first_count.unwrap_or(u64::MAX) && find.total <= reading.attempts;
        reading.finds = Find::in_order(earlier.finds.iter().filter(is_untold).chain(&reading.finds).copied().collect());
    }
    reading.streak = reading.attempts.saturating_sub(reading.finds.last().map_or(0, |find| find.total));
}
