//! The addon's save: characters, the collection, and a list of wins, corpses, lockouts and loot.

use std::collections::HashMap;

use chrono::{Datelike, Timelike};

use super::ids::is_looted;
use crate::catalogue::{self, Class, Entry, Kind, SourceKind};
use crate::import::error::ImportError;
use crate::import::record::{
    Boss, DatedKill, DeadBoss, Format, Import, Loot, OwnedItem, Victim, creature_origin, origin_of,
};
use crate::import::wow::lua::{Table, Value};
use crate::import::wow::saved_instances::{HOLIDAY_BOSSES, MYTHIC_DUNGEON, is_set, on_the_hour, source, unix_time};
use crate::journal::{Difficulty, Faction, Id, LEVELS, Region, RegionReset, Witness};
use crate::model::NewCharacter;
use crate::time::{DAY, HOUR, MINUTE, Time};

pub(in crate::import::wow) const FORMAT: Format = Format { key: "lootluck_addon", label: "save of lootluck's addon" };
pub(in crate::import::wow) const GLOBAL: &str = "LootluckDB";

const LAYOUT: f64 = 1.0;
/// The addon keeps 5,000.
const MAX_EVENTS: usize = 10_000;
/// In the order of the game's numbers, from 1.
const REGIONS: [Region; 5] = [Region::Us, Region::Kr, Region::Eu, Region::Tw, Region::Cn];
/// A boss's loot can come a little before the end of its fight, and long after it.
const LOOT_BEFORE_WIN: i64 = 2 * MINUTE;
const LOOT_AFTER_WIN: i64 = 2 * HOUR;
/// The addon's times have no fraction, so a log can have the same win a moment later. The drop must follow both.
const AFTER_ANY_LOG: i64 = 2000;

/// What every event has.
struct Event<'a> {
    number: u64,
    kind: &'a str,
    id: u32,
    at: Time,
    /// The character's GUID. Empty if the game kept it secret.
    who: &'a str,
    difficulty: Option<Difficulty>,
    fields: &'a Table,
}

pub(in crate::import::wow) fn read(save: &Table, import: &mut Import) -> Result<(), ImportError> {
    if save.get("layout").and_then(Value::number) != Some(LAYOUT) {
        return Err(ImportError::whole("it is a save of another version of lootluck's addon: update lootluck"));
    }
    let mut toons: Vec<(&str, &Table)> = save.table("characters").into_iter().flat_map(Table::tables).collect();
    toons.sort_by_key(|(_, toon)| std::cmp::Reverse(time(toon, "seen")));
    let mut characters: HashMap<&str, NewCharacter> = HashMap::new();
    for (guid, toon) in toons {
        let Some(character) = character(toon) else { continue };
        if import.resets.iter().all(|known| Some(known.region) != character.region) {
            import.resets.extend(reset(toon, character.region));
        }
        import.characters.push(character.clone());
        characters.insert(guid, character);
    }
    (import.owned, import.has_encounters, import.witness) = (owned(save), true, Some(Witness::Addon));

    let events: Vec<Event> = events(save, import)?;
    for event in &events {
        let character: Option<&NewCharacter> = characters.get(event.who);
        let outcome: Result<(), String> = match event.kind {
            // The addon has a common mob's corpse only if it held the item, which alone would look like great luck.
            "corpse" if is_a_common_mob(event.id) => Ok(()),
            "win" | "corpse" => {
                import.kills.push(kill(event, character));
                Ok(())
            }
            "loot" => {
                import.loot.extend(loot(event, &events));
                Ok(())
            }
            "boss" | "quest" | "holiday" => dead_bosses(event, character).map(|dead| import.dead_bosses.extend(dead)),
            _ => Err("its kind is not known".to_owned()),
        };
        if let Err(reason) = outcome {
            import.remarks.skip(format!("event {}", event.number), reason);
        }
    }
    Ok(())
}

fn character(toon: &Table) -> Option<NewCharacter> {
    let number = |field: &str| toon.field(field, whole).ok().flatten();
    Some(NewCharacter {
        name: toon.text("name")?.to_owned(),
        realm: toon.text("realm").filter(|realm| !realm.is_empty()).map(str::to_owned),
        class: toon.text("class").and_then(Class::named).map(|class| class.name.to_owned()),
        region: number("region").and_then(|id| REGIONS.get((id as usize).checked_sub(1)?).copied()),
        faction: toon.text("faction").and_then(Faction::named),
        level: number("level").and_then(|level| u8::try_from(level).ok()).filter(|level| LEVELS.contains(level)),
        last_played: time(toon, "seen"),
    })
}

