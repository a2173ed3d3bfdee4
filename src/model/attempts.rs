//! A hunt's attempts in their order: the starting count, the dated kills of all its targets, and the steps between.

use super::item::{Item, Link};
use super::matching::Counted;
use super::record::PRESS_REACH_MILLIS;
use super::target::{Marker, Target};
use crate::journal::{Change, Counter, DropEvent, Event, EventRef, Kill, Stamp, Witness};
use crate::odds::DropRule;
use crate::time::{HOUR, Time};

/// From a kill to the logout after it.
const LONGEST_EVENING_MILLIS: i64 = 12 * HOUR;

/// A dated kill or batch that counts for the hunt.
#[derive(Clone, Copy)]
pub(super) struct Attempt<'a> {
    pub target: &'a Target,
    pub kill: &'a Counted,
    /// The starting count and all dated attempts up to and with this one.
    pub through: u64,
    pub gap_millis: u32,
}

/// Where a step lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    /// After so many of the starting count and the dated attempts.
    pub after: u64,
    pub time: Option<Time>,
    pub stamp: Stamp,
}

#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub place: Place,
    pub what: What<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum What<'a> {
    Change(Change),
    Drop(&'a Marker, &'a DropEvent),
    /// A counter's find, on the attempt just before it.
    Find,
    Rule(DropRule),
    /// The hunt has this many attempts here, if that takes no more than the marker's untold kills.
    Total(&'a Marker, u64),
}

pub(super) struct Attempts<'a> {
    pub item: &'a Item,
    pub targets: &'a [Target],
    pub dated: Vec<Attempt<'a>>,
}

impl Place {
    pub(super) const FIRST: Self = Self { after: 0, time: None, stamp: Stamp::FIRST };
}

impl Attempt<'_> {
    pub(super) fn order(&self) -> (Option<Time>, Stamp) {
        self.target.place_of(self.kill)
    }

    /// The earliest that its kill can have been. Without a log, a save's lockout puts it anywhere since the reset.
    pub(super) fn earliest(&self) -> Time {
        let record: &Kill = &self.target.record_of(self.kill).kill;
        let is_open: bool = (self.kill.is_in_a_lockout || self.kill.is_a_tick) && !record.witness.is_a_log();
        record.spent.filter(|_| is_open).map_or(self.kill.at, |spent| spent.since.min(self.kill.at))
    }

    /// A save's lockouts name a character as that account's counters do, so one that lacks the name has not seen it.
    pub(super) fn may_be_in(&self, counter: Option<&Counter>) -> bool {
        let is_a_strangers = |counter: &Counter| self.kill.character.is_some_and(|id| counter.strangers.contains(&id));
        !(self.target.record_of(self.kill).kill.extra
            || self.kill.is_in_a_lockout && counter.is_some_and(is_a_strangers))
    }

    pub(super) fn event(&self) -> EventRef {
        self.target.record_of(self.kill).stamp.event
    }
}

impl<'a> Attempts<'a> {
    pub(super) fn new(item: &'a Item, targets: &'a [Target]) -> Self {
        let mut dated: Vec<Attempt> = Vec::new();
        let mut is_sorted = item.links.len() == 1;
        for link in &item.links {
            let target = &targets[link.index];
            add_kills(&mut dated, item, target, link);
            is_sorted &= !target.records.iter().any(|record| record.kill.clock_behind);
        }
        if !is_sorted {
            dated.sort_by_key(Attempt::order);
        }
        let mut through = item.start.0;
        for attempt in &mut dated {
            through += u64::from(attempt.kill.count);
            attempt.through = through;
        }
        Self { item, targets, dated }
    }

    /// Every marker of the hunt's targets, each with the target and the link to it.
    pub(super) fn markers(&self) -> impl Iterator<Item = (&'a Target, &'a Link, &'a Marker)> + use<'a> {
        let targets = self.targets;
        self.item.links.iter().flat_map(move |link| {
            let target = &targets[link.index];
            target.markers.iter().map(move |marker| (target, link, marker))
        })
    }

    /// Whether a marker that names a hunt names this one.
    pub(super) fn owns(&self, target: &Target, marker: &Marker) -> bool {
        marker.event.item().and_then(|id| target.item(id).ok()).is_some_and(|item| item.id() == self.item.id())
    }

    pub(super) fn has_a_reading(&self) -> bool {
        self.markers().any(|(target, _, marker)| matches!(marker.event, Event::Reading(_)) && self.owns(target, marker))
    }

    /// The index of the first dated attempt that is later than `time`.
    pub(super) fn index_after(&self, time: Time) -> usize {
        self.dated.partition_point(|attempt| attempt.order().0 <= Some(time))
    }

    /// The attempts before the dated one with this index.
    pub(super) fn before(&self, index: usize) -> u64 {
        index.checked_sub(1).map_or(self.item.start.0, |last| self.dated[last].through)
    }

    /// The starting count and the dated attempts up to and with `time`.
    pub(super) fn made_by(&self, time: Time) -> u64 {
        self.before(self.index_after(time))
    }

    pub(super) fn place(&self, time: Option<Time>, stamp: Stamp) -> Place {
        let index = self.dated.partition_point(|attempt| attempt.order() < (time, stamp));
        Place { after: self.before(index), time, stamp }
    }

    /// The steps of everything but readings, in no order.
    pub(super) fn steps(&self) -> Vec<Step<'a>> {
        let mut steps: Vec<Step> = Vec::new();
        for (target, link, marker) in self.markers() {
            let mut place = self.place(marker.event.time(), marker.stamp);
            let what = match &marker.event {
                Event::Drop(drop) if self.owns(target, marker) => {
                    let record = drop.kill.or_else(|| day_row_of(target, marker, drop));
                    let named = record.and_then(|record| self.attempt_of(target, record));
                    if let Some(kill) = named.or_else(|| self.attempt_saved_after(target, drop)) {
                        (place.after, place.time) = (kill.through, kill.order().0);
                    }
                    What::Drop(marker, drop)
                }
                Event::RateChange(change) if self.owns(target, marker) => What::Rule(change.rule),
                Event::Total(_) if let Some(attempts) = self.stated_by(target, link, marker) => {
                    What::Total(marker, attempts)
                }
                _ => continue,
            };
            steps.push(Step { place, what });
        }
        steps
    }

