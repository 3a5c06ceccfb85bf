//! A player's avatar: a built-in sign, or a picture of their own.

use std::io::Cursor;
use std::path::Path;

use egui::epaint::RectShape;
use egui::{Color32, Context, Id, Painter, Rect, TextureHandle, pos2};
use image::ImageFormat;
use rummage_net::{Avatar, Picture, limits};

use crate::media::image_file::{self, PictureError};
use crate::ui::theme::{self, mix};

pub const SIGNS: [(char, &str); 12] = [
    ('♞', "knight"),
    ('☀', "sun"),
    ('☾', "moon"),
    ('⚔', "swords"),
    ('☠', "skull"),
    ('❄', "snowflake"),
    ('⚡', "lightning"),
    ('♜', "tower"),
    ('☘', "clover"),
    ('⚓', "anchor"),
    ('⚗', "alembic"),
    ('❦', "leaf"),
];

/// Small enough to fit a pod's limit even if it can't be compressed.
const SIDE: u32 = 96;
const TEXTURES_KEPT: usize = 64;

/// The middle of a picture file, made small.
pub fn from_file(file: &Path) -> Result<Avatar, PictureError> {
    let whole = image_file::open(file)?;
    let side = whole.width().min(whole.height());
    let middle = whole.crop_imm((whole.width() - side) / 2, (whole.height() - side) / 2, side, side);
    let mut png = Cursor::new(Vec::new());
    middle.thumbnail_exact(SIDE, SIDE).to_rgb8().write_to(&mut png, ImageFormat::Png)?;
    Picture::new(png.get_ref()).map(Avatar::Picture).map_err(|cause| PictureError::Avatar(cause.into()))
}

/// `None` for a damaged picture.
fn texture(ctx: &Context, picture: &Picture) -> Option<TextureHandle> {
    type Kept = Vec<(Picture, Option<TextureHandle>)>;
    let id = Id::unique("avatars");
    let kept =
        ctx.data_mut(|data| data.get_temp_mut_or_default::<Kept>(id).iter().find(|it| it.0 == *picture).cloned());
    if let Some((_, texture)) = kept {
        return texture;
    }
    let image = image_file::decode(picture.png(), limits::AVATAR_PIXELS).ok();
    let texture = image.map(|image| ctx.load_texture("avatar", image_file::pixels(&image), Default::default()));
    ctx.data_mut(|data| {
        let kept = data.get_temp_mut_or_default::<Kept>(id);
        kept.insert(0, (picture.clone(), texture.clone()));
        kept.truncate(TEXTURES_KEPT);
    });
    texture
}

/// Fills a square, in a ring of this colour.
pub fn paint(painter: &Painter, rect: Rect, avatar: &Avatar, color: Color32) {
    let (radius, ring) = (rect.width() / 2.0, (rect.width() * 0.05).max(1.0));
    painter.circle(rect.center(), radius - ring, mix(theme::of(painter.ctx()).panel, color, 0.22), (ring, color));
    match avatar {
        Avatar::BuiltIn(number) => {
            let (sign, _) = SIGNS[usize::from(*number) % SIGNS.len()];
            let sign = painter.layout_no_wrap(sign.into(), theme::sans((radius * 1.2).round()), color);
            painter.galley(rect.center() - sign.mesh_bounds.center().to_vec2(), sign, color);
        }
        Avatar::Picture(picture) => {
            let Some(texture) = texture(painter.ctx(), picture) else { return };
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            painter.add(RectShape::filled(rect.shrink(ring), radius, Color32::WHITE).with_texture(texture.id(), whole));
        }
    }
}
