//! The preview's questions: what only the player can say of a file's kills.

use egui::{Label, RichText, TextWrapMode, Ui};

use crate::gui::widgets::reveal;
use crate::gui::{theme, widgets};
use crate::import::{CharacterTotals, Options, Overlap, Plan, SharedCounts, UnknownSource, Unsettled};
use crate::journal::NameGroups;
use crate::text::format;

const MOST_SHOWN: usize = 3;

pub(super) fn show(ui: &mut Ui, plan: &Plan, options: &mut Options) {
    let asked = &plan.questions;
    let Some(first) = asked.first() else { return };
    for question in asked.iter().take(MOST_SHOWN) {
        ui.add(Label::new(RichText::new(format::one_line(&question.to_string())).color(theme::UNLUCKY)).wrap());
    }
    if asked.len() > MOST_SHOWN {
        widgets::muted(ui, format!("And {} more like these.", asked.len() - MOST_SHOWN));
    }
    let is_uniform = asked.iter().all(|question| question.counted_once == first.counted_once);
    let answers = [
        (Overlap::Same, "They are the same kills: count them once"),
        (Overlap::Separate, "They are other kills: count both"),
    ];
    for (answer, label) in answers {
        if reveal(ui.radio(is_uniform && first.counted_once == (answer == Overlap::Same), label)).clicked() {
            options.overlap = Some(answer);
        }
    }
}

/// Nothing is chosen until the player answers.
pub(super) fn unsettled(ui: &mut Ui, unsettled: &Unsettled, options: &mut Options) {
    // `lowered` and `shared_counts` ask these, and can change an earlier answer too.
    if matches!(unsettled, Unsettled::MovedRows | Unsettled::SharedCount(_)) {
        return;
    }
    let question = format::sentence(&format::one_line(&format!("{unsettled}. Which is it?")));
    ui.add(Label::new(RichText::new(question).color(theme::UNLUCKY)).wrap());
    if let Unsettled::Source(source) = unsettled {
        return which_source(ui, source, options);
    }
    reveal(ui.radio_value(&mut options.boundary, Some(Overlap::Same), "One kill, which both tables have"));
    reveal(ui.radio_value(&mut options.boundary, Some(Overlap::Separate), "Two kills, one after the other"));
}

pub(super) fn shared_counts(ui: &mut Ui, counts: &SharedCounts, options: &mut Options) {
    if counts.names.len() < 2 {
        return;
    } else if counts.is_open {
        ui.add(Label::new(RichText::new(format::one_line(&counts.doubt()) + ".").color(theme::UNLUCKY)).wrap());
    } else {
        widgets::muted(ui, "The characters' running totals:");
    }
    let taken: Option<NameGroups> = match &options.character_totals {
        Some(CharacterTotals::Groups(ticked)) => Some(ticked.clone()),
        _ => counts.taken.clone(),
    };
    let is_apart: bool = taken.as_ref() == Some(&counts.no);
    let mut answer: Option<NameGroups> = None;
    if reveal(ui.radio(is_apart, "Each has a count of its own: add them up")).clicked() {
        answer = Some(counts.no.clone());
    }
    let has_a_choice: bool = counts.names.len() > 2;
    let label: &str = if has_a_choice { "They, or some of them, have one count" } else { "They have one count" };
    if reveal(ui.radio(taken.is_some() && !is_apart, label)).clicked() {
        answer = Some(counts.yes.clone());
    }
    if let Some(mut groups) = taken.filter(|_| !is_apart && has_a_choice) {
        let before: NameGroups = groups.clone();
        for group in &mut groups {
            ui.horizontal_wrapped(|ui| tick_names(ui, counts, group));
        }
        answer = answer.or((groups != before).then_some(groups));
    }
    if let Some(groups) = answer {
        options.character_totals = Some(CharacterTotals::Groups(groups));
    }
}

fn tick_names(ui: &mut Ui, counts: &SharedCounts, group: &mut Vec<String>) {
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    widgets::muted(ui, "Who:");
    for key in &counts.names {
        let mut is_in: bool = group.contains(key);
        if reveal(ui.checkbox(&mut is_in, widgets::name(&counts.spelling(key), 24))).changed() {
            group.retain(|name| name != key);
            group.extend(is_in.then(|| key.clone()));
        }
    }
}

fn which_source(ui: &mut Ui, source: &UnknownSource, options: &mut Options) {
    for name in &source.counters {
        let label = format!("The same attempts as in {}: count them once", widgets::name(name, 40));
        reveal(ui.radio_value(&mut options.source, Some(name.clone()), label));
    }
    let label = "Separate attempts, such as another account's: add them";
    reveal(ui.radio_value(&mut options.source, Some(source.own_name.clone()), label));
}

pub(super) fn lowered(ui: &mut Ui, plan: &Plan, options: &mut Options) {
    let Some(sentence) = plan.lowered_sentence() else { return };
    ui.add(Label::new(RichText::new(format::one_line(&sentence)).color(theme::UNLUCKY)).wrap());
    let taken: Option<bool> = options.is_corrected.or(plan.unsettled.is_none().then_some(false));
    for (is_corrected, label) in [(false, "They still count"), (true, "I corrected it: count only what it has now")] {
        if reveal(ui.radio(taken == Some(is_corrected), label)).clicked() {
            options.is_corrected = Some(is_corrected);
        }
    }
}

pub(super) fn histories(ui: &mut Ui, plan: &Plan, options: &mut Options) {
    if plan.remarks.earlier_kills == 0 {
        return;
    }
    let question: &str = "The kill count starts again, as after a League. Which kills do you want?";
    ui.add(Label::new(RichText::new(question).color(theme::UNLUCKY)).wrap());
    reveal(ui.radio_value(&mut options.all_histories, false, "Only those since then"));
    let kills: String = format::counted(plan.remarks.earlier_kills, "kill");
    reveal(ui.radio_value(&mut options.all_histories, true, format!("The {kills} before that too")));
}
