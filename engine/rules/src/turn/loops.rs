//! Telling an endless loop from a long chain (CR 104.4b, 732).
//!
//! What a resolution puts on the stack is of the next generation, and only a loop has generations without end. A deep
//! chain is checked each time that its depth has doubled, and goes on as long as it uses something up.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rummage_model::CounterKind;
use serde::{Deserialize, Serialize};

use crate::referee::{Flow, Referee};
use crate::state::{EventFamily, Object};
use crate::{Answer, Game, LogKind, Loss, ObjectId, Outcome, PlayerId, PlayerSet, Prompt, Purpose, Seen, Shape};

/// The generation of the first check, which has no earlier one to compare with.
const FIRST_CHECK: u32 = 1_000;
/// A check goes by this part of the generations before it.
const SAMPLE: u32 = 16;

/// What has happened in this turn since a player last acted.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Chain {
    /// From each id on, the generation of the objects on the stack. The last is of those yet to come.
    generations: Vec<(ObjectId, u32)>,
    loop_check: Option<Box<LoopCheck>>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct LoopCheck {
    next_check: u32,
    /// The least that there was of each resource, shortly before the last check.
    earlier: Vec<i64>,
    sample: Option<Sample>,
    /// From this generation on, the players' choices are made for them.
    varied_from: Option<u32>,
}

/// What is seen shortly before a check.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Sample {
    least: Vec<i64>,
    choice: Choice,
    controllers: PlayerSet,
}

/// The most say that any player has had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Choice {
    #[default]
    None,
    /// They had to take one of several options, and another might end the loop.
    Required,
    /// They did what they could have left undone.
    Optional,
}

impl Choice {
    fn of(prompt: &Prompt, answer: &Answer) -> Choice {
        match (&prompt.shape, answer) {
            (_, Answer::YesNo(true)) => Choice::Optional,
            // CR 732.6
            _ if matches!(prompt.purpose, Purpose::Pay { .. } | Purpose::Reminder(_)) => Choice::None,
            (Shape::Pick(pick), Answer::Pick(picked)) if picked.len() > pick.min => Choice::Optional,
            (Shape::Pick(pick), _) if pick.candidates.len() <= pick.min => Choice::None,
            (Shape::Number { min, .. }, Answer::Number(number)) if number > min => Choice::Optional,
            (Shape::Attackers(_), _) if *answer != prompt.default_answer() => Choice::Optional,
            (Shape::YesNo { .. } | Shape::Pick(_) | Shape::Number { .. }, _) => Choice::Required,
            _ => Choice::None,
        }
    }

    /// The generations for which a loop that uses nothing up may go on.
    fn generation_limit(self) -> u32 {
        match self {
            Choice::None => 2 * FIRST_CHECK,
            Choice::Required => 16 * FIRST_CHECK,
            Choice::Optional => 64 * FIRST_CHECK,
        }
    }
}

impl Chain {
    fn generation_of(&self, id: ObjectId) -> u32 {
        self.generations.iter().rev().find(|(first, _)| *first <= id).map_or(0, |(_, generation)| *generation)
    }

    fn depth(&self) -> u32 {
        self.generations.last().map_or(0, |(_, generation)| *generation)
    }

    pub fn note_answer(&mut self, prompt: &Prompt, answer: &Answer) {
        if let Some(sample) = self.loop_check.as_mut().and_then(|loop_check| loop_check.sample.as_mut()) {
            sample.choice = sample.choice.max(Choice::of(prompt, answer));
        }
    }

    /// CR 732.3: in a loop that its players won't end, each choice is made at random.
    pub fn varied_answer(&self, prompt: &Prompt) -> Option<Answer> {
        self.loop_check.as_ref()?.varied_from.filter(|from| self.depth() >= *from)?;
        let answer = prompt.random_answer(&mut ChaCha8Rng::seed_from_u64(self.depth().into()));
        // CR 732.5-6: nobody is made to act or to pay.
        match prompt.purpose {
            Purpose::Priority | Purpose::ByHand(_) => None,
            Purpose::Pay { .. } | Purpose::Reminder(_) | Purpose::Attack => Some(prompt.default_answer()),
            _ => Some(answer),
        }
    }
}

impl Seen<'_> {
    /// How many resolutions in a row led to the top of the stack, with no player acting.
    pub fn generation(self) -> u32 {
        self.game.stack.last().map_or(0, |top| self.game.chain.generation_of(*top))
    }
}

