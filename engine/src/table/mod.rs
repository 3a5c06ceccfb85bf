//! The host of a game: a state machine with no thread, socket, file or clock of its own.

mod chair;
mod clocks;
mod dealing;
mod fault;
mod history;
mod journal;
mod loops;
mod moves;
mod requests;
mod saving;
mod seating;
mod sim;
mod viewers;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rummage_bot::{Bot, Level, catch_panic};
use rummage_rules::{Answer, Game, PlayerId, Record, Stop};

use self::chair::Chair;
pub use self::clocks::MAX_PACE;
use self::fault::Wreck;
use self::history::History;
pub use self::history::VOTE_TIME;
pub(crate) use self::journal::Entry;
pub use self::loops::MAX_REPEATS;
use self::saving::Dawn;
pub(crate) use self::saving::{Hosting, Unsaved};
use self::seating::{Progress, Seating};
pub use self::viewers::Viewer;
use self::viewers::{Spectator, Tape};
use crate::{Fault, HouseRules, Setup, StartError};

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
    /// The last answer that was refused with a warning, with its seat and question.
    warned: Option<(PlayerId, u64, Answer)>,
    fault: Option<Fault>,
    wreck: Option<Wreck>,
    /// The cards that are played by hand because of a fault.
    assisted: Vec<String>,
    /// Why a saved game is not just where it was saved.
    notice: Option<&'static str>,
    annex: serde_json::Value,
    pub(crate) replay_name: String,
    /// `None` until a replay is asked for.
    tape: Option<Tape>,
}

impl Table {
    pub fn new(setup: Setup, now: Instant) -> Result<Table, StartError> {
        setup.rules.within_limits().map_err(StartError::HouseRules)?;
        let (game, Setup { seats, rules, seed }) = (setup.game()?, setup);
        let levels = seats.iter().map(|seat| seat.bot).collect();
        let [a, b, c, d, e, f, g, h, ..] = seed.0;
        Ok(Table::seat(game, rules, levels, u64::from_le_bytes([a, b, c, d, e, f, g, h]), now))
    }

    /// A seat with no level is a person's.
    fn seat(game: Game, rules: HouseRules, levels: Vec<Option<Level>>, luck: u64, now: Instant) -> Table {
        let chairs: Vec<Chair> = levels.into_iter().map(Chair::new).collect();
        let bots = game.seat_ids().zip(&chairs).map(|(seat, chair)| Bot::new(chair.level, luck, seat)).collect();
        let dawn = Some(Arc::new(Dawn::Played(Box::new(game.clone()), 0)));
        let progress = Progress { bots, last_acts: vec![0; chairs.len()], dawn, ..Progress::default() };
        Table::around(rules, Record::new(game), Seating::new(chairs, progress, luck), now)
    }

    fn around(rules: HouseRules, record: Record, mut seating: Seating, now: Instant) -> Table {
        seating.deal_rule = rules.deals;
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
            warned: None,
            fault: None,
            wreck: None,
            assisted: Vec::new(),
            notice: None,
            annex: serde_json::Value::Null,
            replay_name: String::new(),
            tape: None,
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
        if !self.seating.chairs.get(seat.index()).is_some_and(|chair| chair.person && chair.wishes.stand_in != on) {
            return;
        }
        self.seating.wish(seat, |wishes| wishes.stand_in = on);
        self.announce(seat, if on { "'s seat is held by a bot" } else { " takes their seat back" });
        if self.seating.asked() == Some(seat) {
            self.step();
        }
    }

    pub(crate) fn is_asking(&self) -> bool {
        self.seating.open.is_some()
    }

    fn is_held(&self) -> bool {
        self.paused.is_some() || self.history.vote().is_some() || self.proposal_time().is_some() || self.fault.is_some()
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
        if self.record.take_went_back() | std::mem::take(&mut self.seating.journal.went_back) {
            self.notice
                .get_or_insert("The game went back a little: the last of it could not be played as it was saved.");
        }
        if self.game().outcome().is_some() {
            self.seating.looping = None;
        }
        self.film();
        let is_news = self.seating.open.is_some() || self.seating.log.len() != lines || self.game().outcome().is_some();
        if was_open || is_news {
            self.show();
        }
    }

    fn reach_checkpoint(&mut self, turn_before: u32) {
        self.settle_deals(self.record.checkpoint().turns() != turn_before);
        self.seating.progress.settled_lines = self.seating.log.len();
        let game = self.record.checkpoint();
        if game.turns() != turn_before {
            self.seating.begin_turn(game.seen_by(None, None));
            self.seating.progress.dawn = Some(Arc::new(Dawn::Played(Box::new(game.clone()), self.seating.log.len())));
            self.seating.journal.unsaved = None;
        }
        if std::mem::take(&mut self.seating.played) && self.seating.shortcut().is_none() {
            self.linger = self.pace();
            self.show();
        }
        self.mark_step();
    }

    fn announce(&mut self, seat: PlayerId, words: &str) {
        self.seating.announce(seat, words);
        self.film();
        self.show();
    }
}
