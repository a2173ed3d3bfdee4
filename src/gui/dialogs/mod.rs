//! What opens over a view. Forms for edits are [`Form`]s, which show their effect before they save.

mod character;
mod character_list;
mod character_search;
mod characters;
mod difficulties;
mod drop;
mod export;
mod file;
mod form;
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
mod share;
mod target;
pub(super) mod typed;
mod unsaved;

pub(super) use character::{CharacterForm, ResetForm};
pub(super) use character_list::CharacterListForm;
pub(super) use characters::CharactersDialog;
pub(super) use drop::DropForm;
pub(super) use export::ExportDialog;
pub(super) use file::{FileDialog, FileKind};
pub(super) use form::{Confirm, Form, FormDialog};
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

/// Escape closes a dialog. A click beside it does not, since that would lose what was typed.
pub(super) fn show_top(ctx: &egui::Context, view: &mut ViewContext, dialogs: &mut Vec<Box<dyn Dialog>>) {
    let Some(dialog) = dialogs.last_mut() else { return };
    let room = ctx.content_rect().size() - egui::vec2(56.0, 96.0);
    let had_popup = ctx.any_popup_open();
    let frame = theme::dialog();
    let title = dialog.title();
    let modal = egui::Modal::new(egui::Id::unique(("dialog", &title)))
        .frame(frame)
        .backdrop_color(theme::WINDOW.gamma_multiply(0.75));
    let shown = modal.show(ctx, |ui| {
        ui.set_width(dialog.width().min(room.x));
        widgets::heading(ui, &title);
        ui.add_space(space::SMALL);
        let body =
            egui::ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).auto_shrink([false, true]);
        body.show(ui, |ui| dialog.ui(ui, view)).inner
    });
    let is_escaped = !had_popup && ctx.input(|input| input.key_pressed(egui::Key::Escape));
    if shown.inner == Flow::Close || is_escaped {
        dialogs.pop();
        ctx.request_repaint();
    }
}
