//! The files of RuneLite's Loot Logger: one for each monster, with a line of JSON for each kill and its loot.

use std::path::{Path, PathBuf};

use chrono::NaiveDateTime;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::input::Input;
use super::lines::{LineFormat, LineParser};
use super::record::{DatedKill, Format, GameCount, Import, Victim, name, origin_of};
use crate::journal::{Id, TargetSpec, loose_key};
use crate::store::list;
use crate::text::format;
use crate::time::{Time, local};

/// Two lines with one count, this close together, are one kill whose loot came in two parts.
const SPLIT_LOOT_MILLIS: i64 = 10_000;

pub(super) const LOOT_LOGGER: LineFormat = LineFormat {
    format: Format { key: "loot_logger", label: "Loot Logger file" },
    game: "RuneLite",
    has_loot: true,
    how_to_start: "Switch on the Loot Logger plugin, from RuneLite's Plugin Hub.",
    advice: "Name a target as RuneLite names the monster, and its items as RuneLite names the loot. Kills and drops \
             then log themselves.",
    why_silent: "the Loot Logger plugin may be off",
    folder: "loots",
    in_home: Some(".runelite/loots"),
    recognises,
    files,
    counts,
    parser: || Box::<Parser>::default(),
};

fn recognises(head: &[u8]) -> bool {
    let is_a_kill = |line: &[u8]| {
        line.trim_ascii_start().starts_with(b"{") && memchr::memmem::find(line, b"\"killCount\"").is_some()
    };
    head.split(|byte| matches!(byte, b'\n' | b'\r')).take(20).any(is_a_kill)
}

/// They lie at `loots/<account>/<type>/<name>.log`, and the folder may be any of those three.
fn files(folder: &Path) -> Vec<PathBuf> {
    let (mut files, mut folders) = (Vec::new(), vec![folder.to_owned()]);
    for _ in 0..3 {
        let inside = folders.iter().flat_map(|folder| list(folder).unwrap_or_default());
        let logs: Vec<PathBuf>;
        (logs, folders) = inside.partition(|path| path.extension().is_some_and(|extension| extension == "log"));
        files.extend(logs);
    }
    files
}

fn counts(target: &TargetSpec, file: &Path) -> bool {
    let monster = loose_key(&file.file_stem().unwrap_or_default().to_string_lossy());
    std::iter::once(&target.name).chain(&target.aliases).any(|name| loose_key(name) == monster)
}

#[derive(Deserialize)]
struct Line {
    name: String,
    #[serde(rename = "killCount")]
    kill_count: i64,
    drops: Vec<Loot>,
    date: Option<String>,
}

#[derive(Deserialize)]
struct Loot {
    name: String,
    #[serde(default)]
    quantity: i64,
}

#[derive(Default)]
struct Parser {
    kills: Vec<DatedKill>,
    /// How often each line has been seen. Equal lines are separate kills.
    seen: FxHashMap<Id, u64>,
    last_time: Option<Time>,
    undated: u64,
    /// The origin and the count of the last kill that had one.
    last_counted: Option<(Id, GameCount)>,
    more_loot: Vec<Id>,
    /// Of each monster, the last dated line with a count.
    last_counts: FxHashMap<String, GameCount>,
    /// Those on either side of each jump in the count.
    counts: Vec<GameCount>,
    /// Of each monster whose count starts again, the line where it last does.
    restarts: FxHashMap<String, u64>,
}

impl LineParser for Parser {
    fn line(&mut self, number: u64, line: &[u8], input: &Input) -> Result<(), &'static str> {
        let line: Line = serde_json::from_str(&String::from_utf8_lossy(line))
            .map_err(|_| "it is cut off, or no Loot Logger line")?;
        let monster = name("monster", &line.name).map_err(|_| "its monster's name is empty or too long")?;
        let clock = line.date.as_deref().and_then(clock);
        let origin = self.origin(&line, clock);
        let time: Option<Time> = clock.and_then(|clock| local::in_sequence(clock, self.last_time));
        match time {
            Some(at) => {
                if self.last_time.replace(at).is_none() {
                    self.kills.iter_mut().for_each(|undated| undated.at = at);
                }
            }
            None => self.undated += 1,
        }
        let at = self.last_time.unwrap_or(input.modified);
        let drops: Vec<String> = line.drops.into_iter().map(|loot| loot.name).collect();
        if let Some(kills) = u64::try_from(line.kill_count).ok().filter(|kills| *kills > 0 && time.is_some()) {
            let count = GameCount { target: monster.clone(), history: origin, at, kills };
            if let Some((origin, at)) = self.first_part_of(&count) {
                self.add_loot(
                    DatedKill { drops, ..DatedKill::logged(number, Victim::Named(monster), origin, at) },
                    origin,
                );
                return Ok(());
            }
            self.last_counted = Some((origin, count.clone()));
            self.note_count(count, number);
        }
        self.kills.push(DatedKill { drops, ..DatedKill::logged(number, Victim::Named(monster), origin, at) });
        Ok(())
    }

    fn kills_held(&self) -> usize {
        self.kills.len()
    }

    fn take(&mut self, input: &Input, import: &mut Import) {
        import.kills = std::mem::take(&mut self.kills);
        import.more_loot = std::mem::take(&mut self.more_loot);
        import.game_counts = std::mem::take(&mut self.counts);
        if !input.is_followed {
            self.choose_histories(input.options.all_histories, import);
        }
        if self.undated > 0 {
            let kills = format::counted(std::mem::take(&mut self.undated), "kill");
            import.remarks.notes.push(format!("No readable date on {kills}, so the nearest date in the file is used."));
        }
    }
}

