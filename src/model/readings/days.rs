//! The days that counters give for a hunt's attempts.

use std::collections::BTreeMap;

use chrono::NaiveDate;

use super::Readings;
use crate::model::attempts::Attempts;
use crate::model::item::Item;
use crate::model::state::State;
use crate::time::Time;

/// Which of these days a recorded kill lies on depends on the time zone, which the model does not know.
#[derive(Default)]
pub(crate) struct CountedDays {
    pub attempts: BTreeMap<NaiveDate, u64>,
    /// How many of them are among `kills`.
    pub recorded: u64,
    /// The hunt's kills with a record, deleted ones too: the earliest time that each can have, its own, and its count.
    pub kills: Vec<(Time, Time, u64)>,
}

impl State {
    pub(crate) fn counted_days(&self, item: &Item) -> CountedDays {
        let targets = || item.links.iter().map(|link| &self.targets[link.index]);
        if targets().all(|target| target.readings().all(|reading| reading.days.is_empty() && reading.log.is_none())) {
            return CountedDays::default();
        }
        let attempts = Attempts::new(item, &self.targets);
        let Readings { days, recorded_in_days, .. } = Readings::count(&attempts, &self.counters);
        let mut kills: Vec<(Time, Time, u64)> = Vec::new();
        for attempt in attempts.dated.iter().filter(|attempt| !attempt.target.record_of(attempt.kill).kill.extra) {
            kills.push((attempt.earliest(), attempt.kill.at, attempt.kill.count.into()));
        }
        for kill in targets().flat_map(|target| &target.matched.deleted) {
            kills.push((kill.at, kill.at, kill.count.into()));
        }
        CountedDays { attempts: days, recorded: recorded_in_days, kills }
    }
}
