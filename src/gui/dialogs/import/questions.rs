//! The preview's question, where kills in the file may be in the history already.

use egui::{Label, RichText, Ui};

use crate::gui::widgets::reveal;
use crate::gui::{theme, widgets};
use crate::import::{Options, Overlap, Plan};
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
