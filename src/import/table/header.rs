//! What a table's columns mean, and which kind of table they make.

use super::titles::{
    KILL_WORDS, NAMES, OTHER_NUMBERS, RateUnit, column_by_unit, key, rate_unit, report_name, says_drop, says_hours,
    says_running, words,
};
use crate::import::Options;
use crate::import::error::{ImportError, excerpt};
use crate::import::meaning::{Answers, Column};
use crate::journal::name_key;

/// The header must be among this many first lines.
pub(super) const HEADER_LINES: usize = 50;
const MAX_COLUMNS: usize = 1000;

pub(super) const NO_TABLE: &str = "this is no Rarity or BunnyHunter save, combat log or lootluck export, and no \
    table with a header such as Boss, Mount, Drop chance, Attempts";

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Targets,
    Kills,
    /// Running totals, with or without drops.
    Running,
    /// Why its columns make no table yet.
    Unclear(String),
}

#[derive(Debug)]
pub(super) struct Header {
    pub kind: Kind,
    pub titles: Vec<String>,
    /// The columns that are read, each with its place.
    pub columns: Vec<(Column, usize)>,
    /// It has the form of a wiki's drop table: items and their "Rarity", with no target and no kills.
    pub is_from_wiki: bool,
    /// The place of its dates or times, even if those are not read.
    pub dates: Option<usize>,
    /// A blank cell in these columns can mean the same as the one above.
    pub repeated: Vec<usize>,
    line: u64,
    /// What the player has said of each column.
    answers: Vec<Option<Column>>,
}

/// What a table's cells show, and its titles don't.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Signs {
    /// The place of a column of items or drops that says only yes or no.
    pub yes_or_no: Option<usize>,
    /// A hunt has several dated rows, so the table is a log, and no list.
    pub has_runs: bool,
    /// Its rows are days with their numbers of kills.
    pub is_by_the_day: bool,
}

/// A header, and what it is the header of.
pub(super) struct Found<T> {
    pub header: Header,
    pub line: u64,
    /// Those that hold any words.
    pub lines_above: usize,
    pub of: T,
}

/// Of the candidates, each with its line and its cells, the first with the most known columns. If none makes a table,
/// the one that looks most like titles, for the player to explain.
pub(super) fn find<T>(
    candidates: impl Iterator<Item = (u64, T, Vec<String>)>,
    options: &Options,
) -> Result<Option<Found<T>>, ImportError> {
    let (mut best, mut lines_with_words) = (None::<Found<T>>, Vec::new());
    for (line, of, mut titles) in candidates {
        let at = |cause: String| ImportError::at(line, cause);
        let is_too_wide = titles.iter().skip(MAX_COLUMNS).any(|title| !title.is_empty());
        titles.truncate(MAX_COLUMNS);
        if lines_with_words.last() != Some(&line) && titles.iter().any(|title| title.contains(char::is_alphanumeric)) {
            lines_with_words.push(line);
        }
        if let Some(table) = report_name(&titles) {
            return Err(at(format!("a table of {table} is only a report: import `export all` or `export kills`")));
        }
        let header = Header::new(titles, line, options, &Signs::default());
        if header.is_clear() && is_too_wide {
            return Err(at(format!("the table has more than {MAX_COLUMNS} columns")));
        }
        let may_be_titles: bool = header.is_clear() || header.columns.len() > 1 || header.looks_like_titles();
        if may_be_titles && best.as_ref().is_none_or(|best| header.rank() > best.header.rank()) {
            let lines_above = lines_with_words.partition_point(|above| *above < line);
            best = Some(Found { header, line, lines_above, of });
        }
    }
    Ok(best)
}

impl Header {
    pub(super) fn with_signs(&self, options: &Options, signs: &Signs) -> Self {
        Self::new(self.titles.clone(), self.line, options, signs)
    }

