//! The Farm tab: what a player sees all evening.

mod controls;
mod count;
mod following;
mod header;
mod outlook;
mod rate_offer;
mod session;

pub(super) use controls::offer_to_count;
pub(super) use header::{target_menu, toggle_pin};

use egui::Ui;

use self::outlook::Sources;
use self::rate_offer::RateOffer;
use crate::gui::dialogs::import;
use crate::gui::widgets::streak_plot::StreakPlot;
use crate::gui::{Derived, ViewContext, space, theme, widgets};
use crate::journal::Id;
use crate::model::{Item, Target};
use crate::report::chart::Measure;
use crate::report::snapshot::Snapshot;
use crate::text::format;
use crate::time::Time;

const FLASH_MILLIS: i64 = 350;
const LOWEST_PLOT: f32 = 130.0;

#[derive(Default)]
pub(in crate::gui) struct Farm {
    /// The target and its kills at the last frame, and when they last rose.
    seen: Option<(Id, u64)>,
    last_rise: Option<Time>,
    sources: Derived<(), Sources>,
    rate_offer: RateOffer,
}

impl Farm {
    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext, target: &Target, item: &Item) {
        // Not the app's own snapshot: the player may be looking at a collected item, which hotkeys pass over.
        let hunt = Snapshot::new(view.state, target, item, view.now);
        let is_flashing = self.is_flashing(ui, target, view.now);
        widgets::page(ui, "farm", |ui| {
            // In a low window the buttons come first, where no notice or route can push them out of view.
            let on_top = widgets::is_low_window(ui).then(|| controls::show(ui, view, target, item, &hunt));
            following::show(ui, view);
            widgets::card(ui, |ui| {
                header::show(ui, view, target, item, &hunt);
                let figures = ui.available_rect_before_wrap();
                widgets::hunt_figures(ui, &hunt, is_flashing);
                count::edit_on_click(ui, view, figures, target, item);
            });
            let has_session_box = on_top.unwrap_or_else(|| controls::show(ui, view, target, item, &hunt));
            if !has_session_box {
                controls::session_row(ui, view, target, &hunt);
            }
            import::follow_panel(ui, view);

            let sources: &Sources = &self.sources.get(ui, view, (), outlook::sources);
            outlook::show(ui, view, target, item, sources);
            widgets::full_card(ui, |ui| match item.rule() {
                Some(_) => plot(ui, view, item, &hunt),
                None => self.rate_offer.show(ui, view, item, &hunt),
            });
        });
    }

    /// The count lights up for each saved kill, wherever that came from.
    fn is_flashing(&mut self, ui: &Ui, target: &Target, now: Time) -> bool {
        let before = self.seen.replace((target.id(), target.kills));
        if before.is_some_and(|(id, kills)| id == target.id() && kills < target.kills) {
            self.last_rise = Some(now);
        }
        let elapsed = self.last_rise.map(|rise| now.since(rise)).filter(|elapsed| (0..FLASH_MILLIS).contains(elapsed));
        elapsed.inspect(|elapsed| widgets::wake_in(ui, FLASH_MILLIS - elapsed)).is_some()
    }
}

fn plot(ui: &mut Ui, view: &mut ViewContext, item: &Item, hunt: &Snapshot) {
    let (settings, pace) = (&mut *view.settings, hunt.kills_per_hour);
    let is_narrow = ui.available_width() < 440.0;
    let measures =
        [(false, if is_narrow { "Chance" } else { "Chance to have dropped" }), (true, "On exactly this kill")];
    ui.spacing_mut().interact_size.y = 24.0;
    egui::Sides::new().show(
        ui,
        |ui| widgets::choice(ui, &mut settings.plot_exact_kill, &measures),
        |ui| pace.map(|_| widgets::choice(ui, &mut settings.plot_in_hours, &[(true, "Hours"), (false, "Kills")])),
    );
    let measure = if settings.plot_exact_kill { Measure::OnExactlyThisKill } else { Measure::ByThisKill };
    let Some(plot) = StreakPlot::new(item, measure, pace, settings.plot_in_hours) else { return };
    let projection = hunt.projection.as_deref().filter(|_| !hunt.is_collected);
    let totals = hunt.lockout.as_ref().map_or(&hunt.totals, |lockout| &lockout.sentence);
    let separator = if hunt.lockout.is_some() || is_narrow { "\n" } else { " · " };
    let footnote = projection.map_or_else(|| totals.clone(), |projection| format!("{projection}{separator}{totals}"));
    let footnote = ui.painter().layout(format::sentence(&footnote), theme::small(), theme::MUTED, ui.available_width());
    let height = ui.available_height() - footnote.size().y - space::ROW;
    plot.show(ui, "streak", height.max(LOWEST_PLOT).floor() - 1.0);
    ui.label(footnote);
}
