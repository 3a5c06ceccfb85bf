//! A draw that all players agree to (CR 104.4i).

use rummage_rules::{PlayerId, Record};

use super::Table;
use super::requests::{Handled, require};
use super::votes::Proposal;

impl Table {
    pub(super) fn offer_draw(&mut self, by: PlayerId) -> Handled {
        require(self.is_in_game(by) && self.game().outcome().is_none(), "Your game is already over.")?;
        let others: Vec<PlayerId> = self.people_in_game().filter(|seat| *seat != by).collect();
        require(!others.is_empty(), "Bots don't agree to a draw.")?;
        if let Some(absent) = others.iter().find(|seat| self.is_away(**seat)) {
            return Err(format!("A draw needs everyone, and {} is away.", self.seat_name(*absent)));
        }
        self.propose(by, Proposal::Draw, "for a draw".to_owned(), others)
    }

    pub(super) fn end_in_draw(&mut self, by: PlayerId) -> Handled {
        let record = Record::new(self.game().drawn_by_agreement());
        let record = record.reopened().ok_or("This game can't be ended in a draw.")?;
        self.return_to(record, self.seating.log.len());
        self.paused = None;
        self.announce_for_good(by, "'s offer is accepted, and the game is a draw");
        Ok(())
    }
}
