//! The command line. One file per command.

mod add;
mod catalogue;
mod character;
mod completions;
mod console;
mod doctor;
mod drop;
mod end;
mod entry;
mod entry_id;
mod export;
mod failure;
mod import;
mod item;
mod kill;
mod lab;
mod link;
mod merge;
mod names;
mod next;
mod note;
mod own;
mod plan;
mod region;
mod remarks;
mod route;
mod run;
mod session;
mod setting;
mod start;
mod status;
mod target;
mod total;
mod uncount;
mod undo;
mod untick;
mod values;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::console::Console;
use self::failure::Failure;
use crate::app::{Action, DataFolder, ThisPc};

const EXAMPLES: &str = "\
With no command, the window opens.

Examples:
  lootluck add \"Bloodsail Pirates\" --item \"Hyacinth Macaw\" --rate 1/10000
  lootluck kill \"Bloodsail Pirates\" --count 5
  lootluck status
  lootluck export sessions --output sessions.csv

Exit status: 0 done; 2 bad input, with nothing changed; 1 any other failure.";

/// A loot tracker for players who farm rare drops
#[derive(Parser)]
#[command(name = "lootluck", version, after_help = EXAMPLES)]
struct Arguments {
    /// The folder that holds your history [default: $LOOTLUCK_DATA_DIR, else the window's folder]
    #[arg(long, global = true, value_name = "DIR", display_order = 100)]
    data_dir: Option<PathBuf>,
    /// Print one JSON document, with unrounded numbers
    #[arg(long, global = true, display_order = 101)]
    json: bool,
    #[command(subcommand)]
    command: Option<Verb>,
}

#[derive(Subcommand)]
enum Verb {
    /// Start farming a target, or add an item to one
    Add(add::Add),
    /// Log a kill
    Kill(kill::Kill),
    /// Take back a target's newest kill
    Uncount(uncount::Uncount),
    /// Log a drop, which ends that item's streak
    Drop(drop::Drop),
    /// Log one kill on each target of a route that the character can still loot
    Run(run::Run),
    /// Delete the kills that lock a character to a boss or a route
    Untick(untick::Untick),
    /// Start a session before its first kill, so that the first run is timed
    Start(start::Start),
    /// End the session, so that the next gap adds no time
    End(end::End),
    /// Move the kill key on to the next target, or switch to the next character
    Next(next::Next),
    /// Set a target's number of kills
    Total(total::Total),
    /// Write a note into a target's history
    Note(note::Note),
    /// Take back this PC's newest action
    Undo {
        /// Do what the undo key does: refuse if that action is an edit or an import
        #[arg(long)]
        press: bool,
    },
    /// Bring back the action last undone
    Redo,
    /// Show streaks, chances and projections
    Status(status::Status),
    /// Write your history as CSV, JSON or an Excel workbook
    Export(export::Export),
    /// Bring in your history from Rarity, BunnyHunter, a spreadsheet, a combat log or another PC
    Import(import::Import),
    /// Search the built-in mounts, pets and toys
    Catalogue(catalogue::Catalogue),
    /// Give your hunts the catalogue's bosses, places and lockouts. Changes no count, name or rate
    Link(link::Link),
    /// Mark an item as owned. That is no drop
    Own(own::Own),
    /// Make one hunt of two: their kills, time and drops add up
    Merge(merge::Merge),
    /// Manage what you farm: camps, bosses, chests, banners
    #[command(subcommand)]
    Target(target::Target),
    /// Manage what you want from your targets
    #[command(subcommand)]
    Item(item::Item),
    /// Correct single kills, drops and notes
    #[command(subcommand)]
    Entry(entry::Entry),
    /// Add and correct whole sessions
    #[command(subcommand)]
    Session(session::Session),
    /// Manage the characters that lockouts apply to
    #[command(subcommand)]
    Character(character::Character),
    /// Manage routes: the bosses of a raid, or a circuit of rares
    #[command(subcommand)]
    Route(route::Route),
    /// Show and move the regions' resets
    #[command(subcommand)]
    Region(region::Region),
    /// Show and change this PC's settings
    #[command(subcommand)]
    Setting(setting::Setting),
    /// Rank your hunts by the chance of a drop in the hours that you have
    Plan(plan::Plan),
    /// Work out odds, and try drop trials, loot tables, dice, hit points and survival
    Lab(lab::Lab),
    /// Report damage in the data folder, restore from backups, and settle clashes between two PCs
    Doctor(doctor::Doctor),
    /// Print a completion script for a shell
    Completions(completions::Completions),
}

