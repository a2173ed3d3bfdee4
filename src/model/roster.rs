//! The first half of a replay: which targets, hunts, characters and counters there are.

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::journal::{
    CharacterSpec, Counter, Entity, Event, Fact, Fields, Id, ItemSpec, Merge, Stamp, Subject, TargetSpec, Transaction,
    add_missing, stand_in_name,
};
use crate::time::Time;

/// An entity as its events have left it.
pub(super) struct Stored<'a, Spec> {
    pub spec: Spec,
    pub added: Stamp,
    pub start_typed: Time,
    is_start_edited: bool,
    /// The index of the one that it was merged into, when, and whether as the same boss.
    pub merged: Option<(usize, Stamp, bool)>,
    /// The actions that have deleted it since it was last there.
    pub deletions: Vec<&'a Transaction>,
    pub is_a_stand_in: bool,
}

/// In the order added.
pub(super) struct Shelf<'a, Spec> {
    pub all: Vec<Stored<'a, Spec>>,
    index: FxHashMap<Id, usize>,
}

impl<Spec> Default for Shelf<'_, Spec> {
    fn default() -> Self {
        Self { all: Vec::new(), index: FxHashMap::default() }
    }
}

impl<'a, Spec: Serialize + DeserializeOwned + Clone> Shelf<'a, Spec> {
    pub(super) fn index_of(&self, id: Id) -> Option<usize> {
        self.index.get(&id).copied()
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = Id> {
        self.index.keys().copied()
    }

    /// The index of the one that it is a part of by now.
    pub(super) fn whole_of(&self, mut index: usize) -> usize {
        while let Some((into, ..)) = self.all[index].merged {
            index = into;
        }
        index
    }

    /// Each that was not merged into another, followed by those that were merged into it.
    pub(super) fn groups(&self) -> Vec<Vec<usize>> {
        let mut groups: Vec<Vec<usize>> = vec![Vec::new(); self.all.len()];
        for index in 0..self.all.len() {
            let whole = self.whole_of(index);
            let place = if whole == index { 0 } else { groups[whole].len() };
            groups[whole].insert(place, index);
        }
        groups.retain(|group| !group.is_empty());
        groups
    }

    /// If two PCs add one thing, the first add holds. Gives that one, for the caller to fill in.
    fn add(&mut self, id: Id, spec: &Spec, fact: &Fact) -> Option<&mut Stored<'a, Spec>> {
        if let Some(index) = self.index_of(id) {
            return Some(&mut self.all[index]);
        }
        self.index.insert(id, self.all.len());
        self.all.push(Stored {
            spec: spec.clone(),
            added: fact.stamp(),
            start_typed: fact.action.logged,
            is_start_edited: false,
            merged: None,
            deletions: Vec::new(),
            is_a_stand_in: false,
        });
        None
    }

    fn add_stand_in(&mut self, id: Id, spec: &Spec, fact: &Fact) {
        self.add(id, spec, fact);
        if let Some(added) = self.all.last_mut() {
            added.is_a_stand_in = true;
        }
    }

    fn set(&mut self, id: Id, fields: &Fields, fact: &Fact<'a>, is_valid: impl Fn(&Spec) -> bool) -> Option<&Spec> {
        let stored = &mut self.all[*self.index.get(&id)?];
        fields.apply(&mut stored.spec, is_valid);
        if fields.get("start").is_some() {
            (stored.start_typed, stored.is_start_edited) = (fact.action.logged, true);
        }
        match fields.get("deleted") {
            Some(deleted) if *deleted == true => stored.deletions.push(fact.action),
            Some(_) => stored.deletions.clear(),
            None => {}
        }
        Some(&stored.spec)
    }

    fn merge(&mut self, merge: Merge, stamp: Stamp) {
        let Some((from, into)) = self.index_of(merge.from).zip(self.index_of(merge.into)) else { return };
        let (from, into) = (self.whole_of(from), self.whole_of(into));
        if from != into {
            self.all[from].merged = Some((into, stamp, merge.same_boss));
        }
    }
}

#[derive(Default)]
pub(super) struct Roster<'a> {
    pub targets: Shelf<'a, TargetSpec>,
    pub hunts: Shelf<'a, ItemSpec>,
    pub characters: Shelf<'a, CharacterSpec>,
    pub counters: Vec<Counter>,
    /// When each collected hunt was marked so.
    pub collected: FxHashMap<Id, Stamp>,
    /// When a hunt first had a target.
    pub linked: FxHashMap<(Id, Id), Stamp>,
}

