//! Playing one line of a scenario from its set-up to its stop.

use std::collections::{BTreeMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use rummage_model::{CounterKind, Step, Zone};
use rummage_rules::{Answer, Game, Host, LogEntry, Offer, PlayerId, Prompt, Purpose, Refusal, Shape, Stop, Tool};

use crate::combat::Declaration;
use crate::search::{Decisions, Departures, Doubt};
use crate::{Board, Bound, Decider, Entry, Failure, Hint, Moment, Names, Play, Scenario, set_up};

/// A line with this many prompts, and a hundred more for each entry and each permanent of its widest board, is taken to be endless.
const PROMPT_LIMIT: usize = 10_000;

pub(crate) struct Played {
    pub result: Result<(), Failure>,
    pub decisions: Decisions,
    pub log: Vec<String>,
}

pub(crate) fn play(
    scenario: &Scenario,
    names: &Names,
    departures: Departures,
    deadline: Instant,
    logs: bool,
) -> Played {
    let mut line = Line {
        names: names.clone(),
        decider: Decider::departing(departures),
        hints: scenario.players.iter().map(|seat| seat.hints.clone()).collect(),
        queues: BTreeMap::new(),
        attacks: BTreeMap::new(),
        blocks: BTreeMap::new(),
        passes: BTreeMap::new(),
        prompts_left: PROMPT_LIMIT + 100 * scenario.script.len(),
        widest: 0,
        deadline,
        failure: None,
        log: logs.then(Vec::new),
    };
    let result = catch_unwind(AssertUnwindSafe(|| line.play(scenario))).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(format!("the engine panicked: {}", message.unwrap_or("no message")))
    });
    let result = line.failure.map_or(result, Err);
    Played { result, decisions: line.decider.decisions, log: line.log.unwrap_or_default() }
}

struct Line<'a> {
    names: Names,
    decider: Decider,
    /// Each seat's that are not yet used.
    hints: Vec<Vec<Hint>>,
    /// What is still to be done with priority.
    queues: BTreeMap<(Moment, PlayerId), VecDeque<&'a Entry>>,
    /// By turn.
    attacks: BTreeMap<(u32, PlayerId), Vec<Declaration<'a>>>,
    blocks: BTreeMap<(u32, PlayerId), Vec<Declaration<'a>>>,
    /// How often each player has passed for the `wait` that they are on.
    passes: BTreeMap<PlayerId, u32>,
    prompts_left: usize,
    widest: usize,
    deadline: Instant,
    /// Why the game was stopped.
    failure: Option<Failure>,
    log: Option<Vec<String>>,
}

impl<'a> Line<'a> {
    fn play(&mut self, scenario: &'a Scenario) -> Result<(), Failure> {
        let mut unreached_blocks = BTreeMap::new();
        for entry in &scenario.script {
            let player = self.names.seat(&entry.player)?;
            match &entry.play {
                Play::Attack { with, against } => {
                    self.attacks.entry((entry.at.turn, player)).or_default().push((with, against.as_ref()));
                }
                Play::Block { with, against } => {
                    self.blocks.entry((entry.at.turn, player)).or_default().push((with, Some(against)));
                    unreached_blocks.insert(entry.at.turn, entry);
                }
                _ => self.queues.entry((entry.at, player)).or_default().push_back(entry),
            }
        }
        let mut names = self.names.clone();
        let mut game = set_up(scenario, &mut names, self)?;
        self.names = names;
        loop {
            let now = Board { game: &game, names: &self.names }.moment();
            if now.step == Step::DeclareBlockers {
                unreached_blocks.remove(&now.turn);
            }
            if !self.advance(&mut game, now, scenario.stop)? {
                break;
            }
            self.check_nothing_is_left_before(now.turn)?;
        }
        // A wait that the end of the game cut short was reached.
        for ((_, player), queue) in &mut self.queues {
            queue.pop_front_if(|entry| matches!(entry.play, Play::Wait { .. }) && self.passes.remove(player).is_some());
        }
        self.check_nothing_is_left_before(u32::MAX)?;
        unreached_blocks.values().try_for_each(|entry| Err(never_reached(entry)))?;
        let board = Board { game: &game, names: &self.names };
        scenario.expect.iter().try_for_each(|check| board.check(check))
    }

    /// Plays to the next checkpoint, and says whether the game goes on.
    fn advance(&mut self, game: &mut Game, now: Moment, stop: Moment) -> Result<bool, Failure> {
        let ending = game.is_after_step();
        // Going past a cleanup step begins the next turn.
        if game.outcome().is_some()
            || (now > stop && game.is_before_step())
            || (ending && now == stop && now.step == Step::Cleanup)
        {
            return Ok(false);
        }
        let before = (ending && stop.step == Step::Untap && now.turn + 1 == stop.turn).then(|| game.clone());
        let wider = game.seen_by(None, None).count(Zone::Battlefield, PlayerId(0)).saturating_sub(self.widest);
        (self.widest, self.prompts_left) = (self.widest + wider, self.prompts_left + 100 * wider);
        self.spend_effort()?;
        game.advance(self).map_err(|Stop| "the game was stopped".to_owned())?;
        if game.outcome().is_none() {
            self.decider.finish_action().map_err(|why| format!("{now}: {why}"))?;
        }
        if let Some(before) = before.filter(|_| game.turns() == stop.turn) {
            *game = before;
            return Ok(false);
        }
        self.names.follow_labels(game);
        Ok(!(ending && now == stop))
    }

