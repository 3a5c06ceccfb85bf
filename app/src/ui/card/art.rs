//! A card's picture: a landscape in the light of its colours, with a subject that suits its type, seeded by its name.

use std::collections::HashMap;
use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use egui::{Context, Id, Mesh, Painter, Pos2, Rect, Shape, Vec2, pos2, vec2};
use rummage_engine::model::{CardType, Color};

use super::CardLook;
use super::canvas::Canvas;
use super::figure::Figure;
use super::scenery::{self, Scenery};
use crate::ui::theme::card::{MOODS, Mood};
use crate::ui::theme::mix;

/// How many pictures are kept before all are forgotten.
const KEPT: usize = 1024;

type Meshes = HashMap<Id, Arc<Mesh>>;

pub(super) fn picture(ctx: &Context, rect: Rect, card: &CardLook) -> Shape {
    let size = rect.size().round().max(Vec2::splat(1.0));
    let key = Id::unique((card.name, card.hues(), card.types, size.x as u32, size.y as u32));
    let kept = ctx.data_mut(|data| {
        let meshes = data.get_temp_mut_or_default::<Meshes>(Id::NULL);
        if meshes.len() > KEPT {
            meshes.clear();
        }
        meshes.entry(key).or_insert_with(|| Arc::new(draw(size, card))).clone()
    });
    let mut mesh = Mesh::clone(&kept);
    mesh.translate(rect.min.to_vec2());
    Shape::mesh(mesh)
}

/// A landscape to fill a window, with its light at `sun`.
pub fn paint_landscape(painter: &Painter, rect: Rect, mood: Mood, sun: Pos2) {
    let mut canvas = Canvas::new(rect.size(), 7);
    scenery::sky(&mut canvas, mood, sun);
    Scenery::Peaks.paint(&mut canvas, mood, 0.68, sun);
    let mut mesh = canvas.finish();
    mesh.translate(rect.min.to_vec2());
    painter.add(mesh);
}

fn draw(size: Vec2, card: &CardLook) -> Mesh {
    let seed = card.name.bytes().fold(0, |seed: u64, byte| seed.wrapping_mul(131).wrapping_add(byte.into()));
    let mut canvas = Canvas::new(size, seed);
    compose(&mut canvas, card);
    canvas.finish()
}

fn compose(canvas: &mut Canvas, card: &CardLook) {
    let hues: Vec<_> = card.hues().iter().collect();
    let mood = mood(canvas, &hues);
    let is = |card_type| card.types.is(card_type);
    let figure = Figure::of(card.types, canvas);
    let focus = match figure {
        None if is(CardType::Land) => pos2(canvas.random(0.2, 0.8), canvas.random(0.25, 0.45)),
        _ => pos2(canvas.random(0.42, 0.58), canvas.random(0.38, 0.46)),
    };

    scenery::sky(canvas, mood, focus);
    if figure.is_some() || is(CardType::Land) {
        let radius = if figure.is_some() { canvas.random(0.2, 0.32) } else { canvas.random(0.07, 0.15) };
        canvas.disc(focus, radius, mix(mood.horizon, mood.light, 0.8));
    } else if is(CardType::Instant) {
        canvas.pick(&[lightning, comets, burst])(canvas, mood, focus);
    } else if is(CardType::Sorcery) {
        canvas.pick(&[vortex, pillar, eclipse])(canvas, mood, focus);
    } else {
        aurora(canvas, mood);
        sigil(canvas, mood, focus);
    }
    // Under a subject the land lies low.
    let horizon = if is(CardType::Land) { 0.52 } else { 0.7 };
    Scenery::of(card, &hues, canvas).paint(canvas, mood, horizon, focus);
    if let Some(figure) = figure {
        figure.paint(canvas, mood, focus);
    }
}

/// A picture of several colours has the sky of one and the horizon of another.
fn mood(canvas: &mut Canvas, hues: &[Color]) -> Mood {
    let mut of = |color: Option<&Color>| canvas.pick(&MOODS[color.map_or(5, |color| *color as usize)]);
    let (first, last) = (of(hues.first()), of(hues.last()));
    if hues.len() < 2 {
        return first;
    }
    let (high, low) = if first.zenith.intensity() < last.zenith.intensity() { (first, last) } else { (last, first) };
    Mood { zenith: high.zenith, ground: mix(high.ground, low.ground, 0.4), ..low }
}

const WHOLE: Vec2 = Vec2::splat(1.0);

fn lightning(canvas: &mut Canvas, mood: Mood, focus: Pos2) {
    let (foot, lean) = (pos2(focus.x, 0.9), canvas.random(-0.35, 0.35));
    let bolt: Vec<_> = (0..12)
        .map(|step| step as f32 / 8.0)
        .map(|up| (lean * up + canvas.random(-0.07, 0.07), -up, 0.008 + up * 0.01))
        .collect();
    canvas.glow(focus, vec2(0.35, 0.8), mood.light.gamma_multiply(0.5));
    canvas.stroke(foot, WHOLE, &bolt, mood.light);
    for (x, y, _) in [bolt[4], bolt[6], bolt[7]] {
        let way = canvas.pick(&[-0.09, 0.09]);
        let fork = [0.0, 1.0, 2.0, 3.0]
            .map(|step| (x + way * step, y + step * canvas.random(0.05, 0.09), 0.006 - step * 0.002));
        canvas.stroke(foot, WHOLE, &fork, mood.light);
    }
}

