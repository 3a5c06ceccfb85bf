//! The host of a game: a state machine with no thread, socket, file or clock of its own.

mod card_words;
mod clocks;
mod consent;
mod dealing;
mod draw;
mod fault;
mod frames;
mod giving;
mod history;
mod journal;
mod loops;
mod moves;
mod pace;
mod pass_wait;
mod quorum;
mod repeats;
mod requests;
mod saving;
mod seat_state;
mod seating;
mod sim;
mod tools;
mod transcript;
mod viewers;
mod votes;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rummage_bot::{Bot, Level, catch_panic};
use rummage_rules::{Answer, Game, PlayerId, Record, Stop};

pub use self::clocks::MAX_PACE;
use self::fault::FaultState;
use self::frames::ReplayFrames;
pub(crate) use self::frames::{Decisions, Frame};
use self::history::History;
pub(crate) use self::journal::Entry;
pub use self::loops::MAX_REPEATS;
use self::saving::GameAtTurnStart;
pub(crate) use self::saving::HostState;
pub use self::saving::Unsaved;
use self::seat_state::SeatState;
use self::seating::{Progress, Seating};
pub use self::transcript::Transcript;
use self::viewers::Spectator;
pub use self::viewers::Viewer;
pub use self::votes::VOTE_TIME;
use self::votes::Votes;
use crate::{Fault, HouseRules, Setup, StartError};

/// The most checkpoints that one call of [`Table::advance`] plays.
const STRIDE: usize = 32;
/// Views are made and the game is stored between calls, at a cost that grows with the board. So in a run on a wide
/// board a call plays a checkpoint for every so many objects, up to the longest stride.
const OBJECTS_PER_CHECKPOINT: usize = 8;
const LONGEST_STRIDE: usize = 256;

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
    votes: Votes,
    /// How long the game has waited for its people, if it is waiting.
    waited: Option<Duration>,
    /// The latest time given.
    now: Instant,
    /// How much longer the last play stays up.
    display_time_left: Duration,
    paused: Option<PlayerId>,
    /// The last answer that was refused with a warning, with its seat and question.
    warned: Option<(PlayerId, u64, Answer)>,
    fault: Option<Fault>,
    fault_state: Option<FaultState>,
    /// The cards that are played by hand because of a fault.
    assisted: Vec<String>,
    /// Why a saved game is not just where it was saved.
    notice: Option<&'static str>,
    caller_data: serde_json::Value,
    pub(crate) replay_name: String,
    /// `None` until a replay is asked for.
    replay_frames: Option<ReplayFrames>,
}

impl Table {
    pub fn new(setup: Setup, now: Instant) -> Result<Table, StartError> {
        setup.rules.within_limits().map_err(StartError::HouseRules)?;
        let (game, Setup { seats, rules, seed }) = (setup.game()?, setup);
        let levels = seats.iter().map(|seat| seat.bot).collect();
        let [a, b, c, d, e, f, g, h, ..] = seed.0;
        let mut table = Table::seat(game, rules, levels, u64::from_le_bytes([a, b, c, d, e, f, g, h]), now);
        table.seating.seat_states.iter_mut().zip(seats).for_each(|(seat_state, seat)| seat_state.deck = seat.deck);
        Ok(table)
    }

    /// A seat with no level is a person's.
    fn seat(game: Game, rules: HouseRules, levels: Vec<Option<Level>>, bot_seed: u64, now: Instant) -> Table {
        let seat_states: Vec<SeatState> = levels.into_iter().map(SeatState::new).collect();
        let bots = game
            .seat_ids()
            .zip(&seat_states)
            .map(|(seat, seat_state)| Bot::new(seat_state.level, bot_seed, seat))
            .collect();
        let turn_start = Some(Arc::new(GameAtTurnStart::Played(Box::new(game.clone()), 0)));
        let progress = Progress { bots, last_acts: vec![0; seat_states.len()], turn_start, ..Progress::default() };
        Table::around(rules, Record::new(game), Seating::new(seat_states, progress, bot_seed), now)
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
            votes: Votes::default(),
            waited: None,
            now,
            display_time_left: Duration::ZERO,
            paused: None,
            warned: None,
            fault: None,
            fault_state: None,
            assisted: Vec::new(),
            notice: None,
            caller_data: serde_json::Value::Null,
            replay_name: String::new(),
            replay_frames: None,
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
        self.seating.seats(|seat_state| seat_state.person).collect()
    }

    /// A seat's name, as its viewers are told it.
    pub fn seat_name(&self, seat: PlayerId) -> String {
        let name = self.game().seen_by(None, None).name(seat);
        match self.seating.seat_states.get(seat.index()).and_then(|seat_state| seat_state.player.as_ref()) {
            Some(player) => format!("{player} (for {name})"),
            None => name.to_owned(),
        }
    }

