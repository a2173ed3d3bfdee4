//! The preview's questions: kills that may be in the history already, and a log with several histories.

use egui::{Label, RichText, Ui};

use crate::gui::widgets::reveal;
use crate::gui::{theme, widgets};
use crate::import::{Options, Overlap, Plan};
use crate::text::format;

const MOST_SHOWN: usize = 3;

pub(super) fn show(ui: &mut Ui, plan: &Plan, options: &mut Options) {
    let asked: Vec<String> = match &plan.unsettled {
        Some(unsettled) => vec![format::sentence(&format!("{unsettled}. Which is it?"))],
        None => plan.questions.iter().map(ToString::to_string).collect(),
    };
    if asked.is_empty() {
        return;
    }
    for question in asked.iter().take(MOST_SHOWN) {
        ui.add(Label::new(RichText::new(format::one_line(question)).color(theme::UNLUCKY)).wrap());
    }
    if asked.len() > MOST_SHOWN {
        widgets::muted(ui, format!("And {} more like these.", asked.len() - MOST_SHOWN));
    }
    let answers = [
        (Overlap::Same, "They are the same kills: count them once"),
        (Overlap::Separate, "They are other kills: count both"),
    ];
    for (answer, label) in answers {
        let is_taken: bool = plan.unsettled.is_none()
            && plan.questions.iter().all(|question| question.counted_once == (answer == Overlap::Same));
        if reveal(ui.radio(is_taken, label)).clicked() {
            options.overlap = Some(answer);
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
