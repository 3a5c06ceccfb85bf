//! Plants, machines and monsters. The kinds that say least about a shape come last.

use super::beasts::{BAT_WING, HEAVY_LEGS};
use super::{Drawing, Paint::*, Part::*};

/// Each with the words that call for it.
pub const NAMED: &[(&str, Drawing)] = &[
    ("saproling sprout seedling", SAPROLING), ("fungus thallid spore mushroom mycoloth", FUNGUS),
    ("plant vine bramble thorn", FLYTRAP), ("treefolk ent", TREEFOLK), ("golem juggernaut colossus statue", GOLEM),
    ("construct robot myr servo assembly-worker drone necron cyborg dalek toy automaton", ROBOT),
    ("thopter ornithopter spacecraft", THOPTER), ("scarecrow effigy", SCARECROW),
    ("wall barrier rampart barricade", WALL), ("ooze slime weird blob", OOZE),
    ("eldrazi scion spawn processor", ELDRAZI), ("sliver", SLIVER), ("imp devil gremlin ouphe kobold thrull", IMP),
    ("egg cocoon nest", EGG), ("beast kavu baloth lhurgoyf behemoth atog brushwagg monster", BEAST),
    ("horror eye beholder homunculus", HORROR), ("phyrexian praetor germ carrier", PHYREXIAN), ("efreet", ELEMENTAL),
    ("storm tornado cyclone tempest wind gust", WHIRLWIND), ("spirit specter wraith shade ghost phantom", GHOST),
    ("spirit illusion glimmer soul wisp", WISP), ("shapeshifter changeling clone mask mimic copy reflection", MASKS),
];

pub const SAPROLING: Drawing = &[
    Mirrored(0, &[Line(Wood, &[(8, -14, 5), (15, -2, 4), (22, -1, 2)]), Line(Leaf, &[(16, -34, 4), (32, -36, 3),
        (38, -50, 2)])]),
    Line(Leaf, &[(0, -52, 3), (2, -70, 2)]), Line(Leaf, &[(2, -68, 1), (18, -82, 10), (38, -84, 0)]),
    Line(Leaf, &[(2, -66, 1), (-14, -76, 8), (-32, -72, 0)]), Oval(Leaf, 0, -34, 22, 23), Oval(Trim, 0, -21, 12, 8),
    Disc(Ink, -8, -38, 6), Disc(Ink, 8, -38, 6), Eye(-8, -38, 3), Eye(8, -38, 3),
];

pub const MUSHROOM: Drawing = &[
    Line(Pale, &[(0, -2, 13), (2, -26, 9), (0, -54, 10)]), Oval(Shade, 0, -54, 40, 8),
    Fill(Trim, &[(-44, -56), (-36, -76), (-16, -90), (14, -90), (36, -76), (44, -56)]), Oval(Pale, -20, -72, 6, 5),
    Oval(Pale, 6, -80, 7, 5), Oval(Pale, 25, -66, 5, 4),
];

pub const FUNGUS: Drawing = &[
    Placed(MUSHROOM, -40, 0, 42, -14), Placed(MUSHROOM, 42, 0, 32, 14), With(MUSHROOM), Disc(Ink, -4, -38, 4),
    Disc(Ink, 8, -38, 4), Eye(-4, -38, 2), Eye(8, -38, 2),
];

pub const FLYTRAP: Drawing = &[
    Mirrored(0, &[Line(Leaf, &[(2, -2, 2), (24, -18, 9), (48, -12, 0)])]),
    Line(Leaf, &[(0, 0, 6), (-14, -30, 5), (-16, -58, 5), (0, -72, 6)]),
    Fill(Pale, &[(8, -82), (18, -70), (22, -86), (30, -76), (34, -92)]),
    Fill(Pale, &[(10, -62), (22, -68), (24, -58), (34, -64), (36, -54)]),
    Line(Trim, &[(0, -76, 9), (18, -92, 12), (42, -96, 2)]), Line(Trim, &[(0, -68, 7), (20, -52, 9), (42, -54, 2)]),
    Line(Leaf, &[(-12, -36, 2), (-34, -46, 6), (-44, -64, 0)]),
];

pub const TREEFOLK: Drawing = &[
    Disc(Leaf, -24, -90, 20), Disc(Leaf, 24, -92, 21), Disc(Leaf, 0, -106, 22),
    Mirrored(0, &[Line(Wood, &[(6, -30, 10), (16, -12, 7), (28, -1, 4)]), Line(Wood, &[(10, -62, 7), (34, -52, 5),
        (48, -66, 3)]), Line(Wood, &[(40, -56, 2), (56, -50, 0)])]),
    Line(Wood, &[(0, -28, 15), (0, -60, 15), (0, -80, 17)]), Disc(Trim, -26, -96, 4), Disc(Trim, 18, -106, 4),
    Disc(Trim, 32, -86, 4), Oval(Ink, 0, -52, 6, 4), Eye(-7, -69, 3), Eye(7, -69, 3),
];

