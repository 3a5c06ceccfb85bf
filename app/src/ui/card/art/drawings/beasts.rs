//! Animals, in the order in which a card of several creature types is taken for one.

use super::{Drawing, Paint::*, Part::*};

/// Each with the words that call for it.
pub const NAMED: &[(&str, Drawing)] = &[
    ("wolf werewolf dog hound fox jackal hyena coyote", WOLF),
    ("cat lion tiger panther leopard lynx manticore chimera", CAT), ("bear badger wolverine sloth mole grizzly", BEAR),
    ("boar pig hog", BOAR), ("rhino hippo", RHINO), ("elephant mammoth loxodon", ELEPHANT),
    ("ox aurochs bison bull cow minotaur yak buffalo", OX), ("goat sheep ram camel", GOAT),
    ("horse pony nightmare steed mare donkey mount", HORSE), ("unicorn kirin", UNICORN),
    ("pegasus hippogriff", PEGASUS), ("elk antelope stag deer hart", STAG),
    ("rat mouse weasel possum vermin pest otter", RAT), ("squirrel raccoon lemur", SQUIRREL), ("rabbit hare", RABBIT),
    ("ape monkey yeti gorilla", APE), ("dinosaur raptor tyrant", DINOSAUR),
    ("lizard crocodile salamander basilisk gecko", LIZARD), ("frog toad", FROG),
    ("turtle tortoise armadillo pangolin", TURTLE), ("slug snail leech nautilus", SNAIL),
    ("snake naga cobra viper gorgon", SNAKE), ("wurm worm hellion serpent leviathan eel", WURM), ("hydra", HYDRA),
    ("dragon drake wyvern hellkite", DRAGON), ("bird hawk eagle falcon raven crow aven harpy roc", BIRD),
    ("owl strix", OWL), ("phoenix", PHOENIX), ("griffin sphinx gargoyle lammasu", GRIFFIN), ("bat", BAT),
    ("fish shark piranha remora", FISH), ("whale dolphin seal", WHALE), ("octopus kraken squid cephalid", OCTOPUS),
    ("jellyfish", JELLYFISH), ("crab homarid lobster scorpion trilobite", CRAB), ("spider web", SPIDER),
    ("insect beetle scarab scute tyranid mite", BEETLE), ("insect moth butterfly wasp hornet", MOTH),
];

pub const LEGS: Drawing = &[
    Line(Shade, &[(-20, -38, 8), (-16, -20, 5), (-22, -10, 4), (-18, 0, 4)]),
    Line(Shade, &[(14, -38, 7), (12, -18, 4), (13, 0, 4)]),
    Line(Coat, &[(-30, -40, 10), (-30, -24, 6), (-39, -13, 4), (-37, 0, 4)]),
    Line(Coat, &[(22, -40, 8), (26, -18, 5), (29, 0, 4)]),
];

pub const HEAVY_LEGS: Drawing = &[
    Line(Shade, &[(-16, -34, 10), (-14, -2, 8)]), Line(Shade, &[(12, -34, 10), (10, -2, 8)]),
    Line(Coat, &[(-32, -36, 13), (-35, -16, 9), (-35, -2, 9)]), Line(Coat, &[(24, -36, 12), (27, -2, 9)]),
];

pub const HOOVES: Drawing = &[
    Line(Shade, &[(-22, -50, 7), (-18, -30, 4), (-24, -22, 2), (-20, 0, 2)]),
    Line(Shade, &[(14, -50, 6), (13, -24, 2), (13, 0, 2)]),
    Line(Coat, &[(-30, -52, 10), (-31, -34, 5), (-39, -24, 3), (-38, 0, 2)]),
    Line(Coat, &[(20, -50, 7), (36, -40, 3), (33, -22, 2)]),
    Line(Coat, &[(-28, -56, 13), (-4, -54, 12), (16, -56, 14)]),
];

pub const FEATHERS: Drawing = &[
    Fill(Coat, &[(0, 0), (14, -22), (38, -40), (76, -52), (66, -38), (52, -32), (68, -30), (56, -20), (44, -18),
        (55, -12), (42, -6), (32, -8), (38, 2), (26, 3), (20, -1), (20, 10), (4, 10)]),
    Fill(Trim, &[(2, -2), (15, -23), (38, -40), (76, -52), (42, -31), (24, -14), (8, 4)]),
];

