//! What may be counted twice, where only the player can tell.

use rustc_hash::FxHashMap;

use super::item::{DropRecord, Item};
use super::target::{Marker, Target};
use crate::journal::{ActionKind, EventRef, Id, Pc, name_key};
use crate::time::{DAY, MINUTE, Time};

/// Two drops this close are offered whatever kills lie between them.
const MOMENT_MILLIS: i64 = 2 * MINUTE;
/// Up to a day apart, they are offered if a real second drop would be this unlikely so soon.
const UNLIKELY: f64 = 0.1;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Clash {
    /// Two PCs each gave a target this name.
    Namesakes {
        from: Id,
        into: Id,
    },
    DuplicateDrop(DuplicateDrop),
    /// So many of a target's settled kills look like second records of others.
    SettledDoubles {
        target: Id,
        kills: u64,
    },
}

/// Two PCs logged a drop of one hunt on different kills, minutes apart.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DuplicateDrop {
    pub target: Id,
    pub item: Id,
    pub at: Option<Time>,
    /// Of the earlier drop, and of the later.
    pub pcs: [Pc; 2],
    /// The drop that goes, then any kill that was logged with it.
    pub surplus: Vec<EventRef>,
}

impl Clash {
    /// Names it in a command, and in the settings once it is dismissed.
    pub(crate) fn key(&self) -> String {
        match self {
            Self::Namesakes { from, into } => format!("namesakes:{from}:{into}"),
            Self::DuplicateDrop(drop) => format!("twins:{}:{}", drop.surplus[0].transaction, drop.surplus[0].index),
            Self::SettledDoubles { target, .. } => format!("doubles:{target}"),
        }
    }
}

pub(super) fn find(targets: &[Target]) -> Vec<Clash> {
    let mut clashes: Vec<Clash> = Vec::new();
    let mut by_name: FxHashMap<String, Id> = FxHashMap::default();
    for target in targets {
        let first = *by_name.entry(name_key(target.name())).or_insert(target.id());
        if first != target.id() {
            clashes.push(Clash::Namesakes { from: target.id(), into: first });
        }
        for item in target.items.iter().filter(|item| item.drops.len() > 1 && item.is_first_listing()) {
            clashes.extend(duplicate_drops(targets, item).into_iter().map(Clash::DuplicateDrop));
        }
        if target.settled_doubles > 0 {
            clashes.push(Clash::SettledDoubles { target: target.id(), kills: target.settled_doubles });
        }
    }
    clashes
}

#[derive(Clone, Copy)]
struct LoggedDrop<'a> {
    target: &'a Target,
    marker: &'a Marker,
    record: &'a DropRecord,
}

fn duplicate_drops(targets: &[Target], item: &Item) -> Vec<DuplicateDrop> {
    let mut markers: FxHashMap<EventRef, (&Target, &Marker)> = FxHashMap::default();
    for target in item.links.iter().map(|link| &targets[link.index]) {
        markers.extend(target.markers.iter().map(|marker| (marker.stamp.event, (target, marker))));
    }
    let (mut found, mut earlier): (Vec<DuplicateDrop>, Option<LoggedDrop>) = (Vec::new(), None);
    for record in &item.drops {
        let Some(&(target, marker)) = record.event.and_then(|event| markers.get(&event)) else { continue };
        let later = LoggedDrop { target, marker, record };
        let Some(first) = earlier.replace(later).filter(|first| first.is_repeated_by(&later)) else { continue };
        earlier = None;
        // Where only one press logged a kill, the other PC had counted that kill already.
        let goes = if later.own_kills().is_empty() && !first.own_kills().is_empty() { first } else { later };
        found.push(DuplicateDrop {
            target: target.id(),
            item: item.id(),
            at: first.marker.event.time(),
            pcs: [first.marker.action.pc.clone(), marker.action.pc.clone()],
            surplus: [vec![goes.marker.stamp.event], goes.own_kills()].concat(),
        });
    }
    found
}

impl LoggedDrop<'_> {
    /// A drop press logs a kill too if the streak is 0.
    fn own_kills(&self) -> Vec<EventRef> {
        let action = &self.marker.action;
        if action.kind != ActionKind::Press {
            return Vec::new();
        }
        self.target
            .records
            .iter()
            .map(|record| record.stamp.event)
            .filter(|kill| kill.transaction == action.id)
            .collect()
    }

    fn is_repeated_by(&self, later: &Self) -> bool {
        let (one, other) = (&self.marker.action, &later.marker.action);
        // A PC that had seen the first drop would have logged a kill with the second.
        let shows_it_had_not = other.seen.is_none() && one.pc != other.pc && later.record.kills == 0;
        if one.had_seen(other) || other.had_seen(one) && !shows_it_had_not {
            return false;
        }
        let is_unlikely = later.record.kills <= 1 || later.record.odds.is_some_and(|odds| odds.chance.get() < UNLIKELY);
        match self.marker.event.time().zip(later.marker.event.time()) {
            Some((first, second)) => second.since(first) <= if is_unlikely { DAY } else { MOMENT_MILLIS },
            None => later.record.kills == 0,
        }
    }
}