pub const GOLEM: Drawing = &[
    Mirrored(0, &[Fill(Shade, &[(6, -38), (24, -38), (30, 0), (6, 0)]), Fill(Shade, &[(30, -78), (46, -74), (50, -42),
        (34, -42)]), Fill(Coat, &[(30, -44), (54, -44), (54, -20), (32, -20)])]),
    Fill(Coat, &[(-32, -82), (32, -82), (20, -34), (-20, -34)]),
    Mirrored(0, &[Fill(Metal, &[(20, -88), (44, -86), (48, -68), (24, -66)])]),
    Fill(Metal, &[(-11, -100), (11, -100), (12, -78), (-12, -78)]), Ring(Trim, 0, -58, 10, 3), Spark(0, -58, 4),
    Eye(-5, -90, 2), Eye(5, -90, 2),
];

pub const ROBOT: Drawing = &[
    Mirrored(0, &[Line(Metal, &[(8, -36, 3), (20, -20, 3), (14, -2, 3)]), Line(Shade, &[(10, -2, 3), (26, -2, 3)]),
        Line(Metal, &[(16, -60, 3), (34, -52, 3), (38, -68, 2)]), Ring(Trim, 39, -74, 6, 3)]),
    Oval(Coat, 0, -50, 19, 20), Ring(Trim, 0, -50, 8, 3), Line(Metal, &[(0, -70, 3), (0, -80, 3)]),
    Line(Metal, &[(-6, -96, 1), (-10, -112, 1)]), Disc(Trim, -10, -113, 3), Line(Coat, &[(-6, -88, 12), (8, -88, 11)]),
    Disc(Ink, 5, -88, 8), Eye(5, -88, 4),
];

pub const THOPTER: Drawing = &[
    Mirrored(0, &[Fill(Pale, &[(6, -4), (30, -36), (72, -40), (58, -20), (34, -10)]), Fill(Pale, &[(8, 4), (56, 2),
        (44, 20)]), Line(Metal, &[(4, 0, 3), (30, -36, 2), (72, -40, 1)]), Line(Metal, &[(6, 10, 2), (16, 30, 1),
        (10, 38, 1)])]),
    Line(Metal, &[(0, 10, 4), (0, 46, 1)]), Fill(Trim, &[(0, 36), (9, 52), (-9, 52)]), Oval(Coat, 0, 0, 14, 17),
    Disc(Ink, 0, -3, 8), Eye(0, -3, 4),
];

pub const SCARECROW: Drawing = &[
    Line(Wood, &[(0, 0, 3), (0, -70, 3)]), Line(Wood, &[(-46, -66, 2), (46, -60, 2)]),
    Fill(Coat, &[(-34, -72), (34, -68), (34, -54), (14, -54), (18, -22), (8, -30), (0, -18), (-8, -30), (-18, -24),
        (-14, -56), (-34, -58)]),
    Oval(Trim, 0, -82, 14, 12), Fill(Shade, &[(-26, -88), (-10, -94), (2, -116), (12, -94), (26, -90)]),
    Line(Ink, &[(-7, -76, 1), (7, -76, 1)]), Eye(-5, -83, 2), Eye(5, -83, 2),
];

pub const WALL: Drawing = &[
    Fill(Metal, &[(-54, 0), (-54, -66), (-38, -66), (-38, -54), (-24, -54), (-24, -66), (-8, -66), (-8, -54),
        (8, -54), (8, -66), (24, -66), (24, -54), (38, -54), (38, -66), (54, -66), (54, 0)]),
    Line(Shade, &[(-53, -36, 1), (53, -36, 1)]), Line(Shade, &[(-53, -18, 1), (53, -18, 1)]),
    Mirrored(0, &[Line(Shade, &[(34, -36, 1), (34, -18, 1)]), Line(Shade, &[(22, -18, 1), (22, 0, 1)])]),
    Fill(Coat, &[(-13, -52), (13, -52), (13, -20), (0, -10), (-13, -20)]), Disc(Trim, 0, -34, 6),
];

