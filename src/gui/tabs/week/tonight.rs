//! Tonight: where the evening's hours are best spent.

use egui::{Align2, Atom, Button, RichText, Sense, Ui, pos2, vec2};

use super::ranking::{Ranking, holds_until};
use crate::gui::{Derived, Tab, ViewContext, WindowAction, size, space, theme, widgets};
use crate::journal::Id;
use crate::model::State;
use crate::odds::describe;
use crate::report::plan::{Plan, is_a_mount};
use crate::text::format;
use crate::time::Time;

const HOURS: [(f64, &str); 3] = [(1.0, "1 h"), (2.0, "2 h"), (3.0, "3 h")];
/// Kept free under the stops, for the buttons.
const FOOT: f32 = 74.0;
/// Enough to name a dozen characters, and the difficulty after them.
const MOST_LINES: usize = 8;

#[derive(Default)]
pub(super) struct Tonight {
    plan: Derived<Wishes, Shown>,
    is_slider_open: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Wishes {
    hours: f64,
    is_for_mounts: bool,
    character: Option<Id>,
}

/// A plan in words.
struct Shown {
    chance: String,
    /// Each with its title, detail and chance.
    stops: Vec<[String; 3]>,
    has_hunts: bool,
    /// Whether it has both mounts and other items.
    is_mixed: bool,
}

fn plan<'a>(state: &'a State, wishes: &Wishes, now: Time) -> Plan<'a> {
    Plan::new(state, wishes.hours, wishes.is_for_mounts, wishes.character, now)
}

fn put_into_words(state: &State, wishes: &Wishes, now: Time) -> (Shown, Time) {
    let plan: Plan = plan(state, wishes, now);
    let stops = plan.stops.iter().map(|stop| [stop.title(), stop.detail(), describe::chance(stop.chance)]);
    let shown = Shown {
        chance: describe::chance(plan.chance),
        stops: stops.collect(),
        has_hunts: !plan.hunts.is_empty(),
        is_mixed: [true, false].iter().all(|kind| plan.hunts.iter().any(|hunt| is_a_mount(hunt.item) == *kind)),
    };
    (shown, holds_until(&plan, now))
}

impl Tonight {
    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        widgets::heading(ui, "Tonight");
        self.hours(ui, &mut view.settings.tonight_hours);
        let wishes = Wishes {
            hours: view.settings.tonight_hours,
            is_for_mounts: view.settings.tonight_mounts_only,
            character: view.settings.current_character,
        };
        let shown: &Shown = &self.plan.get(ui, view, wishes, put_into_words);
        if shown.is_mixed || view.settings.tonight_mounts_only {
            widgets::reveal(ui.checkbox(&mut view.settings.tonight_mounts_only, "Mounts only"));
        }
        if !shown.has_hunts {
            widgets::muted(ui, "Once you hunt something, this shows where your hours are most likely to bring a drop.");
            return;
        }
        if shown.stops.is_empty() {
            widgets::muted(
                ui,
                "Nothing fits tonight. A hunt needs a rate, and either a pace or a character who is ready and has the time for a run.",
            );
        } else {
            let list = egui::ScrollArea::vertical().id_salt("stops").max_height(ui.available_height() - FOOT);
            list.auto_shrink([false, true]).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(widgets::bold(&shown.chance, size::HUGE));
                widgets::muted(ui, "chance of at least one drop");
                ui.add_space(space::PADDING);
                (1..).zip(&shown.stops).for_each(|(number, texts)| stop(ui, number, texts));
            });
            let button = Button::new((Atom::grow(), widgets::bold("Follow this plan", size::BODY), Atom::grow()))
                .min_size(vec2(ui.available_width(), 32.0));
            if widgets::primary_button(ui, true, button).on_hover_text("The kill key walks through it.").clicked() {
                view.settings.itinerary = Some(plan(view.state, &wishes, view.now).itinerary(view.now));
                view.act(WindowAction::Show(Tab::Farm));
            }
        }
        if widgets::link(ui, RichText::new("Compare single hunts…").font(theme::small()).color(theme::MUTED)).clicked()
        {
            view.open(Ranking::default());
        }
    }

    fn hours(&mut self, ui: &mut Ui, hours: &mut f64) {
        let is_other = self.is_slider_open || HOURS.iter().all(|(usual, _)| *usual != *hours);
        widgets::row(ui, |ui| {
            ui.spacing_mut().item_spacing.x = space::ROW;
            for (usual, label) in HOURS {
                if widgets::chip(ui, !is_other && usual == *hours, label).clicked() {
                    (*hours, self.is_slider_open) = (usual, false);
                }
            }
            self.is_slider_open |= widgets::chip(ui, is_other, "…").accessible_name("Other hours").clicked();
        });
        if is_other {
            ui.spacing_mut().slider_width = (ui.available_width() - 76.0).min(280.0);
            let slider = egui::Slider::new(hours, 0.25..=12.0).step_by(0.25).suffix(" h").max_decimals(2);
            self.is_slider_open |= ui.add(slider.trailing_fill(true)).accessible_name("Hours to play").changed();
        }
    }
}

fn stop(ui: &mut Ui, number: u32, [title, detail, chance]: &[String; 3]) {
    const INDENT: f32 = 22.0;
    let width = ui.available_width();
    let lay_out = |text: &str, font: egui::FontId, colour: egui::Color32, width: f32| {
        let mut job = egui::text::LayoutJob::simple(format::one_line(text), font, colour, width);
        job.wrap.max_rows = MOST_LINES;
        ui.painter().layout_job(job)
    };
    // No-break spaces keep "× 4" with the name's last word.
    let above =
        lay_out(&title.replace(" × ", "\u{a0}×\u{a0}"), theme::bold(size::NAME), theme::TEXT, width - INDENT - 50.0);
    let below = lay_out(detail, theme::small(), theme::MUTED, width - INDENT);
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, above.size().y + below.size().y + space::PADDING), Sense::hover());
    if !ui.is_rect_visible(rect) {
        return;
    }
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{number}. {title}: {detail}, {chance}"))
    });
    let (painter, top) = (ui.painter(), rect.top() + space::ROW);
    painter.hline(rect.x_range(), rect.top() + 0.5, (1.0, theme::HAIRLINE));
    painter.text(pos2(rect.left(), top), Align2::LEFT_TOP, number, theme::display(size::NAME), theme::GOLD);
    painter.text(pos2(rect.right(), top), Align2::RIGHT_TOP, chance, theme::bold(size::NAME), theme::TEXT);
    let is_cut = above.elided || below.elided;
    painter.galley(pos2(rect.left() + INDENT, top + above.size().y), below, theme::MUTED);
    painter.galley(pos2(rect.left() + INDENT, top), above, theme::TEXT);
    if is_cut {
        response.on_hover_text(format!("{title}\n{detail}"));
    }
}
