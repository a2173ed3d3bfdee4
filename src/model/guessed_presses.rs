//! On a route or a plan, the kill key guesses its target. A followed log knows better, and counts those kills itself.
//! Presses and the log's kills are paired one to one, by their times.

use super::record::{PRESS_REACH_MILLIS, REACTION_MILLIS, agree};
use super::state::State;
use super::target::Target;
use crate::journal::{Certainty, Event, EventRef, Kill, Witness};
use crate::time::{HOUR, MINUTE, Time};

/// The end of a fight is logged a moment after the boss has died.
const EARLY_PRESS_MILLIS: i64 = 5000;
/// A press can wait for the looting.
const LOOTING_MILLIS: i64 = 2 * MINUTE;
const SLIP_OF_THE_FINGER_MILLIS: i64 = 2000;
/// No two bosses die this close together without the log having both.
const DOUBLE_PRESS_MILLIS: i64 = 10_000;
/// Long enough to hold the last boss of the raid before.
pub(super) const PAIRED_MILLIS: i64 = HOUR;

#[derive(Clone, Copy)]
pub(super) struct Press {
    pub event: EventRef,
    /// With its target's present id.
    pub kill: Kill,
}

/// A log's kill, and the press that was for it.
pub(super) struct Pair {
    pub kill: Kill,
    pub press: Option<Press>,
    /// The first press between it and the log's next kill that is for neither.
    pub lone: Option<Press>,
}

impl Pair {
    fn wait_for(&self, press: Option<Press>) -> Option<i64> {
        Some(press?.kill.at.since(self.kill.at)).filter(|millis| *millis <= PRESS_REACH_MILLIS)
    }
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

impl State {
    /// The latest kill that a log has just told of, and that has had no press. With a `target`, only its kills fit.
    pub(crate) fn just_logged(&self, target: Option<&Target>, at: Time) -> Option<Kill> {
        // Every tick of a boss asks this, and most have no kill to pair.
        if target.is_some_and(|own| !own.has_record_since(at.plus(-PRESS_REACH_MILLIS))) {
            return None;
        }
        let pairs: Vec<Pair> = self.pairs(at, Time::LAST, &[]);
        let mut kills = waiting(&pairs, at).map(|place| pairs[place].kill);
        kills.find(|kill| target.is_none_or(|own| own.id() == kill.target))
    }

