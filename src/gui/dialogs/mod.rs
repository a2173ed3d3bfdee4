//! What opens over a view. Forms for edits are [`Form`]s, which show their effect before they save.

mod character;
mod character_list;
mod character_search;
mod characters;
mod difficulties;
mod drop;
mod export;
mod file;
mod folder;
mod form;
mod head_start;
mod hunt;
pub(super) mod import;
mod item;
mod kills;
mod link;
mod look;
mod merge;
mod note;
mod options;
mod raids;
mod rebind;
mod route;
mod saved;
mod share;
mod target;
pub(super) mod typed;
mod unsaved;

pub(super) use character::{CharacterForm, ResetForm};
pub(super) use character_list::CharacterListForm;
pub(super) use characters::CharactersDialog;
pub(super) use drop::DropForm;
pub(super) use export::ExportDialog;
pub(super) use file::{FileDialog, FileKind, own_file_dialogs};
pub(super) use folder::{FolderDialog, chosen_switch};
pub(super) use form::{Confirm, Form, FormDialog};
pub(super) use head_start::with_head_start;
pub(super) use hunt::HuntForm;
pub(super) use item::ItemForm;
pub(super) use kills::{AddKillsForm, AddSessionForm, EditKillsForm, TotalForm};
pub(super) use look::LookForm;
pub(super) use note::NoteForm;
pub(super) use options::RuleFields;
pub(super) use raids::RaidsDialog;
pub(super) use rebind::{RebindDialog, desktop_command, windows_notes};
pub(super) use route::RouteForm;
pub(super) use share::ShareDialog;
pub(super) use target::TargetForm;
pub(super) use typed::{FormError, count as typed_count};
pub(super) use unsaved::UnsavedWarning;

use crate::gui::{Dialog, Flow, ViewContext, space, theme, widgets};

/// The least gap between a dialog and the window's edge.
const EDGE: f32 = 12.0;
/// A window that is higher than this leaves more room above its dialogs.
const ROOMY_HEIGHT: f32 = 600.0;

/// Then a table leaves out its lesser columns, so that its buttons stay in view.
fn is_narrow(ui: &egui::Ui) -> bool {
    ui.available_width() < 520.0
}

/// Escape closes a dialog. A click beside it does not, since that would lose what was typed.
pub(super) fn show_top(ctx: &egui::Context, view: &mut ViewContext, dialogs: &mut Vec<Box<dyn Dialog>>) {
    let Some(dialog) = dialogs.last_mut() else { return };
    let window: egui::Rect = ctx.content_rect();
    let had_popup = ctx.any_popup_open();
    let title = dialog.title();

    // The scroll bar has its place in the right margin, so that the fields keep their width when it appears.
    let bar_width: f32 = ctx.global_style().spacing.scroll.allocated_width();
    let mut frame = theme::dialog();
    let margins: egui::Vec2 = frame.total_margin().sum();
    frame.inner_margin.right -= bar_width as i8;
    let width: f32 = dialog.width().min(window.width() - margins.x - 2.0 * EDGE);

    // A dialog hangs from a fixed corner and grows downwards. A centred one would move with every new line.
    let top: f32 = EDGE + (window.height() - ROOMY_HEIGHT).max(0.0) * 0.3;
    let corner: egui::Vec2 = egui::vec2((window.width() - width - margins.x) / 2.0, top).round();
    let id = egui::Id::unique(("dialog", &title));
    let area = egui::Modal::default_area(id).anchor(egui::Align2::LEFT_TOP, corner).fade_in(false);
    let modal = egui::Modal::new(id).area(area).frame(frame).backdrop_color(theme::WINDOW.gamma_multiply(0.75));
    let shown = modal.show(ctx, |ui| {
        ui.set_width(width + bar_width);
        widgets::heading(ui, &title);
        ui.add_space(space::SMALL);
        let height: f32 = window.height() - top - EDGE - margins.y - (ui.cursor().top() - ui.min_rect().top());
        let body = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        let content = |ui: &mut egui::Ui| {
            ui.set_width(width);
            dialog.ui(ui, view)
        };
        body.auto_shrink([false, true]).show(ui, content).inner
    });
    let is_escaped = !had_popup && ctx.input(|input| input.key_pressed(egui::Key::Escape));
    if shown.inner == Flow::Close || is_escaped {
        dialogs.pop();
        ctx.request_repaint();
    }
}
