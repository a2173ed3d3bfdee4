//! On a route or a plan, the kill key guesses its target. A followed log knows better, and counts those kills itself.

use super::state::State;
use super::target::Target;
use crate::journal::{EventRef, Kill, Witness};
use crate::time::{MINUTE, Time};

/// A press can wait for the looting.
const LOOTING_MILLIS: i64 = 2 * MINUTE;
/// The end of a fight is logged a moment after the boss has died.
const EARLY_PRESS_MILLIS: i64 = 5000;

impl State {
    /// The latest kill of these targets, if a log has just told of it and a press at this time is for it.
    pub(crate) fn just_logged<'a>(&self, targets: impl IntoIterator<Item = &'a Target>, at: Time) -> Option<Kill> {
        let recent = |target: &'a Target| Some((target, target.counted_between(at.plus(-LOOTING_MILLIS), at).last()?));
        let (target, kill) = targets.into_iter().filter_map(recent).max_by_key(|(_, kill)| kill.at)?;
        let (_, logged) = target.kills_between(kill.at, kill.at).next_back()?;
        (!kill.is_keyed && logged.witness.is_a_log()).then_some(logged)
    }

    /// The presses since `began` that were for these kills of a log, and went to a target that the log would have
    /// told of.
    pub(crate) fn stray_presses(&self, logged: &[Kill], began: Time) -> Vec<EventRef> {
        let mut presses: Vec<(Time, &Target, EventRef)> = Vec::new();
        let Some(first) = logged.iter().map(|kill| kill.at).min() else { return Vec::new() };
        for target in self.targets.iter().filter(|target| target.is_in_logs()) {
            for kill in target.counted_between(began.max(first.plus(-EARLY_PRESS_MILLIS)), Time::LAST) {
                let record = target.record_of(kill);
                if record.kill.witness == Witness::Key && kill.count == 1 && !record.kill.extra {
                    presses.push((kill.at, target, record.stamp.event));
                }
            }
        }
        let is_near =
            |press: Time, kill: &Kill, late: i64| (-EARLY_PRESS_MILLIS..=late).contains(&press.since(kill.at));
        let is_for = |(at, target, _): &(Time, &Target, EventRef), kill: &Kill| {
            target.has_id(kill.target) && is_near(*at, kill, LOOTING_MILLIS)
        };
        let mut stray: Vec<EventRef> = Vec::new();
        for kill in logged.iter().filter(|kill| !presses.iter().any(|press| is_for(press, kill))) {
            let unexplained = presses.iter().filter(|press| !logged.iter().any(|other| is_for(press, other)));
            let own = unexplained.filter(|(at, _, event)| is_near(*at, kill, LOOTING_MILLIS) && !stray.contains(event));
            stray.extend(own.min_by_key(|(at, ..)| *at).map(|(.., event)| *event));
        }
        stray
    }
}

impl Target {
    /// Whether a combat log can count its kills.
    pub(crate) fn is_in_logs(&self) -> bool {
        !self.spec.npcs.is_empty() || !self.spec.encounters.is_empty()
    }
}
