//! A set's hunts, one row each.

use egui::{Align, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};

use super::controls;
use crate::gui::widgets::verdict;
use crate::gui::{ViewContext, size, space, theme, widgets};
use crate::model::{Item, Target};
use crate::odds::describe;
use crate::report::look::ItemLook;
use crate::report::set;
use crate::report::streak::StreakSummary;
use crate::text::format;

const HEIGHT: f32 = 26.0;
/// In a narrower card a row has two lines.
const ROOMY: f32 = 640.0;
const BUTTON: f32 = 92.0;
/// The widths of the rate, the streak, the chance and the verdict.
const COLUMNS: [f32; 4] = [96.0, 88.0, 62.0, 146.0];
const WIDEST_NAME: f32 = 420.0;

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext, target: &Target) {
    let is_roomy: bool = ui.available_width() >= ROOMY;
    let height: f32 = match (is_roomy, widgets::is_large_window(ui)) {
        (false, _) => 44.0,
        (true, true) => HEIGHT + space::PADDING,
        (true, false) => HEIGHT,
    };
    let (all, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), height * target.items.len() as f32), Sense::hover());
    let collected = target.items.iter().filter(|item| item.spec.collected);
    for (index, item) in target.wanted_items().chain(collected).enumerate() {
        let rect = Rect::from_min_size(all.min + vec2(0.0, height * index as f32), vec2(all.width(), height));
        // One row more each way, for the keyboard to move on to.
        if ui.is_rect_visible(rect.expand(height)) {
            ui.push_id(item.id(), |ui| row(ui, view, rect, target, item, is_roomy));
        }
    }
    ui.advance_cursor_after_rect(all);
}

fn row(ui: &mut Ui, view: &mut ViewContext, rect: Rect, target: &Target, item: &Item, is_roomy: bool) {
    let response = widgets::clickable(ui, rect, "open", Sense::click(), &format!("Open {}", item.name()));
    if response.contains_pointer() {
        widgets::paint_tile(ui.painter(), rect, false, true);
    }
    if response.clicked() {
        view.select(target.id(), item.id());
    }
    let inside: Rect = rect.shrink2(vec2(space::SMALL, 0.0));
    let (look, figures_width) = (ItemLook::of(item), COLUMNS.iter().sum::<f32>());
    let text: Rect = if is_roomy {
        let name_width: f32 = (inside.width() - BUTTON - figures_width).min(WIDEST_NAME);
        let (name, text) = inside.split_left_right_at_x(inside.left() + name_width);
        widgets::item_label(&mut cell(ui, name.with_max_x(name.right() - space::GAP)), item.name(), &look);
        text.with_max_x(text.left() + figures_width)
    } else {
        let named: Rect = inside.shrink2(vec2(0.0, space::SMALL)).with_max_x(inside.right() - BUTTON);
        widgets::paint_item(ui, named, item.name(), &look, false, 1)
    };
    standing(ui, text, target, item, is_roomy);
    if !item.spec.collected || !item.drops.is_empty() {
        let mut ui: Ui =
            cell(ui, inside.with_min_x(if is_roomy { text.right() } else { inside.right() - BUTTON + space::GAP }));
        if widgets::chip_button(&mut ui, "It dropped").accessible_name(format!("{} dropped", item.name())).clicked() {
            controls::log_drop(view, item);
        }
    }
}

fn standing(ui: &mut Ui, mut rest: Rect, target: &Target, item: &Item, is_roomy: bool) {
    let summary = StreakSummary::new(item);
    let font: f32 = if is_roomy { size::COMPACT } else { size::SMALL };
    let mut put = |text: String, colour: egui::Color32, width: f32| {
        let width: f32 = if is_roomy { width.min(rest.width()) } else { rest.width() };
        let label = Label::new(RichText::new(text).size(font).color(colour)).truncate().selectable(false);
        let used: Rect = cell(ui, rest.with_max_x(rest.left() + width)).add(label).rect;
        rest.min.x = if is_roomy { rest.left() + width } else { used.right() + space::GAP };
    };
    if is_roomy {
        let rate: String = item.rule().map_or("rate unknown".to_owned(), |rule| describe::one_in(rule.rate.get()));
        put(rate, theme::MUTED, COLUMNS[0]);
    }
    if item.spec.collected {
        return put(set::got_on(item, &target.spec.unit), theme::GOLD, f32::INFINITY);
    }
    put(format!("{} dry", format::count(item.streak)), theme::TEXT, COLUMNS[1]);
    if let Some((chance, verdict)) = summary.chance.zip(summary.verdict) {
        put(describe::chance(chance), theme::TEXT, COLUMNS[2]);
        if !item.drops.is_empty() {
            return put(set::got_on(item, &target.spec.unit), theme::GOLD, f32::INFINITY);
        }
        let mut ui: Ui = cell(ui, rest);
        ui.set_clip_rect(ui.clip_rect().intersect(rest.expand2(vec2(0.0, space::GAP))));
        ui.spacing_mut().item_spacing.x = space::SMALL;
        verdict::badge(&mut ui, verdict, font);
    }
}

fn cell(ui: &mut Ui, rect: Rect) -> Ui {
    let mut cell: Ui = ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)));
    cell.style_mut().interaction.selectable_labels = false;
    cell
}
