//! Turns the roster into a state with no records yet, in which what was merged has become one.

use rustc_hash::FxHashMap;

use super::character::Character;
use super::item::{Item, Link};
use super::roster::{Roster, Shelf};
use super::state::State;
use super::target::{Part, Target};
use crate::journal::{CharacterSpec, ItemSpec, Stamp, TargetSpec, name_key, stand_in_name};
use crate::odds::MAX_KILLS;

pub(super) fn assemble(roster: Roster) -> State {
    let mut state = State::default();
    let mut groups = roster.targets.groups();
    // One that is shown again comes last, so that its name finds the one that has taken its place.
    groups.sort_by_key(|group| !roster.targets.all[group[0]].deletions.is_empty());
    for group in groups {
        let target = target_of(&roster.targets, &group);
        let index = (!target.spec.deleted).then_some(state.targets.len());
        state.target_index.extend(target.parts.iter().map(|part| (part.id, index)));
        if index.is_some() {
            state.targets.push(target);
        }
    }
    for group in roster.hunts.groups() {
        let item = hunt_of(&roster, &state, &group);
        for link in item.links.iter().filter(|_| !item.spec.deleted) {
            let target = &mut state.targets[link.index];
            target.items.push(item.listed_by(link));
            target.is_kept_by_records |= !roster.hunts.all[group[0]].deletions.is_empty();
        }
    }
    for (index, target) in state.targets.iter_mut().enumerate().filter(|(_, target)| target.items.is_empty()) {
        let id = target.id();
        let mut item = Item::new(ItemSpec::new(id, id, stand_in_name("item", id), None), Stamp::FIRST);
        item.links.push(Link {
            target: id,
            index,
            difficulties: Vec::new(),
            barred: Vec::new(),
            since: Stamp::FIRST,
            sides: u64::MAX,
        });
        (item.parts, item.start.0) = (vec![item.spec.clone()], target.spec.start);
        target.items.push(item);
    }
    for character in &roster.characters.all {
        add_character(&mut state.characters, character.spec.clone());
    }
    label_characters(&mut state.characters);
    state.has_namesake_characters = state.characters.iter().any(|character| character.ids.len() > 1);
    state.hunt_ids = roster.hunts.ids().collect();
    state.ever_hunted = roster.hunts.all.iter().filter_map(|hunt| hunt.spec.catalogue_id).collect();
    state.counters = roster.counters;
    state
}

fn target_of(shelf: &Shelf<TargetSpec>, group: &[usize]) -> Target {
    let whole = &shelf.all[group[0]];
    let mut target = Target::new(whole.spec.clone());
    target.is_kept_by_records = whole.is_a_stand_in || !whole.deletions.is_empty();
    let mut heads: Vec<usize> = Vec::new();
    for index in group {
        // Its side is headed by the nearest one above it that was not simply merged into another.
        let (mut head, mut joined) = (*index, Stamp::FIRST);
        while let Some((into, _, false)) = shelf.all[head].merged {
            head = into;
        }
        let mut above = head;
        while let Some((into, stamp, _)) = shelf.all[above].merged {
            (above, joined) = (into, joined.max(stamp));
        }
        if !heads.contains(&head) {
            heads.push(head);
        }
        let side = 1 << heads.iter().position(|known| *known == head).unwrap_or(0).min(63);
        let stored = &shelf.all[*index];
        let merged = stored.merged.map(|(into, stamp, _)| (shelf.all[into].spec.id, stamp));
        target.parts.push(Part { id: stored.spec.id, start: stored.spec.start, side, joined, merged });
    }
    let first_side = target.parts.iter().filter(|part| part.side == 1);
    target.spec.start = first_side.fold(0, |start, part| (start + part.start).min(MAX_KILLS));
    target
}

