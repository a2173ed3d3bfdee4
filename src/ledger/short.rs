//! A checkpoint of a long history: its facts, with the old kills summed up.
//!
//! It replays to the same figures, and takes new kills as the whole history would. Whatever reaches back among the
//! summed kills needs the whole history instead.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::journal::{Entity, Event, EventRef, Fact, Id, MAX_COUNTER, Seen, Subject, Transaction, Witness};
use crate::model::{Earlier, PRESS_REACH_MILLIS, State, Target, replay};
use crate::time::Time;

/// The fields that no sum depends on.
const HARMLESS_FIELDS: [&str; 6] = ["pinned", "archived", "collected", "look", "rule", "unit"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ShortHistory {
    /// It stands for every action up to this one.
    pub(super) counter: u64,
    pub(super) seen: Seen,
    /// Each with only the events that are kept, and their indexes unless those count up from 0.
    actions: Vec<(Transaction, Vec<u32>)>,
    pub(super) earlier: Earlier,
    /// What this PC would undo and redo next, with only enough of it to say so.
    pub(super) undo: Option<Transaction>,
    pub(super) redo: Option<Transaction>,
    /// The saves that old lines name by their path.
    pub(super) counter_files: Vec<std::path::PathBuf>,
    #[serde(default)]
    pub(super) declined_edition: Option<u32>,
}

impl ShortHistory {
    /// `state` is the replay of `facts`. `None` if the figures would not be the same.
    pub(super) fn of(facts: &[Fact], state: &State, now: Time) -> Option<Self> {
        let mut spared: FxHashSet<Id> = FxHashSet::default();
        // The sums suit nearly every target. The second try leaves the others as they are.
        for _ in 0..2 {
            let (earlier, summed) = Earlier::of(state, now, &spared);
            let mut short = Self { earlier, ..Self::default() };
            for fact in facts {
                if !(matches!(fact.event(), Event::Kill(_)) && summed.contains(&fact.address())) {
                    short.keep(fact);
                }
            }
            for (_, indexes) in &mut short.actions {
                if indexes.iter().copied().eq(0..indexes.len() as u32) {
                    indexes.clear();
                }
            }
            spared = state.targets_that_differ(&replay(short.facts(), &short.earlier));
            if spared.is_empty() {
                return Some(short);
            }
        }
        None
    }

    fn keep(&mut self, fact: &Fact) {
        let (action, indexes) = match self.actions.last_mut() {
            Some(last) if last.0.id == fact.action.id => last,
            _ => self.actions.push_mut((fact.action.heading(), Vec::new())),
        };
        action.events.push(fact.event().clone());
        indexes.push(fact.index);
    }

    pub(super) fn facts(&self) -> Vec<Fact<'_>> {
        let mut facts: Vec<Fact> = Vec::new();
        for (action, indexes) in &self.actions {
            for (place, event) in action.events.iter().enumerate() {
                facts.push(Fact::new(action, indexes.get(place).copied().unwrap_or(place as u32), event));
            }
        }
        facts
    }

    /// The replay relies on the limits of a journal line.
    pub(crate) fn is_within_limits(&self) -> bool {
        let mut events = self.actions.iter().flat_map(|(action, _)| &action.events);
        self.counter <= MAX_COUNTER
            && self.actions.iter().all(|(action, _)| action.counter <= self.counter)
            && self.earlier.is_within_limits()
            && events.all(|event| matches!(event, Event::Amount(_)) || event.check().is_ok())
    }

    /// Whether it gives the same figures with these lines as the whole history would. `since` are the lines that it
    /// has taken already.
    pub(super) fn allows(&self, since: &[Transaction], state: &State, lines: &[Transaction]) -> bool {
        let recent = |id: Id| lines.iter().chain(since).rfind(|line| line.id == id);
        let is_allowed = |event: &Event| match event {
            Event::Undo(id) | Event::Redo(id) => recent(*id).is_some(),
            Event::Remove(record) => recent(record.transaction).is_some() || is_a_late_kill(state, *record),
            other => is_harmless(state, other),
        };
        lines
            .iter()
            .all(|line| line.counter > self.counter && line.brought.is_none() && line.events.iter().all(is_allowed))
    }
}

/// Unticking a box removes one of this lockout's kills. The target must keep a session to show.
fn is_a_late_kill(state: &State, record: EventRef) -> bool {
    state.targets().iter().any(|target| {
        let mut late = target.dated_kills().rev().take_while(|(_, kill)| is_late(state, target, kill.at));
        target.sessions.len() > 1 && late.any(|(event, _)| event == record)
    })
}

/// Whether the target and its route have each kill from this time on.
fn is_late(state: &State, target: &Target, time: Time) -> bool {
    target.is_whole_from(time) && state.route_of(target).is_none_or(|route| route.is_whole_from(time))
}

fn is_harmless(state: &State, event: &Event) -> bool {
    match event {
        // It can change which of the old kills a counter's attempts are.
        Event::Kill(kill) if kill.witness == Witness::Lockout => false,
        // It can say which hunt an old drop key meant.
        Event::Drop(drop) if drop.origin.is_some() => false,
        Event::Lock(lock) => state.target(lock.target).is_ok_and(|target| {
            let period: i64 = target.spec.lockout.as_ref().map_or(0, |lockout| lockout.period_millis());
            target.is_whole_from(lock.at.min(lock.until.plus(-period)))
        }),
        Event::Kill(kill) if !kill.settled => state.target(kill.target).is_ok_and(|target| {
            is_late(state, target, kill.at.plus(-target.idle_millis().max(PRESS_REACH_MILLIS)))
                && kill.spent.is_none_or(|spent| target.is_whole_from(spent.since))
        }),
        Event::Drop(drop) => {
            // The kill that it lands on must be one of its own, and not the last of a sum.
            let target = state.target(drop.target).ok();
            let item = target.and_then(|target| target.item(drop.item).ok());
            let last = target.zip(item).zip(drop.at).and_then(|((target, item), at)| {
                target.kills_between(Time::FIRST, at).rfind(|(_, kill)| item.spec.drops_on(kill.difficulty))
            });
            drop.back == 0 && target.zip(last).is_some_and(|(target, (_, kill))| target.is_whole_from(kill.at))
        }
        Event::DropKey(at) => state.targets().iter().all(|target| target.is_whole_from(at.plus(-target.idle_millis()))),
        Event::Start(mark) | Event::End(mark) => {
            state.target(mark.target).is_ok_and(|target| is_late(state, target, mark.at))
        }
        Event::Set(set) => {
            matches!(set.of, Subject::Entity(_)) && set.fields.names().all(|name| HARMLESS_FIELDS.contains(&name))
        }
        Event::Add(entity) => match &**entity {
            Entity::Target(spec) => state.new_id(spec.id) == spec.id && spec.route.is_none(),
            Entity::Hunt(spec) => state.new_id(spec.id) == spec.id,
            Entity::Character(_) | Entity::Counter(_) => true,
        },
        Event::SetAside(press) => state.can_doubt(press.at),
        Event::Guess(guess) => state.can_doubt(guess.at),
        Event::Note(_) | Event::Owned(_) | Event::NotOwned(_) | Event::Label(_) => true,
        _ => false,
    }
}
