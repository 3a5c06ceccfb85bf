//! The light behind a picture's subject, and what drifts before it.

use std::f32::consts::{PI, TAU};

use egui::{Color32, Pos2, Vec2, pos2, vec2};
use rummage_engine::model::CardType;

use super::canvas::Canvas;
use super::clues::Clues;
use crate::ui::theme::card::Mood;
use crate::ui::theme::mix;

type Backdrop = fn(&mut Canvas, Mood, Pos2);

/// Each card type has its own kinds.
pub fn paint(canvas: &mut Canvas, clues: &Clues, mood: Mood, focus: Pos2) {
    let kinds: &[Backdrop] = if clues.is(CardType::Creature) || clues.is(CardType::Planeswalker) {
        &[sun, arch, rays, diamond, eclipse, moons, ripples]
    } else if clues.is(CardType::Land) {
        &[far_sun, far_sun, moons]
    } else if clues.is(CardType::Instant) {
        &[lightning, comets, burst]
    } else if clues.is(CardType::Sorcery) {
        &[vortex, pillar, ripples]
    } else if clues.is(CardType::Artifact) {
        &[arch, diamond, rays, sun]
    } else {
        aurora(canvas, mood);
        &[sigil]
    };
    canvas.pick(kinds)(canvas, mood, focus);
}

/// Rain, snow, sparks or nothing.
pub fn weather(canvas: &mut Canvas, mood: Mood, sparks: Color32) {
    let (kind, slant) = (canvas.pick(&[0, 1, 2, 3, 4, 5]), canvas.random(-0.05, 0.05));
    for _ in 0..12 {
        let (at, radius) = (pos2(canvas.random(0.0, 1.0), canvas.random(0.0, 0.9)), canvas.random(0.006, 0.016));
        match kind {
            0 => canvas.stroke(at, WHOLE, &[(0.0, 0.0, 0.0), (slant, 0.12, 0.002)], mood.light.gamma_multiply(0.45)),
            1 => canvas.disc(at, radius, mood.light.gamma_multiply(0.8)),
            2 => canvas.disc(at, radius, sparks),
            _ => {}
        }
    }
}

fn pale(mood: Mood) -> Color32 {
    mix(mood.horizon, mood.light, 0.75)
}

fn sun(canvas: &mut Canvas, mood: Mood, focus: Pos2) {
    let radius = canvas.random(0.28, 0.42);
    canvas.disc(focus, radius, pale(mood));
}

fn far_sun(canvas: &mut Canvas, mood: Mood, _focus: Pos2) {
    let (at, radius) = (pos2(canvas.random(0.15, 0.85), canvas.random(0.18, 0.4)), canvas.random(0.07, 0.15));
    canvas.glow(at, WHOLE * radius * 3.0, mood.light.gamma_multiply(0.6));
    canvas.disc(at, radius, pale(mood));
}

fn moons(canvas: &mut Canvas, mood: Mood, _focus: Pos2) {
    let x = canvas.pick(&[0.2, 0.8]);
    canvas.disc(pos2(x, 0.22), 0.19, pale(mood));
    canvas.disc(pos2(1.0 - x, 0.14), 0.06, pale(mood));
}

fn arch(canvas: &mut Canvas, mood: Mood, focus: Pos2) {
    for (half, color) in [(0.4, mix(mood.zenith, mood.ground, 0.45)), (0.34, pale(mood))] {
        canvas.curve(focus, WHOLE, &[(0.0, 0.04, half), (0.0, 0.6, half)], color);
    }
}

fn rays(canvas: &mut Canvas, mood: Mood, focus: Pos2) {
    let count = canvas.pick(&[7, 10, 14]);
    for ray in 0..count {
        let edge = |share: f32| (Vec2::angled(TAU * (ray as f32 + share) / count as f32) * 2.0).into();
        canvas.shape(focus, WHOLE, &[(0.0, 0.0), edge(0.0), edge(0.5)], mood.light.gamma_multiply(0.35));
    }
}

