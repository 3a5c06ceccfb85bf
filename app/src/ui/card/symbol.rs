//! Mana symbols and the other symbols of rules text (CR 107.4-107.18), in a design of our own.

use std::f32::consts::{PI, TAU};

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};
use rummage_engine::model::{Colors, ManaSymbol, ManaType};

use crate::ui::theme::{self, card};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symbol {
    Mana(ManaSymbol),
    Tap,
    Untap,
    Energy,
    /// A rare symbol, shown as one sign on a disc.
    Sign(char),
}

impl From<ManaType> for Symbol {
    fn from(mana: ManaType) -> Symbol {
        Symbol::Mana(ManaSymbol::Of(mana))
    }
}

impl Symbol {
    /// Reads what stands between the braces.
    pub fn parse(inner: &str) -> Option<Symbol> {
        Some(match inner {
            "T" => Symbol::Tap,
            "Q" => Symbol::Untap,
            "E" => Symbol::Energy,
            "CHAOS" => Symbol::Sign('✺'),
            "PW" => Symbol::Sign('✦'),
            "TK" => Symbol::Sign('▤'),
            "P" => Symbol::Sign('✤'),
            "H" => Symbol::Sign('♥'),
            _ => match ManaSymbol::parse(inner) {
                Some(mana) => Symbol::Mana(mana),
                None => Symbol::Sign(inner.parse().ok()?),
            },
        })
    }

    /// The symbols of a colour identity: colourless if it has no colour.
    pub fn of_colors(colors: Colors) -> Vec<Symbol> {
        let colorless = colors.is_empty().then_some(ManaType::Colorless);
        colors.iter().map(ManaType::from).chain(colorless).map(Symbol::from).collect()
    }

    /// In words, for screen readers.
    pub fn spoken(self) -> String {
        let name = |mana: ManaType| mana.color().map_or("colorless", |color| color.name());
        match self {
            Symbol::Tap => "tap".into(),
            Symbol::Untap => "untap".into(),
            Symbol::Energy => "energy".into(),
            Symbol::Sign(sign) => sign.into(),
            Symbol::Mana(ManaSymbol::X) => "X".into(),
            Symbol::Mana(ManaSymbol::Snow) => "snow".into(),
            Symbol::Mana(ManaSymbol::Generic(amount)) => amount.to_string(),
            Symbol::Mana(ManaSymbol::Of(mana)) => name(mana).into(),
            Symbol::Mana(ManaSymbol::Hybrid(a, b)) => format!("{} or {}", name(a), name(b)),
            Symbol::Mana(ManaSymbol::TwoOr(color)) => format!("2 or {}", color.name()),
            Symbol::Mana(ManaSymbol::Phyrexian(mana)) => format!("Phyrexian {}", name(mana)),
            Symbol::Mana(ManaSymbol::HybridPhyrexian(a, b)) => format!("Phyrexian {} or {}", name(a), name(b)),
        }
    }

    pub fn paint(self, painter: &Painter, center: Pos2, diameter: f32) {
        let mut shapes = Vec::new();
        self.add_to(&mut shapes, painter, center, diameter);
        painter.extend(shapes);
    }