pub const PALE_FEATHERS: Drawing = &[
    Fill(Pale, &[(0, 0), (14, -22), (38, -40), (76, -52), (66, -38), (52, -32), (68, -30), (56, -20), (44, -18),
        (55, -12), (42, -6), (32, -8), (38, 2), (26, 3), (20, -1), (20, 10), (4, 10)]),
    Line(Metal, &[(6, 2, 2), (22, -18, 2), (50, -36, 0)]),
];

pub const BAT_WING: Drawing = &[
    Fill(Trim, &[(0, 0), (26, -44), (52, -46), (80, -20), (60, -24), (56, -2), (42, -12), (32, 8), (22, 0), (4, 14)]),
    Line(Coat, &[(0, 2, 4), (14, -18, 3), (26, -44, 3)]), Line(Coat, &[(26, -44, 3), (54, -44, 2), (80, -20, 0)]),
    Line(Coat, &[(26, -44, 2), (46, -26, 1), (56, -2, 0)]), Line(Coat, &[(26, -44, 2), (32, -18, 1), (32, 8, 0)]),
];

pub const THIN_WINGS: Drawing = &[
    Line(Pale, &[(0, 0, 2), (26, -26, 13), (42, -42, 9)]), Line(Pale, &[(0, 4, 2), (20, 16, 8), (32, 24, 6)]),
    Disc(Trim, 32, -32, 6), Disc(Trim, 26, 19, 3),
];

pub const WOLF: Drawing = &[
    Line(Coat, &[(-34, -46, 4), (-52, -42, 8), (-68, -26, 1)]), With(LEGS),
    Line(Coat, &[(-28, -44, 11), (-6, -43, 10), (16, -46, 15), (30, -60, 12)]),
    Line(Pale, &[(35, -58, 6), (30, -44, 7), (24, -32, 1)]), Fill(Coat, &[(28, -72), (28, -92), (41, -76)]),
    Oval(Coat, 38, -68, 12, 10), Line(Pale, &[(42, -62, 4), (57, -58, 1)]), Line(Coat, &[(42, -69, 6), (61, -67, 3)]),
    Disc(Ink, 62, -68, 2), Eye(43, -71, 2),
];

pub const CAT: Drawing = &[
    Line(Coat, &[(-36, -44, 3), (-54, -44, 3), (-60, -62, 3), (-52, -78, 3)]), With(LEGS),
    Line(Coat, &[(-28, -42, 12), (-4, -39, 10), (20, -43, 14)]), Line(Ink, &[(-24, -53, 2), (-21, -38, 0)]),
    Line(Ink, &[(-12, -50, 2), (-10, -37, 0)]), Line(Ink, &[(0, -50, 2), (1, -37, 0)]),
    Around(9, 34, -60, &[Fill(Trim, &[(-8, -13), (0, -25), (8, -13), (0, 0)])]), Disc(Trim, 34, -60, 17),
    Mirrored(36, &[Disc(Coat, 10, -71, 5)]), Disc(Coat, 36, -60, 13), Oval(Pale, 37, -54, 7, 5),
    Fill(Ink, &[(34, -58), (40, -58), (37, -54)]), Eye(31, -63, 2), Eye(42, -63, 2),
];

pub const BEAR: Drawing = &[
    Line(Shade, &[(-4, -30, 13), (10, -14, 9), (12, -3, 9)]), Line(Shade, &[(4, -72, 9), (26, -82, 7), (36, -92, 6)]),
    Line(Coat, &[(-8, -30, 22), (-4, -56, 22), (2, -74, 16)]), Line(Coat, &[(-14, -26, 14), (-18, -3, 10)]),
    Oval(Pale, 4, -46, 10, 16), Disc(Coat, -5, -104, 5), Disc(Coat, 11, -106, 5), Oval(Coat, 5, -93, 14, 13),
    Line(Pale, &[(12, -90, 6), (23, -89, 4)]), Disc(Ink, 26, -91, 3), Eye(9, -97, 2),
    Line(Coat, &[(-6, -68, 10), (16, -58, 8), (34, -64, 6)]), Line(Pale, &[(38, -68, 2), (47, -70, 0)]),
    Line(Pale, &[(39, -63, 2), (48, -61, 0)]), Line(Pale, &[(38, -97, 2), (45, -103, 0)]),
];

