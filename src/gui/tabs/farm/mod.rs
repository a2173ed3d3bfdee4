//! The Farm tab: what a player sees all evening. It shows one hunt, a target's set of hunts, or a drop.

mod controls;
mod count;
mod following;
mod header;
mod hunt;
mod outlook;
mod rate_offer;
mod session;
mod set;
mod set_rows;
mod stats;
mod win;

pub(super) use controls::offer_to_count;
pub(super) use header::{target_menu, toggle_pin};

use egui::{Rect, Ui, UiBuilder, vec2};

use self::hunt::HuntPage;
use self::set::SetPage;
use crate::gui::toast::{Toast, Win};
use crate::gui::{ViewContext, widgets};
use crate::journal::Id;
use crate::model::{Item, Target};
use crate::time::Time;

const FLASH_MILLIS: i64 = 350;
/// Any wider, the figures would be too far apart to read in one glance.
const WIDEST: f32 = 1500.0;

#[derive(Default)]
pub(in crate::gui) struct Farm {
    /// The target and its kills at the last frame, and when they last rose.
    seen: Option<(Id, u64)>,
    last_rise: Option<Time>,
    /// Whether the last page had the buttons that log, with undo and redo.
    has_buttons: bool,
    hunt: HuntPage,
    set: SetPage,
}

impl Farm {
    pub(super) fn show<'a>(
        &mut self,
        ui: &mut Ui,
        view: &mut ViewContext<'a>,
        toast: &mut Toast,
        target: &'a Target,
        item: &'a Item,
    ) {
        let is_flashing: bool = self.is_flashing(ui, target, view.now);
        let is_a_set: bool = view.shows_set(target, item);
        let room: Rect = ui.available_rect_before_wrap();
        let room: Rect = room.shrink2(vec2(((room.width() - WIDEST) / 2.0).max(0.0).round(), 0.0));
        let ui: &mut Ui = &mut ui.new_child(UiBuilder::new().max_rect(room));
        let win: Option<Win> = toast.win_for_page(view, target, (!is_a_set).then_some(item));
        let is_wanted: bool = if is_a_set { target.wanted_items().next().is_some() } else { !item.spec.collected };
        if std::mem::replace(&mut self.has_buttons, win.is_none() && is_wanted) != self.has_buttons {
            ui.ctx().request_repaint();
        }
        widgets::page(ui, "farm", |ui| match win {
            Some(win) => win::show(ui, view, toast, win),
            None if is_a_set => self.set.show(ui, view, target, is_flashing),
            None => self.hunt.show(ui, view, target, item, is_flashing),
        });
    }

    pub(in crate::gui) fn has_undo(&self) -> bool {
        self.has_buttons
    }

    /// The count lights up for each saved kill, wherever that came from.
    fn is_flashing(&mut self, ui: &Ui, target: &Target, now: Time) -> bool {
        let before = self.seen.replace((target.id(), target.kills));
        if before.is_some_and(|(id, kills)| id == target.id() && kills < target.kills) {
            self.last_rise = Some(now);
        }
        let elapsed = self.last_rise.map(|rise| now.since(rise)).filter(|elapsed| (0..FLASH_MILLIS).contains(elapsed));
        elapsed.inspect(|elapsed| widgets::wake_in(ui, FLASH_MILLIS - elapsed)).is_some()
    }
}
