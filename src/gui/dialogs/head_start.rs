//! A hunt that is added to a target starts from that target's kills, since they were attempts for it.

use crate::commands::{Command, NewHunt};
use crate::journal::Difficulty;
use crate::model::{State, Target};

/// The target that a new hunt would join.
pub(super) fn joined_target<'a>(state: &'a State, hunt: &NewHunt) -> Option<&'a Target> {
    let of_boss: Option<&Target> = hunt.boss.as_deref().and_then(|boss| state.target_of_boss(boss));
    of_boss.or_else(|| state.find_target(&hunt.target))
}

/// The target's kills, less those on a difficulty that can't drop the item.
pub(super) fn attempts(target: &Target, drops_on: &[Difficulty]) -> u64 {
    if drops_on.is_empty() {
        return target.kills;
    }
    let mut attempts: u64 = target.kills;
    for (_, kill) in target.dated_kills() {
        if kill.difficulty.is_some_and(|difficulty| !drops_on.contains(&difficulty)) {
            attempts = attempts.saturating_sub(kill.count.into());
        }
    }
    attempts
}

/// For a command that tracks items with no form. The sources of a catalogue's item stand next to each other.
pub(in crate::gui) fn with_head_start(state: &State, command: Command) -> Command {
    let Command::AddAll(mut hunts) = command else { return command };
    for sources in hunts.chunk_by_mut(|one, other| one.catalogue_id.is_some() && one.catalogue_id == other.catalogue_id)
    {
        let kills: u64 = attempts_at_all(state, sources);
        // Only the first source's count is read, and a new target would take it for its own kills.
        if let Some(joined) = sources.iter().position(|source| joined_target(state, source).is_some())
            && kills > 0
        {
            sources[..=joined].rotate_right(1);
            sources[0].kills = kills;
        }
    }
    Command::AddAll(hunts)
}

/// A boss that is listed twice counts once.
fn attempts_at_all(state: &State, sources: &[NewHunt]) -> u64 {
    let mut counted: Vec<&Target> = Vec::new();
    let mut kills: u64 = 0;
    for source in sources {
        if let Some(target) = joined_target(state, source)
            && counted.iter().all(|other| other.id() != target.id())
        {
            counted.push(target);
            kills += attempts(target, &source.difficulties);
        }
    }
    kills
}
