//! The name, the tabs, and on the right the overlay's switch and the settings. It never wraps.

use egui::{Align, Button, Layout, Margin, RichText, Ui};

use super::playing;
use crate::gui::{Tab, ViewContext, WindowAction, overlay, size, space, theme, widgets};

/// The widths from which the bar shows the name, every tab's label, and the current tab's label.
const FITS_NAME: f32 = 960.0;
const FITS_LABELS: f32 = 790.0;
const FITS_ONE_LABEL: f32 = 520.0;

pub(super) fn show(ui: &mut Ui, view: &mut ViewContext, current: Tab) {
    let frame = theme::bar().inner_margin(Margin { left: 12, right: 8, top: 5, bottom: 2 });
    let bar = egui::Panel::top("top bar").frame(frame).show_separator_line(false).show(ui, |ui| {
        let width = ui.available_width();
        ui.spacing_mut().item_spacing.x = if width >= FITS_ONE_LABEL { space::SMALL } else { space::TIGHT };
        let size = egui::vec2(width, widgets::TAB_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            if width >= FITS_NAME {
                ui.label(RichText::new("LOOTLUCK").font(theme::display(size::HEADING)).color(theme::GOLD));
                ui.add_space(space::WIDE);
            }
            for tab in Tab::MAIN {
                if tab != current && !tab.is_of_use(view.state) {
                    continue;
                }
                let shows_label = width >= if tab == current { FITS_ONE_LABEL } else { FITS_LABELS };
                let button = widgets::tab(ui, tab.icon(), WindowAction::Show(tab).label(), tab == current, shows_label);
                show_if_clicked(ui, view, tab, button);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().button_padding.x = space::ROW;
                settings_button(ui, view, current);
                overlay_menu(ui, view);
                playing::menu(ui, view);
            });
        });
    });
    let rect = bar.response.rect;
    ui.painter().with_clip_rect(rect).hline(rect.x_range(), rect.bottom() - 1.0, (2.0, theme::FRAME));
}

fn show_if_clicked(ui: &Ui, view: &mut ViewContext, tab: Tab, button: egui::Response) {
    let action = WindowAction::Show(tab);
    if button.on_hover_text(format!("{} ({})", action.label(), action.shortcut_text(ui.ctx()))).clicked() {
        view.act(action);
    }
}

fn settings_button(ui: &mut Ui, view: &mut ViewContext, current: Tab) {
    let is_current = current == Tab::Settings;
    let colour = if is_current { theme::GOLD } else { theme::MUTED };
    let cog = widgets::icon_image(ui.ctx(), Tab::Settings.icon(), 20.0, colour);
    let button = ui.add(Button::new(cog).frame_when_inactive(is_current));
    show_if_clicked(ui, view, Tab::Settings, button.accessible_name(WindowAction::Show(Tab::Settings).label()));
}

fn overlay_menu(ui: &mut Ui, view: &mut ViewContext) {
    let colour = if view.settings.overlay.open { theme::GOLD } else { theme::MUTED };
    let button = Button::new(RichText::new("Overlay").color(colour)).frame_when_inactive(false);
    widgets::menu(ui, button, |ui| overlay::switches(ui, view));
}
