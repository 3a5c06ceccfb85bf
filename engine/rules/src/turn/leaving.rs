//! Players leaving the game (CR 800.4), and the end of it (CR 104).

use rummage_model::{KeywordAction, Rule};

use crate::gate::{Proposal, To};
use crate::referee::{Flow, Referee};
use crate::state::Event;
use crate::{Game, LogKind, Loss, Outcome, PlayerId};

impl Game {
    /// The game as it stands, ended in a draw that its players have agreed to (CR 104.4i).
    pub fn drawn_by_agreement(&self) -> Game {
        let mut game = self.clone();
        game.outcome = Some(Outcome::Draw);
        game
    }

    /// Those with no opponent left, and their teams (CR 104.2a, 104.2c).
    fn winners(&self) -> Vec<PlayerId> {
        let unopposed = |player: &PlayerId| self.turn_order().all(|other| !self.are_opponents(*player, other));
        let unopposed: Vec<PlayerId> = self.turn_order().filter(unopposed).collect();
        self.seats().filter(|seat| unopposed.iter().any(|winner| self.are_teammates(*winner, *seat))).collect()
    }
}

impl Game {
    /// See [`Rule::WinsWhenOut`].
    fn winners_by_effect(&self) -> Vec<PlayerId> {
        let wins = |player: PlayerId| {
            let is_met = self.any_rule(&[], |rule, scope| {
                let Rule::WinsWhenOut { who, others } = rule else { return false };
                self.includes(who, player, scope) && self.players_in(others, scope).is_empty()
            });
            is_met && !self.is_team_bound(player, crate::query::subject!(Rule::CantWin))
        };
        let winners: Vec<PlayerId> = self.turn_order().filter(|player| wins(*player)).collect();
        self.seats().filter(|seat| winners.iter().any(|winner| self.are_teammates(*winner, *seat))).collect()
    }
}

impl Referee<'_> {
    /// These players lose at the same time.
    pub fn remove_players(&mut self, losers: &[(PlayerId, Loss)]) -> Flow {
        // CR 104.3a: nothing replaces a concession.
        let losing = |(player, loss): &(PlayerId, Loss)| match loss {
            Loss::Concession => Proposal::Announce(Event::did(KeywordAction::LoseGame, *player, None)),
            _ => Proposal::LoseGame(*player),
        };
        let events = self.happen(losers.iter().map(losing))?;
        let mut losers = losers.to_vec();
        losers.retain(|(player, _)| events.contains(&Event::did(KeywordAction::LoseGame, *player, None)));
        self.leave(&losers)
    }

    /// CR 800.4
    pub(super) fn leave(&mut self, losers: &[(PlayerId, Loss)]) -> Flow {
        if losers.is_empty() {
            return Ok(());
        }
        for (player, loss) in losers {
            self.game.player_mut(*player).lost = Some(*loss);
            self.say(LogKind::Harm, |line| line.player(*player).text(format!(" {} and is out", loss.words())));
        }
        // CR 810.8a-b
        for head in losers.iter().flat_map(|(player, _)| self.heads(*player).iter()).collect::<Vec<_>>() {
            if self.is_playing(head) {
                self.game.player_mut(head).lost = Some(Loss::Teammate);
                self.say(LogKind::Harm, |line| line.player(head).text(format!(" {}", Loss::Teammate.words())));
            }
        }
        // CR 104.4a
        let Some(next) = self.turn_order().next() else { return self.end_game(Outcome::Draw) };
        let mut winners = self.winners();
        if winners.is_empty() {
            winners = self.winners_by_effect();
        }
        if !winners.is_empty() {
            return self.end_game(Outcome::Win(winners));
        }

        let theirs = self.permanents().filter(|it| !self.is_playing(it.controller()));
        let theirs: Vec<_> = theirs.map(|it| (it.controller(), it.id)).collect();
        self.game.turn.last_controlled.extend(theirs);
        self.remove_supplements()?;
        // CR 800.4a: what they own leaves, effects that gave them control end, and what they still control is exiled.
        let owned: Vec<_> = self
            .all_present()
            .chain(self.phased_out.iter().copied())
            .chain(self.sideboards())
            .filter(|id| !self.is_playing(self.object(*id).owner))
            .collect();
        losers.iter().for_each(|(player, _)| self.game.player_mut(*player).pool.clear());
        self.happen(owned.into_iter().map(Proposal::Cease))?;
        self.game.index = None;
        self.game.touched.extend(&self.game.battlefield);
        self.game.refresh();
        let controlled =
            self.battlefield.iter().chain(&self.stack).filter(|id| !self.is_playing(self.object(**id).controller()));
        self.happen(controlled.map(|id| Proposal::moving(*id, To::EXILE)).collect::<Vec<_>>())?;
        // CR 725.4, 726.4
        if self.monarch.is_some_and(|(monarch, _)| !self.is_playing(monarch)) {
            self.become_monarch(next)?;
        }
        if let Some((_, emblem)) = self.initiative.filter(|(holder, _)| !self.is_playing(*holder)) {
            self.take_initiative(next, self.object(emblem).face.clone())?;
        }
        Ok(())
    }
}
