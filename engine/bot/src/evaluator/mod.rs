//! What things and effects are worth to one seat, judged from the model and from what that seat can see.
//!
//! The unit is about one mana's worth. Every figure is a guess made without playing anything out.

mod aim;
mod amounts;
mod changes;
mod costs;
mod effects;
mod groups;
mod lasting;
mod mana;
mod outcomes;
mod rulebook;
mod scope;
mod stickers;
mod worth;

use std::collections::BTreeSet;

use rummage_model::{CardType, Step, Zone};
use rummage_rules::{Entity, ObjectId, PlayerId, SEATS, Seen, SeenObject};

pub(crate) use self::aim::{bears_repeating, best_first};
pub(crate) use self::costs::mana_with_x;
pub(crate) use self::mana::{Supply, makes_mana};
pub(crate) use self::scope::{Scope, Thing};
pub(crate) use self::worth::{body_worth, is_own_entering, life_loss};
use crate::Stance;

/// A card that has not been seen yet.
pub(crate) const CARD: f32 = 3.0;
/// Winning the game, or putting a player out of it.
pub(crate) const GAME: f32 = 100.0;

#[derive(Clone)]
pub(crate) struct Evaluator<'a> {
    pub seen: Seen<'a>,
    pub me: PlayerId,
    /// By seat: how much that player's gain is mine.
    sides: [f32; *SEATS.end()],
    /// How much an average opponent's loss is my gain: with many of them, harming one helps the others too.
    pub rivalry: f32,
    pub supply: Supply,
    pub stance: Stance,
    /// Permanents that wear an opponent's Aura.
    hobbled: BTreeSet<ObjectId>,
    /// Permanents and spells that the stack is about to remove.
    doomed: BTreeSet<ObjectId>,
    /// The power of the unblocked creatures that attack me.
    incoming: i32,
    /// It is weighing an entry of the stack for an effect that would stop it, and looks into no further one.
    is_nested: bool,
}

impl<'a> Evaluator<'a> {
    pub fn new(seen: Seen<'a>, me: PlayerId) -> Evaluator<'a> {
        Evaluator::with_stance(seen, me, &Stance::default())
    }

    pub fn with_stance(seen: Seen<'a>, me: PlayerId, stance: &Stance) -> Evaluator<'a> {
        let opponents = seen.players().filter(|player| seen.are_opponents(me, *player)).count().max(1);
        let hobbles = |aura: SeenObject| {
            let wearer = seen.object(aura.attached_to()?.object()?)?;
            seen.are_opponents(aura.controller(), wearer.controller()).then_some(wearer.id())
        };
        let mut evaluator = Evaluator {
            seen,
            me,
            sides: [1.0; _],
            rivalry: 1.0 / (opponents as f32).sqrt(),
            supply: Supply::of(seen, me),
            stance: *stance,
            hobbled: seen.battlefield().filter_map(hobbles).collect(),
            doomed: BTreeSet::new(),
            incoming: 0,
            is_nested: false,
        };
        evaluator.take_sides(opponents);
        evaluator.incoming = evaluator.unblocked_power();
        evaluator.doomed = evaluator.foresee();
        evaluator
    }

    /// The stronger an opponent's board, the more their losses count.
    fn take_sides(&mut self, opponents: usize) {
        let mut strength = [10.0; *SEATS.end()];
        for permanent in self.seen.battlefield().filter(|permanent| !permanent.types().is(CardType::Land)) {
            strength[permanent.controller().index()] += self.worth(permanent);
        }
        let average = self.opponents().map(|player| strength[player.index()]).sum::<f32>() / opponents as f32;
        for player in self.opponents() {
            let lead = (strength[player.index()] / average).min(2.0);
            self.sides[player.index()] = -self.rivalry * (0.7 + 0.3 * lead) * self.stance.enmity[player.index()];
        }
        // In Star a neighbour's gain is a little mine, as we have one opponent in common.
        for player in self
            .seen
            .players()
            .filter(|it| !self.seen.are_teammates(self.me, *it) && !self.seen.are_opponents(self.me, *it))
        {
            self.sides[player.index()] = 0.1;
        }
    }

    fn unblocked_power(&self) -> i32 {
        if self.seen.step() > Step::FirstStrikeDamage {
            return 0;
        }
        let blocked: BTreeSet<ObjectId> = self.seen.battlefield().filter_map(SeenObject::blocking).collect();
        let is_me = |whom: Entity| whom.player().is_some_and(|player| self.seen.act_as_one(self.me, player));
        let at_me = self.seen.battlefield().filter(|creature| creature.attacking().is_some_and(is_me));
        let unblocked = at_me.filter(|creature| !blocked.contains(&creature.id()));
        unblocked.fold(0, |total, creature| total.saturating_add(creature.power().max(0)))
    }

    fn foresee(&self) -> BTreeSet<ObjectId> {
        let mut doomed = BTreeSet::new();
        for entry in self.seen.stack().rev().take(4) {
            for (clause, mut scope) in self.parts(entry) {
                self.effect(&clause.effect, &mut scope);
                doomed.extend(scope.moved.iter().filter(|(_, zone)| **zone != Zone::Battlefield).map(|(id, _)| *id));
            }
        }
        doomed
    }

    /// The same judge, but one who doesn't take the stack's work as done.
    pub fn unwarned(&self) -> Evaluator<'a> {
        Evaluator { doomed: BTreeSet::new(), ..self.clone() }
    }

    /// 1 for me and my team, and below 0 for an opponent.
    pub fn side(&self, player: PlayerId) -> f32 {
        self.sides[player.index()]
    }

    pub fn is_opponent(&self, player: PlayerId) -> bool {
        self.seen.are_opponents(self.me, player)
    }

    pub fn opponents(&self) -> impl Iterator<Item = PlayerId> + use<'a> {
        let (seen, me) = (self.seen, self.me);
        seen.players().filter(move |player| seen.are_opponents(me, *player))
    }

    pub fn permanents_of(&self, player: PlayerId) -> impl Iterator<Item = SeenObject<'a>> + Clone + use<'a> {
        self.seen.battlefield().filter(move |permanent| permanent.controller() == player)
    }

    pub fn creatures_of(&self, player: PlayerId) -> impl Iterator<Item = SeenObject<'a>> + Clone + use<'a> {
        self.permanents_of(player).filter(|permanent| is_creature(*permanent))
    }

    /// My hand, and my commanders that wait to be cast.
    pub fn playable_cards(&self) -> impl Iterator<Item = SeenObject<'a>> + use<'a> {
        mana::playable_cards(self.seen, self.me)
    }

    /// Whether this player's attack is still to come this turn.
    pub fn is_before_attack_of(&self, player: PlayerId) -> bool {
        self.seen.is_active(player) && self.seen.step() < Step::DeclareAttackers
    }
}

pub(crate) fn is_creature(object: SeenObject) -> bool {
    object.types().is(CardType::Creature)
}

pub(crate) fn is_land(object: SeenObject) -> bool {
    object.types().is(CardType::Land)
}
