//! All that is known of one item, and what can be done with it.

use egui::{Button, Label, RichText, Ui};

use crate::catalogue::{self, Entry};
use crate::gui::dialogs::{FormDialog, ItemForm, TargetForm, with_head_start};
use crate::gui::{Derived, Dialog, Flow, Tab, ViewContext, WindowAction, size, space, theme, widgets};
use crate::journal::add_missing;
use crate::model::{Item, State, Target};
use crate::report::collection::{
    self, Card, CardId, Collection, Status, entrance, source_facts, stated_rate, wowhead_link,
};
use crate::report::streak::{StreakSummary, drop_story, ended_hunt};
use crate::text::format;
use crate::time::Time;

pub(super) struct Details {
    id: CardId,
    /// As it was last shown, for the title.
    status: Status,
    /// `None` once the player's own item is deleted.
    card: Derived<CardId, Option<Card>>,
}

impl Details {
    pub(super) fn new(card: &Card) -> Self {
        Self { id: card.id, status: card.status, card: Derived::default() }
    }
}

fn find_card(state: &State, id: &CardId, _: Time) -> (Option<Card>, Time) {
    (Collection::new(state).cards.into_iter().find(|card| card.id == *id), Time::LAST)
}

impl Dialog for Details {
    fn title(&self) -> String {
        let title: &str = match self.status {
            Status::Collected => "In your collection",
            Status::Hunted => "You are hunting this",
            Status::Untracked | Status::Archived => "You don't have this yet",
        };
        title.to_owned()
    }

    fn ui(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Flow {
        let Some(card) = &*self.card.get(ui, view, self.id, find_card) else { return Flow::Close };
        let Some(look) = card.look(view.state) else { return Flow::Close };
        if std::mem::replace(&mut self.status, card.status) != card.status {
            ui.ctx().request_repaint();
        }
        ui.horizontal(|ui| {
            widgets::item_icon(ui, &look, 44.0);
            let name: &str = card.name(view.state);
            ui.add(Label::new(widgets::item_name(name, &look, size::LEAD)).wrap());
        });
        if let Some(first) = card.sources.first() {
            directions(ui, view, card.sources, first);
        }
        if let Some(day) = card.returns(view.state, view.now) {
            let text = format!("Out of season. It returns on {}.", day.utc().format("%-d %b %Y"));
            ui.label(RichText::new(text).color(theme::UNLUCKY));
        }
        let mut is_left = false;
        for (target, item) in card.hunts(view.state) {
            ui.push_id((target.id(), item.id()), |ui| is_left |= hunt(ui, view, target, item));
        }
        if !card.sources.is_empty() {
            let advice =
                if card.status == Status::Untracked { " Once you track it, you can correct any of this." } else { "" };
            let note = format!("{}{advice}", catalogue::CREDIT);
            ui.add(Label::new(RichText::new(note).font(theme::small()).color(theme::MUTED)).wrap());
        }
        ui.add_space(space::SMALL);
        Flow::close_if(widgets::row(ui, |ui| buttons(ui, view, card)) || is_left)
    }
}

/// How to get it. All of an item's sources have one rate, and most have one entrance.
fn directions(ui: &mut Ui, view: &mut ViewContext, sources: &[Entry], first: &Entry) {
    if let Some(mount) = &first.mount_name {
        widgets::muted(ui, format!("The mount is called {mount}."));
    }
    let mut entrances: Vec<String> = Vec::new();
    for entry in sources {
        ui.add(Label::new(source_facts(entry)).wrap());
        add_missing(&mut entrances, entrance(entry));
    }
    for line in entrances {
        ui.add(Label::new(line).wrap());
    }
    ui.horizontal_wrapped(|ui| {
        widgets::muted(ui, stated_rate(first));
        widgets::web_link(ui, view, "Wowhead", &wowhead_link(first.item_id));
    });
}

/// Says whether the player has gone to farm it, or to see its drop. The dialog would cover either.
fn hunt(ui: &mut Ui, view: &mut ViewContext, target: &Target, item: &Item) -> bool {
    let shown = theme::inset().show(ui, |ui| {
        ui.set_width(ui.available_width());
        let standing = ended_hunt(item).map_or_else(|| StreakSummary::new(item).headline(), drop_story);
        ui.add(Label::new(widgets::bold(format::one_line(target.name()), size::NAME)).truncate());
        ui.add(Label::new(format::sentence(&standing)).wrap());
        widgets::row(ui, |ui| {
            let trophy = item.drops.last().filter(|_| widgets::chip_button(ui, "Show the drop's card").clicked());
            if let Some(drop) = trophy {
                view.show_drop(item, drop);
            }
            let is_opened = widgets::chip_button(ui, "Show on the Farm tab").clicked();
            if is_opened {
                view.select(target.id(), item.id());
                view.act(WindowAction::Show(Tab::Farm));
            }
            if widgets::chip_button(ui, "Edit item…").clicked() {
                view.open(FormDialog::new(ItemForm::new(item)));
            }
            if widgets::chip_button(ui, "Edit target…").clicked() {
                view.open(FormDialog::new(TargetForm::new(target)));
            }
            is_opened || trophy.is_some()
        })
    });
    shown.inner
}

/// Says whether one was pressed.
fn buttons(ui: &mut Ui, view: &mut ViewContext, card: &Card) -> bool {
    let is_owned = card.status == Status::Collected;
    let track = Button::new(widgets::bold("Track", size::NAME));
    let tracks = card.status == Status::Untracked && widgets::primary_button(ui, true, track).clicked();
    if tracks {
        view.submit(with_head_start(view.state, collection::track(view.state, &[card])));
    }
    let marks = widgets::button(ui, if is_owned { "I don't own it" } else { "I own it" });
    if marks {
        view.submit(collection::own(view.state, &[card], !is_owned));
    }
    widgets::button(ui, "Close") || tracks || marks
}
