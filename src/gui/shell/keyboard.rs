//! The window's own shortcuts.

use egui::{Event, Key};

use crate::gui::hotkeys::{binding, press};
use crate::gui::{Tab, ViewContext, WindowAction};

/// Takes the key presses that are shortcuts, so that no widget acts on them as well.
pub(super) fn read_shortcuts(ctx: &egui::Context, view: &mut ViewContext, tab: Tab) {
    let is_typing = ctx.text_edit_focused();
    // On the Farm tab Space is always a kill, or a stray Tab would send kills to some button.
    // Enter presses the focused control there.
    let is_on_a_control = ctx.memory(|memory| memory.focused().is_some());
    let space_is_a_kill = !is_typing
        && !ctx.any_popup_open()
        && view.active_target().is_some()
        && (tab == Tab::Farm || (tab == Tab::History && !is_on_a_control));
    let is_available = |action: WindowAction, key: Key| match (action, key) {
        (_, Key::Space) => space_is_a_kill,
        (WindowAction::Hotkey(_) | WindowAction::Redo, _) => !is_typing,
        _ => true,
    };

    let mut events = ctx.input_mut(|input| std::mem::take(&mut input.events));
    events.retain(|event| {
        let Event::Key { key, physical_key, pressed: true, repeat, modifiers } = *event else { return true };
        // A key that types, such as a digit, stays with the field that has the cursor.
        let text = press::names(key, physical_key, modifiers, ctx.os()).unwrap_or_default().into_iter().next();
        let text = text.filter(|text| !is_typing || text.contains('F') || text.contains('+'));
        if text.as_ref().is_some_and(|text| view.keys.is_grabbed(text) && !text.contains("Num")) {
            return false;
        }
        let bound = text.filter(|text| !view.keys.is_grabbed(text));
        let bound = bound.and_then(|text| binding::bound_to(&view.settings.hotkeys, &text));
        if let Some(hotkey) = bound {
            // It does what it would do from the game, whichever hunt is open.
            if !repeat {
                view.submit(hotkey.action(view.settings));
            }
            return false;
        }
        match WindowAction::of_shortcut(key, modifiers).filter(|action| is_available(*action, key)) {
            Some(action) if !repeat => view.act(action),
            Some(_) => {}
            None => return !(repeat && !is_typing && matches!(key, Key::Enter | Key::Space)),
        }
        false
    });
    ctx.input_mut(|input| input.events = events);
}

/// Keyboard focus is shown only by a change of border, which is too faint on its own.
pub(super) fn paint_focus_ring(ctx: &egui::Context) {
    let focused = ctx.memory(|memory| memory.focused()).and_then(|id| ctx.read_response(id));
    if let Some(focused) = focused.filter(|_| !ctx.text_edit_focused()) {
        let ring = egui::Stroke::new(2.0, crate::gui::theme::GOLD);
        let painter = ctx.layer_painter(focused.layer_id);
        painter.rect_stroke(focused.interact_rect, crate::gui::theme::CORNER, ring, egui::StrokeKind::Inside);
    }
}
