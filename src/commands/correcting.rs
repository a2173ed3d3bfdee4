//! Brings linked hunts up to a corrected catalogue. A field that still has the catalogue's former value takes the
//! new one, and any other is the player's. No count moves.

use rustc_hash::FxHashMap;

use super::routes::rising;
use super::{Correction, Decision, Draft, NewHunt};
use crate::journal::{EarlierRule, Event, Id, ItemSpec, Kill, Lockout, Refusal, TargetSpec, add_missing};
use crate::model::{Item, State, Target};
use crate::text::format;

struct Correcting<'a> {
    state: &'a State,
    draft: Draft<'a>,
    edition: u32,
    /// The former and the new position of each boss that is on its instance's route.
    positions: FxHashMap<Id, (u32, u32)>,
    joined: Vec<Id>,
}

pub(super) fn correct(
    state: &State,
    edition: u32,
    is_automatic: bool,
    hunts: &[Correction],
) -> Result<Decision, Refusal> {
    let (positions, joined) = Default::default();
    let mut correcting = Correcting { state, draft: Draft::new(state), edition, positions, joined };
    for hunt in hunts {
        correcting.correct_targets(hunt)?;
    }
    correcting.order_routes()?;
    let mut changed: u64 = 0;
    for hunt in hunts {
        changed += u64::from(correcting.correct_hunt(hunt)?);
    }
    if changed == 0 {
        return Err(Refusal::NoChange);
    }
    let mut events: Vec<Event> = Vec::from_iter(is_automatic.then_some(Event::Corrected(edition)));
    events.extend(correcting.draft.events());
    Ok(Decision::labelled(format!("correcting {} from the catalogue", format::counted(changed, "hunt")), events))
}

