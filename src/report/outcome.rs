//! What an action did, or what undoing it would take back, in words.

use super::farming;
use super::streak::{StreakSummary, drop_story};
use crate::commands::Outcome;
use crate::journal::{Event, EventRef, Id, Summary, Transaction};
use crate::model::{DropRecord, Item, Session, State, Target};
use crate::odds::describe;
use crate::text::format;
use crate::time::{Time, local};

/// Completes "Undo …".
pub(crate) fn summary(state: &State, summary: &Summary) -> String {
    match summary {
        Summary::Label(label) => label.clone(),
        Summary::Kills { target, count, at } => format!(
            "{} of {} ({})",
            format::counted((*count).into(), "kill"),
            state.target(*target).map_or("a deleted target", Target::name),
            local::date_and_time(*at)
        ),
    }
}

/// A note's text, or what a correction, a rate change or an imported total says.
pub(crate) fn marker(state: &State, target: &Target, marker: &Event) -> Option<String> {
    match marker {
        Event::Note(note) => Some(note.text.clone()),
        Event::Start(_) => Some("Session started".to_owned()),
        Event::Lock(lock) => {
            let whose: String =
                state.character_name(lock.character).map(|name| format!(" for {name}")).unwrap_or_default();
            Some(format!("Locked{whose} until {}, with no attempt", crate::time::local::date(lock.until)))
        }
        Event::End(_) => Some("Session ended".to_owned()),
        Event::Total(total) => Some(format!("Total set to {}", format::counted(total.kills, "kill"))),
        Event::Amount(amount) if let Some((counter, kills)) = amount.counter => Some(imported(state, kills, counter)),
        Event::Amount(amount) => {
            let direction = if amount.kills < 0 { "lowered" } else { "raised" };
            Some(format!("Total {direction} by {}", format::counted(amount.kills.unsigned_abs(), "kill")))
        }
        Event::RateChange(change) => {
            Some(format!("{} changed to {}", target.item(change.item).ok()?.name(), describe::rule(Some(change.rule))))
        }
        Event::Reading(reading) => Some(imported(state, reading.attempts, reading.counter)),
        _ => None,
    }
}

fn imported(state: &State, kills: u64, counter: Id) -> String {
    let counter = state.counters().iter().find(|known| known.id == counter);
    format!(
        "Imported a total of {} from {}",
        format::counted(kills, "kill"),
        counter.map_or("a file", |counter| &counter.name)
    )
}

/// `Fox Kit from Baradin Fox`, or the one name where they are the same.
pub(crate) fn hunt_name(target: &Target, item: &Item) -> String {
    if item.name() == target.name() {
        item.name().to_owned()
    } else {
        format!("{} from {}", item.name(), target.name())
    }
}

/// The drop that an action logged.
pub(crate) fn drop_of(item: &Item, transaction: Id) -> Option<&DropRecord> {
    item.drops.iter().rfind(|drop| drop.event.is_some_and(|event| event.transaction == transaction))
}

/// `state` is the state after the action.
pub(crate) fn sentence(state: &State, transaction: Id, outcome: &Outcome) -> String {
    let hunt = |target: Id, item: Id| {
        let target = state.target(target).ok()?;
        Some((target, target.item(item).ok()?))
    };
    let sentence = match *outcome {
        Outcome::Added { target, item } => hunt(target, item)
            .map(|(target, item)| format!("Added {} ({}).", hunt_name(target, item), describe::rule(item.rule()))),
        Outcome::Killed { target, count, character } => state.target(target).ok().map(|target| {
            let by = state.character_name(character).map(|name| format!(" by {name}")).unwrap_or_default();
            let difficulty = target.dated_kills().next_back().and_then(|(_, kill)| kill.difficulty);
            let tried = target.wanted_items().find(|item| item.spec.drops_on(difficulty));
            let standing = match tried.or(target.wanted_items().next()) {
                Some(item) => StreakSummary::new(item).headline(),
                None => format!("{} in all · collected", format::counted(target.kills, "kill")),
            };
            let standing: String = target.spec.unit.say(&standing);
            format!("+{} {}{by}: {standing}", format::count(count.into()), target.name())
        }),
        Outcome::Dropped { target, item } => {
            hunt(target, item).and_then(|(target, item)| drop_sentence(target, item, transaction))
        }
        Outcome::DropKey => match state.unnamed_drops().iter().find(|drop| drop.event.transaction == transaction) {
            Some(_) => Some("The drop is saved. Say which item it was.".to_owned()),
            None => state.hunts().find_map(|(target, item)| drop_sentence(target, item, transaction)),
        },
        Outcome::Undone(ref undone) => Some(format!("Undid {}.", summary(state, undone))),
        Outcome::Redone(ref redone) => Some(format!("Redid {}.", summary(state, redone))),
        Outcome::Uncounted { target } => state.target(target).ok().map(|target| {
            let unit = &target.spec.unit;
            format!("{} {}: {} in all.", unit.say("Took back a kill of"), target.name(), unit.counted(target.kills))
        }),
        Outcome::SessionEnded { target, at } => state.target(target).ok().map(|target| ended(state, target, at)),
        Outcome::Ran(ref label) => Some(format!("Logged {label}.")),
        Outcome::Changed(ref label) => Some(format!("{}.", in_the_past(label))),
    };
    sentence.unwrap_or_else(|| "Saved.".to_owned())
}