pub const BOAR: Drawing = &[
    With(LEGS),
    Fill(Trim, &[(-34, -54), (-28, -68), (-20, -60), (-12, -76), (-4, -66), (4, -82), (12, -70), (22, -80),
        (28, -60)]),
    Line(Coat, &[(-26, -40, 18), (8, -44, 25), (32, -36, 16), (54, -28, 8)]), Oval(Trim, 59, -28, 3, 7),
    Fill(Shade, &[(24, -50), (24, -66), (36, -52)]), Line(Pale, &[(44, -24, 3), (54, -34, 3), (52, -48, 0)]),
    Eye(39, -41, 2), Line(Coat, &[(-42, -46, 2), (-52, -52, 1), (-50, -42, 1)]),
];

pub const RHINO: Drawing = &[
    With(HEAVY_LEGS), Line(Coat, &[(-26, -44, 22), (12, -46, 25)]),
    Line(Shade, &[(-8, -68, 1), (-12, -46, 2), (-8, -24, 1)]), Line(Coat, &[(34, -46, 16), (58, -34, 10)]),
    Line(Pale, &[(60, -42, 6), (70, -58, 4), (68, -78, 0)]), Line(Pale, &[(48, -50, 4), (52, -64, 0)]),
    Fill(Shade, &[(26, -58), (26, -76), (36, -60)]), Eye(44, -44, 2),
];

pub const ELEPHANT: Drawing = &[
    With(HEAVY_LEGS), Line(Coat, &[(-24, -50, 25), (10, -54, 28)]),
    Fill(Trim, &[(-24, -76), (8, -82), (8, -42), (-24, -42)]), Disc(Coat, 38, -68, 18),
    Line(Coat, &[(48, -64, 9), (60, -44, 6), (70, -46, 5), (76, -68, 3)]), Oval(Shade, 24, -66, 13, 20),
    Line(Pale, &[(42, -54, 3), (52, -34, 3), (70, -28, 0)]), Eye(45, -73, 2),
];

pub const OX: Drawing = &[
    Line(Coat, &[(-40, -50, 2), (-50, -36, 1), (-50, -20, 3)]), With(LEGS),
    Line(Coat, &[(-26, -44, 17), (12, -50, 24)]), Oval(Shade, 18, -58, 22, 20),
    Mirrored(38, &[Line(Pale, &[(8, -60, 5), (24, -64, 4), (26, -84, 0)])]),
    Line(Coat, &[(38, -54, 14), (38, -38, 9)]), Oval(Pale, 38, -34, 8, 5), Ring(Trim, 38, -27, 5, 2), Eye(31, -52, 2),
    Eye(45, -52, 2),
];

pub const GOAT: Drawing = &[
    With(LEGS), Disc(Pale, -26, -46, 16), Disc(Pale, -8, -52, 17), Disc(Pale, 12, -50, 18), Disc(Pale, -6, -38, 16),
    Line(Coat, &[(26, -58, 9), (38, -68, 9), (52, -60, 5)]),
    Line(Trim, &[(36, -74, 5), (24, -86, 6), (12, -74, 5), (20, -62, 3), (28, -68, 1)]),
    Line(Pale, &[(46, -56, 3), (44, -42, 0)]), Eye(42, -69, 2),
];

pub const HORSE: Drawing = &[
    Line(Trim, &[(-40, -62, 3), (-56, -58, 8), (-62, -26, 1)]), Line(Trim, &[(30, -98, 4), (14, -86, 8), (4, -66, 4)]),
    With(HOOVES), Line(Coat, &[(18, -60, 12), (26, -78, 9), (32, -92, 7)]), Line(Coat, &[(33, -93, 8), (50, -80, 4)]),
    Fill(Coat, &[(27, -98), (28, -110), (35, -99)]), Eye(37, -93, 2),
];

pub const UNICORN: Drawing = &[
    With(HORSE), Line(Light, &[(38, -99, 3), (58, -126, 0)]),
];

