//! The Game page's tile for lootluck's own addon: installing it, and what it says of itself.

use std::path::{Path, PathBuf};

use egui::{Color32, Label, RichText, Ui};

use super::game_files::{Entry, save_state, tile};
use crate::app::{SaveState, WatchedSave};
use crate::gui::{ViewContext, space, theme, widgets};
use crate::import::{AddonFolder, AddonReport, Installed, OWN_ADDON};
use crate::text::format;
use crate::time::Time;

const GIVES: &str = "Logs your drops, keeps the combat log on, and saves your lockouts and collection. It has not been \
                     run in the game yet, only in a stand-in for it. Everything else works without it.";
/// The game can be patched while the page is open.
const RECHECK_MILLIS: i64 = 10_000;
const MOST_PROBLEMS_SHOWN: usize = 6;

#[derive(Default)]
pub(super) struct AddonTile {
    /// Of this edition, at this time.
    checked: Option<(PathBuf, Time, Installed)>,
    /// Of this save, as it was written at this time.
    report: Option<(PathBuf, Time, AddonReport)>,
    /// Why the last click failed.
    error: Option<String>,
}

impl AddonTile {
    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext, edition: &Path) {
        let installed: Installed = self.installed(edition, view.now);
        let save: Option<WatchedSave> = save_to_show(view).filter(|_| installed != Installed::No);
        theme::inset().show(ui, |ui| {
            tile(ui, view, &entry(installed, save.as_ref(), view));
            let report: Option<String> = save.map(|save| show_report(ui, self.report_in(&save)));
            ui.add_space(space::TIGHT);
            widgets::row(ui, |ui| self.buttons(ui, view, edition, installed, report));
            if let Some(error) = &self.error {
                small(ui, error, theme::DANGER);
            }
        });
    }

    fn installed(&mut self, edition: &Path, now: Time) -> Installed {
        self.checked.take_if(|(path, at, _)| path != edition || now.since(*at) > RECHECK_MILLIS);
        self.checked.get_or_insert_with(|| (edition.to_owned(), now, AddonFolder::of(edition).installed())).2
    }

    fn report_in(&mut self, save: &WatchedSave) -> &AddonReport {
        self.report.take_if(|(path, written, _)| *path != save.path || *written != save.written);
        let read = || (save.path.clone(), save.written, AddonReport::in_save(&save.path).unwrap_or_default());
        &self.report.get_or_insert_with(read).2
    }

    fn buttons(&mut self, ui: &mut Ui, view: &mut ViewContext, edition: &Path, is: Installed, report: Option<String>) {
        let folder = AddonFolder::of(edition);
        let label: &str = if is == Installed::No { "Install the addon" } else { "Update the addon" };
        if is != Installed::Current && widgets::button(ui, label) {
            let outcome: Result<(), String> = folder.install().map_err(|error| error.to_string());
            view.settings.reads_saves |= outcome.is_ok();
            self.finish(ui, view, outcome, "The addon is ready. If the game is running, restart it.");
        }
        if is != Installed::No && widgets::button(ui, "Remove the addon") {
            let outcome: Result<(), String> = folder.remove().map_err(|error| error.to_string());
            self.finish(ui, view, outcome, "Removed the addon. What it has counted stays.");
        }
        if let Some(report) = report.filter(|report| !report.is_empty())
            && widgets::button(ui, "Copy its report")
        {
            ui.ctx().copy_text(format!("lootluck {}\n{report}", env!("CARGO_PKG_VERSION")));
            view.show_info("Copied the game's build and the calls that failed.".to_owned());
        }
    }

    fn finish(&mut self, ui: &Ui, view: &mut ViewContext, outcome: Result<(), String>, done: &str) {
        (self.checked, self.error) = (None, outcome.err().map(|error| format::sentence(&format!("{error}."))));
        if self.error.is_none() {
            view.show_info(done.to_owned());
        }
        ui.ctx().request_repaint();
    }
}

/// Each account has one. That which needs the player comes first, and then the newest.
fn save_to_show(view: &ViewContext) -> Option<WatchedSave> {
    let own = view.following.saves.iter().filter(|save| save.addon.is_some_and(|addon| addon.name == OWN_ADDON));
    own.max_by_key(|save| (!matches!(save.state, SaveState::Read(_)), save.written)).cloned()
}

fn entry(installed: Installed, save: Option<&WatchedSave>, view: &ViewContext) -> Entry {
    let told = |state: &str, colour: Color32, advice: &str| (state.to_owned(), colour, Some(advice.to_owned()));
    let (state, colour, advice) = match (installed, save) {
        (Installed::No, _) => ("Not installed".to_owned(), theme::MUTED, None),
        (Installed::Outdated, _) => {
            told("Out of date", theme::UNLUCKY, "The game or lootluck has changed since you installed it.")
        }
        _ if !view.settings.reads_saves => told("Not read", theme::UNLUCKY, "Taking in saves is switched off, below."),
        (_, None) => {
            told("No save yet", theme::MUTED, "Start the game and play. It saves when you log out or /reload.")
        }
        (_, Some(save)) => save_state(save, &view.following, view.now),
    };
    let asks = save.filter(|save| matches!(save.state, SaveState::Asks(_))).map(|save| save.path.clone());
    Entry { name: "lootluck's addon".to_owned(), state, colour, gives: GIVES.to_owned(), advice, asks }
}

/// Returns all of it, to copy.
fn show_report(ui: &mut Ui, report: &AddonReport) -> String {
    if *report == AddonReport::default() {
        return String::new();
    }
    let failed: String = match report.problems.len() {
        0 => "No call to the game failed.".to_owned(),
        count => format!("{} to the game failed:", format::counted(count as u64, "call")),
    };
    let heading: String = format!("Game build {}. {failed}", report.client.as_deref().unwrap_or("unknown"));
    small(ui, &heading, theme::TEXT);
    for problem in report.problems.iter().take(MOST_PROBLEMS_SHOWN) {
        small(ui, problem, theme::MUTED);
    }
    if report.problems.len() > MOST_PROBLEMS_SHOWN {
        small(ui, "The rest are in its report.", theme::MUTED);
    }
    format!("{heading}\n{}", report.problems.join("\n"))
}

fn small(ui: &mut Ui, text: &str, colour: Color32) {
    ui.add(Label::new(RichText::new(text).font(theme::small()).color(colour)).wrap());
}
