//! Where the painter gets real pictures of cards, while there are any.

use std::sync::Arc;

use egui::{Context, Id, TextureId};

/// Gives the picture of the face with this name, for a card so many pixels wide, at once or not at all.
pub type PictureSource = Arc<dyn Fn(&str, f32) -> Option<TextureId> + Send + Sync>;

fn id() -> Id {
    Id::unique("pictures")
}

pub fn set_picture_source(ctx: &Context, source: Option<PictureSource>) {
    ctx.data_mut(|data| data.insert_temp(id(), source));
}

pub fn texture(ctx: &Context, face: &str, width: f32) -> Option<TextureId> {
    ctx.data(|data| data.get_temp::<Option<PictureSource>>(id()))??(face, width)
}
