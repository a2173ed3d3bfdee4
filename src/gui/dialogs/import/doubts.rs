//! Recent kills that contradict a hunt's facts or a followed log, each with the button that takes it the other way.

use std::sync::{Arc, Mutex, PoisonError};

use egui::{Button, Label, Response, RichText, TextWrapMode, Ui};

use crate::catalogue::{self, Doubt, Kinds};
use crate::commands::{Command, PressWas};
use crate::gui::{Derived, ViewContext, theme, widgets};
use crate::model::{Itinerary, State};
use crate::report::doubted_presses::{self, DoubtedPress};
use crate::text::format;
use crate::time::{HOUR, Time};

const MOST_SHOWN: usize = 3;

/// The kinds that are collected, the time since which a followed log's news is told, and what the kill key walks through.
type Inputs = (Kinds, Option<Time>, Option<Itinerary>);

fn first_moment(told_since: Option<Time>, now: Time) -> Time {
    now.plus(-HOUR).min(told_since.unwrap_or(Time::LAST))
}

type Doubts = (Vec<Doubt>, Vec<DoubtedPress>);

fn recent_doubts(state: &State, (kinds, told_since, itinerary): &Inputs, now: Time) -> (Doubts, Time) {
    let kills: Vec<Doubt> = catalogue::doubts(state, state.targets(), *kinds, first_moment(*told_since, now));
    let presses: Vec<DoubtedPress> = doubted_presses::recent(state, itinerary.as_ref(), now);
    let times = kills.iter().map(|doubt| doubt.at).chain(presses.iter().map(|press| press.at));
    let changes = times.map(|at| at.plus(HOUR + 1)).chain(presses.iter().map(DoubtedPress::due_at_the_latest));
    let next_change: Option<Time> = changes.filter(|change| *change > now).min();
    ((kills, presses), next_change.unwrap_or(Time::LAST))
}

pub(in crate::gui) fn doubted_kills(ui: &mut Ui, view: &mut ViewContext) {
    // Farm, Week and the Game page share one list.
    let shared: Arc<Mutex<Derived<Inputs, Doubts>>> =
        ui.data_mut(|data| Arc::clone(data.get_temp_mut_or_default(egui::Id::unique("doubted kills"))));
    let inputs: Inputs = (view.settings.collects, view.following.told_since, view.settings.itinerary.clone());
    let doubts: Arc<Doubts> =
        shared.lock().unwrap_or_else(PoisonError::into_inner).get(ui, view, inputs, recent_doubts);
    let refused =
        view.app.status().refused_kill.filter(|kill| kill.at >= first_moment(view.following.told_since, view.now));
    let refused: Option<Doubt> = refused.and_then(|kill| catalogue::refused_kill(view.state, kill));
    let (logged, presses) = &*doubts;
    for doubt in refused.iter().chain(logged).take(MOST_SHOWN) {
        let answer: &str = if doubt.is_counted { "Correct the hunt" } else { "Count it" };
        ui.horizontal_wrapped(|ui| {
            theme::use_small_controls(ui);
            say(ui, &doubt.sentence);
            if button(ui, answer).on_hover_text(&doubt.correction).clicked() {
                view.submit(doubt.command.clone());
            }
        });
    }
    // One at a time, since an answer can settle the others.
    if let Some(press) = presses.iter().rfind(|press| press.is_due(view.following.grew, view.now)) {
        say(ui, &press.question);
        let labels = if press.is_counted { ["Yes", "No, take it back"] } else { ["Yes, count it", "No"] };
        ui.horizontal(|ui| {
            theme::use_small_controls(ui);
            for (label, answer) in labels.into_iter().zip([press.yes, PressWas::NoKillOfItsOwn]) {
                if button(ui, label).clicked() {
                    view.submit(Command::SettlePress { press: press.event, answer });
                }
            }
        });
    }
}

fn say(ui: &mut Ui, sentence: &str) {
    ui.add(Label::new(RichText::new(format::one_line(sentence)).color(theme::UNLUCKY)).wrap());
}

fn button(ui: &mut Ui, answer: &str) -> Response {
    widgets::reveal(ui.add(Button::new(answer).wrap_mode(TextWrapMode::Extend)))
}
