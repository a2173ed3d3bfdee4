//! Compares a table of running totals with its earlier copies: who has been renamed, what has moved, and what has gone.

use crate::import::total::Count;
use crate::journal::{ByCharacter, CountRange, DropLog, DropRow, Slip, name_of_count};
use crate::model::RunningTotals;
use crate::time::{DAY, Time};

pub(super) struct Compared {
    pub copy: DropLog,
    /// It has less of something than before, which only the player can say was a mistake.
    pub has_lost: bool,
}

/// `first_day` is that of the whole table, if it has dates.
pub(super) fn compare(
    rows: &[Count],
    first_day: Option<Time>,
    earlier: &RunningTotals,
    is_corrected: bool,
    now: Time,
) -> Compared {
    let as_it_came: DropLog = copy_of(rows);
    let mut copy: DropLog = as_it_came.with_shared_counts(&earlier.shared);
    let by_count = |row: &Count| Count { character: name_of_count(&row.character, &earlier.shared), ..row.clone() };
    let rows: &[Count] = &rows.iter().map(by_count).collect::<Vec<Count>>();
    copy.renamed = renames(rows, &copy, earlier);
    let mut earlier: RunningTotals = earlier.clone();
    for [old, new] in &copy.renamed {
        earlier.rename(old, new);
    }
    let highest: ByCharacter<(Time, CountRange)> = earlier.highest();
    let has_lowered: bool = highest.iter().any(|(character, (_, range))| lowers(&rows_of(rows, character), range));
    let missing: Vec<&String> = missing_characters(first_day, &copy, &earlier);
    let (moved, lost): (Vec<&DropRow>, Vec<&DropRow>) = lacking_drops(rows, &copy, &earlier, is_corrected);
    let has_lost: bool = has_lowered || !missing.is_empty() || !lost.is_empty();
    copy.gone = moved.iter().map(|row| row.key()).collect();
    if is_corrected {
        copy.gone.extend(lost.iter().map(|row| row.key()));
        copy.slips = slips(rows, &copy, &earlier, now);
        for (at, _) in &earlier.copies {
            let none = |character: &&String| Slip { at: *at, character: (*character).clone(), kills: 0, until: *at };
            copy.slips.extend(missing.iter().map(none));
        }
    }
    Compared { copy: DropLog { counts: as_it_came.counts, drops: as_it_came.drops, ..copy }, has_lost }
}

/// Those of the previous copy, unless their rows were the oldest and nobody has come in their place.
fn missing_characters<'a>(first_day: Option<Time>, copy: &DropLog, earlier: &'a RunningTotals) -> Vec<&'a String> {
    let highest: ByCharacter<(Time, CountRange)> = earlier.highest();
    let has_a_new_one: bool = copy.counts.keys().any(|character| !highest.contains_key(character));
    let mut missing: Vec<&String> = Vec::new();
    for (character, range) in earlier.copies.last().into_iter().flat_map(|(_, counts)| counts) {
        let may_be_trimmed: bool = !has_a_new_one && (range.until.is_none() || range.until < first_day);
        if !copy.counts.contains_key(character) && !may_be_trimmed {
            missing.push(character);
        }
    }
    missing
}

/// Of the previous copy's drops that this one lacks and has not trimmed: those that it has on another count, and the rest.
fn lacking_drops<'a>(
    rows: &[Count],
    copy: &DropLog,
    earlier: &'a RunningTotals,
    is_corrected: bool,
) -> (Vec<&'a DropRow>, Vec<&'a DropRow>) {
    let highest: ByCharacter<(Time, CountRange)> = earlier.highest();
    let mut new: Vec<&DropRow> = copy.drops.iter().collect();
    new.retain(|row| !earlier.drops.iter().any(|known| known.is_same(row)));
    let (mut moved, mut lost): (Vec<&DropRow>, Vec<&DropRow>) = Default::default();
    for old in earlier.listed.iter().filter(|old| !copy.drops.iter().any(|row| row.is_same(old))) {
        let (Some(range), Some((_, known))) = (copy.counts.get(&old.character), highest.get(&old.character)) else {
            continue;
        };
        let is_older: bool = range.last < known.last && !is_corrected;
        let is_its_place = |row: &&DropRow| {
            let is_restated: bool = old.kills() >= range.first || row.kills() < known.last;
            let is_of_its_time: bool =
                if row.until.is_some() { row.until == old.until } else { row.kills() <= known.last };
            row.character == old.character && is_of_its_time && is_restated
        };
        let first_day: Option<Time> = rows_of(rows, &old.character).iter().filter_map(|row| row.until).min();
        let is_trimmed: bool = old.until.zip(first_day).map_or(old.kills() <= range.first, |(own, first)| own < first);
        if let Some(place) = new.iter().position(is_its_place).filter(|_| !is_older) {
            new.remove(place);
            moved.push(old);
        } else if !is_trimmed || old.kills() > range.first {
            lost.push(old);
        }
    }
    (moved, lost)
}

