//! Doing the same again for a person: one answer for a run of like abilities, and one ability activated several times.

use rummage_model::{Step, Word, Zone};
use rummage_rules::{Action, Answer, Game, Item, PlayerId, Prompt, Purpose, Seen, Shape};

use super::Table;
use super::loops::MAX_REPEATS;
use super::moves::Move;
use super::requests::{Handled, require};
use super::seat_state::makes_mana;
use super::seating::{Author, Seating};
use crate::Update;

#[derive(Default)]
pub(super) struct Repeats {
    answers: Vec<SameAnswer>,
    activations: Option<Activations>,
}

impl Repeats {
    /// Whether an ability is being activated again, as the table has seen it activated once.
    pub fn is_activating_again(&self) -> bool {
        self.activations.as_ref().is_some_and(|run| run.done > 1)
    }
}

/// An answer that stands for the rest of a run of like abilities.
struct SameAnswer {
    player: PlayerId,
    source: Option<Word>,
    purpose: Purpose,
    answer: Answer,
    /// What the answer picked.
    picked: Vec<Item>,
    /// How many were still to come when it was last given.
    left: usize,
    /// They ask as they resolve, and not as they are put on the stack.
    is_resolving: bool,
}

/// Each activation resolves before the next.
struct Activations {
    by: PlayerId,
    activation: Move,
    times: u32,
    done: u32,
    /// The turn, the step and the size of the stack at which each is made.
    moment: (u32, Step, usize),
    /// What was chosen for the first, and whether each has been chosen for the current one.
    choices: Vec<(Move, bool)>,
}

fn seen_at<'a>(game: &'a Game, prompt: &'a Prompt) -> Seen<'a> {
    game.seen_by(Some(prompt.player), Some(prompt))
}

fn source_name(seen: Seen, prompt: &Prompt) -> Option<Word> {
    Some(seen.object(prompt.source?)?.face().name)
}

fn moment(seen: Seen) -> (u32, Step, usize) {
    (seen.turn(), seen.step(), seen.count(Zone::Stack, seen.active()))
}

impl SameAnswer {
    /// `None` if nothing like the prompt is to come.
    fn new(seen: Seen, prompt: &Prompt, answer: &Answer) -> Option<SameAnswer> {
        let picked = match (&prompt.shape, answer) {
            (Shape::Pick(pick), Answer::Pick(places)) => {
                places.iter().map(|place| Some(pick.candidates.get(*place)?.item.clone())).collect::<Option<_>>()?
            }
            (_, Answer::YesNo(_) | Answer::Number(_)) => Vec::new(),
            _ => return None,
        };
        Some(SameAnswer {
            player: prompt.player,
            source: source_name(seen, prompt),
            purpose: prompt.purpose.clone(),
            answer: answer.clone(),
            picked,
            left: Some(seen.alike_to_come(prompt)).filter(|left| *left > 0)?,
            is_resolving: seen.is_resolving(),
        })
    }

    fn is_for(&self, seen: Seen, prompt: &Prompt) -> bool {
        self.player == prompt.player && self.purpose == prompt.purpose && self.source == source_name(seen, prompt)
    }

    /// The very same players and objects, if they are still on offer.
    fn again(&self, prompt: &Prompt) -> Option<Answer> {
        let answer = match &prompt.shape {
            Shape::Pick(pick) => {
                let place = |item: &Item| pick.candidates.iter().position(|it| it.item == *item);
                Answer::Pick(self.picked.iter().map(place).collect::<Option<_>>()?)
            }
            _ => self.answer.clone(),
        };
        (prompt.shown.is_empty() && prompt.check(&answer).is_ok()).then_some(answer)
    }
}

impl Seating {
    /// What the person has asked the table to answer here, if anything.
    pub fn answer_again(&mut self, game: &Game, prompt: &Prompt) -> Option<Answer> {
        self.same_answer(seen_at(game, prompt), prompt).or_else(|| self.next_activation(game, prompt))
    }

    fn same_answer(&mut self, seen: Seen, prompt: &Prompt) -> Option<Answer> {
        let answers = &mut self.repeats.answers;
        let place = answers.iter().position(|it| it.is_for(seen, prompt))?;
        let left = seen.alike_to_come(prompt);
        // Where none has gone since, this is a new ability or a second question of the same one.
        let answer = answers[place].again(prompt).filter(|_| left < answers[place].left);
        if answer.is_some() && left > 0 {
            answers[place].left = left;
        } else {
            answers.remove(place);
        }
        answer
    }

