//! Which of the player's hunts can be linked to the catalogue, and to what.

use rustc_hash::FxHashMap;

use super::entry::{Entry, sources_of};
use super::search::item_named;
use crate::commands::{Command, Linked};
use crate::journal::{ItemSpec, TargetSpec, loose_key};
use crate::model::{Item, State, Target};

#[derive(Default)]
pub(crate) struct Linking<'a> {
    pub links: Vec<Link<'a>>,
    /// Hunts that stay unlinked because another has their item from the same source, each with that other.
    pub twice: Vec<(&'a Target, &'a Target)>,
}

pub(crate) struct Link<'a> {
    pub target: &'a Target,
    pub item: &'a Item,
    /// The first of `sources`.
    pub entry: &'static Entry,
    sources: &'static [Entry],
}

impl<'a> Linking<'a> {
    pub(crate) fn new(state: &'a State, targets: impl IntoIterator<Item = &'a Target>) -> Self {
        Self::choosing(state, targets, |target, item| sources_named(target.name(), item.name()))
    }

    /// `sources_for` says what each unlinked hunt is linked to, if anything.
    pub(crate) fn choosing(
        state: &'a State,
        targets: impl IntoIterator<Item = &'a Target>,
        sources_for: impl Fn(&Target, &Item) -> Option<&'static [Entry]>,
    ) -> Self {
        let mut linking = Self::default();
        let mut newly_linked: FxHashMap<u32, Vec<(&Target, &[Entry])>> = FxHashMap::default();
        for target in targets {
            if let Some(sources) = missing_sources(target) {
                linking.links.push(Link { target, item: &target.items[0], entry: &sources[0], sources });
            }
            for item in target.items.iter().filter(|item| item.spec.catalogue_id.is_none()) {
                let Some(sources @ [entry, ..]) = sources_for(target, item) else { continue };
                let has_source = |name: &str| sources.iter().any(|source| source.source_key == name);
                let earlier = newly_linked.entry(entry.item_id).or_default();
                let stored =
                    state.linked(entry.item_id).find(|(other, _)| other.spec.boss.as_deref().is_none_or(has_source));
                let new = earlier.iter().find(|(_, others)| others.iter().any(|other| has_source(&other.source_key)));
                match stored.map(|(other, _)| other).or(new.map(|(other, _)| *other)) {
                    Some(twin) if twin.id() == target.id() => {}
                    Some(twin) => linking.twice.push((target, twin)),
                    None => {
                        earlier.push((target, sources));
                        linking.links.push(Link { target, item, entry, sources });
                    }
                }
            }
        }
        linking
    }

    pub(crate) fn command(&self) -> Command {
        let linked = |link: &Link| Linked {
            target: link.target.id(),
            item: link.item.id(),
            sources: link.sources.iter().map(Entry::hunt).collect(),
        };
        Command::Link(self.links.iter().map(linked).collect())
    }
}

/// The sources of a linked hunt whose one target stands for them all, and so can have no lockout. Linking it again
/// gives it a target for each.
pub(crate) fn missing_sources(target: &Target) -> Option<&'static [Entry]> {
    let [item] = &target.items[..] else { return None };
    let sources = sources_of(item.spec.catalogue_id?);
    let is_plain = target.spec.boss.is_none() && target.spec.lockout.is_none() && item.targets().len() == 1;
    (sources.len() > 1 && is_plain && target.is_open()).then_some(sources)
}

/// The hunt keeps its facts. With no linked item left, its target is no longer the catalogue's boss.
pub(crate) fn unlink(target: &Target, item: &Item) -> Command {
    let has_other = target.items.iter().any(|other| other.id() != item.id() && other.spec.catalogue_id.is_some());
    Command::EditAll {
        label: format!("unlinking {}", item.name()),
        targets: vec![TargetSpec { boss: target.spec.boss.clone().filter(|_| has_other), ..target.spec.clone() }],
        items: vec![ItemSpec { catalogue_id: None, ..item.spec.clone() }],
    }
}

/// The one source that the target is named after, or else all of the item's.
pub(crate) fn sources_named(target: &str, item: &str) -> Option<&'static [Entry]> {
    let sources = item_named(item)?;
    let named = sources.iter().find(|source| {
        [&source.source_name, &source.target_name].into_iter().any(|name| loose_key(name) == loose_key(target))
    });
    Some(named.map_or(sources, std::slice::from_ref))
}
