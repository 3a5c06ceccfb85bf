//! "The first time you would draw a card each turn".

use rummage_model::Step;

use crate::state::{Event, EventKind, Key};
use crate::{Game, PlayerId};

impl Game {
    /// Whether the player's next draw is the first of their draw step.
    fn is_step_draw(&self, player: PlayerId) -> bool {
        let is_draw = |event: &Event| event.kind == EventKind::Drew && event.player == player;
        self.turn.step == Step::Draw
            && self.is_active(player)
            && !self.events_since(self.turn.step_began).iter().any(is_draw)
    }

    /// What stands for a draw of theirs that is replaced, among the things that were used this turn.
    pub(super) fn replaced_draw(&self, player: PlayerId) -> Key {
        Key::Draw(player, self.is_step_draw(player))
    }

    /// Whether they have neither drawn nor had a draw replaced this turn, perhaps leaving out each draw step's first.
    pub(super) fn is_first_draw(&self, player: PlayerId, beyond_draw_step: bool) -> bool {
        let mut is_left_out = false;
        for event in &self.turn.history {
            if let EventKind::Began(step) = event.kind {
                is_left_out = beyond_draw_step && step == Step::Draw && self.is_active(player);
            } else if event.kind == EventKind::Drew && event.player == player && !std::mem::take(&mut is_left_out) {
                return false;
            }
        }
        let was_replaced = |in_step| self.turn.used.contains(&Key::Draw(player, in_step));
        !was_replaced(false) && if beyond_draw_step { !self.is_step_draw(player) } else { !was_replaced(true) }
    }
}
