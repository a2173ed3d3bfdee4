//! A table's first rows, under what each column is taken to mean.

use egui::{ComboBox, Grid, RichText, ScrollArea, Ui};

use crate::gui::widgets::reveal;
use crate::gui::{size, theme, widgets};
use crate::import::{Column, Columns, Options, ShownColumn};

const MOST_SHOWN: usize = 60;
const LETTERS: usize = 18;

pub(super) fn show(ui: &mut Ui, columns: &Columns, options: &mut Options) {
    let shown: &[ShownColumn] = &columns.shown[..columns.shown.len().min(MOST_SHOWN)];
    let rows: usize = shown.first().map_or(0, |column| column.cells.len());
    ScrollArea::horizontal().id_salt("import columns").show(ui, |ui| {
        Grid::new("import columns").min_row_height(16.0).spacing([10.0, 2.0]).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for column in shown {
                let meaning: Column = chooser(ui, column);
                if meaning != column.meaning {
                    change(columns, &column.title, meaning, options);
                }
            }
            ui.end_row();
            for column in shown {
                ui.label(widgets::bold(widgets::name(&column.title, LETTERS), size::BODY));
            }
            ui.end_row();
            for row in 0..rows {
                for column in shown {
                    ui.label(RichText::new(widgets::name(&column.cells[row], LETTERS)).color(theme::MUTED));
                }
                ui.end_row();
            }
        });
    });
}

fn chooser(ui: &mut Ui, column: &ShownColumn) -> Column {
    let mut meaning: Column = column.meaning;
    let colour = if meaning == Column::Nothing { theme::MUTED } else { theme::GOLD };
    let list = ComboBox::from_id_salt(&column.title).width(84.0).height(420.0);
    let list = list.selected_text(RichText::new(meaning.name()).color(colour)).show_ui(ui, |ui| {
        for (option, name) in Column::ALL {
            if reveal(ui.selectable_value(&mut meaning, option, name)).clicked() {
                ui.close();
            }
        }
    });
    reveal(list.response.accessible_name(format!("Meaning of {}", column.title)));
    meaning
}

/// Another column can lose its meaning to this one. The rest stay guesses, which may still be asked about.
fn change(columns: &Columns, title: &str, meaning: Column, options: &mut Options) {
    options.columns.clear();
    for other in &columns.shown {
        let answer: Option<&(String, Column)> = columns.answers.iter().find(|(answered, _)| *answered == other.title);
        if other.title == title {
            options.columns.push((other.title.clone(), meaning));
        } else if other.meaning == meaning && !matches!(meaning, Column::Kills | Column::Nothing) {
            options.columns.push((other.title.clone(), Column::Nothing));
        } else {
            options.columns.extend(answer.cloned());
        }
    }
}

/// Takes every column to mean what is shown.
pub(super) fn confirm(columns: &Columns, options: &mut Options) {
    options.columns = columns.shown.iter().map(|column| (column.title.clone(), column.meaning)).collect();
}
