//! The keywords that the rules implement themselves. Every other keyword expands to ordinary abilities.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Keyword {
    Flying,
    Reach,
    FirstStrike,
    DoubleStrike,
    Deathtouch,
    Lifelink,
    Trample,
    Vigilance,
    Haste,
    Defender,
    Menace,
    Hexproof,
    Shroud,
    Indestructible,
    Flash,
    Fear,
    Intimidate,
    Shadow,
    Horsemanship,
    Skulk,
    Infect,
    Wither,
    Changeling,
    Convoke,
    Improvise,
    Delve,
    SplitSecond,
}

crate::set::small_set!(Keywords, Keyword, u64);

impl Keyword {
    pub const ALL: [Keyword; 27] = {
        use Keyword::*;
        [
            Flying,
            Reach,
            FirstStrike,
            DoubleStrike,
            Deathtouch,
            Lifelink,
            Trample,
            Vigilance,
            Haste,
            Defender,
            Menace,
            Hexproof,
            Shroud,
            Indestructible,
            Flash,
            Fear,
            Intimidate,
            Shadow,
            Horsemanship,
            Skulk,
            Infect,
            Wither,
            Changeling,
            Convoke,
            Improvise,
            Delve,
            SplitSecond,
        ]
    };

    /// In lower case.
    pub fn name(self) -> &'static str {
        match self {
            Keyword::Flying => "flying",
            Keyword::Reach => "reach",
            Keyword::FirstStrike => "first strike",
            Keyword::DoubleStrike => "double strike",
            Keyword::Deathtouch => "deathtouch",
            Keyword::Lifelink => "lifelink",
            Keyword::Trample => "trample",
            Keyword::Vigilance => "vigilance",
            Keyword::Haste => "haste",
            Keyword::Defender => "defender",
            Keyword::Menace => "menace",
            Keyword::Hexproof => "hexproof",
            Keyword::Shroud => "shroud",
            Keyword::Indestructible => "indestructible",
            Keyword::Flash => "flash",
            Keyword::Fear => "fear",
            Keyword::Intimidate => "intimidate",
            Keyword::Shadow => "shadow",
            Keyword::Horsemanship => "horsemanship",
            Keyword::Skulk => "skulk",
            Keyword::Infect => "infect",
            Keyword::Wither => "wither",
            Keyword::Changeling => "changeling",
            Keyword::Convoke => "convoke",
            Keyword::Improvise => "improvise",
            Keyword::Delve => "delve",
            Keyword::SplitSecond => "split second",
        }
    }

    pub fn named(name: &str) -> Option<Keyword> {
        Keyword::ALL.into_iter().find(|keyword| keyword.name().eq_ignore_ascii_case(name))
    }
}
