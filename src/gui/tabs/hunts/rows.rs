//! The rows of the list of hunts: searched, grouped and ordered.

use std::cmp::Reverse;

use crate::app::HuntOrder;
use crate::journal::{Id, loose_key, name_key};
use crate::model::{Character, Item, State, Target};
use crate::text::format;
use crate::time::Time;

const HEADING_HEIGHT: f32 = 30.0;
const HUNT_HEIGHT: f32 = 47.0;

/// What the rows depend on, besides the ledger and the time.
#[derive(Clone, PartialEq)]
pub(super) struct Query {
    pub search: String,
    pub order: HuntOrder,
    /// The one being played.
    pub character: Option<Id>,
}

pub(super) enum Row {
    Heading(String),
    /// A target and its item.
    Hunt(Id, Id),
}

/// In the order shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Pinned,
    Ready,
    Other,
    Collected,
    Archived,
}

pub(super) struct Rows {
    pub rows: Vec<Row>,
    /// The top of each row, and then the bottom of the last.
    pub tops: Vec<f32>,
}

impl Rows {
    /// With the first reset, which can move a hunt to another group.
    pub(super) fn new(state: &State, query: &Query, now: Time) -> (Self, Time) {
        let search = loose_key(&query.search);
        let matches = |name: &str| search.is_empty() || loose_key(name).contains(&search);
        let playing = query.character.and_then(|id| state.character(id));
        let (mut hunts, mut valid_until) = (Vec::new(), Time::LAST);
        for target in state.targets() {
            let locks = target.is_open().then(|| state.locks(target, now)).flatten();
            valid_until = locks.as_ref().map_or(valid_until, |locks| locks.next_reset.min(valid_until));
            let is_ready = locks.is_some_and(|locks| match playing {
                Some(playing) => locks.ready.contains(&playing),
                None => locks.attempts_left > 0,
            });
            let is_found = matches(target.name());
            for item in target.items.iter().filter(|item| is_found || matches(item.name())) {
                hunts.push(Hunt { group: group(target, item, is_ready), target, item });
            }
        }
        sort(&mut hunts, query.order);

        let mut rows = Vec::new();
        for group in hunts.chunk_by(|one, other| one.group == other.group) {
            rows.push(Row::Heading(heading(group[0].group, group.len(), rows.is_empty(), playing)));
            rows.extend(group.iter().map(|hunt| Row::Hunt(hunt.target.id(), hunt.item.id())));
        }
        let mut tops = vec![0.0];
        for row in &rows {
            tops.push(tops[tops.len() - 1] + if matches!(row, Row::Heading(_)) { HEADING_HEIGHT } else { HUNT_HEIGHT });
        }
        (Self { rows, tops }, valid_until)
    }

    /// The rows between two heights, and one hunt more each way for the keyboard to move on to.
    pub(super) fn between(&self, top: f32, bottom: f32) -> std::ops::Range<usize> {
        let first = self.tops.partition_point(|row| *row <= top).saturating_sub(3);
        first..(self.tops.partition_point(|row| *row < bottom) + 2).min(self.rows.len())
    }
}

impl Row {
    pub(super) fn hunt<'a>(&self, state: &'a State) -> Option<(&'a Target, &'a Item)> {
        let Self::Hunt(target_id, item_id) = *self else { return None };
        // Rows lag behind a merge, and two of them must not show one hunt meanwhile.
        let target: &Target = state.target(target_id).ok().filter(|target| target.id() == target_id)?;
        Some((target, target.item(item_id).ok().filter(|item| item.id() == item_id)?))
    }
}

struct Hunt<'a> {
    group: Group,
    target: &'a Target,
    item: &'a Item,
}

fn group(target: &Target, item: &Item, is_ready: bool) -> Group {
    match () {
        () if target.spec.archived => Group::Archived,
        () if item.spec.collected => Group::Collected,
        () if target.spec.pinned => Group::Pinned,
        () if is_ready => Group::Ready,
        () => Group::Other,
    }
}

fn sort(hunts: &mut [Hunt], order: HuntOrder) {
    match order {
        HuntOrder::Recent => hunts
            .sort_by_key(|Hunt { target, .. }| Reverse((target.sessions.last().map(|last| last.end), target.kills))),
        HuntOrder::Name => hunts.sort_by_cached_key(|hunt| name_key(hunt.item.name())),
        HuntOrder::Kills => hunts.sort_by_key(|hunt| Reverse(hunt.item.streak)),
        // Floats above zero are ordered as their bits are.
        HuntOrder::Chance => hunts.sort_by_cached_key(|Hunt { item, .. }| {
            Reverse(item.curve().map(|curve| curve.chance(item.streak).get().abs().to_bits()))
        }),
    }
    hunts.sort_by_key(|hunt| hunt.group);
}

fn heading(group: Group, hunts: usize, is_first: bool, playing: Option<&Character>) -> String {
    let title = match group {
        Group::Pinned => return "Pinned".to_owned(),
        Group::Ready => &playing.map_or("Ready".to_owned(), |playing| format!("Ready on {}", playing.label())),
        Group::Other if is_first => "Hunts",
        Group::Other => "Other hunts",
        Group::Collected => "Collected",
        Group::Archived => "Archived",
    };
    format!("{title} · {}", format::count(hunts as u64))
}
