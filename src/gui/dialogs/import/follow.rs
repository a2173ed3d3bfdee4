//! The switch for following a game's log, and its state.

use std::path::{Path, PathBuf};

use egui::{Button, Color32, Label, RichText, Ui};

use super::doubts::doubted_kills;
use super::reader::FileImport;
use crate::app::{Following, Health};
use crate::commands::Command;
use crate::gui::dialogs::{FormDialog, HuntForm};
use crate::gui::{ViewContext, WindowAction, theme, widgets};
use crate::import::{Monster, format_in};
use crate::model::Target;
use crate::text::format;

const NAMES_SHOWN: usize = 3;
/// In a narrower window the status bar needs its room for what has just happened.
const WIDE_ENOUGH_FOR_THE_HEADLINE: f32 = 640.0;

/// `logs` is the folder that switching on would follow.
pub(super) fn switch(ui: &mut Ui, view: &mut ViewContext, logs: Option<PathBuf>) {
    let followed = &mut view.settings.followed_logs;
    let log = format_in(logs.as_deref().or(followed.as_deref()).unwrap_or(Path::new("")));
    let mut is_on = followed.is_some() && (logs.is_none() || *followed == logs);
    let label = format!("Follow the {}, so that kills count by themselves", log.format.label());
    if widgets::reveal(ui.checkbox(&mut is_on, label)).changed() {
        *followed = logs.filter(|_| is_on);
    }
    widgets::muted(ui, format!("{} {}", log.how_to_start, log.advice));
    if is_on {
        widgets::reveal(ui.checkbox(&mut view.settings.hunt_follows_log, "Switch to the hunt that I am killing"));
        if !log.has_loot {
            let label = "Start a hunt when I kill a boss or a rare that has something I lack";
            widgets::reveal(ui.checkbox(&mut view.settings.log_starts_hunts, label));
            counted_targets(ui, view);
        }
        details(ui, view);
    }
}

/// For the Settings tab, which doesn't search for the game.
pub(in crate::gui) fn follow_switch(ui: &mut Ui, view: &mut ViewContext) {
    if view.settings.followed_logs.is_some() {
        switch(ui, view, None);
    } else {
        widgets::muted(ui, "Bring your history from another tool, or let the game's log count your kills.");
    }
    if widgets::button(ui, "Import, or follow a game's log…") {
        view.act(WindowAction::Import);
    }
}

fn counted_targets(ui: &mut Ui, view: &ViewContext) {
    let targets: Vec<&Target> = view.state.targets().iter().filter(|target| view.settings.follows(target)).collect();
    let names: Vec<String> = targets.iter().take(NAMES_SHOWN).map(|target| widgets::name(target.name(), 30)).collect();
    match targets.len() {
        0 if view.settings.log_starts_hunts => return,
        0 => widgets::problem(
            ui,
            "none of your targets can be counted from the log yet: add one from the catalogue, or preview a log.",
        ),
        1..=NAMES_SHOWN => ui.label(format!("Counting for {}.", names.join(", "))),
        all => ui.label(format!("Counting for {} and {} more.", names.join(", "), all - NAMES_SHOWN)),
    };
}

fn details(ui: &mut Ui, view: &mut ViewContext) {
    remarks(ui, view);
    let following = &view.following;
    let mut facts = Vec::from_iter(following.log.iter().map(|name| format!("The newest log is {name}.")));
    if following.counted > 0 {
        facts.push(format!("{} counted.", format::counted(following.counted, "kill")));
    }
    if following.logged_by_hand > 0 {
        facts.push(format!("You had logged {} of those by hand.", format::count(following.logged_by_hand)));
    }
    widgets::muted(ui, facts.join(" "));
}

pub(in crate::gui) fn health_colour(following: &Following) -> Color32 {
    match following.health() {
        Health::Good => theme::MUTED,
        Health::Doubtful => theme::UNLUCKY,
        Health::Broken => theme::DANGER,
    }
}

/// For the Farm tab. Empty if there is nothing to say, as for a player who follows no log.
pub(in crate::gui) fn follow_panel(ui: &mut Ui, view: &mut ViewContext) {
    remarks(ui, view);
    let untracked = view.following.untracked.clone();
    if let Some(monster) = untracked.filter(|monster| view.state.find_target(&monster.name).is_none()) {
        ui.horizontal_wrapped(|ui| {
            widgets::muted(ui, format!("You have no hunt for {} yet.", widgets::name(&monster.name, 30)));
            track_button(ui, view, &monster);
        });
    }
}

/// Asks for the item, then previews the kills that the log has so far. Says whether it was pressed.
pub(super) fn track_button(ui: &mut Ui, view: &mut ViewContext, monster: &Monster) -> bool {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let is_pressed = widgets::button(ui, &format!("Track {}…", widgets::name(&monster.name, 30)));
    if is_pressed {
        // The dialog opened last is shown first.
        view.open(FileImport::for_new_hunt(monster.file.clone()));
        view.open(FormDialog::new(HuntForm::for_logged(&monster.name)));
    }
    is_pressed
}

/// The state in full, characters to add, and why a kill was no attempt.
fn remarks(ui: &mut Ui, view: &mut ViewContext) {
    let following = view.following.clone();
    let say = |ui: &mut Ui, text: &str, colour: Color32| {
        ui.add(Label::new(RichText::new(format::one_line(text)).color(colour)).wrap());
    };
    if following.is_on {
        say(ui, &following.sentence(view.now), health_colour(&following));
    }
    for character in following.unknown_players {
        ui.horizontal_wrapped(|ui| {
            let name = widgets::name(&character.name, 30);
            say(ui, &format!("{name} is not one of your characters yet."), theme::UNLUCKY);
            if widgets::button(ui, &format!("Add {name}")) {
                view.submit(Command::AddCharacters(vec![character]));
            }
        });
    }
    let started = following.started.iter().filter_map(|id| view.state.linked(*id).next());
    let names: Vec<&str> = started.map(|(_, item)| item.name()).collect();
    if !names.is_empty() {
        let more =
            if names.len() > NAMES_SHOWN { format!(" and {} more", names.len() - NAMES_SHOWN) } else { String::new() };
        let listed: String = names[..names.len().min(NAMES_SHOWN)].join(", ");
        say(ui, &format!("Your kills started a hunt for {listed}{more}."), theme::MUTED);
    }
    doubted_kills(ui, view);
}

/// For the status bar.
pub(in crate::gui) fn follow_state(ui: &mut Ui, view: &mut ViewContext) {
    let following = &view.following;
    if !following.is_on {
        return;
    }
    let text = match (&following.playing, following.silent) {
        _ if ui.ctx().content_rect().width() >= WIDE_ENOUGH_FOR_THE_HEADLINE => following.headline(view.now),
        (Some(name), None) => format!("{} · {}", widgets::name(name, 8), following.brief(view.now)),
        _ => format::sentence(&following.brief(view.now)),
    };
    let text = RichText::new(widgets::name(&text, 50)).color(health_colour(following));
    let story = [&[following.sentence(view.now)], &following.no_attempts[..]].concat().join("\n");
    if ui.add(Button::new(text).frame_when_inactive(false)).on_hover_text(story).clicked() {
        view.act(WindowAction::Import);
    }
}
