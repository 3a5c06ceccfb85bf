//! The parts of a person. A head or a hat is drawn about the middle of the head, and a prop about the hand.

use super::beasts::{BAT_WING, HOOVES, PALE_FEATHERS, THIN_WINGS};
use super::signs::FLAME;
use super::{Drawing, Paint::*, Part::*};

pub const ROBED: Drawing = &[
    Fill(Shade, &[(-4, -77), (-20, -62), (-34, -26), (-44, -4), (-18, -8), (0, -30)]),
    Fill(Coat, &[(-11, -77), (11, -77), (9, -52), (21, 0), (-20, 0), (-9, -52)]),
    Line(Trim, &[(0, -74, 2), (2, -40, 2), (3, -3, 4)]), Line(Trim, &[(-9, -51, 2), (9, -51, 2)]),
    Line(Coat, &[(-10, -72, 5), (-18, -58, 5), (-14, -47, 5)]), Disc(Skin, -12, -42, 3),
];

pub const ARMORED: Drawing = &[
    Fill(Trim, &[(-6, -77), (-26, -62), (-46, -22), (-30, -26), (-22, -14), (0, -34)]),
    Line(Shade, &[(-4, -44, 6), (-11, -22, 5), (-16, -3, 4)]), Line(Shade, &[(4, -44, 6), (13, -24, 5), (14, -3, 4)]),
    Fill(Metal, &[(-13, -77), (13, -77), (8, -52), (14, -36), (-14, -36), (-8, -52)]),
    Fill(Coat, &[(-6, -73), (7, -73), (8, -26), (1, -19), (-7, -26)]), Mirrored(0, &[Oval(Metal, 13, -72, 7, 6)]),
    Fill(Coat, &[(-34, -66), (-8, -66), (-8, -46), (-21, -31), (-34, -46)]),
    Fill(Trim, &[(-21, -62), (-14, -52), (-21, -40), (-28, -52)]),
];

pub const NIMBLE: Drawing = &[
    Line(Trim, &[(0, -77, 4), (-20, -78, 4), (-34, -68, 3), (-50, -74, 0)]),
    Line(Shade, &[(-4, -44, 6), (-16, -24, 5), (-36, -8, 3)]), Line(Shade, &[(2, -44, 6), (20, -32, 5), (16, -3, 3)]),
    Line(Coat, &[(-8, -72, 4), (-22, -60, 3), (-28, -48, 3)]),
    Fill(Coat, &[(-11, -77), (11, -77), (6, -52), (13, -34), (-16, -36), (-7, -52)]),
    Line(Wood, &[(-9, -75, 2), (6, -51, 2)]), Line(Trim, &[(-7, -50, 2), (6, -50, 2)]),
];

pub const BRAWNY: Drawing = &[
    Line(Skin, &[(-6, -42, 8), (-16, -22, 7), (-18, -4, 6)]), Line(Skin, &[(6, -42, 8), (17, -24, 7), (18, -4, 6)]),
    Mirrored(0, &[Line(Shade, &[(17, -14, 7), (19, -4, 7)])]),
    Line(Skin, &[(-16, -70, 8), (-30, -56, 6), (-26, -40, 6)]),
    Fill(Skin, &[(-20, -78), (20, -78), (12, -46), (-12, -46)]),
    Fill(Coat, &[(-14, -50), (14, -50), (19, -26), (6, -31), (0, -20), (-6, -31), (-19, -26)]),
    Line(Coat, &[(-16, -76, 4), (10, -50, 3)]), Oval(Trim, -18, -74, 9, 7), Disc(Trim, 0, -48, 4),
];

pub const FINNED: Drawing = &[
    Fill(Trim, &[(-30, -12), (-54, -34), (-46, -12), (-58, 4)]),
    Line(Coat, &[(0, -52, 9), (8, -30, 11), (-4, -10, 8), (-34, -12, 3)]),
    Line(Skin, &[(-9, -72, 4), (-20, -60, 3), (-28, -66, 2)]),
    Fill(Skin, &[(-11, -77), (11, -77), (7, -50), (-7, -50)]), Line(Trim, &[(-9, -67, 3), (9, -67, 3)]),
    Line(Trim, &[(-8, -50, 2), (10, -50, 2)]),
];

