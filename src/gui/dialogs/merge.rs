//! Making one target of two that track the same hunt.

use egui::{Response, Ui};

use super::{Form, FormError};
use crate::catalogue::Hunts;
use crate::commands::Command;
use crate::gui::{ViewContext, widgets};
use crate::journal::{Id, loose_key};
use crate::model::{State, Target};

const MOST_MATCHES: usize = 5;

pub(super) struct MergeForm {
    target: Id,
    search: String,
    into: Option<Id>,
}

impl MergeForm {
    /// Starts with a target that has one of the same items, if there is one.
    pub(super) fn new(state: &State, target: &Target) -> Self {
        let hunts = Hunts::new(state);
        let same = target.items.iter().filter_map(Hunts::item_id).flat_map(|id| hunts.of(id));
        let twin = same.map(|(other, _)| *other).find(|other| other.id() != target.id());
        Self { target: target.id(), search: twin.map_or("", Target::name).to_owned(), into: twin.map(Target::id) }
    }
}

impl Form for MergeForm {
    fn title(&self) -> String {
        "Merge two targets".to_owned()
    }

    fn verb(&self) -> &'static str {
        "Merge"
    }

    fn fields(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Option<Response> {
        let name = widgets::name(view.state.target(self.target).map_or("", Target::name), 40);
        widgets::muted(ui, format!("The kills, time and drops of {name} move to the target that you choose."));
        let search = widgets::field(ui, "Merge into", &mut self.search, "part of its name");
        let typed = loose_key(&self.search);
        let others = view.state.targets().iter().filter(|other| other.id() != self.target);
        let matches: Vec<&Target> =
            others.filter(|other| loose_key(other.name()).contains(&typed)).take(MOST_MATCHES).collect();
        self.into.take_if(|into| search.changed() && matches.iter().all(|other| other.id() != *into));
        for other in matches {
            widgets::reveal(ui.radio_value(&mut self.into, Some(other.id()), widgets::name(other.name(), 60)));
        }
        Some(search)
    }

    fn command(&self, _: &ViewContext) -> Result<Command, FormError> {
        let into = self.into.ok_or_else(|| FormError::at("Merge into", "choose a target"))?;
        Ok(Command::Merge { target: self.target, into })
    }
}
