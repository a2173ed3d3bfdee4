//! Settling what may be counted twice. If two PCs both settle a clash, it comes out as if one had.

use super::Decision;
use super::merge::merge;
use crate::journal::{Event, Refusal};
use crate::model::{Clash, State};
use crate::text::format;

/// `keys` are those of [`Clash::key`].
pub(super) fn settle(state: &State, keys: &[String]) -> Result<Decision, Refusal> {
    let (mut events, mut labels): (Vec<Event>, Vec<String>) = Default::default();
    for key in keys {
        match *state.clashes().iter().find(|clash| clash.key() == *key).ok_or(Refusal::Gone("offer"))? {
            Clash::DuplicateDrop(ref drop) => {
                labels
                    .push(format!("counting the drop of {} once", state.target(drop.target)?.item(drop.item)?.name()));
                events.extend(drop.surplus.iter().copied().map(Event::Remove));
            }
            Clash::Namesakes { from, into } => {
                let into = state.target(into)?;
                labels.push(format!("merging the two targets named {}", into.name()));
                events.extend(merge(state.target(from)?, into)?.events_without_label());
            }
            Clash::SettledDoubles { target, kills } => {
                labels.push(format!(
                    "counting {} of {} once",
                    format::counted(kills, "kill"),
                    state.target(target)?.name()
                ));
                events.push(Event::Same(target));
            }
        }
    }
    let label = match &labels[..] {
        [] => return Err(Refusal::NoChange),
        [only] => only.clone(),
        several => format!("accepting {}", format::counted(several.len() as u64, "offer")),
    };
    Ok(Decision::labelled(label, events))
}
