//! A drop that waits for the player's answer. It takes the Farm page, and elsewhere floats as a toast. Neither is a
//! dialog, so kills go on counting.

mod answers;
mod card;
mod queue;
pub(super) mod shine;

use std::sync::mpsc::Receiver;

use egui::{Align2, Area, ColorImage, Context, Key, Rect, Ui, vec2};

use self::answers::Answer;
pub(super) use self::queue::Win;
use self::queue::{Entry, Queue};
use crate::gui::{ViewContext, space, widgets};
use crate::journal::Id;
use crate::model::{DropRecord, Item, Target};
use crate::report::streak::ended_hunt;
use crate::report::trophy::Trophy;

#[derive(Default)]
pub(super) struct Toast {
    queue: Queue,
    /// The hunts that the player has gone on with, each with its number of drops then.
    passed: Vec<(Id, usize)>,
    /// The queue's top is on the page in this frame.
    is_on_page: bool,
    answers_height: f32,
    wants_picture: bool,
    /// On its way from the screen to the clipboard.
    picture: Option<Receiver<ColorImage>>,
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

    /// The drop that takes the Farm page: a new one, unless the player has opened another target, or else the one that
    /// ended the hunt shown.
    pub(super) fn win_for_page<'a>(
        &mut self,
        view: &ViewContext<'a>,
        target: &'a Target,
        shown: Option<&'a Item>,
    ) -> Option<Win<'a>> {
        self.queue.catch_up(view.ledger);
        let new: Option<Win> = self.queue.top(view.state).filter(|top| top.is_new).and_then(|top| top.find(view.state));
        if let Some(win) = new.filter(|win| view.opened_hunt().is_none() || win.target.id() == target.id()) {
            self.is_on_page = true;
            return Some(win);
        }
        let item: &Item =
            shown.filter(|item| item.spec.collected || !self.passed.contains(&(item.id(), item.drops.len())))?;
        Some(Win { target, item, drop: ended_hunt(item)? })
    }

    pub(super) fn shine_on_page(&mut self, ui: &Ui, view: &ViewContext) -> f32 {
        self.queue.top(view.state).filter(|_| self.is_on_page).map_or(1.0, |entry| progress(ui, view, entry))
    }

    pub(super) fn answers_on_page(&mut self, ui: &mut Ui, view: &mut ViewContext, win: Win) {
        let (top, mut old): (f32, Entry) = (ui.cursor().top(), Entry::new(win.item, win.drop, false));
        let entry: &mut Entry = self.queue.top(view.state).filter(|_| self.is_on_page).unwrap_or(&mut old);
        let answer: Option<Answer> = answers::show(ui, view, entry, win, true);
        let height: f32 = ui.cursor().top() - top + space::ROW;
        if std::mem::replace(&mut self.answers_height, height) != height {
            ui.ctx().request_repaint();
        }
        self.take_answer(ui.ctx(), view, answer, win.item);
    }

    /// As they were last drawn on the page.
    pub(super) fn answers_height(&self) -> f32 {
        self.answers_height
    }

    /// The picture is of a later frame, so buttons stay out of it for as long as this is true.
    pub(super) fn is_copying(&self) -> bool {
        self.wants_picture || self.picture.is_some()
    }

    /// Of this part of the window, if the player has asked for one.
    pub(super) fn take_picture(&mut self, ui: &Ui, part: Rect) {
        if std::mem::take(&mut self.wants_picture) {
            self.picture = Some(widgets::screenshot(ui, part.intersect(ui.clip_rect())));
        }
    }

    fn take_answer(&mut self, ctx: &Context, view: &ViewContext, answer: Option<Answer>, item: &Item) {
        match answer {
            Some(Answer::Copy) => self.wants_picture = true,
            Some(Answer::Close) => {
                self.queue.close(view.state, item.id());
                self.passed.push((item.id(), item.drops.len()));
            }
            None => return,
        }
        ctx.request_repaint();
    }

    /// At the foot of `page`. `has_keyboard` is false under a dialog or a menu, which Escape closes first.
    pub(super) fn show(&mut self, ctx: &Context, view: &mut ViewContext, page: Rect, has_keyboard: bool) {
        if let Some(picture) = self.picture.as_ref().and_then(|picture| picture.try_recv().ok()) {
            self.picture = None;
            ctx.copy_image(picture);
            view.show_info("Copied the picture. Paste it into any chat.".to_owned());
        }
        self.queue.catch_up(view.ledger);
        let is_on_page: bool = std::mem::take(&mut self.is_on_page);
        let Some(win) = self.queue.top(view.state).and_then(|entry| entry.find(view.state)) else { return };
        let mut answer = (has_keyboard && ctx.input(|input| input.key_pressed(Key::Escape))).then_some(Answer::Close);
        if is_on_page {
            return self.take_answer(ctx, view, answer, win.item);
        }
        let trophy = Trophy::new(win.target, win.item, win.drop, view.settings.follows(win.target));
        let width = card::WIDTH.min(page.width() - 2.0 * space::PADDING);
        let area = Area::new(egui::Id::unique("loot toast"))
            .anchor(Align2::CENTER_BOTTOM, vec2(0.0, -space::WIDE - space::GAP));
        let area = area.constrain_to(page).fade_in(false).role(egui::Role::Alert);
        area.accessible_name(trophy.spoken()).show(ctx, |ui| {
            ui.set_width(width);
            // The studs and the shadow reach beyond the page.
            ui.set_clip_rect(ctx.content_rect());
            let Some(entry) = self.queue.top(view.state) else { return };
            let shown: Rect = card::show(ui, &trophy, progress(ui, view, entry), |ui| {
                answer = answer.or(answers::show(ui, view, entry, win, false));
            });
            if self.is_copying() {
                let part: Rect = card::paint_for_picture(ui, &trophy, shown);
                self.take_picture(ui, part);
            }
        });
        self.take_answer(ctx, view, answer, win.item);
    }
}

/// How far the shine of a new drop has come, from 0 to 1.
fn progress(ui: &Ui, view: &ViewContext, entry: &mut Entry) -> f32 {
    let age: i64 = view.now.since(*entry.since.get_or_insert(view.now));
    if entry.is_new && !entry.is_repeated { shine::progress(ui, age) } else { 1.0 }
}