pub const OOZE: Drawing = &[
    Line(Coat, &[(-44, -6, 6), (0, -14, 15), (46, -5, 5)]), Line(Coat, &[(-4, -24, 30), (4, -52, 22)]),
    Line(Coat, &[(24, -30, 8), (44, -44, 5), (46, -58, 7)]), Line(Coat, &[(-26, -24, 7), (-44, -34, 5)]),
    Disc(Trim, -14, -24, 7), Disc(Trim, 14, -16, 4), Disc(Trim, -8, -64, 4), Disc(Coat, -30, -68, 5),
    Oval(Ink, 6, -38, 9, 5), Eye(-3, -53, 4), Eye(14, -54, 3),
];

pub const ELDRAZI: Drawing = &[
    Mirrored(0, &[Line(Trim, &[(6, 0, 6), (12, 26, 5), (4, 46, 3), (12, 68, 0)]), Line(Trim, &[(14, -2, 5),
        (30, 22, 4), (24, 42, 3), (38, 60, 0)]), Line(Coat, &[(18, -24, 7), (46, -22, 5), (56, 6, 3)]), Line(Coat,
        &[(46, -22, 3), (66, -12, 2), (72, 10, 0)])]),
    Fill(Coat, &[(-28, -32), (28, -32), (16, 6), (-16, 6)]),
    Fill(Pale, &[(0, -16), (-16, -38), (-36, -50), (-20, -66), (0, -72), (20, -66), (36, -50), (16, -38)]),
    Line(Ink, &[(0, -66, 1), (0, -26, 2)]), Spark(0, -6, 4),
];

pub const SLIVER: Drawing = &[
    Line(Shade, &[(-50, -30, 0), (-44, -8, 3), (-16, -8, 6)]),
    Line(Coat, &[(-60, -8, 0), (-30, -4, 4), (0, -12, 9), (4, -36, 11), (-2, -58, 13)]),
    Line(Coat, &[(6, -48, 5), (26, -40, 4)]), Line(Pale, &[(26, -40, 5), (46, -42, 4), (56, -16, 0)]),
    Fill(Trim, &[(-40, -96), (-4, -86), (20, -76), (40, -58), (10, -62), (-14, -64)]),
    Line(Shade, &[(-6, -26, 1), (13, -28, 1)]), Line(Shade, &[(-7, -38, 1), (13, -40, 1)]),
];

pub const IMP: Drawing = &[
    Line(Coat, &[(-6, -24, 3), (-30, -14, 2), (-42, -34, 1)]), Fill(Trim, &[(-48, -32), (-44, -46), (-36, -34)]),
    Mirrored(0, &[Placed(BAT_WING, 6, -46, 50, -10), Line(Coat, &[(5, -26, 6), (17, -16, 4), (12, -1, 3)]), Line(Pale,
        &[(9, -76, 4), (18, -86, 3), (15, -98, 0)]), Fill(Coat, &[(12, -72), (30, -74), (14, -60)])]),
    Oval(Coat, 0, -38, 13, 16), Oval(Coat, 0, -66, 16, 14), Fill(Pale, &[(-9, -61), (9, -61), (0, -55)]),
    Eye(-6, -69, 3), Eye(6, -69, 3),
];

pub const EGG: Drawing = &[
    Line(Coat, &[(0, -30, 28), (0, -56, 19)]), Disc(Trim, -10, -50, 6), Disc(Trim, 12, -30, 7),
    Disc(Trim, -12, -22, 4), Line(Light, &[(2, -74, 1), (8, -62, 1), (2, -56, 1), (12, -48, 0)]),
    Line(Wood, &[(-40, -12, 3), (0, -3, 7), (40, -12, 3)]),
];

pub const BEAST: Drawing = &[
    Line(Coat, &[(-38, -42, 10), (-60, -30, 6), (-74, -38, 0)]), With(HEAVY_LEGS),
    Fill(Trim, &[(-42, -52), (-40, -76), (-26, -66), (-18, -92), (-6, -74), (6, -100), (14, -76), (28, -90),
        (28, -56)]),
    Line(Coat, &[(-28, -44, 19), (6, -52, 26), (34, -46, 17)]), Line(Shade, &[(40, -32, 7), (60, -22, 4)]),
    Fill(Pale, &[(48, -38), (52, -28), (55, -38), (59, -30), (62, -40)]), Line(Coat, &[(40, -48, 14), (62, -44, 7)]),
    Line(Pale, &[(38, -58, 5), (48, -76, 4), (66, -78, 0)]), Eye(48, -50, 3),
];

pub const HORROR: Drawing = &[
    Around(7, 0, 0, &[Line(Shade, &[(0, -20, 8), (8, -40, 5), (-2, -54, 3), (6, -66, 0)])]), Disc(Coat, 0, 0, 31),
    Oval(Pale, 0, -4, 21, 15), Disc(Trim, 0, -4, 12), Oval(Ink, 0, -4, 3, 11),
    Fill(Pale, &[(-16, 16), (-10, 26), (-6, 18), (0, 28), (6, 18), (10, 26), (16, 16)]),
];

