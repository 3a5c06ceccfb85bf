//! Weapons, treasures and tools.

use super::beasts::PALE_FEATHERS;
use super::people::{AXE, BANNER, BLADE, BOW, HELM, MALLET, STAFF};
use super::signs::FLAME;
use super::{Drawing, Paint::*, Part::*};

/// Each with the words that call for it.
pub const NAMED: &[(&str, Drawing)] = &[
    ("sword blade saber dagger knife edge", SWORD), ("axe cleaver hatchet", WAR_AXE),
    ("hammer maul mace anvil forge smash", HAMMER), ("bow arrow longbow shot", LONGBOW),
    ("staff wand rod scepter spear lance", WAND),
    ("shield aegis protection guard ward defense intervention armor plate mail", SHIELD),
    ("boots greaves sandals shoes", BOOTS), ("helm helmet", HELMET),
    ("crown diadem monarch throne king queen reign", DIADEM), ("ring band loop", RING),
    ("signet seal sigil coin emblem", SIGNET), ("talisman amulet pendant medallion locket charm necklace", AMULET),
    ("gem mox diamond jewel opal prism crystal shard powerstone", GEM),
    ("gem mox jewel crystal shard geode", CRYSTALS), ("stone rock hedron ingot boulder meteor", STONE),
    ("obelisk monolith monument pillar idol totem", OBELISK), ("orb pearl sphere globe lens", SPHERE),
    ("gear engine machine clock dynamo reactor contraption cog", GEAR),
    ("treasure vault chest hoard gold riches bounty tithe coffer", CHEST),
    ("chalice cup goblet grail bowl cauldron font", CHALICE), ("vial potion elixir flask bottle blood brew", VIAL),
    ("lantern lamp torch beacon candle light", LANTERN),
    ("book tome study library grimoire codex knowledge lore research tutor lesson", BOOK),
    ("book tome study grimoire codex knowledge lore research tutor", TOME),
    ("scroll tutor lesson lore decree edict command pact", PARCHMENT),
    ("map atlas chart expedition journey explore path", MAP), ("key keyrune lock secret", KEY),
    ("clue mirror glass investigation", LENS), ("hourglass time temporal hour moment", HOURGLASS),
    ("horn call bell song chord rally", HORN), ("banner standard flag anthem crusade", STANDARD),
    ("altar shrine ritual offering sacrifice rite pyre", ALTAR), ("food feast apple fruit harvest", FEAST),
    ("vehicle ship vessel boat galleon harbor port cove", SHIP), ("vehicle wagon chariot caravan cart", WAGON),
];

pub const SWORD: Drawing = &[
    Placed(BLADE, -20, 24, 150, 38), Spark(-14, 17, 3),
];

pub const WAR_AXE: Drawing = &[
    Placed(AXE, 0, 0, 150, 20),
];

pub const HAMMER: Drawing = &[
    Placed(MALLET, 0, 0, 150, 25),
];

pub const LONGBOW: Drawing = &[
    Placed(BOW, 0, 0, 130, -30),
];

pub const WAND: Drawing = &[
    Placed(STAFF, 0, 0, 100, 35),
];

pub const SHIELD: Drawing = &[
    Fill(Metal, &[(-38, -42), (0, -50), (38, -42), (36, 8), (0, 52), (-36, 8)]),
    Fill(Coat, &[(-31, -36), (0, -43), (31, -36), (29, 5), (0, 42), (-29, 5)]),
    Fill(Trim, &[(-30, -6), (0, -28), (30, -6), (29, 8), (0, -12), (-29, 8)]), Spark(0, 12, 4),
];

pub const BOOTS: Drawing = &[
    Placed(PALE_FEATHERS, -12, -52, -55, 0),
    Fill(Coat, &[(-16, -72), (14, -72), (12, -26), (42, -14), (44, 0), (-18, 0)]),
    Line(Trim, &[(-17, -70, 5), (15, -70, 5)]), Line(Shade, &[(-17, -2, 3), (43, -2, 3)]),
    Line(Trim, &[(-14, -30, 2), (11, -28, 2)]),
];

pub const HELMET: Drawing = &[
    Placed(HELM, 0, 0, 400, 0),
];

