//! The present state of every hunt.

use rustc_hash::{FxHashMap, FxHashSet};

use super::character::{Character, Identity};
use super::clash::{self, Clash};
use super::index::Index;
use super::item::Item;
use super::route::Route;
use super::target::Target;
use crate::journal::{
    Counter, Event, EventRef, Guess, Id, Kill, Refusal, Region, RegionReset, clean_name, find_named, loose_key,
    unknown_name,
};
use crate::time::Time;

#[derive(Default, Debug, PartialEq)]
pub(crate) struct State {
    pub(super) targets: Vec<Target>,
    /// Every id that a target goes by. A deleted target's ids map to `None`.
    pub(super) target_index: FxHashMap<Id, Option<usize>>,
    /// Those of deleted hunts too.
    pub(super) hunt_ids: FxHashSet<Id>,
    /// The catalogue's items that have a hunt, or had one that was deleted.
    pub(super) ever_hunted: FxHashSet<u32>,
    /// Deleted ones too, since their kills keep their names.
    pub(super) characters: Vec<Character>,
    pub(super) has_namesake_characters: bool,
    pub(super) counters: Vec<Counter>,
    pub(super) resets: FxHashMap<Region, RegionReset>,
    /// The catalogue's items that the player has, apart from hunts that are marked collected.
    pub owned: FxHashSet<u32>,
    pub(super) clashes: Vec<Clash>,
    pub(super) unnamed_drops: Vec<UnnamedDrop>,
    /// The presses of the drop key whose hunt follows from the kills, each with its target and hunt.
    pub found_drops: Vec<(EventRef, Id, Id)>,
    /// See [`Event::SetAside`].
    pub(super) set_aside: Vec<(EventRef, Kill)>,
    /// Each with the record of its press.
    pub(super) guesses: Vec<(EventRef, Guess)>,
    /// No earlier press is in doubt, and the cache may lack the kills around it.
    pub(super) presses_since: Option<Time>,
    pub(super) last_drop_key: Option<Time>,
    pub(super) routes: Vec<Route>,
    pub(super) index: Index,
}

/// A press of the drop key that waits for the player to say what dropped.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UnnamedDrop {
    pub event: EventRef,
    pub at: Time,
    /// The open hunts of the target killed just before, as target and item. Empty if no kill is near.
    pub hunts: Vec<(Id, Id)>,
}

impl State {
    /// In the order added.
    pub(crate) fn targets(&self) -> &[Target] {
        &self.targets
    }

    /// Each hunt once, with the first of its targets.
    pub(crate) fn hunts(&self) -> impl Iterator<Item = (&Target, &Item)> {
        let listed = self.targets.iter().flat_map(|target| target.items.iter().map(move |item| (target, item)));
        listed.filter(|(_, item)| item.is_first_listing())
    }

    pub(crate) fn target(&self, id: Id) -> Result<&Target, Refusal> {
        self.index_of(id).map(|index| &self.targets[index]).ok_or(Refusal::Gone("target"))
    }

    pub(super) fn index_of(&self, target: Id) -> Option<usize> {
        *self.target_index.get(&target)?
    }

    pub(super) fn first_target_with(&self, item: Id) -> Option<usize> {
        self.targets.iter().position(|target| target.items.iter().any(|known| known.has_id(item)))
    }

    /// The id for something new: a hash of what was asked for, so that two PCs that add the same thing add one thing.
    /// If something that was renamed or deleted has that id, it is hashed again.
    pub(crate) fn new_id(&self, first: Id) -> Id {
        let mut id = first;
        while self.target_index.contains_key(&id) || self.hunt_ids.contains(&id) || self.character(id).is_some() {
            id = Id::of(&[&id.to_string()]);
        }
        id
    }

    /// By its name or an alias, else as the catalogue names its boss, else by the name of a hunt.
    pub(crate) fn target_named(&self, name: &str) -> Result<&Target, Refusal> {
        let name = clean_name("target", name)?;
        let as_a_boss = || self.index.boss_named(&name).map(|index| &self.targets[index]);
        let found =
            self.find_target(&name).or_else(as_a_boss).or_else(|| self.hunt_named(&name).map(|(target, _)| target));
        found.ok_or_else(|| unknown_name("target", &name, self.targets.iter().map(Target::name)))
    }

