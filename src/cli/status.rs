use clap::Args;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::entry_id::EntryId;
use super::{Console, Failure, remarks};
use crate::journal::Id;
use crate::model::{Item, Route, State, Target};
use crate::report::doubted_presses::question;
use crate::report::lengths::Lengths;
use crate::report::milestone::Milestone;
use crate::report::offer::Offer;
use crate::report::overall::{Combined, rate_remark};
use crate::report::projection::{self, CutoffAdvice};
use crate::report::season;
use crate::report::set::SetForecast;
use crate::report::status::{RouteStatus, TargetStatus};
use crate::report::streak::{StreakSummary, drop_story};
use crate::report::timer::{self, SessionTimer};
use crate::text::format;
use crate::time::{HOUR, Time, local};

#[derive(Args)]
pub(super) struct Status {
    /// A target or a route [default: all of them]
    target: Option<String>,
    /// The time at which to ask whether a session is live and who is locked [default: now]
    #[arg(long, value_name = "TIME", value_parser = local::parse)]
    at: Option<Time>,
}

#[derive(Serialize)]
struct Document<'a> {
    targets: Vec<TargetStatus<'a>>,
    routes: Vec<RouteStatus<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    offers: Vec<Offer>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unnamed_drops: Vec<Unnamed>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    doubted_presses: Vec<Doubted>,
}

/// A press of the drop key that waits for its item.
#[derive(Serialize)]
struct Unnamed {
    id: EntryId,
    time: String,
}

/// A press of the kill key that waits for a yes or a no.
#[derive(Serialize)]
struct Doubted {
    id: EntryId,
    time: String,
    question: String,
    #[serde(skip)]
    may_be_anothers: bool,
}

impl Status {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        // The cache has only the lockouts that are open now.
        let app = if self.at.is_some() { console.open_readable()? } else { console.open_quickly()? }.app;
        let now = self.at.unwrap_or_else(|| app.now());
        let (ledger, settings) = (app.ledger(), app.settings());
        let state = ledger.state();
        let (targets, routes) = self.chosen(state)?;
        let document = Document {
            targets: targets.iter().map(|target| TargetStatus::new(state, target, now)).collect(),
            // The cache has no old runs to learn a length from.
            routes: routes.iter().map(|route| RouteStatus::new(state, route, &Lengths::default())).collect(),
            offers: Offer::open(state, &settings.dismissed).collect(),
            unnamed_drops: state
                .unnamed_drops()
                .iter()
                .map(|drop| Unnamed { id: EntryId(drop.event), time: drop.at.rfc3339() })
                .collect(),
            doubted_presses: (ledger.doubted_presses().iter().filter(|press| press.is_due(None, now)))
                .map(|press| Doubted {
                    id: EntryId(press.event),
                    time: press.at.rfc3339(),
                    question: question(state, press, now),
                    may_be_anothers: press.may_be_anothers() && state.characters().nth(1).is_some(),
                })
                .collect(),
        };
        console.print(&document, || {
            if targets.is_empty() && document.offers.is_empty() {
                return vec!["No targets yet. Add one: lootluck add \"Baradin Fox\" --rate 1/1000".to_owned()];
            }
            let all_combined = Combined::all(state);
            let combined: CombinedByItem = all_combined
                .iter()
                .flat_map(|combined| combined.sources.iter().map(move |(_, item, _)| (item.id(), combined)))
                .collect();
            let mut blocks: Vec<Vec<String>> =
                targets.iter().map(|target| target_lines(state, target, &combined, now)).collect();
            // A boss that is alone on its route has the same figures already.
            let shown = routes.iter().zip(&document.routes).filter(|(route, _)| route.targets.len() > 1);
            blocks.extend(shown.map(|(route, status)| route_lines(route, &status.targets)));

            if self.target.is_none() && (settings.itinerary.is_some() || settings.current_character(state).is_some()) {
                blocks.push(vec![remarks::what_is_active(&settings, state, now)]);
            }
            blocks.extend(document.offers.iter().map(|offer| remarks::offer(offer).into()));
            blocks.extend(state.unnamed_drops().iter().map(|drop| remarks::unnamed_drop(state, drop).into()));
            for Doubted { id, question, may_be_anothers, .. } in &document.doubted_presses {
                let other: &str = if *may_be_anothers { " For another's kill, `yes --character NAME`." } else { "" };
                blocks.push(vec![question.clone(), format!("  `lootluck entry answer {id} yes`, or `no`.{other}")]);
            }
            blocks.join(&String::new())
        })
    }

    fn chosen<'a>(&self, state: &'a State) -> Result<(Vec<&'a Target>, Vec<&'a Route>), Failure> {
        let Some(name) = &self.target else {
            return Ok((state.targets().iter().collect(), state.routes().iter().collect()));
        };
        if state.find_target(name).is_none()
            && let Ok(route) = state.route_named(name)
        {
            let bosses = route.targets.iter().filter_map(|id| state.target(*id).ok());
            return Ok((bosses.collect(), vec![route]));
        }
        let target = state.target_named(name)?;
        Ok((vec![target], Vec::from_iter(state.route_of(target))))
    }
}