    pub(super) fn add_to(self, shapes: &mut Vec<Shape>, painter: &Painter, center: Pos2, diameter: f32) {
        let mut pen = Pen { shapes, painter, center, radius: diameter / 2.0 };
        let plain = |mana: ManaType| (card::MANA[mana as usize], Mark::Mana(mana));
        let life = |mana: ManaType| (card::MANA[mana as usize], Mark::Heart);
        let generic = |mark| (card::MANA_GENERIC, mark);
        match self {
            Symbol::Tap => pen.whole(generic(Mark::Tap)),
            Symbol::Untap => pen.whole((card::INK, Mark::Untap)),
            Symbol::Energy => pen.whole((card::ENERGY, Mark::Bolt)),
            Symbol::Sign(sign) => pen.whole(generic(Mark::Text(sign.into()))),
            Symbol::Mana(ManaSymbol::X) => pen.whole(generic(Mark::Text("X".into()))),
            Symbol::Mana(ManaSymbol::Generic(amount)) => pen.whole(generic(Mark::Text(amount.to_string()))),
            Symbol::Mana(ManaSymbol::Snow) => pen.whole((card::MANA_SNOW, Mark::Flake)),
            Symbol::Mana(ManaSymbol::Of(mana)) => pen.whole(plain(mana)),
            Symbol::Mana(ManaSymbol::Phyrexian(mana)) => pen.whole(life(mana)),
            Symbol::Mana(ManaSymbol::Hybrid(a, b)) => pen.halves(plain(a), plain(b)),
            Symbol::Mana(ManaSymbol::TwoOr(color)) => pen.halves(generic(Mark::Text("2".into())), plain(color.into())),
            Symbol::Mana(ManaSymbol::HybridPhyrexian(a, b)) => pen.halves(life(a), life(b)),
        }
    }
}

/// Paints a row of symbols that ends at `right_center`, and gives its width.
pub fn paint_symbols(painter: &Painter, right_center: Pos2, diameter: f32, symbols: &[Symbol]) -> f32 {
    let step = diameter * 1.1;
    for (place, symbol) in symbols.iter().rev().enumerate() {
        symbol.paint(painter, right_center - vec2(diameter / 2.0 + step * place as f32, 0.0), diameter);
    }
    step * symbols.len() as f32
}

/// What is drawn on a disc.
enum Mark {
    Mana(ManaType),
    Text(String),
    /// Phyrexian mana can be paid with life.
    Heart,
    Flake,
    Bolt,
    Tap,
    Untap,
}

/// Draws in a disc whose radius is 1.
struct Pen<'a> {
    shapes: &'a mut Vec<Shape>,
    painter: &'a Painter,
    center: Pos2,
    radius: f32,
}

fn arc(radius: f32, from: f32, to: f32) -> impl Iterator<Item = (f32, f32)> {
    (0..=12).map(move |step| (Vec2::angled(egui::lerp(from..=to, step as f32 / 12.0)) * radius).into())
}

