//! What a player's own kills and drops show about a rate that nobody has stated.

use crate::model::Item;
use crate::odds::ObservedRate;
use crate::text::format;

/// A rate that might be higher than this has not been narrowed down at all.
const TELLS_NOTHING: f64 = 0.2;

enum Finding {
    TooFewKills,
    /// No drop: the highest rate that the 95% interval allows.
    AtMost(f64),
    Drops(ObservedRate),
}

fn finding(item: &Item) -> Finding {
    match ObservedRate::new(item.looted_drops(), item.kills) {
        Some(observed) if item.looted_drops() > 0 => Finding::Drops(observed),
        Some(observed) if observed.high <= TELLS_NOTHING => Finding::AtMost(observed.high),
        _ => Finding::TooFewKills,
    }
}

fn one_in(rate: f64) -> String {
    format!("1 in {}", format::significant(1.0 / rate, 2))
}

/// A large figure and its caption.
pub(super) fn figure(item: &Item) -> (String, String) {
    match finding(item) {
        Finding::TooFewKills => ("Too soon".to_owned(), "to tell the rate".to_owned()),
        Finding::AtMost(rate) => (one_in(rate), "or rarer, very likely".to_owned()),
        Finding::Drops(observed) => {
            (one_in(observed.rate), format!("your own rate, from {}", format::counted(item.looted_drops(), "drop")))
        }
    }
}

pub(super) fn sentence(item: &Item) -> String {
    let kills = format::counted(item.kills, "kill");
    match finding(item) {
        _ if item.kills == 0 => "Your kills and drops will show what it is.".to_owned(),
        Finding::TooFewKills => {
            format!("No drop in {kills} says almost nothing: even a common item often takes longer.")
        }
        Finding::AtMost(rate) => {
            format!("No drop in {kills} shows only that it is very likely {} or rarer.", one_in(rate))
        }
        Finding::Drops(ObservedRate { rate, low, high }) => format!(
            "With {} in {kills} the best guess is {}, but it could be anywhere from {} to {}.",
            format::counted(item.looted_drops(), "drop"),
            one_in(rate),
            one_in(high),
            one_in(low)
        ),
    }
}
