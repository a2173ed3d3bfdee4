//! Logging kills, and ending their session.

use rustc_hash::FxHashSet;

use super::{Decision, Outcome, Who};
use crate::journal::{
    ActionKind, Certainty, Difficulty, Event, Id, Kill, Refusal, SessionMark, Total, Witness, check_count,
};
use crate::model::{Character, State, Target};
use crate::odds::MAX_KILLS;
use crate::time::Time;

/// A session added by hand is spread over at most this many entries.
const MAX_SESSION_ENTRIES: u32 = 2000;

#[derive(Clone, Copy)]
pub(super) struct NewKill {
    pub count: u32,
    pub at: Option<Time>,
    pub who: Who,
    pub difficulty: Option<Difficulty>,
    pub force: bool,
    pub witness: Witness,
}

pub(super) fn log(state: &State, target: &Target, new: NewKill, now: Time) -> Result<Decision, Refusal> {
    let kill = make(state, target, new, now)?;
    let outcome = Outcome::Killed { target: kill.target, count: kill.count, character: kill.character };
    Ok(Decision::new(ActionKind::Press, vec![Event::Kill(kill)], outcome))
}

pub(super) fn make(state: &State, target: &Target, new: NewKill, now: Time) -> Result<Kill, Refusal> {
    check_count(target.kills + u64::from(new.count))?;
    let at = new.at.unwrap_or(now);
    let (character, certainty) = killer(state, target, new, at)?;
    let mut kill = Kill {
        certainty,
        witness: new.witness,
        extra: new.force,
        character: character.map(Character::id),
        difficulty: new.difficulty,
        clock_behind: new.at.is_none() && target.is_behind_a_marker(at),
        ..Kill::new(target.id(), at, new.count)
    };
    kill.spent = state.spent_by(target, &kill, None);
    // The press for a kill that the log has just brought is that kill, and no second one.
    let is_the_logs =
        |logged: Kill| (logged.character, logged.difficulty, new.count) == (kill.character, kill.difficulty, 1);
    let is_just_logged = || state.just_logged(Some(target), at).is_some_and(is_the_logs);
    if !new.force && state.looter(target, &kill).is_some() && !is_just_logged() {
        state.check_unlocked(target, &kill, None)?;
        if new.count > 1 {
            return Err(Refusal::OneKillPerLockout(new.count));
        }
    }
    Ok(kill)
}

fn killer<'a>(
    state: &'a State,
    target: &Target,
    new: NewKill,
    at: Time,
) -> Result<(Option<&'a Character>, Certainty), Refusal> {
    let named = |id: Id| state.character(id).map(Some).ok_or(Refusal::Gone("character"));
    let lockout = match (new.who, &target.spec.lockout) {
        (Who::Character(id), _) => return Ok((named(id)?, Certainty::Named)),
        (Who::Playing(id), _) => return Ok((named(id)?, Certainty::Playing)),
        (_, None) => return Ok((None, Certainty::Named)),
        (_, Some(lockout)) => lockout,
    };
    let farmers: Vec<&Character> = likely_killers(state, &[target]);
    match (farmers.as_slice(), new.who) {
        ([], _) => Ok((None, Certainty::Named)),
        ([only], _) => Ok((Some(only), Certainty::Playing)),
        _ if lockout.account => Ok((None, Certainty::Named)),
        (_, Who::NextReady) => {
            let is_ready =
                |farmer: &&&Character| state.next_difficulty(target, Some(farmer), new.difficulty, at).is_some();
            // A row with only a date shows its character as locked, and may be from before the reset.
            let may_be_ready = |farmer: &&&Character| {
                let (character, NewKill { difficulty, witness, .. }) = (Some(farmer.id()), new);
                let kill = Kill { character, difficulty, witness, ..Kill::new(target.id(), at, 1) };
                state.check_unlocked(target, &kill, None).is_ok()
            };
            match farmers.iter().find(is_ready).or_else(|| farmers.iter().find(may_be_ready)) {
                Some(ready) => Ok((Some(ready), Certainty::Guessed)),
                None if new.force => Ok((None, Certainty::Named)),
                None => Err(Refusal::AllLocked(target.name().to_owned())),
            }
        }
        _ => Err(Refusal::WhichCharacter(farmers.iter().map(|farmer| farmer.label().to_owned()).collect())),
    }
}