pub const VAPOROUS: Drawing = &[
    Line(Coat, &[(0, -68, 13), (2, -46, 10), (-8, -26, 9), (4, -12, 5), (-10, -2, 3), (-30, -8, 0)]),
    Line(Coat, &[(-10, -72, 5), (-24, -60, 4), (-34, -66, 2)]), Line(Trim, &[(-9, -50, 2), (11, -48, 2)]),
    Line(Pale, &[(-4, -40, 0), (-12, -26, 2), (-2, -14, 0)]),
];

pub const BONY: Drawing = &[
    Fill(Shade, &[(-4, -77), (-22, -62), (-32, -22), (-22, -30), (-16, -16), (-8, -30), (6, -40), (10, -76)]),
    Line(Pale, &[(-4, -42, 2), (-10, -22, 3), (-14, -1, 2)]), Line(Pale, &[(4, -42, 2), (12, -24, 3), (11, -1, 2)]),
    Line(Pale, &[(0, -78, 2), (0, -44, 2)]), Line(Pale, &[(-12, -73, 2), (12, -73, 2)]),
    Line(Pale, &[(-10, -66, 2), (10, -66, 2)]), Line(Pale, &[(-8, -59, 2), (8, -59, 2)]), Oval(Pale, 0, -44, 8, 4),
    Line(Pale, &[(-12, -73, 2), (-20, -58, 2), (-18, -44, 2)]),
];

pub const RAGGED: Drawing = &[
    Line(Shade, &[(-4, -42, 6), (-8, -20, 4), (-26, -4, 4)]), Line(Shade, &[(4, -42, 6), (12, -22, 4), (8, -3, 4)]),
    Line(Skin, &[(-4, -70, 4), (16, -60, 3), (34, -56, 3)]),
    Fill(Coat, &[(-14, -76), (10, -78), (10, -52), (15, -30), (6, -37), (1, -26), (-6, -36), (-16, -30), (-13, -54)]),
    Line(Pale, &[(-6, -62, 1), (3, -61, 1)]), Line(Pale, &[(-6, -57, 1), (2, -56, 1)]),
];

pub const HOOFED: Drawing = &[
    Line(Trim, &[(-54, -40, 3), (-66, -34, 5), (-68, -14, 0)]), Placed(HOOVES, -18, 0, 72, 0),
    Line(Skin, &[(-2, -48, 8), (0, -70, 11)]), Line(Trim, &[(-9, -50, 2), (7, -48, 2)]),
    Line(Skin, &[(-9, -72, 4), (-20, -62, 3), (-16, -54, 3)]),
];

pub const FEATURES: Drawing = &[
    Mirrored(0, &[Oval(Pale, 14, -3, 7, 4), Disc(Ink, 15, -3, 4), Line(Ink, &[(6, -10, 1), (14, -12, 2),
        (23, -11, 0)])]),
    Line(Wood, &[(3, -2, 0), (7, 10, 1), (1, 12, 1)]), Line(Ink, &[(-7, 22, 0), (2, 23, 1), (11, 21, 0)]),
];

pub const FACE: Drawing = &[
    Oval(Skin, 0, 0, 9, 10), Placed(FEATURES, 2, 0, 25, 0),
];

pub const SHORT_HAIR: Drawing = &[
    Disc(Wood, -2, -3, 10), Placed(FACE, 1, 1, 95, 0), Line(Wood, &[(-7, -4, 3), (0, -9, 3), (8, -7, 2)]),
];

pub const LONG_HAIR: Drawing = &[
    Line(Trim, &[(-2, -3, 10), (-9, 10, 7), (-18, 22, 1)]), Placed(FACE, 1, 1, 95, 0),
    Line(Trim, &[(-7, -2, 3), (0, -9, 3), (8, -6, 1)]),
];