impl<'a> Correcting<'a> {
    fn item(&self, hunt: &Correction) -> Result<&'a Item, Refusal> {
        self.state.target(hunt.target)?.item(hunt.item)
    }

    fn targets(&self, item: &Item) -> Vec<&'a Target> {
        item.targets().filter_map(|id| self.state.target(id).ok()).collect()
    }

    fn correct_targets(&mut self, hunt: &Correction) -> Result<(), Refusal> {
        for target in self.targets(self.item(hunt)?) {
            if target.spec.boss.is_none() || target.spec.edition >= self.edition {
                continue;
            }
            self.draft.target(target.id())?.edition = self.edition;
            let Some(was) = source_at(&hunt.former, target) else { continue };
            // An item's one source can get a key of its own. A target with no other hunt goes along.
            let is_alone: bool = target.items.len() == 1 && hunt.former.len() == 1 && hunt.sources.len() == 1;
            match successor(hunt, was).or(hunt.sources.first().filter(|_| is_alone)) {
                Some(now) => self.correct_target(target, was, now)?,
                None => retire(self.draft.target(target.id())?, was),
            }
        }
        Ok(())
    }

    fn correct_target(&mut self, target: &Target, was: &NewHunt, now: &NewHunt) -> Result<(), Refusal> {
        let id: Id = target.id();
        if let Some(shared) = self.draft.target_of_boss(now.boss.as_deref()).filter(|_| now.boss != was.boss)
            && shared != id
        {
            // One target can't be archived for only some of its hunts.
            if !self.joined.contains(&id) && self.draft.target(shared)?.archived == target.spec.archived {
                self.joined.push(id);
                self.draft.join(id, shared)?;
                let minutes: Option<u32> = target.spec.lockout.as_ref().and_then(Lockout::set_minutes);
                let lockout: &mut Option<Lockout> = &mut self.draft.target(shared)?.lockout;
                *lockout = lockout.take().map(|own| own.clone().with_minutes(own.set_minutes().or(minutes)));
            }
            return Ok(());
        }
        let is_name_free: bool = self.draft.target_named(&now.target).is_none_or(|named| named == id);
        let spec: &mut TargetSpec = self.draft.target(id)?;
        if spec.name == was.target && now.target != was.target && is_name_free {
            add_missing(&mut spec.aliases, [std::mem::replace(&mut spec.name, now.target.clone())]);
        }
        take(&mut spec.boss, &was.boss, &now.boss);
        take(&mut spec.place, &was.place, &now.place);
        take(&mut spec.holiday, &was.holiday, &now.holiday);
        take(&mut spec.unit, &was.unit, &now.unit);
        take(&mut spec.level, &was.level, &now.level);
        take_ids(&mut spec.npcs, &was.npcs, &now.npcs);
        take_ids(&mut spec.encounters, &was.encounters, &now.encounters);
        let minutes: Option<u32> = spec.lockout.as_ref().and_then(Lockout::set_minutes);
        take_lockout(&mut spec.lockout, &was.lockout, &now.lockout);
        if let (None, Some(stop)) = (&spec.lockout, &mut spec.route) {
            stop.minutes = stop.minutes.or(minutes);
        }
        if let (Some(own), Some(was), Some(now)) = (&spec.route, &was.route, &now.route)
            && own.name == now.name
        {
            self.positions.insert(id, (was.position, now.position));
        }
        self.draft.note_names(id)
    }

    /// Editing a route numbered its bosses afresh, so only their order tells whether the player changed it.
    fn order_routes(&mut self) -> Result<(), Refusal> {
        for route in self.state.routes() {
            let known: Vec<(Id, (u32, u32))> =
                route.targets.iter().filter_map(|id| Some((*id, *self.positions.get(id)?))).collect();
            let is_all_known: bool = known.len() == route.targets.len();
            let mut positions: Vec<u32> = known.iter().map(|(_, (_, now))| *now).collect();
            if is_all_known && !known.is_sorted_by_key(|(_, (was, _))| *was) {
                positions = rising(positions.into_iter().map(Some).collect());
            }
            for ((id, (was, _)), position) in known.into_iter().zip(positions) {
                let stop = self.draft.target(id)?.route.as_mut();
                if let Some(stop) = stop.filter(|stop| is_all_known || stop.position == was) {
                    stop.position = position;
                }
            }
        }
        Ok(())
    }

    /// Says whether the hunt or any of its targets has changed.
    fn correct_hunt(&mut self, hunt: &Correction) -> Result<bool, Refusal> {
        let item: &Item = self.item(hunt)?;
        let targets: Vec<&Target> = self.targets(item);
        let mut has_changed = false;
        for target in &targets {
            let drafted = TargetSpec { edition: target.spec.edition, ..self.draft.target(target.id())?.clone() };
            has_changed |= drafted != target.spec || self.joined.contains(&target.id());
        }
        let (Some(was), Some(now)) = (hunt.former.first(), hunt.sources.first()) else { return Ok(has_changed) };
        if item.spec.edition >= self.edition {
            return Ok(has_changed);
        }
        let spec: &mut ItemSpec = self.draft.hunt(item);
        if let (Some(own), Some(was), Some(now)) = (&mut spec.rule, was.rule, now.rule) {
            take(&mut own.rate, &was.rate, &now.rate);
        }
        take(&mut spec.faction, &was.faction, &now.faction);
        take(&mut spec.class, &was.class, &now.class);
        for target in &targets {
            if let Some(was) = source_at(&hunt.former, target)
                && let Some(now) = successor(hunt, was)
            {
                correct_attempts(spec, item, target, was, now);
            }
        }
        self.add_new_sources(hunt, &targets)?;
        let spec: &mut ItemSpec = self.draft.hunt(item);
        has_changed |= *spec != item.parts[0];
        spec.edition = self.edition;
        Ok(has_changed)
    }

    /// A player who chose only some of an item's sources gets no more.
    fn add_new_sources(&mut self, hunt: &Correction, targets: &[&Target]) -> Result<(), Refusal> {
        if !hunt.former.iter().all(|was| targets.iter().any(|target| target.spec.boss == was.boss)) {
            return Ok(());
        }
        for now in &hunt.sources {
            let known: Option<Id> = self.draft.target_of_boss(now.boss.as_deref());
            let has_it: bool = targets.iter().any(|target| Some(target.id()) == known);
            if !has_it && !hunt.former.iter().any(|was| successor(hunt, was) == Some(now)) {
                let target: Id = self.draft.target_for(now)?;
                self.draft.add_source(hunt.item, target, now);
            }
        }
        Ok(())
    }
}