/// Who is offered for any of the bosses that have a lockout. If none can loot them the kill has still happened, so
/// it is then anyone who runs them.
pub(super) fn likely_killers<'a>(state: &'a State, bosses: &[&Target]) -> Vec<&'a Character> {
    let (mut assigned, mut able): (Vec<&Character>, Vec<&Character>) = Default::default();
    for character in state.characters() {
        let mut run = bosses
            .iter()
            .filter(|boss| boss.spec.lockout.as_ref().is_some_and(|own| own.includes(character)))
            .peekable();
        assigned.extend(run.peek().map(|_| character));
        able.extend(run.any(|boss| boss.is_within_reach_of(character)).then_some(character));
    }
    if able.is_empty() { assigned } else { able }
}

pub(super) fn set_total(target: &Target, total: u64, now: Time) -> Result<Decision, Refusal> {
    check_count(total)?;
    if total == target.kills {
        return Err(Refusal::NoChange);
    }
    let own_hunts = target.items.iter().filter(|item| item.targets().len() == 1);
    let founding = own_hunts.clone().filter(|item| item.spec.start.is_none());
    let spent = founding.map(|item| item.kills.saturating_sub(item.streak)).max().unwrap_or(0);
    if total < spent.min(target.kills) {
        return Err(Refusal::BelowDrops(spent));
    }
    let change = total as i64 - target.kills as i64;
    let statement = Total {
        target: target.id(),
        at: target.after_everything(now),
        kills: total,
        read: target.kills_read,
        starts: own_hunts.clone().filter_map(|item| Some((item.id(), item.spec.start?))).collect(),
        hunts: own_hunts
            .map(|item| (item.id(), item.kills.saturating_add_signed(change.max(-(item.streak as i64))).min(MAX_KILLS)))
            .collect(),
    };
    let label = format!("setting the total of {} to {total}", target.name());
    Ok(Decision::labelled(label, vec![Event::Total(Box::new(statement))]))
}

/// One kill at the start, and the rest spread evenly up to the end.
pub(super) fn add_session(target: &Target, start: Time, end: Time, kills: u32) -> Result<Decision, Refusal> {
    Event::Kill(Kill::new(target.id(), start, kills)).check()?;
    if end < start {
        return Err(Refusal::BackwardsSession);
    }
    let rest = i64::from(kills - 1);
    let entries = rest.min(MAX_SESSION_ENTRIES.into());
    let later = (1..=entries).map(|entry| {
        let count = rest * entry / entries - rest * (entry - 1) / entries;
        Kill::new(target.id(), start.plus(end.since(start) * entry / entries), count as u32)
    });
    let events = std::iter::once(Kill::new(target.id(), start, 1)).chain(later).map(Event::Kill);
    Ok(Decision::labelled(format!("adding a session to {}", target.name()), events.collect()))
}

/// A route's session ends with that of any of its targets, and theirs end with it.
pub(super) fn end_session(state: &State, target: &Target, at: Option<Time>, now: Time) -> Result<Decision, Refusal> {
    let at = at.unwrap_or(now);
    let route = state.route_of(target).filter(|route| route.live_session(at).is_some());
    let on_route = route.into_iter().flat_map(|route| &route.targets).filter_map(|id| state.target(*id).ok());
    let (mut ended, mut seen): (Vec<&Target>, FxHashSet<Id>) = Default::default();
    for other in on_route.chain([target]) {
        let is_first = ended.is_empty() && route.is_some();
        if (is_first || other.running_session(at).is_some()) && seen.insert(other.id()) {
            ended.push(other);
        }
    }
    if ended.is_empty() {
        return Err(Refusal::NoSession(target.name().to_owned()));
    }
    let name = route.filter(|route| route.targets.len() > 1).map_or(target.name(), |route| &route.name);
    let events = ended.iter().map(|target| Event::End(SessionMark { target: target.id(), at }));
    let outcome = Outcome::SessionEnded { target: target.id(), at };
    Ok(Decision { outcome, ..Decision::labelled(format!("ending the session of {name}"), events.collect()) })
}

/// On a route, any of its targets may be the first to be killed.
pub(super) fn start_session(state: &State, target: &Target, at: Time) -> Result<Decision, Refusal> {
    let route = state.route_of(target).filter(|route| route.targets.len() > 1);
    let name: &str = route.map_or(target.name(), |route| &route.name);
    if target.running_session(at).is_some() {
        return Err(Refusal::SessionRuns(name.to_owned()));
    }
    let mut targets: Vec<Id> = vec![target.id()];
    if let Some(route) = route.filter(|route| route.running_session(at).is_none()) {
        targets.extend(state.open_targets_on(route).map(Target::id).filter(|id| *id != target.id()));
    }
    let starts = targets.into_iter().map(|target| Event::Start(SessionMark { target, at }));
    Ok(Decision::labelled(format!("starting a session of {name}"), starts.collect()))
}
