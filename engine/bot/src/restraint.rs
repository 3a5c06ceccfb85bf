//! The bounds that keep a bot from hanging a game.

use rummage_model::{Step, Word};
use rummage_rules::{Action, Answer, Offer, Seen};
use serde::{Deserialize, Serialize};

/// The most lands, spells and abilities that a bot begins in one step, reversed ones included.
pub const ACTIONS_PER_STEP: usize = 50;
/// The same for a turn, which extra combats could make endless.
pub const ACTIONS_PER_TURN: u32 = 200;
/// After this many other choices in a turn a bot declines all that it can, which ends an optional loop (CR 732).
pub const CHOICES_PER_TURN: u32 = 2_000;
/// After this many entries of the stack in one step, a bot thinks of responding only to one with a new name.
const RESPONSES_PER_STEP: usize = 40;
/// After this many priorities in one step at which it could not respond, a bot looks only at entries with a new name.
const IDLE_RESPONSES_PER_STEP: u32 = 200;
/// After this many declarations in a turn, a bot attacks only where it must.
const ATTACKS_PER_TURN: u32 = 100;

fn top_name(seen: Seen) -> Option<Word> {
    seen.stack().next_back().map(|top| top.face().name)
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Restraint {
    turn: u32,
    step: Step,
    /// In this step.
    begun: Vec<Action>,
    /// Reversed in this step. A reversed spell's card may come back under a new id, which the bound then catches.
    barred: Vec<Action>,
    /// The names of the entries of the stack that it has thought of responding to in this step.
    #[serde(default)]
    weighed: Vec<Word>,
    /// The priorities in this step at which it had no response, and the names of those entries of the stack.
    #[serde(default)]
    idle: (u32, Vec<Word>),
    actions_this_turn: u32,
    choices_this_turn: u32,
    #[serde(default)]
    attacks_this_turn: u32,
    /// Those that `hard` has played ahead in this turn.
    #[serde(default)]
    pub steps_searched: u32,
}

impl Restraint {
    pub fn keep_time(&mut self, turn: u32, step: Step) {
        if turn != self.turn {
            *self = Restraint { turn, step, ..Restraint::default() };
        } else if step != self.step {
            self.step = step;
            self.begun.clear();
            self.barred.clear();
            self.weighed.clear();
            self.idle = Default::default();
        }
    }

    pub fn is_at(&self, turn: u32, step: Step) -> bool {
        (self.turn, self.step) == (turn, step)
    }

    /// Whether to think at this priority. Thinking costs a look at the whole board, and triggers come by the thousand.
    pub fn would_weigh_response(&self, seen: Seen) -> bool {
        self.weighed.len() < RESPONSES_PER_STEP || top_name(seen).is_none_or(|name| !self.weighed.contains(&name))
    }

    /// The same, and it counts.
    pub fn weighs_response(&mut self, seen: Seen) -> bool {
        let weighs = self.would_weigh_response(seen);
        self.weighed.extend(top_name(seen).filter(|_| weighs));
        weighs
    }

    /// It has been offered nothing but mana.
    pub fn note_idle(&mut self, seen: Seen) {
        let (Some(name), (times, names)) = (top_name(seen), &mut self.idle) else { return };
        *times = times.saturating_add(1);
        names.extend((!names.contains(&name)).then_some(name));
    }

    pub fn expects_no_response(&self, seen: Seen) -> bool {
        let (times, names) = &self.idle;
        *times >= IDLE_RESPONSES_PER_STEP && top_name(seen).is_some_and(|name| names.contains(&name))
    }

    pub fn has_acted_enough(&self) -> bool {
        self.begun.len() >= ACTIONS_PER_STEP || self.actions_this_turn >= ACTIONS_PER_TURN
    }

    /// What a bot may begin: never an assisted spell, nor mana that it has no use for.
    pub fn allowed(&self, offers: &[Offer]) -> Vec<Action> {
        if self.has_acted_enough() {
            return Vec::new();
        }
        let by_hand = |offer: &Offer| offer.assisted && matches!(offer.action, Action::Cast { .. });
        let plays = offers.iter().filter(|offer| !offer.mana && !by_hand(offer));
        plays.map(|offer| offer.action).filter(|action| !self.barred.contains(action)).collect()
    }

    /// In this step.
    pub fn times_begun(&self, action: Action) -> usize {
        self.begun.iter().filter(|begun| **begun == action).count()
    }

    pub fn is_weary(&self) -> bool {
        self.choices_this_turn >= CHOICES_PER_TURN
    }

    pub fn has_attacked_enough(&self) -> bool {
        self.attacks_this_turn >= ATTACKS_PER_TURN
    }

    pub fn note(&mut self, answer: &Answer) {
        match answer {
            Answer::Pass => {}
            Answer::Act(action) => {
                self.begun.push(*action);
                self.actions_this_turn += 1;
            }
            Answer::Attack(_) => self.attacks_this_turn = self.attacks_this_turn.saturating_add(1),
            Answer::Cancel => self.bar_last(),
            _ => self.choices_this_turn = self.choices_this_turn.saturating_add(1),
        }
    }

    pub fn bar_last(&mut self) {
        self.barred.extend(self.begun.last());
    }
}