    /// `None` unless exactly one hunt has that name.
    pub(crate) fn hunt_named(&self, name: &str) -> Option<(&Target, &Item)> {
        let key = loose_key(name);
        let mut named = self.hunts().filter(|(_, item)| loose_key(item.name()) == key);
        named.next().filter(|_| named.next().is_none())
    }

    pub(crate) fn target_of_boss(&self, boss: &str) -> Option<&Target> {
        self.index.by_boss.get(boss).map(|index| &self.targets[*index])
    }

    /// The refusal for a name that no target's item has.
    pub(crate) fn unknown_item(&self, name: &str) -> Refusal {
        unknown_name("item", name, self.targets.iter().flat_map(|target| &target.items).map(Item::name))
    }

    /// By its name or an alias.
    pub(crate) fn find_target(&self, name: &str) -> Option<&Target> {
        self.index.named(name).map(|index| &self.targets[index])
    }

    /// The hunt that is linked to an item of the catalogue, under each of its targets.
    pub(crate) fn linked(&self, catalogue_id: u32) -> impl Iterator<Item = (&Target, &Item)> {
        let targets =
            self.index.by_catalogue_id.get(&catalogue_id).into_iter().flatten().map(|index| &self.targets[*index]);
        targets.filter_map(move |target| {
            Some((target, target.items.iter().find(|item| item.spec.catalogue_id == Some(catalogue_id))?))
        })
    }

    /// A time for an event that must follow all others of a hunt, even if the clock has gone back.
    pub(crate) fn after_everything_of(&self, item: &Item, now: Time) -> Time {
        item.links.iter().fold(now, |time, link| self.targets[link.index].after_everything(time))
    }

    /// Any record but a kill, with its target.
    pub(crate) fn marker(&self, event: EventRef) -> Option<(&Target, &Event)> {
        self.targets.iter().find_map(|target| Some((target, target.markers().find(|(own, _)| *own == event)?.1)))
    }

    pub(crate) fn is_owned(&self, catalogue_id: u32) -> bool {
        self.owned.contains(&catalogue_id) || self.linked(catalogue_id).any(|(_, item)| item.spec.collected)
    }

    /// True for a hunt that was deleted too.
    pub(crate) fn was_ever_hunted(&self, catalogue_id: u32) -> bool {
        self.ever_hunted.contains(&catalogue_id)
    }

    pub(crate) fn counters(&self) -> &[Counter] {
        &self.counters
    }

    /// Oldest first.
    pub(crate) fn unnamed_drops(&self) -> &[UnnamedDrop] {
        &self.unnamed_drops
    }

    pub(crate) fn clashes(&self) -> &[Clash] {
        &self.clashes
    }

    pub(crate) fn routes(&self) -> &[Route] {
        &self.routes
    }

    pub(crate) fn route_named(&self, name: &str) -> Result<&Route, Refusal> {
        find_named("route", name, self.routes.iter(), |route| &route.name)
    }

    pub(crate) fn route_of(&self, target: &Target) -> Option<&Route> {
        let index = self.target_index.get(&target.id()).copied()??;
        self.index.routes[index].map(|route| &self.routes[route])
    }

    /// In their order on the route, those that are still being farmed.
    pub(crate) fn open_targets_on<'a>(&'a self, route: &'a Route) -> impl Iterator<Item = &'a Target> + Clone {
        route.targets.iter().filter_map(|id| self.target(*id).ok()).filter(|target| target.is_open())
    }

    /// All the time farmed. A route's time counts once.
    pub(crate) fn farm_millis(&self) -> i64 {
        let mut millis = self.routes.iter().map(Route::farm_millis).fold(0, i64::saturating_add);
        for target in &self.targets {
            let dated =
                target.earlier.pace.millis + target.sessions.iter().map(|session| session.farm_millis()).sum::<i64>();
            millis =
                millis.saturating_add(target.farm_millis - if self.route_of(target).is_some() { dated } else { 0 });
        }
        let shared = self.hunts().filter(|(_, item)| item.links.len() > 1).filter_map(|(_, item)| item.read);
        shared.fold(millis, |millis, read| millis.saturating_add(read.farm_millis))
    }

