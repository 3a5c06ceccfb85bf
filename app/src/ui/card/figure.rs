//! The silhouettes that stand for creatures, planeswalkers and artifacts in a card's picture.

use std::f32::consts::TAU;

use egui::{Color32, Pos2, Vec2, pos2, vec2};
use rummage_engine::model::{CardType, TypeLine};

use super::canvas::Canvas;
use crate::ui::theme::card::{BORDER, Mood};
use crate::ui::theme::mix;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Figure {
    Mage,
    Warrior,
    Angel,
    Brute,
    Demon,
    Dragon,
    Bird,
    Beast,
    Stag,
    Serpent,
    Spider,
    Horror,
    Sword,
    Gem,
    Orrery,
    Obelisk,
}

/// The first row that has one of a card's subtypes decides.
const KINDS: [(Figure, &str); 14] = [
    (Figure::Dragon, "Dragon Drake Bat"),
    (Figure::Demon, "Demon Devil Imp Gargoyle"),
    (Figure::Angel, "Angel Faerie Archon Harpy"),
    (Figure::Bird, "Bird Phoenix Sphinx Griffin Pegasus Thopter Hippogriff"),
    (Figure::Serpent, "Snake Serpent Wurm Hydra Leviathan Fish Whale Worm"),
    (Figure::Spider, "Spider Insect Crab Scorpion"),
    (Figure::Brute, "Zombie Giant Golem Ogre Troll Treefolk Construct Skeleton Minotaur Ape Elemental Myr"),
    (Figure::Mage, "Wizard Druid Cleric Shaman Warlock Advisor Spirit Monk Artificer Dryad"),
    (Figure::Warrior, "Soldier Knight Warrior Rogue Berserker Pirate Samurai Scout Archer Goblin"),
    (Figure::Horror, "Horror Eldrazi Ooze Kraken Octopus Jellyfish Nightmare Illusion Fungus Plant"),
    (Figure::Stag, "Elk Antelope Horse Unicorn Goat Ox"),
    (Figure::Beast, "Beast Cat Wolf Dog Bear Boar Dinosaur Lizard Rat Elephant Rhino Fox Werewolf Squirrel"),
    (Figure::Sword, "Equipment"),
    (Figure::Gem, "Treasure"),
];

impl Figure {
    pub fn of(types: &TypeLine, canvas: &mut Canvas) -> Option<Figure> {
        let listed = || KINDS.iter().find(|(_, kinds)| kinds.split(' ').any(|kind| types.has_subtype(kind)));
        let otherwise: &[Figure] = if types.is(CardType::Planeswalker) {
            &[Figure::Mage]
        } else if types.is(CardType::Creature) {
            &[Figure::Mage, Figure::Warrior]
        } else if types.is(CardType::Artifact) {
            &[Figure::Gem, Figure::Orrery, Figure::Obelisk]
        } else {
            return None;
        };
        Some(listed().map_or_else(|| canvas.pick(otherwise), |(figure, _)| *figure))
    }

    pub fn paint(self, canvas: &mut Canvas, mood: Mood, focus: Pos2) {
        use Figure::*;
        let (height, facing) = (canvas.random(0.56, 0.66), canvas.pick(&[-1.0, 1.0]));
        let floats = matches!(self, Dragon | Bird | Horror | Gem | Orrery);
        let foot = if floats { focus + vec2(0.0, 0.05) } else { pos2(focus.x, 0.83) };
        let ink = mix(mood.ground, BORDER, 0.35);
        if !floats {
            let rough = canvas.wander(9.0, true);
            canvas.land(|x| 0.815 + ((x - foot.x).abs() - 0.17).max(0.0) * 0.7 + rough(x) * 0.012, 1.0, [ink; 2]);
        }
        let mut brush = Brush { canvas, foot, scale: vec2(height * facing, height), ink, light: mood.light };
        match self {
            Mage => brush.mage(),
            Warrior => brush.warrior(),
            Angel => brush.angel(),
            Brute => brush.brute(),
            Demon => brush.demon(),
            Dragon => brush.dragon(),
            Bird => brush.bird(),
            Beast => brush.beast(),
            Stag => brush.stag(),
            Serpent => brush.serpent(),
            Spider => brush.spider(),
            Horror => brush.horror(),
            Sword => brush.sword(),
            Gem => brush.gem(),
            Orrery => brush.orrery(),
            Obelisk => brush.obelisk(),
        }
    }
}

