//! Targets and hunts as one action is about to leave them. Each step sees what those before it did.

use rustc_hash::FxHashMap;

use super::NewHunt;
use super::roster::{refuse_namesake, target_events, with_facts_of};
use crate::journal::{
    Entity, Event, Id, ItemSpec, Merge, Refusal, Source, Subject, TargetSpec, clean_name, loose_key, name_key,
};
use crate::model::{Item, State};

pub(crate) struct Draft<'a> {
    state: &'a State,
    targets: Vec<TargetSpec>,
    /// Each as it is stored, unless it is new, and as it will be.
    hunts: Vec<(Option<&'a ItemSpec>, ItemSpec)>,
    merges: Vec<Merge>,
    /// The places in those lists.
    places: FxHashMap<Id, usize>,
    by_name: FxHashMap<String, Id>,
    by_boss: FxHashMap<String, Id>,
    by_catalogue_id: FxHashMap<u32, Id>,
}

impl<'a> Draft<'a> {
    pub(crate) fn new(state: &'a State) -> Self {
        let (targets, hunts, merges, places, by_name, by_boss, by_catalogue_id) = Default::default();
        Self { state, targets, hunts, merges, places, by_name, by_boss, by_catalogue_id }
    }

    pub(crate) fn target(&mut self, id: Id) -> Result<&mut TargetSpec, Refusal> {
        if !self.places.contains_key(&id) {
            self.targets.push(self.state.target(id)?.spec.clone());
            self.places.insert(id, self.targets.len() - 1);
        }
        Ok(&mut self.targets[self.places[&id]])
    }

    pub(crate) fn hunt(&mut self, item: &'a Item) -> &mut ItemSpec {
        let place = *self.places.entry(item.id()).or_insert(self.hunts.len());
        if place == self.hunts.len() {
            self.hunts.push((Some(&item.parts[0]), item.parts[0].clone()));
        }
        &mut self.hunts[place].1
    }

    /// One that this draft has added or changed.
    pub(crate) fn drafted_hunt(&mut self, id: Id) -> Option<&mut ItemSpec> {
        let place = *self.places.get(&id)?;
        self.hunts.get_mut(place).map(|(_, spec)| spec).filter(|spec| spec.id == id)
    }

    pub(super) fn target_of_boss(&self, boss: Option<&str>) -> Option<Id> {
        let boss = boss?;
        self.by_boss.get(boss).copied().or_else(|| Some(self.state.target_of_boss(boss)?.id()))
    }

    pub(super) fn target_named(&self, name: &str) -> Option<Id> {
        self.state.find_target(name).map(|target| target.id()).or_else(|| self.by_name.get(&loose_key(name)).copied())
    }

    /// Lets later steps find the target by its name and its boss.
    pub(super) fn note_names(&mut self, id: Id) -> Result<(), Refusal> {
        let TargetSpec { name, boss, .. } = self.target(id)?.clone();
        self.by_name.insert(loose_key(&name), id);
        self.by_boss.extend(boss.map(|boss| (boss, id)));
        Ok(())
    }

    /// The target of that boss or name with what `new` says of it, or else a new one.
    pub(super) fn target_for(&mut self, new: &NewHunt) -> Result<Id, Refusal> {
        let name = clean_name("target", &new.target)?;
        let id = match self.target_of_boss(new.boss.as_deref()).or_else(|| self.target_named(&name)) {
            Some(id) => {
                let is_renamed = self.target_named(&name).is_none();
                let spec = self.target(id)?;
                update(spec, new);
                spec.aliases.extend(is_renamed.then_some(name.clone()).filter(|name| !spec.aliases.contains(name)));
                id
            }
            None => {
                let key = new
                    .boss
                    .as_ref()
                    .map_or_else(|| Id::of(&["target", &name_key(&name)]), |boss| Id::of(&["boss", boss]));
                let id = self.state.new_id(key);
                self.places.insert(id, self.targets.len());
                self.targets.push(new.target_spec(id, name));
                id
            }
        };
        self.note_names(id).map(|()| id)
    }

