//! Changing a hotkey by pressing it, then trying it.

use egui::{Event, RichText, Ui};

use super::{Dialog, Flow};
use crate::gui::action::Action;
use crate::gui::hotkeys::{Trial, binding};
use crate::gui::scene::Scene;
use crate::gui::{theme, views, widgets};
use crate::tracker::Quick;

pub(in crate::gui) struct RebindDialog {
    quick: Quick,
    is_capturing: bool,
    problem: Option<&'static str>,
}

impl RebindDialog {
    pub(in crate::gui) fn new(quick: Quick) -> Self {
        Self { quick, is_capturing: true, problem: None }
    }

    fn capture(&mut self, ui: &Ui, scene: &mut Scene) {
        let presses = ui.input(|input| input.events.clone()).into_iter().filter_map(|event| match event {
            // These work the dialog itself.
            Event::Key { key: egui::Key::Tab | egui::Key::Enter | egui::Key::Escape, .. } => None,
            Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
                Some((physical_key.unwrap_or(key), modifiers))
            }
            _ => None,
        });
        for (key, held) in presses {
            match binding::text_of_press(key, held) {
                Ok(None) => {}
                Err(problem) => self.problem = Some(problem),
                Ok(Some(text)) => {
                    binding::bind(&mut scene.settings.hotkeys, self.quick, &text);
                    scene.settings.hotkeys.enabled = true;
                    self.start_trial(scene);
                }
            }
        }
    }

    fn start_trial(&mut self, scene: &Scene) {
        (self.is_capturing, self.problem) = (false, None);
        scene.keys.set_trial(Trial::Awaiting(self.quick));
    }

    fn show_trial(&self, ui: &mut Ui, scene: &mut Scene) {
        if let Some(cause) = scene.keys.unavailable().or(scene.keys.trouble(self.quick)) {
            widgets::problem(
                ui,
                &format!("{cause}, so it can't count from the game. Bind this command in your desktop instead:"),
            );
            views::desktop_command(ui, scene, self.quick);
        } else if scene.keys.trial() == Trial::Heard {
            ui.label(RichText::new("It works. That press logged nothing; the next ones count.").color(theme::LUCKY));
        } else {
            ui.label("Try it now, here or in the game. The first press logs nothing.");
        }
    }
}

impl Dialog for RebindDialog {
    fn title(&self) -> String {
        format!("Hotkey: {}", Action::Quick(self.quick).label().to_lowercase())
    }

    fn captures_keys(&self) -> bool {
        self.is_capturing
    }

    fn ui(&mut self, ui: &mut Ui, scene: &mut Scene) -> Flow {
        if self.is_capturing {
            self.capture(ui, scene);
        }
        let text = binding::text_of(&scene.settings.hotkeys, self.quick).to_owned();
        ui.label(RichText::new(if text.is_empty() { "No key" } else { &text }).font(theme::bold(30.0)));
        if self.is_capturing {
            ui.label("Press the key that you want. The game will no longer see it.");
        } else {
            self.show_trial(ui, scene);
        }
        if let Some(problem) = self.problem {
            widgets::problem(ui, problem);
        }
        let row = ui.horizontal_wrapped(|ui| {
            let is_done = widgets::primary_button(ui, true, egui::Button::new("Done")).clicked();
            if !self.is_capturing {
                self.is_capturing = ui.button("Choose another key").clicked();
            } else if !text.is_empty() && ui.button(format!("Try {text}")).clicked() {
                scene.settings.hotkeys.enabled = true;
                self.start_trial(scene);
            }
            let is_cleared = !text.is_empty() && ui.button("Use no key").clicked();
            if is_cleared {
                binding::bind(&mut scene.settings.hotkeys, self.quick, "");
            }
            Flow::close_if(is_done || is_cleared)
        });
        row.inner
    }
}
