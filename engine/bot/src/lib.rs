//! Computer players. `docs/bots.md` tells how they play.
//!
//! Internal to Rummage: nothing here is a stable interface.

mod combat;
mod easy;
mod evaluator;
mod hard;
mod normal;
mod playout;
mod random;
mod restraint;
mod stance;
mod threat;

use std::cell::LazyCell;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rummage_rules::{Answer, PlayerId, Prompt, Purpose, Seen, Shape};
use serde::{Deserialize, Serialize};

pub use self::playout::{Playout, STACK_BYTES, Watch, catch_panic};
use self::restraint::Restraint;
pub use self::restraint::{ACTIONS_PER_STEP, ACTIONS_PER_TURN, CHOICES_PER_TURN};
pub use self::stance::Stance;
pub use self::threat::{Peril, Threat};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    Random,
    Easy,
    #[default]
    Normal,
    Hard,
}

/// The game's own generators use the streams below this one.
const FIRST_STREAM: u64 = 1 << 32;

/// A seat's player. The same seed and the same sights give the same answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bot {
    level: Level,
    rng: ChaCha8Rng,
    restraint: Restraint,
    intent: normal::Intent,
}

impl Bot {
    /// `seed` is the game's.
    pub fn new(level: Level, seed: u64, seat: PlayerId) -> Bot {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(FIRST_STREAM + u64::from(seat.0));
        Bot { level, rng, restraint: Restraint::default(), intent: normal::Intent::default() }
    }

    /// Always a legal answer. If the bot panics or answers illegally it is the default one, and comes with the fault.
    pub fn answer(&mut self, seen: Seen, prompt: &Prompt, stance: impl FnOnce() -> Stance) -> (Answer, Option<String>) {
        let fault = match catch_panic(|| self.choose(seen, prompt, stance)).map(|it| (prompt.check(&it), it)) {
            Ok((Ok(()), answer)) => return (self.give(prompt, answer), None),
            Ok((Err(refusal), _)) => format!("its answer was refused: {refusal}"),
            Err(cause) => cause,
        };
        self.intent = normal::Intent::default();
        let fault = format!("the bot of seat {} gave a default answer, as {fault}", prompt.player.0);
        (self.give(prompt, prompt.default_answer()), Some(fault))
    }

    /// With no guard against a fault. `seen` is the game as the prompt's player sees it.
    pub fn decide(&mut self, seen: Seen, prompt: &Prompt) -> Answer {
        let answer = self.choose(seen, prompt, Stance::default);
        self.give(prompt, answer)
    }

    fn choose(&mut self, seen: Seen, prompt: &Prompt, stance: impl FnOnce() -> Stance) -> Answer {
        // Most priorities need none, and it costs a look at the whole board.
        let stance = &LazyCell::new(stance);
        self.restraint.keep_time(seen.turn(), seen.step());
        let answer = match (&prompt.purpose, &prompt.shape) {
            // Bots do nothing by hand.
            (Purpose::ByHand(_), _) => Answer::Pass,
            (Purpose::Reminder(_), _) => Answer::YesNo(false),
            (Purpose::CastNow { card, .. }, _) if seen.object(*card).is_none_or(|card| card.is_assisted()) => {
                Answer::YesNo(false)
            }
            (_, Shape::Action { .. }) if seen.stack().next().is_some() && !self.may_respond(seen) => Answer::Pass,
            (_, Shape::Action { offers, .. }) if offers.iter().all(|offer| offer.mana) => {
                self.restraint.note_idle(seen);
                Answer::Pass
            }
            (_, Shape::Action { offers, .. }) => {
                let actions = self.restraint.allowed(offers);
                let action = match self.level {
                    _ if actions.is_empty() => None,
                    Level::Random => random::act(&actions, &mut self.rng),
                    _ if !self.restraint.weighs_response(seen) => None,
                    Level::Easy => {
                        let noticed = easy::noticed(seen, prompt.player, &actions, &mut self.rng);
                        normal::act(seen, prompt.player, &noticed, &self.restraint, stance, &mut self.intent)
                    }
                    Level::Normal | Level::Hard => {
                        normal::act(seen, prompt.player, &actions, &self.restraint, stance, &mut self.intent)
                    }
                };
                action.map_or(Answer::Pass, Answer::Act)
            }
            (_, Shape::Attackers(_)) if self.restraint.has_attacked_enough() => return prompt.default_answer(),
            // An opponent's creatures are made to do no more than they must.
            (purpose @ (Purpose::Attack | Purpose::Block), _)
                if prompt.on_behalf_of.is_none() && seen.is_active(prompt.player) == (*purpose == Purpose::Block) =>
            {
                return prompt.default_answer();
            }
            (_, Shape::YesNo { .. }) if self.restraint.is_weary() => Answer::YesNo(false),
            (_, Shape::Pick(_) | Shape::Number { .. }) if self.restraint.is_weary() => prompt.default_answer(),
            _ => match self.level {
                Level::Random => random::choose(seen, prompt, &mut self.rng),
                Level::Easy => {
                    easy::careless(normal::choose(seen, prompt, stance, &mut self.intent), prompt, &mut self.rng)
                }
                Level::Normal | Level::Hard => normal::choose(seen, prompt, stance, &mut self.intent),
            },
        };
        let may_search = self.level == Level::Hard && seen.stack().next().is_none();
        if may_search { self.think_twice(seen, prompt, stance, answer) } else { answer }
    }

    fn give(&mut self, prompt: &Prompt, answer: Answer) -> Answer {
        if prompt.purpose == Purpose::Priority && answer == Answer::Pass {
            self.intent = normal::Intent::default();
        }
        self.restraint.note(&answer);
        answer
    }

    fn think_twice(&mut self, seen: Seen, prompt: &Prompt, stance: &Stance, usual: Answer) -> Answer {
        let ideas = match (&prompt.purpose, &prompt.shape) {
            _ if prompt.on_behalf_of.is_some() || self.restraint.steps_searched >= hard::STEPS_PER_TURN => {
                return usual;
            }
            (Purpose::Priority, Shape::Action { offers, .. }) => {
                let mut fresh = self.restraint.allowed(offers);
                fresh.retain(|action| self.restraint.times_begun(*action) == 0);
                hard::plays(seen, prompt.player, &fresh, stance, &usual)
            }
            (_, Shape::Attackers(attackers)) => hard::attacks(seen, prompt.player, attackers, stance),
            _ => return usual,
        };
        let (usual, spent) = ((usual, self.intent.clone()), &mut self.restraint.steps_searched);
        let (answer, intent) = hard::better(seen, prompt, &usual, ideas, spent, &mut self.rng).unwrap_or(usual);
        self.intent = intent;
        answer
    }

    /// If not, it passes whatever it is offered while the stack is as it is.
    pub fn may_respond(&self, seen: Seen) -> bool {
        let restraint = &self.restraint;
        !restraint.is_at(seen.turn(), seen.step())
            || (!restraint.has_acted_enough()
                && !restraint.expects_no_response(seen)
                && (self.level == Level::Random || restraint.would_weigh_response(seen)))
    }

    /// The host says that this bot's action could not be completed (CR 733.1).
    pub fn reversed(&mut self) {
        self.restraint.bar_last();
    }
}
