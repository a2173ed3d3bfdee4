//! One drop, as the loot toast, its picture, the overlay and the stream page show it.

use serde::Serialize;

use super::look::ItemLook;
use super::streak::{Verdict, drop_rank, drop_story};
use super::timer;
use crate::model::{DropRecord, Item, State, Target};
use crate::odds::describe;
use crate::text::format;
use crate::time::{Time, local};

#[derive(Clone, Serialize)]
pub(crate) struct Trophy {
    pub item: String,
    pub look: ItemLook,
    /// `None` where it has the item's name.
    pub target: Option<String>,
    /// `1 in 1,000 · 4 Mar 2026`
    pub rate_and_date: String,
    /// 0 for a trade or a gift, and while a followed log has yet to bring the kill.
    pub kills: u64,
    /// `kills`
    pub unit: String,
    pub farm_time: Option<String>,
    pub verdict: Option<Verdict>,
    /// `66 in 100 need more`
    pub rank: String,
    /// `Kill 412 · 1.4 h`
    pub brief: String,
    /// `Dropped on kill 412. A little lucky: 66 in 100 need more`
    pub story: String,
}

impl Trophy {
    /// `is_followed` says that a log brings this target's kills, a while after they happen.
    pub(crate) fn new(target: &Target, item: &Item, drop: &DropRecord, is_followed: bool) -> Self {
        let farm_time = drop.farm_millis.and_then(|millis| timer::farm_time(target, drop.kills, millis));
        let story = match drop.kills {
            0 if is_followed && drop.event.is_some() => "The log will bring its kill".to_owned(),
            _ => format::sentence(&drop_story(drop)),
        };
        let (unit, story) = (&target.spec.unit, target.spec.unit.say(&story));
        let kill =
            if drop.kills == 0 { story.clone() } else { unit.say(&format!("Kill {}", format::count(drop.kills))) };
        Self {
            item: item.name().to_owned(),
            look: ItemLook::of(item),
            target: (target.name() != item.name()).then(|| target.name().to_owned()),
            rate_and_date: dotted([
                drop.odds.map(|odds| odds.rate).or(item.rule().map(|rule| rule.rate.get())).map(describe::one_in),
                drop.time().map(local::date),
            ]),
            kills: drop.kills,
            unit: unit.word(drop.kills).to_owned(),
            brief: dotted([Some(kill), farm_time.clone()]),
            farm_time,
            verdict: Verdict::of_drop(drop),
            rank: drop.odds.map(|odds| drop_rank(odds.chance)).unwrap_or_default(),
            story,
        }
    }

    /// For a screen reader.
    pub(crate) fn spoken(&self) -> String {
        format!("{}: {}.", self.item, self.story)
    }
}

/// `Dropped 30 Dec 2026, on Main · Baradin Fox · 1 in 1,000`
pub(crate) fn occasion(state: &State, target: &Target, item: &Item, drop: &DropRecord) -> String {
    let mut dropped: String = drop.time().map_or("Dropped".to_owned(), |time| format!("Dropped {}", local::date(time)));
    let source: &Target = state.target(drop.target).unwrap_or(target);
    if let Some(name) = source.kill_of(drop).and_then(|kill| state.character_name(kill.character)) {
        dropped += &format!(", on {name}");
    }
    let since: Option<String> = (item.streak > 0).then(|| format!("{} since", target.spec.unit.counted(item.streak)));
    let from: Option<String> = (source.name() != item.name()).then(|| source.name().to_owned());
    dotted([Some(dropped), from, drop.odds.map(|odds| describe::one_in(odds.rate)), since])
}

/// The sessions of a drop's streak and the days that they span, as a figure and its caption. `None` unless they hold
/// most of its kills.
pub(crate) fn sessions(state: &State, item: &Item, drop: &DropRecord) -> Option<(String, String)> {
    let last: Time = drop.time()?;
    let earlier = item.drops.iter().take_while(|other| *other != drop).filter_map(DropRecord::time);
    let after: Time = earlier.max().unwrap_or(Time::FIRST);
    let (mut count, mut kills, mut first): (u64, u64, Time) = (0, 0, last);
    for target in item.targets().filter_map(|id| state.target(id).ok()) {
        for session in target.sessions.iter().filter(|session| session.end > after && session.start <= last) {
            (count, kills, first) = (count + 1, kills + session.kills, first.min(session.start.max(after)));
        }
    }
    if count == 0 || kills * 3 < drop.kills * 2 {
        return None;
    }
    let days: i64 = (local::zoned(last).date_naive() - local::zoned(first).date_naive()).num_days() + 1;
    let caption: String = match (count, days) {
        (1, _) => "session".to_owned(),
        (_, 1) => "sessions in one day".to_owned(),
        _ => format!("sessions over {} days", format::count(days as u64)),
    };
    Some((format::count(count), caption))
}

/// Joins the parts that are there.
pub(crate) fn dotted(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<String>>().join(" · ")
}
