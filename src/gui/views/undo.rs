//! Undo and redo buttons that say what they take back.

use egui::{Button, Ui, Vec2};

use crate::gui::action::Action;
use crate::gui::scene::Scene;
use crate::gui::widgets;
use crate::ledger::{self, Summary};
use crate::report::{format, outcome};
use crate::tracker::Quick;

/// `size` is the most width and the least height.
pub(in crate::gui) fn undo_button(ui: &mut Ui, scene: &mut Scene, size: Vec2) {
    step_button(ui, scene, Action::Quick(Quick::Undo), scene.book.next_to_undo(), size);
}

/// Shown only while there is something to redo.
pub(in crate::gui) fn redo_button(ui: &mut Ui, scene: &mut Scene, size: Vec2) {
    if let Some(undone) = scene.book.next_to_redo() {
        step_button(ui, scene, Action::Redo, Some(undone), size);
    }
}

fn step_button(ui: &mut Ui, scene: &mut Scene, action: Action, step: Option<&ledger::Action>, size: Vec2) {
    let verb = action.label();
    let Some(summary) = step.map(ledger::Action::summary) else {
        ui.add_enabled(false, Button::new(verb).min_size(size * Vec2::Y));
        return;
    };
    let whole = outcome::summary(scene.ledger, &summary);
    let is_active = |target| {
        scene.ledger.target(target).ok().map(|target| target.id()) == scene.active_target().map(|active| active.id())
    };
    let short = match summary {
        Summary::Kills { target, count: 1, .. } if is_active(target) => "kill".to_owned(),
        Summary::Kills { target, count, .. } if is_active(target) => format::counted(count.into(), "kill"),
        _ => whole.clone(),
    };
    let text = widgets::name(&format!("{verb} {short}"), (size.x / 7.5) as usize);
    let button = Button::new(text).wrap_mode(egui::TextWrapMode::Extend).min_size(size * Vec2::Y);
    let hint = format!("{verb} {}\n{}", widgets::name(&whole, 300), action.shortcut_text(ui.ctx()));
    if widgets::reveal(ui.add(button)).on_hover_text(hint).clicked() {
        scene.act(action);
    }
}
