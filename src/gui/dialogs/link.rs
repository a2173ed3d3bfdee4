//! Linking a hunt to an item of the catalogue, whatever the hunt is called.

use egui::{Response, Ui};

use super::{Form, FormDialog, FormError};
use crate::catalogue::{self, Entry, Linking};
use crate::commands::Command;
use crate::gui::{ViewContext, widgets};
use crate::journal::Id;
use crate::model::{Item, Target};
use crate::report::collection::source_facts;

const MOST_MATCHES: usize = 5;

/// Says what an item is linked to, with the button that changes that.
pub(super) fn row(ui: &mut Ui, view: &mut ViewContext, target: &Target, item: &Item) {
    widgets::labelled(ui, "Catalogue", |ui| {
        let name = widgets::name(item.name(), 24);
        match item.spec.catalogue_id.map(catalogue::sources_of) {
            Some(sources) => {
                ui.label(format!("Linked to {}", sources.first().map_or("an unknown item", |entry| &entry.item_name)));
                let unlink = widgets::chip_button(ui, "Unlink").accessible_name(format!("Unlink {name}"));
                if unlink.on_hover_text("Its details and its kills stay.").clicked() {
                    view.submit(catalogue::unlink(target, item));
                }
            }
            None if widgets::chip_button(ui, &format!("Link {name}…")).clicked() => {
                let form = LinkForm { target: target.id(), item: item.id(), search: item.name().to_owned(), chosen: 0 };
                view.open(FormDialog::new(form));
            }
            None => {}
        }
    });
}

struct LinkForm {
    target: Id,
    item: Id,
    search: String,
    /// Among the matches.
    chosen: usize,
}

impl LinkForm {
    fn matches(&self) -> Vec<&'static Entry> {
        let found = if self.search.trim().is_empty() { Vec::new() } else { catalogue::search(&self.search) };
        found.into_iter().take(MOST_MATCHES).collect()
    }
}

impl Form for LinkForm {
    fn title(&self) -> String {
        "Link to the catalogue".to_owned()
    }

    fn verb(&self) -> &'static str {
        "Link"
    }

    fn fields(&mut self, ui: &mut Ui, _: &mut ViewContext) -> Option<Response> {
        widgets::muted(
            ui,
            "Linking fills in the boss, place and lockout. Your names, kills and rate stay as they are.",
        );
        let search = widgets::field(ui, "Find", &mut self.search, "item, boss or place");
        if search.changed() {
            self.chosen = 0;
        }
        for (index, entry) in self.matches().into_iter().enumerate() {
            let option =
                ui.radio_value(&mut self.chosen, index, format!("{}, from {}", entry.item_name, entry.target_name));
            widgets::reveal(option).on_hover_text(source_facts(entry));
        }
        Some(search)
    }

    fn command(&self, view: &ViewContext) -> Result<Command, FormError> {
        let entry = self.matches().get(self.chosen).copied();
        let entry = entry.ok_or_else(|| FormError::at("Find", "nothing in the catalogue matches"))?;
        let target = view.state.target(self.target).map_err(FormError::new)?;
        let sources = |_: &Target, item: &Item| (item.id() == self.item).then(|| std::slice::from_ref(entry));
        let linking = Linking::choosing(view.state, [target], sources);
        match linking.twice.first() {
            Some((_, other)) => {
                Err(FormError::new(format!("{} has that item already: merge the two targets", other.name())))
            }
            None if linking.links.is_empty() => Err(FormError::new("this target has that item already")),
            None => Ok(linking.command()),
        }
    }
}
