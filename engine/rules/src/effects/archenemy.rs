//! Schemes (CR 314, 904), and the moments at which the rules look after them and the planes.

use rummage_model::{CardType, KeywordAction, Replacement, Supertype};

use crate::referee::{Flow, Referee};
use crate::state::{EffectOutcome, Event, is_scheme};
use crate::{Game, LogKind, ObjectId, PlayerId};

impl Game {
    fn schemes(&self) -> impl Iterator<Item = ObjectId> {
        self.supplements.face_up.iter().map(|(_, id)| *id).filter(|id| is_scheme(&self.object(*id).face))
    }

    /// CR 701.33a
    pub(crate) fn is_ongoing_scheme(&self, id: ObjectId) -> bool {
        self.schemes().any(|scheme| scheme == id) && self.object(id).now.types.supertypes.contains(Supertype::Ongoing)
    }

    /// Whether a triggered ability of any scheme is on the stack, or waits to be put there.
    fn is_any_scheme_at_work(&self) -> bool {
        self.sources_of_triggers().any(|source| self.object(source).now.is(CardType::Scheme))
    }
}

impl Referee<'_> {
    /// CR 701.32. A player with no scheme deck does nothing.
    pub fn set_in_motion(&mut self, player: PlayerId) -> Flow<EffectOutcome> {
        let has_deck =
            self.supplements.face_down.iter().any(|(owner, card)| *owner == player && is_scheme(&card.front));
        let action = crate::gate::ProposedAction::of(KeywordAction::SetInMotion, player);
        let count = if has_deck { self.propose_action(action)?.map_or(0, |action| action.amount) } else { 0 };
        let mut all = EffectOutcome::default();
        // CR 701.32c
        for _ in 0..self.repeats_allowed(count) {
            all.absorb(self.set_top_scheme_in_motion(player)?);
        }
        Ok(all)
    }

    fn set_top_scheme_in_motion(&mut self, player: PlayerId) -> Flow<EffectOutcome> {
        let Some(card) = self.game.supplements.take_top(player, is_scheme) else { return Ok(EffectOutcome::default()) };
        let scheme = self.game.turn_up_supplement(card, player, player);
        self.say(LogKind::Play, |line| line.player(player).text(" sets ").card(scheme).text(" in motion"));
        // "As you set this scheme in motion, ..."
        let is_own = |it: &Replacement, source| source == scheme && matches!(it, Replacement::TurnsFaceUp(..));
        let own = self.replacements(crate::gate::ReplacementSort::Other, &[self.object(scheme)], |_, it, scope| {
            is_own(it, scope.source)
        });
        for replacement in own.iter().map(|it| it.effect.clone()).collect::<Vec<_>>() {
            if let Replacement::TurnsFaceUp(_, effect) = replacement {
                self.run(&effect, &mut crate::state::Context::new(scheme, player))?;
            }
        }
        self.announce([Event::did(KeywordAction::SetInMotion, player, scheme)])?;
        Ok(EffectOutcome::to([scheme]))
    }

    /// CR 701.33
    pub(super) fn abandon(&mut self, mut schemes: Vec<ObjectId>) -> EffectOutcome {
        schemes.retain(|id| self.is_ongoing_scheme(*id));
        for id in schemes.iter().copied() {
            let player = self.object(id).owner;
            self.say(LogKind::Plain, |line| line.player(player).text(" abandons ").card(id));
            self.game.turn_down_supplement(id);
        }
        EffectOutcome::to(schemes)
    }

    /// The state-based actions of CR 704.6e-f. Says whether there was one.
    pub fn keep_supplements(&mut self) -> Flow<bool> {
        if self.supplements.face_up.is_empty() {
            return Ok(false);
        }
        let mut done: Vec<ObjectId> = self.schemes().filter(|id| !self.is_ongoing_scheme(*id)).collect();
        done.retain(|_| !self.is_any_scheme_at_work());
        done.iter().for_each(|id| self.game.turn_down_supplement(*id));
        Ok(self.keep_plane()? || !done.is_empty())
    }

    /// The planar and scheme decks of those who have just lost leave with them (CR 800.4a).
    pub fn remove_supplements(&mut self) -> Flow {
        self.hand_plane_on()?;
        let mut supplements = std::mem::take(&mut self.game.supplements);
        supplements.face_down.retain(|(owner, _)| self.is_playing(*owner));
        supplements.face_up.retain(|(owner, _)| self.is_playing(*owner));
        self.game.supplements = supplements;
        Ok(())
    }
}
