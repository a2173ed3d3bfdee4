//! The page of one hunt: its luck, the buttons, and its curve.

use egui::Ui;

use super::outlook::{self, Sources};
use super::rate_offer::RateOffer;
use super::{controls, count, header, stats};
use crate::gui::widgets::streak_plot::StreakPlot;
use crate::gui::{Derived, ViewContext, widgets};
use crate::model::{Item, Target};
use crate::report::chart::Measure;
use crate::report::farming::{self, Stat};
use crate::report::snapshot::Snapshot;
use crate::text::format;

#[derive(Default)]
pub(super) struct HuntPage {
    sources: Derived<(), Sources>,
    rate_offer: RateOffer,
}

impl HuntPage {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        view: &mut ViewContext,
        target: &Target,
        item: &Item,
        is_flashing: bool,
    ) {
        // Not the app's own snapshot: the player may be looking at a collected item, which hotkeys pass over.
        let hunt = Snapshot::new(view.state, target, item, view.now);
        let card = |ui: &mut Ui, view: &mut ViewContext| {
            header::of_hunt(ui, view, target, item, &hunt);
            let figures = ui.available_rect_before_wrap();
            widgets::hunt_figures(ui, &hunt, is_flashing);
            count::edit_on_click(ui, view, figures, target, item);
        };
        if item.spec.collected {
            return widgets::card(ui, |ui| card(ui, view));
        }
        controls::around(ui, view, target, Some(item), card);
        let sources: &Sources = &self.sources.get(ui, view, (), outlook::sources);
        outlook::show(ui, view, target, Some((item, sources)));
        let stats: Vec<Stat> = farming::stats(view.state, target, &[item], view.now);
        stats::with_card(ui, &stats, |ui, room_below| match item.rule() {
            Some(_) => plot(ui, view, target, item, &hunt, room_below),
            None => self.rate_offer.show(ui, view, item, &hunt),
        });
    }
}

fn plot(ui: &mut Ui, view: &mut ViewContext, target: &Target, item: &Item, hunt: &Snapshot, room_below: f32) {
    let (settings, pace, unit) = (&mut *view.settings, hunt.kills_per_hour, &target.spec.unit);
    let so_far: &str = if ui.available_width() < 440.0 { "Chance" } else { "Chance to have dropped" };
    let (exactly, kills): (String, String) = (unit.say("On exactly this kill"), format::sentence(&unit.many));
    ui.spacing_mut().interact_size.y = 24.0;
    egui::Sides::new().show(
        ui,
        |ui| widgets::choice(ui, &mut settings.plot_exact_kill, &[(false, so_far), (true, &exactly)]),
        |ui| pace.map(|_| widgets::choice(ui, &mut settings.plot_in_hours, &[(true, "Hours"), (false, &kills)])),
    );
    let measure = if settings.plot_exact_kill { Measure::OnExactlyThisKill } else { Measure::ByThisKill };
    if let Some(plot) = StreakPlot::new(item, measure, pace, settings.plot_in_hours) {
        plot.counted_in(unit).show(ui, "streak", widgets::plot_height(ui, room_below));
    }
}
