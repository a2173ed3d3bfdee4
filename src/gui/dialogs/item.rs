//! Editing an item: its name and its rate, for all time or from now on.

use egui::{Label, Response, RichText, Ui};

use super::options::RuleFields;
use super::{Confirm, Form, FormError, difficulties, link, typed};
use crate::catalogue;
use crate::commands::{Command, RateEdit};
use crate::gui::widgets::{field, field_note};
use crate::gui::{ViewContext, theme, widgets};
use crate::journal::{ItemSpec, Unit};
use crate::model::Item;
use crate::report::collection::stated_rate;

pub(in crate::gui) struct ItemForm {
    spec: ItemSpec,
    start: Option<String>,
    rule: RuleFields,
    rule_before: RuleFields,
    /// From when a new rate holds. `None` until the player says.
    answer: Option<RateEdit>,
    /// For a rate that was changed "from now on" before: it is to hold from the first kill after all.
    is_backdated: bool,
}

impl ItemForm {
    pub(in crate::gui) fn new(item: &Item) -> Self {
        Self {
            spec: item.spec.clone(),
            start: item.spec.start.map(|start| start.to_string()),
            rule: RuleFields::of(item.rule()),
            rule_before: RuleFields::of(item.rule()),
            answer: None,
            is_backdated: false,
        }
    }

    /// False for the same rate in another spelling, and for a text that is no rate yet.
    fn has_new_rule(&self) -> bool {
        self.rule.read().is_ok_and(|rule| self.rule_before.read() != Ok(rule))
    }

    /// With no kills, or no known rate before or after, there are no two stretches to tell apart.
    fn needs_answer(&self, item: &Item) -> bool {
        self.has_new_rule() && item.kills > 0 && item.rule().is_some() && matches!(self.rule.read(), Ok(Some(_)))
    }

    fn ask_from_when(&mut self, ui: &mut Ui, item: &Item, unit: &Unit) {
        if self.needs_answer(item) {
            let question: String =
                format!("You have {} at the old rate. When does the new one start?", unit.counted(item.kills));
            ui.add(Label::new(RichText::new(question).color(theme::GOLD)).wrap());
            for (answer, label) in [
                (RateEdit::Always, "From the first kill: the old rate was wrong"),
                (RateEdit::FromNow, "From now on: the rate has changed"),
            ] {
                widgets::reveal(ui.radio_value(&mut self.answer, Some(answer), unit.say(label)));
            }
        } else if !self.has_new_rule() && item.rule() != item.spec.rule {
            widgets::check_box(ui, &mut self.is_backdated, &unit.say("Use this rate for my earlier kills too"));
        }
    }

    fn rate_edit(&self, item: &Item) -> Result<RateEdit, FormError> {
        if self.needs_answer(item) {
            return self.answer.ok_or_else(|| FormError::new("choose when the new rate starts").on_save());
        }
        Ok(if self.has_new_rule() || self.is_backdated { RateEdit::Always } else { RateEdit::Keep })
    }
}

impl Form for ItemForm {
    fn title(&self) -> String {
        "Edit item".to_owned()
    }

    fn fields(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Option<Response> {
        let target = view.state.target(self.spec.target).ok()?;
        let item = target.item(self.spec.id).ok()?;
        // Saving must not take back a link that was made from here.
        if item.spec.catalogue_id != self.spec.catalogue_id {
            *self = Self::new(item);
        }
        let name = field(ui, "Name", &mut self.spec.name, "");
        if let Some(start) = &mut self.start {
            field(ui, "Starting count", start, "0");
        }
        self.rule.steady_rate_field(ui);
        let sources = self.spec.catalogue_id.map(catalogue::sources_of).unwrap_or_default();
        if let Some(entry) =
            sources.iter().find(|entry| Some(&entry.source_key) == target.spec.boss.as_ref()).or(sources.first())
        {
            field_note(ui, &format!("The catalogue has {}.", stated_rate(entry)), theme::MUTED);
        }
        let further = egui::CollapsingHeader::new("Rising rate and pity").default_open(!self.rule_before.is_plain());
        further.id_salt(self.spec.id).show_unindented(ui, |ui| self.rule.further_fields(ui));
        let more = egui::CollapsingHeader::new("Difficulties and catalogue").id_salt((self.spec.id, "game"));
        more.show_unindented(ui, |ui| {
            difficulties::field(ui, "Drops on", &mut self.spec.difficulties, "Any difficulty");
            link::row(ui, view, target, item);
        });
        self.rule.doubts(ui);
        self.ask_from_when(ui, item, &target.spec.unit);
        Some(name)
    }

    fn command(&self, view: &ViewContext) -> Result<Command, FormError> {
        let target = view.state.target(self.spec.target).map_err(FormError::new)?;
        let rate_edit: RateEdit = self.rate_edit(target.item(self.spec.id).map_err(FormError::new)?)?;
        let start = self.start.as_ref().map(|start| typed::count("Starting count", start)).transpose()?;
        Ok(Command::EditItem(ItemSpec { rule: self.rule.read()?, start, ..self.spec.clone() }, rate_edit))
    }

    fn deletion(&self, view: &ViewContext) -> Option<Confirm> {
        let target = view.state.target(self.spec.target).ok().filter(|target| target.items.len() > 1)?;
        let item = target.item(self.spec.id).ok()?;
        let name = widgets::name(item.name(), 60);
        let detail = format!("This deletes {name}, its streak and its drops. The target keeps its kills.");
        let command = Command::EditItem(ItemSpec { deleted: true, ..item.spec.clone() }, RateEdit::Keep);
        Some(Confirm { what: "this item", detail, command })
    }
}
