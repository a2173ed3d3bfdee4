//! One hunt, or one set of hunts, in the list.

use egui::{Rect, Sense, StrokeKind, Ui, Vec2, pos2, vec2};

use crate::app::HotkeyAction;
use crate::gui::tabs::farm::{target_menu, toggle_pin};
use crate::gui::{ViewContext, space, theme, widgets};
use crate::model::{Item, Target};
use crate::odds::describe;
use crate::report::look::{Icon, ItemLook, Quality};
use crate::report::season::{self, Holiday};
use crate::report::streak::{StreakSummary, Verdict, ended_hunt};
use crate::report::trophy::dotted;
use crate::text::format;

const PIN: f32 = 18.0;
const INDENT: f32 = 14.0;

/// What a row shows.
struct Entry<'a> {
    target: &'a Target,
    /// `None` for a set.
    item: Option<&'a Item>,
    name: String,
    standing: String,
    mark: Option<String>,
    is_counted: bool,
    is_shown: bool,
}

/// Says whether it was chosen.
pub(super) fn show_hunt(
    ui: &Ui,
    view: &mut ViewContext,
    rect: Rect,
    target: &Target,
    item: &Item,
    is_in_a_set: bool,
) -> bool {
    let is_it = |(other, hunt): (&Target, &Item)| (other.id(), hunt.id()) == (target.id(), item.id());
    let entry = Entry {
        target,
        item: Some(item),
        name: item.name().to_owned(),
        standing: standing(target, item),
        mark: mark(view, target, item).filter(|_| !is_in_a_set),
        is_counted: !is_in_a_set && view.has_several_hunts() && view.counted_hunt().is_some_and(is_it),
        is_shown: view.active_hunt().is_some_and(is_it) && !view.shows_set(target, item),
    };
    entry.show(ui, view, if is_in_a_set { rect.with_min_x(rect.left() + INDENT) } else { rect })
}

/// Says whether it was chosen.
pub(super) fn show_set(ui: &Ui, view: &mut ViewContext, rect: Rect, target: &Target, is_unfolded: bool) -> bool {
    let (all, wanted) = (target.items.len(), target.wanted_items().count());
    let shown: Option<(&Target, &Item)> = view.active_hunt().filter(|(shown, _)| shown.id() == target.id());
    let entry = Entry {
        target,
        item: None,
        name: target.name().to_owned(),
        standing: format!("{} · {} of {all}", format::count(target.kills), all - wanted),
        mark: mark(view, target, target.lead_item(None)),
        is_counted: view.state.targets().len() > 1
            && view.counted_hunt().is_some_and(|(counted, _)| counted.id() == target.id()),
        is_shown: shown.is_some_and(|(_, item)| !is_unfolded || view.shows_set(target, item)),
    };
    let is_chosen: bool = entry.show(ui, view, rect);
    widgets::paint_fold_arrow(ui.painter(), pos2(rect.right() - 13.0, rect.top() + 14.0), is_unfolded);
    is_chosen
}

impl Entry<'_> {
    fn show(self, ui: &Ui, view: &mut ViewContext, rect: Rect) -> bool {
        let Self { target, item, .. } = self;
        let full_name: &str = item.map_or(target.name(), Item::name);
        let details: String =
            dotted([Some(self.standing.clone()), self.mark.clone(), self.is_counted.then(|| "counting".to_owned())]);
        let id = (target.id(), item.map(Item::id));
        let response = widgets::clickable(ui, rect, id, Sense::click(), &format!("{full_name}: {details}"));
        let is_pointed_at: bool = response.contains_pointer();
        if self.is_shown || is_pointed_at {
            widgets::paint_tile(ui.painter(), rect, self.is_shown, is_pointed_at);
        }
        let inside: Rect = rect.shrink2(vec2(space::ROW, 5.0));
        let shows_pin: bool = is_pointed_at && target.is_open() && item.is_none_or(|item| !item.spec.collected);
        let taken: f32 = PIN * f32::from(u8::from(shows_pin) + u8::from(item.is_none()));
        let named: Rect = inside.with_max_x(inside.right() - taken);
        let mut look = ItemLook::of(item.unwrap_or_else(|| target.lead_item(None)));
        if item.is_none() {
            // A target is no item, so its name has no item's colour.
            look.quality = Quality::Common;
        }
        let mut line: Rect =
            widgets::paint_item(ui, named, &self.name, &look, target.spec.archived, 1).with_max_x(inside.right());
        if shows_pin {
            pin_button(ui, view, Rect::from_min_size(named.right_top(), Vec2::splat(PIN)), target);
        }
        if self.is_counted {
            line.max.x = paint_key(ui, view, line).left() - space::SMALL;
        }
        if let Some(text) = self.mark {
            let text = widgets::fitted(ui, &text, theme::small(), theme::MUTED, line.width() / 2.0);
            line.max.x -= text.size().x + space::SMALL;
            ui.painter().galley(line.right_top() + vec2(space::SMALL, 0.0), text, theme::MUTED);
        }
        let standing = widgets::fitted(ui, &self.standing, theme::small(), theme::MUTED, line.width());
        ui.painter().galley(line.min, standing, theme::MUTED);

        response.context_menu(|ui| target_menu(ui, view, target, item));
        let source = (target.name() != full_name).then(|| format!("\n{}", widgets::name(target.name(), 200)));
        response.on_hover_text(widgets::name(full_name, 200) + &source.unwrap_or_default()).clicked()
    }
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

fn standing(target: &Target, item: &Item) -> String {
    let (kills, luck) = match ended_hunt(item) {
        Some(drop) => (
            format!("{} {}", target.spec.unit.one, format::count(drop.kills)),
            Verdict::of_drop(drop).map(|verdict| verdict.word().to_owned()),
        ),
        None if item.spec.collected => return "owned".to_owned(),
        None => (format::count(item.streak), StreakSummary::new(item).chance.map(describe::chance)),
    };
    luck.map_or_else(|| kills.clone(), |luck| format!("{kills} · {luck}"))
}

/// The word at the right end of the row.
fn mark(view: &ViewContext, target: &Target, item: &Item) -> Option<String> {
    if let Some(holiday) = Holiday::of(target, view.now).filter(|holiday| !holiday.is_on && !item.spec.collected) {
        return Some(format!("from {}", holiday.day()));
    }
    let locks = season::item_locks(view.state, target, item, view.now).filter(|_| !item.spec.collected)?;
    let text = if locks.attempts_left == 0 { "locked".to_owned() } else { format!("{} left", locks.attempts_left) };
    Some(text)
}
