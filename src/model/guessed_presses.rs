//! On a route or a plan, the kill key guesses its target. A followed log knows better, and counts those kills itself.
//! Presses and the log's kills are paired one to one, by their times.

use super::record::{PRESS_REACH_MILLIS, REACTION_MILLIS, agree};
use super::state::State;
use super::target::Target;
use crate::journal::{Certainty, Event, EventRef, Kill, Witness};
use crate::time::{HOUR, MINUTE, Time};

/// The end of a fight is logged a moment after the boss has died.
const EARLY_PRESS_MILLIS: i64 = 5000;
/// No two bosses die this close together without the log having both.
const DOUBLE_PRESS_MILLIS: i64 = 10_000;
/// A press this long after a kill is not for it.
const DOUBTED_MILLIS: i64 = 15 * MINUTE;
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
    /// The first press between it and the log's next kill that is for neither.
    lone: Option<Press>,
}

/// What a press is for, beside a followed log.
#[derive(Clone, Copy)]
pub(crate) enum Meant {
    /// The target that the key has come to.
    Next,
    /// If it is in doubt, the press may well have been for the next target.
    Logged { kill: Kill, is_in_doubt: bool },
    /// It repeats the press for a log's kill.
    Nothing,
}

/// A press that counts for the target that the key had come to, and may have been for a log's kill of another.
pub(crate) struct LonePress {
    pub event: EventRef,
    pub kill: Kill,
}

impl State {
    /// The latest kill that a log has just told of, and that has had no press. With a `target`, only its kills fit.
    pub(crate) fn just_logged(&self, target: Option<&Target>, at: Time) -> Option<Kill> {
        // Every tick of a boss asks this, and most have no kill to pair.
        if target.is_some_and(|own| !own.has_record_since(at.plus(-PRESS_REACH_MILLIS))) {
            return None;
        }
        let pairs: Vec<Pair> = self.pairs(at, &[]);
        let mut kills = waiting(&pairs, at).map(|place| pairs[place].kill);
        kills.find(|kill| target.is_none_or(|own| own.id() == kill.target))
    }

    /// `guess` is the kill of the target that a route or a plan has come to.
    pub(crate) fn meant_by(&self, guess: &Kill) -> Meant {
        let pairs: Vec<Pair> = self.pairs(guess.at, &[]);
        match self.place_for(&pairs, guess) {
            Some(place) => {
                Meant::Logged { kill: pairs[place].kill, is_in_doubt: self.is_in_doubt(&pairs, place, guess) }
            }
            None if pairs.last().is_some_and(|last| self.repeats(guess, last)) => Meant::Nothing,
            None => Meant::Next,
        }
    }

    /// Moves each press that was for one of these new kills of a log, and went to another target, to that kill.
    pub(crate) fn moves_of_stray_presses(&self, logged: &[Kill]) -> Vec<Event> {
        let Some(first) = logged.iter().map(|kill| kill.at).min() else { return Vec::new() };
        let pairs: Vec<Pair> = self.pairs(first, logged);
        let mut events: Vec<Event> = Vec::new();
        for (place, pair @ Pair { kill, press, lone }) in pairs.iter().enumerate() {
            if let Some(stray) = press.filter(|press| press.kill.target != kill.target) {
                // Any later, and the press could miss its kill among several of one target.
                let at: Time = stray.kill.at.clamp(kill.at, kill.at.plus(REACTION_MILLIS));
                let moved = Kill { at, witness: Witness::Key, certainty: Certainty::Playing, origin: None, ..*kill };
                events.extend([Event::Remove(stray.event), Event::Kill(moved)]);
                if self.is_in_doubt(&pairs, place, &stray.kill) {
                    events.push(Event::SetAside(Box::new(stray.kill)));
                }
            }
            if let Some(second) = lone.filter(|lone| self.repeats(&lone.kill, pair)) {
                events.extend([Event::Remove(second.event), Event::SetAside(Box::new(second.kill))]);
            }
        }
        events
    }

