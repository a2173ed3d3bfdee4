//! Drops against expected drops, and each item's observed rate.

use std::cmp::Reverse;

use egui::{RichText, Ui};

use crate::gui::widgets::Table;
use crate::gui::{Derived, ViewContext, size, theme, widgets};
use crate::journal::Id;
use crate::model::{Item, State};
use crate::odds::{ObservedRate, describe};
use crate::report::overall::{Combined, Tally, rate_remark};
use crate::text::format;
use crate::time::{HOUR, Time};

/// So that the table stays in view.
const MOST_NAMED: usize = 3;

#[derive(Default)]
pub(super) struct Luck {
    overall: Derived<(), Overall>,
}

struct Overall {
    tally: String,
    farmed: String,
    combined: Vec<String>,
    warning: Option<String>,
    /// Those with a doubtful rate first, then those with the most attempts.
    hunts: Vec<Hunt>,
}

struct Hunt {
    target: Id,
    item: Id,
    attempts: u64,
    has_doubtful_rate: bool,
}

impl Hunt {
    fn item<'a>(&self, state: &'a State) -> Option<&'a Item> {
        state.target(self.target).ok()?.item(self.item).ok()
    }
}

fn make(state: &State, (): &(), _: Time) -> (Overall, Time) {
    let mut hunts: Vec<Hunt> = Vec::new();
    for (target, item) in state.hunts().filter(|(_, item)| item.attempts() > 0) {
        let has_doubtful_rate: bool = rate_remark(item).is_some();
        hunts.push(Hunt { target: target.id(), item: item.id(), attempts: item.attempts(), has_doubtful_rate });
    }
    hunts.sort_by_key(|hunt| Reverse((hunt.has_doubtful_rate, hunt.attempts)));
    let doubted = hunts.iter().take_while(|hunt| hunt.has_doubtful_rate);
    let doubted: Vec<&Item> = doubted.filter_map(|hunt| hunt.item(state)).collect();

    let all_combined: Vec<Combined> = Combined::all(state);
    let mut combined: Vec<String> = Vec::new();
    for one in all_combined.iter().take(MOST_NAMED) {
        combined.push(format!("{}: {}", widgets::name(one.sources[0].1.name(), 40), one.sentence()));
    }
    if all_combined.len() > MOST_NAMED {
        combined.push(format!("Farm has this chance for {} more.", all_combined.len() - MOST_NAMED));
    }
    let farmed: String = format::hours(state.farm_millis() as f64 / HOUR as f64);
    (
        Overall { tally: Tally::of_state(state).sentence(), farmed, combined, warning: warning(&doubted), hunts },
        Time::LAST,
    )
}

/// One sentence, however many items it is about.
fn warning(doubted: &[&Item]) -> Option<String> {
    let named: Vec<String> = doubted.iter().take(MOST_NAMED).map(|item| widgets::name(item.name(), 40)).collect();
    let mut names: String = named.join(", ");
    if doubted.len() > MOST_NAMED {
        names += &format!(" and the next {} in the table", doubted.len() - MOST_NAMED);
    }
    match doubted {
        [] => None,
        [only] => Some(format!("{names}. {}", rate_remark(only)?)),
        _ => Some(format!(
            "{names}. The stated rates don't fit your record: they may be wrong, or your luck is unusual."
        )),
    }
}

impl Luck {
    pub(super) fn show(&mut self, ui: &mut Ui, view: &ViewContext) {
        let overall = self.overall.get(ui, view, (), make);
        theme::inset().show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(widgets::bold(&overall.tally, size::LEAD));
            widgets::muted(
                ui,
                format!("{} farmed in all. Past luck changes nothing about the next kill.", overall.farmed),
            );
            for sentence in &overall.combined {
                ui.label(sentence);
            }
            if let Some(warning) = &overall.warning {
                ui.label(RichText::new(warning).color(theme::UNLUCKY));
            }
        });
        let item = |hunt: &Hunt| hunt.item(view.state);
        Table::new(&overall.hunts)
            .item(120.0, item)
            .count("Attempts", 62.0, |hunt| hunt.attempts)
            .number("Drops", 40.0, |hunt| Some(format::count(item(hunt)?.looted_drops())))
            .number("Expected", 62.0, |hunt| expected(item(hunt)?))
            .text("Stated rate", 90.0, |hunt| item(hunt).map(stated))
            .optional(3)
            .text("Observed", 80.0, |hunt| item(hunt).map(observed))
            .optional(1)
            .column("95% interval", 170.0, |ui, hunt| {
                let rate = item(hunt).and_then(|item| ObservedRate::new(item.looted_drops(), item.attempts()));
                let colour = if hunt.has_doubtful_rate { theme::UNLUCKY } else { theme::TEXT };
                widgets::cell(ui, &rate.map(describe::interval).unwrap_or_default(), colour);
            })
            .optional(2)
            .show(ui, "luck");
    }
}

fn expected(item: &Item) -> Option<String> {
    item.curve().map(|_| format::significant(Tally::of_item(item).expected, 3))
}

fn stated(item: &Item) -> String {
    item.rule().map_or_else(|| "unknown".to_owned(), |rule| describe::rate(rule.rate.get()))
}

fn observed(item: &Item) -> String {
    match item.looted_drops() {
        0 => "no drop".to_owned(),
        drops => describe::one_in(drops as f64 / item.attempts() as f64),
    }
}
