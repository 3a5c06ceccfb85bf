//! When a player who can act is asked, whatever they have told the table to pass.

use std::collections::VecDeque;
use std::sync::Arc;

use rummage_bot::{Bot, Level, Stance, catch_panic};
use rummage_model::{Clause, CounterKind, Word, Zone};
use rummage_rules::{Answer, Entity, Game, Host, ObjectId, Outcome, PlayerId, Prompt, Purpose, Seen, Stop};
use serde::{Deserialize, Serialize};

/// The most answers that one look ahead plays.
const ANSWERS_AHEAD: u32 = 200;
/// For so many priorities on one stack the look goes to its bottom each time, and then ever less often.
const LONG_LOOKS: u32 = 4;
/// On a taller stack one look ahead serves for many priorities, for as long as the game goes as it foresaw.
const LOW_STACK: usize = 16;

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
    /// The coming priorities at which passing was found to lead to another.
    foreseen: VecDeque<Outlook>,
    /// The game has gone otherwise, by chance or by someone's choice.
    was_wrong: bool,
    /// It stands until they pass, or something else is on top.
    standing: Option<(Option<ObjectId>, Warning)>,
}

/// What tells whether the game has gone as a look ahead played it.
#[derive(Clone, PartialEq)]
struct Outlook {
    /// With its targets.
    top: Option<(ObjectId, Vec<Entity>)>,
    /// Each player's life and poison, and the sizes of the zones.
    players: Vec<(i32, u32, [usize; 4])>,
}

impl Outlook {
    fn of(seen: Seen) -> Outlook {
        let sizes =
            |player| [Zone::Library, Zone::Hand, Zone::Battlefield, Zone::Stack].map(|it| seen.count(it, player));
        let player = |player| (seen.life(player), seen.counters(player, CounterKind::Poison), sizes(player));
        let top = seen.stack().next_back().map(|top| (top.id(), top.targets().collect()));
        Outlook { top, players: seen.players().map(player).collect() }
    }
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
        if self.sees_the_end(seen, prompt.player, is_due && !self.given.contains(&Warning::Losing)) {
            return Some(Warning::Losing);
        }
        (repeats && !self.given.contains(&Warning::Repeating)).then_some(Warning::Repeating)
    }

    /// Whether the player is out before their next priority or, looking `far`, their next with an empty stack.
    fn sees_the_end(&mut self, seen: Seen, me: PlayerId, far: bool) -> bool {
        let is_as_foreseen = self.foreseen.pop_front().map(|foreseen| foreseen == Outlook::of(seen));
        self.was_wrong |= is_as_foreseen == Some(false);
        if is_as_foreseen == Some(true) && !far {
            return false;
        }
        let foresees = seen.count(Zone::Stack, me) > LOW_STACK && !self.was_wrong;
        let mut passing = Passing { me, far: far || foresees, answers: 0, priorities: VecDeque::new() };
        let ends = ends_by_passing(seen, &mut passing);
        // What follows the last one is the end, or is not known.
        let has_another_priority = passing.priorities.pop_back().is_some();
        self.foreseen = if foresees { passing.priorities } else { VecDeque::new() };
        ends && (far || !has_another_priority)
    }
}

/// Whether the player is out before the host stops. The game is made up from what they know, so the answer gives
/// nothing away.
fn ends_by_passing(seen: Seen, host: &mut Passing) -> bool {
    let played = catch_panic(|| {
        let (mut game, me) = (seen.sample(0), host.me);
        loop {
            match game.outcome() {
                Some(Outcome::Win(winners)) => return !winners.contains(&me),
                Some(outcome) => return *outcome != Outcome::TurnLimit,
                None if game.seen_by(None, None).players().all(|player| player != me) => return true,
                None => {}
            }
            if game.advance(host).is_err() {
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
    /// Each further one that the player has had.
    priorities: VecDeque<Outlook>,
}

impl Host for Passing {
    fn needs_offers(&self, _: &Game, _: PlayerId) -> bool {
        false
    }

    fn decide(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        let seen = game.seen_by(Some(prompt.player), Some(prompt));
        let is_priority = prompt.purpose == Purpose::Priority;
        let is_mine_again = is_priority && prompt.player == self.me && self.answers > 0;
        self.answers += 1;
        self.priorities.extend(is_mine_again.then(|| Outlook::of(seen)));
        if self.answers > ANSWERS_AHEAD || (is_mine_again && (!self.far || seen.stack().next().is_none())) {
            Err(Stop)
        } else if is_priority || prompt.player == self.me {
            Ok(prompt.default_answer())
        } else {
            Ok(Bot::new(Level::Normal, 0, prompt.player).answer(seen, prompt, Stance::default).0)
        }
    }
}

#[cfg(test)]
mod tests {
    use rummage_model::{PrintedCard, PrintedFace};
    use rummage_rules::{Entrant, Shape};

    use super::*;
    use crate::{HouseRules, Seat, Setup};

    /// The first seat plays a land that has the second lose all its life, a point at a time.
    #[derive(Default)]
    struct Watcher {
        watch: StackWatch,
        looks: usize,
        warned_at: Vec<i32>,
    }

    impl Host for Watcher {
        fn decide(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
            let seen = game.seen_by(Some(prompt.player), Some(prompt));
            let Shape::Action { offers, .. } = &prompt.shape else { return Ok(prompt.default_answer()) };
            if prompt.player == PlayerId(0) {
                return Ok(offers.first().map_or(Answer::Pass, |offer| Answer::Act(offer.action)));
            }
            let before = self.watch.foreseen.len();
            let warning = self.watch.look(seen, prompt, true);
            self.looks += usize::from(self.watch.foreseen.len() + 1 != before);
            self.warned_at.extend((warning == Some(Warning::Losing)).then(|| seen.life(prompt.player)));
            self.watch.note_pass();
            Ok(Answer::Pass)
        }
    }

    #[test]
    fn a_tall_stack_takes_few_looks_ahead_and_still_warns_at_the_last_priority() {
        let text = "When this land enters, create X 1/1 green Squirrel creature tokens, where X is your life total.\n\
            Whenever a creature you control enters, each opponent loses 1 life.";
        let face =
            PrintedFace { name: "Nest".into(), type_line: "Land".into(), text: text.into(), ..Default::default() };
        let nest =
            rummage_oracle::compile(&PrintedCard { name: "Nest".into(), faces: vec![face], ..Default::default() });
        let entrant = Entrant { library: std::iter::repeat_n(Arc::new(nest), 20).collect(), ..Entrant::default() };
        let seats = vec![Seat { entrant, deck: String::new(), companion: None, bot: None }; 2];
        let rules = HouseRules { life: Some(300), first_player: Some(PlayerId(0)), ..HouseRules::default() };
        let (mut game, mut watcher) = (Setup { seats, rules, seed: 1.into() }.game().unwrap(), Watcher::default());
        while game.outcome().is_none() {
            game.advance(&mut watcher).unwrap();
        }
        assert_eq!((game.turns(), watcher.warned_at.last()), (1, Some(&1)));
        assert!(watcher.warned_at.len() <= 2 && watcher.looks <= 20, "{:?}, {}", watcher.warned_at, watcher.looks);
    }
}