    fn spend_effort(&mut self) -> Result<(), Failure> {
        self.prompts_left = self.prompts_left.checked_sub(1).ok_or("the game does not come to its stop")?;
        if Instant::now() > self.deadline { Err("the game takes too long".into()) } else { Ok(()) }
    }

    fn check_nothing_is_left_before(&self, turn: u32) -> Result<(), Failure> {
        let mut missed = self.queues.iter().take_while(|((at, _), _)| at.turn < turn).flat_map(|(_, queue)| queue);
        missed.try_for_each(|entry| Err(never_reached(entry)))?;
        let mut attacks = self.attacks.iter().take_while(|((of, _), _)| *of < turn);
        attacks.try_for_each(|((turn, player), left)| match left.first() {
            Some((with, _)) => Err(format!("turn {turn}: {} can't attack with {with}", self.names.seat_name(*player))),
            None => Ok(()),
        })
    }

    fn answer(&mut self, game: &Game, names: &Names, prompt: &Prompt) -> Result<Answer, Failure> {
        self.spend_effort()?;
        let (board, player) = (Board { game, names }, prompt.on_behalf_of.unwrap_or(prompt.player));
        let (turn, decisions) = (board.moment().turn, &mut self.decider.decisions);
        match &prompt.shape {
            Shape::Action { offers, .. } if prompt.purpose == Purpose::Priority => {
                self.use_priority(board, player, offers)
            }
            Shape::Attackers(options) => {
                Ok(Answer::Attack(board.attacks(options, self.attacks.entry((turn, player)).or_default(), decisions)))
            }
            Shape::Blockers(options) => {
                Ok(Answer::Block(board.blocks(options, self.blocks.entry((turn, player)).or_default(), decisions)))
            }
            _ => {
                // A controlled player's decisions may be hinted at either seat.
                let seat = if self.hints[prompt.player.index()].is_empty() { player } else { prompt.player };
                self.decider.answer(board, prompt, &mut self.hints[seat.index()])
            }
        }
    }

    fn use_priority(&mut self, board: Board, player: PlayerId, offers: &[Offer]) -> Result<Answer, Failure> {
        let Some(queue) = self.queues.get_mut(&(board.moment(), player)) else { return Ok(Answer::Pass) };
        let is_on_stack = |thing| !board.find(Zone::Stack, thing).is_empty();
        while let Some(entry) = queue.front().copied() {
            if !entry.if_on_stack.iter().all(is_on_stack) || entry.unless_on_stack.iter().any(is_on_stack) {
                break;
            }
            if let Play::Wait { objects } = entry.play {
                let passes = self.passes.remove(&player).unwrap_or(0);
                if board.game.seen_by(None, None).count(Zone::Stack, player) > 0
                    && objects.is_none_or(|most| passes < most)
                {
                    self.passes.insert(player, passes + 1);
                    break;
                }
            }
            queue.pop_front();
            let cant = || format!("{} can't {}", entry.player, entry.play);
            match &entry.play {
                Play::Wait { .. } => {}
                Play::Expect { that } => board.check(that)?,
                Play::Concede => return Ok(Answer::Concede(player)),
                Play::AddCounters { on, kind, count } => {
                    let fitting: Vec<_> = board.find(Zone::Battlefield, on).into_iter().map(Into::into).collect();
                    let alike = self.decider.decisions.take(board.kinds(&fitting), Doubt::Choice).ok_or_else(cant)?;
                    let (on, kind) = (fitting[alike[0]], CounterKind::named(kind));
                    return Ok(Answer::Tool(Tool::Counters { on, kind, change: *count }));
                }
                play => {
                    let kinds = board.kinds_of_action(&board.actions_for(player, offers, play));
                    let alike = self.decider.decisions.take(kinds, Doubt::Choice).ok_or_else(cant)?;
                    self.decider.bound =
                        Bound { targets: entry.targets.clone().into(), modes: entry.modes.clone(), ..Bound::by(play) };
                    return Ok(Answer::Act(alike[0]));
                }
            }
        }
        Ok(Answer::Pass)
    }

    fn fail(&mut self, why: Failure) -> Stop {
        self.failure.get_or_insert(why);
        Stop
    }
}

fn never_reached(entry: &Entry) -> Failure {
    format!("{}: {} never gets to {}", entry.at, entry.player, entry.play)
}

impl Host for Line<'_> {
    fn decide(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        if self.failure.is_some() {
            return Err(Stop);
        }
        let names = std::mem::take(&mut self.names);
        let answer = self.answer(game, &names, prompt);
        let now = Board { game, names: &names }.moment();
        self.names = names;
        answer.map_err(|why| self.fail(format!("{now}: {why}")))
    }

    fn refused(&mut self, prompt: &Prompt, refusal: Refusal) -> Result<(), Stop> {
        Err(self.fail(format!("an answer of {} was refused: {refusal}", self.names.seat_name(prompt.player))))
    }

    fn reversed(&mut self, player: PlayerId, reason: &str) {
        self.fail(format!("an action of {} was reversed: {reason}", self.names.seat_name(player)));
    }

    fn keeps_log(&self) -> bool {
        self.log.is_some()
    }

    fn log(&mut self, entry: LogEntry) {
        let text = entry.read_by(None).to_text(|player| self.names.seat_name(player).to_owned());
        self.log.get_or_insert_default().push(text);
    }
}
