//! One hunt in the list.

use egui::{Color32, Rect, Sense, StrokeKind, Ui, Vec2, vec2};

use crate::app::HotkeyAction;
use crate::catalogue;
use crate::gui::tabs::farm::{target_menu, toggle_pin};
use crate::gui::{ViewContext, space, theme, widgets};
use crate::model::{Item, Target};
use crate::odds::describe;
use crate::report::look::{Icon, ItemLook};
use crate::report::streak::{StreakSummary, Verdict};
use crate::text::format;

const PIN: f32 = 18.0;

/// Says whether it was chosen.
pub(super) fn show(ui: &Ui, view: &mut ViewContext, rect: Rect, target: &Target, item: &Item) -> bool {
    let (standing, mark) = (standing(item), mark(ui, view, target, item));
    let is_counted = view.has_several_hunts()
        && view.counted_hunt().is_some_and(|(counted, lead)| (counted.id(), lead.id()) == (target.id(), item.id()));
    let mut spoken =
        format!("{}: {standing}{}", item.name(), mark.iter().map(|(text, _)| format!(" · {text}")).collect::<String>());
    if is_counted {
        spoken.push_str(" · counting");
    }
    let response = widgets::clickable(ui, rect, (target.id(), item.id()), Sense::click(), &spoken);
    let is_active =
        view.active_hunt().is_some_and(|(_, active)| (active.spec.target, active.id()) == (target.id(), item.id()));
    let is_pointed_at = response.contains_pointer();
    if is_active || is_pointed_at {
        widgets::paint_tile(ui.painter(), rect, is_active, is_pointed_at);
    }
    let inside = rect.shrink2(vec2(space::ROW, 5.0));
    let shows_pin = is_pointed_at && target.is_open() && !item.spec.collected;
    let named = inside.with_max_x(inside.right() - if shows_pin { PIN } else { 0.0 });
    let line = widgets::paint_item(ui, named, short_name(item.name()), &ItemLook::of(item), target.spec.archived, 1);
    let mut line = line.with_max_x(inside.right());
    if shows_pin {
        pin_button(ui, view, Rect::from_min_size(named.right_top(), Vec2::splat(PIN)), target);
    }
    if is_counted {
        line.max.x = paint_key(ui, view, line).left() - space::SMALL;
    }
    if let Some((text, colour)) = mark {
        let text = widgets::fitted(ui, &text, theme::small(), colour, line.width() / 2.0);
        line.max.x -= text.size().x + space::SMALL;
        ui.painter().galley(line.right_top() + vec2(space::SMALL, 0.0), text, colour);
    }
    let standing = widgets::fitted(ui, &standing, theme::small(), theme::MUTED, line.width());
    ui.painter().galley(line.min, standing, theme::MUTED);

    response.context_menu(|ui| target_menu(ui, view, target, item));
    let source = (target.name() != item.name()).then(|| format!("\n{}", widgets::name(target.name(), 200)));
    let names = widgets::name(item.name(), 200) + &source.unwrap_or_default();
    response.on_hover_text(names).clicked()
}

/// The kill key, as the +1 button shows it, at the right end of the line.
fn paint_key(ui: &Ui, view: &ViewContext, line: Rect) -> Rect {
    let key: &str = view.keys.global_key(HotkeyAction::Kill).unwrap_or("+1");
    let key = widgets::fitted(ui, key, theme::small(), theme::GOLD, line.width() / 3.0);
    let size: Vec2 = key.size() + vec2(space::ROW, 0.0);
    let cap = Rect::from_min_size(line.right_top() - vec2(size.x, 0.0), size);
    ui.painter().rect_stroke(cap, 3, (1.0, theme::BRASS), StrokeKind::Inside);
    ui.painter().galley(cap.center() - key.size() / 2.0, key, theme::GOLD);
    cap
}

/// For the pointer. The keyboard pins from the More menu.
fn pin_button(ui: &Ui, view: &mut ViewContext, rect: Rect, target: &Target) {
    let verb = if target.spec.pinned { "Unpin" } else { "Pin to the top" };
    let button = widgets::clickable(ui, rect, "pin", Sense::CLICK, verb);
    let colour = if target.spec.pinned || button.hovered() { theme::GOLD } else { theme::MUTED };
    widgets::paint_icon(ui.painter(), rect.shrink(2.0), Icon::PIN, colour);
    if button.on_hover_text(verb).clicked() {
        toggle_pin(view, target);
    }
}

/// `Blazing Drake` for `Reins of the Blazing Drake`, which a row would cut off before the part that matters.
fn short_name(name: &str) -> &str {
    let entry = catalogue::item_named(name).and_then(|sources| sources.first());
    entry.filter(|entry| entry.item_name == name).map_or(name, |entry| entry.short_name())
}

fn standing(item: &Item) -> String {
    let (kills, luck) = match item.drops.last().filter(|_| item.spec.collected) {
        Some(drop) => (
            format!("kill {}", format::count(drop.kills)),
            Verdict::of_drop(drop).map(|verdict| verdict.word().to_owned()),
        ),
        None if item.spec.collected => return "owned".to_owned(),
        None => (format::count(item.streak), StreakSummary::new(item).chance.map(describe::chance)),
    };
    luck.map_or_else(|| kills.clone(), |luck| format!("{kills} · {luck}"))
}

/// The word at the right end of the row.
fn mark(ui: &Ui, view: &ViewContext, target: &Target, item: &Item) -> Option<(String, Color32)> {
    if item.spec.collected {
        return None;
    }
    if let Some(locks) = view.state.item_locks(target, item, view.now) {
        let text = if locks.attempts_left == 0 { "locked".to_owned() } else { format!("{} left", locks.attempts_left) };
        return Some((text, theme::MUTED));
    }
    let session = target.live_session(view.now)?;
    widgets::wake_in(ui, target.idle_millis() - view.now.since(session.end));
    Some(("live".to_owned(), theme::LUCKY))
}
