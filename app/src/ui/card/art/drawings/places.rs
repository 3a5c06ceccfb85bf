//! Buildings and landmarks.

use super::signs::{FLAME, FLOWER, SKULL};
use super::{Drawing, Paint::*, Part::*};

/// Each with the words that call for it.
pub const NAMED: &[(&str, Drawing)] = &[
    ("tower spire citadel observatory academy lighthouse", TOWER),
    ("castle keep fortress stronghold city palace bastion hall estate", CASTLE),
    ("temple sanctuary sanctum cathedral chapel monastery ruins", TEMPLE),
    ("gate guildgate arch door passage vault", GATE),
    ("village town township inn tavern farm market cottage mill homestead workshop", HOUSE),
    ("tree orchard grove oak arbor canopy cradle", GREAT_TREE),
    ("tomb grave crypt cemetery catacomb graveyard barrow mausoleum", TOMB),
    ("cave cavern mine grotto den lair hollow pit", CAVE), ("volcano crater caldera foundry furnace", VOLCANO),
    ("falls waterfall cascade spring river", FALLS), ("pyramid ziggurat desert", PYRAMID),
    ("henge circle heath moor", STONE_CIRCLE), ("bridge canyon bluff gorge strand", ROCK_ARCH),
    ("pool pond tarn lagoon delta fountain oasis confluence", POND), ("willow bayou bog mire bosk", WILLOW),
];

pub const TOWER: Drawing = &[
    Fill(Metal, &[(-15, -74), (15, -74), (20, 0), (-20, 0)]), Fill(Shade, &[(5, -74), (15, -74), (20, 0), (7, 0)]),
    Fill(Metal, &[(-22, -88), (22, -88), (18, -72), (-18, -72)]), Fill(Trim, &[(-24, -88), (0, -124), (24, -88)]),
    Spark(-2, -79, 3), Oval(Light, -3, -52, 3, 6), Oval(Ink, -2, -8, 6, 9),
];

pub const CASTLE: Drawing = &[
    Fill(Shade, &[(-40, -40), (40, -40), (40, 0), (-40, 0)]), Placed(TOWER, 0, 0, 80, 0),
    Mirrored(0, &[Placed(TOWER, 42, 0, 56, 0)]),
];

pub const TEMPLE: Drawing = &[
    Fill(Shade, &[(-40, -56), (40, -56), (40, 0), (-40, 0)]), Spark(0, -28, 6),
    Mirrored(0, &[Line(Pale, &[(40, -54, 5), (40, -8, 5)]), Line(Pale, &[(17, -54, 5), (17, -8, 5)])]),
    Fill(Trim, &[(-54, -56), (0, -86), (54, -56)]), Fill(Metal, &[(-50, -8), (50, -8), (56, 0), (-56, 0)]),
];

pub const GATE: Drawing = &[
    Fill(Light, &[(-22, 0), (-22, -56), (0, -72), (22, -56), (22, 0)]),
    Mirrored(0, &[Fill(Metal, &[(20, 0), (20, -54), (0, -68), (0, -90), (40, -72), (42, 0)]), Fill(Coat, &[(26, -62),
        (36, -62), (36, -26), (31, -20), (26, -26)])]),
    Disc(Trim, 0, -79, 6),
];

pub const HOUSE: Drawing = &[
    Line(Metal, &[(20, -56, 5), (20, -78, 5)]), Fill(Pale, &[(-36, -40), (36, -40), (36, 0), (-36, 0)]),
    Fill(Coat, &[(-48, -38), (-24, -70), (24, -70), (48, -38)]), Fill(Wood, &[(-8, -26), (6, -26), (6, 0), (-8, 0)]),
    Mirrored(0, &[Fill(Trim, &[(16, -30), (28, -30), (28, -16), (16, -16)])]),
];

pub const GREAT_TREE: Drawing = &[
    Line(Wood, &[(0, 0, 13), (-2, -26, 7), (0, -56, 8)]),
    Mirrored(0, &[Line(Wood, &[(0, -40, 5), (26, -62, 3)]), Disc(Leaf, 30, -68, 21)]), Disc(Leaf, 0, -86, 27),
    Disc(Trim, -30, -68, 4), Disc(Trim, -8, -94, 4), Disc(Trim, 14, -76, 4), Disc(Trim, 36, -64, 4),
];

