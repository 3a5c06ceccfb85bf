//! Choosing which tokens are created in place of others.

use rummage_model::Effect;

use super::Batch;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, Key};
use crate::{Item, PlayerId, Purpose};

impl Referee<'_> {
    /// What an optional effect creates instead, with the context of its choices. `None` if it is refused.
    pub(super) fn offer_other_tokens(
        &mut self,
        effect: &Effect,
        (key, player): (Key, PlayerId),
        mut context: Context,
        batch: &mut Batch,
    ) -> Flow<Option<(Effect, Context)>> {
        if let Some(decided) = batch.other_tokens.get(&(key, player)) {
            return Ok(decided.clone().map(|(create, chosen)| (create, Context { event: context.event, ..chosen })));
        }
        let asking = Asking::new(context.you, context.source, Purpose::Instead(Box::new(effect.clone())));
        let asking = self.within(context.scope(), asking);
        let decided = match self.can_do(effect, context.scope()) && self.ask_yes_no(asking, false)? {
            true => Some((self.choose_tokens(effect, &mut context)?, context)),
            false => None,
        };
        batch.other_tokens.insert((key, player), decided.clone());
        Ok(decided)
    }

    /// Makes the choices that come before the tokens, and gives the instruction that creates them.
    fn choose_tokens(&mut self, effect: &Effect, context: &mut Context) -> Flow<Effect> {
        match effect {
            Effect::OneOf { options, .. } => {
                let items = options.iter().map(|option| Item::Effect(Box::new(option.clone())));
                let place = self.ask_which(Asking::new(context.you, context.source, Purpose::OneOf), items)?;
                Ok(options.get(place).cloned().unwrap_or(Effect::NOTHING))
            }
            Effect::Sequence(steps) if let Some((create, choices)) = steps.split_last() => {
                choices.iter().try_for_each(|choice| self.run(choice, context).map(drop))?;
                self.choose_tokens(create, context)
            }
            _ => Ok(effect.clone()),
        }
    }
}
