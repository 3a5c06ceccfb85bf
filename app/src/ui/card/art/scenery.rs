//! The sky and the land of a card's picture.

use egui::{Color32, Pos2, Vec2, pos2, vec2};
use rummage_engine::model::{CardType, Color, Supertype};

use super::canvas::Canvas;
use super::clues::Clues;
use crate::ui::theme::card::Mood;
use crate::ui::theme::mix;

pub fn sky(canvas: &mut Canvas, mood: Mood, sun: Pos2) {
    canvas.wash(0.0, 0.72, [mood.zenith, mood.horizon]);
    canvas.wash(0.72, 1.0, [mood.horizon; 2]);
    if mood.zenith.intensity() < 0.2 {
        // A larger picture has more stars, and is otherwise the same.
        let after = canvas.seed;
        for _ in 0..(0.12 / canvas.fine()) as usize {
            let (star, radius) = (pos2(canvas.random(0.0, 1.0), canvas.random(0.0, 0.4)), canvas.random(0.4, 1.1));
            canvas.disc(star, radius * canvas.fine(), mood.light.gamma_multiply(0.7 - star.y));
        }
        canvas.seed = after;
    } else {
        for ray in 0..7 {
            let angle = ray as f32 * 0.9 + canvas.random(0.0, 0.5);
            canvas.beam(sun, angle, 0.13, 0.9, mood.light.gamma_multiply(0.22));
        }
    }
    canvas.glow(sun, Vec2::splat(0.75), mix(mood.horizon, mood.light, 0.4).gamma_multiply(0.7));
    for _ in 0..3 {
        let (cloud, length) = (pos2(canvas.random(0.0, 1.0), canvas.random(0.1, 0.5)), canvas.random(0.3, 0.6));
        canvas.glow(cloud, vec2(length, 0.05), mood.light.gamma_multiply(0.35));
    }
}

#[derive(Clone, Copy)]
pub enum Scenery {
    Plains,
    Sea,
    Marsh,
    Peaks,
    Forest,
    City,
    Mesas,
    Dunes,
    Clouds,
    Hall,
    Cave,
    Toadstools,
    Graves,
    Crystals,
}

impl Scenery {
    pub fn of(clues: &Clues, hues: &[Color], canvas: &mut Canvas) -> Scenery {
        use Scenery::*;
        let named = [
            ("plains field meadow prairie steppe savanna farm", Plains),
            ("island sea ocean tide coast shore harbor lake reef river pool merfolk fish crab pirate", Sea),
            ("swamp marsh bog mire fen moor", Marsh),
            ("mountain peak cliff crag ridge foothill summit", Peaks),
            ("forest wood woodland grove wild jungle thicket glade", Forest),
            ("city town street tower castle gate guild", City),
            ("desert dune sand waste", Dunes),
            ("sky cloud wind heaven", Clouds),
            ("temple hall court palace vault library", Hall),
            ("cave cavern mine tunnel depth", Cave),
            ("fungus spore saproling rot", Toadstools),
            ("grave tomb crypt zombie skeleton", Graves),
            ("ice frost snow crystal glacial", Crystals),
        ];
        let by_subtype = clues.by_subtype(&named).first().copied();
        if let Some(scenery) =
            if clues.has(Supertype::Basic) { by_subtype } else { clues.by_name(&named).or(by_subtype) }
        {
            return scenery;
        }
        let choices: &[Scenery] = match (!hues.is_empty()).then(|| canvas.pick(hues)) {
            _ if clues.flies() => &[Clouds, Clouds, Peaks],
            _ if clues.is(CardType::Artifact) => &[Hall, Cave, City, Dunes, Crystals],
            Some(Color::White) => &[Plains, City, Hall, Dunes],
            Some(Color::Blue) => &[Sea, City, Clouds, Crystals],
            Some(Color::Black) => &[Marsh, Graves, Cave, City],
            Some(Color::Red) => &[Peaks, Mesas, Cave, Dunes],
            Some(Color::Green) => &[Forest, Forest, Plains, Toadstools],
            None => &[City, Mesas, Peaks, Plains, Dunes],
        };
        canvas.pick(choices)
    }

