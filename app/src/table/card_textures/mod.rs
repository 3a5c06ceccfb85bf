//! Cards that are painted once, and then drawn from a texture for as long as they look the same.
//!
//! A painted card is a few thousand vertices, and its texture four. A card without one is painted as usual, and a
//! thread makes the texture from those very shapes, so no frame waits for one and both look alike. When many cards
//! change at once, as in a resize, a frame repaints a few, and the rest keep their texture until their turn comes.

mod sheet;

use egui::emath::{GuiRounding, TSTransform};
use egui::{Context, Id, IdMap, Mesh, Painter, Rect, TextureHandle, TextureId, TextureOptions, Vec2};

use self::sheet::{Look, Order, Sheet};
use crate::ui::task::Task;

/// With fewer permanents than this, painting them all is quick enough.
const CROWD: usize = 60;
/// Fewer cards than this are not worth a sheet.
const BATCH: usize = 8;
/// How many cards a frame paints before it makes do with outdated textures. It is at least a batch.
const REPAINTS: usize = 16;

struct CardTexture {
    look: Look,
    /// From the card's top left corner.
    layers: Vec<Mesh>,
    /// The sheet goes with its last card.
    _sheet: TextureHandle,
    used: bool,
}

#[derive(Default)]
pub struct CardTextures {
    /// By the card's widget.
    made: IdMap<CardTexture>,
    making: Task<Sheet>,
    /// What this frame lacked. `None` if no sheet can be ordered now.
    orders: Option<Vec<Order>>,
    /// How many cards this frame has painted. `None` without a crowd.
    painted: Option<usize>,
}

fn is_upright(size: Vec2) -> bool {
    size.y > size.x
}

impl CardTextures {
    pub fn begin(&mut self, ctx: &Context, permanents: usize) {
        match self.making.finished() {
            Some(Ok(Sheet { image, card_textures })) => {
                let sheet = ctx.load_texture("cards", image, TextureOptions::LINEAR);
                for (card, look, mut layers) in card_textures {
                    let own = layers.iter_mut().filter(|layer| layer.texture_id == TextureId::default());
                    own.for_each(|layer| layer.texture_id = sheet.id());
                    self.made.insert(card, CardTexture { look, layers, _sheet: sheet.clone(), used: false });
                }
            }
            // An outdated texture would never be replaced.
            Some(Err(_)) => self.made.clear(),
            None => {}
        }
        self.painted = (permanents >= CROWD).then_some(0);
        self.orders = (permanents >= CROWD && !self.making.is_running()).then(Vec::new);
    }

    /// Does what `paint` would do in about this rectangle. `state` must differ whenever its work would, size aside.
    pub fn put(&mut self, painter: &Painter, rect: Rect, [card, state]: [Id; 2], paint: impl FnOnce(Rect)) {
        let scale = painter.pixels_per_point();
        let rect = Rect::from_min_size(rect.min.round_to_pixels(scale), rect.size());
        let pixels = (rect.size() * scale).round();
        let look = Look { state, pixels, scale };
        // A card that flies in from out of sight is not painted whole.
        let is_whole = painter.clip_rect().intersects(rect.shrink(1.0)) && painter.opacity() == 1.0;
        if !is_whole || pixels.max_elem() > sheet::CARD_MOST {
            return paint(rect);
        }
        let is_busy = self.painted.is_some_and(|painted| painted >= REPAINTS);
        let will_do = |its: Look| its == look || is_busy && is_upright(its.pixels) == is_upright(pixels);
        if let Some(texture) = self.made.get_mut(&card).filter(|texture| will_do(texture.look)) {
            texture.used = true;
            let stretch = pixels.y / scale / (texture.look.pixels.y / texture.look.scale);
            for layer in &texture.layers {
                let mut layer = layer.clone();
                layer.transform(TSTransform::new(rect.min.to_vec2(), stretch));
                painter.add(layer);
            }
            return;
        }
        self.painted = self.painted.map(|painted| painted + 1);
        let Some(orders) = &mut self.orders else { return paint(rect) };
        let first = painter.ctx().graphics_mut(|layers| layers.entry(painter.layer_id()).next_idx().0);
        paint(rect);
        let shapes = painter.ctx().graphics_mut(|layers| {
            layers.entry(painter.layer_id()).all_entries().skip(first).map(|entry| entry.shape.clone()).collect()
        });
        orders.push(Order { card, look, corner: rect.min, shapes });
    }

    /// Forgets the textures that this frame did not use, and sends for those that it lacked.
    pub fn end(&mut self, ctx: &Context) {
        self.made.retain(|_, texture| std::mem::take(&mut texture.used));
        if let Some(orders) = self.orders.take().filter(|orders| orders.len() >= BATCH) {
            let (glyphs, scale) = (ctx.fonts(|fonts| fonts.image()), ctx.pixels_per_point());
            self.making.start(ctx, move || Ok(Sheet::new(orders, &glyphs, scale)));
        }
    }
}