pub const BEARDED: Drawing = &[
    Disc(Pale, -3, -1, 9), With(FACE), Line(Pale, &[(2, 7, 7), (4, 16, 5), (3, 27, 0)]),
];

pub const ELF_HEAD: Drawing = &[
    Line(Pale, &[(-1, -3, 10), (-6, 10, 7), (-9, 24, 1)]), Mirrored(0, &[Fill(Skin, &[(6, -3), (24, -12), (8, 5)])]),
    With(FACE), Line(Pale, &[(-7, -5, 2), (0, -9, 3), (7, -6, 1)]),
];

pub const GOBLIN_HEAD: Drawing = &[
    Mirrored(0, &[Fill(Skin, &[(6, -6), (28, -11), (18, 1), (8, 4)])]), Oval(Skin, 0, 0, 11, 9),
    Line(Skin, &[(6, 0, 3), (17, 4, 1)]), Fill(Pale, &[(-4, 4), (7, 4), (2, 8)]), Eye(-2, -3, 2), Eye(6, -3, 2),
];

pub const DWARF_HEAD: Drawing = &[
    With(FACE), Line(Trim, &[(1, 8, 9), (2, 17, 8), (2, 28, 1)]), Disc(Skin, 4, 2, 3),
    Line(Trim, &[(-7, -6, 2), (0, -9, 2), (7, -6, 2)]),
];

pub const VAMPIRE_HEAD: Drawing = &[
    Mirrored(0, &[Fill(Trim, &[(2, 14), (20, -8), (15, 14)])]), Disc(Ink, 0, -3, 10), Oval(Pale, 1, 1, 8, 9),
    Fill(Ink, &[(-7, -8), (9, -8), (1, -2)]), Placed(FEATURES, 1, 2, 23, 0),
];

pub const SKULL_HEAD: Drawing = &[
    Oval(Pale, 0, -2, 10, 9), Fill(Pale, &[(-5, 4), (7, 4), (6, 12), (-4, 12)]), Disc(Ink, -3, -1, 3),
    Disc(Ink, 5, -1, 3), Line(Ink, &[(-2, 8, 0), (1, 8, 1), (5, 8, 0)]), Eye(5, -1, 1),
];

pub const ZOMBIE_HEAD: Drawing = &[
    Oval(Skin, 2, 0, 9, 10), Line(Ink, &[(-4, -9, 2), (-10, -2, 1), (-11, 8, 0)]), Disc(Ink, 0, -2, 3),
    Disc(Ink, 7, -1, 2), Oval(Ink, 4, 6, 3, 2), Eye(0, -2, 2),
];

pub const HORNED_HEAD: Drawing = &[
    Mirrored(0, &[Line(Pale, &[(6, -5, 4), (18, -10, 3), (18, -26, 0)])]), Line(Skin, &[(0, -1, 10), (1, 7, 6)]),
    Eye(-4, -1, 2), Eye(5, -1, 2),
];

pub const TUSKED_HEAD: Drawing = &[
    Line(Ink, &[(-2, -10, 3), (-8, -18, 3), (-16, -10, 0)]), Disc(Skin, 0, 0, 10), Oval(Skin, 2, 5, 11, 7),
    Placed(FEATURES, 2, -1, 27, 0), Mirrored(2, &[Line(Pale, &[(5, 7, 1), (7, 1, 0)])]),
];

pub const FINNED_HEAD: Drawing = &[
    Fill(Trim, &[(4, -9), (0, -24), (-5, -15), (-15, -21), (-13, -10), (-24, -9), (-15, -2), (-21, 7), (-5, 6)]),
    With(FACE),
];

pub const CAT_HEAD: Drawing = &[
    Mirrored(0, &[Fill(Skin, &[(2, -8), (12, -19), (11, -1)])]), Oval(Skin, 0, 0, 11, 10), Oval(Pale, 2, 4, 6, 4),
    Fill(Ink, &[(0, 1), (5, 1), (2, 4)]), Eye(-3, -2, 2), Eye(6, -2, 2),
];

