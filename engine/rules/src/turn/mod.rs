//! The course of a game: turns, steps and priority (CR 117, 500-514).

mod daytime;
mod leaving;
mod loops;
mod opening;
mod other_games;
mod state_based;
mod steps;
mod turns;
mod unspent_mana;
mod untap;
mod watched;

pub(crate) use self::loops::Chain;
use crate::referee::{Asking, Flow, Referee, Unwind};
use crate::state::Stage;
use crate::{Action, Answer, Game, Host, PlayerId, Purpose, Shape, Stop};

impl Game {
    /// Plays to the next checkpoint: the next time that anyone gets priority, or that a step begins or ends.
    pub fn advance(&mut self, host: &mut dyn Host) -> Result<(), Stop> {
        if self.outcome.is_some() {
            return Ok(());
        }
        let mut referee = Referee::new(self, host);
        let result = match referee.stage {
            Stage::Mulligans => referee.take_mulligans(),
            Stage::StepBegins => referee.begin_step(),
            Stage::Priority { player, passes } => referee.give_priority(player, passes),
            Stage::StepEnds => referee.end_step(),
        };
        if let Err(Unwind::Stop) = result { Err(Stop) } else { Ok(()) }
    }

    /// CR 117.3a-b, 800.4j
    fn open_priority(&mut self) {
        let player = self.turn_order().next().unwrap_or(self.turn.active);
        self.stage = Stage::Priority { player, passes: 0 };
    }
}

impl Referee<'_> {
    fn give_priority(&mut self, player: PlayerId, passes: usize) -> Flow {
        // CR 117.5. If anything comes of it, everyone gets to respond.
        if self.needs_state_based_check && self.settle_game()? {
            let player = if self.is_playing(player) { player } else { self.player_after(player) };
            self.game.stage = Stage::Priority { player, passes: 0 };
            return Ok(());
        }
        let is_sure_to_pass = !self.stack.is_empty() && !self.host.needs_offers(self.game, self.decider(player));
        let offers = if is_sure_to_pass { Vec::new() } else { self.offers(player) };
        let shape = Shape::Action { offers, tools: self.settings.table_tools };
        let acted = match self.ask(Asking::new(player, None, Purpose::Priority), shape)? {
            Answer::Act(action) => self.take_action(player, action)?,
            Answer::Tool(tool) => self.use_tool(player, None, tool)?,
            Answer::Pass => return self.pass_priority(player, passes + 1),
            _ => false,
        };
        // CR 117.3c
        if acted {
            self.game.chain = Chain::default();
            self.game.stage = Stage::Priority { player, passes: 0 };
        }
        Ok(())
    }

    fn take_action(&mut self, player: PlayerId, action: Action) -> Flow<bool> {
        match action {
            Action::PlayLand { card, back } => self.play_land(player, card, back).map(|()| true),
            Action::Cast { card, back } => {
                let options = self.options_at_priority(player, card, back);
                self.cast(player, card, options.into_iter().map(|option| (back, option)).collect())
            }
            Action::Activate { source, ability } => self.activate(player, source, ability),
            Action::Contribute(_) => Ok(false),
        }
    }

    /// CR 117.4
    fn pass_priority(&mut self, player: PlayerId, passes: usize) -> Flow {
        if passes < self.turn_order().count() {
            self.game.stage = Stage::Priority { player: self.player_after(player), passes };
        } else if let Some(top) = self.stack.last().copied() {
            self.game.extend_chain();
            if self.count_generation(self.object(top).controller())? {
                self.resolve_top()?;
            }
            // Unless it ended the turn.
            if self.stage != Stage::StepEnds {
                self.game.open_priority();
            }
        } else {
            self.game.stage = Stage::StepEnds;
        }
        Ok(())
    }
}
