//! Whether a noun phrase is of players, permanents, cards, spells or abilities.

/// A set of the sorts of thing that a noun phrase can be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sort(u8);

impl Sort {
    pub const PLAYER: Sort = Sort(1);
    pub const PERMANENT: Sort = Sort(2);
    pub const CARD: Sort = Sort(4);
    pub const SPELL: Sort = Sort(8);
    pub const ABILITY: Sort = Sort(16);
    pub const MOVABLE: Sort = Sort::PERMANENT.or(Sort::CARD);
    pub const STACK: Sort = Sort::SPELL.or(Sort::ABILITY);
    pub const OBJECT: Sort = Sort::MOVABLE.or(Sort::STACK);
    pub const DAMAGEABLE: Sort = Sort::PLAYER.or(Sort::PERMANENT);
    pub const ANY: Sort = Sort::OBJECT.or(Sort::PLAYER);

    pub const fn or(self, other: Sort) -> Sort {
        Sort(self.0 | other.0)
    }

    pub fn meets(self, other: Sort) -> bool {
        self.0 & other.0 != 0
    }

    pub fn within(self, other: Sort) -> bool {
        self.0 & !other.0 == 0
    }
}
