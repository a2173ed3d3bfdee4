//! The lines under the buttons: timer or lockout, projection, and anything that needs an answer.

use egui::{Button, RichText, Ui};

use crate::gui::action::{Action, Tab};
use crate::gui::dialogs::{DropForm, FormDialog};
use crate::gui::scene::Scene;
use crate::gui::{theme, widgets};
use crate::ledger::{Command, Item, Locks, Target, TargetSpec, Who};
use crate::report::format;
use crate::report::glance::{Glance, drop_past_pity};
use crate::report::overall::{Combined, rate_remark};
use crate::report::projection::{self, CutoffAdvice};
use crate::report::timer::{self, SessionTimer, TimerState};

pub(super) fn show(ui: &mut Ui, scene: &mut Scene, target: &Target, item: &Item) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = 22.0;
        ui.spacing_mut().button_padding.y = 1.0;
        match scene.ledger.locks(target, scene.now) {
            Some(locks) => lockout(ui, scene, target, &locks),
            None => session(ui, scene, target, item),
        }
        if item.spec.collected {
            return;
        }
        if let Some(sentence) = projection::sentence(scene.ledger, target, item, scene.now) {
            ui.label(sentence);
        }
        for remark in
            Combined::of(scene.ledger, item).map(|combined| combined.sentence()).into_iter().chain(rate_remark(item))
        {
            widgets::muted(ui, remark);
        }
        questions(ui, scene, target, item);
    });
}

fn session(ui: &mut Ui, scene: &Scene, target: &Target, item: &Item) {
    let timer = SessionTimer::new(target, scene.now);
    widgets::wake_for_timer(ui, timer);
    let (title, colour) = match timer.state {
        TimerState::Running => ("Session", theme::LUCKY),
        TimerState::IdleSoon(_) => ("Session", theme::UNLUCKY),
        TimerState::Idle if target.sessions.is_empty() => ("Session", theme::MUTED),
        TimerState::Idle => ("Last session", theme::MUTED),
    };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.label(RichText::new(format!("{title} {}", format::timer(timer.millis))).font(theme::bold(15.5)));
        ui.label(RichText::new(timer.state_text()).color(colour));
        ui.label(format!("· {}", timer::totals(target, item.streak)));
    });
}

fn lockout(ui: &mut Ui, scene: &mut Scene, target: &Target, locks: &Locks) {
    widgets::wake_for_countdown(ui, locks.next_reset.since(scene.now));
    ui.label(projection::lockout_sentence(locks, scene.now));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        if scene.ledger.characters().next().is_none() {
            widgets::muted(ui, "With your characters added, lootluck shows who can still loot it.");
            if ui.button("Add characters").clicked() {
                scene.act(Action::Show(Tab::Lockouts));
            }
        }
        // Locked names keep their places, or a double click would hit the next name along.
        for character in scene.ledger.characters().filter(|character| locks.lockout.includes(character)) {
            let name = widgets::name(&character.spec.name, 20);
            let is_ready = locks.ready.contains(&character);
            let text = if is_ready { RichText::new(&name) } else { RichText::new(&name).strikethrough() };
            let spoken = format!("{name}: {}", if is_ready { "ready" } else { "locked" });
            let button = ui.add_enabled(is_ready, Button::new(text)).accessible_name(spoken);
            if widgets::reveal(button).on_hover_text(format!("Log a kill for {name}")).clicked() {
                let who = Who::Character(character.spec.id);
                scene.submit(Command::Kill { target: target.id(), count: 1, at: None, who, force: false });
            }
        }
    });
}

fn questions(ui: &mut Ui, scene: &mut Scene, target: &Target, item: &Item) {
    let mut ask = |question: String, answer: String| {
        let row = ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(question).color(theme::UNLUCKY));
            widgets::reveal(ui.add(Button::new(answer).wrap_mode(egui::TextWrapMode::Extend))).clicked()
        });
        row.inner
    };
    if let Some(advice) = CutoffAdvice::new(target)
        && ask(advice.sentence(), format!("Use a {}-minute cutoff", advice.suggested_minutes))
    {
        scene.submit(Command::EditTarget(TargetSpec {
            idle_seconds: Some(advice.suggested_minutes * 60),
            ..target.spec.clone()
        }));
    }
    if let Some(certain) = Glance::new(item).overrun_pity()
        && ask(
            format!("It was guaranteed by kill {}. Which kill dropped it?", format::count(certain)),
            "Say which…".to_owned(),
        )
    {
        scene.open(FormDialog::new(DropForm::new(item, certain, scene.now)));
    }
    if let Some((drop, certain)) = drop_past_pity(item)
        && ask(
            format!(
                "The last drop is on kill {}, but was guaranteed by kill {}.",
                format::count(drop.kills),
                format::count(certain)
            ),
            "Correct it…".to_owned(),
        )
    {
        scene.open(FormDialog::new(DropForm::correcting(item, drop, scene.now)));
    }
}
