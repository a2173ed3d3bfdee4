//! Fills in a preview from the states before and after the import.

use super::kills::STAYS_DELETED;
use super::lockouts::IN_AN_OLDER_SAVE;
use super::preview::{Plan, Row};
use super::question::Question;
use crate::journal::{Event, Holds, Id, Kill, Witness};
use crate::model::{Item, State, Target};
use crate::text::format;
use crate::time::{MINUTE, Time, local};

/// A player presses the key this soon after the kill, often after looting.
const REACTION_MILLIS: i64 = 30_000;

pub(super) const NEARBY: &str = "may be here already, at nearly the same time";

/// What became of an action's kills that the history knew of already.
#[derive(Default)]
pub(crate) struct Repeats {
    /// Those that the player had logged too.
    pub logged_by_hand: u64,
    /// For each second kill of a log in one lockout: which it was, and why it is left out.
    pub second_kills: Vec<(Kill, String)>,
    /// Those that only the rule takes to be one, and no sure sign.
    pub(super) doubtful: Vec<Kill>,
}

impl Repeats {
    /// `state` is the state after the action.
    pub(crate) fn of(state: &State, target: &Target, action: Id) -> Self {
        let mut repeats = Self::default();
        for (new, known, count) in target.repeats_in(action).filter(|(new, known, _)| new.origin != known.origin) {
            if known.witness.is_the_player() && new.witness != Witness::Lockout {
                repeats.logged_by_hand += u64::from(count);
            }
            let apart = new.at.since(known.at).abs();
            if new.witness == known.witness && new.witness < Witness::Row {
                let is_the_accounts = new.spent.is_some_and(|spent| spent.account);
                let who = if is_the_accounts {
                    "the account"
                } else {
                    state.character_name(new.character).unwrap_or("that character")
                };
                let second = if new.at > known.at { new } else { known };
                repeats.second_kills.push((second, format!("{who} was locked already, so it was no attempt")));
            } else if new.spent.is_none()
                && known.count == 1
                && apart > sure_within(new)
                && !target.is_one_by_the_players_word(new, known)
            {
                repeats.doubtful.push(Kill { count, ..new });
            }
        }
        repeats
    }
}

fn sure_within(kill: Kill) -> i64 {
    match kill.witness {
        Witness::Row => 999,
        Witness::MinuteRow => MINUTE - 1,
        _ => REACTION_MILLIS,
    }
}

/// The rows of an export: every target, as it will be.
pub(super) fn add_merged_rows(plan: &mut Plan, before: &State, after: &State) {
    for target in after.targets() {
        let old = before.target(target.id()).ok();
        let old_kills = old.map_or(0, |old| old.kills);
        let lost = format::counted(old_kills.saturating_sub(target.kills), "kill");
        plan.rows.push(Row {
            target: target.name().to_owned(),
            is_new_target: old.is_none(),
            has_changes: old != Some(target),
            new_kills: target.kills.saturating_sub(old_kills),
            new_drops: target.drops().count().saturating_sub(old.map_or(0, |old| old.drops().count())) as u64,
            kills_already_there: old_kills.min(target.kills),
            detail: format!("{} in all", format::counted(target.kills, "kill")),
            warning: (target.kills < old_kills).then(|| format!("the other PC took back {lost}")),
            ..Row::default()
        });
    }
    for gone in before.targets().iter().filter(|old| after.target(old.id()).is_err()) {
        plan.remarks.notes.push(format!("{} was deleted on the other PC, and will be here too.", gone.name()));
    }
}

