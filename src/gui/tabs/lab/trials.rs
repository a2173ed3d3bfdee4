use egui::Ui;

use super::job::Job;
use super::parts::{self, Tool};
use super::plot::{Plot, Shape};
use crate::gui::dialogs::{FormError, RuleFields, typed};
use crate::gui::size;
use crate::gui::widgets::field;
use crate::gui::{ViewContext, theme, widgets};
use crate::journal::Id;
use crate::lab::fresh_seed;
use crate::lab::trials::{Bin, Trials, simulate};
use crate::model::{Item, State, Target};
use crate::odds::DropRule;
use crate::report::lab::trials;
use crate::report::look::ItemLook;
use crate::report::projection;
use crate::text::format;

pub(super) struct Page {
    rule: RuleFields,
    players: String,
    seed: String,
    /// The target and item whose streak and pace are shown beside the results.
    hunt: Option<(Id, Id)>,
    job: Job<(DropRule, u64, u64), Trials>,
}

impl Default for Page {
    fn default() -> Self {
        let (players, seed) = ("100,000".to_owned(), "1".to_owned());
        Self { rule: parts::example_rule(0.0001), players, seed, hunt: None, job: Job::default() }
    }
}

impl Page {
    pub(super) fn follow(&mut self, target: Id, item: Id, rule: DropRule) {
        self.rule = RuleFields::of(Some(rule));
        self.hunt = Some((target, item));
    }

    fn hunt<'a>(&self, state: &'a State) -> Option<(&'a Target, &'a Item)> {
        let (target, item) = self.hunt?;
        let target = state.target(target).ok()?;
        Some((target, target.item(item).ok()?))
    }

    fn question(&self) -> Result<(DropRule, u64, u64), FormError> {
        Ok((parts::known_rule(&self.rule)?, typed::count("Players", &self.players)?, typed::count("Seed", &self.seed)?))
    }
}

impl Tool for Page {
    fn inputs(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        parts::introduce(ui, "Drop trials", "Up to 100 million players each farm until it drops. How do they fare?");
        if let Some((_, item)) = self.hunt(view.state) {
            let name = widgets::item_name(
                &format!("Your hunt: {}", widgets::name(item.name(), 40)),
                &ItemLook::of(item),
                size::BODY,
            );
            if parts::beside_button(ui, "Clear", |ui| drop(ui.label(name))) {
                self.hunt = None;
            }
        }
        self.rule.rate_field(ui);
        self.rule.further_fields(ui);
        ui.separator();
        field(ui, "Players", &mut self.players, "100,000");
        field(ui, "Seed", &mut self.seed, "the same seed repeats a run");
        if widgets::labelled(ui, "", |ui| widgets::primary_button(ui, true, egui::Button::new("New players"))).clicked()
        {
            self.seed = fresh_seed().to_string();
        }
    }

    fn results(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        self.job.ask(ui, self.question(), |(rule, players, seed), progress| simulate(rule, players, seed, progress));
        self.job.header(ui, view, "drop trials", trials::caption, trials::table);
        let hunt = self.hunt(view.state);
        let (pace, streak) =
            (hunt.and_then(|(target, _)| projection::kills_per_hour(target)), hunt.map(|(_, item)| item.streak));
        self.job.body(ui, |ui, result| {
            let mut figures = trials::figures(result, pace);
            figures.extend(streak.map(|streak| trials::own_streak(result, streak, pace)));
            parts::figures(ui, &figures);
            histogram(ui, result, streak, pace);
        });
    }
}

fn histogram(ui: &mut Ui, result: &Trials, streak: Option<u64>, pace: Option<f64>) {
    let width = result.bins[0].last_kill.unwrap_or(1);
    let closed = || result.bins.iter().filter(|bin| bin.last_kill.is_some());
    let middle = |bin: &Bin| bin.first_kill as f64 + (width - 1) as f64 / 2.0;
    let end = (closed().count() as u64 * width).max(streak.map_or(0, |streak| streak + streak / 20));
    let title = match width {
        1 => "Drops, by kill".to_owned(),
        _ => format!("Drops in each {} kills", format::count(width)),
    };
    let mut plot = Plot::new(&title, 0.0..=end as f64 + 0.5, 314.0);
    let tops = closed().map(|bin| [middle(bin), result.share(bin)]).collect();
    plot.add("Simulated", theme::FRAME, Shape::Bars { tops, width: 0.86 * width as f64 });
    plot.add("Exact", theme::LUCKY, Shape::Line(closed().map(|bin| [middle(bin), bin.exact_share]).collect()));
    plot.add("Median", theme::GOLD, Shape::Marker(result.median as f64));
    plot.add("Mean", theme::AVERAGE, Shape::Marker(result.mean));
    if let Some(streak) = streak {
        plot.add("You", theme::EPIC, Shape::Marker(streak as f64));
    }
    plot.show(ui, |x| {
        let bin = result.bins.iter().rfind(|bin| bin.first_kill as f64 <= x.round().max(1.0))?;
        Some(trials::read_out(result, bin, pace))
    });
}
