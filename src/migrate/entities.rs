//! The targets, items and characters as the old events left them, and the events that make the same ones today.

use rustc_hash::FxHashMap;

use super::shapes::{OldEvent, Whole};
use crate::journal::{
    CharacterSpec, Entity, Event, Fact, Fields, Id, ItemSpec, Merge, Region, Set, Subject, TargetSpec, add_missing,
    loose_key, name_key, stand_in_name,
};

/// The last version of a spec. The numbers are places in the list of facts.
struct Latest<Spec> {
    spec: Spec,
    added: usize,
    /// Where it was deleted or, for an item, collected.
    deleted: Vec<usize>,
    collected: Option<usize>,
}

struct Versions<Spec> {
    all: Vec<Latest<Spec>>,
    index: FxHashMap<Id, usize>,
}

impl<Spec> Default for Versions<Spec> {
    fn default() -> Self {
        Self { all: Vec::new(), index: FxHashMap::default() }
    }
}

impl<Spec: Clone> Versions<Spec> {
    /// `complete` fills in a version from format 1 with what that format could not see.
    fn note(
        &mut self,
        id: Id,
        whole: &Whole<Spec>,
        place: usize,
        complete: fn(Spec, Spec) -> Spec,
    ) -> &mut Latest<Spec> {
        let index = *self.index.entry(id).or_insert(self.all.len());
        let spec = whole.spec.clone();
        match self.all.get_mut(index) {
            Some(latest) if whole.complete => latest.spec = spec,
            Some(latest) => latest.spec = complete(spec, latest.spec.clone()),
            None => self.all.push(Latest { spec, added: place, deleted: Vec::new(), collected: None }),
        }
        &mut self.all[index]
    }

    fn add_missing(&mut self, id: Id, place: usize, make: impl FnOnce() -> Spec) {
        if *self.index.entry(id).or_insert(self.all.len()) == self.all.len() {
            self.all.push(Latest { spec: make(), added: place, deleted: Vec::new(), collected: None });
        }
    }
}

impl<Spec> Latest<Spec> {
    fn note_deletion(&mut self, is_deleted: bool, place: usize) {
        if is_deleted { self.deleted.push(place) } else { self.deleted.clear() }
    }
}

#[derive(Default)]
pub(super) struct OldEntities {
    targets: Versions<TargetSpec>,
    items: Versions<ItemSpec>,
    characters: Versions<CharacterSpec>,
}

/// A target as the old program showed it: those of one name were one, with the larger start.
pub(super) struct OldTarget {
    pub spec: TargetSpec,
    pub ids: Vec<Id>,
    pub items: Vec<OldItem>,
    added: usize,
    deleted: Vec<usize>,
}

pub(super) struct OldItem {
    pub spec: ItemSpec,
    pub ids: Vec<Id>,
    pub added: usize,
    deleted: Vec<usize>,
    collected: Option<usize>,
}

impl OldEntities {
    pub(super) fn note(&mut self, old: &OldEvent, place: usize) {
        match old {
            OldEvent::Target(whole) => {
                self.targets
                    .note(whole.spec.id, whole, place, complete_target)
                    .note_deletion(whole.spec.deleted, place);
            }
            OldEvent::Item(whole) => {
                let latest = self.items.note(whole.spec.id, whole, place, complete_item);
                latest.note_deletion(whole.spec.deleted, place);
                latest.collected = whole.spec.collected.then(|| latest.collected.unwrap_or(place));
            }
            OldEvent::Character(whole) => drop(self.characters.note(whole.spec.id, whole, place, complete_character)),
            _ => {}
        }
    }

    /// An old total or reading is worked out for its target's items, so those that no line defines get stand-ins here.
    pub(super) fn make_stand_ins(&mut self, records: &[(usize, OldEvent)]) {
        let mut counted: FxHashMap<Id, usize> = FxHashMap::default();
        for (place, old) in records {
            let (OldEvent::Adjust(_) | OldEvent::Reading(_), Some((id, _))) = (old, old.place()) else { continue };
            counted.entry(id).or_insert(*place);
            self.targets.add_missing(id, *place, || TargetSpec::new(id, stand_in_name("target", id)));
        }
        for (place, old) in records {
            let Some((target, _)) = old.place().filter(|(target, _)| counted.contains_key(target)) else { continue };
            let items: Vec<Id> = match old {
                OldEvent::Reading(reading) => reading.items.iter().map(|read| read.item).collect(),
                OldEvent::Drop(drop) => vec![drop.item],
                _ => Vec::new(),
            };
            for id in items.into_iter().filter(|id| *id != target) {
                self.items.add_missing(id, *place, || ItemSpec::new(id, target, stand_in_name("item", id), None));
            }
        }
        for target in self.targets().0.into_iter().filter(|target| target.items.is_empty()) {
            let id: Id = target.spec.id;
            if let Some(place) = target.ids.iter().find_map(|id| counted.get(id)) {
                self.items.add_missing(id, *place, || ItemSpec::new(id, id, stand_in_name("item", id), None));
            }
        }
    }

