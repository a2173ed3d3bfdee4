//! The one door to the data folder, for the window and the command line alike.

mod clock;
mod door;
mod export;
mod quick;
mod service;
#[cfg(test)]
mod tests;
mod upkeep;
mod writer;

pub(crate) use clock::Clock;
pub(crate) use door::{Job, Receipt, Tracker, TrackerError};
pub(crate) use export::save_file;
pub(crate) use quick::Quick;
pub(crate) use service::{Remote, Reply, Service, Signal, Status, Ticket};

pub(crate) use crate::store::settings::{Hotkeys, Settings};
pub(crate) use crate::store::{Damage, DataFolder, FileError, WindowLock};
