//! What the table keeps for one seat.

use std::time::Duration;

use rummage_bot::Level;
use rummage_rules::{Answer, Game, Prompt, Purpose, Shape};
use serde::{Deserialize, Serialize};

use super::viewers::ViewerState;
use crate::Preferences;
use crate::auto_pass::{Response, Situation, Top};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SeatState {
    pub person: bool,
    /// The name of a person who has taken the seat over from another, or from a bot.
    pub player: Option<String>,
    /// See [`crate::Seat::deck`].
    pub deck: String,
    /// Of its bot, or of one that stands in.
    pub level: Level,
    pub seat_options: SeatOptions,
    /// The number of its open question, or of its next. Each seat counts its own, so it tells nothing of the others.
    pub question: u64,
    /// See [`Situation::acted`].
    pub acted: bool,
    /// The table doesn't answer the next prompt: the game has just come back to it.
    pub must_ask: bool,
    /// The time taken over the open question.
    pub on_question: Duration,
    /// The time taken in this turn.
    pub on_turn: Duration,
    /// How long the player has been gone, if they are.
    #[serde(skip)]
    pub away: Option<Duration>,
    #[serde(skip)]
    pub viewer_state: ViewerState,
}

/// How a person wants their seat played.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SeatOptions {
    pub preferences: Preferences,
    /// Until their next turn.
    pub passing: bool,
    pub shows_hand: bool,
    pub stand_in: bool,
    /// The bot stands in by their own wish or the table's, so the game does not wait for them.
    pub excused: bool,
    /// At the next prompt, whoever's it is.
    pub conceding: bool,
}

impl SeatState {
    pub fn new(bot: Option<Level>) -> SeatState {
        SeatState { person: bot.is_none(), level: bot.unwrap_or_default(), ..SeatState::default() }
    }

    pub fn is_bots(&self) -> bool {
        !self.person || self.seat_options.stand_in
    }

    /// What the table answers for the person, if it does.
    pub fn automatic_answer(&self, game: &Game, prompt: &Prompt, is_showing_loop: bool) -> Option<Answer> {
        let SeatOptions { preferences, passing, .. } = &self.seat_options;
        match (&prompt.purpose, &prompt.shape) {
            _ if self.must_ask => None,
            (Purpose::Priority, Shape::Action { offers, tools }) => {
                let seen = game.seen_by(Some(prompt.player), Some(prompt));
                // CR 723.5: the turn of a player whom they control is as their own.
                let situation = Situation::of(seen, prompt.on_behalf_of.unwrap_or(prompt.player), offers, *tools);
                let until_my_turn = *passing && prompt.on_behalf_of.is_none();
                // Mana that could be spent is not passed away.
                let has_mana = situation.top == Top::Empty
                    && situation.response > Response::Nothing
                    && seen.has_mana_to_lose(prompt.decided_for());
                let situation =
                    Situation { acted: self.acted || is_showing_loop || has_mana, until_my_turn, ..situation };
                (!situation.stops(preferences)).then_some(Answer::Pass)
            }
            // The rules ask so that the player could still cancel.
            (Purpose::Select(..), Shape::Pick(pick)) if prompt.cancellable && prompt.shown.is_empty() => {
                let is_forced = pick.min == pick.candidates.len() && !pick.rule.repeats();
                (is_forced && !preferences.full_control).then(|| prompt.default_answer())
            }
            (_, Shape::Payment(payment)) => {
                (preferences.auto_tap && payment.plan.is_some() && !payment.costly).then_some(Answer::Pay)
            }
            _ => None,
        }
    }

    /// Whether they would be asked at this priority if they held a spell that they could cast.
    pub fn would_stop_for_a_card(&self, game: &Game, prompt: &Prompt) -> bool {
        let seen = game.seen_by(Some(prompt.player), Some(prompt));
        let situation = Situation::of(seen, prompt.on_behalf_of.unwrap_or(prompt.player), &[], false);
        let acted = situation.top == Top::Empty && seen.has_mana_to_lose(prompt.decided_for());
        let situation =
            Situation { response: Response::Card, acted, until_my_turn: self.seat_options.passing, ..situation };
        prompt.purpose == Purpose::Priority && situation.stops(&self.seat_options.preferences)
    }

    pub fn note(&mut self, prompt: &Prompt, answer: &Answer) {
        self.close_question();
        self.must_ask = false;
        if prompt.purpose == Purpose::Priority || *answer == Answer::Cancel {
            self.acted = makes_mana(prompt, answer) || matches!(answer, Answer::Tool(_) | Answer::Cancel);
        }
    }

    pub fn close_question(&mut self) {
        self.question = self.question.wrapping_add(1);
        self.on_question = Duration::ZERO;
    }
}

pub(super) fn makes_mana(prompt: &Prompt, answer: &Answer) -> bool {
    let (Shape::Action { offers, .. }, Answer::Act(action)) = (&prompt.shape, answer) else { return false };
    offers.iter().any(|offer| offer.action == *action && offer.mana)
}
