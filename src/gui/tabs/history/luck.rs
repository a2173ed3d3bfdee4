//! Drops against expected drops, and each item's observed rate.

use egui::{RichText, Ui};

use crate::gui::widgets::Table;
use crate::gui::{ViewContext, size, theme, widgets};
use crate::model::Item;
use crate::odds::{ObservedRate, describe};
use crate::report::overall::{Combined, Tally, rate_remark};
use crate::text::format;
use crate::time::HOUR;

/// Further ones show in the table.
const MOST_REMARKS: usize = 3;

pub(super) fn show(ui: &mut Ui, view: &ViewContext) {
    let all_items = view.state.hunts().map(|(_, item)| item);
    let items: Vec<&Item> = all_items.filter(|item| item.attempts() > 0).collect();
    theme::inset().show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(widgets::bold(Tally::of_state(view.state).sentence(), size::LEAD));
        let farmed = format::hours(view.state.farm_millis() as f64 / HOUR as f64);
        widgets::muted(ui, format!("{farmed} farmed in all. Past luck changes nothing about the next kill."));
        for combined in Combined::all(view.state) {
            ui.label(format!("{}: {}", widgets::name(combined.sources[0].1.name(), 40), combined.sentence()));
        }
        let remarks = items.iter().filter_map(|item| Some((widgets::name(item.name(), 40), rate_remark(item)?)));
        for (name, remark) in remarks.take(MOST_REMARKS) {
            ui.label(RichText::new(format!("{name}. {remark}")).color(theme::UNLUCKY));
        }
    });
    let stated = |item: &Item| item.rule().map_or_else(|| "unknown".to_owned(), |rule| describe::rate(rule.rate.get()));
    Table::new(&items)
        .item(130.0, |item| Some(*item))
        .count("Attempts", 66.0, |item| item.attempts())
        .count("Drops", 42.0, |item| item.looted_drops())
        .number("Expected", 64.0, |item| item.curve().map(|_| format::significant(Tally::of_item(item).expected, 3)))
        .text("Stated rate", 94.0, |item| Some(stated(item)))
        .text("Observed", 80.0, |item| match item.looted_drops() {
            0 => Some("no drop".to_owned()),
            drops => Some(describe::one_in(drops as f64 / item.attempts() as f64)),
        })
        .column("95% interval", 176.0, |ui, item| interval(ui, item))
        .show(ui, "luck");
}

fn interval(ui: &mut Ui, item: &Item) {
    let interval = ObservedRate::new(item.looted_drops(), item.attempts()).map(describe::interval).unwrap_or_default();
    match rate_remark(item) {
        None => widgets::cell(ui, &interval, theme::TEXT),
        Some(remark) => {
            widgets::cell(ui, &format!("{interval} (!)"), theme::UNLUCKY);
            ui.response().on_hover_text(remark);
        }
    }
}
