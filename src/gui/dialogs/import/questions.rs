//! The preview's questions: kills that may be in the history already, and a log with several histories.

use egui::{Label, RichText, Ui};

use crate::gui::widgets::reveal;
use crate::gui::{theme, widgets};
use crate::import::{Options, Overlap, Plan, UnknownSource, Unsettled};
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
    // The sentence and the answers for a moved row are those of `lowered`.
    if *unsettled == Unsettled::MovedRows {
        return;
    }
    let question = format::sentence(&format::one_line(&format!("{unsettled}. Which is it?")));
    ui.add(Label::new(RichText::new(question).color(theme::UNLUCKY)).wrap());
    let (answer, [same, separate]) = match unsettled {
        Unsettled::Source(source) => return which_source(ui, source, options),
        Unsettled::SharedCount(_) => (
            &mut options.character_totals,
            ["One total: a character has two names, or they all count together", "Each has its own count: add them up"],
        ),
        _ => (&mut options.boundary, ["One kill, which both tables have", "Two kills, one after the other"]),
    };
    reveal(ui.radio_value(answer, Some(Overlap::Same), same));
    reveal(ui.radio_value(answer, Some(Overlap::Separate), separate));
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
