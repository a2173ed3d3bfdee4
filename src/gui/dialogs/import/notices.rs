//! Offers across the top of the window: corrections, the addon's update, a save that needs an answer, what to collect,
//! and linking an older history.

use std::path::PathBuf;

use egui::{Button, Label, Ui};

use super::reader::FileImport;
use crate::app::SaveState;
use crate::catalogue::{Kinds, Linking};
use crate::commands::Command;
use crate::gui::{Derived, Tab, ViewContext, theme, widgets};
use crate::import::AddonFolder;
use crate::model::State;
use crate::text::format;
use crate::time::Time;

#[derive(Default)]
pub(in crate::gui) struct Notices {
    /// The saves that the player has put off until the game next writes them. The Game page still has them.
    put_off: Vec<(PathBuf, Time)>,
    has_put_off_the_update: bool,
    linkable: Derived<(), u64>,
    has_nothing_to_link: bool,
    has_seen_corrections: bool,
}

impl Notices {
    pub(in crate::gui) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext, tab: Tab) {
        if let Some(corrected) = view.app.status().corrected.filter(|_| !self.has_seen_corrections) {
            let Some(is_kept) = ask(ui, &corrected.notice, ["OK", "Undo"]) else { return };
            self.has_seen_corrections = true;
            if !is_kept {
                view.submit(Command::UndoThat(corrected.action));
            }
        } else if view.following.has_an_old_addon && !self.has_put_off_the_update {
            self.addon_update(ui, view);
        } else if let Some((path, written, text)) = self.open_question(view) {
            let Some(is_wanted) = ask(ui, &format::one_line(&text), ["Open the preview", "Not now"]) else { return };
            self.put_off.push((path.clone(), written));
            if is_wanted {
                view.open(FileImport::new(path));
            }
        } else if !view.settings.was_asked_kinds && view.settings.collects != Kinds::ALL {
            ask_for_kinds(ui, view);
        } else if !view.settings.was_offered_linking && !self.has_nothing_to_link {
            self.linking(ui, view, tab);
        }
    }

    fn open_question(&self, view: &ViewContext) -> Option<(PathBuf, Time, String)> {
        view.following.saves.iter().find_map(|save| match &save.state {
            SaveState::Asks(text) if !self.put_off.contains(&(save.path.clone(), save.written)) => {
                Some((save.path.clone(), save.written, text.clone()))
            }
            _ => None,
        })
    }

    fn addon_update(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        let text: &str = "The game has had a patch, and won't load lootluck's addon until you update it.";
        let Some(is_wanted) = ask(ui, text, ["Update it", "Not now"]) else { return };
        let Some(edition) = view.settings.followed_game().filter(|_| is_wanted) else {
            self.has_put_off_the_update = true;
            return;
        };
        match AddonFolder::of(edition).install() {
            Ok(()) => view.show_info("The addon is updated. Restart the game to load it.".to_owned()),
            Err(error) => view.show_error(format!("The addon is not updated: {error}.")),
        }
    }

    /// Only for hunts that were there at the start: later ones were offered it as they were added.
    fn linking(&mut self, ui: &mut Ui, view: &mut ViewContext, tab: Tab) {
        let count: u64 = *self.linkable.get(ui, view, (), count_linkable);
        self.has_nothing_to_link = count == 0;
        // A player with one hunt is left alone.
        if count == 0 || count == 1 && tab != Tab::Collection {
            return;
        }
        let text = format!(
            "The catalogue knows {} of yours. Linking adds their bosses, places and lockouts. Your counts don't change.",
            format::counted(count, "hunt")
        );
        let Some(is_wanted) = ask(ui, &text, ["Link to the catalogue", "No thanks"]) else { return };
        view.settings.was_offered_linking = true;
        if is_wanted {
            view.submit(Linking::new(view.state, view.state.targets()).command());
        }
    }
}

/// Setting up has chosen for the player, who is asked once.
fn ask_for_kinds(ui: &mut Ui, view: &mut ViewContext) {
    egui::Panel::top("notice").frame(theme::bar().fill(theme::RAISED)).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.label("What do you collect?");
            widgets::kind_switches(ui, &mut view.settings.collects);
            let done = widgets::primary_button(ui, true, Button::new("Done"));
            let is_done: bool = done.on_hover_text("The Collection tab has these switches too.").clicked();
            view.settings.was_asked_kinds = is_done || view.settings.collects == Kinds::ALL;
        });
    });
}

fn count_linkable(state: &State, (): &(), _: Time) -> (u64, Time) {
    (Linking::new(state, state.targets()).links.len() as u64, Time::LAST)
}

/// `None` until the player answers.
fn ask(ui: &mut Ui, text: &str, [yes, no]: [&str; 2]) -> Option<bool> {
    let notice = egui::Panel::top("notice").frame(theme::bar().fill(theme::RAISED)).show(ui, |ui| {
        let row = ui.horizontal_wrapped(|ui| {
            ui.add(Label::new(text).wrap());
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let is_wanted = widgets::primary_button(ui, true, Button::new(yes)).clicked();
            (widgets::reveal(ui.button(no)).clicked() || is_wanted).then_some(is_wanted)
        });
        row.inner
    });
    notice.inner
}
