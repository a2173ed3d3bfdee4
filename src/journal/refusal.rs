//! Why a command was not carried out.

use crate::odds::RuleError;
use crate::time::Time;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("the {0} needs a name")]
    EmptyName(&'static str),
    #[error("the {kind}'s name has {length} characters, and the limit is {limit}")]
    LongName { kind: &'static str, length: usize, limit: usize },
    #[error("there is no {kind} named \"{typed}\"{}", suggestion(closest.as_deref()))]
    UnknownName { kind: &'static str, typed: String, closest: Option<String> },
    #[error("the {kind} \"{name}\" is already there")]
    NameTaken { kind: &'static str, name: String },
    #[error("that {0} is no longer there")]
    Gone(&'static str),
    #[error("there is no target yet: add one first")]
    NoTargets,
    #[error("{what} must be from {least} to {most}, not {value}")]
    OutOfRange { what: &'static str, value: u64, least: u64, most: u64 },
    #[error("the idle cutoff must be from 1 second to 1440 minutes")]
    IdleCutoff,
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error("a lockout that is neither daily nor weekly needs the time of one reset")]
    ResetNeeded,
    #[error("it holds an event that has no place there")]
    Misplaced,
    #[error("it holds a damaged event of an earlier format")]
    UnreadableOldEvent,
    #[error("{target} has several items, so say which dropped: {}", items.join(", "))]
    WhichItem { target: String, items: Vec<String> },
    #[error("say which character made the kill: {}", .0.join(", "))]
    WhichCharacter(Vec<String>),
    #[error("{who} is locked to {target} until {}, so a second kill gives no loot", until.utc().format("%a %-d %b %H:%M UTC"))]
    Locked { who: String, target: String, until: Time },
    #[error("several characters have that name, so say which: {}", .0.join(", "))]
    WhichRealm(Vec<String>),
    #[error("{who} has nothing left to kill in {run}")]
    NothingToRun { who: String, run: String },
    #[error("no session of {0} is running at that time")]
    NoSession(String),
    #[error("a session of {0} is running at that time")]
    SessionRuns(String),
    #[error("{item} is tracked already, on {target}")]
    AlreadyTracked { item: String, target: String },

    #[error("{0}")]
    Unsettled(String),
    #[error("{0} is done: choose a hunt to go on with")]
    AllDone(String),
    #[error("there is no character yet: add one first")]
    NoCharacters,
    #[error("a route needs at least one target")]
    EmptyRoute,
    #[error("a lockout gives loot for one kill, not {0}")]
    OneKillPerLockout(u32),
    #[error("every character is locked to {0} until the next reset")]
    AllLocked(String),
    #[error("it can't have dropped on kill {on}: the streak has {}", if *streak == 0 { "no kills".to_owned() } else { format!("kills 1 to {streak}") })]
    NotInStreak { on: u64, streak: u64 },
    #[error("past drops account for {0} kills: correct those drops to go lower")]
    BelowDrops(u64),
    #[error("the latest kill at that time has its drop of {0} already: log the other kill first")]
    AlreadyDropped(String),
    #[error("a target needs an item: delete the target instead")]
    LastItem,
    #[error("a change from now on needs a known rate")]
    RateNeeded,
    #[error("the session must end after it starts")]
    BackwardsSession,
    #[error("{item} dropped in those kills, and {target} has no such item: delete or move the drop first")]
    DropLeftBehind { item: String, target: String },
    #[error("the note is empty")]
    EmptyNote,
    #[error("that changes nothing")]
    NoChange,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("there is nothing to redo")]
    NothingToRedo,
}

impl Refusal {
    pub(crate) fn unless_within<N: Into<u64>>(what: &'static str, value: N, least: N, most: N) -> Result<(), Self> {
        let (value, least, most) = (value.into(), least.into(), most.into());
        if (least..=most).contains(&value) { Ok(()) } else { Err(Self::OutOfRange { what, value, least, most }) }
    }

    /// Whether the player can insist, as for a bonus roll.
    pub(crate) fn yields_to_force(&self) -> bool {
        matches!(self, Self::Locked { .. } | Self::OneKillPerLockout(_) | Self::AllLocked(_))
    }
}

fn suggestion(closest: Option<&str>) -> String {
    closest.map_or_else(|| ": none has been added yet".to_owned(), |name| format!(". Did you mean \"{name}\"?"))
}
