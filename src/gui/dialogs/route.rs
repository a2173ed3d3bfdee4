//! Making a route, and changing its name, its order or the length of a run.

use egui::{Button, Response, Ui};

use super::{Confirm, Form, FormError, typed};
use crate::commands::Command;
use crate::gui::widgets::{field, field_note};
use crate::gui::{ViewContext, space, theme, widgets};
use crate::journal::{Id, Refusal, loose_key};
use crate::model::{Route, State, Target};
use crate::report::week::boss_name;

const MOST_OFFERED: usize = 8;
const MINUTES: &str = "Minutes a run";

#[derive(Default)]
pub(in crate::gui) struct RouteForm {
    replacing: Option<String>,
    name: String,
    minutes: String,
    targets: Vec<Id>,
    search: String,
}

impl RouteForm {
    pub(in crate::gui) fn editing(route: &Route) -> Self {
        Self {
            replacing: Some(route.name.clone()),
            name: route.name.clone(),
            minutes: route.set_minutes.map(|minutes| minutes.to_string()).unwrap_or_default(),
            targets: route.targets.clone(),
            search: String::new(),
        }
    }

    fn stops(&mut self, ui: &mut Ui, state: &State) {
        self.targets.retain(|id| state.target(*id).is_ok());
        let last = self.targets.len().saturating_sub(1);
        for (index, id) in self.targets.clone().into_iter().enumerate() {
            let name = state.target(id).map_or("", boss_name);
            let buttons = |ui: &mut Ui| {
                theme::use_small_controls(ui);
                ui.spacing_mut().item_spacing.x = space::SMALL;
                let mut is_pressed = |label: &str, is_enabled: bool| {
                    let button = ui.add_enabled(is_enabled, Button::new(label));
                    widgets::reveal(button.accessible_name(format!("{label}: {}", widgets::name(name, 40)))).clicked()
                };
                match [is_pressed("Remove", true), is_pressed("Down", index < last), is_pressed("Up", index > 0)] {
                    [true, ..] => self.targets.retain(|other| *other != id),
                    [_, true, _] => self.targets.swap(index, index + 1),
                    [.., true] => self.targets.swap(index, index - 1),
                    _ => {}
                }
            };
            let label = |ui: &mut Ui| widgets::cell(ui, &format!("{}. {name}", index + 1), theme::TEXT);
            ui.push_id(id, |ui| egui::Sides::new().height(22.0).shrink_left().truncate().show(ui, label, buttons));
        }
    }

    /// Those on no route come first.
    fn offers(&mut self, ui: &mut Ui, state: &State) {
        widgets::search_field(
            ui,
            &mut self.search,
            "Find a target to add, by name or place",
            "Find a target",
            f32::INFINITY,
        );
        let search = loose_key(&self.search);
        let fits = |target: &Target| {
            let text = loose_key(&format!(
                "{} {} {}",
                target.name(),
                boss_name(target),
                target.spec.place.as_deref().unwrap_or_default()
            ));
            search.split_whitespace().all(|word| text.contains(word))
        };
        let is_offered = |target: &&Target| {
            target.is_open() && !self.targets.contains(&target.id()) && (search.is_empty() || fits(target))
        };
        let mut offered: Vec<&Target> = state.targets().iter().filter(is_offered).collect();
        offered.sort_by_key(|target| state.route_of(target).is_some());
        widgets::row(ui, |ui| {
            for target in offered.iter().take(MOST_OFFERED) {
                let chip = widgets::chip_button(ui, &format!("+ {}", widgets::name(boss_name(target), 28)));
                let chip = match state.route_of(target) {
                    Some(route) => chip.on_hover_text(format!("It will leave {}.", widgets::name(&route.name, 40))),
                    None => chip,
                };
                self.targets.extend(chip.clicked().then(|| target.id()));
            }
        });
        if offered.len() > MOST_OFFERED {
            widgets::muted(ui, format!("and {} more: type to find them", offered.len() - MOST_OFFERED));
        } else if offered.is_empty() && (self.targets.is_empty() || !search.is_empty()) {
            widgets::muted(ui, "None of your hunts match. A route is made of targets that you already track.");
        }
    }

    fn with_targets(&self, name: &str, targets: Vec<Id>, minutes: Option<u32>) -> Command {
        Command::SetRoute { replacing: self.replacing.clone(), name: name.to_owned(), targets, minutes }
    }
}

impl Form for RouteForm {
    fn title(&self) -> String {
        if self.replacing.is_some() { "Edit route" } else { "New route" }.to_owned()
    }

    fn starts_empty(&self) -> bool {
        self.replacing.is_none()
    }

    fn fields(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Option<Response> {
        let name = field(ui, "Name", &mut self.name, "");
        let has_lockout = |id: &Id| view.state.target(*id).is_ok_and(|target| target.spec.lockout.is_some());
        if self.targets.iter().any(has_lockout) {
            field(ui, MINUTES, &mut self.minutes, "");
            field_note(ui, "How long one run takes, for tonight's plan. Leave it empty for an estimate.", theme::MUTED);
        }
        widgets::section(ui, "In the order that you kill them");
        self.stops(ui, view.state);
        self.offers(ui, view.state);
        Some(name)
    }

    fn command(&self, _: &ViewContext) -> Result<Command, FormError> {
        if self.targets.is_empty() {
            return Err(FormError::new(Refusal::EmptyRoute));
        }
        Ok(self.with_targets(&self.name, self.targets.clone(), typed::optional_count(MINUTES, &self.minutes)?))
    }

    fn deletion(&self, _: &ViewContext) -> Option<Confirm> {
        let name = self.replacing.as_deref()?;
        Some(Confirm {
            what: "this route",
            detail: format!("The targets of {} stay, with all their kills.", widgets::name(name, 60)),
            command: self.with_targets(name, Vec::new(), None),
        })
    }
}
