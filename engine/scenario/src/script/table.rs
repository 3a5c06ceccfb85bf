//! Answers a game's prompts from the lines of a script.

use std::collections::VecDeque;

use rummage_model::Zone;
use rummage_rules::{
    Answer, Entity, Game, Host, Item, LogEntry, Offer, PlayerId, Prompt, Purpose, Refusal, Shape, Stop,
};

use super::lines::{Deed, Line, Script};
use super::{onlookers, words};
use crate::{Board, Bound, Decider, Failure, Hint, Names, Thing};

/// Gives the game as it ends. A failure has the log so far.
pub fn play(script: Script) -> Result<Game, Failure> {
    let mut table = Table::default();
    let played = table.play(script);
    table.failure.map_or(played, Err).map_err(|why| {
        let log: String = table.log.iter().map(|line| format!("  {line}\n")).collect();
        format!("{log}At the line `{}`: {why}", table.current.text)
    })
}

#[derive(Default)]
pub struct Table {
    names: Names,
    pub lines: VecDeque<Line>,
    /// The line whose answers are in force.
    pub current: Line,
    hints: Vec<Hint>,
    /// What no pick may offer, and whether any pick has been looked at.
    barred: Vec<Thing>,
    has_picked: bool,
    is_forced: bool,
    /// Whether an object was picked with no answer to go by.
    has_guessed: bool,
    decider: Decider,
    /// For a spectator.
    pub log: Vec<String>,
    pub reversals: Vec<String>,
    /// The words of the prompts since the last check of them.
    pub told: Vec<String>,
    /// Why it stopped the game, unless the script was over.
    failure: Option<Failure>,
}

impl Table {
    fn play(&mut self, script: Script) -> Result<Game, Failure> {
        let Script { scenario, format, mut names, set_up_answers, supplements, lines, .. } = script;
        self.hints = set_up_answers.answers.clone();
        (self.names, self.lines, self.current) = (names.clone(), lines, set_up_answers);
        let mut game = crate::set_up_under(format, &scenario, &mut names, self)?;
        game.stage_supplements(supplements.iter().map(|(owner, name)| (*owner, names.cards[name].clone())).collect());
        self.names = names;
        let mut lines_logged = 0;
        for _ in 0..20_000 {
            if game.outcome().is_some() {
                self.finish(&game)?;
                return Ok(game);
            }
            let before = game.clone();
            if game.advance(self).is_err() {
                return Ok(before);
            }
            self.decider.finish_action()?;
            if let Some(fault) = game.broken_invariant() {
                return Err(fault.to_string());
            }
            let has_news = self.log.len() > std::mem::replace(&mut lines_logged, self.log.len());
            if game.outcome().is_none() && has_news && lines_logged < onlookers::LINES_WATCHED {
                game = onlookers::saved_and_opened(game)?;
            }
        }
        Err("the game never gets to the next line".into())
    }

    fn stop(&mut self, why: Failure) -> Stop {
        self.failure.get_or_insert(why);
        Stop
    }

    /// Takes up the next line. Unless it is a response, the answers so far must have been used.
    pub fn begin_line(&mut self) -> Result<Line, Failure> {
        let line = self.lines.pop_front().ok_or("there is no next line")?;
        if !line.responds && !matches!(&line.deed, Deed::Check(claim) if claim.starts_with("reversed:")) {
            self.settle_answers()?;
        }
        self.hints.extend(line.answers.iter().cloned());
        self.barred.extend(line.barred.iter().cloned());
        self.is_forced |= line.is_forced;
        self.current = line.clone();
        Ok(line)
    }

    /// A pick may go unused, as a choice that is forced is not asked.
    fn settle_answers(&mut self) -> Result<(), Failure> {
        if let Some(hint) = self.hints.iter().find(|hint| self.has_guessed || !matches!(hint, Hint::Pick(_))) {
            return Err(format!("nothing asked for {hint:?}"));
        }
        if let Some(thing) = self.barred.first().filter(|_| !self.has_picked) {
            return Err(format!("there was no pick that could have offered {thing}"));
        }
        if let Some(reason) = self.reversals.first() {
            return Err(format!("an action was reversed: {reason}"));
        }
        (self.hints, self.barred, self.has_picked, self.has_guessed, self.is_forced) = Default::default();
        Ok(())
    }

    /// The checks that are left once the game is over.
    fn finish(&mut self, game: &Game) -> Result<(), Failure> {
        let names = self.names.clone();
        while !self.lines.is_empty() {
            match self.begin_line()?.deed {
                Deed::Check(claim) => self.check(Board { game, names: &names }, &claim)?,
                Deed::Wait { .. } => {}
                _ => return Err("the game is over".into()),
            }
        }
        self.settle_answers()
    }

    /// Whether the current line still waits for its step, or for the top of the stack to resolve.
    fn is_waiting(&mut self, board: Board) -> Result<bool, Failure> {
        let now = board.moment();
        let waits = match self.current.deed {
            Deed::Wait { turn: Some(turn), .. } if now.turn > turn => {
                return Err("nobody got priority in that step".into());
            }
            Deed::Wait { turn, step } => now.step != step || turn.is_some_and(|turn| turn != now.turn),
            Deed::Resolve(top) => top.is_some_and(|top| board.game.inspect_zone(Zone::Stack).contains(&top)),
            _ => return Ok(false),
        };
        if !waits {
            self.current.deed = Deed::Nothing;
        }
        Ok(waits)
    }

