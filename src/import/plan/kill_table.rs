//! Equal rows are separate kills: those beyond the number already there are new.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::Plan;
use super::log::row_of_kills;
use crate::import::sheet::KillRow;
use crate::import::{ImportError, text};
use crate::ledger::{Event, Kill, Ledger, Target, Time, name_key};

pub(super) fn plan(plan: &mut Plan, ledger: &Ledger, rows: &[KillRow]) -> Result<(), ImportError> {
    let places: HashMap<String, usize> =
        ledger.targets().iter().map(|target| name_key(target.name())).zip(0..).collect();
    let mut by_target: Vec<Vec<&KillRow>> = vec![Vec::new(); places.len()];
    for row in rows {
        match places.get(&name_key(&row.target)) {
            Some(place) => by_target[*place].push(row),
            None => plan.remarks.skip(format_args!("row {}", row.row), NoSuchTarget(ledger, &row.target)),
        }
    }
    if let Some(first) = rows.first().filter(|_| by_target.iter().all(Vec::is_empty)) {
        let cause = NoSuchTarget(ledger, &first.target);
        return Err(ImportError::whole(format!("none of its targets has been added; row {}: {cause}", first.row)));
    }

    let mut strangers = BTreeSet::new();
    for (target, rows) in ledger.targets().iter().zip(by_target).filter(|(_, rows)| !rows.is_empty()) {
        let (new, already) = beyond_the_record(target, rows);
        let mut kills = Vec::new();
        for row in new {
            let is_named = |name: &str| row.character.as_deref().is_some_and(|typed| name_key(typed) == name_key(name));
            let character = ledger.characters().map(|known| &known.spec).find(|known| is_named(&known.name));
            strangers.extend(row.character.as_deref().filter(|_| character.is_none()));
            let kill = Kill { character: character.map(|known| known.id), ..Kill::new(target.id(), row.at, row.count) };
            match Event::Kill(kill).check() {
                Ok(()) => kills.push(kill),
                Err(refusal) => plan.remarks.skip(format_args!("row {}", row.row), refusal),
            }
        }
        if already > 0 || !kills.is_empty() {
            plan.rows.push(row_of_kills(target, kills, already));
        }
    }
    if !strangers.is_empty() {
        let names = text::excerpt(&Vec::from_iter(strangers).join(", "));
        plan.remarks.notes.push(format!("Kills by characters that you have not added get no character: {names}."));
    }
    Ok(())
}

/// Looks for a suggestion only if it is shown.
struct NoSuchTarget<'a>(&'a Ledger, &'a str);

impl std::fmt::Display for NoSuchTarget<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.target_named(self.1).err().map_or(Ok(()), |refusal| refusal.fmt(formatter))
    }
}

/// The rows that no kill on record accounts for, and the kills in the others.
fn beyond_the_record<'a>(target: &Target, mut rows: Vec<&'a KillRow>) -> (Vec<&'a KillRow>, u64) {
    let slot = |at: Time, count: u32, precision: i64| (at.millis() / precision, count);
    let precisions: BTreeSet<i64> = rows.iter().map(|row| row.precision_millis).collect();
    let mut matched = HashSet::new();
    let mut already = 0;
    for precision in precisions {
        let mut on_record: HashMap<_, Vec<_>> = HashMap::new();
        for (event, kill) in target.dated_kills().filter(|(event, _)| !matched.contains(event)) {
            on_record.entry(slot(kill.at, kill.count, precision)).or_default().push(event);
        }
        rows.retain(|row| {
            let twins =
                on_record.get_mut(&slot(row.at, row.count, precision)).filter(|_| row.precision_millis == precision);
            let Some(twin) = twins.and_then(Vec::pop) else { return true };
            matched.insert(twin);
            already += u64::from(row.count);
            false
        });
    }
    (rows, already)
}
