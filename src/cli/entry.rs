use clap::{Args, Subcommand};
use serde::{Serialize, Serializer};

use super::entry_id::{EntryId, KillFlags};
use super::failure::tell;
use super::{Console, Failure, values};
use crate::catalogue::difficulty;
use crate::commands::{Command, DropPlace, KillChange, KillPick, PressWas};
use crate::journal::{Difficulty, Event, EventRef, Id, Refusal, Witness};
use crate::model::{DropRecord, Item, State, Target, UnnamedDrop};
use crate::report::outcome;
use crate::report::streak::drop_story;
use crate::text::format;
use crate::time::{Time, local};

#[derive(Subcommand)]
pub(super) enum Entry {
    /// Show a target's kills, drops, notes and corrections, oldest first, with their ids
    List {
        target: String,
        /// Only the newest N
        #[arg(long, value_name = "N")]
        last: Option<usize>,
    },
    /// Correct a kill, a drop or a note
    Edit(Edit),
    /// Delete an entry. A deleted kill leaves its drop to the kill before
    Delete { id: EntryId },
    /// Answer the question that `status` asks about a key press
    Answer {
        id: EntryId,
        #[arg(value_parser = ["yes", "no"])]
        answer: String,
        /// With yes: who made that kill, and those that you pressed for after it with no log
        #[arg(long, value_name = "NAME")]
        character: Option<String>,
    },
}

#[derive(Args)]
pub(super) struct Edit {
    id: EntryId,
    /// Its time. A drop goes to the latest kill at that time
    #[arg(long, value_name = "TIME", value_parser = local::parse)]
    at: Option<Time>,
    /// How many kills it stands for
    #[arg(long, value_name = "N", value_parser = values::small_count, allow_negative_numbers = true)]
    count: Option<u32>,
    #[command(flatten)]
    kill: KillFlags,
    /// Count a ticked kill that a save was taken to have counted already
    #[arg(long, conflicts_with_all = ["at", "count", "target", "character", "difficulty"])]
    extra: bool,
    /// What a drop was: an item of its target, or any other hunt
    #[arg(long, value_name = "NAME")]
    item: Option<String>,
    /// Put a drop on this kill of its streak
    #[arg(long, value_name = "N", conflicts_with = "at", value_parser = values::count, allow_negative_numbers = true)]
    on: Option<u64>,
    /// Put a drop on a kill that you had not counted, and log that kill now
    #[arg(long, conflicts_with_all = ["at", "on"])]
    new_kill: bool,
    /// A note's text
    #[arg(long)]
    text: Option<String>,
}

impl Entry {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        match self {
            Self::List { target, last } => list(console, &target, last.unwrap_or(usize::MAX)),
            Self::Edit(edit) => console.change(|state| edit.command(state)),
            Self::Answer { id, answer, character } => settle_press(console, id, answer == "yes", character),
            Self::Delete { id } => console.change(|state| {
                if unnamed(state, id).is_none()
                    && let (target, Event::Kill(_)) = id.find(state)?
                {
                    return Ok(Command::DeleteKills { target: target.id(), pick: KillPick::One(id.0) });
                }
                Ok(Command::DeleteMarker(id.0))
            }),
        }
    }
}

fn unnamed(state: &State, id: EntryId) -> Option<&UnnamedDrop> {
    state.unnamed_drops().iter().find(|drop| drop.event == id.0)
}

impl Edit {
    fn command(self, state: &State) -> Result<Command, Failure> {
        if let Some(drop) = unnamed(state, self.id) {
            let target = drop.hunts.first().map(|(target, _)| state.target(*target)).transpose()?;
            return self.move_drop(state, target, None);
        }
        let (target, event) = self.id.find(state)?;
        let (event, is_for_a_kill) = (&event, self.count.is_some() || self.extra || self.kill.has_more_than_a_target());
        let moves_a_kill = self.kill.target.is_some() && kind(event) != "drop";
        let kinds = [
            (is_for_a_kill || moves_a_kill, "kill", "--count, --extra, --target, --character and --difficulty are"),
            (self.item.is_some() || self.on.is_some() || self.new_kill, "drop", "--item, --on and --new-kill are"),
            (self.text.is_some(), "note", "--text is"),
        ];
        if let Some((_, other, flags)) = kinds.iter().find(|(is_given, other, _)| *is_given && *other != kind(event)) {
            return Err(Failure::BadInput(format!("{flags} for a {other}, and that entry is not one")));
        }
        if self.at.is_none() && self.kill.target.is_none() && kinds.iter().all(|(is_given, ..)| !is_given) {
            return Err(Refusal::NoChange.into());
        }
        let EntryId(id) = self.id;
        Ok(match (event, dropped(target, id)) {
            (Event::Kill(_), _) if self.extra => Command::CountAnyway(id),
            (Event::Kill(_), _) => {
                let change = KillChange { start: self.at, count: self.count, ..self.kill.change(state)? };
                Command::EditKills { target: target.id(), pick: KillPick::One(id), change }
            }
            (Event::Note(note), _) => {
                let text = self.text.unwrap_or_else(|| note.text.clone());
                Command::Note { target: target.id(), at: self.at.unwrap_or(note.at), text, replacing: Some(id) }
            }
            (_, Some((item, _))) => self.move_drop(state, Some(target), Some(item))?,
            _ => {
                return Err(Failure::bad_input(
                    "only a kill, a drop or a note can be edited: delete this entry instead",
                ));
            }
        })
    }