impl<'a> Roster<'a> {
    pub(super) fn take(&mut self, fact: &Fact<'a>) {
        match fact.event() {
            Event::Add(entity) => self.add(entity, fact),
            Event::Set(set) if let Subject::Entity(id) = set.of => {
                // A second PC's correction must not overwrite what the player has set since the first.
                if fact.action.corrected_edition().is_some_and(|edition| self.edition_of(id) >= Some(edition)) {
                    return;
                }
                self.targets.set(id, &set.fields, fact, |spec| spec.id == id && spec.check().is_ok());
                self.characters.set(id, &set.fields, fact, |spec| spec.id == id);
                self.hunts.set(id, &set.fields, fact, |spec| spec.id == id && spec.check().is_ok());
                self.note_hunt(id, fact.stamp());
            }
            Event::Merge(merge) => {
                self.targets.merge(*merge, fact.stamp());
                self.hunts.merge(*merge, fact.stamp());
            }
            _ => {}
        }
    }

    fn edition_of(&self, id: Id) -> Option<u32> {
        let of_target = self.targets.index_of(id).map(|index| self.targets.all[index].spec.edition);
        of_target.or_else(|| self.hunts.index_of(id).map(|index| self.hunts.all[index].spec.edition))
    }

    fn add(&mut self, entity: &Entity, fact: &Fact) {
        match entity {
            Entity::Target(spec) => {
                if let Some(first) = self.targets.add(spec.id, spec, fact) {
                    let start = if first.is_start_edited { first.spec.start } else { first.spec.start.max(spec.start) };
                    first.spec.fill_from(spec.clone());
                    first.spec.start = start;
                }
            }
            Entity::Hunt(spec) => {
                if let Some(first) = self.hunts.add(spec.id, spec, fact) {
                    if !first.is_start_edited {
                        first.spec.start = first.spec.start.zip(spec.start).map(|(one, other)| one.max(other));
                    }
                    first.spec.fill_from(spec.clone());
                }
                self.note_hunt(spec.id, fact.stamp());
            }
            Entity::Character(spec) => {
                if let Some(first) = self.characters.add(spec.id, spec, fact) {
                    Fields::lacking(&first.spec, spec).apply(&mut first.spec, |_| true);
                }
            }
            Entity::Counter(counter) => match self.counters.iter_mut().find(|known| known.id == counter.id) {
                Some(known) => {
                    add_missing(&mut known.marks, counter.marks.iter().copied());
                    known.owner = known.owner.or(counter.owner);
                    known.shared = counter.shared.clone().or(known.shared.take());
                }
                None => self.counters.push(counter.clone()),
            },
        }
    }

    fn note_hunt(&mut self, id: Id, stamp: Stamp) {
        let Some(hunt) = self.hunts.index_of(id).map(|index| &self.hunts.all[index].spec) else { return };
        if hunt.collected {
            self.collected.entry(id).or_insert(stamp);
        } else {
            self.collected.remove(&id);
        }
        for (target, _) in hunt.sources() {
            self.linked.entry((id, target)).or_insert(stamp);
        }
    }

    /// Makes stand-ins for whatever a record names but no line defines, because that line is damaged or has not been
    /// synced yet. So the kills still show. Also shows again what was deleted without knowing of this record.
    pub(super) fn make_room_for(&mut self, fact: &Fact) {
        let Some(target) = fact.event().target() else { return };
        let is_worth_keeping =
            !matches!(fact.event(), Event::Start(_) | Event::End(_) | Event::RateChange(_) | Event::Lock(_));
        match self.targets.index_of(target).map(|index| self.targets.whole_of(index)) {
            None => self.targets.add_stand_in(target, &TargetSpec::new(target, stand_in_name("target", target)), fact),
            Some(index) if is_worth_keeping && self.targets.all[index].is_deleted_unaware_of(fact.action) => {
                self.targets.all[index].spec.deleted = false;
            }
            Some(_) => {}
        }
        let Some(item) = fact.event().item().filter(|item| *item != target) else { return };
        match self.hunts.index_of(item).map(|index| self.hunts.whole_of(index)) {
            None => {
                self.hunts.add_stand_in(item, &ItemSpec::new(item, target, stand_in_name("item", item), None), fact)
            }
            Some(index)
                if matches!(fact.event(), Event::Drop(_))
                    && self.hunts.all[index].is_deleted_unaware_of(fact.action) =>
            {
                self.hunts.all[index].spec.deleted = false;
            }
            Some(_) => {}
        }
    }
}

impl<Spec> Stored<'_, Spec> {
    fn is_deleted_unaware_of(&self, action: &Transaction) -> bool {
        !self.deletions.is_empty() && self.deletions.iter().all(|deletion| !deletion.had_seen(action))
    }
}
