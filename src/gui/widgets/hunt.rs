//! A snapshot in large figures: count, chance, the next landmark and verdict, over the bar of all players.

use egui::text::LayoutJob;
use egui::{FontId, Label, TextFormat, Ui};

use super::figures::{Figure, figures};
use super::text::{fitted, muted, name};
use super::verdict;
use crate::gui::{size, theme};
use crate::odds::describe;
use crate::report::snapshot::{DropSummary, Snapshot};
use crate::report::trophy::dotted;
use crate::text::format;
use crate::time::local;

const LOW_WINDOW: f32 = 560.0;
/// In a lower window than this, the bar makes way for the session.
const VERY_LOW_WINDOW: f32 = 480.0;

/// Then the figures are smaller, and the Farm tab's buttons stand above them.
pub(in crate::gui) fn is_low_window(ui: &Ui) -> bool {
    ui.ctx().content_rect().height() < LOW_WINDOW
}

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
    let window = ui.ctx().content_rect().size();
    let (largest, text) = match () {
        () if is_low_window(ui) => (size::FIGURE, size::SMALL),
        () if window.x < 760.0 => (size::BIG, size::SMALL),
        () => (size::HUGE, size::BODY),
    };
    match &hunt.ended_by {
        Some(drop) if hunt.is_collected => return collected(ui, drop, hunt.streak, largest),
        None if hunt.is_collected => return owned(ui, hunt.streak, largest),
        _ => {}
    }
    let caption = match hunt.streak {
        _ if hunt.has_dropped => "since the last drop",
        1 => "kill",
        _ => "kills",
    };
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
    if window.y >= VERY_LOW_WINDOW {
        verdict::labelled_bar(ui, hunt);
    }

    let (font, mut meaning) = (FontId::proportional(text), LayoutJob::default());
    meaning.append(&format!("{} ", hunt.meaning[0]), 0.0, TextFormat::simple(font.clone(), theme::TEXT));
    meaning.append(&hunt.meaning[1], 0.0, TextFormat::simple(font, theme::MUTED));
    ui.add(Label::new(meaning).wrap());
}

fn owned(ui: &mut Ui, kills: u64, largest: f32) {
    let count = Figure::new(format::count(kills), if kills == 1 { "kill" } else { "kills" });
    figures(ui, &[count, Figure::new("Owned", "with no drop logged").colour(theme::GOLD)], largest);
}

fn collected(ui: &mut Ui, drop: &DropSummary, kills_since: u64, largest: f32) {
    let row = [
        Some(Figure::new(format::count(drop.kills), "kills: collected").colour(theme::GOLD)),
        drop.chance.map(|chance| Figure::new(describe::chance(chance), "had it by then")),
        drop.verdict.map(|verdict| Figure::verdict(verdict, &drop.rank)),
    ];
    figures(ui, &row.into_iter().flatten().collect::<Vec<Figure>>(), largest);
    let when = drop.time.map(|time| format!(" ({})", local::date_and_time(time))).unwrap_or_default();
    // The figures have said how lucky it was.
    let story: String =
        if drop.kills == 0 { drop.story.clone() } else { format!("dropped on kill {}", format::count(drop.kills)) };
    ui.label(format!("It {story}{when}."));
    if kills_since > 0 {
        muted(ui, format!("{} since.", format::counted(kills_since, "kill")));
    }
}
