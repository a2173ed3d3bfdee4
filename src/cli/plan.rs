use clap::Args;
use serde::Serialize;

use super::{Console, Failure, remarks, values};
use crate::journal::Difficulty;
use crate::odds::describe;
use crate::report::lengths::Basis;
use crate::report::season::HolidayStatus;
use crate::report::{outcome, plan};
use crate::text::format;
use crate::time::{Time, local};

#[derive(Args)]
pub(super) struct Plan {
    /// The time that you have: 2, or 0.5
    #[arg(long, value_name = "H", value_parser = values::above_zero, allow_negative_numbers = true)]
    hours: f64,
    /// Plan for mounts only
    #[arg(long)]
    mounts: bool,
    /// Leave out a raid, a place, a boss or an item; repeat it for more
    #[arg(long, value_name = "NAME")]
    skip: Vec<String>,
    /// The time at which to ask who is locked [default: now]
    #[arg(long, value_name = "TIME", value_parser = local::parse)]
    at: Option<Time>,
    /// Make the kill key walk through the plan
    #[arg(long, conflicts_with = "at")]
    follow: bool,
}

#[derive(Serialize)]
struct Document<'a> {
    hunts: Vec<Hunt<'a>>,
    stops: Vec<Stop<'a>>,
    chance: f64,
}

#[derive(Serialize)]
struct Hunt<'a> {
    target: &'a str,
    item: &'a str,
    attempts: Option<u64>,
    chance: Option<f64>,
}

#[derive(Serialize)]
struct Stop<'a> {
    /// The first of `targets`.
    target: &'a str,
    name: &'a str,
    targets: Vec<&'a str>,
    characters: Vec<&'a str>,
    difficulty: Option<Difficulty>,
    attempts: u64,
    hours: f64,
    length_from: Basis,
    chance: f64,
    items: Vec<&'a str>,
    holiday: Option<HolidayStatus<'a>>,
}

impl Plan {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        if self.hours > plan::MAX_HOURS {
            return Err(Failure::BadInput(format!("--hours can be at most {}", plan::MAX_HOURS)));
        }
        // The cache has no old runs to learn the lengths from.
        let app = console.open_readable()?.app;
        let (ledger, settings, now) = (app.ledger(), app.settings(), self.at.unwrap_or_else(|| app.now()));
        let wishes = plan::Wishes {
            hours: self.hours,
            kinds: settings.collects,
            is_for_mounts: self.mounts,
            playing: settings.current_character,
            skipped: self.skip,
        };
        if let Some(name) = wishes.unknown_name(ledger.state()) {
            return Err(Failure::BadInput(format!("--skip: no route, place, target or item is named \"{name}\"")));
        }
        let (plan, hunts) =
            (plan::Plan::new(ledger.state(), &wishes, now), plan::ranking(ledger.state(), &wishes, now));
        if self.follow {
            if plan.stops.is_empty() {
                return Err(Failure::bad_input(
                    "the plan has no stops to follow: no hunt is open, ready and has a pace or a length",
                ));
            }
            app.change_settings(|settings| settings.itinerary = Some(plan.itinerary(app.now())))?;
        }
        console.print(&document(&plan, &hunts, now), || {
            let following = self.follow.then(|| remarks::what_is_active(&app.settings(), ledger.state(), app.now()));
            lines(&plan, &hunts, self.hours, now).into_iter().chain(following).collect()
        })
    }
}

fn document<'a>(plan: &plan::Plan<'a>, hunts: &[plan::Hunt<'a>], now: Time) -> Document<'a> {
    let hunts = hunts.iter().map(|hunt| Hunt {
        target: hunt.target.name(),
        item: hunt.item.name(),
        attempts: hunt.prospect.map(|(attempts, _)| attempts),
        chance: hunt.prospect.map(|(_, chance)| chance.get()),
    });
    let stops = plan.stops.iter().map(|stop| Stop {
        target: stop.targets[0].name(),
        name: stop.name,
        targets: stop.targets.iter().map(|target| target.name()).collect(),
        characters: stop.character().iter().map(|character| character.label()).collect(),
        difficulty: stop.difficulty,
        attempts: stop.attempts,
        hours: stop.hours,
        length_from: stop.supply.basis,
        chance: stop.chance.get(),
        items: stop.prizes.iter().map(|(_, item)| item.name()).collect(),
        holiday: stop.holiday(now).map(|holiday| holiday.status()),
    });
    Document { hunts: hunts.collect(), stops: stops.collect(), chance: plan.chance.get() }
}

fn lines(plan: &plan::Plan, hunts: &[plan::Hunt], hours: f64, now: Time) -> Vec<String> {
    if hunts.is_empty() {
        return vec!["No open hunts.".to_owned()];
    }
    let mut lines = vec![format!("If all {} go to one hunt:", format::hours(hours))];
    lines.extend(hunts.iter().map(|hunt| {
        let (attempts, chance) = hunt.prospect.unzip();
        let chance = chance.map_or_else(|| "-".to_owned(), describe::chance);
        let detail = hunt.obstacle().map_or_else(|| format::counted(attempts.unwrap_or(0), "attempt"), str::to_owned);
        format!("  {chance:>7}  {} ({detail})", outcome::hunt_name(hunt.target, hunt.item))
    }));
    if !plan.stops.is_empty() {
        lines.push(format!(
            "The best use of the time, with a {} chance of at least one drop:",
            describe::chance(plan.chance)
        ));
    }
    lines.extend(plan.holidays(now).iter().map(|holiday| format!("{}.", holiday.headline())));
    let has_characters: bool = plan.stops.iter().any(|stop| stop.character().is_some());
    for stops in plan.stops.chunk_by(|one, other| one.character() == other.character()) {
        if has_characters {
            lines.push(stops[0].character().map_or("Any character", |character| character.label()).to_owned());
        }
        for stop in stops {
            let (chance, prizes) = (describe::chance(stop.chance), stop.prize_names());
            lines.push(format!("  {chance:>7}  {}: {prizes} ({})", stop.title(), stop.detail()));
        }
    }
    lines
}
