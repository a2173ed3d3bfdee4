//! A table that lays out only the rows in view, and scrolls sideways when it must.

use egui::{Align, Label, Layout, RichText, Ui};
use egui_extras::TableBuilder;

use super::item::item_label;
use crate::gui::{space, theme};
use crate::model::Item;
use crate::report::look::ItemLook;
use crate::text::format;

const ROW_HEIGHT: f32 = 24.0;

type Draw<'a, R> = Box<dyn FnMut(&mut Ui, &'a R) + 'a>;

struct Column<'a, R> {
    title: &'a str,
    width: f32,
    layout: Layout,
    stretches: bool,
    /// `None` for a column that always shows.
    importance: Option<u8>,
    draw: Draw<'a, R>,
}

/// Each column makes its own cell from a row. It is as high as its rows, up to the height that is left.
pub(in crate::gui) struct Table<'a, R> {
    rows: &'a [R],
    columns: Vec<Column<'a, R>>,
}

impl<'a, R> Table<'a, R> {
    pub fn new(rows: &'a [R]) -> Self {
        Self { rows, columns: Vec::new() }
    }

    /// For buttons, and for text in another colour.
    pub fn column(mut self, title: &'a str, width: f32, draw: impl FnMut(&mut Ui, &'a R) + 'a) -> Self {
        let layout = Layout::left_to_right(Align::Center);
        self.columns.push(Column { title, width, layout, stretches: false, importance: None, draw: Box::new(draw) });
        self
    }

    pub fn text(self, title: &'a str, width: f32, text: impl Fn(&'a R) -> Option<String> + 'a) -> Self {
        self.column(title, width, move |ui, row| cell(ui, &text(row).unwrap_or_default(), theme::TEXT))
    }

    pub fn name(self, title: &'a str, width: f32, name: impl Fn(&'a R) -> &'a str + 'a) -> Self {
        self.column(title, width, move |ui, row| cell(ui, name(row), theme::TEXT)).wide()
    }

    /// An item's icon and name.
    pub fn item(self, width: f32, item: impl Fn(&'a R) -> Option<&'a Item> + 'a) -> Self {
        let draw = move |ui: &mut Ui, row| drop(item(row).map(|item| item_label(ui, item.name(), &ItemLook::of(item))));
        self.column("Item", width, draw).wide()
    }

    pub fn number(self, title: &'a str, width: f32, text: impl Fn(&'a R) -> Option<String> + 'a) -> Self {
        self.text(title, width, text).right()
    }

    pub fn count(self, title: &'a str, width: f32, count: impl Fn(&'a R) -> u64 + 'a) -> Self {
        self.number(title, width, move |row| Some(format::count(count(row))))
    }

    /// Aligns the last column to the right, as numbers are.
    pub fn right(mut self) -> Self {
        self.columns.last_mut().into_iter().for_each(|last| last.layout = Layout::right_to_left(Align::Center));
        self
    }

    /// Gives the last column a share of the spare width.
    pub fn wide(mut self) -> Self {
        self.columns.last_mut().into_iter().for_each(|last| last.stretches = true);
        self
    }

    /// Lets the last column go where the table would scroll sideways. The least important goes first.
    pub fn optional(mut self, importance: u8) -> Self {
        self.columns.last_mut().into_iter().for_each(|last| last.importance = Some(importance));
        self
    }

    fn needed_width(&self, ui: &Ui) -> f32 {
        let margin: f32 = ui.visuals().table.cell_margin.sum().x;
        self.columns.iter().map(|column| column.width + margin).sum::<f32>() + space::WIDE
    }

    pub fn show(mut self, ui: &mut Ui, id: &str) {
        while self.needed_width(ui) > ui.available_width()
            && let Some(least) = self.columns.iter().filter_map(|column| column.importance).min()
        {
            self.columns.retain(|column| column.importance != Some(least));
        }
        let needed: f32 = self.needed_width(ui);
        let Self { rows, mut columns } = self;
        let stretching = columns.iter().filter(|column| column.stretches).count().max(1);
        let spare = (ui.available_width() - needed).max(0.0) / stretching as f32;
        let height = (ui.available_height() - 50.0).max(5.0 * ROW_HEIGHT);
        egui::ScrollArea::horizontal().id_salt(id).auto_shrink([false, true]).show(ui, |ui| {
            ui.set_min_width(needed);
            theme::use_low_controls(ui);
            ui.spacing_mut().button_padding.y = 0.0;
            let mut builder = TableBuilder::new(ui).id_salt(id).striped(true).min_scrolled_height(0.0);
            for column in &columns {
                let width = column.width + if column.stretches { spare } else { 0.0 };
                builder = builder.column(egui_extras::Column::exact(width).clip(true));
            }
            let table =
                builder.max_scroll_height(height).auto_shrink([false, true]).header(ROW_HEIGHT, |mut header| {
                    for column in &columns {
                        header.col(|ui| drop(ui.with_layout(column.layout, |ui| cell(ui, column.title, theme::BRASS))));
                    }
                });
            table.body(|body| {
                body.rows(ROW_HEIGHT, rows.len(), |mut row| {
                    let data = &rows[row.index()];
                    for column in &mut columns {
                        row.col(|ui| drop(ui.with_layout(column.layout, |ui| (column.draw)(ui, data))));
                    }
                });
            });
        });
    }
}

/// Cut to its column, with the whole text on hover.
pub(in crate::gui) fn cell(ui: &mut Ui, text: &str, colour: egui::Color32) {
    ui.add(Label::new(RichText::new(format::one_line(text)).color(colour)).truncate());
}
