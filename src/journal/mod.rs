//! What is stored: ids, entities, records, and the actions that hold them. Knows no files and no clock.
//!
//! The serde form of each type here is the stored format.

mod day_log;
mod drop_log;
mod entities;
mod event;
mod faction;
mod fields;
mod history;
mod id;
mod limits;
mod lockout;
mod name;
mod pc;
mod reading;
mod records;
mod refusal;
mod region;
mod seen;
mod transaction;
mod unit;

pub(crate) use day_log::{DayLog, DayRow, RowKey};
pub(crate) use drop_log::{ByCharacter, CountRange, DropLog, DropRow, NameGroups, Slip, name_of_count};
pub(crate) use entities::{
    CharacterSpec, Counter, DEFAULT_IDLE_SECONDS, EarlierRule, Entity, ItemSpec, LEVELS, Look, RouteStop, Source,
    TargetSpec, add_missing,
};
pub(crate) use event::{Event, Merge, SameRows, Set, Subject};
pub(crate) use faction::Faction;
pub(crate) use fields::Fields;
pub(crate) use history::{History, UndoStacks};
pub(crate) use id::{EventRef, Id, Stamp};
pub(crate) use limits::{check_count, check_farm_time};
pub(crate) use lockout::Lockout;
pub(crate) use name::{clean_name, find_named, loose_key, name_key, stand_in_name, unknown_name};
pub(crate) use pc::Pc;
pub(crate) use reading::{Amount, Change, Find, Holds, Reading};
pub(crate) use records::{
    Certainty, Difficulty, DropEvent, Guess, Kill, Lock, Note, RateChange, SessionMark, Spent, Total, Witness,
};
pub(crate) use refusal::Refusal;
pub(crate) use region::{Region, RegionReset};
pub(crate) use seen::Seen;
pub(crate) use transaction::{ActionKind, FORMAT_VERSION, Fact, MAX_COUNTER, Summary, Transaction};
pub(crate) use unit::Unit;
