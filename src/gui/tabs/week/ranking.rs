//! Every open hunt, by its chance if all of tonight went to it.

use egui::Ui;

use crate::gui::widgets::Table;
use crate::gui::{Derived, Dialog, Flow, Tab, ViewContext, WindowAction, theme, widgets};
use crate::journal::Id;
use crate::model::State;
use crate::odds::describe;
use crate::report::look::ItemLook;
use crate::report::plan::{self, Hunt, Wishes};
use crate::report::week::boss_name;
use crate::text::format;
use crate::time::{MINUTE, Time};

#[derive(Default)]
pub(super) struct Ranking(Derived<Wishes, Vec<Ranked>>);

struct Ranked {
    ids: (Id, Id),
    item: String,
    look: ItemLook,
    target: String,
    chance: Option<String>,
    /// Or why there are none.
    attempts: String,
}

impl Ranked {
    fn new(hunt: &Hunt) -> Self {
        let attempts = || hunt.prospect.map(|(attempts, _)| format::count(attempts)).unwrap_or_default();
        Self {
            ids: (hunt.target.id(), hunt.item.id()),
            item: hunt.item.name().to_owned(),
            look: ItemLook::of(hunt.item),
            target: boss_name(hunt.target).to_owned(),
            chance: hunt.prospect.map(|(_, chance)| describe::chance(chance)),
            attempts: hunt.obstacle().map_or_else(attempts, str::to_owned),
        }
    }
}

fn rank(state: &State, wishes: &Wishes, now: Time) -> (Vec<Ranked>, Time) {
    (plan::ranking(state, wishes, now).iter().map(Ranked::new).collect(), holds_until(now))
}

/// Resets and seasons begin on a whole minute.
pub(super) fn holds_until(now: Time) -> Time {
    now.plus(MINUTE - now.millis() % MINUTE)
}

impl Dialog for Ranking {
    fn title(&self) -> String {
        "If all the time goes to one hunt".to_owned()
    }

    fn width(&self) -> f32 {
        760.0
    }

    fn ui(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Flow {
        let hours = view.settings.tonight_hours;
        let wishes = Wishes { hours, kinds: view.settings.collects, ..Wishes::default() };
        let ranked = self.0.get_soon(ui, view, wishes, rank).unwrap_or_default();
        let hunts: &[Ranked] = &ranked;
        widgets::muted(ui, format!("The chance of a drop in {}.", format::hours(hours)));
        let mut chosen: Option<(Id, Id)> = None;
        let table = Table::new(hunts)
            .number("Chance", 62.0, |hunt| hunt.chance.clone())
            .column("Item", 130.0, |ui, hunt| drop(widgets::item_label(ui, &hunt.item, &hunt.look)))
            .wide()
            .column("Target", 110.0, |ui, hunt| widgets::cell(ui, &hunt.target, theme::MUTED))
            .wide()
            .number("Attempts", 124.0, |hunt| Some(hunt.attempts.clone()))
            .column("", 58.0, |ui, hunt| {
                if widgets::reveal(ui.button("Farm").accessible_name(format!("Farm {}", hunt.item))).clicked() {
                    chosen = Some(hunt.ids);
                }
            })
            .right();
        // The button below stays in view.
        let room = egui::vec2(ui.available_width(), ui.ctx().content_rect().height() - 210.0);
        ui.allocate_ui(room, |ui| table.show(ui, "hunts"));
        if let Some((target, item)) = chosen {
            view.select(target, item);
            view.act(WindowAction::Show(Tab::Farm));
        }
        Flow::close_if(widgets::button(ui, "Close") || chosen.is_some())
    }
}
