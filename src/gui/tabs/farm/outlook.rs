//! What stands between the buttons and the plot: how to get it, who can still loot a boss, remarks, and open questions.

use std::collections::HashMap;

use egui::{Button, Label, RichText, Ui};

use crate::catalogue;
use crate::commands::{Command, Who};
use crate::gui::dialogs::{DropForm, FormDialog};
use crate::gui::{Tab, ViewContext, WindowAction, size, space, theme, widgets};
use crate::journal::{Id, TargetSpec};
use crate::model::{Character, Item, State, Target};
use crate::report::collection::{short_directions, wowhead_link};
use crate::report::overall::{Combined, rate_remark};
use crate::report::projection::CutoffAdvice;
use crate::report::streak::{StreakSummary, drop_past_pity};
use crate::text::format;
use crate::time::Time;

/// A sentence for each item that has other sources. It covers them all, since on a route each kill brings another item.
pub(super) type Sources = HashMap<Id, String>;

pub(super) fn sources(state: &State, (): &(), _: Time) -> (Sources, Time) {
    let mut sources: Sources = Sources::new();
    for combined in Combined::all(state) {
        let sentence: String = combined.sentence();
        sources.extend(combined.sources.iter().map(|(_, item, _)| (item.id(), sentence.clone())));
    }
    (sources, Time::LAST)
}

/// A set's page has no `hunt`.
pub(super) fn show(ui: &mut Ui, view: &mut ViewContext, target: &Target, hunt: Option<(&Item, &Sources)>) {
    let before = ui.style().clone();
    let top = ui.cursor().top();
    theme::use_low_controls(ui);
    directions(ui, view, target, hunt.map(|(item, _)| item));
    characters(ui, view, target, hunt.map(|(item, _)| item));
    if let Some((item, sources)) = hunt {
        for remark in sources.get(&item.id()).into_iter().chain(&rate_remark(item)) {
            widgets::muted(ui, remark);
        }
        questions(ui, view, target, item);
    }
    if ui.cursor().top() > top {
        ui.add_space(space::ROW);
    }
    ui.set_style(before);
}

/// One line on how to get the item. On a set's page it is about the place alone.
fn directions(ui: &mut Ui, view: &mut ViewContext, target: &Target, item: Option<&Item>) {
    let Some(text) = short_directions(target, item).filter(|text| !text.is_empty()) else { return };
    ui.horizontal_wrapped(|ui| {
        ui.add(Label::new(RichText::new(format::sentence(&text)).font(theme::small()).color(theme::MUTED)).wrap());
        if let Some(item_id) = item.and_then(|item| item.spec.catalogue_id) {
            widgets::web_link(ui, view, "Wowhead", &wowhead_link(item_id));
        }
    });
}

fn characters(ui: &mut Ui, view: &mut ViewContext, target: &Target, item: Option<&Item>) {
    let is_offered = |character: &Character| {
        target.is_farmed_by(character) && item.is_none_or(|item| character.can_loot(&item.spec))
    };
    let Some(locks) = view.state.locks(target, view.now) else { return };
    if catalogue::returns(target, view.now).is_some() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = space::SMALL;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        if view.state.characters().next().is_none() {
            widgets::muted(ui, "With your characters added, lootluck shows who can still loot it.");
            if ui.button("Add characters").clicked() {
                view.act(WindowAction::Show(Tab::Week));
            }
        }
        if view.state.characters().any(is_offered) {
            widgets::muted(ui, "Log a kill for");
        } else if view.state.characters().any(|character| locks.lockout.includes(character)) {
            widgets::muted(ui, "None of your characters has the level, faction or class for it.");
        }
        // Locked names keep their places, or a double click would hit the next name along.
        for character in view.state.characters().filter(|character| is_offered(character)) {
            let name = widgets::name(&character.spec.name, 20);
            let is_ready = locks.ready.contains(&character);
            let text = widgets::character_name(character, size::COMPACT);
            let text = if is_ready { text } else { text.strikethrough() };
            let spoken = format!("{name}: {}", if is_ready { "ready" } else { "locked" });
            let button = ui.add_enabled(is_ready, Button::new(text)).accessible_name(spoken);
            if widgets::reveal(button).on_hover_text(format!("Log a kill for {name}")).clicked() {
                let who = Who::Character(character.spec.id);
                view.submit(Command::Kill {
                    target: target.id(),
                    count: 1,
                    at: None,
                    who,
                    difficulty: view.state.difficulty_to_choose(&[target], |item| view.settings.collects.wants(item)),
                    force: false,
                });
            }
        }
    });
}

fn questions(ui: &mut Ui, view: &mut ViewContext, target: &Target, item: &Item) {
    if let Some(advice) = CutoffAdvice::new(target)
        && ask(ui, advice.sentence(), format!("Use a {}-minute cutoff", advice.suggested_minutes))
    {
        let idle_seconds = Some(advice.suggested_minutes * 60);
        view.submit(Command::EditTarget(TargetSpec { idle_seconds, ..target.spec.clone() }));
    }
    if let Some(certain) = StreakSummary::new(item).overrun_pity() {
        let question = format!("It was guaranteed by kill {}. Which kill dropped it?", format::count(certain));
        if ask(ui, question, "Say which…".to_owned()) {
            view.open(FormDialog::new(DropForm::new(item, certain, view.now)));
        }
    }
    question_drop(ui, view, item);
}

pub(super) fn question_drop(ui: &mut Ui, view: &mut ViewContext, item: &Item) {
    if let Some((drop, certain)) = drop_past_pity(item) {
        let (kill, certain) = (format::count(drop.kills), format::count(certain));
        let question = format!("The last drop is on kill {kill}, but was guaranteed by kill {certain}.");
        if ask(ui, question, "Correct it…".to_owned()) {
            view.open(FormDialog::new(DropForm::correcting(item, drop, view.now)));
        }
    }
}

/// Says whether the answer was pressed.
fn ask(ui: &mut Ui, question: String, answer: String) -> bool {
    let row = ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(question).color(theme::UNLUCKY));
        widgets::reveal(ui.add(Button::new(answer).wrap_mode(egui::TextWrapMode::Extend))).clicked()
    });
    row.inner
}