/// Paints about a figure's foot, in units of its height. Up is negative, and the figure faces right.
struct Brush<'a> {
    canvas: &'a mut Canvas,
    foot: Pos2,
    scale: Vec2,
    ink: Color32,
    light: Color32,
}

// A stroke reads best as one row of points.
#[rustfmt::skip]
impl Brush<'_> {
    fn limb(&mut self, points: &[(f32, f32, f32)]) {
        self.canvas.stroke(self.foot, self.scale, points, self.ink);
    }

    fn shape(&mut self, corners: &[(f32, f32)]) {
        self.canvas.shape(self.foot, self.scale, corners, self.ink);
    }

    fn at(&self, x: f32, y: f32) -> Pos2 {
        self.canvas.beside(self.foot, vec2(x, y) * self.scale)
    }

    fn ball(&mut self, x: f32, y: f32, radius: f32) {
        self.canvas.disc(self.at(x, y), radius * self.scale.y, self.ink);
    }

    fn spark(&mut self, x: f32, y: f32, radius: f32) {
        self.canvas.glow(self.at(x, y), Vec2::splat(radius * 4.0 * self.scale.y), self.light.gamma_multiply(0.7));
        self.canvas.disc(self.at(x, y), radius * self.scale.y, self.light);
    }

    /// Paints it, and its mirror image.
    fn both_sides(&mut self, paint: impl Fn(&mut Self)) {
        for _ in 0..2 {
            paint(self);
            self.scale.x = -self.scale.x;
        }
    }

    fn robe(&mut self) {
        self.limb(&[(0.0, 0.02, 0.17), (0.0, -0.3, 0.11), (0.0, -0.55, 0.075), (0.0, -0.72, 0.11), (0.0, -0.8, 0.03)]);
        self.ball(0.005, -0.87, 0.066);
    }

    fn cape(&mut self) {
        let wind = self.canvas.random(0.0, 0.2);
        self.shape(&[(-0.02, -0.8), (0.0, -0.4), (-0.16, -0.26), (-0.27, -0.2 - wind * 0.5), (-0.33, -0.3 - wind * 0.6),
            (-0.5, -0.28 - wind), (-0.3, -0.52 - wind * 0.4), (-0.14, -0.74)]);
    }

    fn mage(&mut self) {
        self.robe();
        self.cape();
        self.shape(&[(-0.1, -0.99), (0.06, -0.92), (0.02, -0.78), (-0.08, -0.76)]);
        self.limb(&[(0.05, -0.73, 0.045), (0.16, -0.6, 0.055), (0.29, -0.66, 0.02)]);
        if self.canvas.pick(&[true, false]) {
            self.limb(&[(0.26, 0.02, 0.01), (0.3, -1.0, 0.014)]);
            self.ball(0.3, -1.04, 0.055);
            self.spark(0.3, -1.04, 0.035);
        } else {
            self.canvas.ring(self.at(0.36, -0.8), 0.09 * self.scale.y, 0.006, self.ink);
            self.spark(0.36, -0.8, 0.045);
        }
    }

    fn warrior(&mut self) {
        self.cape();
        self.limb(&[(-0.17, 0.02, 0.03), (-0.11, -0.24, 0.042), (-0.03, -0.5, 0.06)]);
        self.limb(&[(0.16, 0.02, 0.03), (0.14, -0.26, 0.042), (0.02, -0.5, 0.06)]);
        self.limb(&[(0.0, -0.38, 0.115), (0.0, -0.55, 0.075), (0.0, -0.73, 0.13), (0.0, -0.81, 0.03)]);
        self.ball(0.01, -0.87, 0.064);
        self.limb(&[(0.08, -0.74, 0.04), (0.19, -0.61, 0.032), (0.31, -0.68, 0.025)]);
        if self.canvas.pick(&[true, false]) {
            self.limb(&[(0.28, -0.62, 0.012), (0.33, -0.72, 0.02), (0.5, -1.08, 0.017), (0.54, -1.17, 0.0)]);
            self.limb(&[(0.26, -0.76, 0.01), (0.4, -0.69, 0.01)]);
            self.ball(-0.11, -0.56, 0.135);
        } else {
            self.limb(&[(0.3, 0.02, 0.009), (0.32, -1.1, 0.009), (0.32, -1.14, 0.028), (0.322, -1.27, 0.0)]);
            self.limb(&[(0.32, -1.03, 0.05), (0.2, -1.06, 0.04), (0.1, -1.03, 0.025), (-0.06, -1.08, 0.0)]);
        }
    }

    /// A spread wing whose shoulder is at this height, on the right.
    fn feathers(&mut self, y: f32) {
        self.limb(&[(0.03, y + 0.04, 0.06), (0.2, y - 0.1, 0.06), (0.4, y - 0.24, 0.04), (0.76, y - 0.38, 0.0)]);
        for feather in 0..7 {
            let along = feather as f32 / 6.0;
            let root = vec2(0.4 - 0.32 * along, y - 0.23 + 0.22 * along);
            let way = Vec2::angled(-0.12 + 1.35 * along) * (0.38 - 0.13 * along);
            let (middle, tip) = (root + way * 0.6, root + way);
            self.limb(&[(root.x, root.y, 0.035), (middle.x, middle.y, 0.036), (tip.x, tip.y, 0.0)]);
        }
    }

    fn angel(&mut self) {
        self.both_sides(|brush| brush.feathers(-0.72));
        self.robe();
        self.canvas.ring(self.at(0.0, -0.89), 0.115 * self.scale.y, 0.004, self.ink);
    }

    fn brute(&mut self) {
        let horns = self.canvas.random(0.0, 0.2);
        self.limb(&[(0.0, -0.32, 0.14), (0.0, -0.46, 0.13), (0.0, -0.7, 0.23), (0.0, -0.82, 0.1)]);
        self.ball(0.0, -0.86, 0.085);
        self.both_sides(|brush| {
            brush.limb(&[(0.19, 0.02, 0.07), (0.16, -0.18, 0.055), (0.06, -0.42, 0.085)]);
            brush.ball(0.2, -0.71, 0.095);
            brush.limb(&[(0.2, -0.72, 0.08), (0.34, -0.52, 0.052), (0.35, -0.34, 0.06), (0.3, -0.22, 0.02)]);
            brush.limb(&[(0.05, -0.89, 0.025), (0.05 + horns * 0.5, -0.9 - horns * 0.3, 0.018), (0.05 + horns * 0.5, -0.9 - horns, 0.0)]);
        });
        self.both_sides(|brush| brush.spark(0.034, -0.86, 0.011));
    }

    fn demon(&mut self) {
        self.both_sides(|brush| {
            brush.shape(&[(0.42, -1.08), (0.68, -1.02), (0.92, -0.72), (0.7, -0.8), (0.64, -0.56), (0.5, -0.7), (0.36, -0.58),
                (0.1, -0.72), (0.32, -0.9)]);
        });
        self.brute();
    }

    fn dragon(&mut self) {
        self.limb(&[(-0.95, 0.16, 0.0), (-0.8, 0.3, 0.01), (-0.6, 0.33, 0.02), (-0.38, 0.24, 0.04), (-0.15, 0.12, 0.08),
            (0.1, 0.05, 0.095), (0.28, -0.03, 0.055), (0.37, -0.17, 0.04), (0.46, -0.23, 0.04), (0.55, -0.22, 0.055),
            (0.72, -0.17, 0.016)]);
        self.limb(&[(0.53, -0.19, 0.025), (0.67, -0.08, 0.005)]);
        self.limb(&[(0.54, -0.25, 0.02), (0.45, -0.33, 0.012), (0.35, -0.36, 0.0)]);
        self.shape(&[(0.02, -0.46), (0.03, -0.24), (0.14, 0.04), (-0.22, 0.1), (-0.22, -0.08), (-0.44, -0.08),
            (-0.4, -0.25), (-0.66, -0.3), (-0.52, -0.44), (-0.78, -0.6), (-0.36, -0.58)]);
        self.shape(&[(0.22, -0.42), (0.19, -0.2), (0.2, 0.02), (0.0, 0.0), (0.04, -0.44), (-0.08, -0.68)]);
        self.limb(&[(-0.14, 0.12, 0.06), (-0.08, 0.27, 0.03), (-0.2, 0.36, 0.014), (-0.15, 0.43, 0.004)]);
        self.limb(&[(0.16, 0.08, 0.04), (0.17, 0.21, 0.02), (0.29, 0.25, 0.006)]);
        self.spark(0.57, -0.23, 0.008);
    }

    fn bird(&mut self) {
        self.both_sides(|brush| brush.feathers(-0.08));
        self.limb(&[(0.0, 0.22, 0.035), (0.0, 0.02, 0.09), (0.0, -0.14, 0.055), (0.015, -0.25, 0.042)]);
        self.ball(0.02, -0.26, 0.052);
        self.limb(&[(0.04, -0.27, 0.03), (0.11, -0.26, 0.015), (0.14, -0.22, 0.0)]);
        for spread in [-0.16, -0.08, 0.0, 0.08, 0.16] {
            self.limb(&[(0.0, 0.15, 0.02), (spread * 0.7, 0.35, 0.03), (spread, 0.47 - f32::abs(spread) * 0.3, 0.0)]);
        }
    }

    fn legs(&mut self, hip: f32, girth: f32) {
        for (x, stride) in [(-0.3, -0.1), (-0.27, 0.08), (0.17, -0.05), (0.2, 0.1)] {
            let knee = x + stride * 0.5 - if x < 0.0 { 0.06 } else { 0.0 };
            self.limb(&[(x, hip, girth * 2.4), (knee, hip * 0.42, girth * 1.1), (x + stride, 0.02, girth)]);
        }
    }

    fn beast(&mut self) {
        let bulk = self.canvas.random(0.12, 0.17);
        self.legs(-0.42, bulk * 0.25);
        self.ball(-0.28, -0.44, bulk);
        self.limb(&[(-0.28, -0.44, bulk), (-0.08, -0.45, bulk * 0.85), (0.16, -0.46, bulk * 1.2), (0.32, -0.57, bulk * 0.9),
            (0.43, -0.66, 0.08)]);
        self.ball(0.43, -0.66, 0.1);
        self.limb(&[(0.45, -0.67, 0.07), (0.63, -0.66, 0.032)]);
        self.limb(&[(0.44, -0.6, 0.035), (0.59, -0.56, 0.012)]);
        self.shape(&[(0.35, -0.85), (0.45, -0.73), (0.34, -0.7)]);
        self.limb(&[(-0.36, -0.5, 0.035), (-0.52, -0.44, 0.03), (-0.64, -0.48, 0.025), (-0.7, -0.62, 0.004)]);
        self.spark(0.48, -0.69, 0.009);
    }

    fn stag(&mut self) {
        self.legs(-0.48, 0.02);
        self.ball(-0.28, -0.5, 0.11);
        self.limb(&[(-0.28, -0.5, 0.11), (-0.05, -0.48, 0.1), (0.17, -0.5, 0.125), (0.27, -0.64, 0.07), (0.31, -0.82, 0.045)]);
        self.limb(&[(0.27, -0.83, 0.04), (0.35, -0.81, 0.05), (0.48, -0.75, 0.02)]);
        for way in [-1.0, 0.7] {
            self.limb(&[(0.3, -0.84, 0.012), (0.3 + way * 0.13, -0.97, 0.01), (0.3 + way * 0.19, -1.16, 0.0)]);
            self.limb(&[(0.3 + way * 0.09, -0.93, 0.008), (0.3 + way * 0.05, -1.08, 0.0)]);
            self.limb(&[(0.3 + way * 0.14, -1.0, 0.008), (0.3 + way * 0.28, -1.05, 0.0)]);
        }
    }

    fn serpent(&mut self) {
        let neck = (0..=18).map(|step| step as f32 / 18.0).map(|up| ((up * 5.6).sin() * 0.17, 0.05 - up * 0.92, 0.11 - up * 0.06));
        let head = [(-0.03, -0.95, 0.055), (0.09, -0.97, 0.07), (0.32, -0.93, 0.014)];
        self.limb(&neck.chain(head).collect::<Vec<_>>());
        self.limb(&[(0.04, -0.93, 0.04), (0.25, -0.79, 0.006)]);
        let coil = (0..=10).map(|step| Vec2::angled(-TAU * step as f32 / 20.0)).map(|way| (way.x * 0.17 - 0.38, way.y * 0.3 + 0.1, 0.06));
        self.limb(&coil.collect::<Vec<_>>());
        self.spark(0.12, -0.99, 0.01);
    }

    fn spider(&mut self) {
        self.ball(0.0, -0.52, 0.2);
        self.ball(0.0, -0.3, 0.11);
        self.both_sides(|brush| {
            for (reach, knee) in [(0.22, -0.36), (0.38, -0.52), (0.54, -0.66), (0.7, -0.82)] {
                brush.limb(&[(0.0, -0.3, 0.025), (reach * 0.68, knee, 0.018), (reach, knee * 0.45, 0.013), (reach * 0.95, reach * 0.15, 0.003)]);
            }
        });
        self.both_sides(|brush| brush.spark(0.035, -0.29, 0.012));
    }

    fn horror(&mut self) {
        for arm in 0..8 {
            let (spread, phase) = (arm as f32 / 3.5 - 1.0, self.canvas.random(0.0, TAU));
            let curl = (0..=12).map(|step| step as f32 / 12.0).map(|out| {
                (spread * (0.16 + out * 0.42) + (out * 7.0 + phase).sin() * 0.07 * out, out * 0.7 - 0.15, 0.05 * (1.0 - out))
            });
            self.limb(&curl.collect::<Vec<_>>());
        }
        self.ball(0.0, -0.24, 0.25);
        self.spark(0.0, -0.22, 0.07);
        self.limb(&[(0.0, -0.3, 0.0), (0.0, -0.22, 0.02), (0.0, -0.14, 0.0)]);
    }

    fn sword(&mut self) {
        self.limb(&[(0.0, 0.02, 0.035), (0.0, -0.76, 0.055)]);
        self.limb(&[(-0.22, -0.71, 0.006), (-0.13, -0.77, 0.022), (0.0, -0.78, 0.035), (0.13, -0.77, 0.022), (0.22, -0.71, 0.006)]);
        self.limb(&[(0.0, -0.78, 0.022), (0.0, -1.0, 0.018)]);
        self.ball(0.0, -1.02, 0.04);
        self.canvas.stroke(self.foot, self.scale, &[(0.0, -0.1, 0.0), (0.0, -0.68, 0.006)], self.light.gamma_multiply(0.6));
        self.spark(0.0, -0.78, 0.016);
    }

    fn gem(&mut self) {
        let (half, shoulder) = (self.canvas.random(0.18, 0.3), self.canvas.random(-0.3, -0.1));
        let (top, tip) = ((0.0, -0.56), (0.0, 0.42));
        self.shape(&[top, (half, shoulder), tip, (-half, shoulder)]);
        let (left, right) = ((-half * 0.35, shoulder + 0.06), (half * 0.5, shoulder + 0.05));
        for (facet, lit) in [([top, right, left], 0.55), ([left, right, tip], 0.25), ([top, (half, shoulder), right], 0.3)] {
            self.canvas.shape(self.foot, self.scale, &facet, mix(self.ink, self.light, lit));
        }
        self.spark(left.0, left.1, 0.014);
    }

    fn orrery(&mut self) {
        let center = self.at(0.0, -0.08);
        self.canvas.ring(center, 0.36 * self.scale.y, 0.045, self.ink);
        let teeth = self.canvas.pick(&[4, 6, 8, 12]);
        for tooth in 0..teeth {
            let way = Vec2::angled(TAU * tooth as f32 / teeth as f32);
            let spike = [(way.x * 0.36, way.y * 0.36, 0.05), (way.x * 0.54, way.y * 0.54, 0.0)];
            self.canvas.stroke(center, self.scale, &spike, self.ink);
        }
        self.canvas.ring(center, 0.24 * self.scale.y, 0.008, self.ink);
        self.ball(0.0, -0.08, 0.12);
        self.spark(0.0, -0.08, 0.05);
    }

    fn obelisk(&mut self) {
        self.shape(&[(0.0, -1.08), (0.1, -0.92), (0.15, 0.02), (-0.15, 0.02), (-0.1, -0.92)]);
        self.both_sides(|brush| brush.shape(&[(0.3, -0.4), (0.37, -0.3), (0.38, 0.1), (0.25, 0.1), (0.26, -0.34)]));
        for (y, radius) in [(-0.76, 0.03), (-0.6, 0.014), (-0.48, 0.014), (-0.36, 0.014)] {
            self.spark(0.0, y, radius);
        }
    }
}