pub const SNOUT_HEAD: Drawing = &[
    Fill(Skin, &[(-9, -3), (-8, -21), (2, -8)]), Oval(Skin, 0, 0, 10, 9), Line(Skin, &[(4, 1, 6), (19, 3, 3)]),
    Disc(Ink, 21, 2, 2), Eye(4, -2, 2),
];

pub const BEAKED_HEAD: Drawing = &[
    Fill(Trim, &[(-4, -8), (-20, -12), (-12, -3), (-20, 2), (-6, 6)]), Disc(Pale, 0, 0, 10),
    Fill(Trim, &[(6, -5), (18, -1), (20, 8), (7, 4)]), Disc(Ink, 3, -2, 2),
];

pub const SCALED_HEAD: Drawing = &[
    Fill(Trim, &[(2, -8), (-4, -20), (-7, -10), (-17, -14), (-12, -3), (-20, 2), (-6, 6)]),
    Line(Skin, &[(0, 0, 9), (18, 2, 4)]), Line(Ink, &[(6, 4, 0), (20, 4, 1)]), Eye(4, -3, 2),
];

pub const TRUNK_HEAD: Drawing = &[
    Mirrored(0, &[Oval(Skin, 13, 0, 8, 11)]), Disc(Skin, 0, 0, 10), Line(Skin, &[(2, 4, 5), (4, 18, 3), (12, 22, 2)]),
    Mirrored(2, &[Line(Pale, &[(5, 7, 2), (11, 16, 0)])]), Disc(Ink, -3, -2, 1), Disc(Ink, 6, -2, 1),
];

pub const CAP_HEAD: Drawing = &[
    Oval(Pale, 0, 1, 8, 10), Fill(Trim, &[(-26, -4), (-20, -17), (-8, -24), (8, -24), (20, -17), (26, -4)]),
    Oval(Pale, -11, -13, 4, 3), Oval(Pale, 4, -18, 4, 3), Oval(Pale, 15, -10, 3, 2), Disc(Ink, -2, 2, 2),
    Disc(Ink, 5, 2, 2),
];

pub const LEAFY_HEAD: Drawing = &[
    Disc(Leaf, -9, -6, 9), Disc(Leaf, 7, -10, 8), Disc(Leaf, -3, -14, 8), Disc(Leaf, -12, 7, 7), With(FACE),
    Disc(Trim, -9, -9, 3), Disc(Trim, 6, -14, 3),
];

pub const METAL_HEAD: Drawing = &[
    Fill(Metal, &[(-9, -11), (9, -11), (10, 6), (0, 12), (-9, 6)]), Line(Ink, &[(-6, -1, 2), (8, -1, 2)]),
    Eye(3, -1, 2), Line(Trim, &[(0, -11, 2), (-2, -22, 0)]),
];

pub const POINTED_HAT: Drawing = &[
    Fill(Coat, &[(-19, -4), (-9, -9), (-5, -24), (-14, -36), (3, -27), (9, -9), (19, -5)]),
    Line(Trim, &[(-8, -9, 2), (8, -9, 2)]),
];

pub const HOOD: Drawing = &[
    Fill(Coat, &[(-18, -14), (0, -14), (9, -10), (13, -2), (4, -6), (-3, -2), (-3, 8), (6, 13), (-12, 13), (-13, 0)]),
];

pub const COWL: Drawing = &[
    Fill(Shade, &[(-16, -16), (2, -13), (11, -6), (12, 8), (4, 14), (-12, 13)]), Oval(Ink, 4, 1, 6, 7), Eye(2, 0, 1),
    Eye(7, 0, 1),
];

pub const HELM: Drawing = &[
    Line(Trim, &[(0, -12, 3), (-8, -20, 5), (-22, -12, 1)]),
    Fill(Metal, &[(-10, 10), (-10, -6), (-4, -12), (5, -12), (11, -5), (11, 10)]),
    Line(Ink, &[(0, -1, 1), (10, -1, 2)]), Line(Ink, &[(6, 0, 1), (6, 8, 1)]),
];