pub const DIADEM: Drawing = &[
    Fill(Trim, &[(-38, 24), (-48, -26), (-22, -2), (0, -40), (22, -2), (48, -26), (38, 24)]),
    Line(Coat, &[(-38, 22, 6), (38, 22, 6)]), Mirrored(0, &[Disc(Pale, 48, -28, 5), Disc(Coat, 22, 8, 4)]),
    Spark(0, -42, 5), Disc(Coat, 0, 2, 7),
];

pub const RING: Drawing = &[
    Ring(Trim, 0, 10, 32, 11), Ring(Pale, 0, 10, 28, 2), Fill(Metal, &[(-14, -20), (-18, -32), (18, -32), (14, -20)]),
    Fill(Coat, &[(-16, -32), (-9, -46), (9, -46), (16, -32), (0, -22)]), Spark(0, -36, 4),
];

pub const SIGNET: Drawing = &[
    Around(12, 0, 0, &[Disc(Coat, 0, -36, 9)]), Disc(Coat, 0, 0, 38), Ring(Trim, 0, 0, 28, 4),
    Around(3, 0, 0, &[Fill(Trim, &[(0, -23), (8, -4), (-8, -4)])]), Spark(0, 0, 4),
];

pub const AMULET: Drawing = &[
    Mirrored(0, &[Line(Metal, &[(0, -10, 2), (24, -32, 2), (28, -58, 2)])]),
    Fill(Trim, &[(0, -18), (28, 14), (0, 54), (-28, 14)]), Fill(Coat, &[(0, -6), (18, 14), (0, 40), (-18, 14)]),
    Spark(0, 14, 5),
];

pub const GEM: Drawing = &[
    Fill(Coat, &[(-44, -12), (-24, -36), (24, -36), (44, -12), (0, 44)]),
    Fill(Trim, &[(-24, -36), (24, -36), (16, -12), (-16, -12)]), Fill(Shade, &[(16, -12), (44, -12), (0, 44)]),
    Fill(Pale, &[(-44, -12), (-24, -36), (-16, -12)]), Spark(-16, -12, 3),
];

pub const CRYSTALS: Drawing = &[
    Fill(Shade, &[(-12, 0), (-44, -34), (-44, -56), (-24, -48), (4, 0)]),
    Fill(Trim, &[(0, 0), (24, -58), (44, -68), (44, -44), (16, 0)]),
    Fill(Coat, &[(-14, 0), (-18, -72), (0, -100), (16, -72), (12, 0)]), Fill(Pale, &[(0, -100), (16, -72), (4, -66)]),
    Line(Metal, &[(-34, -3, 6), (34, -3, 6)]), Spark(0, -66, 4),
];

pub const STONE: Drawing = &[
    Fill(Metal, &[(-30, -30), (6, -48), (36, -18), (30, 28), (-4, 46), (-38, 14)]),
    Fill(Shade, &[(6, -48), (36, -18), (30, 28), (-4, 46), (10, 0)]),
    Line(Trim, &[(-18, -16, 2), (-4, -22, 2), (-12, 4, 2), (0, 16, 2)]), Spark(-8, -4, 3),
    Fill(Metal, &[(44, 24), (54, 30), (46, 42)]), Fill(Metal, &[(-50, -30), (-42, -42), (-38, -30)]),
];

pub const OBELISK: Drawing = &[
    Mirrored(0, &[Fill(Shade, &[(30, -42), (38, -30), (39, 0), (24, 0), (25, -34)])]),
    Fill(Metal, &[(0, -108), (12, -90), (17, 0), (-17, 0), (-12, -90)]),
    Fill(Coat, &[(0, -108), (12, -90), (17, 0), (3, 0)]), Spark(-1, -74, 4), Disc(Trim, -2, -54, 3),
    Disc(Trim, -2, -40, 3), Disc(Trim, -2, -26, 3),
];

pub const SPHERE: Drawing = &[
    Fill(Metal, &[(-26, 0), (-14, -22), (14, -22), (26, 0)]), Disc(Coat, 0, -52, 34),
    Line(Trim, &[(-24, -44, 0), (-4, -36, 4), (16, -50, 3), (4, -64, 0)]), Line(Pale, &[(-22, -62, 1), (-12, -76, 3)]),
    Spark(2, -52, 5), Line(Trim, &[(-18, -20, 4), (18, -20, 4)]),
];

pub const GEAR: Drawing = &[
    Around(8, -10, -8, &[Fill(Metal, &[(-7, -26), (-5, -42), (5, -42), (7, -26)])]), Ring(Metal, -10, -8, 23, 16),
    Around(6, 32, 30, &[Fill(Trim, &[(-5, -12), (-4, -24), (4, -24), (5, -12)])]), Ring(Trim, 32, 30, 11, 9),
    Spark(-10, -8, 6),
];

