//! The small labelled figures of the Farm tab, and the line that sums up a session.

use super::daily::start_of;
use super::projection::kills_per_hour;
use super::season::{self, Holiday};
use super::trophy::dotted;
use crate::model::{Item, Locks, Session, State, Target};
use crate::odds::{Chance, describe};
use crate::text::format;
use crate::time::{HOUR, MINUTE, Time, local};

const UNKNOWN: &str = "–";

pub(crate) struct Stat {
    pub value: String,
    pub caption: String,
}

/// `hunts` are those whose drop is meant: one, or all that a target still has.
pub(crate) fn stats(state: &State, target: &Target, hunts: &[&Item], now: Time) -> Vec<Stat> {
    let locks: Option<Locks> = match hunts {
        [hunt] => season::item_locks(state, target, hunt, now),
        _ => season::locks(state, target, now),
    };
    let mut figures: Vec<(Option<String>, &str)> = match locks {
        Some(locks) => of_a_boss(state, target, &locks, hunts, now),
        None => of_a_grind(target, hunts, now),
    };
    // A set's page has this among its large figures.
    if let [hunt] = hunts
        && let Some(rule) = hunt.rule()
    {
        figures.push((Some(describe::percent(rule.chance_on(hunt.streak + 1))), "drop on next kill"));
    }
    let kills: Option<String> =
        matches!(hunts, [hunt] if hunt.streak != target.kills).then(|| format::count(target.kills));
    let caption: &str = if kills.is_some() { "kills in all" } else { "farmed in all" };
    let in_all: String = dotted([kills, hours(target.farm_millis)]);
    if !in_all.is_empty() {
        figures.push((Some(in_all), caption));
    }
    let mut stats: Vec<Stat> = Vec::new();
    for (value, caption) in figures {
        stats.push(Stat { value: value.unwrap_or_else(|| UNKNOWN.to_owned()), caption: target.spec.unit.say(caption) });
    }
    stats
}

fn of_a_grind(target: &Target, hunts: &[&Item], now: Time) -> Vec<(Option<String>, &'static str)> {
    let (kills, millis): (u64, i64) = today(target, now);
    let best: u64 = target.best_session_kills();
    let average: Option<i64> = target.pace.millis.checked_div(target.pace.kills as i64);
    let mut figures: Vec<(Option<String>, &str)> = vec![
        (Some(dotted([Some(format::count(kills)), hours(millis)])), "kills today"),
        ((best > 0).then(|| format::count(best)), "best session"),
        (target.last_kill_millis().map(kill_time), "last kill"),
        (average.map(kill_time), "average kill"),
    ];
    if hunts.iter().all(|hunt| hunt.rule().is_some()) {
        let in_an_hour: Option<u64> = kills_per_hour(target).map(|pace| pace.round() as u64);
        figures.push((in_an_hour.and_then(|kills| chance_of_any(hunts, |_| kills)), "drop in next hour"));
    }
    figures
}

fn of_a_boss(
    state: &State,
    target: &Target,
    locks: &Locks,
    hunts: &[&Item],
    now: Time,
) -> Vec<(Option<String>, &'static str)> {
    let period: &str = match locks.lockout.days {
        1 => "attempts a day",
        7 => "attempts a week",
        _ => "attempts a reset",
    };
    if let Some(holiday) = Holiday::of(target, now).filter(|holiday| !holiday.is_on) {
        let in_all = |hunt: &Item| season::item_locks(state, target, hunt, now).map_or(0, |own| holiday.attempts(&own));
        return vec![
            (Some(format::count(holiday.attempts(locks))), "attempts next season"),
            (chance_of_any(hunts, in_all), "drop next season"),
        ];
    }
    // A set's figures are of this boss alone, on the difficulties that are run.
    let left = |hunt: &Item| match hunts {
        [_] => locks.attempts_left,
        _ if locks.difficulties.iter().all(|run| !hunt.spec.drops_on(*run)) => 0,
        _ => state.item_locks(target, hunt, now).map_or(0, |own| own.attempts_left),
    };
    vec![
        (Some(format::count(locks.attempts_per_reset)), period),
        (Some(local::upcoming(locks.next_reset)), "next reset"),
        (chance_of_any(hunts, left), "drop before then"),
    ]
}

/// `None` if a rate is unknown.
fn chance_of_any(hunts: &[&Item], kills: impl Fn(&Item) -> u64) -> Option<String> {
    let mut any: Chance = Chance::NONE;
    // Each faction has its own item, and a kill is an attempt for only one.
    let faction = hunts.iter().find_map(|hunt| hunt.spec.faction);
    for hunt in hunts.iter().filter(|hunt| hunt.spec.faction.is_none() || hunt.spec.faction == faction) {
        any = any.or(hunt.curve()?.chance_within(hunt.streak, kills(hunt)));
    }
    Some(describe::chance(any))
}

/// The kills and the farm time since the local midnight.
fn today(target: &Target, now: Time) -> (u64, i64) {
    let midnight: Time = start_of(local::zoned(now).date_naive());
    let (mut kills, mut millis): (u64, i64) = (0, 0);
    for session in target.sessions.iter().rev().take_while(|session| session.end >= midnight) {
        if session.start < midnight {
            kills += target.kills_between(midnight, session.end).map(|(_, kill)| u64::from(kill.count)).sum::<u64>();
            millis += session.end.since(midnight);
        } else if session.start <= now {
            kills += session.kills;
            millis += session.farm_millis();
        }
    }
    (kills, millis)
}

fn hours(millis: i64) -> Option<String> {
    (millis >= MINUTE).then(|| format::hours(millis as f64 / HOUR as f64))
}

/// `8.4 s` or `4:20`
fn kill_time(millis: i64) -> String {
    if millis < MINUTE {
        format!("{} s", format::significant(millis as f64 / 1000.0, 2))
    } else {
        format::countdown(millis)
    }
}

/// `231 kills in 42 min, 327 an hour, 1 drop: your best`
pub(crate) fn session_line(target: &Target, session: &Session) -> String {
    let mut line: String = target.spec.unit.counted(session.kills);
    if let Some(time) = hours(session.farm_millis()) {
        line += &format!(" in {time}");
    }
    if let Some(pace) = session.pace().per_hour() {
        line += &format!(", {} an hour", format::significant(pace, 2));
    }
    if session.drops > 0 {
        line += &format!(", {}", format::counted(session.drops, "drop"));
    }
    if target.session_count() > 1
        && target.sessions.last() == Some(session)
        && session.kills > 1
        && session.kills == target.best_session_kills()
    {
        line += ": your best";
    }
    line
}
