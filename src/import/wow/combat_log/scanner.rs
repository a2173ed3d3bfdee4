//! Finds the kills in a combat log's lines, in bounded memory.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use rustc_hash::{FxHashMap, FxHashSet};

use super::line::{self, Kind};
use super::stamp::{Calendar, Stamp, YearHint};
use super::writer::Writer;
use crate::import::error::excerpt;
use crate::import::input::Input;
use crate::import::lines::LineParser;
use crate::import::record::{Creature, DatedKill, Import, Victim, creature_origin, origin_of};
use crate::journal::{Difficulty, Id, add_missing};
use crate::time::Time;

/// More kinds of creature than the game has.
const MAX_CREATURES: usize = 300_000;
/// The game can log a boss's death this long after the end of its fight.
const LATE_DEATH_MILLIS: i64 = 5000;
/// The lines that tell of one death come within this time, and no creature respawns in it.
const RESPAWN_MILLIS: i64 = 10_000;

#[derive(Clone, Copy)]
struct Victory {
    line: u64,
    encounter: u32,
    difficulty: Option<Difficulty>,
    origin: Id,
    stamp: Stamp,
}

/// How the latest boss fight stands.
#[derive(Default)]
enum Encounter {
    #[default]
    None,
    /// With the wanted creatures that have died in it.
    Running(Vec<u32>),
    Won(Victory),
}

/// A kill whose year may not be known yet.
struct PendingKill {
    line: u64,
    victim: Victim,
    difficulty: Option<Difficulty>,
    character: Option<String>,
    origin: Id,
    former_origin: Option<Id>,
    stamp: Stamp,
    years_passed: i32,
}

#[derive(Default)]
pub(super) struct Scanner {
    date: [u8; 5],
    calendar: Calendar,
    day: u32,
    /// How many times the log has moved to another day, other than by playing through midnight.
    day_changes: u64,
    hasher: GuidHasher,
    damaged: Recent,
    killed: Recent,
    /// When each creature with a reused GUID died, until it is seen alive again.
    deaths: FxHashMap<u64, Stamp>,
    pending: Vec<PendingKill>,
    last_time: Option<Time>,
    has_encounters: bool,
    fight: Option<(u32, Difficulty)>,
    encounter: Encounter,
    writer: Writer,
    /// The first of the pending kills since the writer was last forgotten.
    first_of_writer: usize,
    /// The creatures that no target has.
    others: FxHashMap<u32, Creature>,
}

impl LineParser for Scanner {
    fn line(&mut self, number: u64, line: &[u8], input: &Input) -> Result<(), &'static str> {
        self.read_event(number, line, input.npcs).ok_or("it is cut off, or no combat-log line")
    }

    fn kills_held(&self) -> usize {
        self.pending.len()
    }

    fn take(&mut self, input: &Input, import: &mut Import) {
        let hint =
            input.options.year.map_or_else(|| YearHint::of_file(&import.name, input.modified), YearHint::OfFirstLine);
        let first_year = self.calendar.first_year(hint);
        import.kills.reserve(self.pending.len());
        for PendingKill { line, victim, difficulty, character, origin, former_origin, stamp, years_passed } in
            std::mem::take(&mut self.pending)
        {
            let Some(at) = stamp.instant(first_year.unwrap_or(0).saturating_add(years_passed), self.last_time) else {
                import.remarks.skip(format_args!("line {line}"), "there is no such date in the years 1970 to 2999");
                continue;
            };
            self.last_time = Some(at);
            import.kills.push(DatedKill {
                character,
                difficulty,
                former_origin,
                ..DatedKill::logged(line, victim, origin, at)
            });
        }
        self.first_of_writer = 0;
        (import.has_encounters, import.player) = (self.has_encounters, self.writer.name.clone());
        import.fight = self.fight;
        import.remarks.guessed_year = first_year.filter(|_| matches!(hint, YearHint::LastWritten(_)));
        import.unmatched = Creature::most_killed(std::mem::take(&mut self.others).into_values());
    }
}

impl Scanner {
    fn read_event(&mut self, number: u64, line: &[u8], wanted: &HashSet<u32>) -> Option<()> {
        let (stamp, event) = line::split(line)?;
        if stamp.first_chunk() != Some(&self.date) {
            let parsed = Stamp::parse(stamp)?;
            self.calendar.see(parsed);
            // A fight can last over midnight, and a clock can step back over it.
            let is_another_day = std::mem::replace(&mut self.day, parsed.day_of_year()) != self.day;
            self.day_changes += u64::from(is_another_day && !parsed.is_near_midnight());
            self.date = *stamp.first_chunk()?;
        }
        if !self.writer.is_certain && self.writer.search(event) {
            for kill in &mut self.pending[self.first_of_writer..] {
                kill.character.clone_from(&self.writer.name);
            }
        }
        if event.starts_with(b"ENCOUNTER_") {
            return self.read_encounter(number, stamp, event);
        } else if event.starts_with(b"COMBAT_LOG_VERSION") {
            self.writer.forget();
            (self.first_of_writer, self.fight) = (self.pending.len(), None);
            self.encounter = Encounter::None;
        } else if event.starts_with(b"ZONE_CHANGE") {
            self.fight = None;
        }
        let Some(hit) = line::hit(event).ok()? else { return Some(()) };
        let guid = self.hasher.hash(hit.guid) ^ if is_reused(hit.guid) { self.day_changes } else { 0 };
        if is_reused(hit.guid)
            && let Some(death) = self.deaths.get(&guid)
            && !Stamp::parse(stamp)?.is_within(RESPAWN_MILLIS, *death)
        {
            self.deaths.remove(&guid);
            self.damaged.remove(guid);
            self.killed.remove(guid);
        }
        if hit.kind == Kind::OurDamage {
            self.damaged.insert(guid);
        } else if (hit.kind == Kind::PartyKill || self.damaged.contains(guid))
            && !self.killed.contains(guid)
            && let Some(npc) = line::npc(hit.guid, wanted)
        {
            let (written, stamp) = (stamp, Stamp::parse(stamp)?);
            self.killed.insert(guid);
            if is_reused(hit.guid) && (wanted.contains(&npc) || self.deaths.len() < Recent::KEPT) {
                self.deaths.insert(guid, stamp);
            }
            if wanted.contains(&npc) {
                let kill: &mut PendingKill =
                    self.keep(number, Victim::Creature(npc), None, origin(hit.guid, written), stamp);
                kill.former_origin = is_reused(hit.guid).then(|| creature_origin(hit.guid, stamp.day_of_year()));
                self.note_death(npc, stamp);
            } else if self.others.len() < MAX_CREATURES {
                let named = || Creature { id: Some(npc), name: excerpt(&String::from_utf8_lossy(hit.name)), kills: 0 };
                self.others.entry(npc).or_insert_with(named).kills += 1;
            }
        }
        Some(())
    }