pub const PEGASUS: Drawing = &[
    With(HORSE), Placed(PALE_FEATHERS, 8, -64, -95, 10),
];

pub const STAG: Drawing = &[
    With(HOOVES), Line(Coat, &[(18, -60, 11), (27, -76, 7), (30, -88, 6)]), Line(Pale, &[(30, -74, 3), (27, -56, 4)]),
    Line(Coat, &[(30, -89, 7), (46, -84, 3)]), Disc(Pale, -41, -62, 4), Eye(35, -90, 2),
    Mirrored(28, &[Line(Pale, &[(2, -94, 2), (16, -106, 2), (22, -130, 0)]), Line(Pale, &[(9, -100, 2),
        (7, -120, 0)]), Line(Pale, &[(17, -108, 2), (34, -116, 0)])]),
];

pub const RAT: Drawing = &[
    Line(Trim, &[(-30, -14, 3), (-54, -8, 3), (-62, -32, 2), (-46, -52, 0)]),
    Line(Coat, &[(-18, -22, 21), (8, -24, 17), (26, -26, 11), (50, -20, 2)]), Oval(Shade, -16, -12, 13, 11),
    Line(Trim, &[(-14, -1, 2), (0, -1, 2)]), Line(Trim, &[(18, -12, 3), (24, -1, 2)]), Disc(Coat, 20, -42, 10),
    Disc(Trim, 20, -42, 6), Disc(Trim, 52, -20, 3), Eye(34, -28, 2),
];

pub const SQUIRREL: Drawing = &[
    Line(Trim, &[(-12, -10, 6), (-34, -24, 13), (-30, -58, 16), (-42, -78, 13), (-58, -70, 4)]),
    Line(Coat, &[(0, -18, 18), (8, -44, 12)]), Oval(Pale, 13, -28, 7, 14),
    Fill(Coat, &[(4, -68), (4, -88), (14, -72)]), Line(Coat, &[(12, -62, 12), (26, -58, 5)]),
    Line(Shade, &[(0, -2, 3), (20, -2, 3)]), Oval(Wood, 32, -36, 7, 8), Line(Coat, &[(10, -42, 4), (26, -36, 3)]),
    Eye(17, -64, 2),
];

pub const RABBIT: Drawing = &[
    Disc(Pale, -28, -14, 8), Oval(Coat, -6, -22, 23, 22), Line(Shade, &[(14, -58, 3), (8, -80, 6), (8, -98, 1)]),
    Line(Coat, &[(12, -56, 3), (-4, -76, 7), (-14, -92, 1)]), Line(Trim, &[(8, -62, 1), (-4, -76, 3), (-10, -86, 0)]),
    Line(Coat, &[(16, -48, 13), (28, -44, 7)]), Line(Pale, &[(-6, -3, 4), (14, -3, 4)]),
    Line(Coat, &[(14, -26, 5), (22, -3, 3)]), Eye(21, -51, 2),
];

pub const APE: Drawing = &[
    Line(Shade, &[(-26, -34, 11), (-18, -16, 8), (-26, -3, 7)]),
    Line(Shade, &[(24, -60, 10), (38, -30, 8), (38, -4, 8)]), Line(Coat, &[(-24, -38, 15), (6, -58, 24)]),
    Line(Coat, &[(4, -62, 14), (4, -32, 10), (14, -5, 10)]), Line(Coat, &[(24, -80, 11), (30, -68, 14)]),
    Oval(Pale, 35, -69, 9, 10), Line(Ink, &[(33, -63, 1), (42, -63, 1)]), Line(Ink, &[(28, -76, 2), (43, -76, 2)]),
    Eye(33, -72, 2), Eye(40, -72, 2),
];

pub const DINOSAUR: Drawing = &[
    Line(Shade, &[(4, -42, 10), (16, -24, 5), (8, -10, 3), (20, -1, 3)]),
    Fill(Trim, &[(-44, -52), (-34, -62), (-28, -58), (-18, -72), (-10, -66), (0, -80), (6, -72), (12, -92), (22, -84),
        (0, -50)]),
    Line(Coat, &[(-74, -58, 0), (-46, -44, 7), (-12, -48, 17), (12, -60, 14), (24, -82, 10)]),
    Line(Coat, &[(-10, -44, 13), (-2, -26, 7), (-14, -12, 4), (-4, -1, 4)]),
    Line(Shade, &[(28, -76, 6), (50, -64, 3)]),
    Fill(Pale, &[(34, -82), (38, -72), (42, -82), (46, -74), (50, -82), (53, -76), (56, -84)]),
    Line(Coat, &[(28, -88, 12), (54, -87, 7)]), Line(Coat, &[(18, -56, 3), (30, -50, 2), (34, -54, 1)]),
    Eye(34, -92, 2),
];