pub const PHYREXIAN: Drawing = &[
    Mirrored(0, &[Line(Metal, &[(6, -36, 4), (30, -40, 3), (36, 0, 0)]), Line(Metal, &[(4, -32, 4), (16, -22, 3),
        (14, 0, 0)]), Line(Coat, &[(12, -70, 5), (34, -66, 3), (42, -88, 3)]), Line(Pale, &[(42, -88, 5),
        (58, -70, 4), (54, -42, 0)])]),
    Line(Coat, &[(0, -34, 6), (0, -50, 5), (0, -68, 16)]),
    Mirrored(0, &[Line(Pale, &[(2, -62, 1), (13, -58, 1)]), Line(Pale, &[(2, -54, 1), (10, -50, 1)])]),
    Fill(Pale, &[(0, -74), (-10, -88), (-28, -108), (0, -98), (28, -108), (10, -88)]), Eye(0, -88, 3),
];

pub const ELEMENTAL: Drawing = &[
    Fill(Trim, &[(-26, 0), (-34, -28), (-24, -22), (-32, -70), (-22, -96), (-12, -84), (-4, -122), (8, -98),
        (18, -110), (20, -84), (32, -66), (22, -24), (34, -32), (26, 0)]),
    Mirrored(0, &[Line(Coat, &[(18, -66, 10), (40, -54, 7), (46, -74, 8)]), Line(Trim, &[(46, -78, 7),
        (50, -100, 0)])]),
    Line(Coat, &[(0, -4, 8), (0, -36, 11), (0, -62, 22)]), Disc(Coat, 0, -86, 11), Spark(0, -58, 6), Eye(-5, -87, 2),
    Eye(5, -87, 2),
];

pub const WHIRLWIND: Drawing = &[
    Line(Coat, &[(6, 46, 2), (-2, 40, 3)]), Line(Coat, &[(-10, 28, 5), (10, 26, 5)]),
    Line(Shade, &[(-12, 12, 7), (22, 10, 7)]), Line(Coat, &[(-28, -6, 8), (22, -8, 8)]),
    Line(Shade, &[(-34, -24, 9), (36, -28, 9)]), Line(Coat, &[(-48, -46, 8), (42, -50, 9)]),
    Line(Pale, &[(-54, -30, 0), (-30, -14, 2), (20, -16, 0)]), Line(Pale, &[(44, -10, 0), (26, 4, 2), (-10, 2, 0)]),
    Eye(-10, -27, 3), Eye(12, -28, 3),
];

pub const GHOST: Drawing = &[
    Line(Shade, &[(-8, -12, 8), (-34, -14, 6), (-46, -30, 2)]),
    Fill(Coat, &[(-14, -44), (2, -60), (20, -42), (22, -8), (14, 22), (4, 12), (-8, 40), (-16, 24), (-46, 54),
        (-36, 26), (-54, 30), (-26, 0)]),
    Line(Trim, &[(-16, -16, 1), (2, -10, 3), (20, -16, 1)]), Line(Coat, &[(12, -10, 8), (30, 0, 7), (40, -10, 5)]),
    Line(Pale, &[(42, -12, 3), (52, -22, 2), (50, -32, 0)]), Oval(Ink, 5, -33, 11, 13), Eye(1, -34, 3),
    Eye(10, -34, 3),
];

pub const WISP: Drawing = &[
    Line(Coat, &[(6, 18, 28), (-4, -14, 18), (-22, -36, 8), (-14, -60, 0)]),
    Line(Trim, &[(8, 20, 20), (4, -4, 11), (-6, -26, 0)]), Line(Trim, &[(-38, 10, 6), (-44, -8, 0)]),
    Line(Trim, &[(38, -24, 7), (32, -46, 0)]), Spark(8, 22, 9), Oval(Ink, 0, 14, 3, 6), Oval(Ink, 16, 14, 3, 6),
];

pub const MASKS: Drawing = &[
    Line(Shade, &[(-20, -12, 24), (-18, 18, 14)]), Oval(Ink, -30, -12, 6, 3), Oval(Ink, -12, -12, 6, 3),
    Line(Pale, &[(16, -4, 25), (16, 28, 14)]), Fill(Trim, &[(16, -29), (34, -22), (41, -4), (30, 32), (16, 42)]),
    Oval(Ink, 5, -4, 7, 4), Oval(Ink, 27, -4, 7, 4), Line(Ink, &[(5, 18, 0), (16, 24, 2), (27, 18, 0)]),
];
