//! The buttons that log.

use egui::{Atom, Button, CornerRadius, Label, Rect, RichText, Sense, StrokeKind, Ui, vec2};

use super::{following, session};
use crate::app::{Action, HotkeyAction, Settings};
use crate::commands::{Command, Who};
use crate::gui::dialogs::{RebindDialog, import};
use crate::gui::{ViewContext, WindowAction, size, space, theme, widgets};
use crate::model::{Character, Item, Locks, Step, Target};
use crate::report::look::{Icon, ItemLook};

const HEIGHT: f32 = 48.0;
/// The buttons' widths. The kill button takes what the others leave, up to its own.
const KILL: f32 = 210.0;
const BATCH: [f32; 2] = [44.0, 18.0];
/// Of −1, undo and redo.
const STEP: f32 = 34.0;
const NARROW_STEP: f32 = 28.0;
const DROP: f32 = 132.0;
const NARROW_DROP: f32 = 92.0;
/// From this width the session's box stands beside the buttons, and not in a row of its own.
const ONE_ROW: f32 = 770.0;
/// The corners of two buttons that are joined.
const LEFT_HALF: CornerRadius = CornerRadius { ne: 0, se: 0, ..theme::CORNER };
const RIGHT_HALF: CornerRadius = CornerRadius { nw: 0, sw: 0, ..theme::CORNER };

/// Shows a page's first card, with the buttons, the session and whatever is followed. A set's page has no `item`.
pub(super) fn around(
    ui: &mut Ui,
    view: &mut ViewContext,
    target: &Target,
    item: Option<&Item>,
    card: impl FnOnce(&mut Ui, &mut ViewContext),
) {
    // In a low window the buttons come first, where no notice or route can push them out of view.
    let on_top: Option<bool> = widgets::is_low_window(ui).then(|| buttons(ui, view, target, item));
    following::show(ui, view);
    widgets::card(ui, |ui| card(ui, view));
    if !on_top.unwrap_or_else(|| buttons(ui, view, target, item)) {
        session::show(ui, view, target, item, vec2(ui.available_width(), HEIGHT));
        ui.add_space(space::CARDS - space::ROW);
    }
    import::follow_panel(ui, view);
}

/// Says whether the session's box found room beside the buttons.
fn buttons(ui: &mut Ui, view: &mut ViewContext, target: &Target, item: Option<&Item>) -> bool {
    let locks = view.state.locks(target, view.now);
    let width = ui.available_width();
    let is_one_row = width >= ONE_ROW;
    let (drop_width, step_width, gap) =
        if width < 480.0 { (NARROW_DROP, NARROW_STEP, space::SMALL) } else { (DROP, STEP, space::GAP) };
    let batch_width = if locks.is_none() { BATCH[0] + BATCH[1] + gap } else { 0.0 };
    // On a route the page has moved on from the kill that a drop came from. A set's rows have buttons of their own.
    let killed = view.settings.last_killed(view.state, view.now).filter(|_| view.opened_hunt().is_none());
    let killed: &Target = killed.unwrap_or(target);
    let has_drop_button: bool = item.is_some() || view.settings.itinerary.is_some();
    let drop_room: f32 = if has_drop_button { drop_width + gap } else { 0.0 };
    let left_over = width - batch_width - drop_room - 3.0 * step_width - 3.0 * gap;
    let kill_width = if is_one_row { KILL.min(left_over - session::WIDTH - space::CARDS) } else { left_over };
    ui.horizontal(|ui| {
        let spacing = ui.spacing_mut();
        (spacing.item_spacing.x, spacing.button_padding.x) = (gap, space::TIGHT);
        ui.set_height(HEIGHT);
        kill_button(ui, view, target, locks.as_ref(), kill_width.floor());
        if locks.is_none() {
            batch_button(ui, view);
        }
        uncount_button(ui, view, step_width);
        if has_drop_button {
            drop_button(ui, view, killed, drop_width);
        }
        widgets::undo_button(ui, view, vec2(step_width, HEIGHT));
        widgets::redo_button(ui, view, vec2(step_width, HEIGHT));
        if is_one_row {
            ui.add_space(ui.available_width() - session::WIDTH);
            session::show(ui, view, target, item, vec2(session::WIDTH, HEIGHT));
        }
    });
    // Below the buttons, so that +1 stays under the pointer when this goes.
    offer_to_count(ui, view);
    ui.add_space(space::CARDS - space::ROW);
    is_one_row
}

