//! The table's name, and the ways to save it and to open another.

use egui::{Button, Ui};

use super::editor::Editor;
use crate::gui::scene::Scene;
use crate::gui::widgets::{self, field};
use crate::lab::table::{LootItem, LootTable};
use crate::ledger::name_key;
use crate::tracker::Shelf;

#[derive(Default)]
pub(super) struct Saving {
    /// `None` when the folder is to be read again.
    shelf: Option<Shelf>,
    /// The name that the table in the editor was opened or saved under.
    opened_as: Option<String>,
    /// The table that was chosen to open. It waits here while the editor has unsaved edits.
    next: Option<Editor>,
}

impl Saving {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene, editor: &mut Editor) {
        let shelf = self.shelf.take().unwrap_or_else(|| Shelf::read(scene.remote.folder()));
        field(ui, "Table", &mut editor.name, "a name to save it under");
        let is_stale = widgets::labelled(ui, "", |ui| {
            let has_saved = self.save_button(ui, scene, editor, &shelf);
            let is_opening = widgets::menu(ui, Button::new("Open"), |ui| self.open_menu(ui, &shelf)).clicked();
            self.delete_button(ui, scene, editor, &shelf) || has_saved || is_opening
        });
        self.open_next(ui, editor);
        for error in &shelf.unreadable {
            widgets::problem(ui, &error.to_string());
        }
        self.shelf = (!is_stale).then_some(shelf);
    }

    fn is_own(&self, editor: &Editor) -> bool {
        self.opened_as.as_ref().is_some_and(|name| name_key(name) == name_key(&editor.name))
    }

    fn save_button(&mut self, ui: &mut Ui, scene: &mut Scene, editor: &mut Editor, shelf: &Shelf) -> bool {
        let (label, is_enabled) = match shelf.named(&editor.name) {
            Some(saved) if saved.table == editor.table && saved.name == editor.name.trim() => ("Saved", false),
            Some(_) if !self.is_own(editor) => ("Replace", true),
            _ => ("Save", true),
        };
        let is_pressed = widgets::reveal(ui.add_enabled(is_enabled, Button::new(label))).clicked();
        if is_pressed {
            match Shelf::save(scene.remote.folder(), &editor.name, &editor.table) {
                Ok(()) => {
                    self.opened_as = Some(editor.name.clone());
                    // What waits to be opened is out of date if this has just replaced it.
                    self.next.take_if(|next| name_key(&next.name) == name_key(&editor.name));
                    editor.mark_saved();
                    scene.say(format!("Saved the table {}.", widgets::name(&editor.name, 60)));
                }
                Err(error) => scene.complain(format!("Not saved: {error}")),
            }
        }
        is_pressed
    }

    fn open_menu(&mut self, ui: &mut Ui, shelf: &Shelf) {
        if ui.button("A new table").clicked() {
            self.next = Some(Editor::new("", LootTable::new([LootItem::new("", 10.0), LootItem::new("", 10.0)])));
            ui.close();
        }
        egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for saved in &shelf.tables {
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
                opens = widgets::reveal(ui.button("Discard and open")).clicked();
                stays = widgets::reveal(ui.button("Keep editing")).clicked();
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
    fn delete_button(&self, ui: &mut Ui, scene: &mut Scene, editor: &Editor, shelf: &Shelf) -> bool {
        let Some(saved) = shelf.named(&editor.name).filter(|_| self.is_own(editor)) else { return false };
        let is_pressed = widgets::reveal(ui.button("Delete")).clicked();
        match is_pressed.then(|| saved.delete()) {
            Some(Ok(())) => scene.say("Deleted the saved table. Save brings it back.".to_owned()),
            Some(Err(error)) => scene.complain(format!("Not deleted: {error}")),
            None => {}
        }
        is_pressed
    }
}