impl Game {
    /// The top of the stack is about to resolve.
    pub(super) fn extend_chain(&mut self) {
        let mut stack = self.stack.iter().rev().copied();
        let (generation, below) = (stack.next().map_or(0, |top| self.chain.generation_of(top)), stack.next());
        let generations = &mut self.chain.generations;
        generations.truncate(generations.partition_point(|(first, _)| Some(*first) <= below));
        generations.push((ObjectId(self.objects.len() as u32), generation));
    }

    /// All that a loop can run out of. None goes below 0.
    fn resources(&self) -> Vec<i64> {
        let counters = |of: &crate::state::Counters| of.iter().map(|(_, count)| i64::from(count)).sum();
        let of_permanent = |it: &Object| {
            let toughness = i64::from(it.now.toughness) - i64::from(it.damage);
            [1, i64::from(!it.tapped), counters(&it.counters), toughness.max(0)]
        };
        let mut boards = vec![[0; 4]; self.players.len()];
        for permanent in self.permanents() {
            let board = &mut boards[permanent.controller().index()];
            board.iter_mut().zip(of_permanent(permanent)).for_each(|(total, more)| *total += more);
        }
        let mut resources = vec![self.exile.len() as i64];
        for (player, board) in self.players.iter().zip(boards) {
            let poison = self.settings.sides.lethal_poison().saturating_sub(player.counters.count(CounterKind::Poison));
            resources.extend([player.life.max(0).into(), poison.into(), counters(&player.counters)]);
            resources.extend([&player.library, &player.hand, &player.graveyard].map(|zone| zone.len() as i64));
            resources.extend(board);
        }
        resources
    }
}

impl Referee<'_> {
    /// Counts a generation: a resolution, or one more round of something that repeats. Says whether it may go on,
    /// which it may not once the game is a draw for this player.
    pub fn count_generation(&mut self, controller: PlayerId) -> Flow<bool> {
        let (depth, next) = (self.chain.depth().saturating_add(1), ObjectId(self.objects.len() as u32));
        let first = self.game.chain.generations.pop().map_or(next, |(first, _)| first);
        self.game.chain.generations.push((first, depth));
        let loop_check = self.game.chain.loop_check.take();
        if depth < FIRST_CHECK / 2 {
            return Ok(true);
        }
        let mut loop_check =
            loop_check.unwrap_or_else(|| Box::new(LoopCheck { next_check: FIRST_CHECK, ..LoopCheck::default() }));
        if depth >= loop_check.next_check - loop_check.next_check / SAMPLE {
            let now = self.resources();
            let sample = loop_check.sample.get_or_insert_with(|| Sample { least: now.clone(), ..Sample::default() });
            sample.least.iter_mut().zip(now).for_each(|(least, now)| *least = now.min(*least));
            sample.controllers.insert(controller);
        }
        if depth >= loop_check.next_check
            && let Some(Sample { least, choice, controllers }) = loop_check.sample.take()
        {
            let gets_on = least.iter().zip(&loop_check.earlier).any(|(now, earlier)| now < earlier);
            // What only grows may yet reach the number that a state trigger waits for.
            let awaited =
                if self.index().has_trigger_for(EventFamily::State) { Choice::Required } else { Choice::None };
            let was_varied = loop_check.varied_from.take().is_some();
            (loop_check.earlier, loop_check.next_check) = (least, depth.saturating_mul(2));
            if !gets_on && (was_varied || depth >= choice.max(awaited).generation_limit()) {
                if was_varied || choice == Choice::None {
                    return self.draw_by_loop(controllers).map(|()| false);
                }
                self.say(LogKind::Plain, |line| line.text("The loop has to end, so its choices are made at random"));
                (loop_check.varied_from, loop_check.next_check) = (Some(depth), depth.saturating_add(FIRST_CHECK));
            }
        }
        self.game.chain.loop_check = Some(loop_check);
        Ok(true)
    }

    /// CR 104.4b, 801.16
    fn draw_by_loop(&mut self, controllers: PlayerSet) -> Flow {
        let is_near = |player: &PlayerId| controllers.iter().any(|controller| self.is_in_range(controller, *player));
        let drawn: Vec<_> = self.turn_order().filter(is_near).map(|player| (player, Loss::Draw)).collect();
        if drawn.len() == self.turn_order().count() {
            return self.end_game(Outcome::EndlessLoop);
        }
        self.game.chain = Chain::default();
        self.leave(&drawn)
    }
}
