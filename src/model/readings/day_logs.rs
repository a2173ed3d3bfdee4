//! Matches a log by the day: each day with that day's kills and drops.

use super::{Claims, Readings};
use crate::journal::{EventRef, Find, Holds, Reading};
use crate::model::attempts::What;
use crate::model::day_log::{StoredLog, StoredRow};
use crate::model::pieces::{Piece, Shown};
use crate::model::record::NIGHT_MILLIS;
use crate::time::{HOUR, Time};

/// With a kill this shortly before midnight, the evening may have gone on.
const LATE_MILLIS: i64 = 2 * HOUR;

impl Readings<'_, '_> {
    /// `shown` is what the counter has added while it was read as a list. Those are the log's first kills.
    pub(super) fn add_day_log(&mut self, log: &StoredLog, holds: Holds, mut shown: Shown, claims: &mut Claims) {
        let rows: Vec<StoredRow> = log.rows.values().copied().filter(|stored| stored.holds == holds).collect();
        let mut whole = Reading { attempts: 0, farm_millis: 0, at: Time::FIRST, holds, ..log.latest.clone() };
        let (mut pieces, mut found_on): (Vec<Piece>, Vec<u64>) = Default::default();
        for day in rows.chunk_by(|one, next| one.row.day == next.row.day) {
            let (before, earlier_finds): (u64, usize) = (whole.attempts, found_on.len());
            for StoredRow { row, .. } in day {
                found_on.extend(row.drops.iter().map(|kill| whole.attempts.saturating_add(row.kills.min(*kill))));
                whole.attempts = whole.attempts.saturating_add(row.kills);
                whole.farm_millis = whole.farm_millis.saturating_add(row.farm_millis);
            }
            let (from, to) = self.span_of(day);
            let count: u64 = whole.attempts - before;
            pieces.push(Piece { count, from, to, has_a_day: true, day: Some(day[0].row.day) });
            whole.at = whole.at.max(to);
            // The log knows only a drop's day, so one that was logged keeps its own place.
            while holds == Holds::Everything
                && found_on.len() > earlier_finds
                && let Some((after, logged)) = self.unclaimed_drop(from, to, claims)
            {
                claims.drops.push(logged);
                let on: u64 = before.saturating_add(after.saturating_sub(self.attempts.made_by(from)));
                let nearest = (earlier_finds..found_on.len()).min_by_key(|find| found_on[*find].abs_diff(on));
                found_on.remove(nearest.unwrap_or(earlier_finds));
            }
        }
        if whole.attempts == 0 {
            return;
        }
        whole.finds = finds_on(found_on);
        whole.paced = rows.iter().all(|stored| stored.row.farm_millis > 0 || stored.row.kills == 0);
        // Nothing lies before the log's first day, so none of its finds is of an unknown past.
        shown.is_first = false;
        let stretches = shown.stretches_of(&whole, pieces);
        self.holds_for.clone_from(&log.holds_for);
        self.add_stretches(&whole, &mut shown, stretches, claims);
        self.holds_for.clear();
    }

    /// A span leaves out its start, and a kill with only a date lies at midnight.
    fn span_of(&self, day: &[StoredRow]) -> (Time, Time) {
        let (from, end): (Time, Time) = (day[0].row.span.0.plus(-1), day[0].row.span.1.plus(-1));
        let stated: Time = day.iter().map(|stored| stored.at).fold(from, Time::max);
        let is_late: bool = self.attempts.made_by(end) > self.attempts.made_by(end.plus(-LATE_MILLIS));
        (from, if stated < end { stated } else { end.plus(if is_late { NIGHT_MILLIS } else { 0 }) })
    }

    /// The earliest, with the attempts up to it.
    fn unclaimed_drop(&self, from: Time, to: Time, claims: &Claims) -> Option<(u64, EventRef)> {
        let mut earliest: Option<(Time, u64, EventRef)> = None;
        for step in &self.steps[..self.stated] {
            if let What::Drop(marker, drop) = step.what
                && let Some(at) = drop.at.filter(|at| from < *at && *at <= to)
                && !claims.drops.contains(&marker.stamp.event)
                && earliest.is_none_or(|(other, ..)| at < other)
            {
                earliest = Some((at, step.place.after, marker.stamp.event));
            }
        }
        earliest.map(|(_, after, event)| (after, event))
    }
}

/// Of two drops that are written on one kill, the first came a kill earlier.
fn finds_on(mut kills: Vec<u64>) -> Vec<Find> {
    kills.sort_unstable();
    let mut latest: u64 = u64::MAX;
    for kill in kills.iter_mut().rev() {
        *kill = latest.min(*kill);
        latest = kill.saturating_sub(1);
    }
    Find::in_order(
        kills
            .into_iter()
            .filter(|total| *total > 0)
            .map(|total| Find { kills: 0, total, farm_millis: None, span: None })
            .collect(),
    )
}
