//! From the actions in force to the facts that a replay reads.

use rustc_hash::{FxHashMap, FxHashSet};

use super::credit::Timeline;
use super::entities::{self, OldEntities, OldTarget};
use super::shapes::OldEvent;
use crate::journal::{Counter, DropEvent, Entity, Event, EventRef, Fact, Id, Kill, Transaction};
use crate::time::Time;

/// `actions` are in the order logged. Old entities come first, so an edit in format 3 always holds over them.
pub(crate) fn facts<'a>(actions: &[&'a Transaction]) -> Vec<Fact<'a>> {
    let mut facts: Vec<Fact> = Vec::with_capacity(actions.len());
    let mut has_old = false;
    for fact in actions.iter().flat_map(|action| action.facts()) {
        has_old |= matches!(fact.event(), Event::Old(_));
        if !matches!(fact.event(), Event::Label(_) | Event::Undo(_) | Event::Redo(_)) {
            facts.push(fact);
        }
    }
    if has_old { convert(facts) } else { facts }
}

/// An old record other than a kill, after any edits, with its place in the list of facts.
type Placed = (usize, OldEvent);

/// A time, a place in the list of facts, and the old record there. `None` stands for a kill.
type Timed<'a> = (Option<Time>, usize, Option<&'a OldEvent>);

fn convert(mut facts: Vec<Fact>) -> Vec<Fact> {
    let mut entities = OldEntities::default();
    let mut edits: FxHashMap<EventRef, Option<OldEvent>> = FxHashMap::default();
    let mut records: Vec<Placed> = Vec::new();
    let mut converted: Vec<Fact> = Vec::new();
    let mut removed_since: FxHashSet<EventRef> = FxHashSet::default();
    for (place, fact) in facts.iter().enumerate() {
        if let Event::Remove(record) = fact.event() {
            removed_since.insert(*record);
        }
        match OldEvent::inside(fact.event()) {
            None => {}
            Some(OldEvent::Replace { event, with }) => drop(edits.insert(event, Some(*with))),
            Some(OldEvent::Remove(event)) => drop(edits.insert(event, None)),
            Some(OldEvent::Reset(reset)) => converted.push(fact.with(Event::Reset(reset))),
            Some(OldEvent::Owned(id)) => converted.push(fact.with(Event::Owned(id))),
            Some(OldEvent::NotOwned(id)) => converted.push(fact.with(Event::NotOwned(id))),
            Some(old) if old.place().is_some() => records.push((place, old)),
            Some(old) => entities.note(&old, place),
        }
    }
    // What a deleted reading added passes to the next one of its source.
    records.retain_mut(|(place, old)| match edits.get(&facts[*place].address()) {
        _ if removed_since.contains(&facts[*place].address()) => false,
        Some(Some(edited)) => {
            *old = edited.clone();
            true
        }
        edit => edit.is_none(),
    });

    entities.make_stand_ins(&records);
    let (targets, orphans) = entities.targets();
    entities.add_characters(&facts, &mut converted);
    entities::add_targets(&targets, &facts, &mut converted);
    entities::add_hunts(&targets, &orphans, &facts, &mut converted);
    let by_id: FxHashMap<Id, usize> =
        (0..).zip(&targets).flat_map(|(index, target)| target.ids.iter().map(move |id| (*id, index))).collect();
    let gone = convert_kills(&mut facts, &edits, &targets, &by_id, &mut converted);
    convert_records(&facts, &records, &gone, &targets, &by_id, &mut converted);

    let mut places = 0..;
    facts.retain(|fact| {
        places.next().is_some_and(|place| !gone.contains(&place)) && !matches!(fact.event(), Event::Old(_))
    });
    facts.splice(..0, converted);
    facts
}

