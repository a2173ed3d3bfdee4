//! What the player can ask for.

use super::new_hunt::NewHunt;
use crate::journal::{CharacterSpec, Difficulty, EventRef, Id, ItemSpec, Kill, Lockout, RegionReset, TargetSpec};
use crate::model::NewCharacter;
use crate::time::Time;

/// Where `at` is `None`, the command happens now.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    Add(NewHunt),
    AddAll(Vec<NewHunt>),
    Kill {
        target: Id,
        count: u32,
        at: Option<Time>,
        who: Who,
        difficulty: Option<Difficulty>,
        /// It is an extra kill, whatever the lockout or a log says.
        force: bool,
    },
    /// Takes back the target's newest kill.
    Uncount {
        target: Id,
    },
    /// One kill on each of the targets that is open and on which the character is ready.
    Run {
        name: String,
        targets: Vec<Id>,
        at: Option<Time>,
        who: Who,
        difficulty: Option<Difficulty>,
    },
    /// Deletes the kills that lock the character to these targets at that time.
    Unlock {
        name: String,
        targets: Vec<Id>,
        at: Option<Time>,
        character: Option<Id>,
    },
    /// Locks a character to these bosses until their reset, with no attempt.
    Lock {
        name: String,
        targets: Vec<Id>,
        character: Option<Id>,
    },
    /// Begins a session before its first kill, so that this kill is timed too.
    Start {
        target: Id,
        at: Option<Time>,
    },
    /// Ends the session, so that the next gap adds no time.
    End {
        target: Id,
        at: Option<Time>,
    },
    Drop {
        target: Id,
        item: Option<Id>,
        on: Option<u64>,
        at: Option<Time>,
        who: Who,
    },
    /// A drop on one kill, whatever has been killed since.
    DropOnKill {
        target: Id,
        item: Id,
        kill: EventRef,
    },
    /// A past drop, by the target's count of kills.
    DropAtTotal {
        target: Id,
        item: Option<Id>,
        total: u64,
    },
    /// A drop of whatever was killed last, as the replay finds it.
    DropKey,
    Undo,
    /// Takes back one action of this PC, whatever has followed it.
    UndoThat(Id),
    Redo,

    /// Also archives and deletes.
    EditTarget(TargetSpec),
    /// Also collects and deletes. The spec's rule is applied as the [`RateEdit`] says.
    EditItem(ItemSpec, RateEdit),
    /// Several edits as one action. `label` completes "Undo …".
    EditAll {
        label: String,
        targets: Vec<TargetSpec>,
        items: Vec<ItemSpec>,
    },
    /// Links hunts to the catalogue.
    Link(Vec<Linked>),
    /// Brings linked hunts up to an edition of the catalogue.
    Correct {
        edition: u32,
        /// The player did not ask for it.
        is_automatic: bool,
        hunts: Vec<Correction>,
    },
    /// Marks items of the catalogue as owned or not, and with them any hunts, as target and item.
    Own {
        what: String,
        catalogue_ids: Vec<u32>,
        hunts: Vec<(Id, Id)>,
        is_owned: bool,
    },
    /// Makes one hunt of two. The first takes the second's name.
    Merge {
        target: Id,
        into: Id,
    },
    /// Makes a route, or with `replacing` changes one. With no targets it is deleted.
    SetRoute {
        replacing: Option<String>,
        name: String,
        targets: Vec<Id>,
        minutes: Option<u32>,
    },
    /// Says whether a character farms these targets.
    Assign {
        character: Id,
        targets: Vec<Id>,
        is_included: bool,
    },
    /// One that is there already gains what it lacks.
    AddCharacters(Vec<NewCharacter>),
    EditCharacter(CharacterSpec),
    /// Hides characters, or shows them again.
    HideCharacters {
        characters: Vec<Id>,
        is_hidden: bool,
    },
    SetReset(RegionReset),

    SetTotal {
        target: Id,
        total: u64,
    },
    AddSession {
        target: Id,
        start: Time,
        end: Time,
        kills: u32,
    },
    EditKills {
        target: Id,
        pick: KillPick,
        change: KillChange,
    },
    DeleteKills {
        target: Id,
        pick: KillPick,
    },
    /// Puts any drop on this hunt, a press of the drop key that named none too.
    MoveDrop {
        target: Id,
        drop: EventRef,
        item: Id,
        place: DropPlace,
    },
    /// Adds a note, or replaces an earlier one.
    Note {
        target: Id,
        at: Time,
        text: String,
        replacing: Option<EventRef>,
    },
    /// Deletes a drop, a note, a rate change, a total or a reading.
    DeleteMarker(EventRef),
    /// Counts a kill that was taken to be one that a save had counted already.
    CountAnyway(EventRef),
    /// Says what a key press was that a log leaves in doubt.
    SettlePress {
        press: EventRef,
        answer: PressWas,
    },
    /// Counts a kill that fell in a spent lockout, and gives its target the lockout that allows it.
    CountSecondKill {
        target: Id,
        kill: SecondKill,
        lockout: Option<Lockout>,
    },
    /// Accepts the offers for the clashes with these keys.
    Settle(Vec<String>),
}

