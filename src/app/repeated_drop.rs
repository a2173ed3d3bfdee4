//! A drop key that is pressed twice. The second press would log a kill and a drop that never happened.

use super::action::SubmitError;
use crate::journal::{Event, Refusal};
use crate::model::{Item, State, Target};
use crate::store::settings::Settings;
use crate::time::Time;

/// Long enough to press the key in the game, wonder whether it counted, and click the button too.
const GUARD_MILLIS: i64 = 30_000;

/// A kill since the last drop shows that a new one is meant, unless a log brought that kill unasked.
pub(super) fn refuse(target: &Target, item: &Item, settings: &Settings, asked: Time) -> Result<(), SubmitError> {
    let last = item.drops.last().and_then(|drop| drop.event);
    let is_recent = |marker: &Event| marker.time().is_some_and(|at| asked.since(at) < GUARD_MILLIS);
    let mut recent = target.markers().rev().take_while(|(_, marker)| is_recent(marker));
    if recent.any(|(event, _)| Some(event) == last) && (item.streak == 0 || settings.follows(target)) {
        return Err(SubmitError::RepeatedDrop { name: item.name().to_owned(), target: target.id(), item: item.id() });
    }
    Ok(())
}

/// The same for a press that names no hunt.
pub(super) fn refuse_key(state: &State, settings: &Settings, asked: Time) -> Result<(), SubmitError> {
    if state.unnamed_drops().last().is_some_and(|drop| asked.since(drop.at) < GUARD_MILLIS) {
        return Err(
            Refusal::Unsettled("a drop was logged a moment ago: say first which item that was".to_owned()).into()
        );
    }
    match state.killed_just_before(asked) {
        Some((target, _)) if target.wanted_items().count() <= 1 => {
            refuse(target, target.farmed_item(None), settings, asked)
        }
        _ => Ok(()),
    }
}