    /// Adds a hunt, or one more target to the hunt of that catalogue item. Gives the target and the hunt.
    pub(crate) fn add(&mut self, new: &NewHunt) -> Result<(Id, Id), Refusal> {
        if let Some(hunt) = new.catalogue_id.and_then(|id| self.hunt_of(id)) {
            let target = self.target_for(&NewHunt { kills: 0, ..new.clone() })?;
            let is_new = self.add_source(hunt, target, new);
            return if is_new { Ok((target, hunt)) } else { Err(self.already_tracked(hunt, target)) };
        }
        let target = self.target_for(new)?;
        let name = clean_name("item", new.item.as_deref().unwrap_or(&new.target))?;
        let existing = self.state.target(target).ok();
        refuse_namesake("item", existing.and_then(|target| target.item_named(&name).ok()).map(Item::name))?;
        let key = match new.catalogue_id {
            Some(id) => Id::of(&["item", &id.to_string()]),
            None => Id::of(&["hunt", &target.to_string(), &name_key(&name)]),
        };
        let id = self.state.new_id(key);
        if self.places.insert(id, self.hunts.len()).is_some() {
            return Err(Refusal::NameTaken { kind: "item", name });
        }
        self.hunts.push((None, ItemSpec { start: existing.map(|_| new.kills), ..new.item_spec(id, target, name) }));
        self.by_catalogue_id.extend(new.catalogue_id.map(|catalogue_id| (catalogue_id, id)));
        Ok((target, id))
    }

    fn already_tracked(&mut self, hunt: Id, target: Id) -> Refusal {
        let item = self.drafted_hunt(hunt).map(|spec| spec.name.clone()).unwrap_or_default();
        Refusal::AlreadyTracked { item, target: self.target(target).map(|spec| spec.name.clone()).unwrap_or_default() }
    }

    /// The hunt that is linked to this item of the catalogue, taken into the draft.
    pub(super) fn hunt_of(&mut self, catalogue_id: u32) -> Option<Id> {
        let stored = self.state.linked(catalogue_id).next().map(|(_, item)| self.hunt(item).id);
        stored.or(self.by_catalogue_id.get(&catalogue_id).copied())
    }

    pub(super) fn note_link(&mut self, catalogue_id: u32, hunt: Id) {
        self.by_catalogue_id.insert(catalogue_id, hunt);
    }

    /// False if the hunt has that target already.
    pub(super) fn add_source(&mut self, hunt: Id, target: Id, new: &NewHunt) -> bool {
        let is_listed = self.state.target(target).is_ok_and(|target| target.item(hunt).is_ok());
        let Some(spec) = self.drafted_hunt(hunt) else { return false };
        let is_new = !is_listed && spec.sources().all(|(id, _)| id != target);
        if is_new {
            spec.further.push(Source { target, difficulties: new.difficulties.clone() });
        }
        is_new
    }

    pub(super) fn merge(&mut self, merge: Merge) {
        self.merges.push(merge);
    }

    /// Makes a target one with its boss's. Its hunts keep their counts.
    pub(super) fn join(&mut self, from: Id, into: Id) -> Result<(), Refusal> {
        let other = self.target(from)?.clone();
        let spec = self.target(into)?;
        *spec = with_facts_of(spec.clone(), &other);
        self.merge(Merge { from, into, same_boss: true });
        Ok(())
    }

    pub(crate) fn events(self) -> Vec<Event> {
        let mut events: Vec<Event> = Vec::new();
        for spec in self.targets {
            match self.state.target(spec.id) {
                Ok(target) => events.extend(target_events(target, &spec)),
                Err(_) => events.push(Event::Add(Box::new(Entity::Target(spec)))),
            }
        }
        for (stored, spec) in self.hunts {
            match stored {
                Some(stored) => events.extend(Event::set(Subject::Entity(spec.id), stored, &spec)),
                None => events.push(Event::Add(Box::new(Entity::Hunt(spec)))),
            }
        }
        events.extend(self.merges.into_iter().map(Event::Merge));
        events
    }
}

/// What the player has set for a boss stays. Otherwise the new hunt's word holds.
fn update(spec: &mut TargetSpec, new: &NewHunt) {
    let (route, was_linked) = (spec.route.clone(), spec.boss.is_some());
    spec.archived = false;
    spec.idle_seconds = new.idle_seconds.or(spec.idle_seconds);
    match (&mut spec.lockout, &new.lockout) {
        _ if was_linked && new.boss.is_some() => {}
        (Some(own), Some(lockout)) if own.days == lockout.days => own.per_difficulty |= lockout.per_difficulty,
        (own, lockout) => *own = lockout.clone().or(own.take()),
    }
    let lockout = spec.lockout.clone();
    spec.fill_from(new.target_spec(spec.id, String::new()));
    // The player may have taken it off its place's route, or removed its lockout.
    if was_linked {
        (spec.route, spec.lockout) = (route, lockout);
    }
}
