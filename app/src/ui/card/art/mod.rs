//! A card's picture: a subject that suits its name, types and text, in a landscape in the light of its colours.
//! Whatever these leave open is seeded by its name.

mod backdrop;
mod canvas;
mod clues;
mod drawings;
mod icon;
mod person;
mod scenery;
mod sketch;
mod subject;

pub use icon::KeywordIcon;

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Color32, Context, Id, Mesh, Painter, Pos2, Rect, Shape, Vec2, pos2, vec2};
use rummage_engine::model::{CardType, Color};

use self::canvas::Canvas;
use self::clues::Clues;
use self::scenery::Scenery;
use self::subject::Subject;
use super::CardLook;
use crate::ui::theme::art::{COATS, COATS_BY_NAME, TRIMS};
use crate::ui::theme::card::{MOODS, Mood};
use crate::ui::theme::mix;

/// How many pictures are kept before all are forgotten.
const KEPT: usize = 512;
/// A picture is drawn at heights and shapes that are so many times apart, and stretched to fit.
const HEIGHT_STEP: f32 = 1.2;
const SHAPE_STEP: f32 = 1.06;

type Kept = HashMap<Id, Arc<Mesh>>;

pub(super) fn picture(ctx: &Context, rect: Rect, card: &CardLook) -> Shape {
    let wanted = rect.size().max(Vec2::splat(1.0));
    let nearest = |length: f32, step: f32| step.powf(length.log(step).round());
    let size = vec2(nearest(wanted.x / wanted.y, SHAPE_STEP), 1.0) * nearest(wanted.y, HEIGHT_STEP);
    let letters: usize = card.printed_text().map(str::len).sum();
    let key = Id::unique((card.name, card.hues(), card.types, letters, size.x.to_bits(), size.y.to_bits()));
    let kept = ctx.data_mut(|data| {
        let kept = data.get_temp_mut_or_default::<Kept>(Id::NULL);
        if kept.len() > KEPT {
            kept.clear();
        }
        kept.entry(key).or_insert_with(|| Arc::new(draw(size, card))).clone()
    });
    let (mut mesh, stretch) = (Mesh::clone(&kept), wanted / size);
    mesh.vertices.iter_mut().for_each(|vertex| vertex.pos = rect.min + vertex.pos.to_vec2() * stretch);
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
    let (clues, hues) = (Clues::of(card), Vec::from_iter(card.hues().iter()));
    let mood = mood(canvas, &hues);
    let [coat, trim] = clothes(canvas, &clues, &hues);
    let subject = Subject::of(&clues, canvas);
    let stands = subject.as_ref().map(|subject| subject.stands(canvas)).unwrap_or_default();
    let foremost = subject.as_ref().zip(stands.last());
    let focus = foremost.map_or(pos2(0.5, 0.4), |(subject, (stand, _))| subject.focus(canvas, *stand));

    scenery::sky(canvas, mood, focus);
    backdrop::paint(canvas, &clues, mood, focus);
    // Under a subject the land lies low.
    let horizon = if clues.is(CardType::Land) { 0.52 } else { 0.7 };
    Scenery::of(&clues, &hues, canvas).paint(canvas, mood, horizon, focus);
    if let Some(subject) = subject {
        backdrop::weather(canvas, mood, trim);
        subject.paint(canvas, &stands, mood, [coat, trim]);
    }
}

/// The place of a colour, or of none, in the theme's lists.
fn place(color: Option<Color>) -> usize {
    color.map_or(Color::ALL.len(), |color| color as usize)
}

/// A picture of several colours has the sky of one and the horizon of another.
fn mood(canvas: &mut Canvas, hues: &[Color]) -> Mood {
    let [first, last] = [hues.first(), hues.last()].map(|color| canvas.pick(&MOODS[place(color.copied())]));
    if hues.len() < 2 {
        return first;
    }
    let (high, low) = if first.zenith.intensity() < last.zenith.intensity() { (first, last) } else { (last, first) };
    Mood { zenith: high.zenith, ground: mix(high.ground, low.ground, 0.4), ..low }
}

/// The subject's main colour, and a brighter one for its trim.
fn clothes(canvas: &mut Canvas, clues: &Clues, hues: &[Color]) -> [Color32; 2] {
    let hue = (!hues.is_empty()).then(|| canvas.pick(hues));
    [clues.by_name(&COATS_BY_NAME).unwrap_or(canvas.pick(&COATS[place(hue)])), canvas.pick(&TRIMS)]
}
