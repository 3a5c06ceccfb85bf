//! Drawings that are put together into one subject, and painted with an outline and a shadow.

use std::f32::consts::TAU;

use egui::emath::Rot2;
use egui::{Color32, Pos2, Rect, Vec2, pos2, vec2};

use super::canvas::{self, Canvas};
use super::drawings::{Drawing, Paint, Part};

/// What reaches further below height 0 floats.
const FLOATS_FROM: f32 = 20.0;

/// Where a drawing's origin and axes lie.
#[derive(Clone, Copy)]
pub struct Placing {
    origin: Pos2,
    x: Vec2,
    y: Vec2,
}

impl Placing {
    pub const AS_DRAWN: Placing = Placing { origin: Pos2::ZERO, x: Vec2::X, y: Vec2::Y };

    /// Another within this one. It is scaled first, and then turned.
    pub fn within(self, origin: Pos2, scale: Vec2, radians: f32) -> Placing {
        let (turn, along) = (Rot2::from_angle(radians), |way: Vec2| self.x * way.x + self.y * way.y);
        Placing { origin: self.at(origin), x: along(turn * (Vec2::X * scale)), y: along(turn * (Vec2::Y * scale)) }
    }

    pub fn at(self, point: Pos2) -> Pos2 {
        self.origin + self.x * point.x + self.y * point.y
    }
}

enum Form {
    Line(Vec<(f32, f32, f32)>),
    Fill(Vec<Pos2>),
    Oval(Pos2, Vec2),
    Ring(Pos2, f32, f32),
    Spark(Pos2, f32),
}

pub struct Sketch {
    forms: Vec<(Paint, Form)>,
    pub bounds: Rect,
    /// A person's, for a close-up.
    pub face: Option<Pos2>,
}

/// How a sketch lies on the canvas.
#[derive(Clone, Copy)]
pub struct Stand {
    pub foot: Pos2,
    /// The length of one unit. A negative x mirrors the sketch.
    pub scale: Vec2,
}

impl Sketch {
    pub fn of(drawing: Drawing) -> Sketch {
        let mut sketch = Sketch { forms: Vec::new(), bounds: Rect::NOTHING, face: None };
        sketch.add(drawing, Placing::AS_DRAWN);
        sketch
    }

    pub fn floats(&self) -> bool {
        self.bounds.bottom() > FLOATS_FROM
    }

    pub fn add(&mut self, drawing: &[Part], placing: Placing) {
        let point = |x: i16, y: i16| pos2(x.into(), y.into());
        let at = |x, y| placing.at(point(x, y));
        let length = |length: i16| f32::from(length) * placing.x.length();
        for part in drawing {
            match *part {
                Part::Line(paint, points) => {
                    let points = points.iter().map(|&(x, y, half)| (at(x, y).x, at(x, y).y, length(half)));
                    self.line(paint, points.collect());
                }
                Part::Fill(paint, corners) => {
                    self.put(paint, Form::Fill(corners.iter().map(|&(x, y)| at(x, y)).collect()))
                }
                Part::Disc(paint, x, y, radius) => self.put(paint, Form::Oval(at(x, y), Vec2::splat(length(radius)))),
                Part::Oval(paint, x, y, across, down) => {
                    self.put(paint, Form::Oval(at(x, y), vec2(length(across), length(down))));
                }
                Part::Ring(paint, x, y, radius, width) => {
                    self.put(paint, Form::Ring(at(x, y), length(radius), length(width)));
                }
                Part::Eye(x, y, radius) => self.put(Paint::Light, Form::Oval(at(x, y), Vec2::splat(length(radius)))),
                Part::Spark(x, y, radius) => self.put(Paint::Light, Form::Spark(at(x, y), length(radius))),
                Part::Mirrored(x, side) => {
                    for way in [1.0, -1.0] {
                        self.add(side, placing.within(point(x, 0), vec2(way, 1.0), 0.0));
                    }
                }
                Part::Around(times, x, y, each) => {
                    for turn in (0..times).map(|time| TAU * f32::from(time) / f32::from(times)) {
                        self.add(each, placing.within(point(x, y), Vec2::splat(1.0), turn));
                    }
                }
                Part::With(other) => self.add(other, placing),
                Part::Placed(other, x, y, percent, degrees) => {
                    let scale = vec2(percent.into(), percent.abs().into()) / 100.0;
                    self.add(other, placing.within(point(x, y), scale, f32::from(degrees).to_radians()));
                }
            }
        }
    }

