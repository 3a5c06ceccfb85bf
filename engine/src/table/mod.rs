//! The host of a game: a state machine with no thread, socket, file or clock of its own.

mod chair;
mod clocks;
mod fault;
mod history;
mod requests;
mod seating;
mod viewers;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use rummage_bot::{Bot, catch_panic};
use rummage_rules::{Game, LogEntry, PlayerId, Record, Span, Stop};

use self::chair::Chair;
pub use self::clocks::MAX_PACE;
use self::history::History;
pub use self::history::VOTE_TIME;
use self::seating::Seating;
use self::viewers::Spectator;
pub use self::viewers::Viewer;
use crate::{Fault, HouseRules, Setup, StartError, Update};

/// The most checkpoints that one call of [`Table::advance`] plays.
const STRIDE: usize = 32;

/// A game with its people, bots and spectators.
///
/// After any call that gives it input, call [`Table::advance`], [`Table::poll`] each viewer until there is no more, and
/// come back at [`Table::next_wakeup`]. The calling thread needs a stack of [`rummage_bot::STACK_BYTES`].
pub struct Table {
    rules: HouseRules,
    record: Record,
    seating: Seating,
    spectators: BTreeMap<u64, Spectator>,
    spectators_added: u64,
    history: History,
    /// The latest time given.
    now: Instant,
    /// How much longer the last play stays up.
    linger: Duration,
    paused: Option<PlayerId>,
    fault: Option<Fault>,
    /// The game as it was at the latest fault.
    wreck: Option<Record>,
    /// The cards that are played by hand because of a fault.
    assisted: Vec<String>,
}

impl Table {
    pub fn new(setup: Setup, now: Instant) -> Result<Table, StartError> {
        let Setup { seats, rules, seed } = setup;
        rules.within_limits().map_err(StartError::HouseRules)?;
        let (entrants, levels): (Vec<_>, Vec<_>) = seats.into_iter().map(|seat| (seat.entrant, seat.bot)).unzip();
        let game = Game::new(rules.settings(), entrants, seed)?;
        let [a, b, c, d, e, f, g, h, ..] = seed.0;
        let luck = u64::from_le_bytes([a, b, c, d, e, f, g, h]);
        let bots = game.seat_ids().zip(&levels).map(|(id, level)| Bot::new(level.unwrap_or_default(), luck, id));
        let chairs = levels.iter().map(|level| Chair::new(level.is_none())).collect();
        let seating = Seating::new(chairs, bots.collect(), luck);
        Ok(Table::around(rules, Record::new(game), seating, now))
    }

    fn around(rules: HouseRules, record: Record, seating: Seating, now: Instant) -> Table {
        Table {
            rules,
            record,
            seating,
            spectators: BTreeMap::new(),
            spectators_added: 0,
            history: History::default(),
            now,
            linger: Duration::ZERO,
            paused: None,
            fault: None,
            wreck: None,
            assisted: Vec::new(),
        }
    }

    pub fn rules(&self) -> &HouseRules {
        &self.rules
    }

    /// The game as it stands, secrets included: for the host alone.
    pub fn game(&self) -> &Game {
        self.seating.open.as_ref().map_or(self.record.checkpoint(), |open| &open.game)
    }

    /// The answers given so far, by anyone, less those that were undone.
    pub fn decisions(&self) -> u64 {
        self.seating.progress.decisions
    }

    /// The seats that belong to people, whether or not a bot holds them now.
    pub fn people(&self) -> Vec<PlayerId> {
        self.seating.seats(|chair| chair.person).collect()
    }

    /// Plays on until a person must answer or a play must stay up, or for a short while at most.
    pub fn advance(&mut self, now: Instant) {
        self.tick(now);
        self.ring_alarms();
        for _ in 0..STRIDE {
            if !self.can_play() {
                break;
            }
            self.step();
        }
    }

    /// Has a bot play a person's seat from the open question on, or gives the seat back.
    pub fn hand_to_bot(&mut self, seat: PlayerId, on: bool, now: Instant) {
        self.tick(now);
        let Some(chair) = self.seating.chairs.get_mut(seat.index()).filter(|chair| chair.person) else { return };
        if std::mem::replace(&mut chair.wishes.stand_in, on) == on {
            return;
        }
        self.announce(seat, if on { "'s seat is held by a bot" } else { " takes their seat back" });
        if self.seating.asked() == Some(seat) {
            self.step();
        }
    }

    fn is_held(&self) -> bool {
        self.paused.is_some() || self.history.vote().is_some() || self.fault.is_some()
    }

    fn can_play(&self) -> bool {
        !self.is_held() && self.linger.is_zero() && self.seating.open.is_none() && self.game().outcome().is_none()
    }

    /// Plays to the next checkpoint, or to a question for a person.
    fn step(&mut self) {
        let was_open = self.seating.open.take().is_some();
        let (lines, turn) = (self.seating.log.len(), self.record.checkpoint().turns());
        match catch_panic(|| self.record.advance(&mut self.seating)) {
            Ok(Ok(())) => self.reach_checkpoint(turn),
            Ok(Err(Stop)) => {}
            Err(cause) => self.fail(cause),
        }
        if self.record.take_went_back() || std::mem::take(&mut self.seating.went_back) {
            self.tell_all(&Update::Notice(
                "The game went back a little: it no longer plays as it was saved.".to_owned(),
            ));
        }
        let is_news = self.seating.open.is_some() || self.seating.log.len() != lines || self.game().outcome().is_some();
        if was_open || is_news {
            self.show();
        }
    }

    fn reach_checkpoint(&mut self, turn_before: u32) {
        self.seating.progress.settled_lines = self.seating.log.len();
        let game = self.record.checkpoint();
        if game.turns() != turn_before {
            self.seating.begin_turn(game.seen_by(None, None).active());
        }
        if std::mem::take(&mut self.seating.played) {
            self.linger = self.pace();
            self.show();
        }
        self.mark_step();
    }

    /// Adds a line about a seat to the log.
    fn announce(&mut self, seat: PlayerId, words: &str) {
        self.seating.log.push(LogEntry::announcement(vec![Span::Player(seat), Span::Text(words.to_owned())]));
        self.show();
    }
}
