//! One drop, as the loot toast, its picture, the overlay and the stream page show it.

use serde::Serialize;

use super::look::ItemLook;
use super::streak::{Verdict, drop_rank, drop_story};
use super::timer;
use crate::model::{DropRecord, Item, Target};
use crate::odds::describe;
use crate::text::format;
use crate::time::local;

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
        let kill = if drop.kills == 0 { story.clone() } else { format!("Kill {}", format::count(drop.kills)) };
        Self {
            item: item.name().to_owned(),
            look: ItemLook::of(item),
            target: (target.name() != item.name()).then(|| target.name().to_owned()),
            rate_and_date: dotted([
                drop.odds.map(|odds| odds.rate).or(item.rule().map(|rule| rule.rate.get())).map(describe::one_in),
                drop.time().map(local::date),
            ]),
            kills: drop.kills,
            brief: dotted([Some(kill), farm_time.clone()]),
            farm_time,
            verdict: Verdict::of_drop(drop),
            rank: drop.odds.map(|odds| drop_rank(odds.chance)).unwrap_or_default(),
            story,
        }
    }
}

/// Joins the parts that are there.
pub(crate) fn dotted(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<String>>().join(" · ")
}
