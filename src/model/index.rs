//! Quick ways to a target, for players who have hundreds.

use rustc_hash::FxHashMap;

use super::route::Route;
use super::target::Target;
use crate::journal::{loose_key, name_key};

/// Each value is a place in the state's list of targets, or of routes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Index {
    by_name: FxHashMap<String, usize>,
    /// By a name's loose key, or an alias's.
    by_other_name: FxHashMap<String, usize>,
    pub by_boss: FxHashMap<String, usize>,
    pub by_catalogue_id: FxHashMap<u32, Vec<usize>>,
    /// Each target's route.
    pub routes: Vec<Option<usize>>,
}

impl Index {
    pub(super) fn new(targets: &[Target], routes: &[Route]) -> Self {
        let mut index = Self { routes: vec![None; targets.len()], ..Self::default() };
        for (place, target) in targets.iter().enumerate() {
            index.by_name.entry(name_key(target.name())).or_insert(place);
            index.by_other_name.entry(loose_key(target.name())).or_insert(place);
            if let Some(boss) = &target.spec.boss {
                index.by_boss.entry(boss.clone()).or_insert(place);
            }
            for id in target.items.iter().filter_map(|item| item.spec.catalogue_id) {
                index.by_catalogue_id.entry(id).or_default().push(place);
            }
        }
        for (place, target) in targets.iter().enumerate() {
            for alias in &target.spec.aliases {
                index.by_other_name.entry(loose_key(alias)).or_insert(place);
            }
        }
        for (place, route) in routes.iter().enumerate() {
            route.indexes.iter().for_each(|target| index.routes[*target] = Some(place));
        }
        index
    }

    pub(super) fn named(&self, name: &str) -> Option<usize> {
        self.by_name.get(&name_key(name)).or_else(|| self.by_other_name.get(&loose_key(name))).copied()
    }

    /// The place in brackets may be left out while only one boss fits.
    pub(super) fn boss_named(&self, name: &str) -> Option<usize> {
        let key = loose_key(name);
        let with_place = format!("{key} (");
        let bosses = self.by_boss.iter().map(|(boss, target)| (loose_key(boss), *target));
        let fitting: Vec<_> = bosses.filter(|(boss, _)| *boss == key || boss.starts_with(&with_place)).collect();
        let exact = fitting.iter().find(|(boss, _)| *boss == key);
        exact.or(fitting.first().filter(|_| fitting.len() == 1)).map(|(_, target)| *target)
    }
}
