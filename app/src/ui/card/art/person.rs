//! A person: the head of a race, the clothes of a class, a pose and something in hand.

use egui::{Color32, Vec2, pos2, vec2};
use rummage_engine::model::CardType;

use super::canvas::Canvas;
use super::clues::Clues;
use super::drawings::people::*;
use super::drawings::{Drawing, Paint};
use super::sketch::{Placing, Sketch};
use crate::ui::theme::art::skins;

#[derive(Clone, Copy)]
struct Race {
    heads: &'static [Drawing],
    skins: &'static [Color32],
    /// In place of its class's.
    body: Option<Drawing>,
    wings: Option<Drawing>,
    is_short: bool,
    wears_hats: bool,
}

const HUMAN: Race = Race {
    heads: &[SHORT_HAIR, LONG_HAIR, BEARDED],
    skins: skins::HUMAN,
    body: None,
    wings: None,
    is_short: false,
    wears_hats: true,
};

const fn bareheaded(heads: &'static [Drawing], skins: &'static [Color32]) -> Race {
    Race { heads, skins, wears_hats: false, ..HUMAN }
}

const RACES: [(&str, Race); 24] = [
    ("angel archon god demigod", Race { wings: Some(ANGEL_WINGS), ..bareheaded(&[LONG_HAIR], skins::HUMAN) }),
    ("demon", Race { body: Some(BRAWNY), wings: Some(DEMON_WINGS), ..bareheaded(&[HORNED_HEAD], skins::FIEND) }),
    ("faerie", Race { wings: Some(FAERIE_WINGS), is_short: true, ..bareheaded(&[ELF_HEAD], skins::WATER) }),
    ("skeleton", Race { body: Some(BONY), ..bareheaded(&[SKULL_HEAD], skins::BONE) }),
    ("zombie", Race { body: Some(RAGGED), ..bareheaded(&[ZOMBIE_HEAD, ZOMBIE_HEAD, SKULL_HEAD], skins::DEAD) }),
    ("vampire", bareheaded(&[VAMPIRE_HEAD], skins::BONE)),
    ("spirit specter wraith shade djinn", Race { body: Some(VAPOROUS), skins: skins::WATER, ..HUMAN }),
    ("merfolk siren", Race { body: Some(FINNED), ..bareheaded(&[FINNED_HEAD], skins::WATER) }),
    ("centaur", Race { body: Some(HOOFED), ..HUMAN }),
    ("goblin kobold", Race { is_short: true, ..bareheaded(&[GOBLIN_HEAD], skins::GREEN) }),
    ("orc troll ogre", Race { body: Some(BRAWNY), ..bareheaded(&[TUSKED_HEAD], skins::GREEN) }),
    ("giant cyclops", Race { body: Some(BRAWNY), heads: &[BEARDED, DWARF_HEAD], ..HUMAN }),
    ("minotaur satyr tiefling devil", bareheaded(&[HORNED_HEAD], skins::FIEND)),
    ("dwarf gnome", Race { heads: &[DWARF_HEAD], is_short: true, ..HUMAN }),
    ("halfling kithkin", Race { heads: &[SHORT_HAIR, LONG_HAIR], is_short: true, ..HUMAN }),
    ("elf", Race { heads: &[ELF_HEAD], ..HUMAN }),
    ("dryad nymph plant", bareheaded(&[LEAFY_HEAD], skins::FUR)),
    ("fungus", bareheaded(&[CAP_HEAD], skins::BONE)),
    ("cat", bareheaded(&[CAT_HEAD], skins::FUR)),
    ("dog fox jackal wolf rat mouse otter raccoon squirrel rabbit", bareheaded(&[SNOUT_HEAD], skins::FUR)),
    ("bird", bareheaded(&[BEAKED_HEAD], skins::FUR)),
    ("lizard snake turtle frog crocodile", bareheaded(&[SCALED_HEAD], skins::GREEN)),
    ("elephant rhino", bareheaded(&[TRUNK_HEAD], skins::DEAD)),
    ("phyrexian robot aetherborn vedalken moonfolk", bareheaded(&[METAL_HEAD], skins::WATER)),
];

