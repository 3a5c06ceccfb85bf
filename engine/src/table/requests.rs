//! Checking and carrying out what viewers ask for.

use std::time::Instant;

use rummage_rules::{Answer, PlayerId, Purpose};

use super::seating::Author;
use super::{Table, Viewer};
use crate::{Request, Update};

/// The reason for a refusal.
pub(super) type Handled = Result<(), String>;

pub(super) fn require(holds: bool, refusal: &str) -> Handled {
    if holds { Ok(()) } else { Err(refusal.to_owned()) }
}

impl Table {
    /// A request that is refused changes nothing, and its viewer gets [`Update::Refused`].
    pub fn handle(&mut self, viewer: Viewer, request: Request, now: Instant) {
        self.tick(now);
        let pace = self.pace();
        let handled = match (viewer, request) {
            (Viewer::Seat(seat), request) if self.people().contains(&seat) => self.carry_out(seat, request),
            (Viewer::Spectator(number), Request::Prefer(preferences)) => {
                self.spectators.entry(number).and_modify(|spectator| spectator.pace = preferences.pace);
                Ok(())
            }
            _ => Err("Only a player can do that.".to_owned()),
        };
        if self.pace() < pace {
            self.display_time_left = self.display_time_left.min(self.pace());
        }
        if let Err(reason) = handled {
            self.tell(viewer, Update::Refused(reason));
        }
    }

    fn carry_out(&mut self, seat: PlayerId, request: Request) -> Handled {
        match request {
            Request::Answer { question, answer } => self.answer(seat, question, answer)?,
            Request::AnswerAlike { question, answer } => self.answer_alike(seat, question, answer)?,
            Request::ActivateTimes { question, action, times } => self.activate_times(seat, question, action, times)?,
            Request::Concede => self.concede(seat)?,
            Request::PassUntilMyTurn(on) => self.pass_until_my_turn(seat, on),
            Request::Prefer(preferences) => {
                self.seating.set_options(seat, |seat_options| seat_options.preferences = preferences)
            }
            Request::ShowHand(on) => {
                if on != self.seating.seat_states[seat.index()].seat_options.shows_hand {
                    self.seating.set_options(seat, |seat_options| seat_options.shows_hand = on);
                    self.show();
                }
            }
            Request::Pause(on) => {
                require(!on || self.has_a_say(seat), "Only those still in the game can pause it.")?;
                self.set_paused(on.then_some(seat));
            }
            Request::Undo => self.propose_going_back(seat, None)?,
            Request::Rewind(moment) => self.propose_going_back(seat, Some(moment))?,
            Request::OfferDraw => self.offer_draw(seat)?,
            Request::MoveOn(other) => self.propose_moving_on(seat, other)?,
            Request::GoOn => self.propose_going_on(seat)?,
            Request::StandIn(on) => self.ask_for_stand_in(seat, on)?,
            Request::Agree(yes) => self.vote(seat, yes)?,
            Request::ShowLoop(on) => self.show_loop(seat, on)?,
            Request::Repeat(times) => self.propose_repeats(seat, times)?,
            Request::Allow(most) => self.allow_repeats(seat, most)?,
            Request::Deal(dealing) => self.deal(seat, dealing)?,
            Request::PlayOn { assisted } => self.play_on(assisted)?,
        }
        Ok(())
    }

    pub fn is_in_game(&self, seat: PlayerId) -> bool {
        self.game().seen_by(None, None).players().any(|player| player == seat)
    }

    /// One who is out can't hold up the people who play on.
    pub(super) fn has_a_say(&self, seat: PlayerId) -> bool {
        self.is_in_game(seat)
            || !self.seating.seats(|seat_state| !seat_state.is_bots()).any(|other| self.is_in_game(other))
    }

    pub(super) fn answer(&mut self, seat: PlayerId, question: u64, answer: Answer) -> Handled {
        require(question == self.seating.seat_states[seat.index()].question, "That question is no longer open.")?;
        let open = self.seating.open.as_ref().filter(|open| open.prompt.player == seat);
        let prompt = &open.ok_or("You are not being asked.")?.prompt;
        if let Answer::Concede(conceder) = answer {
            require(conceder == seat, "You can concede only for yourself.")?;
            return self.concede(seat);
        }
        require(!self.is_held(), "The game is paused.")?;
        prompt.check(&answer).map_err(|refusal| refusal.to_string())?;
        self.check_deals(question, &answer)?;
        self.act_or_ask(seat, answer)
    }

    /// Answers the open question.
    pub(super) fn give(&mut self, answer: Answer, author: Author) {
        self.seating.given = Some((answer, author));
        self.step();
        self.seating.given = None;
    }

    pub(super) fn concede(&mut self, seat: PlayerId) -> Handled {
        require(self.is_in_game(seat) && self.game().outcome().is_none(), "Your game is already over.")?;
        self.seating.set_options(seat, |seat_options| seat_options.conceding = true);
        self.display_time_left = Default::default();
        self.set_paused(self.paused.filter(|by| *by != seat));
        self.end_vote();
        if self.seating.open.is_some() {
            self.step();
        }
        Ok(())
    }

    fn pass_until_my_turn(&mut self, seat: PlayerId, on: bool) {
        self.seating.set_options(seat, |seat_options| seat_options.passing = on);
        self.seating.seat_states[seat.index()].viewer_state.stale = true;
        let prompt = self.seating.open.as_ref().map(|open| &open.prompt);
        if on && !self.is_held() && prompt.is_some_and(|it| it.player == seat && it.purpose == Purpose::Priority) {
            self.mark_action(seat, &Answer::Pass);
            self.give(Answer::Pass, Author::Person);
        }
    }
}
