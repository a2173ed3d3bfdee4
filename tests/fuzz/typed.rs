//! What a player types or pastes, and the Lab's one file.

use crate::import::character_list;
use crate::lab::Progress;
use crate::lab::dice::Expression;
use crate::lab::survival::read_xlogfile;
use crate::odds::{Curve, DecimalMark, DropRule, Rate, TypedRate, describe, parse_count, parse_decimal};
use crate::report::lab::dice::Roll;
use crate::report::lab::survival;
use crate::text::format;
use crate::time::local;

/// A rate must come back from the text that the edit form shows for it.
pub(super) fn rate(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let marks = [None, Some(DecimalMark::Point), Some(DecimalMark::Comma)];
    let rates = marks.map(|mark| TypedRate::read(&text, mark).ok().flatten().map(|typed| typed.rate));
    for rate in rates.iter().flatten() {
        let again: Rate = describe::rate_to_edit(rate.get()).parse().unwrap();
        assert!((again.get() / rate.get() - 1.0).abs() < 1e-9, "{rate:?} came back as {again:?}");
        assert!(Curve::new(DropRule::fixed(*rate)).median() >= 1);
    }
    rates[0].is_some()
}

pub(super) fn count_or_time(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    assert!(parse_decimal(&text, -2).is_none_or(f64::is_finite));
    if let Ok(time) = local::parse(&text) {
        assert_eq!(local::parse(&time.rfc3339()).unwrap().millis() / 1000, time.millis() / 1000);
    }
    parse_count(&text).inspect(|count| assert_eq!(parse_count(&format::count(*count)), Some(*count))).is_some()
}

pub(super) fn dice(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let Ok(expression) = text.parse::<Expression>().map_err(|error| error.pointer(&text)) else { return false };
    // Large dice are allowed to take many seconds.
    let is_small = !text.contains(['%', '!']) && text.split(|letter: char| !letter.is_numeric()).all(|n| n.len() < 3);
    if is_small && text.len() < 14 {
        let rolls = Roll::all(&[("", &expression)], &Progress::default()).unwrap();
        let total: f64 = rolls[0].chances.iter().map(|chances| chances.exactly).sum();
        assert!((total - 1.0).abs() < 1e-9, "the chances add up to {total}");
    }
    true
}

pub(super) fn characters(bytes: &[u8]) -> bool {
    let characters = character_list::parse(&String::from_utf8_lossy(bytes));
    characters.map(|characters| Vec::from_iter(characters.iter().map(character_list::line_of))).is_ok()
}

pub(super) fn xlogfile(bytes: &[u8]) -> bool {
    let Ok(games) = read_xlogfile(bytes, bytes.len() as u64, &Progress::default()) else { return false };
    survival::figures(&games);
    survival::table(&games.timeline(20), 0.5);
    true
}
