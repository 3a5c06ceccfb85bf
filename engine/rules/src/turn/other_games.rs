//! Restarting the game (CR 727), and subgames (CR 729).

use rand::RngExt;
use rummage_model::Zone;

use crate::referee::{Flow, Referee, Unwind};
use crate::state::{EffectOutcome, Kind, Object, RandomStream};
use crate::{Game, LogKind, ObjectId, Outcome, PlayerId, Seed, Settings};

/// Subgames nested deeper than this are not played, and nobody wins them.
const SUBGAME_LIMIT: u32 = 8;

impl Game {
    /// A new game for the players who are still in this one, with no cards.
    fn fresh(&mut self, first_player: Option<PlayerId>) -> Option<Game> {
        let seed = Seed(self.chance.stream(self.turn.active, RandomStream::Shuffle).random());
        let names: Vec<&str> = self.players.iter().map(|player| player.name.as_str()).collect();
        let mut game = Game::empty(Settings { first_player, ..self.settings.clone() }, &names, seed).ok()?;
        game.players
            .iter_mut()
            .zip(&self.players)
            .for_each(|(new, old)| (new.lost, new.conceded) = (old.lost, old.conceded));
        // No id means one thing here and another there.
        game.objects = crate::state::Records::starting_at(self.objects.len());
        game.first_draw = game.settings.sides.draw_in_first_turn(game.turn_order().count());
        let first = game.turn_order().next()?;
        (game.turn.active, game.turn.in_order) = (first, first);
        game.subgame = self.subgame;
        Some(game)
    }

    /// Adds these objects' cards to a new game as decks.
    fn deal_into(&self, game: &mut Game, objects: &[ObjectId]) {
        for player in self.turn_order() {
            let own = objects.iter().map(|id| self.object(*id)).filter(|it| it.owner == player);
            let cards = own.flat_map(Object::components).filter(|part| part.kind == Kind::Card);
            let (commanders, library): (Vec<_>, Vec<_>) = cards.partition(|part| part.commander.is_some());
            let [commanders, library]: [Vec<std::sync::Arc<rummage_model::Card>>; 2] =
                [commanders, library].map(|parts| parts.into_iter().filter_map(|part| part.card).collect());
            let (attractions, library): (Vec<_>, _) = library.into_iter().partition(|card| card.front.is_attraction());
            game.add_deck(player, commanders, library);
            game.add_supplements(player, [self.supplements_of(player), attractions].concat());
            let sideboard = self.player(player).sideboard.iter().filter_map(|id| self.object(*id).card.clone());
            game.add_sideboard(player, sideboard.collect());
        }
        game.refresh();
    }
}

impl Referee<'_> {
    /// Gives the players who did not win it.
    pub fn play_subgame(&mut self) -> Flow<Vec<PlayerId>> {
        let mut losers: Vec<PlayerId> = self.turn_order().collect();
        let Some(mut game) = self.game.fresh(None).filter(|game| game.subgame < SUBGAME_LIMIT) else {
            self.say(LogKind::Plain, |line| line.text(format!("Subgames go {SUBGAME_LIMIT} deep, so none is played")));
            return Ok(losers);
        };
        game.subgame += 1;
        // CR 729.2, 729.2c. The same cards come back (CR 729.5), so the main game keeps its own.
        let commanders = self.command.iter().filter(|id| self.object(**id).commander.is_some());
        let cards: Vec<ObjectId> =
            self.players.iter().flat_map(|player| &player.library).chain(commanders).copied().collect();
        self.deal_into(&mut game, &cards);
        self.say(LogKind::Turn, |line| line.text("A subgame begins"));
        while game.outcome.is_none() {
            game.advance(self.host).or(Err(Unwind::Stop))?;
        }
        self.say(LogKind::Turn, |line| line.text("Back in the main game"));
        losers.iter().try_for_each(|player| self.shuffle(*player))?;
        if let Some(Outcome::Win(winners)) = &game.outcome {
            losers.retain(|player| !winners.contains(player));
        }
        Ok(losers)
    }

    pub fn restart(&mut self, first: PlayerId, exempt: &[ObjectId]) -> Flow<EffectOutcome> {
        let Some(mut game) = self.game.fresh(Some(first)) else { return Ok(EffectOutcome::default()) };
        let (left_out, cards): (Vec<_>, Vec<_>) =
            self.all_present().chain(self.phased_out.iter().copied()).partition(|id| exempt.contains(id));
        self.deal_into(&mut game, &cards);
        for old in left_out.into_iter().map(|id| self.object(id)).filter(|it| it.kind == Kind::Card) {
            let card =
                old.card.clone().map(|card| game.add_card(card, old.owner, Zone::Exile, old.commander.is_some()));
            game.exempt.extend(card);
        }
        (game.turn.number, game.first_turn, game.spells_cast) =
            (self.turn.number, self.turn.number + 1, self.spells_cast);
        self.say(LogKind::Turn, |line| line.text("The game restarts"));
        *self.game = game;
        self.game.refresh();
        Err(Unwind::Interrupted)
    }
}