    fn new(titles: Vec<String>, line: u64, options: &Options, signs: &Signs) -> Self {
        let mut header = Self {
            kind: Kind::Targets,
            answers: vec![None; titles.len()],
            titles,
            columns: Vec::new(),
            is_from_wiki: false,
            dates: None,
            repeated: Vec::new(),
            line,
        };
        for (title, meaning) in options.remembered.answers(&header.titles).iter().chain(&options.columns) {
            if let Some(place) = header.place_titled(title) {
                header.answers[place] = Some(*meaning);
            }
        }
        for (place, answer) in header.answers.iter().enumerate() {
            header.columns.extend(answer.filter(|answer| *answer != Column::Nothing).map(|answer| (answer, place)));
        }
        let is_target_given: bool = options.target.is_some();
        header.guess_columns(is_target_given);
        if let Some((column, _)) = header.columns.iter_mut().find(|(_, place)| Some(*place) == signs.yes_or_no) {
            *column = Column::Obtained;
        }
        header.guess_log(is_target_given);
        header.dates = header.place(Column::Date).or(header.place(Column::Time));
        header.kind = header.kind_of_table(is_target_given).unwrap_or_else(|cause| {
            let is_no_table: bool = header.columns.is_empty() && header.answers.iter().all(Option::is_none);
            Kind::Unclear(format!("line {line}: {}", if is_no_table { NO_TABLE } else { &cause }))
        });
        if signs.has_runs && header.kind == Kind::Targets {
            header.kind = Kind::Kills;
        }
        header.repeated = header.repeated_columns(is_target_given);
        let unused: &[Column] = match header.kind {
            Kind::Targets => &[Column::Time, Column::Date, Column::Offset, Column::Difficulty],
            Kind::Kills if signs.is_by_the_day => &[],
            Kind::Kills => &[Column::Hours, Column::Rate],
            Kind::Running => &[Column::Hours, Column::Kills, Column::Difficulty],
            Kind::Unclear(_) => &[],
        };
        header.columns.retain(|(column, _)| !unused.contains(column));
        header
    }

    /// A list is grouped only by the columns to the left of its items.
    fn repeated_columns(&self, is_target_given: bool) -> Vec<usize> {
        let mut target: Option<usize> = self.place(Column::Target).filter(|_| !is_target_given);
        let character: Option<usize> = self.place(Column::Character);
        let places: [Option<usize>; 3] = match self.kind {
            Kind::Kills | Kind::Running => [self.place(Column::Date), target, character],
            Kind::Targets => {
                let is_left = |place: &usize| Some(*place) < self.place(Column::Item);
                target = target.filter(is_left).filter(|_| self.has(Column::Kills));
                [target, character.filter(is_left), target.and(self.place(Column::Kills))]
            }
            Kind::Unclear(_) => [None; 3],
        };
        places.into_iter().flatten().collect()
    }

    /// By their titles, for the columns and meanings that the player has not named.
    fn guess_columns(&mut self, is_target_given: bool) {
        let keys: Vec<String> = self.titles.iter().map(|title| key(title)).collect();
        let open: Vec<usize> = (0..keys.len()).filter(|place| self.answers[*place].is_none()).collect();
        for (column, names) in NAMES {
            let by_unit = |place: usize| column_by_unit(&self.titles[place], &keys[place]);
            let titled = |name: &str| open.iter().find(|place| keys[**place] == name && by_unit(**place).is_none());
            let place =
                names.split('|').find_map(titled).or_else(|| open.iter().find(|at| by_unit(**at) == Some(column)));
            if let Some(place) = place.filter(|_| column == Column::Kills || !self.has(column)) {
                self.columns.push((column, *place));
            }
        }

        // Beside a rate or a date, "Rarity" is rather a word such as Epic.
        let rarity = open.iter().find(|place| keys[**place] == "rarity");
        if let Some(place) = rarity.filter(|_| !self.has(Column::Rate) && !self.is_dated()) {
            self.columns.push((Column::Rate, *place));
        }
        // In a drop table, "Count" is how many drop at once, or how often other players saw it drop.
        if is_target_given && self.has(Column::Rate) && !self.has(Column::Target) {
            self.columns.retain(|(_, place)| keys[*place] != "count" || !open.contains(place));
        }
        let has_rarity: bool = self.place(Column::Rate).is_some_and(|place| keys[place] == "rarity");
        self.is_from_wiki = has_rarity && !self.has(Column::Target) && !self.has(Column::Kills);
    }

    /// In a log, "KC" is a running total, and "Drop" is no item to hunt but one that dropped.
    fn guess_log(&mut self, is_target_given: bool) {
        let guessed = |column: Column| self.place(column).filter(|place| self.answers[*place].is_none());
        let has_target: bool = is_target_given || self.has(Column::Target);
        let kills: Option<usize> = guessed(Column::Kills).filter(|_| !self.has(Column::RunningTotal));
        let running: Option<usize> = kills.filter(|place| says_running(&self.titles[*place]));
        let item: Option<usize> = guessed(Column::Item).filter(|_| has_target && !self.has(Column::Drop));
        let drop: Option<usize> = item.filter(|place| says_drop(&self.titles[*place]));
        let is_log: bool =
            self.is_dated() && !self.has(Column::Rate) || self.has(Column::Drop) || self.has(Column::RunningTotal);
        if !is_log {
            return;
        }
        // Without dates, the kills beside a drop can only be those it took.
        let running: Option<usize> = running.or(kills.filter(|_| !self.is_dated()));
        for (column, place) in &mut self.columns {
            if Some(*place) == running {
                *column = Column::RunningTotal;
            } else if Some(*place) == drop {
                *column = Column::Drop;
            }
        }
    }

