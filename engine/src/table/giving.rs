//! Giving an absent person's seat to another, who then sees its hand.

use std::time::Instant;

use rummage_rules::PlayerId;

use super::Table;
use super::requests::require;
use super::votes::Proposal;

impl Table {
    /// Asks the game's other people, of whom at least half must be here. The error is the reason for a refusal.
    pub fn ask_to_give_seat(&mut self, by: PlayerId, seat: PlayerId, to: &str, now: Instant) -> Result<(), String> {
        self.tick(now);
        let others: Vec<PlayerId> = self.people_in_game().filter(|other| ![by, seat].contains(other)).collect();
        let voters: Vec<PlayerId> = others.iter().copied().filter(|other| !self.is_away(*other)).collect();
        require(
            2 * voters.len() >= others.len(),
            "That needs the table's consent, and too few of the others are here.",
        )?;
        let what = format!("to give {}'s seat, with its hand, to {to}", self.seat_name(seat));
        self.propose(by, Proposal::GiveSeat(seat), what, voters)
    }

    /// The seat that the table has just agreed to give away. [`Table::seat_person`] does so.
    pub fn take_agreed_seat(&mut self) -> Option<PlayerId> {
        self.votes.agreed_seat.take()
    }
}
