//! Buttons, switches and menus.

use egui::containers::menu::MenuButton;
use egui::{Button, Rect, Response, RichText, Role, Sense, Stroke, Ui, WidgetInfo};

use crate::gui::{ViewContext, WindowAction, size, space, theme};

/// The one deep red button of a screen.
pub(in crate::gui) fn primary_button(ui: &mut Ui, is_enabled: bool, button: Button) -> Response {
    let style = ui.style().clone();
    let widgets = &mut ui.visuals_mut().widgets;
    for (look, fill) in [
        (&mut widgets.inactive, theme::PRIMARY),
        (&mut widgets.hovered, theme::PRIMARY_LIT),
        (&mut widgets.active, theme::PRIMARY_LIT),
    ] {
        look.weak_bg_fill = fill;
        look.bg_stroke = Stroke::new(1.0, theme::BRASS);
        look.fg_stroke.color = theme::GOLD;
    }
    let response = ui.add_enabled(is_enabled, button);
    ui.set_style(style);
    reveal(response)
}

/// Scrolls to a control when the keyboard reaches it.
pub(in crate::gui) fn reveal(response: Response) -> Response {
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    response
}

pub(in crate::gui) fn menu(ui: &mut Ui, button: Button, entries: impl FnOnce(&mut Ui)) -> Response {
    let with_room = |ui: &mut Ui| {
        ui.spacing_mut().button_padding = egui::vec2(space::GAP, space::SMALL);
        ui.spacing_mut().item_spacing.y = space::TIGHT;
        entries(ui);
    };
    reveal(MenuButton::from_button(button).ui(ui, with_room).0)
}

/// A painted area that acts, and is announced, as a button.
pub(in crate::gui) fn clickable(ui: &Ui, rect: Rect, id: impl egui::AsIdSalt, sense: Sense, spoken: &str) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(id), sense);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, spoken));
    reveal(response)
}

/// A tab's content, scrolling when it is taller than the window.
pub(in crate::gui) fn page<R>(ui: &mut Ui, id: &str, content: impl FnOnce(&mut Ui) -> R) -> R {
    egui::ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, content).inner
}

pub(in crate::gui) fn copyable(ui: &mut Ui, view: &mut ViewContext, text: String) {
    ui.horizontal(|ui| {
        if reveal(ui.button("Copy").accessible_name(format!("Copy {text}"))).clicked() {
            ui.ctx().copy_text(text.clone());
            view.show_info(format!("Copied: {text}"));
        }
        ui.add(egui::Label::new(RichText::new(text).monospace()).wrap());
    });
}

/// A card across the whole width.
pub(in crate::gui) fn card(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    theme::card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        content(ui);
    });
    ui.add_space(space::CARDS - ui.spacing().item_spacing.y);
}

/// A card that fills the room that is left.
pub(in crate::gui) fn full_card<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    let filled = |ui: &mut Ui| {
        ui.set_min_size(ui.available_size());
        content(ui)
    };
    theme::card().show(ui, filled).inner
}

/// Says whether it was pressed.
pub(in crate::gui) fn button(ui: &mut Ui, label: &str) -> bool {
    reveal(ui.button(super::text::bold(label, size::NAME))).clicked()
}

/// A row of buttons or options, which wraps between them and never within one.
pub(in crate::gui) fn row<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    let unwrapped = |ui: &mut Ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        content(ui)
    };
    ui.horizontal_wrapped(unwrapped).inner
}

/// The title of a tab that is about one target. Its buttons are added from right to left.
pub fn title(ui: &mut Ui, view: &mut ViewContext, text: &str, add: impl FnOnce(&mut Ui, &mut ViewContext)) {
    let buttons = |ui: &mut Ui| {
        add(ui, view);
        if !view.is_list_shown && button(ui, "Hunts") {
            view.act(WindowAction::Search);
        }
    };
    egui::Sides::new().shrink_left().truncate().show(ui, |ui| super::heading(ui, text), buttons);
}
