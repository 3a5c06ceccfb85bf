//! Decisions are calls: the rules ask, and the host answers in place.

use std::ops::Deref;
use std::sync::Arc;

use crate::effects::{Planning, Search};
use crate::limits::Nesting;
use crate::log::Sentence;
use crate::state::{Context, Key, Scope};
use crate::{Answer, Game, Item, LogEntry, LogKind, ObjectId, Pick, PlayerId, Prompt, Purpose, Refusal, Shape};

/// Whatever runs a game: it sends each prompt to the seat that decides.
pub trait Host {
    /// Give a seat only `game.seen_by(..)`, never `game`.
    fn decide(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop>;

    /// The answer was not legal. With `Ok` the same prompt is asked again.
    fn refused(&mut self, _prompt: &Prompt, _refusal: Refusal) -> Result<(), Stop> {
        Err(Stop)
    }

    /// An action or a tool could not be completed for this reason, and was reversed (CR 733.1).
    fn reversed(&mut self, _player: PlayerId, _reason: &str) {}

    /// If not, this seat is sure to pass, and its priority comes with no offers. They cost a look at the whole board.
    fn needs_offers(&self, _game: &Game, _seat: PlayerId) -> bool {
        true
    }

    /// If not, no log is worded at all.
    fn keeps_log(&self) -> bool {
        false
    }

    fn log(&mut self, _entry: LogEntry) {}

    /// If not, nothing is kept for the words of a prompt, which then name no object that they refer to.
    fn words_prompts(&self) -> bool {
        self.keeps_log()
    }
}

/// The host wants no more. The game is then between checkpoints and of no further use; see [`crate::Record`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop;

/// Why the rules unwind.
#[derive(Debug)]
pub(crate) enum Unwind {
    Stop,
    /// The action being played is taken back: by choice, or for this reason.
    Reverse(Option<&'static str>),
    /// The game or the turn has ended, and what was being done is left undone.
    Interrupted,
}

pub(crate) type Flow<T = ()> = Result<T, Unwind>;

/// A game with its host: what carries out the rules.
pub(crate) struct Referee<'a> {
    pub game: &'a mut Game,
    pub host: &'a mut dyn Host,
    /// Prompts may be answered with a cancel.
    pub cancellable: bool,
    /// Replacement effects whose own results are now happening (CR 614.5).
    pub replacing: Vec<Key>,
    /// While one instruction flips several coins: who has been reported as flipping them.
    pub flippers: Option<crate::PlayerSet>,
    /// The log is told nothing: mana is being paid.
    pub quiet: bool,
    pub nesting: Nesting,
    pub planning: Planning,
    pub searches: Vec<Search>,
}

impl Deref for Referee<'_> {
    type Target = Game;

    fn deref(&self) -> &Game {
        self.game
    }
}

/// Who is asked, by what, and why.
pub(crate) struct Asking {
    player: PlayerId,
    source: Option<ObjectId>,
    purpose: Purpose,
    shown: Vec<ObjectId>,
    context: Option<Arc<Context>>,
}

impl Asking {
    pub fn new(player: PlayerId, source: impl Into<Option<ObjectId>>, purpose: Purpose) -> Asking {
        Asking { player, source: source.into(), purpose, shown: Vec::new(), context: None }
    }

    pub fn showing(self, shown: Vec<ObjectId>) -> Asking {
        Asking { shown, ..self }
    }
}

