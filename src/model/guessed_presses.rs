//! On a route or a plan, the kill key guesses its target. A followed log knows better, and counts those kills itself.
//! Presses and the log's kills are paired one to one, by their times.

use super::state::State;
use super::target::Target;
use crate::journal::{Certainty, Event, EventRef, Id, Kill, Witness};
use crate::time::{MINUTE, Time};

/// A press can wait for the looting.
const LOOTING_MILLIS: i64 = 2 * MINUTE;
/// The end of a fight is logged a moment after the boss has died.
const EARLY_PRESS_MILLIS: i64 = 5000;
/// Earlier presses and kills hardly change how the later ones pair.
const PAIRED_MILLIS: i64 = 5 * LOOTING_MILLIS;

struct Press {
    event: EventRef,
    /// With its target's present id.
    kill: Kill,
}

/// A log's kill, and the press that was for it.
type Pair = (Kill, Option<Press>);

impl State {
    /// The kill that a press at this time is for: the latest that a log has just told of, and that has had no press.
    /// With a `target`, only its own kills fit.
    pub(crate) fn just_logged(&self, target: Option<Id>, at: Time) -> Option<Kill> {
        // Every tick of a boss asks this, and most have no kill to pair.
        if target.and_then(|id| self.target(id).ok()).is_some_and(|own| !own.has_record_since(at.plus(-LOOTING_MILLIS)))
        {
            return None;
        }
        let mut waiting = self.pairs(at, &[]).into_iter().filter(|(_, press)| press.is_none()).map(|(kill, _)| kill);
        waiting.rfind(|kill| {
            (0..=LOOTING_MILLIS).contains(&at.since(kill.at)) && target.is_none_or(|target| target == kill.target)
        })
    }

    /// Moves each press that was for one of these new kills of a log, and went to another target, to that kill.
    pub(crate) fn moves_of_stray_presses(&self, logged: &[Kill]) -> Vec<Event> {
        let Some(first) = logged.iter().map(|kill| kill.at).min() else { return Vec::new() };
        let mut events: Vec<Event> = Vec::new();
        for (kill, press) in self.pairs(first, logged) {
            if let Some(stray) = press.filter(|press| press.kill.target != kill.target) {
                let moved = Kill { witness: Witness::Key, certainty: Certainty::Playing, origin: None, ..kill };
                events.extend([Event::Remove(stray.event), Event::Kill(moved)]);
            }
        }
        events
    }

    /// The logs' kills since a while before `time`, oldest first. Each press takes the latest that is free.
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
        let mut pairs: Vec<Pair> = kills.into_iter().map(|kill| (kill, None)).collect();
        for press in presses {
            let [start, end] = [-LOOTING_MILLIS - 1, EARLY_PRESS_MILLIS]
                .map(|millis| pairs.partition_point(|(kill, _)| kill.at <= press.kill.at.plus(millis)));
            let near: &mut [Pair] = &mut pairs[start..end];
            let own = near.iter().rposition(|(kill, taken)| taken.is_none() && kill.target == press.kill.target);
            let other = near.iter().rposition(|(_, taken)| taken.is_none()).filter(|_| press.kill.guessed_target);
            if let Some(place) = own.or(other) {
                near[place].1 = Some(press);
            }
        }
        pairs
    }
}

impl Target {
    /// Whether a combat log can count its kills.
    pub(crate) fn is_in_logs(&self) -> bool {
        !self.spec.npcs.is_empty() || !self.spec.encounters.is_empty()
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
