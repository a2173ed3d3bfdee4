//! The rows of the list of hunts: searched, grouped and ordered.

use std::cmp::Reverse;

use crate::app::HuntOrder;
use crate::catalogue::Kinds;
use crate::journal::{Id, loose_key, name_key};
use crate::model::{Character, Item, State, Target};
use crate::report::season;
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
    /// The target whose hunts are listed under it.
    pub unfolded: Option<Id>,
    pub collects: Kinds,
}

pub(super) enum Row {
    Heading(String),
    /// A target with several hunts.
    Set(Id),
    Hunt {
        target: Id,
        item: Id,
        is_in_a_set: bool,
    },
}

/// In the order shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Live,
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
    /// With the first reset or end of a session, which can move a hunt to another group.
    pub(super) fn new(state: &State, query: &Query, now: Time) -> (Self, Time) {
        let search = loose_key(&query.search);
        let matches = |name: &str| search.is_empty() || loose_key(name).contains(&search);
        let playing = query.character.and_then(|id| state.character(id));
        let (mut hunts, mut valid_until) = (Vec::new(), Time::LAST);
        for target in state.targets() {
            let mut items: Vec<&Item> = target.items.iter().filter(|item| query.collects.wants(item)).collect();
            if items.is_empty() {
                continue;
            }
            let locks = target.is_open().then(|| season::locks(state, target, now)).flatten();
            valid_until = locks.as_ref().map_or(valid_until, |locks| locks.next_reset.min(valid_until));
            let is_ready = locks.is_some_and(|locks| match playing {
                Some(playing) => locks.ready.contains(&playing),
                None => locks.attempts_left > 0,
            });
            // A boss is killed once, and would only jump up and down the list.
            let live = target.running_session(now).filter(|_| target.spec.lockout.is_none());
            valid_until = live.map_or(valid_until, |live| live.end.plus(target.idle_millis() + 1).min(valid_until));
            let is_found: bool = matches(target.name());
            let is_a_set: bool = is_found && items.len() > 1;
            if is_a_set {
                items = vec![items.iter().copied().find(|item| !item.spec.collected).unwrap_or(items[0])];
            }
            for item in items.into_iter().filter(|item| is_found || matches(item.name())) {
                hunts.push(Hunt { group: group(target, item, live.is_some(), is_ready), target, item, is_a_set });
            }
        }
        sort(&mut hunts, query.order);

        let mut rows = Vec::new();
        for group in hunts.chunk_by(|one, other| one.group == other.group) {
            rows.push(Row::Heading(heading(group[0].group, group.len(), rows.is_empty(), playing)));
            for hunt in group {
                hunt.add_rows(&mut rows, query);
            }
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
    /// Whether it is the row of this hunt, or of the set that has it.
    pub(super) fn stands_for(&self, target: Id, item: Id) -> bool {
        match *self {
            Self::Heading(_) => false,
            Self::Set(set) => set == target,
            Self::Hunt { target: own_target, item: own_item, .. } => (own_target, own_item) == (target, item),
        }
    }

    pub(super) fn hunt<'a>(&self, state: &'a State) -> Option<(&'a Target, &'a Item)> {
        let Self::Hunt { target: target_id, item: item_id, .. } = *self else { return None };
        // Rows lag behind a merge, and two of them must not show one hunt meanwhile.
        let target: &Target = state.target(target_id).ok().filter(|target| target.id() == target_id)?;
        Some((target, target.item(item_id).ok().filter(|item| item.id() == item_id)?))
    }
}

struct Hunt<'a> {
    group: Group,
    target: &'a Target,
    /// Of a set, the first that is still wanted.
    item: &'a Item,
    is_a_set: bool,
}

impl Hunt<'_> {
    fn add_rows(&self, rows: &mut Vec<Row>, query: &Query) {
        let target: Id = self.target.id();
        if !self.is_a_set {
            return rows.push(Row::Hunt { target, item: self.item.id(), is_in_a_set: false });
        }
        rows.push(Row::Set(target));
        if query.unfolded == Some(target) {
            let items = self.target.items.iter().filter(|item| query.collects.wants(item));
            rows.extend(items.map(|item| Row::Hunt { target, item: item.id(), is_in_a_set: true }));
        }
    }

    fn name(&self) -> &str {
        if self.is_a_set { self.target.name() } else { self.item.name() }
    }
}

fn group(target: &Target, item: &Item, is_live: bool, is_ready: bool) -> Group {
    match () {
        () if target.spec.archived => Group::Archived,
        () if item.spec.collected => Group::Collected,
        () if is_live => Group::Live,
        () if target.spec.pinned => Group::Pinned,
        () if is_ready => Group::Ready,
        () => Group::Other,
    }
}

fn sort(hunts: &mut [Hunt], order: HuntOrder) {
    match order {
        HuntOrder::Recent => hunts
            .sort_by_key(|Hunt { target, .. }| Reverse((target.sessions.last().map(|last| last.end), target.kills))),
        HuntOrder::Name => hunts.sort_by_cached_key(|hunt| name_key(hunt.name())),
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
        Group::Live => return "Farming now".to_owned(),
        Group::Pinned => return "Pinned".to_owned(),
        Group::Ready => &playing.map_or("Ready".to_owned(), |playing| format!("Ready on {}", playing.label())),
        Group::Other if is_first => "Hunts",
        Group::Other => "Other hunts",
        Group::Collected => "Collected",
        Group::Archived => "Archived",
    };
    format!("{title} · {}", format::count(hunts as u64))
}
