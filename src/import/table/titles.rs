//! The words that people put above their columns.

use super::cells;
use crate::import::meaning::Column;

/// What a bare number in the rate column means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum RateUnit {
    Percent,
    OneIn,
}

/// Words in the titles of numbers that are no kills.
pub(super) const OTHER_NUMBERS: [&str; 12] =
    ["id", "level", "lvl", "ilvl", "price", "value", "gold", "quantity", "year", "patch", "rank", "priority"];

pub(super) const KILL_WORDS: [&str; 5] = ["kills", "attempts", "tries", "runs", "kc"];

/// Each column's names, best first.
pub(super) const NAMES: [(Column, &str); 11] = [
    (
        Column::Target,
        "target|boss|mob|npc|creature|monster|enemy|source|dropped by|drops from|encounter|rare|camp|banner",
    ),
    (Column::Item, "item|mount|pet|toy|mount pet|pet mount|loot|reward|drop|name"),
    (Column::Rate, "rate|drop rate|droprate|drop chance|dropchance|chance|odds|drop odds|probability"),
    (
        Column::Kills,
        "kills|attempts|tries|kill count|killcount|kc|runs|pulls|count|attempt count|times killed|times run|attempts made|clears|loots|running|running kills|running count|cumulative kills",
    ),
    (Column::Hours, "farm hours|hours|hrs|hours farmed|hours spent|hours played|farm time|time spent|time farmed"),
    (Column::Time, "time|timestamp|datetime|date time|date and time|kill time|killed at|when"),
    (Column::Date, "date|day|kill date"),
    (Column::Offset, "utc offset|offset|time zone|timezone"),
    (Column::Character, "character|char|toon|alt|rsn|ign|account"),
    (Column::Difficulty, "difficulty"),
    (Column::Obtained, "obtained|collected|owned|got|got it|have|have it|acquired|received|dropped|done"),
];

/// Of the tables that lootluck exports and can't import.
pub(super) fn report_name(titles: &[String]) -> Option<&'static str> {
    let keys: Vec<String> = titles.iter().map(|title| key(title)).collect();
    let has = |wanted: &str| keys.iter().any(|key| key == wanted);
    let is_exported = has("farm seconds") || has("farm time") && has("utc offset");
    if is_exported && (has("luck") || has("kills per hour")) {
        return Some(if has("luck") { "drops" } else { "sessions" });
    }
    (has("targets") && has("characters") && (has("farm seconds") || has("farm time"))).then_some("days")
}

pub(super) fn words(text: &str) -> Vec<String> {
    let text = cells::plain(text).to_lowercase();
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// A title less its unit, its punctuation and the words that add nothing.
pub(super) fn key(title: &str) -> String {
    const FILLERS: [&str; 13] =
        ["total", "number", "no", "of", "my", "so", "far", "1", "one", "in", "x", "n", "percent"];
    let mut words = words(title.split(['(', '[']).next().unwrap_or_default());
    words.retain(|word| !FILLERS.contains(&word.as_str()));
    if words.len() > 1 {
        words.pop_if(|word| word == "name");
    }
    words.join(" ")
}

/// "Drop %" is no item, and "Time (h)" no time of day.
pub(super) fn column_by_unit(title: &str, key: &str) -> Option<Column> {
    match key {
        "" | "drop" if rate_unit(title).is_some() => Some(Column::Rate),
        "time" | "time hours" | "farm time hours" if says_hours(title) => Some(Column::Hours),
        _ => None,
    }
}

pub(super) fn rate_unit(title: &str) -> Option<RateUnit> {
    let words = words(title);
    let is_one_in =
        words.windows(2).any(|pair| matches!(&*pair[0], "1" | "one") && matches!(&*pair[1], "in" | "x" | "n"));
    // A title such as "1%" or "1 in 100" is a rate itself.
    if words.iter().any(|word| word != "1" && word.starts_with(|letter: char| letter.is_ascii_digit())) {
        None
    } else if is_one_in {
        Some(RateUnit::OneIn)
    } else {
        let is_percent = title.contains('%') || words.iter().any(|word| word == "percent");
        (is_percent && !title.contains('1')).then_some(RateUnit::Percent)
    }
}

pub(super) fn says_hours(title: &str) -> bool {
    words(title).iter().any(|word| matches!(word.as_str(), "h" | "hrs" | "hours"))
}

pub(super) fn says_drop(title: &str) -> bool {
    ["drop", "loot", "reward"].contains(&key(title).as_str())
}

pub(super) fn says_running(title: &str) -> bool {
    let words: Vec<String> = words(title);
    let is_a_sign = |word: &String| matches!(word.as_str(), "kc" | "killcount" | "total" | "running" | "cumulative");
    words.iter().any(is_a_sign) || key(title) == "kill count" || words.ends_with(&["so".to_owned(), "far".to_owned()])
}
