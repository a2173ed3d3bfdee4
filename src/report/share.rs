//! A hunt in one line, for chat and for streams.

use super::format;
use super::glance::{Glance, drop_story, ended_hunt};
use crate::ledger::{HOUR, Item};

pub(crate) fn summary_line(item: &Item) -> String {
    let hunt = format!("{} ({})", item.name(), format::rule(item.rule()));
    let time = |millis: i64| {
        if millis > 0 { format!(" in {}", format::hours(millis as f64 / HOUR as f64)) } else { String::new() }
    };
    let glance = Glance::new(item);
    let line = match ended_hunt(item) {
        Some(drop) => format!("{hunt} {}.", drop_story(drop)),
        None => {
            let dry = format!("{hunt}: {} dry{}.", format::counted(item.streak, "kill"), time(item.streak_farm_millis));
            match glance.chance {
                Some(chance) => format!("{dry} {} of players would have it by now.", format::chance(chance)),
                None => dry,
            }
        }
    };
    format::one_line(&line)
}

pub(crate) fn standing(item: &Item) -> String {
    ended_hunt(item).map_or_else(|| Glance::new(item).headline(), |drop| format::sentence(&drop_story(drop)))
}

pub(crate) fn stream_text(item: &Item) -> String {
    format!("{}\n{}\n", format::one_line(item.name()), standing(item))
}