    /// Paints from the far distance to the front.
    pub fn paint(self, canvas: &mut Canvas, mood: Mood, horizon: f32, sun: Pos2) {
        let depth = 1.0 - horizon;
        let mut land = Land { canvas, mood, horizon, depth };
        match self {
            Scenery::Peaks => {
                for (near, bumps) in [(0.0, 6.0), (0.25, 4.5), (0.55, 3.5), (0.85, 3.0)] {
                    let _ = land.ridge(near, bumps, 0.42 - near * 0.25, true);
                }
            }
            Scenery::Plains => {
                let _ = land.ridge(0.0, 5.0, 0.14, true);
                let _ = land.ridge(0.25, 2.0, 0.14, false);
                let hill = land.ridge(0.5, 1.6, 0.18, false);
                land.scatter(2, 0.5, &hill, round_tree);
                let _ = land.ridge(0.8, 1.3, 0.16, false);
            }
            Scenery::Forest => {
                let _ = land.ridge(0.0, 3.0, 0.25, false);
                let tree = land.canvas.pick(&[pine, pine, round_tree]);
                for (near, trees) in [(0.25, 11), (0.55, 7), (0.9, 3)] {
                    let floor = land.ridge(near, 2.0, 0.12, false);
                    land.scatter(trees, near, &floor, tree);
                }
            }
            Scenery::Sea => {
                let _ = land.ridge(0.1, 4.0, 0.4, true);
                land.water(0.12, sun);
                let _ = land.ridge(1.0, 3.0, 0.35, true);
            }
            Scenery::Marsh => {
                let bank = land.ridge(0.1, 3.0, 0.12, false);
                land.scatter(5, 0.15, &bank, dead_tree);
                land.water(0.3, sun);
                let bank = land.ridge(0.85, 3.0, 0.14, false);
                land.scatter(2, 0.9, &bank, dead_tree);
            }
            Scenery::City => {
                let _ = land.ridge(0.0, 4.0, 0.2, true);
                for (near, towers) in [(0.3, 7), (0.65, 4)] {
                    let floor = land.ridge(near, 2.0, 0.1, false);
                    land.scatter(towers, near, &floor, tower);
                }
                let _ = land.ridge(0.9, 2.0, 0.1, false);
            }
            Scenery::Dunes => {
                for near in [0.0, 0.2, 0.45, 0.7] {
                    let _ = land.ridge(near, 1.8, 0.3, false);
                }
            }
            Scenery::Clouds => {
                for (level, strength) in [(0.8, 0.35), (0.95, 0.7)] {
                    for puff in 0..6 {
                        let at = pos2(puff as f32 / 5.0, level + land.canvas.random(-0.05, 0.05));
                        let radii = vec2(0.16 * land.canvas.extent().x, land.canvas.random(0.09, 0.15));
                        land.canvas.oval(at, radii, mix(mix(mood.horizon, mood.zenith, 0.35), mood.light, strength));
                    }
                }
            }
            Scenery::Hall => {
                let _ = land.ridge(0.3, 1.0, 0.0, false);
                for (x, near) in [(0.2, 0.35), (0.8, 0.35), (0.04, 0.75), (0.96, 0.75)] {
                    let (foot, color) = (pos2(x, horizon + depth * near + 0.03), land.shades(near)[0]);
                    let column = [(0.0, 0.0, 0.09), (0.0, -0.04, 0.09), (0.0, -0.06, 0.06), (0.0, -4.0, 0.06)];
                    land.canvas.stroke(foot, Vec2::splat(0.4 + near), &column, color);
                }
            }
            Scenery::Cave => {
                let _ = land.ridge(0.3, 7.0, 0.4, true);
                let _ = land.ridge(0.8, 5.0, 0.3, true);
                for spike in 0..9 {
                    let x = spike as f32 / 8.0;
                    let length = 0.06 + (x - 0.5).powi(2) * land.canvas.random(0.8, 2.2);
                    let corners = [(-0.1, 0.0), (0.1, 0.0), (0.0, length)];
                    land.canvas.shape(pos2(x, 0.0), land.canvas.extent(), &corners, land.shades(0.85)[0]);
                }
            }
            Scenery::Toadstools => land.stand(toadstool),
            Scenery::Graves => land.stand(gravestone),
            Scenery::Crystals => land.stand(crystal),
            Scenery::Mesas => {
                for near in [0.1, 0.45, 0.8] {
                    let (line, level) = (land.canvas.wander(5.0, false), horizon + depth * near);
                    let colors = land.shades(near);
                    land.canvas.land(|x| level - depth * ((line(x) * 2.5).clamp(-0.3, 1.0) * 0.26), 1.0, colors);
                }
            }
        }
    }
}

