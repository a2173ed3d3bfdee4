//! The evening as it goes: what was just counted, and whether the raid is on the right difficulty.

use crate::catalogue::{Kinds, difficulty};
use crate::journal::{ActionKind, Difficulty, Event, EventRef, Kill, Transaction};
use crate::ledger::Ledger;
use crate::model::{Character, Item, State, Target};
use crate::time::{HOUR, Time};

const EVENING_MILLIS: i64 = 12 * HOUR;
/// They bound a frame's work, however long the grind or the import.
const MOST_RECORDS_READ: usize = 400;
const MOST_KILLS_LISTED: usize = 30;

/// A kill as the ledger has it now, whoever told of it.
pub(crate) struct CountedKill<'a> {
    pub target: &'a Target,
    pub event: EventRef,
    pub kill: Kill,
}

/// The kills that the latest actions brought, the newest action's first. A grind has only its last.
pub(crate) fn just_counted(ledger: &Ledger, now: Time) -> Vec<CountedKill<'_>> {
    let actions = ledger.history().lines().iter().rev().take(MOST_RECORDS_READ);
    let recent = actions.filter(|action| now.since(action.logged) <= EVENING_MILLIS);
    let mut counted: Vec<CountedKill> = Vec::new();
    for record in recent.flat_map(|action| records_of(action, now)).take(MOST_RECORDS_READ) {
        let Ok(target) = ledger.state().target(record.target) else { continue };
        let is_listed = |other: &CountedKill| {
            other.target.id() == target.id() && (target.spec.lockout.is_none() || other.kill.at == record.at)
        };
        // A record that was undone, or that another tells better, has no kill at its time.
        let kills = target.kills_between(record.at, record.at).rev();
        if !counted.iter().any(is_listed) {
            counted.extend(kills.map(|(event, kill)| CountedKill { target, event, kill }).take(MOST_KILLS_LISTED));
        }
        if counted.len() >= MOST_KILLS_LISTED {
            break;
        }
    }
    counted
}

/// The newest first. An import's old kills are history, and no news.
fn records_of(action: &Transaction, now: Time) -> Vec<&Kill> {
    let mut records: Vec<&Kill> = Vec::new();
    for event in action.events.iter().rev().take(MOST_RECORDS_READ) {
        if let Event::Kill(kill) = event
            && (action.kind == ActionKind::Followed && kill.witness.is_a_log() || now.since(kill.at) <= EVENING_MILLIS)
        {
            records.push(kill);
        }
    }
    records.sort_by_key(|kill| std::cmp::Reverse(kill.at));
    records
}

impl<'a> CountedKill<'a> {
    /// The open hunts that it was an attempt for, and those that dropped on it, each with whether it did.
    pub(crate) fn hunts(&self, state: &State) -> Vec<(&'a Item, bool)> {
        let mut hunts: Vec<(&Item, bool)> = Vec::new();
        for item in &self.target.items {
            let has_dropped: bool = item.drops.iter().any(|drop| drop.kill == Some(self.event));
            if has_dropped || !item.spec.collected && self.is_an_attempt_for(item, state) {
                hunts.push((item, has_dropped));
            }
        }
        hunts
    }

    pub(crate) fn is_no_attempt(&self, state: &State) -> bool {
        !self.target.items.iter().any(|item| self.is_an_attempt_for(item, state))
    }

    fn is_an_attempt_for(&self, item: &Item, state: &State) -> bool {
        let killer: Option<&Character> = self.kill.character.and_then(|id| state.character(id));
        killer.is_none_or(|killer| killer.can_loot(&item.spec))
            && self.target.no_attempts_between(item, self.kill.at, self.kill.at).is_empty()
    }
}

/// A sentence for each item that the character can still get in this place, but not on this difficulty.
/// Where no difficulty has all of a boss's items, one that has the most is not wrong.
pub(crate) fn wrong_difficulty(
    state: &State,
    (place, played): (&str, Difficulty),
    character: Option<&Character>,
    kinds: Kinds,
    now: Time,
) -> Vec<String> {
    let mut warnings: Vec<String> = Vec::new();
    for boss in state.targets().iter().filter(|boss| boss.is_open() && boss.spec.place.as_deref() == Some(place)) {
        let items: Vec<&Item> = boss.wanted_items().filter(|item| kinds.wants(item)).collect();
        let count = |on: Difficulty| items.iter().filter(|item| item.spec.drops_on(Some(on))).count();
        for item in items.iter().filter(|item| !item.spec.drops_on(Some(played))) {
            let is_ready: bool = state.item_locks(boss, item, now).is_none_or(|locks| {
                character.map_or(locks.attempts_left > 0, |character| locks.ready.contains(&character))
            });
            if is_ready && item.spec.difficulties.iter().any(|own| count(*own) > count(played)) {
                let (name, only) = (item.name(), difficulty::names(&item.spec.difficulties));
                let warning = format!("{name} drops only on {only}, and this is {}.", difficulty::name(played));
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
        }
    }
    warnings
}
