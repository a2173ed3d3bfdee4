//! Importing files and following a game's log.

mod columns;
mod doubts;
mod drop_table;
mod follow;
mod game;
mod monsters;
mod notices;
mod offers;
mod preview;
mod questions;
mod reader;
mod start;

pub(in crate::gui) use doubts::doubted_kills;
pub(in crate::gui) use follow::{follow_panel, follow_state, health_colour, news};
pub(in crate::gui) use game::{GameSearch, set_up_button};
pub(in crate::gui) use monsters::monster_list;
pub(in crate::gui) use notices::Notices;
pub(in crate::gui) use reader::FileImport;
pub(in crate::gui) use start::StartDialog;

use egui::{Align2, Context, Id, LayerId, Order};

use crate::gui::{ViewContext, size, theme};

/// Opens a preview for each file that is dropped on the window.
pub(in crate::gui) fn take_dropped_files(ctx: &Context, view: &mut ViewContext) {
    // The dialog opened last is shown first.
    for file in ctx.input(|input| input.raw.dropped_files.clone()).iter().rev() {
        view.open(FileImport::new(file.path().to_owned()));
    }
    if ctx.input(|input| !input.raw.hovered_files.is_empty()) {
        let painter = ctx.layer_painter(LayerId::new(Order::Tooltip, Id::unique("file drop")));
        let window = ctx.content_rect();
        painter.rect_filled(window, 0, theme::WINDOW.gamma_multiply(0.9));
        painter.text(
            window.center(),
            Align2::CENTER_CENTER,
            "Drop it to import",
            theme::display(size::FIGURE),
            theme::GOLD,
        );
    }
}