fn diamond(canvas: &mut Canvas, mood: Mood, focus: Pos2) {
    for (size, strength) in [(0.58, 0.3), (0.46, 0.9)] {
        let corners = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)];
        canvas.shape(focus, WHOLE * size, &corners, pale(mood).gamma_multiply(strength));
    }
}

fn ripples(canvas: &mut Canvas, mood: Mood, focus: Pos2) {
    for (radius, strength) in [(0.24, 0.7), (0.4, 0.45), (0.56, 0.25)] {
        canvas.ring(focus, radius, 0.07, mood.light.gamma_multiply(strength));
    }
}

const WHOLE: Vec2 = Vec2::splat(1.0);

fn lightning(canvas: &mut Canvas, mood: Mood, focus: Pos2) {
    let (foot, lean) = (pos2(focus.x + canvas.pick(&[-0.3, 0.3]), 0.9), canvas.random(-0.35, 0.35));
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
        let tip = Vec2::angled(TAU * ray as f32 / 14.0 + canvas.random(0.0, 0.2)) * canvas.random(0.5, 0.9);
        canvas.stroke(focus, WHOLE, &[(0.0, 0.0, 0.05), (tip.x, tip.y, 0.0)], mood.light.gamma_multiply(0.8));
    }
    canvas.ring(focus, 0.42, 0.008, mood.light.gamma_multiply(0.6));
    canvas.glow(focus, WHOLE * 0.35, mood.light);
}

fn vortex(canvas: &mut Canvas, mood: Mood, focus: Pos2) {
    let (arms, turn) = (canvas.pick(&[3, 4, 5]), canvas.pick(&[-4.5, 4.5]));
    for arm in 0..arms {
        let curl = (0..=22).map(|step| step as f32 / 22.0).map(|out| {
            let place = Vec2::angled(TAU * arm as f32 / arms as f32 + out * turn) * (0.03 + out * 0.75);
            (place.x, place.y, (out * PI).sin() * 0.03)
        });
        canvas.stroke(focus, WHOLE, &curl.collect::<Vec<_>>(), mood.light.gamma_multiply(0.75));
    }
    canvas.glow(focus, WHOLE * 0.3, mood.light);
}

fn pillar(canvas: &mut Canvas, mood: Mood, focus: Pos2) {
    let foot = pos2(focus.x, 0.9);
    for (width, strength) in [(0.34, 0.18), (0.22, 0.3), (0.1, 0.6)] {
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
    canvas.glow(focus, WHOLE * 0.8, mood.light);
    canvas.disc(focus, 0.37, mood.light);
    canvas.disc(canvas.beside(focus, vec2(0.03, -0.02)), 0.33, mix(mood.zenith, mood.horizon, 0.3));
}

fn aurora(canvas: &mut Canvas, mood: Mood) {
    for level in [0.3, 0.48] {
        let hem = canvas.wander(2.5, false);
        canvas.curtain(|x| level + hem(x) * 0.14, 0.3, mix(mood.horizon, mood.light, 0.4).gamma_multiply(0.4));
    }
}

fn sigil(canvas: &mut Canvas, mood: Mood, focus: Pos2) {
    let (points, skip) = canvas.pick(&[(3, 1), (4, 1), (6, 2), (7, 3), (8, 3), (7, 2), (9, 4)]);
    let corner = |index: i32| Vec2::angled(TAU * (index as f32 / points as f32 - 0.25)) * 0.42;
    canvas.ring(focus, 0.42, 0.014, mood.light);
    canvas.ring(focus, 0.47, 0.003, mood.light.gamma_multiply(0.6));
    for index in 0..points {
        let (from, to) = (corner(index), corner(index + skip));
        canvas.stroke(focus, WHOLE, &[(from.x, from.y, 0.002), (to.x, to.y, 0.002)], mood.light.gamma_multiply(0.8));
        canvas.disc(canvas.beside(focus, from), 0.028, mood.light);
    }
    canvas.glow(focus, WHOLE * 0.16, mood.light);
}
