//! Turns a command into events, or refuses it. Changes nothing itself.

mod drops;
mod kills;
mod notes;
mod roster;

use super::{Action, Book, Command, Decision, Event, Id, Outcome, Refusal, Summary, Time};

impl Book {
    pub(crate) fn decide(&self, command: &Command, now: Time) -> Result<Decision, Refusal> {
        let ledger = self.ledger();
        let decision = match *command {
            Command::Add(ref hunt) => roster::add(ledger, hunt),
            Command::Kill { target, count, at, who, force } => {
                kills::log(ledger, ledger.target(target)?, kills::NewKill { count, at, who, force }, now)
            }
            Command::Drop { target, item, on, at, who } => {
                drops::log(ledger, ledger.target(target)?, drops::NewDrop { item, on, at, who }, now)
            }
            Command::Undo => step(self.next_to_undo(), Event::Undo, Outcome::Undone).ok_or(Refusal::NothingToUndo),
            Command::Redo => step(self.next_to_redo(), Event::Redo, Outcome::Redone).ok_or(Refusal::NothingToRedo),
            Command::EditTarget(ref spec) => roster::edit_target(ledger, spec),
            Command::EditItem(ref spec, rate) => roster::edit_item(ledger.target(spec.target)?, spec, rate, now),
            Command::AddCharacter { ref name, region } => roster::add_character(ledger, name, region),
            Command::EditCharacter(ref spec) => roster::edit_character(ledger, spec),
            Command::SetReset(reset) => roster::set_reset(ledger, reset),
            Command::SetTotal { target, total } => kills::set_total(ledger.target(target)?, total, now),
            Command::AddSession { target, start, end, kills } => {
                kills::add_session(ledger.target(target)?, start, end, kills)
            }
            Command::EditKills { target, pick, change } => kills::edit(ledger, ledger.target(target)?, pick, change),
            Command::DeleteKills { target, pick } => kills::delete(ledger.target(target)?, pick),
            Command::MoveDrop { target, drop, item, place } => {
                drops::relocate(ledger, ledger.target(target)?, drop, item, place, now)
            }
            Command::Note { target, at, ref text, replacing } => {
                notes::write(ledger.target(target)?, at, text, replacing)
            }
            Command::DeleteMarker { target, marker } => notes::delete_marker(ledger.target(target)?, marker),
        }?;
        decision.events.iter().try_for_each(Event::check)?;
        Ok(decision)
    }
}

fn step(action: Option<&Action>, event: fn(Id) -> Event, outcome: fn(Summary) -> Outcome) -> Option<Decision> {
    action.map(|action| Decision { events: vec![event(action.id)], outcome: outcome(action.summary()) })
}