    /// `from` and `item` are where the drop is now, as far as that is known.
    fn move_drop(self, state: &State, from: Option<&Target>, item: Option<&Item>) -> Result<Command, Failure> {
        let named = self.kill.target.as_ref().map(|name| state.target_named(name)).transpose()?;
        let (target, item) = match (named.or(from), self.item.as_deref().or(item.map(Item::name))) {
            (Some(target), Some(name)) if let Ok(item) = target.item_named(name) => (target, item),
            (_, Some(name))
                if named.is_none()
                    && let Some(hunt) = state.hunt_named(name) =>
            {
                hunt
            }
            (Some(target), _) if let ([only], None) = (&target.items[..], &self.item) => (target, only),
            (Some(target), Some(name)) => (target, target.item_named(name)?),
            (None, Some(name)) => return Err(state.unknown_item(name).into()),
            (_, None) => return Err(Failure::bad_input("say which item dropped, with --item")),
        };
        let place = match (self.on, self.at) {
            (Some(on), _) => DropPlace::Kill(on),
            (_, Some(at)) => DropPlace::Time(at),
            _ if self.new_kill => DropPlace::NewKill,
            _ => DropPlace::Same,
        };
        Ok(Command::MoveDrop { target: target.id(), drop: self.id.0, item: item.id(), place })
    }
}

fn dropped(target: &Target, id: EventRef) -> Option<(&Item, &DropRecord)> {
    target.items.iter().find_map(|item| Some((item, item.drops.iter().find(|drop| drop.event == Some(id))?)))
}

fn kind(event: &Event) -> &'static str {
    match event {
        Event::Kill(_) => "kill",
        Event::Drop(_) => "drop",
        Event::Lock(_) => "lock",
        Event::Note(_) => "note",
        Event::Start(_) => "start",
        Event::End(_) => "end",
        Event::RateChange(_) => "rate",
        Event::Reading(_) => "import",
        Event::Amount(amount) if amount.counter.is_some() => "import",
        _ => "total",
    }
}

#[derive(Serialize)]
struct Document<'a> {
    entries: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    id: EntryId,
    kind: &'static str,
    #[serde(serialize_with = "rfc3339")]
    time: Option<Time>,
    text: String,
    count: Option<u32>,
    character: Option<&'a str>,
    difficulty: Option<Difficulty>,
    item: Option<&'a str>,
}

fn rfc3339<S: Serializer>(time: &Option<Time>, serializer: S) -> Result<S::Ok, S::Error> {
    time.map(Time::rfc3339).serialize(serializer)
}

fn settle_press(console: &Console, id: EntryId, is_yes: bool, character: Option<String>) -> Result<(), Failure> {
    let mut opened = console.open_readable()?;
    let answer: PressWas = match (is_yes, character) {
        (true, Some(name)) => PressWas::AKillBy(opened.app.ledger().state().character_named(&name)?.id()),
        (true, None) => PressWas::AKill,
        (false, None) => PressWas::NoKill,
        (false, Some(_)) => return Err(Failure::bad_input("--character goes with yes")),
    };
    let playing: Option<Id> = opened.app.settings().current_character;
    console.submit(&mut opened, Command::SettlePress { press: id.0, answer })?;
    if opened.app.settings().current_character != playing
        && let Err(error) = opened.app.change_settings(|_| ())
    {
        tell("warning", &format!("saved, but not who is playing: {error}"));
    }
    Ok(())
}

fn list(console: &Console, target: &str, last: usize) -> Result<(), Failure> {
    let app = console.open_readable()?.app;
    let ledger = app.ledger();
    let target = ledger.state().target_named(target)?;
    let rows =
        target.timeline().into_iter().rev().filter_map(|(id, event)| Row::new(ledger.state(), target, id, &event));
    let mut entries: Vec<Row> = rows.take(last).collect();
    entries.reverse();
    let document = Document { entries };
    console.print_list(&document, &document.entries, "No entries yet.", |row| {
        format!("{}  {:19}  {}", row.id, row.time.map_or_else(|| "no date".to_owned(), local::exact), row.text)
    })
}

impl<'a> Row<'a> {
    /// `None` for what belongs to a deleted item.
    fn new(state: &'a State, target: &'a Target, id: EventRef, event: &Event) -> Option<Self> {
        let (kind, time) = (kind(event), event.time());
        let plain = |text: String| Self {
            id: EntryId(id),
            kind,
            time,
            text,
            count: None,
            character: None,
            difficulty: None,
            item: None,
        };
        Some(match event {
            Event::Kill(kill) => {
                let character = state.character_name(kill.character);
                let by = character.map(|name| format!(" by {name}")).unwrap_or_default();
                let on = kill.difficulty.map(|id| format!(" on {}", difficulty::name(id))).unwrap_or_default();
                let when =
                    if kill.witness == Witness::Lockout { ", at this time or earlier in its lockout" } else { "" };
                let text = format!("{}{by}{on}{when}", format::counted(kill.count.into(), "kill"));
                Self { count: Some(kill.count), character, difficulty: kill.difficulty, ..plain(text) }
            }
            Event::Lock(lock) => Self {
                character: state.character_name(lock.character),
                difficulty: lock.difficulty,
                ..plain(outcome::marker(state, target, event)?)
            },
            Event::Drop(_) => {
                let (item, drop) = dropped(target, id)?;
                Self {
                    time: drop.time(),
                    item: Some(item.name()),
                    ..plain(format!("{} {}", item.name(), drop_story(drop)))
                }
            }
            _ => plain(outcome::marker(state, target, event)?),
        })
    }
}
