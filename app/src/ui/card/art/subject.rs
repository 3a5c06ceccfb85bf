//! What a card's picture is of, and how near it is seen.

use std::sync::LazyLock;

use egui::{Color32, Pos2, Vec2, pos2, vec2};
use rummage_engine::model::{CardType, Color, Supertype};

use super::canvas::Canvas;
use super::clues::{Clues, has_word};
use super::drawings::monsters::{BEAST, ELEMENTAL, FLYTRAP, GHOST, GOLEM, MASKS, OOZE, TREEFOLK, WHIRLWIND, WISP};
use super::drawings::places::{CAVE, FALLS, GREAT_TREE, POND, ROCK_ARCH, STONE_CIRCLE, TOMB, TOWER, WILLOW};
use super::drawings::signs::*;
use super::drawings::things::*;
use super::drawings::{Drawing, Paint, beasts, monsters, places, signs, things};
use super::person;
use super::sketch::{Sketch, Stand};
use crate::ui::theme::art::{self as colors, skins};
use crate::ui::theme::card::{BORDER, Mood};
use crate::ui::theme::mix;

type Table = LazyLock<Vec<(&'static str, Drawing)>>;
static CREATURES: Table = LazyLock::new(|| [beasts::NAMED, monsters::NAMED].concat());
static EVERYTHING: Table = LazyLock::new(|| [things::NAMED, signs::NAMED, places::NAMED, &CREATURES].concat());
static NOT_MADE: Table = LazyLock::new(|| [signs::NAMED, &CREATURES].concat());

/// What a card does, the most telling first.
const BY_TEXT: [(&str, &[Drawing]); 24] = [
    ("counter target", &[BROKEN_SPELL, BROKEN_SPELL, WAVE, HAND]),
    ("extra turn", &[HOURGLASS]),
    ("land card", &[SEEDLING, MAP, GREAT_TREE]),
    ("search your library", &[KEY, TOME, LENS, PARCHMENT, LANTERN]),
    ("destroy", &[SKULL, CLAWS, HAMMER, SWORD]),
    ("fight", &[CLAWS]),
    ("copy", &[MASKS]),
    ("graveyard to", &[HAND, TOMB, GHOST]),
    ("exile target", &[PORTAL, SUN]),
    ("to its owner's hand", &[RETURN, WAVE]),
    ("indestructible", &[SHIELD]),
    ("hexproof", &[SHIELD]),
    ("prevent", &[SHIELD]),
    (" deals ", &[FLAME, BOLT]),
    ("can't", &[CHAINS, SCALES]),
    ("sacrifice a", &[ALTAR, SKULL]),
    ("+1/+1 counter", &[RISE, SEEDLING]),
    ("draw", &[BOOK, EYE, QUILL, SPHERE]),
    ("discard", &[EYE, MOON]),
    ("get +", &[STANDARD, HORN]),
    ("gets +", &[RISE, CLAWS]),
    ("gain", &[HEART, CHALICE]),
    ("add ", &[GEM, FLOWER, STONE, SUN]),
    ("untap", &[RETURN, GEAR]),
];
const EQUIPMENT: [Drawing; 7] = [SWORD, WAR_AXE, HAMMER, WAND, SHIELD, HELMET, AMULET];
const ARTIFACTS: [Drawing; 10] = [GEM, CRYSTALS, STONE, OBELISK, SPHERE, GEAR, CHALICE, LANTERN, AMULET, HOURGLASS];
const SPELLS: [Drawing; 7] = [STAR, MOON, SUN, EYE, PORTAL, QUILL, FLOWER];
const WILDS: [Drawing; 9] = [CAVE, FALLS, GREAT_TREE, POND, ROCK_ARCH, STONE_CIRCLE, WILLOW, OBELISK, TOWER];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Framing {
    Whole,
    /// As large as the picture, or a little larger.
    Filling,
    /// Of a person, whose face is here.
    CloseUp(Pos2),
    Group,
    /// Small, in a wide landscape.
    Distant,
}

pub struct Subject {
    sketch: Sketch,
    framing: Framing,
    skin: Color32,
}

/// Of several creature types the first in the table decides. A name can say more: a Bird may be an owl.
fn beast(clues: &Clues, canvas: &mut Canvas) -> Option<Drawing> {
    let kind = CREATURES.iter().find_map(|(words, _)| clues.subtype_among(words));
    let drawings: Vec<_> = match kind {
        Some(kind) => CREATURES.iter().filter(|(words, _)| has_word(words, kind)).map(|row| row.1).collect(),
        None => clues.subtype_among("elemental avatar incarnation").map(|_| elementals(clues))?,
    };
    canvas.pick_first(&[&clues.all_by_name(&CREATURES), &drawings])
}

/// An Elemental is made of what its colours stand for.
fn elementals(clues: &Clues) -> Vec<Drawing> {
    let of_color = |color| match color {
        Color::White => [WISP, beasts::STAG, GOLEM],
        Color::Blue => [WHIRLWIND, WAVE, WISP],
        Color::Black => [GHOST, OOZE, ELEMENTAL],
        Color::Red => [ELEMENTAL, ELEMENTAL, GOLEM],
        Color::Green => [TREEFOLK, BEAST, FLYTRAP],
    };
    clues.colors().iter().flat_map(of_color).chain([ELEMENTAL]).collect()
}

/// The token that it makes.
fn token(clues: &Clues) -> Option<Drawing> {
    let (words, _) = clues.text.split_once("create")?.1.split_once(" token")?;
    words.split(' ').find_map(|word| EVERYTHING.iter().find(|row| has_word(row.0, word))).map(|row| row.1)
}

fn thing(clues: &Clues, canvas: &mut Canvas) -> Drawing {
    let as_artifact = if clues.is(CardType::Artifact) { clues.all_by_name(things::NAMED) } else { Vec::new() };
    let called_for =
        canvas.pick_first(&[&as_artifact, &clues.all_by_name(&EVERYTHING), &clues.by_subtype(&EVERYTHING)]);
    called_for.unwrap_or_else(|| match clues.by_text(&BY_TEXT).first() {
        _ if clues.subtype_among("equipment").is_some() => canvas.pick(&EQUIPMENT),
        _ if clues.is(CardType::Artifact) => canvas.pick(&ARTIFACTS),
        Some(drawings) => token(clues).unwrap_or(canvas.pick(drawings)),
        None => token(clues).unwrap_or(canvas.pick(&SPELLS)),
    })
}

impl Subject {
    /// A basic land has none.
    pub fn of(clues: &Clues, canvas: &mut Canvas) -> Option<Subject> {
        let skin = canvas.pick(skins::HUMAN);
        let drawn = |drawing, framing| Some(Subject { sketch: Sketch::of(drawing), framing, skin });
        if clues.is(CardType::Creature) || clues.is(CardType::Planeswalker) {
            let may_be_person = clues.subtype_among("spirit").is_some() && clues.by_subtype(beasts::NAMED).is_empty();
            let is_person = person::has_race_and_class(clues) || may_be_person && canvas.pick(&[true, false]);
            let beast = beast(clues, canvas).filter(|_| !is_person);
            let (sketch, skin) = beast.map_or_else(|| person::sketch(clues, canvas), |it| (Sketch::of(it), skin));
            let close_ups = if clues.has(Supertype::Legendary) { 1.0 } else { 0.3 };
            let framing = match sketch.face {
                _ if clues.is_of_many() => Framing::Group,
                _ if canvas.random(0.0, 1.0) >= close_ups => Framing::Whole,
                Some(face) => Framing::CloseUp(face),
                None => Framing::Filling,
            };
            Some(Subject { sketch, framing, skin })
        } else if clues.has(Supertype::Basic) {
            None
        } else if clues.is(CardType::Land) {
            let [places, others] = [places::NAMED, &NOT_MADE].map(|table| clues.all_by_name(table));
            let landmark = canvas.pick_first(&[&places, &clues.by_subtype(places::NAMED), &others, &WILDS])?;
            drawn(landmark, Framing::Distant)
        } else {
            drawn(thing(clues, canvas), Framing::Whole)
        }
    }

    pub fn floats(&self) -> bool {
        self.sketch.floats()
    }

    /// Where each of its figures stands, from the back, and how much haze lies before it.
    pub fn stands(&self, canvas: &mut Canvas) -> Vec<(Stand, f32)> {
        let (bounds, room, facing) = (self.sketch.bounds, canvas.extent(), canvas.pick(&[-1.0, 1.0]));
        let fitted = |share: Vec2| (room * share / bounds.size()).min_elem();
        let shift = canvas.random(-1.0, 1.0);
        // Brings a point of the sketch to a place of the picture.
        let put = |point: Pos2, place: Pos2, size: f32| {
            let scale = vec2(size * facing, size);
            Stand { foot: canvas.beside(place, -point.to_vec2() * scale), scale }
        };
        let whole = |x: f32, rise: f32, size: f32| match self.floats() {
            true => put(bounds.center(), pos2(x, 0.48 - 1.6 * rise), size),
            false => put(pos2(bounds.center().x, 0.0), pos2(x, 0.88 - rise), size),
        };
        match self.framing {
            Framing::CloseUp(face) => vec![(put(face, pos2(0.5 - 0.08 * facing, 0.38), room.y / 84.0), 0.0)],
            Framing::Filling => vec![(whole(0.5 - 0.06 * facing, -0.03, fitted(vec2(1.15, 0.9))), 0.0)],
            Framing::Group => {
                let size = fitted(if self.floats() { vec2(0.75, 0.55) } else { vec2(0.85, 0.9) });
                let behind = |x| (whole(x, if self.floats() { 0.16 } else { 0.06 }, size * 0.75), 0.22);
                let front = whole(0.5, if self.floats() { -0.08 } else { -0.16 }, size);
                vec![behind(0.17), behind(0.83), (front, 0.0)]
            }
            Framing::Distant => vec![(whole(0.5 + 0.08 * shift, 0.06, fitted(vec2(0.8, 0.64))), 0.1)],
            Framing::Whole => {
                vec![(whole(0.5 + 0.02 * shift, 0.0, fitted(vec2(0.9, if self.floats() { 0.76 } else { 0.8 }))), 0.0)]
            }
        }
    }

    /// The middle of the foremost figure, or its face in a close-up.
    pub fn focus(&self, canvas: &Canvas, stand: Stand) -> Pos2 {
        let middle = self.sketch.bounds.lerp_inside(vec2(0.5, 0.4));
        let point = if let Framing::CloseUp(face) = self.framing { face } else { middle };
        canvas.beside(stand.foot, point.to_vec2() * stand.scale)
    }

    pub fn paint(&self, canvas: &mut Canvas, stands: &[(Stand, f32)], mood: Mood, [coat, trim]: [Color32; 2]) {
        let ink = mix(mood.ground, BORDER, 0.55);
        for &(stand, haze) in stands {
            if !self.floats() && stand.foot.y < 1.0 {
                let (rough, reach) = (canvas.wander(9.0, true), self.sketch.bounds.x_range());
                let [left, right] =
                    [reach.min, reach.max].map(|x| canvas.beside(stand.foot, vec2(x * stand.scale.x, 0.0)).x);
                let (middle, half) = ((left + right) / 2.0, (left - right).abs() * 0.42);
                let level =
                    |x: f32| stand.foot.y - 0.02 + ((x - middle).abs() - half).max(0.0) * 0.6 + rough(x) * 0.012;
                canvas.land(level, 1.0, [mix(mood.ground, mood.horizon, haze), ink]);
            }
            self.sketch.paint(canvas, stand, |paint, shadow| {
                let own = match paint {
                    Paint::Ink => return mix(ink, mood.horizon, haze),
                    Paint::Light => return mood.light,
                    Paint::Fire => return colors::FIRE,
                    Paint::Coat => coat,
                    Paint::Shade => mix(coat, ink, 0.45),
                    Paint::Trim => trim,
                    Paint::Pale => colors::PALE,
                    Paint::Metal => colors::METAL,
                    Paint::Skin => self.skin,
                    Paint::Leaf => colors::LEAF,
                    Paint::Wood => colors::WOOD,
                };
                let depth = if self.floats() { 0.5 } else { 0.72 };
                mix(mix(mix(own, mood.horizon, 0.08), ink, shadow * shadow * depth), mood.horizon, haze)
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use rummage_engine::model::{TextLine, TypeLine};

    use super::*;
    use crate::ui::card::CardLook;

    fn with_clues<T>(name: &str, types: &str, text: &str, read: impl Fn(&Clues, &mut Canvas) -> T) -> T {
        let (types, text) = (TypeLine::parse(types), [TextLine { text: text.into(), unread: false }]);
        let card = CardLook { name, types: &types, text: &text, ..CardLook::default() };
        read(&Clues::of(&card), &mut Canvas::new(Vec2::splat(100.0), 1))
    }

    #[test]
    fn a_thing_is_drawn_by_its_name_or_else_by_what_it_does() {
        for (name, types, text, drawing) in [
            ("Sword of Flame", "Artifact — Equipment", "", SWORD),
            ("Skullgrip", "Artifact", "", SKULL),
            ("Quiet Gathering", "Sorcery", "Take an extra turn after this one.", HOURGLASS),
            ("Moss Summons", "Instant", "Create two 2/2 green Wolf creature tokens.", beasts::WOLF),
        ] {
            assert!(with_clues(name, types, text, thing) == drawing, "{name}");
        }
    }

    #[test]
    fn a_creature_is_drawn_by_its_most_telling_type() {
        assert!(with_clues("Rot Flier", "Creature — Zombie Spirit Dragon", "", beast) == Some(beasts::DRAGON));
        assert!(with_clues("Barn Owl", "Creature — Bird", "", beast) == Some(beasts::OWL));
        assert!(with_clues("Wolf Tamer", "Creature — Human Druid", "", beast).is_none());
    }

    #[test]
    fn a_legend_is_seen_close_and_a_plural_name_as_a_group() {
        let framing =
            |name, types| with_clues(name, types, "", |it, canvas| Subject::of(it, canvas).map(|it| it.framing));
        assert!(matches!(framing("Odo, Lord of Elves", "Legendary Creature — Elf Druid"), Some(Framing::CloseUp(_))));
        assert_eq!(framing("Moss Elves", "Creature — Elf Druid"), Some(Framing::Group));
        assert_eq!(framing("Forest", "Basic Land — Forest"), None);
    }
}
