//! What stands for a spell or an enchantment.

use super::{Drawing, Paint::*, Part::*};

/// Each with the words that call for it.
pub const NAMED: &[(&str, Drawing)] = &[
    ("skull death dead doom murder mortal bone demise kill damnation", SKULL),
    ("fire flame blaze burn inferno ember pyre chaos rage fury", FLAME),
    ("lightning bolt shock thunder spark strike", BOLT), ("wave tide flood sea ocean rift surge torrent", WAVE),
    ("frost ice snow winter freeze cold", SNOWFLAKE), ("sun sol dawn solar radiance glory wrath day", SUN),
    ("moon night lunar dream dusk twilight", MOON), ("star wish miracle cosmic astral", STAR),
    ("eye vision sight insight gaze ponder probe mind thought", EYE), ("heart life heal love vitality", HEART),
    ("hand grasp touch reanimate rise grip claw fist", HAND), ("fight hunt bite slash maul savage prey", CLAWS),
    ("chain prison bind shackle arrest bond", CHAINS), ("scales balance justice judgment law verdict tax", SCALES),
    ("counterspell denial negate cancel silence veto", BROKEN_SPELL),
    ("portal void exile warp oblivion vanish", PORTAL), ("return cycle rebirth recall reversal", RETURN),
    ("growth might strength evolution", RISE), ("seed cultivate root nature leaf grow season", SEEDLING),
    ("lotus flower bloom petal blossom rose garden", FLOWER), ("feather quill wing flight contract", QUILL),
];

pub const SKULL: Drawing = &[
    Oval(Pale, 0, -12, 36, 33), Fill(Pale, &[(-22, 10), (22, 10), (18, 42), (-18, 42)]),
    Mirrored(0, &[Oval(Ink, 15, -6, 11, 12), Line(Ink, &[(7, 30, 1), (7, 42, 1)])]),
    Fill(Ink, &[(0, 8), (6, 21), (-6, 21)]), Line(Ink, &[(6, -44, 1), (12, -32, 1), (6, -26, 0)]), Eye(-15, -5, 4),
    Eye(15, -5, 4),
];

pub const FLAME: Drawing = &[
    Line(Fire, &[(0, 22, 27), (-2, -8, 20), (10, -34, 8), (2, -56, 0)]),
    Line(Fire, &[(-16, 20, 12), (-32, -4, 7), (-28, -28, 0)]), Line(Fire, &[(16, 20, 12), (32, 0, 7), (34, -20, 0)]),
    Line(Trim, &[(0, 26, 18), (2, 2, 11), (-4, -22, 0)]), Line(Light, &[(0, 32, 10), (0, 10, 0)]),
];

pub const BOLT: Drawing = &[
    Fill(Trim, &[(8, -58), (34, -58), (12, -14), (34, -14), (-22, 60), (-6, 6), (-28, 6)]),
    Fill(Light, &[(14, -52), (24, -52), (2, -8), (18, -8), (-8, 32), (2, 0), (-16, 0)]),
];

pub const WAVE: Drawing = &[
    Line(Coat, &[(-44, -10, 10), (-14, -20, 20), (-14, -54, 18), (12, -76, 13), (38, -64, 7), (34, -46, 2)]),
    Line(Coat, &[(-10, -10, 10), (52, -6, 6)]),
    Line(Pale, &[(-30, -58, 1), (-8, -84, 5), (22, -88, 6), (44, -68, 5), (36, -46, 1)]),
    Line(Trim, &[(-22, -12, 0), (-12, -44, 3), (6, -66, 0)]), Disc(Pale, 54, -50, 3), Disc(Pale, 46, -34, 2),
];

pub const SNOWFLAKE: Drawing = &[
    Around(6, 0, 0, &[Line(Pale, &[(0, 0, 4), (0, -52, 2)]), Line(Pale, &[(0, -26, 2), (14, -40, 2)]), Line(Pale,
        &[(0, -26, 2), (-14, -40, 2)])]),
    Disc(Coat, 0, 0, 12), Spark(0, 0, 4),
];

pub const SUN: Drawing = &[
    Around(12, 0, 0, &[Fill(Trim, &[(-8, -28), (0, -56), (8, -28)])]), Disc(Fire, 0, 0, 30), Disc(Trim, 0, 0, 24),
    Spark(0, 0, 10),
];

pub const MOON: Drawing = &[
    Line(Pale, &[(20, -42, 0), (-14, -36, 9), (-30, 0, 15), (-14, 36, 9), (20, 42, 0)]),
    Around(4, 20, -2, &[Fill(Trim, &[(-4, -4), (0, -18), (4, -4), (0, 0)])]), Spark(20, -2, 3),
];

pub const STAR: Drawing = &[
    Around(4, 0, 0, &[Fill(Coat, &[(0, 0), (4, -18), (30, -30), (18, -4)])]),
    Around(4, 0, 0, &[Fill(Trim, &[(-11, -11), (0, -58), (11, -11), (0, 0)])]), Spark(0, 0, 7),
];

pub const EYE: Drawing = &[
    Around(9, 0, 0, &[Line(Trim, &[(0, -36, 3), (0, -54, 0)])]),
    Line(Pale, &[(-54, 0, 0), (-26, 0, 18), (0, 0, 25), (26, 0, 18), (54, 0, 0)]), Disc(Coat, 0, 0, 21),
    Disc(Ink, 0, 0, 10), Spark(-6, -7, 3),
];

