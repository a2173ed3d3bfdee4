//! While the game is followed: who is playing, what was just counted, and what is left.

use egui::{Button, Label, RichText, Ui};

use crate::app::TakenSave;
use crate::catalogue::{self, difficulty};
use crate::commands::Command;
use crate::gui::dialogs::import::doubted_kills;
use crate::gui::{Request, ViewContext, size, space, theme, widgets};
use crate::journal::{Difficulty, Id, add_missing};
use crate::model::{Character, Item};
use crate::report::evening::{self, CountedKill};
use crate::report::look::ItemLook;
use crate::report::trophy::dotted;
use crate::report::week::{self, Week};
use crate::text::format;
use crate::time::{MINUTE, local};

const ROW_HEIGHT: f32 = 26.0;
/// Half of the next row shows that the list scrolls.
const ROWS_IN_VIEW: f32 = 3.5;
/// A player who has killed nothing for this long has left the raid.
const STILL_THERE_MILLIS: i64 = 45 * MINUTE;

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext, week: Option<&Week>) {
    if !view.following.is_on {
        return;
    }
    let playing: Option<&Character> = view.settings.current_character(view.state);
    // The log may be that of a character who has not been added.
    let playing = playing.filter(|known| view.following.playing.as_deref() == Some(known.label()));
    let counted: Vec<CountedKill> = evening::just_counted(view.ledger, view.now);
    widgets::card(ui, |ui| {
        theme::use_small_controls(ui);
        ui.spacing_mut().item_spacing.y = space::TIGHT;
        who(ui, view, playing, week);
        if let Some(fight) = latest_fight(view, &counted, playing) {
            for warning in evening::wrong_difficulty(view.state, fight, playing, view.settings.collects, view.now) {
                ui.add(Label::new(widgets::bold(warning, size::NAME).color(theme::DANGER)).wrap());
            }
        }
        doubted_kills(ui, view);
        if view.following.logging_was_off(view.now).is_some() {
            let text = RichText::new("Logging was off, so the addons' saves did the counting.").font(theme::small());
            if widgets::link(ui, text.color(theme::UNLUCKY)).on_hover_text("See the Game page").clicked() {
                view.requests.push(Request::ShowGame);
            }
        }
        let mut saves: Vec<TakenSave> = view.following.taken.clone();
        saves.retain(|save| !save.is_undone);
        let list = egui::ScrollArea::vertical().id_salt("counted").max_height(ROWS_IN_VIEW * ROW_HEIGHT);
        list.auto_shrink([false, true]).show(ui, |ui| {
            for kill in &counted {
                while let Some(later) = saves.pop_if(|save| save.at >= kill.kill.at) {
                    save_row(ui, view, &later);
                }
                kill_rows(ui, view, kill);
            }
            for earlier in saves.iter().rev() {
                save_row(ui, view, earlier);
            }
        });
    });
}

fn who(ui: &mut Ui, view: &ViewContext, playing: Option<&Character>, week: Option<&Week>) {
    let is_still_there: bool = view.following.grew.is_some_and(|grew| view.now.since(grew) <= STILL_THERE_MILLIS);
    let Some(name) = view.following.playing.as_ref().filter(|_| is_still_there) else {
        widgets::muted(ui, view.following.sentence(view.now));
        return;
    };
    ui.horizontal(|ui| {
        let colour = playing.map_or(theme::TEXT, widgets::character_colour);
        ui.label(widgets::bold(format!("{} is playing", widgets::name(name, 24)), size::LARGE).color(colour));
        if let Some(playing) = playing {
            let left = dotted([stops_left(view, playing), week.and_then(|week| runs_left(view, playing, week))]);
            ui.add(Label::new(RichText::new(left).size(size::COMPACT).color(theme::MUTED)).truncate());
        }
    });
}

/// In the plan that is being followed.
fn stops_left(view: &ViewContext, playing: &Character) -> Option<String> {
    let plan = view.settings.itinerary.as_ref().filter(|itinerary| itinerary.is_a_plan())?;
    let mut names: Vec<&str> = Vec::new();
    for leg in plan.legs_left(view.state, view.now) {
        if leg.character.is_some_and(|id| playing.has_id(id))
            && let Ok(boss) = view.state.target(leg.targets[0])
        {
            add_missing(&mut names, [view.state.route_of(boss).map_or(week::boss_name(boss), |route| &route.name)]);
        }
    }
    Some(if names.is_empty() { "Done for tonight".to_owned() } else { format!("Left tonight: {}", names.join(", ")) })
}

