use chrono::{NaiveTime, Timelike, Weekday};
use clap::Subcommand;
use serde::Serialize;

use super::{Console, Failure, values};
use crate::commands::Command;
use crate::journal;
use crate::journal::RegionReset;

const DAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

#[derive(Subcommand)]
pub(super) enum Region {
    /// Show when each region resets, in UTC
    List,
    /// Move a region's reset, for past weeks too
    Edit {
        #[arg(value_parser = values::region(), ignore_case = true)]
        region: journal::Region,
        /// The day of the weekly reset, in UTC: tuesday
        #[arg(long, value_parser = day)]
        day: Option<u8>,
        /// The time of the daily and the weekly reset, in UTC: 15:00
        #[arg(long, value_name = "HH:MM", value_parser = minute_of_day)]
        time: Option<u16>,
    },
}

#[derive(Serialize)]
struct Document {
    regions: [Row; 5],
}

#[derive(Serialize)]
struct Row {
    region: journal::Region,
    day: &'static str,
    time: String,
}

fn day(text: &str) -> Result<u8, &'static str> {
    text.trim().parse().map(|day: Weekday| day.num_days_from_monday() as u8).map_err(|_| "expected a day of the week")
}

fn minute_of_day(text: &str) -> Result<u16, &'static str> {
    let time = NaiveTime::parse_from_str(text.trim(), "%H:%M").map_err(|_| "expected a time from 00:00 to 23:59")?;
    Ok((time.num_seconds_from_midnight() / 60) as u16)
}

impl Region {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        let Self::Edit { region, day, time } = self else { return list(console) };
        console.change(|state| {
            let mut reset = state.reset(region);
            values::set(&mut reset.weekday, day);
            values::set(&mut reset.minute, time);
            Ok(Command::SetReset(reset))
        })
    }
}

fn list(console: &Console) -> Result<(), Failure> {
    let app = console.open_readable()?.app;
    let regions = journal::Region::ALL.map(|region| {
        let RegionReset { weekday, minute, .. } = app.ledger().state().reset(region);
        Row { region, day: DAYS[usize::from(weekday)], time: format!("{:02}:{:02}", minute / 60, minute % 60) }
    });
    let document = Document { regions };
    let line = |row: &Row| format!("{}: daily at {} UTC, weekly on {}", row.region.label(), row.time, row.day);
    console.print(&document, || document.regions.iter().map(line).collect())
}