    /// The chosen target if it is still there, else the one being farmed that was killed last.
    /// Where no kill has a date, it is the wanted and imported one with the most kills, or else the first.
    pub(crate) fn active_target(&self, chosen: Option<Id>, is_wanted: impl Fn(&Item) -> bool) -> Option<&Target> {
        let chosen = chosen.and_then(|id| self.target(id).ok());
        let open = self.targets.iter().rev().filter(|target| target.is_open());
        let imported_kills = |target: &Target| target.readings().next().map(|_| target.kills);
        let rank = |target: &&Target| {
            let last_end: Option<Time> = target.sessions.last().map(|last| last.end);
            (last_end, target.wanted_items().any(&is_wanted), imported_kills(target))
        };
        chosen.or_else(|| open.max_by_key(rank)).or(self.targets.first())
    }

    /// The target being farmed that follows this one, going round.
    pub(crate) fn target_after(&self, current: Option<Id>) -> Option<&Target> {
        let current = self.active_target(current, |_| true)?.id();
        let position = self.targets.iter().position(|target| target.id() == current)?;
        let (before, after) = self.targets.split_at(position + 1);
        after.iter().chain(before).find(|target| target.is_open())
    }

    /// Those that are not hidden.
    pub(crate) fn characters(&self) -> impl Iterator<Item = &Character> + Clone {
        self.all_characters().filter(|character| !character.spec.hidden)
    }

    pub(crate) fn all_characters(&self) -> impl Iterator<Item = &Character> + Clone {
        self.characters.iter().filter(|character| !character.spec.deleted)
    }

    /// A player with no characters and no lockouts is not asked who is playing.
    pub(crate) fn has_use_for_characters(&self) -> bool {
        self.characters().next().is_some() || self.targets().iter().any(|target| target.spec.lockout.is_some())
    }

    pub(crate) fn character(&self, id: Id) -> Option<&Character> {
        self.characters.iter().find(|character| character.ids.contains(&id))
    }

    pub(crate) fn character_name(&self, id: Option<Id>) -> Option<&str> {
        self.character(id?).map(Character::label)
    }

    pub(crate) fn character_named(&self, name: &str) -> Result<&Character, Refusal> {
        let exact = find_named("character", name, self.all_characters(), Character::label);
        match self.characters_fitting(name, None)[..] {
            _ if exact.is_ok() => exact,
            [] => exact,
            [only] => Ok(only),
            ref several => Err(Refusal::WhichRealm(several.iter().map(|one| one.label().to_owned()).collect())),
        }
    }

    /// The one that has this name and realm, or else all that might: where either side gives no realm.
    /// With no `realm`, the name may hold one: `Main-Realm`.
    pub(crate) fn characters_fitting(&self, name: &str, realm: Option<&str>) -> Vec<&Character> {
        let wanted = Identity::new(name, realm);
        match self.all_characters().find(|character| character.identity() == wanted) {
            Some(exact) => vec![exact],
            None => self.all_characters().filter(|character| character.identity().fits(&wanted)).collect(),
        }
    }

    /// That of the first character, which a new one takes.
    pub(crate) fn usual_region(&self) -> Region {
        self.all_characters().next().map(|first| first.spec.region).unwrap_or_default()
    }

    pub(crate) fn reset(&self, region: Region) -> RegionReset {
        self.resets.get(&region).copied().unwrap_or_else(|| region.usual_reset())
    }

    pub(super) fn find_clashes(&self) -> Vec<Clash> {
        clash::find(&self.targets)
    }

    pub(super) fn share_pace(&mut self, route: usize) {
        for index in &self.routes[route].indexes {
            self.targets[*index].laps_per_hour = self.routes[route].laps_per_hour();
        }
    }
}
