//! Across the top of every tab: what has gone wrong, and what waits for the player's answer.

use egui::{Button, RichText, Ui};

use super::playing;
use crate::app::{Action, Damage, Fault, Status};
use crate::commands::{Command, DropPlace, PressWas};
use crate::gui::dialogs::{DropForm, FormDialog};
use crate::gui::{ViewContext, size, theme, widgets};
use crate::model::{Doubt, DoubtedPress, Item, UnnamedDrop};
use crate::report::look::ItemLook;
use crate::report::offer::{Offer, drop_question};
use crate::report::{doubted_presses, outcome};
use crate::text::format;
use crate::time::HOUR;

const MOST_DAMAGE_SHOWN: usize = 2;
const MOST_HUNTS_OFFERED: usize = 8;

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext, status: &Status) {
    let offer = Offer::open(view.state, &view.settings.dismissed).next();
    let unnamed = view.state.unnamed_drops().first();
    let last_action = view.ledger.next_to_undo();
    let tick = last_action.and_then(|action| outcome::ticks_in_saves(view.state, action).pop());
    let press: Option<DoubtedPress> = due_press(ui, view);
    let has_a_question: bool = offer.is_some() || unnamed.is_some() || press.is_some() || tick.is_some();
    if status.unsaved.is_none() && status.damage.is_empty() && !has_a_question {
        return;
    }
    egui::Panel::top("banners").frame(theme::bar().fill(theme::RAISED)).show(ui, |ui| {
        if let Some(unsaved) = &status.unsaved {
            ui.label(widgets::bold(unsaved.to_string(), size::LARGE).color(theme::DANGER));
            let file = unsaved.file.as_ref().map(|file| format!(" The trouble is with {}.", file.display()));
            let advice =
                "Keep playing and leave lootluck open: it keeps trying, and every kill keeps the time you logged it.";
            widgets::muted(ui, format!("{advice}{}", file.unwrap_or_default()));
        }
        if let Some(drop) = unnamed {
            ask_about_drop(ui, view, drop);
        } else if let Some(press) = press.filter(|_| tick.is_none()) {
            ask_about_press(ui, view, &press);
        } else if let Some((tick, sentence)) = tick {
            ui.horizontal_wrapped(|ui| {
                ui.label(format::one_line(&sentence));
                if widgets::button(ui, "Count it anyway") {
                    view.submit(Command::CountAnyway(tick));
                }
            });
        }
        if !status.damage.is_empty() {
            damage(ui, view, &status.damage);
        } else if let Some(offer) = offer {
            // Only once the history is sound, since a missing line may be the answer.
            ask(ui, view, offer);
        }
    });
}

/// Stands in for a page that panicked. Says whether the player wants it drawn again.
pub(super) fn show_failed_page(ui: &mut Ui, view: &mut ViewContext) -> bool {
    let page = egui::CentralPanel::default().show(ui, |ui| {
        widgets::problem(ui, "This page can't be shown, because of a bug in lootluck.");
        ui.label("Your kills are safe, and the hotkeys still count. The log file in the data folder has the details.");
        if widgets::button(ui, "Open the data folder") {
            view.open_data_folder();
        }
        widgets::button(ui, "Try again")
    });
    page.inner
}

fn ask(ui: &mut Ui, view: &mut ViewContext, offer: Offer) {
    ui.label(RichText::new(format::one_line(&offer.message)).color(theme::UNLUCKY));
    ui.horizontal_wrapped(|ui| {
        let accept = Button::new(widgets::name(&offer.action, 36));
        if widgets::primary_button(ui, true, accept).on_hover_text("One undo takes it back.").clicked() {
            view.submit(Command::Settle(vec![offer.key.clone()]));
        }
        let decline = ui.button(offer.refusal).on_hover_text("Changes nothing. `lootluck doctor` still lists it.");
        if widgets::reveal(decline).clicked() {
            view.settings.dismissed.push(offer.key);
        }
    });
}

