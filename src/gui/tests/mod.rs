//! The window, driven by labels with no display, over the real writer and a real data folder.

#[cfg(target_os = "linux")]
mod addon;
mod collection;
mod dialogs;
mod editing;
mod evening;
mod export;
mod farming;
mod folder;
mod following;
#[path = "../../../tests/bench/frames.rs"]
mod frames;
mod game;
mod glance;
mod grind;
mod history;
mod hunts;
mod import;
mod keys;
mod lab;
mod lockouts;
mod look;
#[cfg(not(any(windows, target_os = "macos")))]
mod portal;
mod presses;
mod recording;
pub(super) mod rig;
#[path = "../../../tests/bench/saves.rs"]
mod save_costs;
mod screens;
mod status_bar;
mod toast;
mod trouble;
mod week;