/// Shown only on a hunt that the keys don't count.
pub(in crate::gui::tabs) fn offer_to_count(ui: &mut Ui, view: &mut ViewContext) {
    let Some((_, counted)) = view.opened_hunt().and_then(|_| view.counted_hunt()) else { return };
    ui.horizontal(|ui| {
        if widgets::button(ui, "Count this one") {
            view.count_shown();
        }
        let text = RichText::new(format!("The keys count {}.", widgets::name(counted.name(), 60))).color(theme::GOLD);
        ui.add(Label::new(text).truncate());
    });
}

fn uncount_button(ui: &mut Ui, view: &mut ViewContext, width: f32) {
    let button = widgets::reveal(ui.add(centred(widgets::bold("−1", size::BODY), width)));
    if button.on_hover_text(format!("Take back the newest one\n{}", hint(ui, view, HotkeyAction::Uncount))).clicked() {
        view.act(WindowAction::Hotkey(HotkeyAction::Uncount));
    }
}

fn centred<'a>(content: impl egui::IntoAtoms<'a>, width: f32) -> Button<'a> {
    let button = Button::new((Atom::grow(), content, Atom::grow())).gap(if width < DROP { 0.0 } else { space::ROW });
    button.min_size(vec2(width, HEIGHT)).wrap_mode(egui::TextWrapMode::Extend)
}

fn hint(ui: &Ui, view: &ViewContext, hotkey: HotkeyAction) -> String {
    let here = format!("{} in this window", WindowAction::Hotkey(hotkey).shortcut_text(ui.ctx()));
    match view.keys.global_key(hotkey).filter(|_| view.opened_hunt().is_none()) {
        Some(key) => format!("{here}, {key} from anywhere"),
        None => here,
    }
}

/// The hotkey is written on the button's right end, and that end changes it.
fn kill_button(ui: &mut Ui, view: &mut ViewContext, target: &Target, locks: Option<&Locks>, width: f32) {
    let is_counted: bool = view.opened_hunt().is_none();
    let step: Option<Step> = view.settings.next_step(view.state, view.now).filter(|_| is_counted);
    let playing = step.and_then(|step| step.character).or(view.settings.current_character(view.state));
    let named: Option<(String, bool)> = locks.and_then(|locks| boss_kill_text(locks, playing));
    let (text, is_locked) = named.unwrap_or_else(|| (target.spec.unit.say("+1 Kill"), false));
    let key = view.keys.global_key(HotkeyAction::Kill).unwrap_or("Space");
    let spoken_key = format!("Change the kill key, now {key}");
    let colour = if is_locked { theme::MUTED } else { theme::GOLD };
    let key = widgets::fitted(ui, key, theme::bold(size::SMALL), colour, width * 0.3);

    // The words are painted, so that no name or key can change the button's width.
    let kill = widgets::primary_button(ui, !is_locked, Button::new(()).min_size(vec2(width, HEIGHT)));
    let cap_size = key.size() + vec2(space::PADDING, space::TIGHT);
    let cap = Rect::from_center_size(kill.rect.right_center() - vec2(cap_size.x / 2.0 + space::GAP, 0.0), cap_size);
    let room = if is_counted { kill.rect.with_max_x(cap.left()) } else { kill.rect };
    let font = theme::bold(if width < 170.0 { size::LARGE } else { size::HEADING });
    let words = widgets::fitted(ui, &text, font, colour, room.width() - space::GAP);
    ui.painter().galley(room.center() - words.size() / 2.0, words, colour);
    if kill.accessible_name(text).on_hover_text(hint(ui, view, HotkeyAction::Kill)).clicked() {
        match step {
            // A key only guesses a plan's target. Whoever clicks sees it, so no log may move the kill.
            Some(Step { target, difficulty, .. }) => {
                let who: Who = playing.map_or(Who::NextReady, |playing| Who::Playing(playing.id()));
                view.submit(Command::Kill { target: target.id(), count: 1, at: None, who, difficulty, force: false });
            }
            None => view.act(WindowAction::Hotkey(HotkeyAction::Kill)),
        }
    }
    if !is_counted {
        return;
    }

    let change = widgets::clickable(ui, cap, "kill key", Sense::click(), &spoken_key);
    let border = (1.0, if change.hovered() { theme::GOLD } else { theme::BRASS.gamma_multiply(0.7) });
    ui.painter().rect(cap, 3, theme::SHADOW.gamma_multiply(0.25), border, StrokeKind::Inside);
    ui.painter().galley(cap.center() - key.size() / 2.0, key, colour);
    if change.on_hover_text("Change or try this key").clicked() {
        view.open(RebindDialog::new(HotkeyAction::Kill));
    }
}

