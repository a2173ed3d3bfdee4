//! Tonight: where the evening's hours are best spent.

use std::sync::mpsc::Receiver;

use egui::{Align2, Atom, Button, Rect, RichText, Sense, Ui, UiBuilder, pos2, vec2};

use super::names::colour_of;
use super::ranking::{Ranking, holds_until};
use crate::gui::{Derived, Tab, ViewContext, WindowAction, size, space, theme, widgets};
use crate::journal::Id;
use crate::model::{Character, Itinerary, State};
use crate::odds::describe;
use crate::report::look::ItemLook;
use crate::report::plan::{Plan, Stop, Wishes};
use crate::text::format;
use crate::time::{HOUR, Time};

const HOURS: [(f64, &str); 3] = [(1.0, "1 h"), (2.0, "2 h"), (3.0, "3 h")];
/// Kept free under the stops, for the buttons.
const FOOT: f32 = 74.0;
const MOST_LINES: usize = 3;
/// A stop that was left out is back by the next evening.
const SKIP_LASTS_MILLIS: i64 = 12 * HOUR;

#[derive(Default)]
pub(super) struct Tonight {
    plan: Derived<(Wishes, Option<Itinerary>), Shown>,
    /// The stops that the player has left out, and when.
    skipped: Vec<(String, Time)>,
    /// The plan that is to take the followed one's place.
    next_to_follow: Option<Receiver<Itinerary>>,
    is_slider_open: bool,
}

/// A plan in words.
struct Shown {
    chance: String,
    hours: f64,
    holidays: Vec<String>,
    stops: Vec<ShownStop>,
    itinerary: Itinerary,
    is_followed: bool,
    has_catalogue_hunts: bool,
}

struct ShownStop {
    name: String,
    character: Option<Id>,
    title: String,
    prizes: String,
    detail: String,
    chance: String,
    /// The first prize's target and item.
    hunt: (Id, Id),
    look: ItemLook,
}

impl ShownStop {
    fn new(stop: &Stop) -> Option<Self> {
        let (target, item) = stop.prizes.first()?;
        Some(Self {
            name: stop.name.to_owned(),
            character: stop.character().map(Character::id),
            title: stop.title(),
            prizes: stop.prize_names(),
            detail: stop.detail(),
            chance: describe::chance(stop.chance),
            hunt: (target.id(), item.id()),
            look: ItemLook::of(item),
        })
    }
}

fn put_into_words(state: &State, (wishes, followed): &(Wishes, Option<Itinerary>), now: Time) -> (Shown, Time) {
    let plan: Plan = match followed {
        Some(itinerary) => Plan::rest_of(itinerary, state, wishes, now),
        None => Plan::new(state, wishes, now),
    };
    let shown = Shown {
        chance: describe::chance(plan.chance),
        hours: plan.hours(),
        holidays: plan.holidays(now).iter().map(|holiday| holiday.headline()).collect(),
        stops: plan.stops.iter().filter_map(ShownStop::new).collect(),
        itinerary: plan.itinerary(now),
        is_followed: followed.is_some(),
        has_catalogue_hunts: state.hunts().any(|(_, item)| item.spec.catalogue_id.is_some()),
    };
    (shown, holds_until(now))
}

