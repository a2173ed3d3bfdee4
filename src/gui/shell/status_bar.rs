//! The last thing that happened, whether it is saved, and whether the hotkeys work.

use egui::{Label, RichText, Sides, Ui};

use crate::app::{HotkeyAction, Status};
use crate::gui::dialogs::import;
use crate::gui::hotkeys::binding;
use crate::gui::{Message, Request, Tab, ViewContext, WindowAction, space, theme, widgets};
use crate::report::outcome;
use crate::text::format;
use crate::time::{MINUTE, Time, local};

/// How long the bar tells of the last save and the last action. After that the undo button still names it.
const RECENT_MILLIS: i64 = 5 * MINUTE;

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext, status: &Status, message: Option<&Message>, with_undo: bool) {
    let frame = theme::bar().fill(theme::WINDOW).inner_margin(egui::vec2(space::PADDING, space::TIGHT));
    egui::Panel::bottom("status bar").frame(frame).show(ui, |ui| {
        theme::use_small_controls(ui);
        ui.style_mut().override_font_id = Some(theme::small());
        if let Some(Message::Error(trouble)) = message {
            ui.add(Label::new(RichText::new(format::one_line(trouble)).color(theme::DANGER)).wrap());
        }
        let saved_at: Option<Time> = status.saved_at.filter(|at| status.unsaved.is_none() && is_recent(ui, view, *at));
        let saved: Option<String> = saved_at.map(|at| format!("Saved {}", local::clock(at)));
        let news: Option<String> = match message {
            Some(Message::Info(news)) => Some(format::one_line(news)),
            _ => undo_hint(ui, view),
        };
        let text = saved.into_iter().chain(news).collect::<Vec<String>>().join(" · ");
        Sides::new().shrink_left().truncate().show(
            ui,
            |ui| ui.label(RichText::new(text).color(theme::MUTED)),
            |ui| {
                hotkey_state(ui, view);
                import::follow_state(ui, view);
                if with_undo && !view.ledger.history().lines().is_empty() {
                    let size = egui::vec2(28.0, 22.0);
                    widgets::redo_button(ui, view, size);
                    widgets::undo_button(ui, view, size);
                }
            },
        );
    });
}

/// If it is, a frame is drawn when it no longer is.
fn is_recent(ui: &Ui, view: &ViewContext, time: Time) -> bool {
    let millis_left: i64 = RECENT_MILLIS - view.now.since(time);
    if millis_left > 0 {
        widgets::wake_in(ui, millis_left);
    }
    millis_left > 0
}

fn undo_hint(ui: &Ui, view: &ViewContext) -> Option<String> {
    let action = view.ledger.next_to_undo().filter(|action| is_recent(ui, view, action.logged))?;
    let last = outcome::summary(view.state, &action.summary());
    Some(format!("Undo takes back {}", format::one_line(&last)))
}

fn hotkey_state(ui: &mut Ui, view: &mut ViewContext) {
    let hotkeys = &view.settings.hotkeys;
    let troubled = HotkeyAction::ALL.into_iter().find(|hotkey| view.keys.error(*hotkey).is_some());
    let has_global_key = HotkeyAction::ALL.into_iter().any(|hotkey| view.keys.global_key(hotkey).is_some());
    let (text, colour) = match troubled {
        _ if !hotkeys.enabled => ("Hotkeys off".to_owned(), theme::MUTED),
        _ if view.keys.unavailable().is_some() && !has_global_key => {
            ("No global hotkeys here".to_owned(), theme::UNLUCKY)
        }
        Some(hotkey) => (format!("{} is not available", binding::text_of(hotkeys, hotkey)), theme::DANGER),
        None if view.has_several_hunts() => return counted_hunt(ui, view),
        None => ("Hotkeys on".to_owned(), theme::MUTED),
    };
    let button = egui::Button::new(RichText::new(text).color(colour)).frame_when_inactive(false);
    if ui.add(button).on_hover_text("See the hotkeys in Settings").clicked() {
        view.requests.push(Request::ShowHotkeySettings);
    }
    if view.opened_hunt().is_some() {
        counted_hunt(ui, view);
    }
}

fn counted_hunt(ui: &mut Ui, view: &mut ViewContext) {
    let Some((target, item)) = view.counted_hunt() else { return };
    let letters: usize = if ui.ctx().content_rect().width() < 760.0 { 16 } else { 40 };
    let colour = if view.opened_hunt().is_some() { theme::GOLD } else { theme::MUTED };
    let is_a_set: bool = target.wanted_items().nth(1).is_some();
    let name: &str = if is_a_set { target.name() } else { item.name() };
    let text = RichText::new(format!("Counting {}", widgets::name(name, letters))).color(colour);
    let button = ui.add(egui::Button::new(text).frame_when_inactive(false));
    if button.on_hover_text("Show the hunt that the keys count").clicked() {
        if is_a_set {
            view.select_set(target);
        } else {
            view.select(target.id(), item.id());
        }
        view.act(WindowAction::Show(Tab::Farm));
    }
}
