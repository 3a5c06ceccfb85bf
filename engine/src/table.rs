//! The host of a game at a window: it asks the player and the bots, and keeps the window up to date.

use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError};
use std::time::Instant;

use rummage_bot::Bot;
use rummage_rules::{Answer, Game, Host, LogEntry, LogLine, PlayerId, Prompt, Purpose, Shape, Stop};

use crate::auto_pass::Situation;
use crate::{Preferences, Question, Request, Snapshot, Update};

pub(crate) struct Table<'a> {
    player: Option<PlayerId>,
    /// By seat. The player's is never asked.
    bots: Vec<Bot>,
    preferences: Preferences,
    inbox: Receiver<Request>,
    post: &'a dyn Fn(Update),
    /// The lines since the last snapshot.
    log: Vec<LogLine>,
    questions: u64,
    /// The window still shows a question that has been answered.
    stale: bool,
    /// A bot has done something that is to stay up for a while.
    bot_played: bool,
    /// See [`Situation::acted`].
    player_acted: bool,
    conceding: bool,
    /// The turn that it is.
    turn: u32,
    /// The turn in which the player asked to pass until their next one.
    passing_since: Option<u32>,
}

impl<'a> Table<'a> {
    pub fn new(
        player: Option<PlayerId>,
        bots: Vec<Bot>,
        preferences: Preferences,
        inbox: Receiver<Request>,
        post: &'a dyn Fn(Update),
    ) -> Table<'a> {
        Table {
            player,
            bots,
            preferences,
            inbox,
            post,
            log: Vec::new(),
            questions: 0,
            stale: true,
            bot_played: false,
            player_acted: false,
            conceding: false,
            turn: 0,
            passing_since: None,
        }
    }

    /// Plays to the end, or until the window has gone.
    pub fn play(mut self, mut game: Game) -> Result<(), Stop> {
        while game.outcome().is_none() {
            game.advance(&mut self)?;
            if self.stale || self.bot_played || !self.log.is_empty() || game.outcome().is_some() {
                self.show(&game, None);
            }
            if std::mem::take(&mut self.bot_played) {
                self.linger()?;
            }
            self.catch_up(&game)?;
        }
        Ok(())
    }

    fn show(&mut self, game: &Game, prompt: Option<&Prompt>) {
        let seen = game.seen_by(self.player, prompt);
        let question = prompt.map(|prompt| {
            self.questions += 1;
            Question { number: self.questions, prompt: prompt.clone(), wording: seen.wording(prompt) }
        });
        self.stale = question.is_some();
        let log = std::mem::take(&mut self.log);
        (self.post)(Update::Snapshot(Box::new(Snapshot { view: seen.view(), log, question })));
    }

    /// Carries out a request that answers no open question.
    fn note(&mut self, request: Request) {
        match request {
            Request::Answer { .. } => {}
            Request::Concede => self.conceding = true,
            Request::PassUntilMyTurn(on) => self.passing_since = on.then_some(self.turn),
            Request::Prefer(preferences) => self.preferences = preferences,
        }
    }

    /// Notes whose turn it is, and the requests that are waiting.
    fn catch_up(&mut self, game: &Game) -> Result<(), Stop> {
        loop {
            match self.inbox.try_recv() {
                Ok(request) => self.note(request),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return Err(Stop),
            }
        }
        self.turn = game.turns();
        if Some(game.seen_by(self.player, None).active()) == self.player {
            self.passing_since.take_if(|since| *since < self.turn);
        }
        Ok(())
    }

    /// Waits out the pace, which may change meanwhile.
    fn linger(&mut self) -> Result<(), Stop> {
        let start = Instant::now();
        while !self.conceding {
            match self.inbox.recv_timeout(self.preferences.pace.saturating_sub(start.elapsed())) {
                Ok(request) => self.note(request),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return Err(Stop),
            }
        }
        Ok(())
    }

    fn concession(&mut self) -> Option<Answer> {
        self.player.filter(|_| std::mem::take(&mut self.conceding)).map(Answer::Concede)
    }

    fn ask_bot(&mut self, game: &Game, prompt: &Prompt) -> Answer {
        let answer = self.bots[prompt.player.index()].decide(game.seen_by(Some(prompt.player), Some(prompt)), prompt);
        // A bot's slip must not cost the player their game.
        let answer = if prompt.check(&answer).is_ok() { answer } else { prompt.default_answer() };
        match &answer {
            Answer::Act(_) => self.bot_played = true,
            Answer::Attack(attacks) => self.bot_played |= !attacks.is_empty(),
            Answer::Block(blocks) => self.bot_played |= !blocks.is_empty(),
            Answer::Cancel => self.bot_played = false,
            _ => {}
        }
        answer
    }

    /// What the table answers for the player, if it does.
    fn answer_for_player(&self, game: &Game, prompt: &Prompt) -> Option<Answer> {
        match (&prompt.purpose, &prompt.shape) {
            (Purpose::Priority, Shape::Action { offers, tools }) => {
                let situation = Situation {
                    acted: self.player_acted,
                    until_my_turn: self.passing_since.is_some(),
                    ..Situation::of(game.seen_by(self.player, Some(prompt)), prompt.player, offers, *tools)
                };
                (!situation.stops(&self.preferences)).then_some(Answer::Pass)
            }
            (_, Shape::Payment(payment)) => {
                (self.preferences.auto_tap && payment.plan.is_some() && !payment.costly).then_some(Answer::Pay)
            }
            _ => None,
        }
    }

    fn ask_player(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        self.show(game, Some(prompt));
        loop {
            match self.inbox.recv().or(Err(Stop))? {
                Request::Answer { question, answer } if question == self.questions => {
                    let Some(reason) = objection(prompt, &answer) else { return Ok(answer) };
                    (self.post)(Update::Refused(reason));
                    self.show(game, Some(prompt));
                }
                Request::PassUntilMyTurn(true) if prompt.purpose == Purpose::Priority => {
                    self.note(Request::PassUntilMyTurn(true));
                    return Ok(Answer::Pass);
                }
                request => self.note(request),
            }
            if let Some(concession) = self.concession() {
                return Ok(concession);
            }
        }
    }
}

