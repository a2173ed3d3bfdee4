//! A SavedInstances save: the account's characters, and the bosses that are dead in their lockouts.

use super::lua::{Table, Value};
use crate::catalogue::{self, Class};
use crate::import::error::{ImportError, Remarks, excerpt};
use crate::import::record::{Boss, DeadBoss, Format};
use crate::journal::{Difficulty, Faction, LEVELS, Region};
use crate::model::NewCharacter;
use crate::time::{DAY, HOUR, Time};

pub(super) const FORMAT: Format = Format { key: "saved_instances", label: "save of SavedInstances" };

/// The layout from 2018 on.
const VERSION: f64 = 12.0;
/// The one difficulty on which a dungeon is locked for a week.
pub(super) const MYTHIC_DUNGEON: i64 = 23;
/// 2100, as Unix time.
const LAST_SECOND: f64 = 4_102_444_800.0;
/// In one save.
const MAX_DEAD_BOSSES: usize = 100_000;

/// By their ids in the game's journal.
const WORLD_BOSSES: [(i64, &str); 8] = [
    (691, "Sha of Anger"),
    (725, "Galleon"),
    (814, "Nalak"),
    (826, "Oondasta"),
    (1262, "Rukhmar"),
    (2210, "Dunegorger Kraulok"),
    (2212, "The Lion's Roar"),
    (2213, "Doom's Howl"),
];
/// By their ids in the dungeon finder.
pub(super) const HOLIDAY_BOSSES: [(i64, &str); 4] = [
    (285, "Loot-Filled Pumpkin (Headless Horseman)"),
    (286, "Satchel of Chilled Goods (Ahune)"),
    (287, "Keg-Shaped Treasure Chest (Coren Direbrew)"),
    (288, "Heart-Shaped Box (Apothecary Hummel)"),
];

/// The one played last comes first.
pub(super) fn characters(save: &Table) -> Vec<NewCharacter> {
    let mut all: Vec<NewCharacter> = toons(save).map(|(key, toon)| character(key, toon)).collect();
    all.sort_by_key(|character| std::cmp::Reverse(character.last_played));
    all
}

pub(super) fn dead_bosses(save: &Table, remarks: &mut Remarks) -> Result<Vec<DeadBoss>, ImportError> {
    if let Some(version) = save.get("DBVersion").and_then(Value::number).filter(|version| *version != VERSION) {
        return Err(ImportError::whole(format!(
            "it is a save of SavedInstances with layout {version}, and lootluck knows only layout {VERSION}"
        )));
    }
    let written: Option<Time> = toons(save).filter_map(|(_, toon)| time(toon, "LastSeen")).max();
    let mut dead: Vec<DeadBoss> = Vec::new();
    for (name, instance) in save.table("Instances").into_iter().flat_map(Table::tables) {
        // Entries of the raid finder have another layout.
        for (key, locks) in instance.tables().filter(|_| !name.starts_with("LFR: ")) {
            let Some(written) = written else {
                return Err(ImportError::whole("no character has a \"LastSeen\", so its lockouts have no date"));
            };
            let toon: Option<&Table> = save.table("Toons").and_then(|toons| toons.table(key));
            let owner: NewCharacter = character(key, toon.unwrap_or(&Table::default()));
            for (difficulty, lock) in locks.numbered().filter_map(|(id, lock)| Some((id, lock.table()?))) {
                match read_lock(instance, (difficulty, lock), &owner, written) {
                    Ok(bosses) => dead.extend(bosses),
                    Err(reason) => remarks.skip(excerpt(&format!("{name} of {key}")), reason),
                }
            }
            if dead.len() > MAX_DEAD_BOSSES {
                return Err(ImportError::too_many("dead bosses", MAX_DEAD_BOSSES));
            }
        }
    }
    Ok(dead)
}

fn toons(save: &Table) -> impl Iterator<Item = (&str, &Table)> {
    save.table("Toons").into_iter().flat_map(Table::tables)
}

/// The key is `Name - Realm`, and a realm can hold a hyphen.
fn character(key: &str, toon: &Table) -> NewCharacter {
    let (name, realm) = key.split_once(" - ").map_or((key, None), |(name, realm)| (name, Some(realm.to_owned())));
    NewCharacter {
        name: name.to_owned(),
        realm,
        class: toon.text("Class").and_then(Class::named).map(|class| class.name.to_owned()),
        region: time(toon, "WeeklyResetTime").and_then(region_with_reset),
        faction: toon.text("Faction").and_then(Faction::named),
        level: whole(toon, "Level").and_then(|level| u8::try_from(level).ok()).filter(|level| LEVELS.contains(level)),
        last_played: time(toon, "LastSeen"),
    }
}

