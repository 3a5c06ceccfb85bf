//! The colours of what cards' pictures show.

use super::{Color32, hex};

pub const PALE: Color32 = hex(0xeee6d2);
pub const METAL: Color32 = hex(0x8d97a5);
pub const LEAF: Color32 = hex(0x4f9a3a);
pub const WOOD: Color32 = hex(0x70492a);
pub const FIRE: Color32 = hex(0xe8562a);

/// Fur, scales and clothes for white, blue, black, red, green and colourless.
pub const COATS: [[Color32; 6]; 6] = [
    [hex(0xe8e2d4), hex(0x3a5fa8), hex(0xa8802e), hex(0x8e2f36), hex(0x5b6f86), hex(0x7a5a9c)],
    [hex(0x1f4796), hex(0x13787e), hex(0x5a3ea0), hex(0x22304e), hex(0xb9cfe0), hex(0x9a3a6e)],
    [hex(0x2b2533), hex(0x5a2a72), hex(0x7c1c2c), hex(0x33523e), hex(0x55586a), hex(0x1f3552)],
    [hex(0xa82a20), hex(0x3a2a2c), hex(0xb8641e), hex(0x6c2246), hex(0x2f5866), hex(0x74452a)],
    [hex(0x27653a), hex(0x74492a), hex(0x1c5c62), hex(0x9a4a22), hex(0x6a7a26), hex(0x5a3a6c)],
    [hex(0x48566a), hex(0x96662c), hex(0x24707a), hex(0x8a3038), hex(0x53408c), hex(0x2c4f9a)],
];

/// With the words of a name that call for each.
pub const COATS_BY_NAME: [(&str, Color32); 6] = [
    ("blood crimson scarlet ruby red", hex(0x9c1c28)),
    ("gold golden gilded amber", hex(0xc0902a)),
    ("shadow black dark jet obsidian", hex(0x24202c)),
    ("white pearl ivory silver marble", hex(0xdcdce0)),
    ("emerald jade verdant moss green", hex(0x22784a)),
    ("sapphire azure cobalt blue", hex(0x2252b4)),
];

pub const TRIMS: [Color32; 9] = [
    hex(0xf0be46),
    hex(0xe8a23a),
    hex(0xe8603c),
    hex(0xd8404e),
    hex(0x4ccfc4),
    hex(0x6cb4f4),
    hex(0xb884ec),
    hex(0xee86b0),
    hex(0xb4d858),
];

/// The sheen of a foil card. These add light, and hide nothing.
pub const FOIL: [Color32; 4] = [
    Color32::from_rgb_additive(44, 6, 30),
    Color32::from_rgb_additive(34, 32, 0),
    Color32::from_rgb_additive(0, 36, 28),
    Color32::from_rgb_additive(8, 14, 52),
];

/// Common, uncommon, rare, mythic rare and special (CR 206.2).
pub const RARITIES: [Color32; 5] = [hex(0x16171b), hex(0xb9c6d2), hex(0xe2c066), hex(0xf07a2c), hex(0xb48cf7)];

pub mod skins {
    use super::{Color32, hex};

    pub const HUMAN: &[Color32] = &[hex(0xe8bc98), hex(0xc8946c), hex(0x9c6846), hex(0x744a32)];
    pub const GREEN: &[Color32] = &[hex(0x6fa046), hex(0x8c9a3c), hex(0x4c8c64)];
    pub const WATER: &[Color32] = &[hex(0x78b8d0), hex(0x6cc0ac), hex(0xa4a8e0)];
    pub const FIEND: &[Color32] = &[hex(0xa8382e), hex(0x6c3a6c), hex(0x6e4430)];
    pub const FUR: &[Color32] = &[hex(0xd49a48), hex(0x8c603c), hex(0x9a9aa2)];
    pub const DEAD: &[Color32] = &[hex(0x8ca488), hex(0x8c94a8)];
    pub const BONE: &[Color32] = &[super::PALE];
}
