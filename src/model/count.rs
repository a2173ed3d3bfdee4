//! The second half of a replay: gives each target its records, and counts them.

use super::item::Item;
use super::matching::{self, Rules, turn_of};
use super::record::Record;
use super::session;
use super::state::State;
use super::streak;
use super::target::{Marker, Target};
use crate::journal::{Event, EventRef, Fact, Id, Kill, Lock, Stamp, Witness};

impl State {
    /// Gives the index of the target that took the record, if any did.
    pub(super) fn admit(&mut self, fact: &Fact, is_removed: bool) -> Option<usize> {
        let (event, stamp) = (fact.event(), fact.stamp());
        match event {
            Event::SetAside(kill) if !is_removed => self.set_aside.push((stamp.event, **kill)),
            Event::Guess(guess) => self.guesses.push((EventRef { index: 0, ..stamp.event }, **guess)),
            _ => {}
        }
        let part = event.target()?;
        // A hunt keeps its readings and drops for as long as it has any target.
        let index = self.index_of(part).or_else(|| self.first_target_with(event.item()?))?;
        match event {
            Event::Kill(_) => {
                let record: Record = self.record_of(index, fact, is_removed)?;
                self.targets[index].note(&record.kill);
                self.targets[index].records.push(record);
            }
            // The save that has it brings no deleted lock or drop back.
            Event::Lock(lock) if is_removed => {
                self.targets[index].origins.extend(lock.origin);
                return None;
            }
            Event::Drop(drop) if is_removed => {
                self.targets[index].origins.extend(drop.origin);
                return None;
            }
            _ if is_removed => return None,
            _ => {
                let mut event: Event = event.clone();
                if let Event::Lock(lock) = &mut event {
                    lock.character = self.one_id_of(lock.character);
                    self.targets[index].origins.extend(lock.origin);
                }
                let target = &mut self.targets[index];
                if let Event::Drop(drop) = &event {
                    target.origins.extend(drop.origin);
                }
                let sides = target.sides_of(part, stamp, matches!(event, Event::Amount(_)));
                let marker = Marker { stamp, action: fact.action.heading(), event, sides, added: 0, untold: 0 };
                let place = target.markers.partition_point(|other| other.order() <= marker.order());
                target.markers.insert(place, marker);
            }
        }
        Some(index)
    }

    /// `None` for what is no kill, and for a deleted press, which is gone.
    pub(super) fn record_of(&self, index: usize, fact: &Fact, is_deleted: bool) -> Option<Record> {
        let Event::Kill(stored) = fact.event() else { return None };
        let (kill, stamp, logged) = (self.as_counted(index, *stored), fact.stamp(), fact.action.logged);
        let sides: u64 = self.targets[index].sides_of(stored.target, stamp, kill.settled);
        let record = Record { stamp, logged, kill, sides, is_deleted, summed_millis: None };
        (!(is_deleted && kill.witness.is_the_player())).then_some(record)
    }

    /// With the one id of its character. A settled record does not say which lockout it spent.
    fn as_counted(&self, target: usize, mut kill: Kill) -> Kill {
        kill.character = self.one_id_of(kill.character);
        if kill.settled {
            kill.spent = self.spent_by(&self.targets[target], &kill, None);
        }
        kill
    }

    fn one_id_of(&self, character: Option<Id>) -> Option<Id> {
        let known = character.filter(|_| self.has_namesake_characters).and_then(|id| self.character(id));
        known.map(|known| known.id()).or(character)
    }

    /// These targets and all that share a hunt with any of them, however indirectly.
    pub(super) fn with_related(&self, mut indexes: Vec<usize>) -> Vec<usize> {
        let mut next = 0;
        while let Some(index) = indexes.get(next) {
            let links = self.targets[*index].items.iter().flat_map(|item| &item.links);
            crate::journal::add_missing(&mut indexes, links.map(|link| link.index));
            next += 1;
        }
        indexes
    }

    /// `indexes` has every target of each of their hunts, with its records matched.
    pub(super) fn count_hunts(&mut self, indexes: &[usize]) {
        for index in indexes {
            self.targets[*index].settle_totals();
        }
        for index in indexes {
            self.settle_totals_after_readings(*index);
        }
        for index in indexes {
            for place in 0..self.targets[*index].items.len() {
                let item = &self.targets[*index].items[place];
                if !item.is_first_listing() {
                    continue;
                }
                let counted = streak::counted(item, &self.targets, &self.counters);
                for link in &counted.links {
                    let items = &mut self.targets[link.index].items;
                    if let Some(listed) = items.iter_mut().find(|listed| listed.id() == counted.id()) {
                        *listed = counted.listed_by(link);
                    }
                }
            }
        }
        for index in indexes {
            self.targets[*index].count_drops_in_sessions();
            self.targets[*index].sum_up();
        }
    }

