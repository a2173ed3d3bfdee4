//! A snapshot in large figures: count, chance, the next landmark and verdict.

use egui::{FontId, Label, Ui};

use super::figures::{Figure, figures};
use super::room::figure_size;
use super::text::{bold, fitted, muted, name};
use crate::gui::{size, theme};
use crate::odds::describe;
use crate::report::snapshot::{DropSummary, Snapshot};
use crate::report::trophy::{Trophy, dotted};
use crate::text::format;

/// Where the line is too long, the place and then the target make way for the rate.
pub(in crate::gui) fn hunt_subtitle(ui: &mut Ui, hunt: &Snapshot) {
    let source = (hunt.target != hunt.item).then(|| name(&hunt.target, 40));
    let place = hunt.place.clone().filter(|place| !hunt.target.contains(place));
    let rule = dotted([Some(hunt.rule.clone()), hunt.is_archived.then(|| "archived".to_owned())]);
    let font = FontId::proportional(size::NAME);
    let fits = |text: &String| !fitted(ui, text, font.clone(), theme::MUTED, ui.available_width()).elided;
    let longer = [dotted([source.clone(), place, Some(rule.clone())]), dotted([source.clone(), Some(rule.clone())])];
    let text = longer.into_iter().find(fits).unwrap_or_else(|| dotted([Some(rule), source]));
    ui.add(Label::new(egui::RichText::new(text).font(font).color(theme::MUTED)).truncate());
}

/// For a collected item, they are those of its drop.
pub(in crate::gui) fn hunt_figures(ui: &mut Ui, hunt: &Snapshot, is_flashing: bool) {
    let largest: f32 = figure_size(ui);
    match &hunt.ended_by {
        Some(drop) if hunt.is_collected => return collected(ui, hunt, drop, largest),
        None if hunt.is_collected => return owned(ui, hunt, largest),
        _ => {}
    }
    let caption = if hunt.has_dropped { "since the last drop" } else { hunt.unit.word(hunt.streak) };
    let colour = if is_flashing { theme::GOLD } else { theme::TEXT };
    let row = [
        Some(Figure::new(format::count(hunt.streak), caption).colour(colour)),
        Some(match (hunt.chance, &hunt.farm_time) {
            (Some(chance), _) => Figure::new(describe::chance(chance), "chance to have dropped"),
            (None, Some(time)) => Figure::new(time, "of farming"),
            (None, None) => Figure::new("?", "chance").colour(theme::MUTED),
        }),
        Some(Figure::new(&hunt.milestone.value, &hunt.milestone.caption).colour(theme::GOLD)),
        hunt.verdict.zip(hunt.verdict_caption.as_ref()).map(|(verdict, caption)| Figure::verdict(verdict, caption)),
    ];
    figures(ui, &row.into_iter().flatten().collect::<Vec<Figure>>(), largest);
    if let Some(sentence) = &hunt.rate_so_far {
        muted(ui, sentence);
    }
}

/// `sessions` is a further figure and its caption.
pub(in crate::gui) fn trophy_figures(ui: &mut Ui, trophy: &Trophy, sessions: Option<(String, String)>, largest: f32) {
    if trophy.kills == 0 {
        ui.label(bold(format!("{}.", trophy.story), size::LEAD));
        return;
    }
    let row = [
        Some(Figure::new(format::count(trophy.kills), &trophy.unit).colour(theme::GOLD)),
        trophy.farm_time.as_ref().map(|time| Figure::new(time, "of farming")),
        sessions.map(|(value, caption)| Figure::new(value, caption)),
        trophy.verdict.map(|verdict| Figure::verdict(verdict, &trophy.rank)),
    ];
    figures(ui, &row.into_iter().flatten().collect::<Vec<Figure>>(), largest);
}

fn owned(ui: &mut Ui, hunt: &Snapshot, largest: f32) {
    let count = Figure::new(format::count(hunt.streak), hunt.unit.word(hunt.streak));
    figures(ui, &[count, Figure::new("Owned", "with no drop logged").colour(theme::GOLD)], largest);
}

fn collected(ui: &mut Ui, hunt: &Snapshot, drop: &DropSummary, largest: f32) {
    let row = [
        Some(Figure::new(format::count(drop.kills), hunt.unit.say("kills to the drop")).colour(theme::GOLD)),
        drop.verdict.map(|verdict| Figure::verdict(verdict, &drop.rank)),
    ];
    figures(ui, &row.into_iter().flatten().collect::<Vec<Figure>>(), largest);
}
