//! Linking hunts to the catalogue. It fills in what they lack, and moves no count.

use super::{Decision, Draft, Linked, NewHunt};
use crate::journal::{EarlierRule, Id, ItemSpec, Merge, Refusal, TargetSpec, add_missing, loose_key};
use crate::model::{Item, State, Target};
use crate::text::format;

/// The links of one target follow each other.
pub(super) fn link(state: &State, links: &[Linked]) -> Result<Decision, Refusal> {
    let mut draft = Draft::new(state);
    for of_target in links.chunk_by(|one, other| one.target == other.target) {
        let target = state.target(of_target[0].target)?;
        let [own, others @ ..] = &of_target[0].sources[..] else { continue };
        // A target that is named after a whole dungeon has items from different bosses, and stays as it is.
        let is_one_boss = of_target.iter().all(|link| link.sources.first().is_some_and(|first| first.boss == own.boss));
        let becomes_the_boss = is_one_boss && target.spec.boss.is_none();
        for link in of_target {
            link_hunt(&mut draft, state, target, link)?;
        }
        if becomes_the_boss {
            make_boss(&mut draft, target, own, others)?;
        }
        for link in of_target.iter().filter(|_| becomes_the_boss || target.spec.boss.is_some()) {
            for source in link.sources.iter().skip(usize::from(becomes_the_boss)) {
                let other = draft.target_for(source)?;
                let hunt = source.catalogue_id.and_then(|id| draft.hunt_of(id)).unwrap_or(link.item);
                draft.add_source(hunt, other, source);
            }
        }
    }
    let events = draft.events();
    if events.is_empty() {
        return Err(Refusal::NoChange);
    }
    Ok(Decision::labelled(format!("linking {} to the catalogue", format::counted(links.len() as u64, "hunt")), events))
}

fn link_hunt<'a>(draft: &mut Draft<'a>, state: &State, target: &'a Target, link: &Linked) -> Result<(), Refusal> {
    let (item, Some(source)) = (target.item(link.item)?, link.sources.first()) else { return Ok(()) };
    let Some(catalogue_id) = source.catalogue_id else { return Ok(()) };
    let spec = draft.hunt(item);
    spec.catalogue_id = Some(catalogue_id);
    (spec.faction, spec.class, spec.edition) = (source.faction, source.class.clone(), source.edition);
    if source.once_per_account {
        spec.once_per_account = true;
        spec.earlier = target.last_logged().map(|until| EarlierRule { until, difficulties: spec.difficulties.clone() });
    }
    spec.collected |= state.is_owned(catalogue_id);
    if item.rule().is_none() {
        spec.rule = source.rule;
    }
    let limited = ItemSpec { difficulties: source.difficulties.clone(), ..spec.clone() };
    // No kill that has counted may stop counting.
    if spec.difficulties.is_empty() && target.dated_kills().all(|(_, kill)| limited.drops_on(kill.difficulty)) {
        *spec = limited;
    }
    match draft.hunt_of(catalogue_id).filter(|other| *other != item.id()) {
        Some(at_another_source) => draft.merge(Merge { from: item.id(), into: at_another_source, same_boss: false }),
        None => draft.note_link(catalogue_id, item.id()),
    }
    Ok(())
}

/// The target becomes the first source of its item. If that boss has a target already, the two become one.
fn make_boss(draft: &mut Draft, target: &Target, own: &NewHunt, others: &[NewHunt]) -> Result<(), Refusal> {
    let (id, boss): (Id, Option<Id>) = (target.id(), draft.target_of_boss(own.boss.as_deref()));
    let is_name_free = draft.target_named(&own.target).is_none_or(|named| named == id);
    let spec = draft.target(id)?;
    // A log's kill of another source must count there from now on.
    spec.npcs.retain(|npc| others.iter().all(|other| !other.npcs.contains(npc)) || own.npcs.contains(npc));
    spec.encounters.retain(|fight| others.iter().all(|other| !other.encounters.contains(fight)));
    if let Some(boss) = boss {
        return draft.join(id, boss);
    }
    fill_in(spec, own);
    if is_name_free && target.items.iter().any(|item| is_named_after(target, item)) {
        add_missing(&mut spec.aliases, [std::mem::replace(&mut spec.name, own.target.clone())]);
        spec.aliases.retain(|alias| *alias != own.target);
    }
    draft.note_names(id)
}

fn is_named_after(target: &Target, item: &Item) -> bool {
    loose_key(item.name()).contains(&loose_key(target.name()))
}

fn fill_in(spec: &mut TargetSpec, source: &NewHunt) {
    let mut known = source.target_spec(spec.id, String::new());
    known.npcs.retain(|_| spec.npcs.is_empty());
    known.encounters.retain(|_| spec.encounters.is_empty());
    if let (Some(own), Some(known)) = (&mut spec.lockout, &known.lockout)
        && own.difficulties.is_empty()
        && !own.per_difficulty
    {
        (own.per_difficulty, own.difficulties) = (known.per_difficulty, known.difficulties.clone());
    }
    spec.fill_from(known);
}