    pub(super) fn add_characters<'a>(&self, facts: &[Fact<'a>], converted: &mut Vec<Fact<'a>>) {
        for latest in &self.characters.all {
            converted.push(facts[latest.added].with(add(Entity::Character(latest.spec.clone()))));
        }
    }

    /// Also gives the items whose target no line defines.
    pub(super) fn targets(&self) -> (Vec<OldTarget>, Vec<OldItem>) {
        let mut targets: Vec<OldTarget> = Vec::new();
        let mut by_name: FxHashMap<(String, Option<usize>), usize> = FxHashMap::default();
        let mut by_id: FxHashMap<Id, usize> = FxHashMap::default();
        for Latest { spec, added, deleted, .. } in &self.targets.all {
            let key = (name_key(&spec.name), spec.deleted.then_some(*added));
            let index = *by_name.entry(key).or_insert(targets.len());
            by_id.insert(spec.id, index);
            let Some(namesake) = targets.get_mut(index) else {
                let (added, deleted) = (*added, deleted.clone());
                targets.push(OldTarget { spec: spec.clone(), ids: vec![spec.id], items: Vec::new(), added, deleted });
                continue;
            };
            namesake.ids.push(spec.id);
            namesake.spec.start = namesake.spec.start.max(spec.start);
            namesake.spec.archived &= spec.archived;
            namesake.spec.fill_from(spec.clone());
        }
        let mut orphans: Vec<OldItem> = Vec::new();
        for latest in &self.items.all {
            add_item(by_id.get(&latest.spec.target).map_or(&mut orphans, |index| &mut targets[*index].items), latest);
        }
        (targets, orphans)
    }
}

fn add_item(items: &mut Vec<OldItem>, Latest { spec, added, deleted, collected }: &Latest<ItemSpec>) {
    let is_namesake = |item: &&mut OldItem| !item.spec.deleted && name_key(&item.spec.name) == name_key(&spec.name);
    let Some(namesake) = items.iter_mut().find(is_namesake).filter(|_| !spec.deleted) else {
        let (added, deleted, collected) = (*added, deleted.clone(), *collected);
        return items.push(OldItem { spec: spec.clone(), ids: vec![spec.id], added, deleted, collected });
    };
    namesake.ids.push(spec.id);
    namesake.spec.start = namesake.spec.start.zip(spec.start).map(|(one, other)| one.max(other));
    namesake.spec.fill_from(spec.clone());
    namesake.collected = namesake.collected.or(*collected);
}

fn complete_target(spec: TargetSpec, earlier: TargetSpec) -> TargetSpec {
    let TargetSpec { name, start, idle_seconds, npcs, mut lockout, archived, deleted, .. } = spec;
    if let (Some(lockout), Some(earlier)) = (&mut lockout, &earlier.lockout) {
        lockout.per_difficulty = earlier.per_difficulty;
        lockout.difficulties.clone_from(&earlier.difficulties);
    }
    TargetSpec { name, start, idle_seconds, npcs, lockout, archived, deleted, ..earlier }
}

fn complete_item(spec: ItemSpec, ItemSpec { catalogue_id, difficulties, look, .. }: ItemSpec) -> ItemSpec {
    ItemSpec { catalogue_id, difficulties, look, ..spec }
}

fn complete_character(spec: CharacterSpec, earlier: CharacterSpec) -> CharacterSpec {
    let region = if matches!(earlier.region, Region::Us | Region::Eu) { spec.region } else { earlier.region };
    CharacterSpec { name: spec.name, deleted: spec.deleted, region, ..earlier }
}

fn add(entity: Entity) -> Event {
    Event::Add(Box::new(entity))
}

fn switch_on(id: Id, field: &str) -> Event {
    Event::Set(Box::new(Set { of: Subject::Entity(id), fields: Fields::one(field, true) }))
}

fn merge(from: Id, into: Id, same_boss: bool) -> Event {
    Event::Merge(Merge { from, into, same_boss })
}

/// For each target, the index of the first one of its boss.
pub(super) fn bosses(targets: &[OldTarget]) -> Vec<usize> {
    let mut firsts: FxHashMap<&str, usize> = FxHashMap::default();
    let mut bosses: Vec<usize> = Vec::new();
    for (index, target) in targets.iter().enumerate() {
        let boss = target.spec.boss.as_deref().filter(|_| !target.spec.deleted);
        bosses.push(boss.map_or(index, |boss| *firsts.entry(boss).or_insert(index)));
    }
    bosses
}

