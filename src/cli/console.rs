//! What every command shares: the data folder on one side, standard output on the other.

use std::io::{self, BufWriter, IsTerminal, Write};

use serde::Serialize;

use super::entry_id::EntryId;
use super::failure::{Failure, tell};
use super::remarks;
use crate::app::{Action, App, Clock, Damage, DataFolder, Done, Receipt, Settings};
use crate::commands::Outcome;
use crate::journal::Event;
use crate::model::{Character, State, Target};
use crate::report::status::TargetStatus;
use crate::report::{effect, outcome};
use crate::text::format;
use crate::time::Time;

pub(super) struct Console {
    pub folder: DataFolder,
    pub json: bool,
    /// Whether opening the history brings its linked hunts up to the catalogue.
    corrects_hunts: bool,
}

/// The history, opened for one command.
pub(super) struct Opened {
    pub app: App,
    told: Vec<Damage>,
}

#[derive(Serialize)]
struct Saved<'a> {
    message: &'a str,
    target: Option<TargetStatus<'a>>,
}

/// What the keys on this PC now act on.
#[derive(Serialize)]
struct Chosen<'a> {
    message: &'a str,
    target: Option<TargetStatus<'a>>,
    character: Option<&'a str>,
    following: Option<&'a str>,
}

impl Console {
    pub(super) fn new(folder: DataFolder, json: bool, corrects_hunts: bool) -> Self {
        Self { folder, json, corrects_hunts }
    }

    /// Loads the history, and warns of any damage in it.
    pub(super) fn open(&self) -> Opened {
        let mut opened = self.open_quietly();
        opened.warn_of_damage();
        opened
    }

    /// For a command that would give a wrong answer, or blame its input, if this PC's history
    /// could not be read.
    pub(super) fn open_readable(&self) -> Result<Opened, Failure> {
        self.open_quietly().checked()
    }

    /// The same for a command that lists no single old kills, and so can start from the cache.
    pub(super) fn open_quickly(&self) -> Result<Opened, Failure> {
        self.corrected(App::open_quickly(self.folder.clone(), Clock::system())).checked()
    }

    pub(super) fn open_quietly(&self) -> Opened {
        self.corrected(App::open(self.folder.clone(), Clock::system()))
    }

    fn corrected(&self, mut app: App) -> Opened {
        if self.corrects_hunts
            && let Some(corrected) = app.correct_hunts()
        {
            app.back_up();
            tell("note", &format!("{} `lootluck undo` takes it back.", corrected.notice));
        }
        Opened { app, told: Vec::new() }
    }

    /// Prints the document with `--json`, and otherwise the lines for people.
    pub(super) fn print(&self, document: &impl Serialize, lines: impl FnOnce() -> Vec<String>) -> Result<(), Failure> {
        self.stream(|out| {
            if self.json {
                serde_json::to_writer_pretty(&mut *out, document)?;
                writeln!(out)
            } else {
                lines().iter().try_for_each(|line| writeln!(out, "{}", format::one_line(line)))
            }
        })
    }

    /// One line for each row.
    pub(super) fn print_list<Row>(
        &self,
        document: &impl Serialize,
        rows: &[Row],
        if_none: &str,
        line: impl Fn(&Row) -> String,
    ) -> Result<(), Failure> {
        self.print(
            document,
            || if rows.is_empty() { vec![if_none.to_owned()] } else { rows.iter().map(line).collect() },
        )
    }