/// It names who the kill is for, and says whether that would be refused.
fn boss_kill_text(locks: &Locks, playing: Option<&Character>) -> Option<(String, bool)> {
    let is_locked = |character: &Character| locks.locked.iter().any(|lock| lock.character == character);
    match playing.or(locks.ready.first().copied()).filter(|_| !locks.lockout.account) {
        Some(character) if is_locked(character) => Some((format!("{} is locked", character.label()), true)),
        Some(character) => Some((format!("+1 {}", character.label()), false)),
        None if locks.ready.is_empty() && !locks.locked.is_empty() => Some(("All locked".to_owned(), true)),
        None => None,
    }
}

fn batch_button(ui: &mut Ui, view: &mut ViewContext) {
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 0.0);
    let button = centred(
        widgets::bold(
            format!("+{}", view.settings.batch),
            if view.settings.batch < 100 { size::LARGE } else { size::SMALL },
        ),
        BATCH[0],
    );
    let batch = widgets::reveal(ui.add(button.corner_radius(LEFT_HALF)));
    if batch.on_hover_text(hint(ui, view, HotkeyAction::KillBatch)).clicked() {
        view.act(WindowAction::Hotkey(HotkeyAction::KillBatch));
    }
    ui.spacing_mut().item_spacing.x = spacing;

    let button = centred("▾", BATCH[1]).corner_radius(RIGHT_HALF);
    let more = widgets::menu(ui, button, |ui| {
        for batch in [2, 3, 4, 5, 10, 20] {
            if ui.selectable_value(&mut view.settings.batch, batch, format!("+{batch}")).clicked() {
                ui.close();
            }
        }
        widgets::muted(ui, format!("Up to {} in Settings", Settings::BATCHES.end()));
    });
    more.accessible_name("Kills per batch").on_hover_text("Choose how many");
}

/// With several items wanted, it asks which.
fn drop_button(ui: &mut Ui, view: &mut ViewContext, target: &Target, width: f32) {
    let text = widgets::bold("It dropped!", size::BODY).color(theme::GOLD);
    let button = match width < DROP {
        true => centred(text, width),
        false => centred((widgets::icon_image(ui.ctx(), Icon::CHEST, 20.0, theme::GOLD), text), width),
    };
    if target.wanted_items().nth(1).is_none() {
        if widgets::reveal(ui.add(button)).on_hover_text(hint(ui, view, HotkeyAction::Drop)).clicked() {
            view.act(WindowAction::Hotkey(HotkeyAction::Drop));
        }
        return;
    }
    widgets::menu(ui, button, |ui| {
        for item in &target.items {
            if ui.button(widgets::item_name(&widgets::name(item.name(), 50), &ItemLook::of(item), size::BODY)).clicked()
            {
                log_drop(view, item);
            }
        }
    });
}

pub(super) fn log_drop(view: &mut ViewContext, item: &Item) {
    view.count_shown();
    view.settings.active_item = Some(item.id());
    view.submit(Action::Drop { item: Some(item.name().to_owned()), on: None, at: None, character: None });
}
