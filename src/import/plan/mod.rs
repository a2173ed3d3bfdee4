//! Turns what a file holds into one action. A preview is the difference that this action would make to the state.

mod compare;
mod counter;
mod counts;
mod destination;
mod first_kills;
mod game_counts;
mod kills;
mod known;
mod listed_drops;
mod lockouts;
mod loot;
mod overlap;
mod players;
mod preview;
mod question;
mod setup;
mod targets;
mod totals;

use std::collections::HashSet;

pub(crate) use compare::Repeats;
pub(crate) use first_kills::catalogue_npcs;
pub(crate) use players::Player;
pub(crate) use preview::{Choices, OfferedCharacter, Plan, Row};
pub(crate) use question::{Question, SharedCounts, UnknownSource, Unsettled};

use self::setup::Steps;
use super::error::ImportError;
use super::input::Overlap;
use super::record::{Creature, Import};
use crate::commands::{Decision, Outcome};
use crate::journal::{ActionKind, Event, Id, Kill, Refusal, Transaction};
use crate::ledger::Ledger;
use crate::model::State;
use crate::text::format;
use crate::time::Time;

impl Import {
    /// Fails if nothing in the file can be used.
    pub(crate) fn plan(&self, ledger: &Ledger, now: Time) -> Result<Plan, ImportError> {
        let mut plan = self.plan_events(ledger, ledger.state(), &Choices::default(), now)?;
        let action =
            ledger.next_transaction(self.decision(plan.events.clone(), std::mem::take(&mut plan.brought)), now);
        let has_changes = !plan.events.is_empty() || action.brought.is_some();
        let previewed = has_changes.then(|| ledger.state_with(std::slice::from_ref(&action)));
        let after = previewed.as_ref().unwrap_or(ledger.state());
        if action.brought.is_some() {
            compare::add_merged_rows(&mut plan, ledger.state(), after);
        } else {
            compare::fill_in_rows(&mut plan, ledger.state(), after, action.id);
        }
        Ok(Plan { setup: setup::plan(&plan, self, ledger.state(), after, now), ..plan })
    }

    /// What it would store, with no figures yet. `state` is the ledger's, with any characters that the import adds.
    pub(crate) fn plan_events(
        &self,
        ledger: &Ledger,
        state: &State,
        choices: &Choices,
        now: Time,
    ) -> Result<Plan, ImportError> {
        if let Some(log) = self.as_a_log.as_ref().filter(|_| totals::was_a_day_log(state, ledger.pc(), self)) {
            return log.plan_events(ledger, state, choices, now);
        }
        let named = self.named_creatures().filter(|creature| state.find_target(&creature.name).is_none());
        let unmatched = Creature::most_killed(self.unmatched.iter().cloned().chain(named));
        let mut plan = Plan { format: self.format, remarks: self.remarks.clone(), unmatched, ..Plan::default() };
        if let Some(transactions) = &self.transactions {
            plan.brought = unknown_actions(ledger, transactions);
            plan.transactions = Some((plan.brought.len() as u64, (transactions.len() - plan.brought.len()) as u64));
        }
        totals::plan(&mut plan, state, ledger.pc(), self, choices, now)?;
        kills::plan(&mut plan, state, self, choices, now)?;
        game_counts::plan(&mut plan, state, self, choices);
        lockouts::plan(&mut plan, state, self, choices);
        loot::plan(&mut plan, state, self, choices);
        let may_overlap: bool = self.overlap == Some(Overlap::Separate) || overlap::adds_rows_to_rows(&plan, state);
        if may_overlap && !self.kills.is_empty() {
            let action: Transaction = ledger.next_transaction(self.decision(plan.events.clone(), Vec::new()), now);
            overlap::settle(&mut plan, &ledger.state_with(std::slice::from_ref(&action)), action.id, self);
        }
        Ok(plan)
    }

    /// What a followed log's batch would store, once the hunts that it starts are there.
    pub(crate) fn plan_batch(&self, ledger: &Ledger, choices: &Choices, now: Time) -> Option<Plan> {
        let mut steps = Steps::new(ledger, now);
        steps.start_hunts(&choices.new_hunts).ok()?;
        self.plan_events(ledger, steps.state(), choices, now).ok()
    }

    /// Plans afresh, so that what was saved since the preview is not added twice.
    pub(crate) fn decide(&self, ledger: &Ledger, choices: &Choices, now: Time) -> Result<Decision, Refusal> {
        // Characters come first, so that the file's kills can be theirs.
        let mut steps = Steps::new(ledger, now);
        steps.set_resets(&self.resets)?;
        steps.add_characters(&choices.characters)?;
        steps.start_hunts(&choices.new_hunts)?;
        let mut plan = self.plan_events(ledger, steps.state(), choices, now).map_err(|_| Refusal::Gone("target"))?;
        if let Some(unsettled) = plan.unsettled {
            return Err(Refusal::Unsettled(format!("{}: {unsettled}", self.name)));
        }
        let killed: Vec<String> =
            plan.rows.iter().filter(|row| row.has_changes).map(|row| row.target.clone()).collect();
        steps.events.append(&mut plan.events);
        if self.links && self.transactions.is_none() {
            steps.link(&Vec::from_iter(plan.rows.iter().filter_map(|row| row.id)), &self.owned)?;
        }
        steps.events.iter().try_for_each(Event::check)?;
        if steps.events.is_empty() && plan.brought.is_empty() {
            Err(Refusal::NoChange)
        } else if self.is_followed && self.dead_bosses.is_empty() {
            self.followed_decision(ledger.state(), &killed, steps.events)
        } else {
            Ok(self.decision(steps.events, plan.brought))
        }
    }

    fn decision(&self, events: Vec<Event>, brought: Vec<Transaction>) -> Decision {
        Decision { kind: ActionKind::Import, brought, ..Decision::labelled(format!("importing {}", self.name), events) }
    }

    /// A followed log's batch sounds and reads like kills and drops, not like an import.
    fn followed_decision(&self, state: &State, names: &[String], mut events: Vec<Event>) -> Result<Decision, Refusal> {
        let (mut kills, mut drop): (Vec<Kill>, Option<Outcome>) = Default::default();
        for event in &events {
            match event {
                Event::Kill(kill) => kills.push(*kill),
                Event::Drop(logged) => drop = Some(Outcome::Dropped { target: logged.target, item: logged.item }),
                _ => {}
            }
        }
        let last = kills.iter().max_by_key(|kill| kill.at).ok_or(Refusal::NoChange)?;
        let label = format!(
            "{} of {} from the {}",
            format::counted(kills.len() as u64, "kill"),
            names.join(", "),
            self.format.label
        );
        if self.witness.is_none() {
            events.extend(state.moves_of_stray_presses(&kills));
        }
        let killed = Outcome::Killed { target: last.target, count: kills.len() as u32, character: last.character };
        Ok(Decision {
            kind: ActionKind::Followed,
            outcome: drop.unwrap_or(killed),
            ..Decision::labelled(label, events)
        })
    }
}

/// An export's actions keep their ids, so importing it is the same as syncing a folder: the union of the actions.
fn unknown_actions(ledger: &Ledger, actions: &[Transaction]) -> Vec<Transaction> {
    let mut known: HashSet<Id> = ledger.history().unpacked().into_iter().map(|action| action.id).collect();
    actions.iter().filter(|new| !ledger.history().contains(new.id) && known.insert(new.id)).cloned().collect()
}
