//! Headings, notes and names.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Galley, Label, Response, RichText, Ui};

use crate::catalogue::Class;
use crate::gui::{size, space, theme};
use crate::model::Character;
use crate::text::format;

pub(in crate::gui) fn heading(ui: &mut Ui, text: &str) -> Response {
    ui.add(Label::new(display(text, size::HEADING)).truncate())
}

pub(in crate::gui) fn subheading(ui: &mut Ui, text: &str) -> Response {
    ui.add(Label::new(display(text, size::NAME)).truncate())
}

/// A small heading, with a line from its end to the right edge.
pub(in crate::gui) fn section(ui: &mut Ui, text: &str) -> Response {
    let right = ui.available_rect_before_wrap().right();
    let text = display(text, size::TINY).color(theme::BRASS).extra_letter_spacing(0.8);
    let label = ui.add(Label::new(text).truncate());
    ui.painter().hline(
        (label.rect.right() + space::GAP).min(right)..=right,
        label.rect.center().y,
        (1.0, theme::HAIRLINE),
    );
    label
}

/// In the colour of its class.
pub(in crate::gui) fn character_name(character: &Character, size: f32) -> RichText {
    bold(name(character.label(), 24), size).color(character_colour(character))
}

pub(in crate::gui) fn character_colour(character: &Character) -> Color32 {
    theme::class_colour(character.spec.class.as_deref().and_then(Class::named).map(|class| class.colour))
}

fn display(text: &str, size: f32) -> RichText {
    RichText::new(format::one_line(text)).font(theme::display(size)).color(theme::GOLD)
}

pub(in crate::gui) fn muted(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(RichText::new(text).color(theme::MUTED)).wrap())
}

/// Why something can't be done.
pub(in crate::gui) fn problem(ui: &mut Ui, cause: &str) -> Response {
    ui.add(Label::new(RichText::new(format::sentence(cause)).color(theme::DANGER)).wrap())
}

/// A name for a button or a sentence: on one line, and cut to so many characters.
pub(in crate::gui) fn name(text: &str, most: usize) -> String {
    let text = format::one_line(text);
    let (start, ending): (&str, &str) = split_ending(&text);
    match start.char_indices().nth(most.saturating_sub(ending.chars().count()).max(most / 2)) {
        Some((end, _)) => format!("{}…{ending}", start[..end].trim_end()),
        None => text,
    }
}

/// Two items can differ only in their faction, so that stays when a name is cut.
fn split_ending(name: &str) -> (&str, &str) {
    let endings: [&str; 4] = [" (Alliance)", " (Horde)", " Alliance", " Horde"];
    let ending: &str = endings.into_iter().find(|ending| name.ends_with(ending)).unwrap_or("");
    name.split_at(name.len() - ending.len())
}

/// A name that names its faction, cut before that so as to fit `width`. Any other stays whole.
pub(super) fn with_its_ending(ui: &Ui, name: &str, font: FontId, width: f32) -> String {
    let (start, ending): (&str, &str) = split_ending(name);
    if ending.is_empty() {
        return name.to_owned();
    }
    let ending_width: f32 = fitted(ui, ending, font.clone(), Color32::WHITE, width).size().x;
    let start: Arc<Galley> = fitted(ui, start, font, Color32::WHITE, width - ending_width - space::TIGHT);
    start.rows.iter().map(|row| row.text()).collect::<String>() + ending
}

/// One line to paint, cut with an ellipsis at `width`.
pub(in crate::gui) fn fitted(ui: &Ui, text: &str, font: FontId, colour: Color32, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(format::one_line(text), font, colour);
    job.wrap = TextWrapping::truncate_at_width(width.max(1.0));
    ui.painter().layout_job(job)
}

pub(in crate::gui) fn bold(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(theme::bold(size))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_that_is_cut_keeps_its_faction() {
        assert_eq!(super::name("Grand Black War Mammoth (Horde)", 20), "Grand Black… (Horde)");
        assert_eq!(super::name("Grand Black War Mammoth", 11), "Grand Black…");
    }
}
