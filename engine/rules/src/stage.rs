//! Setting up a position, for tests and scenarios.

use std::sync::Arc;

use rummage_model::{Card, Zone};

use crate::gate::{Entering, Proposal, To, moves};
use crate::referee::{Referee, Unwind};
use crate::state::Stage;
use crate::{Game, Host, ObjectId, PlayerId, Settings, SetupError, Stop};

impl Game {
    /// A game with no cards, about to begin its first turn. Unless the settings say otherwise, the first seat goes
    /// first. It doesn't draw in that turn.
    pub fn staged(settings: Settings, names: &[&str], seed: u64) -> Result<Game, SetupError> {
        let settings = Settings { first_player: settings.first_player.or(Some(PlayerId(0))), ..settings };
        Ok(Game { stage: Stage::StepEnds, first_draw: false, ..Game::empty(settings, names, seed.into())? })
    }

    /// Puts a card on top of a zone other than the stack. A permanent enters with its replacement effects, triggers
    /// nothing, and is not summoning sick. Gives the object, unless it could not enter.
    pub fn stage_card(
        &mut self,
        host: &mut dyn Host,
        card: Arc<Card>,
        owner: PlayerId,
        zone: Zone,
        is_commander: bool,
    ) -> Result<Option<ObjectId>, Stop> {
        if zone == Zone::Stack || !self.is_playing(owner) {
            return Ok(None);
        }
        let mut id =
            Some(self.add_card(card, owner, if zone == Zone::Battlefield { Zone::Hand } else { zone }, is_commander));
        let mut referee = Referee::new(self, host);
        if let (Zone::Battlefield, Some(card)) = (zone, id) {
            let events = match referee.happen([Proposal::moving(card, To::Battlefield(Entering::under(owner)))]) {
                Err(Unwind::Stop) => return Err(Stop),
                result => result.unwrap_or_default(),
            };
            id = moves(&events).find(|(old, ..)| *old == Some(card)).map(|(.., permanent)| permanent);
            id.inspect(|id| self.edit(*id, |permanent| permanent.newly_controlled = false));
        }
        self.pending.clear();
        self.strays.clear();
        Ok(id)
    }

    pub fn stage_life(&mut self, player: PlayerId, life: i32) {
        if let Some(team) = self.players.get(player.index()).map(|player| player.team) {
            self.teams[team].life = life;
        }
    }

    /// Fixes the next coin flips (true: heads, or a win) and die rolls.
    pub fn stage_luck(&mut self, coins: &[bool], dice: &[i32]) {
        self.chance.coins.extend(coins);
        self.chance.dice.extend(dice);
    }
}