/// Applies the old edits to the kills, and gives the copies of one boss kill one origin. Returns the places of the
/// kills that did not count.
fn convert_kills<'a>(
    facts: &mut [Fact<'a>],
    edits: &FxHashMap<EventRef, Option<OldEvent>>,
    targets: &[OldTarget],
    by_id: &FxHashMap<Id, usize>,
    converted: &mut Vec<Fact<'a>>,
) -> FxHashSet<usize> {
    let bosses = entities::bosses(targets);
    let mut is_shared: Vec<bool> = vec![false; targets.len()];
    for (index, first) in bosses.iter().enumerate().filter(|(index, first)| index != *first) {
        (is_shared[index], is_shared[*first]) = (true, true);
    }
    let mut gone: FxHashSet<usize> = FxHashSet::default();
    // Each target counted an origin once, even after its kill was deleted.
    let mut claimed: FxHashSet<(Option<usize>, Id)> = FxHashSet::default();
    // The origins that each boss counts, and those that it has lost, each with its place.
    let mut counted: FxHashSet<(usize, Id)> = FxHashSet::default();
    let mut deleted: Vec<(usize, usize, Id)> = Vec::new();
    let mut copies = Copies::default();
    for (place, fact) in facts.iter_mut().enumerate() {
        let Event::Kill(logged @ Kill { settled: true, .. }) = *fact.event() else { continue };
        let edited = match edits.get(&fact.address()) {
            None => Some(logged),
            Some(Some(OldEvent::Kill(kill))) => Some(kill.settled()),
            Some(_) => None,
        };
        let index_of = |kill: &Kill| by_id.get(&kill.target).copied().filter(|index| !targets[*index].spec.deleted);
        let index = edited.as_ref().and_then(index_of);
        if logged.origin.is_some_and(|origin| !claimed.insert((index_of(&logged).or(index), origin))) {
            gone.insert(place);
        } else if let Some(mut kill) = edited {
            if let Some(index) = index.filter(|index| is_shared[*index]) {
                counted.extend(kill.origin.map(|origin| (bosses[index], origin)));
                kill.origin = kill.origin.or_else(|| Some(copies.origin_of(fact, &kill, index, bosses[index])));
            }
            if kill != logged {
                *fact = fact.with(Event::Kill(kill));
            }
        } else {
            gone.insert(place);
            deleted.extend(index_of(&logged).zip(logged.origin).map(|(index, origin)| (place, bosses[index], origin)));
        }
    }
    // A deleted import stays as a deleted record, unless another target of its boss still counts it.
    for (place, ..) in deleted.into_iter().filter(|(_, boss, origin)| !counted.contains(&(*boss, *origin))) {
        converted.push(facts[place].with(facts[place].event().clone()));
        converted.push(facts[place].with(Event::Remove(facts[place].address())));
    }
    gone
}

/// One action logged a boss's kill once for each of its targets.
#[derive(Default)]
struct Copies {
    action: Option<Id>,
    /// How many kills of one time each target has had in this action.
    seen: FxHashMap<(usize, Time), u64>,
}

impl Copies {
    fn origin_of(&mut self, fact: &Fact, kill: &Kill, target: usize, boss: usize) -> Id {
        if self.action.replace(fact.action.id) != Some(fact.action.id) {
            self.seen.clear();
        }
        let number = self.seen.entry((target, kill.at)).or_default();
        *number += 1;
        // It is never stored, so any hash will do.
        let alike = (fact.action.id, boss, kill.at, kill.count, kill.character, kill.difficulty, *number);
        Id::from_bits(std::hash::BuildHasher::hash_one(
            &std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::new(),
            alike,
        ))
    }
}

fn convert_records<'a>(
    facts: &[Fact<'a>],
    records: &[Placed],
    gone: &FxHashSet<usize>,
    targets: &[OldTarget],
    by_id: &FxHashMap<Id, usize>,
    converted: &mut Vec<Fact<'a>>,
) {
    // For each target, what its readings and corrections depend on.
    let mut timelines: Vec<Vec<Timed>> = vec![Vec::new(); targets.len()];
    let mut has_readings: Vec<bool> = vec![false; targets.len()];
    for (place, old) in records {
        let event = match old {
            OldEvent::Drop(drop) => Some(Event::Drop(Box::new(DropEvent { settled: true, ..*drop }))),
            OldEvent::RateChange(change) => Some(Event::RateChange(Box::new(*change))),
            OldEvent::Note(note) => Some(Event::Note(Box::new(note.clone()))),
            OldEvent::End(end) => Some(Event::End(*end)),
            _ => None,
        };
        converted.extend(event.map(|event| facts[*place].with(event)));
        if let Some((index, at)) = old.place().and_then(|(target, at)| Some((*by_id.get(&target)?, at))) {
            timelines[index].push((at, *place, Some(old)));
            has_readings[index] |= matches!(old, OldEvent::Reading(_));
        }
    }
    for (place, fact) in facts.iter().enumerate() {
        if let Event::Kill(kill @ Kill { settled: true, .. }) = fact.event()
            && let Some(index) = by_id.get(&kill.target).filter(|index| has_readings[**index] && !gone.contains(&place))
        {
            timelines[*index].push((Some(kill.at), place, None));
        }
    }

    let mut counters: Vec<Counter> = Vec::new();
    for (target, mut entries) in targets.iter().zip(timelines) {
        entries.sort_by_key(|(at, place, _)| (*at, *place));
        let mut timeline = Timeline::new(target);
        for (_, place, old) in entries {
            let fact = &facts[place];
            match (old, fact.event()) {
                (None, Event::Kill(kill)) => timeline.kill(kill, place),
                (Some(OldEvent::Drop(drop)), _) => timeline.drop(drop),
                (Some(OldEvent::Adjust(adjust)), _) => {
                    converted.push(fact.with(Event::Amount(Box::new(timeline.adjust(*adjust, place)))));
                }
                (Some(OldEvent::Reading(reading)), _) => {
                    let (amount, baselines) = timeline.read(reading, place, &mut counters);
                    converted.push(fact.with(Event::Amount(Box::new(amount))));
                    converted
                        .extend(baselines.into_iter().map(|baseline| fact.with(Event::Reading(Box::new(baseline)))));
                }
                _ => {}
            }
        }
    }
    if let Some((place, _)) = records.first() {
        converted.extend(
            counters.into_iter().map(|counter| facts[*place].with(Event::Add(Box::new(Entity::Counter(counter))))),
        );
    }
}
