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
}

impl Saving {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene, editor: &mut Editor) {
        let shelf = self.shelf.take().unwrap_or_else(|| Shelf::read(scene.remote.folder()));
        field(ui, "Table", &mut editor.name, "a name to save it under");
        let is_stale = widgets::labelled(ui, "", |ui| {
            let has_saved = self.save_button(ui, scene, editor, &shelf);
            let is_opening = widgets::menu(ui, Button::new("Open"), |ui| self.open_menu(ui, editor, &shelf)).clicked();
            self.delete_button(ui, scene, editor, &shelf) || has_saved || is_opening
        });
        for error in &shelf.unreadable {
            widgets::problem(ui, &error.to_string());
        }
        self.shelf = (!is_stale).then_some(shelf);
    }

    fn is_own(&self, editor: &Editor) -> bool {
        self.opened_as.as_ref().is_some_and(|name| name_key(name) == name_key(&editor.name))
    }

    fn save_button(&mut self, ui: &mut Ui, scene: &mut Scene, editor: &Editor, shelf: &Shelf) -> bool {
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
                    scene.say(format!("Saved the table {}.", widgets::name(&editor.name, 60)));
                }
                Err(error) => scene.complain(format!("Not saved: {error}")),
            }
        }
        is_pressed
    }

    fn open_menu(&mut self, ui: &mut Ui, editor: &mut Editor, shelf: &Shelf) {
        if ui.button("A new table").clicked() {
            *editor = Editor::new("", LootTable::new([LootItem::new("", 10.0), LootItem::new("", 10.0)]));
            self.opened_as = None;
        }
        egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for saved in &shelf.tables {
                if widgets::reveal(ui.button(widgets::name(&saved.name, 40))).clicked() {
                    *editor = Editor::new(&saved.name, saved.table.clone());
                    self.opened_as = Some(saved.name.clone());
                }
            }
        });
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
