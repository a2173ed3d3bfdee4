//! The player's answer on dated kills that may be in the history already.

use std::collections::HashSet;

use super::compare::{NEARBY, Repeats};
use super::preview::Plan;
use super::question::{Question, Unsettled};
use crate::import::input::Overlap;
use crate::import::record::Import;
use crate::journal::{Event, Id, Kill, SameRows, Witness};
use crate::model::{State, Target};
use crate::time::{MINUTE, Time};

pub(super) fn adds_rows_to_rows(plan: &Plan, state: &State) -> bool {
    plan.events.iter().any(|event| match event {
        Event::Kill(kill) => kill.witness >= Witness::Row && state.target(kill.target).is_ok_and(Target::has_rows),
        _ => false,
    })
}

/// `after` is the state with the plan's events, which are `action`.
pub(super) fn settle(plan: &mut Plan, after: &State, action: Id, import: &Import) {
    for target in after.targets() {
        settle_where_tables_meet(plan, target, action, import.boundary);
        if import.overlap != Some(Overlap::Separate) {
            continue;
        }
        let doubtful: Vec<Kill> = Repeats::of(after, target, action).doubtful;
        if !doubtful.is_empty() {
            keep_apart(&mut plan.events, target, &doubtful, action);
            let (target, kills) = (target.name().to_owned(), doubtful.iter().map(|kill| u64::from(kill.count)).sum());
            plan.questions.push(Question { target, kills, reason: NEARBY, counted_once: false });
        }
    }
}

fn settle_where_tables_meet(plan: &mut Plan, target: &Target, action: Id, answer: Option<Overlap>) {
    for (earlier, later) in target.rows_where_tables_meet(action) {
        match (answer, earlier.origin.zip(later.origin)) {
            (None, _) => {
                plan.unsettled.get_or_insert_with(|| Unsettled::Row { target: target.name().to_owned(), at: later.at });
            }
            (Some(Overlap::Same), Some((earlier, later))) => {
                plan.events.push(Event::SameRows(SameRows { target: target.id(), earlier, later }));
            }
            _ => {}
        }
    }
}

/// The known record that a doubtful kill lets go of would join the next one, so unmatched kills nearby are extra too.
fn keep_apart(events: &mut [Event], target: &Target, doubtful: &[Kill], action: Id) {
    let mut sure: HashSet<Option<Id>> = target.repeats_in(action).map(|(new, ..)| new.origin).collect();
    let mut times: Vec<Time> = Vec::new();
    for kill in doubtful {
        sure.remove(&kill.origin);
        times.push(kill.at);
    }
    times.sort_unstable();
    let reach = target.idle_millis() + MINUTE;
    for event in events {
        if let Event::Kill(kill) = event
            && kill.target == target.id()
            && !sure.contains(&kill.origin)
        {
            let first = times.partition_point(|time| *time < kill.at.plus(-reach));
            kill.extra = times.get(first).is_some_and(|time| *time <= kill.at.plus(reach));
        }
    }
}
