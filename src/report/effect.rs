//! What an edit would change, for the player to see first.

use super::streak::drop_story;
use crate::model::{Item, Session, State, Target};
use crate::odds::describe;
use crate::text::format;
use crate::time::{MINUTE, Time, local};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Change {
    /// The target's or the item's name.
    pub of: String,
    pub figure: &'static str,
    pub before: String,
    pub after: String,
}

/// The figures that differ, for the targets that both ledgers have.
pub(crate) fn changes(before: &State, after: &State, now: Time) -> Vec<Change> {
    let mut changes = Vec::new();
    for (old, new) in before.targets().iter().filter_map(|old| Some((old, after.target(old.id()).ok()?))) {
        let mut note = |name: &str, figure: &'static str, before: String, after: String| {
            if before != after {
                changes.push(Change { of: name.to_owned(), figure, before, after });
            }
        };
        for ((figure, old_value), (_, new_value)) in
            target_figures(before, old, now).into_iter().zip(target_figures(after, new, now))
        {
            note(new.name(), figure, old_value, new_value);
        }
        if old.sessions.len() == new.sessions.len() || old.kills == new.kills {
            note(new.name(), "session", first_session_not_in(old, new), first_session_not_in(new, old));
        }
        for (old, new) in old
            .items
            .iter()
            .filter(|item| item.is_first_listing())
            .filter_map(|old| Some((old, new.item(old.id()).ok()?)))
        {
            for ((figure, old_value), (_, new_value)) in item_figures(old).into_iter().zip(item_figures(new)) {
                note(new.name(), figure, old_value, new_value);
            }
            if old.drops.len() == new.drops.len() {
                for (old_drop, new_drop) in old.drops.iter().zip(&new.drops).filter(|(old, new)| old != new) {
                    let date = |time: Option<Time>| time.map_or_else(|| "no date".to_owned(), local::date_and_time);
                    note(new.name(), "drop", drop_story(old_drop), drop_story(new_drop));
                    note(new.name(), "drop's date", date(old_drop.time()), date(new_drop.time()));
                }
            }
        }
    }
    changes
}

/// A mistyped year would date every later drop, so a time to come is pointed out.
pub(crate) fn future_warning(typed: Option<Time>, now: Time) -> Option<String> {
    let time = typed.filter(|time| time.since(now) > 10 * MINUTE)?;
    Some(format!("{} is in the future", local::date_and_time(time)))
}

fn first_session_not_in(target: &Target, other: &Target) -> String {
    let is_shared = |session: &&Session| {
        other.sessions.binary_search_by_key(&(session.start, session.end), |other| (other.start, other.end)).is_ok()
    };
    let session = target.sessions.iter().find(|session| !is_shared(session));
    session.map_or_else(
        || "none".to_owned(),
        |session| format!("{} ({})", local::date_and_time(session.start), format::timer(session.farm_millis())),
    )
}

fn unknown() -> String {
    "unknown".to_owned()
}

fn target_figures(state: &State, target: &Target, now: Time) -> [(&'static str, String); 5] {
    let locked = state.locks(target, now).map(|locks| locks.locked).unwrap_or_default();
    let names: Vec<&str> = locked.iter().map(|lock| lock.character.spec.name.as_str()).collect();
    [
        ("kills", format::count(target.kills)),
        ("sessions", format::count(target.sessions.len() as u64)),
        ("farm time", format::timer(target.farm_millis)),
        ("kills an hour", target.pace.per_hour().map_or_else(unknown, |pace| format::significant(pace, 3))),
        ("locked", if names.is_empty() { "nobody".to_owned() } else { names.join(", ") }),
    ]
}

fn item_figures(item: &Item) -> [(&'static str, String); 5] {
    [
        ("rate", describe::rule(item.rule())),
        ("streak", format::count(item.streak)),
        ("chance", item.curve().map_or_else(unknown, |curve| describe::chance(curve.chance(item.streak)))),
        ("median", item.curve().map_or_else(unknown, |curve| format::count(curve.median()))),
        ("drops", format::count(item.drops.len() as u64)),
    ]
}