/// `action` has the plan's events.
pub(super) fn fill_in_rows(plan: &mut Plan, before: &State, after: &State, action: Id) {
    let is_corrected: bool = plan.events.iter().any(|event| match event {
        Event::Reading(reading) => {
            reading.log.iter().any(|log| log.is_corrected) || reading.drop_log.iter().any(|log| !log.slips.is_empty())
        }
        other => matches!(other, Event::Remove(_)),
    });
    for row in &mut plan.rows {
        let Some(new) = row.id.and_then(|id| after.target(id).ok()) else { continue };
        let old = before.target(new.id()).ok();
        let old_hunt = |item: &Item| old.and_then(|old| old.item(item.id()).ok());
        row.new_kills =
            if row.totals.is_empty() { new.kills.saturating_sub(old.map_or(0, |old| old.kills)) } else { 0 };
        for item in new
            .items
            .iter()
            .filter(|item| row.totals.is_empty() || row.totals.iter().any(|total| item.has_id(total.hunt)))
        {
            // A hunt with several targets has the others' new kills too.
            if !row.totals.is_empty() || item.targets().len() == 1 {
                row.new_kills = row.new_kills.max(item.kills.saturating_sub(old_hunt(item).map_or(0, |old| old.kills)));
            }
            row.new_drops += item.drops.len().saturating_sub(old_hunt(item).map_or(0, |old| old.drops.len())) as u64;
        }

        if is_corrected || !plan.shared_counts.names.is_empty() {
            row.lost_kills = old.map_or(0, |old| old.kills).saturating_sub(new.kills);
        }
        let repeats = Repeats::of(after, new, action);
        let mut left_out = repeats.second_kills;
        left_out.extend(deleted_among(&plan.events, old, new).into_iter().map(|kill| (kill, STAYS_DELETED.to_owned())));
        row.kills_already_there = row.offered.saturating_sub(row.new_kills + left_out.len() as u64);
        for (kill, reason) in left_out {
            plan.remarks.skip(format_args!("{} at {}", new.name(), local::exact(kill.at)), reason);
        }
        if repeats.logged_by_hand > 0 {
            row.detail +=
                &format!("; exact times for {} already here", format::counted(repeats.logged_by_hand, "kill"));
        }
        let doubtful = repeats.doubtful.iter().map(|kill| u64::from(kill.count)).sum();
        ask(&mut plan.questions, row, doubtful, NEARBY, true);
        let unmatched: u64 = row.maybe_counted.saturating_sub(new.repeats_in(action).count() as u64);
        ask(&mut plan.questions, row, unmatched.saturating_sub(row.new_kills), IN_AN_OLDER_SAVE, true);
        if let Some(old) = old.filter(|_| !row.totals.is_empty()) {
            if !is_corrected {
                ask_about_totals(&mut plan.questions, row, old, plan.holds);
            }
            if row.is_one_count && new.items.iter().all(|item| item.targets().len() == 1) {
                row.new_kills = new.kills.saturating_sub(old.kills);
            }
        }
    }
}

/// New records that turn out to tell of kills which the player has deleted.
fn deleted_among(events: &[Event], old: Option<&Target>, target: &Target) -> Vec<Kill> {
    let (deleted, mut kills) = (target.deleted_origins(), Vec::new());
    if deleted.is_empty() {
        return kills;
    }
    for event in events {
        if let Event::Kill(kill) = event
            && kill.target == target.id()
            && let Some(origin) = kill.origin
            && deleted.contains(&origin)
            && !old.is_some_and(|old| old.has_origin(origin))
        {
            kills.push(*kill);
        }
    }
    kills
}

fn ask_about_totals(questions: &mut Vec<Question>, row: &mut Row, old: &Target, holds: Holds) {
    let increase = row.increase();
    row.starting_count = Some(old.spec.start).filter(|start| *start > 0 && increase == row.offered);
    ask(
        questions,
        row,
        increase.saturating_sub(row.new_kills),
        "may be here already, typed in or logged with a time",
        true,
    );
    if holds != Holds::Everything {
        let since = old.readings().next_back().map_or(Time::FIRST, |last| last.at.plus(1));
        let logged: u64 = old.kills_between(since, Time::LAST).map(|(_, kill)| u64::from(kill.count)).sum();
        let typed = if holds == Holds::Nothing { row.starting_count.unwrap_or(0) } else { 0 };
        ask(questions, row, row.new_kills.min(logged + typed), "may be both in this total and here already", false);
    }
}

fn ask(questions: &mut Vec<Question>, row: &Row, kills: u64, reason: &'static str, counted_once: bool) {
    if kills > 0 {
        questions.push(Question { target: row.target.clone(), kills, reason, counted_once });
    }
}
