//! A card's picture: a landscape in the light of its colours, seeded by its name.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Context, Id, Mesh, Rect, Shape, Vec2, pos2};

use super::CardLook;
use super::canvas::Canvas;
use crate::theme::{card::MOODS, mix};

/// How many pictures are kept before all are forgotten.
const KEPT: usize = 1024;

type Gallery = HashMap<Id, Arc<Mesh>>;

pub(super) fn picture(ctx: &Context, rect: Rect, card: &CardLook) -> Shape {
    let size = rect.size().round().max(Vec2::splat(1.0));
    let key = Id::unique((card.name, card.hues(), card.types, size.x as u32, size.y as u32));
    let kept = ctx.data_mut(|data| {
        let gallery = data.get_temp_mut_or_default::<Gallery>(Id::NULL);
        if gallery.len() > KEPT {
            gallery.clear();
        }
        gallery.entry(key).or_insert_with(|| Arc::new(compose(size, card))).clone()
    });
    let mut mesh = Mesh::clone(&kept);
    mesh.translate(rect.min.to_vec2());
    Shape::mesh(mesh)
}

fn compose(size: Vec2, card: &CardLook) -> Mesh {
    let seed = card.name.bytes().fold(0, |seed: u64, byte| seed.wrapping_mul(131).wrapping_add(byte.into()));
    let mut canvas = Canvas::new(size, seed);
    let mood = canvas.pick(&MOODS[card.hues().iter().next().map_or(5, |color| color as usize)]);
    canvas.wash(0.0, 1.0, [mood.zenith, mood.horizon]);
    let sun = pos2(canvas.random(0.2, 0.8), 0.3);
    canvas.disc(sun, 0.14, mood.light);
    for depth in [0.4, 0.7, 1.0] {
        let line = canvas.wander(4.0, true);
        canvas.land(|x| 0.35 + depth * 0.5 + line(x) * 0.15, 1.0, [mix(mood.horizon, mood.ground, depth); 2]);
    }
    canvas.mesh
}
