//! The loot toast. It floats over every tab and is not a dialog, so that kills go on counting under it.

mod card;
mod queue;
pub(super) mod shine;

use std::sync::mpsc::Receiver;

use egui::{Align2, Area, Button, ColorImage, Context, Key, RichText, Ui, vec2};

use self::queue::{Entry, Queue};
use crate::commands::{Command, DropPlace, Who};
use crate::gui::dialogs::{DropForm, FormDialog};
use crate::gui::{ViewContext, size, space, theme, widgets};
use crate::journal::Id;
use crate::model::{DropRecord, Item, Target};
use crate::report::trophy::Trophy;

/// The room for "Wrong kill? · Undo", at the right end of the buttons.
const LINKS_WIDTH: f32 = 140.0;
const MOST_OTHER_HUNTS: usize = 7;

#[derive(Default)]
pub(super) struct Toast {
    queue: Queue,
    /// On its way from the screen to the clipboard.
    picture: Option<Receiver<ColorImage>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Close,
    Copy,
}

impl Toast {
    pub(super) fn show_past(&mut self, view: &ViewContext, target: Id, item: Id, drop: &DropRecord) {
        if let Ok(item) = view.state.target(target).and_then(|target| target.item(item)) {
            self.queue.push(item, drop, false);
        }
    }

    /// Shows the item's last drop again, with a button for a second one that is meant.
    pub(super) fn ask_about_repeat(&mut self, view: &ViewContext, target: Id, item: Id) {
        self.queue.catch_up(view.ledger);
        let item = view.state.target(target).and_then(|target| target.item(item)).ok();
        if let Some((item, drop)) = item.and_then(|item| Some((item, item.drops.last()?))) {
            self.queue.push(item, drop, true).is_repeated = true;
        }
    }

    /// At the foot of `page`. `has_keyboard` is false under a dialog or a menu, which Escape closes first.
    pub(super) fn show(&mut self, ctx: &Context, view: &mut ViewContext, page: egui::Rect, has_keyboard: bool) {
        if let Some(picture) = self.picture.as_ref().and_then(|picture| picture.try_recv().ok()) {
            self.picture = None;
            ctx.copy_image(picture);
            view.show_info("Copied the picture. Paste it into any chat.".to_owned());
        }
        self.queue.catch_up(view.ledger);
        let Some(entry) = self.queue.top(view.state) else { return };
        let Some((target, item, drop)) = entry.find(view.state) else { return };
        let trophy = Trophy::new(target, item, drop, view.settings.follows(target));
        let age = view.now.since(*entry.since.get_or_insert(view.now));

        let mut answer = (has_keyboard && ctx.input(|input| input.key_pressed(Key::Escape))).then_some(Answer::Close);
        let width = card::WIDTH.min(page.width() - 2.0 * space::PADDING);
        let area = Area::new(egui::Id::unique("loot toast"))
            .anchor(Align2::CENTER_BOTTOM, vec2(0.0, -space::WIDE - space::GAP));
        let area = area.constrain_to(page).fade_in(false).role(egui::Role::Alert);
        area.accessible_name(format!("{}: {}.", trophy.item, trophy.story)).show(ctx, |ui| {
            ui.set_width(width);
            // The studs and the shadow reach beyond the page.
            ui.set_clip_rect(ctx.content_rect());
            let progress = if entry.is_new && !entry.is_repeated { shine::progress(ui, age) } else { 1.0 };
            let shown = card::show(ui, &trophy, progress, |ui| {
                if entry.is_new {
                    doubts(ui, view, entry, (target, item, drop));
                    other_hunts(ui, view, target, item, drop);
                }
                answer = answer.or(buttons(ui, view, entry, item, drop));
            });
            // The screenshot is of a later frame, so the buttons stay covered until it is there.
            if answer == Some(Answer::Copy) || self.picture.is_some() {
                let part = card::paint_for_picture(ui, &trophy, shown);
                self.picture.get_or_insert_with(|| widgets::screenshot(ui, part));
            }
        });
        if answer == Some(Answer::Close) {
            self.queue.close(view.state, item.id());
            ctx.request_repaint();
        }
    }
}

/// Why the kill on the card may not be the right one, each with its remedy.
fn doubts(ui: &mut Ui, view: &mut ViewContext, entry: &mut Entry, (target, item, drop): (&Target, &Item, &DropRecord)) {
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
    } else if view.settings.log_lags_drops(target) {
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
fn other_hunts(ui: &mut Ui, view: &mut ViewContext, target: &Target, item: &Item, drop: &DropRecord) {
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

fn buttons(ui: &mut Ui, view: &mut ViewContext, entry: &Entry, item: &Item, drop: &DropRecord) -> Option<Answer> {
    let is_undecided = entry.is_new && !item.spec.collected;
    widgets::row(ui, |ui| {
        let add = Button::new(widgets::bold("Add to collection", size::NAME));
        let is_collected = is_undecided && widgets::primary_button(ui, true, add).clicked();
        if is_collected {
            view.set_collected(item, true);
        }
        let is_closed = widgets::button(ui, if is_undecided { "Keep farming" } else { "Close" });
        let is_copied = widgets::button(ui, "Copy picture");
        if let Some(event) = drop.event {
            let link =
                |ui: &mut Ui, text: &str| widgets::link(ui, RichText::new(text).size(size::NAME).color(theme::MUTED));
            ui.add_space((ui.available_size_before_wrap().x - LINKS_WIDTH).max(0.0));
            if link(ui, "Wrong kill?").on_hover_text("Put it on another kill or item, or delete it").clicked() {
                view.open(FormDialog::new(DropForm::correcting(item, drop, view.now)));
            }
            // After further kills, Undo would take back one of those instead.
            if view.ledger.next_to_undo().is_some_and(|last| last.id == event.transaction) {
                ui.label(RichText::new("·").color(theme::MUTED));
                if link(ui, "Undo").accessible_name("Undo this drop").clicked() {
                    view.submit(Command::Undo);
                }
            }
        }
        (is_collected || is_closed).then_some(Answer::Close).or(is_copied.then_some(Answer::Copy))
    })
}
