//! Adding and editing characters, what they farm, and their regions' resets.

use super::Decision;
use super::roster::{edit_all, refuse_namesake};
use crate::journal::{
    CharacterSpec, Entity, Event, Id, LEVELS, Refusal, RegionReset, Subject, TargetSpec, clean_name, name_key,
};
use crate::model::{Character, NewCharacter, State};
use crate::text::format;

pub(super) fn add(state: &State, characters: &[NewCharacter]) -> Result<Decision, Refusal> {
    let usual_region = state
        .all_characters()
        .next()
        .map(|first| first.spec.region)
        .or(characters.iter().find_map(|new| new.region))
        .unwrap_or_default();
    let mut specs: Vec<CharacterSpec> = Vec::new();
    let mut refusal = Refusal::NoChange;
    for new in characters {
        let region = new.region.unwrap_or(usual_region);
        let (name, realm, class) = (new.name.clone(), new.realm.clone(), new.class.clone());
        let id = state.new_id(new.future_id());
        let (faction, level) = (new.faction, new.level);
        let spec =
            cleaned(CharacterSpec { id, name, region, deleted: false, realm, class, faction, level, hidden: false })?;
        // `Main` can turn out to be one of two on different realms, but not both.
        let known = known(state, &spec).filter(|known| specs.iter().all(|other| other.id != known.id()));
        let spec = match known {
            Some(known) => {
                let own = known.spec.clone();
                // A character's region may be a mere default until its realm is known.
                let region = new.region.filter(|_| own.realm.is_none() && spec.realm.is_some()).unwrap_or(own.region);
                let realm = own.realm.or(spec.realm.filter(|_| !own.name.contains('-')));
                // An older save must not lower a level.
                let (faction, level) = (own.faction.or(spec.faction), own.level.max(spec.level));
                CharacterSpec { realm, region, class: own.class.or(spec.class), faction, level, ..own }
            }
            None => spec,
        };
        match known {
            Some(known) if known.spec == spec => {
                refusal = Refusal::NameTaken { kind: "character", name: known.label().to_owned() }
            }
            _ if specs.iter().any(|other| other.is_namesake_of(&spec)) => {}
            _ => specs.push(spec),
        }
    }
    let label = match &specs[..] {
        [] => return Err(refusal),
        [only] if state.character(only.id).is_some() => format!("editing the character {}", only.name),
        [only] => format!("adding the character {}", only.name),
        several => format!("adding {}", format::counted(several.len() as u64, "character")),
    };
    Ok(Decision::labelled(label, specs.iter().flat_map(|spec| events(state, spec)).collect()))
}

/// `Mary-Jane` is no `Mary`, unless a realm is given.
fn known<'a>(state: &'a State, new: &CharacterSpec) -> Option<&'a Character> {
    let same_name = || state.all_characters().find(|character| name_key(character.label()) == name_key(&new.name));
    let fitting = state.characters_fitting(&new.name, new.realm.as_deref());
    match new.realm {
        None if new.name.contains('-') => {
            same_name().or(fitting.into_iter().find(|character| character.spec.realm.is_some()))
        }
        _ => fitting.first().copied(),
    }
}

fn cleaned(spec: CharacterSpec) -> Result<CharacterSpec, Refusal> {
    let optional = |kind: &'static str, text: Option<String>| {
        text.filter(|text| !text.trim().is_empty()).map(|text| clean_name(kind, &text)).transpose()
    };
    if let Some(level) = spec.level {
        Refusal::unless_within("a level", level, *LEVELS.start(), *LEVELS.end())?;
    }
    let (realm, class) = (optional("realm", spec.realm)?, optional("class", spec.class)?);
    Ok(CharacterSpec { name: clean_name("character", &spec.name)?, realm, class, ..spec })
}

/// An edit is written for every id that the character goes by, so that namesakes stay one.
fn events(state: &State, spec: &CharacterSpec) -> Vec<Event> {
    match state.character(spec.id) {
        Some(known) => known.ids.iter().filter_map(|id| Event::set(Subject::Entity(*id), &known.spec, spec)).collect(),
        None => vec![Event::Add(Box::new(Entity::Character(spec.clone())))],
    }
}

pub(super) fn edit(state: &State, edited: &CharacterSpec) -> Result<Decision, Refusal> {
    let character = state.character(edited.id).ok_or(Refusal::Gone("character"))?;
    let spec = cleaned(edited.clone())?;
    let keeps_its_name = spec.is_namesake_of(&character.spec);
    let namesake = state
        .all_characters()
        .find(|other| other.id() != character.id() && !keeps_its_name && other.spec.may_be(&spec));
    refuse_namesake("character", namesake.map(Character::label))?;
    if spec == character.spec {
        return Err(Refusal::NoChange);
    }
    let verb = if spec.deleted { "deleting" } else { "editing" };
    Ok(Decision::labelled(format!("{verb} the character {}", character.label()), events(state, &spec)))
}

pub(super) fn hide(state: &State, characters: &[Id], is_hidden: bool) -> Result<Decision, Refusal> {
    let is_to_change = |one: &&Character| one.spec.hidden != is_hidden && characters.iter().any(|id| one.has_id(*id));
    let changed: Vec<&Character> = state.all_characters().filter(is_to_change).collect();
    let who: String = match changed[..] {
        [] => return Err(Refusal::NoChange),
        [only] => only.label().to_owned(),
        _ => format::counted(changed.len() as u64, "character"),
    };
    let mut edits: Vec<Event> = Vec::new();
    for character in changed {
        edits.extend(events(state, &CharacterSpec { hidden: is_hidden, ..character.spec.clone() }));
    }
    Ok(Decision::labelled(if is_hidden { format!("hiding {who}") } else { format!("showing {who} again") }, edits))
}

pub(super) fn assign(state: &State, character: Id, targets: &[Id], is_included: bool) -> Result<Decision, Refusal> {
    let character = state.character(character).ok_or(Refusal::Gone("character"))?;
    let mut specs: Vec<TargetSpec> = Vec::new();
    for target in targets {
        let mut spec = state.target(*target)?.spec.clone();
        if let Some(lockout) = spec.lockout.as_mut().filter(|lockout| lockout.includes(character) != is_included) {
            lockout.set_included(character, is_included);
            specs.push(spec);
        }
    }
    let what = match targets {
        [only] => state.target(*only)?.name().to_owned(),
        several => format::counted(several.len() as u64, "target"),
    };
    let name = character.label();
    let label = if is_included { format!("assigning {name} to {what}") } else { format!("taking {name} off {what}") };
    edit_all(state, &label, &specs, &[])
}

pub(super) fn set_reset(state: &State, reset: RegionReset) -> Result<Decision, Refusal> {
    if state.reset(reset.region) == reset {
        return Err(Refusal::NoChange);
    }
    Ok(Decision::labelled(format!("changing the {} reset time", reset.region.label()), vec![Event::Reset(reset)]))
}
