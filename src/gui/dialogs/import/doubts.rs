//! Recent kills that contradict a hunt's facts, each with the button that takes it the other way.

use std::sync::{Arc, Mutex, PoisonError};

use egui::{Button, Label, RichText, TextWrapMode, Ui};

use crate::catalogue::{self, Doubt, Kinds};
use crate::gui::{Derived, ViewContext, theme, widgets};
use crate::model::State;
use crate::text::format;
use crate::time::{HOUR, Time};

const MOST_SHOWN: usize = 3;

/// The kinds that are collected, and the time since which a followed log's news is told.
type Inputs = (Kinds, Option<Time>);

fn first_moment(told_since: Option<Time>, now: Time) -> Time {
    now.plus(-HOUR).min(told_since.unwrap_or(Time::LAST))
}

fn recent_doubts(state: &State, (kinds, told_since): &Inputs, now: Time) -> (Vec<Doubt>, Time) {
    let kills: Vec<Doubt> = catalogue::doubts(state, state.targets(), *kinds, first_moment(*told_since, now));
    let next_change: Option<Time> = kills.iter().map(|doubt| doubt.at.plus(HOUR + 1)).filter(|end| *end > now).min();
    (kills, next_change.unwrap_or(Time::LAST))
}

pub(in crate::gui) fn doubted_kills(ui: &mut Ui, view: &mut ViewContext) {
    // Farm, Week and the Game page share one list.
    let shared: Arc<Mutex<Derived<Inputs, Vec<Doubt>>>> =
        ui.data_mut(|data| Arc::clone(data.get_temp_mut_or_default(egui::Id::unique("doubted kills"))));
    let inputs: Inputs = (view.settings.collects, view.following.told_since);
    let logged: Arc<Vec<Doubt>> =
        shared.lock().unwrap_or_else(PoisonError::into_inner).get(ui, view, inputs, recent_doubts);
    let refused =
        view.app.status().refused_kill.filter(|kill| kill.at >= first_moment(view.following.told_since, view.now));
    let refused: Option<Doubt> = refused.and_then(|kill| catalogue::refused_kill(view.state, kill));
    for doubt in refused.iter().chain(&*logged).take(MOST_SHOWN) {
        let answer: &str = if doubt.is_counted { "Correct the hunt" } else { "Count it" };
        ui.horizontal_wrapped(|ui| {
            theme::use_small_controls(ui);
            ui.add(Label::new(RichText::new(format::one_line(&doubt.sentence)).color(theme::UNLUCKY)).wrap());
            let button = Button::new(answer).wrap_mode(TextWrapMode::Extend);
            if widgets::reveal(ui.add(button)).on_hover_text(&doubt.correction).clicked() {
                view.submit(doubt.command.clone());
            }
        });
    }
}