fn comets(canvas: &mut Canvas, mood: Mood, focus: Pos2) {
    let way = Vec2::angled(canvas.pick(&[-0.6, -0.9, -2.3, -2.6]));
    for scale in [1.0, 0.4, 0.3, 0.25] {
        let head = if scale == 1.0 {
            focus + vec2(0.0, 0.06)
        } else {
            pos2(canvas.random(0.1, 0.9), canvas.random(0.1, 0.55))
        };
        for (length, width, strength) in [(0.9, 0.09, 0.25), (0.6, 0.05, 0.8)] {
            let tail = [(0.0, 0.0, width), (way.x * length, way.y * length, 0.0)];
            canvas.stroke(head, WHOLE * scale, &tail, mood.light.gamma_multiply(strength));
        }
        canvas.glow(head, WHOLE * 0.3 * scale, mood.light);
        canvas.disc(head, 0.07 * scale, mood.light);
    }
}

fn burst(canvas: &mut Canvas, mood: Mood, focus: Pos2) {
    for ray in 0..14 {
        let tip = Vec2::angled(TAU * ray as f32 / 14.0 + canvas.random(0.0, 0.2)) * canvas.random(0.2, 0.6);
        canvas.stroke(focus, WHOLE, &[(0.0, 0.0, 0.022), (tip.x, tip.y, 0.0)], mood.light.gamma_multiply(0.8));
    }
    canvas.ring(focus, 0.27, 0.006, mood.light.gamma_multiply(0.6));
    canvas.glow(focus, WHOLE * 0.35, mood.light);
}

fn vortex(canvas: &mut Canvas, mood: Mood, focus: Pos2) {
    let (arms, turn) = (canvas.pick(&[3, 4, 5]), canvas.pick(&[-4.5, 4.5]));
    for arm in 0..arms {
        let curl = (0..=22).map(|step| step as f32 / 22.0).map(|out| {
            let place = Vec2::angled(TAU * arm as f32 / arms as f32 + out * turn) * (0.03 + out * out * 0.55);
            (place.x, place.y * 0.72, (out * PI).sin() * 0.02)
        });
        canvas.stroke(focus, WHOLE, &curl.collect::<Vec<_>>(), mood.light.gamma_multiply(0.75));
    }
    canvas.glow(focus, WHOLE * 0.3, mood.light);
}

fn pillar(canvas: &mut Canvas, mood: Mood, focus: Pos2) {
    let foot = pos2(focus.x, 0.9);
    for (width, strength) in [(0.13, 0.18), (0.07, 0.35), (0.025, 0.95)] {
        canvas.stroke(foot, WHOLE, &[(0.0, 0.0, width), (0.0, -2.0, width * 0.6)], mood.light.gamma_multiply(strength));
    }
    canvas.glow(pos2(focus.x, 0.7), vec2(0.7, 0.35), mood.light);
    for _ in 0..12 {
        let (spark, radius) =
            (focus + vec2(canvas.random(-0.25, 0.25), canvas.random(-0.35, 0.2)), canvas.random(0.005, 0.014));
        canvas.disc(spark, radius, mood.light);
    }
}

fn eclipse(canvas: &mut Canvas, mood: Mood, focus: Pos2) {
    canvas.glow(focus, WHOLE * 0.65, mood.light);
    canvas.disc(focus, 0.235, mood.light);
    canvas.disc(canvas.beside(focus, vec2(0.012, -0.008)), 0.215, mix(mood.zenith, mood.ground, 0.6));
}

fn aurora(canvas: &mut Canvas, mood: Mood) {
    for level in [0.3, 0.48] {
        let hem = canvas.wander(2.5, false);
        canvas.curtain(|x| level + hem(x) * 0.14, 0.3, mix(mood.horizon, mood.light, 0.4).gamma_multiply(0.4));
    }
}

fn sigil(canvas: &mut Canvas, mood: Mood, focus: Pos2) {
    let (points, skip) = canvas.pick(&[(3, 1), (4, 1), (6, 2), (7, 3), (8, 3), (7, 2), (9, 4)]);
    let corner = |index: i32| Vec2::angled(TAU * (index as f32 / points as f32 - 0.25)) * 0.25;
    canvas.ring(focus, 0.25, 0.008, mood.light);
    canvas.ring(focus, 0.3, 0.002, mood.light.gamma_multiply(0.6));
    for index in 0..points {
        let (from, to) = (corner(index), corner(index + skip));
        canvas.stroke(focus, WHOLE, &[(from.x, from.y, 0.002), (to.x, to.y, 0.002)], mood.light.gamma_multiply(0.8));
        canvas.disc(canvas.beside(focus, from), 0.018, mood.light);
    }
    canvas.glow(focus, WHOLE * 0.16, mood.light);
}
