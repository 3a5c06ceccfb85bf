//! Meanings for lines whose wording is one of a kind. See `docs/cards.md`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rummage_model::Ability;
use serde::Deserialize;

#[derive(Deserialize)]
pub enum Meaning {
    /// Plainer rules English, an ability a line.
    Says(String),
    /// The model's notation.
    Is(Vec<Ability>),
}

pub fn parse() -> Result<BTreeMap<String, Meaning>, ron::error::SpannedError> {
    ron::from_str(include_str!("../../../assets/overrides.ron"))
}

// A test checks that the file parses.
static OVERRIDES: LazyLock<BTreeMap<String, Meaning>> = LazyLock::new(|| parse().unwrap_or_default());

/// The 64-bit FNV-1a hash of a line's rules text, which must never change.
pub fn key(rules: &str) -> String {
    let hash = rules
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3));
    format!("{hash:016x}")
}

pub fn find(rules: &str) -> Option<&'static Meaning> {
    OVERRIDES.get(&key(rules))
}
