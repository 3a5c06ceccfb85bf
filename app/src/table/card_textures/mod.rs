//! Cards that are painted once, and then stamped from a texture for as long as they look the same.
//!
//! A painted card is a few thousand vertices, and its stamp four. A card without a stamp is painted as usual, and a
//! thread makes the stamp from those very shapes, so no frame waits for one and both look alike.

mod sheet;

use egui::emath::GuiRounding;
use egui::{Context, Id, IdMap, Mesh, Painter, Rect, TextureHandle, TextureId, TextureOptions};

use self::sheet::{Order, Sheet};
use crate::ui::task::Task;

/// With fewer permanents than this, painting them all is quick enough.
const CROWD: usize = 60;
/// Fewer cards than this are not worth a sheet.
const BATCH: usize = 8;

struct CardTexture {
    /// From the card's top left corner.
    layers: Vec<Mesh>,
    /// The sheet goes with its last stamp.
    _sheet: TextureHandle,
    used: bool,
}

#[derive(Default)]
pub struct CardTextures {
    made: IdMap<CardTexture>,
    making: Task<Sheet>,
    /// What this frame lacked. `None` if no stamp can be ordered now.
    orders: Option<Vec<Order>>,
}

impl CardTextures {
    pub fn begin(&mut self, ctx: &Context, permanents: usize) {
        if let Some(Ok(Sheet { image, card_textures })) = self.making.finished() {
            let sheet = ctx.load_texture("stamps", image, TextureOptions::NEAREST);
            for (look, mut layers) in card_textures {
                let own = layers.iter_mut().filter(|layer| layer.texture_id == TextureId::default());
                own.for_each(|layer| layer.texture_id = sheet.id());
                self.made.insert(look, CardTexture { layers, _sheet: sheet.clone(), used: false });
            }
        }
        self.orders = (permanents >= CROWD && !self.making.is_running()).then(Vec::new);
    }

    /// Does what `paint` would do in about this rectangle. `look` must differ whenever its work would, size aside.
    pub fn put(&mut self, painter: &Painter, rect: Rect, look: Id, paint: impl FnOnce(Rect)) {
        let scale = painter.pixels_per_point();
        let rect = Rect::from_min_size(rect.min.round_to_pixels(scale), rect.size());
        let pixels = (rect.size() * scale).round();
        let look = look.with([pixels.x, pixels.y, scale, painter.opacity()].map(f32::to_bits));
        if let Some(stamp) = self.made.get_mut(&look) {
            stamp.used = true;
            for layer in &stamp.layers {
                let mut layer = layer.clone();
                layer.translate(rect.min.to_vec2());
                painter.add(layer);
            }
            return;
        }
        // A card that flies in from out of sight is not painted whole.
        let is_whole = painter.clip_rect().intersects(rect.shrink(1.0)) && painter.opacity() == 1.0;
        let fits = is_whole && pixels.max_elem() <= sheet::CARD_MOST;
        let Some(orders) = self.orders.as_mut().filter(|_| fits) else { return paint(rect) };
        let first = painter.ctx().graphics_mut(|layers| layers.entry(painter.layer_id()).next_idx().0);
        paint(rect);
        let shapes = painter.ctx().graphics_mut(|layers| {
            layers.entry(painter.layer_id()).all_entries().skip(first).map(|entry| entry.shape.clone()).collect()
        });
        orders.push(Order { look, corner: rect.min, shapes });
    }

    /// Forgets the stamps that this frame did not use, and sends for those that it lacked.
    pub fn end(&mut self, ctx: &Context) {
        self.made.retain(|_, stamp| std::mem::take(&mut stamp.used));
        if let Some(orders) = self.orders.take().filter(|orders| orders.len() >= BATCH) {
            let (glyphs, scale) = (ctx.fonts(|fonts| fonts.image()), ctx.pixels_per_point());
            self.making.start(ctx, move || Ok(Sheet::new(orders, &glyphs, scale)));
        }
    }
}
