//! The game's own kill counts in a log become readings, which add the kills that the log lacks.

use super::preview::{Choices, Plan, Row};
use crate::import::record::{GameCount, Import};
use crate::journal::{Counter, Entity, Event, Holds, Id, Reading, name_key};
use crate::model::{Item, State, Target};

const TOOL: &str = "game_count";

pub(super) fn plan(plan: &mut Plan, state: &State, import: &Import, choices: &Choices) {
    let counter: Id = Id::of(&["counter", TOOL]);
    let mut readings: Vec<Event> = Vec::new();
    for count in &import.game_counts {
        let Some(target) = state.find_target(&count.target) else { continue };
        let row: Option<&mut Row> = plan.rows.iter_mut().find(|row| row.id == Some(target.id()));
        let Some(row) = row.filter(|_| !choices.left_out.contains(&name_key(target.name()))) else { continue };
        for item in &target.items {
            let reading: Reading = reading(counter, count, target, item);
            let is_known = |known: &Reading| known.continues(&reading) && known.attempts == reading.attempts;
            if reading.check().is_ok() && !target.readings().any(is_known) {
                row.has_changes = true;
                readings.push(Event::Reading(Box::new(reading)));
            }
        }
    }
    if !readings.is_empty() && state.counters().iter().all(|known| known.id != counter) {
        let (name, tool) = ("The game's kill count".to_owned(), TOOL.to_owned());
        let counter = Counter::new(counter, name, tool);
        plan.events.push(Event::Add(Box::new(Entity::Counter(counter))));
    }
    plan.events.append(&mut readings);
}

fn reading(counter: Id, count: &GameCount, target: &Target, item: &Item) -> Reading {
    Reading {
        counter,
        target: target.id(),
        item: item.id(),
        at: count.at,
        part: count.history.to_string(),
        names: [count.target.clone(), String::new()],
        attempts: count.kills,
        streak: count.kills,
        days: Vec::new(),
        finds: Vec::new(),
        farm_millis: 0,
        paced: false,
        holds: Holds::Everything,
        lags: false,
        is_baseline: false,
        log: None,
        drop_log: None,
    }
}
