//! Editing targets and hunts. An edit stores only the fields that it changes.

use rustc_hash::FxHashSet;

use super::{Decision, RateEdit};
use crate::journal::{
    Event, Fields, Id, ItemSpec, Merge, RateChange, Refusal, Set, Subject, TargetSpec, add_missing, clean_name,
};
use crate::model::{Item, State, Target};
use crate::time::Time;

pub(super) fn edit_target(state: &State, edited: &TargetSpec) -> Result<Decision, Refusal> {
    let target = state.target(edited.id)?;
    let spec = TargetSpec { name: clean_name("target", &edited.name)?, ..edited.clone() };
    let namesake = state.find_target(&spec.name).filter(|other| other.id() != target.id());
    if spec.name != target.spec.name {
        refuse_namesake("target", namesake.map(Target::name))?;
    }
    let verb = match (target.spec.archived, spec.archived) {
        _ if spec == target.spec => return Err(Refusal::NoChange),
        _ if spec.deleted => "deleting",
        (false, true) => "archiving",
        (true, false) => "bringing back",
        _ if spec.pinned != target.spec.pinned => {
            if spec.pinned {
                "pinning"
            } else {
                "unpinning"
            }
        }
        _ => "editing",
    };
    let mut events = target_events(target, &spec);
    let boss =
        spec.boss.as_deref().filter(|_| spec.boss != target.spec.boss).and_then(|boss| state.target_of_boss(boss));
    if let Some(boss) = boss {
        events.extend(target_events(boss, &with_facts_of(boss.spec.clone(), &spec)));
        events.push(Event::Merge(Merge { from: spec.id, into: boss.id(), same_boss: true }));
    }
    Ok(Decision::labelled(format!("{verb} {}", target.name()), events))
}

/// A target that takes in another gets what it lacks, and the other's name finds it.
pub(super) fn with_facts_of(mut spec: TargetSpec, other: &TargetSpec) -> TargetSpec {
    spec.archived &= other.archived;
    spec.fill_from(other.clone());
    add_missing(&mut spec.aliases, (other.name != spec.name).then(|| other.name.clone()));
    spec
}

/// None if nothing changes.
pub(super) fn target_events(target: &Target, spec: &TargetSpec) -> Vec<Event> {
    let mut events = Vec::from_iter(Event::set(Subject::Entity(target.id()), &target.spec, spec));
    if spec.start != target.spec.start {
        let merged = target.parts[1..].iter().filter(|part| part.side == target.parts[0].side && part.start > 0);
        events.extend(merged.map(|part| clear_start(part.id)));
    }
    events
}

/// A new starting count takes the place of those of all that was merged in.
fn clear_start(id: Id) -> Event {
    Event::Set(Box::new(Set { of: Subject::Entity(id), fields: Fields::one("start", 0) }))
}

/// None if nothing changes. The spec's difficulties are those at `target`.
pub(super) fn item_events(target: &Target, item: &Item, spec: &ItemSpec) -> Vec<Event> {
    let mut but_difficulties = ItemSpec { difficulties: item.spec.difficulties.clone(), ..spec.clone() };
    if let Some(earlier) = &mut but_difficulties.earlier {
        earlier.follow_edit(&item.spec.difficulties, &spec.difficulties);
    }
    let mut events = Vec::from_iter(Event::set(Subject::Entity(item.id()), &item.spec, &but_difficulties));
    if spec.start != item.spec.start {
        events.extend(item.parts[1..].iter().filter(|part| part.start > Some(0)).map(|part| clear_start(part.id)));
    }
    let is_here = |id: Id| target.parts.iter().any(|part| part.id == id);
    for stored in item.parts.iter().filter(|_| spec.difficulties != item.spec.difficulties) {
        let mut edited = stored.clone();
        if is_here(edited.target) {
            edited.difficulties.clone_from(&spec.difficulties);
        }
        for source in edited.further.iter_mut().filter(|source| is_here(source.target)) {
            source.difficulties.clone_from(&spec.difficulties);
        }
        events.extend(Event::set(Subject::Entity(stored.id), stored, &edited));
    }
    events
}

