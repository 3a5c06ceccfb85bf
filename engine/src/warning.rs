//! When a player who can act is asked, whatever they have told the table to pass.

use std::sync::Arc;

use rummage_bot::{Bot, Level, Stance, catch_panic};
use rummage_model::{Clause, Word};
use rummage_rules::{Answer, Game, Host, ObjectId, Outcome, PlayerId, Prompt, Purpose, Seen, Stop};
use serde::{Deserialize, Serialize};

/// The most answers that one look ahead plays.
const ANSWERS_AHEAD: u32 = 200;
/// For so many priorities on one stack the look goes to its bottom each time, and then ever less often.
const LONG_LOOKS: u32 = 4;

/// Why passing has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Warning {
    /// If all pass, the game ends for this player, who does not win it.
    Losing,
    /// What is on top of the stack has come of itself.
    Repeating,
}

impl Warning {
    pub fn words(self) -> &'static str {
        match self {
            Warning::Losing => "Passing has stopped: if nobody acts, the game may end for you.",
            Warning::Repeating => "Passing has stopped: this repeats, and you can act.",
        }
    }
}

/// What one player has been shown since the stack was last empty, or anyone last acted.
#[derive(Clone, Default)]
pub(crate) struct StackWatch {
    /// Each spell or ability that has been on top, with the earliest generation in which it was.
    entries: Vec<(Word, Option<Arc<Clause>>, u32)>,
    priorities: u32,
    given: Vec<Warning>,
    /// It stands until they pass, or something else is on top.
    standing: Option<(Option<ObjectId>, Warning)>,
}

impl StackWatch {
    pub fn standing(&self) -> Option<Warning> {
        self.standing.map(|(_, warning)| warning)
    }

    /// At the player's priority. Gives a warning only when it is new.
    pub fn look(&mut self, seen: Seen, prompt: &Prompt, can_act: bool) -> Option<Warning> {
        let top = seen.stack().next_back().map(|top| top.id());
        if self.standing.is_some_and(|(warned_of, _)| warned_of == top) {
            return None;
        }
        if top.is_none() {
            *self = StackWatch::default();
        }
        let repeats = self.note_top(seen);
        let warning = can_act.then(|| self.warning(seen, prompt, repeats)).flatten();
        self.given.extend(warning.filter(|it| !self.given.contains(it)));
        self.standing = warning.map(|warning| (top, warning));
        warning
    }

    pub fn note_pass(&mut self) {
        self.standing = None;
    }

    /// Someone has played something, so what was foreseen may no longer hold.
    pub fn note_action(&mut self) {
        *self = StackWatch { standing: self.standing, ..StackWatch::default() };
    }

    /// Says whether the same was on top in an earlier generation.
    fn note_top(&mut self, seen: Seen) -> bool {
        let Some(top) = seen.stack().next_back() else { return false };
        let (name, clause, generation) = (top.face().name, top.clauses().next(), seen.generation());
        let known = self.entries.iter_mut().find(|(its_name, its, _)| *its_name == name && its.as_ref() == clause);
        let Some((.., earliest)) = known else {
            self.entries.push((name, clause.cloned(), generation));
            return false;
        };
        *earliest = generation.min(*earliest);
        *earliest < generation
    }

    /// Of a loss they are warned when it first comes in sight, and again at their last priority.
    fn warning(&mut self, seen: Seen, prompt: &Prompt, repeats: bool) -> Option<Warning> {
        self.priorities = self.priorities.saturating_add(1);
        let is_due = self.priorities <= LONG_LOOKS || self.priorities.is_power_of_two();
        if ends_by_passing(seen, prompt.player, is_due && !self.given.contains(&Warning::Losing)) {
            return Some(Warning::Losing);
        }
        (repeats && !self.given.contains(&Warning::Repeating)).then_some(Warning::Repeating)
    }
}

/// Whether the player is out before their next priority or, looking `far`, their next with an empty stack. The game
/// is made up from what they know, so the answer gives nothing away.
fn ends_by_passing(seen: Seen, me: PlayerId, far: bool) -> bool {
    let played = catch_panic(|| {
        let (mut game, mut host) = (seen.sample(0), Passing { me, far, answers: 0 });
        loop {
            match game.outcome() {
                Some(Outcome::Win(winners)) => return !winners.contains(&me),
                Some(outcome) => return *outcome != Outcome::TurnLimit,
                None if game.seen_by(None, None).players().all(|player| player != me) => return true,
                None => {}
            }
            if game.advance(&mut host).is_err() {
                return false;
            }
        }
    });
    // In doubt, the player is asked.
    played.unwrap_or(true)
}

/// Everyone passes, and makes other choices as a bot would.
struct Passing {
    me: PlayerId,
    far: bool,
    answers: u32,
}

impl Host for Passing {
    fn decide(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        let seen = game.seen_by(Some(prompt.player), Some(prompt));
        let is_priority = prompt.purpose == Purpose::Priority;
        let is_mine_again = is_priority && prompt.player == self.me && self.answers > 0;
        self.answers += 1;
        if self.answers > ANSWERS_AHEAD || (is_mine_again && (!self.far || seen.stack().next().is_none())) {
            Err(Stop)
        } else if is_priority || prompt.player == self.me {
            Ok(prompt.default_answer())
        } else {
            Ok(Bot::new(Level::Normal, 0, prompt.player).answer(seen, prompt, Stance::default).0)
        }
    }
}