impl Tonight {
    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut ViewContext) {
        if let Some(itinerary) = self.next_to_follow.as_ref().and_then(|next| next.try_recv().ok()) {
            (view.settings.itinerary, self.next_to_follow) = (Some(itinerary), None);
        }
        self.skipped.retain(|(_, since)| view.now.since(*since) < SKIP_LASTS_MILLIS);
        let followed: Option<Itinerary> = view.settings.itinerary.clone().filter(Itinerary::is_a_plan);
        widgets::heading(ui, "Tonight");
        if followed.is_none() {
            self.hours(ui, &mut view.settings.tonight_hours);
        }
        let Some(shown) = self.plan.get_soon(ui, view, (self.wishes(view), followed), put_into_words) else { return };
        if shown.has_catalogue_hunts && !shown.is_followed {
            widgets::row(ui, |ui| widgets::kind_switches(ui, &mut view.settings.collects));
        }
        if view.state.targets().is_empty() {
            widgets::muted(ui, "Once you hunt something, this shows where your hours are most likely to bring a drop.");
            return;
        }
        let skipped_before: usize = self.skipped.len();
        let list = egui::ScrollArea::vertical().id_salt("stops").max_height(ui.available_height() - FOOT);
        list.auto_shrink([false, true]).show(ui, |ui| self.list(ui, view, &shown));
        if self.skipped.len() != skipped_before {
            self.plan_again(view, &shown);
            ui.ctx().request_repaint();
        }
        follow_button(ui, view, &shown);
        if widgets::link(ui, RichText::new("Compare single hunts…").font(theme::small()).color(theme::MUTED)).clicked()
        {
            view.open(Ranking::default());
        }
    }

    fn wishes(&self, view: &ViewContext) -> Wishes {
        Wishes {
            hours: view.settings.tonight_hours,
            kinds: view.settings.collects,
            is_for_mounts: false,
            playing: view.settings.current_character,
            skipped: self.skipped.iter().map(|(name, _)| name.clone()).collect(),
        }
    }

    /// A followed plan gives way to a new one for the time that it had left.
    fn plan_again(&mut self, view: &ViewContext, shown: &Shown) {
        if shown.is_followed {
            let wishes = Wishes { hours: shown.hours, ..self.wishes(view) };
            self.next_to_follow =
                Some(view.worker.run(move |ledger, now| Plan::new(ledger.state(), &wishes, now).itinerary(now)));
        }
    }

    fn list(&mut self, ui: &mut Ui, view: &mut ViewContext, shown: &Shown) {
        ui.spacing_mut().item_spacing.y = 0.0;
        if shown.stops.is_empty() && shown.is_followed {
            ui.label("The plan is done.");
        } else if shown.stops.is_empty() {
            widgets::muted(
                ui,
                "Nothing fits tonight. A hunt needs a rate, and either a pace or a character who is ready and has the time for a run. A rare needs a length, which you can set in Edit target.",
            );
        } else {
            ui.label(widgets::bold(&shown.chance, size::HUGE));
            let time: String = format::hours(shown.hours);
            let caption: String = match shown.is_followed {
                true => format!("chance of a drop in the {time} left"),
                false => format!("chance of a drop in {time}"),
            };
            widgets::muted(ui, caption);
        }
        for holiday in &shown.holidays {
            ui.label(widgets::bold(holiday, size::COMPACT).color(theme::GOLD));
        }
        for (name, _) in self.skipped.clone() {
            let text = RichText::new(format!("Put back {}", widgets::name(&name, 26)));
            if widgets::link(ui, text.font(theme::small()).color(theme::BRASS)).clicked() {
                self.skipped.retain(|(other, _)| *other != name);
            }
        }
        ui.add_space(space::ROW);
        let has_characters: bool = shown.stops.iter().any(|stop| stop.character.is_some());
        for (number, stop) in shown.stops.iter().enumerate() {
            let character: Option<&Character> = stop.character.and_then(|id| view.state.character(id));
            let who: &str = character.map_or("Any character", Character::label);
            if has_characters && (number == 0 || shown.stops[number - 1].character != stop.character) {
                ui.add_space(space::ROW);
                ui.label(widgets::bold(widgets::name(who, 24), size::LARGE).color(colour_of(character)));
            }
            if stop_row(ui, view, number + 1, who, stop) && self.skipped.iter().all(|(name, _)| *name != stop.name) {
                self.skipped.push((stop.name.clone(), view.now));
            }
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

fn follow_button(ui: &mut Ui, view: &mut ViewContext, shown: &Shown) {
    if shown.is_followed {
        if widgets::button(ui, "Stop following") {
            view.settings.stop_following(view.state, view.now);
        }
    } else if !shown.stops.is_empty() {
        let button = Button::new((Atom::grow(), widgets::bold("Follow this plan", size::BODY), Atom::grow()))
            .min_size(vec2(ui.available_width(), 32.0));
        if widgets::primary_button(ui, true, button).on_hover_text("The kill key walks through it.").clicked() {
            let Shown { itinerary, .. } = shown;
            view.settings.itinerary = Some(Itinerary::new(itinerary.name.clone(), itinerary.legs().to_vec(), view.now));
            // A followed log needs no kill button, and its kills show here.
            if !view.following.is_on {
                view.act(WindowAction::Show(Tab::Farm));
            }
        }
    }
}

/// A click opens its hunt. Says whether the player chose to leave it out.
fn stop_row(ui: &mut Ui, view: &mut ViewContext, number: usize, who: &str, stop: &ShownStop) -> bool {
    const ICON: f32 = 26.0;
    const INDENT: f32 = ICON + space::GAP;
    const SKIP_WIDTH: f32 = 66.0;
    let width: f32 = ui.available_width();
    let lay_out = |text: &str, font: egui::FontId, colour: egui::Color32, width: f32| {
        let mut job = egui::text::LayoutJob::simple(format::one_line(text), font, colour, width);
        job.wrap.max_rows = MOST_LINES;
        ui.painter().layout_job(job)
    };
    // No-break spaces keep "× 4" with the name's last word.
    let title: String = stop.title.replace(" × ", "\u{a0}×\u{a0}");
    let mut lines = vec![lay_out(&title, theme::bold(size::NAME), theme::TEXT, width - INDENT - 48.0)];
    if stop.prizes != stop.name {
        lines.push(lay_out(&stop.prizes, theme::small(), theme::quality_colour(stop.look.quality), width - INDENT));
    }
    lines.push(lay_out(&stop.detail, theme::small(), theme::MUTED, width - INDENT - SKIP_WIDTH));
    let height: f32 = lines.iter().map(|line| line.size().y).sum::<f32>() + space::GAP;
    let (rect, _) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
    // The next row is there too, for the keyboard to move on to.
    if !ui.is_rect_visible(rect.expand2(vec2(0.0, 48.0))) {
        return false;
    }
    let spoken = format!("{number}. {} on {who} for {}: {}, {}", stop.title, stop.prizes, stop.detail, stop.chance);
    let response = widgets::clickable(ui, rect, ("stop", number), Sense::click(), &spoken);
    if response.clicked() {
        view.select(stop.hunt.0, stop.hunt.1);
        view.act(WindowAction::Show(Tab::Farm));
    }
    let (painter, mut top) = (ui.painter(), rect.top() + space::SMALL);
    if response.hovered() {
        painter.rect_filled(rect, theme::CORNER, theme::TEXT.gamma_multiply(0.05));
    }
    painter.hline(rect.x_range(), rect.top() + 0.5, (1.0, theme::HAIRLINE));
    let icon = Rect::from_min_size(pos2(rect.left() + 1.0, top + space::SMALL), vec2(ICON, ICON));
    widgets::paint_item_icon(painter, icon, &stop.look, false);
    painter.text(pos2(rect.right(), top), Align2::RIGHT_TOP, &stop.chance, theme::bold(size::NAME), theme::TEXT);
    if lines.iter().any(|line| line.elided) {
        response.on_hover_text(format!("{}\n{}\n{}", stop.title, stop.prizes, stop.detail));
    }
    for line in lines {
        let height: f32 = line.size().y;
        painter.galley(pos2(rect.left() + INDENT, top), line, theme::TEXT);
        top += height;
    }
    let corner = Rect::from_min_max(pos2(rect.right() - SKIP_WIDTH, top - 17.0), pos2(rect.right(), top));
    let layout = egui::Layout::right_to_left(egui::Align::Center);
    let ui = &mut ui.new_child(UiBuilder::new().id_salt(("skip", number)).max_rect(corner).layout(layout));
    let link = widgets::link(ui, RichText::new("Not tonight").size(size::TINY).color(theme::BRASS));
    link.accessible_name(format!("Not tonight: {}", widgets::name(&stop.name, 40))).clicked()
}