type CombinedByItem<'a> = FxHashMap<Id, &'a Combined<'a>>;

fn route_lines(route: &Route, targets: &[&str]) -> Vec<String> {
    let pace = match (route.minutes, route.set_minutes, route.laps_per_hour()) {
        (Some(_), Some(minutes), _) => format!(" · {minutes} min a run"),
        (Some(_), None, _) => String::new(),
        (None, _, Some(laps)) => format!(" · {} laps an hour", format::significant(laps, 2)),
        (None, _, None) => " · no pace yet".to_owned(),
    };
    let (kills, sessions) =
        (format::counted(route.kills, "kill"), format::counted(route.session_count() as u64, "session"));
    let time = format::hours(route.farm_millis() as f64 / HOUR as f64);
    titled(format!("Route {}: {kills} · {sessions} · {time}{pace}", route.name), vec![targets.join(" > ")])
}

fn target_lines(state: &State, target: &Target, combined: &CombinedByItem, now: Time) -> Vec<String> {
    let archived = if target.spec.archived { " (archived)" } else { "" };
    let kills = target.spec.unit.counted(target.kills);
    let mut lines = Vec::from_iter(remarks::out_of_season(target, now));
    match season::locks(state, target, now) {
        // The line above says when it returns.
        Some(_) if !lines.is_empty() => {}
        Some(locks) => {
            let ready: Vec<&str> = locks.ready.iter().map(|character| character.label()).collect();
            lines.push(projection::lockout_sentence(&locks, now));
            lines.extend((!ready.is_empty()).then(|| format!("Ready: {}", ready.join(", "))));
        }
        None => {
            let session = SessionTimer::new(target, now);
            let totals = timer::totals(target);
            lines.push(format!("Session {} ({}) · {totals}", format::timer(session.millis), session.state_text()));
            lines.extend(CutoffAdvice::new(target).map(|advice| {
                format!("{} The window offers a cutoff of {}.", advice.sentence(), advice.suggested_minutes)
            }));
        }
    }
    lines.extend(SetForecast::new(target).map(|set| set.sentence()));
    lines.extend(target.items.iter().flat_map(|item| item_lines(state, target, item, combined, now)));
    lines.extend(remarks::pity_questions(target));
    titled(format!("{}{archived}: {kills}", target.name()), lines)
}

/// `0.8× the rate · mean in 5.7 h`
fn past_the_median(state: &State, target: &Target, item: &Item, now: Time) -> Option<String> {
    item.curve().filter(|curve| item.streak >= curve.median())?;
    let multiple: String = StreakSummary::new(item).multiple_of_rate()?;
    Some(format!("{multiple} · {}", Milestone::new(state, target, item, now).short))
}

fn item_lines(state: &State, target: &Target, item: &Item, combined: &CombinedByItem, now: Time) -> Vec<String> {
    let (summary, unit) = (StreakSummary::new(item), &target.spec.unit);
    let hunt = format!("{} ({})", item.name(), remarks::rate(item));
    let last_drop = item.drops.last().map(|drop| {
        format!("{}; the latest {}.", format::counted(item.drops.len() as u64, "drop"), unit.say(&drop_story(drop)))
    });
    if item.spec.collected {
        return titled(format!("{hunt}: collected"), last_drop.into_iter().collect());
    }
    let details = [
        Some(unit.say(&summary.meaning())),
        projection::sentence(state, target, item, now).map(|sentence| unit.say(&sentence)),
        past_the_median(state, target, item, now),
        remarks::only_on(item),
        combined.get(&item.id()).map(|combined| combined.sentence()),
        last_drop,
        rate_remark(item),
    ];
    titled(format!("{hunt}: {}", unit.say(&summary.headline())), details.into_iter().flatten().collect())
}

fn titled(title: String, lines: Vec<String>) -> Vec<String> {
    std::iter::once(title).chain(lines.into_iter().map(|line| format!("  {line}"))).collect()
}