struct Land<'a> {
    canvas: &'a mut Canvas,
    mood: Mood,
    horizon: f32,
    /// From the horizon to the picture's lower edge.
    depth: f32,
}

impl Land<'_> {
    /// The colours at the crest and at the misty foot of what is this near, from 0 to 1.
    fn shades(&self, near: f32) -> [Color32; 2] {
        let haze = mix(self.mood.horizon, self.mood.zenith, 0.4);
        let crest = mix(haze, self.mood.ground, 0.22 + near * 0.85);
        [crest, mix(crest, self.mood.horizon, 0.75 * (0.85 - near))]
    }

    /// Paints a ridge, and gives its skyline.
    fn ridge(&mut self, near: f32, bumps: f32, height: f32, jagged: bool) -> impl Fn(f32) -> f32 + use<> {
        let (line, horizon, depth) = (self.canvas.wander(bumps, jagged), self.horizon, self.depth);
        let skyline = move |x| horizon + depth * (near + line(x) * height);
        self.canvas.land(&skyline, 1.0, self.shades(near));
        skyline
    }

    /// Stands things along a skyline. The nearest keep to the sides, clear of the subject.
    fn scatter(&mut self, count: usize, near: f32, floor: &impl Fn(f32) -> f32, thing: Thing) {
        for index in 0..count {
            let x = (index as f32 + self.canvas.random(0.1, 0.9)) / count as f32;
            let x = if near > 0.8 { x.round() * 0.7 + x * 0.3 } else { x };
            let height = (0.12 + self.depth * near * near * 1.3 + near * 0.1) * self.canvas.random(0.75, 1.3);
            let color = self.shades(near)[0];
            thing(self.canvas, pos2(x, floor(x) + 0.015), height, color, self.mood.light);
        }
    }

    /// Rows of one kind of thing.
    fn stand(&mut self, thing: Thing) {
        for (near, count) in [(0.2, 6), (0.5, 4), (0.85, 2)] {
            let floor = self.ridge(near, 2.0, 0.1, false);
            self.scatter(count, near, &floor, thing);
        }
    }

    fn water(&mut self, near: f32, sun: Pos2) {
        let (mood, top) = (self.mood, self.horizon + self.depth * near);
        self.canvas.wash(top, 1.0, [mix(mood.horizon, mood.zenith, 0.25), mix(mood.zenith, mood.ground, 0.4)]);
        for ripple in 0..9 {
            let down = (ripple as f32 + 0.5) / 9.0;
            let middle = pos2(sun.x + self.canvas.random(-0.12, 0.12) * down, top + (1.0 - top) * down.powf(1.4));
            let half = self.canvas.random(0.06, 0.14) + down * 0.12;
            let glint = [(-half, 0.0, 0.0), (0.0, 0.0, 0.002 + 0.005 * down), (half, 0.0, 0.0)];
            self.canvas.stroke(middle, Vec2::splat(1.0), &glint, mood.light.gamma_multiply(0.7 - down * 0.5));
        }
    }
}

/// Paints something at a foot, of a height, in a colour, with a light.
type Thing = fn(&mut Canvas, Pos2, f32, Color32, Color32);

fn pine(canvas: &mut Canvas, foot: Pos2, height: f32, color: Color32, _light: Color32) {
    let scale = Vec2::splat(height);
    canvas.stroke(foot, scale, &[(0.0, 0.05, 0.025), (0.0, -0.3, 0.02)], color);
    for (top, hem, half) in [(-1.0, -0.62, 0.12), (-0.8, -0.38, 0.18), (-0.58, -0.12, 0.24)] {
        canvas.shape(foot, scale, &[(0.0, top), (half, hem), (-half, hem)], color);
    }
}

