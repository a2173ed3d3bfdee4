//! The running program, for the window and the command line alike.

mod action;
mod active;
mod clock;
mod follow;
mod following;
mod handle;
mod log_file;
mod notice;
mod repeated_drop;
mod resolve;
mod status;
mod stream;
mod submit;
#[cfg(test)]
mod tests;
mod trigger;
mod writer;
mod xlogfile;

pub(crate) use action::{Action, Done, HotkeyAction, Receipt, Reply, SubmitError};
pub(crate) use clock::Clock;
pub(crate) use follow::Follower;
pub(crate) use following::{Following, Health, SaveState, TakenSave, WatchedSave, moment};
pub(crate) use handle::{AppHandle, Service};
pub(crate) use log_file::start_logging;
pub(crate) use status::{Signal, Status};
pub(crate) use submit::App;
pub(crate) use trigger::{Device, InputButton, Trigger};
pub(crate) use xlogfile::open_xlogfile;

pub(crate) use crate::store::settings::{Hotkeys, HuntOrder, Overlay as OverlaySettings, Settings};
pub(crate) use crate::store::{
    Damage, DataFolder, Fault, FileError, LootTableStore, PictureError, Pictures, SaveTableError, SavedTable, Switch,
    ThisPc, WindowLock, save_file,
};
