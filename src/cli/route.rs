use clap::{Args, Subcommand};
use serde::Serialize;

use super::failure::tell;
use super::values::{self, OrNone};
use super::{Console, Failure, names};
use crate::commands::Command;
use crate::journal::{Id, Refusal};
use crate::model;
use crate::model::{Itinerary, State, Target};
use crate::report::lengths::{Basis, Lengths};
use crate::report::status::RouteStatus;
use crate::report::week::boss_name;

#[derive(Subcommand)]
pub(super) enum Route {
    /// Make a route of targets that you farm together. A target leaves any route that it was on
    Add {
        name: String,
        /// In the order in which you kill them
        #[arg(required = true)]
        target: Vec<String>,
        /// How long one run takes, for targets with lockouts
        #[arg(long, value_name = "M")]
        minutes: Option<u32>,
    },
    /// Show your routes
    List,
    /// Change a route
    Edit(Edit),
    /// Delete a route. Its targets and their kills stay
    Delete { route: String },
    /// Make the kill key walk through a route
    Use { route: String },
    /// Stop walking through a route or a plan
    Stop,
}

#[derive(Args)]
pub(super) struct Edit {
    route: String,
    /// All its targets, in their new order [default: as they are]
    target: Vec<String>,
    /// A new name
    #[arg(long)]
    name: Option<String>,
    /// How long one run takes, or none for the usual length
    #[arg(long, value_name = "M")]
    minutes: Option<OrNone<u32>>,
    /// Put this target at the end; repeat it for more
    #[arg(long, value_name = "TARGET")]
    add: Vec<String>,
    /// Take this target off the route; repeat it for more
    #[arg(long, value_name = "TARGET")]
    remove: Vec<String>,
}

#[derive(Serialize)]
struct Document<'a> {
    routes: Vec<RouteStatus<'a>>,
}

impl Route {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        match self {
            Self::Add { name, target, minutes } => set(console, |state| {
                Ok(Command::SetRoute { replacing: None, name, targets: names::target_ids(state, &target)?, minutes })
            }),
            Self::List => list(console),
            Self::Edit(edit) => set(console, |state| edit.command(state, state.route_named(&edit.route)?)),
            Self::Delete { route } => set(console, |state| {
                let name = state.route_named(&route)?.name.clone();
                Ok(Command::SetRoute { replacing: Some(name.clone()), name, targets: Vec::new(), minutes: None })
            }),
            Self::Use { route } => console.choose(|settings, state, now| {
                settings.itinerary = Some(Itinerary::of_route(state.route_named(&route)?, now));
                Ok(())
            }),
            Self::Stop => console.choose(|settings, state, now| {
                settings.itinerary.as_ref().ok_or(Failure::bad_input("no route or plan is being followed"))?;
                settings.stop_following(state, now);
                Ok(())
            }),
        }
    }
}

/// An edit can change what the kill key walks through, which is kept in the settings.
fn set(console: &Console, make: impl FnOnce(&State) -> Result<Command, Failure>) -> Result<(), Failure> {
    let mut opened = console.open_readable()?;
    let (before, command) = (opened.app.settings(), make(opened.app.ledger().state())?);
    console.submit(&mut opened, command)?;
    if opened.app.settings() != before
        && let Err(error) = opened.app.change_settings(|_| {})
    {
        tell("warning", &format!("saved, but the kill key keeps to the old route: {error}"));
    }
    Ok(())
}

impl Edit {
    fn command(&self, state: &State, route: &model::Route) -> Result<Command, Failure> {
        let mut targets: Vec<Id> =
            if self.target.is_empty() { route.targets.clone() } else { names::target_ids(state, &self.target)? };
        for name in &self.remove {
            let target = state.target_named(name)?;
            if !take_off(&mut targets, target) {
                return Err(Failure::BadInput(format!("{} is not on {}", target.name(), route.name)));
            }
        }
        for name in &self.add {
            let target = state.target_named(name)?;
            take_off(&mut targets, target);
            targets.push(target.id());
        }
        if targets.is_empty() {
            return Err(Refusal::EmptyRoute.into());
        }
        let (mut name, mut minutes) = (route.name.clone(), route.set_minutes);
        values::set(&mut name, self.name.clone());
        values::set(&mut minutes, self.minutes.clone());
        Ok(Command::SetRoute { replacing: Some(route.name.clone()), name, targets, minutes })
    }
}

/// Whether it was among them.
fn take_off(targets: &mut Vec<Id>, target: &Target) -> bool {
    targets.extract_if(.., |id| *id == target.id()).count() > 0
}

fn list(console: &Console) -> Result<(), Failure> {
    let app = console.open_readable()?.app;
    let ledger = app.ledger();
    let state = ledger.state();
    let lengths: Lengths = Lengths::learn(state, app.now());
    let document =
        Document { routes: state.routes().iter().map(|route| RouteStatus::new(state, route, &lengths)).collect() };
    let if_none = "No routes yet. Make one: lootluck route add NAME TARGET...";
    console.print_list(&document, &document.routes, if_none, |route| {
        let bosses = route.targets.iter().filter_map(|name| state.find_target(name)).map(boss_name);
        let about: &str = if route.minutes_from == Some(Basis::Estimate) { "about " } else { "" };
        let length: String = route.minutes.map(|minutes| format!(" ({about}{minutes} min)")).unwrap_or_default();
        format!("{}: {}{length}", route.name, Vec::from_iter(bosses).join(" > "))
    })
}
