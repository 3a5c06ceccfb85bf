//! Plays a game that is written as a few lines of text. `docs/scenarios.md` has the notation.

pub mod cards;
mod checks;
mod combat;
mod lines;
mod onlookers;
mod real_cards;
mod words;

use std::collections::VecDeque;

use rummage_model::Zone;
use rummage_rules::{
    Answer, Entity, Game, Host, Item, LogEntry, Offer, PlayerId, Prompt, Purpose, Refusal, Shape, Stop,
};
use rummage_scenario::{Board, Bound, Decider, Hint, Names, Scenario, Thing, Verdict};

use self::lines::{Deed, Line, Script};

/// A test for each name and script.
macro_rules! games {
    ($($name:ident: $script:expr;)*) => {
        $(#[test] fn $name() { crate::harness::play($script); })*
    };
}

/// Panics if a line fails. Gives the game as it ends, unless it was a scenario in JSON.
pub fn play(text: &str) -> Option<Game> {
    if text.trim_start().starts_with('{') {
        let report = Scenario::parse(text).unwrap().play(|name| Some(real_cards::card(name)));
        assert!(report.verdict == Verdict::Pass, "\n  {}\n{}", report.log.join("\n  "), report.why);
        return None;
    }
    let Script { scenario, format, mut names, set_up_answers, supplements, lines } = lines::parse(text);
    let mut table = Table { names: names.clone(), lines, ..Table::default() };
    table.current = set_up_answers;
    table.hints = table.current.answers.clone();
    let mut game = rummage_scenario::set_up_under(format, &scenario, &mut names, &mut table).unwrap();
    game.stage_supplements(supplements.iter().map(|(owner, name)| (*owner, names.cards[name].clone())).collect());
    table.names = names;
    let mut lines_logged = 0;
    for _ in 0..20_000 {
        if game.outcome().is_some() {
            table.finish(&game);
            return Some(game);
        }
        let before = game.clone();
        if game.advance(&mut table).is_err() {
            return Some(before);
        }
        table.decider.finish_action().unwrap();
        if let Some(fault) = game.broken_invariant() {
            table.fail(fault);
        }
        let has_news = table.log.len() > std::mem::replace(&mut lines_logged, table.log.len());
        if game.outcome().is_none() && has_news && lines_logged < onlookers::LINES_WATCHED {
            game = onlookers::saved_and_opened(game);
        }
    }
    table.fail("the game never gets to the next line")
}

#[derive(Default)]
struct Table {
    names: Names,
    lines: VecDeque<Line>,
    /// The line whose answers are in force.
    current: Line,
    hints: Vec<Hint>,
    /// What no pick may offer, and whether any pick has been looked at.
    barred: Vec<Thing>,
    has_picked: bool,
    is_forced: bool,
    /// Whether an object was picked with no answer to go by.
    has_guessed: bool,
    decider: Decider,
    /// For a spectator.
    log: Vec<String>,
    reversals: Vec<String>,
}

impl Table {
    fn fail(&self, why: impl std::fmt::Display) -> ! {
        panic!("\n  {}\nAt the line `{}`: {why}", self.log.join("\n  "), self.current.text)
    }

    /// Takes up the next line. Unless it is a response, the answers so far must have been used.
    fn begin_line(&mut self) -> Line {
        let line = self.lines.pop_front().unwrap();
        if !line.responds && !matches!(&line.deed, Deed::Check(claim) if claim.starts_with("reversed:")) {
            self.settle_answers();
        }
        self.hints.extend(line.answers.iter().cloned());
        self.barred.extend(line.barred.iter().cloned());
        self.is_forced |= line.is_forced;
        self.current = line.clone();
        line
    }

    /// A pick may go unused, as a choice that is forced is not asked.
    fn settle_answers(&mut self) {
        if let Some(hint) = self.hints.iter().find(|hint| self.has_guessed || !matches!(hint, Hint::Pick(_))) {
            self.fail(format!("nothing asked for {hint:?}"));
        }
        if let Some(thing) = self.barred.first().filter(|_| !self.has_picked) {
            self.fail(format!("there was no pick that could have offered {thing}"));
        }
        if let Some(reason) = self.reversals.first() {
            self.fail(format!("an action was reversed: {reason}"));
        }
        (self.hints, self.barred, self.has_picked, self.has_guessed, self.is_forced) = Default::default();
    }

    /// The checks that are left once the game is over.
    fn finish(&mut self, game: &Game) {
        let names = self.names.clone();
        while !self.lines.is_empty() {
            match self.begin_line().deed {
                Deed::Check(claim) => self.check(Board { game, names: &names }, &claim),
                Deed::Wait { .. } => {}
                _ => self.fail("the game is over"),
            }
        }
        self.settle_answers();
    }

    /// Whether the current line still waits for its step, or for the top of the stack to resolve.
    fn is_waiting(&mut self, board: Board) -> bool {
        let now = board.moment();
        let waits = match self.current.deed {
            Deed::Wait { turn: Some(turn), .. } if now.turn > turn => self.fail("nobody got priority in that step"),
            Deed::Wait { turn, step } => now.step != step || turn.is_some_and(|turn| turn != now.turn),
            Deed::Resolve(top) => top.is_some_and(|top| board.game.inspect_zone(Zone::Stack).contains(&top)),
            _ => return false,
        };
        if !waits {
            self.current.deed = Deed::Nothing;
        }
        waits
    }

    fn use_priority(&mut self, board: Board, player: PlayerId, offers: &[Offer]) -> Result<Answer, Stop> {
        let (now, stack) = (board.moment(), board.game.inspect_zone(Zone::Stack).len());
        loop {
            if self.is_waiting(board) {
                return Ok(Answer::Pass);
            }
            let Some(next) = self.lines.front_mut() else {
                if stack > 0 {
                    return Ok(Answer::Pass);
                }
                self.settle_answers();
                return Err(Stop);
            };
            if next.responds && stack == 0 {
                self.begin_line();
                self.fail("the stack is empty");
            }
            match next.deed {
                _ if stack > 0 && !next.responds => return Ok(Answer::Pass),
                Deed::Attack { .. } | Deed::Block { .. } => match self.await_declaration(board) {
                    true => return Ok(Answer::Pass),
                    false => continue,
                },
                Deed::Play { player: actor, .. } | Deed::Tool { player: actor, .. } if actor != player => {
                    if next.waiting_since.replace((now, stack)).is_some_and(|since| since != (now, stack)) {
                        self.begin_line();
                        self.fail("that player did not get priority");
                    }
                    return Ok(Answer::Pass);
                }

                _ => {}
            }
            match self.begin_line().deed {
                Deed::Check(claim) => self.check(board, &claim),
                Deed::Play { play, .. } => {
                    let action = board.actions_for(player, offers, &play).first().copied();
                    self.decider.bound = Bound::by(&play);
                    return Ok(Answer::Act(action.unwrap_or_else(|| self.fail("that is not offered"))));
                }
                Deed::Tool { text, .. } => return Ok(Answer::Tool(words::tool(board, &text))),
                Deed::Concede(player) => return Ok(Answer::Concede(player)),
                Deed::Resolve(_) => self.current.deed = Deed::Resolve(board.game.inspect_zone(Zone::Stack).pop()),
                Deed::Wait { turn: None, step } if step == now.step => {
                    self.current.deed = Deed::Wait { turn: Some(now.turn + 1), step };
                }
                _ => {}
            }
        }
    }

    fn look_at_pick(&mut self, board: Board, prompt: &Prompt) {
        let Shape::Pick(pick) = &prompt.shape else { return };
        let entities =
            pick.candidates.iter().filter_map(|it| if let Item::Entity(it) = it.item { Some(it) } else { None });
        let entities: Vec<Entity> = entities.collect();
        let offers = |thing: &Thing| entities.iter().copied().any(board.fitter(thing));
        if let Some(thing) = self.barred.iter().find(|thing| offers(thing)) {
            self.fail(format!("{thing} is offered"));
        }
        let is_answered =
            |hint: &Hint| matches!(hint, Hint::Pick(thing) if offers(thing)) || matches!(hint, Hint::None(_));
        self.has_picked |= !entities.is_empty();
        self.has_guessed |= !entities.is_empty() && !self.hints.iter().any(is_answered);
    }
}

impl Host for Table {
    fn decide(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        let names = self.names.clone();
        if self.log.len() < onlookers::LINES_WATCHED {
            onlookers::fault_in(game, prompt).inspect(|fault| self.fail(fault));
        }
        let (board, player) = (Board { game, names: &names }, prompt.on_behalf_of.unwrap_or(prompt.player));
        match &prompt.shape {
            Shape::Action { offers, .. } if prompt.purpose == Purpose::Priority => {
                self.use_priority(board, player, offers)
            }
            Shape::Action { .. }
                if self.lines.front().is_some_and(|it| it.responds && matches!(it.deed, Deed::Tool { .. })) =>
            {
                let Deed::Tool { text, .. } = self.begin_line().deed else { unreachable!() };
                Ok(Answer::Tool(words::tool(board, &text)))
            }
            Shape::Attackers(_) | Shape::Blockers(_) => Ok(self.declare(board, player, prompt)),
            _ => {
                if self.is_forced
                    && [Answer::YesNo(false), Answer::Pick(Vec::new())].iter().any(|no| prompt.check(no).is_ok())
                {
                    self.fail(format!("{:?} can be refused", prompt.purpose));
                }
                self.look_at_pick(board, prompt);
                let answer = self.decider.answer(board, prompt, &mut self.hints);
                Ok(answer.unwrap_or_else(|why| self.fail(why)))
            }
        }
    }

    fn refused(&mut self, prompt: &Prompt, refusal: Refusal) -> Result<(), Stop> {
        self.fail(format!("refused at {:?}: {refusal}", prompt.purpose))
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