/// On a route, it is the route's session that has ended.
fn ended(state: &State, target: &Target, at: Time) -> String {
    let route = state.route_of(target).filter(|route| route.targets.len() > 1);
    let sessions: &[Session] = route.map_or(&target.sessions, |route| &route.sessions);
    match sessions.iter().rfind(|session| session.ended == Some(at)) {
        Some(session) => format!("Session ended: {}.", farming::session_line(target, session)),
        None => "Session ended.".to_owned(),
    }
}

/// A label completes "Undo …", as in `deleting Foxes`. This gives `Deleted Foxes`.
fn in_the_past(label: &str) -> String {
    let (verb, rest) = label.split_once(' ').unwrap_or((label, ""));
    let past: String = match verb {
        "bringing" => "Brought".to_owned(),
        "farming" => "Now farming".to_owned(),
        "hiding" => "Hid".to_owned(),
        "going" => "Went".to_owned(),
        "setting" => "Set".to_owned(),
        "taking" => "Took".to_owned(),
        _ => match verb.strip_suffix("ing") {
            Some(stem) => format::sentence(&format!("{stem}ed")),
            None => format!("Saved {verb}"),
        },
    };
    format!("{past} {rest}")
}

fn drop_sentence(target: &Target, item: &Item, transaction: Id) -> Option<String> {
    Some(match drop_of(item, transaction)? {
        // Only while a log is followed does a drop come before its kill.
        drop if drop.kills == 0 => format!("{} dropped. The log will bring its kill.", item.name()),
        drop => format!("{} {}.", item.name(), target.spec.unit.say(&drop_story(drop))),
    })
}

/// The boxes that an action ticked for a kill which a save had counted already, each with the sentence that says so.
pub(crate) fn ticks_in_saves(state: &State, action: &Transaction) -> Vec<(EventRef, String)> {
    let mut ticks: Vec<(EventRef, String)> = Vec::new();
    for fact in action.facts() {
        if let Event::Kill(kill) = fact.event()
            && let Ok(target) = state.target(kill.target)
            && target.items.iter().any(|item| item.ticks_in_saves.contains(&fact.address()))
        {
            ticks
                .push((fact.address(), format!("The game's save had counted this kill of {} already.", target.name())));
        }
    }
    ticks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_finished_edit_is_told_in_the_past() {
        for (label, told) in [
            ("adding Fox Kit to your collection", "Added Fox Kit to your collection"),
            ("archiving Foxes", "Archived Foxes"),
            ("unpinning Fishing", "Unpinned Fishing"),
            ("bringing back Foxes", "Brought back Foxes"),
            ("going back to farming Fox Kit", "Went back to farming Fox Kit"),
            ("setting the total of Foxes to 12", "Set the total of Foxes to 12"),
            ("taking Main off Onyxia", "Took Main off Onyxia"),
            ("farming Ahune in any season", "Now farming Ahune in any season"),
            ("the note on Foxes", "Saved the note on Foxes"),
        ] {
            assert_eq!(in_the_past(label), told);
        }
    }
}
