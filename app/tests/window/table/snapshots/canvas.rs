//! Paints egui's triangles on the processor, so that pictures are the same on every machine and need no driver.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use egui::epaint::{ImageData, Primitive, Vertex};
use egui::{Color32, Context, FullOutput, Pos2, Rect, TextureId, TexturesDelta};
use image::RgbImage;

#[derive(Default)]
struct Texture {
    size: [usize; 2],
    texels: Vec<Color32>,
}

#[derive(Clone, Default)]
pub struct Canvas(Arc<Mutex<HashMap<TextureId, Texture>>>);

impl egui_kittest::TestRenderer for Canvas {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        let mut textures = self.0.lock().unwrap();
        for (id, changes) in &delta.set {
            for change in changes {
                let (ImageData::Color(image), texture) = (&change.image, textures.entry(*id).or_default());
                let Some([x, y]) = change.pos else {
                    *texture = Texture { size: image.resolution(), texels: image.pixels().to_vec() };
                    continue;
                };
                for (row, texels) in image.pixels().chunks(image.resolution()[0].max(1)).enumerate() {
                    texture.texels[(y + row) * texture.size[0] + x..][..texels.len()].copy_from_slice(texels);
                }
            }
        }
        delta.clear();
    }
}

impl Canvas {
    pub fn paint(&self, ctx: &Context, output: &FullOutput) -> RgbImage {
        let (textures, scale) = (self.0.lock().unwrap(), output.pixels_per_point);
        let size = (ctx.content_rect().size() * scale).round();
        let (mut picture, whole) = (RgbImage::new(size.x as u32, size.y as u32), Rect::from_min_size(Pos2::ZERO, size));
        for clipped in ctx.tessellate(output.shapes.clone(), scale) {
            let Primitive::Mesh(mesh) = clipped.primitive else { continue };
            let clip = (clipped.clip_rect * scale).intersect(whole);
            for triangle in mesh.indices.chunks(3) {
                let corners = [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize]);
                fill(
                    &mut picture,
                    corners.map(|it| Vertex { pos: it.pos * scale, ..it }),
                    clip,
                    &textures[&mesh.texture_id],
                );
            }
        }
        picture
    }
}

/// Row by row. A pixel on an edge belongs to the triangle to its right or below it.
fn fill(picture: &mut RgbImage, mut corners: [Vertex; 3], clip: Rect, texture: &Texture) {
    corners.sort_by(|one, other| one.pos.y.total_cmp(&other.pos.y));
    let [top, middle, bottom] = corners.map(|Vertex { pos, uv, color }| {
        let [r, g, b, a] = color.to_array().map(f32::from);
        [pos.x, pos.y, uv.x * texture.size[0] as f32, uv.y * texture.size[1] as f32, r, g, b, a]
    });
    let pixels = |from: f32, to: f32| (from - 0.5).ceil() as usize..(to - 0.5).ceil() as usize;
    let (width, bytes) = (picture.width() as usize, &mut **picture);
    for y in pixels(top[1].max(clip.top()), bottom[1].min(clip.bottom())) {
        let level = y as f32 + 0.5;
        let along = |from: [f32; 8], to: [f32; 8]| -> [f32; 8] {
            std::array::from_fn(|part| from[part] + (to[part] - from[part]) * (level - from[1]) / (to[1] - from[1]))
        };
        let (long, short) =
            (along(top, bottom), if level < middle[1] { along(top, middle) } else { along(middle, bottom) });
        let (left, right) = if long[0] < short[0] { (long, short) } else { (short, long) };
        for x in pixels(left[0].max(clip.left()), right[0].min(clip.right())) {
            let share = (x as f32 + 0.5 - left[0]) / (right[0] - left[0]);
            let at = |part: usize| left[part] + (right[part] - left[part]) * share;
            let place =
                (at(3) as usize).min(texture.size[1] - 1) * texture.size[0] + (at(2) as usize).min(texture.size[0] - 1);
            let texel = texture.texels[place].to_array();
            let (through, pixel) = (1.0 - at(7) * texel[3] as f32 / 65025.0, 3 * (y * width + x));
            let mut blend = |channel: usize| {
                let over = at(4 + channel) * texel[channel] as f32 / 255.0;
                bytes[pixel + channel] = (over + bytes[pixel + channel] as f32 * through + 0.5) as u8;
            };
            blend(0);
            blend(1);
            blend(2);
        }
    }
}
