//! Editing an item: its name and its rate, for all time or from now on.

use egui::{Response, Ui};

use super::options::RuleFields;
use super::{Confirm, Form, FormError, difficulties, link, typed};
use crate::catalogue;
use crate::commands::{Command, RateEdit};
use crate::gui::widgets::{field, field_note};
use crate::gui::{ViewContext, theme, widgets};
use crate::journal::ItemSpec;
use crate::model::Item;
use crate::report::collection::stated_rate;

pub(in crate::gui) struct ItemForm {
    spec: ItemSpec,
    start: Option<String>,
    rule: RuleFields,
    rule_before: RuleFields,
    rate_edit: RateEdit,
    /// The rate has been changed "from now on" before.
    has_changed: bool,
}

impl ItemForm {
    pub(in crate::gui) fn new(item: &Item) -> Self {
        Self {
            spec: item.spec.clone(),
            start: item.spec.start.map(|start| start.to_string()),
            rule: RuleFields::of(item.rule()),
            rule_before: RuleFields::of(item.rule()),
            rate_edit: if item.rule() == item.spec.rule { RateEdit::Always } else { RateEdit::FromNow },
            has_changed: item.rule() != item.spec.rule,
        }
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
        self.rule.rate_field(ui);
        let sources = self.spec.catalogue_id.map(catalogue::sources_of).unwrap_or_default();
        if let Some(entry) =
            sources.iter().find(|entry| Some(&entry.source_key) == target.spec.boss.as_ref()).or(sources.first())
        {
            field_note(ui, &format!("The catalogue has {}.", stated_rate(entry)), theme::MUTED);
        }
        let further = egui::CollapsingHeader::new("Rising rate and pity").default_open(!self.rule_before.is_plain());
        further.id_salt(self.spec.id).show_unindented(ui, |ui| self.rule.further_fields(ui));
        if self.rule != self.rule_before || self.has_changed {
            let options = [(RateEdit::Always, "Was always right"), (RateEdit::FromNow, "Holds from now on")];
            widgets::choice_field(ui, "This rate", &mut self.rate_edit, &options);
        }
        let more = egui::CollapsingHeader::new("Difficulties and catalogue").id_salt((self.spec.id, "game"));
        more.show_unindented(ui, |ui| {
            difficulties::field(ui, "Drops on", &mut self.spec.difficulties, "Any difficulty");
            link::row(ui, view, target, item);
        });
        Some(name)
    }

    fn command(&self, _: &ViewContext) -> Result<Command, FormError> {
        let is_backdated = self.has_changed && self.rate_edit == RateEdit::Always;
        let rate_edit = if self.rule != self.rule_before || is_backdated { self.rate_edit } else { RateEdit::Keep };
        let start = self.start.as_ref().map(|start| typed::count("Starting count", start)).transpose()?;
        Ok(Command::EditItem(ItemSpec { rule: self.rule.read()?, start, ..self.spec.clone() }, rate_edit))
    }

    fn deletion(&self, view: &ViewContext) -> Option<Confirm> {
        let target = view.state.target(self.spec.target).ok().filter(|target| target.items.len() > 1)?;
        let item = target.item(self.spec.id).ok()?;
        let name = widgets::name(item.name(), 60);
        let detail = format!("{name} goes, with its streak and its drops. The target keeps its kills.");
        let command = Command::EditItem(ItemSpec { deleted: true, ..item.spec.clone() }, RateEdit::Keep);
        Some(Confirm { what: "this item", detail, command })
    }
}
