use clap::{Args, Subcommand};
use serde::Serialize;

use super::values::{self, OrNone, YesNo};
use super::{Console, Failure, names};
use crate::catalogue;
use crate::commands::Command;
use crate::journal::{Difficulty, ItemSpec, Lockout, Refusal, TargetSpec, Unit, clean_name, loose_key};
use crate::model;
use crate::model::State;
use crate::text::format;
use crate::time::{Time, local};

#[derive(Subcommand)]
pub(super) enum Target {
    /// Show your targets, and how each is set up
    List,
    /// Rename, archive, pin or change a target
    Edit(Box<Edit>),
    /// Delete a target, with its items and kills. The name of one of a boss's hunts deletes only that hunt
    Delete { target: String },
    /// Make a target the one that the kill key logs
    Use {
        target: String,
        /// The item that the drop key logs
        #[arg(long, value_name = "NAME")]
        item: Option<String>,
    },
}

#[derive(Args)]
pub(super) struct Edit {
    target: String,
    /// A new name
    #[arg(long)]
    name: Option<String>,
    /// Keep it out of the lists and the plan
    #[arg(long, value_name = "yes|no", num_args = 0..=1, default_missing_value = "yes")]
    archived: Option<YesNo>,
    /// Keep it at the top of the window's list
    #[arg(long, value_name = "yes|no", num_args = 0..=1, default_missing_value = "yes")]
    pinned: Option<YesNo>,
    /// The kills that you had made before you added it
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    start: Option<u64>,
    /// A longer gap between two kills is a break
    #[arg(long, value_name = "MINUTES", value_parser = values::above_zero, allow_negative_numbers = true)]
    idle: Option<f64>,
    /// Its creature ids in a combat log; repeat it for more, or give none
    #[arg(long, value_name = "ID")]
    npc: Vec<OrNone<u32>>,
    /// Its boss fights' ids in a combat log; repeat it for more, or give none
    #[arg(long, value_name = "ID")]
    encounter: Vec<OrNone<u32>>,
    /// Other names that find it; repeat it for more, or give none
    #[arg(long, value_name = "NAME")]
    alias: Vec<OrNone<String>>,
    /// Its word for an attempt: kills, runs, casts, boxes, pulls, encounters, or your own, such as fish/fish
    #[arg(long, value_name = "WORD")]
    unit: Option<Unit>,
    /// Where it is, or none
    #[arg(long)]
    place: Option<OrNone<String>>,
    /// Which boss it is, or none. If another target is that boss, the two become one, and each hunt keeps its count
    #[arg(long, value_name = "NAME")]
    boss: Option<OrNone<String>>,
    /// The holiday outside which it can't be farmed, or none
    #[arg(long, value_parser = values::or_none(holiday))]
    holiday: Option<OrNone<String>>,
    /// It can be farmed whatever its holiday's dates
    #[arg(long, value_name = "yes|no", num_args = 0..=1, default_missing_value = "yes")]
    any_season: Option<YesNo>,
    #[command(flatten)]
    lockout: LockoutFlags,
}

#[derive(Args, Default, PartialEq)]
struct LockoutFlags {
    /// How often each character can loot it: daily, weekly, a number of days, or none
    #[arg(long, value_parser = values::or_none(days))]
    lockout: Option<OrNone<u16>>,
    /// The time of any one of its resets, or none for the region's
    #[arg(long, value_name = "TIME", value_parser = values::or_none(local::parse))]
    reset: Option<OrNone<Time>>,
    /// How long one run takes
    #[arg(long, value_name = "M")]
    minutes: Option<u32>,
    /// One kill locks every character
    #[arg(long, value_name = "yes|no", num_args = 0..=1, default_missing_value = "yes")]
    account: Option<YesNo>,
    /// Each difficulty has a lockout of its own
    #[arg(long, value_name = "yes|no", num_args = 0..=1, default_missing_value = "yes")]
    per_difficulty: Option<YesNo>,
    /// The difficulties that you run if each has its own lockout, else those that share it; repeat it for more, or give none
    #[arg(long, value_name = "ID")]
    difficulty: Vec<OrNone<Difficulty>>,
}

fn days(text: &str) -> Result<u16, &'static str> {
    match text.trim().to_lowercase().as_str() {
        "daily" => Ok(1),
        "weekly" => Ok(7),
        days => days.parse().map_err(|_| "expected daily, weekly, a number of days, or none"),
    }
}

