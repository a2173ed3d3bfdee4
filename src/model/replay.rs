//! From facts to a state: edits resolve in the order logged, then each target's records count in time order.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::assemble::assemble;
use super::character::NewCharacter;
use super::earlier::Earlier;
use super::index::Index;
use super::record::Record;
use super::roster::Roster;
use super::route::Route;
use super::state::State;
use crate::journal::{Event, EventRef, Fact, Faction, Fields, Id, Subject};

/// A short replay must not wait for the threads, which the Lab may be using.
pub(crate) const FACTS_WORTH_THREADS: usize = 100_000;

/// `facts` are those of the actions in force, in the order logged. `earlier` sums up the kills that they leave out.
pub(crate) fn replay(mut facts: Vec<Fact>, earlier: &Earlier) -> State {
    let mut roster = Roster::default();
    let mut removed: FxHashSet<EventRef> = FxHashSet::default();
    let mut edits: FxHashMap<EventRef, Vec<Fields>> = FxHashMap::default();
    for fact in &facts {
        match fact.event() {
            Event::Remove(record) => drop(removed.insert(*record)),
            Event::Set(set) if let Subject::Record(record) = set.of => {
                edits.entry(record).or_default().push(set.fields.clone());
            }
            Event::Kill(_) => {}
            _ => roster.take(fact),
        }
    }
    for fact in &mut facts {
        if let Some(edits) = edits.get(&fact.address()) {
            let mut edited = fact.event().clone();
            edits.iter().for_each(|fields| edited.edit(fields));
            *fact = fact.with(edited);
        }
        if !removed.contains(&fact.address()) {
            roster.make_room_for(fact);
        }
    }

    let mut state = assemble(roster);
    state.bar_other_factions();
    state.find_strangers();
    earlier.give_to(&mut state);
    let is_long: bool = facts.len() >= FACTS_WORTH_THREADS;
    let mut kills: Vec<Vec<&Fact>> = vec![Vec::new(); state.targets.len()];
    let mut drop_keys: Vec<Fact> = Vec::new();
    for fact in &facts {
        let is_removed = || removed.contains(&fact.address());
        match fact.event() {
            Event::Kill(kill) if let Some(index) = state.index_of(kill.target) => kills[index].push(fact),
            Event::DropKey(at) if !is_removed() => drop_keys.push(fact.with(Event::DropKey(*at))),
            other => {
                state.take_setting(other);
                state.admit(fact, is_removed());
            }
        }
    }
    let records: Vec<Vec<Record>> = state.records_of(kills, &removed, is_long);
    // A million facts would raise the peak memory.
    drop(facts);
    state.take_records(records, is_long);
    for press in drop_keys {
        state.admit_drop_key(&press);
    }
    state.count_hunts(&Vec::from_iter(0..state.targets.len()));
    state.finish(earlier, is_long);
    state
}

fn for_each<T: Send>(all: &mut [T], on_every_core: bool, work: impl Fn(&mut T) + Send + Sync) {
    if on_every_core { all.par_iter_mut().for_each(work) } else { all.iter_mut().for_each(work) }
}

impl State {
    fn finish(&mut self, earlier: &Earlier, is_long: bool) {
        self.routes = Route::all(&self.targets);
        self.index = Index::new(&self.targets, &self.routes);
        for_each(&mut self.routes, is_long, |route| {
            (route.earlier, route.last_earlier) = earlier.of_route(&route.name);
            route.recount(&self.targets);
        });
        for index in 0..self.routes.len() {
            self.share_pace(index);
        }
        self.clashes = self.find_clashes();
    }

    /// Where a target has an item for each faction, a kill is an attempt for the killer's own.
    fn bar_other_factions(&mut self) {
        let members: Vec<(Id, Faction)> =
            self.all_characters().filter_map(|character| Some((character.id(), character.spec.faction?))).collect();
        let factions: Vec<Vec<Faction>> = self
            .targets
            .iter()
            .map(|target| target.items.iter().filter_map(|item| item.spec.faction).collect())
            .collect();
        for item in self.targets.iter_mut().flat_map(|target| &mut target.items) {
            let Some(own) = item.spec.faction else { continue };
            for link in &mut item.links {
                let others = members.iter().filter(|(_, other)| *other != own && factions[link.index].contains(other));
                link.barred = others.map(|(id, _)| *id).collect();
            }
        }
    }

    /// A counter that lists characters lists all whose kills it has counted. One with no realm, or whose name is not
    /// the one that it was added under, may be any of them.
    fn find_strangers(&mut self) {
        if self.counters.is_empty() {
            return;
        }
        let mut characters: Vec<Id> = Vec::new();
        for spec in self.all_characters().map(|character| &character.spec).filter(|spec| spec.realm.is_some()) {
            let named = NewCharacter { name: spec.name.clone(), realm: spec.realm.clone(), ..NewCharacter::default() };
            characters.extend(Some(spec.id).filter(|id| *id == named.future_id()));
        }
        for counter in &mut self.counters {
            if characters.iter().any(|id| counter.marks.contains(id)) {
                counter.strangers = characters.iter().copied().filter(|id| !counter.marks.contains(id)).collect();
            }
        }
    }

    fn take_setting(&mut self, event: &Event) {
        match *event {
            Event::Owned(id) => drop(self.owned.insert(id)),
            Event::NotOwned(id) => drop(self.owned.remove(&id)),
            Event::Reset(reset) => drop(self.resets.insert(reset.region, reset)),
            Event::Same(target) if let Some(index) = self.index_of(target) => {
                self.targets[index].reopens_settled = true;
            }
            Event::SameRows(rows) if let Some(index) = self.index_of(rows.target) => {
                self.targets[index].same_rows.push(rows);
            }
            _ => {}
        }
    }

    /// Each target's records: its sums from the cache, then those of its `kills`.
    fn records_of(&self, kills: Vec<Vec<&Fact>>, removed: &FxHashSet<EventRef>, is_long: bool) -> Vec<Vec<Record>> {
        let mut all: Vec<Vec<Record>> = Vec::new();
        for (target, facts) in self.targets.iter().zip(&kills) {
            // With room for kills to come: growing would copy them all, and raise the peak memory.
            let room: usize = target.records.len() + facts.len() + facts.len() / 8;
            all.push_mut(Vec::with_capacity(room)).extend_from_slice(&target.records);
        }
        for_each(&mut Vec::from_iter(all.iter_mut().enumerate()), is_long, |(index, records)| {
            for fact in &kills[*index] {
                records.extend(self.record_of(*index, fact, removed.contains(&fact.address())));
            }
        });
        all
    }

    fn take_records(&mut self, records: Vec<Vec<Record>>, is_long: bool) {
        for_each(&mut Vec::from_iter(self.targets.iter_mut().zip(records)), is_long, |(target, records)| {
            for record in &records[target.records.len()..] {
                target.note(&record.kill);
            }
            target.records = std::mem::take(records);
            target.match_records();
        });
    }
}