impl Command {
    pub(crate) fn looks_at_old_kills(&self) -> bool {
        !matches!(
            self,
            Self::Add(_)
                | Self::AddAll(_)
                | Self::Kill { .. }
                | Self::Drop { on: None, .. }
                | Self::DropKey
                | Self::Run { .. }
                | Self::Unlock { .. }
                | Self::Lock { .. }
                | Self::Start { .. }
                | Self::End { .. }
                | Self::EditTarget(_)
                | Self::EditItem(..)
                | Self::Own { .. }
                | Self::AddCharacters(_)
        )
    }

    /// The latest time that the player gave for it.
    pub(crate) fn typed_time(&self) -> Option<Time> {
        match *self {
            Self::Kill { at, .. }
            | Self::Drop { at, .. }
            | Self::Run { at, .. }
            | Self::Start { at, .. }
            | Self::End { at, .. } => at,
            Self::AddSession { end: at, .. } | Self::Note { at, .. } => Some(at),
            Self::MoveDrop { place: DropPlace::Time(at), .. } => Some(at),
            Self::EditKills { change, .. } => change.start,
            _ => None,
        }
    }
}

/// A hunt, and the catalogue's sources of its item. There is at least one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Linked {
    pub target: Id,
    pub item: Id,
    pub sources: Vec<NewHunt>,
}

/// A linked hunt, with its item's sources as the catalogue had them and as it has them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Correction {
    pub target: Id,
    pub item: Id,
    pub former: Vec<NewHunt>,
    pub sources: Vec<NewHunt>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SecondKill {
    /// A log's record, which is stored and left out.
    Logged(EventRef),
    /// A press, which is not stored.
    Refused(Kill),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PressWas {
    NoKill,
    /// The one that the question names.
    AKill,
    /// That kill, by another character.
    AKillBy(Id),
}

/// Which character made a kill.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Who {
    /// Fine unless the target has a lockout and there are several to choose from.
    Unnamed,
    /// The first who is not locked, for a key press that can't name one.
    NextReady,
    Character(Id),
    /// The one that is chosen as being played.
    Playing(Id),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RateEdit {
    Keep,
    /// The rate was always this.
    Always,
    FromNow,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum KillPick {
    One(EventRef),
    /// The session that starts at this time.
    Session(Time),
}

/// What is `None` stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct KillChange {
    pub target: Option<Id>,
    /// The new time of the first kill; the others keep their distance.
    pub start: Option<Time>,
    pub character: Option<Option<Id>>,
    pub difficulty: Option<Option<Difficulty>>,
    pub count: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum DropPlace {
    /// On this kill of its streak.
    Kill(u64),
    /// On the latest kill at this time.
    Time(Time),
    /// On a kill that the player had not counted yet.
    NewKill,
    /// On the kill that it is on, for a drop that was another item.
    Same,
}
