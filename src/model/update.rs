//! Keeps a state up to date with a new action, without a replay. The result is the same.

use super::matching::{Counted, FIGHT_MILLIS, turn_of};
use super::record::PRESS_REACH_MILLIS;
use super::session;
use super::state::State;
use crate::journal::{Event, Fact, Kill, Transaction, Witness, add_missing};
use crate::time::MINUTE;

impl State {
    /// Applies the newest action if it only adds records to known targets. Otherwise changes nothing.
    pub(crate) fn extend(&mut self, action: &Transaction) -> bool {
        if action.brought.is_some() || !action.events.iter().all(|event| self.can_take(event)) {
            return false;
        }
        let mut to_count: Vec<usize> = Vec::new();
        for fact in action.facts() {
            if !(to_count.is_empty() && self.append_kill(&fact)) {
                add_missing(&mut to_count, self.admit(&fact, false));
            }
        }
        self.recount(to_count);
        true
    }

    /// Takes back an action that only logged key presses. Otherwise changes nothing.
    pub(crate) fn retract(&mut self, action: &Transaction) -> bool {
        let is_a_press = |event: &Event| match event {
            Event::Kill(kill) => {
                kill.origin.is_none() && self.target(kill.target).is_ok_and(|target| !target.is_kept_by_records)
            }
            other => matches!(other, Event::Label(_) | Event::Guess(_)),
        };
        if action.brought.is_some() || !action.events.iter().all(|event| is_a_press(event) && self.can_take(event)) {
            return false;
        }
        self.guesses.retain(|(press, _)| press.transaction != action.id);
        let mut to_count: Vec<usize> = Vec::new();
        add_missing(&mut to_count, action.events.iter().filter_map(|event| self.index_of(event.target()?)));
        for index in &to_count {
            let target = &mut self.targets[*index];
            target.records.retain(|record| record.stamp.event.transaction != action.id);
            target.latest = Default::default();
            for record in target.records.iter().filter(|record| record.summed_millis.is_none()) {
                let latest = &mut target.latest[turn_of(record.kill.witness) as usize];
                *latest = (*latest).max(Some(record.kill.at));
            }
        }
        self.recount(to_count);
        true
    }

    fn can_take(&self, event: &Event) -> bool {
        let Some(target) = event.target() else {
            return matches!(event, Event::Label(_) | Event::SetAside(_) | Event::Guess(_));
        };
        let Ok(target) = self.target(target) else { return false };
        match event {
            // It may be the kill that an earlier drop key meant, or join one that was.
            Event::Kill(kill) => {
                let earliest = kill.spent.map_or(kill.at.plus(-PRESS_REACH_MILLIS), |spent| spent.since);
                !kill.settled
                    && self.last_drop_key.is_none_or(|pressed| pressed < earliest || self.is_plain_after(kill, pressed))
            }
            // It can say which hunt an earlier drop key meant.
            Event::Drop(drop) if drop.origin.is_some() && self.last_drop_key.is_some() => false,
            // It can part a press from the kill that an earlier drop key meant.
            Event::End(_) => self.last_drop_key.is_none(),
            other => other.item().is_none_or(|item| target.items.iter().any(|known| known.has_id(item))),
        }
    }

    /// Whether a kill after a drop key leaves every kill before it as it is.
    fn is_plain_after(&self, kill: &Kill, pressed: crate::time::Time) -> bool {
        let has_other_witness = |target: &super::Target| {
            let own = turn_of(kill.witness) as usize;
            target.latest.iter().enumerate().any(|(turn, latest)| turn != own && latest.is_some())
        };
        kill.at > pressed && kill.witness.is_the_player() && !self.target(kill.target).is_ok_and(has_other_witness)
    }

    fn recount(&mut self, indexes: Vec<usize>) {
        if indexes.is_empty() {
            return;
        }
        let mut routes: Vec<usize> = Vec::new();
        for index in &indexes {
            self.targets[*index].match_records();
            add_missing(&mut routes, self.index.routes[*index]);
        }
        self.count_hunts(&self.with_related(indexes));
        for route in routes {
            self.routes[route].recount(&self.targets);
            self.share_pace(route);
        }
        self.clashes = self.find_clashes();
    }

    /// The quick way for the usual key press: a kill that follows all else, and that no other record can be.
    fn append_kill(&mut self, fact: &Fact) -> bool {
        let Event::Kill(kill) = fact.event() else { return false };
        let Some(index) = self.index_of(kill.target).filter(|index| self.is_alone_and_last(*index, kill)) else {
            return false;
        };
        self.admit(fact, false);
        let target = &mut self.targets[index];
        let (last, idle_millis, kills) = (target.records.len() - 1, target.idle_millis(), u64::from(kill.count));
        let gap = session::add_kills(&mut target.sessions, target.started.take(), kill.at, kills, idle_millis);
        let gap_millis = gap.map(|gap| gap as u32);
        target.matched.kills.push(Counted { gap_millis, ..Counted::of(last as u32, &target.records[last]) });
        target.kills += kills;
        if let Some(gap) = gap {
            target.pace.add(kills, gap);
            target.farm_millis = target.farm_millis.saturating_add(gap);
        }
        for item in target.items.iter_mut().filter(|item| item.spec.dropped_on(kill.difficulty, fact.action.logged)) {
            item.gain_logged(kills, gap.unwrap_or(0), fact.stamp());
        }
        if let Some(route) = self.index.routes[index] {
            if !self.routes[route].count_latest(kill.at, kills) {
                self.routes[route].recount(&self.targets);
            }
            self.share_pace(route);
        }
        true
    }

    fn is_alone_and_last(&self, index: usize, kill: &Kill) -> bool {
        let (target, own) = (&self.targets[index], turn_of(kill.witness) as usize);
        let reach = PRESS_REACH_MILLIS + FIGHT_MILLIS + MINUTE;
        let is_far_from_the_others = target.latest.iter().enumerate().all(|(turn, latest)| {
            latest.is_none_or(|latest| kill.at.since(latest) >= if turn == own { 0 } else { reach })
        });
        // A total or a reading of this very moment may hold the kill.
        let follows_every_marker = target.markers.last().is_none_or(|last| last.event.time() < Some(kill.at));
        let is_simple = target.parts.iter().all(|part| part.side == 1)
            && target.items.iter().all(|item| item.links.len() == 1 && item.links[0].barred.is_empty());
        is_far_from_the_others
            && follows_every_marker
            && is_simple
            && kill.witness < Witness::Row
            && kill.spent.is_none()
            && !kill.clock_behind
            && target.kills + u64::from(kill.count) < crate::odds::MAX_KILLS
            && kill.origin.is_none_or(|origin| !target.has_origin(origin))
    }
}
