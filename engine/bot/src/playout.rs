//! A whole game between bots, with no window.

use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rummage_rules::{Answer, Game, Host, LogEntry, LogLine, PlayerId, Prompt, Refusal, Stop};

use crate::{Bot, Level, Stance};

/// For a thread that plays a game. Effects nest, and the rules follow them by recursion.
pub const STACK_BYTES: usize = 64 << 20;

/// Gives a panic's message in place of unwinding further.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or_else(|| payload.downcast_ref().copied());
        format!("the engine failed: {}", text.unwrap_or("no cause was given"))
    })
}

/// What to do besides playing. Neither changes the game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Watch {
    /// Keep the log, as a spectator reads it.
    pub log: bool,
    /// Check the invariants whenever something has happened, and every prompt's default answer and a random one.
    pub check: bool,
}

/// A game that has been played as far as it would go.
#[derive(Debug)]
pub struct Playout {
    pub game: Game,
    /// Why it broke off, if it did.
    pub fault: Option<String>,
    /// The first fault in a bot, which cost it one default answer. With [`Watch::check`] it breaks the game off.
    pub bot_fault: Option<String>,
    pub decisions: u64,
    pub time: Duration,
    /// The longest that the rules took between two decisions.
    pub slowest: Duration,
    pub log: Vec<LogLine>,
}

impl Playout {
    /// `levels` has one for each seat, and `seed` is the game's.
    pub fn play(game: Game, levels: &[Level], seed: u64, watch: Watch) -> Playout {
        let bots = (0..=u8::MAX).zip(levels).map(|(seat, level)| Bot::new(*level, seed, PlayerId(seat))).collect();
        let time = Duration::ZERO;
        let start = Playout { game, fault: None, bot_fault: None, decisions: 0, time, slowest: time, log: Vec::new() };
        start.play_on(bots, seed, watch)
    }

    /// From a checkpoint to the end.
    pub fn play_on(self, bots: Vec<Bot>, seed: u64, watch: Watch) -> Playout {
        let (Playout { mut game, bot_fault, decisions, slowest, log, .. }, start) = (self, Instant::now());
        let rng = ChaCha8Rng::seed_from_u64(seed);
        let mut bots = Bots { bots, watch, rng, fault: None, bot_fault, decisions, answered: start, slowest, log };
        let fault = catch_panic(|| bots.play(&mut game)).flatten().err();
        let Bots { bot_fault, decisions, slowest, log, .. } = bots;
        Playout { game, fault, bot_fault, decisions, time: start.elapsed(), slowest, log }
    }
}

struct Bots {
    bots: Vec<Bot>,
    watch: Watch,
    /// For the checks alone.
    rng: ChaCha8Rng,
    fault: Option<String>,
    bot_fault: Option<String>,
    decisions: u64,
    answered: Instant,
    slowest: Duration,
    log: Vec<LogLine>,
}

impl Bots {
    fn play(&mut self, game: &mut Game) -> Result<(), String> {
        while game.outcome().is_none() {
            let before = game.change_counts();
            game.advance(self).map_err(|Stop| self.fault.take().unwrap_or_default())?;
            if self.watch.check && game.change_counts() != before {
                let start = Instant::now();
                game.broken_invariant().map_or(Ok(()), Err)?;
                self.answered += start.elapsed();
            }
        }
        self.slowest = self.slowest.max(self.answered.elapsed());
        Ok(())
    }

    fn fail(&mut self, whose: &str, prompt: &Prompt, refusal: Refusal) -> Stop {
        self.fault = Some(format!("{whose} answer was refused: {refusal} The prompt was {prompt:?}"));
        Stop
    }
}

impl Host for Bots {
    fn decide(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        self.slowest = self.slowest.max(self.answered.elapsed());
        self.decisions = self.decisions.saturating_add(1);
        if self.watch.check {
            prompt.check(&prompt.default_answer()).map_err(|refusal| self.fail("the default", prompt, refusal))?;
            let random = prompt.random_answer(&mut self.rng);
            prompt.check(&random).map_err(|refusal| self.fail("a random", prompt, refusal))?;
        }
        let seen = game.seen_by(Some(prompt.player), Some(prompt));
        let (answer, fault) = self.bots[prompt.player.index()].answer(seen, prompt, Stance::default);
        self.bot_fault = self.bot_fault.take().or(fault);
        if let Some(fault) = self.bot_fault.take_if(|_| self.watch.check) {
            self.fault = Some(format!("{fault} The prompt was {prompt:?}"));
            return Err(Stop);
        }
        self.answered = Instant::now();
        Ok(answer)
    }

    fn refused(&mut self, prompt: &Prompt, refusal: Refusal) -> Result<(), Stop> {
        Err(self.fail("the default", prompt, refusal))
    }

    fn reversed(&mut self, player: PlayerId, _reason: &str) {
        self.bots[player.index()].reversed();
    }

    fn needs_offers(&self, game: &Game, seat: PlayerId) -> bool {
        self.watch.check || self.bots[seat.index()].may_respond(game.seen_by(Some(seat), None))
    }

    fn keeps_log(&self) -> bool {
        self.watch.log
    }

    fn log(&mut self, entry: LogEntry) {
        self.log.push(entry.read_by(None).clone());
    }
}