pub const TOMB: Drawing = &[
    Line(Shade, &[(-44, -8, 11), (-47, -28, 11)]), Line(Metal, &[(0, -14, 25), (0, -56, 25)]),
    Fill(Metal, &[(-32, -12), (32, -12), (36, 12), (-36, 12)]), Placed(SKULL, 0, -50, 36, 0),
    Line(Shade, &[(-12, -24, 1), (12, -24, 1)]),
];

pub const CAVE: Drawing = &[
    Fill(Metal, &[(-64, 0), (-48, -44), (-18, -72), (20, -66), (50, -40), (64, 0)]),
    Fill(Shade, &[(20, -66), (50, -40), (64, 0), (28, 0)]),
    Fill(Ink, &[(-26, 0), (-22, -30), (0, -46), (20, -30), (26, 0)]), Spark(0, -14, 5),
    Fill(Trim, &[(-46, 0), (-42, -24), (-34, 0)]),
];

pub const VOLCANO: Drawing = &[
    Placed(FLAME, 0, -76, 46, 0), Fill(Shade, &[(-66, 0), (-16, -62), (16, -62), (66, 0)]),
    Line(Fire, &[(-8, -61, 5), (-6, -42, 4), (-20, -22, 3), (-18, -2, 1)]),
    Line(Fire, &[(8, -61, 4), (18, -38, 3), (30, -24, 0)]),
];

pub const FALLS: Drawing = &[
    Mirrored(0, &[Fill(Shade, &[(12, -78), (40, -84), (58, -50), (64, 0), (12, 0)]), Oval(Leaf, 38, -84, 16, 8)]),
    Fill(Pale, &[(-14, -78), (14, -78), (18, -4), (-18, -4)]), Line(Coat, &[(-6, -74, 1), (-8, -14, 2)]),
    Line(Coat, &[(6, -60, 1), (8, -14, 2)]), Oval(Coat, 0, -2, 46, 7), Mirrored(0, &[Oval(Pale, 12, -8, 11, 7)]),
];

pub const PYRAMID: Drawing = &[
    Fill(Trim, &[(-62, 0), (0, -76), (62, 0)]), Fill(Shade, &[(0, -76), (62, 0), (20, 0)]), Spark(0, -78, 5),
];

pub const STONE_CIRCLE: Drawing = &[
    Mirrored(0, &[Fill(Shade, &[(40, -6), (42, -44), (54, -46), (58, -4)]), Fill(Metal, &[(12, 0), (14, -62),
        (30, -62), (32, 0)])]),
    Fill(Metal, &[(-36, -60), (-34, -76), (36, -78), (36, -60)]), Spark(0, -26, 5),
];

pub const ROCK_ARCH: Drawing = &[
    Fill(Wood, &[(-62, 0), (-50, -52), (-22, -78), (26, -80), (52, -54), (62, 0), (34, 0), (28, -38), (4, -54),
        (-22, -42), (-32, 0)]),
    Line(Leaf, &[(-44, -58, 2), (-20, -78, 5), (28, -80, 4)]),
];

pub const POND: Drawing = &[
    Oval(Shade, 0, -8, 60, 13), Oval(Coat, 0, -10, 52, 9), Line(Pale, &[(-24, -10, 0), (0, -10, 2), (24, -10, 0)]),
    Mirrored(0, &[Line(Leaf, &[(46, -8, 2), (48, -44, 1)]), Line(Leaf, &[(40, -10, 2), (34, -34, 0)]), Line(Wood,
        &[(48, -42, 3), (49, -56, 3)])]),
    Placed(FLOWER, 0, -26, 44, 0),
];

pub const WILLOW: Drawing = &[
    Line(Wood, &[(0, 0, 12), (-8, -30, 7), (2, -66, 6)]),
    Mirrored(0, &[Line(Leaf, &[(0, -76, 10), (30, -76, 10), (46, -48, 6), (46, -14, 0)]), Line(Leaf, &[(14, -68, 7),
        (26, -46, 5), (24, -22, 0)])]),
    Spark(-14, -22, 3), Spark(36, -8, 2),
];
