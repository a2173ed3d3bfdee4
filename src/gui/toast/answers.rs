//! What the player can say to a drop, on its toast or on its page.

use egui::{Button, RichText, Ui};

use super::queue::{Entry, Win};
use crate::commands::{Command, DropPlace, Who};
use crate::gui::dialogs::{DropForm, FormDialog};
use crate::gui::{ViewContext, size, theme, widgets};
use crate::journal::Event;
use crate::model::{DropRecord, Item, Target};

/// The room for "Wrong kill or item? · Undo", at the right end of the buttons.
const LINKS_WIDTH: f32 = 190.0;
const MOST_OTHER_HUNTS: usize = 7;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Answer {
    Close,
    Copy,
}

pub(super) fn show(
    ui: &mut Ui,
    view: &mut ViewContext,
    entry: &mut Entry,
    win: Win,
    is_a_page: bool,
) -> Option<Answer> {
    if entry.is_new && (entry.is_repeated || !was_seen_in_the_loot(win)) {
        doubts(ui, view, entry, win);
        other_hunts(ui, view, win);
    }
    buttons(ui, view, win, entry.is_new, is_a_page)
}

/// By the addon, which leaves no doubt about the kill or the item.
fn was_seen_in_the_loot(Win { target, drop, .. }: Win) -> bool {
    let marker = target.markers().rfind(|(event, _)| Some(*event) == drop.event);
    matches!(marker, Some((_, Event::Drop(logged))) if logged.origin.is_some())
}

fn is_on_a_logs_kill(target: &Target, drop: &DropRecord) -> bool {
    let Some(at) = drop.time() else { return false };
    target.spec.lockout.is_some() && target.kills_between(at, at).any(|(_, kill)| kill.witness.is_a_log())
}

/// Why the kill on the card may not be the right one, each with its remedy.
fn doubts(ui: &mut Ui, view: &mut ViewContext, entry: &mut Entry, Win { target, item, drop }: Win) {
    let mut question = |text: &str, label: &str| {
        widgets::row(ui, |ui| {
            ui.label(RichText::new(text).color(theme::UNLUCKY));
            widgets::button(ui, label)
        })
    };
    let (target_id, item_id) = (target.id(), item.id());
    if entry.is_repeated {
        if question("The second press was not logged.", "It dropped again") {
            entry.is_repeated = false;
            view.submit(Command::Drop {
                target: target_id,
                item: Some(item_id),
                on: None,
                at: None,
                who: Who::NextReady,
            });
        }
    } else if item.streak > 0 || drop.kills == 0 {
        // The player has gone on, or the card says itself that its kill is still to come.
    } else if view.settings.log_lags_drops(target) && !is_on_a_logs_kill(target, drop) {
        widgets::muted(ui, "The count still rises if the log has not brought this kill yet.");
    } else if view.settings.follows(target) {
        // The log has put the drop on its kill.
    } else if let Some(drop) = drop.event.filter(|_| is_after_a_break(target, drop, entry))
        && question("Your last kill was before a break.", "It was a new kill")
    {
        view.submit(Command::MoveDrop { target: target_id, drop, item: item_id, place: DropPlace::NewKill });
    }
}

/// The key can't say which of a target's items dropped, so each of the others is one click away.
fn other_hunts(ui: &mut Ui, view: &mut ViewContext, Win { target, item, drop }: Win) {
    let others: Vec<&Item> =
        target.wanted_items().filter(|other| other.id() != item.id()).take(MOST_OTHER_HUNTS).collect();
    let Some(drop) = drop.event.filter(|_| !others.is_empty()) else { return };
    widgets::row(ui, |ui| {
        widgets::muted(ui, "Or was it");
        for other in others {
            if widgets::chip_button(ui, &widgets::name(other.name(), 28))
                .accessible_name(format!("It was {}", other.name()))
                .clicked()
            {
                view.submit(Command::MoveDrop { target: target.id(), drop, item: other.id(), place: DropPlace::Same });
            }
        }
    });
}

/// Then the latest kill is an old one, and probably not the one meant.
fn is_after_a_break(target: &Target, drop: &DropRecord, entry: &Entry) -> bool {
    entry
        .logged
        .is_some_and(|logged| drop.kill.and(drop.time()).is_none_or(|kill| logged.since(kill) > target.idle_millis()))
}

fn buttons(ui: &mut Ui, view: &mut ViewContext, win: Win, is_new: bool, is_a_page: bool) -> Option<Answer> {
    let Win { target, item, drop } = win;
    let is_undecided = (is_new || is_a_page) && !item.spec.collected;
    widgets::row(ui, |ui| {
        let add = Button::new(widgets::bold("Add to collection", size::NAME));
        let is_collected = is_undecided && widgets::primary_button(ui, true, add).clicked();
        if is_collected {
            view.set_collected(item, true);
        }
        let is_closed = (is_undecided || is_new || !is_a_page)
            && widgets::button(ui, if is_undecided { "Keep farming" } else { "Close" });
        let is_copied = widgets::button(ui, "Copy picture");
        if let Some(event) = drop.event {
            let link =
                |ui: &mut Ui, text: &str| widgets::link(ui, RichText::new(text).size(size::NAME).color(theme::MUTED));
            ui.add_space((ui.available_size_before_wrap().x - LINKS_WIDTH).max(0.0));
            if link(ui, &target.spec.unit.say("Wrong kill or item?"))
                .on_hover_text("Put it on another kill or item, or delete it")
                .clicked()
            {
                view.open(FormDialog::new(DropForm::correcting(item, drop, view.now)));
            }
            // After further kills, Undo would take back one of those instead. With the addon's drop would go its evening.
            if view.ledger.next_to_undo().is_some_and(|last| last.id == event.transaction) && !was_seen_in_the_loot(win)
            {
                ui.label(RichText::new("·").color(theme::MUTED));
                if link(ui, "Undo").accessible_name("Undo this drop").clicked() {
                    view.submit(Command::Undo);
                }
            }
        }
        (is_collected || is_closed).then_some(Answer::Close).or(is_copied.then_some(Answer::Copy))
    })
}