fn source_at<'a>(sources: &'a [NewHunt], target: &Target) -> Option<&'a NewHunt> {
    sources.iter().find(|source| source.boss == target.spec.boss)
}

/// The source with the same key. An item that is limited for the account had a key of its own, and now shares its
/// container's.
fn successor<'a>(hunt: &'a Correction, was: &NewHunt) -> Option<&'a NewHunt> {
    hunt.sources.iter().find(|now| now.boss == was.boss || now.once_per_account)
}

/// A source that was split into several keeps its kills, and leaves the log and the week to them.
fn retire(spec: &mut TargetSpec, was: &NewHunt) {
    take_ids(&mut spec.npcs, &was.npcs, &[]);
    take_lockout(&mut spec.lockout, &was.lockout, &None);
}

/// Corrects which kills of one target are attempts, for the kills to come.
fn correct_attempts(spec: &mut ItemSpec, item: &Item, target: &Target, was: &NewHunt, now: &NewHunt) {
    let Ok(listed) = target.item(item.id()) else { return };
    let mut corrected = ItemSpec { once_per_account: now.once_per_account, ..listed.spec.clone() };
    take(&mut corrected.difficulties, &was.difficulties, &now.difficulties);
    let would_move = |kill: Kill| {
        corrected.once_per_account || corrected.drops_on(kill.difficulty) != listed.spec.drops_on(kill.difficulty)
    };
    if target.dated_kills().any(|(_, kill)| would_move(kill))
        && let Some(until) = target.last_logged()
    {
        // An earlier rule holds at all of a hunt's targets, so with several there is no way to keep the count.
        if item.targets().len() > 1 {
            return;
        }
        spec.earlier = Some(EarlierRule { until, difficulties: listed.spec.difficulties.clone() });
    }
    spec.once_per_account |= corrected.once_per_account;
    if target.has_id(spec.target) {
        spec.difficulties.clone_from(&corrected.difficulties);
    }
    for source in spec.further.iter_mut().filter(|source| target.has_id(source.target)) {
        source.difficulties.clone_from(&corrected.difficulties);
    }
}

fn take<T: Clone + PartialEq>(own: &mut T, was: &T, now: &T) {
    if own == was {
        own.clone_from(now);
    }
}

/// Ids that the player has added stay.
fn take_ids(own: &mut Vec<u32>, was: &[u32], now: &[u32]) {
    if was.iter().all(|id| own.contains(id)) {
        own.retain(|id| now.contains(id) || !was.contains(id));
        add_missing(own, now.iter().copied());
    }
}

/// Who runs it, and for how long, stays.
fn take_lockout(own: &mut Option<Lockout>, was: &Option<Lockout>, now: &Option<Lockout>) {
    let (Some(lockout), Some(was)) = (own.as_mut(), was) else { return take(own, was, now) };
    let has_its_period: bool = (lockout.days, lockout.reset) == (was.days, was.reset);
    match now {
        None if has_its_period => *own = None,
        None => {}
        Some(now) => {
            if has_its_period {
                lockout.days = now.days;
            }
            take(&mut lockout.account, &was.account, &now.account);
            take(&mut lockout.per_difficulty, &was.per_difficulty, &now.per_difficulty);
            take(&mut lockout.difficulties, &was.difficulties, &now.difficulties);
        }
    }
}
