//! Editing a target: its name, starting count, cutoff, creatures and lockout, and out of sight the game's facts.

use std::collections::BTreeSet;

use egui::{Response, Ui};

use super::merge::MergeForm;
use super::options::{Period, TargetFields};
use super::typed::{self, TimeText};
use super::{Confirm, Form, FormDialog, FormError, difficulties, link};
use crate::catalogue;
use crate::commands::Command;
use crate::gui::widgets::field;
use crate::gui::{ViewContext, widgets};
use crate::journal::{Lockout, TargetSpec, Unit};
use crate::model::Target;

pub(in crate::gui) struct TargetForm {
    /// As it was when the form was filled in.
    original: TargetSpec,
    spec: TargetSpec,
    place: String,
    encounters: String,
    start: String,
    unit: String,
    options: TargetFields,
    lockout: Lockout,
    days: String,
    reset: Option<TimeText>,
    run_minutes: String,
}

impl TargetForm {
    pub(in crate::gui) fn new(target: &Target) -> Self {
        let spec = target.spec.clone();
        let lockout = spec.lockout.clone().unwrap_or_else(Lockout::weekly);
        Self {
            start: spec.start.to_string(),
            unit: spec.unit.to_edit(),
            original: spec.clone(),
            place: spec.place.clone().unwrap_or_default(),
            encounters: typed::ids_text(&spec.encounters),
            options: TargetFields::of(spec.idle_seconds, &spec.npcs, spec.lockout.as_ref()),
            days: lockout.days.to_string(),
            reset: lockout.reset.map(TimeText::new),
            run_minutes: lockout.set_minutes().map(|minutes| minutes.to_string()).unwrap_or_default(),
            lockout,
            spec,
        }
    }

    pub(in crate::gui) fn deletion_of(target: &Target) -> Confirm {
        let (name, kills) = (widgets::name(target.name(), 60), target.spec.unit.counted(target.kills));
        let command = Command::EditTarget(TargetSpec { deleted: true, ..target.spec.clone() });
        Confirm { what: "this target", detail: format!("{name} goes, with its {kills}."), command }
    }

    fn lockout_fields(&mut self, ui: &mut Ui, view: &ViewContext) {
        if self.options.period == Period::Other {
            field(ui, "Days per reset", &mut self.days, "3");
            let reset = self.reset.get_or_insert_with(|| TimeText::new(view.now));
            field(ui, "One reset was", &mut reset.text, "2026-03-04 05:00");
        }
        field(ui, "Minutes per run", &mut self.run_minutes, "");
        widgets::choice_field(
            ui,
            "Locks",
            &mut self.lockout.account,
            &[(false, "Each character"), (true, "The whole account")],
        );
        if view.state.characters().next().is_none() {
            return;
        }
        widgets::labelled(ui, "Farmed by", |ui| {
            for character in view.state.characters() {
                let mut farms = self.lockout.includes(character);
                let checkbox = egui::Checkbox::new(&mut farms, widgets::name(character.label(), 24));
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                if widgets::reveal(ui.add(checkbox)).changed() {
                    self.lockout.set_included(character, farms);
                }
            }
        });
    }

    fn game_fields(&mut self, ui: &mut Ui, view: &mut ViewContext, target: &Target) {
        field(ui, "Place", &mut self.place, "Icecrown Citadel");
        field(ui, "Encounter ids", &mut self.encounters, "a boss fight in the combat log: 1106");
        if self.options.period != Period::None {
            let options = [(false, "Share a lockout"), (true, "Each has its own")];
            widgets::choice_field(ui, "Difficulties", &mut self.lockout.per_difficulty, &options);
            let (label, none) = if self.lockout.per_difficulty { ("You run", "Not set") } else { ("Shared by", "All") };
            difficulties::field(ui, label, &mut self.lockout.difficulties, none);
        }
        self.season(ui);
        for item in &target.items {
            ui.push_id(item.id(), |ui| link::row(ui, view, target, item));
        }
        let merges = |ui: &mut Ui| widgets::chip_button(ui, "Merge into another target…").clicked();
        if view.state.targets().len() > 1 && widgets::labelled(ui, "Tracked twice?", merges) {
            view.open(FormDialog::new(MergeForm::new(view.state, target)));
        }
    }

    fn season(&mut self, ui: &mut Ui) {
        let known = catalogue::entries().iter().filter_map(|entry| entry.holiday.as_deref());
        let holidays: BTreeSet<&str> = known.chain(self.original.holiday.as_deref()).collect();
        let options: Vec<(Option<&str>, &str)> =
            [(None, "None")].into_iter().chain(holidays.into_iter().map(|name| (Some(name), name))).collect();
        let mut holiday = self.spec.holiday.as_deref();
        widgets::drop_down(ui, "Holiday", &mut holiday, &options);
        self.spec.holiday = holiday.map(str::to_owned);
        if self.spec.holiday.is_some() {
            let options = [(false, "In its season"), (true, "At any time")];
            widgets::choice_field(ui, "Can be farmed", &mut self.spec.any_season, &options);
        }
    }

    fn read_unit(&self) -> Result<Unit, FormError> {
        if self.unit.trim().is_empty() {
            return Ok(Unit::KILLS);
        }
        self.unit.parse().map_err(|cause| FormError::at("Counted in", cause))
    }

    fn read_lockout(&self) -> Result<Option<Lockout>, FormError> {
        let Some(usual) = self.options.lockout() else { return Ok(None) };
        let (days, reset) = match self.reset.as_ref().filter(|_| self.options.period == Period::Other) {
            Some(reset) => (typed::count("Days per reset", &self.days)?, Some(reset.read("One reset was")?)),
            None => (usual.days, None),
        };
        let minutes: Option<u32> = typed::optional_count("Minutes per run", &self.run_minutes)?;
        Ok(Some(Lockout { days, reset, ..self.lockout.clone() }.with_minutes(minutes)))
    }
}

impl Form for TargetForm {
    fn title(&self) -> String {
        "Edit target".to_owned()
    }

    fn fields(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Option<Response> {
        let target = view.state.target(self.spec.id).ok()?;
        // Saving must not take back a link or a merge that was made from here.
        if target.spec != self.original {
            *self = Self::new(target);
        }
        let name = field(ui, "Name", &mut self.spec.name, "");
        field(ui, "Starting count", &mut self.start, "0");
        field(ui, "Counted in", &mut self.unit, "kills, runs, casts, boxes, pulls, or your own word");
        self.options.show(ui, true);
        if self.options.period != Period::None {
            self.lockout_fields(ui, view);
        }
        let more = egui::CollapsingHeader::new("Place, difficulties, holiday and catalogue");
        more.id_salt(self.spec.id).show_unindented(ui, |ui| self.game_fields(ui, view, target));
        Some(name)
    }

    fn command(&self, _: &ViewContext) -> Result<Command, FormError> {
        Ok(Command::EditTarget(TargetSpec {
            start: typed::optional_count("Starting count", &self.start)?.unwrap_or(0),
            unit: self.read_unit()?,
            idle_seconds: self.options.idle_seconds()?,
            npcs: self.options.npcs()?,
            lockout: self.read_lockout()?,
            place: Some(self.place.trim().to_owned()).filter(|place| !place.is_empty()),
            encounters: typed::ids("Encounter ids", &self.encounters)?,
            ..self.spec.clone()
        }))
    }

    fn deletion(&self, view: &ViewContext) -> Option<Confirm> {
        view.state.target(self.spec.id).ok().map(Self::deletion_of)
    }
}