pub const LIZARD: Drawing = &[
    Fill(Trim, &[(-44, -22), (-38, -36), (-30, -28), (-22, -42), (-14, -32), (-4, -44), (2, -32), (12, -42),
        (18, -26)]),
    Line(Coat, &[(-46, -62, 0), (-64, -44, 3), (-52, -20, 7), (-14, -20, 13), (18, -24, 12), (30, -30, 10)]),
    Line(Shade, &[(32, -24, 6), (64, -16, 3)]), Fill(Pale, &[(40, -34), (46, -24), (49, -36), (55, -28), (58, -40)]),
    Line(Coat, &[(32, -35, 8), (62, -45, 4)]), Line(Shade, &[(-24, -18, 7), (-14, -8, 4), (-24, -1, 3)]),
    Line(Shade, &[(12, -18, 6), (8, -8, 4), (22, -1, 3)]), Eye(34, -41, 3),
];

pub const FROG: Drawing = &[
    Mirrored(0, &[Line(Shade, &[(20, -14, 11), (40, -32, 8), (36, -4, 5), (52, -2, 3)])]), Oval(Coat, 0, -28, 29, 26),
    Oval(Pale, 0, -20, 18, 17), Oval(Coat, 0, -46, 27, 15),
    Mirrored(0, &[Disc(Coat, 16, -60, 10), Disc(Trim, 16, -61, 7), Oval(Ink, 16, -61, 5, 2), Line(Coat,
        &[(18, -26, 5), (16, -2, 3), (24, -1, 2)])]),
    Line(Ink, &[(-20, -46, 0), (0, -39, 2), (20, -46, 0)]),
];

pub const TURTLE: Drawing = &[
    Line(Trim, &[(-26, -16, 8), (-32, -3, 7)]), Line(Trim, &[(20, -16, 8), (26, -3, 7)]),
    Line(Trim, &[(30, -24, 7), (46, -34, 6), (56, -38, 8)]),
    Fill(Coat, &[(-44, -16), (-38, -42), (-20, -58), (8, -60), (28, -46), (38, -16)]),
    Line(Shade, &[(-44, -16, 4), (38, -16, 4)]),
    Fill(Shade, &[(-14, -50), (2, -51), (9, -38), (2, -26), (-14, -26), (-20, -38)]),
    Fill(Shade, &[(-36, -24), (-33, -40), (-26, -38), (-21, -24)]),
    Fill(Shade, &[(10, -24), (16, -38), (25, -41), (30, -24)]), Eye(57, -41, 2),
];

pub const SNAIL: Drawing = &[
    Line(Trim, &[(-48, -3, 1), (0, -8, 8), (30, -12, 9), (38, -36, 7)]), Line(Trim, &[(36, -40, 2), (32, -60, 1)]),
    Line(Trim, &[(41, -40, 2), (52, -58, 1)]), Disc(Coat, -8, -38, 29),
    Line(Shade, &[(-8, -38, 2), (0, -42, 2), (-6, -52, 2), (-20, -44, 2), (-16, -26, 2), (4, -24, 2), (14, -44, 1)]),
    Eye(32, -61, 3), Eye(52, -59, 3),
];

pub const SNAKE: Drawing = &[
    Line(Shade, &[(-46, -26, 0), (-38, -8, 5), (0, -7, 8), (30, -10, 8)]),
    Line(Coat, &[(30, -12, 8), (0, -20, 9), (-20, -26, 8), (-6, -42, 8), (6, -60, 7), (2, -82, 7)]),
    Oval(Coat, 1, -74, 18, 22), Oval(Trim, 2, -70, 8, 17), Line(Coat, &[(0, -92, 9), (22, -90, 5)]),
    Line(Trim, &[(26, -89, 1), (38, -85, 1), (42, -89, 0)]), Eye(10, -94, 2),
];

