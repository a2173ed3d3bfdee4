//! The one door to the data folder, for the window and the command line alike.

mod clock;
mod door;
mod export;
mod follow;
mod game;
mod import;
mod loss;
mod quick;
mod service;
#[cfg(test)]
mod tests;
mod upkeep;
mod writer;
mod xlogfile;

pub(crate) use clock::Clock;
pub(crate) use door::{Job, Receipt, Tracker, TrackerError};
pub(crate) use export::save_file;
pub(crate) use follow::{Follower, Following};
pub(crate) use game::GameFolder;
pub(crate) use import::{ReadError, read_import, wanted_npcs};
pub(crate) use quick::Quick;
pub(crate) use service::{Remote, Reply, Service, Signal, Status};
pub(crate) use xlogfile::open_xlogfile;

pub(crate) use crate::store::settings::{Hotkeys, Settings};
pub(crate) use crate::store::{Damage, DataFolder, Fault, FileError, Shelf, WindowLock};