    fn settle_totals_after_readings(&mut self, index: usize) {
        let target: &Target = &self.targets[index];
        let read =
            target.items.iter().filter(|hunt| hunt.links.len() == 1 && target.has_a_total_after_a_reading_of(hunt));
        for hunt in read.cloned().collect::<Vec<Item>>() {
            let before: Vec<(Stamp, u64)> = streak::before_totals(&hunt, &self.targets, &self.counters);
            self.targets[index].note_attempts_before_totals(&hunt, &before);
        }
    }
}

impl Target {
    pub(super) fn note(&mut self, kill: &Kill) {
        self.origins.extend(kill.origin);
        let latest = &mut self.latest[turn_of(kill.witness) as usize];
        *latest = (*latest).max(Some(kill.at));
    }

    /// Makes kills of its records, and sessions of its kills.
    pub(super) fn match_records(&mut self) {
        self.matched = matching::kills_of(&self.records, &self.rules());
        self.settled_doubles = self.count_settled_doubles();
        self.mistimed_presses = self.find_mistimed_presses();
        self.leave_out_what_is_only_locked();
        self.sessions.clear();
        let idle_millis = self.idle_millis();
        self.started = None;
        let mut markers = self.markers.iter().peekable();
        for kill in &mut self.matched.kills {
            let record = &self.records[kill.record as usize];
            while let Some(marker) = markers.next_if(|marker| marker.order() < (Some(kill.at), record.stamp)) {
                session::take_mark(&mut self.sessions, &mut self.started, &marker.event);
            }
            if record.kill.witness == Witness::Lockout {
                continue;
            }
            let started = self.started.take();
            if record.summed_millis.is_none() {
                // A gap is at most the cutoff, and that is at most a day.
                let gap = session::add_kills(&mut self.sessions, started, kill.at, kill.count.into(), idle_millis);
                kill.gap_millis = gap.map(|gap| gap as u32);
            }
        }
        for marker in markers {
            session::take_mark(&mut self.sessions, &mut self.started, &marker.event);
        }
    }

    /// Where the player says "locked, don't count", a save that has the boss dead adds nothing to that.
    fn leave_out_what_is_only_locked(&mut self) {
        let locks: Vec<Lock> = self.locks().map(|(_, lock)| *lock).filter(|lock| lock.origin.is_none()).collect();
        if locks.is_empty() {
            return;
        }
        let records: &[Record] = &self.records;
        self.matched.kills.retain(|kill| {
            let kill: &Kill = &records[kill.record as usize].kill;
            kill.witness != Witness::Lockout || !locks.iter().any(|lock| explains(lock, kill))
        });
    }

    /// How many kills fewer there would be if settled records matched each other.
    fn count_settled_doubles(&self) -> u64 {
        let mut witnesses = self.records.iter().filter(|record| record.kill.settled).map(|record| record.kill.witness);
        let first = witnesses.next();
        if self.reopens_settled || witnesses.all(|witness| Some(witness) == first) {
            return 0;
        }
        let reopened = matching::kills_of(&self.records, &Rules { reopens_settled: true, ..self.rules() });
        let [now, then] =
            [&self.matched, &reopened].map(|all| all.kills.iter().map(|kill| u64::from(kill.count)).sum::<u64>());
        now.saturating_sub(then)
    }

    fn count_drops_in_sessions(&mut self) {
        let times: Vec<_> = self.drops().filter_map(|(_, drop)| drop.kill.and(drop.time())).collect();
        self.sessions.iter_mut().for_each(|session| session.drops = 0);
        for time in times {
            if let Some(session) = session::begun_by(&self.sessions, time)
                && time <= self.sessions[session].end
            {
                self.sessions[session].drops += 1;
            }
        }
    }
}

fn explains(lock: &Lock, kill: &Kill) -> bool {
    lock.character.is_none_or(|character| kill.character == Some(character))
        && lock.difficulty.is_none_or(|difficulty| kill.difficulty.is_none_or(|own| own == difficulty))
        && kill.spent.is_some_and(|spent| spent.since <= lock.at)
        && kill.at < lock.until
}
