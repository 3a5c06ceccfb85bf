//! The icons of keywords, within 50 of the origin.

use super::{Drawing, Paint::*, Part::*};

pub const FLYING: Drawing = &[
    Fill(Light, &[(-38, 30), (-26, -8), (0, -30), (44, -40), (34, -18), (16, -12), (32, -8), (18, 8), (2, 8),
        (12, 18), (-8, 28)]),
];

pub const REACH: Drawing = &[
    Line(Light, &[(0, 40, 6), (0, -10, 6)]), Fill(Light, &[(0, -46), (24, -8), (-24, -8)]),
    Line(Light, &[(-38, 30, 3), (0, 12, 6), (38, 30, 3)]),
];

pub const FIRST_STRIKE: Drawing = &[
    Fill(Light, &[(-8, 14), (-8, -36), (0, -52), (8, -36), (8, 14)]), Line(Light, &[(-20, 18, 6), (20, 18, 6)]),
    Line(Light, &[(0, 20, 5), (0, 42, 5)]),
];

pub const ONE_SWORD: Drawing = &[
    Placed(FIRST_STRIKE, 0, 0, 105, 45),
];

pub const TWO_SWORDS: Drawing = &[
    Mirrored(0, &[Placed(FIRST_STRIKE, 0, 0, 100, 42)]),
];

pub const DEATHTOUCH: Drawing = &[
    Oval(Light, 0, -10, 36, 31), Fill(Light, &[(-20, 10), (20, 10), (18, 40), (-18, 40)]),
    Mirrored(0, &[Disc(Ink, 15, -6, 11), Line(Ink, &[(7, 28, 2), (7, 42, 2)])]),
];

pub const LIFELINK: Drawing = &[
    Mirrored(0, &[Disc(Light, 19, -14, 22)]), Fill(Light, &[(-38, -2), (0, -14), (38, -2), (0, 42)]),
];

pub const TRAMPLE: Drawing = &[
    Oval(Light, 0, 20, 25, 21), Oval(Light, 0, -26, 11, 16), Mirrored(0, &[Oval(Light, 28, -12, 10, 14)]),
];

pub const VIGILANCE: Drawing = &[
    Line(Light, &[(-46, 0, 0), (-22, 0, 19), (0, 0, 26), (22, 0, 19), (46, 0, 0)]), Disc(Ink, 0, 0, 17),
    Disc(Light, 0, 0, 7),
];

pub const HASTE: Drawing = &[
    Fill(Light, &[(-40, -34), (-18, -34), (8, 0), (-18, 34), (-40, 34), (-14, 0)]),
    Fill(Light, &[(-4, -34), (18, -34), (44, 0), (18, 34), (-4, 34), (22, 0)]),
];

pub const DEFENDER: Drawing = &[
    Fill(Light, &[(-36, 34), (-36, -34), (-18, -34), (-18, -16), (-9, -16), (-9, -34), (9, -34), (9, -16), (18, -16),
        (18, -34), (36, -34), (36, 34)]),
    Line(Ink, &[(-36, 10, 2), (36, 10, 2)]),
];

pub const MENACE: Drawing = &[
    Mirrored(0, &[Fill(Light, &[(6, -4), (42, -34), (36, -2)]), Fill(Light, &[(6, 14), (30, 14), (18, 42)])]),
];

pub const HEXPROOF: Drawing = &[
    Fill(Light, &[(0, -44), (38, -22), (38, 22), (0, 44), (-38, 22), (-38, -22)]), Disc(Ink, 0, 0, 22),
    Disc(Light, 0, 0, 9),
];

pub const SHROUD: Drawing = &[
    Ring(Light, 0, 0, 34, 12), Line(Light, &[(-24, 24, 6), (24, -24, 6)]),
];

pub const INDESTRUCTIBLE: Drawing = &[
    Fill(Light, &[(-34, -32), (0, -42), (34, -32), (32, 10), (0, 44), (-32, 10)]),
    Fill(Ink, &[(0, -28), (21, -22), (20, 5), (0, 26)]),
];

pub const FEAR: Drawing = &[
    Disc(Light, 0, -10, 30), Fill(Light, &[(-30, -10), (30, -10), (30, 40), (15, 26), (0, 40), (-15, 26), (-30, 40)]),
    Mirrored(0, &[Oval(Ink, 12, -10, 8, 10)]),
];

pub const INTIMIDATE: Drawing = &[
    Mirrored(0, &[Line(Light, &[(14, -4, 10), (32, -18, 7), (30, -44, 0)])]), Oval(Light, 0, 12, 26, 28),
    Mirrored(0, &[Disc(Ink, 11, 8, 6)]),
];

pub const SHADOW: Drawing = &[
    Ring(Light, 0, 0, 34, 8), Fill(Light, &[(0, -34), (24, -24), (34, 0), (24, 24), (0, 34)]),
];

pub const HORSEMANSHIP: Drawing = &[
    Line(Light, &[(-22, 36, 9), (-30, 0, 9), (-18, -28, 9), (0, -34, 9), (18, -28, 9), (30, 0, 9), (22, 36, 9)]),
];

pub const SKULK: Drawing = &[
    Fill(Light, &[(0, -44), (30, -8), (38, 38), (-38, 38), (-30, -8)]), Oval(Ink, 0, 6, 16, 21),
];

pub const INFECT: Drawing = &[
    Ring(Light, 0, 0, 25, 11), Line(Light, &[(0, -42, 5), (0, 42, 5)]),
];

pub const WITHER: Drawing = &[
    Fill(Light, &[(-36, -36), (0, -14), (36, -36), (36, -14), (0, 8), (-36, -14)]),
    Fill(Light, &[(-36, 0), (0, 22), (36, 0), (36, 22), (0, 44), (-36, 22)]),
];

pub const CHANGELING: Drawing = &[
    Disc(Light, -20, -16, 18), Fill(Light, &[(6, -34), (40, -34), (40, 0), (6, 0)]),
    Fill(Light, &[(-4, 4), (22, 42), (-30, 42)]),
];

pub const BANDING: Drawing = &[
    Mirrored(0, &[Ring(Light, 17, 0, 22, 9)]),
];

pub const PHASING: Drawing = &[
    Around(6, 0, 0, &[Disc(Light, 0, -31, 10)]),
];

pub const DAYBOUND: Drawing = &[
    Disc(Light, 0, 0, 20), Around(8, 0, 0, &[Fill(Light, &[(-8, -26), (0, -46), (8, -26)])]),
];

pub const NIGHTBOUND: Drawing = &[
    Disc(Light, 0, 0, 38), Disc(Ink, 18, -10, 28),
];

pub const ASCEND: Drawing = &[
    Fill(Light, &[(-38, 38), (-38, 0), (-14, 0), (-14, -20), (0, -46), (14, -20), (14, 12), (38, 12), (38, 38)]),
];

pub const STORIED: Drawing = &[
    Mirrored(0, &[Fill(Light, &[(4, -20), (40, -32), (40, 22), (4, 34)])]),
];

pub const SPEED: Drawing = &[
    Line(Light, &[(-34, 24, 6), (-32, -14, 6), (0, -32, 6), (32, -14, 6), (34, 24, 6)]),
    Line(Light, &[(0, 18, 9), (18, -12, 2)]),
];
