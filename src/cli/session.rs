use clap::Subcommand;
use serde::Serialize;

use super::entry_id::{EntryId, KillFlags};
use super::{Console, Failure, values};
use crate::commands::{Command, KillChange, KillPick};
use crate::journal::{Event, Id};
use crate::model;
use crate::model::State;
use crate::text::format;
use crate::text::table::Cell;
use crate::time::{Time, local};

#[derive(Subcommand)]
pub(super) enum Session {
    /// Add a session that you did not log. Its kills are spread evenly
    Add {
        target: String,
        /// How many kills it had
        #[arg(long, value_name = "N", value_parser = values::small_count, allow_negative_numbers = true)]
        kills: u32,
        /// When it began: "2026-03-04 20:15" in local time, or RFC 3339
        #[arg(long, value_name = "TIME", value_parser = local::parse)]
        from: Time,
        /// When it ended
        #[arg(long, value_name = "TIME", value_parser = local::parse)]
        to: Time,
    },
    /// Show a target's sessions, oldest first, with their ids
    List { target: String },
    /// Correct all the kills of a session
    Edit {
        id: EntryId,
        /// When it began. Its kills keep their distances
        #[arg(long, value_name = "TIME", value_parser = local::parse)]
        from: Option<Time>,
        #[command(flatten)]
        kills: KillFlags,
    },
    /// Delete a session, with its kills and drops
    Delete { id: EntryId },
}

#[derive(Serialize)]
struct Document {
    sessions: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    id: EntryId,
    start: String,
    end: String,
    kills: u64,
    farm_seconds: Cell,
    drops: u64,
}

impl Session {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        match self {
            Self::Add { target, kills, from, to } => console.change(|state| {
                Ok(Command::AddSession { target: state.target_named(&target)?.id(), start: from, end: to, kills })
            }),
            Self::List { target } => list(console, &target),
            Self::Edit { id, from, kills } => console.change(|state| {
                let (target, pick) = session_of(state, id)?;
                Ok(Command::EditKills { target, pick, change: KillChange { start: from, ..kills.change(state)? } })
            }),
            Self::Delete { id } => console.change(|state| {
                let (target, pick) = session_of(state, id)?;
                Ok(Command::DeleteKills { target, pick })
            }),
        }
    }
}

/// A session goes by the id of any of its kills.
fn session_of(state: &State, id: EntryId) -> Result<(Id, KillPick), Failure> {
    let (target, event) = id.find(state)?;
    let at = event.time().filter(|_| matches!(event, Event::Kill(_)));
    let session = target.sessions.iter().rfind(|session| Some(session.start) <= at);
    let session = session.ok_or(Failure::bad_input("that entry is no kill: `session list` shows the ids"))?;
    Ok((target.id(), KillPick::Session(session.start)))
}

fn list(console: &Console, target: &str) -> Result<(), Failure> {
    let app = console.open_readable()?.app;
    let ledger = app.ledger();
    let target = ledger.state().target_named(target)?;
    let id = |session: &model::Session| Some(EntryId(target.kills_between(session.start, session.end).next()?.0));
    let sessions: Vec<(EntryId, &model::Session)> =
        target.sessions.iter().filter_map(|session| Some((id(session)?, session))).collect();
    let rows = sessions.iter().map(|(id, session)| Row {
        id: *id,
        start: session.start.rfc3339(),
        end: session.end.rfc3339(),
        kills: session.kills,
        farm_seconds: Cell::seconds(session.farm_millis()),
        drops: session.drops,
    });
    console.print_list(&Document { sessions: rows.collect() }, &sessions, "No sessions yet.", |(id, session)| {
        let (kills, drops) = (format::counted(session.kills, "kill"), format::counted(session.drops, "drop"));
        format!("{id}  {}  {} · {kills} · {drops}", local::exact(session.start), format::timer(session.farm_millis()))
    })
}