pub const WURM: Drawing = &[
    Line(Shade, &[(-62, 0, 9), (-54, -28, 9), (-38, -30, 9), (-30, 0, 9)]),
    Fill(Trim, &[(-8, -20), (-22, -38), (-10, -42), (-22, -62), (-6, -62), (-10, -86), (6, -78), (10, -60)]),
    Line(Coat, &[(6, 0, 16), (4, -36, 15), (12, -66, 15), (32, -78, 17)]),
    Line(Shade, &[(-9, -16, 1), (6, -12, 2), (21, -16, 1)]), Line(Shade, &[(-9, -36, 1), (4, -31, 2), (18, -34, 1)]),
    Line(Shade, &[(-4, -56, 1), (8, -49, 2), (21, -50, 1)]),
    Around(9, 38, -78, &[Fill(Pale, &[(-4, -16), (4, -16), (0, -27)])]), Disc(Trim, 38, -78, 17),
    Disc(Ink, 38, -78, 13), Around(7, 38, -78, &[Fill(Pale, &[(-3, -13), (3, -13), (0, -5)])]),
];

pub const HYDRA_HEAD: Drawing = &[
    Line(Shade, &[(0, 3, 4), (17, 11, 2)]), Line(Coat, &[(0, -2, 8), (21, -2, 4)]),
    Line(Trim, &[(-3, -7, 3), (-15, -15, 0)]), Eye(5, -4, 2),
];

pub const HYDRA: Drawing = &[
    Line(Shade, &[(-10, -20, 9), (-30, -36, 6), (-36, -56, 5)]),
    Line(Shade, &[(10, -20, 9), (32, -30, 6), (42, -46, 5)]),
    Line(Coat, &[(-8, -20, 9), (-10, -54, 6), (-18, -84, 5)]),
    Line(Coat, &[(8, -20, 9), (20, -50, 6), (16, -74, 5), (24, -92, 5)]), Oval(Coat, 0, -15, 30, 17),
    Oval(Trim, 0, -12, 13, 12), Placed(HYDRA_HEAD, -38, -58, -100, 0), Placed(HYDRA_HEAD, 44, -48, 100, 10),
    Placed(HYDRA_HEAD, -20, -86, -100, 10), Placed(HYDRA_HEAD, 26, -94, 100, -10),
];

pub const DRAGON: Drawing = &[
    Placed(BAT_WING, 8, -4, 62, -42),
    Line(Coat, &[(-62, 4, 0), (-64, 28, 2), (-42, 32, 4), (-16, 14, 9), (10, 6, 12), (26, -6, 7), (32, -22, 6),
        (42, -28, 6)]),
    Fill(Trim, &[(-62, 8), (-70, -2), (-58, -10), (-55, 2)]), Line(Pale, &[(-4, 19, 1), (14, 13, 4), (28, -2, 2)]),
    Placed(BAT_WING, 2, 0, -100, 14), Line(Shade, &[(-14, 16, 7), (-6, 30, 4), (-16, 40, 2)]),
    Line(Shade, &[(16, 12, 4), (20, 24, 3), (30, 26, 1)]), Line(Shade, &[(44, -24, 4), (60, -12, 1)]),
    Line(Coat, &[(44, -29, 8), (66, -25, 3)]), Line(Pale, &[(42, -34, 3), (32, -44, 2), (22, -46, 0)]),
    Eye(49, -31, 2),
];

pub const BIRD: Drawing = &[
    Mirrored(0, &[Placed(FEATHERS, 4, -6, 90, 0)]),
    Fill(Trim, &[(0, 10), (18, 46), (6, 42), (0, 52), (-6, 42), (-18, 46)]),
    Line(Coat, &[(0, 20, 5), (0, 0, 11), (1, -20, 7)]), Disc(Pale, 2, -24, 9),
    Fill(Trim, &[(8, -29), (21, -22), (8, -19)]), Eye(5, -26, 2),
];

