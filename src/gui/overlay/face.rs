//! What the overlay shows.

use egui::{Color32, FontId, Rect, Ui, Vec2, pos2, vec2};

use crate::app::AppHandle;
use crate::gui::dialogs::import::health_colour;
use crate::gui::toast::shine;
use crate::gui::widgets::verdict;
use crate::gui::{size, theme, widgets};
use crate::report::overlay::{LiveSession, OverlayContent, TOAST_MILLIS};
use crate::report::streak::Verdict;
use crate::report::timer::TimerState;
use crate::report::trophy::Trophy;
use crate::text::format;

// The layout is in points at a scale of 1. It takes any width, and is scaled to fit the height.
const NARROWEST: f32 = 270.0;
const HEIGHT: f32 = 76.0;
/// What the line of the next step, the character and the followed log adds.
const FOOTER: f32 = 14.0;
const MARGIN: f32 = 11.0;
const ICON: f32 = 50.0;
/// How long the first line says what a key took back.
const NOTICE_MILLIS: i64 = 5000;

/// Returns the same in words, for a screen reader.
pub(super) fn paint(ui: &Ui, app: &AppHandle) -> String {
    let (content, is_unsaved) = (app.overlay_content(), app.status().unsaved.is_some());
    let following = app.following();
    let has_footer = following.is_on
        || content.as_ref().is_some_and(|content| content.step.is_some() || content.character.is_some());
    let (rect, height) = (ui.max_rect(), if has_footer { HEIGHT + FOOTER } else { HEIGHT });
    // In steps, so that resizing doesn't rasterise the fonts and the icon for every pixel.
    let scale = ((rect.size() / vec2(NARROWEST, height)).min_elem() * 20.0).floor().max(6.0) / 20.0;
    let border = match &content {
        _ if is_unsaved => theme::DANGER,
        Some(OverlayContent { trophy: Some(_), .. }) => theme::GOLD,
        _ => theme::FRAME,
    };
    ui.painter().rect_filled(rect, 0, theme::SHADOW);
    ui.painter().rect(rect.shrink(1.0), 2, theme::CARD, (1.0, border), egui::StrokeKind::Inside);
    let Some(content) = content else {
        ui.painter().text(
            rect.center(),
            egui::Align2::CENTER_CENTER,
            "No hunt yet",
            theme::bold(size::NAME),
            theme::MUTED,
        );
        return "Overlay".to_owned();
    };

    let icon =
        Rect::from_center_size(rect.left_center() + vec2(MARGIN + ICON / 2.0, 0.0) * scale, Vec2::splat(ICON * scale));
    if content.trophy.is_some() {
        let age =
            content.dropped_at.map(|at| app.now().since(at)).inspect(|age| widgets::wake_in(ui, TOAST_MILLIS - age));
        let light = shine::light(rect, icon.center(), age.map_or(1.0, |age| shine::progress(ui, age)));
        ui.painter().with_clip_rect(rect.shrink(2.0)).add(light);
    }
    widgets::paint_item_icon(ui.painter(), icon, content.look(), false);
    let top = rect.center().y - height * scale / 2.0;
    let line = |baseline: f32| Line {
        ui,
        scale,
        left: icon.right() + 9.0 * scale,
        right: rect.right() - MARGIN * scale,
        baseline: top + baseline * scale,
    };

    let mut title = line(20.0);
    // The close button appears in that corner.
    title.right -= if ui.rect_contains_pointer(rect) { 14.0 } else { 0.0 };
    let (corner, colour) = if is_unsaved { ("Not saved!".to_owned(), theme::DANGER) } else { corner(ui, &content) };
    let notice: Option<String> = notice(ui, app).filter(|_| !is_unsaved);
    match &notice {
        Some(notice) => title.fill(notice, theme::bold(size::SMALL), theme::GOLD),
        None => title.put_right(&corner, theme::bold(size::SMALL), colour),
    }
    match &content.trophy {
        Some(trophy) => paint_drop([title, line(44.0), line(63.0)], trophy),
        None => paint_streak([title, line(42.0), line(58.0)], &content),
    }
    let (mut footer, mut spoken) = (line(83.0), format!("Overlay: {}", content.spoken()));
    if following.is_on {
        footer.put_right(&following.brief(app.now()), FontId::proportional(size::SMALL), health_colour(&following));
        spoken = format!("{spoken} · {}", following.headline(app.now()));
    }
    paint_footer(footer, &content, following.playing.as_deref());
    notice.map_or_else(|| spoken.clone(), |notice| format!("{spoken} · {notice}"))
}

fn notice(ui: &Ui, app: &AppHandle) -> Option<String> {
    let (at, text) = app.status().notice?;
    let age: i64 = Some(app.now().since(at)).filter(|age| (0..NOTICE_MILLIS).contains(age))?;
    widgets::wake_in(ui, NOTICE_MILLIS - age);
    Some(text)
}

fn corner(ui: &Ui, content: &OverlayContent) -> (String, Color32) {
    if let Some((lockout, attempts)) = content.hunt.lockout.as_ref().zip(content.attempts.clone()) {
        widgets::wake_for_countdown(ui, lockout.millis_to_reset);
        return (attempts, theme::LUCKY);
    }
    let Some(LiveSession { timer, pace, .. }) = &content.session else { return ("idle".to_owned(), theme::MUTED) };
    widgets::wake_for_timer(ui, *timer);
    match timer.state {
        TimerState::Running => (format!("{} · {pace}", format::timer(timer.millis)), theme::LUCKY),
        _ => (timer.state_text(), theme::UNLUCKY),
    }
}

