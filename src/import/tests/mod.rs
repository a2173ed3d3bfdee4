//! Imports into a ledger in memory. One file per format, and one for what holds of them all.

#[cfg(target_os = "linux")]
pub(crate) mod addon;
mod bosses;
mod columns;
mod counters;
mod days;
mod drop_tables;
mod editions;
mod honest_week;
mod lockouts;
pub(crate) mod log;
mod misread_logs;
mod once;
mod one_history;
mod properties;
mod runelite;
pub(crate) mod saves;
mod setup;
mod shared_counts;
mod sheet_copies;
mod sheet_logs;
mod sources;
mod tables;
mod workbooks;

use std::path::Path;

use chrono::NaiveDate;

use super::input::Input;
use super::*;
use crate::commands::{Command, Decision, NewHunt, Who};
use crate::journal::{Pc, Refusal};
use crate::ledger::Ledger;
use crate::model::{Item, NewCharacter, Target};
use crate::report::month::Month;
use crate::time::{Time, local};

fn time(text: &str) -> Time {
    local::parse(text).unwrap()
}

struct Player {
    ledger: Ledger,
    now: Time,
    options: Options,
    choices: Choices,
}

impl Player {
    fn new() -> Self {
        Self {
            ledger: Ledger::new(Pc::new("desktop")),
            now: time("2026-06-15T12:00:00Z"),
            options: Options::default(),
            choices: Choices::default(),
        }
    }

    /// Farms foxes, which are creature 47676.
    fn with_foxes(kills: u64) -> Self {
        let mut player = Self::new();
        player.run(Command::Add(NewHunt {
            target: "Foxes".to_owned(),
            kills,
            npcs: vec![47676],
            ..NewHunt::default()
        }));
        player
    }

    fn save(&mut self, decision: Decision) {
        let _ = self.ledger.absorb(vec![self.ledger.next_transaction(decision, self.now)]);
        self.ledger.install(self.ledger.replay());
        self.now = self.now.plus(1000);
    }

    fn run(&mut self, command: Command) {
        self.save(self.ledger.decide(&command, self.now).unwrap());
    }

    fn kill(&mut self, name: &str, count: u32, at: Time) {
        self.run(Command::Kill {
            target: self.target(name).id(),
            count,
            at: Some(at),
            who: Who::Unnamed,
            difficulty: None,
            force: false,
        });
    }

    fn drop(&mut self, name: &str) {
        let item = Some(self.item(name).id());
        self.run(Command::Drop { target: self.target(name).id(), item, on: None, at: None, who: Who::Unnamed });
    }

    fn try_import(&mut self, path: &str, content: impl AsRef<[u8]>) -> Result<Plan, ImportError> {
        self.try_import_dated(path, content, self.now)
    }

    fn try_import_dated(&mut self, path: &str, content: impl AsRef<[u8]>, modified: Time) -> Result<Plan, ImportError> {
        let (npcs, options) = (&wanted_npcs(self.ledger.state()), &self.options);
        let input = Input { path: Path::new(path), modified, options, npcs, is_followed: false };
        self.submit(&read::read(content.as_ref(), 0, &input)?)
    }

    fn submit(&mut self, import: &Import) -> Result<Plan, ImportError> {
        let plan = import.plan(&self.ledger, self.now)?;
        match import.decide(&self.ledger, &self.choices, self.now) {
            Ok(decision) => self.save(decision),
            Err(Refusal::Unsettled(_)) => assert!(plan.unsettled.is_some()),
            Err(refusal) => assert_eq!((refusal, plan.has_news(&self.choices)), (Refusal::NoChange, false)),
        }
        Ok(plan)
    }

    fn summary_of(&mut self, path: &str, content: impl AsRef<[u8]>) -> String {
        self.import(path, content).summary(&Choices::default())
    }

    #[track_caller]
    fn import(&mut self, path: &str, content: impl AsRef<[u8]>) -> Plan {
        self.try_import(path, content).unwrap()
    }

    #[track_caller]
    fn is_refused(&mut self, content: impl AsRef<[u8]>, cause: &str) {
        let message = self.try_import("file", content).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }

    #[track_caller]
    fn target(&self, name: &str) -> &Target {
        self.ledger.state().target_named(name).unwrap()
    }

    #[track_caller]
    fn item(&self, target: &str) -> &Item {
        &self.target(target).items[0]
    }

    /// A target's kills, its first item's streak, and the streaks that its drops ended.
    #[track_caller]
    fn counts(&self, target: &str) -> (u64, u64, Vec<u64>) {
        let item = self.item(target);
        (self.target(target).kills, item.streak, item.drops.iter().map(|drop| drop.kills).collect())
    }

    fn add_characters(&mut self, names: &[&str]) {
        let named = |name: &&str| NewCharacter { name: (*name).to_owned(), ..NewCharacter::default() };
        self.run(Command::AddCharacters(names.iter().map(named).collect()));
    }

    /// The names of those who are locked to it at that time.
    fn locked(&self, target: &str, at: Time) -> Vec<&str> {
        let locks = self.ledger.state().locks(self.target(target), at).unwrap();
        locks.locked.iter().map(|lock| lock.character.spec.name.as_str()).collect()
    }

    /// Each day's kills, as History has them.
    fn days(&self) -> Vec<(NaiveDate, u64)> {
        let (state, mut days) = (self.ledger.state(), Vec::new());
        let mut next: Option<NaiveDate> = Month::new(state, None, None).map(|newest| newest.oldest);
        while let Some(month) = next.and_then(|first_day| Month::new(state, None, Some(first_day))) {
            days.extend(
                month.days.iter().map(|(date, day)| (*date, day.figures.kills)).filter(|(_, kills)| *kills > 0),
            );
            next = month.later;
        }
        days
    }

    fn rate(&self, target: &str) -> Option<f64> {
        self.item(target).rule().map(|rule| rule.rate.get())
    }

    fn kill_times(&self, target: &str) -> Vec<String> {
        self.target(target).dated_kills().map(|(_, kill)| kill.at.rfc3339()).collect()
    }
}

fn unknown_source(plan: Plan) -> Option<(Vec<String>, String)> {
    let Unsettled::Source(source) = plan.unsettled? else { return None };
    Some((source.counters, source.own_name))
}

fn skipped(plan: &Plan) -> Vec<String> {
    plan.remarks.skipped.iter().map(|skipped| format!("{}: {}", skipped.place, skipped.reason)).collect()
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}
