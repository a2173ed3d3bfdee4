//! Choosing an item's icon, its colour, or a picture of the player's own.

use std::cell::RefCell;
use std::rc::Rc;

use egui::{Label, Response, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo};

use super::{FileDialog, FileKind, Form, FormError};
use crate::app::Pictures;
use crate::commands::{Command, RateEdit};
use crate::gui::{ViewContext, size, space, theme, widgets};
use crate::journal::{ItemSpec, Look};
use crate::model::Item;
use crate::report::look::{Icon, ItemLook, Quality};
use crate::text::format;

const PICTURE: FileKind = FileKind("Picture", &["png", "jpg", "jpeg", "webp", "gif"]);
const TILE: f32 = 32.0;

pub(in crate::gui) struct LookForm {
    spec: ItemSpec,
    /// Where the file dialog, which opens over this one, leaves the name of its copy.
    imported: Rc<RefCell<Option<String>>>,
}

impl LookForm {
    pub(in crate::gui) fn new(item: &Item) -> Self {
        Self { spec: item.spec.clone(), imported: Rc::default() }
    }

    fn colours(&mut self, ui: &mut Ui, shown: Quality) {
        for quality in Quality::ALL {
            let name = egui::RichText::new(format::sentence(quality.name())).color(theme::quality_colour(quality));
            if widgets::chip(ui, quality == shown, name).clicked() {
                self.spec.look.quality = Some(quality.name().to_owned());
            }
        }
    }

    fn icons(&mut self, ui: &mut Ui, shown: &ItemLook) {
        ui.spacing_mut().item_spacing = Vec2::splat(space::TIGHT);
        for icon in Icon::all() {
            let is_chosen = *icon == shown.icon && shown.picture.is_none();
            let (rect, tile) = ui.allocate_exact_size(Vec2::splat(TILE), Sense::click());
            tile.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, icon.name));
            widgets::paint_tile(ui.painter(), rect, is_chosen, tile.hovered());
            widgets::paint_icon(
                ui.painter(),
                rect.shrink(5.0),
                *icon,
                if is_chosen { theme::GOLD } else { theme::TEXT },
            );
            if is_chosen {
                ui.painter().rect_stroke(rect, theme::CORNER, (2.0, theme::BRASS), StrokeKind::Inside);
            }
            if widgets::reveal(tile).on_hover_text(icon.name).clicked() {
                (self.spec.look.icon, self.spec.look.picture) = (Some(icon.name.to_owned()), None);
            }
        }
    }

    fn ask_for_a_picture(&self, view: &mut ViewContext) {
        let imported = Rc::clone(&self.imported);
        view.open(FileDialog::open(Some(PICTURE), move |path, view| {
            let name = Pictures::new(view.app.folder()).import(path).map_err(|error| error.to_string())?;
            imported.replace(Some(name));
            Ok(())
        }));
    }
}

impl Form for LookForm {
    fn title(&self) -> String {
        "Icon and colour".to_owned()
    }

    fn fields(&mut self, ui: &mut Ui, view: &mut ViewContext) -> Option<Response> {
        if let Some(name) = self.imported.take() {
            self.spec.look.picture = Some(name);
        }
        let look = ItemLook::of_spec(&self.spec);
        ui.horizontal(|ui| {
            widgets::item_icon(ui, &look, 56.0);
            let name = widgets::item_name(&self.spec.name, &look, size::LEAD).font(theme::display(size::LEAD));
            ui.add(Label::new(name).truncate());
        });
        widgets::section(ui, "Colour");
        widgets::row(ui, |ui| self.colours(ui, look.quality));
        widgets::section(ui, "Icon");
        widgets::row(ui, |ui| self.icons(ui, &look));
        widgets::row(ui, |ui| {
            if widgets::button(ui, "A picture of your own…") {
                self.ask_for_a_picture(view);
            }
            if self.spec.look != Look::default() && widgets::button(ui, "Use the usual look") {
                self.spec.look = Look::default();
            }
        });
        None
    }

    fn command(&self, view: &ViewContext) -> Result<Command, FormError> {
        // The item as it is now: another PC may have changed it since the form opened.
        let item =
            view.state.target(self.spec.target).and_then(|target| target.item(self.spec.id)).map_err(FormError::new)?;
        Ok(Command::EditItem(ItemSpec { look: self.spec.look.clone(), ..item.spec.clone() }, RateEdit::Keep))
    }

    fn starts_empty(&self) -> bool {
        true
    }
}
