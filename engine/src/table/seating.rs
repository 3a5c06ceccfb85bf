//! Who answers each prompt: a bot, the table on a person's behalf, or the person.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use rummage_bot::{Bot, Stance};
use rummage_rules::{Answer, Game, Host, LogEntry, PlayerId, Prompt, Purpose, Shape, Stop};
use serde::{Deserialize, Serialize};

use super::frames::SinceSave;
use super::journal::{Entry, Journal};
use super::loops::Loop;
use super::saving::GameAtTurnStart;
use super::seat_state::{SeatOptions, SeatState, makes_mana};
use crate::auto_pass::can_act;
use crate::politics::Politics;
use crate::warning::StackWatch;
use crate::{DealRule, Update, Warning};

/// The part of a table that the rules call.
pub(super) struct Seating {
    pub seat_states: Vec<SeatState>,
    pub progress: Progress,
    /// The bots' seed.
    pub bot_seed: u64,
    pub deal_rule: DealRule,
    pub log: Vec<LogEntry>,
    pub open: Option<Open>,
    /// What is left of the wait before the table passes the open question.
    pub pass_wait: Option<Duration>,
    /// See [`super::Table::set_in_pod`].
    pub in_pod: bool,
    /// The answer to the question that was open.
    pub given: Option<(Answer, Author)>,
    /// Someone has made a play that is to stay up for a while.
    pub played: bool,
    pub slowing: super::pace::Slowing,
    pub journal: Journal,
    pub transcript: Option<super::Transcript>,
    /// `None` if the replay's next frame needs a save, or there is no replay.
    pub since_save: Option<SinceSave>,
    pub looping: Option<Loop>,
    pub repeats: super::repeats::Repeats,
    /// Nobody answers once so many decisions have been made.
    pub stop_at: Option<u64>,
    /// The first, if there has been one.
    pub bot_fault: Option<String>,
}

/// What goes back with the game in an undo.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Progress {
    /// One for each seat, a person's too.
    #[serde(skip)]
    pub bots: Vec<Bot>,
    #[serde(skip)]
    pub turn_start: Option<Arc<GameAtTurnStart>>,
    pub decisions: u64,
    /// The length of the log at the last checkpoint.
    pub settled_lines: usize,
    /// For each seat, the count of decisions when it last acted.
    pub last_acts: Vec<u64>,
    /// The count of decisions when a prompt last showed hidden cards.
    pub last_look: u64,
    pub politics: Politics,
    /// For each person.
    #[serde(skip)]
    pub watches: BTreeMap<PlayerId, StackWatch>,
}

/// A question that waits for a person.
pub(super) struct Open {
    pub prompt: Prompt,
    /// As it is at the prompt, which may be in mid-resolution.
    pub game: Game,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Author {
    Person,
    Bot,
    /// By a preference or a clock.
    Table,
}

impl Seating {
    pub fn new(seat_states: Vec<SeatState>, progress: Progress, bot_seed: u64) -> Seating {
        let journal = Journal::default();
        Seating {
            seat_states,
            progress,
            bot_seed,
            log: Vec::new(),
            deal_rule: DealRule::default(),
            open: None,
            pass_wait: None,
            in_pod: false,
            given: None,
            played: false,
            slowing: Default::default(),
            journal,
            transcript: None,
            since_save: None,
            looping: None,
            repeats: Default::default(),
            stop_at: None,
            bot_fault: None,
        }
    }

    pub fn seats(&self, which: impl Fn(&SeatState) -> bool) -> impl Iterator<Item = PlayerId> {
        (0..u8::MAX)
            .zip(&self.seat_states)
            .filter(move |(_, seat_state)| which(seat_state))
            .map(|(seat, _)| PlayerId(seat))
    }

    pub fn asked(&self) -> Option<PlayerId> {
        self.open.as_ref().map(|open| open.prompt.player)
    }

    /// A question that has fallen to a bot waits for nobody.
    pub fn waits_for_a_person(&self) -> bool {
        self.asked().is_some_and(|seat| !self.seat_states[seat.index()].is_bots())
    }

