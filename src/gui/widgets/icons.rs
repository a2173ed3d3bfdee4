//! Icons and pictures as textures. Each is rasterised when first drawn, at the screen's own pixels.

use egui::emath::GuiRounding;
use egui::load::SizedTexture;
use egui::{Color32, ColorImage, Context, Id, Image, Painter, Pos2, Rect, TextureHandle, TextureOptions, Vec2, pos2};
use resvg::{tiny_skia, usvg};

use crate::app::Pictures;
use crate::report::look::Icon;

pub(super) const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// Says where the player's own pictures are.
pub(in crate::gui) fn use_pictures(ctx: &Context, pictures: Pictures) {
    ctx.data_mut(|data| data.insert_temp(Id::unique("pictures"), pictures));
}

/// Every size is kept as a texture of its own, so animate an icon's colour or place but not its size.
pub(in crate::gui) fn paint_icon(painter: &Painter, rect: Rect, icon: Icon, colour: Color32) {
    let (rect, side) = on_pixels(painter, rect);
    if let Some(texture) = icon_texture(painter.ctx(), icon, side) {
        painter.image(texture.id(), rect, WHOLE, colour);
    }
}

/// To put in a button: `Button::new((icon_image(..), "Text"))`.
pub(in crate::gui) fn icon_image(ctx: &Context, icon: Icon, size: f32, colour: Color32) -> Image<'static> {
    let side = (size * ctx.pixels_per_point()).round();
    let texture = icon_texture(ctx, icon, side as u32).map(|texture| texture.id()).unwrap_or_default();
    Image::new(SizedTexture::new(texture, Vec2::splat(side / ctx.pixels_per_point()))).tint(colour)
}

/// A square of whole pixels, and its side in pixels.
pub(super) fn on_pixels(painter: &Painter, rect: Rect) -> (Rect, u32) {
    let scale = painter.pixels_per_point();
    let side = (rect.width() * scale).round().max(1.0);
    (Rect::from_min_size(rect.min.round_to_pixels(scale), Vec2::splat(side / scale)), side as u32)
}

pub(super) fn picture_texture(ctx: &Context, name: &str, side: u32) -> Option<TextureHandle> {
    texture(ctx, name, side, || {
        let pictures: Pictures = ctx.data(|data| data.get_temp(Id::unique("pictures")))?;
        Some(ColorImage::from_rgba_unmultiplied([side as usize; 2], &pictures.read(name, side)?))
    })
}

fn icon_texture(ctx: &Context, icon: Icon, side: u32) -> Option<TextureHandle> {
    texture(ctx, icon.name, side, || rasterise(icon, side))
}

fn texture(ctx: &Context, name: &str, side: u32, make: impl FnOnce() -> Option<ColorImage>) -> Option<TextureHandle> {
    let id = Id::unique(("texture", name, side));
    ctx.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let texture = make().map(|image| ctx.load_texture(name, image, TextureOptions::LINEAR));
        ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    })
}

/// In white, to be tinted.
fn rasterise(icon: Icon, side: u32) -> Option<ColorImage> {
    let drawing = usvg::Tree::from_str(icon.svg, &usvg::Options::default(), &usvg::Resolvers::default()).ok()?;
    let mut pixmap = tiny_skia::Pixmap::new(side, side)?;
    let scale = side as f32 / drawing.size().width();
    resvg::render(&drawing, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    let pixels = pixmap.pixels().iter().map(|pixel| Color32::from_white_alpha(pixel.alpha())).collect();
    Some(ColorImage::new([side as usize; 2], pixels))
}

pub(in crate::gui) fn paint_fold_arrow(painter: &Painter, centre: egui::Pos2, is_open: bool) {
    let corners: [(f32, f32); 3] =
        if is_open { [(-4.0, -2.5), (4.0, -2.5), (0.0, 3.5)] } else { [(-2.5, -4.0), (3.5, 0.0), (-2.5, 4.0)] };
    let arrow: Vec<egui::Pos2> = corners.map(|(x, y)| centre + egui::vec2(x, y)).into();
    painter.add(egui::Shape::convex_polygon(arrow, crate::gui::theme::BRASS, egui::Stroke::NONE));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_icon_draws_a_shape() {
        for icon in Icon::all() {
            let covered = rasterise(*icon, 20).unwrap().pixels().iter().filter(|pixel| pixel.a() > 127).count();
            assert!((20..360).contains(&covered), "{} covers {covered} of 400 pixels", icon.name);
        }
    }
}
