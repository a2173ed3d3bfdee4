//! Recent kills that contradict a hunt's facts, each with the button that believes the kill.

use egui::{Button, Label, RichText, TextWrapMode, Ui};

use crate::catalogue::{self, Doubt};
use crate::gui::{ViewContext, theme, widgets};
use crate::text::format;
use crate::time::{HOUR, Time};

const MOST_SHOWN: usize = 3;

pub(in crate::gui) fn doubted_kills(ui: &mut Ui, view: &mut ViewContext) {
    let since: Time = view.now.plus(-HOUR).min(view.following.told_since.unwrap_or(Time::LAST));
    let refused = view.app.status().refused_kill.filter(|kill| kill.at >= since);
    let mut doubts: Vec<Doubt> = Vec::from_iter(refused.and_then(|kill| catalogue::refused_kill(view.state, kill)));
    doubts.extend(catalogue::doubts(view.state, view.state.targets(), view.settings.collects, since));
    for doubt in doubts.into_iter().take(MOST_SHOWN) {
        ui.horizontal_wrapped(|ui| {
            theme::use_small_controls(ui);
            ui.add(Label::new(RichText::new(format::one_line(&doubt.sentence)).color(theme::UNLUCKY)).wrap());
            let answer: &str = if doubt.is_counted { "Correct the hunt" } else { "Count it" };
            let button = ui.add(Button::new(answer).wrap_mode(TextWrapMode::Extend));
            if widgets::reveal(button).on_hover_text(&doubt.correction).clicked() {
                view.submit(doubt.command);
            }
        });
    }
}
