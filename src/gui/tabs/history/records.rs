//! The rows of the history tables, newest first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::journal::{Event, EventRef, Id, Kill};
use crate::model::{DropRecord, Session, Target};
use crate::time::Time;

pub(super) const MOST_KILLS: usize = 500;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Section {
    #[default]
    Sessions,
    Kills,
    Drops,
    /// With the other things on a timeline: corrections, rate changes and imported totals.
    Notes,
    Luck,
}

pub(super) struct Record<T> {
    pub target: Id,
    pub time: Option<Time>,
    pub what: T,
}

pub(super) enum Records {
    Sessions(Vec<Record<Session>>),
    Kills(Vec<Record<(EventRef, Kill)>>),
    /// Each with its item.
    Drops(Vec<Record<(Id, DropRecord)>>),
    Notes(Vec<Record<(EventRef, Event)>>),
    Luck,
}

pub(super) fn gather(targets: &[Target], section: Section, session: Option<(Id, Session)>) -> Records {
    match (section, session) {
        (Section::Sessions, _) => Records::Sessions(newest_first(targets, |target| {
            target.sessions.iter().map(|session| (Some(session.start), *session))
        })),
        (Section::Luck, _) => Records::Luck,
        (Section::Kills, None) => Records::Kills(latest_kills(targets)),
        (Section::Kills, Some((owner, session))) => {
            let owner = targets.iter().filter(|target| target.id() == owner);
            Records::Kills(newest_first(owner, |target| {
                target.kills_between(session.start, session.end).rev().map(|(id, kill)| (Some(kill.at), (id, kill)))
            }))
        }
        (Section::Drops, _) => Records::Drops(newest_first(targets, |target| {
            Vec::from_iter(target.drops()).into_iter().rev().map(|(item, drop)| (drop.time(), (item.id(), *drop)))
        })),
        (Section::Notes, _) => Records::Notes(newest_first(targets, |target| {
            let markers = target.markers().rev().filter(|(_, marker)| !matches!(marker, Event::Drop(_)));
            markers.map(|(event, marker)| (marker.time(), (event, marker.clone())))
        })),
    }
}

fn newest_first<'a, T, Rows: Iterator<Item = (Option<Time>, T)>>(
    targets: impl IntoIterator<Item = &'a Target>,
    rows_of: impl Fn(&'a Target) -> Rows,
) -> Vec<Record<T>> {
    let of = |target: &'a Target| rows_of(target).map(move |(time, what)| Record { target: target.id(), time, what });
    let mut records: Vec<Record<T>> = targets.into_iter().flat_map(of).collect();
    records.sort_by_key(|record| Reverse(record.time));
    records
}

/// Merges from each target's end, so that it reads no more kills than it lists.
fn latest_kills(targets: &[Target]) -> Vec<Record<(EventRef, Kill)>> {
    let mut kills: Vec<_> = targets.iter().map(|target| target.dated_kills().rev().peekable()).collect();
    let firsts = kills.iter_mut().enumerate().filter_map(|(index, kills)| Some((kills.peek()?.1.at, index)));
    let mut next_up: BinaryHeap<(Time, usize)> = firsts.collect();
    let next = || {
        let (_, index) = next_up.pop()?;
        let (event, kill) = kills[index].next()?;
        next_up.extend(kills[index].peek().map(|(_, older)| (older.at, index)));
        Some(Record { target: targets[index].id(), time: Some(kill.at), what: (event, kill) })
    };
    std::iter::from_fn(next).take(MOST_KILLS).collect()
}
