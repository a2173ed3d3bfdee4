//! The rows of a form.

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{Align, Event, Key, Label, Layout, Response, RichText, TextEdit, Ui, UiBuilder, vec2};

use super::controls::reveal;
use crate::gui::{space, theme};

fn label_width(ui: &Ui) -> f32 {
    (ui.available_width() * 0.3).min(118.0)
}

/// A label, and beside it whatever `control` adds.
pub(in crate::gui) fn labelled<R>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(label_width(ui), ui.spacing().interact_size.y);
    let row = ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.add(Label::new(RichText::new(label).color(theme::MUTED)).wrap());
        });
        ui.vertical(|ui| ui.horizontal_wrapped(control).inner).inner
    });
    row.inner
}

pub(in crate::gui) fn field(ui: &mut Ui, label: &str, text: &mut String, hint: &str) -> Response {
    labelled(ui, label, |ui| {
        let edit = TextEdit::singleline(text).id_salt(label).hint_text(hint.to_owned()).desired_width(f32::INFINITY);
        ui.visuals_mut().weak_text_color = Some(theme::EXAMPLE);
        let response = ui.add(edit).accessible_name(label);
        ui.data_mut(|data| data.insert_temp(egui::Id::unique(("field", label)), response.id));
        // After Tab, typing replaces the text. Adding to a count that was filled in would give a wrong one.
        if response.gained_focus() && !ui.input(|input| input.pointer.any_down() || input.pointer.any_released()) {
            enter_field(ui.ctx(), response.id);
        }
        reveal(response)
    })
}

/// Puts the cursor in a field, with its text selected so that typing replaces it.
pub(in crate::gui) fn enter_field(ctx: &egui::Context, field: egui::Id) {
    ctx.memory_mut(|memory| memory.request_focus(field));
    if let Some(mut state) = TextEdit::load_state(ctx, field) {
        // The field brings the end back within its text.
        state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(1_000_000))));
        state.store(ctx, field);
    }
}

/// The field that was last drawn with this label.
pub(in crate::gui) fn field_labelled(ctx: &egui::Context, label: &str) -> Option<egui::Id> {
    ctx.data(|data| data.get_temp(egui::Id::unique(("field", label))))
}

/// A small line under a field: how its text was read, or what is wrong with it.
pub(in crate::gui) fn field_note(ui: &mut Ui, note: &str, colour: egui::Color32) {
    let indent = label_width(ui) + ui.spacing().item_spacing.x;
    ui.add_space(-space::SMALL);
    ui.horizontal_top(|ui| {
        ui.add_space(indent);
        ui.add(Label::new(RichText::new(note).font(theme::small()).color(colour)).wrap());
    });
}

/// A note that changes as the player types. It keeps one height, so that the fields under it stay where they are.
/// What doesn't fit shows on hover.
pub(in crate::gui) fn steady_note(ui: &mut Ui, note: &str, colour: egui::Color32) {
    const FITS_ONE_LINE: f32 = 340.0;
    let indent: f32 = label_width(ui) + ui.spacing().item_spacing.x;
    let width: f32 = ui.available_width() - indent;
    let mut job = LayoutJob::simple(note.to_owned(), theme::small(), colour, width);
    job.wrap.max_rows = if width >= FITS_ONE_LINE { 1 } else { 2 };
    let height: f32 = job.wrap.max_rows as f32 * ui.fonts_mut(|fonts| fonts.row_height(&theme::small())).ceil();
    ui.add_space(-space::SMALL);
    let (_, place) = ui.allocate_space(vec2(ui.available_width(), height));
    let text = ui.painter().layout_job(job);
    ui.new_child(UiBuilder::new().max_rect(place.with_min_x(place.left() + indent))).label(text);
}

/// True on a press of Enter that no button or menu takes. A key that is held down counts once.
pub(in crate::gui) fn is_entered(ui: &Ui) -> bool {
    let is_on_a_control: bool = ui.memory(|memory| memory.focused().is_some()) && !ui.ctx().text_edit_focused();
    let is_press = |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. });
    !is_on_a_control && !ui.ctx().any_popup_open() && ui.input(|input| input.events.iter().any(is_press))
}

/// One of many options, which may have long names.
pub(in crate::gui) fn drop_down<T: PartialEq + Copy>(ui: &mut Ui, label: &str, value: &mut T, options: &[(T, &str)]) {
    let shown = options.iter().find(|(option, _)| option == value).map_or("", |(_, name)| name);
    labelled(ui, label, |ui| {
        let list = egui::ComboBox::from_id_salt(label).width(ui.available_width().min(260.0)).height(300.0).truncate();
        let list = list.selected_text(super::name(shown, 34)).show_ui(ui, |ui| {
            for (option, name) in options {
                if reveal(ui.selectable_value(value, *option, super::name(name, 34))).clicked() {
                    ui.close();
                }
            }
        });
        reveal(list.response.accessible_name(label));
    });
}

pub fn choice_field<T: PartialEq + Copy>(ui: &mut Ui, label: &str, value: &mut T, options: &[(T, &str)]) -> bool {
    labelled(ui, label, |ui| super::choice(ui, value, options))
}

/// A field with no label beside it. `spoken` names it for a screen reader.
pub(in crate::gui) fn search_field(ui: &mut Ui, text: &mut String, hint: &str, spoken: &str, width: f32) -> Response {
    let edit = TextEdit::singleline(text).id_salt(spoken).hint_text(hint.to_owned()).desired_width(width);
    reveal(ui.add(edit).accessible_name(spoken))
}
