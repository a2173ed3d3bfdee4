//! The pieces that views and dialogs are made of.

pub(super) mod axes;
mod chips;
mod controls;
mod curve;
mod field;
mod figures;
mod hunt;
mod icons;
mod item;
mod kinds;
mod plot_labels;
mod room;
mod screenshot;
pub(super) mod set_plot;
pub(super) mod streak_plot;
mod table;
mod text;
mod undo;
pub(super) mod verdict;
mod wake;
mod web_link;

pub(super) use chips::{TAB_HEIGHT, check_box, chip, chip_button, chip_menu, choice, link, paint_check_box, tab};
pub(super) use controls::{
    button, card, clickable, copyable, full_card, menu, page, primary_button, reveal, row, title,
};
pub(super) use field::{
    choice_field, drop_down, enter_field, field, field_labelled, field_note, is_entered, labelled, search_field,
    steady_note,
};
pub(super) use figures::{Figure, figures};
pub(super) use hunt::{hunt_figures, hunt_subtitle, trophy_figures};
pub(super) use icons::{icon_image, paint_fold_arrow, paint_icon, use_pictures};
pub(super) use item::{LINE_HEIGHT, item_icon, item_label, item_name, paint_item, paint_item_icon, paint_tile};
pub(super) use kinds::kind_switches;
pub(super) use room::{figure_size, is_large_window, is_low_window, last_card, plot_height};
pub(super) use screenshot::screenshot;
pub(super) use table::{Table, cell};
pub(super) use text::{
    bold, character_colour, character_name, fitted, heading, muted, name, problem, section, subheading,
};
pub(super) use undo::{redo_button, undo_button};
pub(super) use wake::{in_background, raise, wake_for_countdown, wake_for_timer, wake_in};
pub(super) use web_link::web_link;
