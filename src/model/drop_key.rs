//! Which hunt a press of the drop key means, while a log or a route does the counting.

use super::item::Item;
use super::state::{State, UnnamedDrop};
use super::target::Target;
use crate::journal::{DropEvent, Event, EventRef, Fact, Kill, Stamp, Witness};
use crate::time::{MINUTE, Time};

/// A boss's loot can be handed out this long after its kill.
const BOSS_LOOT_MILLIS: i64 = 15 * MINUTE;

impl State {
    /// The target killed last by that time, unless its kill is too long ago to have dropped anything then.
    pub(crate) fn killed_just_before(&self, at: Time) -> Option<(&Target, Kill)> {
        let mut last: Option<(&Target, Kill)> = None;
        for target in &self.targets {
            let reach = if target.spec.lockout.is_some() { BOSS_LOOT_MILLIS } else { 0 }.max(target.idle_millis());
            let mut kills = target.kills_between(at.plus(-reach), at);
            if let Some((_, kill)) = kills.rfind(|(_, kill)| kill.witness != Witness::Lockout)
                && last.is_none_or(|(_, last)| last.at <= kill.at)
            {
                last = Some((target, kill));
            }
        }
        last
    }

    /// The drop goes to the one hunt that the last kill can have dropped. Otherwise it waits for the player.
    pub(super) fn admit_drop_key(&mut self, press: &Fact) {
        let Event::DropKey(at) = *press.event() else { return };
        self.last_drop_key = self.last_drop_key.max(Some(at));
        let mut killed = self.killed_just_before(at);
        // A press that is in doubt keeps its drop, although it has no kill of its own for now.
        let since: Time = killed.map_or(at.plus(-BOSS_LOOT_MILLIS), |(_, kill)| kill.at);
        let doubted = self.mistimed_presses(since, at).into_iter().max_by_key(|press| press.at);
        if let Some(press) = doubted {
            killed = self.target(press.kill.target).ok().map(|target| (target, press.kill));
        }
        let mut hunts: Vec<&Item> = Vec::new();
        if let Some((target, kill)) = killed {
            hunts.extend(
                target.items.iter().filter(|item| was_open(item, press.stamp()) && item.spec.drops_on(kill.difficulty)),
            );
            if let Some(looted) = looted_between(target, kill.at, at.plus(MINUTE)) {
                hunts = vec![looted];
            }
        }
        if let [only] = hunts[..] {
            let kill: Option<EventRef> = doubted.map(|press| press.event);
            let drop = DropEvent { kill, ..DropEvent::new(only.spec.target, only.id(), Some(at)) };
            self.found_drops.push((press.address(), drop.target, drop.item));
            self.admit(&press.with(Event::Drop(Box::new(drop))), false);
        } else {
            let hunts = hunts.iter().map(|item| (item.spec.target, item.id())).collect();
            self.unnamed_drops.push(UnnamedDrop { event: press.address(), at, hunts });
        }
    }
}

/// The hunt whose item the addon saw in the loot, which leaves nothing to ask.
fn looted_between(target: &Target, from: Time, to: Time) -> Option<&Item> {
    target.markers.iter().rev().find_map(|marker| match &marker.event {
        Event::Drop(drop) if drop.origin.is_some() && (Some(from)..=Some(to)).contains(&drop.at) => {
            target.item(drop.item).ok()
        }
        _ => None,
    })
}

/// Going by the time of the press, so that adding or collecting a hunt later moves no drop.
fn was_open(item: &Item, pressed: Stamp) -> bool {
    item.added < pressed && item.collected.is_none_or(|collected| collected > pressed)
}