/// The targets of one boss become one.
pub(super) fn add_targets<'a>(targets: &[OldTarget], facts: &[Fact<'a>], converted: &mut Vec<Fact<'a>>) {
    let bosses = bosses(targets);
    let mut specs: Vec<TargetSpec> = targets.iter().map(|target| target.spec.clone()).collect();
    for (index, first) in bosses.iter().copied().enumerate().filter(|(index, first)| index != first) {
        let other = specs[index].clone();
        specs[first].archived &= other.archived;
        add_missing(&mut specs[first].aliases, [other.name.clone()]);
        specs[first].fill_from(other);
    }
    let by_name: FxHashMap<String, usize> = (targets.iter().zip(&bosses))
        .filter(|(target, _)| !target.spec.deleted)
        .map(|(target, first)| (name_key(&target.spec.name), *first))
        .collect();
    for (index, (target, mut spec)) in targets.iter().zip(specs).enumerate() {
        let is_shared = bosses.iter().filter(|first| **first == index).nth(1).is_some();
        let is_named_after_an_item =
            target.items.iter().any(|item| loose_key(&item.spec.name).contains(&loose_key(&spec.name)));
        if let Some(boss) = spec.boss.clone().filter(|_| is_shared || is_named_after_an_item)
            && by_name.get(&name_key(&boss)).is_none_or(|named| *named == index)
        {
            add_missing(&mut spec.aliases, [std::mem::replace(&mut spec.name, boss.clone())]);
            spec.aliases.retain(|alias| name_key(alias) != name_key(&boss));
        }
        let (id, place) = (spec.id, &facts[target.added]);
        converted.push(place.with(add(Entity::Target(TargetSpec { deleted: false, ..spec }))));
        for other in &target.ids[1..] {
            converted.push(place.with(add(Entity::Target(TargetSpec::new(*other, String::new())))));
            converted.push(place.with(merge(*other, id, false)));
        }
        converted.extend(target.deleted.iter().map(|place| facts[*place].with(switch_on(id, "deleted"))));
        if bosses[index] != index {
            converted.push(place.with(merge(id, targets[bosses[index]].spec.id, true)));
        }
    }
}

/// The hunts of one catalogue item at different bosses become one. Any others stay apart, and keep their counts.
pub(super) fn add_hunts<'a>(
    targets: &[OldTarget],
    orphans: &[OldItem],
    facts: &[Fact<'a>],
    converted: &mut Vec<Fact<'a>>,
) {
    // Each with its target's boss, if both are still there.
    let mut items: Vec<(&OldItem, Option<&str>)> = orphans.iter().map(|item| (item, None)).collect();
    for target in targets {
        let boss = target.spec.boss.as_deref().filter(|_| !target.spec.deleted);
        items.extend(target.items.iter().map(|item| (item, boss.filter(|_| !item.spec.deleted))));
    }
    items.sort_by_key(|(item, _)| item.added);
    let mut by_catalogue_id: FxHashMap<u32, (Id, Vec<&str>)> = FxHashMap::default();
    let mut bearers: FxHashMap<(&str, String), u32> = FxHashMap::default();
    for (item, boss) in items {
        let (id, place) = (item.spec.id, &facts[item.added]);
        let mut spec = ItemSpec { deleted: false, collected: false, ..item.spec.clone() };
        if let Some(boss) = boss {
            // Two targets of one boss can each have had this item, and a name must find one.
            let number = bearers.entry((boss, name_key(&spec.name))).or_default();
            *number += 1;
            if *number > 1 {
                spec.name = format!("{} ({number})", spec.name);
            }
        }
        converted.push(place.with(add(Entity::Hunt(spec))));
        for other in &item.ids[1..] {
            converted.push(place.with(add(Entity::Hunt(ItemSpec { id: *other, start: Some(0), ..item.spec.clone() }))));
            converted.push(place.with(merge(*other, id, false)));
        }
        converted.extend(item.collected.map(|place| facts[place].with(switch_on(id, "collected"))));
        converted.extend(item.deleted.iter().map(|place| facts[*place].with(switch_on(id, "deleted"))));
        if let Some((catalogue_id, boss)) = item.spec.catalogue_id.zip(boss) {
            let (first, bosses) = by_catalogue_id.entry(catalogue_id).or_insert((id, Vec::new()));
            if *first != id && !bosses.contains(&boss) {
                converted.push(place.with(merge(id, *first, false)));
            }
            bosses.push(boss);
        }
    }
}
