//! Turns the shapes of cards into pixels, side by side on one picture, as the graphics card would.

use egui::epaint::{Tessellator, Vertex};
use egui::{Color32, ColorImage, Id, Mesh, Pos2, Rect, Shape, TextureId, Vec2, pos2, vec2};

/// A side that every graphics card takes, in pixels. What does not fit waits for the next sheet.
const SIDE: f32 = 2048.0;
/// The longest side of a card that gets a texture, in pixels.
pub const CARD_MOST: f32 = 512.0;

/// All that a card's pixels follow from.
#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    pub state: Id,
    pub pixels: Vec2,
    /// The pixels in a point.
    pub scale: f32,
}

pub struct Order {
    pub card: Id,
    pub look: Look,
    pub corner: Pos2,
    pub shapes: Vec<Shape>,
}

pub struct Sheet {
    pub image: ColorImage,
    /// Each card's layers, from its corner. The default texture stands for the sheet, and any other is a card picture.
    pub card_textures: Vec<(Id, Look, Vec<Mesh>)>,
}

/// Hands out room in rows.
#[derive(Default)]
struct Shelves {
    next: Pos2,
    bottom: f32,
}

impl Shelves {
    fn take(&mut self, size: Vec2) -> Option<Rect> {
        if self.next.x + size.x > SIDE {
            self.next = pos2(0.0, self.bottom);
        }
        let room = Some(Rect::from_min_size(self.next, size)).filter(|room| room.max.to_vec2().max_elem() <= SIDE)?;
        (self.next.x, self.bottom) = (room.right(), self.bottom.max(room.bottom()));
        Some(room)
    }
}

impl Sheet {
    /// `glyphs` is the fonts' texture, and `scale` the pixels in a point.
    pub fn new(orders: Vec<Order>, glyphs: &ColorImage, scale: f32) -> Sheet {
        let mut tessellator = Tessellator::new(scale, Default::default(), glyphs.resolution(), Vec::new());
        let (mut shelves, mut pixels, mut card_textures) = (Shelves::default(), Vec::new(), Vec::new());
        for Order { card, look, corner, shapes } in orders {
            let layers = shapes.chunk_by(|one, other| one.texture_id() == other.texture_id()).map(|shapes| {
                let mut mesh = Mesh::default();
                shapes.iter().for_each(|shape| tessellator.tessellate_shape(shape.clone(), &mut mesh));
                mesh.translate(-corner.to_vec2());
                if mesh.texture_id != TextureId::default() || mesh.is_empty() {
                    return Some(mesh);
                }
                let bounds = mesh.calc_bounds() * scale;
                let bounds = Rect::from_min_max(bounds.min.floor(), bounds.max.ceil());
                let room = shelves.take(bounds.size())?;
                pixels.resize((SIDE * shelves.bottom) as usize, Color32::TRANSPARENT);
                for triangle in mesh.triangles() {
                    let corners = triangle.map(|index| mesh.vertices[index as usize]);
                    let corners = corners.map(|it| Vertex { pos: it.pos * scale + (room.min - bounds.min), ..it });
                    fill(&mut pixels, corners, glyphs);
                }
                let mut quad = Mesh::default();
                quad.add_rect_with_uv(bounds / scale, room, Color32::WHITE);
                Some(quad)
            });
            let Some(layers) = layers.collect::<Option<Vec<Mesh>>>() else { break };
            card_textures.push((card, look, layers));
        }
        let size = vec2(SIDE, shelves.bottom.max(1.0));
        let layers = card_textures.iter_mut().flat_map(|(.., layers)| layers);
        for vertex in layers.filter(|it| it.texture_id == TextureId::default()).flat_map(|it| &mut it.vertices) {
            vertex.uv = (vertex.uv.to_vec2() / size).to_pos2();
        }
        pixels.resize((size.x * size.y) as usize, Color32::TRANSPARENT);
        Sheet { image: ColorImage::new([size.x as usize, size.y as usize], pixels), card_textures }
    }
}

/// Blends a triangle into the sheet. A pixel on an edge belongs to the triangle to its right or below it.
fn fill(pixels: &mut [Color32], mut corners: [Vertex; 3], glyphs: &ColorImage) {
    corners.sort_by(|one, other| one.pos.y.total_cmp(&other.pos.y));
    let [top, middle, bottom] = corners.map(|corner| corner.pos);
    let cross = |one: Vec2, other: Vec2| one.x * other.y - one.y * other.x;
    let area = cross(middle - top, bottom - top);
    if area == 0.0 {
        return;
    }
    let [width, height] = glyphs.resolution();
    let [first, second, third] = corners.map(|Vertex { uv, color, .. }| {
        let [r, g, b, a] = color.to_array().map(f32::from);
        [r, g, b, a, uv.x * width as f32, uv.y * height as f32]
    });
    let covered = |from: f32, to: f32| (from - 0.5).ceil() as usize..(to - 0.5).ceil() as usize;
    for y in covered(top.y, bottom.y) {
        let level = y as f32 + 0.5;
        let edge = |from: Pos2, to: Pos2| from.x + (to.x - from.x) * (level - from.y) / (to.y - from.y);
        let (long, short) =
            (edge(top, bottom), if level < middle.y { edge(top, middle) } else { edge(middle, bottom) });
        for x in covered(long.min(short), long.max(short)) {
            let here = pos2(x as f32 + 0.5, level) - top;
            let shares = [cross(here, bottom - top) / area, cross(middle - top, here) / area];
            let at = |part: usize| {
                first[part] + (second[part] - first[part]) * shares[0] + (third[part] - first[part]) * shares[1]
            };
            let texel = glyphs[((at(4) as usize).min(width - 1), (at(5) as usize).min(height - 1))];
            let over: [f32; 4] = std::array::from_fn(|part| at(part) * f32::from(texel[part]) / 255.0);
            if let Some(pixel) = pixels.get_mut(y * SIDE as usize + x) {
                let blend = |part: usize| (over[part] + f32::from(pixel[part]) * (1.0 - over[3] / 255.0) + 0.5) as u8;
                *pixel = Color32::from_rgba_premultiplied(blend(0), blend(1), blend(2), blend(3));
            }
        }
    }
}
