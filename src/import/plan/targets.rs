//! Which targets a file's dated kills belong to.

use std::collections::HashMap;

use crate::catalogue;
use crate::import::error::{ImportError, Remarks};
use crate::import::record::{DatedKill, Identity, Import, Victim};
use crate::journal::{Event, Id};
use crate::model::{State, Target};
use crate::time::Time;

/// A target with more fights than a raid has is any boss on some difficulty, as for Timewalking.
const MOST_FIGHTS_OF_A_PLACE: usize = 20;

pub(super) struct TargetKills<'a> {
    pub target: &'a Target,
    pub kills: Vec<&'a DatedKill>,
}

/// The targets that have kills in the file.
pub(super) fn by_target<'a>(
    state: &'a State,
    import: &'a Import,
    remarks: &mut Remarks,
) -> Result<Vec<TargetKills<'a>>, ImportError> {
    let mut targets_of: HashMap<Victim, Vec<Id>> = HashMap::new();
    for target in state.targets().iter().filter(|_| !import.kills.is_empty()) {
        // Where a boss's fights count, the deaths of its creatures don't.
        let counts_creatures = !import.has_encounters || target.spec.encounters.is_empty();
        let creatures =
            target.spec.npcs.iter().copied().map(if counts_creatures { Victim::Creature } else { Victim::InFight });
        for victim in creatures.chain(target.spec.encounters.iter().copied().map(Victim::Encounter)) {
            targets_of.entry(victim).or_default().push(target.id());
        }
    }
    // Looks for a name to suggest only if the reason is shown.
    let unknown = |name: &'a str| {
        std::fmt::from_fn(move |out| state.target_named(name).err().map_or(Ok(()), |refusal| write!(out, "{refusal}")))
    };
    let mut kills: HashMap<Id, Vec<&DatedKill>> = HashMap::new();
    // The latest won fight, if its id is unknown. Another edition can have its own ids for the same bosses.
    let mut unknown_fight: Option<&DatedKill> = None;
    for kill in &import.kills {
        let counted: &DatedKill = match (&kill.victim, unknown_fight) {
            (Victim::Encounter(id), _) => {
                let is_known: bool = targets_of.contains_key(&kill.victim) || is_in_the_catalogue(*id);
                unknown_fight = (!is_known).then_some(kill);
                kill
            }
            (Victim::InFight(_), Some(fight)) => fight,
            (Victim::InFight(_), None) => continue,
            _ => kill,
        };
        if let Victim::Named(name) = &kill.victim {
            let targets = targets_of.entry(Victim::Named(name.clone())).or_insert_with(|| named(state, name, kill));
            // A log's other creatures are offered as targets.
            if targets.is_empty() && !is_logged(kill) {
                remarks.skip(kill.place(), unknown(name));
            }
        }
        for target in targets_of.get(&kill.victim).into_iter().flatten() {
            kills.entry(*target).or_default().push(counted);
        }
    }

    let mut targets: Vec<TargetKills> = Vec::new();
    for target in state.targets() {
        let mut kills = kills.remove(&target.id()).unwrap_or_default();
        if target.spec.encounters.len() > MOST_FIGHTS_OF_A_PLACE {
            kills.retain(|kill| !is_logged(kill) || is_on_its_difficulty(target, kill));
        }
        if import.is_followed && target.spec.archived {
            // The player may have archived it on a drop whose kill the log had not brought yet.
            let last_drop = last_drop(target);
            kills.retain(|kill| Some(kill.at) <= last_drop);
        }
        if !kills.is_empty() {
            targets.push(TargetKills { target, kills });
        }
    }
    match import.kills.first() {
        Some(kill @ DatedKill { victim: Victim::Named(name), .. }) if targets.is_empty() && !is_logged(kill) => {
            let advice: &str = "add its hunts first, since none of its targets has been added";
            Err(ImportError::whole(format!("{advice}; {}: {}", kill.place(), unknown(name))))
        }
        _ => Ok(targets),
    }
}

fn is_on_its_difficulty(target: &Target, kill: &DatedKill) -> bool {
    let mut wanted = target.items.iter().map(|item| &item.spec.difficulties);
    wanted.any(|only| only.is_empty() || kill.difficulty.is_some_and(|difficulty| only.contains(&difficulty)))
}

fn is_in_the_catalogue(encounter: u32) -> bool {
    catalogue::entries().iter().any(|entry| entry.encounter_ids.contains(&encounter))
}

/// A table can also name a target by its hunt.
fn named(state: &State, name: &str, kill: &DatedKill) -> Vec<Id> {
    let by_hunt = || state.hunt_named(name).filter(|_| !is_logged(kill)).map(|(target, _)| target);
    Vec::from_iter(state.find_target(name).or_else(by_hunt).map(Target::id))
}

fn is_logged(kill: &DatedKill) -> bool {
    matches!(kill.identity, Identity::Origin(_))
}

fn last_drop(target: &Target) -> Option<Time> {
    target.markers().rfind(|(_, marker)| matches!(marker, Event::Drop(_)))?.1.time()
}
