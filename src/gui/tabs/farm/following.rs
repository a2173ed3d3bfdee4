//! While a route or a plan is followed: what the kill key logs next, and the route's own session.

use egui::{RichText, Ui};

use crate::app::HotkeyAction;
use crate::catalogue::difficulty;
use crate::gui::{ViewContext, WindowAction, size, space, theme, widgets};
use crate::model::{Route, Step};
use crate::report::timer::SessionTimer;
use crate::report::week;
use crate::text::format;

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext) {
    let Some(itinerary) = &view.settings.itinerary else { return };
    let step = view.settings.next_step(view.state, view.now);
    let title = match (step, itinerary.legs().len()) {
        (Some(_), legs @ 2..) => {
            let done: usize = legs - itinerary.legs_left(view.state, view.now).len();
            format!("{}, {} of {legs}", itinerary.name, legs.min(done + 1))
        }
        _ => itinerary.route(view.state).map_or(&itinerary.name, |route| &route.name).clone(),
    };
    // A route goes on with another character, where a plan has named its own.
    let playing =
        view.settings.current_character(view.state).filter(|_| itinerary.legs().iter().all(|leg| leg.laps.is_none()));
    let last_killed = itinerary.last_killed(view.state);
    // A log can bring a kill that is not on the way, and a drop then goes to that.
    let gets_the_drop = last_killed.filter(|target| !view.settings.follows(target));
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = space::TIGHT;
        let buttons = |ui: &mut Ui| {
            theme::use_small_controls(ui);
            if widgets::reveal(ui.button("Stop")).on_hover_text("The kill key stays on this hunt.").clicked() {
                view.settings.stop_following(view.state, view.now);
            }
            if step.is_some() && widgets::reveal(ui.button("Skip")).on_hover_text("Move on without a kill.").clicked() {
                view.act(WindowAction::Hotkey(HotkeyAction::NextTarget));
            }
        };
        egui::Sides::new().height(22.0).shrink_left().truncate().show(
            ui,
            |ui| widgets::subheading(ui, &title),
            buttons,
        );
        match (step, playing) {
            (Some(step), _) => next_kill(ui, view, step),
            (None, Some(playing)) => drop(ui.label(format!(
                "{} has nothing left here. Play another character to go on.",
                widgets::name(playing.label(), 30)
            ))),
            (None, None) => drop(ui.label("All done: nothing is left to kill.")),
        }
        let route = step.map(|step| step.target).or(last_killed).and_then(|target| view.state.route_of(target));
        let mut notes: Vec<String> = route.map(|route| session(ui, view, route)).unwrap_or_default();
        notes.extend(
            gets_the_drop.map(|target| format!("a drop goes to {}", widgets::name(week::boss_name(target), 30))),
        );
        // Never empty, so that the buttons below stay under the pointer at the first kill.
        let note = if notes.is_empty() { "No kill yet".to_owned() } else { format::sentence(&notes.join(" · ")) };
        ui.label(RichText::new(note).font(theme::small()).color(theme::MUTED));
    });
}

fn next_kill(ui: &mut Ui, view: &ViewContext, step: Step) {
    let hotkeys = &view.settings.hotkeys;
    let key = if hotkeys.enabled && !hotkeys.kill.is_empty() { &hotkeys.kill } else { "+1" };
    let mut parts: Vec<RichText> = vec![
        RichText::new(format!("{key} logs ")).color(theme::MUTED),
        widgets::bold(widgets::name(week::boss_name(step.target), 60), size::BODY).color(theme::TEXT),
    ];
    if let Some(character) = step.character {
        parts.push(RichText::new(" on ").color(theme::MUTED));
        parts.push(widgets::character_name(character, size::BODY));
    }
    parts.extend(step.difficulty.map(|id| RichText::new(format!(" · {}", difficulty::name(id))).color(theme::MUTED)));
    let mut line = egui::text::LayoutJob::default();
    for part in parts {
        part.append_to(&mut line, ui.style(), egui::FontSelection::Default, egui::Align::Center);
    }
    ui.label(line);
}

fn session(ui: &Ui, view: &ViewContext, route: &Route) -> Vec<String> {
    if route.last_session().is_none() {
        return Vec::new();
    }
    let timer = SessionTimer::of_route(route, view.now);
    widgets::wake_for_timer(ui, timer);
    vec![format!("route session {}, {}", format::timer(timer.millis), timer.state_text()), week::route_pace(route)]
}