fn hunt_of(roster: &Roster, state: &State, group: &[usize]) -> Item {
    let whole = &roster.hunts.all[group[0]];
    let mut item = Item::new(whole.spec.clone(), whole.added);
    item.collected = roster.collected.get(&whole.spec.id).copied();
    // For each link, the sides whose starting count is the hunt's.
    let mut founding_sides: Vec<u64> = Vec::new();
    let mut own_start = 0;
    for stored in group.iter().map(|index| &roster.hunts.all[*index]) {
        let spec = &stored.spec;
        item.parts.push(spec.clone());
        let its_target = roster.targets.index_of(spec.target).map(|index| &roster.targets.all[index].spec);
        item.part_starts.push(spec.start.or(its_target.map(|target| target.start)).unwrap_or(0));
        item.merged = item.merged.max(stored.merged.map_or(Stamp::FIRST, |(_, stamp, _)| stamp));
        if let Some(start) = spec.start.filter(|start| *start > 0) {
            own_start = (own_start + start).min(MAX_KILLS);
            item.start.1 = item.start.1.max(stored.start_typed);
        }
        for (id, difficulties) in spec.sources() {
            let Some(index) = state.target_index.get(&id).copied().flatten() else { continue };
            let target = &state.targets[index];
            let is_founding = spec.start.is_none() && id == spec.target;
            let linked = roster.linked.get(&(spec.id, id)).copied().filter(|_| !is_founding);
            let (since, sides) = (linked.unwrap_or(Stamp::FIRST), target.part(id).map_or(1, |part| part.side));
            let place = item.links.iter().position(|link| link.index == index).unwrap_or(item.links.len());
            if place == item.links.len() {
                item.links.push(Link {
                    target: target.id(),
                    index,
                    difficulties: difficulties.clone(),
                    barred: Vec::new(),
                    since,
                    sides,
                });
                founding_sides.push(0);
            }
            item.links[place].since = item.links[place].since.min(since);
            item.links[place].sides |= sides;
            founding_sides[place] |= if is_founding { sides } else { 0 };
        }
    }
    item.spec.start = item.spec.start.map(|_| own_start);
    item.start.0 = own_start;
    for (link, sides) in item.links.iter().zip(founding_sides) {
        for part in state.targets[link.index].parts.iter().filter(|part| part.side & sides != 0 && part.start > 0) {
            let typed = roster.targets.index_of(part.id).map(|index| roster.targets.all[index].start_typed);
            item.start = ((item.start.0 + part.start).min(MAX_KILLS), item.start.1.max(typed.unwrap_or(item.start.1)));
        }
    }
    item
}

/// The game allows one character of a name on a realm, so namesakes are one.
fn add_character(characters: &mut Vec<Character>, spec: CharacterSpec) {
    // A PC that has not yet seen `Main-Realm` adds a plain `Main`.
    let fitting: Vec<usize> = (0..characters.len()).filter(|index| characters[*index].spec.may_be(&spec)).collect();
    let exact = fitting.iter().find(|index| characters[**index].spec.is_namesake_of(&spec));
    match exact.or(fitting.first().filter(|_| fitting.len() == 1)) {
        Some(index) => {
            let namesake = &mut characters[*index];
            namesake.ids.push(spec.id);
            namesake.spec.realm = namesake.spec.realm.take().or(spec.realm);
            namesake.spec.class = namesake.spec.class.take().or(spec.class);
            namesake.spec.faction = namesake.spec.faction.or(spec.faction);
            namesake.spec.level = namesake.spec.level.max(spec.level);
        }
        None => characters.push(Character { ids: vec![spec.id], label: spec.name.clone(), spec }),
    }
}

fn label_characters(characters: &mut [Character]) {
    let mut bearers: FxHashMap<String, usize> = FxHashMap::default();
    for character in characters.iter().filter(|character| !character.spec.deleted) {
        *bearers.entry(name_key(&character.spec.name)).or_default() += 1;
    }
    for Character { spec, label, .. } in characters {
        if let Some(realm) = spec.realm.as_ref().filter(|_| bearers.get(&name_key(&spec.name)) > Some(&1)) {
            *label = format!("{}-{realm}", spec.name);
        }
    }
}