pub const HORNED_HELM: Drawing = &[
    Mirrored(0, &[Line(Pale, &[(8, -6, 3), (17, -11, 3), (16, -23, 0)])]),
    Fill(Metal, &[(-11, -3), (-7, -11), (0, -14), (7, -11), (11, -3)]),
];

pub const CROWN: Drawing = &[
    Fill(Trim, &[(-9, -6), (-12, -21), (-5, -14), (0, -24), (5, -14), (12, -21), (9, -6)]),
];

pub const ANTLERS: Drawing = &[
    Mirrored(0, &[Line(Wood, &[(5, -8, 2), (14, -17, 2), (17, -32, 0)]), Line(Wood, &[(10, -13, 1), (6, -26, 0)]),
        Line(Wood, &[(14, -18, 1), (26, -21, 0)])]),
    Line(Leaf, &[(-9, -6, 2), (0, -8, 2), (9, -6, 2)]),
];

pub const WREATH: Drawing = &[
    Mirrored(0, &[Line(Leaf, &[(2, -8, 1), (9, -12, 4), (18, -18, 0)])]), Disc(Trim, 0, -9, 3),
];

pub const MITRE: Drawing = &[
    Fill(Pale, &[(-9, -6), (-10, -18), (0, -32), (10, -18), (9, -6)]), Line(Trim, &[(0, -27, 2), (0, -7, 2)]),
];

pub const HALO: Drawing = &[
    Ring(Light, 0, -3, 17, 2),
];

pub const PLUMES: Drawing = &[
    Line(Trim, &[(-6, -8, 1), (-17, -20, 4), (-22, -32, 0)]), Line(Pale, &[(0, -8, 1), (-2, -24, 4), (-2, -37, 0)]),
    Line(Trim, &[(5, -8, 1), (13, -20, 4), (17, -32, 0)]), Line(Coat, &[(-9, -6, 2), (9, -6, 2)]),
];

pub const TRICORN: Drawing = &[
    Fill(Shade, &[(-20, -5), (-12, -16), (0, -20), (12, -16), (20, -5), (0, -8)]), Disc(Pale, 0, -14, 3),
    Disc(Ink, 6, -1, 3),
];

pub const STRAW_HAT: Drawing = &[
    Fill(Trim, &[(-24, -3), (0, -18), (24, -3)]),
];

pub const GOGGLES: Drawing = &[
    Line(Wood, &[(-9, -6, 2), (9, -6, 2)]), Mirrored(2, &[Disc(Metal, 5, -7, 5), Disc(Light, 5, -7, 3)]),
];

pub const FEATHERED_CAP: Drawing = &[
    Line(Trim, &[(-4, -10, 1), (-14, -22, 4), (-26, -24, 0)]), Fill(Coat, &[(-12, -4), (-6, -16), (4, -14), (17, -4)]),
];

pub const STAFF: Drawing = &[
    Line(Wood, &[(0, 56, 2), (0, -34, 2)]), Ring(Trim, 0, -42, 8, 3), Spark(0, -42, 4),
];

pub const BRANCH: Drawing = &[
    Line(Wood, &[(-1, 56, 2), (2, 0, 2), (-2, -26, 2), (6, -42, 2)]),
    Line(Leaf, &[(4, -38, 1), (14, -46, 5), (24, -44, 0)]), Line(Leaf, &[(0, -30, 1), (-8, -42, 5), (-8, -54, 0)]),
    Spark(7, -50, 3),
];

pub const TOTEM: Drawing = &[
    Line(Wood, &[(0, 56, 2), (0, -30, 2)]), Line(Trim, &[(2, -26, 1), (12, -16, 3), (12, -4, 0)]),
    Placed(HORNED_HEAD, 0, -34, 70, 0),
];

pub const BLADE: Drawing = &[
    Fill(Metal, &[(-4, -6), (-4, -48), (0, -58), (4, -48), (4, -6)]), Line(Trim, &[(-10, -6, 2), (10, -6, 2)]),
    Line(Wood, &[(0, -4, 2), (0, 8, 2)]),
];

