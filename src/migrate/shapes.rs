//! The events of formats 1 and 2. Specs have the fields of today's, and are read as those.

use serde::{Deserialize, Serialize};

use crate::journal::{
    CharacterSpec, Difficulty, DropEvent, Entity, Event, EventRef, Find, Id, ItemSpec, Kill, Note, RateChange, Refusal,
    RegionReset, SessionMark, TargetSpec, Witness, check_count, check_farm_time,
};
use crate::time::Time;

/// `Line` is the type of a whole old line.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum OldEvent<Line = ()> {
    Kill(OldKill),
    Drop(DropEvent),
    Adjust(Adjust),
    RateChange(RateChange),
    Reading(Box<OldReading>),
    Note(Note),
    End(SessionMark),
    Target(Box<Whole<TargetSpec>>),
    Item(Box<Whole<ItemSpec>>),
    Character(Box<Whole<CharacterSpec>>),
    Reset(RegionReset),
    Owned(u32),
    NotOwned(u32),
    Replace {
        event: EventRef,
        with: Box<OldEvent>,
    },
    Remove(EventRef),
    Undo(Id),
    Redo(Id),
    #[serde(skip_serializing)]
    Merge(Vec<Line>),
    Label(Box<str>),
}

/// An entity was stored whole on each edit, and the last version held.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Whole<Spec> {
    #[serde(flatten)]
    pub spec: Spec,
    /// False in format 1, which knew only some of the fields and left the others as they were.
    #[serde(default)]
    pub complete: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct OldKill {
    target: Id,
    at: Time,
    count: Option<u32>,
    character: Option<Id>,
    difficulty: Option<Difficulty>,
    origin: Option<Id>,
    #[serde(default)]
    from_table: bool,
    #[serde(default)]
    clock_behind: bool,
}

/// What setting a total stored: the difference.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Adjust {
    pub target: Id,
    pub at: Time,
    pub kills: i64,
}

/// What a source said of one target and its items.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct OldReading {
    pub target: Id,
    /// When it was imported.
    pub at: Time,
    /// The file's path, or the name that the player gave it.
    pub source: String,
    /// Of the file's content. Readings with one hash are of one source, unless that was `named`.
    pub hash: String,
    #[serde(default)]
    pub named: bool,
    #[serde(default)]
    pub part: String,
    /// What the source calls the target.
    pub name: String,
    pub kills: u64,
    /// How many of the kills that it adds were logged with their times too.
    #[serde(default)]
    pub dated: u64,
    /// When the game wrote the save. `None` for a table, and in format 1.
    pub written: Option<Time>,
    #[serde(default)]
    pub farm_millis: u64,
    #[serde(default)]
    pub paced: bool,
    /// The target's other items gain what the target gains.
    #[serde(default)]
    pub items: Vec<OldItemReading>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct OldItemReading {
    pub item: Id,
    pub name: String,
    pub kills: u64,
    pub streak: u64,
    #[serde(default)]
    pub finds: Vec<Find>,
}

impl OldKill {
    /// An import had told it apart from the other kills, or taken it out.
    pub(super) fn settled(self) -> Kill {
        let Self { target, at, count, character, difficulty, origin, from_table, clock_behind } = self;
        let witness = match (origin, difficulty) {
            (None, _) => Witness::Key,
            _ if from_table && at.millis() % crate::time::MINUTE == 0 => Witness::MinuteRow,
            _ if from_table => Witness::Row,
            (Some(_), Some(_)) => Witness::Encounter,
            (Some(_), None) => Witness::Creature,
        };
        let kill = Kill::new(target, at, count.unwrap_or(1));
        Kill { witness, character, difficulty, origin, clock_behind, settled: true, ..kill }
    }
}

impl<Line> OldEvent<Line> {
    pub(super) fn check(&self) -> Result<(), Refusal> {
        match self {
            Self::Kill(kill) => Event::Kill(kill.settled()).check(),
            Self::Drop(drop) => check_count(drop.back),
            Self::Adjust(adjust) => check_count(adjust.kills.unsigned_abs()),
            Self::RateChange(change) => Event::RateChange(Box::new(*change)).check(),
            Self::Reading(reading) => reading.check(),
            Self::Target(whole) => Entity::Target(whole.spec.clone()).check(),
            Self::Item(whole) => Entity::Hunt(whole.spec.clone()).check(),
            Self::Reset(reset) => reset.check(),
            Self::Replace { with, .. } if with.place().is_none() => Err(Refusal::Misplaced),
            Self::Replace { with, .. } => with.check(),
            _ => Ok(()),
        }
    }

    /// The target whose timeline it is on, and its time there.
    pub(super) fn place(&self) -> Option<(Id, Option<Time>)> {
        match self {
            Self::Kill(kill) => Some((kill.target, Some(kill.at))),
            Self::Drop(drop) => Some((drop.target, drop.at)),
            Self::Adjust(adjust) => Some((adjust.target, Some(adjust.at))),
            Self::RateChange(change) => Some((change.target, Some(change.at))),
            Self::Reading(reading) => Some((reading.target, Some(reading.at))),
            Self::Note(note) => Some((note.target, Some(note.at))),
            Self::End(end) => Some((end.target, Some(end.at))),
            _ => None,
        }
    }
}

impl OldEvent {
    /// `None` unless the event holds a sound old one.
    pub(super) fn inside(event: &Event) -> Option<Self> {
        let Event::Old(value) = event else { return None };
        Self::deserialize(&**value).ok().filter(|old| old.check().is_ok())
    }
}

impl<Line> From<&OldEvent<Line>> for Event {
    fn from(old: &OldEvent<Line>) -> Self {
        Self::Old(Box::new(serde_json::to_value(old).unwrap_or_default()))
    }
}

impl OldReading {
    fn check(&self) -> Result<(), Refusal> {
        for item in &self.items {
            check_count(item.kills.max(item.streak))?;
            item.finds.iter().try_for_each(Find::check)?;
        }
        check_count(self.kills.max(self.dated))?;
        check_farm_time(self.farm_millis)
    }
}
