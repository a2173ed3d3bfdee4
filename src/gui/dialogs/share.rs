//! A hunt as a line of text, or as a picture.

use std::io::{self, Write};
use std::sync::mpsc::Receiver;

use egui::{Button, ColorImage, Label, Rect, Sense, Ui};

use super::{FileDialog, FileKind};
use crate::gui::widgets::Figure;
use crate::gui::widgets::streak_plot::StreakPlot;
use crate::gui::{Dialog, Flow, ViewContext, size, space, theme, widgets};
use crate::model::{DropRecord, Item, Target};
use crate::report::chart::Measure;
use crate::report::share;
use crate::report::snapshot::Snapshot;
use crate::report::streak::ended_hunt;
use crate::report::trophy::Trophy;
use crate::text::format;

/// A new dialog's first frames only measure it and its plot.
const FRAMES_TO_SETTLE: u8 = 3;
/// The buttons under the card, and the card's own lower end.
const FOOT_HEIGHT: f32 = 130.0;
const LOWEST_PLOT: f32 = 100.0;

#[derive(Clone, Copy)]
enum Purpose {
    Copy,
    Save,
}

/// It is about the hunt that the window shows.
#[derive(Default)]
pub(in crate::gui) struct ShareDialog {
    /// What the picture is wanted for, once it is.
    purpose: Option<Purpose>,
    picture: Option<Receiver<ColorImage>>,
    frames_shown: u8,
}

impl ShareDialog {
    /// Copies the picture and closes by itself. A picture is taken from the screen, so the card shows for a moment.
    pub(in crate::gui) fn copying() -> Self {
        Self { purpose: Some(Purpose::Copy), ..Self::default() }
    }

    /// `None` until the picture of `card` is there.
    fn take_picture(&mut self, ui: &Ui, card: Rect) -> Option<ColorImage> {
        // This takes the pointer from the plot, whose tooltip would be in the picture.
        ui.interact(card, ui.scope_id().with("cover"), Sense::CLICK | Sense::DRAG);
        if self.frames_shown < FRAMES_TO_SETTLE {
            self.frames_shown += 1;
            ui.ctx().request_repaint();
            return None;
        }
        self.picture.get_or_insert_with(|| widgets::screenshot(ui, card.intersect(ui.clip_rect()))).try_recv().ok()
    }

    fn buttons(&mut self, ui: &mut Ui, view: &mut ViewContext, hunt: &Snapshot) -> Flow {
        if widgets::primary_button(ui, true, Button::new(widgets::bold("Copy picture", size::NAME))).clicked() {
            *self = Self::copying();
            ui.ctx().request_repaint();
        }
        if widgets::button(ui, "Save as PNG…") {
            self.purpose = Some(Purpose::Save);
            ui.ctx().request_repaint();
        }
        let is_copied: bool = widgets::button(ui, "Copy as one line");
        if is_copied {
            let line = share::summary_line(hunt);
            view.show_info(format!("Copied: {line}"));
            ui.ctx().copy_text(line);
        }
        Flow::close_if(widgets::button(ui, "Close") || is_copied)
    }
}

fn card(ui: &mut Ui, view: &ViewContext, hunt: &Snapshot, target: &Target, item: &Item) {
    ui.set_width(ui.available_width());
    ui.horizontal_top(|ui| {
        widgets::item_icon(ui, &hunt.look, 48.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let name = widgets::item_name(&hunt.item, &hunt.look, size::HEADING).font(theme::display(size::HEADING));
            ui.add(Label::new(name).truncate());
            widgets::hunt_subtitle(ui, hunt);
        });
    });
    let drop: Option<&DropRecord> = ended_hunt(item).filter(|drop| drop.kills > 0);
    if let Some(drop) = drop {
        drop_figures(ui, &Trophy::new(target, item, drop, false));
    } else {
        widgets::hunt_figures(ui, hunt, false);
    }
    // The whole card must be on screen to be in the picture.
    let room: f32 = ui.ctx().content_rect().bottom() - ui.cursor().top() - FOOT_HEIGHT;
    let plot = StreakPlot::new(item, Measure::ByThisKill, hunt.kills_per_hour, view.settings.plot_in_hours);
    if let Some(mut plot) = plot.filter(|_| room >= LOWEST_PLOT) {
        if let Some(drop) = drop {
            plot = plot.of_drop(drop.kills);
        }
        plot.counted_in(&target.spec.unit).show(ui, "shared plot", room.min(260.0));
    }
}

fn drop_figures(ui: &mut Ui, trophy: &Trophy) {
    let mut figures: Vec<Figure> =
        vec![Figure::new(format::count(trophy.kills), format!("{} to the drop", trophy.unit)).colour(theme::GOLD)];
    if let Some(time) = &trophy.farm_time {
        figures.push(Figure::new(time, "of farming"));
    }
    if let Some(verdict) = trophy.verdict {
        figures.push(Figure::verdict(verdict, &trophy.rank));
    }
    widgets::figures(ui, &figures, if ui.available_width() < 500.0 { size::FIGURE } else { size::HUGE });
}

fn write_png(picture: &ColorImage, file: &mut dyn Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(file, picture.width() as u32, picture.height() as u32);
    encoder.set_color(png::ColorType::Rgb);
    let bytes: Vec<u8> = picture.pixels().iter().flat_map(|pixel| [pixel.r(), pixel.g(), pixel.b()]).collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bytes)?;
    Ok(writer.finish()?)
}

impl Dialog for ShareDialog {
    fn title(&self) -> String {
        "Share".to_owned()
    }

    fn width(&self) -> f32 {
        720.0
    }

    fn ui(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Flow {
        let Some((target, item)) = view.active_hunt() else { return Flow::Close };
        let hunt = Snapshot::new(view.state, target, item, view.now);
        let frame = theme::dialog().corner_radius(0).inner_margin(space::PADDING);
        let card: Rect = frame.show(ui, |ui| card(ui, view, &hunt, target, item)).response.rect;
        let flow: Flow = widgets::row(ui, |ui| self.buttons(ui, view, &hunt));
        let Some(purpose) = self.purpose else { return flow };
        let Some(picture) = self.take_picture(ui, card) else { return flow };
        match purpose {
            Purpose::Copy => {
                ui.ctx().copy_image(picture);
                view.show_info("Copied the picture. Paste it into any chat.".to_owned());
            }
            Purpose::Save => {
                let name: String = hunt.item.to_lowercase();
                view.open(FileDialog::save(&name, FileKind::PNG, move |file| write_png(&picture, file)));
            }
        }
        Flow::Close
    }
}