fn objection(prompt: &Prompt, answer: &Answer) -> Option<String> {
    match answer {
        Answer::Concede(seat) if *seat != prompt.player => Some("You can concede only for yourself.".to_owned()),
        _ => prompt.check(answer).err().map(|refusal| refusal.to_string()),
    }
}

fn wants_priority_back(prompt: &Prompt, answer: &Answer) -> bool {
    match (&prompt.shape, answer) {
        (Shape::Action { offers, .. }, Answer::Act(action)) => {
            offers.iter().any(|offer| offer.action == *action && offer.mana)
        }
        _ => matches!(answer, Answer::Tool(_) | Answer::Cancel),
    }
}

impl Host for Table<'_> {
    fn decide(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        self.catch_up(game)?;
        if let Some(concession) = self.concession() {
            return Ok(concession);
        }
        if Some(prompt.player) != self.player {
            return Ok(self.ask_bot(game, prompt));
        }
        let answer = match self.answer_for_player(game, prompt) {
            Some(answer) => answer,
            None => self.ask_player(game, prompt)?,
        };
        if prompt.purpose == Purpose::Priority || answer == Answer::Cancel {
            self.player_acted = wants_priority_back(prompt, &answer);
        }
        Ok(answer)
    }

    fn reversed(&mut self, player: PlayerId, reason: &str) {
        if Some(player) == self.player {
            self.player_acted = true;
            (self.post)(Update::Refused(reason.to_owned()));
        } else {
            self.bots[player.index()].reversed();
            self.bot_played = false;
        }
    }

    fn keeps_log(&self) -> bool {
        true
    }

    fn log(&mut self, entry: LogEntry) {
        self.log.push(entry.read_by(self.player).clone());
    }
}