fn paint_streak([mut title, mut figures, mut luck]: [Line; 3], content: &OverlayContent) {
    let (hunt, small) = (&content.hunt, FontId::proportional(size::SMALL));
    title.put(&hunt.item, theme::bold(size::NAME), theme::quality_colour(hunt.look.quality));
    figures.put(&content.count, theme::bold(size::HEADING), theme::TEXT);
    figures.put_label(&content.unit);
    if hunt.chance.is_some() {
        figures.put_right("chance", FontId::proportional(size::TINY), theme::MUTED);
        figures.right += Line::GAP / 2.0 * figures.scale;
    }
    figures.put_right(&content.chance, theme::bold(size::NAME), theme::TEXT);

    let bar = luck.baseline + 5.0 * luck.scale..=luck.baseline + 10.0 * luck.scale;
    verdict::paint_bar(luck.ui.painter(), Rect::from_x_y_ranges(luck.left..=luck.right, bar), hunt);
    hunt.verdict.into_iter().for_each(|verdict| luck.put_verdict(verdict));
    if let Some(outlook) = content.outlook.as_ref().filter(|outlook| luck.has_room(outlook, &small, 0.0)) {
        luck.put_right(outlook, small, theme::GOLD);
    }
}

fn paint_drop([mut title, mut name, mut figures]: [Line; 3], trophy: &Trophy) {
    title.put("It dropped!", theme::display(size::TINY), theme::GOLD);
    let fits = name.has_room(&trophy.item, &theme::display(size::LEAD), 0.0);
    let font = if fits { theme::display(size::LEAD) } else { theme::bold(size::NAME) };
    name.put(&trophy.item, font, theme::quality_colour(trophy.look.quality));
    figures.put(&trophy.brief, theme::bold(size::SMALL), theme::TEXT);
    trophy.verdict.into_iter().for_each(|verdict| figures.put_verdict(verdict));
}

/// The log can name a player who has not been added.
fn paint_footer(mut line: Line, content: &OverlayContent, in_the_log: Option<&str>) {
    let known = content.character.as_ref().map(|character| (character.name.as_str(), character.colour));
    if let Some((name, colour)) = known.or(in_the_log.map(|name| (name, None))) {
        let (name, colour) = (widgets::name(name, 18), theme::class_colour(colour));
        let put = if content.step.is_some() { Line::put_right } else { Line::put };
        put(&mut line, &name, theme::bold(size::SMALL), colour);
    }
    if let Some(step) = &content.step {
        line.put(step, FontId::proportional(size::SMALL), theme::MUTED);
    }
}

/// A line of text that is filled from both ends. What doesn't fit between them is cut.
struct Line<'a> {
    ui: &'a Ui,
    scale: f32,
    left: f32,
    right: f32,
    baseline: f32,
}

impl Line<'_> {
    const GAP: f32 = 7.0;

    fn put(&mut self, text: &str, font: FontId, colour: Color32) {
        if self.left < self.right {
            self.left += self.paint(text, font, colour, false) + Self::GAP * self.scale;
        }
    }

    /// Close behind the figure that it labels.
    fn put_label(&mut self, text: &str) {
        self.left -= Self::GAP / 2.0 * self.scale;
        self.put(text, FontId::proportional(size::TINY), theme::MUTED);
    }

    /// Leaves no room for anything else.
    fn fill(&mut self, text: &str, font: FontId, colour: Color32) {
        self.put(text, font, colour);
        self.left = self.right;
    }

    fn put_right(&mut self, text: &str, font: FontId, colour: Color32) {
        self.right -= self.paint(text, font, colour, true) + Self::GAP * self.scale;
    }

    fn put_verdict(&mut self, verdict: Verdict) {
        let centre = pos2(self.left + 4.0 * self.scale, self.baseline - 4.5 * self.scale);
        verdict::paint_shape(self.ui.painter(), centre, 4.5 * self.scale, verdict);
        self.left += 12.0 * self.scale;
        if self.has_room(verdict.word(), &theme::bold(size::SMALL), 0.0) {
            self.put(verdict.word(), theme::bold(size::SMALL), theme::verdict_colour(verdict));
        }
    }

    fn has_room(&self, text: &str, font: &FontId, spare: f32) -> bool {
        let width = widgets::fitted(self.ui, text, self.scaled(font.clone()), theme::TEXT, f32::INFINITY).size().x;
        width + spare * self.scale <= self.right - self.left
    }

    fn scaled(&self, font: FontId) -> FontId {
        FontId::new(font.size * self.scale, font.family)
    }

    /// Returns its width.
    fn paint(&self, text: &str, font: FontId, colour: Color32, is_at_the_right: bool) -> f32 {
        let galley = widgets::fitted(self.ui, text, self.scaled(font), colour, self.right - self.left);
        let ascent = galley.rows.first().and_then(|row| row.glyphs.first()).map_or(0.0, |glyph| glyph.pos.y);
        let width = galley.size().x;
        let left = if is_at_the_right { self.right - width } else { self.left };
        self.ui.painter().galley(pos2(left, self.baseline - ascent), galley, colour);
        width
    }
}