    /// Each point has its half width.
    pub fn line(&mut self, paint: Paint, points: Vec<(f32, f32, f32)>) {
        self.put(paint, Form::Line(points));
    }

    fn put(&mut self, paint: Paint, form: Form) {
        let mut cover = |center: Pos2, radii: Vec2| self.bounds |= Rect::from_center_size(center, 2.0 * radii);
        match &form {
            Form::Line(points) => points.iter().for_each(|&(x, y, half)| cover(pos2(x, y), Vec2::splat(half))),
            Form::Fill(corners) => corners.iter().for_each(|corner| cover(*corner, Vec2::ZERO)),
            Form::Oval(center, radii) => cover(*center, *radii),
            Form::Ring(center, radius, _) | Form::Spark(center, radius) => cover(*center, Vec2::splat(*radius)),
        }
        self.forms.push((paint, form));
    }

    /// `color` is also told how deep in the shadow a place is, from 0 to 1.
    pub fn paint(&self, canvas: &mut Canvas, stand: Stand, color: impl Fn(Paint, f32) -> Color32) {
        let outline = (0.3 * canvas.fine() / stand.scale.y).max(0.9);
        // What is all ink, or all light, lies within the rest.
        for (_, form) in self.forms.iter().filter(|(paint, _)| !matches!(paint, Paint::Ink | Paint::Light)) {
            form.paint(canvas, stand, outline, color(Paint::Ink, 0.0));
        }
        for (paint, form) in &self.forms {
            let first = canvas.vertices();
            form.paint(canvas, stand, 0.0, color(*paint, 0.0));
            canvas.recolor(first, stand.foot, stand.scale, |at| {
                let share = (at - self.bounds.min) / self.bounds.size();
                color(*paint, 0.8 * share.y + 0.2 * (1.0 - share.x))
            });
        }
    }

    /// With no outline and no shadow.
    pub fn paint_flat(&self, canvas: &mut Canvas, stand: Stand, color: impl Fn(Paint) -> Color32) {
        self.forms.iter().for_each(|(paint, form)| form.paint(canvas, stand, 0.0, color(*paint)));
    }
}

impl Form {
    fn paint(&self, canvas: &mut Canvas, Stand { foot, scale }: Stand, wider: f32, color: Color32) {
        let at = |canvas: &Canvas, point: Pos2| canvas.beside(foot, point.to_vec2() * scale);
        match *self {
            Form::Line(ref points) => {
                let points = points.iter().map(|&(x, y, half)| (x, y, half + wider));
                canvas.curve(foot, scale, &points.collect::<Vec<_>>(), color);
            }
            Form::Fill(ref corners) => {
                let moved = corners.iter().zip(canvas::outwards(corners)).map(|(at, way)| (*at + way * wider).into());
                canvas.shape(foot, scale, &moved.collect::<Vec<_>>(), color);
            }
            Form::Oval(center, radii) => canvas.oval(at(canvas, center), (radii + Vec2::splat(wider)) * scale.y, color),
            Form::Ring(center, radius, width) => {
                canvas.ring(at(canvas, center), radius * scale.y, (width + 2.0 * wider) * scale.y, color);
            }
            Form::Spark(center, radius) => {
                canvas.glow(at(canvas, center), Vec2::splat(radius * 4.0 * scale.y), color.gamma_multiply(0.7));
                canvas.disc(at(canvas, center), radius * scale.y, color);
            }
        }
    }
}
