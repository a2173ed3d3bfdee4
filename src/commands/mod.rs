//! A request becomes events, or a refusal. Nothing here changes anything itself.

mod adding;
mod characters;
mod clashes;
mod command;
mod correcting;
mod decision;
mod draft;
mod drops;
mod kill_edits;
mod kills;
mod linking;
mod merge;
mod new_hunt;
mod notes;
mod presses;
mod roster;
mod routes;

pub(crate) use command::{
    Command, Correction, DropPlace, KillChange, KillPick, Linked, PressWas, RateEdit, SecondKill, Who,
};
pub(crate) use decision::{Decision, Outcome};
pub(crate) use draft::Draft;
pub(crate) use drops::counts_by_total;
pub(crate) use new_hunt::NewHunt;

use crate::journal::{Event, Refusal, Subject, Witness};
use crate::model::State;
use crate::time::Time;

/// Only a ledger has anything to undo or redo.
pub(crate) fn decide(state: &State, command: &Command, now: Time) -> Result<Decision, Refusal> {
    let mut decision = match *command {
        Command::Add(ref hunt) => adding::add(state, std::slice::from_ref(hunt)),
        Command::AddAll(ref hunts) => adding::add(state, hunts),
        Command::Kill { target, count, at, who, difficulty, force } => kills::log(
            state,
            state.target(target)?,
            kills::NewKill { count, at, who, difficulty, force, witness: Witness::Key },
            now,
        ),
        Command::Uncount { target } => kill_edits::uncount(state.target(target)?, now),
        Command::Run { ref name, ref targets, at, who, difficulty } => routes::run(
            state,
            name,
            targets,
            kills::NewKill { count: 1, at, who, difficulty, force: false, witness: Witness::Tick },
            now,
        ),
        Command::Unlock { ref name, ref targets, at, character } => {
            routes::unlock(state, name, targets, character, at.unwrap_or(now))
        }
        Command::Lock { ref name, ref targets, character } => routes::lock(state, name, targets, character, now),
        Command::Start { target, at } => kills::start_session(state, state.target(target)?, at.unwrap_or(now)),
        Command::End { target, at } => kills::end_session(state, state.target(target)?, at, now),
        Command::EditAll { ref label, ref targets, ref items } => roster::edit_all(state, label, targets, items),
        Command::Link(ref links) => linking::link(state, links),
        Command::Correct { edition, is_automatic, ref hunts } => {
            correcting::correct(state, edition, is_automatic, hunts)
        }
        Command::CountSecondKill { target, kill, ref lockout } => {
            notes::count_second_kill(state.target(target)?, kill, lockout.clone())
        }
        Command::HideCharacters { ref characters, is_hidden } => characters::hide(state, characters, is_hidden),
        Command::DropKey => Ok(drops::press(now)),
        Command::CountAnyway(tick) => notes::count_anyway(state, tick),
        // A drop key that fell on a false kill must find the true one, so its hunt is not written down.
        Command::SettlePress { press, answer } => return presses::settle(state, press, answer),
        Command::Own { ref what, ref catalogue_ids, ref hunts, is_owned } => {
            roster::own(state, what, catalogue_ids, hunts, is_owned)
        }
        Command::Merge { target, into } => merge::merge(state.target(target)?, state.target(into)?),
        Command::SetRoute { ref replacing, ref name, ref targets, minutes } => {
            routes::set(state, replacing.as_deref(), name, targets, minutes)
        }
        Command::Assign { character, ref targets, is_included } => {
            characters::assign(state, character, targets, is_included)
        }
        Command::DropOnKill { target, item, kill } => drops::on_named_kill(state.target(target)?, item, kill),
        Command::DropAtTotal { target, item, total } => drops::at_total(state, state.target(target)?, item, total),
        Command::Drop { target, item, on, at, who } => {
            drops::log(state, state.target(target)?, drops::NewDrop { item, on, at, who }, now)
        }
        Command::Undo | Command::UndoThat(_) => Err(Refusal::NothingToUndo),
        Command::Redo => Err(Refusal::NothingToRedo),
        Command::EditTarget(ref spec) => roster::edit_target(state, spec),
        Command::EditItem(ref spec, rate) => roster::edit_item(state, state.target(spec.target)?, spec, rate, now),
        Command::AddCharacters(ref new) => characters::add(state, new),
        Command::EditCharacter(ref spec) => characters::edit(state, spec),
        Command::SetReset(reset) => characters::set_reset(state, reset),
        Command::SetTotal { target, total } => kills::set_total(state.target(target)?, total, now),
        Command::AddSession { target, start, end, kills } => {
            kills::add_session(state.target(target)?, start, end, kills)
        }
        Command::EditKills { target, pick, change } => kill_edits::edit(state, state.target(target)?, pick, change),
        Command::DeleteKills { target, pick } => kill_edits::delete(state.target(target)?, pick),
        Command::MoveDrop { target, drop, item, place } => {
            drops::relocate(state, state.target(target)?, drop, item, place, now)
        }
        Command::Note { target, at, ref text, replacing } => notes::write(state.target(target)?, at, text, replacing),
        Command::Settle(ref keys) => clashes::settle(state, keys),
        Command::DeleteMarker(marker) => notes::delete_marker(state, marker),
    }?;
    for event in &decision.events {
        event.check()?;
        check_edit(state, event)?;
    }
    drops::keep_found_drops(state, &mut decision);
    Ok(decision)
}

/// A replay would pass over a field that is out of its limits, so the command is refused instead.
fn check_edit(state: &State, event: &Event) -> Result<(), Refusal> {
    let Event::Set(set) = event else { return Ok(()) };
    let Subject::Entity(id) = set.of else { return Ok(()) };
    if let Ok(target) = state.target(id) {
        let mut spec = target.spec.clone();
        set.fields.apply(&mut spec, |_| true);
        return spec.check();
    }
    let hunt = state
        .hunts()
        .filter(|_| set.fields.names().any(|name| ["rule", "start"].contains(&name)))
        .find(|(_, item)| item.id() == id);
    let Some((_, item)) = hunt else { return Ok(()) };
    let mut spec = item.spec.clone();
    set.fields.apply(&mut spec, |_| true);
    spec.check()
}
