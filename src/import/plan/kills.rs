//! A file's dated kills become records. Whether any is a kill that is known already is for the replay to say.

use std::collections::{BTreeSet, HashMap};

use rustc_hash::{FxHashMap, FxHashSet};

use super::players::Players;
use super::preview::{Choices, Plan, Row};
use super::targets::{TargetKills, by_target};
use crate::catalogue::difficulty::no_attempt;
use crate::import::error::{ImportError, excerpt};
use crate::import::record::{DatedKill, Identity, Import, Victim, origin_of};
use crate::journal::{Difficulty, DropEvent, Event, EventRef, Id, Kill, Spent, Subject, Witness, loose_key, name_key};
use crate::model::{Item, PRESS_REACH_MILLIS, State, Target};
use crate::time::{DAY, HOUR, MINUTE, Time, local};

pub(super) const STAYS_DELETED: &str = "you deleted this kill, so it stays deleted";

const EVENING_MILLIS: i64 = 21 * HOUR;

pub(super) fn plan(
    plan: &mut Plan,
    state: &State,
    import: &Import,
    choices: &Choices,
    now: Time,
) -> Result<(), ImportError> {
    let mut players = Players::new(state, import);
    for TargetKills { target, kills } in by_target(state, import, &mut plan.remarks)? {
        if choices.left_out.contains(&name_key(target.name())) {
            continue;
        }
        let mut numbers = HashMap::new();
        let mut records: Vec<(&DatedKill, Kill)> = Vec::new();
        let mut former: FxHashMap<Id, Time> = target.times_of(kills.iter().filter_map(|dated| dated.former_origin));
        for dated in kills {
            let (character, region) = players.of(dated);
            let mut kill = record_of(target, dated, character, &mut numbers);
            kill.origin = stored_origin(dated, &mut former).or(kill.origin);
            kill.witness = import.witness.unwrap_or(kill.witness);
            if kill.whole_day {
                let evening = Kill { at: kill.at.plus(EVENING_MILLIS).min(now), ..kill };
                move_to_reset(&mut kill, state.spent_by(target, &evening, region));
            }
            kill.spent = state.spent_by(target, &kill, region);
            records.push((dated, kill));
        }
        add_records(plan, state, target, &records, &import.more_loot, now);
    }
    if !players.unknown_names.is_empty() {
        let names = excerpt(&Vec::from_iter(players.unknown_names).join(", "));
        plan.remarks.notes.push(format!("Kills by characters that you have not added get no character: {names}."));
    }
    plan.players = players.in_the_log;
    Ok(())
}

/// A row with only a date takes the lockout of its evening.
fn move_to_reset(row: &mut Kill, of_the_evening: Option<Spent>) {
    if let Some(Spent { since, .. }) = of_the_evening.filter(|spent| spent.since > row.at) {
        (row.minutes_after_midnight, row.at) = ((since.since(row.at) / MINUTE) as u16, since);
    }
}

/// Its former origin, if that was stored for this very death. The log may have been read in another time zone.
fn stored_origin(dated: &DatedKill, former: &mut FxHashMap<Id, Time>) -> Option<Id> {
    let origin: Id = dated.former_origin?;
    let is_its_time: bool = former.get(&origin)?.since(dated.at) % (15 * MINUTE) == 0;
    is_its_time.then(|| former.remove(&origin)).map(|_| origin)
}

/// A row's origin is the same on every PC, so that it counts once when two histories are merged. `numbers` counts
/// equal rows. Rows under two names of one boss are one kill.
fn record_of<'a>(
    target: &Target,
    dated: &'a DatedKill,
    character: Option<Id>,
    numbers: &mut HashMap<(&'a Victim, i64, u32, String), u64>,
) -> Kill {
    let (witness, origin) = match (dated.identity, &dated.victim) {
        (Identity::Origin(origin), Victim::Encounter(_)) => (Witness::Encounter, origin),
        (Identity::Origin(origin), _) => (Witness::Creature, origin),
        (precision, victim) => {
            let (second, name) = (dated.at.millis() / 1000, name_key(dated.character.as_deref().unwrap_or_default()));
            let number = numbers.entry((victim, second, dated.count, name.clone())).or_default();
            *number += 1;
            let origin =
                origin_of(&[&second.to_be_bytes(), &dated.count.to_be_bytes(), &number.to_be_bytes(), name.as_bytes()]);
            (if precision == Identity::Minute { Witness::MinuteRow } else { Witness::Row }, origin)
        }
    };
    Kill {
        witness,
        character,
        difficulty: dated.difficulty,
        origin: Some(origin),
        whole_day: dated.identity == Identity::Day,
        ..Kill::new(target.id(), dated.at, dated.count)
    }
}

