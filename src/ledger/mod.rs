//! The record of what happened, and everything that follows from it. Knows no files and no clock.
//!
//! A [`Command`] is decided into [`Event`]s, which are stored as one [`Action`]. Replaying the
//! [`History`] of actions gives the [`Ledger`]. A [`Book`] keeps the two in step.

mod action;
mod book;
mod command;
mod decide;
mod event;
mod events;
mod history;
mod id;
mod item;
mod lockout;
mod name;
mod pc;
mod reading;
mod refusal;
mod replay;
mod roster;
mod session;
mod spec;
mod state;
mod target;
#[cfg(test)]
pub(crate) mod tests;
mod time;

pub(crate) use action::{Action, FORMAT_VERSION, Summary};
pub(crate) use book::{Book, Freshness};
pub(crate) use command::{Command, Decision, DropPlace, KillChange, KillPick, NewHunt, Outcome, RateEdit, Who};
pub(crate) use event::{Event, Kill, Note};
pub(crate) use events::Events;
pub(crate) use history::History;
pub(crate) use id::{EventRef, Id};
pub(crate) use item::{DropRecord, Item};
pub(crate) use lockout::{Lockout, Locks, Region, RegionReset};
pub(crate) use name::{clean_name, name_key};
pub(crate) use pc::Pc;
pub(crate) use reading::{Find, ItemReading, Reading};
pub(crate) use refusal::Refusal;
pub(crate) use session::{Pace, Session};
pub(crate) use spec::{CharacterSpec, DEFAULT_IDLE_SECONDS, ItemSpec, TargetSpec};
pub(crate) use state::{Character, Ledger};
pub(crate) use target::Target;
pub(crate) use time::{DAY, HOUR, MINUTE, Time};
