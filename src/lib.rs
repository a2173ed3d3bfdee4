//! A loot tracker for players who farm rare drops.
//!
//! The library is the whole program; [`run`] is its one entry point.

mod app;
#[cfg(test)]
#[path = "../tests/bench/history.rs"]
mod bench;
mod catalogue;
mod cli;
mod commands;
#[cfg(test)]
#[path = "../tests/fuzz/mod.rs"]
mod fuzz;
mod gui;
mod import;
mod journal;
mod lab;
mod ledger;
mod migrate;
mod model;
mod odds;
mod report;
mod store;
#[cfg(test)]
mod testing;
mod text;
mod time;

use std::process::ExitCode;

/// Runs the command on the process's command line, or opens the window if there is none.
pub fn run() -> ExitCode {
    match cli::run() {
        cli::Next::Exit(status) => status,
        cli::Next::OpenWindow(folder) => open_window(&folder),
        cli::Next::NoFolder(cause) => {
            gui::tell_of_failure(&cause);
            ExitCode::FAILURE
        }
    }
}

/// The window never just vanishes: a panic that ends it is logged, and the player is told.
fn open_window(folder: &app::DataFolder) -> ExitCode {
    app::start_logging(folder);
    std::panic::catch_unwind(|| gui::run(folder.clone())).unwrap_or_else(|_| {
        let log = folder.log_file();
        gui::tell_of_failure(&format!(
            "lootluck has stopped because of a bug. Every kill that it showed is saved.\nThe details are in {}.",
            log.display()
        ));
        ExitCode::FAILURE
    })
}
