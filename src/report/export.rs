//! The history, as files for spreadsheets, programs and other PCs.

use std::io::{self, Write};

use chrono::NaiveDate;
use serde::Serialize;

use super::daily::days_played;
use crate::journal::{FORMAT_VERSION, History, Kill};
use crate::ledger::Ledger;
use crate::migrate;
use crate::model::{State, Target};
use crate::odds::Luck;
use crate::text::csv::Separator;
use crate::text::table::{BYTE_ORDER_MARK, Cell, Table};
use crate::text::xlsx;
use crate::time::{Time, local};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Subject {
    Sessions,
    Drops,
    Kills,
    Days,
    /// Those four, always as a workbook.
    Tables,
    /// Every action, always as one JSON document.
    All,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Format {
    Csv(Separator),
    Json,
    Xlsx,
}

/// Which rows a table gets.
#[derive(Clone, Copy, Default)]
pub(crate) struct Filter<'a> {
    pub target: Option<&'a Target>,
    pub days: Days,
}

/// A range of local dates, with both ends in it. Either end can be open.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Days {
    first: Option<NaiveDate>,
    last: Option<NaiveDate>,
}

impl Days {
    pub(crate) fn new(first: Option<NaiveDate>, last: Option<NaiveDate>) -> Result<Self, String> {
        match first.zip(last) {
            Some((first, last)) if first > last => Err(format!("the first day, {first}, is after the last, {last}")),
            _ => Ok(Self { first, last }),
        }
    }

    pub(crate) fn is_all_time(self) -> bool {
        self == Self::default()
    }

    /// What has no date is in no range.
    fn contains(self, time: Option<Time>) -> bool {
        self.is_all_time() || time.is_some_and(|time| self.has_day(local::zoned(time).date_naive()))
    }

    fn has_day(self, day: NaiveDate) -> bool {
        (self.first.unwrap_or(NaiveDate::MIN)..=self.last.unwrap_or(NaiveDate::MAX)).contains(&day)
    }
}

/// A finished export that no longer needs the ledger.
pub(crate) enum Export {
    Csv(Table, Separator),
    Json(Table),
    /// Each table with the name of its sheet.
    Workbook(Vec<(&'static str, Table)>),
    Document(Vec<u8>),
}

impl Export {
    /// The filter does not apply to [`Subject::All`], and only that has the loot tables.
    pub(crate) fn new(
        ledger: &Ledger,
        subject: Subject,
        format: Format,
        filter: Filter,
        loot_tables: &[impl Serialize],
    ) -> io::Result<Self> {
        let (targets, days) = (filter.target.map_or(ledger.state().targets(), std::slice::from_ref), filter.days);
        // A workbook's duration cells are no seconds.
        let farm = if format == Format::Xlsx || subject == Subject::Tables { "farm_time" } else { "farm_seconds" };
        let sessions = || ("Sessions", sessions(ledger.state(), targets, days, farm));
        let drops = || ("Drops", drops(ledger.state(), targets, days, farm));
        let kills = || ("Kills", kills(ledger.state(), targets, days));
        let by_day = || ("Days", by_day(ledger.state(), targets, days, farm));
        let (name, table) = match subject {
            Subject::Sessions => sessions(),
            Subject::Drops => drops(),
            Subject::Kills => kills(),
            Subject::Days => by_day(),
            Subject::Tables => return Ok(Self::Workbook(vec![sessions(), drops(), kills(), by_day()])),
            Subject::All => return everything(ledger.history(), loot_tables).map(Self::Document),
        };
        Ok(match format {
            Format::Csv(separator) => Self::Csv(table, separator),
            Format::Json => Self::Json(table),
            Format::Xlsx => Self::Workbook(vec![(name, table)]),
        })
    }

    pub(crate) fn write_stream(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Csv(table, separator) => table.write_separated(*separator, out),
            Self::Json(table) => table.write_json(out),
            Self::Workbook(tables) => xlsx::write(tables, out),
            Self::Document(bytes) => out.write_all(bytes),
        }
    }

    pub(crate) fn write_file(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Self::Csv(..) = self {
            out.write_all(BYTE_ORDER_MARK)?;
        }
        self.write_stream(out)
    }
}

/// Rows with no date come first.
fn oldest_first(columns: &[&str], days: Days, rows: impl Iterator<Item = (Option<Time>, Vec<Cell>)>) -> Table {
    let mut rows: Vec<(Option<Time>, Vec<Cell>)> = rows.filter(|(time, _)| days.contains(*time)).collect();
    rows.sort_by_key(|(time, _)| *time);
    Table::new(columns, rows.into_iter().map(|(_, cells)| cells))
}

fn sessions(state: &State, targets: &[Target], days: Days, farm: &str) -> Table {
    let mut rows: Vec<(Option<Time>, Vec<Cell>)> = Vec::new();
    for target in targets {
        let mut notes = target.notes().map(|(_, note)| note).peekable();
        for (index, (session, end)) in target.sessions.iter().zip(state.session_ends(target)).enumerate() {
            // A note that is written after a session is about that session.
            let next_start: Option<Time> = target.sessions.get(index + 1).map(|next| next.start);
            let mut texts: Vec<&str> = Vec::new();
            while let Some(note) = notes.next_if(|note| next_start.is_none_or(|next| note.at < next)) {
                texts.push(&note.text);
            }
            let cells: Vec<Cell> = vec![
                Cell::text(target.name()),
                Cell::Time(session.start),
                Cell::Time(session.end),
                Cell::Offset(Some(session.start)),
                Cell::Count(session.kills),
                Cell::seconds(session.farm_millis()),
                session.pace().per_hour().map_or(Cell::Unknown, Cell::Number),
                Cell::Count(session.drops),
                Cell::Count(end.total_kills),
                end.hunt.map_or(Cell::Unknown, |(item, _)| Cell::text(item.name())),
                end.hunt.map_or(Cell::Unknown, |(_, hunt)| Cell::Count(hunt.streak)),
                end.hunt.and_then(|(_, hunt)| hunt.chance).map_or(Cell::Unknown, |chance| Cell::Chance(chance.get())),
                list(texts),
            ];
            rows.push((Some(session.start), cells));
        }
    }
    let own = ["target", "start", "end", "utc_offset", "kills", farm, "kills_per_hour", "drops"];
    let at_its_end = ["total_kills", "item", "streak", "chance", "notes"];
    oldest_first(&[own.as_slice(), &at_its_end].concat(), days, rows.into_iter())
}

/// Names and notes often hold commas, so a bar stands between them.
fn list<'a>(texts: impl IntoIterator<Item = &'a str>) -> Cell {
    let texts: Vec<&str> = texts.into_iter().collect();
    if texts.is_empty() { Cell::Unknown } else { Cell::Text(texts.join(" | ")) }
}