fn round_tree(canvas: &mut Canvas, foot: Pos2, height: f32, color: Color32, _light: Color32) {
    let height = height * 0.8;
    canvas.stroke(foot, Vec2::splat(height), &[(0.0, 0.05, 0.06), (0.01, -0.15, 0.035), (0.0, -0.6, 0.03)], color);
    for (x, y, radius) in [(0.0, -0.76, 0.24), (-0.2, -0.56, 0.2), (0.2, -0.58, 0.21)] {
        canvas.disc(canvas.beside(foot, vec2(x, y) * height), radius * height, color);
    }
}

fn dead_tree(canvas: &mut Canvas, foot: Pos2, height: f32, color: Color32, _light: Color32) {
    let scale = vec2(height * canvas.pick(&[-1.0, 1.0]), height);
    let limbs: [&[_]; 5] = [
        &[(0.0, 0.05, 0.07), (0.03, -0.2, 0.035), (-0.03, -0.5, 0.028), (0.05, -0.75, 0.015), (0.0, -1.0, 0.0)],
        &[(0.0, -0.36, 0.02), (0.18, -0.5, 0.015), (0.24, -0.7, 0.008), (0.38, -0.8, 0.0)],
        &[(-0.02, -0.5, 0.018), (-0.2, -0.62, 0.012), (-0.26, -0.86, 0.0)],
        &[(0.18, -0.5, 0.01), (0.38, -0.52, 0.0)],
        &[(-0.19, -0.61, 0.008), (-0.38, -0.64, 0.0)],
    ];
    for limb in limbs {
        canvas.stroke(foot, scale, limb, color);
    }
}

fn tower(canvas: &mut Canvas, foot: Pos2, height: f32, color: Color32, light: Color32) {
    let (scale, half) = (Vec2::splat(height), canvas.random(0.06, 0.11));
    canvas.shape(foot, scale, &[(-half, -0.7), (half, -0.7), (half * 1.2, 0.1), (-half * 1.2, 0.1)], color);
    canvas.shape(foot, scale, &[(0.0, -1.1), (half * 1.5, -0.68), (-half * 1.5, -0.68)], color);
    canvas.shape(foot, scale, &[(0.2, -0.4), (0.36, -0.24), (0.36, 0.1), (0.0, 0.1), (0.0, -0.24)], color);
    canvas.stroke(foot, scale, &[(0.0, -0.5, 0.014), (0.0, -0.59, 0.014)], light.gamma_multiply(0.8));
}

fn toadstool(canvas: &mut Canvas, foot: Pos2, height: f32, color: Color32, _light: Color32) {
    let scale = Vec2::splat(height);
    canvas.stroke(foot, scale, &[(0.0, 0.05, 0.07), (0.03, -0.4, 0.04), (0.0, -0.8, 0.045)], color);
    canvas.shape(foot, scale, &[(-0.32, -0.72), (-0.24, -0.9), (0.0, -1.0), (0.24, -0.9), (0.32, -0.72)], color);
}

fn gravestone(canvas: &mut Canvas, foot: Pos2, height: f32, color: Color32, _light: Color32) {
    let lean = canvas.random(-0.08, 0.08);
    canvas.curve(foot, Vec2::splat(height), &[(0.0, 0.0, 0.15), (lean, -0.36, 0.15)], color);
}

fn crystal(canvas: &mut Canvas, foot: Pos2, height: f32, color: Color32, light: Color32) {
    let scale = vec2(height * canvas.pick(&[-1.0, 1.0]), height);
    canvas.shape(foot, scale, &[(-0.1, 0.1), (-0.06, -0.75), (0.1, -1.0), (0.18, -0.7), (0.1, 0.1)], color);
    canvas.shape(foot, scale, &[(-0.12, 0.1), (-0.34, -0.34), (-0.32, -0.56), (-0.16, -0.4), (0.04, 0.1)], color);
    canvas.stroke(foot, scale, &[(0.02, -0.1, 0.0), (0.09, -0.92, 0.01)], light.gamma_multiply(0.35));
}