    /// `guess` is the kill of the target that a route or a plan has come to.
    pub(crate) fn meant_by(&self, guess: &Kill) -> Meant {
        let pairs: Vec<Pair> = self.pairs(guess.at, Time::LAST, &[]);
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
        let pairs: Vec<Pair> = self.pairs(first, Time::LAST, logged);
        let mut events: Vec<Event> = Vec::new();
        for (place, pair @ Pair { kill, press, lone }) in pairs.iter().enumerate() {
            if let Some(stray) = press.filter(|press| press.kill.target != kill.target) {
                // Any later, and the press could miss its kill among several of one target.
                let latest: Time = if kill.spent.is_some() { Time::LAST } else { kill.at.plus(REACTION_MILLIS) };
                let at: Time = stray.kill.at.clamp(kill.at, latest);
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

    /// The logs' kills from a while before `time`, oldest first.
    pub(super) fn pairs(&self, time: Time, until: Time, new: &[Kill]) -> Vec<Pair> {
        let since: Time = time.plus(-PAIRED_MILLIS);
        let (mut kills, mut presses): (Vec<Kill>, Vec<Press>) = (new.to_vec(), Vec::new());
        for target in self.targets.iter().filter(|target| target.has_record_since(since)) {
            let counted = target.kills_between(since, until).map(|(_, kill)| kill);
            kills.extend(counted.filter(|kill| kill.witness.is_a_log()));
            presses.extend(target.presses_between(since, until));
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

    /// A press is for the latest kill that has had none, if it is no later than looting or the player's last press.
    /// Whoever leaves most kills to the log presses only for the targets that it can't count.
    fn place_for(&self, pairs: &[Pair], press: &Kill) -> Option<usize> {
        let own: Option<usize> = waiting(pairs, press.at).find(|place| pairs[*place].kill.target == press.target);
        if own.is_some() || !press.guessed_target {
            return own;
        }
        let place: usize = waiting(pairs, press.at).next()?;
        let earlier: &[Pair] =
            &pairs[pairs.partition_point(|pair| press.at.since(pair.kill.at) > PAIRED_MILLIS)..place];
        let usual: i64 = earlier.last().and_then(|last| last.wait_for(last.press.or(last.lone))).unwrap_or(0);
        let is_in_time: bool = press.at.since(pairs[place].kill.at) <= LOOTING_MILLIS.max(usual + MINUTE);
        let leaves_it_to_the_log = || earlier.iter().filter(|pair| pair.press.is_some()).count() * 2 < earlier.len();
        (is_in_time && !(self.needs_its_press(press) && leaves_it_to_the_log())).then_some(place)
    }

    /// Whether a press is later than the player's last one was. Beside a target that needs its press, it is in doubt
    /// unless the player pressed for both last time.
    fn is_in_doubt(&self, pairs: &[Pair], place: usize, press: &Kill) -> bool {
        let (logged, last): (&Kill, Option<&Pair>) = (&pairs[place].kill, pairs[..place].last());
        let presses_for_both: bool = last.is_some_and(|last| last.press.is_some() && last.lone.is_some());
        (logged.target != press.target || !agree(logged.character, press.character))
            && (self.is_late_enough_for(press, pairs, place) || self.needs_its_press(press) && !presses_for_both)
    }

    /// Whether a press is so much later than the player's last one was that `next` may have been killed meanwhile.
    /// Another place or character takes longer than any looting.
    pub(super) fn is_late_enough_for(&self, next: &Kill, pairs: &[Pair], place: usize) -> bool {
        let usual: i64 = pairs[..place].last().and_then(|last| last.wait_for(last.press)).unwrap_or(0);
        let (logged, wait): (&Kill, i64) = (&pairs[place].kill, next.at.since(pairs[place].kill.at));
        let route = |kill: &Kill| Some(&self.route_of(self.target(kill.target).ok()?)?.name);
        let is_near: bool = agree(logged.character, next.character) && route(logged) == route(next);
        wait > usual + REACTION_MILLIS && (is_near || wait > LOOTING_MILLIS)
    }

    /// Whether a press comes right after the one for a log's kill. A grind's presses can.
    fn repeats(&self, press: &Kill, last: &Pair) -> bool {
        let within: i64 = match (self.needs_its_press(press), press.spent) {
            (true, _) => SLIP_OF_THE_FINGER_MILLIS,
            (false, Some(_)) => DOUBLE_PRESS_MILLIS,
            (false, None) => return false,
        };
        press.guessed_target && last.press.is_some_and(|first| press.at.since(first.kill.at) <= within)
    }

    fn needs_its_press(&self, press: &Kill) -> bool {
        self.target(press.target).is_ok_and(|target| !target.can_be_logged())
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
    pub(super) fn can_be_logged(&self) -> bool {
        self.is_in_logs() || self.latest[Witness::Creature as usize].is_some()
    }

    /// Each by its own time, even where a lockout has made it one with a later kill.
    pub(super) fn presses_between(&self, since: Time, until: Time) -> impl Iterator<Item = Press> {
        let records = &self.records[..self.records.partition_point(|record| record.logged <= until)];
        let recent = records.iter().rev().take_while(move |record| record.logged >= since);
        let keyed = recent.filter(|record| record.kill.witness == Witness::Key && !record.is_deleted);
        keyed
            .filter(|record| record.kill.count == 1 && !record.kill.extra)
            .map(|record| Press { event: record.stamp.event, kill: Kill { target: self.id(), ..record.kill } })
    }
}
