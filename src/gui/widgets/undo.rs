//! Undo and redo buttons. They keep their size, and say what they take back when pointed at.

use egui::{Button, Rect, Ui, Vec2};

use super::controls::reveal;
use super::icons::paint_icon;
use super::text::name;
use crate::app::HotkeyAction;
use crate::gui::{ViewContext, WindowAction, theme};
use crate::journal::{Summary, Transaction};
use crate::report::look::Icon;
use crate::report::outcome;
use crate::text::format;

pub(in crate::gui) fn undo_button(ui: &mut Ui, view: &mut ViewContext, size: Vec2) {
    step_button(ui, view, (WindowAction::Hotkey(HotkeyAction::Undo), Icon::UNDO), view.ledger.next_to_undo(), size);
}

pub(in crate::gui) fn redo_button(ui: &mut Ui, view: &mut ViewContext, size: Vec2) {
    step_button(ui, view, (WindowAction::Redo, Icon::REDO), view.ledger.next_to_redo(), size);
}

fn step_button(
    ui: &mut Ui,
    view: &mut ViewContext,
    (action, icon): (WindowAction, Icon),
    step: Option<&Transaction>,
    size: Vec2,
) {
    let verb = action.label();
    let button = ui.add_enabled(step.is_some(), Button::new(()).min_size(size));
    let place = Rect::from_center_size(button.rect.center(), Vec2::splat((size.y - 10.0).min(17.0)));
    paint_icon(ui.painter(), place, icon, if step.is_some() { theme::TEXT } else { theme::GREYED });
    let Some(summary) = step.map(Transaction::summary) else {
        button.accessible_name(verb).on_disabled_hover_text(format!("Nothing to {}", verb.to_lowercase()));
        return;
    };
    let whole = outcome::summary(view.state, &summary);
    let is_active = |target| {
        view.state.target(target).ok().map(|target| target.id()) == view.active_target().map(|active| active.id())
    };
    let short = match summary {
        Summary::Kills { target, count: 1, .. } if is_active(target) => "kill".to_owned(),
        Summary::Kills { target, count, .. } if is_active(target) => format::counted(count.into(), "kill"),
        _ => whole.clone(),
    };
    let hint = format!("{verb} {}\n{}", name(&whole, 300), action.shortcut_text(ui.ctx()));
    if reveal(button.accessible_name(format!("{verb} {short}"))).on_hover_text(hint).clicked() {
        view.act(action);
    }
}
