//! The rows of the history tables, newest first.

use crate::ledger::{DropRecord, Event, EventRef, Id, Kill, Session, Target, Time};

pub(super) const MOST_KILLS: usize = 500;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Sessions,
    Kills,
    Drops,
    /// With the other things on a timeline: corrections, rate changes and imported totals.
    Notes,
}

pub(super) struct Record {
    pub target: Id,
    pub time: Option<Time>,
    pub detail: Detail,
}

pub(super) enum Detail {
    Session(Session),
    Kill(EventRef, Kill),
    Drop { item: Id, drop: DropRecord },
    Marker(EventRef, Event),
}

pub(super) fn gather(targets: &[Target], kind: Kind, session: Option<(Id, Session)>) -> Vec<Record> {
    let mut records = Vec::new();
    for target in targets {
        let mut add = |time: Option<Time>, detail: Detail| records.push(Record { target: target.id(), time, detail });
        let mut add_kill = |(event, kill): (EventRef, &Kill)| add(Some(kill.at), Detail::Kill(event, *kill));
        match (kind, session) {
            (Kind::Kills, None) => target.dated_kills().rev().take(MOST_KILLS).for_each(add_kill),
            (Kind::Kills, Some((owner, session))) => {
                target
                    .kills_between(session.start, session.end)
                    .rev()
                    .filter(|_| owner == target.id())
                    .for_each(&mut add_kill);
            }
            (Kind::Sessions, _) => {
                target.sessions.iter().for_each(|session| add(Some(session.start), Detail::Session(*session)))
            }
            (Kind::Drops, _) => {
                for item in &target.items {
                    item.drops
                        .iter()
                        .rev()
                        .for_each(|drop| add(drop.time(), Detail::Drop { item: item.id(), drop: *drop }));
                }
            }
            (Kind::Notes, _) => {
                let markers = target.markers().rev().filter(|(_, marker)| !matches!(marker, Event::Drop(_)));
                markers.for_each(|(event, marker)| add(marker.time(), Detail::Marker(event, marker.clone())));
            }
        }
    }
    records.sort_by_key(|record| std::cmp::Reverse(record.time));
    if kind == Kind::Kills && session.is_none() {
        records.truncate(MOST_KILLS);
    }
    records
}
