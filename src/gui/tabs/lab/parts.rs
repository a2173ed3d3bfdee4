//! What the Lab's pages are made of.

use egui::{Align, Color32, Label, Layout, RichText, Ui, Vec2, vec2};

use crate::gui::dialogs::{FileDialog, FileKind, FormError, RuleFields};
use crate::gui::{ViewContext, size, space, theme, widgets};
use crate::odds::DropRule;
use crate::report::lab::{Figure, Grid};
use crate::text::table::{BYTE_ORDER_MARK, Table};

const INPUTS_WIDTH: f32 = 370.0;
/// In a narrower window the results go under the inputs.
const SIDE_BY_SIDE: f32 = 900.0;
/// In a narrower card the figures and the tables are set smaller.
const NARROW: f32 = 460.0;

pub(super) trait Tool {
    fn inputs(&mut self, ui: &mut Ui, view: &mut ViewContext);

    fn results(&mut self, ui: &mut Ui, view: &mut ViewContext);
}

pub(super) fn lay_out(ui: &mut Ui, view: &mut ViewContext, tool: &mut dyn Tool) {
    let is_wide = ui.available_width() >= SIDE_BY_SIDE;
    let layout = if is_wide { Layout::left_to_right(Align::Min) } else { Layout::top_down(Align::Min) };
    let height = if is_wide { ui.available_height() - theme::card().total_margin().sum().y } else { 0.0 };
    let spacing = ui.spacing().item_spacing;
    let card = |ui: &mut Ui, width: f32, content: &mut dyn FnMut(&mut Ui)| {
        let filled = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing = spacing;
            ui.set_min_size(vec2(ui.available_width(), height));
            content(ui);
        };
        ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| theme::card().show(ui, filled));
    };
    ui.with_layout(layout, |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(space::CARDS);
        card(ui, if is_wide { INPUTS_WIDTH } else { ui.available_width() }, &mut |ui| tool.inputs(ui, view));
        card(ui, ui.available_width(), &mut |ui| tool.results(ui, view));
    });
}

/// A page's title, and the question that it answers.
pub(super) fn introduce(ui: &mut Ui, title: &str, purpose: &str) {
    widgets::heading(ui, title);
    widgets::muted(ui, purpose);
    ui.add_space(space::SMALL);
}

pub(super) fn series_colour(index: usize) -> Color32 {
    let colours = [theme::GOLD, theme::LUCKY, theme::EPIC, theme::DIRE, theme::UNCOMMON, theme::RARE];
    colours[index % colours.len()]
}

pub(super) fn example_rule(rate: f64) -> RuleFields {
    RuleFields::of(rate.try_into().ok().map(DropRule::fixed))
}

pub(super) fn known_rule(fields: &RuleFields) -> Result<DropRule, FormError> {
    match fields.read() {
        Ok(Some(rule)) => Ok(rule),
        Err(error) if !error.waits_for_save => Err(error),
        // The line under the field says what is wrong with a rate.
        _ => Err(FormError::new("the Lab needs a known drop rate")),
    }
}

/// A row with a button at its right end. Says whether that was pressed.
pub(super) fn beside_button(ui: &mut Ui, label: &str, content: impl FnOnce(&mut Ui)) -> bool {
    let sides = egui::Sides::new().shrink_left().wrap();
    let is_pressed = sides.show(ui, content, |ui| widgets::button(ui, label)).1;
    if is_pressed {
        ui.ctx().request_repaint();
    }
    is_pressed
}

/// `name` is the file name to suggest.
pub(super) fn header(ui: &mut Ui, view: &mut ViewContext, name: &str, caption: &str, table: impl FnOnce() -> Table) {
    if beside_button(ui, "Export CSV…", |ui| drop(ui.label(caption))) {
        let table = table();
        view.open(FileDialog::save(name, FileKind::CSV, move |file| {
            file.write_all(BYTE_ORDER_MARK)?;
            table.write_csv(file)
        }));
    }
}

/// Tiles as wide as their text, in as many rows as they need.
pub(super) fn figures(ui: &mut Ui, figures: &[Figure]) {
    let is_narrow: bool = ui.available_width() < NARROW;
    let large = theme::bold(if is_narrow { size::HEADING } else { size::FIGURE });
    ui.with_layout(Layout::left_to_right(Align::Min).with_main_wrap(true), |ui| {
        ui.spacing_mut().item_spacing.x = if is_narrow { space::PADDING } else { space::FIGURES };
        for figure in figures {
            let lines = [
                (&figure.label, theme::small(), theme::MUTED),
                (&figure.value, large.clone(), theme::TEXT),
                (&figure.note, theme::small(), theme::MUTED),
            ];
            let lines = lines.into_iter().filter(|(text, ..)| !text.is_empty());
            let lines: Vec<_> =
                lines.map(|(text, font, colour)| widgets::fitted(ui, text, font, colour, 340.0)).collect();
            let width = lines.iter().fold(0.0, |width, line| line.size().x.max(width));
            ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                lines.into_iter().for_each(|line| drop(ui.add(Label::new(line))));
            });
        }
    });
}

///  `colour` is that of each row's name.
pub(super) fn grid(ui: &mut Ui, id: &str, grid: &Grid, colour: impl Fn(usize) -> Color32) {
    const MOST_ROWS_IN_VIEW: usize = 12;
    /// In a wider one the numbers would stand far from their names.
    const WIDEST_TABLE: f32 = 680.0;
    let Some((titles, rows)) = grid.split_first() else { return };
    let is_narrow: bool = ui.available_width() < NARROW;
    let font = if is_narrow { theme::small() } else { egui::TextStyle::Body.resolve(ui.style()) };
    let width = |column: usize| {
        let longest = rows.iter().map(|row| &row[column]).max_by_key(|text| text.len());
        let width = |text: &String| widgets::fitted(ui, text, font.clone(), theme::TEXT, 150.0).size().x;
        longest.map_or(0.0, width).max(width(&titles[column])) + if is_narrow { 1.0 } else { 8.0 }
    };
    let rows: Vec<(Color32, &Vec<String>)> = (0..rows.len()).map(colour).zip(rows).collect();
    let names = widgets::Table::new(&rows)
        .column(&titles[0], width(0), |ui, (colour, row)| widgets::cell(ui, &row[0], *colour));
    let table = (1..titles.len()).fold(names.wide(), |table, column| {
        table.number(&titles[column], width(column), move |(_, row)| Some(row[column].clone()))
    });
    let height = 30.0 * rows.len().min(MOST_ROWS_IN_VIEW) as f32 + 60.0;
    ui.allocate_ui(vec2(ui.available_width().min(WIDEST_TABLE), height), |ui| {
        ui.style_mut().override_font_id = Some(font.clone());
        table.show(ui, id);
    });
}

pub(super) fn small_print(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).font(theme::small()).color(theme::MUTED)).wrap());
}
