//! The week's boxes: one click ticks a run or a boss, and another unticks it.

use egui::{Align2, Popup, Pos2, Rect, Response, Sense, SetOpenCommand, Ui, Vec2, vec2};

use crate::catalogue::difficulty;
use crate::commands::{self, Command, Who};
use crate::gui::dialogs::{EditKillsForm, FormDialog};
use crate::gui::{ViewContext, size, space, theme, widgets};
use crate::journal::Difficulty;
use crate::model::{Character, Target};
use crate::report::week::{self, Progress, Row};
use crate::time::local;

pub(super) struct Cell<'a> {
    pub row: &'a Row,
    pub character: Option<&'a Character>,
    pub progress: Progress,
}

impl Cell<'_> {
    pub(super) fn show(&self, ui: &Ui, view: &mut ViewContext, rect: Rect, takes_clicks: bool) -> Response {
        let is_only_locked: bool = self.is_only_locked(view);
        let spoken = self.spoken(is_only_locked);
        let id = (self.row.is_a_run(), self.row.targets[0], self.character.map(Character::id));
        let response = widgets::clickable(ui, rect.shrink(1.0), id, Sense::click(), &spoken);
        self.paint(ui, rect, response.hovered(), is_only_locked);

        // With Shift, Enter opens the menu too.
        let is_shifted = response.clicked() && ui.input(|input| input.modifiers.shift);
        let wants_menu = response.secondary_clicked() || is_shifted;
        if wants_menu || !takes_clicks {
            let menu = Popup::menu(&response).open_memory(wants_menu.then_some(SetOpenCommand::Bool(true)));
            menu.show(|ui| self.menu(ui, view));
        } else if response.clicked() {
            match self.progress {
                Progress { total: 0, .. } => self.assign(view, true),
                progress if !progress.is_done() => self.tick(view, None),
                // The second half of a double click would take back the first.
                _ if response.double_clicked() => {}
                _ => self.untick(view),
            }
        } else if response.hovered() {
            return response.on_hover_ui(|ui| self.tooltip(ui, view, &spoken, is_only_locked));
        }
        response
    }

    /// Whether it is done, though with no attempt.
    fn is_only_locked(&self, view: &ViewContext) -> bool {
        if !self.progress.is_done() {
            return false;
        }
        let (state, bosses) = (view.state, self.bosses(view));
        bosses.iter().any(|boss| !state.plain_locks(boss, self.character, None, view.now).is_empty())
            && bosses.iter().all(|boss| state.locking_kills(boss, self.character, None, view.now).is_empty())
    }

    fn spoken(&self, is_only_locked: bool) -> String {
        let who = match self.character {
            _ if self.row.is_account_wide && self.progress.total > 0 => "The account",
            Some(character) => character.label(),
            None => "You",
        };
        let words: String = if is_only_locked { "locked, not counted".to_owned() } else { self.progress.words() };
        format!("{} on {}: {words}", widgets::name(who, 40), widgets::name(&self.row.name, 40))
    }

    fn paint(&self, ui: &Ui, rect: Rect, is_hovered: bool, is_only_locked: bool) {
        let Progress { done, total, is_begun } = self.progress;
        let (painter, centre) = (ui.painter(), rect.center().round());
        let side = if self.row.is_a_run() { 24.0 } else { 18.0 };
        if total == 0 {
            painter.hline(
                centre.x - 4.0..=centre.x + 4.0,
                centre.y,
                (1.0, if is_hovered { theme::GOLD } else { theme::HINT }),
            );
        } else if is_only_locked {
            widgets::paint_check_box(ui, Rect::from_center_size(centre, Vec2::splat(side)), false, is_hovered);
            paint_padlock(ui, centre, side);
        } else if total > 1 && done < total {
            widgets::paint_check_box(ui, Rect::from_center_size(centre, vec2(32.0, side)), false, is_hovered);
            let colour = if is_begun { theme::GOLD } else { theme::HINT };
            painter.text(centre, Align2::CENTER_CENTER, format!("{done}/{total}"), theme::bold(size::TINY), colour);
        } else {
            widgets::paint_check_box(ui, Rect::from_center_size(centre, Vec2::splat(side)), done == total, is_hovered);
            if is_begun && done < total {
                painter.rect_filled(Rect::from_center_size(centre, Vec2::splat(8.0)), 1, theme::BRASS);
            }
        }
    }

    fn tooltip(&self, ui: &mut Ui, view: &ViewContext, spoken: &str, is_only_locked: bool) {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(spoken);
        ui.style_mut().override_font_id = Some(theme::small());
        let region = self.character.map(|character| character.spec.region).unwrap_or_default();
        let lockouts = self.bosses(view).into_iter().filter_map(|boss| boss.spec.lockout.as_ref());
        if let Some(reset) = lockouts.map(|lockout| view.state.period(lockout, region, view.now).1).min() {
            widgets::muted(ui, format!("Resets {}", local::upcoming(reset)));
        }
        widgets::muted(
            ui,
            match self.progress {
                Progress { total: 0, .. } => "Click to assign.",
                _ if is_only_locked => "Click to unlock.",
                progress if progress.is_done() => "Click to untick. Right-click to move the kill.",
                _ => "Click to tick. Right-click for more.",
            },
        );
    }

    fn menu(&self, ui: &mut Ui, view: &mut ViewContext) {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let (state, bosses) = (view.state, self.bosses(view));
        for difficulty in self.difficulties(view) {
            let is_open = |boss: &&Target| {
                boss.spec.lockout.is_some()
                    && state.next_difficulty(boss, self.character, Some(difficulty), view.now).is_some()
            };
            let is_enabled = self.progress.total > self.progress.done && bosses.iter().any(is_open);
            if ui
                .add_enabled(is_enabled, egui::Button::new(format!("Tick on {}", difficulty::name(difficulty))))
                .clicked()
            {
                self.tick(view, Some(difficulty));
            }
        }
        for boss in &bosses {
            for (event, kill) in state.locking_kills(boss, self.character, None, view.now) {
                let on = kill.difficulty.map(|id| format!(" on {}", difficulty::name(id))).unwrap_or_default();
                if ui.button(format!("Move or edit {}{on}…", widgets::name(week::boss_name(boss), 24))).clicked() {
                    view.open(FormDialog::new(EditKillsForm::of_kill(boss.id(), event, &kill)));
                }
            }
        }
        let (name, targets) = (self.row.name.clone(), self.row.targets.clone());
        let lock = Command::Lock { name, targets, character: self.character.map(Character::id) };
        if commands::decide(state, &lock, view.now).is_ok() && ui.button("Locked, don't count").clicked() {
            view.submit(lock);
        }
        if self.progress.is_begun && ui.button("Untick").clicked() {
            self.untick(view);
        }
        if let Some(character) = self.character {
            let (who, what) = (widgets::name(character.label(), 20), widgets::name(&self.row.name, 24));
            let is_assigned = self.progress.total > 0;
            let label = if is_assigned { format!("Take {who} off {what}") } else { format!("Assign {who} to {what}") };
            if ui.button(label).clicked() {
                self.assign(view, !is_assigned);
            }
        } else if !self.progress.is_done() && ui.button("Tick").clicked() {
            self.tick(view, None);
        }
    }

    fn bosses<'a>(&self, view: &ViewContext<'a>) -> Vec<&'a Target> {
        self.row.targets.iter().filter_map(|id| view.state.target(*id).ok()).collect()
    }

    /// All that the row's lockouts and items name.
    fn difficulties(&self, view: &ViewContext) -> Vec<Difficulty> {
        let mut all: Vec<Difficulty> = Vec::new();
        for boss in self.bosses(view) {
            all.extend(boss.spec.lockout.iter().flat_map(|lockout| &lockout.difficulties));
            all.extend(boss.wanted_items().flat_map(|item| &item.spec.difficulties));
        }
        all.sort_unstable();
        all.dedup();
        all
    }

    fn tick(&self, view: &mut ViewContext, difficulty: Option<Difficulty>) {
        let who = self.character.map_or(Who::Unnamed, |character| Who::Character(character.id()));
        view.submit(Command::Run {
            name: self.row.name.clone(),
            targets: self.row.targets.clone(),
            at: None,
            who,
            difficulty,
        });
    }

    fn untick(&self, view: &mut ViewContext) {
        let character = self.character.map(Character::id);
        view.submit(Command::Unlock {
            name: self.row.name.clone(),
            targets: self.row.targets.clone(),
            at: None,
            character,
        });
    }

    fn assign(&self, view: &mut ViewContext, is_included: bool) {
        if let Some(character) = self.character.map(Character::id) {
            view.submit(Command::Assign { character, targets: self.row.targets.clone(), is_included });
        }
    }
}

/// In a box with this side.
fn paint_padlock(ui: &Ui, centre: Pos2, side: f32) {
    let body = Rect::from_center_size(centre + vec2(0.0, 0.12 * side), vec2(0.5 * side, 0.34 * side));
    ui.painter().circle_stroke(body.center_top() - vec2(0.0, 0.06 * side), 0.13 * side, (1.5, theme::MUTED));
    ui.painter().rect_filled(body, 1, theme::MUTED);
}

/// Beside the one box of a lockout that all characters share.
pub(super) fn account_note(ui: &Ui, rect: Rect) {
    let note = widgets::fitted(ui, "once for the account", theme::small(), theme::MUTED, rect.width() - space::TIGHT);
    ui.painter().galley(rect.left_center() - vec2(0.0, note.size().y / 2.0), note, theme::MUTED);
}