/// For edits that change no name.
pub(super) fn edit_all(
    state: &State,
    label: &str,
    targets: &[TargetSpec],
    items: &[ItemSpec],
) -> Result<Decision, Refusal> {
    let mut events: Vec<Event> = Vec::new();
    for spec in targets {
        events.extend(target_events(state.target(spec.id)?, spec));
    }
    for spec in items {
        let target = state.target(spec.target)?;
        events.extend(item_events(target, target.item(spec.id)?, spec));
    }
    if events.is_empty() { Err(Refusal::NoChange) } else { Ok(Decision::labelled(label.to_owned(), events)) }
}

pub(super) fn own(
    state: &State,
    what: &str,
    catalogue_ids: &[u32],
    hunts: &[(Id, Id)],
    is_owned: bool,
) -> Result<Decision, Refusal> {
    let mut items: Vec<(&Target, &Item)> = Vec::new();
    for (target, item) in hunts {
        let target = state.target(*target)?;
        items.push((target, target.item(*item)?));
    }
    items.extend(catalogue_ids.iter().flat_map(|id| state.linked(*id)));
    let (mut events, mut seen): (Vec<Event>, FxHashSet<Id>) = Default::default();
    for (target, item) in items.into_iter().filter(|(_, item)| seen.insert(item.id())) {
        events.extend(item_events(target, item, &ItemSpec { collected: is_owned, ..item.spec.clone() }));
    }
    let changed = catalogue_ids.iter().filter(|id| state.owned.contains(id) != is_owned);
    events.extend(changed.map(|id| if is_owned { Event::Owned(*id) } else { Event::NotOwned(*id) }));
    if events.is_empty() {
        return Err(Refusal::NoChange);
    }
    Ok(Decision::labelled(format!("marking {what} as {}", if is_owned { "owned" } else { "not owned" }), events))
}

pub(super) fn edit_item(
    state: &State,
    target: &Target,
    edited: &ItemSpec,
    rate: RateEdit,
    now: Time,
) -> Result<Decision, Refusal> {
    let item = target.item(edited.id)?;
    let rule = if rate == RateEdit::Always { edited.rule } else { item.spec.rule };
    let spec = ItemSpec { name: clean_name("item", &edited.name)?, rule, ..edited.clone() };
    let namesake = target.item_named(&spec.name).ok().filter(|other| other.id() != item.id());
    refuse_namesake("item", namesake.map(Item::name))?;
    let targets: Vec<&Target> = item.targets().filter_map(|id| state.target(id).ok()).collect();
    if spec.deleted && targets.len() == 1 && target.items.len() == 1 {
        return Err(Refusal::LastItem);
    }
    let mut events: Vec<Event> = Vec::new();
    match rate {
        RateEdit::Keep => {}
        RateEdit::Always => {
            for (event, marker) in targets.iter().flat_map(|target| target.markers()) {
                if matches!(marker, Event::RateChange(change) if item.has_id(change.item)) {
                    events.push(Event::Remove(event));
                }
            }
        }
        RateEdit::FromNow => {
            let (rule, at) = (edited.rule.ok_or(Refusal::RateNeeded)?, state.after_everything_of(item, now));
            events.push(Event::RateChange(Box::new(RateChange { target: target.id(), item: item.id(), at, rule })));
        }
    }
    events.extend(item_events(target, item, &spec));
    // A target needs an item.
    for emptied in targets.iter().filter(|target| spec.deleted && target.items.len() == 1) {
        events.extend(target_events(emptied, &TargetSpec { deleted: true, ..emptied.spec.clone() }));
    }
    if item.spec.collected && !spec.collected {
        events.extend(spec.catalogue_id.filter(|id| state.owned.contains(id)).map(Event::NotOwned));
    }
    let verb = match (item.spec.collected, spec.collected) {
        _ if events.is_empty() => return Err(Refusal::NoChange),
        _ if spec.deleted => "deleting",
        (false, true) => return Ok(Decision::labelled(format!("adding {} to your collection", item.name()), events)),
        (true, false) => "going back to farming",
        _ if rate != RateEdit::Keep => "changing the rate of",
        _ => "editing",
    };
    Ok(Decision::labelled(format!("{verb} {}", item.name()), events))
}

pub(super) fn refuse_namesake(kind: &'static str, namesake: Option<&str>) -> Result<(), Refusal> {
    namesake.map_or(Ok(()), |name| Err(Refusal::NameTaken { kind, name: name.to_owned() }))
}
