//! What a table's columns mean, from the words that people put above them.

use super::cells;
use crate::import::error::ImportError;

/// The header must be among this many first lines.
pub(super) const HEADER_LINES: usize = 50;
const MAX_COLUMNS: usize = 1000;

/// What a bare number in the rate column means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum RateUnit {
    Percent,
    OneIn,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Column {
    Target,
    Item,
    Rate,
    Kills,
    Hours,
    Time,
    /// The day, where the time of day has a column of its own.
    Date,
    Offset,
    Character,
    Difficulty,
}

/// Each column's names, best first.
const NAMES: [(Column, &str); 10] = [
    (
        Column::Target,
        "target|boss|mob|npc|creature|monster|enemy|source|dropped by|drops from|encounter|rare|camp|banner",
    ),
    (Column::Item, "item|mount|pet|toy|mount pet|pet mount|loot|reward|drop|name"),
    (Column::Rate, "rate|drop rate|droprate|drop chance|dropchance|chance|odds|drop odds|probability"),
    (
        Column::Kills,
        "kills|attempts|tries|kill count|killcount|kc|runs|pulls|count|attempt count|times killed|times run|attempts made|clears|loots",
    ),
    (Column::Hours, "farm hours|hours|hrs|hours farmed|hours spent|hours played|farm time|time spent|time farmed"),
    (Column::Time, "time|timestamp|datetime|date time|date and time|kill time|killed at|when"),
    (Column::Date, "date|day|kill date"),
    (Column::Offset, "utc offset|offset|time zone|timezone"),
    (Column::Character, "character|char|toon|alt"),
    (Column::Difficulty, "difficulty"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Targets,
    Kills,
}

#[derive(Debug)]
pub(super) struct Header {
    pub kind: Kind,
    pub titles: Vec<String>,
    /// The columns that are read, each with its place.
    pub columns: Vec<(Column, usize)>,
    /// It has the form of a wiki's drop table: items and their "Rarity", with no target and no kills.
    pub is_from_wiki: bool,
}

/// A header, and what it is the header of.
pub(super) struct Found<T> {
    pub header: Header,
    pub line: u64,
    /// Those that hold any words.
    pub lines_above: usize,
    pub of: T,
}

/// Of the candidates, each with its line and its cells, the first with the most known columns. Fails if there is
/// none, but one came close.
pub(super) fn find<T>(
    candidates: impl Iterator<Item = (u64, T, Vec<String>)>,
    is_target_given: bool,
) -> Result<Option<Found<T>>, ImportError> {
    let (mut best, mut near_miss, mut lines_with_words) = (None::<Found<T>>, None, Vec::new());
    for (line, of, mut titles) in candidates {
        let at = |cause: String| ImportError::at(line, cause);
        let is_too_wide = titles.iter().skip(MAX_COLUMNS).any(|title| !title.is_empty());
        titles.truncate(MAX_COLUMNS);
        if lines_with_words.last() != Some(&line) && titles.iter().any(|title| title.contains(char::is_alphanumeric)) {
            lines_with_words.push(line);
        }
        match Header::new(titles, is_target_given) {
            Ok(_) if is_too_wide => return Err(at(format!("the table has more than {MAX_COLUMNS} columns"))),
            Ok(header) if best.as_ref().is_none_or(|best| header.columns.len() > best.header.columns.len()) => {
                let lines_above = lines_with_words.partition_point(|above| *above < line);
                best = Some(Found { header, line, lines_above, of });
            }
            Err(Mismatch::IsReport(table)) => {
                return Err(at(format!("a table of {table} is only a report: import `export all` or `export kills`")));
            }
            Err(Mismatch::Lacks(what)) => {
                near_miss.get_or_insert_with(|| at(format!("the header has no column for {what}")));
            }
            _ => {}
        }
    }
    near_miss.filter(|_| best.is_none()).map_or(Ok(best), Err)
}

/// Why a row is not the header.
enum Mismatch {
    Unknown,
    Lacks(&'static str),
    IsReport(&'static str),
}

impl Header {
    fn new(titles: Vec<String>, is_target_given: bool) -> Result<Self, Mismatch> {
        let keys: Vec<String> = titles.iter().map(|title| key(title)).collect();
        let has_key = |wanted: &str| keys.iter().any(|key| key == wanted);
        let is_exported = has_key("farm seconds") || has_key("farm time") && has_key("utc offset");
        if is_exported && (has_key("luck") || has_key("kills per hour")) {
            return Err(Mismatch::IsReport(if has_key("luck") { "drops" } else { "sessions" }));
        }
        if has_key("targets") && has_key("characters") && (has_key("farm seconds") || has_key("farm time")) {
            return Err(Mismatch::IsReport("days"));
        }
        let by_unit = |place: usize| column_by_unit(&titles[place], &keys[place]);
        let place_of = |(column, names): (Column, &str)| {
            let is_named = |place: usize, name: &str| keys[place] == name && by_unit(place).is_none();
            let named = names.split('|').find_map(|name| (0..keys.len()).find(|place| is_named(*place, name)));
            Some((column, named.or_else(|| (0..keys.len()).find(|place| by_unit(*place) == Some(column)))?))
        };
        let mut columns: Vec<(Column, usize)> = NAMES.into_iter().filter_map(place_of).collect();

        // Beside a rate or a date, "Rarity" is rather a word such as Epic.
        let is_taken = columns.iter().any(|(column, _)| matches!(column, Column::Rate | Column::Time | Column::Date));
        let rarity = keys.iter().position(|key| key == "rarity").filter(|_| !is_taken);
        columns.extend(rarity.map(|place| (Column::Rate, place)));

        // In a drop table, "Count" is how many drop at once, or how often other players saw it drop.
        let lists = |wanted: Column| columns.iter().any(|(column, _)| *column == wanted);
        if is_target_given && lists(Column::Rate) && !lists(Column::Target) {
            columns.retain(|(_, place)| keys[*place] != "count");
        }

        let has = |wanted: Column| columns.iter().any(|(column, _)| *column == wanted);
        let is_from_wiki = rarity.is_some() && !has(Column::Target) && !has(Column::Kills);
        let has_name = has(Column::Target) || has(Column::Item) || is_target_given && !has(Column::Rate);
        let (kind, unused): (Kind, &[Column]) = match (has_name, has(Column::Rate)) {
            (true, true) => (Kind::Targets, &[Column::Time, Column::Date, Column::Offset, Column::Difficulty]),
            (true, false) if has(Column::Time) || has(Column::Date) => (Kind::Kills, &[Column::Hours]),
            _ if columns.len() < 2 => return Err(Mismatch::Unknown),
            (true, false) => {
                return Err(Mismatch::Lacks(
                    "the rate (such as Drop chance, which may be empty), or for the time of each kill",
                ));
            }
            (false, _) => return Err(Mismatch::Lacks("the target or the item (such as Boss or Mount)")),
        };
        columns.retain(|(column, _)| !unused.contains(column));
        Ok(Self { kind, titles, columns, is_from_wiki })
    }

    pub(super) fn place(&self, wanted: Column) -> Option<usize> {
        self.columns.iter().find(|(column, _)| *column == wanted).map(|(_, place)| *place)
    }

    fn title(&self, wanted: Column) -> Option<&str> {
        self.place(wanted).map(|place| self.titles[place].as_str())
    }

    pub(super) fn rate_unit(&self) -> Option<RateUnit> {
        rate_unit(self.title(Column::Rate)?)
    }

    /// Whether a bare number in the hours column is a number of hours.
    pub(super) fn says_hours(&self) -> bool {
        self.title(Column::Hours).is_some_and(says_hours)
    }

    /// The places and titles of the columns that are not read.
    pub(super) fn unread(&self) -> impl Iterator<Item = (usize, &str)> {
        let titles = self.titles.iter().map(String::as_str).enumerate();
        titles.filter(|(place, _)| self.columns.iter().all(|(_, read)| read != place))
    }

    pub(super) fn unread_titles(&self) -> Vec<&str> {
        // An export's place is its target's, so nothing is lost.
        let is_lost = |title: &&str| !title.is_empty() && (*title != "place" || self.place(Column::Offset).is_none());
        self.unread().map(|(_, title)| title).filter(is_lost).collect()
    }
}

fn words(text: &str) -> Vec<String> {
    let text = cells::plain(text).to_lowercase();
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// A title less its unit, its punctuation and the words that add nothing.
fn key(title: &str) -> String {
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
fn column_by_unit(title: &str, key: &str) -> Option<Column> {
    match key {
        "" | "drop" if rate_unit(title).is_some() => Some(Column::Rate),
        "time" | "time hours" | "farm time hours" if says_hours(title) => Some(Column::Hours),
        _ => None,
    }
}

fn rate_unit(title: &str) -> Option<RateUnit> {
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

fn says_hours(title: &str) -> bool {
    words(title).iter().any(|word| matches!(word.as_str(), "h" | "hrs" | "hours"))
}
