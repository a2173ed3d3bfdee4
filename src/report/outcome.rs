//! What an action did, or what undoing it would take back, in words.

use super::glance::{Glance, drop_story};
use super::{format, local};
use crate::ledger::{DropRecord, Event, Id, Item, Ledger, Outcome, Summary, Target};

/// Completes "Undo …".
pub(crate) fn summary(ledger: &Ledger, summary: &Summary) -> String {
    match summary {
        Summary::Label(label) => label.clone(),
        Summary::Kills { target, count, at } => format!(
            "{} of {} ({})",
            format::counted((*count).into(), "kill"),
            ledger.target(*target).map_or("a deleted target", Target::name),
            local::date_and_time(*at)
        ),
    }
}

/// A note's text, or what a correction, a rate change or an imported total says.
pub(crate) fn marker(target: &Target, marker: &Event) -> Option<String> {
    match marker {
        Event::Note(note) => Some(note.text.clone()),
        Event::Adjust(adjust) => {
            let direction = if adjust.kills < 0 { "lowered" } else { "raised" };
            Some(format!("Total {direction} by {}", format::counted(adjust.kills.unsigned_abs(), "kill")))
        }
        Event::RateChange(change) => {
            Some(format!("{} changed to {}", target.item(change.item).ok()?.name(), format::rule(Some(change.rule))))
        }
        Event::Reading(reading) => {
            Some(format!("Imported {} from {}", format::counted(reading.kills, "kill"), reading.source))
        }
        _ => None,
    }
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
pub(crate) fn drop_of(item: &Item, action: Id) -> Option<&DropRecord> {
    item.drops.iter().rfind(|drop| drop.event.is_some_and(|event| event.action == action))
}

/// `ledger` is the state after the action.
pub(crate) fn sentence(ledger: &Ledger, action: Id, outcome: &Outcome) -> String {
    let hunt = |target: Id, item: Id| {
        let target = ledger.target(target).ok()?;
        Some((target, target.item(item).ok()?))
    };
    let sentence = match *outcome {
        Outcome::Added { target, item } => hunt(target, item)
            .map(|(target, item)| format!("Added {} ({}).", hunt_name(target, item), format::rule(item.rule()))),
        Outcome::Killed { target, count, character } => ledger.target(target).ok().map(|target| {
            let by = ledger.character_name(character).map(|name| format!(" by {name}")).unwrap_or_default();
            let standing = Glance::new(target.lead_item(None)).headline();
            format!("+{} {}{by}: {standing}", format::count(count.into()), target.name())
        }),
        Outcome::Dropped { target, item } => hunt(target, item)
            .and_then(|(_, item)| Some(format!("{} {}.", item.name(), drop_story(drop_of(item, action)?)))),
        Outcome::Undone(ref undone) => Some(format!("Undid {}.", summary(ledger, undone))),
        Outcome::Redone(ref redone) => Some(format!("Redid {}.", summary(ledger, redone))),
        Outcome::Changed(ref label) => Some(format!("Done: {label}.")),
    };
    sentence.unwrap_or_else(|| "Saved.".to_owned())
}
