//! A table as the bytes of a save, and back.

use std::io;
use std::sync::Arc;
use std::time::Instant;

use rummage_bot::Bot;
use rummage_rules::{Game, PlayerId, Record};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Table;
use super::seat_state::SeatState;
use super::seating::{Progress, Seating};
use crate::files::save::{ExactState, WrittenLog};
use crate::files::{Fallback, line, pack};
use crate::{Cause, Fault, HouseRules, Kind, Save, Summary, Update};

const REBUILT: &str = "Part of this save can't be read, so the game was set up again as it was when the turn \
    began. Emblems, dungeons and effects from earlier turns are gone: use the table tools for any that matter.";
const NOT_WHOLE: &str = "Part of this save can't be read, and was left out. `rummage save show` says which.";

/// The host's state.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct HostState {
    /// The release that wrote it.
    release: String,
    rules: HouseRules,
    seat_states: Vec<SeatState>,
    bot_seed: u64,
    progress: Progress,
    assisted: Vec<String>,
    paused: Option<PlayerId>,
    /// In a bug report: what went wrong.
    fault: Option<Fault>,
    /// In an autosave, as is the caller's data: the name of the replay's file.
    replay: String,
    pub caller_data: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    transcript: Option<super::Transcript>,
}

impl HostState {
    pub fn seats(&self) -> usize {
        self.seat_states.len()
    }

    pub fn lines_at_checkpoint(&self) -> usize {
        self.progress.settled_lines
    }

    /// Gives this seat to a person and every other to a bot, with no deal in force. Gives the bots.
    pub fn seat_alone(&mut self, seat: PlayerId, lines_at_checkpoint: usize) -> Vec<Bot> {
        let mut bots = Vec::new();
        for (it, seat_state) in (0..u8::MAX).map(PlayerId).zip(&mut self.seat_states) {
            let (level, player, person) = (seat_state.level, seat_state.player.take(), it == seat);
            let deck = std::mem::take(&mut seat_state.deck);
            *seat_state = SeatState { person, level, player, deck, must_ask: person, ..SeatState::default() };
            bots.push(Bot::new(level, self.bot_seed, it));
        }
        (self.progress, self.paused) = (Progress { settled_lines: lines_at_checkpoint, ..Progress::default() }, None);
        bots
    }

    /// The game of this position, under these house rules.
    pub fn set_up(&self, position: &Fallback) -> Option<Game> {
        position.game(self.rules.settings(self.seats()), self.bot_seed.wrapping_add(self.progress.decisions).into())
    }
}

/// The game as its turn began.
pub(super) enum GameAtTurnStart {
    /// With the length of the log.
    Played(Box<Game>, usize),
    Read(Fallback),
}

/// What the autosave lacks.
pub enum Unsaved {
    Nothing,
    /// To add to the file.
    More(Vec<u8>),
    Whole(Vec<u8>),
}

impl Table {
    /// Takes a game up at the prompt where it was saved. Viewers get a notice if it had to go back.
    pub fn resume(mut save: Save, now: Instant) -> Result<Table, Cause> {
        save.host_state.rules.within_limits().map_err(Cause::damaged)?;
        let record = save.reopen()?;
        let is_same_release = save.host_state.release == env!("CARGO_PKG_VERSION");
        let transcript = save.host_state.transcript.take().filter(|_| is_same_release && save.exact.is_some());
        let Save { host_state, fallback, exact, log, journal, is_cut, dropped, .. } = save;
        let paused = host_state.paused.filter(|seat| seat.index() < host_state.seats());
        let HostState { rules, mut seat_states, bot_seed, mut progress, assisted, caller_data, replay, .. } =
            host_state;
        let notice = if let Some(ExactState { bots, .. }) = exact {
            progress.bots = bots;
            (!dropped.is_empty()).then_some(NOT_WHOLE)
        } else {
            let seats = (0..u8::MAX).zip(&seat_states);
            progress.bots =
                seats.map(|(seat, seat_state)| Bot::new(seat_state.level, bot_seed, PlayerId(seat))).collect();
            seat_states.iter_mut().for_each(|seat_state| seat_state.must_ask = false);
            progress.settled_lines = log.len();
            Some(REBUILT)
        };
        progress.last_acts.resize(seat_states.len(), 0);
        progress.politics.mend(seat_states.len());
        progress.turn_start = Some(Arc::new(GameAtTurnStart::Read(fallback)));
        let mut seating = Seating { log, transcript, ..Seating::new(seat_states, progress, bot_seed) };
        (seating.journal.stored, seating.journal.went_back) = (journal.into(), is_cut);
        let mut table =
            Table { assisted, caller_data, notice, replay_name: replay, ..Table::around(rules, record, seating, now) };
        table.paused = paused;
        table.catch_up();
        Ok(table)
    }

    fn catch_up(&mut self) {
        if self.record.answers().next().is_none() {
            self.mark_step();
        }
        loop {
            self.step();
            if self.seating.journal.stored.is_empty() || self.fault.is_some() || self.game().outcome().is_some() {
                break;
            }
        }
        self.seating.journal.stored.clear();
        self.display_time_left = Default::default();
        if let Some(notice) = self.notice {
            self.tell_all(&Update::Notice(notice.to_owned()));
        }
    }

