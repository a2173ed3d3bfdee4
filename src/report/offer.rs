//! What the player is asked where something may be counted twice, or a drop has no hunt.

use serde::Serialize;

use super::outcome::hunt_name;
use crate::journal::Id;
use crate::model::{Clash, State};
use crate::model::{DuplicateDrop, UnnamedDrop};
use crate::text::format;
use crate::time::local;

#[derive(Serialize)]
pub(crate) struct Offer {
    /// From 1, counting the dismissed ones too.
    pub number: usize,
    kind: &'static str,
    pub message: String,
    /// What accepting it does.
    pub action: String,
    pub dismissed: bool,
    #[serde(skip)]
    pub refusal: &'static str,
    #[serde(skip)]
    pub key: String,
}

impl Offer {
    /// `dismissed` has the keys of those that the player has turned down.
    pub(crate) fn all(state: &State, dismissed: &[String]) -> Vec<Self> {
        (1..).zip(state.clashes()).map(|(number, clash)| Self::new(state, number, clash, dismissed)).collect()
    }

    /// Those that wait for an answer. Each is put in words only when it is taken.
    pub(crate) fn open(state: &State, dismissed: &[String]) -> impl Iterator<Item = Self> {
        let open = (1..).zip(state.clashes()).filter(|(_, clash)| !dismissed.contains(&clash.key()));
        open.map(|(number, clash)| Self::new(state, number, clash, dismissed))
    }

    fn new(state: &State, number: usize, clash: &Clash, dismissed: &[String]) -> Self {
        let (kind, (message, action), refusal) = match clash {
            Clash::Namesakes { into, .. } => {
                let message =
                    format!("Two targets are named {}, one from each PC. Are they the same?", name_of(state, *into));
                ("namesakes", (message, "Merge them".to_owned()), "Keep both")
            }
            Clash::DuplicateDrop(drop) => ("drop", of_duplicate_drop(state, drop), "Keep both"),
            Clash::SettledDoubles { target, kills } => {
                let (kills, name) = (format::counted(*kills, "older kill"), name_of(state, *target));
                let message =
                    format!("{kills} of {name} may be counted twice: logged by you, and also read from a file.");
                ("doubles", (message, "Count them once".to_owned()), "Keep them")
            }
        };
        let key = clash.key();
        Self { number, kind, message, action, refusal, dismissed: dismissed.contains(&key), key }
    }
}

fn name_of(state: &State, target: Id) -> &str {
    state.target(target).map_or("a deleted target", |target| target.name())
}

/// `Something dropped from Malygos (4 Mar 2026, 20:15). Which item was it?`
pub(crate) fn drop_question(state: &State, drop: &UnnamedDrop) -> String {
    let from = drop.hunts.first().map(|(target, _)| format!(" from {}", name_of(state, *target))).unwrap_or_default();
    format!("Something dropped{from} ({}). Which item was it?", local::date_and_time(drop.at))
}

fn of_duplicate_drop(state: &State, drop: &DuplicateDrop) -> (String, String) {
    let hunt = state.target(drop.target).ok().and_then(|target| Some(hunt_name(target, target.item(drop.item).ok()?)));
    let when = drop.at.map(|at| format!(" ({})", local::date_and_time(at))).unwrap_or_default();
    let [first, second] = drop.pcs.each_ref().map(|pc| pc.name());
    let hunt = hunt.unwrap_or_default();
    let message =
        format!("Both {first} and {second} logged a drop of {hunt}{when} before they synced. Was it one drop?");
    (message, "Count it once".to_owned())
}