/// The save names no region. The Asian ones share a reset, so the first stands for them all.
fn region_with_reset(reset: Time) -> Option<Region> {
    let reset: Time = on_the_hour(reset);
    Region::ALL.into_iter().find(|region| reset.since(region.usual_reset().first()) % (7 * DAY) == 0)
}

fn read_lock(
    instance: &Table,
    (difficulty, lock): (i64, &Table),
    owner: &NewCharacter,
    written: Time,
) -> Result<Vec<DeadBoss>, String> {
    // An expired lock keeps its bits, and the addon sets its end to 0.
    let expires: Time = lock.field("Expires", unix_time)?.map_or(Time::FIRST, on_the_hour);
    if expires <= written {
        return Ok(Vec::new());
    }
    let is_weekly: bool =
        is_set(instance, "Raid") || instance.get("WorldBoss").is_some() || difficulty == MYTHIC_DUNGEON;
    let days: u16 = if is_weekly { 7 } else { 1 };
    let began: Time = expires.plus(-i64::from(days) * DAY);
    let seen: Time = owner.last_played.filter(|seen| *seen >= began).unwrap_or(written);
    // A lock that outlasts the next reset has been extended, whatever its flag says.
    let is_extended: bool = is_set(lock, "Extended") || began > written.plus(HOUR);
    let dead = |boss: Boss, difficulty: Option<Difficulty>| DeadBoss {
        alive: None,
        boss,
        character: owner.clone(),
        difficulty,
        seen,
        expires,
        days,
        is_extended,
    };
    if instance.get("WorldBoss").is_some() {
        let is_killed: bool = lock.list().next() == Some(&Value::Bool(true));
        let boss: Option<Boss> = source(&WORLD_BOSSES, whole(instance, "WorldBoss")).filter(|_| is_killed);
        return Ok(Vec::from_iter(boss.map(|boss| dead(boss, None))));
    }
    if let Some(boss) = source(&HOLIDAY_BOSSES, whole(instance, "LFDID")) {
        return Ok(vec![dead(boss, None)]);
    }
    // The dungeon finder's daily rewards have no link.
    let Some(link) = lock.text("Link") else { return Ok(Vec::new()) };
    let (map, difficulty, bits) = parse_link(link).ok_or("its link does not say which bosses are dead")?;
    Ok(catalogue::dead_encounters(map, bits).map(|id| dead(Boss::Encounter(id), Difficulty::new(difficulty))).collect())
}

/// The map, the difficulty and the bits of `|Hinstancelock:GUID:631:6:4095|h[Icecrown Citadel]|h`.
fn parse_link(link: &str) -> Option<(u32, u16, u64)> {
    let (_, fields) = link.split_once("instancelock:")?;
    let mut fields = fields.split('|').next()?.split(':').skip(1);
    Some((fields.next()?.parse().ok()?, fields.next()?.parse().ok()?, fields.next()?.parse().ok()?))
}

pub(super) fn source(known: &[(i64, &'static str)], id: Option<i64>) -> Option<Boss> {
    known.iter().find(|(own, _)| Some(*own) == id).map(|(_, key)| Boss::Source(key))
}

pub(super) fn is_set(table: &Table, field: &str) -> bool {
    table.get(field) == Some(&Value::Bool(true))
}

fn whole(table: &Table, field: &str) -> Option<i64> {
    table.get(field)?.number().map(|number| number as i64)
}

fn time(table: &Table, field: &str) -> Option<Time> {
    table.field(field, unix_time).ok().flatten()
}

pub(super) fn unix_time(seconds: f64) -> Option<Time> {
    (0.0..LAST_SECOND).contains(&seconds).then(|| Time::FIRST.plus(seconds as i64 * 1000))
}

/// The game resets on the hour. The addon works that time out from the PC's clock, and so misses it by a little.
pub(super) fn on_the_hour(time: Time) -> Time {
    Time::FIRST.plus((time.millis() + HOUR / 2) / HOUR * HOUR)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_boss_without_an_encounter_is_a_source_of_the_catalogue() {
        for (_, key) in WORLD_BOSSES.iter().chain(&HOLIDAY_BOSSES) {
            assert!(catalogue::entries().iter().any(|entry| entry.source_key == *key), "{key}");
        }
    }
}
