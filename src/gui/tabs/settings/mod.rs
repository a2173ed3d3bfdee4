//! The Settings tab: one section at a time, and one file a section.

mod about;
mod data;
mod game;
mod game_files;
mod hotkeys;
mod own_addon;
mod streaming;
mod window;

use egui::{Align, Align2, Layout, Role, Sense, Ui, WidgetInfo, vec2};

use self::game::GamePage;
use crate::gui::{ViewContext, size, space, theme, widgets};

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    Hotkeys,
    Game,
    Streaming,
    Window,
    Data,
    About,
}

const SECTIONS: [(Section, &str); 6] = [
    (Section::Hotkeys, "Hotkeys"),
    (Section::Game, "Game"),
    (Section::Streaming, "Overlay and streaming"),
    (Section::Window, "Window"),
    (Section::Data, "Your data"),
    (Section::About, "About"),
];
const MENU_WIDTH: f32 = 238.0;
/// In a narrower window the sections are chips above the page.
const SIDE_BY_SIDE: f32 = 736.0;

/// It starts on the hotkeys.
#[derive(Default)]
pub(in crate::gui) struct SettingsTab {
    shown: Section,
    game: GamePage,
}

impl SettingsTab {
    pub(in crate::gui) fn on_the_game() -> Self {
        Self { shown: Section::Game, ..Self::default() }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        if ui.available_width() < SIDE_BY_SIDE {
            widgets::row(ui, |ui| widgets::choice(ui, &mut self.shown, &SECTIONS));
            ui.add_space(space::SMALL);
            return self.page(ui, view);
        }
        let height = ui.available_height();
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = space::CARDS;
            let column = Layout::top_down(Align::Min);
            ui.allocate_ui_with_layout(vec2(MENU_WIDTH, height), column, |ui| {
                widgets::full_card(ui, |ui| self.menu(ui))
            });
            ui.allocate_ui_with_layout(vec2(ui.available_width(), height), column, |ui| self.page(ui, view));
        });
    }

    fn menu(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = space::TIGHT;
        widgets::section(ui, "Settings");
        ui.add_space(space::SMALL);
        for (section, title) in SECTIONS {
            let is_shown = section == self.shown;
            let (rect, entry) = ui.allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::click());
            entry.widget_info(|| WidgetInfo::selected(Role::Button, true, is_shown, title));
            if is_shown || entry.hovered() {
                widgets::paint_tile(ui.painter(), rect, is_shown, entry.hovered());
            }
            let (start, colour) =
                (rect.left_center() + vec2(10.0, 0.0), if is_shown { theme::GOLD } else { theme::TEXT });
            ui.painter().text(start, Align2::LEFT_CENTER, title, theme::bold(size::NAME), colour);
            if entry.clicked() {
                self.shown = section;
            }
        }
    }

    fn page(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        let (_, title) = SECTIONS[self.shown as usize];
        widgets::full_card(ui, |ui| {
            widgets::heading(ui, title);
            widgets::page(ui, title, |ui| {
                ui.set_max_width(ui.available_width().min(720.0));
                match self.shown {
                    Section::Hotkeys => hotkeys::show(ui, view),
                    Section::Game => self.game.show(ui, view),
                    Section::Streaming => streaming::show(ui, view),
                    Section::Window => window::show(ui, view),
                    Section::Data => data::show(ui, view),
                    Section::About => about::show(ui, view),
                }
            });
        });
    }
}
