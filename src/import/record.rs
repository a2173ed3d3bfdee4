//! The records that every format is turned into.

use std::cmp::Reverse;
use std::collections::HashMap;

use sha2::{Digest, Sha256};

use super::error::Remarks;
use super::input::{Input, Overlap, file_name};
use super::total::{Source, Total};
use crate::journal::{Difficulty, Id, RegionReset, Transaction, Witness, clean_name};
use crate::model::NewCharacter;
use crate::odds::MAX_KILLS;
use crate::store::NamedTable;
use crate::time::Time;

/// In one file.
pub(super) const MAX_TOTALS: usize = 5000;
const CREATURES_LISTED: usize = 10;
/// About a hundred years.
const MAX_SECONDS: f64 = 3.2e9;

/// What a file holds, or what a followed log has gained. It has changed nothing yet.
#[derive(Debug, Default)]
pub(crate) struct Import {
    pub name: String,
    pub format: Format,
    pub(super) is_followed: bool,
    pub(super) overlap: Option<Overlap>,
    pub(super) boundary: Option<Overlap>,
    pub(super) character_totals: Option<super::CharacterTotals>,
    /// The characters of a drop log, as it writes them.
    pub(super) spellings: crate::journal::ByCharacter<String>,
    pub(super) is_corrected: Option<bool>,
    pub(super) kills: Vec<DatedKill>,
    /// Who saw them, if it was no log or table.
    pub(super) witness: Option<Witness>,
    /// Whether the log tells of boss fights. If not, a boss counts by its creatures.
    pub(super) has_encounters: bool,
    /// Who was playing at the end of a log, as `Name-Realm-EU`.
    pub(super) player: Option<String>,
    /// The instance's map and the difficulty of a log's last boss fight, unless the player has left since.
    pub fight: Option<(u32, Difficulty)>,
    pub(super) dead_bosses: Vec<DeadBoss>,
    pub(super) loot: Vec<Loot>,
    /// As the game itself told them.
    pub(super) resets: Vec<RegionReset>,
    pub(super) totals: Option<(Source, Vec<Total>)>,
    /// A dated list's rows as those of a log, in case its earlier copies were one.
    pub(super) as_a_log: Option<Box<Import>>,
    /// The origins of kills of an earlier batch, which are here again with the rest of their loot.
    pub(super) more_loot: Vec<Id>,
    pub(super) game_counts: Vec<GameCount>,
    /// The history in a lootluck export.
    pub(super) transactions: Option<Vec<Transaction>>,
    /// The saved loot tables in one.
    pub loot_tables: Vec<NamedTable>,
    /// Those that the file names.
    pub(super) characters: Vec<NewCharacter>,
    /// Those that only have a folder in the game. Many are long gone.
    pub(super) folder_characters: Vec<NewCharacter>,
    pub(super) owned: Vec<OwnedItem>,
    /// See [`Options::links`](super::Options::links).
    pub(super) links: bool,
    /// The most-killed creatures that no target has.
    pub(super) unmatched: Vec<Creature>,
    pub(super) remarks: Remarks,
}

impl Import {
    pub(crate) fn is_followed(&self) -> bool {
        self.is_followed
    }

    /// The path of a save with counts, which is worth watching.
    pub(crate) fn save_path(&self) -> Option<&str> {
        self.totals.as_ref().filter(|(source, _)| source.written.is_some()).map(|(source, _)| &*source.path)
    }

    pub(crate) fn has_kills(&self) -> bool {
        !self.kills.is_empty()
    }

    pub(crate) fn first_kill(&self) -> Option<Time> {
        self.kills.iter().map(|kill| kill.at).min()
    }

    /// Those of a log that goes by names.
    pub(super) fn named_creatures(&self) -> impl Iterator<Item = Creature> {
        let mut counts: HashMap<&str, u64> = HashMap::new();
        for kill in &self.kills {
            if let (Victim::Named(name), Identity::Origin(_)) = (&kill.victim, kill.identity) {
                *counts.entry(name).or_default() += 1;
            }
        }
        counts.into_iter().map(|(name, kills)| Creature { id: None, name: name.to_owned(), kills })
    }