impl<'a> Referee<'a> {
    pub fn new(game: &'a mut Game, host: &'a mut dyn Host) -> Referee<'a> {
        game.refresh();
        Referee {
            game,
            host,
            cancellable: false,
            replacing: Vec::new(),
            flippers: None,
            quiet: false,
            nesting: Nesting::default(),
            planning: Planning::default(),
            searches: Vec::new(),
        }
    }

    /// For a prompt whose words refer to what is in this scope.
    pub fn within(&self, scope: Scope, asking: Asking) -> Asking {
        let context = || Arc::new(Context { actor: scope.actor, ..scope.to_context() });
        Asking { context: self.host.words_prompts().then(context), ..asking }
    }

    /// Gets a legal answer. A concession is an answer only at priority.
    pub fn ask(&mut self, asking: Asking, shape: Shape) -> Flow<Answer> {
        let Asking { player, source, purpose, shown, context } = asking;
        self.game.asked.context = context;
        let cancellable = self.cancellable || matches!(shape, Shape::Payment(_));
        let (on_behalf_of, player) = (player, self.decider(player));
        let on_behalf_of = Some(on_behalf_of).filter(|controlled| *controlled != player);
        let prompt = Prompt { player, on_behalf_of, source, purpose, shape, cancellable, shown };
        loop {
            let answer = if let Some(answer) = self.chain.varied_answer(&prompt) {
                answer
            } else if self.is_playing(player) && !self.player(player).conceded {
                self.host.decide(self.game, &prompt).or(Err(Unwind::Stop))?
            } else {
                prompt.default_answer()
            };
            match (prompt.check(&answer), answer) {
                (Err(refusal), _) => self.host.refused(&prompt, refusal).or(Err(Unwind::Stop))?,
                (Ok(()), Answer::Cancel) => return Err(Unwind::Reverse(None)),
                (Ok(()), Answer::Concede(conceder)) => {
                    if self.is_playing(conceder) {
                        self.game.player_mut(conceder).conceded = true;
                        self.game.needs_state_based_check = true;
                    }
                    if prompt.purpose == Purpose::Priority {
                        return Ok(Answer::Concede(conceder));
                    }
                }
                (Ok(()), answer) => {
                    self.game.chain.note_answer(&prompt, &answer);
                    return Ok(answer);
                }
            }
        }
    }

    pub fn ask_yes_no(&mut self, asking: Asking, default: bool) -> Flow<bool> {
        Ok(self.ask(asking, Shape::YesNo { default })? == Answer::YesNo(true))
    }

    /// Asks nothing when there is no choice.
    pub fn ask_number(&mut self, asking: Asking, min: u32, max: u32) -> Flow<u32> {
        if min >= max {
            return Ok(min);
        }
        match self.ask(asking, Shape::Number { min, max, default: min })? {
            Answer::Number(number) => Ok(number),
            _ => Ok(min),
        }
    }

    pub fn ask_pick(&mut self, asking: Asking, pick: Pick) -> Flow<Vec<usize>> {
        match self.ask(asking, Shape::Pick(pick))? {
            Answer::Pick(picked) => Ok(picked),
            _ => Ok(Vec::new()),
        }
    }

    /// The place of one of the items. Asks nothing unless there are several.
    pub fn ask_which(&mut self, asking: Asking, items: impl IntoIterator<Item = Item>) -> Flow<usize> {
        let pick = Pick::new(items, 1, 1);
        if pick.candidates.len() < 2 {
            return Ok(0);
        }
        Ok(self.ask_pick(asking, pick)?.first().copied().unwrap_or(0))
    }

    /// Has the player put things in order, unless they are all alike.
    pub fn ask_order<T: Clone>(&mut self, asking: Asking, things: Vec<T>, item: impl Fn(&T) -> Item) -> Flow<Vec<T>> {
        if things.len() < 2 {
            return Ok(things);
        }
        match self.ask(asking, Shape::Order(things.iter().map(item).collect()))? {
            Answer::Order(order) => Ok(order.into_iter().map(|place| things[place].clone()).collect()),
            _ => Ok(things),
        }
    }

    /// Runs part of the rules with cancelling allowed or not.
    pub fn cancellably<T>(&mut self, allowed: bool, run: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let outer = std::mem::replace(&mut self.cancellable, allowed);
        let result = run(self);
        self.cancellable = outer;
        result
    }

    /// Runs an action that may be taken back, and gives `None` if it was.
    pub fn attempt<T>(&mut self, player: PlayerId, run: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<Option<T>> {
        match self.cancellably(true, run) {
            Ok(value) => Ok(Some(value)),
            Err(Unwind::Reverse(reason)) => {
                reason.inspect(|reason| self.host.reversed(player, reason));
                Ok(None)
            }
            Err(unwind) => Err(unwind),
        }
    }

    pub fn is_logging(&self) -> bool {
        !self.quiet && self.host.keeps_log()
    }

    /// Adds a sentence to the log.
    pub fn say(&mut self, kind: LogKind, words: impl FnOnce(Sentence) -> Sentence) {
        if self.is_logging() {
            let entry = words(Sentence::new(self.game)).finish(kind);
            self.host.log(entry);
        }
    }
}