    /// The level of a seat that is a bot's own.
    pub fn bot_level(&self, seat: PlayerId) -> Option<Level> {
        self.seating.seat_states.get(seat.index()).filter(|it| !it.person).map(|seat_state| seat_state.level)
    }

    /// Its people sit at different screens: tools may need their consent, and passes don't give hands away.
    pub fn set_in_pod(&mut self) {
        self.seating.in_pod = true;
    }

    /// Gives a seat, a bot's too, to a person of this name. They count as dropped until they have [`Table::returned`].
    pub fn seat_person(&mut self, seat: PlayerId, name: &str, now: Instant) {
        let Some(level) = self.seating.seat_states.get(seat.index()).map(|seat_state| seat_state.level) else { return };
        let player = Some(name.to_owned()).filter(|name| name != self.game().seen_by(None, None).name(seat));
        let seat_state = &mut self.seating.seat_states[seat.index()];
        if !std::mem::replace(&mut seat_state.person, true) {
            self.seating.progress.bots[seat.index()] = Bot::new(level, self.seating.bot_seed, seat);
        }
        (seat_state.seat_options.shows_hand, seat_state.seat_options.passing) = (false, false);
        (seat_state.player, self.seating.journal.unsaved) = (player, None);
        self.announce_for_good(seat, " sits down");
        self.dropped(seat, now);
    }

    /// Ends a pause, whoever began it.
    pub fn unpause(&mut self) {
        self.set_paused(None);
    }

    fn set_paused(&mut self, by: Option<PlayerId>) {
        if by.is_some() != self.paused.is_some() {
            (self.paused, self.seating.journal.unsaved) = (by, None);
            self.show();
        }
    }

    /// Plays on until a person must answer or a play must stay up, or for a short while at most.
    pub fn advance(&mut self, now: Instant) {
        self.tick(now);
        self.review_quorum();
        self.handle_timeouts();
        for played in 0.. {
            let stride = (self.width_of_run() / OBJECTS_PER_CHECKPOINT).clamp(STRIDE, LONGEST_STRIDE);
            if played >= stride || !self.can_play() {
                break;
            }
            self.step();
            self.review_quorum();
        }
    }

    /// Has a bot play a person's seat from the open question on, or gives the seat back.
    pub fn hand_to_bot(&mut self, seat: PlayerId, on: bool, now: Instant) {
        self.tick(now);
        if !self
            .seating
            .seat_states
            .get(seat.index())
            .is_some_and(|seat_state| seat_state.person && seat_state.seat_options.stand_in != on)
        {
            return;
        }
        self.seating.set_options(seat, |seat_options| (seat_options.stand_in, seat_options.excused) = (on, false));
        self.announce(seat, if on { "'s seat is held by a bot" } else { " takes their seat back" });
    }

    pub(crate) fn is_asking(&self) -> bool {
        self.seating.open.is_some()
    }

    fn is_held(&self) -> bool {
        self.paused.is_some()
            || self.waited.is_some()
            || self.votes.open().is_some()
            || self.proposal_time().is_some()
            || self.fault.is_some()
    }

    fn can_play(&self) -> bool {
        !self.is_held()
            && self.display_time_left.is_zero()
            && !self.seating.waits_for_a_person()
            && self.game().outcome().is_none()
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
            (self.seating.transcript, self.seating.since_save) = (None, None);
            self.notice
                .get_or_insert("The game went back a little: the last of it could not be played as it was saved.");
        }
        if self.game().outcome().is_some() {
            self.seating.looping = None;
        }
        self.record_frame();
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
            self.seating.progress.turn_start =
                Some(Arc::new(GameAtTurnStart::Played(Box::new(game.clone()), self.seating.log.len())));
            self.seating.journal.begin_turn();
        }
        let is_slow = self.seating.slowing.take();
        let is_repeat = self.seating.shortcut().is_some() || self.seating.repeats.is_activating_again();
        if (std::mem::take(&mut self.seating.played) || is_slow) && !is_repeat {
            self.display_time_left = if is_slow { MAX_PACE.min(self.pace() * pace::SLOWER) } else { self.pace() };
            self.show();
        }
        self.mark_step();
    }

    /// With a line that no undo takes out of the log.
    fn announce_for_good(&mut self, seat: PlayerId, words: &str) {
        self.history.lasting_lines.push(self.seating.log.len());
        self.announce(seat, words);
    }

    fn announce(&mut self, seat: PlayerId, words: &str) {
        self.seating.announce(seat, words);
        self.record_frame();
        self.show();
    }
}