    /// The hunt's attempts as a total states them. `None` if the total speaks of only a part of the hunt.
    pub(super) fn stated_by(&self, target: &Target, link: &Link, marker: &Marker) -> Option<u64> {
        let Event::Total(total) = &marker.event else { return None };
        if self.item.links.len() > 1 || self.item.merged > marker.stamp || !target.covers(marker, link.sides) {
            return None;
        }
        let (_, stated) = total.hunts.iter().find(|(id, _)| self.item.has_id(*id))?;
        let before = self.dated.iter().take_while(|attempt| attempt.order() < marker.order());
        let logged_since = before.filter(|attempt| target.is_logged_after(attempt.kill, marker));
        let start = total.starts.iter().find(|(id, _)| self.item.has_id(*id));
        let moved = start.zip(self.item.spec.start).and_then(|((_, then), now)| (stated + now).checked_sub(*then));
        // A start that has fallen by more than the hunt had is the slip that the total took off.
        Some(moved.unwrap_or(*stated) + logged_since.map(|attempt| u64::from(attempt.kill.count)).sum::<u64>())
    }

    /// A kill that only a save's lockouts tell of has the time of the logout, which is after its drop. The drop is on
    /// it unless the kill before is nearer.
    fn attempt_saved_after(&self, target: &Target, drop: &DropEvent) -> Option<&Attempt<'a>> {
        let at: Time = drop.at.filter(|_| drop.back == 0 && drop.kill.is_none())?;
        let (earlier, later) = self.dated.split_at(self.index_after(at));
        let next: &Attempt = later.first().filter(|next| next.target.id() == target.id())?;
        let wait: i64 = next.kill.at.since(at);
        let is_nearer: bool = earlier.last().is_none_or(|last| at.since(last.kill.at) > wait.max(PRESS_REACH_MILLIS));
        let is_untimed: bool = target.record_of(next.kill).kill.witness == Witness::Lockout;
        (is_untimed && is_nearer && wait <= LONGEST_EVENING_MILLIS && next.earliest() <= at).then_some(next)
    }

    /// The attempt that a record tells of, whichever record gave it its time.
    fn attempt_of(&self, target: &Target, record: EventRef) -> Option<&Attempt<'a>> {
        let mut index = target.records.iter().rposition(|stored| stored.stamp.event == record)? as u32;
        for joined in &target.matched.joined {
            if joined.record == index {
                index = joined.into;
            }
        }
        self.dated.iter().rfind(|attempt| attempt.kill.record == index && attempt.target.id() == target.id())
    }
}

/// The row with only a date that a drop was imported with. Another record may know its kill's time.
fn day_row_of(target: &Target, marker: &Marker, drop: &DropEvent) -> Option<EventRef> {
    let row = target.records[..target.records.partition_point(|record| record.stamp < marker.stamp)].last()?;
    let is_its_row: bool =
        row.stamp.event.transaction == marker.stamp.event.transaction && Some(row.kill.at) == drop.at;
    (is_its_row && row.kill.whole_day).then_some(row.stamp.event)
}

fn add_kills<'a>(dated: &mut Vec<Attempt<'a>>, item: &Item, target: &'a Target, link: &Link) {
    dated.reserve(target.matched.kills.len());
    // The farm time since the last kill on the hunt's side. `None` across a break.
    let mut passed: Option<u32> = Some(0);
    for kill in &target.matched.kills {
        let is_a_sum = target.record_of(kill).summed_millis.is_some();
        if !is_a_sum {
            passed = passed.zip(kill.gap_millis).map(|(passed, gap)| passed.saturating_add(gap));
        }
        if kill.sides & link.sides == 0 {
            continue;
        }
        let since_last = passed.replace(0).filter(|millis| i64::from(*millis) <= target.idle_millis());
        let gap_millis = if is_a_sum { kill.gap_millis } else { since_last }.unwrap_or(0);
        if link.is_an_attempt(item, target, kill) {
            dated.push(Attempt { target, kill, through: 0, gap_millis });
        }
    }
}