fn add_records(
    plan: &mut Plan,
    state: &State,
    target: &Target,
    records: &[(&DatedKill, Kill)],
    more_loot: &[Id],
    now: Time,
) {
    let mut row = Row { target: target.name().to_owned(), id: Some(target.id()), ..Row::default() };
    let (mut seen, mut added): (FxHashSet<Id>, Vec<Kill>) = Default::default();
    let (mut deleted, mut by_nobody): (FxHashSet<Id>, FxHashMap<Id, (EventRef, Kill)>) = Default::default();
    let is_by_somebody = |kill: &Kill| kill.character.is_some_and(|id| state.character(id).is_some());
    if records.iter().filter_map(|(_, kill)| kill.origin).any(|origin| target.has_origin(origin)) {
        deleted = target.deleted_origins();
        by_nobody = target
            .dated_kills()
            .filter(|(_, kill)| !is_by_somebody(kill))
            .filter_map(|(event, kill)| Some((kill.origin?, (event, kill))))
            .collect();
    }
    let mut unhunted: Vec<String> = Vec::new();
    let fellows: Vec<&Target> = idle_fellows(state, target);
    for (dated, kill) in records {
        let Some(origin) = kill.origin.filter(|origin| seen.insert(*origin)) else { continue };
        if let Err(refusal) = Event::Kill(*kill).check() {
            plan.remarks.skip(dated.place(), refusal);
            continue;
        } else if deleted.contains(&origin) {
            plan.remarks.skip(dated.place(), STAYS_DELETED);
            continue;
        }
        row.offered += u64::from(kill.count);
        if kill.witness >= Witness::Row && !dated.drops.is_empty() && loot(target, dated, kill.at).is_empty() {
            unhunted.push(dated.line.to_string());
        }
        if kill.witness.is_a_log() && !target.has_origin(origin) && fellows.iter().any(|other| other.has_origin(origin))
        {
            continue;
        }
        if !target.has_origin(origin) || more_loot.contains(&origin) && !loot(target, dated, kill.at).is_empty() {
            plan.events.push(Event::Kill(*kill));
            plan.events.extend(loot(target, dated, kill.at));
            added.push(*kill);
        } else if let Some((event, stored)) = by_nobody.get(&origin).filter(|_| is_by_somebody(kill)) {
            // A log's record holds the id that its character would get, and one added with no realm has another.
            let named = Kill { character: kill.character, spent: kill.spent, ..*stored };
            plan.events.extend(Event::set(Subject::Record(*event), stored, &named));
            (row.has_changes, row.detail) = (true, "its kills get their character".to_owned());
        }
    }
    if !unhunted.is_empty() {
        let (name, rows) = (target.name(), excerpt(&unhunted.join(", ")));
        plan.remarks.notes.push(format!("A drop that names no hunt of {name} is left out, in these rows: {rows}."));
    }
    plan.events.extend(known_rows_beside(&added, records, target).into_iter().map(Event::Kill));
    let difficulties: BTreeSet<Difficulty> = added.iter().filter_map(|kill| kill.difficulty).collect();
    plan.no_attempts.extend(difficulties.into_iter().flat_map(|difficulty| no_attempt(target, difficulty)));
    if let Some((first, last)) = added.iter().map(|kill| kill.at).min().zip(added.iter().map(|kill| kill.at).max()) {
        let days = [first, last].map(local::date);
        (row.has_changes, row.detail) = (true, if days[0] == days[1] { days[0].clone() } else { days.join(" to ") });
        row.warning =
            (last > now.plus(DAY)).then(|| "some of these kills lie in the future: check their dates".to_owned());
    }
    if row.offered > 0 {
        plan.rows.push(row);
    }
}

/// The other targets of its hunts that count no creature. One that stood for several sources has their earlier kills.
fn idle_fellows<'a>(state: &'a State, target: &Target) -> Vec<&'a Target> {
    let ids: BTreeSet<Id> = target.items.iter().flat_map(|item| item.targets()).collect();
    let others = ids.into_iter().filter(|id| *id != target.id()).filter_map(|id| state.target(id).ok());
    others.filter(|other| other.spec.npcs.is_empty() && other.spec.encounters.is_empty()).collect()
}

/// A table's known rows are stored again where a new row could be taken for one of them. That tells the replay that
/// the table has both.
fn known_rows_beside(added: &[Kill], records: &[(&DatedKill, Kill)], target: &Target) -> Vec<Kill> {
    let mut times: Vec<Time> = added.iter().map(|kill| kill.at).collect();
    times.sort_unstable();
    let lockouts: BTreeSet<Time> = added.iter().filter_map(|kill| Some(kill.spent?.since)).collect();
    let mut rows: Vec<Kill> = Vec::new();
    for (_, kill) in records.iter().filter(|(_, kill)| kill.witness >= Witness::Row) {
        let next: usize = times.partition_point(|time| *time < kill.at.plus(-PRESS_REACH_MILLIS));
        let is_near: bool = times.get(next).is_some_and(|time| *time <= kill.at.plus(PRESS_REACH_MILLIS));
        let shares_a_lockout: bool = kill.spent.is_some_and(|spent| lockouts.contains(&spent.since));
        if (is_near || shares_a_lockout) && kill.origin.is_some_and(|origin| target.has_origin(origin)) {
            rows.push(*kill);
        }
    }
    rows
}

fn loot(target: &Target, kill: &DatedKill, at: Time) -> Vec<Event> {
    let names: Vec<String> = kill.drops.iter().map(|name| loose_key(name)).collect();
    let is_the_only_item: bool = target.items.len() == 1 && kill.drops.iter().any(String::is_empty);
    let is_named = |item: &Item| !names.is_empty() && names.contains(&loose_key(item.name()));
    let dropped = target.items.iter().filter(|item| is_the_only_item || is_named(item));
    dropped.map(|item| Event::Drop(Box::new(DropEvent::new(target.id(), item.id(), Some(at))))).collect()
}
