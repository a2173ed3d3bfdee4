//! A month's figures: in all, by character and by place.

use egui::{Ui, vec2};

use crate::gui::widgets::{Figure, Table};
use crate::gui::{size, space, theme, widgets};
use crate::model::State;
use crate::report::month::{Figures, Month};
use crate::text::format;
use crate::time::HOUR;

/// `None` for no time at all.
pub(super) fn played(millis: i64) -> Option<String> {
    (millis > 0).then(|| format::hours(millis as f64 / HOUR as f64))
}

fn expected(figures: &Figures) -> Option<String> {
    (figures.expected > 0.0).then(|| format::significant(figures.expected, 2))
}

pub(super) fn figures(ui: &mut Ui, month: &Month) {
    let total: &Figures = &month.total;
    if total.kills == 0 && total.drops == 0 {
        widgets::muted(ui, "No dated kills in this month. Luck and Drops include what has no date.");
        return;
    }
    let time_caption: String = match month.untimed_runs {
        0 => "played".to_owned(),
        runs if ui.available_width() < 600.0 => format!("played, {} untimed", format::count(runs)),
        runs => format!("played, and {} with no time", format::counted(runs, "run")),
    };
    let drops: &str = if total.drops == 1 { "drop" } else { "drops" };
    let drops: String = expected(total).map_or(drops.to_owned(), |expected| format!("{drops}, {expected} expected"));
    let figures: [Figure; 3] = [
        Figure::new(played(total.millis).unwrap_or("–".to_owned()), time_caption),
        Figure::new(format::count(total.kills), if total.kills == 1 { "kill" } else { "kills" }),
        Figure::new(format::count(total.drops), drops).colour(theme::GOLD),
    ];
    widgets::figures(ui, &figures, size::FIGURE);
    ui.add_space(space::SMALL);
}

pub(super) fn tables(ui: &mut Ui, state: &State, month: &Month) {
    if month.by_character.iter().any(|(character, _)| character.is_some()) {
        let table = Table::new(&month.by_character).column("Character", 90.0, |ui, (id, _)| {
            match id.and_then(|id| state.character(id)) {
                Some(character) => widgets::cell(ui, character.label(), widgets::character_colour(character)),
                None => widgets::cell(ui, "Not named", theme::MUTED),
            }
        });
        let half = vec2(ui.available_width(), ui.available_height() * 0.55);
        ui.allocate_ui(half, |ui| with_figures(table.wide()).show(ui, "by character"));
        ui.add_space(space::SMALL);
    }
    if !month.by_place.is_empty() {
        with_figures(Table::new(&month.by_place).name("Place", 90.0, |(place, _)| place)).show(ui, "by place");
    }
}

fn with_figures<Key>(table: Table<'_, (Key, Figures)>) -> Table<'_, (Key, Figures)> {
    table
        .number("Played", 52.0, |(_, figures)| played(figures.millis))
        .count("Kills", 46.0, |(_, figures)| figures.kills)
        .count("Drops", 40.0, |(_, figures)| figures.drops)
        .number("Expected", 62.0, |(_, figures)| expected(figures))
}
