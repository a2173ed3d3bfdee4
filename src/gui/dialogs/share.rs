//! A hunt as a line of text, or as a picture.

use std::io::{self, Write};
use std::sync::mpsc::Receiver;

use egui::{ColorImage, Ui};

use super::{FileDialog, FileKind};
use crate::gui::widgets::streak_plot::StreakPlot;
use crate::gui::{Dialog, Flow, ViewContext, space, theme, widgets};
use crate::model::Item;
use crate::report::chart::Measure;
use crate::report::share;
use crate::report::snapshot::Snapshot;

#[derive(Default)]
pub(in crate::gui) struct ShareDialog {
    picture: Option<Receiver<ColorImage>>,
}

fn card(ui: &mut Ui, view: &ViewContext, hunt: &Snapshot, item: &Item) {
    ui.set_width(ui.available_width());
    let top = ui.cursor().top();
    widgets::heading(ui, &hunt.item);
    widgets::hunt_subtitle(ui, hunt);
    widgets::hunt_figures(ui, hunt, false);
    if let Some(sentence) = &hunt.projection {
        widgets::muted(ui, sentence);
    }
    // The whole card must be on screen to be in the picture.
    let room = ui.ctx().content_rect().height() - 170.0 - (ui.cursor().top() - top);
    let plot = StreakPlot::new(item, Measure::ByThisKill, hunt.kills_per_hour, view.settings.plot_in_hours);
    if let Some(plot) = plot.filter(|_| room >= 100.0) {
        plot.show(ui, "shared plot", room.min(260.0));
    } else if room < 100.0 {
        widgets::muted(ui, "Make the window taller to include the plot.");
    }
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
        let card = frame.show(ui, |ui| card(ui, view, &hunt, item)).response.rect;
        if let Some(picture) = self.picture.as_ref().and_then(|picture| picture.try_recv().ok()) {
            let name = hunt.item.to_lowercase();
            view.open(FileDialog::save(&name, FileKind::PNG, move |file| write_png(&picture, file)));
            return Flow::Close;
        }
        widgets::row(ui, |ui| {
            if widgets::primary_button(ui, true, egui::Button::new("Save as PNG…")).clicked() {
                self.picture = Some(widgets::screenshot(ui, card));
            }
            let is_copied = ui.button("Copy as one line").clicked();
            if is_copied {
                let line = share::summary_line(&hunt);
                view.show_info(format!("Copied: {line}"));
                ui.ctx().copy_text(line);
            }
            Flow::close_if(ui.button("Close").clicked() || is_copied)
        })
    }
}
