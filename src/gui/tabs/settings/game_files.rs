//! The Game page's list: each file that counts, when it was last read, and what to do if it is silent.

use std::path::PathBuf;

use egui::{Color32, Label, RichText, Sides, Ui};

use crate::app::{Following, SaveState, WatchedSave, moment};
use crate::gui::dialogs::import::{self, FileImport};
use crate::gui::{ViewContext, size, space, theme, widgets};
use crate::import::{ADDONS, Addon, OWN_ADDON, format_in};
use crate::text::format;
use crate::time::{DAY, Time};

/// Of one addon, which may have a save for each character.
const MOST_SAVES_SHOWN: usize = 3;

pub(super) struct Entry {
    pub name: String,
    /// `Read 21:04`
    pub state: String,
    pub colour: Color32,
    pub gives: String,
    /// What is wrong, and what to do about it.
    pub advice: Option<String>,
    /// The save whose preview has a question.
    pub asks: Option<PathBuf>,
}

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext) {
    let mut entries: Vec<Entry> = Vec::from_iter(log_entry(view));
    if view.settings.followed_game().is_some() && view.settings.reads_saves {
        // lootluck's own has a tile with buttons.
        for addon in ADDONS.iter().filter(|addon| addon.name != OWN_ADDON) {
            entries.extend(addon_entries(addon, &view.following, view.now));
        }
    }
    for entry in &entries {
        theme::inset().show(ui, |ui| tile(ui, view, entry));
    }
    import::news(ui, view);
}

fn log_entry(view: &ViewContext) -> Option<Entry> {
    let (log, following, now) = (format_in(view.settings.followed_logs.as_deref()?), &view.following, view.now);
    let is_live: bool = following.grew.is_some_and(|grew| now.since(grew) < DAY / 2);
    let (colour, advice) = match (&following.trouble, following.logging_was_off(now), following.silent) {
        (Some(_), ..) => (theme::DANGER, Some(following.sentence(now))),
        (None, Some(was_off), _) => (theme::UNLUCKY, Some(format!("{was_off} {}", following.how_to_start))),
        (None, None, Some(_)) => (theme::UNLUCKY, Some(following.sentence(now))),
        (None, None, None) if is_live => (theme::LUCKY, None),
        (None, None, None) => (theme::MUTED, Some(following.how_to_start.to_owned())),
    };
    let mut gives: String = format!("Kills with their times, as you play. {}", following.advice);
    if following.counted > 0 {
        gives += &format!(" {} counted since lootluck started", format::counted(following.counted, "kill"));
        if following.logged_by_hand > 0 {
            gives += &format!(", {} of them logged by hand too", format::count(following.logged_by_hand));
        }
        gives.push('.');
    }
    let state = following.grew.map_or("No log yet".to_owned(), |grew| format!("Last grew {}", moment(grew, now)));
    Some(Entry { name: format::sentence(log.format.label()), state, colour, gives, advice, asks: None })
}

fn addon_entries(addon: &Addon, following: &Following, now: Time) -> Vec<Entry> {
    let saves: Vec<&WatchedSave> = following.saves.iter().filter(|save| save.addon == Some(addon)).collect();
    let gives: String = format::sentence(&format!("{}.", addon.gives));
    if saves.is_empty() && addon.is_suggested {
        let (name, state) = (addon.name.to_owned(), "No save yet".to_owned());
        let advice = Some(format!("If you want that, install {name}. The game writes its save when you log out."));
        return vec![Entry { name, state, colour: theme::MUTED, gives, advice, asks: None }];
    }
    let mut entries: Vec<Entry> = Vec::new();
    for (index, save) in saves.iter().enumerate() {
        if index >= MOST_SAVES_SHOWN && matches!(save.state, SaveState::Read(_)) {
            continue;
        }
        let name = if saves.len() > 1 { format!("{} · {}", addon.name, save.label) } else { addon.name.to_owned() };
        let (state, colour, advice) = save_state(save, following, now);
        let asks: Option<PathBuf> = matches!(save.state, SaveState::Asks(_)).then(|| save.path.clone());
        entries.push(Entry { name, state, colour, gives: gives.clone(), advice, asks });
    }
    let older: usize = saves.len() - entries.len();
    if older > 0 {
        let (name, state) =
            (format!("{} · {}", addon.name, format::counted(older as u64, "older save")), "Read".to_owned());
        entries.push(Entry { name, state, colour: theme::MUTED, gives, advice: None, asks: None });
    }
    entries
}

pub(super) fn save_state(save: &WatchedSave, following: &Following, now: Time) -> (String, Color32, Option<String>) {
    // Another account's or character's play says nothing of this save, and a log may be theirs.
    let is_beside_it = |other: &&WatchedSave| other.path.parent() == save.path.parent();
    let logged: Option<Time> = following.grew.filter(|_| following.saves.iter().all(|other| is_beside_it(&other)));
    let played: Option<Time> = following.saves.iter().filter(is_beside_it).map(|other| other.written).max().max(logged);
    match &save.state {
        SaveState::Asks(question) => ("Waits for you".to_owned(), theme::UNLUCKY, Some(question.clone())),
        SaveState::Unreadable(cause) => {
            let advice = format!("{cause}. Nothing is lost: it is tried again when the game next writes it.");
            ("Can't be read".to_owned(), theme::DANGER, Some(format::sentence(&advice)))
        }
        SaveState::Read(at) if played.is_some_and(|played| played.since(save.written) > DAY / 2) => {
            let advice = format!(
                "You have played since its save of {}. Log out or type /reload. If that doesn't help, switch the addon on.",
                moment(save.written, now)
            );
            (format!("Read {}", moment(*at, now)), theme::MUTED, Some(advice))
        }
        SaveState::Read(at) => (format!("Read {}", moment(*at, now)), theme::LUCKY, None),
    }
}

pub(super) fn tile(ui: &mut Ui, view: &mut ViewContext, entry: &Entry) {
    ui.set_width(ui.available_width());
    ui.spacing_mut().item_spacing.y = space::TIGHT;
    Sides::new().height(20.0).shrink_left().truncate().show(
        ui,
        |ui| ui.label(widgets::bold(format::one_line(&entry.name), size::NAME)),
        |ui| ui.label(widgets::bold(&entry.state, size::COMPACT).color(entry.colour)),
    );
    ui.add(Label::new(RichText::new(&entry.gives).font(theme::small()).color(theme::MUTED)).wrap());
    if let Some(advice) = &entry.advice {
        let colour: Color32 = if entry.colour == theme::MUTED { theme::TEXT } else { entry.colour };
        ui.add(Label::new(RichText::new(format::one_line(advice)).font(theme::small()).color(colour)).wrap());
    }
    if let Some(path) = &entry.asks
        && widgets::button(ui, "Answer…")
    {
        view.open(FileImport::new(path.clone()));
    }
}