pub(crate) enum Next {
    Exit(ExitCode),
    OpenWindow(DataFolder),
    /// The window was asked for, and this is why it can't open.
    NoFolder(String),
}

/// Carries out the process's command, if it has one.
pub(crate) fn run() -> Next {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) if error.use_stderr() => return Next::Exit(Failure::Usage(error).report()),
        Err(help) => help.exit(),
    };
    let from_environment = std::env::var_os("LOOTLUCK_DATA_DIR").filter(|path| !path.is_empty());
    let given: Option<PathBuf> = arguments.data_dir.or(from_environment.map(PathBuf::from));
    let pc = ThisPc::from_system();
    let folder = match pc.locate(given.clone()) {
        Err(error) if arguments.command.is_none() => return Next::NoFolder(error.to_string()),
        Err(error) => return Next::Exit(Failure::Other(error.to_string()).report()),
        Ok(folder) if folder.root().is_file() => {
            let cause = format!("the data folder {} is a file, not a folder", folder.root().display());
            return Next::Exit(Failure::BadInput(cause).report());
        }
        Ok(folder) => folder,
    };
    let Some(verb) = arguments.command else { return Next::OpenWindow(folder) };
    let console = Console::new(folder, arguments.json, verb.corrects_hunts());
    let status: ExitCode = verb.run(&console).map_or_else(Failure::report, |()| ExitCode::SUCCESS);
    // A command that is given a folder, as in a script, writes nothing outside it.
    if given.is_none() && console.folder.has_own_history() {
        pc.keep_name(&console.folder);
    }
    Next::Exit(status)
}

impl Verb {
    /// Not those that promise to change nothing, nor an undo, which would take back the correction instead.
    fn corrects_hunts(&self) -> bool {
        match self {
            Self::Undo { .. } | Self::Redo | Self::Doctor(_) | Self::Export(_) | Self::Link(_) => false,
            Self::Import(import) => !import.dry_run,
            _ => true,
        }
    }

    fn run(self, console: &Console) -> Result<(), Failure> {
        match self {
            Self::Add(add) => add.run(console),
            Self::Kill(kill) => kill.run(console),
            Self::Drop(drop) => drop.run(console),
            Self::Run(run) => run.run(console),
            Self::Untick(untick) => untick.run(console),
            Self::Start(start) => start.run(console),
            Self::End(end) => end.run(console),
            Self::Next(next) => next.run(console),
            Self::Catalogue(catalogue) => catalogue.run(console),
            Self::Link(link) => link.run(console),
            Self::Own(own) => own.run(console),
            Self::Merge(merge) => merge.run(console),
            Self::Route(route) => route.run(console),
            Self::Total(total) => total.run(console),
            Self::Note(note) => note.run(console),
            Self::Target(target) => target.run(console),
            Self::Item(item) => item.run(console),
            Self::Entry(entry) => entry.run(console),
            Self::Session(session) => session.run(console),
            Self::Region(region) => region.run(console),
            Self::Setting(setting) => setting.run(console),
            Self::Uncount(uncount) => uncount.run(console),
            Self::Undo { press: true } => console.submit(&mut console.open_quickly()?, Action::UndoPress),
            Self::Undo { press: false } => undo::undo(console),
            Self::Redo => undo::redo(console),
            Self::Status(status) => status.run(console),
            Self::Export(export) => export.run(console),
            Self::Import(import) => import.run(console),
            Self::Character(character) => character.run(console),
            Self::Plan(plan) => plan.run(console),
            Self::Lab(lab) => lab.run(console),
            Self::Doctor(doctor) => doctor.run(console),
            Self::Completions(completions) => completions.run(console, Arguments::command()),
        }
    }
}
