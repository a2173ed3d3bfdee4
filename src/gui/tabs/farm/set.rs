//! The page of a target with several hunts: how far it is from having them all.

use egui::Ui;

use super::{controls, count, header, outlook, set_rows, stats};
use crate::gui::widgets::Figure;
use crate::gui::widgets::set_plot;
use crate::gui::{Derived, ViewContext, theme, widgets};
use crate::journal::Id;
use crate::model::{Item, State, Target};
use crate::odds::describe;
use crate::report::farming::{self, Stat};
use crate::report::projection::kills_per_hour;
use crate::report::set::SetCurve;
use crate::text::format;
use crate::time::Time;

const SIDE_BY_SIDE: f32 = 1320.0;

#[derive(Default)]
pub(super) struct SetPage {
    curve: Derived<Id, Option<SetCurve>>,
}

fn curve_of(state: &State, target: &Id, _: Time) -> (Option<SetCurve>, Time) {
    (state.target(*target).ok().and_then(SetCurve::new), Time::LAST)
}

impl SetPage {
    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext, target: &Target, is_flashing: bool) {
        let curve: &Option<SetCurve> = &self.curve.get(ui, view, target.id(), curve_of);
        let wanted: Vec<&Item> = target.wanted_items().collect();
        let card = |ui: &mut Ui, view: &mut ViewContext| {
            header::of_set(ui, view, target);
            let room = ui.available_rect_before_wrap();
            figures(ui, target, curve.as_ref(), is_flashing);
            count::edit_total_on_click(ui, view, room, target);
        };
        if wanted.is_empty() {
            widgets::card(ui, |ui| card(ui, view));
            return widgets::card(ui, |ui| set_rows::show(ui, view, target));
        }
        controls::around(ui, view, target, None, card);
        outlook::show(ui, view, target, None);
        let stats: Vec<Stat> = farming::stats(view.state, target, &wanted, view.now);
        stats::with_card(ui, &stats, |ui, room_below| match curve {
            Some(curve) if ui.available_width() >= SIDE_BY_SIDE => ui.columns_const(|[left, right]| {
                set_rows::show(left, view, target);
                plot(right, target, curve, room_below);
            }),
            Some(curve) => {
                set_rows::show(ui, view, target);
                plot(ui, target, curve, room_below);
            }
            None => set_rows::show(ui, view, target),
        });
    }
}

fn plot(ui: &mut Ui, target: &Target, curve: &SetCurve, room_below: f32) {
    widgets::section(ui, "Chance to have all the rest");
    set_plot::show(ui, curve, &target.spec.unit, widgets::plot_height(ui, room_below));
}

fn figures(ui: &mut Ui, target: &Target, curve: Option<&SetCurve>, is_flashing: bool) {
    let (unit, all) = (&target.spec.unit, target.items.len());
    let colour = if is_flashing { theme::GOLD } else { theme::TEXT };
    let mut row: Vec<Figure> = vec![
        Figure::new(format::count(target.kills), unit.word(target.kills)).colour(colour),
        Figure::new(format!("{} of {all}", all - target.wanted_items().count()), "collected"),
    ];
    if let Some(curve) = curve {
        row.push(Figure::new(describe::one_in(curve.any_next_kill), unit.say("any of the rest, next kill")));
        let caption: String = match kills_per_hour(target) {
            Some(pace) => format!("median for all, {}", format::hours(curve.median as f64 / pace)),
            None => "median for all the rest".to_owned(),
        };
        row.push(Figure::new(format::count(curve.median), caption).suffix("more").colour(theme::GOLD));
    }
    widgets::figures(ui, &row, widgets::figure_size(ui));
}
