//! What an action did, or what undoing it would take back, in words.

use super::streak::{StreakSummary, drop_story};
use crate::commands::Outcome;
use crate::journal::{Event, EventRef, Id, Summary, Transaction};
use crate::model::{DropRecord, Item, State, Target};
use crate::odds::describe;
use crate::text::format;
use crate::time::local;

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
    format!("Imported {} from {}", format::counted(kills, "kill"), counter.map_or("a file", |counter| &counter.name))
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
            let standing = match target.wanted_items().next() {
                Some(item) => StreakSummary::new(item).headline(),
                None => format!("{} in all · collected", format::counted(target.kills, "kill")),
            };
            format!("+{} {}{by}: {standing}", format::count(count.into()), target.name())
        }),
        Outcome::Dropped { target, item } => hunt(target, item).and_then(|(_, item)| drop_sentence(item, transaction)),
        Outcome::DropKey => match state.unnamed_drops().iter().find(|drop| drop.event.transaction == transaction) {
            Some(_) => Some("The drop is saved. Say which item it was.".to_owned()),
            None => state.hunts().find_map(|(_, item)| drop_sentence(item, transaction)),
        },
        Outcome::Undone(ref undone) => Some(format!("Undid {}.", summary(state, undone))),
        Outcome::Redone(ref redone) => Some(format!("Redid {}.", summary(state, redone))),
        Outcome::Uncounted { target } => state.target(target).ok().map(|target| {
            format!("Took back a kill of {}: {} in all.", target.name(), format::counted(target.kills, "kill"))
        }),
        Outcome::Ran(ref label) => Some(format!("Logged {label}.")),
        Outcome::Changed(ref label) => Some(format!("Done: {label}.")),
    };
    sentence.unwrap_or_else(|| "Saved.".to_owned())
}

fn drop_sentence(item: &Item, transaction: Id) -> Option<String> {
    Some(match drop_of(item, transaction)? {
        // Only while a log is followed does a drop come before its kill.
        drop if drop.kills == 0 => format!("{} dropped. The log will bring its kill.", item.name()),
        drop => format!("{} {}.", item.name(), drop_story(drop)),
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