pub const DAGGER: Drawing = &[
    Line(Metal, &[(0, -5, 4), (2, -18, 4), (8, -30, 0)]), Line(Trim, &[(-6, -4, 2), (6, -4, 2)]),
];

pub const SPEAR: Drawing = &[
    Line(Wood, &[(0, 54, 2), (0, -40, 2)]), Fill(Metal, &[(0, -62), (6, -44), (0, -37), (-6, -44)]),
];

pub const BANNER: Drawing = &[
    Line(Wood, &[(0, 56, 2), (0, -56, 2)]), Fill(Trim, &[(1, -55), (34, -52), (24, -43), (36, -32), (1, -32)]),
    Disc(Pale, 12, -44, 4),
];

pub const AXE: Drawing = &[
    Line(Wood, &[(0, 16, 2), (0, -42, 2)]),
    Fill(Metal, &[(0, -38), (18, -50), (24, -34), (18, -16), (0, -28), (-10, -24), (-10, -42)]),
];

pub const MALLET: Drawing = &[
    Line(Wood, &[(0, 14, 2), (0, -34, 2)]), Fill(Metal, &[(-14, -44), (14, -44), (14, -27), (-14, -27)]),
    Line(Trim, &[(0, -43, 3), (0, -28, 3)]),
];

pub const SCYTHE: Drawing = &[
    Line(Wood, &[(0, 54, 2), (0, -46, 2)]), Line(Metal, &[(0, -45, 4), (22, -46, 5), (42, -28, 0)]),
];

pub const TRIDENT: Drawing = &[
    Line(Trim, &[(0, 54, 2), (0, -44, 2), (0, -58, 0)]),
    Mirrored(0, &[Line(Trim, &[(0, -32, 2), (10, -37, 2), (10, -54, 0)])]),
];

pub const BOW: Drawing = &[
    Line(Pale, &[(-10, -34, 0), (-10, 0, 1), (-10, 34, 0)]),
    Line(Wood, &[(-10, -36, 1), (2, -20, 2), (4, 0, 3), (2, 20, 2), (-10, 36, 1)]),
    Line(Pale, &[(-14, 0, 1), (22, 0, 1)]), Fill(Metal, &[(20, -4), (30, 0), (20, 4)]),
];

pub const ORB: Drawing = &[
    Ring(Trim, 4, -15, 13, 2), Spark(4, -15, 7),
];

pub const SCROLL: Drawing = &[
    Fill(Pale, &[(-4, -22), (18, -22), (18, 6), (-4, 6)]), Line(Trim, &[(-6, -22, 3), (20, -22, 3)]),
    Line(Trim, &[(-6, 6, 3), (20, 6, 3)]), Line(Ink, &[(1, -13, 1), (13, -13, 1)]),
    Line(Ink, &[(1, -5, 1), (11, -5, 1)]),
];

pub const LAMP: Drawing = &[
    Line(Metal, &[(2, 0, 1), (4, 10, 1)]), Fill(Metal, &[(-4, 12), (4, 6), (12, 12), (12, 28), (-4, 28)]),
    Spark(4, 19, 5),
];

pub const LUTE: Drawing = &[
    Line(Wood, &[(-6, 6, 2), (14, -26, 2)]), Oval(Trim, -10, 12, 11, 12), Disc(Ink, -8, 9, 3),
];

pub const FIRE_IN_HAND: Drawing = &[
    Placed(FLAME, 4, -20, 36, 0),
];

pub const ANGEL_WINGS: Drawing = &[
    Mirrored(0, &[Placed(PALE_FEATHERS, 4, -68, 85, -8)]),
];

pub const DEMON_WINGS: Drawing = &[
    Mirrored(0, &[Placed(BAT_WING, 6, -68, 80, -8)]),
];

pub const FAERIE_WINGS: Drawing = &[
    Mirrored(0, &[Placed(THIN_WINGS, 3, -66, 100, 0)]),
];
