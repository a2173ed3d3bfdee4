//! The question about a key press that a followed log leaves in doubt.

use crate::journal::Id;
use crate::model::{Doubt, DoubtedPress, State};
use crate::report::week::boss_name;
use crate::time::{Time, local};

pub(crate) fn question(state: &State, press: &DoubtedPress, now: Time) -> String {
    let name = |target: Id| state.target(target).map_or("a deleted target", boss_name);
    let what: String = match press.doubt {
        Doubt::NotInTheLog => "is counted, but the log lacks it".to_owned(),
        Doubt::Slow(target) | Doubt::TakenFor(_, target) => format!("was taken for {}", name(target)),
        Doubt::Repeated => "came right after another".to_owned(),
    };
    let day: String = local::date(press.at);
    let day: String = if day == local::date(now) { String::new() } else { format!(" on {day}") };
    let (time, who) = (local::zoned(press.at).format("%H:%M"), state.character_name(press.kill.character));
    format!("Your press at {time}{day} {what}. Did {} kill {}?", who.unwrap_or("you"), name(press.kill.target))
}