    fn next_activation(&mut self, game: &Game, prompt: &Prompt) -> Option<Answer> {
        let run = self.repeats.activations.as_mut().filter(|it| it.by == prompt.player)?;
        if prompt.purpose != Purpose::Priority {
            let is_next = |(choice, is_used): &&mut (Move, bool)| !is_used && choice.asks_the_same(prompt);
            let (choice, is_used) = run.choices.iter_mut().find(is_next)?;
            *is_used = true;
            return choice.again(game, prompt);
        }
        let now = moment(seen_at(game, prompt));
        if (now.0, now.1) == (run.moment.0, run.moment.1) && now.2 > run.moment.2 {
            return None;
        }
        let answer = (now == run.moment && run.done < run.times).then(|| run.activation.again(game, prompt)).flatten();
        if answer.is_none() {
            self.end_activations("it can't be activated again now");
        }
        answer
    }

    /// Follows each decision, whoever's it is.
    pub fn watch_repeats(&mut self, game: &Game, prompt: &Prompt, answer: &Answer, author: Author) {
        let (seen, is_priority) = (seen_at(game, prompt), prompt.purpose == Purpose::Priority);
        self.repeats.answers.retain(|it| !is_priority || (it.is_resolving && seen.stack().next().is_some()));
        let Some(run) = &mut self.repeats.activations else { return };
        match answer {
            Answer::Pass => {}
            Answer::Concede(_) => self.end_activations("a player has conceded"),
            _ if prompt.player != run.by && (!is_priority || makes_mana(prompt, answer)) => {}
            _ if prompt.player != run.by => self.end_activations("another player has acted"),
            Answer::Act(_) if is_priority && (run.done == 0 || author == Author::Table) => {
                run.done += 1;
                run.choices.iter_mut().for_each(|(_, is_used)| *is_used = false);
            }
            _ if is_priority || *answer == Answer::Cancel => self.repeats.activations = None,
            // Mana is paid as the player's preferences say, and what is chosen on resolution is chosen anew.
            _ if prompt.purpose == Purpose::Mana || seen.is_resolving() || !prompt.shown.is_empty() => {}
            _ if run.done == 1 => run.choices.push((Move::new(game, game, prompt, answer), true)),
            _ => {}
        }
    }

    /// Tells the player why, unless they were all made.
    pub fn end_activations(&mut self, reason: &str) {
        let Some(Activations { by, done, times, .. }) = self.repeats.activations.take() else { return };
        if done < times {
            let seat_state = &mut self.seat_states[by.index()];
            seat_state.must_ask = true;
            seat_state.viewer_state.tell(Update::Notice(format!("Stopped after {done} of {times}: {reason}.")));
        }
    }
}

impl Table {
    pub(super) fn answer_alike(&mut self, seat: PlayerId, question: u64, answer: Answer) -> Handled {
        let open = self.seating.open.as_ref().filter(|open| open.prompt.player == seat);
        let same = open.and_then(|open| SameAnswer::new(seen_at(&open.game, &open.prompt), &open.prompt, &answer));
        let before = self.seating.repeats.answers.len();
        self.seating.repeats.answers.extend(same);
        self.answer(seat, question, answer).inspect_err(|_| self.seating.repeats.answers.truncate(before))
    }

    pub(super) fn activate_times(&mut self, by: PlayerId, question: u64, action: Action, times: u32) -> Handled {
        require((1..=MAX_REPEATS).contains(&times), "An ability can be activated 1 to 10,000 times in a row.")?;
        require(matches!(action, Action::Activate { .. }), "Only an ability can be activated several times.")?;
        let open = self.seating.open.as_ref();
        let open = open.filter(|open| open.prompt.player == by && open.prompt.purpose == Purpose::Priority);
        let (open, answer) = (open.ok_or("That needs priority.")?, Answer::Act(action));
        let activation = Move::new(&open.game, &open.game, &open.prompt, &answer);
        let moment = moment(seen_at(&open.game, &open.prompt));
        let run = Activations { by, activation, times, done: 0, moment, choices: Vec::new() };
        let before = self.seating.repeats.activations.replace(run);
        self.answer(by, question, answer).inspect_err(|_| self.seating.repeats.activations = before)
    }
}
