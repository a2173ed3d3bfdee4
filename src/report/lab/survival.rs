use super::{Figure, Grid, share};
use crate::lab::survival::{Fates, Games, Moment, Step, Streak, StreakSurvival};
use crate::model::Item;
use crate::odds::Curve;
use crate::text::format;
use crate::text::table::{Cell, Table};

/// The moments in a plot or an export.
pub(crate) const TIMELINE_POINTS: u64 = 400;
/// In steps of the timeline.
pub(crate) const DEFAULT_SMOOTHING: f64 = 4.0;

pub(crate) fn figures(games: &Games) -> Vec<Figure> {
    let fates = games.fates();
    let part =
        |label, count| Figure::new(label, format::count(count)).noted(share(count as f64 / fates.total() as f64));
    vec![
        Figure::new("Games", format::count(fates.total())),
        part("Ascended", fates.ascended),
        part("Died", fates.died),
        part("Quit", fates.quit),
        part("Escaped", fates.escaped),
    ]
}

pub(crate) fn left_out(games: &Games) -> String {
    let notes = [
        (games.unranked, "Left out", "game", "in wizard, explore or another unranked mode."),
        (games.first_turn(), "The curves leave out", "game", "of one turn."),
        (games.skipped_lines, "Skipped", "line", "without turns or death."),
    ];
    let notes = notes.into_iter().filter(|(count, ..)| *count > 0);
    notes
        .map(|(count, start, noun, end)| format!("{start} {} {end}", format::counted(count, noun)))
        .collect::<Vec<_>>()
        .join(" ")
}

fn band(band: Option<(f64, f64)>) -> String {
    band.map_or_else(|| "–".to_owned(), |(low, high)| format!("{} to {}", share(low), share(high)))
}

pub(crate) fn grid(moments: &[Moment]) -> Grid {
    let row = |moment: &Moment| {
        let chance = moment.ascend_chance().map_or_else(|| "–".to_owned(), share);
        vec![format::count(moment.turns), format::count(moment.alive.total()), chance, band(moment.ascend_band())]
    };
    super::grid(&["Turns", "Alive", "Will ascend", "95% band"], moments.iter().map(row))
}

pub(crate) fn read_out(moment: &Moment) -> String {
    let Fates { ascended, quit, escaped, died } = moment.ended;
    let [turn, alive, died, quit, ascended] =
        [moment.turns, moment.alive.total(), died, quit + escaped, ascended].map(format::count);
    let chance = moment
        .ascend_chance()
        .map(|chance| format!(", of whom {} ascend ({})", share(chance), band(moment.ascend_band())));
    format!(
        "Turn {turn}\n{alive} alive{}\n{died} dead, {quit} quit or escaped, {ascended} ascended",
        chance.unwrap_or_default()
    )
}

fn number(number: Option<f64>) -> Cell {
    number.map_or(Cell::Unknown, Cell::Number)
}

pub(crate) fn table(timeline: &[Moment], smoothing: f64) -> Table {
    let row = |(moment, rates): (&Moment, Fates<f64>)| {
        let ((low, high), ended) = (moment.ascend_band().unzip(), moment.ended);
        let start = [moment.turns, moment.alive.total()].map(Cell::Count);
        let chances = [moment.ascend_chance(), low, high].map(number);
        let counts = [ended.died, ended.quit, ended.escaped, ended.ascended].map(Cell::Count);
        let rates = [rates.died, rates.quit, rates.escaped, rates.ascended].map(Cell::Number);
        [&start[..], &chances, &counts, &rates].concat()
    };
    let columns = [
        ["turns", "alive", "ascend_chance", "band_low", "band_high"].as_slice(),
        &["died", "quit", "escaped", "ascended"],
        &["deaths_per_turn", "quits_per_turn", "escapes_per_turn", "ascensions_per_turn"],
    ];
    Table::new(&columns.concat(), timeline.iter().zip(Games::endings_per_turn(timeline, smoothing)).map(row))
}

/// An item's drops and its open streak. Past streaks are set against the rate that it has now.
pub(crate) fn streaks(item: &Item) -> Vec<Streak> {
    let curve = item.rule().map(Curve::new);
    let ended = item.drops.iter().map(|drop| Streak { kills: drop.kills, dropped: true, curve: curve.clone() });
    let open = Streak { kills: item.streak, dropped: false, curve: item.curve().cloned() };
    ended.chain([open]).filter(|streak| streak.kills > 0).collect()
}

/// `unit` names what the lengths are measured in.
pub(crate) fn streak_figures(survival: &StreakSurvival, unit: &str) -> Vec<Figure> {
    let total = |count: fn(&Step) -> u64| format::count(survival.steps.iter().map(count).sum());
    let median = match survival.median() {
        Some(length) => Figure::new("Your median", format::decimal(length, 2)).noted(unit.to_owned()),
        None => Figure::new("Your median", "–".to_owned()).noted("not reached yet".to_owned()),
    };
    vec![Figure::new("Drops", total(|step| step.drops)), Figure::new("Open streaks", total(|step| step.open)), median]
}

pub(crate) fn streak_read_out(survival: &StreakSurvival, length: f64, unit: &str) -> String {
    let step = survival.steps.iter().rfind(|step| step.length <= length);
    let yours = share(step.map_or(1.0, |step| step.still_dry));
    let predicted = survival.predicted(length).map(|dry| format!("\nPredicted: {}", share(dry))).unwrap_or_default();
    format!("Still dry after {} {unit}\nYours: {yours}{predicted}", format::decimal(length, 2))
}

pub(crate) fn streak_table(survival: &StreakSurvival, unit: &str) -> Table {
    let row = |step: &Step| {
        let (low, high) = step.band.unzip();
        let counts = [step.at_risk, step.drops, step.open].map(Cell::Count);
        let shares = [Some(step.still_dry), low, high, survival.predicted(step.length)].map(number);
        [&[Cell::Number(step.length)][..], &counts, &shares].concat()
    };
    let columns = [unit, "at_risk", "drops", "open", "still_dry", "band_low", "band_high", "predicted"];
    Table::new(&columns, survival.steps.iter().map(row))
}
