//! In place of the plot while the rate is unknown: a field for it, and what some usual rates would mean.

use egui::{Button, Key, Ui};

use crate::commands::{Command, RateEdit};
use crate::gui::dialogs::RuleFields;
use crate::gui::widgets::Table;
use crate::gui::{ViewContext, size, space, widgets};
use crate::journal::{Id, ItemSpec};
use crate::model::Item;
use crate::odds::{Curve, DropRule, describe};
use crate::report::snapshot::Snapshot;
use crate::text::format;

const USUAL_RATES: [f64; 4] = [0.05, 0.01, 0.001, 0.0001];

#[derive(Default)]
pub(super) struct RateOffer {
    item: Option<Id>,
    fields: RuleFields,
}

impl RateOffer {
    /// The field never takes the cursor by itself, since Space must go on logging kills.
    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext, item: &Item, hunt: &Snapshot) {
        if self.item.replace(item.id()) != Some(item.id()) {
            self.fields = RuleFields::default();
        }
        widgets::heading(ui, "What is the drop rate?");
        widgets::muted(
            ui,
            "With a rate, even a guess, lootluck shows your chance and your luck. You can change it later.",
        );
        let mut chosen = ui.scope(|ui| self.typed_rule(ui)).inner;

        ui.add_space(space::SMALL);
        widgets::section(ui, "If it were");
        let curves: Vec<Curve> =
            USUAL_RATES.into_iter().flat_map(f64::try_into).map(|rate| Curve::new(DropRule::fixed(rate))).collect();
        let rate = |curve: &Curve| describe::one_in(curve.rule().rate.get());
        Table::new(&curves)
            .text("Rate", 78.0, |curve| Some(rate(curve)))
            .number("Chance by now", 100.0, |curve| Some(describe::chance(curve.chance(item.streak))))
            .wide()
            .number("Median", 60.0, |curve| {
                let hours = hunt.kills_per_hour.map(|pace| format::hours(curve.median() as f64 / pace));
                hours.or_else(|| Some(format::count(curve.median())))
            })
            .wide()
            .column("", 46.0, |ui, curve| {
                if widgets::reveal(ui.button("Use").accessible_name(format!("Use {}", rate(curve)))).clicked() {
                    chosen = Some(curve.rule());
                }
            })
            .right()
            .show(ui, "usual rates");
        if chosen.is_some() {
            view.submit(Command::EditItem(ItemSpec { rule: chosen, ..item.spec.clone() }, RateEdit::Always));
        }
    }

    fn typed_rule(&mut self, ui: &mut Ui) -> Option<DropRule> {
        ui.set_max_width(ui.available_width().min(480.0));
        let is_entered = self.fields.rate_field(ui).lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let rule = self.fields.read().ok().flatten();
        let button = Button::new(widgets::bold("Set the rate", size::NAME));
        let is_pressed = widgets::labelled(ui, "", |ui| widgets::primary_button(ui, rule.is_some(), button).clicked());
        rule.filter(|_| is_entered || is_pressed)
    }
}