pub const OWL: Drawing = &[
    Line(Wood, &[(-44, -2, 4), (0, -6, 4), (44, -12, 2)]), Oval(Coat, 0, -40, 25, 32), Oval(Pale, 0, -34, 14, 22),
    Mirrored(0, &[Line(Shade, &[(20, -54, 6), (24, -32, 8), (16, -10, 1)]), Fill(Coat, &[(8, -88), (26, -102),
        (23, -76)])]),
    Oval(Coat, 0, -74, 24, 19), Mirrored(0, &[Disc(Pale, 10, -74, 10), Disc(Trim, 10, -74, 6), Disc(Ink, 10, -74, 3)]),
    Fill(Trim, &[(-4, -69), (4, -69), (0, -58)]),
];

pub const PHOENIX: Drawing = &[
    Line(Trim, &[(0, 14, 4), (-18, 40, 6), (-40, 44, 3), (-50, 30, 0)]),
    Line(Light, &[(0, 14, 4), (4, 40, 6), (-10, 64, 0)]), Line(Trim, &[(0, 14, 4), (22, 36, 5), (38, 56, 0)]),
    Mirrored(0, &[Placed(FEATHERS, 3, -4, 90, -24)]), Line(Coat, &[(0, 16, 5), (0, 0, 9), (2, -24, 5)]),
    Line(Light, &[(0, -28, 3), (-10, -44, 0)]), Disc(Coat, 3, -26, 7), Fill(Light, &[(8, -30), (19, -25), (8, -22)]),
    Spark(0, 0, 5),
];

pub const GRIFFIN: Drawing = &[
    Line(Coat, &[(-36, -44, 3), (-54, -36, 2), (-62, -52, 4)]), With(LEGS),
    Line(Coat, &[(-28, -42, 12), (-4, -40, 11), (20, -44, 14)]), Placed(FEATHERS, 12, -52, -95, 16),
    Line(Pale, &[(24, -50, 13), (34, -72, 10)]), Fill(Trim, &[(41, -79), (54, -74), (55, -63), (42, -67)]),
    Fill(Pale, &[(28, -76), (20, -90), (36, -82)]), Eye(37, -75, 2),
];

pub const BAT: Drawing = &[
    Mirrored(0, &[Placed(BAT_WING, 4, 0, 80, 6), Fill(Coat, &[(2, -16), (13, -34), (11, -10)])]),
    Oval(Coat, 0, 6, 10, 17), Oval(Coat, 0, -11, 11, 10), Mirrored(0, &[Fill(Pale, &[(2, -5), (5, -5), (4, 1)])]),
    Eye(-4, -12, 2), Eye(4, -12, 2),
];

pub const FISH: Drawing = &[
    Fill(Trim, &[(-34, 0), (-62, -28), (-54, 0), (-62, 24)]), Fill(Trim, &[(-14, -16), (-10, -44), (18, -18)]),
    Line(Coat, &[(-40, 0, 3), (-10, 0, 19), (20, 0, 21), (44, 0, 7)]),
    Line(Pale, &[(-20, 10, 1), (10, 14, 6), (38, 7, 2)]), Fill(Trim, &[(4, 6), (-12, 30), (18, 12)]),
    Line(Ink, &[(30, 7, 1), (50, 2, 1)]), Line(Shade, &[(14, -10, 0), (11, -2, 1), (14, 6, 0)]), Eye(33, -6, 3),
];

pub const WHALE: Drawing = &[
    Line(Coat, &[(-52, -22, 3), (-40, 2, 9), (-6, 10, 22), (30, 6, 24)]),
    Fill(Coat, &[(-52, -18), (-72, -30), (-56, -34), (-52, -28), (-42, -38), (-34, -34)]),
    Line(Pale, &[(-14, 26, 2), (20, 24, 7), (48, 16, 3)]), Line(Shade, &[(4, 18, 6), (-10, 40, 1)]),
    Mirrored(28, &[Line(Light, &[(0, -20, 1), (3, -38, 2), (16, -42, 1)])]), Eye(32, 6, 2),
];

