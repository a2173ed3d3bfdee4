//! A click on the big count edits it.

use egui::{CursorIcon, Rect, Response, Sense, Ui, vec2};

use crate::commands::Command;
use crate::gui::dialogs::{Form, FormDialog, FormError, TotalForm, typed_count};
use crate::gui::{ViewContext, space, theme, widgets};
use crate::journal::Id;
use crate::model::{Item, Target};

const EDIT: &str = "Edit the count";
const LABEL: &str = "Kills";
/// In a narrow window the figures stand in two columns, not four.
const NARROWEST: f32 = 128.0;

/// `figures` is the room for the hunt's figures. The count is the first of them.
pub(super) fn edit_on_click(ui: &Ui, view: &mut ViewContext, figures: Rect, target: &Target, item: &Item) {
    if !item.spec.collected && is_clicked(ui, figures) {
        view.open(FormDialog::new(CountForm { target: target.id(), item: item.id(), count: item.streak.to_string() }));
    }
}

pub(super) fn edit_total_on_click(ui: &Ui, view: &mut ViewContext, figures: Rect, target: &Target) {
    if is_clicked(ui, figures) {
        view.open(FormDialog::new(TotalForm::new(target)));
    }
}

fn is_clicked(ui: &Ui, figures: Rect) -> bool {
    let size = vec2((figures.width() / 4.0).max(NARROWEST) - space::GAP, widgets::figure_size(ui) * 1.4);
    let count: Response = widgets::clickable(ui, Rect::from_min_size(figures.min, size), "count", Sense::click(), EDIT);
    count.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(EDIT).clicked()
}

/// Takes the streak, as the page shows it. After a drop, that is not the target's total.
struct CountForm {
    target: Id,
    item: Id,
    count: String,
}

impl Form for CountForm {
    fn title(&self) -> String {
        EDIT.to_owned()
    }

    fn fields(&mut self, ui: &mut Ui, _: &mut ViewContext) -> Option<Response> {
        let count: Response = widgets::field(ui, LABEL, &mut self.count, "");
        widgets::field_note(ui, "Farm time and pace stay as they are.", theme::MUTED);
        Some(count)
    }

    fn command(&self, view: &ViewContext) -> Result<Command, FormError> {
        let target: &Target = view.state.target(self.target).map_err(FormError::new)?;
        let streak: u64 = target.item(self.item).map_err(FormError::new)?.streak;
        let total: u64 = target.kills.saturating_add(typed_count(LABEL, &self.count)?).saturating_sub(streak);
        Ok(Command::SetTotal { target: self.target, total })
    }
}
