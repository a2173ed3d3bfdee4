//! The overlay's few words on a key whose effect the count alone doesn't show.

use super::{Action, Done, Reply};
use crate::commands::Outcome;
use crate::journal::{Id, Summary};
use crate::ledger::Ledger;
use crate::model::Target;
use crate::report::outcome;
use crate::text::format;

/// `ledger` has the action already.
pub(super) fn of(action: &Action, reply: &Reply, ledger: &Ledger) -> Option<String> {
    let name = |target: Id| ledger.state().target(target).map_or("a deleted target", Target::name);
    let Ok(Done::Saved(receipt)) = reply else {
        return match action {
            Action::UndoPress => Some("No press to undo".to_owned()),
            Action::Uncount => Some("No kill taken back".to_owned()),
            _ => None,
        };
    };
    match &receipt.outcome {
        Outcome::Undone(Summary::Kills { target, count, .. }) => {
            Some(format!("Undid {} of {}", format::counted((*count).into(), "kill"), name(*target)))
        }
        Outcome::Undone(Summary::Label(label)) => Some(format!("Undid {label}")),
        Outcome::Uncounted { target } => Some(format!("Took back a kill of {}", name(*target))),
        Outcome::SessionEnded { .. } => Some(outcome::sentence(ledger.state(), receipt.transaction, &receipt.outcome)),
        _ => None,
    }
}