fn holiday(text: &str) -> Result<String, String> {
    let mut all: Vec<&str> = catalogue::entries().iter().filter_map(|entry| entry.holiday.as_deref()).collect();
    all.sort_unstable();
    all.dedup();
    let named = all.iter().find(|holiday| loose_key(holiday) == loose_key(text));
    named.map(|holiday| (*holiday).to_owned()).ok_or_else(|| format!("expected none, or one of {}", all.join(", ")))
}

impl Target {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        match self {
            Self::List => list(console),
            Self::Edit(edit) => console.change(|state| edit.command(state)),
            Self::Delete { target } => console.change(|state| delete(state, &target)),
            Self::Use { target, item } => console.choose(|settings, state, _| {
                let (typed, target) = (&target, state.target_named(&target)?);
                let item =
                    item.map(|name| target.item_named(&name)).transpose()?.or_else(|| names::item_meant(target, typed));
                settings.activate(target.id(), item.map(|item| item.id()));
                Ok(())
            }),
        }
    }
}

/// The hunt that a name means, where that is not the same as its target: the target has other hunts, or the hunt has
/// other targets.
fn hunt_apart<'a>(target: &'a model::Target, typed: &str) -> Option<&'a model::Item> {
    names::item_meant(target, typed).filter(|hunt| target.items.len() > 1 || hunt.targets().len() > 1)
}

/// A hunt takes along only the targets that have no other.
fn delete(state: &State, typed: &str) -> Result<Command, Failure> {
    let target = state.target_named(typed)?;
    let deleted = |target: &model::Target| TargetSpec { deleted: true, ..target.spec.clone() };
    let Some(hunt) = hunt_apart(target, typed) else { return Ok(Command::EditTarget(deleted(target))) };
    let targets = hunt.targets().filter_map(|id| state.target(id).ok());
    Ok(Command::EditAll {
        label: format!("deleting {}", hunt.name()),
        targets: targets.filter(|target| target.items.len() == 1).map(deleted).collect(),
        items: vec![ItemSpec { deleted: true, ..hunt.spec.clone() }],
    })
}

impl Edit {
    fn command(self, state: &State) -> Result<Command, Failure> {
        let target = state.target_named(&self.target)?;
        let mut spec = target.spec.clone();
        values::set(&mut spec.name, self.name);
        values::set(&mut spec.archived, self.archived);
        if spec.archived
            && !target.spec.archived
            && let Some(hunt) = hunt_apart(target, &self.target)
        {
            let (boss, hunt) = (target.name(), hunt.name());
            return Err(Failure::BadInput(format!(
                "{hunt} is a hunt of {boss}: name the boss to archive all its hunts, or use `item edit --collected`"
            )));
        }
        let hunt = names::item_meant(target, &self.target);
        if let Some(hunt) = hunt.filter(|hunt| self.start.is_some() && hunt.spec.start.is_some()) {
            let hunt = hunt.name();
            return Err(Failure::BadInput(format!("{hunt} has a starting count of its own: use `item edit --start`")));
        }
        values::set(&mut spec.pinned, self.pinned);
        values::set(&mut spec.start, self.start);
        values::set(&mut spec.idle_seconds, self.idle.map(|minutes| (minutes * 60.0).round() as u32));
        values::set_list(&mut spec.npcs, self.npc);
        values::set_list(&mut spec.encounters, self.encounter);
        values::set(&mut spec.unit, self.unit);
        values::set(&mut spec.place, self.place);
        values::set(&mut spec.boss, self.boss);
        values::set(&mut spec.holiday, self.holiday);
        values::set(&mut spec.any_season, self.any_season);
        for alias in self.alias.iter().filter_map(|alias| alias.0.as_ref()) {
            if let Some(other) = state.find_target(alias).filter(|other| other.id() != spec.id) {
                return Err(Refusal::NameTaken { kind: "target", name: other.name().to_owned() }.into());
            }
        }
        values::set_list(&mut spec.aliases, self.alias);
        let texts = [
            ("alias", &mut spec.aliases[..]),
            ("place", spec.place.as_mut_slice()),
            ("boss", spec.boss.as_mut_slice()),
        ];
        for (kind, texts) in texts {
            for text in texts {
                *text = clean_name(kind, text)?;
            }
        }
        spec.lockout = self.lockout.applied_to(spec.lockout.take())?;
        Ok(Command::EditTarget(spec))
    }
}