    fn kind_of_table(&self, is_target_given: bool) -> Result<Kind, String> {
        for (column, place) in self.columns.iter().filter(|(column, _)| *column != Column::Kills) {
            if self.place(*column) != Some(*place) {
                let title: String = excerpt(&self.label(*place));
                return Err(format!("\"{title}\" and another column both mean {}, and only one can", column.name()));
            }
        }
        let has_name: bool = self.has(Column::Target) || self.has(Column::Item);
        let no_name = || Err("the header has no column for the target or the item (such as Boss or Mount)".to_owned());
        if !has_name && !is_target_given {
            no_name()
        } else if self.has(Column::RunningTotal) {
            Ok(Kind::Running)
        } else if self.is_dated() && (self.has(Column::Drop) || !self.has(Column::Rate)) {
            let is_checklist: bool = self.has(Column::Obtained) && self.has(Column::Item);
            Ok(if is_checklist { Kind::Targets } else { Kind::Kills })
        } else if self.has(Column::Drop) {
            Err("a column of drops needs one for the running total or the time".to_owned())
        } else if !has_name {
            no_name()
        } else if self.has(Column::Rate) || self.has(Column::Kills) || self.has(Column::Obtained) {
            Ok(Kind::Targets)
        } else {
            Err("the header has no column for the kills, the rate or the time of each kill".to_owned())
        }
    }

    fn has(&self, column: Column) -> bool {
        self.place(column).is_some()
    }

    fn is_dated(&self) -> bool {
        self.has(Column::Time) || self.has(Column::Date)
    }

    pub(super) fn is_clear(&self) -> bool {
        !matches!(self.kind, Kind::Unclear(_))
    }

    /// The greater, the likelier that the row is a table's header.
    pub(super) fn rank(&self) -> (bool, usize) {
        (self.is_clear(), self.columns.len())
    }

    fn looks_like_titles(&self) -> bool {
        let filled: Vec<&String> = self.titles.iter().filter(|title| !title.is_empty()).collect();
        let is_words = |title: &&String| title.contains(char::is_alphabetic) && !title.contains(char::is_control);
        filled.len() > 1 && filled.iter().all(is_words)
    }

    /// Its title, or `column 3` if that is empty or taken.
    pub(super) fn label(&self, place: usize) -> String {
        let title: &String = &self.titles[place];
        let is_taken: bool = self.titles[..place].iter().any(|other| other.eq_ignore_ascii_case(title));
        if title.is_empty() || is_taken { format!("column {}", place + 1) } else { title.clone() }
    }

    pub(super) fn place_titled(&self, label: &str) -> Option<usize> {
        let wanted: String = name_key(label);
        let number = || wanted.strip_prefix("column ")?.parse::<usize>().ok()?.checked_sub(1);
        let titled: Option<usize> = self.titles.iter().position(|title| name_key(title) == wanted);
        titled.or_else(number).filter(|place| *place < self.titles.len())
    }

    pub(super) fn answers(&self) -> Answers {
        let answers = self.answers.iter().enumerate();
        answers.filter_map(|(place, answer)| answer.map(|answer| (self.label(place), answer))).collect()
    }

    pub(super) fn is_answered(&self, place: usize) -> bool {
        self.answers[place].is_some()
    }

    /// The place of a column that lists either the items that dropped or those that are hunted. A column for what is
    /// obtained would tell.
    pub(super) fn hunts_or_drops(&self) -> Option<usize> {
        let place: usize = self.place(Column::Item).filter(|place| self.answers[*place].is_none())?;
        let is_guessed_running = |kills: usize| self.answers[kills].is_none() && says_running(&self.titles[kills]);
        let has_totals: bool = self.kind == Kind::Running || self.place(Column::Kills).is_some_and(is_guessed_running);
        let may_be_drops: bool =
            says_drop(&self.titles[place]) || key(&self.titles[place]) == "item" && !self.has(Column::Rate);
        (has_totals && may_be_drops && !self.has(Column::Obtained) && !self.has(Column::Drop)).then_some(place)
    }

    /// The places of the unread columns that could hold kills.
    pub(super) fn unexplained(&self) -> impl Iterator<Item = usize> {
        let is_other = |title: &str| title == "#" || words(title).iter().any(|word| OTHER_NUMBERS.contains(&&**word));
        let unread = self.unread().filter(move |(_, title)| !is_other(title) && rate_unit(title).is_none());
        // Beside a column of kills, other numbers are taken for kills only by their titles.
        let says_kills = |title: &str| words(title).iter().any(|word| KILL_WORDS.contains(&&**word));
        let unread = unread.filter(move |(_, title)| !self.has(Column::Kills) || says_kills(title));
        unread.map(|(place, _)| place).filter(|place| self.answers[*place].is_none())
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
        self.unread()
            .filter(|(place, _)| self.answers[*place] != Some(Column::Nothing))
            .map(|(_, title)| title)
            .filter(is_lost)
            .collect()
    }
}
