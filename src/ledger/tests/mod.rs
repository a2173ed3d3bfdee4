//! The ledger's behaviour, with no files: a ledger, and a clock that the test moves.

mod bosses;
mod characters;
mod clashes;
mod clock_jumps;
mod counting;
mod edits;
mod lockouts;
mod model;
mod months;
mod properties;
mod rates;
mod routes;
mod two_pcs;

use super::*;
use crate::commands::{Command, Decision, DropPlace, KillChange, KillPick, NewHunt, Outcome, RateEdit, Who};
use crate::journal::{
    ActionKind, CharacterSpec, Difficulty, Event, Id, ItemSpec, Kill, Lockout, Pc, Refusal, Region, RegionReset,
    TargetSpec, Transaction, Witness,
};
use crate::model::{Character, Clash, DropRecord, Item, Itinerary, Locks, NewCharacter, State, Target};
use crate::odds::DropRule;
use crate::time::{HOUR, MINUTE, Time};

/// Seconds after 20:00 UTC on Wednesday, 4 March 2026.
pub(crate) fn at(seconds: i64) -> Time {
    Time::FIRST.plus((1_772_654_400 + seconds) * 1000)
}

pub(crate) fn rule(rate: &str) -> Option<DropRule> {
    Some(DropRule::fixed(rate.parse().unwrap()))
}

pub(crate) fn hunt(name: &str, rate: &str) -> NewHunt {
    NewHunt { target: name.to_owned(), rule: rule(rate), ..NewHunt::default() }
}

pub(crate) fn kill(target: Id, count: u32) -> Command {
    Command::Kill { target, count, at: None, who: Who::Unnamed, difficulty: None, force: false }
}

pub(crate) fn character(name: &str, region: Region) -> Command {
    Command::AddCharacters(vec![NewCharacter {
        name: name.to_owned(),
        region: Some(region),
        ..NewCharacter::default()
    }])
}

pub(crate) fn weekly(name: &str) -> NewHunt {
    NewHunt { lockout: Some(Lockout::weekly()), ..hunt(name, "1%") }
}

/// Events that no command would give.
pub(crate) fn action(kind: ActionKind, events: Vec<Event>) -> Decision {
    Decision::new(kind, events, Outcome::Changed(String::new()))
}

/// A log's record of a kill at that second.
fn logged(target: Id, second: i64) -> Event {
    let origin = Some(Id::of(&[&second.to_string()]));
    Event::Kill(Kill { origin, witness: Witness::Creature, ..Kill::new(target, at(second), 1) })
}

fn drop_on(target: Id, on: Option<u64>) -> Command {
    Command::Drop { target, item: None, on, at: None, who: Who::NextReady }
}

/// One PC.
pub(crate) struct Desk {
    pub ledger: Ledger,
    pub now: Time,
}

impl Desk {
    pub(crate) fn new(pc: &str) -> Self {
        Self { ledger: Ledger::new(Pc::new(pc)), now: at(0) }
    }

    /// With one target.
    pub(crate) fn farming(hunt: NewHunt) -> (Self, Id) {
        let mut desk = Self::new("desktop");
        let target = desk.add(hunt);
        (desk, target)
    }

    fn absorb(&mut self, transactions: Vec<Transaction>) {
        if self.ledger.absorb(transactions) == Freshness::NeedsReplay {
            self.ledger.install(self.ledger.replay());
        }
    }

    fn lines(&self) -> Vec<Transaction> {
        self.ledger.history().lines().to_vec()
    }

    /// The same PC, from its stored lines alone.
    fn restarted(&self) -> Self {
        let mut desk = Self { now: self.now, ..Self::new("desktop") };
        desk.absorb(serde_json::from_str(&serde_json::to_string(&self.lines()).unwrap()).unwrap());
        desk
    }

    fn save(&mut self, decision: Decision) {
        self.absorb(vec![self.ledger.next_transaction(decision, self.now)]);
    }

    /// As an import would.
    pub(crate) fn log(&mut self, events: Vec<Event>) {
        self.save(action(ActionKind::Import, events));
    }

    /// As an import of the other PC's `export all` would.
    pub(crate) fn bring(&mut self, other: &Self) {
        let brought = other.ledger.history().unpacked().into_iter().cloned().collect();
        self.save(Decision { brought, ..action(ActionKind::Import, Vec::new()) });
    }

    pub(crate) fn attempt(&mut self, command: Command) -> Result<Outcome, Refusal> {
        let decision = self.ledger.decide(&command, self.now)?;
        let outcome = decision.outcome.clone();
        self.save(decision);
        Ok(outcome)
    }

    #[track_caller]
    pub(crate) fn run(&mut self, command: Command) -> Outcome {
        self.attempt(command).unwrap()
    }

    #[track_caller]
    pub(crate) fn run_at(&mut self, seconds: i64, command: Command) {
        self.now = at(seconds);
        self.run(command);
    }

    pub(crate) fn add(&mut self, hunt: NewHunt) -> Id {
        let Outcome::Added { target, .. } = self.run(Command::Add(hunt)) else { unreachable!() };
        target
    }

    pub(crate) fn state(&self) -> &State {
        self.ledger.state()
    }

    pub(crate) fn target(&self, id: Id) -> &Target {
        self.state().target(id).unwrap()
    }

    pub(crate) fn item(&self, target: Id) -> &Item {
        &self.target(target).items[0]
    }

    /// The first item's streaks: those that drops ended, then the open one.
    fn streaks(&self, target: Id) -> Vec<u64> {
        let item = self.item(target);
        item.drops.iter().map(|drop| drop.kills).chain([item.streak]).collect()
    }

    fn nth_kill(&self, target: Id, index: usize) -> KillPick {
        KillPick::One(self.target(target).dated_kills().nth(index).unwrap().0)
    }

    /// To two decimals.
    fn percent(&self, target: Id) -> String {
        let item = self.item(target);
        format!("{:.2}", item.curve().unwrap().chance(item.streak).get() * 100.0)
    }
}