fn ask_about_drop(ui: &mut Ui, view: &mut ViewContext, drop: &UnnamedDrop) {
    let state = view.state;
    ui.label(RichText::new(format::one_line(&drop_question(state, drop))).color(theme::GOLD));
    let mut hunts: Vec<&Item> =
        drop.hunts.iter().filter_map(|(target, item)| state.target(*target).ok()?.item(*item).ok()).collect();
    if hunts.is_empty() {
        hunts.extend(view.active_hunt().map(|(_, item)| item));
    }
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for item in hunts.iter().take(MOST_HUNTS_OFFERED) {
            let name = widgets::item_name(&widgets::name(item.name(), 40), &ItemLook::of(item), size::BODY);
            if widgets::reveal(ui.button(name)).clicked() {
                view.submit(Command::MoveDrop {
                    target: item.spec.target,
                    drop: drop.event,
                    item: item.id(),
                    place: DropPlace::Same,
                });
            }
        }
        if let Some(first) = hunts.first()
            && widgets::button(ui, "Another hunt…")
        {
            view.open(FormDialog::new(DropForm::naming(first, drop)));
        }
        if widgets::button(ui, "Nothing dropped") {
            view.submit(Command::DeleteMarker(drop.event));
        }
    });
}

/// The first of the last evening, which the player remembers best. Its answer can settle the later ones.
fn due_press(ui: &Ui, view: &ViewContext) -> Option<DoubtedPress> {
    let mut due: Option<DoubtedPress> = None;
    for press in view.ledger.doubted_presses() {
        if !press.is_due(view.following.grew, view.now) {
            widgets::wake_in(ui, press.due_at_the_latest().since(view.now));
        } else if due.is_none_or(|earlier| press.at.since(earlier.at) > HOUR) {
            due = Some(*press);
        }
    }
    due
}

fn ask_about_press(ui: &mut Ui, view: &mut ViewContext, press: &DoubtedPress) {
    let question: String = doubted_presses::question(view.state, press, view.now);
    ui.label(RichText::new(format::one_line(&question)).color(theme::UNLUCKY));
    let answers: &[(&str, PressWas)] = match press.doubt {
        Doubt::NotInTheLog => &[("Yes", PressWas::AKill), ("Nobody did: take it back", PressWas::NoKill)],
        Doubt::Mistimed(_) => &[("No", PressWas::NoKill)],
        _ => &[("Yes, count it", PressWas::AKill), ("No", PressWas::NoKill)],
    };
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        if matches!(press.doubt, Doubt::Mistimed(_)) {
            widgets::menu(ui, Button::new("Yes, by ▾"), |ui| other_killers(ui, view, press));
        }
        for (label, answer) in answers {
            if widgets::button(ui, label) {
                view.submit(Command::SettlePress { press: press.event, answer: *answer });
            }
        }
        if press.doubt == Doubt::NotInTheLog && view.state.characters().nth(1).is_some() {
            widgets::menu(ui, Button::new("Another character did ▾"), |ui| other_killers(ui, view, press));
        }
    });
}

fn other_killers(ui: &mut Ui, view: &mut ViewContext, press: &DoubtedPress) {
    if let Some(killer) = playing::characters(ui, view.state, press.kill.character) {
        view.submit(Command::SettlePress { press: press.event, answer: PressWas::AKillBy(killer) });
    }
    if matches!(press.doubt, Doubt::Mistimed(_)) && ui.button("Someone else").clicked() {
        view.submit(Command::SettlePress { press: press.event, answer: PressWas::AKill });
    }
}

fn is_loss(damage: &Damage) -> bool {
    matches!(damage.fault, Fault::Missing { .. })
}

fn damage(ui: &mut Ui, view: &mut ViewContext, damage: &[Damage]) {
    let root = view.app.folder().root();
    for damage in damage.iter().take(MOST_DAMAGE_SHOWN) {
        let file = damage.file.strip_prefix(root).unwrap_or(&damage.file).to_owned();
        let text = format::one_line(&format!("{}.", Damage { file, ..damage.clone() }));
        ui.label(match is_loss(damage) {
            true => widgets::bold(format::sentence(&text), size::LARGE).color(theme::DANGER),
            false => RichText::new(text).color(theme::UNLUCKY),
        });
    }
    ui.horizontal_wrapped(|ui| {
        if damage.len() > MOST_DAMAGE_SHOWN {
            widgets::muted(ui, format!("And {} more: `lootluck doctor` lists them.", damage.len() - MOST_DAMAGE_SHOWN));
        }
        if damage
            .iter()
            .any(|damage| is_loss(damage) || matches!(damage.fault, Fault::Changed(_) | Fault::MissingFiles { .. }))
            && widgets::primary_button(ui, true, Button::new("Restore from backups"))
                .on_hover_text("Brings back anything that is missing or damaged. Your newer kills stay.")
                .clicked()
        {
            view.submit(Action::Restore);
        }
        if ui.button("Open the data folder").clicked() {
            view.open_data_folder();
        }
        if ui.button("Dismiss").on_hover_text("Damaged lines stay in their files, and so do your own edits.").clicked()
        {
            view.submit(Action::DismissDamage);
        }
    });
}