pub const HEART: Drawing = &[
    Mirrored(0, &[Disc(Trim, 19, -16, 23)]), Fill(Trim, &[(-39, -3), (0, -16), (39, -3), (0, 44)]),
    Line(Pale, &[(-30, -18, 1), (-22, -29, 3)]), Spark(0, 2, 5),
];

pub const HAND: Drawing = &[
    Line(Skin, &[(0, 0, 10), (0, -36, 9)]), Oval(Skin, 0, -48, 17, 18),
    Line(Skin, &[(-12, -44, 6), (-28, -52, 5), (-34, -66, 3)]),
    Line(Skin, &[(-10, -60, 5), (-16, -80, 4), (-14, -92, 3)]), Line(Skin, &[(0, -62, 5), (0, -86, 4), (3, -98, 3)]),
    Line(Skin, &[(9, -60, 5), (15, -80, 4), (19, -90, 3)]), Line(Skin, &[(14, -52, 4), (27, -66, 3), (31, -74, 3)]),
    Line(Coat, &[(0, -2, 14), (0, -18, 13)]), Spark(0, -48, 5),
];

pub const CLAWS: Drawing = &[
    Line(Trim, &[(-14, -50, 0), (-28, -6, 7), (-46, 34, 0)]), Line(Trim, &[(16, -54, 0), (2, 0, 8), (-20, 52, 0)]),
    Line(Trim, &[(44, -42, 0), (30, 6, 7), (12, 48, 0)]),
];

pub const CHAINS: Drawing = &[
    Ring(Metal, -34, -28, 15, 7), Ring(Metal, 34, 28, 15, 7), Line(Trim, &[(-24, -20, 4), (-10, -8, 4)]),
    Line(Trim, &[(24, 20, 4), (10, 8, 4)]), Ring(Metal, 0, 0, 15, 7),
];

pub const SCALES: Drawing = &[
    Line(Trim, &[(0, -48, 3), (0, 44, 3)]), Line(Trim, &[(-20, 46, 4), (20, 46, 4)]),
    Line(Trim, &[(-40, -30, 2), (0, -38, 3), (40, -30, 2)]),
    Mirrored(0, &[Line(Pale, &[(40, -30, 1), (26, 8, 1)]), Line(Pale, &[(40, -30, 1), (54, 8, 1)]), Fill(Coat,
        &[(22, 8), (58, 8), (50, 20), (30, 20)])]),
    Spark(0, -50, 4),
];

pub const BROKEN_SPELL: Drawing = &[
    Disc(Shade, 0, 0, 36), Spark(0, 0, 12), Ring(Trim, 0, 0, 40, 9), Line(Trim, &[(-27, 27, 5), (27, -27, 5)]),
    Around(6, 0, 0, &[Fill(Pale, &[(-4, -50), (2, -64), (5, -50)])]),
];

pub const PORTAL: Drawing = &[
    Disc(Coat, 0, 0, 40), Around(5, 0, 0, &[Line(Trim, &[(0, -10, 1), (20, -22, 5), (42, -12, 4), (54, 10, 0)])]),
    Disc(Ink, 0, 0, 14), Spark(0, 0, 3),
];

pub const RETURN: Drawing = &[
    Around(2, 0, 0, &[Line(Trim, &[(-36, -10, 2), (-22, -32, 6), (6, -38, 7), (24, -28, 7)]), Fill(Trim, &[(36, -44),
        (44, -8), (10, -14)])]),
    Disc(Coat, 0, 0, 14), Spark(0, 0, 5),
];

pub const RISE: Drawing = &[
    Fill(Coat, &[(0, -4), (38, 26), (38, 48), (0, 20), (-38, 48), (-38, 26)]),
    Fill(Trim, &[(0, -46), (38, -16), (38, 6), (0, -22), (-38, 6), (-38, -16)]), Spark(0, -48, 4),
];

pub const SEEDLING: Drawing = &[
    Oval(Wood, 0, -2, 34, 9), Line(Leaf, &[(0, -4, 4), (-4, -34, 3), (2, -62, 3)]),
    Line(Leaf, &[(2, -60, 1), (22, -80, 14), (50, -84, 0)]),
    Line(Leaf, &[(-3, -40, 1), (-24, -58, 12), (-50, -56, 0)]), Line(Trim, &[(6, -63, 0), (22, -79, 2), (40, -83, 0)]),
    Spark(-8, -82, 4),
];

pub const FLOWER: Drawing = &[
    Mirrored(0, &[Line(Leaf, &[(0, 28, 2), (28, 30, 8), (56, 20, 0)]), Line(Coat, &[(0, 24, 3), (28, 8, 12),
        (52, -10, 0)]), Line(Trim, &[(0, 24, 3), (17, -6, 13), (28, -38, 0)])]),
    Line(Pale, &[(0, 24, 4), (0, -10, 14), (0, -50, 0)]), Spark(0, 8, 4),
];

pub const QUILL: Drawing = &[
    Line(Pale, &[(-26, 30, 3), (0, -4, 15), (26, -34, 11), (44, -54, 0)]),
    Line(Trim, &[(-42, 52, 1), (-2, -2, 2), (38, -48, 0)]), Line(Coat, &[(-46, 54, 2), (0, 50, 2), (30, 56, 0)]),
];
