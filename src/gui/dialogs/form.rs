//! A form turns what is typed into a command, shows what that would change, and saves it.

use egui::{Button, Key, Response, RichText, Ui};

use super::FormError;
use crate::commands::Command;
use crate::gui::{Dialog, Flow, ViewContext, size, space, theme, widgets};
use crate::journal::Refusal;
use crate::report::effect::{self, Change};
use crate::text::format;

const MOST_CHANGES_SHOWN: usize = 8;

pub(in crate::gui) trait Form {
    fn title(&self) -> String;

    /// The text of the button that saves.
    fn verb(&self) -> &'static str {
        "Save"
    }

    /// Returns the field that has the cursor at first, if any.
    fn fields(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Option<Response>;

    fn command(&self, view: &ViewContext) -> Result<Command, FormError>;

    /// What the Delete button asks to confirm, if the form has one.
    fn deletion(&self, _: &ViewContext) -> Option<Confirm> {
        None
    }

    /// False where Enter starts a new line.
    fn is_sent_by_enter(&self) -> bool {
        true
    }

    /// A form that starts empty changes no figures, and shows no error until it is sent.
    fn starts_empty(&self) -> bool {
        false
    }
}

/// What a command would do to one revision of the ledger.
struct Preview {
    command: Command,
    revision: u64,
    changes: Result<Vec<Change>, Refusal>,
}

#[derive(Default)]
pub(in crate::gui) struct FormDialog<F> {
    form: F,
    preview: Option<Preview>,
    frames_shown: u8,
    was_sent: bool,
}

impl<F: Form> FormDialog<F> {
    pub(in crate::gui) fn new(form: F) -> Self {
        Self { form, preview: None, frames_shown: 0, was_sent: false }
    }

    /// Also serves a form that stands on a page, where there is nothing to cancel.
    pub(in crate::gui) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext, can_cancel: bool) -> Flow {
        // A form on a page must not take the Enter of a dialog over it.
        let focused = ui.memory(|memory| memory.focused().filter(|_| memory.is_above_modal_layer(ui.layer_id())));
        let typing_in = focused.filter(|_| ui.ctx().text_edit_focused());
        // A click on an option leaves the cursor in no field, and Enter still saves a dialog then.
        let takes_enter: bool = typing_in.is_some() || (can_cancel && widgets::is_entered(ui));
        let first_field = self.form.fields(ui, view);
        let is_entered = self.form.is_sent_by_enter() && takes_enter && ui.input(|input| input.key_pressed(Key::Enter));
        // A new dialog's first pass only measures it, and takes no focus.
        let is_opening = self.frames_shown < 2;
        self.frames_shown = self.frames_shown.saturating_add(1);

        let command = self.form.command(view);
        let (is_ready, problem) = match &command {
            Err(problem) => (false, Some(problem.clone())),
            Ok(command) => match self.preview(command, view) {
                Ok(changes) => {
                    show_changes(ui, changes);
                    (true, None)
                }
                Err(Refusal::NoChange) => (false, None),
                Err(refusal) => (false, Some(FormError::new(refusal))),
            },
        };
        if let Some(problem) = &problem
            && (self.was_sent || !(self.form.starts_empty() || problem.waits_for_save))
        {
            widgets::problem(ui, &problem.to_string());
        }

        if let Some(warning) =
            command.as_ref().ok().and_then(|command| effect::future_warning(command.typed_time(), view.now))
        {
            ui.label(RichText::new(format::sentence(&warning)).color(theme::UNLUCKY));
        }

        ui.add_space(space::ROW);
        widgets::row(ui, |ui| {
            let button = Button::new(widgets::bold(self.form.verb(), size::BODY)).min_size(egui::vec2(110.0, 32.0));
            let save = widgets::primary_button(ui, true, button);
            if is_opening {
                widgets::enter_field(ui.ctx(), first_field.map_or(save.id, |field| field.id));
            }
            let is_sent = (save.clicked() || is_entered) && !is_opening;
            self.was_sent |= is_sent;
            if let (true, Ok(command)) = (is_sent && is_ready, command) {
                view.submit(command);
            }
            let is_left = self.other_buttons(ui, view, can_cancel);
            if let Some(problem) = problem.as_ref().filter(|_| is_sent) {
                let at_fault = problem.field.and_then(|label| widgets::field_labelled(ui.ctx(), label));
                at_fault.or(typing_in).into_iter().for_each(|field| widgets::enter_field(ui.ctx(), field));
            }
            Flow::close_if(is_left || (is_sent && problem.is_none()))
        })
    }

    fn other_buttons(&self, ui: &mut Ui, view: &mut ViewContext, can_cancel: bool) -> bool {
        let button = |text: RichText| Button::new(text).min_size(egui::vec2(80.0, 32.0));
        let is_cancelled = can_cancel && widgets::reveal(ui.add(button("Cancel".into()))).clicked();
        let Some(deletion) = self.form.deletion(view) else { return is_cancelled };
        let is_deleting = widgets::reveal(ui.add(button(RichText::new("Delete…").color(theme::DANGER)))).clicked();
        if is_deleting {
            view.open(FormDialog::new(deletion));
        }
        is_cancelled || is_deleting
    }

    /// A preview replays the whole history, so it is kept until the command or the ledger changes.
    fn preview(&mut self, command: &Command, view: &ViewContext) -> &Result<Vec<Change>, Refusal> {
        let revision = view.ledger.revision();
        self.preview.take_if(|preview| preview.command != *command || preview.revision != revision);
        let preview = self.preview.get_or_insert_with(|| {
            let changes = view.ledger.decide(command, view.now).map(|decision| match self.form.starts_empty() {
                true => Vec::new(),
                false => effect::changes(view.state, &view.ledger.preview(&decision, view.now), view.now),
            });
            Preview { command: command.clone(), revision, changes }
        });
        &preview.changes
    }
}

fn show_changes(ui: &mut Ui, changes: &[Change]) {
    if !changes.is_empty() {
        ui.add_space(space::SMALL);
        theme::inset().show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = space::TIGHT;
            widgets::muted(ui, "What will change (you can undo it):");
            for Change { of, figure, before, after } in changes.iter().take(MOST_CHANGES_SHOWN) {
                ui.label(format!("{}, {figure}: {before} → {after}", widgets::name(of, 28)));
            }
            if changes.len() > MOST_CHANGES_SHOWN {
                widgets::muted(ui, format!("and {} more", changes.len() - MOST_CHANGES_SHOWN));
            }
        });
    }
}

impl<F: Form + 'static> Dialog for FormDialog<F> {
    fn title(&self) -> String {
        self.form.title()
    }

    fn ui(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Flow {
        self.show(ui, view, true)
    }
}

/// A deletion, with nothing to fill in.
pub(in crate::gui) struct Confirm {
    /// Completes "Delete …?".
    pub what: &'static str,
    pub detail: String,
    pub command: Command,
}

impl Form for Confirm {
    fn title(&self) -> String {
        format!("Delete {}?", self.what)
    }

    fn verb(&self) -> &'static str {
        "Delete"
    }

    fn fields(&mut self, ui: &mut Ui, _: &mut ViewContext) -> Option<Response> {
        ui.label(format!("{} Undo brings it back.", self.detail));
        None
    }

    fn command(&self, _: &ViewContext) -> Result<Command, FormError> {
        Ok(self.command.clone())
    }
}