    /// For a game that was just taken up. Its players may have seen steps that needed no decision, and so were not saved.
    pub fn play_to_next_decision(&mut self) {
        const MOST_STEPS: usize = 64;
        let decisions = self.decisions();
        for _ in 0..MOST_STEPS {
            if self.decisions() == decisions
                && !self.is_asking()
                && self.fault.is_none()
                && self.game().outcome().is_none()
            {
                self.step();
            }
        }
    }

    /// Why the game is not just where it was saved, if it isn't.
    pub fn resume_notice(&self) -> Option<&str> {
        self.notice
    }

    /// Keeps something of the caller's in the autosave. It is in no other file, so it may hold a pod's secrets.
    pub fn set_caller_data(&mut self, caller_data: Value) {
        if self.caller_data != caller_data {
            (self.caller_data, self.seating.journal.unsaved) = (caller_data, None);
        }
    }

    /// The bytes of a save, at any moment.
    pub fn save(&self, name: &str) -> io::Result<Vec<u8>> {
        self.write(name, &self.record, self.host_state(&self.seating.progress))
    }

    /// A save, not packed.
    pub(super) fn save_text(&self) -> Option<String> {
        let parts = self.parts("", &self.record, self.host_state(&self.seating.progress)).ok()?;
        String::from_utf8(parts.concat()).ok()
    }

    /// A save that runs into the latest fault again as it opens. With no fault so far, the game as it is.
    pub fn report(&self) -> io::Result<Vec<u8>> {
        let Some(fault_state) = &self.fault_state else { return self.save("Bug report") };
        let host_state = HostState { fault: Some(fault_state.fault.clone()), ..self.host_state(&fault_state.progress) };
        let assisted = host_state.assisted[..fault_state.assisted].to_vec();
        self.write("Bug report", &fault_state.record, HostState { assisted, ..host_state })
    }

    /// Whether there is no game for anyone to come back to.
    pub(crate) fn is_finished(&self) -> bool {
        let people = self.people();
        self.game().outcome().is_some() || !(people.is_empty() || people.iter().any(|seat| self.is_in_game(*seat)))
    }

    /// Has the autosave written whole only every few turns, for one that crosses a network.
    pub fn save_whole_seldom(&mut self) {
        self.seating.journal.min_entries = 500;
    }

    /// What the autosave lacks since the last call, or with `whole` all of it.
    pub fn take_unsaved(&mut self, whole: bool) -> io::Result<Unsaved> {
        let unsaved = self.seating.journal.unsaved.replace(Vec::new());
        Ok(match unsaved.filter(|_| !whole) {
            Some(entries) if entries.is_empty() => Unsaved::Nothing,
            Some(entries) => Unsaved::More(pack(&entries.iter().map(line).collect::<io::Result<Vec<_>>>()?.concat())?),
            None => {
                let permanents = self.game().seen_by(None, None).battlefield().count();
                self.seating.journal.start_over(permanents);
                let (caller_data, replay) = (self.caller_data.clone(), self.replay_name.clone());
                let host_state = HostState { caller_data, replay, ..self.host_state(&self.seating.progress) };
                Unsaved::Whole(self.write(
                    "",
                    &self.record,
                    HostState { transcript: self.transcript(), ..host_state },
                )?)
            }
        })
    }

    fn host_state(&self, progress: &Progress) -> HostState {
        let mut seat_states = self.seating.seat_states.clone();
        if let Some(seat) = self.seating.question().map(|prompt| prompt.player) {
            seat_states[seat.index()].must_ask = true;
        }
        HostState {
            release: env!("CARGO_PKG_VERSION").to_owned(),
            rules: self.rules.clone(),
            seat_states,
            bot_seed: self.seating.bot_seed,
            progress: progress.clone(),
            assisted: self.assisted.clone(),
            paused: self.paused,
            fault: None,
            replay: String::new(),
            caller_data: Value::Null,
            transcript: None,
        }
    }

    fn write(&self, name: &str, record: &Record, host_state: HostState) -> io::Result<Vec<u8>> {
        let [summary, body] = self.parts(name, record, host_state)?;
        Ok([pack(&summary)?, pack(&body)?].concat())
    }

    /// A save's first line, and its others.
    fn parts(&self, name: &str, record: &Record, host_state: HostState) -> io::Result<[Vec<u8>; 2]> {
        let game = record.checkpoint();
        // Games against bots are told apart by their decks.
        let players = game.seat_ids().zip(&self.seating.seat_states).map(|(seat, SeatState { deck, .. })| {
            if deck.is_empty() { game.seen_by(None, None).name(seat) } else { deck.as_str() }
        });
        let summary =
            Summary { pod: !host_state.caller_data.is_null(), ..Summary::new(Kind::Save, name, players, game.turns()) };
        let fallback = match host_state.progress.turn_start.as_deref() {
            Some(GameAtTurnStart::Played(game, lines)) => line(&Fallback::of(game, *lines)),
            Some(GameAtTurnStart::Read(fallback)) => line(fallback),
            None => line(&Fallback::of(game, 0)),
        };
        let exact = ExactState { record: record.clone(), bots: host_state.progress.bots.clone() };
        let body = [line(&host_state)?, fallback?, line(&exact)?, line(&WrittenLog::of(&self.seating.log))?];
        Ok([summary.line()?, body.concat()])
    }
}
