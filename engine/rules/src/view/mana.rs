//! What a seat knows of its own mana.

use super::Seen;

impl Seen<'_> {
    /// How much more than its available mana this seat could pay, by giving up other permanents, cards or life.
    pub fn mana_by_sacrifice(self) -> u32 {
        self.seat.map_or(0, |seat| self.game.most_mana_at_any_cost(seat)).saturating_sub(self.available_mana())
    }
}