/// Its bodies, its hats and its props.
type Class = [&'static [Drawing]; 3];

const BARE: Drawing = &[];
const ANYONE: Class = [&[ROBED, NIMBLE, ARMORED], &[BARE, BARE, HOOD], &[BLADE, STAFF, LAMP, ORB, SPEAR, FIRE_IN_HAND]];
const CLASSES: [(&str, Class); 17] = [
    (
        "wizard sorcerer spellshaper",
        [&[ROBED], &[POINTED_HAT, POINTED_HAT, HOOD, BARE], &[STAFF, ORB, SCROLL, FIRE_IN_HAND]],
    ),
    ("warlock minion", [&[ROBED], &[COWL], &[ORB, SCYTHE, TOTEM, DAGGER]]),
    ("druid", [&[ROBED, NIMBLE], &[ANTLERS, WREATH, HOOD], &[BRANCH, BRANCH, ORB]]),
    ("shaman", [&[ROBED, BRAWNY], &[PLUMES, ANTLERS], &[TOTEM, FIRE_IN_HAND]]),
    ("cleric", [&[ROBED], &[MITRE, HALO, HOOD], &[STAFF, LAMP, MALLET]]),
    ("monk samurai", [&[NIMBLE, ROBED], &[STRAW_HAT], &[BLADE, STAFF]]),
    ("knight", [&[ARMORED], &[HELM], &[BLADE, BANNER, MALLET]]),
    ("soldier rebel ally", [&[ARMORED], &[HELM, BARE], &[SPEAR, SPEAR, BANNER, BLADE]]),
    ("warrior hero", [&[ARMORED, BRAWNY, NIMBLE], &[HORNED_HELM, BARE], &[AXE, BLADE, SPEAR]]),
    ("berserker barbarian", [&[BRAWNY], &[HORNED_HELM], &[AXE, MALLET]]),
    ("rogue assassin ninja spy mercenary villain", [&[NIMBLE], &[COWL, HOOD], &[DAGGER]]),
    ("pirate", [&[NIMBLE], &[TRICORN], &[BLADE, DAGGER, TRIDENT]]),
    ("archer ranger scout", [&[NIMBLE], &[FEATHERED_CAP, HOOD], &[BOW, BOW, SPEAR]]),
    ("artificer scientist pilot rigger", [&[NIMBLE, ROBED], &[GOGGLES], &[MALLET, ORB]]),
    ("noble", [&[ROBED, ARMORED], &[CROWN], &[BLADE, STAFF]]),
    ("advisor citizen peasant detective doctor", [&[ROBED], &[BARE, FEATHERED_CAP], &[SCROLL, LAMP]]),
    ("bard performer", [&[NIMBLE, ROBED], &[FEATHERED_CAP], &[LUTE]]),
];

const HATS_BY_NAME: [(&str, Drawing); 2] =
    [("king queen prince princess lord emperor empress tyrant", CROWN), ("saint blessed holy", HALO)];
const PROPS_BY_NAME: [(&str, Drawing); 10] = [
    ("blade sword duelist", BLADE),
    ("bow archer hunter", BOW),
    ("axe butcher", AXE),
    ("hammer smith forge", MALLET),
    ("reaper death harvester", SCYTHE),
    ("captain marshal herald banner commander general", BANNER),
    ("fire flame pyromancer ember", FIRE_IN_HAND),
    ("seer oracle mystic", ORB),
    ("scholar sage scribe witness artist", SCROLL),
    ("guide pilgrim lantern warden keeper", LAMP),
];
const PROPS_BY_TEXT: [(&str, Drawing); 6] = [
    ("reach", BOW),
    ("deathtouch", DAGGER),
    ("draw ", SCROLL),
    ("damage to any target", FIRE_IN_HAND),
    ("graveyard", SCYTHE),
    ("creatures you control get", BANNER),
];
/// These are never tilted.
const HELD_LEVEL: [Drawing; 6] = [BOW, ORB, SCROLL, LAMP, LUTE, FIRE_IN_HAND];

/// An elbow, a hand, and how far the prop leans.
const POSES: [([f32; 2], [f32; 2], f32); 4] = [
    ([18.0, -58.0], [29.0, -62.0], 0.0),
    ([22.0, -72.0], [28.0, -84.0], -0.12),
    ([21.0, -66.0], [34.0, -68.0], 0.45),
    ([16.0, -56.0], [27.0, -54.0], 0.25),
];

/// Whether a creature that could be drawn as a beast is one of a people: a Cat Cleric.
pub fn has_race_and_class(clues: &Clues) -> bool {
    !clues.by_subtype(&RACES).is_empty() && !clues.by_subtype(&CLASSES).is_empty()
}

/// With the colour of its skin.
pub fn sketch(clues: &Clues, canvas: &mut Canvas) -> (Sketch, Color32) {
    let race = clues.by_subtype(&RACES).first().copied().unwrap_or(HUMAN);
    let classes = clues.by_subtype(&CLASSES);
    let [bodies, hats, props] = if classes.is_empty() { ANYONE } else { canvas.pick(&classes) };
    let props = [props, props, &clues.by_text(&PROPS_BY_TEXT)].concat();
    let (body, hat, prop) = (canvas.pick(bodies), canvas.pick(hats), canvas.pick(&props));
    let (body, prop) = (race.body.unwrap_or(body), clues.by_name(&PROPS_BY_NAME).unwrap_or(prop));
    let hat = clues.by_name(&HATS_BY_NAME).unwrap_or(if race.wears_hats { hat } else { BARE });
    let wings = (clues.flies() && clues.is(CardType::Creature)).then(|| match body {
        VAPOROUS => BARE,
        _ if body == RAGGED || race.heads == [VAMPIRE_HEAD] => DEMON_WINGS,
        _ => ANGEL_WINGS,
    });

    let (stature, head_size) = if race.is_short { (vec2(1.0, 0.72), 1.5) } else { (Vec2::splat(1.0), 1.2) };
    let frame = Placing::AS_DRAWN.within(pos2(0.0, 0.0), stature, 0.0);
    let mut sketch = Sketch::of(BARE);
    sketch.add(race.wings.or(wings).unwrap_or(BARE), frame);
    sketch.add(body, frame);
    let face = frame.at(pos2(1.0, -77.0)) - Vec2::Y * 9.0 * head_size;
    sketch.face = Some(face);
    for part in [canvas.pick(race.heads), hat] {
        sketch.add(part, Placing::AS_DRAWN.within(face, Vec2::splat(head_size), 0.0));
    }
    let (elbow, hand, lean) = canvas.pick(&POSES);
    let [shoulder, elbow, hand] = [[9.0, -72.0], elbow, hand].map(|joint| frame.at(joint.into()));
    let sleeve = if [BRAWNY, FINNED, HOOFED, BONY].contains(&body) { Paint::Skin } else { Paint::Coat };
    sketch.line(sleeve, vec![(shoulder.x, shoulder.y, 5.0), (elbow.x, elbow.y, 4.0), (hand.x, hand.y, 3.0)]);
    let lean = if HELD_LEVEL.contains(&prop) { 0.0 } else { lean };
    sketch.add(prop, Placing::AS_DRAWN.within(hand, Vec2::splat(stature.y.max(0.85)), lean));
    sketch.line(Paint::Skin, vec![(hand.x - 1.0, hand.y, 3.5), (hand.x + 1.0, hand.y, 3.5)]);
    (sketch, canvas.pick(race.skins))
}
