//! A short, uneven wait before the table passes for someone, so that the others can't tell that they hold nothing.
//!
//! The question is open meanwhile, and looks to the others like any that is asked. Its own player never sees it.

use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rummage_model::Zone;
use rummage_rules::{Game, Prompt};

use super::seating::Seating;

const SHORTEST: Duration = Duration::from_millis(300);
/// Most waits are near the shortest, and a few reach this much more.
const SPREAD: Duration = Duration::from_millis(2_200);

impl Seating {
    /// For a priority that the table passes: how long to wait first, if a card in hand would have had the player asked.
    pub fn wait_before_passing(&self, game: &Game, prompt: &Prompt) -> Option<Duration> {
        let (seat, seat_state) = (prompt.player, &self.seat_states[prompt.player.index()]);
        let has_audience = self.in_pod && self.seats(|it| it.person).any(|other| other != seat);
        let is_telling = has_audience
            && seat_state.seat_options.preferences.hides_passing
            && game.seen_by(None, None).count(Zone::Hand, seat) > 0
            && seat_state.would_stop_for_a_card(game, prompt);
        is_telling.then(|| {
            let mut rng = ChaCha8Rng::seed_from_u64(self.bot_seed.wrapping_add(self.progress.decisions));
            SHORTEST + SPREAD.mul_f64(rng.random_range(0.0..1.0_f64).powi(3))
        })
    }

    /// The open question, unless the table is about to pass it.
    pub fn question(&self) -> Option<&Prompt> {
        self.open.as_ref().filter(|_| self.pass_wait.is_none()).map(|open| &open.prompt)
    }
}
