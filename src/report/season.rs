//! Lockouts and forecasts that know when a holiday's item can be farmed.

use serde::Serialize;

use crate::catalogue::{self, Season};
use crate::model::{Item, Locks, State, Target};
use crate::odds::Chance;
use crate::time::Time;

/// Like [`State::locks`], but out of season nobody is ready and no attempt is left.
pub(crate) fn locks<'a>(state: &'a State, target: &'a Target, now: Time) -> Option<Locks<'a>> {
    Some(in_season(state.locks(target, now)?, target, now))
}

/// The same for one item. Its numbers of attempts include its other bosses that reset as often.
pub(crate) fn item_locks<'a>(state: &'a State, target: &'a Target, item: &Item, now: Time) -> Option<Locks<'a>> {
    let mut locks: Locks = in_season(state.item_locks(target, item, now)?, target, now);
    for boss in item.targets().filter(|id| !target.has_id(*id)).filter_map(|id| state.target(id).ok()) {
        let own: Option<Locks> = boss.item(item.id()).ok().and_then(|listed| state.item_locks(boss, listed, now));
        if let Some(own) = own.filter(|own| boss.is_open() && own.lockout.days == locks.lockout.days) {
            locks.attempts_per_reset += own.attempts_per_reset;
            locks.attempts_left += in_season(own, boss, now).attempts_left;
        }
    }
    Some(locks)
}

fn in_season<'a>(locks: Locks<'a>, target: &Target, now: Time) -> Locks<'a> {
    if catalogue::returns(target, now).is_none() {
        return locks;
    }
    Locks { ready: Vec::new(), attempts: Vec::new(), attempts_left: 0, ..locks }
}

/// The first of the coming resets that falls in a season, and how many do.
pub(super) fn resets_in(locks: &Locks, season: Season) -> (Time, u64) {
    let period: i64 = locks.lockout.period_millis();
    let resets_before = |time: Time| (time.since(locks.next_reset).max(0) as u64).div_ceil(period as u64);
    let passed: u64 = resets_before(season.start);
    (locks.next_reset.plus(passed as i64 * period), resets_before(season.end) - passed)
}

/// A target's holiday: the one that is on, or else the next.
pub(crate) struct Holiday<'a> {
    pub name: &'a str,
    pub season: Season,
    pub is_on: bool,
}

/// Field names are fixed: scripts rely on them.
#[derive(Serialize)]
pub(crate) struct HolidayStatus<'a> {
    name: &'a str,
    is_on: bool,
    starts: String,
    ends: String,
}

impl<'a> Holiday<'a> {
    pub(crate) fn of(target: &'a Target, now: Time) -> Option<Self> {
        let season: Season = catalogue::seasons_of(target, now).next()?;
        Some(Self { name: target.spec.holiday.as_deref()?, season, is_on: season.start <= now })
    }

    /// The last day while it is on, and else the first: `6 Oct`. Its days are those of UTC.
    pub(crate) fn day(&self) -> String {
        let time: Time = if self.is_on { self.season.end.plus(-1) } else { self.season.start };
        time.utc().format("%-d %b").to_string()
    }

    /// `Brewfest ends 6 Oct`, or `Brewfest returns 20 Sep`
    pub(crate) fn headline(&self) -> String {
        format!("{} {} {}", self.name, if self.is_on { "ends" } else { "returns" }, self.day())
    }

    /// Until it ends, if every character runs at every reset.
    pub(crate) fn attempts(&self, locks: &Locks) -> u64 {
        locks.attempts_left + resets_in(locks, self.season).1 * locks.attempts_per_reset
    }

    /// Of a drop in those attempts. `None` if the rate is unknown.
    pub(crate) fn chance(&self, locks: &Locks, item: &Item) -> Option<Chance> {
        Some(item.curve()?.chance_within(item.streak, self.attempts(locks)))
    }

    pub(crate) fn status(&self) -> HolidayStatus<'a> {
        let (starts, ends) = (self.season.start.rfc3339(), self.season.end.rfc3339());
        HolidayStatus { name: self.name, is_on: self.is_on, starts, ends }
    }
}
