//! What a typed name means.

use super::Failure;
use crate::catalogue;
use crate::journal::{Id, Refusal, loose_key};
use crate::model::{Item, State, Target};
use crate::text::format;

pub(super) fn character_id(state: &State, name: Option<&str>) -> Result<Option<Id>, Refusal> {
    name.map(|name| Ok(state.character_named(name)?.id())).transpose()
}

pub(super) fn one_or_all<'a>(state: &'a State, name: Option<&str>) -> Result<&'a [Target], Refusal> {
    name.map_or(Ok(state.targets()), |name| state.target_named(name).map(std::slice::from_ref))
}

pub(super) fn target_ids(state: &State, names: &[String]) -> Result<Vec<Id>, Refusal> {
    names.iter().map(|name| state.target_named(name).map(Target::id)).collect()
}

/// Its proper name, and at least one target. A target goes before a route of the same name.
pub(super) fn target_or_route<'a>(state: &'a State, name: &str) -> Result<(&'a str, Vec<Id>), Failure> {
    if state.find_target(name).is_none()
        && let Ok(route) = state.route_named(name)
    {
        return Ok((&route.name, route.targets.clone()));
    }
    let target = state.target_named(name)?;
    Ok((target.name(), vec![target.id()]))
}

pub(super) fn items_named<'a>(targets: &'a [Target], name: &str) -> Vec<(&'a Target, &'a Item)> {
    targets.iter().filter_map(|target| Some((target, target.item_named(name).ok()?))).collect()
}

/// `A; B; and 30 more`. Names can hold commas.
pub(super) fn some_of<'a>(mut names: impl Iterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 12;
    let listed = names.by_ref().take(MOST_LISTED).collect::<Vec<&str>>().join("; ");
    match names.count() {
        0 => listed,
        more => format!("{listed}; and {} more", format::count(more as u64)),
    }
}

/// The item that a name stands for, where that name found the target by one of its hunts.
pub(super) fn item_meant<'a>(target: &'a Target, name: &str) -> Option<&'a Item> {
    let linked = catalogue::item_named(name).map(|sources| sources[0].item_id);
    let by_link = || target.items.iter().find(|item| linked.is_some() && item.spec.catalogue_id == linked);
    target.item_named(name).ok().or_else(by_link).filter(|_| loose_key(name) != loose_key(target.name()))
}