    pub fn begin_turn(&mut self, seen: rummage_rules::Seen) {
        for (seat, seat_state) in (0..u8::MAX).zip(&mut self.seat_states) {
            seat_state.on_turn = Default::default();
            seat_state.seat_options.passing &= !seen.is_active(PlayerId(seat));
        }
    }

    /// A new advisor takes the place of the seat's bot.
    pub fn set_options(&mut self, seat: PlayerId, change: impl FnOnce(&mut SeatOptions)) {
        let seat_state = &mut self.seat_states[seat.index()];
        let mut seat_options = seat_state.seat_options.clone();
        change(&mut seat_options);
        if seat_options != seat_state.seat_options {
            self.journal.note(|| Entry::SeatOptions(seat, seat_options.clone()));
        }
        if let Some(level) =
            seat_options.preferences.advisor.filter(|it| Some(*it) != seat_state.seat_options.preferences.advisor)
        {
            self.progress.bots[seat.index()] = Bot::new(level, self.bot_seed, seat);
            seat_state.viewer_state.stale = true;
        }
        seat_state.seat_options = seat_options;
    }

    /// Asking changes nothing. The bot moves on only when the question is answered.
    pub fn advice(&self, game: &Game, prompt: &Prompt) -> Option<Answer> {
        self.seat_states[prompt.player.index()].seat_options.preferences.advisor?;
        let seen = game.seen_by(Some(prompt.player), Some(prompt));
        let (advice, _) = self.progress.bots[prompt.player.index()].clone().answer(seen, prompt, Stance::default);
        Some(self.progress.politics.keeping_deals(game.seen_by(None, None), prompt, advice, |_| true))
    }

    fn choose(&mut self, game: &Game, prompt: &Prompt) -> Option<(Answer, Author)> {
        let has_waited = self.pass_wait.take().is_some();
        if let Some((answer, author)) = self.stored_answer(prompt) {
            if author == Author::Bot {
                // It moves on as it did then.
                self.bots_answer(game, prompt);
            }
            return Some((answer, author));
        }
        if self.stop_at.is_some_and(|last| self.progress.decisions >= last) {
            return None;
        }
        let conceder = self.seats(|seat_state| seat_state.seat_options.conceding).next();
        let conceded = conceder.map(|seat| (Answer::Concede(seat), Author::Person));
        self.given.take().or(conceded).or_else(|| self.repeated_answer(game, prompt)).or_else(|| {
            if self.seat_states[prompt.player.index()].is_bots() {
                return Some((self.bots_answer(game, prompt), Author::Bot));
            }
            if let Some(answer) = self.answer_again(game, prompt) {
                return Some((answer, Author::Table));
            }
            if self.is_warned(game, prompt) {
                return None;
            }
            let seat_state = &self.seat_states[prompt.player.index()];
            let answer = seat_state.automatic_answer(game, prompt, self.is_showing_loop(prompt.player))?;
            self.pass_wait = if has_waited { None } else { self.wait_before_passing(game, prompt) };
            self.pass_wait.is_none().then_some((answer, Author::Table))
        })
    }

    /// Whether the person must be asked at this priority, whatever their preferences.
    fn is_warned(&mut self, game: &Game, prompt: &Prompt) -> bool {
        let (Purpose::Priority, Shape::Action { offers, tools }) = (&prompt.purpose, &prompt.shape) else {
            return false;
        };
        let seen = game.seen_by(Some(prompt.player), Some(prompt));
        let watch = self.progress.watches.entry(prompt.player).or_default();
        if let Some(warning) = watch.look(seen, prompt, can_act(seen, prompt.player, offers, *tools)) {
            self.seat_states[prompt.player.index()].viewer_state.tell(Update::Notice(warning.words().to_owned()));
        }
        watch.standing().is_some()
    }

