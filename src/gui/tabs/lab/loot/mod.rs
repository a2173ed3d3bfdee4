mod editor;
mod saving;

use egui::{Button, RichText, Stroke, Ui};

use self::editor::Editor;
use self::saving::Saving;
use super::job::Job;
use super::parts::{self, Tool};
use super::plot::{Plot, Shape};
use crate::gui::dialogs::{FormError, typed};
use crate::gui::widgets::field;
use crate::gui::{ViewContext, space, theme, widgets};
use crate::lab::fresh_seed;
use crate::lab::table::{LootItem, LootTable, Prevention};
use crate::report::lab::loot::{TestRun, item_name};
use crate::report::lab::share;

const PICKS_IN_VIEW: usize = 20;
const SHARES: [(&str, egui::Color32); 3] =
    [("Designed", theme::FRAME), ("Long run", theme::AVERAGE), ("Observed", theme::UNLUCKY)];

pub(super) struct Page {
    editor: Editor,
    saving: Saving,
    picks: String,
    seed: String,
    job: Job<(LootTable, u64, u64), TestRun>,
}

impl Default for Page {
    fn default() -> Self {
        let items = [("Gold", 45.0), ("Potion", 30.0), ("Sword", 20.0), ("Dragon egg", 5.0)];
        let mut table = LootTable::new(items.map(|(name, weight)| LootItem::new(name, weight)));
        table.prevention = Prevention::Repick;
        let (picks, seed) = ("10,000".to_owned(), "1".to_owned());
        Self { editor: Editor::new("Goblin chest", table), saving: Saving::default(), picks, seed, job: Job::default() }
    }
}

impl Page {
    fn question(&self) -> Result<(LootTable, u64, u64), FormError> {
        // Without the history, or each roll would start the test run again.
        let table = LootTable { history: Vec::new(), ..self.editor.table.clone() };
        table.check().map_err(FormError::new)?;
        Ok((table, typed::count("Test picks", &self.picks)?, typed::count("Seed", &self.seed)?))
    }

    fn rolls(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        let table = &mut self.editor.table;
        ui.horizontal_wrapped(|ui| {
            let once = widgets::primary_button(ui, true, Button::new("Roll")).clicked().then_some(1);
            let batch = widgets::button(ui, "Roll 10").then_some(10);
            if let Some(Err(error)) = once.or(batch).map(|picks| table.roll(picks, fresh_seed())) {
                view.show_error(format!("Not rolled: {error}"));
            }
            if table.history.is_empty() {
                widgets::muted(ui, "No picks yet.");
            } else if widgets::button(ui, "Clear the history") {
                table.history.clear();
            } else {
                parts::small_print(ui, "Newest first. Repeats have a red border.");
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(space::SMALL, space::TIGHT);
            ui.spacing_mut().button_padding = egui::vec2(space::ROW, space::TIGHT);
            for (place, pick) in table.history.iter().enumerate().rev().take(PICKS_IN_VIEW) {
                let is_repeat = table.history[..place].last() == Some(pick);
                let (name, colour) = (item_name(table, usize::from(*pick)), parts::series_colour(usize::from(*pick)));
                let chip =
                    Button::new(RichText::new(widgets::name(&name, 16)).font(theme::small()).color(colour)).small();
                let border = Stroke::new(1.0, if is_repeat { theme::DANGER } else { theme::HAIRLINE });
                ui.add(chip.stroke(border).sense(egui::Sense::hover()).wrap_mode(egui::TextWrapMode::Extend))
                    .accessible_name(format!("Pick: {name}{}", if is_repeat { ", a repeat" } else { "" }));
            }
        });
    }
}

impl Tool for Page {
    fn inputs(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        parts::introduce(ui, "Loot tables", "How does preventing repeats change the odds of each item?");
        self.saving.show(ui, view, &mut self.editor);
        ui.separator();
        self.editor.show(ui, view);
        ui.separator();
        field(ui, "Test picks", &mut self.picks, "10,000");
        field(ui, "Seed", &mut self.seed, "the same seed repeats a run");
    }

    fn results(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        self.job.ask(ui, self.question(), |(table, picks, seed), progress| {
            TestRun::new(table, picks, seed, false, progress)
        });
        self.job.header(ui, view, "loot table", |run| format!("Test run: {}", run.sentence()), TestRun::table);
        self.job.body(ui, |ui, run| {
            bars(ui, run);
            parts::grid(ui, "shares", &run.grid(), parts::series_colour);
        });
        ui.add_space(space::SMALL);
        self.rolls(ui, view);
    }
}

fn bars(ui: &mut Ui, run: &TestRun) {
    let items = run.table.items.len();
    let item_at = |x: f64| Some(x.round() as usize).filter(|item| x > -0.5 && *item < items);
    let x_label = |x: f64| item_at(x).map(|item| widgets::name(&item_name(&run.table, item), 11)).unwrap_or_default();
    let mut plot = Plot { x_label: &x_label, ..Plot::new("Share of picks", -0.5..=items as f64 - 0.5, 488.0) };
    for (kind, (name, colour)) in SHARES.into_iter().enumerate() {
        let top = |item: usize| [item as f64 + 0.25 * (kind as f64 - 1.0), run.shares_of(item)[kind]];
        plot.add(name, colour, Shape::Bars { tops: (0..items).map(top).collect(), width: 0.23 });
    }
    plot.show(ui, |x| {
        let item = item_at(x)?;
        let lines =
            SHARES.iter().zip(run.shares_of(item)).map(|((name, _), part)| format!("\n{name}: {}", share(part)));
        Some(std::iter::once(widgets::name(&item_name(&run.table, item), 40)).chain(lines).collect())
    });
}
