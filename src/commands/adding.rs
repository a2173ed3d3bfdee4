//! Starting hunts.

use super::{Decision, Draft, NewHunt, Outcome};
use crate::journal::{Id, Refusal, add_missing};
use crate::model::State;
use crate::text::format;

pub(super) fn add(state: &State, hunts: &[NewHunt]) -> Result<Decision, Refusal> {
    let mut draft = Draft::new(state);
    let (mut first, mut items): (Option<(Id, Id)>, Vec<Id>) = Default::default();
    for hunt in hunts {
        // Nobody knows at which of several targets the starting count was made, so it is the hunt's own.
        let is_shared = hunt.catalogue_id.is_some()
            && hunts.iter().filter(|other| other.catalogue_id == hunt.catalogue_id).count() > 1;
        let (target, item) = draft.add(&NewHunt { kills: if is_shared { 0 } else { hunt.kills }, ..hunt.clone() })?;
        if let Some(spec) = draft.drafted_hunt(item).filter(|_| is_shared && hunt.kills > 0) {
            spec.start = Some(hunt.kills);
        }
        first.get_or_insert((target, item));
        add_missing(&mut items, [item]);
    }
    let (target, item) = first.ok_or(Refusal::NoChange)?;
    if items.len() > 1 {
        let label = format!("adding {}", format::counted(items.len() as u64, "hunt"));
        return Ok(Decision::labelled(label, draft.events()));
    }
    let item_name = draft.drafted_hunt(item).map(|spec| spec.name.clone()).unwrap_or_default();
    let label = match state.target(target) {
        _ if hunts.len() > 1 => format!("adding {item_name}"),
        Ok(existing) => format!("adding {item_name} to {}", existing.name()),
        Err(_) => format!("adding {}", draft.target(target)?.name),
    };
    Ok(Decision { outcome: Outcome::Added { target, item }, ..Decision::labelled(label, draft.events()) })
}
