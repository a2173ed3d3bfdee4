//! On a route or a plan, the kill key guesses its target. A followed log knows better, and counts those kills itself.
//! Presses and the log's kills are paired one to one, by their times and by what the player did at the kill before.

use super::record::{PRESS_REACH_MILLIS, REACTION_MILLIS};
use super::state::State;
use super::target::Target;
use crate::journal::{Certainty, Event, EventRef, Id, Kill, Witness};
use crate::time::{HOUR, MINUTE, Time};

/// A press can wait for the looting.
const LOOTING_MILLIS: i64 = 2 * MINUTE;
/// The end of a fight is logged a moment after the boss has died.
const EARLY_PRESS_MILLIS: i64 = 5000;
/// Long enough to hold the last boss of the raid before.
const PAIRED_MILLIS: i64 = HOUR;

#[derive(Clone, Copy)]
struct Press {
    event: EventRef,
    /// With its target's present id.
    kill: Kill,
}

/// A log's kill, and the press that was for it.
struct Pair {
    kill: Kill,
    press: Option<Press>,
}

/// What the player did at the log's previous kill.
#[derive(Clone, Copy, PartialEq)]
enum Habit {
    PressesAtOnce,
    PressesLater,
    LeavesItToTheLog,
    Unknown,
}

/// The log's kill that a press is taken for.
#[derive(Clone, Copy)]
pub(crate) struct Meant {
    pub kill: Kill,
    /// The press may well have been for the target that the key had come to.
    pub is_in_doubt: bool,
}

/// A press that counts for the target that the key had come to, and may have been for a log's kill of another.
pub(crate) struct LonePress {
    pub event: EventRef,
    pub kill: Kill,
    pub logged: Kill,
}

impl Habit {
    fn after(earlier: &[Pair]) -> Self {
        match earlier.last() {
            Some(Pair { kill, press: Some(press) }) if press.kill.at.since(kill.at) < REACTION_MILLIS => {
                Self::PressesAtOnce
            }
            Some(Pair { press: Some(_), .. }) => Self::PressesLater,
            Some(_) => Self::LeavesItToTheLog,
            None => Self::Unknown,
        }
    }

    /// How late a press can be for a log's kill, when the key has come to another target. One that the log can't count
    /// needs its press.
    fn reach(self, can_be_logged: bool) -> Option<i64> {
        match self {
            Self::PressesAtOnce => Some(PRESS_REACH_MILLIS),
            Self::PressesLater | Self::Unknown => can_be_logged.then_some(LOOTING_MILLIS),
            Self::LeavesItToTheLog => can_be_logged.then_some(REACTION_MILLIS),
        }
    }
}

impl State {
    /// The kill of this target that a log has just told of, and that has had no press.
    pub(crate) fn just_logged(&self, target: &Target, at: Time) -> Option<Kill> {
        // Every tick of a boss asks this, and most have no kill to pair.
        if !target.has_record_since(at.plus(-PRESS_REACH_MILLIS)) {
            return None;
        }
        let pairs: Vec<Pair> = self.pairs(at, &[]).0;
        own_place(&pairs, target.id(), at).map(|place| pairs[place].kill)
    }

    /// The log's kill that a press is for, when a route or a plan has come to `next`.
    pub(crate) fn meant_by_press(&self, next: &Target, can_be_logged: bool, at: Time) -> Option<Meant> {
        let pairs: Vec<Pair> = self.pairs(at, &[]).0;
        let place: usize = own_place(&pairs, next.id(), at).or_else(|| other_place(&pairs, can_be_logged, at))?;
        let kill: Kill = pairs[place].kill;
        Some(Meant { kill, is_in_doubt: kill.target != next.id() && is_in_doubt(&pairs, place, at) })
    }

    /// Moves each press that was for one of these new kills of a log, and went to another target, to that kill.
    pub(crate) fn moves_of_stray_presses(&self, logged: &[Kill]) -> Vec<Event> {
        let Some(first) = logged.iter().map(|kill| kill.at).min() else { return Vec::new() };
        let pairs: Vec<Pair> = self.pairs(first, logged).0;
        let mut events: Vec<Event> = Vec::new();
        for (place, Pair { kill, press }) in pairs.iter().enumerate() {
            let Some(stray) = press.filter(|press| press.kill.target != kill.target) else { continue };
            // Any later, and the press could miss its kill among several of one target.
            let at: Time = stray.kill.at.clamp(kill.at, kill.at.plus(REACTION_MILLIS));
            let moved = Kill { at, witness: Witness::Key, certainty: Certainty::Playing, origin: None, ..*kill };
            events.extend([Event::Remove(stray.event), Event::Kill(moved)]);
            if is_in_doubt(&pairs, place, stray.kill.at) {
                events.push(Event::SetAside(Box::new(stray.kill)));
            }
        }
        events
    }

