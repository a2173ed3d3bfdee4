//! Tracking a whole raid or dungeon of the catalogue at once.

use egui::{Button, Ui};

use super::{FormDialog, RouteForm, with_head_start};
use crate::catalogue::{self, Entry, Hunts, Kind, SourceKind};
use crate::gui::widgets::Table;
use crate::gui::{Dialog, Flow, ViewContext, theme, widgets};
use crate::model::State;
use crate::text::format;

#[derive(Default)]
pub(in crate::gui) struct RaidsDialog {
    search: String,
    is_mounts_only: bool,
    places: Vec<Place>,
    /// The ledger's revision and the two choices that `places` were listed for.
    listed: Option<(u64, String, bool)>,
}

struct Place {
    first: &'static Entry,
    /// The items that are neither tracked nor owned.
    new_items: Vec<u32>,
}

impl RaidsDialog {
    /// Raids come first. A place that the search finds by one boss is still tracked whole.
    fn list(&self, state: &State) -> Vec<Place> {
        let hunts = Hunts::new(state);
        let is_wanted = |entry: &&Entry| {
            matches!(entry.source_kind, SourceKind::Raid | SourceKind::Dungeon)
                && (entry.kind == Kind::Mount || !self.is_mounts_only)
        };
        let mut found: Vec<&'static Entry> = catalogue::search(&self.search).into_iter().filter(is_wanted).collect();
        found.sort_by_key(|entry| &entry.place);
        found.dedup_by_key(|entry| entry.place.clone());
        found.sort_by_key(|entry| entry.source_kind != SourceKind::Raid);
        let place = |first: &'static Entry| {
            let here = catalogue::entries().iter().filter(is_wanted).filter(|entry| entry.place == first.place);
            let mut new_items: Vec<u32> =
                here.map(|entry| entry.item_id).filter(|id| hunts.of(*id).is_empty() && !hunts.is_owned(*id)).collect();
            new_items.dedup();
            Place { first, new_items }
        };
        found.into_iter().map(place).collect()
    }
}

impl Dialog for RaidsDialog {
    fn title(&self) -> String {
        "Add a raid or route".to_owned()
    }

    fn width(&self) -> f32 {
        540.0
    }

    fn ui(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Flow {
        widgets::muted(ui, "Track everything you still need from a World of Warcraft raid or dungeon.");
        let search =
            widgets::search_field(ui, &mut self.search, "A raid, a boss or an item", "Find a raid", f32::INFINITY);
        if self.listed.is_none() || ui.is_sizing_pass() {
            search.request_focus();
        }
        widgets::row(ui, |ui| {
            widgets::choice(ui, &mut self.is_mounts_only, &[(false, "Mounts, pets and toys"), (true, "Mounts only")])
        });
        let wanted = Some((view.ledger.revision(), self.search.clone(), self.is_mounts_only));
        if self.listed != wanted {
            (self.places, self.listed) = (self.list(view.state), wanted);
        }
        let room = egui::vec2(ui.available_width(), (ui.ctx().content_rect().height() - 300.0).clamp(150.0, 380.0));
        ui.allocate_ui(room, |ui| {
            // The dialog keeps its size while the player types.
            ui.set_min_height(room.y - 20.0);
            if self.places.is_empty() {
                return drop(widgets::muted(ui, "The catalogue has no such raid or dungeon."));
            }
            Table::new(&self.places)
                .name("Place", 100.0, |place| &place.first.place)
                .column("Lockout", 54.0, |ui, place| widgets::cell(ui, place.first.lockout_word(), theme::MUTED))
                .column("", 104.0, |ui, place| {
                    if place.new_items.is_empty() {
                        return widgets::cell(ui, "nothing to add", theme::MUTED);
                    }
                    let button =
                        Button::new(format!("Track {}", format::counted(place.new_items.len() as u64, "item")));
                    if widgets::reveal(ui.add(button).accessible_name(format!("Track {}", place.first.place))).clicked()
                    {
                        view.submit(with_head_start(view.state, catalogue::track(view.state, &place.new_items)));
                    }
                })
                .right()
                .show(ui, "raids");
        });
        widgets::row(ui, |ui| {
            let is_own = widgets::button(ui, "Make a route of your own…");
            if is_own {
                view.open(FormDialog::new(RouteForm::default()));
            }
            Flow::close_if(widgets::button(ui, "Close") || is_own)
        })
    }
}