pub const CHEST: Drawing = &[
    Fill(Shade, &[(-36, -44), (-30, -78), (30, -78), (36, -44)]), Oval(Trim, 0, -44, 32, 14),
    Fill(Wood, &[(-40, -42), (40, -42), (36, 0), (-36, 0)]),
    Mirrored(0, &[Line(Metal, &[(26, -40, 3), (24, -2, 3)]), Oval(Trim, 48, -4, 8, 4)]),
    Fill(Trim, &[(-6, -38), (6, -38), (6, -22), (-6, -22)]), Spark(-8, -52, 4),
];

pub const CHALICE: Drawing = &[
    Line(Trim, &[(0, -46, 5), (0, -8, 4)]), Fill(Trim, &[(-22, 0), (0, -14), (22, 0)]),
    Fill(Trim, &[(-32, -86), (32, -86), (26, -58), (0, -42), (-26, -58)]), Oval(Coat, 0, -86, 31, 7),
    Disc(Coat, 0, -64, 6), Spark(0, -98, 5),
];

pub const VIAL: Drawing = &[
    Line(Pale, &[(0, -42, 9), (0, -10, 9)]), Disc(Pale, 0, 16, 32), Oval(Coat, 0, 18, 27, 25),
    Line(Wood, &[(0, -52, 7), (0, -46, 7)]), Disc(Trim, -8, 20, 5), Disc(Trim, 10, 8, 3), Spark(6, 28, 3),
];

pub const LANTERN: Drawing = &[
    Ring(Metal, 0, -48, 9, 3), Fill(Metal, &[(-24, -22), (0, -42), (24, -22)]),
    Fill(Trim, &[(-20, -22), (20, -22), (16, 32), (-16, 32)]),
    Mirrored(0, &[Line(Metal, &[(20, -22, 2), (16, 32, 2)])]), Line(Metal, &[(-20, 34, 4), (20, 34, 4)]),
    Spark(0, 6, 10),
];

pub const BOOK: Drawing = &[
    Fill(Coat, &[(-54, -18), (54, -18), (56, 30), (0, 36), (-56, 30)]),
    Mirrored(0, &[Fill(Pale, &[(1, -18), (22, -30), (48, -26), (50, 22), (24, 18), (1, 28)]), Line(Metal,
        &[(10, -10, 1), (24, -17, 1), (40, -15, 1)]), Line(Metal, &[(10, 2, 1), (24, -5, 1), (40, -3, 1)]),
        Line(Metal, &[(10, 14, 1), (24, 7, 1), (40, 9, 1)])]),
    Line(Trim, &[(0, 26, 3), (4, 48, 3)]), Spark(0, -42, 5),
];

pub const TOME: Drawing = &[
    Fill(Pale, &[(-28, -38), (38, -42), (38, 40), (-28, 46)]),
    Fill(Coat, &[(-34, -46), (32, -46), (32, 40), (-34, 46)]),
    Fill(Shade, &[(-34, -46), (-24, -46), (-24, 45), (-34, 46)]), Ring(Trim, 4, -4, 15, 4), Spark(4, -4, 5),
    Line(Metal, &[(24, -4, 4), (40, -4, 4)]), Fill(Trim, &[(32, -46), (32, -30), (16, -46)]),
    Fill(Trim, &[(32, 40), (16, 41), (32, 24)]),
];

pub const PARCHMENT: Drawing = &[
    Fill(Pale, &[(-28, -38), (30, -38), (26, 36), (-32, 36)]), Line(Coat, &[(-32, -40, 7), (36, -40, 7)]),
    Line(Coat, &[(-38, 38, 7), (30, 38, 7)]), Line(Wood, &[(-16, -20, 1), (18, -20, 1)]),
    Line(Wood, &[(-17, -8, 1), (12, -8, 1)]), Line(Wood, &[(-18, 4, 1), (2, 4, 1)]),
    Line(Trim, &[(12, 22, 3), (6, 52, 3)]), Disc(Trim, 12, 16, 10),
];