/// The game's id, since several difficulties have one name.
fn difficulty(kill: Kill) -> Cell {
    kill.difficulty.map_or(Cell::Unknown, |id| Cell::Count(id.get().into()))
}

/// With no degree, since scripts rely on these words.
fn luck_word(luck: Luck) -> &'static str {
    match luck {
        Luck::Early => "early",
        Luck::Lucky => "lucky",
        Luck::Average => "average",
        Luck::Unlucky => "unlucky",
    }
}

fn drops(state: &State, targets: &[Target], days: Days, farm: &str) -> Table {
    let rows = targets.iter().flat_map(|target| {
        target.drops().map(move |(item, drop)| {
            let kill: Option<Kill> = target.kill_of(drop);
            let cells = vec![
                Cell::text(target.name()),
                Cell::text(item.name()),
                drop.time().map_or(Cell::Unknown, Cell::Time),
                Cell::Offset(drop.time()),
                Cell::Count(drop.kills),
                drop.farm_millis.map_or(Cell::Unknown, Cell::seconds),
                drop.odds.map_or(Cell::Unknown, |odds| Cell::Chance(odds.chance.get())),
                drop.odds.map_or(Cell::Unknown, |odds| Cell::text(luck_word(odds.luck))),
                kill.and_then(|kill| state.character_name(kill.character)).map_or(Cell::Unknown, Cell::text),
                kill.map_or(Cell::Unknown, difficulty),
            ];
            (drop.time(), cells)
        })
    });
    let columns = ["target", "item", "time", "utc_offset", "kills", farm, "chance", "luck", "character", "difficulty"];
    oldest_first(&columns, days, rows)
}

fn kills(state: &State, targets: &[Target], days: Days) -> Table {
    let kills = targets.iter().flat_map(|target| target.dated_kills().map(move |(_, kill)| (target, kill)));
    let rows = kills.map(|(target, kill)| {
        let cells = vec![
            Cell::text(target.name()),
            Cell::Time(kill.at),
            Cell::Offset(Some(kill.at)),
            Cell::Count(kill.count.into()),
            state.character_name(kill.character).map_or(Cell::Unknown, Cell::text),
            difficulty(kill),
            target.spec.place.as_deref().map_or(Cell::Unknown, Cell::text),
        ];
        (Some(kill.at), cells)
    });
    oldest_first(&["target", "time", "utc_offset", "count", "character", "difficulty", "place"], days, rows)
}

fn by_day(state: &State, targets: &[Target], days: Days, farm: &str) -> Table {
    let mut rows: Vec<Vec<Cell>> = Vec::new();
    for (date, day) in days_played(state, targets).into_iter().filter(|(date, _)| days.has_day(*date)) {
        rows.push(vec![
            Cell::Date(date),
            Cell::Count(day.kills),
            Cell::seconds(day.farm_millis),
            list(day.targets),
            list(day.characters),
            Cell::Count(day.drops),
        ]);
    }
    Table::new(&["date", "kills", farm, "targets", "characters", "drops"], rows)
}

/// Undone actions are in it too, with their undos, so that an undo carries over to another PC.
fn everything(history: &History, loot_tables: &[impl Serialize]) -> io::Result<Vec<u8>> {
    let mut bytes = format!("{{\"format\":\"lootluck\",\"v\":{FORMAT_VERSION},\"actions\":[").into_bytes();
    for (index, transaction) in history.unpacked().into_iter().enumerate() {
        bytes.extend_from_slice(if index == 0 { b"\n" } else { b",\n" });
        serde_json::to_writer(&mut bytes, &migrate::without_paths(transaction))?;
    }
    for (index, table) in loot_tables.iter().enumerate() {
        bytes.extend_from_slice(if index == 0 { b"\n],\"tables\":[\n" } else { b",\n" });
        serde_json::to_writer(&mut bytes, table)?;
    }
    bytes.extend_from_slice(b"\n]}\n");
    Ok(bytes)
}