/// The game resets on the hour, so any other time is a wrong answer.
fn reset(toon: &Table, region: Option<Region>) -> Option<RegionReset> {
    let told: Time = time(toon, "weeklyReset").filter(|told| told.since(on_the_hour(*told)).abs() <= MINUTE)?;
    let reset = on_the_hour(told).utc();
    Some(RegionReset {
        region: region?,
        weekday: reset.weekday().num_days_from_monday() as u8,
        minute: reset.hour() as u16 * 60,
    })
}

fn owned(save: &Table) -> Vec<OwnedItem> {
    let mut owned: Vec<OwnedItem> = Vec::new();
    for (list, kind) in [("mounts", Kind::Mount), ("pets", Kind::Pet), ("toys", Kind::Toy)] {
        let marks: HashMap<i64, &Value> = save.table(list).into_iter().flat_map(Table::numbered).collect();
        for item in catalogue::items().map(|sources| &sources[0]).filter(|item| item.kind == kind) {
            if item.owned_id.and_then(|id| marks.get(&id.into())) == Some(&&Value::Bool(true)) {
                owned.push(OwnedItem::Catalogue(item.item_id));
            }
        }
    }
    owned
}

fn events<'a>(save: &'a Table, import: &mut Import) -> Result<Vec<Event<'a>>, ImportError> {
    let mut events: Vec<Event> = Vec::new();
    for (number, value) in (1..).zip(save.table("events").into_iter().flat_map(Table::list)) {
        match event(number, value) {
            Ok(event) => events.push(event),
            Err(reason) => import.remarks.skip(format!("event {number}"), reason),
        }
        if events.len() > MAX_EVENTS {
            return Err(ImportError::too_many("events", MAX_EVENTS));
        }
    }
    Ok(events)
}

fn event(number: u64, value: &Value) -> Result<Event<'_>, String> {
    let fields: &Table = value.table().ok_or("it is no table")?;
    Ok(Event {
        number,
        kind: fields.text("kind").ok_or("it has no kind")?,
        id: fields.field("id", whole)?.ok_or("it has no id")?,
        at: fields.field("at", unix_time)?.ok_or("it has no time")?,
        who: fields.text("who").unwrap_or_default(),
        difficulty: fields.field("difficulty", whole)?.and_then(|id| Difficulty::new(u16::try_from(id).ok()?)),
        fields,
    })
}

impl Event<'_> {
    /// A corpse is the same one whenever it is opened, and is the log's creature with that GUID.
    fn origin(&self) -> Id {
        if let Some(guid) = self.fields.text("source").filter(|_| self.kind == "corpse") {
            return creature_origin(guid.as_bytes(), 0);
        }
        let second: String = self.at.millis().to_string();
        let which: &str = self.fields.text("source").unwrap_or(&second);
        origin_of(&[b"addon", self.kind.as_bytes(), self.who.as_bytes(), &self.id.to_be_bytes(), which.as_bytes()])
    }

    fn victim(&self) -> Victim {
        if self.kind == "win" { Victim::Encounter(self.id) } else { Victim::Creature(self.id) }
    }
}

fn is_a_common_mob(creature: u32) -> bool {
    let source: Option<&Entry> = catalogue::entries().iter().find(|entry| entry.npc_ids.contains(&creature));
    source.is_some_and(|source| matches!(source.source_kind, SourceKind::Mobs | SourceKind::Zone))
}

fn kill(event: &Event, character: Option<&NewCharacter>) -> DatedKill {
    let died: Time = time(event.fields, "died").map_or(event.at, |died| died.min(event.at));
    DatedKill {
        character: character.map(as_in_a_log),
        difficulty: event.difficulty,
        ..DatedKill::logged(event.number, event.victim(), event.origin(), died)
    }
}

/// `Name-Realm-EU`
fn as_in_a_log(character: &NewCharacter) -> String {
    let realm: &str = character.realm.as_deref().unwrap_or_default();
    format!("{}-{realm}-{}", character.name, character.region.map_or("", Region::label))
}

