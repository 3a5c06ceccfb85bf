//! Playing a land (CR 305).

use rummage_model::{Continuous, Effect, Form};

use crate::gate::{Cause, Entering, Move, Proposal, To};
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, Key};
use crate::{Game, Item, ObjectId, PlayerId, Purpose};

/// What follows from playing a land by a permission.
type Then = Option<(Effect, Context)>;

impl Game {
    /// The permissions that let the card be played, each with the key that it uses up. Of those with the same effect,
    /// only one that uses up least.
    fn ways_to_play_land(&self, player: PlayerId, card: ObjectId, back: bool) -> Vec<(ObjectId, Option<Key>, Then)> {
        let card = self.object(card);
        if self.is_at_hand(player, card) {
            return Vec::new();
        }
        let land = self.prospective(player, card, back, &Form::AsPrinted);
        let mut covering = self.permissions_for(card, &land, &self.permissions(player));
        covering.retain(|it| it.permission.lands);
        covering.sort_by_key(|it| (it.permission.terms.for_land.is_some(), it.uses));
        covering.dedup_by_key(|it| it.permission.terms.for_land.is_some().then_some(it.scope.source));
        let ways = covering.into_iter().map(|it| {
            let then = it.permission.terms.for_land.clone().map(|effect| (effect, it.scope.to_context()));
            (it.scope.source, it.uses, then)
        });
        ways.collect()
    }
}

impl Referee<'_> {
    pub fn play_land(&mut self, player: PlayerId, card: ObjectId, back: bool) -> Flow {
        let ways = self.ways_to_play_land(player, card, back);
        let items: Vec<Item> = ways.iter().map(|way| Item::Cost(Some(self.object(way.0).name()), Vec::new())).collect();
        let asking = Asking::new(player, card, Purpose::WayToPay);
        let place = if items.len() > 1 { self.cancellably(false, |it| it.ask_which(asking, items))? } else { 0 };
        let (_, uses, then) = ways.into_iter().nth(place).unwrap_or_default();
        uses.into_iter().for_each(|key| self.game.use_permission(key));
        self.play_land_then(player, card, back, then)
    }

    /// Which of these faces is played as a land (CR 712.12), or none if the card is cast.
    pub fn choose_land_face(
        &mut self,
        player: PlayerId,
        card: ObjectId,
        faces: &[bool],
        can_cast: bool,
    ) -> Flow<Option<bool>> {
        let ways: Vec<Option<bool>> =
            can_cast.then_some(None).into_iter().chain(faces.iter().copied().map(Some)).collect();
        let name = |back: bool| self.prospective(player, self.object(card), back, &Form::AsPrinted).name();
        let item = |way: &Option<bool>| Item::Cost(Some(way.map_or_else(|| "cast".into(), &name)), Vec::new());
        let items: Vec<Item> = ways.iter().map(item).collect();
        let asking = Asking::new(player, card, Purpose::WayToPay);
        let place = self.cancellably(false, |it| it.ask_which(asking, items))?;
        Ok(ways.get(place).copied().flatten())
    }

    pub fn play_land_then(&mut self, player: PlayerId, card: ObjectId, back: bool, then: Then) -> Flow {
        let Some((effect, context)) = then else { return self.put_land_into_play(player, card, back) };
        let replaces = |it: &Continuous| matches!(it, Continuous::Replace(rummage_model::Replacement::Enters(..)));
        if effect.any(&|part| matches!(part, Effect::Apply(effects, _) if effects.iter().all(replaces))) {
            self.run(&effect, &mut context.about(card))?;
            return self.put_land_into_play(player, card, back);
        }
        self.put_land_into_play(player, card, back)?;
        let land = self.object(card).became.unwrap_or(card);
        self.run(&effect, &mut context.about(land)).map(drop)
    }

    pub fn put_land_into_play(&mut self, player: PlayerId, card: ObjectId, back: bool) -> Flow {
        self.game.player_mut(player).lands_played += 1;
        let to = To::Battlefield(Box::new(Entering { back_up: back, ..*Entering::under(player) }));
        self.happen([Proposal::Move(Move { object: card, to, cause: Cause::LandPlay })]).map(drop)
    }
}
