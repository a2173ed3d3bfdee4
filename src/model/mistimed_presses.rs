//! Key presses that only a lockout joins to a log's kill. An alt with no log may have made them.

use rustc_hash::FxHashMap;

use super::doubted_presses::{Doubt, DoubtedPress};
use super::matching::{FIGHT_MILLIS, Joined};
use super::record::PRESS_REACH_MILLIS;
use super::state::State;
use super::target::Target;
use crate::journal::{Certainty, Kill, Witness};
use crate::time::Time;

impl State {
    pub(super) fn mistimed_presses(&self, first: Time, last: Time) -> Vec<DoubtedPress> {
        let mut doubts: Vec<DoubtedPress> = Vec::new();
        for target in &self.targets {
            for joined in &target.mistimed_presses {
                let [press, logged] = [joined.record, joined.into].map(|index| &target.records[index as usize]);
                let (event, kill) = (press.stamp.event, Kill { target: target.id(), ..press.kill });
                if (first..=last).contains(&kill.at) {
                    doubts.push(DoubtedPress { event, at: kill.at, kill, doubt: Doubt::Mistimed(logged.kill.at) });
                }
            }
        }
        doubts
    }
}

impl Target {
    /// Those before the fight, too late for its looting, or beside a nearer press.
    pub(super) fn find_mistimed_presses(&self) -> Vec<Joined> {
        let stored = |index: u32| &self.records[index as usize].kill;
        let mut presses: Vec<Joined> = self.matched.joined.clone();
        presses.retain(|joined| {
            let press: &Kill = stored(joined.record);
            (press.witness, press.settled) == (Witness::Key, false)
                && press.spent.is_some_and(|spent| !spent.account)
                && stored(joined.into).witness.is_a_log()
        });
        let mut for_each_kill: FxHashMap<u32, u32> = FxHashMap::default();
        for joined in &presses {
            *for_each_kill.entry(joined.into).or_default() += 1;
        }
        let is_mistimed = |joined: &Joined| {
            let latest: i64 = if for_each_kill[&joined.into] > 1 { FIGHT_MILLIS } else { PRESS_REACH_MILLIS };
            let wait: i64 = stored(joined.record).at.since(stored(joined.into).at);
            stored(joined.record).certainty != Certainty::Named && !(-FIGHT_MILLIS..=latest).contains(&wait)
        };
        presses.iter().copied().filter(is_mistimed).collect()
    }
}