    /// Those of the last hour that nothing else tells of, oldest first. A second press for one kill is among them.
    pub(crate) fn lone_presses(&self, now: Time) -> Vec<LonePress> {
        let (pairs, unpaired) = self.pairs(now, &[]);
        let mut lone: Vec<LonePress> = Vec::new();
        for Press { event, kill } in unpaired.into_iter().filter(|press| press.kill.guessed_target) {
            let earlier: &[Pair] = &pairs[..pairs.partition_point(|pair| pair.kill.at <= kill.at)];
            let (Some((last, before)), Ok(target)) = (earlier.split_last(), self.target(kill.target)) else { continue };
            let may_be_late: bool = last.press.is_none()
                && Habit::after(before) != Habit::LeavesItToTheLog
                && kill.at.since(last.kill.at) <= PRESS_REACH_MILLIS;
            if (target.can_be_logged() || may_be_late)
                && target.kills_between(kill.at, kill.at).any(|(own, _)| own == event)
            {
                lone.push(LonePress { event, kill, logged: last.kill });
            }
        }
        lone
    }

    /// The logs' kills since a while before `time`, oldest first, and the presses that are for none of them.
    fn pairs(&self, time: Time, new: &[Kill]) -> (Vec<Pair>, Vec<Press>) {
        let since: Time = time.plus(-PAIRED_MILLIS);
        let (mut kills, mut presses): (Vec<Kill>, Vec<Press>) = (new.to_vec(), Vec::new());
        for target in self.targets.iter().filter(|target| target.has_record_since(since)) {
            let counted = target.kills_between(since, Time::LAST).map(|(_, kill)| kill);
            kills.extend(counted.filter(|kill| kill.witness.is_a_log()));
            presses.extend(target.presses_since(since));
        }
        kills.sort_by_key(|kill| kill.at);
        presses.sort_by_key(|press| press.kill.at);
        let mut pairs: Vec<Pair> = kills.into_iter().map(|kill| Pair { kill, press: None }).collect();
        let mut unpaired: Vec<Press> = Vec::new();
        for mut press in presses {
            let Kill { target, at, guessed_target, .. } = press.kill;
            let own: Option<usize> = own_place(&pairs, target, at);
            press.kill.guessed_target = guessed_target && own.is_none() && !self.has_a_named_drop(&press);
            let can_be_logged: bool = self.target(target).is_ok_and(Target::can_be_logged);
            match own.or_else(|| other_place(&pairs, can_be_logged, at).filter(|_| press.kill.guessed_target)) {
                Some(place) => pairs[place].press = Some(press),
                None => unpaired.push(press),
            }
        }
        (pairs, unpaired)
    }

    /// Whoever names the item that dropped on a press has said which target it was.
    fn has_a_named_drop(&self, press: &Press) -> bool {
        let is_named = |drop: EventRef| self.found_drops.iter().all(|(key, ..)| *key != drop);
        let mut drops = self.target(press.kill.target).into_iter().flat_map(Target::drops);
        drops.any(|(_, drop)| drop.kill == Some(press.event) && drop.event.is_some_and(is_named))
    }
}

/// The kills that have had no press and are within its reach, the latest first.
fn waiting(pairs: &[Pair], press: Time) -> impl Iterator<Item = usize> {
    let [start, end] = [-PRESS_REACH_MILLIS - 1, EARLY_PRESS_MILLIS]
        .map(|millis| pairs.partition_point(|pair| pair.kill.at <= press.plus(millis)));
    (start..end).rev().filter(|place| pairs[*place].press.is_none())
}

fn own_place(pairs: &[Pair], target: Id, press: Time) -> Option<usize> {
    waiting(pairs, press).find(|place| pairs[*place].kill.target == target)
}

fn other_place(pairs: &[Pair], can_be_logged: bool, press: Time) -> Option<usize> {
    let mut waiting = waiting(pairs, press);
    let place: usize = waiting.next()?;
    // Kills that fell together get their presses together, so they don't show the habit.
    let first: usize =
        (0..place).rev().take_while(|other| is_just_before(&pairs[*other], press)).last().unwrap_or(place);
    let reach: i64 = Habit::after(&pairs[..first]).reach(can_be_logged)?;
    (press.since(pairs[place].kill.at) <= reach).then_some(place)
}

fn is_just_before(pair: &Pair, press: Time) -> bool {
    pair.press.is_none() && press.since(pair.kill.at) <= LOOTING_MILLIS
}

fn is_in_doubt(pairs: &[Pair], place: usize, press: Time) -> bool {
    let late: i64 = press.since(pairs[place].kill.at);
    let is_a_habit: bool = matches!(Habit::after(&pairs[..place]), Habit::PressesAtOnce | Habit::PressesLater);
    late > if is_a_habit { LOOTING_MILLIS } else { REACTION_MILLIS }
}

impl Target {
    /// Whether a combat log can count its kills.
    pub(crate) fn is_in_logs(&self) -> bool {
        !self.spec.npcs.is_empty() || !self.spec.encounters.is_empty()
    }

    /// A log that goes by names needs no ids.
    fn can_be_logged(&self) -> bool {
        self.is_in_logs() || self.latest[Witness::Creature as usize].is_some()
    }

    /// Each by its own time, even where a lockout has made it one with a later kill.
    fn presses_since(&self, since: Time) -> impl Iterator<Item = Press> {
        let recent = self.records.iter().rev().take_while(move |record| record.logged >= since);
        let keyed = recent.filter(|record| record.kill.witness == Witness::Key && !record.is_deleted);
        keyed
            .filter(|record| record.kill.count == 1 && !record.kill.extra)
            .map(|record| Press { event: record.stamp.event, kill: Kill { target: self.id(), ..record.kill } })
    }
}
