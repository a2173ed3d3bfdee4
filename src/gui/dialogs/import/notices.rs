//! Offers across the top of the window: corrections, what to collect, a save that needs an answer, and linking an older
//! history.

use std::path::PathBuf;

use egui::{Button, Label, Ui};

use super::reader::FileImport;
use crate::app::SaveState;
use crate::catalogue::{Kinds, Linking};
use crate::commands::Command;
use crate::gui::{Derived, Tab, ViewContext, theme, widgets};
use crate::model::State;
use crate::text::format;
use crate::time::Time;

#[derive(Default)]
pub(in crate::gui) struct Notices {
    /// What the player has put off is not asked again at the next logout. The Game page still has it.
    put_off: Vec<String>,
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
        } else if let Some((path, text)) = self.open_question(view) {
            let Some(is_wanted) = ask(ui, &format::one_line(&text), ["See what is new", "Not now"]) else { return };
            self.put_off.push(text);
            if is_wanted {
                view.open(FileImport::new(path));
            }
        } else if !view.settings.was_asked_kinds && view.settings.collects != Kinds::ALL {
            ask_for_kinds(ui, view);
        } else if !view.settings.was_offered_linking && !self.has_nothing_to_link {
            self.linking(ui, view, tab);
        }
    }

    fn open_question(&self, view: &ViewContext) -> Option<(PathBuf, String)> {
        view.following.saves.iter().find_map(|save| match &save.state {
            SaveState::Asks(text) if !self.put_off.contains(text) => Some((save.path.clone(), text.clone())),
            _ => None,
        })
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