impl Parser {
    /// The origin and the time of the kill whose loot a line with this count continues.
    fn first_part_of(&self, count: &GameCount) -> Option<(Id, Time)> {
        let (origin, last) = self.last_counted.as_ref()?;
        let is_same: bool = (&last.target, last.kills) == (&count.target, count.kills);
        (is_same && count.at.since(last.at).abs() <= SPLIT_LOOT_MILLIS).then_some((*origin, last.at))
    }

    fn add_loot(&mut self, rest: DatedKill, origin: Id) {
        match self.kills.iter_mut().rfind(|kill| kill.identity == rest.identity) {
            Some(kill) => kill.drops.extend(rest.drops),
            None => {
                self.more_loot.push(origin);
                self.kills.push(rest);
            }
        }
    }

    /// Keeps the count only where it tells of kills that the log lacks.
    fn note_count(&mut self, mut count: GameCount, line: u64) {
        let mut last: Option<GameCount> = self.last_counts.remove(&count.target);
        if let Some(ended) = last.take_if(|last| count.kills < last.kills) {
            self.restarts.insert(count.target.clone(), line);
            // The new history's kills all lie after the old one's.
            self.counts.push(GameCount { at: ended.at, kills: 0, ..count.clone() });
        }
        count.history = last.as_ref().map_or(count.history, |last| last.history);
        if count.kills > last.as_ref().map_or(0, |last| last.kills) + 1 {
            let is_kept = |last: &GameCount| self.counts.last().is_some_and(|kept| kept.at == last.at);
            let before: Option<GameCount> = last.filter(|last| !is_kept(last));
            self.counts.extend(before);
            self.counts.push(count.clone());
        }
        self.last_counts.insert(count.target.clone(), count);
    }

    /// A count that starts again shows that two histories were joined, such as a League's and the main game's.
    fn choose_histories(&self, takes_all: bool, import: &mut Import) {
        let is_earlier = |kill: &DatedKill| match &kill.victim {
            Victim::Named(name) => self.restarts.get(name).is_some_and(|restart| kill.line < *restart),
            _ => false,
        };
        import.remarks.earlier_kills = import.kills.iter().filter(|kill| is_earlier(kill)).count() as u64;
        if !takes_all {
            import.kills.retain(|kill| !is_earlier(kill));
            import.game_counts.retain(|count| self.last_counts.values().any(|last| last.history == count.history));
        }
    }

    /// `killCount` alone won't do: it can be unknown, and can start again. Stored in the journal, so it must never
    /// change.
    fn origin(&mut self, line: &Line, clock: Option<NaiveDateTime>) -> Id {
        let second = clock.map_or(0, |clock| clock.and_utc().timestamp());
        let loot: String = line.drops.iter().map(|loot| format!("{} {};", loot.quantity, loot.name)).collect();
        let content = format!("{};{};{second};{loot}", line.name, line.kill_count);
        let seen = self.seen.entry(origin_of(&[content.as_bytes()])).or_default();
        *seen += 1;
        origin_of(&[content.as_bytes(), &seen.to_be_bytes()])
    }
}

/// `Feb 4, 2022, 2:01:14 AM`. Java's versions differ in the commas and in the kind of space.
fn clock(date: &str) -> Option<NaiveDateTime> {
    let words: Vec<&str> = date.split(|letter: char| letter == ',' || letter.is_whitespace()).collect();
    let read = |pattern: &str| NaiveDateTime::parse_from_str(words.join(" ").trim(), pattern).ok();
    read("%b %d %Y %I:%M:%S %p").or_else(|| read("%b %d %Y %H:%M:%S"))
}