fn runs_left(view: &ViewContext, playing: &Character, week: &Week) -> Option<String> {
    let column: usize = view.state.characters().position(|character| character.id() == playing.id())?;
    Some(format!("{} left until the reset", format::counted(*week.runs_left.get(column)? as u64, "run")))
}

/// Its place and difficulty. The log tells of a fight as it begins, whether or not its boss is hunted.
fn latest_fight<'a>(
    view: &ViewContext,
    counted: &[CountedKill<'a>],
    playing: Option<&Character>,
) -> Option<(&'a str, Difficulty)> {
    if view.now.since(view.following.grew?) > STILL_THERE_MILLIS {
        return None;
    }
    if let Some((map, difficulty)) = view.following.fight
        && let Some(place) = catalogue::places().iter().find(|place| place.instance_map_id == Some(map))
    {
        return Some((&place.name, difficulty));
    }
    let CountedKill { target, kill, .. } = counted.first()?;
    let is_theirs: bool = playing.is_none_or(|playing| kill.character.is_some_and(|id| playing.has_id(id)));
    let fight = target.spec.place.as_deref().zip(kill.difficulty);
    fight.filter(|_| is_theirs && view.now.since(kill.at) <= STILL_THERE_MILLIS)
}

/// A row for each hunt that the kill was an attempt for.
fn kill_rows(ui: &mut Ui, view: &mut ViewContext, counted: &CountedKill) {
    let (kill, boss) = (&counted.kill, week::boss_name(counted.target));
    let who: Option<&str> = view.state.character_name(kill.character);
    let time: String = local::zoned(kill.at).format("%H:%M").to_string();
    let about: String = dotted([Some(boss.to_owned()), who.map(str::to_owned), kill.difficulty.map(difficulty::name)]);
    let mut hunts: Vec<(&Item, bool)> = counted.hunts(view.state);
    let is_no_attempt: bool = hunts.is_empty() && counted.is_no_attempt(view.state);
    hunts.retain(|(item, has_dropped)| *has_dropped || view.settings.collects.wants(item));
    if hunts.is_empty() {
        let note: &str = if is_no_attempt { " · no attempt" } else { "" };
        ui.add(Label::new(small(format!("{time}  {about}{note}"))).truncate());
    }
    for (item, has_dropped) in hunts {
        let text = |ui: &mut Ui| {
            ui.label(small(time.clone()));
            widgets::item_label(ui, item.name(), &ItemLook::of(item));
            if ui.available_width() > 40.0 {
                ui.add(Label::new(small(about.clone())).truncate());
            }
        };
        let answer = |ui: &mut Ui| {
            if has_dropped {
                ui.label(widgets::bold("Dropped!", size::COMPACT).color(theme::GOLD));
            } else if drop_button(ui, item, who) {
                let (target, item): (Id, Id) = (counted.target.id(), item.id());
                view.submit(Command::DropOnKill { target, item, kill: counted.event });
            }
        };
        // By the kill, so that a press can't land on another one that has just come in.
        ui.push_id((counted.event, item.id()), |ui| {
            egui::Sides::new().height(ROW_HEIGHT - space::TIGHT).shrink_left().truncate().show(ui, text, answer)
        });
    }
}

fn save_row(ui: &mut Ui, view: &mut ViewContext, save: &TakenSave) {
    let text = |ui: &mut Ui| {
        ui.label(small(local::zoned(save.at).format("%H:%M").to_string()));
        ui.add(Label::new(small(save.text.clone()).color(theme::TEXT)).truncate());
    };
    let undo = |ui: &mut Ui| {
        let button = ui.add(Button::new(widgets::bold("Undo", size::SMALL)));
        if widgets::reveal(button.accessible_name(format!("Undo {}", save.text))).clicked() {
            view.submit(Command::UndoThat(save.action));
        }
    };
    ui.push_id(save.action, |ui| {
        egui::Sides::new().height(ROW_HEIGHT - space::TIGHT).shrink_left().truncate().show(ui, text, undo)
    });
}

fn drop_button(ui: &mut Ui, item: &Item, who: Option<&str>) -> bool {
    let whose: String = who.map(|who| format!(" for {}", widgets::name(who, 24))).unwrap_or_default();
    let spoken = format!("It dropped: {}{whose}", widgets::name(item.name(), 60));
    widgets::reveal(ui.add(Button::new(widgets::bold("It dropped", size::SMALL))).accessible_name(spoken)).clicked()
}

fn small(text: String) -> RichText {
    RichText::new(format::one_line(&text)).font(theme::small()).color(theme::MUTED)
}
