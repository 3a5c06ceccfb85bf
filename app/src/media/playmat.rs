//! The playmat behind the player's board: a built-in landscape, or a picture of their own.

use std::f32::consts::TAU;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use egui::epaint::RectShape;
use egui::{Color32, ColorImage, Context, Id, Painter, Rect, TextureHandle, Vec2, pos2};
use image::ImageFormat;
use rummage_engine::catalog::write_atomically;

use crate::media::image_file::{self, PictureError};
use crate::ui::failure;
use crate::ui::options::Playmat;
use crate::ui::task::Task;
use crate::ui::theme::card::MOODS;
use crate::ui::theme::{mix, size};

/// A player's picture is kept no larger.
const SIDE: u32 = 2048;
const BUILT_IN: [usize; 2] = [1400, 360];
/// How much of the mat shows. The cards must stay the colour of the table.
const STRENGTH: f32 = 0.4;
const RIDGES: usize = 4;

impl Playmat {
    fn image(self, home: &Path) -> Result<Option<ColorImage>, PictureError> {
        let wave = |x: f32| (x * TAU).sin();
        let tooth = |x: f32| (x.rem_euclid(1.0) - 0.5).abs() * 4.0 - 1.0;
        Ok(Some(match self {
            Playmat::None => return Ok(None),
            Playmat::Dunes => landscape(0, |x| 0.07 * wave(x * 1.3) + 0.03 * wave(x * 2.9)),
            Playmat::Tides => landscape(1, |x| 0.035 * wave(x * 5.0).abs() + 0.02 * wave(x * 1.7)),
            Playmat::Marsh => {
                landscape(2, |x| 0.03 * wave(x * 2.1) - 0.07 * (tooth(x * 70.0) * wave(x * 3.3)).max(0.0).powi(3))
            }
            Playmat::Peaks => landscape(3, |x| 0.1 * tooth(x * 2.7) + 0.04 * tooth(x * 7.3) + 0.012 * tooth(x * 19.0)),
            Playmat::Pines => landscape(4, |x| 0.05 * wave(x * 1.1) + (0.04 + 0.02 * wave(x * 9.7)) * tooth(x * 41.0)),
            Playmat::Own => image_file::pixels(&image_file::open(&own_file(home))?),
        }))
    }
}

/// Ridges of this outline, one behind another, in the light of one of the five colours.
fn landscape(color: usize, outline: impl Fn(f32) -> f32) -> ColorImage {
    let ([width, height], mood) = (BUILT_IN, MOODS[color][0]);
    let mut image = ColorImage::filled(BUILT_IN, mood.ground);
    for column in 0..width {
        let ridges: [_; RIDGES] = std::array::from_fn(|ridge| {
            let (near, across) = ((ridge + 1) as f32 / RIDGES as f32, column as f32 / width as f32);
            let top = 0.3 + 0.52 * near + outline(across * (1.5 - 0.7 * near) + near * 3.7);
            (top * height as f32, mix(mood.horizon, mood.ground, 0.2 + 0.8 * near))
        });
        for row in 0..height {
            let sky = mix(mood.zenith, mood.horizon, (row as f32 / height as f32 * 1.8).min(1.0));
            let cover = |behind, &(top, color): &(f32, Color32)| match row as f32 - top {
                ..=0.0 => behind,
                1.0.. => color,
                edge => mix(behind, color, edge),
            };
            image[(column, row)] = ridges.iter().fold(sky, cover);
        }
    }
    image
}

fn own_file(home: &Path) -> PathBuf {
    home.join("playmat.jpg")
}

/// Keeps a small copy of a player's picture in the data folder.
pub fn keep(home: &Path, file: &Path) -> Result<(), PictureError> {
    let (image, mut jpeg) = (image_file::open(file)?, Cursor::new(Vec::new()));
    let image = if image.width().max(image.height()) > SIDE { image.thumbnail(SIDE, SIDE) } else { image };
    image.to_rgb8().write_to(&mut jpeg, ImageFormat::Jpeg)?;
    Ok(write_atomically(&own_file(home), jpeg.get_ref())?)
}

/// Keeps the chosen mat ready to paint.
#[derive(Default)]
pub struct Playmats {
    /// The one that is loaded, or will be.
    pub loaded: Option<Playmat>,
    loading: Task<Option<ColorImage>>,
}

fn id() -> Id {
    Id::unique("playmat")
}

impl Playmats {
    pub fn update(&mut self, ctx: &Context, chosen: Playmat, home: &Path) {
        if self.loaded.replace(chosen) != Some(chosen) {
            let home = home.to_owned();
            self.loading
                .start(ctx, move || chosen.image(&home).map_err(|it| failure("Your playmat can't be shown", it)));
        }
        let was_loading = self.is_busy();
        let image = self.loading.succeeded(ctx).flatten();
        if was_loading && !self.is_busy() {
            let texture = image.map(|image| ctx.load_texture("playmat", image, Default::default()));
            ctx.data_mut(|data| data.insert_temp(id(), texture));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.loading.is_running()
    }
}

/// Lays the middle of the mat, if there is one, over a board's plate.
pub fn paint(painter: &Painter, board: Rect) {
    let Some(mat) = painter.ctx().data(|data| data.get_temp::<Option<TextureHandle>>(id())).flatten() else { return };
    let (rect, tint) = (board.shrink(2.0), Color32::WHITE.gamma_multiply(STRENGTH));
    let needed: Vec2 = rect.size() / mat.resolution_vec2();
    let shown = Rect::from_center_size(pos2(0.5, 0.5), needed / needed.max_elem().max(f32::EPSILON));
    painter.add(RectShape::filled(rect, size::RADIUS_PANEL - 2, tint).with_texture(mat.id(), shown));
}
