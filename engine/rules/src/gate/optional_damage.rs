//! Prevention and redirection effects that their controller may leave unused.

use rummage_model::{Amount, DamageChange, Effect, Group};

use crate::referee::{Asking, Flow, Referee};
use crate::state::Context;
use crate::{Entity, Purpose};

impl Referee<'_> {
    /// Whether a change to damage is made: it is not optional, or its controller wants it.
    pub(super) fn accepts_change(
        &mut self,
        change: &DamageChange,
        damage: &super::Damage,
        context: &Context,
    ) -> Flow<bool> {
        let DamageChange::Optional(change) = change else { return Ok(true) };
        let amount = match &**change {
            DamageChange::Prevent(amount) => self.quantity(amount, context.scope()).min(damage.amount),
            _ => damage.amount,
        };
        let recipient = match damage.to {
            Entity::Player(player) => self.player(player).name,
            Entity::Object(id) => self.object(id).name(),
        };
        // A bot weighs the offer as so much life.
        let life = Amount::Is(i32::try_from(amount).unwrap_or(i32::MAX));
        let who =
            if self.are_opponents(self.controller_of(damage.to), context.you) { Group::Opponents } else { Group::You };
        let (verb, like) = match &**change {
            DamageChange::Redirect(to) => ("redirect", Effect::LoseLife { who: to.clone(), amount: life }),
            _ => ("prevent", Effect::GainLife { who, amount: life }),
        };
        let offer =
            Effect::Keyword(format!("{verb} {amount} damage that would be dealt to {recipient}"), Box::new(like));
        Ok(amount > 0
            && self.ask_yes_no(Asking::new(context.you, context.source, Purpose::May(Box::new(offer))), false)?)
    }
}