    fn read_encounter(&mut self, number: u64, stamp: &[u8], event: &[u8]) -> Option<()> {
        self.has_encounters = true;
        if let Some(fields) = event.strip_prefix(b"ENCOUNTER_START,") {
            self.fight = line::fight(fields);
            self.encounter = Encounter::Running(Vec::new());
        }
        let Some(fields) = event.strip_prefix(b"ENCOUNTER_END") else { return Some(()) };
        let fought: Encounter = std::mem::take(&mut self.encounter);
        if let Some((encounter, difficulty)) = line::victory(fields.strip_prefix(b",")?).ok()? {
            // Stored in the journal, so it must never change.
            let origin = origin_of(&[b"encounter", &encounter.to_be_bytes(), stamp]);
            let victory = Victory { line: number, encounter, difficulty, origin, stamp: Stamp::parse(stamp)? };
            self.keep_victory(victory, if let Encounter::Running(dead) = &fought { dead } else { &[] });
            self.encounter = Encounter::Won(victory);
        }
        Some(())
    }

    fn note_death(&mut self, npc: u32, stamp: Stamp) {
        match &mut self.encounter {
            Encounter::Running(dead) => add_missing(dead, [npc]),
            Encounter::Won(victory) if stamp.is_within(LATE_DEATH_MILLIS, victory.stamp) => {
                // The victory may have gone with an earlier batch. Its origin keeps it from counting twice.
                let victory: Victory = *victory;
                self.keep_victory(victory, &[npc]);
            }
            _ => {}
        }
    }

    /// The dead tell whose fight it was, where an edition has an id of its own for it.
    fn keep_victory(&mut self, Victory { line, encounter, difficulty, origin, stamp }: Victory, dead: &[u32]) {
        self.keep(line, Victim::Encounter(encounter), difficulty, origin, stamp);
        for npc in dead {
            self.keep(line, Victim::InFight(*npc), difficulty, origin, stamp);
        }
    }

    fn keep(
        &mut self,
        line: u64,
        victim: Victim,
        difficulty: Option<Difficulty>,
        origin: Id,
        stamp: Stamp,
    ) -> &mut PendingKill {
        let (character, years_passed) = (self.writer.name.clone(), self.calendar.years_passed);
        self.pending.push_mut(PendingKill {
            line,
            victim,
            difficulty,
            character,
            origin,
            former_origin: None,
            stamp,
            years_passed,
        })
    }
}

/// A hex GUID is only a server's running number, which comes again after a restart or a respawn.
fn is_reused(guid: &[u8]) -> bool {
    guid.starts_with(b"0x")
}

/// Stored in the journal, so it must never change.
fn origin(guid: &[u8], stamp: &[u8]) -> Id {
    if is_reused(guid) { origin_of(&[guid, stamp]) } else { creature_origin(guid, 0) }
}

/// A set that remembers at least its latest [`Self::KEPT`] members.
#[derive(Default)]
struct Recent {
    new: FxHashSet<u64>,
    old: FxHashSet<u64>,
    /// One creature is usually hit many times in a row.
    latest: Option<u64>,
}

impl Recent {
    const KEPT: usize = 400_000;

    fn insert(&mut self, member: u64) {
        if self.latest.replace(member) != Some(member) && self.new.insert(member) && self.new.len() >= Self::KEPT {
            std::mem::swap(&mut self.new, &mut self.old);
            self.new.clear();
        }
    }

    fn remove(&mut self, member: u64) {
        self.new.remove(&member);
        self.old.remove(&member);
        self.latest = None;
    }

    fn contains(&self, member: u64) -> bool {
        self.new.contains(&member) || self.old.contains(&member)
    }
}

/// Remembers its last hash, since most hits are on the same creature as the one before.
#[derive(Default)]
struct GuidHasher {
    keys: RandomState,
    last_guid: Vec<u8>,
    last_hash: u64,
}

impl GuidHasher {
    fn hash(&mut self, guid: &[u8]) -> u64 {
        if self.last_guid != guid {
            guid.clone_into(&mut self.last_guid);
            self.last_hash = self.keys.hash_one(guid);
        }
        self.last_hash
    }
}