pub const OCTOPUS: Drawing = &[
    Mirrored(0, &[Line(Shade, &[(10, 4, 6), (36, 6, 5), (52, -12, 4), (44, -28, 1)]), Line(Coat, &[(10, 8, 7),
        (30, 26, 5), (52, 24, 3), (56, 10, 1)]), Line(Coat, &[(4, 10, 7), (12, 36, 5), (26, 50, 3), (36, 42, 1)])]),
    Oval(Coat, 0, -24, 23, 27), Oval(Coat, 0, 0, 18, 13), Disc(Trim, -8, -36, 5), Disc(Trim, 8, -28, 3),
    Eye(-9, -2, 4), Eye(9, -2, 4),
];

pub const JELLYFISH: Drawing = &[
    Mirrored(0, &[Line(Trim, &[(22, 0, 2), (30, 20, 2), (22, 38, 2), (30, 56, 0)]), Line(Pale, &[(8, 0, 4),
        (13, 22, 4), (5, 42, 3), (11, 66, 0)])]),
    Fill(Coat, &[(-36, 0), (-32, -22), (-16, -36), (16, -36), (32, -22), (36, 0)]),
    Line(Trim, &[(-36, 0, 4), (0, 4, 4), (36, 0, 4)]), Spark(0, -16, 6),
];

pub const CRAB: Drawing = &[
    Mirrored(0, &[Line(Shade, &[(20, -20, 3), (42, -22, 3), (52, 0, 1)]), Line(Shade, &[(18, -16, 3), (34, -12, 3),
        (38, 0, 1)]), Line(Coat, &[(20, -30, 4), (42, -42, 4), (42, -56, 6)]), Line(Trim, &[(42, -56, 9),
        (50, -72, 7), (40, -90, 0)]), Line(Trim, &[(38, -58, 5), (30, -68, 4), (32, -80, 0)]), Line(Coat,
        &[(8, -38, 2), (10, -50, 2)])]),
    Oval(Coat, 0, -26, 29, 17), Eye(-10, -52, 3), Eye(10, -52, 3),
];

pub const SPIDER: Drawing = &[
    Line(Pale, &[(0, -70, 1), (0, -30, 1)]),
    Mirrored(0, &[Line(Shade, &[(4, 4, 3), (30, -34, 3), (44, -50, 0)]), Line(Shade, &[(4, 6, 3), (38, -16, 3),
        (62, -4, 0)]), Line(Shade, &[(4, 8, 3), (38, 10, 3), (56, 38, 0)]), Line(Shade, &[(4, 10, 3), (24, 28, 3),
        (26, 56, 0)])]),
    Oval(Coat, 0, -18, 20, 24), Fill(Trim, &[(-8, -32), (8, -32), (2, -20), (8, -8), (-8, -8), (-2, -20)]),
    Disc(Coat, 0, 12, 13), Mirrored(0, &[Line(Pale, &[(5, 22, 2), (3, 32, 0)])]), Eye(-5, 13, 3), Eye(5, 13, 3),
];

pub const BEETLE: Drawing = &[
    Mirrored(0, &[Line(Shade, &[(14, -12, 3), (36, -22, 3), (40, -42, 1)]), Line(Shade, &[(16, 6, 3), (40, 4, 3),
        (50, 18, 1)]), Line(Shade, &[(14, 22, 3), (34, 34, 3), (36, 54, 1)]), Line(Trim, &[(6, -34, 4), (16, -50, 3),
        (4, -66, 0)])]),
    Oval(Shade, 0, -30, 11, 9), Oval(Coat, 0, -14, 19, 12), Oval(Coat, 0, 18, 24, 30),
    Line(Ink, &[(0, -8, 1), (0, 47, 1)]), Mirrored(0, &[Disc(Trim, 12, 10, 5), Disc(Trim, 10, 28, 4)]),
    Eye(-6, -32, 2), Eye(6, -32, 2),
];

pub const MOTH: Drawing = &[
    Mirrored(0, &[Line(Coat, &[(4, -4, 4), (32, -24, 19), (46, -34, 15)]), Line(Shade, &[(4, 6, 4), (24, 26, 14),
        (30, 44, 4)]), Disc(Trim, 38, -28, 9), Disc(Ink, 38, -28, 4), Disc(Trim, 23, 26, 5), Line(Pale, &[(2, -24, 1),
        (8, -42, 1), (16, -48, 1)])]),
    Line(Pale, &[(0, -20, 6), (0, 0, 6), (0, 30, 2)]),
];
