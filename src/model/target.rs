//! One target, and what can be asked of it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::item::{DropRecord, Item};
use super::matching::{Counted, Joined, Matched, Rules};
use super::record::Record;
use super::session::{self, EarlierSessions, Pace, Session};
use crate::journal::{
    DEFAULT_IDLE_SECONDS, Event, EventRef, Id, Kill, Lock, Note, Reading, Refusal, SameRows, Stamp, TargetSpec,
    Transaction, find_named,
};
use crate::time::Time;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Target {
    /// With the starting counts of the targets that were merged into it.
    pub spec: TargetSpec,
    /// In the order added. Never empty.
    pub items: Vec<Item>,
    pub kills: u64,
    /// How many of them only a counter knows of.
    pub kills_read: u64,
    pub farm_millis: i64,
    pub pace: Pace,
    /// Of the route that it is on.
    pub laps_per_hour: Option<f64>,
    /// Oldest first. A state made from the cache has only the latest.
    pub sessions: Vec<Session>,
    /// The target itself, then those merged into it.
    pub parts: Vec<Part>,
    pub(super) earlier: EarlierSessions,
    /// When the player pressed Start, if no kill has come since.
    pub(super) started: Option<Time>,
    /// Whether its being there depends on its records: it stands in for a lost line, or was deleted on another PC.
    pub(super) is_kept_by_records: bool,
    pub(super) reopens_settled: bool,
    pub(super) same_rows: Vec<SameRows>,
    /// How many of its settled kills look like second records of others.
    pub(super) settled_doubles: u64,
    /// The presses that share a lockout with a log's kill of another time.
    pub(super) mistimed_presses: Vec<Joined>,
    /// In the order logged.
    pub(super) records: Vec<Record>,
    pub(super) origins: FxHashSet<Id>,
    /// The time of each witness's latest record.
    pub(super) latest: [Option<Time>; 8],
    pub(super) matched: Matched,
    /// Its records other than kills, in time order, ties in the order logged.
    pub(super) markers: Vec<Marker>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    pub id: Id,
    pub start: u64,
    /// One bit. Parts that were merged have the same. Parts that were found to be one boss have different ones, and
    /// what was logged on either until then counts only for the hunts on that side.
    pub side: u64,
    /// When its side became one with the first.
    pub(super) joined: Stamp,
    /// The part that it was merged into, and when.
    pub(super) merged: Option<(Id, Stamp)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Marker {
    pub stamp: Stamp,
    /// Without its events.
    pub action: Transaction,
    pub event: Event,
    pub sides: u64,
    /// What a total or an amount adds to the target.
    pub added: i64,
    /// A total's kills, less those that something else tells of. No hunt gains more from it.
    pub untold: i64,
}

impl Marker {
    pub(super) fn order(&self) -> (Option<Time>, Stamp) {
        (self.event.time(), self.stamp)
    }

    /// Whether the order of kills before and after it changes a figure.
    pub(super) fn divides_kills(&self) -> bool {
        match &self.event {
            Event::Amount(amount) => amount.counter.is_none(),
            other => matches!(other, Event::Drop(_) | Event::RateChange(_) | Event::Total(_)),
        }
    }
}

impl Target {
    pub(super) fn new(spec: TargetSpec) -> Self {
        Self {
            spec,
            items: Vec::new(),
            kills: 0,
            kills_read: 0,
            farm_millis: 0,
            pace: Pace::default(),
            laps_per_hour: None,
            sessions: Vec::new(),
            parts: Vec::new(),
            earlier: EarlierSessions::default(),
            started: None,
            is_kept_by_records: false,
            reopens_settled: false,
            same_rows: Vec::new(),
            settled_doubles: 0,
            mistimed_presses: Vec::new(),
            records: Vec::new(),
            origins: FxHashSet::default(),
            latest: [None; 8],
            matched: Matched::default(),
            markers: Vec::new(),
        }
    }

    pub(crate) fn id(&self) -> Id {
        self.spec.id
    }

    /// Its own id, or that of a target merged into it.
    pub(crate) fn has_id(&self, id: Id) -> bool {
        self.part(id).is_some()
    }

    pub(crate) fn name(&self) -> &str {
        &self.spec.name
    }

    pub(crate) fn idle_millis(&self) -> i64 {
        i64::from(self.spec.idle_seconds.unwrap_or(DEFAULT_IDLE_SECONDS)) * 1000
    }

    pub(crate) fn session_count(&self) -> usize {
        self.earlier.count + self.sessions.len()
    }

    /// It has each kill from this time on. Earlier ones may be summed up.
    pub(crate) fn is_whole_from(&self, time: Time) -> bool {
        time >= self.earlier.since
    }

    /// Still being farmed: not archived, and with an item yet to collect.
    pub(crate) fn is_open(&self) -> bool {
        self.wanted_items().next().is_some() && !self.spec.archived
    }

    pub(crate) fn wanted_items(&self) -> impl Iterator<Item = &Item> + Clone {
        self.items.iter().filter(|item| !item.spec.collected)
    }

    /// The chosen item if it is this target's, else the first still wanted, else the first.
    pub(crate) fn lead_item(&self, chosen: Option<Id>) -> &Item {
        let chosen = chosen.and_then(|id| self.item(id).ok());
        chosen.or_else(|| self.wanted_items().next()).unwrap_or(&self.items[0])
    }

    /// Like [`lead_item`](Self::lead_item), but passes over a collected item while one is wanted.
    pub(crate) fn farmed_item(&self, chosen: Option<Id>) -> &Item {
        let lead = self.lead_item(chosen);
        self.wanted_items().next().filter(|_| lead.spec.collected).unwrap_or(lead)
    }

    pub(crate) fn item(&self, id: Id) -> Result<&Item, Refusal> {
        self.item_index(id).map(|index| &self.items[index]).ok_or(Refusal::Gone("item"))
    }

    pub(crate) fn item_named(&self, name: &str) -> Result<&Item, Refusal> {
        find_named("item", name, self.items.iter(), Item::name)
    }

    /// A stand-in for a missing item has its target's id. Once the real one is there, it gets the stand-in's drops.
    pub(super) fn item_index(&self, id: Id) -> Option<usize> {
        self.items.iter().position(|item| item.has_id(id)).or_else(|| self.part(id).map(|_| 0))
    }

    pub(super) fn part(&self, id: Id) -> Option<&Part> {
        self.parts.iter().find(|part| part.id == id)
    }

    /// Item by item, the drops that came from this target.
    pub(crate) fn drops(&self) -> impl Iterator<Item = (&Item, &DropRecord)> {
        let all = self.items.iter().flat_map(|item| item.drops.iter().map(move |drop| (item, drop)));
        all.filter(|(_, drop)| drop.target == self.id())
    }

    /// The session that is running at `now`, if the cutoff has not passed.
    pub(crate) fn live_session(&self, now: Time) -> Option<&Session> {
        session::live(&self.sessions, now, self.idle_millis())
    }

    /// Like [`live_session`](Self::live_session), but also one that was started and has no kill yet.
    pub(crate) fn running_session(&self, now: Time) -> Option<Session> {
        session::running(&self.sessions, self.started, now, self.idle_millis())
    }

    pub(crate) fn best_session_kills(&self) -> u64 {
        self.sessions.iter().map(|session| session.kills).fold(self.earlier.most_kills, u64::max)
    }

    /// The farm time of the last kill. A batch shares its time.
    pub(crate) fn last_kill_millis(&self) -> Option<i64> {
        let last: &Counted = self.matched.kills.last()?;
        Some(i64::from(last.gap_millis? / last.count))
    }

    /// The dated kill that a drop came from.
    pub(crate) fn kill_of(&self, drop: &DropRecord) -> Option<Kill> {
        let time: Time = drop.time()?;
        self.kills_between(time, time).find(|(event, _)| Some(*event) == drop.kill).map(|(_, kill)| kill)
    }

    pub(super) fn rules(&self) -> Rules<'_> {
        let ends = self.markers.iter().filter(|marker| matches!(marker.event, Event::End(_)));
        let ends: Vec<Time> = ends.filter_map(|end| end.event.time()).collect();
        Rules { ends, reopens_settled: self.reopens_settled, same_rows: &self.same_rows }
    }

    pub(super) fn record_of(&self, kill: &Counted) -> &Record {
        &self.records[kill.record as usize]
    }

    pub(super) fn first_record_of(&self, kill: &Counted) -> &Record {
        &self.records[kill.first as usize]
    }

    /// A kill goes by its most exact record.
    fn shown(&self, kill: &Counted) -> (EventRef, Kill) {
        let (record, Counted { count, character, difficulty, .. }) = (self.record_of(kill), *kill);
        (record.stamp.event, Kill { target: self.id(), count, character, difficulty, ..record.kill })
    }

    pub(super) fn counted_between(&self, first: Time, last: Time) -> &[Counted] {
        let kills = &self.matched.kills;
        let start = kills.partition_point(|kill| kill.at < first);
        &kills[start..kills.partition_point(|kill| kill.at <= last).max(start)]
    }

    /// The dated kills from `first` to `last`, both included, oldest first.
    pub(crate) fn kills_between(&self, first: Time, last: Time) -> impl DoubleEndedIterator<Item = (EventRef, Kill)> {
        self.counted_between(first, last).iter().map(|kill| self.shown(kill))
    }

    pub(crate) fn dated_kills(&self) -> impl DoubleEndedIterator<Item = (EventRef, Kill)> {
        self.kills_between(Time::FIRST, Time::LAST)
    }

    /// The records that tell of these kills, each with how many of its own kills are among them.
    pub(crate) fn records_of(&self, kills: &[(EventRef, Kill)]) -> Vec<(EventRef, Kill, u32)> {
        let mut shares: Vec<u32> = vec![0; self.records.len()];
        let mut is_wanted: Vec<bool> = vec![false; self.records.len()];
        let wanted: FxHashSet<EventRef> = kills.iter().map(|(event, _)| *event).collect();
        for kill in self.matched.kills.iter().filter(|kill| wanted.contains(&self.record_of(kill).stamp.event)) {
            (shares[kill.record as usize], is_wanted[kill.record as usize]) = (kill.count, true);
        }
        // A copy is joined to its original before that is joined to anything.
        for joined in self.matched.joined.iter().rev() {
            let is_a_copy = self.records[joined.record as usize].kill.origin.is_some()
                && self.records[joined.record as usize].kill.origin == self.records[joined.into as usize].kill.origin;
            if is_wanted[joined.into as usize] || is_a_copy && shares[joined.into as usize] > 0 {
                shares[joined.record as usize] += joined.count;
            }
        }
        let shared = self.records.iter().zip(shares).filter(|(_, share)| *share > 0);
        shared.map(|(record, share)| (record.stamp.event, record.kill, share.min(record.kill.count))).collect()
    }

    /// For each record of an action that turned out to be a kill known already: that record, the other, and how many.
    pub(crate) fn repeats_in(&self, action: Id) -> impl Iterator<Item = (Kill, Kill, u32)> {
        self.matched.joined.iter().filter_map(move |joined| {
            let [one, other] = [joined.record, joined.into].map(|index| &self.records[index as usize]);
            match [one, other].map(|record| record.stamp.event.transaction == action) {
                [true, _] => Some((one.kill, other.kill, joined.count)),
                [false, true] => Some((other.kill, one.kill, joined.count)),
                [false, false] => None,
            }
        })
    }

    pub(crate) fn has_record_since(&self, since: Time) -> bool {
        self.latest.iter().any(|latest| *latest >= Some(since))
    }

    /// A log's kills that were left out because an earlier one had spent their lockout, each with that one.
    pub(crate) fn second_kills_since(&self, since: Time) -> Vec<(EventRef, Kill, Kill)> {
        let mut kills: Vec<(EventRef, Kill, Kill)> = Vec::new();
        for joined in &self.matched.joined {
            let [second, first] = [joined.record, joined.into].map(|index| &self.records[index as usize]);
            let is_another_kill: bool = second.kill.witness.is_a_log()
                && second.kill.witness == first.kill.witness
                && second.kill.origin != first.kill.origin;
            if is_another_kill && second.kill.at >= since && !second.is_deleted && !second.kill.settled {
                kills.push((second.stamp.event, second.kill, first.kill));
            }
        }
        kills
    }

    /// Its kills and all else, oldest first.
    pub(crate) fn timeline(&self) -> Vec<(EventRef, Event)> {
        let mut all: Vec<((Option<Time>, Stamp), Event)> = Vec::new();
        for kill in &self.matched.kills {
            all.push(((Some(kill.at), self.record_of(kill).stamp), Event::Kill(self.shown(kill).1)));
        }
        all.extend(self.listed_markers().map(|marker| (marker.order(), marker.event.clone())));
        all.sort_by_key(|(order, _)| *order);
        all.into_iter().map(|((_, stamp), event)| (stamp.event, event)).collect()
    }

    fn listed_markers(&self) -> impl DoubleEndedIterator<Item = &Marker> {
        self.markers.iter().filter(|marker| !matches!(&marker.event, Event::Reading(reading) if reading.is_baseline))
    }

    /// Everything on the timeline but kills, oldest first.
    pub(crate) fn markers(&self) -> impl DoubleEndedIterator<Item = (EventRef, &Event)> {
        self.listed_markers().map(|marker| (marker.stamp.event, &marker.event))
    }

    pub(crate) fn notes(&self) -> impl DoubleEndedIterator<Item = (EventRef, &Note)> {
        self.markers().filter_map(|(event, marker)| match marker {
            Event::Note(note) => Some((event, &**note)),
            _ => None,
        })
    }

    /// Oldest first.
    pub(super) fn locks(&self) -> impl Iterator<Item = (EventRef, &Lock)> {
        self.markers.iter().filter_map(|marker| match &marker.event {
            Event::Lock(lock) => Some((marker.stamp.event, &**lock)),
            _ => None,
        })
    }

    /// Oldest first.
    pub(crate) fn readings(&self) -> impl DoubleEndedIterator<Item = &Reading> {
        self.markers.iter().filter_map(|marker| match &marker.event {
            Event::Reading(reading) => Some(&**reading),
            _ => None,
        })
    }

    /// Whether an imported kill or lock is stored, even if it was deleted since.
    pub(crate) fn has_origin(&self, origin: Id) -> bool {
        self.origins.contains(&origin)
    }

    /// The times of the records that have these origins.
    pub(crate) fn times_of(&self, origins: impl Iterator<Item = Id>) -> FxHashMap<Id, Time> {
        let wanted: FxHashSet<Id> = origins.filter(|origin| self.has_origin(*origin)).collect();
        if wanted.is_empty() {
            return FxHashMap::default();
        }
        let all = self.records.iter().filter_map(|record| Some((record.kill.origin?, record.kill.at)));
        all.filter(|(origin, _)| wanted.contains(origin)).collect()
    }

    /// The origins of the imported kills that the player has deleted.
    pub(crate) fn deleted_origins(&self) -> FxHashSet<Id> {
        self.matched.deleted.iter().filter_map(|kill| self.record_of(kill).kill.origin).collect()
    }

    /// A time for an event that must follow all others, even if the clock has gone back.
    pub(crate) fn after_everything(&self, now: Time) -> Time {
        let last_marker = self.markers.last().and_then(|marker| marker.event.time());
        self.matched.kills.last().map(|kill| kill.at).max(last_marker).map_or(now, |last| last.max(now))
    }

    /// Whether a kill at this time would be sorted before a drop, a rate change or a total.
    pub(crate) fn is_behind_a_marker(&self, at: Time) -> bool {
        self.markers.iter().rev().take_while(|marker| marker.event.time() > Some(at)).any(Marker::divides_kills)
    }

    /// Where a kill counts in a streak. One logged with the clock behind follows the markers logged before it.
    pub(super) fn place_of(&self, kill: &Counted) -> (Option<Time>, Stamp) {
        let record = self.record_of(kill);
        let mut at = Some(kill.at);
        if record.kill.clock_behind {
            let passed = self.markers.iter().rfind(|marker| marker.divides_kills() && marker.stamp < record.stamp);
            at = at.max(passed.and_then(|marker| marker.event.time()));
        }
        (at, record.stamp)
    }

    /// Whether the player logged a kill only after stating a total. It then adds to that total, whatever its time.
    pub(super) fn is_logged_after(&self, kill: &Counted, total: &Marker) -> bool {
        let first = self.first_record_of(kill);
        let is_later = (first.logged, first.stamp) > (total.action.logged, total.stamp);
        is_later && first.kill.witness.is_the_player()
    }

    /// The sides for which a record counts.
    pub(super) fn sides_of(&self, part: Id, stamp: Stamp, is_settled: bool) -> u64 {
        let own = self.part(part).unwrap_or(&self.parts[0]);
        let mut sides = own.side;
        if !is_settled && stamp > own.joined {
            for other in self.parts.iter().filter(|other| stamp > other.joined) {
                sides |= other.side;
            }
        }
        sides
    }
}