    /// The one that goes with this seat's open question.
    pub fn warning(&self, seat: PlayerId) -> Option<Warning> {
        self.open.as_ref().filter(|open| open.prompt.player == seat && open.prompt.purpose == Purpose::Priority)?;
        self.progress.watches.get(&seat)?.standing()
    }

    fn note(&mut self, prompt: &Prompt, answer: &Answer, author: Author) {
        let entry = || Entry::Decision(prompt.fingerprint(), answer.clone(), author);
        self.journal.note(entry);
        self.since_save = self.since_save.take().and_then(|since| since.with(self.progress.decisions, entry()));
        self.transcript.iter_mut().for_each(|transcript| transcript.note(self.progress.decisions, answer));
        self.progress.decisions = self.progress.decisions.saturating_add(1);
        let seat = if let Answer::Concede(seat) = answer { *seat } else { prompt.player };
        if let (Answer::Concede(_), Some(seat_state)) = (answer, self.seat_states.get_mut(seat.index())) {
            seat_state.seat_options.conceding = false;
            self.seat_states.iter_mut().for_each(SeatState::close_question);
        } else {
            self.seat_states[prompt.player.index()].note(prompt, answer);
        }
        match (&prompt.purpose, answer) {
            (Purpose::Priority, Answer::Pass) => {
                self.progress.watches.entry(seat).and_modify(StackWatch::note_pass);
            }
            (Purpose::Priority, _) => self.progress.watches.values_mut().for_each(StackWatch::note_action),
            _ => {}
        }
        let is_act = author == Author::Person || *answer != Answer::Pass;
        if let Some(last) = self.progress.last_acts.get_mut(seat.index()).filter(|_| is_act) {
            *last = self.progress.decisions;
        }
        let has_audience =
            author == Author::Bot || self.seats(|seat_state| !seat_state.is_bots()).any(|other| other != seat);
        match answer {
            Answer::Act(_) => self.played |= has_audience && !makes_mana(prompt, answer),
            Answer::Attack(attacks) => self.played |= has_audience && !attacks.is_empty(),
            Answer::Block(blocks) => self.played |= has_audience && !blocks.is_empty(),
            Answer::Cancel => self.played = false,
            _ => {}
        }
    }
}

impl Host for Seating {
    fn decide(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        if !prompt.shown.is_empty() {
            self.progress.last_look = self.progress.decisions;
        }
        let Some((answer, author)) = self.choose(game, prompt) else {
            self.open = Some(Open { prompt: prompt.clone(), game: game.clone() });
            return Err(Stop);
        };
        let is_advised = self.seat_states[prompt.player.index()].seat_options.preferences.advisor.is_some();
        if is_advised && author != Author::Bot && !matches!(answer, Answer::Concede(_)) {
            let seen = game.seen_by(Some(prompt.player), Some(prompt));
            self.progress.bots[prompt.player.index()].answer(seen, prompt, Stance::default);
        }
        let answer = self.watch_deals(game, prompt, answer, author);
        self.watch_loop(game, prompt, &answer);
        self.watch_repeats(game, prompt, &answer, author);
        self.note(prompt, &answer, author);
        Ok(answer)
    }

    fn reversed(&mut self, player: PlayerId, reason: &str) {
        self.played = false;
        self.end_activations("it could not be completed");
        if self.shortcut().is_some() {
            self.end_loop("'s loop no longer plays as shown");
        }
        let seat_state = &mut self.seat_states[player.index()];
        self.progress.bots[player.index()].reversed();
        self.progress.politics.take_back(player);
        if !seat_state.is_bots() {
            seat_state.acted = true;
            seat_state.viewer_state.tell(Update::Refused(reason.to_owned()));
        }
    }

    fn keeps_log(&self) -> bool {
        true
    }

    fn log(&mut self, entry: LogEntry) {
        let people = (0..u8::MAX).zip(&self.seat_states).filter(|(_, seat_state)| !seat_state.is_bots());
        self.slowing.read(entry.read_by(None), people.map(|(seat, _)| PlayerId(seat)));
        self.log.push(entry);
    }
}