impl Pen<'_> {
    fn at(&self, (x, y): (f32, f32)) -> Pos2 {
        self.center + vec2(x, y) * self.radius
    }

    fn disc(&mut self, center: (f32, f32), radius: f32, color: Color32) {
        self.shapes.push(Shape::circle_filled(self.at(center), radius * self.radius, color));
    }

    /// Clockwise, and all of it in sight of the first point.
    fn fill(&mut self, points: impl IntoIterator<Item = (f32, f32)>, color: Color32) {
        let points = points.into_iter().map(|point| self.at(point)).collect();
        self.shapes.push(Shape::convex_polygon(points, color, Stroke::NONE));
    }

    fn line(&mut self, points: impl IntoIterator<Item = (f32, f32)>, width: f32, color: Color32) {
        let points = points.into_iter().map(|point| self.at(point)).collect();
        self.shapes.push(Shape::line(points, Stroke::new(width * self.radius, color)));
    }

    fn rays(&mut self, count: usize, from: f32, to: f32, width: f32) {
        for ray in 0..count {
            let way = Vec2::angled(TAU * (ray as f32 / count as f32 + 0.25));
            self.line([(way * from).into(), (way * to).into()], width, card::INK);
        }
    }

    fn ground(&mut self, color: Color32) {
        self.disc((0.0, 0.04), 1.0 + 0.6 / self.radius, card::BORDER.gamma_multiply(0.55));
        self.disc((0.0, 0.0), 1.0, color);
    }

    fn whole(&mut self, (color, mark): (Color32, Mark)) {
        self.ground(color);
        self.mark(mark, color);
    }

    fn halves(&mut self, first: (Color32, Mark), second: (Color32, Mark)) {
        self.ground(first.0);
        self.fill(arc(1.0, -0.25 * PI, 0.75 * PI), second.0);
        for ((color, mark), shift) in [(first, -0.35), (second, 0.35)] {
            let (center, radius) = (self.at((shift, shift)), self.radius * 0.54);
            Pen { shapes: self.shapes, painter: self.painter, center, radius }.mark(mark, color);
        }
    }

    fn mark(&mut self, mark: Mark, ground: Color32) {
        let ink = card::INK;
        match mark {
            Mark::Mana(mana) => self.pictogram(mana, ground),
            Mark::Text(text) => {
                let scale = (2.3 / text.chars().count() as f32).min(1.5);
                let font = theme::bold((self.radius * scale).round().max(2.0));
                let galley = self.painter.layout_no_wrap(text, font, ink);
                self.shapes.push(Shape::galley(self.center - galley.mesh_bounds.center().to_vec2(), galley, ink));
            }
            Mark::Heart => {
                self.disc((-0.28, -0.18), 0.34, ink);
                self.disc((0.28, -0.18), 0.34, ink);
                self.fill([(0.0, 0.66), (-0.54, 0.04), (0.0, -0.2), (0.54, 0.04)], ink);
            }
            Mark::Flake => {
                self.rays(6, 0.0, 0.74, 0.16);
                self.disc((0.0, 0.0), 0.32, ink);
                self.disc((0.0, 0.0), 0.16, ground);
            }
            Mark::Bolt => {
                self.fill([(0.22, -0.78), (0.06, 0.14), (-0.46, 0.14)], ink);
                self.fill([(-0.22, 0.78), (-0.06, -0.14), (0.46, -0.14)], ink);
            }
            Mark::Tap => {
                self.line(arc(0.44, 0.62 * PI, 1.9 * PI), 0.24, ink);
                self.fill([(0.04, -0.12), (0.8, -0.2), (0.46, 0.4)], ink);
            }
            Mark::Untap => {
                self.line(arc(0.44, -0.9 * PI, 0.38 * PI), 0.24, card::PAPER);
                self.fill([(-0.8, -0.2), (-0.04, -0.12), (-0.46, 0.4)], card::PAPER);
            }
        }
    }

    /// A sun, waves, a crescent, a flame, a leaf and a gem.
    fn pictogram(&mut self, mana: ManaType, ground: Color32) {
        let ink = card::INK;
        match mana {
            ManaType::White => {
                self.disc((0.0, 0.0), 0.33, ink);
                self.rays(8, 0.47, 0.77, 0.16);
            }
            ManaType::Blue => {
                for level in [-0.25, 0.25] {
                    let wave = (-6..=6).map(|step| (step as f32 * 0.11, level + 0.14 * (step as f32 * 0.7).sin()));
                    self.line(wave, 0.24, ink);
                }
            }
            ManaType::Black => {
                self.disc((0.0, 0.0), 0.68, ink);
                self.disc((0.31, -0.2), 0.52, ground);
            }
            ManaType::Red => {
                self.disc((0.0, 0.24), 0.48, ink);
                self.fill([(0.12, -0.8), (0.45, 0.08), (0.0, 0.4), (-0.26, -0.12)], ink);
                self.fill([(-0.44, -0.42), (0.0, 0.1), (-0.48, 0.24)], ink);
                self.fill([(0.02, 0.08), (0.2, 0.44), (0.0, 0.6), (-0.18, 0.44)], ground);
            }
            ManaType::Green => {
                let side = [(-0.46, 0.46), (-0.54, 0.05), (-0.38, -0.32), (0.02, -0.54)];
                self.fill(side.into_iter().chain([(0.56, -0.56), (0.54, -0.02), (0.32, 0.38), (-0.05, 0.54)]), ink);
                self.line([(-0.36, 0.36), (0.24, -0.24)], 0.11, ground);
                self.line([(-0.6, 0.6), (-0.38, 0.38)], 0.15, ink);
            }
            ManaType::Colorless => {
                self.fill(arc(0.68, -0.5 * PI, 1.5 * PI).step_by(2).take(6), ink);
                self.fill(arc(0.38, -0.5 * PI, 1.5 * PI).step_by(2).take(6), ground);
            }
        }
    }
}
