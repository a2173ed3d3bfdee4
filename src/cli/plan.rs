use clap::Args;
use serde::Serialize;

use super::{Console, Failure, remarks, values};
use crate::journal::Difficulty;
use crate::odds::describe;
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
    chance: f64,
}

impl Plan {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        if self.hours > plan::MAX_HOURS {
            return Err(Failure::BadInput(format!("--hours can be at most {}", plan::MAX_HOURS)));
        }
        let app = console.open_quickly()?.app;
        let ledger = app.ledger();
        let plan = plan::Plan::new(
            ledger.state(),
            self.hours,
            self.mounts,
            app.settings().current_character,
            self.at.unwrap_or_else(|| app.now()),
        );
        if self.follow {
            if plan.stops.is_empty() {
                return Err(Failure::bad_input(
                    "the plan has no stops to follow: no hunt is open, ready and has a pace",
                ));
            }
            app.change_settings(|settings| settings.itinerary = Some(plan.itinerary(app.now())))?;
        }
        console.print(&document(&plan), || {
            let following = self.follow.then(|| remarks::what_is_active(&app.settings(), ledger.state(), app.now()));
            lines(&plan, self.hours).into_iter().chain(following).collect()
        })
    }
}

fn document<'a>(plan: &plan::Plan<'a>) -> Document<'a> {
    let hunts = plan.hunts.iter().map(|hunt| Hunt {
        target: hunt.target.name(),
        item: hunt.item.name(),
        attempts: hunt.prospect.map(|(attempts, _)| attempts),
        chance: hunt.prospect.map(|(_, chance)| chance.get()),
    });
    let stops = plan.stops.iter().map(|stop| Stop {
        target: stop.targets[0].name(),
        name: stop.name,
        targets: stop.targets.iter().map(|target| target.name()).collect(),
        characters: stop.characters.iter().map(|character| character.label()).collect(),
        difficulty: stop.difficulty,
        attempts: stop.attempts,
        hours: stop.hours,
        chance: stop.chance.get(),
    });
    Document { hunts: hunts.collect(), stops: stops.collect(), chance: plan.chance.get() }
}

fn lines(plan: &plan::Plan, hours: f64) -> Vec<String> {
    if plan.hunts.is_empty() {
        return vec!["No open hunts.".to_owned()];
    }
    let mut lines = vec![format!("If all {} go to one hunt:", format::hours(hours))];
    lines.extend(plan.hunts.iter().map(|hunt| {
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
        lines.extend(
            plan.stops
                .iter()
                .map(|stop| format!("  {:>7}  {} ({})", describe::chance(stop.chance), stop.title(), stop.detail())),
        );
    }
    lines
}
