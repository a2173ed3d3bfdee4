//! Everything that follows from the journal. Each figure is a function of the set of actions in force.
//!
//! [`replay`] finds the entities, gives each target its records, and counts: `matching` makes kills of records,
//! `totals` works out what each statement adds, and `attempts` and `readings` run each hunt's streak.

mod assemble;
mod attempts;
mod character;
mod clash;
mod count;
mod day_log;
mod doubted_presses;
mod drop_key;
mod drop_log;
mod earlier;
mod finds;
mod guessed_presses;
mod index;
mod item;
mod itinerary;
mod locks;
mod matching;
mod meeting_tables;
mod mistimed_presses;
mod no_attempt;
mod pieces;
mod readings;
mod record;
mod replay;
mod roster;
mod route;
mod runs;
mod session;
mod session_ends;
mod state;
mod streak;
mod tables;
mod target;
mod totals;
mod update;
mod worth;

pub(crate) use character::{Character, NewCharacter};
pub(crate) use clash::{Clash, DuplicateDrop};
pub(crate) use day_log::StoredLog;
pub(crate) use doubted_presses::{Doubt, DoubtedPress};
pub(crate) use drop_log::RunningTotals;
pub(crate) use earlier::Earlier;
pub(crate) use guessed_presses::Meant;
pub(crate) use item::{DropRecord, Item};
pub(crate) use itinerary::{Itinerary, Leg, Step};
pub(crate) use locks::Locks;
pub(crate) use no_attempt::NoAttempt;
pub(crate) use readings::CountedDays;
pub(crate) use record::PRESS_REACH_MILLIS;
pub(crate) use replay::{FACTS_WORTH_THREADS, replay};
pub(crate) use route::Route;
pub(crate) use runs::Run;
pub(crate) use session::Session;
pub(crate) use state::{State, UnnamedDrop};
pub(crate) use streak::Streak;
pub(crate) use target::Target;