impl LockoutFlags {
    fn applied_to(mut self, old: Option<Lockout>) -> Result<Option<Lockout>, Failure> {
        let lockout = match self.lockout.take() {
            Some(OrNone(None)) => None,
            // Daily and weekly mean the region's reset, unless the flags say otherwise.
            Some(OrNone(Some(days))) => {
                let old = old.unwrap_or_else(Lockout::weekly);
                Some(Lockout { days, reset: old.reset.filter(|_| ![1, 7].contains(&days)), ..old })
            }
            None => old,
        };
        let Some(mut lockout) = lockout else {
            let cause = "--reset, --minutes, --account, --per-difficulty and --difficulty need a --lockout";
            return if self == Self::default() { Ok(None) } else { Err(Failure::bad_input(cause)) };
        };
        values::set(&mut lockout.reset, self.reset);
        if self.minutes.is_some() {
            lockout = lockout.with_minutes(self.minutes);
        }
        values::set(&mut lockout.account, self.account);
        values::set(&mut lockout.per_difficulty, self.per_difficulty);
        values::set_list(&mut lockout.difficulties, self.difficulty);
        Ok(Some(lockout))
    }
}

#[derive(Serialize)]
struct Document<'a> {
    targets: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    active: bool,
    archived: bool,
    pinned: bool,
    start: u64,
    idle_seconds: i64,
    npcs: &'a [u32],
    encounters: &'a [u32],
    aliases: &'a [String],
    place: Option<&'a str>,
    boss: Option<&'a str>,
    holiday: Option<&'a str>,
    any_season: bool,
    unit: &'a str,
    route: Option<&'a str>,
    lockout: Option<LockoutRow<'a>>,
}

#[derive(Serialize)]
struct LockoutRow<'a> {
    days: u16,
    reset: Option<String>,
    minutes: u32,
    account: bool,
    per_difficulty: bool,
    difficulties: &'a [Difficulty],
}

fn list(console: &Console) -> Result<(), Failure> {
    let app = console.open_readable()?.app;
    let ledger = app.ledger();
    let state = ledger.state();
    let active = app.settings().active_target(state, app.now()).map(model::Target::id);
    let rows = state.targets().iter().map(|target| Row::new(state, target, active == Some(target.id())));
    let document = Document { targets: rows.collect() };
    console.print_list(&document, &document.targets, "No targets yet.", Row::line)
}

impl<'a> Row<'a> {
    fn new(state: &'a State, target: &'a model::Target, active: bool) -> Self {
        let spec = &target.spec;
        Self {
            name: &spec.name,
            active,
            archived: spec.archived,
            pinned: spec.pinned,
            start: spec.start,
            idle_seconds: target.idle_millis() / 1000,
            npcs: &spec.npcs,
            encounters: &spec.encounters,
            aliases: &spec.aliases,
            place: spec.place.as_deref(),
            boss: spec.boss.as_deref(),
            holiday: spec.holiday.as_deref(),
            any_season: spec.any_season,
            unit: &spec.unit.many,
            route: state.route_of(target).map(|route| route.name.as_str()),
            lockout: spec.lockout.as_ref().map(|lockout| LockoutRow {
                days: lockout.days,
                reset: lockout.reset.map(Time::rfc3339),
                minutes: lockout.run_minutes,
                account: lockout.account,
                per_difficulty: lockout.per_difficulty,
                difficulties: &lockout.difficulties,
            }),
        }
    }

    fn line(&self) -> String {
        let pace = match &self.lockout {
            Some(lockout) => {
                let whose = if lockout.account { "account " } else { "" };
                let each = if lockout.per_difficulty { " per difficulty" } else { "" };
                format!("{whose}lockout of {}{each}", format::counted(lockout.days.into(), "day"))
            }
            None => format!("idle after {} min", format::decimal(self.idle_seconds as f64 / 60.0, 2)),
        };
        let marks = [(self.active, "active"), (self.pinned, "pinned"), (self.archived, "archived")];
        let route = self.route.filter(|route| self.place != Some(route)).map(|route| format!("on {route}"));
        let mut details: Vec<&str> =
            [self.place, route.as_deref(), Some(&pace), self.holiday].into_iter().flatten().collect();
        details.extend(marks.into_iter().filter_map(|(is_so, word)| is_so.then_some(word)));
        format!("{}: {}", self.name, details.join(" · "))
    }
}
