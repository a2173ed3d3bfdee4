//! How a followed log stands, on the Farm tab and in the status bar.

use egui::{Button, Color32, Label, RichText, Ui};

use super::doubts::doubted_kills;
use super::reader::FileImport;
use crate::app::{Following, Health};
use crate::commands::Command;
use crate::gui::dialogs::{FormDialog, HuntForm};
use crate::gui::{Request, ViewContext, theme, widgets};
use crate::import::Monster;
use crate::text::format;

const NAMES_SHOWN: usize = 3;
/// In a narrower window the status bar needs its room for what has just happened.
const WIDE_ENOUGH_FOR_THE_HEADLINE: f32 = 640.0;

pub(in crate::gui) fn health_colour(following: &Following) -> Color32 {
    match following.health() {
        Health::Good => theme::MUTED,
        Health::Doubtful => theme::UNLUCKY,
        Health::Broken => theme::DANGER,
    }
}

/// For the Farm tab. Empty if there is nothing to say, as for a player who follows no log.
pub(in crate::gui) fn follow_panel(ui: &mut Ui, view: &mut ViewContext) {
    if view.following.is_on {
        say(ui, &view.following.sentence(view.now), health_colour(&view.following));
    }
    news(ui, view);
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

fn say(ui: &mut Ui, text: &str, colour: Color32) {
    ui.add(Label::new(RichText::new(format::one_line(text)).color(colour)).wrap());
}

/// Characters to add, hunts that were started, and why a kill was no attempt.
pub(in crate::gui) fn news(ui: &mut Ui, view: &mut ViewContext) {
    let following = view.following.clone();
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
        view.requests.push(Request::ShowGame);
    }
}
