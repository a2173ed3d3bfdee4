//! The tabs, and the list of hunts beside them. A tab is a folder here and a variant of [`Tab`].

mod collection;
mod farm;
mod history;
mod hunts;
mod lab;
mod settings;
mod week;
mod welcome;

pub(super) use hunts::HuntList;
pub(super) use settings::SettingsTab;

use egui::{Frame, Margin, Ui};

use self::collection::CollectionTab;
use self::farm::Farm;
use self::history::History;
use self::lab::Lab;
use self::week::WeekTab;

use crate::gui::dialogs::import::GameSearch;
use crate::gui::dialogs::{FormDialog, HuntForm};
use crate::gui::toast::Toast;
use crate::gui::{Tab, ViewContext, space, widgets};

/// In a narrower window the list of hunts opens as a dialog instead.
const WIDE_ENOUGH_FOR_THE_LIST: f32 = 760.0;

#[derive(Default)]
pub(super) struct Tabs {
    pub collection: CollectionTab,
    pub farm: Farm,
    pub lab: Lab,
    history: History,
    week: WeekTab,
    pub list: HuntList,
    pub settings: SettingsTab,
    first_hunt: FormDialog<HuntForm>,
    game: GameSearch,
}

impl Tabs {
    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext, toast: &mut Toast, tab: Tab) {
        let hunt = view.active_hunt();
        let is_about_a_target = matches!(tab, Tab::Farm | Tab::History);
        view.is_list_shown = is_about_a_target && hunt.is_some() && ui.available_width() >= WIDE_ENOUGH_FOR_THE_LIST;
        if view.is_list_shown {
            let width: f32 = (ui.available_width() * 0.21).clamp(250.0, 400.0).round();
            let panel = egui::Panel::left("hunts").resizable(false).show_separator_line(false).exact_size(width);
            let frame = Frame::new().inner_margin(Margin { right: 0, ..space::PAGE });
            panel.frame(frame).show(ui, |ui| widgets::full_card(ui, |ui| self.list.show(ui, view)));
        }
        let frame = Frame::new().inner_margin(space::PAGE);
        egui::CentralPanel::default().frame(frame).show(ui, |ui| match (tab, hunt) {
            (Tab::History, None) => history::show_empty(ui, view),
            (Tab::Farm, None) => welcome::show(ui, view, &mut self.first_hunt, &mut self.game),
            (Tab::Farm, Some((target, item))) => self.farm.show(ui, view, toast, target, item),
            (Tab::History, Some((target, _))) => self.history.show(ui, view, target),
            (Tab::Week, _) => self.week.show(ui, view),
            (Tab::Collection, _) => self.collection.show(ui, view),
            (Tab::Lab, _) => self.lab.show(ui, view),
            (Tab::Settings, _) => self.settings.show(ui, view),
        });
    }
}
