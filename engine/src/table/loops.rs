//! Showing a loop once and repeating it (CR 732.2). Every repetition is played out by the rules.

use std::time::Duration;

use rummage_rules::{Answer, Game, PlayerId, Prompt, Purpose};

use super::moves::Move;
use super::requests::{Handled, require};
use super::seating::{Author, Seating};
use super::{Table, VOTE_TIME};
use crate::Shortcut;

/// For one proposal.
pub const MAX_REPEATS: u32 = 10_000;
/// The most decisions in a loop, passes included.
const MAX_MOVES: usize = 2_000;

pub(super) struct Loop {
    pub by: PlayerId,
    start: Box<Game>,
    moves: Vec<Move>,
    /// `None` while it is being shown.
    pub shortcut: Option<Shortcut>,
    /// The place of the next move.
    next: usize,
    /// Those who shortened it, and are asked when they next have priority.
    breakers: Vec<PlayerId>,
}

impl Seating {
    pub fn shortcut(&self) -> Option<&Shortcut> {
        self.looping.as_ref()?.shortcut.as_ref()
    }

    pub fn is_showing_loop(&self, seat: PlayerId) -> bool {
        self.looping.as_ref().is_some_and(|it| it.by == seat && it.shortcut.is_none())
    }

    /// Adds a decision to the loop that is being shown.
    pub fn watch_loop(&mut self, game: &Game, prompt: &Prompt, answer: &Answer) {
        let is_too_long = |it: &mut Loop| it.shortcut.is_none() && it.moves.len() == MAX_MOVES;
        if matches!(answer, Answer::Concede(_)) || self.looping.as_mut().is_some_and(is_too_long) {
            self.end_loop("'s loop is broken off");
        } else if let Some(shown) = self.looping.as_mut().filter(|it| it.shortcut.is_none()) {
            shown.moves.push(Move::new(&shown.start, game, prompt, answer));
        }
    }

    /// The next decision of the loop that is being repeated. A bot makes its own, and breaks in by acting.
    pub fn repeated_answer(&mut self, game: &Game, prompt: &Prompt) -> Option<(Answer, Author)> {
        let Loop { moves, shortcut: Some(shortcut), next, .. } = self.looping.as_mut()? else { return None };
        if *next == 0 && shortcut.done >= shortcut.times {
            self.end_loop("'s loop ends");
            return None;
        }
        let shown = Some(&moves[*next]).filter(|it| it.is_for(prompt));
        let is_bots = self.seat_states[prompt.player.index()].is_bots();
        let given =
            shown.filter(|_| !is_bots).and_then(|it| it.again(game, prompt)).map(|answer| (answer, Author::Table));
        let (is_for_a_bot, was_pass) = (is_bots && shown.is_some(), shown.is_some_and(Move::is_pass));
        let given = given.or_else(|| is_for_a_bot.then(|| (self.bots_answer(game, prompt), Author::Bot)));
        let keeps_to_it = |(answer, _): &(Answer, Author)| {
            prompt.purpose != Purpose::Priority || was_pass == (*answer == Answer::Pass)
        };
        if given.as_ref().is_some_and(keeps_to_it)
            && let Some(Loop { moves, shortcut: Some(shortcut), next, .. }) = &mut self.looping
        {
            *next = (*next + 1) % moves.len();
            shortcut.done += u32::from(*next == 0);
        } else {
            self.end_loop(if given.is_some() { "'s loop is interrupted" } else { "'s loop no longer plays as shown" });
        }
        given
    }

    /// `words` follow its player's name.
    pub fn end_loop(&mut self, words: &str) {
        let Some(Loop { by, shortcut, breakers, .. }) = self.looping.take() else { return };
        let after = match shortcut.map(|shortcut| shortcut.done) {
            None => String::new(),
            Some(1) => " after 1 repetition".to_owned(),
            Some(done) => format!(" after {done} repetitions"),
        };
        breakers.into_iter().chain([by]).for_each(|seat| self.seat_states[seat.index()].must_ask = true);
        self.announce(by, &format!("{words}{after}"));
    }
}

impl Table {
    fn require_priority(&self, seat: PlayerId) -> Handled {
        require(!self.is_held(), "The game is paused.")?;
        let prompt = self.seating.open.as_ref().map(|open| &open.prompt);
        require(prompt.is_some_and(|it| it.player == seat && it.purpose == Purpose::Priority), "That needs priority.")
    }

    pub(super) fn show_loop(&mut self, by: PlayerId, on: bool) -> Handled {
        if on {
            self.require_priority(by)?;
            let start = Box::new(self.game().clone());
            self.seating.looping =
                Some(Loop { by, start, moves: Vec::new(), shortcut: None, next: 0, breakers: Vec::new() });
            self.announce(by, " begins to show a loop");
        } else if self.seating.is_showing_loop(by) {
            self.seating.looping = None;
            self.show();
        }
        Ok(())
    }

    pub(super) fn propose_repeats(&mut self, by: PlayerId, times: u32) -> Handled {
        self.require_priority(by)?;
        require((1..=MAX_REPEATS).contains(&times), "A loop can be repeated 1 to 10,000 times.")?;
        let others = self.seating.seats(|seat_state| !seat_state.is_bots());
        let undecided = others.filter(|seat| *seat != by && self.is_in_game(*seat)).collect();
        let shown = self.seating.looping.as_mut().filter(|it| it.by == by && !it.moves.is_empty());
        let shown = shown.ok_or("Show the loop once first.")?;
        shown.shortcut = Some(Shortcut { by, times, done: 0, undecided, time_left: VOTE_TIME });
        self.mark_action(by, &Answer::Pass);
        self.announce(
            by,
            &format!(
                " proposes to repeat the loop {}",
                if times == 1 { "once".to_owned() } else { format!("{times} times") }
            ),
        );
        self.run_loop();
        Ok(())
    }

    /// A repetition that has begun is finished.
    pub(super) fn allow_repeats(&mut self, seat: PlayerId, most: u32) -> Handled {
        require(self.is_in_game(seat), "Your game is already over.")?;
        let Some(Loop { shortcut: Some(shortcut), breakers, .. }) = &mut self.seating.looping else {
            return Err("No loop is being repeated.".to_owned());
        };
        shortcut.undecided.retain(|other| *other != seat && (most > 0 || seat != shortcut.by));
        if most < shortcut.times {
            shortcut.times = most;
            if !breakers.contains(&seat) {
                breakers.push(seat);
                self.announce(seat, " shortens the loop");
            }
        }
        self.run_loop();
        Ok(())
    }

    pub(super) fn tick_loop(&mut self, passed: Duration) {
        if let Some(Loop { shortcut: Some(shortcut), .. }) = &mut self.seating.looping {
            shortcut.time_left = shortcut.time_left.saturating_sub(passed);
        }
    }

    /// How much longer the table waits for the others to answer a proposal.
    pub(super) fn proposal_time(&self) -> Option<Duration> {
        self.seating.shortcut().filter(|it| !it.undecided.is_empty()).map(|it| it.time_left)
    }

    pub(super) fn accept_for_the_silent(&mut self) {
        if let Some(Loop { shortcut: Some(shortcut), .. }) = &mut self.seating.looping {
            shortcut.undecided.clear();
        }
        self.run_loop();
    }

    /// Closes the proposer's question once all have answered, so that the table plays on.
    fn run_loop(&mut self) {
        if let Some(by) = self.seating.shortcut().filter(|it| it.undecided.is_empty()).map(|it| it.by)
            && self.seating.open.take().is_some()
        {
            self.seating.seat_states[by.index()].close_question();
        }
        self.show();
    }
}
