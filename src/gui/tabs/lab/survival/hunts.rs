//! The player's own streaks, against what their rates predict.

use egui::Ui;

use crate::gui::tabs::lab::parts::{self, Tool};
use crate::gui::tabs::lab::plot::{Plot, Shape};
use crate::gui::{Derived, ViewContext, theme, widgets};
use crate::journal::Id;
use crate::lab::survival::StreakSurvival;
use crate::model::{Item, State};
use crate::report::lab::survival;
use crate::time::Time;

const PREDICTED_POINTS: u32 = 200;

#[derive(Default)]
pub(super) struct Page {
    /// `None` for all hunts.
    item: Option<Id>,
    answer: Derived<Option<Id>, Answer>,
}

struct Answer {
    item: Option<Id>,
    survival: StreakSurvival,
    unit: &'static str,
    end: f64,
    predicted: Vec<[f64; 2]>,
}

fn items(state: &State) -> impl Iterator<Item = &Item> {
    state.hunts().map(|(_, item)| item)
}

impl Answer {
    fn new(state: &State, &item: &Option<Id>, _: Time) -> (Self, Time) {
        let chosen = items(state).filter(|one| item.is_none_or(|id| id == one.id()));
        let streaks: Vec<_> = chosen.flat_map(survival::streaks).collect();
        let (survival, unit, usual) = match item {
            Some(_) => {
                let usual =
                    streaks.first().and_then(|streak| streak.curve.as_ref()).map_or(1, |curve| curve.kills_for(0.9));
                (StreakSurvival::in_kills(&streaks), "kills", usual as f64)
            }
            None => (StreakSurvival::in_means(&streaks), "means", 2.5),
        };
        let end = survival.steps.last().map_or(0.0, |step| 1.05 * step.length).max(usual);
        let lengths = (0..=PREDICTED_POINTS).map(|point| end * f64::from(point) / f64::from(PREDICTED_POINTS));
        let predicted = lengths.filter_map(|length| Some([length, survival.predicted(length)?])).collect();
        (Self { item, survival, unit, end, predicted }, Time::LAST)
    }

    fn plot(&self, ui: &mut Ui) {
        let (mut line, mut band, mut open) = (vec![[0.0, 1.0]], Vec::new(), Vec::new());
        let steps = &self.survival.steps;
        for (index, step) in steps.iter().enumerate() {
            let before = index.checked_sub(1).map_or(1.0, |before| steps[before].still_dry);
            line.extend([[step.length, before], [step.length, step.still_dry]]);
            if let (Some((low, high)), Some(next)) = (step.band, steps.get(index + 1)) {
                band.extend([[step.length, low, high], [next.length, low, high]]);
            }
            open.extend((step.open > 0).then_some([step.length, step.still_dry]));
        }
        let (title, finest) = if self.item.is_some() {
            ("Still dry, by kills", 1.0)
        } else {
            ("Still dry, by multiples of the mean", 0.0)
        };
        let mut plot = Plot { top: Some(1.0), finest, ..Plot::new(title, 0.0..=self.end, 314.0) };
        plot.add("95% band", theme::GOLD, Shape::Area(band, 0.16));
        if !self.predicted.is_empty() {
            plot.add("Predicted", theme::LUCKY, Shape::Line(self.predicted.clone()));
        }
        plot.add("Yours", theme::GOLD, Shape::Line(line));
        plot.add("Open streak", theme::EPIC, Shape::Dots(open));
        let length = |x: f64| if finest > 0.0 { x.round() } else { x }.max(0.0);
        plot.show(ui, |x| Some(survival::streak_read_out(&self.survival, length(x), self.unit)));
    }
}

impl Tool for Page {
    fn inputs(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        self.item.take_if(|id| items(view.state).all(|item| item.id() != *id));
        let each = items(view.state).map(|item| (Some(item.id()), item.name()));
        let hunts: Vec<_> = std::iter::once((None, "All hunts")).chain(each).collect();
        widgets::drop_down(ui, "Hunt", &mut self.item, &hunts);
        let how = "Your line steps down at each drop, so below the prediction you have been lucky. While the \
            prediction stays inside the band, chance alone explains the gap. An open streak counts for as long as \
            it has lasted.";
        parts::small_print(ui, how);
        if self.item.is_none() {
            parts::small_print(ui, "Each streak is measured in its own mean, so hunts with no rate are left out.");
        }
    }

    fn results(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        let answer: &Answer = &self.answer.get(ui, view, self.item, Answer::new);
        if answer.survival.steps.is_empty() {
            widgets::muted(ui, "No streaks yet. Log some kills in the Farm tab, and they will show here.");
            return;
        }
        let table = || survival::streak_table(&answer.survival, answer.unit);
        parts::header(ui, view, "my streaks", "How long your streaks last (Kaplan–Meier).", table);
        parts::figures(ui, &survival::streak_figures(&answer.survival, answer.unit));
        answer.plot(ui);
    }
}