/// `None` for what a group saw, which may have gone to anyone, and for what came out of a container.
fn loot(event: &Event, events: &[Event]) -> Option<Loot> {
    let (sources, source): (&[Entry], Option<&str>) = (catalogue::sources_of(event.id), event.fields.text("source"));
    let is_from_a_container: bool = source.is_some_and(|source| source.starts_with("Item-"));
    if is_set(event.fields, "shared") || is_from_a_container || !sources.iter().any(is_looted) {
        return None;
    }
    let own = || events.iter().filter(|other| other.who == event.who);
    let is_its_win = |win: &&Event| {
        win.kind == "win"
            && (-LOOT_BEFORE_WIN..=LOOT_AFTER_WIN).contains(&event.at.since(win.at))
            && sources.iter().any(|entry| entry.encounter_ids.contains(&win.id))
    };
    // The latest before the loot, or else the first after it.
    let win = own().filter(is_its_win).min_by_key(|win| (win.at > event.at, event.at.since(win.at).abs()));
    let corpse = own().find(|other| other.kind == "corpse" && other.fields.text("source") == source);
    let (kill, at): (Option<&Event>, Time) = match (win, corpse) {
        (Some(win), _) => (Some(win), event.at.max(win.at.plus(AFTER_ANY_LOG))),
        (None, corpse) => (corpse, event.at),
    };
    let told_by: String = kill.unwrap_or(event).origin().to_string();
    let origin: Id = origin_of(&[b"loot", told_by.as_bytes(), &event.id.to_be_bytes()]);
    let from: Option<Victim> = kill.map(Event::victim).or_else(|| rare_flagged_near(event, events));
    Some(Loot { item_id: event.id, at, from, origin })
}

/// Where the corpse is secret, the quest that came on with the loot tells which of the item's rares it was.
fn rare_flagged_near(loot: &Event, events: &[Event]) -> Option<Victim> {
    let is_near =
        |flag: &&Event| flag.kind == "quest" && flag.who == loot.who && flag.at.since(loot.at).abs() <= 2 * MINUTE;
    let mut flags: Vec<&Event> = events.iter().filter(is_near).collect();
    flags.sort_by_key(|flag| flag.at.since(loot.at).abs());
    for flag in flags {
        for rare in catalogue::lockout_quests().get(&flag.id).into_iter().flatten() {
            if let Some(source) = catalogue::sources_of(loot.id).iter().find(|own| own.source_key == rare.source_key) {
                return source.npc_ids.first().map(|id| Victim::Creature(*id));
            }
        }
    }
    None
}

fn dead_bosses(event: &Event, character: Option<&NewCharacter>) -> Result<Vec<DeadBoss>, String> {
    let character: &NewCharacter = character.ok_or("its character has no name")?;
    let expires: Time = on_the_hour(event.fields.field("expires", unix_time)?.ok_or("its lockout has no end")?);
    let mut bosses: Vec<(Boss, bool)> = Vec::new();
    match event.kind {
        "boss" => {
            let is_mythic: bool = event.difficulty.is_some_and(|id| i64::from(id.get()) == MYTHIC_DUNGEON);
            bosses.push((Boss::Encounter(event.id), is_mythic || is_set(event.fields, "raid")));
        }
        "quest" => {
            for entry in catalogue::lockout_quests().get(&event.id).into_iter().flatten() {
                bosses.push((Boss::Source(&entry.source_key), entry.lockout_word() == "weekly"));
            }
        }
        _ => bosses.extend(source(&HOLIDAY_BOSSES, Some(event.id.into())).map(|boss| (boss, false))),
    }
    // A quest that two rares share does not say which was killed.
    let is_no_kill: bool = is_set(event.fields, "carried") || bosses.len() > 1;
    let mut dead: Vec<DeadBoss> = Vec::new();
    for (boss, is_weekly) in bosses {
        let days: u16 = if is_weekly { 7 } else { 1 };
        let outlasts_its_period: bool = expires.since(event.at) > i64::from(days) * DAY + HOUR;
        dead.push(DeadBoss {
            boss,
            character: character.clone(),
            difficulty: event.difficulty,
            seen: event.at,
            alive: None,
            expires,
            days,
            is_extended: is_no_kill || outlasts_its_period,
        });
    }
    Ok(dead)
}

fn whole(number: f64) -> Option<u32> {
    (number.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(&number)).then_some(number as u32)
}

fn time(table: &Table, field: &str) -> Option<Time> {
    table.field(field, unix_time).ok().flatten()
}
