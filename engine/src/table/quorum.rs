//! A game waits for its people. Fewer than half of them are no quorum.

use std::time::{Duration, Instant};

use rummage_rules::PlayerId;

use super::Table;
use super::requests::{Handled, require};
use super::votes::Proposal;
use crate::Waiting;

/// A game that has lacked its quorum for longer than this is adjourned, and waits for everyone.
const OUTAGE: Duration = Duration::from_secs(120);
/// How long a connected player must have left a question open before the others can move them on.
const IDLE: Duration = Duration::from_secs(60);

impl Table {
    /// For a game that is opened again. It waits until all its people are back, or a quorum agrees to go on.
    pub fn adjourn(&mut self, now: Instant) {
        self.people().into_iter().for_each(|seat| self.dropped(seat, now));
        self.waited = self.waited.map(|_| Duration::MAX);
    }

    /// A game that waits goes on as soon as it has its quorum, as after a short outage.
    pub fn go_on_at_quorum(&mut self) {
        self.waited = self.waited.map(|_| Duration::ZERO);
        self.review_quorum();
    }

    /// A bot plays the seat, and the table does not wait for its person, until they take it back.
    pub fn excuse(&mut self, seat: PlayerId, now: Instant) {
        self.hand_to_bot(seat, true, now);
        if self.people().contains(&seat) {
            self.seating.set_options(seat, |seat_options| seat_options.excused = true);
        }
        self.review_quorum();
    }

    pub(super) fn is_away(&self, seat: PlayerId) -> bool {
        self.seating.seat_states[seat.index()].away.is_some()
    }

    pub(super) fn people_in_game(&self) -> impl Iterator<Item = PlayerId> {
        let people = self.seating.seats(|seat_state| seat_state.person && !seat_state.seat_options.conceding);
        people.filter(|seat| self.is_in_game(*seat))
    }

    /// Of those whom the game is for: who is here, and who is not.
    fn attendance(&self) -> (Vec<PlayerId>, Vec<PlayerId>) {
        let is_counted = |seat: &PlayerId| {
            self.game().outcome().is_none() && !self.seating.seat_states[seat.index()].seat_options.excused
        };
        self.people_in_game().filter(is_counted).partition(|seat| !self.is_away(*seat))
    }

    pub(super) fn waiting(&self) -> Option<Waiting> {
        self.waited?;
        let (present, absent) = self.attendance();
        Some(Waiting { has_quorum: present.len() >= absent.len(), absent })
    }

    /// Call it whenever someone may have come, gone or lost.
    pub(super) fn review_quorum(&mut self) {
        let (present, absent) = self.attendance();
        let waited = if present.len() < absent.len() {
            self.waited.or(Some(Duration::ZERO))
        } else {
            self.waited.filter(|waited| *waited > OUTAGE && !absent.is_empty())
        };
        if std::mem::replace(&mut self.waited, waited).is_some() != waited.is_some() {
            self.show();
        }
    }

    pub(super) fn propose_going_on(&mut self, by: PlayerId) -> Handled {
        let (mut present, absent) = self.attendance();
        require(self.waited.is_some(), "The game is waiting for nobody.")?;
        require(present.contains(&by), "Only those still in the game can decide that.")?;
        require(present.len() >= absent.len(), "At least half of the players must be here.")?;
        present.retain(|seat| *seat != by);
        let names: Vec<String> = absent.iter().map(|seat| self.seat_name(*seat)).collect();
        self.propose(by, Proposal::GoOn, format!("to go on without {}", names.join(" and ")), present)
    }

    /// Bots hold the seats whatever the house rules say: nobody loses by being late.
    pub(super) fn go_on(&mut self) -> Handled {
        let (present, absent) = self.attendance();
        require(present.len() >= absent.len(), "At least half of the players must be here.")?;
        absent.into_iter().for_each(|seat| self.excuse(seat, self.now));
        Ok(())
    }

    /// A player who is connected has a vote too, so anyone who is really there can stop it.
    pub(super) fn propose_moving_on(&mut self, by: PlayerId, seat: PlayerId) -> Handled {
        require(self.is_in_game(by) && self.game().outcome().is_none(), "Your game is already over.")?;
        require(self.waited.is_none(), "The game is waiting for its players.")?;
        let mut voters = self.voters(by);
        require(voters.contains(&seat), "The table is not waiting for them.")?;
        let is_idle = self.seating.asked() == Some(seat) && self.seating.seat_states[seat.index()].on_question >= IDLE;
        require(is_idle || self.is_away(seat), "They are connected, and have not yet taken a minute to answer.")?;
        voters.retain(|voter| !self.is_away(*voter));
        let what = format!("to let a bot play for {} until they are back", self.seat_name(seat));
        self.propose(by, Proposal::MoveOn(seat), what, voters)
    }

    pub(super) fn ask_for_stand_in(&mut self, seat: PlayerId, on: bool) -> Handled {
        if on {
            require(self.waited.is_none(), "The game is waiting for its players.")?;
            self.excuse(seat, self.now);
        } else {
            self.hand_to_bot(seat, false, self.now);
        }
        Ok(())
    }
}