    /// A reader that stops early, as `head` does, is no failure.
    pub(super) fn stream(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        let mut out = BufWriter::new(io::stdout().lock());
        let written = if io::stdout().is_terminal() {
            let mut bytes = Vec::new();
            write(&mut bytes).and_then(|()| out.write_all(for_terminal(&String::from_utf8_lossy(&bytes)).as_bytes()))
        } else {
            write(&mut out)
        };
        match written.and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Failure::Other(format!("can't write to standard output: {error}")))
            }
            _ => Ok(()),
        }
    }

    /// Saves a change, and says what it did.
    pub(super) fn submit(&self, opened: &mut Opened, action: impl Into<Action>) -> Result<(), Failure> {
        opened.save(action, |app, receipt| self.print_receipt(app, receipt))
    }

    /// The same, for a change that names things in the history.
    pub(super) fn change<A: Into<Action>>(
        &self,
        make: impl FnOnce(&State) -> Result<A, Failure>,
    ) -> Result<(), Failure> {
        let mut opened = self.open_readable()?;
        let action = make(opened.app.ledger().state())?;
        self.submit(&mut opened, action)
    }

    /// Changes what the keys on this PC act on.
    pub(super) fn choose(
        &self,
        choose: impl FnOnce(&mut Settings, &State, Time) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let app = self.open_readable()?.app;
        let mut settings = app.settings();
        choose(&mut settings, app.ledger().state(), app.now())?;
        self.save_choice(&app, settings)
    }

    pub(super) fn save_choice(&self, app: &App, settings: Settings) -> Result<(), Failure> {
        app.change_settings(|saved| saved.clone_from(&settings))?;
        let (ledger, now) = (app.ledger(), app.now());
        let state = ledger.state();
        let message = remarks::what_is_active(&settings, state, now);
        let chosen = Chosen {
            message: &message,
            target: settings.active_target(state, now).map(|target| TargetStatus::new(state, target, now)),
            character: settings.current_character(state).map(Character::label),
            following: settings.itinerary.as_ref().map(|itinerary| itinerary.name.as_str()),
        };
        self.print(&chosen, || vec![message.clone()])
    }

    fn print_receipt(&self, app: &App, receipt: &Receipt) -> Result<(), Failure> {
        let ledger = app.ledger();
        let state = ledger.state();
        let message = outcome::sentence(state, receipt.transaction, &receipt.outcome);
        let target = match receipt.outcome {
            Outcome::Added { target, .. } | Outcome::Killed { target, .. } | Outcome::Dropped { target, .. } => {
                state.target(target).ok()
            }
            _ => None,
        };
        let status = target.map(|target| TargetStatus::new(state, target, app.now()));
        self.print(&Saved { message: &message, target: status }, || {
            let mut lines = vec![message.clone()];
            if let Some(saved) = ledger.next_to_undo().filter(|saved| saved.id == receipt.transaction) {
                let killed = saved.events.iter().filter_map(|event| match (event, &receipt.outcome) {
                    (Event::Kill(kill), Outcome::Ran(_)) => state.target(kill.target).ok().map(Target::name),
                    _ => None,
                });
                lines.extend(killed.map(|name| format!("+1 {name}")));
                lines.extend(remarks::no_attempts(state, saved));
                lines.extend(outcome::ticks_in_saves(state, saved).into_iter().map(|(tick, sentence)| {
                    format!("{sentence} `lootluck entry edit {} --extra` counts it anyway.", EntryId(tick))
                }));
            }
            if let (Outcome::Added { .. }, Some(target)) = (&receipt.outcome, target) {
                lines.extend(remarks::out_of_season(target, app.now()));
            }
            lines.extend(target.into_iter().flat_map(remarks::pity_questions));
            if receipt.outcome == Outcome::DropKey {
                lines.extend(
                    state.unnamed_drops().last().into_iter().flat_map(|drop| remarks::unnamed_drop(state, drop)),
                );
            }
            lines
        })
    }
}

impl Opened {
    fn checked(mut self) -> Result<Self, Failure> {
        self.app.store.check_readable()?;
        self.warn_of_damage();
        Ok(self)
    }

    /// Saves a change, then prints what it did.
    pub(super) fn save(
        &mut self,
        action: impl Into<Action>,
        print: impl FnOnce(&App, &Receipt) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let action = action.into();
        let warning = effect::future_warning(action.typed_time(), self.app.now());
        let Done::Saved(receipt) = self.app.submit(action)? else { return Ok(()) };
        if let Some(warning) = warning {
            tell("warning", &format!("{warning}; `lootluck undo` takes it back"));
        }
        // The action is on disk. Failing now would make a script log it a second time.
        if let Err(Failure::Other(cause)) = print(&self.app, &receipt) {
            tell("warning", &format!("saved, but {cause}"));
        }
        self.after_saving();
        Ok(())
    }

    pub(super) fn after_saving(&mut self) {
        self.app.back_up();
        self.warn_of_damage();
    }

    fn warn_of_damage(&mut self) {
        let mut damage = self.app.damage();
        // A torn line turns into a bad one with the next write, and is still the same damage.
        let is_same = |one: &Damage, other: &Damage| one == other || one.line.is_some() && one.line == other.line;
        damage.retain(|damage| !self.told.iter().any(|told| is_same(told, damage)));
        for damage in &damage {
            tell("warning", &damage.to_string());
        }
        if !damage.is_empty() {
            tell("note", "`lootluck doctor` shows what can be done");
        }
        self.told.append(&mut damage);
    }
}

/// With the control characters that a terminal would act on written as JSON escapes, so that a JSON document keeps
/// its meaning. serde_json leaves U+007F to U+009F as they are, and U+009B starts a terminal's commands.
fn for_terminal(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() && !matches!(letter, '\n' | '\t') {
            safe.push_str(&format!("\\u{:04x}", u32::from(letter)));
        } else {
            safe.push(letter);
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_reaches_a_terminal_with_its_meaning_and_no_control_character() {
        let name: String = ('\0'..='\u{ff}').collect();
        let shown = for_terminal(&serde_json::to_string(&name).unwrap());
        assert!(!shown.contains(char::is_control), "{shown:?}");
        assert_eq!(serde_json::from_str::<String>(&shown).unwrap(), name);
    }
}