    /// Those of the last hour that nothing else tells of, oldest first.
    pub(crate) fn lone_presses(&self, now: Time) -> Vec<LonePress> {
        let mut presses: Vec<LonePress> = Vec::new();
        for pair in self.pairs(now, &[]) {
            let Some(Press { event, kill }) = pair.lone else { continue };
            let Ok(target) = self.target(kill.target) else { continue };
            if kill.guessed_target
                && target.can_be_logged()
                && kill.at.since(pair.kill.at) <= DOUBTED_MILLIS
                && target.kills_between(kill.at, kill.at).any(|(own, _)| own == event)
            {
                presses.push(LonePress { event, kill });
            }
        }
        presses
    }

    /// The logs' kills since a while before `time`, oldest first.
    fn pairs(&self, time: Time, new: &[Kill]) -> Vec<Pair> {
        let since: Time = time.plus(-PAIRED_MILLIS);
        let (mut kills, mut presses): (Vec<Kill>, Vec<Press>) = (new.to_vec(), Vec::new());
        for target in self.targets.iter().filter(|target| target.has_record_since(since)) {
            let counted = target.kills_between(since, Time::LAST).map(|(_, kill)| kill);
            kills.extend(counted.filter(|kill| kill.witness.is_a_log()));
            presses.extend(target.presses_since(since));
        }
        kills.sort_by_key(|kill| kill.at);
        presses.sort_by_key(|press| press.kill.at);
        let mut pairs: Vec<Pair> = kills.into_iter().map(|kill| Pair { kill, press: None, lone: None }).collect();
        for mut press in presses {
            press.kill.guessed_target = press.kill.guessed_target && !self.has_a_named_drop(&press);
            let before: usize = pairs.partition_point(|pair| pair.kill.at <= press.kill.at);
            match (self.place_for(&pairs, &press.kill), before.checked_sub(1)) {
                (Some(place), _) => pairs[place].press = Some(press),
                (None, Some(last)) => drop(pairs[last].lone.get_or_insert(press)),
                (None, None) => {}
            }
        }
        pairs
    }

    /// A press is for the latest kill that has had none, unless the log can't have its own target's kill, or the
    /// player presses only for what the log misses.
    fn place_for(&self, pairs: &[Pair], press: &Kill) -> Option<usize> {
        let own: Option<usize> = waiting(pairs, press.at).find(|place| pairs[*place].kill.target == press.target);
        if own.is_some() || !press.guessed_target {
            return own;
        }
        let (place, next): (usize, &Target) = waiting(pairs, press.at).next().zip(self.target(press.target).ok())?;
        let logged: &Kill = &pairs[place].kill;
        // Kills that fall together get their presses together.
        let mut earlier =
            pairs[..place].iter().rev().skip_while(|pair| logged.at.since(pair.kill.at) <= REACTION_MILLIS);
        let leaves_it_to_the_log: bool = earlier.next().is_some_and(|pair| pair.press.is_none() && pair.lone.is_none());
        let is_next_door: bool = agree(press.character, logged.character)
            && self.target(logged.target).is_ok_and(|last| last.spec.place == next.spec.place);
        let is_its_own: bool = !next.can_be_logged() || leaves_it_to_the_log && is_next_door;
        (press.at.since(logged.at) <= REACTION_MILLIS || !is_its_own).then_some(place)
    }

    /// Whether a press is later than the player's last one was, or is the first beside a target that needs its press.
    fn is_in_doubt(&self, pairs: &[Pair], place: usize, press: &Kill) -> bool {
        let logged: &Kill = &pairs[place].kill;
        let usual: Option<i64> = pairs[..place].last().and_then(|last| Some(last.press?.kill.at.since(last.kill.at)));
        let needs_its_press: bool = self.target(press.target).is_ok_and(|next| !next.can_be_logged());
        (logged.target != press.target || !agree(logged.character, press.character))
            && (press.at.since(logged.at) > usual.unwrap_or(0) + REACTION_MILLIS || needs_its_press && usual.is_none())
    }

    /// Whether a press for a boss comes right after the one for a log's kill.
    fn repeats(&self, press: &Kill, last: &Pair) -> bool {
        press.guessed_target
            && press.spent.is_some()
            && last.press.is_some_and(|first| press.at.since(first.kill.at) <= DOUBLE_PRESS_MILLIS)
            && self.target(press.target).is_ok_and(Target::can_be_logged)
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
