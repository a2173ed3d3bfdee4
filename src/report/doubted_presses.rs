//! The question about a key press that a log leaves in doubt.

use crate::journal::Id;
use crate::model::{Doubt, DoubtedPress, State};
use crate::report::week::boss_name;
use crate::time::{Time, local};

pub(crate) fn question(state: &State, press: &DoubtedPress, now: Time) -> String {
    let name = |target: Id| state.target(target).map_or("a deleted target", boss_name);
    let (who, boss) = (state.character_name(press.kill.character).unwrap_or("you"), name(press.kill.target));
    let did_they: String = format!("Did {who} kill {boss}?");
    let what: String = match press.doubt {
        Doubt::NotInTheLog => format!("is counted, but the log lacks it. {did_they}"),
        Doubt::Slow(target) | Doubt::TakenFor(_, target) => format!("was taken for {}. {did_they}", name(target)),
        Doubt::Repeated => format!("came right after another. {did_they}"),
        Doubt::Mistimed(killed) => {
            let side: &str = if press.at < killed { "before" } else { "long after" };
            format!("came {side} {who} killed {boss}. Was it another character's kill?")
        }
    };
    let day: String = local::date(press.at);
    let day: String = if day == local::date(now) { String::new() } else { format!(" on {day}") };
    format!("Your press at {}{day} {what}", local::zoned(press.at).format("%H:%M"))
}