/// Of its dry rows, a hunt needs only each character's first and last, and those before its drops.
fn copy_of(rows: &[Count]) -> DropLog {
    let mut copy = DropLog::default();
    for Count { character, kills, until, is_drop } in rows {
        let own = CountRange { first: *kills, last: *kills, until: *until };
        let range: &mut CountRange = copy.counts.entry(character.clone()).or_insert(own);
        let first: u64 = range.first.min(*kills);
        let previous: Option<Time> = range.until.filter(|_| range.last < *kills);
        *range = CountRange { first, ..if *kills > range.last { own } else { *range } };
        if *is_drop {
            let counts = copy.counts.iter().map(|(character, range)| (character.clone(), range.last)).collect();
            copy.drops.push(DropRow { character: character.clone(), until: *until, previous, counts });
        }
    }
    copy
}

fn rows_of<'a>(rows: &'a [Count], character: &str) -> Vec<&'a Count> {
    rows.iter().filter(|row| row.character == character).collect()
}

/// A new name is a character that has gone if it has that one's last row. A table that gains or loses its column of
/// characters goes on with the same count.
fn renames(rows: &[Count], copy: &DropLog, earlier: &RunningTotals) -> Vec<[String; 2]> {
    let highest: ByCharacter<(Time, CountRange)> = earlier.highest();
    let mut new: Vec<&String> = copy.counts.keys().filter(|character| !highest.contains_key(*character)).collect();
    let has_lost_the_column: bool = copy.counts.len() == 1 && new.iter().any(|character| character.is_empty());
    let mut renamed: Vec<[String; 2]> = Vec::new();
    for (old, (at, range)) in highest.iter().filter(|(old, _)| !copy.counts.contains_key(*old)) {
        let has_its_row =
            |name: &&String| rows_of(rows, name).iter().any(|row| row.kills == range.last && row.is_by(*at));
        let goes_on = |name: &&String| old.is_empty() && copy.counts[*name].last >= range.last;
        if has_lost_the_column {
            renamed.push([old.clone(), String::new()]);
        } else if let Some(place) = new.iter().position(has_its_row).or_else(|| new.iter().position(goes_on)) {
            renamed.push([old.clone(), new.remove(place).clone()]);
        }
    }
    renamed
}

/// Whether a character's rows have a lower count on the very day of an earlier one, or else in the end.
fn lowers(rows: &[&Count], earlier: &CountRange) -> bool {
    let is_of_that_day =
        |row: &&&Count| row.until.zip(earlier.until).is_some_and(|(own, then)| own.since(then).abs() < DAY / 2);
    let then: Option<u64> = rows.iter().filter(is_of_that_day).map(|row| row.kills).max();
    then.or(rows.iter().map(|row| row.kills).max()).is_some_and(|most| most < earlier.last)
}

/// Restates each earlier copy that may have had a slip. The rows of its day can be from after it was imported, so
/// with dates it is restated as of the end of that day.
fn slips(rows: &[Count], copy: &DropLog, earlier: &RunningTotals, now: Time) -> Vec<Slip> {
    let mut slips: Vec<Slip> = Vec::new();
    for (at, counts) in &earlier.copies {
        let by_then = || rows.iter().filter(|row| row.is_by(*at));
        let until: Time = by_then().filter_map(|row| row.until).max().map_or(*at, |until| until.min(now).max(*at));
        let is_wrong = |character: &str| {
            counts.get(character).is_some_and(|range| is_a_slip(&rows_of(rows, character), range, *at))
        };
        if until == *at && !counts.keys().any(|character| is_wrong(character)) {
            continue;
        }
        for (character, range) in copy.counts.iter().filter(|(character, _)| until > *at || is_wrong(character)) {
            let limit: u64 =
                if range.until.is_some() { u64::MAX } else { counts.get(character).map_or(0, |old| old.last) };
            let own = by_then().filter(|row| row.character == *character && row.kills < limit).map(|row| row.kills);
            let trimmed = || is_wrong(character).then(|| earlier.highest_below(character, range.first));
            slips.extend(own.max().or_else(trimmed).map(|kills| Slip {
                at: *at,
                character: character.clone(),
                kills,
                until,
            }));
        }
    }
    slips
}

/// Whether a character's rows no longer have an earlier count, although they have a lower one for its time.
fn is_a_slip(rows: &[&Count], earlier: &CountRange, imported: Time) -> bool {
    let by_then = || rows.iter().filter(|row| row.is_by(earlier.until.unwrap_or(imported))).map(|row| row.kills);
    by_then().any(|kills| kills < earlier.last) && by_then().all(|kills| kills != earlier.last)
        || !rows.is_empty() && rows.iter().all(|row| row.kills < earlier.last)
}
