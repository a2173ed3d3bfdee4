//! The part of the preview that offers linking and characters.

use egui::{Checkbox, Ui};

use crate::gui::dialogs::is_narrow;
use crate::gui::widgets::{Table, cell, reveal};
use crate::gui::{ViewContext, theme, widgets};
use crate::import::{Choices, OfferedCharacter, Options, Plan};
use crate::journal::Region;
use crate::model::NewCharacter;

pub(super) struct Offers {
    /// Whether linking would change anything.
    can_link: bool,
    /// For characters whose region the file doesn't tell. `None` if no character needs it.
    region: Option<Region>,
}

impl Offers {
    /// The plan is one made with linking on.
    pub(super) fn new(plan: &Plan) -> Self {
        Self { can_link: plan.setup.summary(&Choices::default()).is_some(), region: None }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, view: &ViewContext, choices: &Choices, options: &mut Options) {
        if self.can_link {
            let label = "Link to the catalogue, and mark what I own";
            reveal(ui.checkbox(&mut options.links, label))
                .on_hover_text("Linked hunts get their boss, place and lockout. Your counts don't change.");
        }
        // Later characters take the region of the first.
        let is_unknown = choices.characters.iter().any(|character| character.region.is_none());
        if is_unknown && view.state.characters().next().is_none() {
            ui.horizontal_wrapped(|ui| {
                widgets::muted(ui, "Your characters play in");
                widgets::choice(ui, self.region.get_or_insert_default(), &Region::ALL.map(|one| (one, one.label())));
            });
        }
    }

    pub(super) fn with_region(&self, choices: &Choices) -> Choices {
        let mut choices = choices.clone();
        choices.characters.iter_mut().for_each(|character| character.region = character.region.or(self.region));
        choices
    }
}

pub(super) fn characters(ui: &mut Ui, offered: &[OfferedCharacter], chosen: &mut Vec<NewCharacter>) {
    let origin = |offered: &OfferedCharacter| match (offered.is_new, offered.is_named) {
        (false, _) => "already there",
        (true, true) if offered.is_idle => "not in play",
        (true, true) => "new",
        (true, false) => "only a folder",
    };
    let mut table = Table::new(offered)
        .column("Character", 120.0, |ui, OfferedCharacter { character, .. }| {
            let mut is_ticked = chosen.contains(character);
            let realm = character.realm.as_ref().map(|realm| format!(" of {realm}")).unwrap_or_default();
            let tick = ui.add(Checkbox::without_text(&mut is_ticked));
            if reveal(tick.accessible_name(format!("Add {}{realm}", character.name))).changed() {
                chosen.retain(|other| other != character);
                chosen.extend(is_ticked.then(|| character.clone()));
            }
            cell(ui, &character.name, if is_ticked { theme::TEXT } else { theme::MUTED });
        })
        .wide()
        .text("Realm", 80.0, |offered| offered.character.realm.clone())
        .wide()
        .column("Status", 96.0, |ui, offered| cell(ui, origin(offered), theme::MUTED));
    if !is_narrow(ui) {
        table = table.text("Class", 100.0, |offered| offered.character.class.clone());
        if offered.iter().any(|offered| offered.character.level.is_some()) {
            table = table.number("Level", 50.0, |offered| offered.character.level.map(|level| level.to_string()));
        }
    }
    table.show(ui, "import characters");
}
