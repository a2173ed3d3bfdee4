//! Seeded random play on two PCs, and what must hold whatever it is.

mod honest;
mod orders;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Freshness, Ledger};
use crate::commands::{Command, Decision, Outcome};
use crate::journal::{ActionKind, Counter, Entity, Event, Find, Holds, Id, Kill, Pc, Reading, Transaction, Witness};
use crate::time::Time;

/// 20:00 UTC on Wednesday, 4 March 2026.
fn first_evening() -> Time {
    Time::FIRST.plus(1_772_654_400_000)
}

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn below(&mut self, limit: usize) -> usize {
        self.0.random_range(0..limit)
    }

    fn one_in(&mut self, sides: usize) -> bool {
        self.below(sides) == 0
    }

    fn seconds(&mut self, least: i64, most: i64) -> i64 {
        self.0.random_range(least * 1000..=most * 1000)
    }
}

/// A PC that takes each action as the running program does, with no replay unless one is needed.
struct Computer {
    ledger: Ledger,
}

impl Computer {
    fn new(name: &str) -> Self {
        Self { ledger: Ledger::new(Pc::new(name)) }
    }

    fn absorb(&mut self, lines: Vec<Transaction>) {
        if self.ledger.absorb(lines) == Freshness::NeedsReplay {
            self.ledger.install(self.ledger.replay());
        }
    }

    fn lines(&self) -> Vec<Transaction> {
        self.ledger.history().lines().to_vec()
    }

    /// The action's id comes from the dice too, since it orders two PCs' actions of one counter.
    fn save(&mut self, decision: Decision, now: Time, dice: &mut Dice) {
        let line = Transaction { id: Id::from_bits(dice.0.random()), ..self.ledger.next_transaction(decision, now) };
        line.check().unwrap();
        self.absorb(vec![line]);
    }

    /// `None` if it is refused.
    fn run(&mut self, command: Command, now: Time, dice: &mut Dice) -> Option<Outcome> {
        let decision = self.ledger.decide(&command, now).ok()?;
        let outcome = decision.outcome.clone();
        self.save(decision, now, dice);
        Some(outcome)
    }

    fn import(&mut self, events: Vec<Event>, now: Time, dice: &mut Dice) {
        self.save(Decision { kind: ActionKind::Import, ..Decision::labelled("a file".to_owned(), events) }, now, dice);
    }

    fn logged_kill(&self, target: Id, at: Time, character: Option<Id>) -> Event {
        let origin = Some(Id::from_bits(at.millis() as u64));
        let mut kill = Kill { witness: Witness::Creature, origin, character, ..Kill::new(target, at, 1) };
        let state = self.ledger.state();
        kill.spent = state.target(target).ok().and_then(|target| state.spent_by(target, &kill, None));
        Event::Kill(kill)
    }
}

fn sync([one, other]: &mut [Computer; 2]) {
    let lines = [one.lines(), other.lines()].concat();
    one.absorb(lines.clone());
    other.absorb(lines);
}

/// What an addon's save says of one hunt. `found_on` are the attempts with a drop.
fn save_of((target, item): (Id, Id), at: Time, kills: &[Time], found_on: &[u64], has_days: bool) -> Vec<Event> {
    let id = Id::from_bits(7);
    let (name, tool) = ("Save.lua".to_owned(), "rarity".to_owned());
    let counter = Counter::new(id, name, tool);
    let mut finds: Vec<Find> = Vec::new();
    for &total in found_on {
        finds.push(Find {
            kills: total - finds.last().map_or(0, |last| last.total),
            total,
            span: None,
            farm_millis: None,
        });
    }
    let by_day = kills.chunk_by(|one, other| one.utc().date_naive() == other.utc().date_naive());
    let reading = Reading {
        counter: id,
        target,
        item,
        at,
        part: String::new(),
        names: Default::default(),
        attempts: kills.len() as u64,
        streak: kills.len() as u64 - found_on.last().unwrap_or(&0),
        days: by_day.filter(|_| has_days).map(|day| (day[0].utc().date_naive(), day.len() as u64)).collect(),
        finds,
        farm_millis: 0,
        paced: false,
        holds: Holds::Everything,
        lags: false,
        is_baseline: false,
        log: None,
        drop_log: None,
    };
    vec![Event::Add(Box::new(Entity::Counter(counter))), Event::Reading(Box::new(reading))]
}