pub const MAP: Drawing = &[
    Fill(Pale, &[(-48, -30), (-16, -38), (16, -28), (48, -36), (48, 30), (16, 38), (-16, 28), (-48, 36)]),
    Fill(Metal, &[(-16, -38), (16, -28), (16, 38), (-16, 28)]),
    Line(Coat, &[(-36, 20, 2), (-20, -6, 2), (4, 12, 2), (26, -10, 2)]), Line(Trim, &[(24, -22, 3), (38, -8, 3)]),
    Line(Trim, &[(38, -22, 3), (24, -8, 3)]),
];

pub const KEY: Drawing = &[
    Ring(Trim, -26, -24, 17, 9), Line(Trim, &[(-14, -12, 5), (38, 40, 5)]), Line(Trim, &[(34, 36, 4), (22, 48, 4)]),
    Line(Trim, &[(22, 24, 4), (12, 34, 4)]), Spark(-26, -24, 4),
];

pub const LENS: Drawing = &[
    Line(Wood, &[(18, 18, 5), (46, 46, 7)]), Disc(Coat, -10, -10, 31), Ring(Trim, -10, -10, 33, 7),
    Line(Pale, &[(-30, -14, 1), (-24, -26, 3), (-12, -31, 1)]),
];

pub const HOURGLASS: Drawing = &[
    Fill(Pale, &[(-24, -42), (24, -42), (20, -20), (4, 0), (20, 20), (24, 42), (-24, 42), (-20, 20), (-4, 0),
        (-20, -20)]),
    Fill(Trim, &[(-16, -22), (16, -22), (0, -2)]), Fill(Trim, &[(0, 18), (22, 42), (-22, 42)]),
    Line(Coat, &[(-32, -45, 5), (32, -45, 5)]), Line(Coat, &[(-32, 45, 5), (32, 45, 5)]),
    Mirrored(0, &[Line(Wood, &[(30, -42, 2), (30, 42, 2)])]),
];

pub const HORN: Drawing = &[
    Line(Pale, &[(-48, -26, 2), (-32, 12, 7), (4, 22, 12), (34, -4, 18)]), Disc(Trim, 38, -10, 19),
    Disc(Ink, 39, -11, 13), Line(Trim, &[(-26, 4, 2), (-34, 18, 2)]), Line(Trim, &[(2, 10, 3), (2, 34, 3)]),
];

pub const STANDARD: Drawing = &[
    Placed(BANNER, -12, -56, 100, 0),
];

pub const ALTAR: Drawing = &[
    Placed(FLAME, 0, -72, 60, 0), Fill(Metal, &[(-26, -36), (26, -36), (30, 0), (-30, 0)]),
    Fill(Coat, &[(-42, -46), (42, -46), (36, -32), (-36, -32)]),
    Fill(Trim, &[(-10, -46), (10, -46), (10, -16), (0, -8), (-10, -16)]),
];

pub const FEAST: Drawing = &[
    Oval(Metal, 0, -5, 52, 6), Disc(Trim, -18, -30, 24), Line(Wood, &[(-18, -52, 2), (-14, -66, 2)]),
    Line(Leaf, &[(-14, -60, 1), (0, -68, 6), (12, -64, 0)]), Line(Wood, &[(14, -18, 12), (36, -22, 13)]),
    Oval(Pale, -26, -38, 4, 6),
];

pub const SHIP: Drawing = &[
    Line(Wood, &[(0, -20, 2), (0, -104, 2)]), Fill(Pale, &[(4, -96), (34, -76), (40, -52), (32, -34), (4, -34)]),
    Fill(Pale, &[(-4, -86), (-4, -34), (-42, -34)]), Fill(Trim, &[(0, -106), (-22, -100), (0, -94)]),
    Fill(Coat, &[(-54, -34), (-30, -26), (36, -26), (62, -36), (38, 0), (-38, 0)]),
    Line(Trim, &[(-42, -19, 2), (46, -19, 2)]),
];

pub const WAGON: Drawing = &[
    Line(Wood, &[(40, -28, 2), (66, -36, 2)]),
    Fill(Pale, &[(-46, -44), (-50, -72), (-34, -84), (26, -84), (42, -72), (38, -44)]),
    Line(Metal, &[(-18, -83, 1), (-18, -45, 1)]), Line(Metal, &[(10, -83, 1), (10, -45, 1)]),
    Fill(Coat, &[(-50, -46), (42, -46), (38, -22), (-46, -22)]),
    Mirrored(-4, &[Disc(Ink, 26, -17, 15), Ring(Trim, 26, -17, 15, 5), Disc(Metal, 26, -17, 5)]),
];
