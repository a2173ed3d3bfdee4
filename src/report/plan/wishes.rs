//! What the player asks of tonight's plan.

use crate::catalogue::{self, Hunts, Kinds};
use crate::journal::{Id, loose_key};
use crate::model::{Item, State, Target};
use crate::report::week::boss_name;
use crate::time::Time;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Wishes {
    pub hours: f64,
    pub kinds: Kinds,
    /// Also leaves out the player's own items, which are of no kind.
    pub is_for_mounts: bool,
    /// This character goes first.
    pub playing: Option<Id>,
    /// Routes, places, bosses or items, by name.
    pub skipped: Vec<String>,
}

impl Wishes {
    /// The target's items that tonight may go to.
    pub(super) fn items<'a>(&self, state: &State, target: &'a Target, now: Time) -> Vec<&'a Item> {
        if !target.is_open() || catalogue::returns(target, now).is_some() {
            return Vec::new();
        }
        let is_meant = |item: &&Item| if self.is_for_mounts { is_a_mount(item) } else { self.kinds.wants(item) };
        let is_skipped = |item: &&Item| self.skipped.iter().any(|name| goes_by(state, target, item, name));
        target.wanted_items().filter(is_meant).filter(|item| !is_skipped(item)).collect()
    }

    /// The first of the skipped names that means no hunt.
    pub(crate) fn unknown_name(&self, state: &State) -> Option<&str> {
        let is_known = |name: &str| {
            state.targets().iter().any(|target| target.items.iter().any(|item| goes_by(state, target, item, name)))
        };
        self.skipped.iter().map(String::as_str).find(|name| !is_known(name))
    }
}

fn goes_by(state: &State, target: &Target, item: &Item, name: &str) -> bool {
    let key: String = loose_key(name);
    let route: Option<&str> = state.route_of(target).map(|route| route.name.as_str());
    let source = item.spec.catalogue_id.and_then(|id| catalogue::sources_of(id).first());
    let mut names = [target.name(), boss_name(target), item.name()]
        .into_iter()
        .chain(source.map(|source| source.short_name()))
        .chain(route)
        .chain(target.spec.place.as_deref());
    names.any(|own| loose_key(own) == key)
}

fn is_a_mount(item: &Item) -> bool {
    let source = Hunts::item_id(item).and_then(|id| catalogue::sources_of(id).first());
    source.is_some_and(|source| source.kind == catalogue::Kind::Mount)
}