    pub(super) fn of(input: &Input) -> Self {
        Self {
            name: file_name(input.path),
            is_followed: input.is_followed,
            links: input.options.links,
            overlap: input.options.overlap,
            boundary: input.options.boundary,
            character_totals: input.options.character_totals.clone(),
            is_corrected: input.options.is_corrected,
            ..Self::default()
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Format {
    /// Its name in JSON.
    pub key: &'static str,
    pub(super) label: &'static str,
}

impl Format {
    pub(crate) fn label(self) -> &'static str {
        self.label
    }
}

/// `Blade` for `Blade x2` or `2x Blade`.
pub(super) fn without_quantity(name: &str) -> &str {
    let is_a_quantity = |word: &str| {
        let digits: &str = word.trim_matches(['x', 'X', '×']);
        digits != word && digits.parse::<u32>().is_ok()
    };
    let name: &str = name.rsplit_once(' ').filter(|(_, last)| is_a_quantity(last)).map_or(name, |(rest, _)| rest);
    name.split_once(' ').filter(|(first, _)| is_a_quantity(first)).map_or(name, |(_, rest)| rest).trim()
}

/// The items that a cell would list, if its commas are no part of one name.
pub(super) fn names_in(cell: &str) -> impl Iterator<Item = &str> {
    cell.split([',', ';'])
        .flat_map(|part| part.split(" + "))
        .map(|name| without_quantity(name.trim()))
        .filter(|name| !name.is_empty())
}

/// `day` is 0 for a GUID that the game never uses again.
pub(super) fn creature_origin(guid: &[u8], day: u32) -> Id {
    origin_of(&[guid, &day.to_be_bytes()])
}

#[derive(Debug)]
pub(super) struct DatedKill {
    /// Its line or row in the file.
    pub line: u64,
    pub victim: Victim,
    pub identity: Identity,
    /// The origin that formats 1 and 2 stored for the day's first death of a creature whose GUID is reused.
    pub former_origin: Option<Id>,
    pub at: Time,
    pub count: u32,
    pub character: Option<String>,
    pub difficulty: Option<Difficulty>,
    /// The names of what it dropped. Those that are items of its target become drops. An empty one means its only item.
    pub drops: Vec<String>,
}

impl DatedKill {
    /// One kill in a game's log.
    pub(super) fn logged(line: u64, victim: Victim, origin: Id, at: Time) -> Self {
        let identity = Identity::Origin(origin);
        Self {
            line,
            victim,
            identity,
            former_origin: None,
            at,
            count: 1,
            character: None,
            difficulty: None,
            drops: Vec::new(),
        }
    }

    /// `line 7` of a log, or `row 7` of a table.
    pub(super) fn place(&self) -> String {
        format!("{} {}", if matches!(self.identity, Identity::Origin(_)) { "line" } else { "row" }, self.line)
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) enum Victim {
    Creature(u32),
    /// A boss fight that was won.
    Encounter(u32),
    /// A creature that died in the won fight of the record before. It is no kill by itself.
    InFight(u32),
    /// A target's name.
    Named(String),
}

/// How many kills of a target the game had counted at one of a log's lines.
#[derive(Clone, Debug)]
pub(super) struct GameCount {
    pub target: String,
    /// Tells accounts and game modes apart: the origin of the first kill with a count.
    pub history: Id,
    pub at: Time,
    pub kills: u64,
}

/// A boss that is dead in a character's lockout, which was live when the save was written.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct DeadBoss {
    pub boss: Boss,
    pub character: NewCharacter,
    pub difficulty: Option<Difficulty>,
    /// The latest time that the kill can have.
    pub seen: Time,
    /// When an earlier save had it alive, if that is known.
    pub alive: Option<Time>,
    /// The reset that ends the lockout, and the days from one reset to the next.
    pub expires: Time,
    pub days: u16,
    /// The player has kept the lockout, so the kill may be of an earlier week.
    pub is_extended: bool,
}

/// The game writes all saves within this time of each other.
pub(super) const ONE_LOGOUT_MILLIS: i64 = 60_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Boss {
    Encounter(u32),
    /// By the catalogue's `source_key`, for one that has no encounter.
    Source(&'static str),
}

/// An item of the catalogue that the player got.
#[derive(Debug)]
pub(super) struct Loot {
    pub item_id: u32,
    pub at: Time,
    /// The kill that had it, if that was seen.
    pub from: Option<Victim>,
    pub origin: Id,
}

/// How to tell whether the ledger has a kill already.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Identity {
    /// By an id of its own, from [`origin_of`].
    Origin(Id),
    /// By its count and its time, to the second.
    Second,
    /// By its count and its minute, since Excel drops the seconds when it saves a table again.
    Minute,
    /// By its count and its day, in a table with no times.
    Day,
}

/// The same for one kill on every PC. Stored in the journal, so it must never change.
pub(super) fn origin_of(parts: &[&[u8]]) -> Id {
    Id::from_digest(&parts.iter().fold(Sha256::new(), Digest::chain_update).finalize())
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Creature {
    /// `None` in a log that goes by names.
    pub id: Option<u32>,
    pub name: String,
    pub kills: u64,
}

impl Creature {
    /// Few enough to list.
    pub(super) fn most_killed(all: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut all = Vec::from_iter(all);
        all.sort_by_cached_key(|creature| (Reverse(creature.kills), creature.id, creature.name.clone()));
        all.truncate(CREATURES_LISTED);
        all
    }
}

/// Something that the player has, whether or not it dropped.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum OwnedItem {
    Catalogue(u32),
    /// One that the catalogue lacks. Its target has its name.
    Named(String),
}

pub(super) fn name(kind: &'static str, text: &str) -> Result<String, String> {
    clean_name(kind, text).map_err(|refusal| refusal.to_string())
}

/// A player's edit can leave a fraction in a save.
pub(super) fn whole_kills(number: f64) -> Option<u64> {
    (0.0..=MAX_KILLS as f64).contains(&number).then(|| number.round() as u64)
}

pub(super) fn millis(seconds: f64) -> Option<u64> {
    (0.0..=MAX_SECONDS).contains(&seconds).then(|| (seconds * 1e3).round() as u64)
}
