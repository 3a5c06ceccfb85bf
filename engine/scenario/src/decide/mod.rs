//! Answering every prompt that a script leaves open: first by the hints, else by a default, and in later lines
//! otherwise.

mod items;
mod numbers;
mod payment;
mod picks;

use std::collections::VecDeque;

use rummage_model::{AbilityKind, Casting, ManaType};
use rummage_rules::{Action, Answer, Prompt, Purpose, Shape};

use crate::search::{Decisions, Departures, Doubt};
use crate::{Board, Failure, Hint, Play, Thing};

/// The most options that are weighed for one decision.
pub(crate) const OPTION_LIMIT: usize = 40;

/// What the script says of the action being taken.
#[derive(Default)]
pub struct Bound {
    pub keyword: Option<String>,
    pub mana: Option<ManaType>,
    pub targets: VecDeque<Thing>,
    /// From 1.
    pub modes: Vec<usize>,
}

impl Bound {
    pub fn by(play: &Play) -> Bound {
        match play {
            Play::Cast { keyword, .. } => Bound { keyword: keyword.clone(), ..Bound::default() },
            Play::Use { keyword, .. } => Bound { keyword: Some(keyword.clone()), ..Bound::default() },
            Play::TapFor { mana } => Bound { mana: ManaType::from_letter(*mana), ..Bound::default() },
            _ => Bound::default(),
        }
    }
}

/// By default it plays the first line.
#[derive(Default)]
pub struct Decider {
    pub bound: Bound,
    pub(crate) decisions: Decisions,
    /// The steps of a payment by hand that are still to come.
    by_hand: Vec<Action>,
    /// The types of mana that the cost being paid names.
    needed: Vec<ManaType>,
}

impl Decider {
    pub(crate) fn departing(departures: Departures) -> Decider {
        Decider { decisions: Decisions { departures, met: Vec::new() }, ..Decider::default() }
    }

    /// Removes the hints that it follows.
    pub fn answer(&mut self, board: Board, prompt: &Prompt, hints: &mut Vec<Hint>) -> Result<Answer, Failure> {
        let mut left = hints.clone();
        let (options, doubt) = match &prompt.shape {
            Shape::YesNo { .. } => {
                let yes = take_hint(&mut left, |hint| if let Hint::Yes(yes) = hint { Some(*yes) } else { None });
                // The hints for a cost that can be paid again end with a "no", even if it can be afforded only once.
                if yes == Some(true)
                    && matches!(left.first(), Some(Hint::Yes(false)))
                    && asks_for_repeatable_cost(board, prompt)
                {
                    left.remove(0);
                }
                (vec![Answer::YesNo(yes != Some(false)), Answer::YesNo(yes == Some(false))], Doubt::Choice)
            }
            Shape::Number { min, max, .. } => (numbers::numbers(prompt, *min, *max, &mut left), Doubt::Choice),
            Shape::Divide(divide) => (numbers::divisions(board, divide, &mut left), Doubt::Choice),
            Shape::Pick(pick) => (self.picks(board, prompt, pick, &mut left)?, Doubt::Choice),
            Shape::Order(items) => (items::orders(board, prompt, items, &mut left), Doubt::Order),
            Shape::Name { suggestions } => (items::card_names(board, suggestions, &mut left), Doubt::Choice),
            Shape::Payment(payment) => return self.pay(board, payment, hints),
            _ => (vec![prompt.default_answer()], Doubt::Choice),
        };
        let place = self.decisions.choose(options.len(), doubt);
        if place == 0 {
            *hints = left;
        }
        options.into_iter().nth(place).ok_or_else(|| "a prompt has no legal answer".to_owned())
    }

    /// To be called at each checkpoint.
    pub fn finish_action(&mut self) -> Result<(), Failure> {
        self.by_hand.clear();
        self.needed.clear();
        let bound = std::mem::take(&mut self.bound);
        bound.targets.front().map_or(Ok(()), |target| Err(format!("{target} can't be targeted")))
    }
}

fn asks_for_repeatable_cost(board: Board, prompt: &Prompt) -> bool {
    let (Purpose::OptionalCost(asked), Some(spell)) = (&prompt.purpose, prompt.source) else { return false };
    board.game.inspect(spell).abilities().any(|ability| {
        let AbilityKind::Casting(casting) = &ability.kind else { return false };
        matches!(&**casting, Casting::Optional { cost, repeats: true, .. } if cost == asked)
    })
}

/// Removes the earliest hint that fits, and gives what it names.
fn take_hint<T>(hints: &mut Vec<Hint>, fits: impl Fn(&Hint) -> Option<T>) -> Option<T> {
    let (place, named) = hints.iter().enumerate().find_map(|(place, hint)| Some((place, fits(hint)?)))?;
    hints.remove(place);
    Some(named)
}

/// The first few that differ.
fn distinct<T: PartialEq>(options: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut found = Vec::new();
    for option in options {
        if found.len() == OPTION_LIMIT {
            break;
        } else if !found.contains(&option) {
            found.push(option);
        }
    }
    found
}

/// Ways to take `total` from heaps of these sizes, the earliest heaps first, as how many from each.
fn portions(heaps: &[usize], total: usize) -> impl Iterator<Item = Vec<usize>> {
    let fill = |taken: &mut [usize], heaps: &[usize], mut left: usize| {
        for (taken, heap) in taken.iter_mut().zip(heaps) {
            *taken = left.min(*heap);
            left -= *taken;
        }
        left == 0
    };
    let mut first = vec![0; heaps.len()];
    std::iter::successors(fill(&mut first, heaps, total).then_some(first), move |last| {
        // Take one fewer from the last heap whose followers have room for it.
        let (mut after, mut room) = (0, 0usize);
        for place in (0..heaps.len()).rev() {
            if last[place] > 0 && room > after {
                let mut next = last.clone();
                next[place] -= 1;
                fill(&mut next[place + 1..], &heaps[place + 1..], after + 1);
                return Some(next);
            }
            (after, room) = (after + last[place], room.saturating_add(heaps[place]));
        }
        None
    })
}