    fn use_priority(&mut self, board: Board, player: PlayerId, offers: &[Offer]) -> Result<Option<Answer>, Failure> {
        let (now, stack) = (board.moment(), board.game.inspect_zone(Zone::Stack).len());
        loop {
            if self.is_waiting(board)? {
                return Ok(Some(Answer::Pass));
            }
            let Some(next) = self.lines.front_mut() else {
                if stack > 0 {
                    return Ok(Some(Answer::Pass));
                }
                self.settle_answers()?;
                return Ok(None);
            };
            if next.responds && stack == 0 {
                self.begin_line()?;
                return Err("the stack is empty".into());
            }
            match next.deed {
                _ if stack > 0 && !next.responds => return Ok(Some(Answer::Pass)),
                Deed::Attack { .. } | Deed::Block { .. } => match self.await_declaration(board)? {
                    true => return Ok(Some(Answer::Pass)),
                    false => continue,
                },
                Deed::Play { player: actor, .. } | Deed::Tool { player: actor, .. } if actor != player => {
                    if next.waiting_since.replace((now, stack)).is_some_and(|since| since != (now, stack)) {
                        self.begin_line()?;
                        return Err("that player did not get priority".into());
                    }
                    return Ok(Some(Answer::Pass));
                }

                _ => {}
            }
            match self.begin_line()?.deed {
                Deed::Check(claim) => self.check(board, &claim)?,
                Deed::Play { play, .. } => {
                    let action = board.actions_for(player, offers, &play).first().copied();
                    self.decider.bound = Bound::by(&play);
                    return Ok(Some(Answer::Act(action.ok_or("that is not offered")?)));
                }
                Deed::Tool { text, .. } => return Ok(Some(Answer::Tool(words::tool(board, &text)?))),
                Deed::Concede(player) => return Ok(Some(Answer::Concede(player))),
                Deed::Resolve(_) => self.current.deed = Deed::Resolve(board.game.inspect_zone(Zone::Stack).pop()),
                Deed::Wait { turn: None, step } if step == now.step => {
                    self.current.deed = Deed::Wait { turn: Some(now.turn + 1), step };
                }
                _ => {}
            }
        }
    }

    fn look_at_pick(&mut self, board: Board, prompt: &Prompt) -> Result<(), Failure> {
        let Shape::Pick(pick) = &prompt.shape else { return Ok(()) };
        let entities =
            pick.candidates.iter().filter_map(|it| if let Item::Entity(it) = it.item { Some(it) } else { None });
        let entities: Vec<Entity> = entities.collect();
        let offers = |thing: &Thing| entities.iter().copied().any(board.fitter(thing));
        if let Some(thing) = self.barred.iter().find(|thing| offers(thing)) {
            return Err(format!("{thing} is offered"));
        }
        let is_answered =
            |hint: &Hint| matches!(hint, Hint::Pick(thing) if offers(thing)) || matches!(hint, Hint::None(_));
        self.has_picked |= !entities.is_empty();
        self.has_guessed |= !entities.is_empty() && !self.hints.iter().any(is_answered);
        Ok(())
    }

    /// `None` once the script is over.
    fn answer(&mut self, game: &Game, prompt: &Prompt) -> Result<Option<Answer>, Failure> {
        let names = self.names.clone();
        if self.log.len() < onlookers::LINES_WATCHED
            && let Some(fault) = onlookers::fault_in(game, prompt)
        {
            return Err(fault);
        }
        if self.lines.iter().any(|line| matches!(&line.deed, Deed::Check(claim) if claim.starts_with("told:"))) {
            self.told.extend(words::told_with(game, prompt));
        }
        let (board, player) = (Board { game, names: &names }, prompt.on_behalf_of.unwrap_or(prompt.player));
        Ok(Some(match &prompt.shape {
            Shape::Action { offers, .. } if prompt.purpose == Purpose::Priority => {
                return self.use_priority(board, player, offers);
            }
            Shape::Action { .. }
                if let Some(Line { responds: true, deed: Deed::Tool { text, .. }, .. }) =
                    self.lines.front().cloned() =>
            {
                self.begin_line()?;
                Answer::Tool(words::tool(board, &text)?)
            }
            Shape::Attackers(_) | Shape::Blockers(_) => self.declare(board, player, prompt)?,
            _ => {
                if self.is_forced
                    && [Answer::YesNo(false), Answer::Pick(Vec::new())].iter().any(|no| prompt.check(no).is_ok())
                {
                    return Err(format!("{:?} can be refused", prompt.purpose));
                }
                self.look_at_pick(board, prompt)?;
                self.decider.answer(board, prompt, &mut self.hints)?
            }
        }))
    }
}

impl Host for Table {
    fn decide(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        self.answer(game, prompt).map_err(|why| self.stop(why))?.ok_or(Stop)
    }

    fn refused(&mut self, prompt: &Prompt, refusal: Refusal) -> Result<(), Stop> {
        Err(self.stop(format!("refused at {:?}: {refusal}", prompt.purpose)))
    }

    fn reversed(&mut self, _: PlayerId, reason: &str) {
        self.reversals.push(reason.to_owned());
    }

    fn keeps_log(&self) -> bool {
        true
    }

    fn log(&mut self, entry: LogEntry) {
        self.log.push(entry.read_by(None).to_text(|player| self.names.seat_name(player).to_owned()));
    }
}
