//! The table's name, and the ways to save it and to open another.

use egui::{Button, Ui};

use super::editor::Editor;
use crate::app::LootTableStore;
use crate::gui::widgets::field;
use crate::gui::{ViewContext, widgets};
use crate::journal::name_key;
use crate::lab::table::{LootItem, LootTable};

#[derive(Default)]
pub(super) struct Saving {
    /// `None` when the folder is to be read again.
    store: Option<LootTableStore>,
    /// The name that the table in the editor was opened or saved under.
    opened_as: Option<String>,
    /// The table that was chosen to open. It waits here while the editor has unsaved edits.
    next: Option<Editor>,
}

impl Saving {
    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext, editor: &mut Editor) {
        let store = self.store.take().unwrap_or_else(|| LootTableStore::read(view.app.folder()));
        field(ui, "Table", &mut editor.name, "a name to save it under");
        let is_stale = widgets::labelled(ui, "", |ui| {
            let has_saved = self.save_button(ui, view, editor, &store);
            let is_opening = widgets::menu(ui, Button::new("Open"), |ui| self.open_menu(ui, &store)).clicked();
            self.delete_button(ui, view, editor, &store) || has_saved || is_opening
        });
        self.open_next(ui, editor);
        for error in &store.unreadable {
            widgets::problem(ui, &error.to_string());
        }
        self.store = (!is_stale).then_some(store);
    }

    fn is_own(&self, editor: &Editor) -> bool {
        self.opened_as.as_ref().is_some_and(|name| name_key(name) == name_key(&editor.name))
    }

    fn save_button(
        &mut self,
        ui: &mut Ui,
        view: &mut ViewContext,
        editor: &mut Editor,
        store: &LootTableStore,
    ) -> bool {
        let (label, is_enabled) = match store.named(&editor.name) {
            Some(saved) if saved.table == editor.table && saved.name == editor.name.trim() => ("Saved", false),
            Some(_) if !self.is_own(editor) => ("Replace", true),
            _ => ("Save", true),
        };
        let is_pressed = widgets::reveal(ui.add_enabled(is_enabled, Button::new(label))).clicked();
        if is_pressed {
            match LootTableStore::save(view.app.folder(), &editor.name, &editor.table) {
                Ok(()) => {
                    self.opened_as = Some(editor.name.clone());
                    // What waits to be opened is out of date if this has just replaced it.
                    self.next.take_if(|next| name_key(&next.name) == name_key(&editor.name));
                    editor.mark_saved();
                    view.show_info(format!("Saved the table {}.", widgets::name(&editor.name, 60)));
                }
                Err(error) => view.show_error(format!("Not saved: {error}")),
            }
        }
        is_pressed
    }

    fn open_menu(&mut self, ui: &mut Ui, store: &LootTableStore) {
        if ui.button("A new table").clicked() {
            self.next = Some(Editor::new("", LootTable::new([LootItem::new("", 10.0), LootItem::new("", 10.0)])));
            ui.close();
        }
        egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for saved in &store.tables {
                if widgets::reveal(ui.button(widgets::name(&saved.name, 40))).clicked() {
                    self.next = Some(Editor::new(&saved.name, saved.table.clone()));
                    ui.close();
                }
            }
        });
    }

    fn open_next(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let Some(next) = self.next.take() else { return };
        let (mut opens, mut stays) = (true, false);
        if editor.has_unsaved_edits() {
            widgets::problem(ui, "This table has unsaved edits. Save them first, or:");
            ui.horizontal_wrapped(|ui| {
                opens = widgets::button(ui, "Discard and open");
                stays = widgets::button(ui, "Keep editing");
            });
        }
        if opens {
            self.opened_as = Some(next.name.clone()).filter(|name| !name.is_empty());
            *editor = next;
            ui.ctx().request_repaint();
        } else if !stays {
            self.next = Some(next);
        }
    }

    /// The table stays in the editor, so Save takes a deletion back.
    fn delete_button(&self, ui: &mut Ui, view: &mut ViewContext, editor: &Editor, store: &LootTableStore) -> bool {
        let Some(saved) = store.named(&editor.name).filter(|_| self.is_own(editor)) else { return false };
        let is_pressed = widgets::button(ui, "Delete");
        match is_pressed.then(|| saved.delete()) {
            Some(Ok(())) => view.show_info("Deleted the saved table. Save brings it back.".to_owned()),
            Some(Err(error)) => view.show_error(format!("Not deleted: {error}")),
            None => {}
        }
        is_pressed
    }
}
