//! The bosses that a save has dead become kills, or locks where the lockout was extended.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::preview::{Choices, Plan, Row};
use super::question::Question;
use crate::catalogue::difficulty::no_attempt;
use crate::import::input::Overlap;
use crate::import::record::{Boss, DeadBoss, Import, ONE_LOGOUT_MILLIS, origin_of};
use crate::journal::{Difficulty, Event, Id, Kill, Lock, Spent, Witness, name_key};
use crate::model::{NewCharacter, State, Target};
use crate::text::format;
use crate::time::{DAY, HOUR, Time};

/// A schedule this close to the game's own reset means that reset, as after a change of the clocks.
const SAME_RESET_MILLIS: i64 = 2 * HOUR;
pub(super) const IN_AN_OLDER_SAVE: &str = "may be among the attempts of an older save";

pub(super) fn plan(plan: &mut Plan, state: &State, import: &Import, choices: &Choices) {
    if import.dead_bosses.is_empty() {
        return;
    }
    let ids: HashMap<Id, Id> = character_ids(state, import);
    for target in state.targets().iter().filter(|target| !choices.left_out.contains(&name_key(target.name()))) {
        let mut records: Vec<Event> = Vec::new();
        for dead in import.dead_bosses.iter().filter(|dead| is_of(dead.boss, target)) {
            records.extend(record_of(state, target, dead, ids[&dead.character.future_id()]));
        }
        let maybe_counted: u64 = weigh_against_an_older_save(plan, target, &mut records, import.overlap);
        add_records(plan, target, records, maybe_counted);
    }
}

fn is_of(boss: Boss, target: &Target) -> bool {
    match boss {
        Boss::Encounter(id) => target.spec.encounters.contains(&id),
        Boss::Source(key) => target.spec.boss.as_deref() == Some(key),
    }
}

/// The id that each character has, by the one that it would get. One that is added later finds its kills waiting.
fn character_ids(state: &State, import: &Import) -> HashMap<Id, Id> {
    let (mut ids, mut taken): (HashMap<Id, Id>, HashSet<Id>) = Default::default();
    let owners = import.dead_bosses.iter().map(|dead| &dead.character);
    for character @ NewCharacter { name, realm, .. } in import.characters.iter().chain(owners) {
        let future: Id = character.future_id();
        // `Main` with no realm fits the Mains of two realms, and is only one of them.
        ids.entry(future).or_insert_with(|| match state.characters_fitting(name, realm.as_deref())[..] {
            [only] if taken.insert(only.id()) => only.id(),
            _ => future,
        });
    }
    ids
}

/// `None` for a target with no lockout: nothing could tell which of its other kills this one is.
fn record_of(state: &State, target: &Target, dead: &DeadBoss, character: Id) -> Option<Event> {
    let length: i64 = i64::from(dead.days) * DAY;
    let began: Time = dead.expires.plus(-length);
    let mut kill = Kill {
        witness: Witness::Lockout,
        character: Some(character),
        difficulty: dead.difficulty,
        ..Kill::new(target.id(), began.plus(length / 2), 1)
    };
    let spent: Spent = state.spent_by(target, &kill, dead.character.region)?;
    let own_difficulty: u16 = dead.difficulty.filter(|_| spent.by_difficulty).map_or(0, Difficulty::get);
    let origin: Option<Id> = Some(origin_of(&[
        if dead.is_extended { b"lock" } else { b"dead" },
        dead.character.future_id().to_string().as_bytes(),
        &dead.expires.millis().to_be_bytes(),
        &own_difficulty.to_be_bytes(),
    ]));
    if dead.is_extended {
        let Kill { target, character, difficulty, .. } = kill;
        let lock = Lock { target, at: dead.seen, until: dead.expires, character, difficulty, origin };
        return Some(Event::Lock(Box::new(lock)));
    }
    // Where the target's schedule is not the game's, the game's says how far back the kill can lie.
    let since: Time = if spent.since.since(began).abs() <= SAME_RESET_MILLIS { spent.since } else { began };
    (kill.at, kill.origin) = (dead.seen.clamp(since, since.plus(length - 1)), origin);
    let open_seconds: u32 = dead.alive.map_or(0, |alive| seconds_from(since, alive.min(kill.at)));
    Some(Event::Kill(Kill { spent: Some(Spent { since, open_seconds, ..spent }), ..kill }))
}

fn seconds_from(reset: Time, time: Time) -> u32 {
    u32::try_from(time.since(reset) / 1000).unwrap_or(0)
}

/// A counter's only reading may be from before a kill or after it, if the character has played since. Says for how
/// many kills the player has not told which.
fn weigh_against_an_older_save(
    plan: &mut Plan,
    target: &Target,
    records: &mut [Event],
    answer: Option<Overlap>,
) -> u64 {
    let Some(read) = target.readings().next().map(|first| first.at) else { return 0 };
    if target.readings().any(|reading| reading.at != read) {
        return 0;
    }
    let mut kills: u64 = 0;
    for record in records {
        if let Event::Kill(Kill { at, origin: Some(origin), spent: Some(spent), .. }) = record
            && (spent.since..at.plus(-ONE_LOGOUT_MILLIS)).contains(&read)
            && spent.open_seconds == 0
            && !target.has_origin(*origin)
        {
            kills += 1;
            if answer == Some(Overlap::Separate) {
                spent.open_seconds = seconds_from(spent.since, read.plus(ONE_LOGOUT_MILLIS));
            }
        }
    }
    if kills > 0 && answer == Some(Overlap::Separate) {
        let target: String = target.name().to_owned();
        plan.questions.push(Question { target, kills, reason: IN_AN_OLDER_SAVE, counted_once: false });
        return 0;
    }
    kills
}

fn add_records(plan: &mut Plan, target: &Target, records: Vec<Event>, maybe_counted: u64) {
    let mut row = Row { target: target.name().to_owned(), id: Some(target.id()), maybe_counted, ..Row::default() };
    let (mut seen, mut difficulties): (HashSet<Id>, BTreeSet<Difficulty>) = Default::default();
    let mut locks: u64 = 0;
    for record in records {
        let is_new: bool = match &record {
            Event::Kill(kill @ Kill { origin: Some(origin), .. }) if seen.insert(*origin) => {
                row.offered += 1;
                difficulties.extend(kill.difficulty.filter(|_| !target.has_origin(*origin)));
                !target.has_origin(*origin) || is_known_only_later(target, kill)
            }
            Event::Lock(lock)
                if lock.origin.is_some_and(|origin| seen.insert(origin) && !target.has_origin(origin)) =>
            {
                locks += 1;
                true
            }
            _ => false,
        };
        if is_new {
            row.has_changes = true;
            plan.events.push(record);
        }
    }
    plan.no_attempts.extend(difficulties.into_iter().flat_map(|difficulty| no_attempt(target, difficulty)));
    let dead = (row.offered > 0).then(|| format!("dead in {}", format::counted(row.offered, "lockout")));
    let extended = (locks > 0).then(|| format!("{}, with no attempt", format::counted(locks, "extended lockout")));
    row.detail = Vec::from_iter(dead.into_iter().chain(extended)).join("; ");
    if row.offered > 0 || row.has_changes {
        plan.add_or_join(row);
    }
}

/// An older save that is read after a newer one is nearer to the kill.
fn is_known_only_later(target: &Target, kill: &Kill) -> bool {
    target.kills_between(kill.at.plus(1), Time::LAST).any(|(_, known)| known.origin == kill.origin)
}
